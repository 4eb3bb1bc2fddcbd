#include "grade/protocols/protocol.h"

#include "base/text/text.h"
#include "grade/run/evidence.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct protocol *const protocols[] = {
    /* Only validators are plain, and they succeed with 0 as testlib's do. */
    [CONVENTION_PLAIN] = &protocol_testlib,   [CONVENTION_ICPC] = &protocol_icpc,
    [CONVENTION_TESTLIB] = &protocol_testlib, [CONVENTION_CMS] = &protocol_cms,
    [CONVENTION_HUSTOJ] = &protocol_hustoj,   [CONVENTION_HUSTOJ_UPJ] = &protocol_hustoj_upj,
};

_Static_assert(COUNT_OF(protocols) == CONVENTION_COUNT, "each convention needs a protocol");

const struct protocol *protocol_of(const struct problem_program *program)
{
    return protocols[program->convention];
}

void protocol_set_message(char **message, const struct buffer *text)
{
    size_t size = text->size;
    while (size > 0 && strchr(" \t\r\n", text->data[size - 1]))
        size--;
    free(*message);
    *message = excerpt_of_log(text->data, size);
}

static bool parse_score(const char *text, struct score_syntax syntax, double *score)
{
    char *end;
    *score = strtod(text, &end);
    if (end == text || !isfinite(*score))
        return false;
    if (!syntax.text_follows && end[strspn(end, " \t\r\n")])
        return false;
    if (syntax.is_share)
        return *score >= 0 && *score <= 1;
    return true;
}

bool protocol_read_score(const struct checker_run *run, const char *text,
                         struct score_syntax syntax, struct test_result *result, struct error *err)
{
    result->has_score = true;
    result->score_is_share = syntax.is_share;
    if (!parse_score(text, syntax, &result->score))
        return error_set(err, FAULT_JUDGE, "the %s gave a score that is no number%s\n%.40s",
                         run->checker->role, syntax.is_share ? " from 0 to 1" : "", text);
    return true;
}

bool protocol_read_percent(const struct checker_run *run, const char *text,
                           struct test_result *result, struct error *err)
{
    if (!protocol_read_score(run, text, (struct score_syntax){.text_follows = true}, result, err))
        return false;
    if (result->score < 0 || result->score > 100)
        return error_set(err, FAULT_JUDGE, "the %s gave %g percent, which is not from 0 to 100",
                         run->checker->role, result->score);
    result->score /= 100;
    result->score_is_share = true;
    return true;
}

bool protocol_judge_by_score(const struct checker_run *run, struct test_result *result,
                             struct error *err)
{
    if (result->has_score && result->score == 0)
        result->verdict = VERDICT_WA;
    if (result->verdict == VERDICT_WA)
        result->has_score = false;
    if (protocol_ignores_points(run->problem) && !result->score_is_share)
        result->has_score = false;
    if (!result->has_score || run->problem->scored)
        return true;

    /* Where there are no points to earn, only full credit is accepted. */
    if (!result->score_is_share)
        return error_set(err, FAULT_JUDGE, "the %s gave points, but the problem is not scored",
                         run->checker->role);
    result->verdict = result->score == 1 ? VERDICT_AC : VERDICT_WA;
    result->has_score = false;
    return true;
}

bool protocol_shows_crash(const struct sandbox_result *end, const char *const *stops)
{
    const char *log = buffer_text(&end->stderr_text);
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        for (const char *const *stop = stops; stop && *stop; stop++)
            if (text_starts_with(line, *stop))
                return false;
        if (language_reports_crash(line))
            return true;
    }
    return false;
}

bool protocol_ignores_points(const struct problem *problem)
{
    return problem->with_own_tests && problem->with_own_tests->scored;
}
