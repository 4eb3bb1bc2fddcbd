#include "grade/run/schedule.h"

#include "grade/grader.h"
#include "grade/run/actor.h"

#include <stdlib.h>

enum test_state { TEST_WAITING, TEST_RUNNING, TEST_DONE };

struct scheduled_test {
    enum test_state state;
    struct test_result result;
};

/* A thread that runs tests ahead of the reader. */
struct test_runner {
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

    struct trial *trial; /* only the reader uses these three */
    struct test_runner **runners;
    size_t runner_count;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t finished;
    struct scheduled_test *entries;
    size_t next; /* the other threads look for work from this test on */
    bool closing;
};

static bool cancelled(const struct schedule *schedule)
{
    return schedule->options->cancel && *schedule->options->cancel;
}

static struct scheduled_test *entry_of(const struct schedule *schedule, size_t test)
{
    return &schedule->entries[schedule->grader->same_as[test]];
}

static struct trial *new_trial(struct schedule *schedule)
{
    struct trial *trial = trial_new(schedule->grader, schedule->program);
    trial->history = &schedule->history;
    return trial;
}

/* This, has_work and add_runners are called with the lock held. */
static void run_test(struct schedule *schedule, struct trial *trial, size_t test)
{
    struct scheduled_test *entry = entry_of(schedule, test);
    entry->state = TEST_RUNNING;
    pthread_mutex_unlock(&schedule->lock);
    trial_run_test(trial, &schedule->grader->problem->tests[test], schedule->request,
                   &entry->result);
    pthread_mutex_lock(&schedule->lock);
    entry->state = TEST_DONE;
    pthread_cond_signal(&schedule->finished);
}

static bool has_work(struct schedule *schedule)
{
    size_t count = schedule->grader->problem->test_count;
    while (schedule->next < count && entry_of(schedule, schedule->next)->state != TEST_WAITING)
        schedule->next++;
    return schedule->next < count && !schedule->closing && !cancelled(schedule);
}

static void *work(void *argument)
{
    const struct test_runner *runner = argument;
    struct schedule *schedule = runner->schedule;
    struct trial *trial = new_trial(schedule);
    pthread_mutex_lock(&schedule->lock);
    while (has_work(schedule))
        run_test(schedule, trial, schedule->next);
    pthread_cond_signal(&schedule->finished); /* or a cancelled reader would wait for ever */
    pthread_mutex_unlock(&schedule->lock);
    trial_free(trial);
    if (runner->borrowed)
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

/* Whether the reader runs tests too. One that reports each test as it ends leaves that to the other
 * threads, since a slow later test would delay its reports. */
static bool reader_works(const struct schedule *schedule)
{
    return !schedule->options->on_test || schedule->options->jobs <= 1;
}

static void add_runners(struct schedule *schedule)
{
    size_t readers = reader_works(schedule);
    while (has_work(schedule) && schedule->runner_count + readers <
                                     schedule->grader->problem->test_count - schedule->next) {
        bool own = (int)(schedule->runner_count + readers) < schedule->options->jobs;
        if (!own && !borrow_core(schedule->options->spare_cores))
            return;
        AUTO_FREE struct test_runner *runner = xcalloc(1, sizeof *runner);
        *runner = (struct test_runner){.schedule = schedule, .borrowed = !own};
        if (pthread_create(&runner->thread, NULL, work, runner) != 0) {
            if (!own)
                atomic_fetch_add(schedule->options->spare_cores, 1);
            return;
        }
        *ARRAY_PUSH(schedule->runners, schedule->runner_count) = TAKE(runner);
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
        .entries = xcalloc(grader->problem->test_count, sizeof *schedule->entries),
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
    const struct scheduled_test *entry = entry_of(schedule, test);
    pthread_mutex_lock(&schedule->lock);
    if (schedule->next < test)
        schedule->next = test; /* the reader has skipped those before it */
    while (entry->state != TEST_DONE && !cancelled(schedule)) {
        add_runners(schedule);
        bool works = reader_works(schedule) || schedule->runner_count == 0;
        if (entry->state == TEST_WAITING && (works || test < schedule->next))
            run_test(schedule, schedule->trial, test);
        else if (works && has_work(schedule))
            run_test(schedule, schedule->trial, schedule->next);
        else
            pthread_cond_wait(&schedule->finished, &schedule->lock);
    }
    pthread_mutex_unlock(&schedule->lock);
    return cancelled(schedule) ? NULL : &entry->result;
}

void schedule_release(struct schedule **scoped)
{
    AUTO_FREE struct schedule *schedule = TAKE(*scoped);
    pthread_mutex_lock(&schedule->lock);
    schedule->closing = true;
    pthread_mutex_unlock(&schedule->lock);
    trial_free(schedule->trial);
    for (size_t i = 0; i < schedule->runner_count; i++) {
        pthread_join(schedule->runners[i]->thread, NULL);
        free(schedule->runners[i]);
    }
    for (size_t i = 0; i < schedule->grader->problem->test_count; i++)
        test_result_free(&schedule->entries[i].result);
    free(schedule->entries);
    free(schedule->runners);
}
