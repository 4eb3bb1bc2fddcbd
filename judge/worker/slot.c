#include "worker/slot.h"

#include "base/system/host.h"
#include "base/text/terminal.h"
#include "model/result_json.h"
#include "worker/bundle.h"
#include "worker/task.h"
#include "worker/wire.h"

#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

enum {
    QUIET_MS = 50,       /* a job that ends this soon writes no progress */
    PROGRESS_MS = 250,   /* between writes of progress */
    TROUBLE_MS = 2000,   /* that a slot rests after its machine failed a job */
    FIRST_RETRY_MS = 25, /* after the store failed a write */
    LONGEST_RETRY_MS = 1000,
    MAX_REFUSALS = 5, /* of a write, for a cause that is not known to pass */
};
#define SCARCE_BYTES (16 * MIB)

/* How a try at a job ended. */
enum ending {
    ENDED_WITH_RESULT,
    ENDED_ABANDONED,
    ENDED_CRASHED,
    ENDED_FROZEN,
    ENDED_IN_TROUBLE, /* this machine or the store cannot serve now: see err */
    ENDED_WANTING_BUNDLE,
    NOT_ENDED,
};

struct job_try {
    struct job_site *site;
    const struct claim *claim;
    struct strlist unreported; /* progress */
    int64_t reported, report_at_ms;
    json_t *result;
    struct error err;
};

static int64_t now_ms(void)
{
    return host_now_us() / 1000;
}

/* Waits for the descriptor (-1 for none) to be readable, for the time to pass, or for a wake. */
static bool await(struct job_site *site, int fd, int64_t ms)
{
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN},
                               {.fd = site->wake_fd, .events = POLLIN}};
    eventfd_t wakes;
    if (!site->abandon && poll(watched, COUNT_OF(watched), (int)MAX(ms, 0)) > 0 &&
        watched[1].revents)
        eventfd_read(site->wake_fd, &wakes);
    return watched[0].revents;
}

static void report_progress(struct job_try *run)
{
    if (run->unreported.count == 0 || now_ms() < run->report_at_ms)
        return;
    enum store_status status = store_report(run->site->worker, run->claim->lease, run->reported,
                                            strlist_vector(&run->unreported), &run->err);
    if (status == STORE_FENCED)
        run->site->abandon = true;
    if (status == STORE_OK) {
        run->reported += (int64_t)run->unreported.count;
        strlist_free(&run->unreported);
    }
    run->report_at_ms = now_ms() + (status == STORE_OK ? PROGRESS_MS : LONGEST_RETRY_MS);
}

static enum ending broken_off(const struct job_try *run)
{
    return worker_process_is_frozen(&run->site->process) ? ENDED_FROZEN : ENDED_CRASHED;
}

static enum ending take_frame(struct job_try *run)
{
    AUTO_ARENA struct arena arena = {0};
    enum frame_type type;
    struct bytes bytes;
    if (!frame_receive(run->site->process.fd, &arena, &type, &bytes))
        return broken_off(run);
    if (type == FRAME_PROGRESS) {
        strlist_add(&run->unreported, bytes.data);
        return NOT_ENDED;
    }
    if (type == FRAME_NO_BUNDLE)
        return ENDED_WANTING_BUNDLE;
    run->result = type == FRAME_RESULT ? json_loadb(bytes.data, bytes.size, 0, NULL) : NULL;
    return run->result ? ENDED_WITH_RESULT : ENDED_CRASHED;
}

/* The dispatcher renews the lease whatever the process does, so a stopped one is noticed here. */
static enum ending converse(struct job_try *run, const struct worker_order *order)
{
    struct job_site *site = run->site;
    enum ending ending = order_send(site->process.fd, order) ? NOT_ENDED : broken_off(run);
    int64_t alive_at_ms = now_ms();
    run->report_at_ms = alive_at_ms + QUIET_MS;
    while (ending == NOT_ENDED && !site->abandon) {
        report_progress(run);
        int64_t wait_ms = run->unreported.count ? run->report_at_ms - now_ms() : site->lease_ms / 3;
        bool readable = await(site, site->process.fd, wait_ms);
        if (readable)
            ending = take_frame(run);
        if (readable || !worker_process_is_frozen(&site->process))
            alive_at_ms = now_ms();
        else if (now_ms() - alive_at_ms > site->lease_ms)
            ending = ENDED_FROZEN;
    }
    return ending == NOT_ENDED ? ENDED_ABANDONED : ending;
}

static enum ending try_job(struct job_try *run, const struct worker_order *order)
{
    struct job_site *site = run->site;
    if (!worker_process_ensure(&site->process, site->lease_ms, &run->err))
        return ENDED_IN_TROUBLE;
    enum ending ending = converse(run, order);
    if (ending != ENDED_WANTING_BUNDLE)
        return ending;

    /* It stays open, so that nothing evicts it before the process has opened it too. */
    SCOPED(cache_close) struct cache_entry folder = {0};
    enum store_status status = bundle_fetch(site->store, &order->bundle, &folder, &run->err);
    if (status == STORE_UNAVAILABLE || status == STORE_DISK_FULL)
        return ENDED_IN_TROUBLE;
    if (status == STORE_OK)
        return converse(run, order);
    run->result = task_failure(&order->request, VERDICT_JE, run->err.message);
    return ENDED_WITH_RESULT;
}

static bool judge_failed(const json_t *document)
{
    SCOPED(result_free) struct result result = {0};
    if (result_from_json(document, &result))
        return result_judge_failed(&result);
    /* A run or a search has no list of tests, so its verdict is all that can tell. */
    return strcmp(json_get_text(document, "verdict", ""), "JE") == 0;
}

