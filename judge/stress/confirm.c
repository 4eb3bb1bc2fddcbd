#include "stress/confirm.h"

/* A program that reads uninitialized memory is wrong even if it is right half of the time. One that
 * only sometimes exceeds a limit may have met a busy machine. */
enum { ATTEMPTS_AT_A_FAULT = 8, TIME_MARGIN_PERCENT = 120 };

void search_result_take(struct search_result *result, struct search_candidate *candidate)
{
    result->verdict = candidate->result.verdict;
    result->message = candidate->result.message ? xstrdup(candidate->result.message) : NULL;
    result->input = candidate->text;
    result->test = candidate->result;
    candidate->text = (struct buffer){0};
    candidate->result = (struct test_result){0};
}

static int attempts_at(enum verdict verdict)
{
    return verdict == VERDICT_WA || verdict == VERDICT_RE ? ATTEMPTS_AT_A_FAULT : 1;
}

/* How many runs it took to get the verdict or a JE, or 0 if neither came. */
static int repeat(struct session *session, struct search_candidate *step, enum verdict verdict,
                  struct search_attempt attempt)
{
    step->generator = NULL; /* the text is what counts, even if the generator is not repeatable */
    for (int runs = 1; runs <= attempts_at(verdict); runs++) {
        session_try(session, session->trials[0], step, attempt);
        if (step->result.verdict == verdict || step->result.verdict == VERDICT_JE)
            return runs;
    }
    return 0;
}

/* A JE counts only at the first step. Past it, shrinking may have left the inputs that the
 * problem's programs were written for, and there is an earlier step to fall back on. */
static bool confirm_step(struct session *session, struct descent *descent, size_t index,
                         enum verdict verdict, struct search_result *result)
{
    struct search_candidate *step = &descent->steps[index];
    AUTO_BUFFER struct buffer expected = {0};
    AUTO_BUFFER struct buffer actual = {0};
    session_enter(session, PHASE_CONFIRMING, step);
    int runs = repeat(session, step, verdict,
                      (struct search_attempt){.expected = &expected, .actual = &actual});
    if (runs == 0 || (index > 0 && step->result.verdict == VERDICT_JE))
        return false;
    search_result_take(result, step);
    result->found = result->verdict != VERDICT_JE;
    result->flaky = runs > 1;
    if (result->found) {
        result->expected = expected;
        result->actual = actual;
        expected = actual = (struct buffer){0};
    }
    return true;
}

/* The last step before `end` that still fails, taking the steps to fail up to some point. A TLE
 * must do so with a margin, or it might not on the next run. */
static size_t last_failing(struct session *session, struct descent *descent, size_t end,
                           enum verdict verdict)
{
    struct search_attempt attempt = {0};
    if (verdict == VERDICT_TLE)
        attempt.time_limit_ms = session->time_limit_ms * TIME_MARGIN_PERCENT / 100;
    size_t failing = 0;
    while (end - failing > 1 && !session_cancelled(session)) {
        size_t middle = failing + (end - failing) / 2;
        if (repeat(session, &descent->steps[middle], verdict, attempt) > 0)
            failing = middle;
        else
            end = middle;
    }
    return failing;
}

bool stress_confirm(struct session *session, struct descent *descent, struct search_result *result)
{
    enum verdict verdict = descent->steps[0].result.verdict;
    size_t last = descent->count - 1;
    if (confirm_step(session, descent, last, verdict, result)) {
        result->shrink_end = descent->end;
        return true;
    }
    if (last == 0)
        return false;
    size_t step = last_failing(session, descent, last, verdict);
    if (!confirm_step(session, descent, step, verdict, result) &&
        (step == 0 || !confirm_step(session, descent, 0, verdict, result)))
        return false;
    result->shrink_end = descent->end == SHRINK_UNAVAILABLE ? SHRINK_UNAVAILABLE : SHRINK_STOPPED;
    return true;
}
