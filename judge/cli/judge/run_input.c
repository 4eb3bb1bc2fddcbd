#include "cli/judge/run_input.h"

#include "base/files/file.h"
#include "cli/judge/run_reference.h"
#include "grade/diagnose/diagnose.h"
#include "grade/single_run.h"
#include "report/result_text.h"
#include "report/run_text.h"

#include <errno.h>
#include <stdlib.h>

static bool read_input(const struct problem *problem, const char *path, struct buffer *input,
                       struct error *err)
{
    AUTO_CLOSE int fd = cli_open_input(problem, path, err);
    if (fd < 0)
        return false;
    if (!fd_read_at(fd, 0, SIZE_MAX, input))
        return error_errno(err, FAULT_JUDGE, "cannot read the input");
    return true;
}

enum status run_input(const struct args *args, struct grader *grader, const char *path)
{
    struct error err;
    const struct problem *problem = grader_problem(grader);
    struct request request = {.kind = REQUEST_RUN,
                              .diagnose = cli_diagnose_scope(args),
                              .run = {.with_reference = true, .whole_output = true}};
    SCOPED(source_free) struct source source = {0};
    AUTO_BUFFER struct buffer input = {0};
    if (!cli_submission(args, path, &source, &request.submission, &err) ||
        !cli_sandbox(args, &err) || !run_check_reference(args, grader, &err) ||
        !read_input(problem, args_value(args, "input"), &input, &err))
        return command_fail(&err);
    request.run.input = (struct bytes){buffer_text(&input), input.size};

    SCOPED(run_result_free) struct run_result result = {0};
    terminal_progress("running %s%s", problem->reference.path ? "the reference, then " : "", path);
    bool ran = run_submission(grader, &request, &result, &err);
    terminal_progress_clear();
    if (!ran)
        return command_fail(&err);
    if (!problem->path)
        free(TAKE(result.problem));

    bool as_json = args_flag(args, "json");
    if (!as_json && result.verdict == VERDICT_AC && !result.not_called)
        cli_note_guesses(grader, &request.submission);
    if (!as_json)
        report_run(stdout, stderr, &result); /* the verdict does not wait for its diagnosis */
    terminal_progress("looking for the line at fault");
    diagnose_run(grader, &request, &result);
    terminal_progress_clear();
    if (as_json)
        json_print(run_result_to_json(&result));
    else
        report_diagnosis(stderr, &result.diagnosis, NULL);
    /* What a program does with an input outside the problem says nothing for or against it. */
    if (result.input_error && result.verdict != VERDICT_JE)
        return STATUS_USAGE;
    return cli_verdict_status(result.verdict);
}
