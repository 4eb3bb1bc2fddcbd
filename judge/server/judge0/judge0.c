#include "server/judge0/judge0.h"

#include "server/api/routes.h"
#include "server/auth/access.h"
#include "server/judge0/callbacks.h"
#include "server/judge0/cors.h"
#include "server/judge0/request.h"
#include "server/judge0/settings.h"
#include "store/accounts/users.h"

#include <stdlib.h>
#include <string.h>

/* For ACCESS_ADMIN, the admin's token may be a second one: see check_authorization. */
static const struct route judge0_routes[] = {
    {"POST", "/submissions", serve_judge0_submit, ACCESS_USER},
    {"GET", "/submissions", serve_judge0_list, ACCESS_ADMIN},
    {"POST", "/submissions/batch", serve_judge0_submit_batch, ACCESS_USER},
    {"GET", "/submissions/batch", serve_judge0_batch, ACCESS_USER},
    {"GET", "/submissions/*", serve_judge0_submission, ACCESS_USER},
    {"DELETE", "/submissions/*", serve_judge0_delete, ACCESS_ADMIN},
    {"GET", "/languages", serve_judge0_languages, ACCESS_USER},
    {"GET", "/languages/all", serve_judge0_all_languages, ACCESS_USER},
    {"GET", "/languages/*", serve_judge0_language, ACCESS_USER},
    {"GET", "/statuses", serve_judge0_statuses, ACCESS_USER},
    {"GET", "/config_info", serve_judge0_config, ACCESS_USER},
    {"GET", "/system_info", serve_judge0_system, ACCESS_USER},
    {"GET", "/statistics", serve_judge0_statistics, ACCESS_USER},
    {"GET", "/workers", serve_judge0_workers, ACCESS_USER},
    {"GET", "/about", serve_judge0_about, ACCESS_USER},
    {"GET", "/version", serve_judge0_version, ACCESS_USER},
    {"GET", "/license", serve_judge0_notice, ACCESS_USER},
    {"GET", "/isolate", serve_judge0_notice, ACCESS_USER},
    {"POST", "/authenticate", serve_judge0_nothing, ACCESS_USER},
    {"POST", "/authorize", serve_judge0_nothing, ACCESS_ADMIN},
    {"GET", "", serve_judge0_notice, ACCESS_ANYONE},
    {0},
};

/* Clients join a base URL and a route as they please, so a slash may be doubled or come last. */
static const char *tidy_path(struct api_request *request)
{
    AUTO_STRLIST struct strlist segments = {0};
    strlist_split(&segments, request->exchange->path, "/");
    AUTO_FREE char *joined = strlist_join(&segments, "/");
    return segments.count ? arena_printf(&request->arena, "/%s", joined) : "";
}

static const char *header_or_query(const struct exchange *exchange, const char *name)
{
    const char *value = exchange_header(exchange, name);
    return value ? value : exchange_query(exchange, name);
}

/* A site's token may stand in its pages, so that alone must not reveal or delete what other
 * visitors sent. The caller stays the same, and still reaches only their own submissions. */
static bool check_authorization(struct api_request *request)
{
    if (request->route->access != ACCESS_ADMIN || request->user.admin)
        return true;
    const char *token = header_or_query(request->exchange, "X-Auth-User");
    struct user user = {0};
    struct error err;
    enum store_status status =
        token ? store_authenticate(request->api->store, token, &request->arena, &user, &err)
              : STORE_NOT_FOUND;
    if (status != STORE_NOT_FOUND && !request_stored(request, status, &err))
        return false;
    if (!user.admin)
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                             "this also needs an admin's token, as X-Auth-User");
    return true;
}

