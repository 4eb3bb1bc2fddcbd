/* The routes that read and delete submissions. Each reaches only those of the caller. */
#include "server/judge0/parameters.h"
#include "server/judge0/request.h"
#include "server/judge0/status.h"
#include "server/judge0/view.h"

#include <string.h>
#include <sys/param.h>

#define NOT_TEXT "cannot be converted to UTF-8, use base64_encoded=true query parameter"
#define NO_ROOM "too many large replies are under way; try again shortly"
#define SMALL_REPLY_BYTES (64 * KIB)

enum { TOKEN_LENGTH = 36, DEFAULT_PAGE = 20, MAX_PAGE = 1000, RECHECK_MS = 10000 };
enum { ROOM_RECHECK_MS = 2000 };

static enum store_status find(struct api_request *request, const struct judge0_view *view,
                              const char *token, struct arena *arena,
                              struct judge0_submission *submission, struct error *err)
{
    /* Other text may be such that the store cannot even look for it. */
    bool well_formed = strspn(token, "0123456789abcdef-") == TOKEN_LENGTH && !token[TOKEN_LENGTH];
    struct judge0_query query = {well_formed ? token : "", request->user.name, view->needs_request};
    return store_judge0_find(request->api->store, &query, arena, submission, err);
}

static bool find_one(struct api_request *request, const char *token, struct judge0_view *view,
                     struct arena *arena, struct judge0_submission *submission)
{
    struct error err;
    if (!judge0_view_read(request, view))
        return false;
    return request_stored(request, find(request, view, token, arena, submission, &err), &err);
}

/* What the texts of a submission take in JSON, where a control character may take six bytes. */
static int64_t written_bytes(json_t *document)
{
    int64_t bytes = 0;
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at)) {
        const json_t *value = json_object_iter_value(at);
        const unsigned char *text = (const unsigned char *)json_string_value(value);
        for (size_t i = 0, size = json_string_length(value); i < size; i++) {
            if (text[i] == '\n' || text[i] == '"' || text[i] == '\\')
                bytes += 2;
            else
                bytes += text[i] < ' ' ? 6 : 1;
        }
    }
    return bytes;
}

/* A reply stays in memory until its client has taken it, so all users share one room for them. */
static bool take_room(struct api_request *request, int64_t bytes)
{
    return bytes <= SMALL_REPLY_BYTES ||
           quota_take(&judge0_of(request)->replies,
                      &((struct judge0_request *)request)->reply_claim, "",
                      MIN(bytes, JUDGE0_REPLY_ROOM_BYTES));
}

static void reply_error(struct api_request *request, unsigned status, const char *why,
                        const struct judge0_submission *submission)
{
    exchange_json(request->exchange, status,
                  json_pack("{s:s, s:s}", "error", why, "token", submission->token));
}

/* False, with no reply, if there is no room for it now. */
static bool reply_with(struct api_request *request, unsigned status, const struct judge0_view *view,
                       const struct judge0_submission *submission)
{
    AUTO_JSON json_t *document =
        judge0_view_submission(view, &judge0_of(request)->languages, submission);
    if (!document) {
        reply_error(request, status == MHD_HTTP_CREATED ? status : MHD_HTTP_BAD_REQUEST,
                    "some attributes for this submission " NOT_TEXT, submission);
        return true;
    }
    if (!take_room(request, written_bytes(document)))
        return false;
    exchange_json(request->exchange, status, TAKE(document));
    return true;
}

static void reply_with_list(struct api_request *request, json_t *document, int64_t bytes)
{
    if (take_room(request, bytes)) {
        exchange_json(request->exchange, MHD_HTTP_OK, document);
        return;
    }
    json_decref(document);
    judge0_refuse_for_now(request, NO_ROOM);
}

void serve_judge0_submission(struct api_request *request)
{
    AUTO_ARENA struct arena arena = {0};
    struct judge0_view view;
    struct judge0_submission submission;
    if (find_one(request, request->segment, &view, &arena, &submission) &&
        !reply_with(request, MHD_HTTP_OK, &view, &submission))
        judge0_refuse_for_now(request, NO_ROOM);
}

/* If the server stops first, the reply is an error: a client that waits takes any submission for a
 * finished one, and would mark a program that never ran as wrong. */
void judge0_reply_when_done(struct judge0_request *waiter)
{
    struct api_request *request = &waiter->common;
    AUTO_ARENA struct arena arena = {0};
    struct judge0_view view;
    struct judge0_submission submission;
    http_watch(request->exchange, waiter->awaited_job);
    if (!find_one(request, waiter->awaited_token, &view, &arena, &submission))
        return;
    bool done = submission.job.status == JOB_DONE;
    if (done && reply_with(request, MHD_HTTP_CREATED, &view, &submission))
        return;
    if (request->exchange->hurry)
        reply_error(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "the wait was cut short; ask for the result by its token later", &submission);
    else
        exchange_again(request->exchange, done ? ROOM_RECHECK_MS : RECHECK_MS);
}

