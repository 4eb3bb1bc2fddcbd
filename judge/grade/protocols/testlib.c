/* The testlib convention. The exit code is the decision, and stderr has the message and any score.
 * An interactor writes its log to the file "output", which a checker then reads. */
#include "grade/protocols/protocol.h"

#include "base/text/text.h"

#include <string.h>

enum {
    TESTLIB_OK,
    TESTLIB_WRONG,
    TESTLIB_FORMAT,
    TESTLIB_FAIL,
    TESTLIB_LEFTOVER,
    TESTLIB_POINTS = 7,
    TESTLIB_EOF
};

/* The percentage of a partly correct output, or NULL. testlib's _pc(n) exits with n, so only the
 * message tells it from the other exit codes. */
static const char *partial_credit(const struct sandbox_result *end)
{
    static const char prefix[] = "partially correct (";
    const char *log = buffer_text(&end->stderr_text);
    return text_starts_with(log, prefix) ? log + strlen(prefix) : NULL;
}

/* A runtime ends a crashed checker with 1 or 2, which must not read as WA. Nothing after one of
 * testlib's own rejections counts, since that message may quote the submission's output. */
static const char *const rejections[] = {"wrong answer", "wrong output format", NULL};

static enum checker_decision decide(const struct sandbox_result *end)
{
    if (partial_credit(end))
        return CHECKER_ACCEPTS;
    switch (end->exit_code) {
    case TESTLIB_OK:
    case TESTLIB_POINTS:
        return CHECKER_ACCEPTS;
    case TESTLIB_WRONG:
    case TESTLIB_FORMAT:
    case TESTLIB_LEFTOVER:
    case TESTLIB_EOF:
        return protocol_shows_crash(end, rejections) ? CHECKER_FAILS : CHECKER_REJECTS;
    default:
        return CHECKER_FAILS;
    }
}

static bool read_score(const struct checker_run *run, struct test_result *result, struct error *err)
{
    const char *percent = partial_credit(run->end);
    if (percent)
        return protocol_read_percent(run, percent, result, err);
    if (run->end->exit_code != TESTLIB_POINTS)
        return true;
    const char *log = buffer_text(&run->end->stderr_text), *label = strstr(log, "points ");
    const char *number = label ? label + strlen("points ") : log;
    if (run->problem->checker_percent)
        return protocol_read_percent(run, number, result, err);
    return protocol_read_score(run, number, (struct score_syntax){.text_follows = true}, result,
                               err);
}

static bool read_feedback(const struct checker_run *run, struct test_result *result,
                          struct error *err)
{
    protocol_set_message(&result->message, &run->end->stderr_text);
    return read_score(run, result, err) && protocol_judge_by_score(run, result, err);
}

const struct protocol protocol_testlib = {
    .validator_success = TESTLIB_OK,
    .arguments = (const char *const[]){"input", "output", "answer", NULL},
    .decide = decide,
    .read_feedback = read_feedback,
};