static bool admit(void *context, struct exchange *exchange)
{
    struct judge0 *judge0 = context;
    struct api_request *request = exchange->state;
    api_request_begin(request, &judge0->api, exchange);
    exchange_set(exchange, "X-Content-Type-Options", "nosniff");
    exchange_set(exchange, "Cache-Control", "no-store");
    if (!cors_admit(exchange, &judge0->options->origins))
        return false;
    if (!route_match(request, judge0_routes, tidy_path(request)))
        return false;
    if (!request->route)
        return exchange_fail(exchange, MHD_HTTP_NOT_FOUND, "there is no such route");
    const char *token = header_or_query(exchange, "X-Auth-Token");
    return access_check_token(request, token ? token : access_bearer_token(exchange)) &&
           check_authorization(request);
}

static void handle(void *context, struct exchange *exchange)
{
    struct api *api = context;
    struct api_request *request = exchange->state;
    bool on_slow_thread = exchange->slow;
    if (request->waits_to_unpack && !request_may_unpack(request))
        return;
    if (access_still_holds(request))
        request->route->handle(request);
    if (on_slow_thread) {
        quota_release(&api->unpacking, &request->unpacking_claim);
        exchange->slow = request->waits_to_unpack = false;
    }
}

static void finish(void *context, struct exchange *exchange)
{
    struct judge0 *judge0 = context;
    struct judge0_request *request = exchange->state;
    quota_release(&judge0->replies, &request->reply_claim);
    api_request_end(&request->common, &judge0->api);
}

static void on_change(enum store_change change, int64_t job, void *context)
{
    struct judge0 *judge0 = context;
    api_announce(change, job, &judge0->api);
    if (judge0->callbacks && change != CHANGE_QUEUE)
        callbacks_wake(judge0->callbacks);
}

static bool start(struct judge0 *judge0, int listen_fd, struct error *err)
{
    struct api *api = &judge0->api;
    struct http_app app = {judge0, sizeof(struct judge0_request), admit, handle, finish};
    api->http = http_new(listen_fd, &api->options.http, &app, err);
    if (!api->http || !judge0_languages_load(&judge0->languages, err))
        return false;
    if (judge0->options->callback_hosts.count > 0) {
        judge0->callbacks =
            callbacks_start(api->store, &judge0->options->callback_hosts, &judge0->languages, err);
        if (!judge0->callbacks)
            return false;
    }
    api->listener = store_listen(api->store, false, on_change, judge0, err);
    if (!api->listener)
        return false;
    if (judge0->callbacks)
        callbacks_wake(judge0->callbacks); /* for what finished before the listener began */
    return http_start(api->http, err);
}

struct judge0 *judge0_start(int listen_fd, struct store *store, const struct api_options *common,
                            const struct judge0_options *options, struct error *err)
{
    struct judge0 *judge0 = xcalloc(1, sizeof *judge0);
    judge0->options = options;
    /* One user is often a whole site here, so the limits that suit a student do not apply. */
    struct api_options own = *common;
    own.queue = (struct queue_limits){common->queue.unfinished, options->user_unfinished};
    own.user_requests = common->user_requests + options->user_unfinished;
    api_init(&judge0->api, store, &own);
    /* A chunked body counts as one of the largest size, and many clients send no other kind. The
     * listener's own bound on all bodies together still holds. */
    judge0->api.quota.max_bytes = INT64_MAX;
    quota_init(&judge0->replies, INT64_MAX, JUDGE0_REPLY_ROOM_BYTES);
    judge0->settings = settings_with_maxima(common->runs.max_time_ms, options->max_memory_bytes);
    if (start(judge0, listen_fd, err))
        return judge0;
    judge0_stop(judge0);
    return NULL;
}

void judge0_drain(struct judge0 *judge0)
{
    api_drain(&judge0->api);
}

void judge0_stop(struct judge0 *judge0)
{
    if (!judge0)
        return;
    store_unlisten(judge0->api.listener);
    http_stop(judge0->api.http);
    callbacks_stop(judge0->callbacks);
    arena_free(&judge0->languages.arena);
    free(judge0->settings);
    free(judge0);
}
