/* What the judge can be asked to do with a submission. */
#pragma once

#include "model/submission.h"

enum request_kind {
    REQUEST_GRADE,  /* run it on a problem's tests */
    REQUEST_RUN,    /* run it on one input */
    REQUEST_SEARCH, /* search for a counterexample */
};
