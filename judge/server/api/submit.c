/* Turns a request into a job in the queue: a submission, a run or a search. */
#include "server/api/base64.h"
#include "server/api/body.h"
#include "server/api/feedback.h"
#include "server/api/routes.h"

#include <inttypes.h>
#include <string.h>

#define MAX_KEY_BYTES 255
#define MAX_SEARCH_MS 30000

#define PROGRAM_FIELDS "problem", "filename", "source", BODY_BASE64_KEY, "language", "style"

static const char *const *const fields[] = {
    [REQUEST_GRADE] = (const char *const[]){PROGRAM_FIELDS, NULL},
    [REQUEST_RUN] = (const char *const[]){PROGRAM_FIELDS, "input", NULL},
    [REQUEST_SEARCH] = (const char *const[]){PROGRAM_FIELDS, "seed", "budget_ms", NULL},
};

static bool refuse(struct api_request *request, const char *why)
{
    return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "%s", why);
}

static bool read_source(struct api_request *request, const json_t *body, struct bytes *source)
{
    struct bytes encoded = {0};
    if (!body_bytes(request, body, "source", source) ||
        !body_bytes(request, body, BODY_BASE64_KEY, &encoded))
        return false;
    if (!source->data == !encoded.data)
        return refuse(request, "give one of \"source\" and \"source_base64\"");
    if (source->data)
        return true;
    AUTO_BUFFER struct buffer decoded = {0};
    if (!base64_decode(encoded.data, encoded.size, &decoded))
        return refuse(request, "\"source_base64\" is not base64");
    *source =
        (struct bytes){arena_memdup(&request->arena, decoded.data, decoded.size), decoded.size};
    return true;
}

/* Some clients send the whole path. */
static bool read_filename(struct api_request *request, const json_t *body, const char **filename)
{
    if (!body_required_text(request, body, "filename", filename))
        return false;
    for (const char *slash; (slash = strpbrk(*filename, "/\\"));)
        *filename = slash + 1;
    return (*filename)[strspn(*filename, ".")] || refuse(request, "\"filename\" names no file");
}

static bool read_style(struct api_request *request, const json_t *body,
                       const struct problem *problem, const char **style)
{
    if (!body_text(request, body, "style", style))
        return false;
    if (!*style || strcmp(*style, "stdio") == 0)
        return true;
    if (strcmp(*style, "function") != 0)
        return refuse(request, "\"style\" must be \"function\" or \"stdio\"");
    return problem->signature || refuse(request, "this problem takes only whole programs");
}

static bool read_language(struct api_request *request, const json_t *body,
                          const struct grader *grader, struct job_request *job)
{
    SCOPED(source_free) struct source source = {0};
    struct submission submission = {.source = &source};
    if (!body_text(request, body, "language", &submission.language))
        return false;
    source_add(&source, job->filename, job->source.data, job->source.size);
    struct error err;
    const struct language *language = grader_language(grader, &submission, &err);
    if (!language)
        return refuse(request, err.message);
    job->language = language->id;
    return true;
}

static bool read_extras(struct api_request *request, const json_t *body,
                        const struct problem *problem, struct job_request *job)
{
    int64_t seed = -1;
    if (!body_bytes(request, body, "input", &job->input) ||
        !body_integer(request, body, "seed", 0, INT64_MAX, &seed) ||
        !body_integer(request, body, "budget_ms", 1, MAX_SEARCH_MS, &job->budget_ms))
        return false;
    job->has_seed = seed >= 0;
    job->seed = job->has_seed ? (uint64_t)seed : 0;
    if (job->kind != REQUEST_RUN)
        return true;
    job->with_reference = problem->full_feedback && problem->reference.path;
    return job->input.data || refuse(request, "\"input\" is missing");
}

static bool read_job(struct api_request *request, const json_t *body, const struct served *served,
                     struct job_request *job)
{
    const struct problem *problem = served->problem;
    *job = (struct job_request){
        .kind = request->route->kind,
        .user = request->user.name,
        .problem = problem->id,
    };
    const char *why = NULL;
    if (!feedback_offers(problem, job->kind, &why))
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN, "%s", why);
    return read_filename(request, body, &job->filename) &&
           read_source(request, body, &job->source) &&
           read_style(request, body, problem, &job->style) &&
           read_language(request, body, served->grader, job) &&
           read_extras(request, body, problem, job);
}

static bool read_key(struct api_request *request, const char **key)
{
    *key = exchange_header(request->exchange, "Idempotency-Key");
    if (!*key)
        return true;
    size_t length = 0;
    while ((*key)[length] >= ' ' && (*key)[length] <= '~')
        length++;
    return (length > 0 && length <= MAX_KEY_BYTES && !(*key)[length]) ||
           refuse(request, "an Idempotency-Key must be 1 to 255 printable ASCII characters");
}

static void enqueue(struct api_request *request, const struct job_request *job, const char *key)
{
    const struct queue_limits *configured = &request->api->options.queue;
    struct queue_limits limits =
        request->open ? (struct queue_limits){.unfinished = configured->unfinished} : *configured;
    struct job_receipt receipt;
    struct error err;
    if (!request_stored(request,
                        store_submit(request->api->store, job, key, &limits, &receipt, &err), &err))
        return;
    struct exchange *exchange = request->exchange;
    exchange_set(exchange, "Location", "%s/%" PRId64, request->route->pattern, receipt.id);
    exchange_json(
        exchange, MHD_HTTP_ACCEPTED,
        json_pack("{s:I, s:b}", "id", (json_int_t)receipt.id, "repeated", receipt.repeated));
}

void serve_submit(struct api_request *request)
{
    if (request->api->draining) {
        exchange_set(request->exchange, "Retry-After", "2");
        exchange_error(request->exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping");
        return;
    }
    AUTO_JSON json_t *body = request_body(request, fields[request->route->kind]);
    const char *name = NULL, *key = NULL;
    if (!body || !read_key(request, &key) || !body_required_text(request, body, "problem", &name))
        return;
    AUTO_SERVED struct served *served = request_problem(request, name);
    struct job_request job;
    if (served && read_job(request, body, served, &job))
        enqueue(request, &job, key);
}
