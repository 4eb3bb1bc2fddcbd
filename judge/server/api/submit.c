/* Turns a request into a job in the queue: a submission, a run or a search. */
#include "base/text/date.h"
#include "language/project/upload.h"
#include "server/api/body.h"
#include "server/api/feedback.h"
#include "server/api/jobs.h"
#include "server/api/routes.h"
#include "server/api/run_setup.h"

#include <inttypes.h>
#include <string.h>

#define MAX_KEY_BYTES 255
#define MAX_SEARCH_MS 30000

#define PROGRAM_FIELDS "problem", "filename", "source", BODY_BASE64_KEY, "language", "style"

static const char *const *const fields[] = {
    [REQUEST_GRADE] = (const char *const[]){PROGRAM_FIELDS, "assignment", NULL},
    [REQUEST_RUN] = (const char *const[]){PROGRAM_FIELDS, "input", "test", RUN_SETUP_FIELDS, NULL},
    [REQUEST_SEARCH] = (const char *const[]){PROGRAM_FIELDS, "seed", "budget_ms", NULL},
};

static bool refuse(struct api_request *request, const char *why)
{
    return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "%s", why);
}

static bool read_content(struct api_request *request, const json_t *body, const char *filename,
                         struct source *source)
{
    AUTO_BUFFER struct buffer decoded = {0};
    struct bytes content = {0};
    if (!body_content(request, body, "source", &decoded, &content))
        return false;
    if (!content.data)
        return refuse(request, "give one of \"source\" and \"source_base64\"");
    source_add(source, filename, content.data, content.size);
    return true;
}

/* Without a `usual_name`, the body must give one. */
static bool read_source(struct api_request *request, const json_t *body, const char *usual_name,
                        struct source *source)
{
    const char *filename = usual_name;
    if (!body_text(request, body, "filename", &filename))
        return false;
    if (!filename)
        return refuse(request, "\"filename\" is missing");
    /* Some clients send the whole path. */
    for (const char *slash; (slash = strpbrk(filename, "/\\"));)
        filename = slash + 1;
    if (strspn(filename, ".") == strlen(filename))
        return refuse(request, "\"filename\" names no file");
    return read_content(request, body, filename, source);
}

static bool read_style(struct api_request *request, const json_t *body,
                       const struct problem *problem, enum program_style *style)
{
    const char *name = NULL;
    if (!body_text(request, body, "style", &name))
        return false;
    if (!name)
        return true;
    /* Unlike the command line, the API takes the names in lower case only. */
    if (!program_style_parse(name, style) || strcmp(name, program_style_name(*style)) != 0)
        return refuse(request, "\"style\" must be \"function\" or \"stdio\"");
    if (*style == PROGRAM_STYLE_FUNCTION && !problem->signature)
        return refuse(request, *problem->id ? "this problem takes only whole programs"
                                            : "a function needs a \"problem\"");
    return true;
}

/* Leaves the language's id in the submission, whether it was named or detected. */
static bool read_language(struct api_request *request, const json_t *body,
                          const struct grader *grader, struct submission *submission)
{
    if (!body_text(request, body, "language", &submission->language))
        return false;
    struct error err;
    const struct language *language = grader_language(grader, submission, &err);
    if (!language)
        return refuse(request, err.message);
    /* A version that only the problem asks for is not stored, since the problem may change. */
    if (submission->language)
        submission->version = language_find(submission->language, &err)->version;
    submission->language = language->id;
    return true;
}

/* The submission borrows `source`, which receives the submitted file. False once the request has a
 * reply, or is to be handled again. */
static bool read_submission(struct api_request *request, const json_t *body,
                            const struct grader *grader, const char *usual_name,
                            struct source *source, struct submission *submission)
{
    submission->source = source;
    if (!read_source(request, body, usual_name, source) ||
        !read_style(request, body, grader_problem(grader), &submission->style))
        return false;
    if (upload_is_slow_to_open(&source->files[0]) && !request_may_unpack(request))
        return false;
    return read_language(request, body, grader, submission);
}

static bool read_run(struct api_request *request, const json_t *body, const struct served *served,
                     struct run_parameters *run)
{
    if (!run_setup_refuse_fields(request, body) ||
        !body_bytes(request, body, "input", &run->input) ||
        !body_text(request, body, "test", &run->test))
        return false;
    if (!run->input.data && !run->test)
        return refuse(request, "\"input\" is missing");
    if (run->input.data && run->test)
        return refuse(request, "give one of \"input\" and \"test\"");
    const bool shows_all = feedback_level_at(request, served) == FEEDBACK_FULL;
    if (run->test && !shows_all)
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                             "this problem keeps its tests secret");
    if (run->test && !problem_find_test(served->problem, run->test))
        return refuse(request, "\"test\" names no test of this problem");
    run->with_reference = shows_all && served->problem->reference.path;
    return true;
}

