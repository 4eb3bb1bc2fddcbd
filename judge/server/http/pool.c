#include "server/http/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, pool_task) tasks;
    bool stopping;
    int started;
    pthread_t threads[];
};

static struct pool_task *next_task(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (STAILQ_EMPTY(&pool->tasks) && !pool->stopping)
        pthread_cond_wait(&pool->changed, &pool->lock);
    struct pool_task *task = STAILQ_FIRST(&pool->tasks);
    if (task)
        STAILQ_REMOVE_HEAD(&pool->tasks, link);
    pthread_mutex_unlock(&pool->lock);
    return task;
}

static void *run_tasks(void *pool)
{
    for (struct pool_task *task; (task = next_task(pool));)
        task->run(task->argument);
    return NULL;
}

struct pool *pool_start(int threads, struct error *err)
{
    struct pool *pool = xcalloc(1, sizeof *pool + (size_t)threads * sizeof(pthread_t));
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    STAILQ_INIT(&pool->tasks);
    for (; pool->started < threads; pool->started++) {
        int failure = pthread_create(&pool->threads[pool->started], NULL, run_tasks, pool);
        if (failure) {
            error_format(err, FAULT_JUDGE, failure, "cannot start a thread");
            pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_add(struct pool *pool, struct pool_task *task)
{
    pthread_mutex_lock(&pool->lock);
    STAILQ_INSERT_TAIL(&pool->tasks, task, link);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->changed);
}

void pool_stop(struct pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
