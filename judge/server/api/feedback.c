#include "server/api/feedback.h"

#include "model/result_json.h"
#include "model/run_result.h"
#include "server/api/gate.h"
#include "server/views.h"

#include <string.h>

static enum feedback_level own_level(const struct served *served)
{
    return served && served->problem->full_feedback && !served->withdrawn ? FEEDBACK_FULL
                                                                          : FEEDBACK_SAMPLES;
}

enum feedback_level feedback_level_at(const struct api_request *request,
                                      const struct served *served)
{
    return viewer_feedback(&request->viewer, served->problem->id, NULL, own_level(served));
}

struct feedback_rules feedback_rules_of(const struct api_request *request, const struct job *job)
{
    if (!*job->problem)
        return (struct feedback_rules){.level = FEEDBACK_FULL, .staff = request->viewer.staff};
    struct error err;
    AUTO_SERVED struct served *served = gate_find_problem(request, job->problem, &err);
    /* An id that has become another problem's alias says nothing about the old problem. */
    if (served && strcmp(served->problem->id, job->problem) != 0)
        served_release(&served);
    return (struct feedback_rules){
        .level =
            viewer_feedback(&request->viewer, job->problem, job->assignment, own_level(served)),
        .staff = request->viewer.staff,
        .has_private_log = !served || problem_has_private_log(served->problem)};
}

bool feedback_offers(const struct problem *problem, enum feedback_level level,
                     enum request_kind kind, const char **why)
{
    *why = NULL;
    if (kind == REQUEST_SEARCH && level != FEEDBACK_FULL)
        *why = "this problem keeps its answers secret, so it offers no counterexamples";
    else if (kind == REQUEST_SEARCH && !problem->reference.path && !problem->input &&
             problem->generator_count == 0)
        *why = "this problem has no reference, input description or generator to search with";
    /* With chosen inputs, a user could probe an interactor or a multi-pass checker for its secrets.
     */
    else if (kind == REQUEST_RUN && level != FEEDBACK_FULL &&
             (problem->interactor.path || problem->passes > 1))
        *why = "this problem keeps its interaction secret, so it offers no runs";
    return !*why;
}

enum diagnose_scope feedback_diagnose_scope(const struct api_request *request,
                                            const struct served *served, const char *assignment,
                                            enum request_kind kind)
{
    enum feedback_level level =
        viewer_feedback(&request->viewer, served->problem->id, assignment, own_level(served));
    if (kind != REQUEST_GRADE || level == FEEDBACK_FULL)
        return DIAGNOSE_ALL;
    return level == FEEDBACK_SAMPLES ? DIAGNOSE_SAMPLES : DIAGNOSE_NONE;
}

bool feedback_shows_progress(const struct job *job, struct feedback_rules rules)
{
    return job->kind != REQUEST_GRADE || rules.level != FEEDBACK_VERDICT;
}

const char *feedback_settled_verdict(const struct job *job, struct feedback_rules rules)
{
    return feedback_shows_progress(job, rules) ? job->settled_verdict : NULL;
}

/* A program chooses its own time and memory, and so could spell out a secret input in them. */
static json_t *without_usage(json_t *document)
{
    json_object_set_new(document, "time_ms", json_null());
    json_object_set_new(document, "memory_kib", json_null());
    return document;
}

json_t *feedback_job(const struct job *job, struct feedback_rules rules)
{
    if (feedback_shows_progress(job, rules))
        return job_to_json(job);
    struct job shown = *job;
    shown.settled_verdict = NULL;
    shown.finished_at = 0;
    shown.diagnosing = false;
    return without_usage(job_to_json(&shown));
}

/* Lists what may be shown, so that a member that results gain later stays hidden. */
static json_t *verdict_only(const struct result *whole)
{
    struct result shown = {.problem = whole->problem,
                           .language = whole->language,
                           .isolation = whole->isolation,
                           .verdict = whole->verdict,
                           .score = whole->score,
                           .max_score = whole->max_score,
                           .time_limit_ms = whole->time_limit_ms,
                           .memory_limit_kib = whole->memory_limit_kib,
                           .compile_output = whole->compile_output,
                           .test_total = whole->test_total};
    if (whole->verdict == VERDICT_CE) {
        shown.message = whole->message;
        shown.hint = whole->hint;
    }
    return without_usage(result_to_json(&shown));
}

static json_t *redacted_grade(const json_t *document, enum feedback_level level)
{
    SCOPED(result_free) struct result result = {0};
    if (!result_from_json(document, &result))
        return NULL;
    result_redact(&result);
    return level == FEEDBACK_VERDICT ? verdict_only(&result) : result_to_json(&result);
}

/* Whether a run's document tells of a test or the reference. One that cannot be read may. */
static bool run_has_secrets(const json_t *document)
{
    SCOPED(run_result_free) struct run_result run = {0};
    if (!run_result_from_json(document, &run))
        return true;
    return run.checked || run.expected.data || run.input.data;
}

static json_t *load(const char *stored, struct feedback_rules rules)
{
    json_t *document = json_loads(stored, JSON_ALLOW_NUL, NULL);
    if (!rules.staff)
        result_json_remove_staff_text(document, rules.has_private_log);
    return document;
}

json_t *feedback_result(enum request_kind kind, const char *stored, struct feedback_rules rules)
{
    AUTO_JSON json_t *document = load(stored, rules);
    if (rules.level == FEEDBACK_FULL || !document)
        return TAKE(document);
    if (kind == REQUEST_GRADE)
        return redacted_grade(document, rules.level);
    if (kind == REQUEST_RUN && !run_has_secrets(document))
        return TAKE(document);
    return NULL;
}

json_t *feedback_progress(enum request_kind kind, const char *stored, struct feedback_rules rules)
{
    AUTO_JSON json_t *document = load(stored, rules);
    if (rules.level == FEEDBACK_FULL || !document)
        return TAKE(document);
    SCOPED(test_result_free) struct test_result test = {0};
    if (kind != REQUEST_GRADE || rules.level == FEEDBACK_VERDICT ||
        !test_result_from_json(document, &test))
        return NULL;
    test_result_redact(&test);
    json_t *shown = test_result_to_json(&test);
    json_object_set(shown, "index", json_object_get(document, "index"));
    json_object_set(shown, "total", json_object_get(document, "total"));
    return shown;
}
