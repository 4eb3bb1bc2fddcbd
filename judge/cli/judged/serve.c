#include "cli/judged/serve.h"

#include "base/system/host.h"
#include "base/system/libcurl.h"
#include "base/system/signals.h"
#include "base/text/terminal.h"
#include "base/text/units.h"
#include "cli/judged/location.h"
#include "cli/judged/settings.h"
#include "server/http/listener.h"
#include "server/judge0/cors.h"
#include "server/reload.h"
#include "store/accounts/users.h"
#include "store/course/saved_course.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* For the store, the workers and the logs, beside the connections. */
#define SPARE_DESCRIPTORS 256

struct daemon {
    struct daemon_settings settings;
    struct listener listener, judge0_listener;
    int signal_fd;
    const char *isolation;
    struct store *store;
    struct registry *registry;
    struct live_course *course;
    struct workers *workers;
    struct api *api;
    struct judge0 *judge0;
};

static void daemon_free(struct daemon *daemon)
{
    workers_stop(daemon->workers);
    api_stop(daemon->api);
    judge0_stop(daemon->judge0);
    live_course_release(&daemon->course);
    registry_free(daemon->registry);
    store_close(daemon->store);
    close_fd(&daemon->listener.fd);
    close_fd(&daemon->judge0_listener.fd);
    close_fd(&daemon->signal_fd);
    settings_free(&daemon->settings);
}