static bool read_search(struct api_request *request, const json_t *body,
                        struct search_parameters *search)
{
    int64_t seed = -1;
    if (!body_integer(request, body, "seed", 0, INT64_MAX, &seed) ||
        !body_integer(request, body, "budget_ms", 1, MAX_SEARCH_MS, &search->budget_ms))
        return false;
    search->has_seed = seed >= 0;
    search->seed = search->has_seed ? (uint64_t)seed : 0;
    return true;
}

/* As read_submission. */
static bool read_work(struct api_request *request, const json_t *body, const struct served *served,
                      struct source *source, struct request *work)
{
    const struct problem *problem = served->problem;
    *work = (struct request){
        .kind = request->route->kind,
        .user = request->user.name,
        .problem = problem->id,
    };
    const char *why = NULL;
    if (!feedback_offers(problem, feedback_level_at(request, served), work->kind, &why))
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN, "%s", why);
    if (!read_submission(request, body, served->grader, NULL, source, &work->submission))
        return false;
    if (work->kind == REQUEST_RUN)
        return read_run(request, body, served, &work->run);
    if (work->kind == REQUEST_SEARCH)
        return read_search(request, body, &work->search);
    return true;
}

static bool read_key(struct api_request *request, const char **key)
{
    *key = exchange_header(request->exchange, "Idempotency-Key");
    if (!*key)
        return true;
    size_t length = 0;
    while ((*key)[length] >= ' ' && (*key)[length] <= '~')
        length++;
    if (length == 0 || length > MAX_KEY_BYTES || (*key)[length])
        return refuse(request, "an Idempotency-Key must be 1 to 255 printable ASCII characters");
    return true;
}

/* Leaves *named alone if the body names none. */
static bool read_assignment(struct api_request *request, const json_t *body,
                            const struct assignment **named)
{
    const char *id = NULL;
    if (!body_text(request, body, "assignment", &id))
        return false;
    if (!id)
        return true;
    *named = request_opened_assignment(request, id);
    if (*named && request->viewer.now < (*named)->window.opens_at)
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                             "%s is not open yet; staff can try its problems without naming it",
                             (*named)->title);
    return *named != NULL;
}

/* Leaves the target's id NULL for work that is in no assignment. Whether it has closed is for the
 * store to say, which knows a repeat and the time of the acknowledgement. */
static bool choose_assignment(struct api_request *request, const struct assignment *named,
                              const char *problem, struct job_assignment *target)
{
    const struct assignment *assignment = named;
    struct error err;
    if (named && !assignment_problem(named, problem))
        return refuse(request, arena_printf(&request->arena, "%s is not a problem of %s", problem,
                                            named->title));
    if (!named && request->route->kind == REQUEST_GRADE &&
        !viewer_choose_assignment(&request->viewer, problem, &assignment, &err))
        return refuse(request, err.message);
    if (!assignment)
        return true;
    const struct deadline closes = viewer_window(&request->viewer, assignment).closes;
    *target = (struct job_assignment){assignment->id, named != NULL, closes.ends_at};
    if (closes.ends_at != TIME_NEVER)
        target->refusal =
            arena_printf(&request->arena, "%s closed at %s", assignment->title,
                         date_iso(assignment->course->timezone, closes.stated_at).text);
    return true;
}

static void describe_lateness(const struct viewer *viewer, const char *assignment, int64_t at,
                              json_t *receipt)
{
    const struct window window =
        viewer_window(viewer, course_assignment(viewer->version->course, assignment));
    json_object_set_new(receipt, "assignment", json_text(assignment));
    json_object_set_new(receipt, "days_late", json_integer(window_days_late(&window, at)));
}

static json_t *receipt_to_json(const struct job_receipt *receipt)
{
    return json_pack("{s:I, s:b}", "id", (json_int_t)receipt->id, "repeated", receipt->repeated);
}

