/* All that a gradebook is told about one submission. */
#pragma once

#include "model/result.h"

enum attempt_state {
    ATTEMPT_PENDING,     /* it has no result yet */
    ATTEMPT_GRADED,      /* its verdict and score are the submitter's own */
    ATTEMPT_JUDGE_ERROR, /* the judge failed on some test, so its score proves nothing */
};

/* A zeroed summary is that of an attempt without a result. */
struct result_summary {
    enum attempt_state state;
    enum verdict verdict;
    double score, max_score;
};

struct attempt {
    int64_t id; /* chosen by the caller, to find the submission again; a later one is higher */
    const char *submitter, *problem;
    int64_t submitted_at; /* milliseconds since 1970; 0 if that is not known */
    struct result_summary result;
    bool late; /* as a download marks it; it costs nothing */
};

/* `judge_failed` is as result_judge_failed gives it. It makes the verdict JE, whichever test
 * decided the result's own verdict. */
struct result_summary attempt_summary(enum verdict verdict, double score, double max_score,
                                      bool judge_failed);
bool attempt_is_accepted(const struct attempt *attempt);
