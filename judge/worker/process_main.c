/* Inside a worker process: takes orders until the socket closes. */
#include "worker/bundle.h"
#include "worker/pool.h"
#include "worker/task.h"
#include "worker/wire.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

enum { PROBLEMS_KEPT = 16 };

struct loaded_problem {
    struct digest bundle;
    struct cache_entry folder;
    struct problem *problem;
    struct grader *grader;
};

/* The most recently used first. */
struct problem_cache {
    struct loaded_problem items[PROBLEMS_KEPT];
    size_t count;
};

static void unload(struct loaded_problem *loaded)
{
    grader_free(loaded->grader);
    problem_free(loaded->problem);
    cache_close(&loaded->folder);
}

static void put_first(struct problem_cache *shelf, size_t freed, struct loaded_problem loaded)
{
    memmove(shelf->items + 1, shelf->items, freed * sizeof loaded);
    shelf->items[0] = loaded;
}

static struct grader *shelf_find(struct problem_cache *shelf, const struct digest *bundle)
{
    for (size_t i = 0; i < shelf->count; i++) {
        if (strcmp(shelf->items[i].bundle.hex, bundle->hex) == 0) {
            put_first(shelf, i, shelf->items[i]);
            return shelf->items[0].grader;
        }
    }
    return NULL;
}

/* Takes over the folder. */
static struct grader *shelf_load(struct problem_cache *shelf, struct loaded_problem loaded,
                                 struct error *err)
{
    loaded.problem = bundle_load(&loaded.folder, err);
    if (!loaded.problem) {
        unload(&loaded);
        return NULL;
    }
    loaded.grader = grader_new(loaded.problem);
    if (shelf->count == PROBLEMS_KEPT)
        unload(&shelf->items[--shelf->count]);
    put_first(shelf, shelf->count++, loaded);
    return loaded.grader;
}

static bool send_document(enum frame_type type, const json_t *document)
{
    AUTO_FREE char *text = json_dumps(document, JSON_COMPACT);
    return text && frame_send(WORKER_PROCESS_FD, type, text, strlen(text));
}

static void send_progress(const json_t *document, void *context)
{
    (void)context;
    send_document(FRAME_PROGRESS, document); /* a failure shows again with the result */
}

static bool obey(struct problem_cache *shelf, const struct worker_order *order)
{
    for (const char *const *path = order->hidden; *path; path++)
        sandbox_hide(*path);

    struct error err;
    struct grader *grader = shelf_find(shelf, &order->bundle);
    if (!grader) {
        struct loaded_problem loaded = {.bundle = order->bundle};
        if (!bundle_find(&order->bundle, &loaded.folder))
            return frame_send(WORKER_PROCESS_FD, FRAME_NO_BUNDLE, NULL, 0);
        grader = shelf_load(shelf, loaded, &err);
    }
    struct task_progress progress = {.report = send_progress};
    AUTO_JSON json_t *result = grader
                                   ? task_perform(grader, &order->request, order->cores, &progress)
                                   : task_failure(&order->request, VERDICT_JE, err.message);
    return send_document(FRAME_RESULT, result);
}

/* False if the daemon died before the kernel was told to end this process with it. */
static bool tie_to_daemon(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "judged-worker");
    /* A signal meant for the daemon may be sent to all its processes. It decides who ends when. */
    static const int ignored[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        signal(ignored[i], SIG_IGN);
    struct pollfd daemon = {.fd = WORKER_PROCESS_FD};
    return fcntl(WORKER_PROCESS_FD, F_SETFD, FD_CLOEXEC) == 0 && poll(&daemon, 1, 0) == 0;
}

void workers_enter_process(int argc, char **argv)
{
    if (argc != 2 || strcmp(argv[1], WORKER_PROCESS_FLAG) != 0)
        return;
    struct problem_cache shelf = {0};
    for (bool serving = tie_to_daemon(); serving;) {
        AUTO_ARENA struct arena arena = {0};
        struct worker_order order;
        serving = order_receive(WORKER_PROCESS_FD, &arena, &order) && obey(&shelf, &order);
    }
    while (shelf.count > 0)
        unload(&shelf.items[--shelf.count]);
    exit(EXIT_SUCCESS);
}