static struct job_outcome outcome_of(const struct job_try *run, const char *document)
{
    const json_t *result = run->result;
    return (struct job_outcome){
        .document = document,
        .problem_version = run->claim->problem_version.hex,
        .verdict = json_get_text(result, "verdict", NULL),
        .score = json_number_value(json_object_get(result, "score")),
        .max_score = json_number_value(json_object_get(result, "max_score")),
        .time_ms = json_integer_value(json_object_get(result, "time_ms")),
        .memory_kib = json_integer_value(json_object_get(result, "memory_kib")),
        .judge_failed = judge_failed(result),
    };
}

/* Stores the outcome, or without one gives the job back. Waits out a full disk or an absent
 * database. False if it gave up; the lease then runs out. */
static bool settle(struct job_try *run, const struct job_outcome *outcome, enum setback setback)
{
    struct job_site *site = run->site;
    struct lease lease = run->claim->lease;
    int refusals = 0;
    for (int pause = FIRST_RETRY_MS;; pause = MIN(2 * pause, LONGEST_RETRY_MS)) {
        enum store_status status = outcome
                                       ? store_finish(site->worker, lease, outcome, &run->err)
                                       : store_give_back(site->worker, lease, setback, &run->err);
        if (status == STORE_FENCED)
            terminal_note("job %" PRId64 " is no longer this worker's; its work is dropped",
                          lease.job);
        if (status == STORE_OK || status == STORE_FENCED)
            return true;
        if (pause == FIRST_RETRY_MS)
            terminal_note("job %" PRId64 " waits for the store: %s", lease.job, run->err.message);
        refusals += status != STORE_UNAVAILABLE && status != STORE_DISK_FULL;
        if (site->abandon || refusals == MAX_REFUSALS)
            return false;
        await(site, -1, pause);
    }
}

static void finish(struct job_try *run)
{
    AUTO_FREE char *document = json_dumps(run->result, JSON_COMPACT);
    struct job_outcome outcome = outcome_of(run, document);
    if (!settle(run, &outcome, SETBACK_NONE))
        settle(run, NULL, run->site->abandon ? SETBACK_NONE : SETBACK_CRASH);
}

static void retry(struct job_try *run, enum setback setback, const char *why)
{
    terminal_note("job %" PRId64 " goes back to the queue: %s", run->claim->lease.job, why);
    worker_process_kill(&run->site->process);
    settle(run, NULL, setback);
    if (setback == SETBACK_NONE)
        await(run->site, -1, TROUBLE_MS);
}

static bool cache_disk_is_full(void)
{
    struct statvfs disk;
    return host_cache_dir() && statvfs(host_cache_dir(), &disk) == 0 && disk.f_blocks > 0 &&
           disk.f_bavail * disk.f_frsize < SCARCE_BYTES;
}

/* A JE may come from a cell killed from outside, or a cache cleared under the worker, so it must
 * happen twice, the second time in a new process. On a full disk it proves nothing. */
static void accept_result(struct job_try *run)
{
    bool judge_error = strcmp(json_get_text(run->result, "verdict", ""), "JE") == 0;
    if (judge_error && cache_disk_is_full())
        retry(run, SETBACK_NONE, "the disk of this worker's cache is full");
    else if (judge_error && run->claim->crashes == 0)
        retry(run, SETBACK_CRASH, "it ended in JE, and gets a second try");
    else
        finish(run);
}

static void retry_after_crash(struct job_try *run)
{
    int status = worker_process_kill(&run->site->process);
    AUTO_FREE char *why =
        WIFSIGNALED(status)
            ? xasprintf("its worker process died of signal %d", WTERMSIG(status))
            : xasprintf("its worker process ended with status %d", WEXITSTATUS(status));
    retry(run, SETBACK_CRASH, why);
}

static void give_up(struct job_try *run)
{
    const struct claim *claim = run->claim;
    AUTO_FREE char *why =
        xasprintf("gave up after %" PRId64 " tries, each of which %s",
                  claim->crashes >= MAX_CRASHES ? claim->crashes : claim->losses,
                  claim->crashes >= MAX_CRASHES ? "brought its worker down" : "lost its worker");
    terminal_note("job %" PRId64 " ends as JE: %s", claim->lease.job, why);
    run->result = task_failure(&claim->request, VERDICT_JE, why);
    finish(run);
}

static void conclude(struct job_try *run, enum ending ending)
{
    switch (ending) {
    case ENDED_WITH_RESULT:
        accept_result(run);
        break;
    case ENDED_ABANDONED:
        worker_process_kill(&run->site->process);
        settle(run, NULL, SETBACK_NONE);
        break;
    case ENDED_FROZEN:
        retry(run, SETBACK_LOSS, "its worker process was stopped for longer than a lease");
        break;
    case ENDED_IN_TROUBLE:
        retry(run, SETBACK_NONE, run->err.message);
        break;
    case ENDED_WANTING_BUNDLE:
        retry(run, SETBACK_LOSS, "its problem vanished from the cache");
        break;
    default:
        retry_after_crash(run);
    }
}

void worker_job_run(struct job_site *site, const struct claim *claim, int cores,
                    const char *const *hidden)
{
    struct job_try run = {.site = site, .claim = claim};
    struct worker_order order = {claim->request, claim->bundle, cores, hidden};
    if (claim->crashes >= MAX_CRASHES || claim->losses >= MAX_LOSSES)
        give_up(&run);
    else
        conclude(&run, try_job(&run, &order));
    strlist_free(&run.unreported);
    json_decref(run.result);
}
