/* Shrinking is bounded by counting its work, in the order of the candidates, and not by the clock,
 * so that it stops at the same input on any machine. The clock is only a backstop. */
#include "stress/shrink/minimize.h"

#include "stress/agenda.h"
#include "stress/race.h"
#include "stress/shrink/reducer.h"

#include <stdlib.h>
#include <sys/param.h>

/* Effort is in units of about one run of a small input in a compiled language. */
enum {
    MAX_EFFORT = 40000,
    BYTES_PER_EFFORT = 16 * 1024,
    SLOW_RUN_EFFORT = 15,
    EXHAUSTION_EFFORT = 400, /* for a run that uses up its time, memory or output */

    FRESH_INPUTS = 250,
    FRESH_INPUTS_SLOW = 80,

    SEED_BATCH = 32,
    SEED_BATCHES = 8,

    PROBE_FRACTION = 40,
    PROBE_FRACTION_SLOW = 12,
    PROBE_MIN_MS = 50,
    PROBE_STARTS = 4,
    MAX_NEAR_MISSES = 8,
};

#define MAX_SEEDED_BYTES (32 * MIB)
#define MAX_DESCENT_BYTES (16 * MIB)

struct minimizer {
    struct session *session;
    struct descent descent;
    size_t descent_bytes;
    enum verdict verdict;
    struct search_attempt attempt;
    int64_t deadline_ms;
    /* Runs that pass, but only just. They mean a slow program and not a stuck one, and for that the
     * short time limit leads away from the inputs that really fail. */
    atomic_int near_misses;
    atomic_llong seeded_bytes;

    struct reducer *reducer;
    struct seen seen;
    struct sequence_position mark;
    size_t end; /* of the positions being tried */
};

static struct search_candidate *best(const struct minimizer *minimizer)
{
    return &minimizer->descent.steps[minimizer->descent.count - 1];
}

static bool must_stop(const struct minimizer *minimizer)
{
    return minimizer->mark.effort > MAX_EFFORT || session_cancelled(minimizer->session) ||
           atomic_load(&minimizer->near_misses) > MAX_NEAR_MISSES ||
           session_elapsed_ms(minimizer->session) > minimizer->deadline_ms;
}

/* Takes the candidate over. */
static void descend(struct minimizer *minimizer, struct search_candidate *candidate)
{
    struct descent *descent = &minimizer->descent;
    if (descent->count > 1 && minimizer->descent_bytes > MAX_DESCENT_BYTES) {
        minimizer->descent_bytes -= best(minimizer)->text.size;
        candidate_free(&descent->steps[--descent->count]);
    }
    minimizer->descent_bytes += descent->count > 0 ? candidate->text.size : 0;
    *ARRAY_PUSH(descent->steps, descent->count) = *candidate;
    *candidate = (struct search_candidate){0};
    session_enter(minimizer->session, PHASE_SHRINKING, best(minimizer));
}

/* An input that is invalid, or that the reference fails on, is simply no step down. */
static bool still_fails(void *context, struct trial *trial, struct search_candidate *candidate)
{
    struct minimizer *minimizer = context;
    candidate->like = minimizer->descent.steps[0].like;
    session_try(minimizer->session, trial, candidate, minimizer->attempt);
    if (candidate->generator)
        atomic_fetch_add(&minimizer->seeded_bytes, (long long)candidate->size);
    if (candidate->result.verdict == minimizer->verdict)
        return true;
    if (minimizer->verdict == VERDICT_TLE &&
        2 * candidate->result.time_ms > minimizer->attempt.time_limit_ms)
        atomic_fetch_add(&minimizer->near_misses, 1);
    return false;
}

static bool next_seed(void *context, struct search_candidate *candidate)
{
    struct minimizer *minimizer = context;
    if (minimizer->mark.position == minimizer->end || must_stop(minimizer))
        return false;
    agenda_seed(minimizer->session->problem, request_seed(minimizer->session->request),
                minimizer->mark.position++, candidate);
    return true;
}

/* Goes on through the seeds, running only inputs that are smaller than the best so far. */
static void try_more_seeds(struct minimizer *minimizer)
{
    struct race race = {next_seed, still_fails, minimizer, .to_the_end = true};
    minimizer->mark.position = best(minimizer)->mark.position;
    for (int batch = 0; batch < SEED_BATCHES && best(minimizer)->text.size > 0 &&
                        atomic_load(&minimizer->seeded_bytes) < MAX_SEEDED_BYTES;
         batch++) {
        minimizer->end = minimizer->mark.position + SEED_BATCH;
        minimizer->attempt.smaller_than = best(minimizer)->text.size;
        SCOPED(hits_free) struct hits hits = race_run(minimizer->session, &race);
        for (size_t i = 0; i < hits.count; i++)
            if (hits.candidates[i].text.size < best(minimizer)->text.size)
                descend(minimizer, &hits.candidates[i]);
    }
    minimizer->attempt.smaller_than = 0;
}

