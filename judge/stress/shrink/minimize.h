/* From a failing input to ever simpler ones that fail the same way. */
#pragma once

#include "input/spec/seen.h"
#include "stress/session.h"

struct shrink_history {
    /* The failure as it was found, and then simpler and simpler ones. */
    struct search_candidate *steps;
    size_t count;
    enum shrink_end end;
};

/* Takes the failure over, and does not try again what was `searched` before it. Steps after the
 * first are unconfirmed: a TLE among them has only outlasted a fraction of the time limit. */
struct shrink_history stress_minimize(struct session *session, struct search_candidate *failure,
                                      const struct seen *searched);
void shrink_history_free(struct shrink_history *history);
