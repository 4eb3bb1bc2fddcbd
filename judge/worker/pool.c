#include "worker/pool.h"

#include "base/strlist.h"
#include "base/system/host.h"
#include "base/system/thread.h"
#include "base/text/terminal.h"
#include "sandbox/sandbox.h"
#include "worker/languages.h"
#include "worker/slot.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

enum { IDLE_PROCESS_MS = 3000, RETRY_MS = 500, RENEWALS_PER_LEASE = 3 };

struct worker_slot {
    struct workers *workers;
    pthread_t thread;
    struct slot_state state;
    /* The dispatcher fills these and then sets `busy`; the slot clears it when it is done. */
    atomic_bool busy;
    struct arena arena;
    struct claim claim;
    int cores;
};

struct workers {
    struct store_worker *worker;
    int64_t lease_ms;
    struct worker_slot *slots;
    int slot_count; /* whose threads run */
    int cores;
    pthread_t dispatcher;
    bool dispatching;
    int wake_fd, drained_fd;
    atomic_bool draining, ending_dispatcher, ending_slots;
};

/* Like the sandbox's own list, this one belongs to the process and only grows. */
static struct strlist hidden;
static pthread_mutex_t hidden_lock = PTHREAD_MUTEX_INITIALIZER;

void workers_hide(const char *path)
{
    AUTO_FREE char *real = realpath(path, NULL);
    pthread_mutex_lock(&hidden_lock);
    if (real && !strlist_contains(&hidden, real))
        strlist_add(&hidden, real);
    pthread_mutex_unlock(&hidden_lock);
}

/* False if the time (WAIT_FOREVER for no limit) passed first. */
static bool sleep_until_woken(int fd, int64_t ms)
{
    struct pollfd wake = {.fd = fd, .events = POLLIN};
    eventfd_t wakes;
    if (poll(&wake, 1, (int)MIN(ms, INT_MAX)) <= 0)
        return false;
    return eventfd_read(fd, &wakes) == 0;
}

static void run_claim(struct worker_slot *slot)
{
    pthread_mutex_lock(&hidden_lock);
    const char *const *paths = strlist_to_arena(&hidden, &slot->arena);
    pthread_mutex_unlock(&hidden_lock);

    worker_job_run(&slot->state, &slot->claim, slot->cores, paths);
    arena_free(&slot->arena);
    slot->busy = false;
    eventfd_write(slot->workers->wake_fd, 1);
}

static void go_idle(struct worker_slot *slot)
{
    worker_process_close(&slot->state.process);
    malloc_trim(0); /* large sources and results have passed through */
}

static void *serve_slot(void *context)
{
    struct worker_slot *slot = context;
    struct slot_state *state = &slot->state;
    while (slot->busy || !slot->workers->ending_slots) {
        if (slot->busy)
            run_claim(slot);
        else if (!sleep_until_woken(state->wake_fd,
                                    state->process.pid ? IDLE_PROCESS_MS : WAIT_FOREVER))
            go_idle(slot);
    }
    worker_process_close(&state->process);
    return NULL;
}

static void abandon(struct worker_slot *slot)
{
    slot->state.abandon = true;
    eventfd_write(slot->state.wake_fd, 1);
}

static int count_busy(const struct workers *workers)
{
    int busy = 0;
    for (int i = 0; i < workers->slot_count; i++)
        busy += workers->slots[i].busy;
    return busy;
}

static void renew_leases(struct workers *workers)
{
    struct error err;
    for (struct worker_slot *slot = workers->slots; slot < workers->slots + workers->slot_count;
         slot++)
        if (slot->busy && store_renew(workers->worker, slot->claim.lease, &err) == STORE_FENCED)
            abandon(slot);
}

/* Claims for the first free slots, whose processes are the likeliest to be warm. STORE_OK if no
 * slot is left free. */
static enum store_status fill_slots(struct workers *workers, struct error *err)
{
    for (struct worker_slot *slot = workers->slots; slot < workers->slots + workers->slot_count;
         slot++) {
        if (slot->busy || workers->draining)
            continue;
        enum store_status status = store_claim(workers->worker, &slot->arena, &slot->claim, err);
        if (status != STORE_OK) {
            arena_free(&slot->arena);
            return status;
        }
        /* A job that has the daemon to itself spreads its tests over the idle slots' cores. */
        slot->cores = count_busy(workers) == 0 ? workers->cores : 1;
        slot->state.abandon = false;
        slot->busy = true;
        eventfd_write(slot->state.wake_fd, 1);
    }
    return STORE_OK;
}

/* Gives how long to sleep if nothing happens. */
static int64_t find_work(struct workers *workers, bool *failing)
{
    struct error err;
    int64_t wait_ms = WAIT_FOREVER;
    enum store_status status = fill_slots(workers, &err);
    if (status == STORE_NOT_FOUND)
        status = store_recover(workers->worker, &wait_ms, &err);
    if (status != STORE_OK && !*failing)
        terminal_note("workers cannot claim jobs for now: %s", err.message);
    *failing = status != STORE_OK;
    return *failing ? RETRY_MS : wait_ms;
}