static bool next_change(void *context, struct search_candidate *candidate)
{
    struct minimizer *minimizer = context;
    struct sequence_position *mark = &minimizer->mark;
    struct reducer *reducer = minimizer->reducer;
    while (mark->position < minimizer->end && !must_stop(minimizer)) {
        AUTO_BUFFER struct buffer text = {0};
        mark->effort += (int64_t)(best(minimizer)->text.size / BYTES_PER_EFFORT);
        if (!reducer->apply(reducer, mark->position++, &text) ||
            !seen_add_text(&minimizer->seen, text.data, text.size))
            continue;
        /* Most guesses at an undescribed input end at the validator. */
        mark->effort += minimizer->session->slow_start && reducer->described ? SLOW_RUN_EFFORT : 1;
        mark->seen = minimizer->seen.count;
        *candidate =
            (struct search_candidate){.text = text, .described = reducer->described, .mark = *mark};
        text = (struct buffer){0};
        return true;
    }
    return false;
}

/* After a step down the pass goes on from the same place, where a similar change now stands. */
static bool run_pass(struct minimizer *minimizer, size_t pass)
{
    struct reducer *reducer = minimizer->reducer;
    struct race race = {next_change, still_fails, minimizer};
    bool exhausts = minimizer->verdict != VERDICT_WA && minimizer->verdict != VERDICT_RE;
    minimizer->mark.position = 0;
    for (bool stepped = false;; stepped = true) {
        minimizer->end = reducer->plan(reducer, pass);
        SCOPED(hits_free) struct hits hits = race_run(minimizer->session, &race);
        if (hits.count == 0)
            return stepped;
        minimizer->mark = hits.candidates[0].mark;
        minimizer->mark.position--;
        minimizer->mark.effort += exhausts ? EXHAUSTION_EFFORT : 0;
        seen_rewind(&minimizer->seen, minimizer->mark.seen);
        reducer->adopt(reducer, &hits.candidates[0].text);
        descend(minimizer, &hits.candidates[0]);
    }
}

/* A pass that gets anywhere sends it back to the boldest, until all of them in a row get nowhere.
 */
static enum shrink_end reduce(struct minimizer *minimizer)
{
    bool incomplete = false;
    for (size_t pass = 0; pass < minimizer->reducer->pass_count;) {
        bool stepped = run_pass(minimizer, pass);
        if (must_stop(minimizer))
            return SHRINK_STOPPED;
        incomplete = !stepped && (incomplete || minimizer->reducer->incomplete);
        pass = stepped ? 0 : pass + 1;
    }
    return incomplete ? SHRINK_STOPPED : SHRINK_MINIMAL;
}

static struct reducer *choose_reducer(const struct session *session, const struct buffer *text)
{
    const struct problem *problem = session->problem;
    if (problem->input)
        return described_reducer(problem->input, text, request_seed(session->request),
                                 session->slow_start ? FRESH_INPUTS_SLOW : FRESH_INPUTS);
    return problem->validator_count > 0 ? text_reducer(text) : NULL;
}

/* A stuck program would cost the whole limit at every step. A fraction of it tells just as well, if
 * that is well above what the program takes to start. */
static int64_t probe_limit_ms(const struct session *session)
{
    int64_t fraction_ms =
        session->time_limit_ms / (session->slow_start ? PROBE_FRACTION_SLOW : PROBE_FRACTION);
    int64_t least_ms = MAX(PROBE_MIN_MS, PROBE_STARTS * session->quickest_ms);
    return MIN(MAX(fraction_ms, least_ms), session->time_limit_ms);
}

struct descent stress_minimize(struct session *session, struct search_candidate *failure,
                               const struct seen *searched)
{
    const struct problem *problem = session->problem;
    const struct test_case *test = failure->stored;
    int64_t allowed_ms = session->options->shrink_ms;
    struct minimizer minimizer = {
        .session = session,
        .descent.end = SHRINK_UNAVAILABLE,
        .verdict = failure->result.verdict,
        .attempt.time_limit_ms =
            failure->result.verdict == VERDICT_TLE ? probe_limit_ms(session) : 0,
        .deadline_ms =
            session_elapsed_ms(session) + (allowed_ms > 0 ? allowed_ms : STRESS_DEFAULT_SHRINK_MS),
    };
    descend(&minimizer, failure);
    if (!problem_can_answer(problem) || (test && !test_is_only_input(test)))
        return minimizer.descent;

    for (size_t i = 0; i < best(&minimizer)->mark.seen && i < searched->count; i++)
        seen_add(&minimizer.seen, searched->keys[i]);
    if (!problem->input && seeded_generator_count(problem) > 0)
        try_more_seeds(&minimizer);
    minimizer.reducer = choose_reducer(session, &best(&minimizer)->text);
    if (minimizer.reducer) {
        minimizer.descent.end = reduce(&minimizer);
        minimizer.reducer->free(minimizer.reducer);
    }
    seen_free(&minimizer.seen);
    return minimizer.descent;
}

void descent_free(struct descent *descent)
{
    for (size_t i = 0; i < descent->count; i++)
        candidate_free(&descent->steps[i]);
    free(descent->steps);
    *descent = (struct descent){0};
}
