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

/* Jobs with one key. */
struct squad {
    struct batch_item **jobs;
    size_t count;
};

struct crew {
    const struct batch_request *request;
    const struct workshop *shop;
    struct batch_item *jobs;
    size_t job_count;
    struct squad *squads;
    size_t squad_count;

    /* The stage under way: a step for each of so many items. */
    bool (*step)(struct crew *crew, size_t index, struct error *err);
    size_t item_count;
    atomic_size_t next;
    atomic_int spare_cores;
    atomic_bool failed;
    struct error error; /* written by whoever sets `failed` */

    pthread_mutex_t lock; /* for what follows */
    size_t settled;       /* jobs */
    double squads_graded; /* with the shares of those under way */
    int64_t started_us, reported_us;
};

struct shared_grading {
    struct crew *crew;
    double share; /* of its tests, counted so far */
};

static bool is_cancelled(const struct crew *crew)
{
    return crew->request->cancel && *crew->request->cancel;
}

static void work(void *context)
{
    struct crew *crew = context;
    struct error err;
    for (size_t i; !crew->failed && !is_cancelled(crew) && (i = crew->next++) < crew->item_count;)
        if (!crew->step(crew, i, &err) && !atomic_exchange(&crew->failed, true))
            crew->error = err;
    crew->spare_cores++;
}

static bool run_stage(struct crew *crew, bool (*step)(struct crew *, size_t, struct error *),
                      size_t count, struct error *err)
{
    int cores = crew->request->jobs > 0 ? crew->request->jobs : 1;
    int workers = count < (size_t)cores ? (int)count : cores;
    crew->step = step;
    crew->item_count = count;
    crew->next = 0;
    crew->spare_cores = cores - workers;
    if (workers > 0)
        parallel_run(workers, work, crew);
    if (is_cancelled(crew))
        return error_set(err, FAULT_JUDGE, "interrupted");
    if (crew->failed)
        *err = crew->error;
    return !crew->failed;
}

static void advance(struct crew *crew, size_t jobs, double squads)
{
    pthread_mutex_lock(&crew->lock);
    crew->settled += jobs;
    crew->squads_graded += squads;
    int64_t now = host_now_us(), spent = now - crew->started_us;
    if (crew->request->on_progress && now - crew->reported_us >= PROGRESS_US) {
        struct batch_progress progress = {crew->settled, crew->job_count, -1};
        if (crew->squads_graded > 0 && spent >= FIRST_ESTIMATE_US)
            progress.remaining_ms = (int64_t)((double)spent / 1000 / crew->squads_graded *
                                              ((double)crew->squad_count - crew->squads_graded));
        crew->request->on_progress(&progress, crew->request->context);
        crew->reported_us = now;
    }
    pthread_mutex_unlock(&crew->lock);
}

static bool identify(struct crew *crew, size_t index, struct error *err)
{
    struct batch_item *job = &crew->jobs[index];
    bool ok = job_identify(job, crew->shop, err);
    advance(crew, job->refusal != NULL, 0);
    return ok;
}

static void share_result(const struct squad *squad, size_t from)
{
    for (size_t i = from + 1; i < squad->count; i++) {
        squad->jobs[i]->done = true;
        squad->jobs[i]->cached = squad->jobs[from]->cached;
        squad->jobs[i]->mark = squad->jobs[from]->mark;
    }
}

static bool recall(struct crew *crew, size_t index, struct error *err)
{
    const struct squad *squad = &crew->squads[index];
    if (crew->request->fresh)
        result_cache_forget(&squad->jobs[0]->key);
    else if (!job_recall(squad->jobs[0], crew->shop, err))
        return false;
    if (squad->jobs[0]->done) {
        share_result(squad, 0);
        advance(crew, squad->count, 0);
    }
    return true;
}

static void count_test(const struct test_result *test, size_t index, size_t total, void *context)
{
    (void)test;
    struct shared_grading *grading = context;
    double share = (double)(index + 1) / (double)total;
    advance(grading->crew, 0, share - grading->share);
    grading->share = share;
}

/* A refusal may be one file's alone, as when it has changed, so the next then takes its turn. */
static bool grade_squad(struct crew *crew, size_t index, struct error *err)
{
    const struct squad *squad = &crew->squads[index];
    struct shared_grading grading = {crew};
    const struct grade_options options = {.jobs = 1,
                                          .cancel = crew->request->cancel,
                                          .spare_cores = &crew->spare_cores,
                                          .on_test = count_test,
                                          .context = &grading};
    for (size_t i = 0; i < squad->count && !squad->jobs[i]->done; i++) {
        if (!job_grade(squad->jobs[i], crew->shop, &options, err))
            return false;
        if (squad->jobs[i]->done)
            share_result(squad, i);
        else if (is_cancelled(crew))
            return true;
    }
    advance(crew, squad->count, 1 - grading.share);
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    const struct batch_item *first = *(struct batch_item *const *)a,
                            *second = *(struct batch_item *const *)b;
    int order = strcmp(first->key.hex, second->key.hex);
    return order ? order : (first > second) - (first < second);
}

/* In the order of their keys, which mixes problems and languages and so steadies the estimate. */
static void form_squads(struct crew *crew, struct arena *arena)
{
    struct batch_item **sorted = arena_calloc(arena, crew->job_count, sizeof(struct batch_item *));
    size_t count = 0;
    for (size_t i = 0; i < crew->job_count; i++)
        if (!crew->jobs[i].refusal)
            sorted[count++] = &crew->jobs[i];
    qsort(sorted, count, sizeof(struct batch_item *), compare_keys);
    crew->squads = arena_calloc(arena, count, sizeof *crew->squads);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(sorted[i]->key.hex, sorted[i - 1]->key.hex) != 0)
            crew->squads[crew->squad_count++].jobs = &sorted[i];
        crew->squads[crew->squad_count - 1].count++;
    }
}

static void drop_finished_squads(struct crew *crew)
{
    size_t kept = 0;
    for (size_t i = 0; i < crew->squad_count; i++)
        if (!crew->squads[i].jobs[0]->done)
            crew->squads[kept++] = crew->squads[i];
    crew->squad_count = kept;
}

bool crew_run(const struct batch_request *request, const struct workshop *shop,
              struct batch_item *jobs, size_t count, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct crew crew = {request, shop, jobs, count, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!run_stage(&crew, identify, count, err))
        return false;
    form_squads(&crew, &arena);
    if (!run_stage(&crew, recall, crew.squad_count, err))
        return false;
    drop_finished_squads(&crew);
    crew.started_us = host_now_us();
    return run_stage(&crew, grade_squad, crew.squad_count, err);
}
