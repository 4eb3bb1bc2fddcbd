/* The order in which inputs are searched.
 *
 * It goes in rounds, each through every stage and each longer than the last. The first is short, so
 * that a language that manages a hundred runs in the budget still meets the largest inputs and the
 * stored tests. */
#pragma once

#include "input/generate/enumerate.h"
#include "input/spec/seen.h"
#include "stress/session.h"

struct agenda {
    const struct problem *problem;
    const struct search_parameters *parameters;
    uint64_t seed;
    struct enumerator *enumerator; /* NULL if the description is not used */
    struct seen seen;
    size_t round, step; /* the step within the stage */
    enum search_stage stage;
    uint64_t recipes;
    size_t misses; /* random inputs in a row that were not new */
    bool enumerated;
    struct sequence_position mark; /* its position counts generator seeds */
};

enum agenda_step {
    AGENDA_GIVEN,
    AGENDA_AGAIN, /* nothing new this time */
    AGENDA_EMPTY,
};

void agenda_init(struct agenda *agenda, const struct problem *problem,
                 const struct request *request);
enum agenda_step agenda_next(struct agenda *agenda, struct search_candidate *candidate);
void agenda_free(struct agenda *agenda);

size_t seeded_generator_count(const struct problem *problem);
/* Makes the candidate the one at that position among all the seeds of all the seeded generators. */
void agenda_seed(const struct problem *problem, uint64_t seed, size_t position,
                 struct search_candidate *candidate);
