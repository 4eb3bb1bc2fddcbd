#include "cli/judged/settings.h"

#include "base/system/host.h"
#include "base/text/text.h"
#include "cli/judged/location.h"
#include "problem/catalog.h"
#include "server/judge0/callbacks.h"
#include "server/judge0/cors.h"

#include <strings.h>

#define MAX_COUNT 1000000000

const struct command_option settings_options[] = {
    {"listen", 0, "HOST:PORT", "the address; port 0 takes a free one (default: 127.0.0.1:8377)"},
    {"problems", 0, "DIR", "serve the problems in DIR; may be repeated (default: the bundled)"},
    {"course", 0, "FILE", "run the assignments in this course.yaml, and follow changes to it"},
    OPTIONS_STORE,
    {"workers", 0, "N", "grade on N cores, or grade nothing here (default: one per core)"},
    {"worker", 0, NULL, "only grade: serve nothing, and take problems from the store"},
    {"languages", 0, "ID,...", "grade only these languages here (default: all installed)"},
    {"lease", 0, "TIME", "how long a silent worker keeps a submission (default: 30s)"},
    {"give-up", 0, "TIME", "end as JE what no worker could take for this long (default: 10min)"},
    {"no-diagnosis", 0, NULL, "do not run a failure again to find its line"},
    {"drain", 0, "TIME", "how long a stop waits for submissions under way (default: 60s)"},
    {"public-url", 0, "URL", "the address at which a reverse proxy shows this daemon"},
    {"hide-standings", 0, NULL, "show the standings to admins only"},
    {"session-idle", 0, "TIME", "sign out a browser that is left alone this long (default: 3h)"},
    {"runs-without-problem", 0, "WHO",
     "users, admins or nobody (default: users; in a course, admins)"},
    {"max-run-time", 0, "TIME", "the most CPU time that such a run may ask for (default: 15s)"},
    {"max-run-memory", 0, "SIZE", "the most memory that it may ask for (default: 512MiB)"},
    {"max-body", 0, "SIZE", "the largest request (default: 16MiB)"},
    {"max-queue", 0, "N", "unfinished submissions in all (default: 10000)"},
    {"max-connections", 0, "N", "open connections (default: 2000)"},
    {"address-connections", 0, "N", "connections from one address (default: 500; loopback: all)"},
    {"client-timeout", 0, "TIME", "for a client to send a request or take a reply (default: 30s)"},
    {"user-queue", 0, "N", "unfinished submissions per user (default: 20)"},
    {"user-rate", 0, "N", "submissions per user a minute (default: 60)"},
    {"user-requests", 0, "N", "requests under way per user, waits included (default: 32)"},
    {"judge0", 0, "HOST:PORT", "also serve Judge0's API, at this address; its usual port is 2358"},
    {"judge0-origin", 0, "ORIGIN", "let pages from this origin, or *, use that; may be repeated"},
    {"judge0-callback-host", 0, "HOST[:PORT]", "allow a callback_url there; may be repeated"},
    {"judge0-queue", 0, "N", "unfinished Judge0 submissions per user (default: 100)"},
    {0},
};

static bool read_limits(const struct args *args, struct api_options *api, struct error *err)
{
    const struct {
        const char *name;
        int64_t *value, preset;
    } counts[] = {
        {"max-queue", &api->queue.unfinished, 10000},
        {"max-connections", &api->http.connections, 2000},
        {"address-connections", &api->http.address_connections, 500},
        {"user-queue", &api->queue.user_unfinished, 20},
        {"user-rate", &api->queue.user_per_minute, 60},
        {"user-requests", &api->user_requests, 32},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        *counts[i].value = counts[i].preset;
        if (!args_integer(args, counts[i].name, 1, MAX_COUNT, counts[i].value, err))
            return false;
    }
    api->http.body_bytes = 16 * MIB;
    api->http.client_timeout_ms = 30000;
    if (!args_size(args, "max-body", &api->http.body_bytes, err))
        return false;
    api->session_idle_ms = INT64_C(3) * 3600 * 1000;
    if (!args_duration(args, "session-idle", &api->session_idle_ms, err))
        return false;
    return args_duration(args, "client-timeout", &api->http.client_timeout_ms, err);
}

static bool read_run_policy(const struct args *args, struct run_policy *runs, struct error *err)
{
    static const char *const names[] = {
        [RUNS_FOR_USERS] = "users", [RUNS_FOR_ADMINS] = "admins", [RUNS_FOR_NOBODY] = "nobody"};
    const char *who = args_value(args, "runs-without-problem");
    if (!who)
        who = names[args_value(args, "course") ? RUNS_FOR_ADMINS : RUNS_FOR_USERS];
    *runs = (struct run_policy){.max_time_ms = 15000, .max_memory_bytes = 512 * MIB};
    while (strcasecmp(who, names[runs->access]) != 0)
        if (++runs->access == COUNT_OF(names))
            return error_set(err, FAULT_REQUEST,
                             "--runs-without-problem must be users, admins or nobody");
    if (!args_duration(args, "max-run-time", &runs->max_time_ms, err) ||
        !args_size(args, "max-run-memory", &runs->max_memory_bytes, err))
        return false;
    if (runs->max_memory_bytes < MIB)
        return error_set(err, FAULT_REQUEST, "--max-run-memory must be at least 1MiB");
    return true;
}

