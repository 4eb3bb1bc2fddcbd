/* What the handlers of Judge0's routes share. */
#pragma once

#include "server/api/request.h"
#include "server/judge0/judge0.h"
#include "server/judge0/languages.h"

#define JUDGE0_VERSION "1.13.1" /* whose API this is; clients choose language ids by it */

#define JUDGE0_MAX_PAGE_BYTES (64 * MIB)
#define JUDGE0_REPLY_ROOM_BYTES (2 * JUDGE0_MAX_PAGE_BYTES)

enum { JUDGE0_MAX_BATCH = 20 };

struct judge0 {
    struct api api; /* first, so that one pointer serves for both; it has no problems or course */
    const struct judge0_options *options;
    struct judge0_languages languages;
    struct judge0_setting *settings; /* with this server's maxima */
    struct callbacks *callbacks;     /* NULL if no host is listed */
    struct quota replies;            /* the large ones that clients have yet to take */
};

struct judge0_request {
    struct api_request common; /* first, likewise; its body is an object once it has been read */
    const char *awaited_token; /* of the submission that it made, and now waits for */
    int64_t awaited_job;
    struct quota_claim reply_claim;
};

static inline struct judge0 *judge0_of(const struct api_request *request)
{
    return (struct judge0 *)request->api;
}

/* submit.c */
void serve_judge0_submit(struct api_request *request);
void serve_judge0_submit_batch(struct api_request *request);
/* Replies with 503, and gives false. */
bool judge0_refuse_for_now(struct api_request *request, const char *why);
/* submissions.c */
void serve_judge0_submission(struct api_request *request);
void serve_judge0_batch(struct api_request *request);
void serve_judge0_list(struct api_request *request);
void serve_judge0_delete(struct api_request *request);
void judge0_reply_when_done(struct judge0_request *waiter);
/* Replies and returns false unless a batch may hold so many. */
bool judge0_check_batch_size(struct api_request *request, size_t count);
/* info.c */
void serve_judge0_languages(struct api_request *request);
void serve_judge0_all_languages(struct api_request *request);
void serve_judge0_language(struct api_request *request);
void serve_judge0_statuses(struct api_request *request);
void serve_judge0_config(struct api_request *request);
void serve_judge0_about(struct api_request *request);
void serve_judge0_version(struct api_request *request);
void serve_judge0_notice(struct api_request *request);
void serve_judge0_system(struct api_request *request);
void serve_judge0_workers(struct api_request *request);
void serve_judge0_nothing(struct api_request *request);
/* Adds the ids of the languages that connected workers have. False once it has replied. */
bool judge0_worker_languages(struct api_request *request, struct strlist *ids);
/* statistics.c */
void serve_judge0_statistics(struct api_request *request);
