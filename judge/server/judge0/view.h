/* A submission as Judge0's clients read it. */
#pragma once

#include "server/api/request.h"
#include "server/judge0/languages.h"
#include "store/judge0/submissions.h"

struct judge0_view {
    const char *const *fields; /* NULL-ended */
    bool base64;
    bool needs_request; /* for struct judge0_query */
};

extern const char *const judge0_default_fields[];

/* Reads the request's parameters, and of them `fields` and `base64_encoded`. False once it has
 * replied with an error. */
bool judge0_view_read(struct api_request *request, struct judge0_view *view);
/* NULL if a field is not UTF-8 and the view is not base64. */
json_t *judge0_view_submission(const struct judge0_view *view,
                               const struct judge0_languages *languages,
                               const struct judge0_submission *submission);
json_t *judge0_time_to_json(int64_t ms); /* "2027-03-09T14:59:00.000Z" */
