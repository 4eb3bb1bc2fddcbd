/* The routes that make submissions. */
#include "server/api/run_setup.h"
#include "server/judge0/parameters.h"
#include "server/judge0/request.h"
#include "server/judge0/settings.h"
#include "server/judge0/translate.h"
#include "server/judge0/view.h"

#include <sodium.h>

#define BATCH_FILE_BYTES (64 * MIB)

/* A random UUID. */
static const char *new_token(struct arena *arena)
{
    unsigned char bytes[16];
    char hex[2 * sizeof bytes + 1];
    randombytes_buf(bytes, sizeof bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x40; /* version 4 */
    bytes[8] = (bytes[8] & 0x3f) | 0x80; /* the variant of RFC 4122 */
    sodium_bin2hex(hex, sizeof hex, bytes, sizeof bytes);
    return arena_printf(arena, "%.8s-%.4s-%.4s-%.4s-%s", hex, hex + 8, hex + 12, hex + 16,
                        hex + 20);
}

static bool has_archive(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!setting_is_blank(json_object_get(json_array_get(list, i), "additional_files")))
            return true;
    return false;
}

bool judge0_refuse_for_now(struct api_request *request, const char *why)
{
    exchange_set(request->exchange, "Retry-After", "2");
    return exchange_fail(request->exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "%s", why);
}

static bool enqueue(struct api_request *request, struct judge0_submission *submissions,
                    size_t count)
{
    struct queue_limits limits = request->api->options.queue;
    if (request->open)
        limits.user_unfinished = 0;
    struct error err;
    enum store_status status =
        store_judge0_submit(request->api->store, submissions, count, &limits, &err);
    if (status == STORE_USER_LIMIT || status == STORE_QUEUE_FULL)
        return judge0_refuse_for_now(request, "queue is full");
    return request_stored(request, status, &err);
}

/* Queues the valid ones of a list of submissions, and gives a list with the token or the errors of
 * each. *first_job stays 0 if none is valid. NULL once the request has a reply, or is to be handled
 * again. */
static json_t *submit_all(struct api_request *request, const json_t *list, int64_t *first_job)
{
    if (request->api->draining) {
        judge0_refuse_for_now(request, "the server is stopping");
        return NULL;
    }
    if (!run_setup_is_allowed(request)) {
        exchange_error(request->exchange, MHD_HTTP_FORBIDDEN,
                       "you may not run programs here, unless the server's admin allows it with "
                       "--runs-without-problem users");
        return NULL;
    }
    if (has_archive(list) && !request_may_unpack(request))
        return NULL;
    AUTO_STRLIST struct strlist available = {0};
    if (!judge0_worker_languages(request, &available))
        return NULL;
    AUTO_ARENA struct arena arena = {0};
    struct translation translation = {
        .languages = &judge0_of(request)->languages,
        .settings = judge0_of(request)->settings,
        .available = &available,
        .callback_hosts = &judge0_of(request)->options->callback_hosts,
        .base64 = parameter_is_true(request, "base64_encoded"),
        .arena = &arena,
        .file_room = BATCH_FILE_BYTES,
    };
    AUTO_JSON json_t *answers = json_array();
    struct judge0_submission *valid = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct judge0_submission submission;
        json_t *answer = judge0_translate(&translation, json_array_get(list, i), &submission);
        if (!answer) {
            submission.token = new_token(&arena);
            submission.request.user = request->user.name;
            *ARENA_PUSH(&arena, valid, count) = submission;
            answer = json_pack("{s:s}", "token", submission.token);
        }
        json_array_append_new(answers, answer);
    }
    if (valid && !enqueue(request, valid, count))
        return NULL;
    *first_job = valid ? valid[0].job.id : 0;
    return TAKE(answers);
}

void serve_judge0_submit(struct api_request *request)
{
    struct judge0_request *waiter = (struct judge0_request *)request;
    if (waiter->awaited_token) {
        judge0_reply_when_done(waiter);
        return;
    }
    struct judge0_view view;
    if (!judge0_view_read(request, &view))
        return;
    AUTO_JSON json_t *list = json_pack("[O]", request->body);
    int64_t job = 0;
    AUTO_JSON json_t *answers = submit_all(request, list, &job);
    if (!answers)
        return;
    json_t *answer = json_array_get(answers, 0);
    if (!job || !parameter_is_true(request, "wait")) {
        exchange_json(request->exchange, job ? MHD_HTTP_CREATED : MHD_HTTP_UNPROCESSABLE_CONTENT,
                      json_incref(answer));
        return;
    }
    waiter->awaited_token = arena_strdup(&request->arena, json_get_text(answer, "token", NULL));
    waiter->awaited_job = job;
    judge0_reply_when_done(waiter);
}

void serve_judge0_submit_batch(struct api_request *request)
{
    if (!parameters_read(request))
        return;
    const json_t *list = json_object_get(request->body, "submissions");
    if (!judge0_check_batch_size(request, json_array_size(list)))
        return;
    int64_t job = 0;
    json_t *answers = submit_all(request, list, &job);
    if (answers)
        exchange_json(request->exchange, job ? MHD_HTTP_CREATED : MHD_HTTP_UNPROCESSABLE_CONTENT,
                      answers);
}
