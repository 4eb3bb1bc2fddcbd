#include "stress/parallel_try.h"

#include "base/system/parallel.h"

#include <stdlib.h>

struct parallel_try_state {
    struct session *session;
    const struct candidate_sequence *sequence;
    pthread_mutex_t lock;
    int started_threads;
    size_t given;
    bool finished;
    struct failures failures;
    size_t *numbers; /* of the failures, in the sequence */
};

/* Inserts it in the order of the sequence. With the lock held. */
static void add_failure(struct parallel_try_state *state, struct search_candidate candidate,
                        size_t number)
{
    size_t at = state->failures.count, count = at;
    ARRAY_PUSH(state->failures.candidates, state->failures.count)->seed = 0;
    *ARRAY_PUSH(state->numbers, count) = 0;
    for (; at > 0 && state->numbers[at - 1] > number; at--) {
        state->failures.candidates[at] = state->failures.candidates[at - 1];
        state->numbers[at] = state->numbers[at - 1];
    }
    state->failures.candidates[at] = candidate;
    state->numbers[at] = number;
    state->finished |= !state->sequence->to_the_end;
}

static void try_candidates(void *context)
{
    struct parallel_try_state *state = context;
    const struct candidate_sequence *sequence = state->sequence;
    pthread_mutex_lock(&state->lock);
    struct trial *trial = state->session->trials[state->started_threads++];
    while (!state->finished) {
        struct search_candidate candidate = {0};
        if (session_cancelled(state->session) || !sequence->next(sequence->context, &candidate)) {
            state->finished = true;
            break;
        }
        size_t number = state->given++;
        pthread_mutex_unlock(&state->lock);
        bool failed = sequence->fails(sequence->context, trial, &candidate);
        if (!failed)
            candidate_free(&candidate);
        pthread_mutex_lock(&state->lock);
        if (failed)
            add_failure(state, candidate, number);
    }
    pthread_mutex_unlock(&state->lock);
}

struct failures parallel_try(struct session *session, const struct candidate_sequence *sequence)
{
    struct parallel_try_state state = {session, sequence, PTHREAD_MUTEX_INITIALIZER};
    parallel_run(session->jobs, try_candidates, &state);
    free(state.numbers);
    return state.failures;
}

void failures_free(struct failures *failures)
{
    for (size_t i = 0; i < failures->count; i++)
        candidate_free(&failures->candidates[i]);
    free(failures->candidates);
    *failures = (struct failures){0};
}