static void *dispatch(void *context)
{
    struct workers *workers = context;
    int64_t renew_at_ms = 0;
    bool failing = false;
    while (!workers->ending_dispatcher) {
        int64_t now_ms = host_now_us() / 1000, wait_ms;
        if (now_ms >= renew_at_ms) {
            /* Lost jobs are looked for here too, since a busy queue never runs empty. */
            struct error ignored;
            renew_leases(workers);
            store_recover(workers->worker, &wait_ms, &ignored);
            renew_at_ms = now_ms + workers->lease_ms / RENEWALS_PER_LEASE;
        }
        wait_ms = find_work(workers, &failing);

        if (count_busy(workers) > 0) {
            int64_t until_renewal = MAX(renew_at_ms - host_now_us() / 1000, 0);
            wait_ms = wait_ms == WAIT_FOREVER ? until_renewal : MIN(wait_ms, until_renewal);
        } else if (workers->draining) {
            eventfd_write(workers->drained_fd, 1);
        }
        sleep_until_woken(workers->wake_fd, wait_ms);
    }
    return NULL;
}

static void on_change(enum store_change change, int64_t job, void *context)
{
    (void)change;
    (void)job;
    const struct workers *workers = context;
    eventfd_write(workers->wake_fd, 1);
}

static bool join(struct workers *workers, struct store *store,
                 const struct workers_options *options, struct error *err)
{
    AUTO_STRLIST struct strlist languages = {0};
    if (!sandbox_isolation(err) || !worker_languages(options->languages, &languages, err))
        return false;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    AUTO_FREE char *name = xasprintf("%s:%d", host, getpid());
    struct worker_profile profile = {.name = name,
                                     .languages = strlist_vector(&languages),
                                     .slots = options->slots,
                                     .lease_ms = workers->lease_ms};
    workers->worker = store_join(store, &profile, on_change, workers, err);
    AUTO_FREE char *list = strlist_join(&languages, ", ");
    if (workers->worker)
        terminal_note("grading as %s: %s", name, list);
    return workers->worker;
}

static bool make_eventfd(int *fd, struct error *err)
{
    *fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (*fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot start the workers");
    return true;
}

static bool add_slot(struct workers *workers, struct store *store, struct error *err)
{
    struct worker_slot *slot = &workers->slots[workers->slot_count];
    slot->workers = workers;
    slot->state.store = store;
    slot->state.worker = workers->worker;
    slot->state.lease_ms = workers->lease_ms;
    if (!make_eventfd(&slot->state.wake_fd, err) ||
        !thread_start(&slot->thread, serve_slot, slot, err)) {
        close_fd(&slot->state.wake_fd);
        return false;
    }
    workers->slot_count++;
    return true;
}

static bool start_threads(struct workers *workers, struct store *store,
                          const struct workers_options *options, struct error *err)
{
    if (!make_eventfd(&workers->wake_fd, err) || !make_eventfd(&workers->drained_fd, err))
        return false;
    if (!join(workers, store, options, err))
        return false;
    while (workers->slot_count < options->slots)
        if (!add_slot(workers, store, err))
            return false;
    return thread_start(&workers->dispatcher, dispatch, workers, err);
}

struct workers *workers_start(struct store *store, const struct workers_options *options,
                              struct error *err)
{
    struct workers *workers = xcalloc(1, sizeof *workers);
    workers->lease_ms = options->lease_ms ? options->lease_ms : WORKERS_DEFAULT_LEASE_MS;
    workers->cores = MIN(options->slots, host_cores());
    workers->slots = xcalloc((size_t)options->slots, sizeof *workers->slots);
    workers->drained_fd = -1;

    workers->dispatching = start_threads(workers, store, options, err);
    if (!workers->dispatching)
        workers_stop(TAKE(workers));
    return workers;
}

void workers_drain(struct workers *workers)
{
    workers->draining = true;
    eventfd_write(workers->wake_fd, 1);
}

int workers_drained_fd(const struct workers *workers)
{
    return workers->drained_fd;
}

void workers_stop(struct workers *workers)
{
    if (!workers)
        return;
    /* The dispatcher goes first, so that no slot is given a job after it has left. */
    workers->ending_dispatcher = true;
    workers_drain(workers);
    if (workers->dispatching)
        pthread_join(workers->dispatcher, NULL);

    workers->ending_slots = true;
    for (int i = 0; i < workers->slot_count; i++)
        abandon(&workers->slots[i]);
    for (int i = 0; i < workers->slot_count; i++) {
        pthread_join(workers->slots[i].thread, NULL);
        close(workers->slots[i].state.wake_fd);
    }
    store_leave(workers->worker);
    close_fd(&workers->wake_fd);
    close_fd(&workers->drained_fd);
    free(workers->slots);
    free(workers);
}