void serve_judge0_delete(struct api_request *request)
{
    AUTO_ARENA struct arena arena = {0};
    struct judge0_view view;
    struct judge0_submission submission;
    struct error err;
    if (!find_one(request, request->segment, &view, &arena, &submission))
        return;
    if (submission.job.status != JOB_DONE) {
        enum judge0_status status = judge0_status_of(submission.job.status, NULL);
        exchange_error(request->exchange, MHD_HTTP_BAD_REQUEST,
                       "submission cannot be deleted because its status is %d (%s)", (int)status,
                       judge0_status_name(status));
        return;
    }
    view.base64 = true; /* so that the last copy can always be sent */
    AUTO_JSON json_t *document =
        judge0_view_submission(&view, &judge0_of(request)->languages, &submission);
    if (!take_room(request, written_bytes(document))) {
        judge0_refuse_for_now(request, NO_ROOM);
        return;
    }
    if (request_stored(request, store_judge0_delete(request->api->store, submission.job.id, &err),
                       &err))
        exchange_json(request->exchange, MHD_HTTP_OK, TAKE(document));
}

/* Appends the submission, or nothing if there is none, and adds its size to *bytes. False once it
 * has replied with an error. */
static bool add_to_list(struct api_request *request, const struct judge0_view *view,
                        const char *token, json_t *list, int64_t *bytes)
{
    AUTO_ARENA struct arena arena = {0};
    struct judge0_submission submission;
    struct error err;
    enum store_status status = find(request, view, token, &arena, &submission, &err);
    if (status != STORE_OK)
        return status == STORE_NOT_FOUND || request_stored(request, status, &err);
    json_t *document = judge0_view_submission(view, &judge0_of(request)->languages, &submission);
    if (!document)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "some attributes for one or more submissions " NOT_TEXT);
    json_array_append_new(list, document);
    *bytes += written_bytes(document);
    if (*bytes > JUDGE0_MAX_PAGE_BYTES && json_array_size(list) > 1)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "the reply would be too large: ask for fewer submissions or fields");
    return true;
}

bool judge0_check_batch_size(struct api_request *request, size_t count)
{
    if (count == 0)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "there should be at least one submission in a batch");
    if (count > JUDGE0_MAX_BATCH)
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "number of submissions in a batch should be less than or equal to %d",
                             JUDGE0_MAX_BATCH);
    return true;
}

void serve_judge0_batch(struct api_request *request)
{
    struct judge0_view view;
    if (!judge0_view_read(request, &view))
        return;
    const char *text = exchange_header(request->exchange, "tokens");
    if (!text)
        text = exchange_query(request->exchange, "tokens");
    AUTO_STRLIST struct strlist tokens = {0};
    strlist_split(&tokens, text ? text : "", ", ");
    if (!judge0_check_batch_size(request, tokens.count))
        return;
    AUTO_JSON json_t *list = json_array();
    int64_t bytes = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        if (!add_to_list(request, &view, tokens.items[i], list, &bytes))
            return;
        if (json_array_size(list) == i)
            json_array_append_new(list, json_null());
    }
    reply_with_list(request, json_pack("{s:O}", "submissions", list), bytes);
}

static json_t *page_number(int64_t number, bool exists)
{
    return exists ? json_integer(number) : json_null();
}

static json_t *describe_page(int64_t number, const struct judge0_page *page)
{
    int64_t pages = page->limit ? MAX((page->total + page->limit - 1) / page->limit, 1) : 1;
    return json_pack("{s:I, s:o, s:o, s:I, s:I}", "current_page", (json_int_t)number, "next_page",
                     page_number(number + 1, number < pages), "prev_page",
                     page_number(number - 1, number > 1), "total_pages", (json_int_t)pages,
                     "total_count", (json_int_t)page->total);
}

void serve_judge0_list(struct api_request *request)
{
    struct judge0_view view;
    struct judge0_page page = {.limit = DEFAULT_PAGE};
    int64_t number = 1;
    if (!judge0_view_read(request, &view) ||
        !request_query_integer(request, "page", 1, INT32_MAX, &number) ||
        !request_query_integer(request, "per_page", 0, MAX_PAGE, &page.limit))
        return;
    page.offset = (number - 1) * page.limit;
    struct error err;
    enum store_status status =
        store_judge0_page(request->api->store, request->user.name, &request->arena, &page, &err);
    if (!request_stored(request, status, &err))
        return;
    AUTO_JSON json_t *list = json_array();
    int64_t bytes = 0;
    for (size_t i = 0; i < page.count; i++)
        if (!add_to_list(request, &view, page.tokens[i], list, &bytes))
            return;
    reply_with_list(
        request, json_pack("{s:O, s:o}", "submissions", list, "meta", describe_page(number, &page)),
        bytes);
}
