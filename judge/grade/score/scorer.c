#include "grade/score/scorer.h"

#include "base/files/file.h"
#include "grade/run/actor.h"
#include "grade/run/outcome.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *icpc_code(enum verdict verdict)
{
    return verdict == VERDICT_RE ? "RTE" : verdict_code(verdict);
}

static bool parse_subscore(const char *text, struct subscore *subscore)
{
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, text, " \t\r\n");
    if (words.count != 2)
        return false;
    char *end;
    subscore->score = strtod(words.items[1], &end);
    if (*end || !isfinite(subscore->score))
        return false;
    const char *code = strcmp(words.items[0], "RTE") == 0 ? "RE" : words.items[0];
    if (!verdict_parse(code, &subscore->verdict))
        return false;
    return subscore->verdict != VERDICT_CE && subscore->verdict != VERDICT_JE;
}

bool scorer_run(struct trial *trial, const struct test_group *group,
                const struct subscore *subscores, size_t count, struct subscore *subscore,
                struct error *err)
{
    if (!trial->problem->scorer.path)
        return error_set(err, FAULT_JUDGE, "the group %s needs a grader, but there is none",
                         group->name);
    struct actor *actor = trial_actor(trial, &trial->problem->scorer, "grader", err);
    if (!actor)
        return false;
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&text, "%s %.15g\n", icpc_code(subscores[i].verdict),
                      isnan(subscores[i].score) ? 0 : subscores[i].score);
    AUTO_CLOSE int input = fd_from_memory(text.data, text.size);
    if (input < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold the grader's input");

    AUTO_STRLIST struct strlist argv = {0};
    strlist_extend(&argv, actor->spec->args);
    strlist_extend(&argv, group->scorer_args);
    struct sandbox_request request = {.argv = strlist_vector(&argv),
                                      .limits = trial_helper_limits(trial),
                                      .stdin_fd = input,
                                      .stdout_fd = -1};
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    if (!actor_run(actor, &request, &run, err))
        return false;
    if (!outcome_is_exit(&run) || run.exit_code != 0)
        return actor_failed(actor, &run, &request.limits, err);
    buffer_truncate(&text, 0);
    fd_read_at(run.stdout_fd, 0, KIB, &text);
    if (parse_subscore(text.data, subscore))
        return true;
    return error_set(err, FAULT_JUDGE, "the grader did not print a verdict and a score\n%.100s",
                     text.data);
}
