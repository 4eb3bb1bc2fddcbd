/* What one search shares between its threads, and how it tries inputs on them. */
#pragma once

#include "grade/run/trial.h"
#include "stress/stress.h"

#include <pthread.h>

struct session {
    struct grader *grader;
    const struct problem *problem;
    const struct request *request;
    const struct stress_options *options;
    struct trial **trials; /* one for each job */
    int jobs;
    bool slow_start;       /* the language costs tens of milliseconds a run */
    int64_t time_limit_ms; /* with the language's allowance */
    int64_t started_us;
    pthread_mutex_t lock; /* over the rest */
    int64_t quickest_ms;  /* the least CPU time of a run that passed, or -1 */
    size_t largest_input;
    struct search_progress progress;
};

/* Where a sequence of candidates stood once it had given one. Work past the first failure depends
 * on the number of jobs, so a sequence goes back to the failure's mark and forgets the rest. */
struct sequence_position {
    size_t position, seen;
    int64_t effort;
    int64_t tried[STAGE_COUNT];
};

struct search_candidate {
    /* The input is a stored test's, or a generator's, or else the text. */
    const struct test_case *stored;
    const struct problem_program *generator;
    uint64_t seed;
    struct buffer text;           /* also filled in by a run that does not end in AC */
    bool described;               /* the text is known to fit the description */
    const struct test_case *like; /* the test whose checker and validator flags apply, or NULL */
    enum search_stage stage;
    struct sequence_position mark;

    size_t size;               /* of the input, once tried */
    struct test_result result; /* a JE if the problem failed, or the input is invalid */
};

/* Zeroed, it is an ordinary run. */
struct search_attempt {
    int64_t time_limit_ms; /* in place of the real limit, and final */
    size_t smaller_than;   /* a larger input passes without a run; 0 for any */
    /* For the run that decides. These receive the answer and the output; the reference is checked
     * too, and a timeout that load may explain is run again alone. */
    struct buffer *expected, *actual;
};

void session_try(struct session *session, struct trial *trial, struct search_candidate *candidate,
                 struct search_attempt attempt);
void candidate_free(struct search_candidate *candidate);

bool session_cancelled(const struct session *session);
int64_t session_elapsed_ms(const struct session *session);
void session_enter(struct session *session, enum search_phase phase,
                   const struct search_candidate *best);
/* Whether the problem can judge an output for an input that is not one of its tests. */
bool problem_can_answer(const struct problem *problem);
/* False if the submission gets arguments or files too, which another input could not have. */
bool test_is_only_input(const struct test_case *test);
