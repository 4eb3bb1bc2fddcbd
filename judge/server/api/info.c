/* What the server offers. */
#include "base/system/host.h"
#include "language/function.h"
#include "report/problem_json.h"
#include "server/api/feedback.h"
#include "server/api/routes.h"
#include "server/api/run_setup.h"
#include "server/api/statements.h"
#include "server/views.h"

void serve_me(struct api_request *request)
{
    const struct course_version *version = request->viewer.version;
    AUTO_STRLIST struct strlist unread = {0};
    language_tool_folders(&unread);
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:o, s:o, s:b, s:b, s:b, s:o, s:I, s:o, s:o, s:s}", "name",
                            json_text(request->user.name), "display_name",
                            json_text(request->user.display_name), "admin", request->user.admin,
                            "open", request->open, "standings", request_sees_standings(request),
                            "course", json_text(version ? version->course->title : NULL),
                            "max_body_bytes", (json_int_t)request->api->options.http.body_bytes,
                            "max_run_limits", run_setup_maxima(request), "unread_folders",
                            json_strings(strlist_vector(&unread)), "server_version",
                            JUDGE_VERSION));
}

static json_t *with_offers(const struct api_request *request, json_t *document,
                           const struct served *served)
{
    const struct problem *problem = served->problem;
    const enum feedback_level level = feedback_level_at(request, served);
    const char *why = NULL;
    json_object_set_new(document, "feedback", json_string(feedback_level_names[level]));
    json_object_set_new(document, "version", json_string(served->version.hex));
    json_object_set_new(document, "encoding", json_text(problem->encoding));
    json_object_set_new(document, "offers",
                        json_pack("{s:b, s:b, s:b}", "run",
                                  feedback_offers(problem, level, REQUEST_RUN, &why), "reference",
                                  level == FEEDBACK_FULL && problem->reference.path, "search",
                                  feedback_offers(problem, level, REQUEST_SEARCH, &why)));
    return document;
}

static json_t *summarize(const struct registry_entry *entry, const void *request)
{
    const struct served *served = entry->served;
    return served ? with_offers(request, problem_summary_to_json(served->problem), served) : NULL;
}

void serve_problems(struct api_request *request)
{
    json_t *problems = gate_describe_problems(request, summarize);
    exchange_json(request->exchange, MHD_HTTP_OK, json_pack("{s:o}", "problems", problems));
}

static json_t *terms_to_json(const struct problem *problem, const struct language *language)
{
    const struct problem_limits *stated = &problem->limits;
    int64_t time_ms = stated->time_ms, memory_bytes = stated->memory_bytes;
    if (stated->allowances) {
        time_ms = language_time_limit(language, time_ms);
        memory_bytes = language_memory_limit(language, memory_bytes);
    }
    AUTO_FREE char *declaration = function_declaration(language, problem->signature);
    AUTO_FREE char *starter = function_starter(language, problem->signature);
    return json_pack("{s:o?, s:I, s:o, s:o}", "time_limit_ms",
                     stated->time_ms ? json_integer(time_ms) : NULL, "memory_limit_kib",
                     (json_int_t)(memory_bytes / KIB), "declaration", json_text(declaration),
                     "starter", json_text(starter));
}

/* What the problem is like in each language that it takes. */
static json_t *by_language(const struct served *served)
{
    struct error ignored; /* the list of languages reports it */
    json_t *terms = json_object();
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if (grader_allows(served->grader, *row))
            json_object_set_new(terms, (*row)->id, terms_to_json(served->problem, *row));
    return terms;
}

void serve_problem(struct api_request *request)
{
    AUTO_SERVED struct served *served = request_problem(request, request->segment);
    if (!served)
        return;
    json_t *document = with_offers(request, problem_to_json(served->problem), served);
    statements_describe(served->problem, document);
    json_object_set_new(document, "by_language", by_language(served));
    exchange_json(request->exchange, MHD_HTTP_OK, document);
}

static json_t *language_to_json(const struct language *language, const struct strlist *available)
{
    return json_pack("{s:s, s:s, s:o, s:b, s:f, s:I, s:f, s:I, s:o}", "id", language->id, "name",
                     language->name, "extensions", json_strings(language->extensions), "available",
                     strlist_contains(available, language->id), "time_factor",
                     language->time_factor, "time_extra_ms", (json_int_t)language->time_extra_ms,
                     "memory_factor", language->memory_factor, "memory_extra_kib",
                     (json_int_t)(language->memory_extra_bytes / KIB), "highlight",
                     json_text(language->highlight));
}

void serve_languages(struct api_request *request)
{
    struct error err;
    AUTO_STRLIST struct strlist available = {0};
    const struct language *const *table = language_table(&err);
    enum store_status status =
        table ? store_worker_languages(request->api->store, &available, &err) : STORE_FAILED;
    if (!request_stored(request, status, &err))
        return;
    json_t *list = json_array();
    for (; table && *table; table++)
        json_array_append_new(list, language_to_json(*table, &available));
    exchange_json(request->exchange, MHD_HTTP_OK, json_pack("{s:o}", "languages", list));
}
