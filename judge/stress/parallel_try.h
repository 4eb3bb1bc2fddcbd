/* Tries a sequence of candidates on all of a search's threads, and finds the same first failure as
 * trying them one after another would. */
#pragma once

#include "stress/session.h"

struct candidate_sequence {
    /* Gives the next candidate, or false at the end. One call at a time. */
    bool (*next)(void *context, struct search_candidate *candidate);
    /* Tries one, and says whether it fails in the way looked for. From many threads at once. */
    bool (*fails)(void *context, struct trial *trial, struct search_candidate *candidate);
    void *context;
    bool to_the_end; /* go on after a failure */
};

struct failures {
    struct search_candidate *candidates; /* in the order of the sequence */
    size_t count;
};

/* Every candidate that was given is tried to its end, so the first failure is the first of the
 * whole sequence, on any number of threads. Which later failures there are depends on timing. */
struct failures parallel_try(struct session *session, const struct candidate_sequence *sequence);
void failures_free(struct failures *failures);
