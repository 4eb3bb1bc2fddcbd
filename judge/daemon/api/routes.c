#include "daemon/api/routes.h"

#include <string.h>

const struct route routes[] = {
    {"GET", "/healthz", ACCESS_ANYONE, serve_health},
    {"GET", "/metrics", ACCESS_USER, serve_metrics},
    {"GET", "/api/v1/openapi.json", ACCESS_ANYONE, serve_openapi},
    {"GET", "/api/v1/me", ACCESS_USER, serve_me},
    {"GET", "/api/v1/problems", ACCESS_USER, serve_problems},
    {"GET", "/api/v1/problems/*", ACCESS_USER, serve_problem},
    {"GET", "/api/v1/languages", ACCESS_USER, serve_languages},
    {"GET", "/api/v1/standings", ACCESS_USER, serve_standings},

    {"POST", "/api/v1/submissions", ACCESS_USER, serve_submit, JOB_GRADE},
    {"GET", "/api/v1/submissions", ACCESS_USER, serve_history},
    {"GET", "/api/v1/submissions/*", ACCESS_USER, serve_job, JOB_GRADE},
    {"GET", "/api/v1/submissions/*/events", ACCESS_USER, serve_events, JOB_GRADE},
    {"GET", "/api/v1/submissions/*/source", ACCESS_USER, serve_source, JOB_GRADE},
    {"POST", "/api/v1/runs", ACCESS_USER, serve_submit, JOB_RUN},
    {"GET", "/api/v1/runs/*", ACCESS_USER, serve_job, JOB_RUN},
    {"GET", "/api/v1/runs/*/events", ACCESS_USER, serve_events, JOB_RUN},
    {"POST", "/api/v1/searches", ACCESS_USER, serve_submit, JOB_STRESS},
    {"GET", "/api/v1/searches/*", ACCESS_USER, serve_job, JOB_STRESS},
    {"GET", "/api/v1/searches/*/events", ACCESS_USER, serve_events, JOB_STRESS},

    {"POST", "/api/v1/submissions/*/rejudge", ACCESS_ADMIN, serve_rejudge_submission, JOB_GRADE},
    {"POST", "/api/v1/problems/*/rejudge", ACCESS_ADMIN, serve_rejudge_problem},
    {"GET", "/api/v1/admin/grades.csv", ACCESS_ADMIN, serve_grades},
    {"GET", "/api/v1/admin/problems", ACCESS_ADMIN, serve_problem_states},
    {"GET", "/api/v1/admin/workers", ACCESS_ADMIN, serve_workers},
    {"GET", "/api/v1/admin/queue", ACCESS_ADMIN, serve_queue},
    {"GET", "/api/v1/admin/users", ACCESS_ADMIN, serve_users},
    {"POST", "/api/v1/admin/tokens", ACCESS_ADMIN, serve_issue_token},
    {"POST", "/api/v1/admin/revocations", ACCESS_ADMIN, serve_revoke},
    {0},
};

static const struct route page_route = {"GET", "/", ACCESS_ANYONE, serve_page};

static bool matches(const char *pattern, const char *path, struct bytes *segment)
{
    const char *star = strchr(pattern, '*');
    if (!star)
        return strcmp(pattern, path) == 0;
    size_t before = (size_t)(star - pattern);
    if (strncmp(pattern, path, before) != 0)
        return false;
    *segment = (struct bytes){path + before, strcspn(path + before, "/")};
    return segment->size > 0 && strcmp(star + 1, segment->data + segment->size) == 0;
}

bool route_find(struct request *request)
{
    struct exchange *exchange = request->exchange;
    const char *method = strcmp(exchange->method, "HEAD") == 0 ? "GET" : exchange->method;
    AUTO_BUFFER struct buffer allowed = {0};
    for (const struct route *route = routes; route->method; route++) {
        struct bytes segment = {"", 0};
        if (!matches(route->pattern, exchange->path, &segment))
            continue;
        if (strcmp(route->method, method) == 0) {
            request->route = route;
            request->segment = arena_memdup(&request->arena, segment.data, segment.size);
            return true;
        }
        buffer_printf(&allowed, "%s%s", allowed.size ? ", " : "", route->method);
    }
    if (allowed.size) {
        exchange_set(exchange, "Allow", "%s", allowed.data);
        return exchange_fail(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "this route takes only %s",
                             allowed.data);
    }
    request->route = &page_route;
    return strcmp(method, page_route.method) == 0 ||
           exchange_fail(exchange, MHD_HTTP_NOT_FOUND, "there is no such route");
}