static bool catch_signals(struct daemon *daemon, struct error *err)
{
    sigset_t signals = signals_block_for_server();
    signal(SIGCHLD, SIG_DFL);
    daemon->signal_fd = signalfd(-1, &signals, SFD_CLOEXEC);
    if (daemon->signal_fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot catch signals");
    return true;
}

/* By default glibc gives each thread a heap of its own, and after a few large allocations stops
 * returning them to the system. One burst of uploads would then stay in memory for good. */
static void keep_memory_flat(void)
{
    mallopt(M_ARENA_MAX, 2);
    mallopt(M_MMAP_THRESHOLD, 256 * KIB);
}

static void fit_descriptors(struct http_limits *limits, int listeners)
{
    int64_t allowed = host_raise_open_files() / listeners;
    if (allowed >= limits->connections + SPARE_DESCRIPTORS)
        return;
    limits->connections =
        allowed > 2 * SPARE_DESCRIPTORS ? allowed - SPARE_DESCRIPTORS : allowed / 2;
    terminal_note("the limit on open files allows only %lld connections",
                  (long long)limits->connections);
}

/* The address at which others could reach the daemon, or NULL. */
static const char *exposed_url(const struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    if (settings->api.public_url)
        return settings->api.public_url;
    if (!daemon->listener.loopback)
        return daemon->listener.url;
    bool any_page = strlist_contains(&settings->judge0.origins, CORS_ANY_ORIGIN);
    if (settings->judge0_listen && (!daemon->judge0_listener.loopback || any_page))
        return daemon->judge0_listener.url;
    return NULL;
}

static bool check_users(struct daemon *daemon, struct error *err)
{
    const char *url = exposed_url(daemon);
    daemon->settings.api.needs_users = url;
    bool any = false;
    if (store_has_users(daemon->store, &any, err) != STORE_OK)
        return false;
    if (any || !url)
        return true;
    return error_set(
        err, FAULT_REQUEST,
        "others could reach %s, so it needs users: add one with `judged token NAME%s`, "
        "giving the same --data or --db",
        url, url == daemon->judge0_listener.url ? "" : " --admin");
}

/* Behind a proxy everyone has the same address. */
static struct api_options options_at(const struct daemon *daemon, const struct listener *listener)
{
    struct api_options options = daemon->settings.api;
    if (listener->loopback || options.public_url)
        options.http.address_connections = 0;
    return options;
}

static bool open_course(struct daemon *daemon, struct error *err)
{
    const char *path = daemon->settings.course_path;
    if (path) {
        workers_hide(path);
        daemon->course = live_course_open(path, daemon->store, daemon->registry, err);
        bool has_users = true;
        if (!daemon->course || store_has_users(daemon->store, &has_users, err) != STORE_OK)
            return false;
        if (!has_users)
            terminal_note("there are no users yet, so whoever connects is staff and gets no grade; "
                          "add students with `judged roster`");
        return true;
    }
    AUTO_ARENA struct arena arena = {0};
    struct saved_course saved;
    if (store_saved_course(daemon->store, &arena, &saved, err) == STORE_OK)
        terminal_note("this store has served the course %s. Without --course, no problem is hidden "
                      "and no deadline holds",
                      saved.path);
    return true;
}

static bool prepare_api(struct daemon *daemon, struct error *err)
{
    struct daemon_settings *settings = &daemon->settings;
    if (!check_users(daemon, err))
        return false;
    fit_descriptors(&settings->api.http, settings->judge0_listen ? 2 : 1);
    for (size_t i = 0; i < settings->problem_dirs.count; i++)
        workers_hide(settings->problem_dirs.items[i]);
    daemon->registry = registry_new(daemon->store, strlist_vector(&settings->problem_dirs));
    if (!registry_load(daemon->registry, NULL, err))
        return false;
    if (registry_count(daemon->registry, NULL).served == 0)
        terminal_note("there is no problem to serve yet; add one and send SIGHUP");
    return open_course(daemon, err);
}

static bool start_judge0(struct daemon *daemon, struct error *err)
{
    if (!listener_begin(&daemon->judge0_listener, err))
        return error_wrap(err, "--judge0");
    const struct api_options options = options_at(daemon, &daemon->judge0_listener);
    daemon->judge0 = judge0_start(TAKE_FD(daemon->judge0_listener.fd), daemon->store, &options,
                                  &daemon->settings.judge0, err);
    return daemon->judge0 != NULL;
}

/* The quick checks come first, so that a mistake is reported at once. The socket accepts
 * connections only when everything else is ready. */
static bool start(struct daemon *daemon, const struct args *args, struct error *err)
{
    struct daemon_settings *settings = &daemon->settings;
    if (!settings_read(args, settings, err))
        return false;
    if (settings->serves_http && !listener_bind(settings->listen, &daemon->listener, err))
        return false;
    if (settings->judge0_listen &&
        !listener_bind(settings->judge0_listen, &daemon->judge0_listener, err))
        return error_wrap(err, "--judge0");
    daemon->store = location_open(args, LOCATION_SERVE, err);
    if (!daemon->store)
        return false;
    if (!catch_signals(daemon, err))
        return false;
    daemon->isolation = sandbox_isolation(err);
    if (!daemon->isolation)
        return false;
    workers_hide(location_data_dir(args));
    if (settings->serves_http && !prepare_api(daemon, err))
        return false;
    if (settings->workers.cores > 0) {
        daemon->workers = workers_start(daemon->store, &settings->workers, err);
        if (!daemon->workers)
            return false;
    }
    if (!settings->serves_http)
        return true;
    if (!listener_begin(&daemon->listener, err))
        return false;
    if (settings->judge0_listen && !start_judge0(daemon, err))
        return false;
    const struct api_options options = options_at(daemon, &daemon->listener);
    daemon->api = api_start(TAKE_FD(daemon->listener.fd), daemon->store, daemon->registry,
                            daemon->course, &options, err);
    return daemon->api != NULL;
}

static void announce(const struct daemon *daemon)
{
    if (daemon->api)
        printf("judged: listening on %s\n", daemon->listener.url);
    else
        printf("judged: working for %s\n", store_name(daemon->store));
    if (daemon->judge0)
        printf("judged: serving Judge0's API on %s\n", daemon->judge0_listener.url);
    fflush(stdout);
    terminal_note("workers: %d, isolation: %s, store: %s", daemon->settings.workers.cores,
                  daemon->isolation, store_name(daemon->store));
}

static int next_signal(const struct daemon *daemon)
{
    struct signalfd_siginfo info = {0};
    return read(daemon->signal_fd, &info, sizeof info) < 0 ? 0 : (int)info.ssi_signo;
}

/* next_signal, keeping up with the course's file meanwhile. */
static int await_signal(const struct daemon *daemon)
{
    struct pollfd signals = {.fd = daemon->signal_fd, .events = POLLIN};
    while (daemon->course && poll(&signals, 1, LIVE_COURSE_POLL_MS) == 0)
        live_course_poll(daemon->course);
    return next_signal(daemon);
}

static bool asks_to_stop(int number)
{
    return number == SIGTERM || number == SIGINT;
}

/* Queued jobs stay in the store, for another daemon or the next start. */
static bool drain(struct daemon *daemon)
{
    if (daemon->api)
        api_drain(daemon->api);
    if (daemon->judge0)
        judge0_drain(daemon->judge0);
    if (!daemon->workers)
        return true;
    workers_drain(daemon->workers);
    terminal_note("stopping once the jobs under way are done, within %s; signal again to stop now",
                  units_duration(daemon->settings.drain_ms).text);
    struct pollfd watched[] = {
        {.fd = workers_drained_fd(daemon->workers), .events = POLLIN},
        {.fd = daemon->signal_fd, .events = POLLIN},
    };
    int64_t end_ms = host_now_us() / 1000 + daemon->settings.drain_ms;
    for (int64_t left_ms; (left_ms = end_ms - host_now_us() / 1000) > 0;) {
        if (poll(watched, COUNT_OF(watched), (int)left_ms) <= 0)
            continue;
        if (watched[0].revents)
            return true;
        if (asks_to_stop(next_signal(daemon)))
            break;
    }
    return false;
}

static enum status serve(const struct args *args)
{
    SCOPED(daemon_free)
    struct daemon daemon = {.listener.fd = -1, .judge0_listener.fd = -1, .signal_fd = -1};
    struct error err;
    keep_memory_flat();
    libcurl_load();
    if (!start(&daemon, args, &err))
        return command_fail(&err);
    announce(&daemon);
    for (int number; !asks_to_stop(number = await_signal(&daemon));)
        if (number == SIGHUP && daemon.registry)
            reload_problems(daemon.registry, daemon.course, NULL, &err);
    if (!drain(&daemon))
        terminal_note("the jobs under way go back to the queue");
    return STATUS_OK;
}

const struct command serve_command = {
    .name = "",
    .operands = "",
    .summary = "Serve problems over HTTP and grade what is submitted",
    .description =
        "With no arguments, serves the bundled problems on 127.0.0.1:8377 from a SQLite store, and "
        "prints the address of its web page. A submission is on disk before it is acknowledged.\n\n"
        "On loopback with no users, anyone on this machine may submit. Any other address, and "
        "--public-url, needs users: see the token and roster commands.\n\n"
        "SIGHUP reloads the problems; a broken one keeps its last good version. SIGTERM finishes "
        "the submissions under way and leaves the rest queued.",
    .examples =
        "judged\n"
        "judged --listen 0.0.0.0:8377 --course course.yaml --problems problems/ --data /srv/judge\n"
        "judged --judge0 127.0.0.1:2358\n"
        "judged --worker --db postgresql://judge@db/judge",
    .options = settings_options,
    .run = serve,
};
