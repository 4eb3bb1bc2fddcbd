/* What a submitter may learn. The store holds results whole; each one leaves through here. What
 * counts is the level now, so closing a problem or an assignment closes its earlier results too.
 * Staff see everything in a course, and without one no more than anyone else. */
#pragma once

#include "server/api/request.h"

struct feedback_rules {
    enum feedback_level level;
    bool staff;           /* what a checker said for staff is shown */
    bool has_private_log; /* see result_json_remove_staff_text */
};

/* The caller's level for new work at a problem. */
enum feedback_level feedback_level_at(const struct api_request *request,
                                      const struct served *served);
/* A problem that is no longer served is taken to keep its tests secret. */
struct feedback_rules feedback_rules_of(const struct api_request *request, const struct job *job);

/* Whether a job of this kind may be made. With `why` for the one who asked. */
bool feedback_offers(const struct problem *problem, enum feedback_level level,
                     enum request_kind kind, const char **why);

/* The failures of new work whose diagnosis the caller may see. No others are worth the cores. */
enum diagnose_scope feedback_diagnose_scope(const struct api_request *request,
                                            const struct served *served, const char *assignment,
                                            enum request_kind kind);

/* job_to_json, fit to send. */
json_t *feedback_job(const struct job *job, struct feedback_rules rules);
/* Whether a job's tests may be told of as they end. When a verdict is settled tells of them too. */
bool feedback_shows_progress(const struct job *job, struct feedback_rules rules);
const char *feedback_settled_verdict(const struct job *job, struct feedback_rules rules);
/* A stored result or progress document, fit to send. NULL if none of it may be shown. */
json_t *feedback_result(enum request_kind kind, const char *stored, struct feedback_rules rules);
json_t *feedback_progress(enum request_kind kind, const char *stored, struct feedback_rules rules);
