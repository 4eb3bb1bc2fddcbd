#include "cli/judge/common.h"

#include "base/text/terminal.h"
#include "report/verify_report.h"

static void show_progress(const char *stage, size_t done, size_t total)
{
    terminal_progress("checking %s: %zu of %zu", stage, done, total);
}

static enum status verify(const struct args *args)
{
    struct error err;
    struct verify_options options = {.on_progress = show_progress};
    SCOPED(problem_release) struct problem *problem = cli_problem(args, args->operands[0], &err);
    if (!problem || !cli_jobs(args, &options.jobs, &err) || !cli_sandbox(args, &err))
        return command_fail(&err);

    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    SCOPED(verification_free) struct verification verification = {0};
    verify_problem(grader, &options, &verification);
    terminal_progress_clear();
    if (args_flag(args, "json"))
        json_print(verification_to_json(problem, &verification));
    else
        report_verification(stdout, problem, &verification);
    return verification_ok(&verification) ? STATUS_OK : STATUS_REJECTED;
}

const struct command cmd_verify = {
    .name = "verify",
    .rank = 70,
    .operands = "PROBLEM",
    .summary = "Check a problem's inputs, answers and example submissions",
    .description =
        "Validates every input, checks the stored answers against the reference, and grades "
        "each example submission, which must earn the verdict of its folder or its Polygon "
        "tag. One whose language is not installed is skipped.\n\n"
        "In the matrix a dot is a passed test, and a letter the initial of another verdict.",
    .examples = "judge verify shark\njudge verify ./my-problem",
    .options =
        (const struct command_option[]){
            OPTIONS_PROBLEM, OPTION_JOBS, OPTION_JSON, OPTION_NO_SANDBOX, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = verify,
};
