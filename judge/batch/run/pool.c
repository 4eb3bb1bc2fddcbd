/* Each worker grades one submission at a time on one core, which costs least. When none is left to
 * start, a worker hands its core to the gradings still under way, which then run tests side by
 * side. So three submissions keep eight cores as busy as three hundred do. */
#include "batch/run/pool.h"

#include "base/system/host.h"
#include "base/system/parallel.h"
#include "batch/run/result_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_US = 50000, FIRST_ESTIMATE_US = 1000000 };

/* Items with one key, which share one grading. */
struct item_group {
    struct batch_item **items;
    size_t count;
};

struct batch_pool {
    const struct batch_request *request;
    const struct item_context *context;
    struct batch_item *items;
    size_t item_count;
    struct item_group *groups;
    size_t group_count;

    /* The stage under way, which calls `step` for each index below step_count. */
    bool (*step)(struct batch_pool *pool, size_t index, struct error *err);
    size_t step_count;
    atomic_size_t next;
    atomic_int spare_cores;
    atomic_bool failed;
    struct error error; /* written by whoever sets `failed` */

    pthread_mutex_t lock; /* for what follows */
    size_t finished;      /* items */
    double groups_graded; /* a group under way counts by the share of its tests that have run */
    int64_t started_us, reported_us;
};

struct group_progress {
    struct batch_pool *pool;
    double share; /* of its tests, counted so far */
};

static bool is_cancelled(const struct batch_pool *pool)
{
    return pool->request->cancel && *pool->request->cancel;
}

static void work(void *context)
{
    struct batch_pool *pool = context;
    struct error err;
    for (size_t i; !pool->failed && !is_cancelled(pool) && (i = pool->next++) < pool->step_count;)
        if (!pool->step(pool, i, &err) && !atomic_exchange(&pool->failed, true))
            pool->error = err;
    pool->spare_cores++;
}

static bool run_stage(struct batch_pool *pool,
                      bool (*step)(struct batch_pool *, size_t, struct error *), size_t count,
                      struct error *err)
{
    int cores = pool->request->cores > 0 ? pool->request->cores : 1;
    int workers = count < (size_t)cores ? (int)count : cores;
    pool->step = step;
    pool->step_count = count;
    pool->next = 0;
    pool->spare_cores = cores - workers;
    if (workers > 0)
        parallel_run(workers, work, pool);
    if (is_cancelled(pool))
        return error_set(err, FAULT_JUDGE, "interrupted");
    if (pool->failed)
        *err = pool->error;
    return !pool->failed;
}

static void advance(struct batch_pool *pool, size_t items, double groups)
{
    pthread_mutex_lock(&pool->lock);
    pool->finished += items;
    pool->groups_graded += groups;
    int64_t now = host_now_us(), spent = now - pool->started_us;
    if (pool->request->on_progress && now - pool->reported_us >= PROGRESS_US) {
        struct batch_progress progress = {pool->finished, pool->item_count, -1};
        if (pool->groups_graded > 0 && spent >= FIRST_ESTIMATE_US)
            progress.remaining_ms = (int64_t)((double)spent / 1000 / pool->groups_graded *
                                              ((double)pool->group_count - pool->groups_graded));
        pool->request->on_progress(&progress, pool->request->context);
        pool->reported_us = now;
    }
    pthread_mutex_unlock(&pool->lock);
}

static bool identify(struct batch_pool *pool, size_t index, struct error *err)
{
    struct batch_item *item = &pool->items[index];
    bool ok = item_identify(item, pool->context, err);
    advance(pool, item->refusal != NULL, 0);
    return ok;
}

static void share_result(const struct item_group *group, size_t from)
{
    for (size_t i = from + 1; i < group->count; i++) {
        group->items[i]->done = true;
        group->items[i]->result = group->items[from]->result;
    }
}

static bool load_cached(struct batch_pool *pool, size_t index, struct error *err)
{
    const struct item_group *group = &pool->groups[index];
    if (pool->request->fresh)
        result_cache_forget(&group->items[0]->key);
    else if (!item_load_cached(group->items[0], pool->context, err))
        return false;
    if (group->items[0]->done) {
        share_result(group, 0);
        advance(pool, group->count, 0);
    }
    return true;
}

static void count_test(const struct test_result *test, size_t index, size_t total, void *context)
{
    (void)test;
    struct group_progress *progress = context;
    double share = (double)(index + 1) / (double)total;
    advance(progress->pool, 0, share - progress->share);
    progress->share = share;
}

/* Grades the first item and gives its result to the rest. If that item is refused, perhaps because
 * its file has changed since it was identified, the next one is graded instead. */
static bool grade_group(struct batch_pool *pool, size_t index, struct error *err)
{
    const struct item_group *group = &pool->groups[index];
    struct group_progress progress = {pool};
    const struct grade_options options = {.jobs = 1,
                                          .cancel = pool->request->cancel,
                                          .spare_cores = &pool->spare_cores,
                                          .on_test = count_test,
                                          .context = &progress};
    for (size_t i = 0; i < group->count && !group->items[i]->done; i++) {
        if (!item_grade(group->items[i], pool->context, &options, err))
            return false;
        if (group->items[i]->done)
            share_result(group, i);
        else if (is_cancelled(pool))
            return true;
    }
    advance(pool, group->count, 1 - progress.share);
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    const struct batch_item *first = *(struct batch_item *const *)a,
                            *second = *(struct batch_item *const *)b;
    int order = strcmp(first->key.hex, second->key.hex);
    return order ? order : (first > second) - (first < second);
}

/* Groups are graded in the order of their keys. Keys are hashes, so this mixes fast and slow
 * problems and languages, which keeps the estimate of the time left steady. */
static void form_groups(struct batch_pool *pool, struct arena *arena)
{
    struct batch_item **sorted = arena_calloc(arena, pool->item_count, sizeof(struct batch_item *));
    size_t count = 0;
    for (size_t i = 0; i < pool->item_count; i++)
        if (!pool->items[i].refusal)
            sorted[count++] = &pool->items[i];
    qsort(sorted, count, sizeof(struct batch_item *), compare_keys);
    pool->groups = arena_calloc(arena, count, sizeof *pool->groups);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(sorted[i]->key.hex, sorted[i - 1]->key.hex) != 0)
            pool->groups[pool->group_count++].items = &sorted[i];
        pool->groups[pool->group_count - 1].count++;
    }
}

static void drop_finished_groups(struct batch_pool *pool)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->group_count; i++)
        if (!pool->groups[i].items[0]->done)
            pool->groups[kept++] = pool->groups[i];
    pool->group_count = kept;
}

bool batch_pool_run(const struct batch_request *request, const struct item_context *context,
                    struct batch_item *items, size_t count, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct batch_pool pool = {request, context, items, count, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!run_stage(&pool, identify, count, err))
        return false;
    form_groups(&pool, &arena);
    if (!run_stage(&pool, load_cached, pool.group_count, err))
        return false;
    drop_finished_groups(&pool);
    pool.started_us = host_now_us();
    return run_stage(&pool, grade_group, pool.group_count, err);
}
