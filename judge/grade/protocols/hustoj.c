/* The conventions of HUSTOJ, in which the exit code says everything: an `spj` accepts with 0, and a
 * `upj` exits with the percentage earned. HUSTOJ reads death by a signal as the code 0. Here that
 * is the checker's failure, as in every convention. */
#include "grade/protocols/protocol.h"

#include "base/files/file.h"

enum { FULL_PERCENT = 100, LAST_CRASH_CODE = 2 };

static const char *const arguments[] = {"input", "answer", "output", NULL};

static bool crashed(const struct sandbox_result *end)
{
    return end->exit_code > 0 && end->exit_code <= LAST_CRASH_CODE &&
           protocol_shows_crash(end, NULL);
}

static enum checker_decision decide_spj(const struct sandbox_result *end)
{
    if (crashed(end))
        return CHECKER_FAILS;
    return end->exit_code == 0 ? CHECKER_ACCEPTS : CHECKER_REJECTS;
}

static enum checker_decision decide_upj(const struct sandbox_result *end)
{
    return crashed(end) || end->exit_code > FULL_PERCENT ? CHECKER_FAILS : CHECKER_ACCEPTS;
}

/* Such a checker was not written to be read by contestants, and may print the answer. */
static bool read_log(const struct checker_run *run, struct test_result *result, struct error *err)
{
    (void)err;
    AUTO_BUFFER struct buffer log = {0};
    fd_read_at(run->end->stdout_fd, 0, 4 * KIB, &log);
    buffer_puts(&log, buffer_text(&run->end->stderr_text));
    protocol_set_message(&result->judge_message, &log);
    return true;
}

static bool read_percentage(const struct checker_run *run, struct test_result *result,
                            struct error *err)
{
    result->score = (double)run->end->exit_code / FULL_PERCENT;
    result->has_score = result->score_is_share = run->end->exit_code < FULL_PERCENT;
    return read_log(run, result, err) && protocol_judge_by_score(run, result, err);
}

const struct protocol protocol_hustoj = {
    .arguments = arguments,
    .decide = decide_spj,
    .read_feedback = read_log,
};

const struct protocol protocol_hustoj_upj = {
    .expected_codes = "0 to 100",
    .arguments = arguments,
    .decide = decide_upj,
    .read_feedback = read_percentage,
};
