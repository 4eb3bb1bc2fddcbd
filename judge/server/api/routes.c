#include "server/api/routes.h"

#include <string.h>

const struct route routes[] = {
    {"GET", "/healthz", serve_health, ACCESS_ANYONE},
    {"GET", "/metrics", serve_metrics, ACCESS_USER},
    {"GET", "/api/v1/openapi.json", serve_openapi, ACCESS_ANYONE},
    {"GET", "/api/v1/me", serve_me, ACCESS_USER},
    {"GET", "/api/v1/problems", serve_problems, ACCESS_USER},
    {"GET", "/api/v1/problems/*", serve_problem, ACCESS_USER},
    {"GET", "/api/v1/problems/*/statement-file", serve_statement_file, ACCESS_USER},
    {"POST", "/api/v1/problems/*/language", serve_guess, ACCESS_USER},
    {"GET", "/api/v1/languages", serve_languages, ACCESS_USER},
    {"GET", "/api/v1/standings", serve_standings, ACCESS_USER},

    {"GET", "/api/v1/assignments", serve_assignments, ACCESS_USER},
    {"GET", "/api/v1/assignments/*", serve_assignment, ACCESS_USER},
    {"GET", "/api/v1/assignments/*/standings", serve_assignment_standings, ACCESS_USER},
    {"GET", "/api/v1/admin/course/export", serve_course_export, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/export", serve_assignment_export, ACCESS_ADMIN},

    {"GET", "/api/v1/public/assignments/*", serve_public_assignment, ACCESS_ANYONE},
    {"GET", "/api/v1/public/assignments/*/standings", serve_public_standings, ACCESS_ANYONE},
    {"GET", "/api/v1/clarifications", serve_current_clarifications, ACCESS_USER},
    {"GET", "/api/v1/assignments/*/clarifications", serve_clarifications, ACCESS_USER},
    {"POST", "/api/v1/assignments/*/clarifications", serve_ask, ACCESS_USER},
    {"POST", "/api/v1/admin/assignments/*/answers", serve_answer, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/assignments/*/announcements", serve_announce, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/reveal", serve_reveal, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/assignments/*/reveal", serve_set_reveal, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/event-feed", serve_event_feed, ACCESS_ADMIN},

    {"POST", "/api/v1/sign-in", serve_sign_in, ACCESS_ANYONE},
    {"POST", "/api/v1/sign-in/link", serve_link_user, ACCESS_ANYONE},
    {"POST", "/api/v1/sign-out", serve_sign_out, ACCESS_USER},
    {"POST", "/api/v1/me/activity", serve_renew_session, ACCESS_USER},
    {"GET", "/api/v1/me/password", serve_has_password, ACCESS_USER},
    {"POST", "/api/v1/me/password", serve_set_password, ACCESS_USER},
    {"GET", "/api/v1/problems/*/draft", serve_draft, ACCESS_USER},
    {"POST", "/api/v1/problems/*/draft", serve_save_draft, ACCESS_USER},

    {"POST", "/api/v1/submissions", serve_submit, ACCESS_USER, REQUEST_GRADE},
    {"GET", "/api/v1/submissions", serve_history, ACCESS_USER},
    {"GET", "/api/v1/submissions/*", serve_job, ACCESS_USER, REQUEST_GRADE},
    {"GET", "/api/v1/submissions/*/events", serve_events, ACCESS_USER, REQUEST_GRADE},
    {"POST", "/api/v1/submissions/*/cancel", serve_cancel, ACCESS_USER, REQUEST_GRADE},
    {"GET", "/api/v1/submissions/*/source", serve_source, ACCESS_USER, REQUEST_GRADE},
    {"GET", "/api/v1/submissions/*/input", serve_test_input, ACCESS_USER, REQUEST_GRADE},
    {"POST", "/api/v1/runs", serve_submit, ACCESS_USER, REQUEST_RUN},
    {"GET", "/api/v1/runs/*", serve_job, ACCESS_USER, REQUEST_RUN},
    {"GET", "/api/v1/runs/*/events", serve_events, ACCESS_USER, REQUEST_RUN},
    {"POST", "/api/v1/runs/*/cancel", serve_cancel, ACCESS_USER, REQUEST_RUN},
    {"POST", "/api/v1/searches", serve_submit, ACCESS_USER, REQUEST_SEARCH},
    {"GET", "/api/v1/searches/*", serve_job, ACCESS_USER, REQUEST_SEARCH},
    {"GET", "/api/v1/searches/*/events", serve_events, ACCESS_USER, REQUEST_SEARCH},
    {"POST", "/api/v1/searches/*/cancel", serve_cancel, ACCESS_USER, REQUEST_SEARCH},

    {"POST", "/api/v1/submissions/*/rejudge", serve_rejudge_submission, ACCESS_ADMIN,
     REQUEST_GRADE},
    {"POST", "/api/v1/problems/*/rejudge", serve_rejudge_problem, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/grades.csv", serve_grades, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/problems", serve_problem_states, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/reload", serve_reload, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/workers", serve_workers, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/queue", serve_queue, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/users", serve_users, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/tokens", serve_issue_token, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/links", serve_issue_link, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/revocations", serve_revoke, ACCESS_ADMIN},

    {"GET", "/api/v1/admin/gradebook", serve_gradebook, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/progress", serve_progress, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/similar", serve_assignment_similar, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/problems/*/similar", serve_problem_similar, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/submissions", serve_staff_submissions, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/assignments/*/sources", serve_sources, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/course/sources", serve_course_sources, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/assignments/*/overrides", serve_set_override, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/assignments/*/extensions", serve_set_extension, ACCESS_ADMIN},
    {"GET", "/api/v1/submissions/*/comments", serve_comments, ACCESS_USER, REQUEST_GRADE},
    {"POST", "/api/v1/admin/submissions/*/comments", serve_add_comment, ACCESS_ADMIN,
     REQUEST_GRADE},
    {"POST", "/api/v1/admin/comments/*/remove", serve_remove_comment, ACCESS_ADMIN},
    {"GET", "/api/v1/me/comments", serve_own_comments, ACCESS_USER},
    {"POST", "/api/v1/admin/assignments/*/rejudge", serve_rejudge_assignment, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/rejudges/*", serve_rejudge_changes, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/roster", serve_roster, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/roster", serve_upload_roster, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/roster/enrolment", serve_enrolment, ACCESS_ADMIN},
    {"POST", "/api/v1/admin/roster/links", serve_roster_links, ACCESS_ADMIN},
    {"GET", "/api/v1/admin/acts", serve_acts, ACCESS_ADMIN},
    {0},
};

static const struct route page_route = {"GET", "/", serve_page, ACCESS_ANYONE};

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

static const char *method_of(const struct exchange *exchange)
{
    return strcmp(exchange->method, "HEAD") == 0 ? "GET" : exchange->method;
}

bool route_match(struct api_request *request, const struct route *table, const char *path)
{
    struct exchange *exchange = request->exchange;
    const char *method = method_of(exchange);
    AUTO_BUFFER struct buffer allowed = {0};
    for (const struct route *route = table; route->method; route++) {
        struct bytes segment = {"", 0};
        if (!matches(route->pattern, path, &segment))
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
    return true;
}

bool route_find(struct api_request *request)
{
    struct exchange *exchange = request->exchange;
    if (!route_match(request, routes, exchange->path))
        return false;
    if (request->route)
        return true;
    request->route = &page_route;
    return strcmp(method_of(exchange), page_route.method) == 0 ||
           exchange_fail(exchange, MHD_HTTP_NOT_FOUND, "there is no such route");
}
