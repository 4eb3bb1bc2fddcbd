#include "server/api/api.h"

#include "base/system/host.h"
#include "server/api/routes.h"
#include "server/api/scoreboard.h"
#include "server/auth/access.h"
#include "server/auth/password.h"
#include "server/grades.h"

#include <stdlib.h>

#define UPLOADS_PER_USER 2 /* of the largest size */

static const char page_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'";
/* An SVG may style itself and hold images and fonts, and do nothing else. */
static const char statement_file_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";

static const struct {
    const char *name, *value;
} security_headers[] = {
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
};

void api_request_begin(struct api_request *request, struct api *api, struct exchange *exchange)
{
    *request = (struct api_request){.api = api, .exchange = exchange, .began_us = host_now_us()};
}

static bool admit(void *api, struct exchange *exchange)
{
    struct api_request *request = exchange->state;
    api_request_begin(request, api, exchange);
    for (size_t i = 0; i < COUNT_OF(security_headers); i++)
        exchange_set(exchange, security_headers[i].name, "%s", security_headers[i].value);
    bool admitted = route_find(request) && access_check(request);
    bool is_statement_file = admitted && request->route->handle == serve_statement_file;
    exchange_set(exchange, "Content-Security-Policy", "%s",
                 is_statement_file ? statement_file_policy : page_policy);
    bool cacheable = admitted && request->route->handle == serve_page;
    exchange_set(exchange, "Cache-Control", "%s", cacheable ? "no-cache" : "no-store");
    return admitted;
}

static void handle(void *context, struct exchange *exchange)
{
    struct api *api = context;
    struct api_request *request = exchange->state;
    bool on_slow_thread = exchange->slow;
    if (request->waits_to_unpack && !request_may_unpack(request))
        return;
    if (access_still_holds(request) && gate_enter(request))
        request->route->handle(request);
    gate_leave(request);
    if (!exchange->again_us)
        password_end_turn(request);
    if (on_slow_thread)
        quota_release(&api->unpacking, &request->unpacking_claim);
}

void api_request_end(struct api_request *request, struct api *api)
{
    quota_release(&api->quota, &request->claim);
    quota_release(&api->unpacking, &request->unpacking_claim);
    json_decref(request->body);
    arena_free(&request->arena);
}

static void finish(void *context, struct exchange *exchange)
{
    struct api *api = context;
    struct api_request *request = exchange->state;
    if (exchange->status > 0 && exchange->status < HTTP_STATUS_COUNT)
        api->replies[exchange->status]++;
    scoreboards_return(api->scoreboards, &request->ticket);
    api_request_end(request, api);
}

void api_announce(enum store_change change, int64_t job, void *context)
{
    struct api *api = context;
    if (change == CHANGE_ANYTHING)
        api->store_changes++;
    if (change != CHANGE_QUEUE)
        http_announce(api->http, job);
}

void api_init(struct api *api, struct store *store, const struct api_options *options)
{
    api->options = *options;
    api->store = store;
    api->has_users = options->needs_users;
    quota_init(&api->quota, options->user_requests, UPLOADS_PER_USER * options->http.body_bytes);
    quota_init(&api->unpacking, 1, 0);
}

struct api *api_start(int listen_fd, struct store *store, struct registry *registry,
                      struct live_course *course, const struct api_options *options,
                      struct error *err)
{
    struct api *api = xcalloc(1, sizeof *api);
    api_init(api, store, options);
    api->registry = registry;
    api->grades = grades_new(store);
    api->course = course;
    if (course) {
        api->course_grades = course_grades_new(store, course);
        grades_leave_out_staff(api->grades);
    }
    turns_init(&api->hashing);
    struct http_app app = {api, sizeof(struct api_request), admit, handle, finish};
    if ((api->http = http_new(listen_fd, &options->http, &app, err)) &&
        (api->scoreboards = scoreboards_start(request_scoreboards_answered, api, err)) &&
        (api->listener = store_listen(store, false, api_announce, api, err)) &&
        http_start(api->http, err))
        return api;
    api_stop(api);
    return NULL;
}

void api_drain(struct api *api)
{
    api->draining = true;
}

void api_stop(struct api *api)
{
    if (!api)
        return;
    store_unlisten(api->listener);
    scoreboards_stop(api->scoreboards);
    http_stop(api->http);
    scoreboards_free(api->scoreboards);
    grades_release(&api->grades);
    course_grades_release(&api->course_grades);
    free(api);
}
