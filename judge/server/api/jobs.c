#include "server/api/jobs.h"

#include "base/system/host.h"
#include "server/api/feedback.h"
#include "server/api/routes.h"
#include "server/views.h"

#include <bsd/stdlib.h>
#include <string.h>

#define MAX_WAIT_S 300
#define DEFAULT_PAGE 50
#define MAX_PAGE 200

static bool may_see(const struct api_request *request, const struct job *job)
{
    if (!request->user.admin && strcmp(job->user, request->user.name) != 0)
        return false;
    return !*job->problem || viewer_sees_problem(&request->viewer, job->problem);
}

enum store_status job_look_up(struct api_request *request, int64_t progress_from,
                              struct arena *arena, struct job_detail *detail, struct error *err)
{
    int64_t id = strtonum(request->segment, 1, INT64_MAX, NULL);
    http_watch(request->exchange, id);
    enum store_status status =
        store_job(request->api->store, id, progress_from, arena, detail, err);
    if (status == STORE_OK && detail->job.kind == request->route->kind &&
        may_see(request, &detail->job))
        return STORE_OK;
    if (status != STORE_OK && status != STORE_NOT_FOUND)
        return status;
    error_format(err, FAULT_REQUEST, 0, "you have no %s %.32s",
                 job_kind_nouns[request->route->kind], request->segment);
    return STORE_NOT_FOUND;
}

json_t *job_detail_to_json(const struct job_detail *detail, struct feedback_rules rules)
{
    const struct job *job = &detail->job;
    json_t *result =
        job->status == JOB_DONE ? feedback_result(job->kind, detail->result, rules) : NULL;
    json_t *document = feedback_job(job, rules);
    json_object_update_new(
        document, json_pack("{s:o, s:o, s:o?}", "ahead",
                            job->status == JOB_QUEUED ? json_integer(detail->ahead) : json_null(),
                            "waiting_reason", json_text(detail->waiting_reason), "result", result));
    return document;
}

void job_reply(struct api_request *request, const struct job_detail *detail)
{
    struct feedback_rules rules = feedback_rules_of(request, &detail->job);
    exchange_json(request->exchange, MHD_HTTP_OK, job_detail_to_json(detail, rules));
}

static bool read_until(struct api_request *request, enum wait_end *end)
{
    const char *until = exchange_query(request->exchange, "until");
    *end = UNTIL_DONE;
    if (until && strcmp(until, "verdict") == 0)
        *end = UNTIL_VERDICT;
    else if (until && strcmp(until, "diagnosis") == 0)
        *end = UNTIL_DIAGNOSIS;
    else if (until && strcmp(until, "done") != 0)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "\"until\" must be done, verdict or diagnosis");
    return true;
}

static bool wait_is_over(const struct api_request *request, const struct job *job,
                         enum wait_end end)
{
    if (job->status != JOB_DONE)
        return end == UNTIL_VERDICT &&
               feedback_settled_verdict(job, feedback_rules_of(request, job));
    if (end == UNTIL_DIAGNOSIS && job->diagnosing)
        return !feedback_shows_progress(job, feedback_rules_of(request, job));
    return true;
}

bool job_read_wait(struct api_request *request, struct job_wait *wait)
{
    *wait = (struct job_wait){0};
    return request_query_integer(request, "wait", 0, MAX_WAIT_S, &wait->seconds) &&
           read_until(request, &wait->end);
}

bool job_goes_on_waiting(struct api_request *request, const struct job *job, struct job_wait wait)
{
    int64_t left_ms = wait.seconds * 1000 - (host_now_us() - request->began_us) / 1000;
    if (wait_is_over(request, job, wait.end) || left_ms <= 0 || request->exchange->hurry)
        return false;
    exchange_again(request->exchange, left_ms);
    return true;
}

void serve_job(struct api_request *request)
{
    AUTO_ARENA struct arena arena = {0};
    struct job_detail detail;
    struct error err;
    struct job_wait wait;
    if (!job_read_wait(request, &wait) ||
        !request_stored(request, job_look_up(request, NO_PROGRESS, &arena, &detail, &err), &err))
        return;
    if (!job_goes_on_waiting(request, &detail.job, wait))
        job_reply(request, &detail);
}

static bool read_history_query(struct api_request *request, struct history_query *query)
{
    *query = (struct history_query){
        .problem = request_problem_filter(request),
        .limit = DEFAULT_PAGE,
    };
    if (!request_user_filter(request, &query->user))
        return false;
    if (!request->user.admin) {
        if (query->user && strcmp(query->user, request->user.name) != 0)
            return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                                 "only admins see the submissions of others");
        query->user = request->user.name;
    }
    if (!request_query_integer(request, "before", 1, INT64_MAX, &query->before))
        return false;
    return request_query_integer(request, "limit", 1, MAX_PAGE, &query->limit);
}

void serve_history(struct api_request *request)
{
    struct history_query query;
    struct history_page page;
    struct error err;
    if (!read_history_query(request, &query) ||
        !request_stored(request,
                        store_history(request->api->store, &query, &request->arena, &page, &err),
                        &err))
        return;
    json_t *list = json_array();
    for (const struct job *job = page.jobs; job < page.jobs + page.count; job++)
        if (may_see(request, job))
            json_array_append_new(list, feedback_job(job, feedback_rules_of(request, job)));
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:o, s:o?}", "submissions", list, "next",
                            page.next ? json_integer(page.next) : NULL));
}