/* The run is stored, so a wait that ends without its result gives the receipt and no error. */
static void wait_for_run(struct api_request *request, struct job_wait wait)
{
    const struct job_receipt *receipt = &request->receipt;
    AUTO_ARENA struct arena arena = {0};
    struct job_detail detail;
    struct error ignored;
    http_watch(request->exchange, receipt->id);
    bool found = store_job(request->api->store, receipt->id, NO_PROGRESS, &arena, &detail,
                           &ignored) == STORE_OK;
    if (found && job_goes_on_waiting(request, &detail.job, wait))
        return;
    if (found && detail.job.status == JOB_DONE)
        job_reply(request, &detail);
    else
        exchange_json(request->exchange, MHD_HTTP_ACCEPTED, receipt_to_json(receipt));
}

static void enqueue(struct api_request *request, const struct request *work,
                    const struct job_assignment *assignment, const char *key, struct job_wait wait)
{
    const struct queue_limits *configured = &request->api->options.queue;
    struct queue_limits limits =
        request->open ? (struct queue_limits){.unfinished = configured->unfinished} : *configured;
    struct job_receipt receipt;
    struct error err;
    enum store_status status =
        store_submit_to(request->api->store, work, assignment, key, &limits, &receipt, &err);
    if (!request_stored(request, status, &err))
        return;
    struct exchange *exchange = request->exchange;
    exchange_set(exchange, "Location", "%s/%" PRId64, request->route->pattern, receipt.id);
    if (wait.seconds > 0) {
        request->receipt = receipt;
        request->waits_to_unpack = request->exchange->slow = false;
        json_decref(TAKE(request->body));
        wait_for_run(request, wait);
        return;
    }
    json_t *document = receipt_to_json(&receipt);
    if (assignment && receipt.assigned_at)
        describe_lateness(&request->viewer, assignment->id, receipt.assigned_at, document);
    exchange_json(exchange, MHD_HTTP_ACCEPTED, document);
}

/* A name for a source whose language is given; or NULL. False once it has replied. */
static bool choose_usual_name(struct api_request *request, const json_t *body, const char **name)
{
    const char *given = NULL;
    struct error err;
    if (!body_text(request, body, "language", &given))
        return false;
    if (!given)
        return body_given(body, "filename") || refuse(request, "give \"language\" or \"filename\"");
    const struct language *language = language_find(given, &err);
    if (!language)
        return refuse(request, err.message);
    const char *extension = language->extensions[0];
    *name = arena_printf(&request->arena, "main%s", extension ? extension : "");
    return true;
}

static void submit_without_problem(struct api_request *request, const json_t *body, const char *key,
                                   struct job_wait wait)
{
    SCOPED(problem_release) struct problem *empty = problem_new("");
    SCOPED(grader_release) struct grader *grader = grader_new(empty);
    SCOPED(source_free) struct source source = {0};
    SCOPED(run_setup_free) struct run_setup setup = {0};
    struct request work = {
        .kind = REQUEST_RUN, .user = request->user.name, .diagnose = DIAGNOSE_ALL};
    const char *usual_name = NULL;
    if (run_setup_admit(request) && choose_usual_name(request, body, &usual_name) &&
        read_submission(request, body, grader, usual_name, &source, &work.submission) &&
        run_setup_read(request, body, &setup, &work))
        enqueue(request, &work, NULL, key, wait);
}

static void submit_to_problem(struct api_request *request, const json_t *body, const char *key,
                              struct job_wait wait)
{
    const char *name = NULL;
    const struct assignment *named = NULL;
    if (!read_assignment(request, body, &named) ||
        !body_required_text(request, body, "problem", &name))
        return;
    AUTO_SERVED struct served *served = request_problem(request, name);
    SCOPED(source_free) struct source source = {0};
    struct request work;
    struct job_assignment target = {0};
    if (!served || !choose_assignment(request, named, served->problem->id, &target) ||
        !read_work(request, body, served, &source, &work))
        return;
    work.diagnose = feedback_diagnose_scope(request, served, target.id, work.kind);
    enqueue(request, &work, target.id ? &target : NULL, key, wait);
}

void serve_submit(struct api_request *request)
{
    const bool is_run = request->route->kind == REQUEST_RUN;
    struct job_wait wait = {0};
    if (is_run && !job_read_wait(request, &wait))
        return;
    if (request->receipt.id) {
        wait_for_run(request, wait);
        return;
    }
    if (request->api->draining) {
        exchange_set(request->exchange, "Retry-After", "2");
        exchange_error(request->exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
        return;
    }
    if (!request->body)
        request->body = request_body(request, fields[request->route->kind]);
    const json_t *body = request->body;
    const char *key = NULL;
    if (!body || !read_key(request, &key))
        return;
    if (is_run && !body_given(body, "problem"))
        submit_without_problem(request, body, key, wait);
    else
        submit_to_problem(request, body, key, wait);
}
