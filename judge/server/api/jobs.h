/* The job that a request's path names. */
#pragma once

#include "server/api/feedback.h"
#include "server/api/request.h"

/* Reads it, and from then on the request watches it. STORE_NOT_FOUND also for someone else's job,
 * or one of another kind than the route's, so that a caller cannot tell these apart. */
enum store_status job_look_up(struct api_request *request, int64_t progress_from,
                              struct arena *arena, struct job_detail *detail, struct error *err);
/* Its status, with its place in the queue or its result. */
json_t *job_detail_to_json(const struct job_detail *detail, struct feedback_rules rules);
/* Replies with that document, as the caller may see it. */
void job_reply(struct api_request *request, const struct job_detail *detail);

enum wait_end { UNTIL_DONE, UNTIL_VERDICT, UNTIL_DIAGNOSIS };

struct job_wait {
    int64_t seconds;
    enum wait_end end;
};

/* From ?wait= and ?until=. False once it has replied with an error. */
bool job_read_wait(struct api_request *request, struct job_wait *wait);
/* If so, return: the handler is called again when the watched job changes or the time is up. */
bool job_goes_on_waiting(struct api_request *request, const struct job *job, struct job_wait wait);
