/* Tries a sequence of candidates on all jobs at once, with the outcome of trying them in turn. */
#pragma once

#include "stress/session.h"

struct race {
    /* Gives the next candidate, or false at the end. One call at a time. */
    bool (*next)(void *context, struct search_candidate *candidate);
    /* Tries one and says whether it is a hit. From many threads at once. */
    bool (*hits)(void *context, struct trial *trial, struct search_candidate *candidate);
    void *context;
    bool to_the_end; /* a hit does not end the race */
};

struct hits {
    struct search_candidate *candidates; /* in the order of the sequence */
    size_t count;
};

/* Every candidate that was given is tried to its end, so the first hit is the first of the whole
 * sequence, at any number of jobs. Which later hits there are depends on timing. */
struct hits race_run(struct session *session, const struct race *race);
void hits_free(struct hits *hits);
