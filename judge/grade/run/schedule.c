#include "grade/run/schedule.h"

#include "grade/grader.h"
#include "grade/run/actor.h"

#include <stdlib.h>

enum slot_state { SLOT_WAITING, SLOT_RUNNING, SLOT_DONE };

struct scheduled_test {
    enum slot_state state;
    struct test_result result;
};

struct worker {
    struct schedule *schedule;
    pthread_t thread;
    bool borrowed; /* runs on one of options->spare_cores */
};

struct schedule {
    struct grader *grader;
    const struct program *program;
    const struct request *request;
    const struct grade_options *options;
    struct timeout_history history;

    struct trial *trial; /* these belong to the reader */
    struct worker **workers;
    size_t worker_count;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t finished;
    struct scheduled_test *slots;
    size_t next; /* the first test that may be worth running ahead */
    bool closing;
};

static bool cancelled(const struct schedule *schedule)
{
    return schedule->options->cancel && *schedule->options->cancel;
}

static struct scheduled_test *slot_of(const struct schedule *schedule, size_t test)
{
    return &schedule->slots[schedule->grader->same_as[test]];
}

static struct trial *new_trial(struct schedule *schedule)
{
    struct trial *trial = trial_new(schedule->grader, schedule->program);
    trial->history = &schedule->history;
    return trial;
}

/* This, has_work and add_workers are called with the lock held. */
static void run(struct schedule *schedule, struct trial *trial, size_t test)
{
    struct scheduled_test *slot = slot_of(schedule, test);
    slot->state = SLOT_RUNNING;
    pthread_mutex_unlock(&schedule->lock);
    trial_run_test(trial, &schedule->grader->problem->tests[test], schedule->request,
                   &slot->result);
    pthread_mutex_lock(&schedule->lock);
    slot->state = SLOT_DONE;
    pthread_cond_signal(&schedule->finished);
}

static bool has_work(struct schedule *schedule)
{
    size_t count = schedule->grader->problem->test_count;
    while (schedule->next < count && slot_of(schedule, schedule->next)->state != SLOT_WAITING)
        schedule->next++;
    return schedule->next < count && !schedule->closing && !cancelled(schedule);
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct schedule *schedule = worker->schedule;
    struct trial *trial = new_trial(schedule);
    pthread_mutex_lock(&schedule->lock);
    while (has_work(schedule))
        run(schedule, trial, schedule->next);
    pthread_cond_signal(&schedule->finished); /* or a cancelled reader would wait for ever */
    pthread_mutex_unlock(&schedule->lock);
    trial_free(trial);
    if (worker->borrowed)
        atomic_fetch_add(schedule->options->spare_cores, 1);
    return NULL;
}

static bool borrow_core(atomic_int *spare)
{
    for (int count = spare ? *spare : 0; count > 0;)
        if (atomic_compare_exchange_weak(spare, &count, count - 1))
            return true;
    return false;
}

/* A reader who reports tests as they end must not be caught up in a slow one further on. */
static bool reader_works(const struct schedule *schedule)
{
    return !schedule->options->on_test || schedule->options->jobs <= 1;
}

static void add_workers(struct schedule *schedule)
{
    size_t readers = reader_works(schedule);
    while (has_work(schedule) && schedule->worker_count + readers <
                                     schedule->grader->problem->test_count - schedule->next) {
        bool own = (int)(schedule->worker_count + readers) < schedule->options->jobs;
        if (!own && !borrow_core(schedule->options->spare_cores))
            return;
        AUTO_FREE struct worker *worker = xcalloc(1, sizeof *worker);
        *worker = (struct worker){.schedule = schedule, .borrowed = !own};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            if (!own)
                atomic_fetch_add(schedule->options->spare_cores, 1);
            return;
        }
        *ARRAY_PUSH(schedule->workers, schedule->worker_count) = TAKE(worker);
    }
}

struct schedule *schedule_new(struct grader *grader, const struct program *program,
                              const struct request *request, const struct grade_options *options)
{
    struct schedule *schedule = xcalloc(1, sizeof *schedule);
    *schedule = (struct schedule){
        .grader = grader,
        .program = program,
        .request = request,
        .options = options,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .finished = PTHREAD_COND_INITIALIZER,
        .slots = xcalloc(grader->problem->test_count, sizeof *schedule->slots),
    };
    schedule->trial = new_trial(schedule);
    return schedule;
}

struct trial *schedule_trial(struct schedule *schedule)
{
    return schedule->trial;
}

const struct test_result *schedule_result(struct schedule *schedule, size_t test)
{
    const struct scheduled_test *slot = slot_of(schedule, test);
    pthread_mutex_lock(&schedule->lock);
    if (schedule->next < test)
        schedule->next = test; /* the reader has skipped those before it */
    while (slot->state != SLOT_DONE && !cancelled(schedule)) {
        add_workers(schedule);
        bool works = reader_works(schedule) || schedule->worker_count == 0;
        if (slot->state == SLOT_WAITING && (works || test < schedule->next))
            run(schedule, schedule->trial, test);
        else if (works && has_work(schedule))
            run(schedule, schedule->trial, schedule->next);
        else
            pthread_cond_wait(&schedule->finished, &schedule->lock);
    }
    pthread_mutex_unlock(&schedule->lock);
    return cancelled(schedule) ? NULL : &slot->result;
}

void schedule_release(struct schedule **scoped)
{
    AUTO_FREE struct schedule *schedule = TAKE(*scoped);
    pthread_mutex_lock(&schedule->lock);
    schedule->closing = true;
    pthread_mutex_unlock(&schedule->lock);
    trial_free(schedule->trial);
    for (size_t i = 0; i < schedule->worker_count; i++) {
        pthread_join(schedule->workers[i]->thread, NULL);
        free(schedule->workers[i]);
    }
    for (size_t i = 0; i < schedule->grader->problem->test_count; i++)
        test_result_free(&schedule->slots[i].result);
    free(schedule->slots);
    free(schedule->workers);
}