bool settings_check_public_url(const char *url, struct error *err)
{
    if (url && !text_starts_with(url, "https://") && !text_starts_with(url, "http://"))
        return error_set(err, FAULT_REQUEST, "--public-url must begin with https:// or http://");
    return true;
}

static bool read_api(const struct args *args, struct daemon_settings *settings, struct error *err)
{
    const char *listen = args_value(args, "listen"), *url = args_value(args, "public-url"), *dir;
    settings->listen = listen ? listen : DEFAULT_LISTEN;
    if (!settings_check_public_url(url, err))
        return false;
    settings->course_path = args_value(args, "course");
    settings->api.public_url = url;
    settings->api.hide_standings = args_flag(args, "hide-standings");
    for (size_t i = 0; (dir = args_value_at(args, "problems", i)); i++)
        strlist_add(&settings->problem_dirs, dir);
    if (settings->problem_dirs.count == 0)
        catalog_default_dirs(&settings->problem_dirs);
    return read_limits(args, &settings->api, err) &&
           read_run_policy(args, &settings->api.runs, err);
}

static bool read_list(const struct args *args, const char *name, bool (*is_valid)(const char *),
                      const char *form, struct strlist *list, struct error *err)
{
    const char *value;
    for (size_t i = 0; (value = args_value_at(args, name, i)); i++) {
        if (!is_valid(value))
            return error_set(err, FAULT_REQUEST, "--%s %s: expected %s", name, value, form);
        strlist_add(list, value);
    }
    return true;
}

static bool read_judge0(const struct args *args, struct daemon_settings *settings,
                        struct error *err)
{
    static const char *const dependents[] = {"judge0-origin", "judge0-callback-host",
                                             "judge0-queue"};
    struct judge0_options *judge0 = &settings->judge0;
    settings->judge0_listen = args_value(args, "judge0");
    if (settings->judge0_listen && !settings->serves_http)
        return error_set(err, FAULT_REQUEST,
                         "a --worker only grades, so give --judge0 to the daemons that serve");
    for (size_t i = 0; i < COUNT_OF(dependents); i++)
        if (!settings->judge0_listen && args_value(args, dependents[i]))
            return error_set(err, FAULT_REQUEST, "--%s needs --judge0", dependents[i]);
    if (args_value(args, "max-run-memory"))
        judge0->max_memory_bytes = settings->api.runs.max_memory_bytes;
    judge0->user_unfinished = 100;
    return args_integer(args, "judge0-queue", 1, MAX_COUNT, &judge0->user_unfinished, err) &&
           read_list(args, "judge0-origin", cors_is_origin,
                     "an origin with no path or final slash, such as https://example.org",
                     &judge0->origins, err) &&
           read_list(args, "judge0-callback-host", callback_is_host,
                     "a host, such as example.org or 10.0.0.5:3000", &judge0->callback_hosts, err);
}

static bool read_languages(const char *names, struct daemon_settings *settings, struct error *err)
{
    AUTO_STRLIST struct strlist given = {0};
    strlist_split(&given, names, ", ");
    if (given.count == 0)
        return error_set(err, FAULT_REQUEST, "--languages names no language");
    for (size_t i = 0; i < given.count; i++) {
        const struct language *language = language_find(given.items[i], err);
        if (!language)
            return error_wrap(err, "--languages");
        strlist_add(&settings->languages, language->id);
    }
    settings->workers.languages = strlist_vector(&settings->languages);
    return true;
}

static bool read_workers(const struct args *args, struct daemon_settings *settings,
                         struct error *err)
{
    int64_t cores = host_cores();
    settings->drain_ms = 60000;
    if (!args_integer(args, "workers", settings->serves_http ? 0 : 1, 4096, &cores, err))
        return false;
    if (!args_duration(args, "lease", &settings->workers.lease_ms, err))
        return false;
    settings->workers.no_diagnosis = args_flag(args, "no-diagnosis");
    if (!args_duration(args, "give-up", &settings->workers.give_up_ms, err))
        return false;
    if (!args_duration(args, "drain", &settings->drain_ms, err))
        return false;
    settings->workers.cores = (int)cores;
    const char *names = args_value(args, "languages");
    if (!language_table_check(err))
        return false;
    if (names)
        return read_languages(names, settings, err);
    return true;
}

bool settings_read(const struct args *args, struct daemon_settings *settings, struct error *err)
{
    settings->serves_http = !args_flag(args, "worker");
    if (!settings->serves_http && (args_value(args, "listen") || args_value(args, "problems")))
        return error_set(err, FAULT_REQUEST,
                         "a --worker serves nothing and takes its problems from the store, so "
                         "--listen and --problems do not apply");
    if (!settings->serves_http && args_value(args, "course"))
        return error_set(err, FAULT_REQUEST,
                         "a --worker only grades, so give --course to the daemons that serve");
    if (!read_api(args, settings, err) || !read_judge0(args, settings, err))
        return false;
    return read_workers(args, settings, err);
}

void settings_free(struct daemon_settings *settings)
{
    strlist_free(&settings->problem_dirs);
    strlist_free(&settings->languages);
    strlist_free(&settings->judge0.origins);
    strlist_free(&settings->judge0.callback_hosts);
}
