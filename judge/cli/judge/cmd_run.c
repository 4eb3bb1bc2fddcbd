#include "cli/judge/common.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "cli/judge/interrupt.h"
#include "cli/judge/run_input.h"
#include "cli/judge/run_reference.h"
#include "grade/diagnose/diagnose.h"
#include "model/result_json.h"
#include "problem/formats/format.h"
#include "report/gradescope.h"
#include "report/result_text.h"
#include "stress/stress.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAME_WIDTH = 40 };

struct display {
    bool rows;
    size_t name_width;
    size_t done, total;  /* tests */
    const char *verdict; /* its name, once it is settled; or NULL */
    struct test_result last_failure;
};

static void show_progress(const struct display *display)
{
    if (display->verdict)
        terminal_progress("%s; score still being worked out: %zu of %zu tests", display->verdict,
                          display->done, display->total);
    else
        terminal_progress("running: %zu of %zu tests done", display->done, display->total);
}

static void show_test(const struct test_result *test, size_t index, size_t total, void *context)
{
    struct display *display = context;
    if (display->rows) {
        terminal_progress_clear();
        report_test_row(stdout, test, display->name_width);
        fflush(stdout); /* or a pipe would show a failure only after the last test */
    }
    if (test->verdict != VERDICT_AC) {
        test_result_free(&display->last_failure);
        test_result_copy(&display->last_failure, test);
    }
    display->done = index + 1;
    display->total = total;
    show_progress(display);
}

/* This is part of the progress line, so it leaves nothing behind when the other tests are quick. */
static void show_settled(enum verdict verdict, void *context)
{
    struct display *display = context;
    display->verdict = verdict_name(verdict);
    bool explains = display->last_failure.verdict == verdict;
    if (display->rows)
        interrupt_report_verdict(verdict, explains ? &display->last_failure : NULL);
    terminal_progress_clear();
    show_progress(display);
}

static size_t widest_name(const struct problem *problem)
{
    size_t widest = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        size_t width = text_width(problem->tests[i].name);
        if (width > widest && width <= MAX_NAME_WIDTH)
            widest = width;
    }
    return widest;
}

static void suggest_stress(const struct args *args, const struct problem *problem,
                           const char *purpose)
{
    static const char *const passed_on[] = {"tests", "time-limit", "memory-limit", "comparison",
                                            "lang",  "style",      "encoding",     "reference"};
    AUTO_BUFFER struct buffer command = {0};
    cli_begin_command(&command, "stress");
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (args_value(args, passed_on[i])) {
            buffer_printf(&command, " --%s", passed_on[i]);
            cli_add_word(&command, args_value(args, passed_on[i]));
        }
    }
    if (args_flag(args, "check-memory"))
        cli_add_word(&command, "--check-memory");
    if (args_flag(args, "no-sandbox"))
        cli_add_word(&command, "--no-sandbox");
    if (problem->draft_input && !problem->reference.path)
        buffer_puts(&command, " --reference correct.cpp");
    if (args->operands[0][0] == '-' || args->operands[args->operand_count - 1][0] == '-')
        cli_add_word(&command, "--");
    for (size_t i = 0; i < args->operand_count; i++)
        cli_add_word(&command, args->operands[i]);
    printf("\n%s:\n  ", purpose);
    terminal_puts(stdout, command.data);
    putchar('\n');
}

/* These mistakes are the user's own, and must not pass for a fault of the submission. */
static bool check_usage(const struct args *args, const struct grader *grader, const char *path,
                        struct error *err)
{
    struct source no_files = {0};
    struct submission stated;
    if (!language_table_check(err) || !cli_submission(args, NULL, &no_files, &stated, err))
        return false;
    if (stated.language && !grader_language(grader, &stated, err))
        return false;
    if (stated.style == PROGRAM_STYLE_FUNCTION && !grader_problem(grader)->signature)
        return error_set(err, FAULT_REQUEST, "--style: the problem declares no function to call");
    if (access(path, R_OK) != 0)
        return error_errno(err, FAULT_REQUEST, "%s", path);
    return true;
}

static enum status refuse_submission(struct gradescope *gradescope, const struct error *err)
{
    gradescope_write_refusal(gradescope, err);
    return command_fail(err);
}

static enum status grade(const struct args *args, struct grader *grader, const char *path)
{
    struct error err;
    const struct problem *problem = grader_problem(grader);
    struct display display = {.rows = !args_flag(args, "json")};
    struct grade_options options = {
        .on_test = show_test, .on_settled = show_settled, .context = &display};
    struct request request = {.kind = REQUEST_GRADE,
                              .diagnose = cli_diagnose_scope(args),
                              .grade.fail_fast = args_flag(args, "fail-fast")};
    SCOPED(source_free) struct source source = {0};
    SCOPED(gradescope_close) struct gradescope gradescope = {0};
    if (!gradescope_open(&gradescope, args_value(args, "gradescope"), problem, &request, &err) ||
        !problem_check_interactor(problem, &err) || !check_usage(args, grader, path, &err) ||
        !cli_jobs(args, &options.jobs, &err))
        return command_fail(&err);
    if (!cli_submission(args, path, &source, &request.submission, &err))
        return refuse_submission(&gradescope, &err);
    if (!cli_sandbox(args, &err) || !run_check_reference(args, grader, &err))
        return command_fail(&err);

    display.name_width = widest_name(problem);
    SCOPED(result_free) struct result result = {0};
    terminal_progress("compiling %s", path);
    bool graded = grade_submission(grader, &request, &options, &result, &err);
    interrupt_restore();
    test_result_free(&display.last_failure);
    terminal_progress_clear();
    if (!graded)
        return refuse_submission(&gradescope, &err);

    if (display.rows && result.verdict == VERDICT_AC)
        cli_note_guesses(grader, &request.submission);
    if (display.rows)
        report_outcome(stdout, &result);
    fflush(stdout); /* the verdict does not wait for its diagnosis */
    terminal_progress("looking for the line at fault");
    diagnose_result(grader, &request, &result);
    terminal_progress_clear();
    if (display.rows)
        report_diagnoses(stdout, &result);
    else
        json_print(result_to_json(&result));
    if (!gradescope_write_result(&gradescope, &result, &err))
        return command_fail(&err);
    enum status status = cli_verdict_status(result.verdict);
    if (display.rows && problem->path && status == STATUS_REJECTED &&
        result.verdict != VERDICT_CE && stress_can_generate(problem))
        suggest_stress(args, problem, "To find the smallest input on which it fails");
    else if (display.rows && problem->draft_input && result.verdict == VERDICT_AC)
        suggest_stress(args, problem,
                       "The site has more tests. To search for an input on which it fails");
    return status;
}

static bool check_options(const struct args *args, struct error *err)
{
    static const char *const for_tests[] = {"tests", "fail-fast", "gradescope"};
    bool one_input = args_flag(args, "input");
    AUTO_FREE char *problem_file = path_join(args->operands[0], "problem.yaml");
    if (args->operand_count == 1 && !args_flag(args, "tests") && file_is_regular(problem_file))
        return error_set(err, FAULT_REQUEST, "%s is a problem: name the program to run after it",
                         args->operands[0]);
    if (!one_input && args->operand_count == 1 && !args_flag(args, "tests"))
        return error_set(
            err, FAULT_REQUEST,
            "give a problem and a file, or --tests DIR and a file, or --input FILE and a file");
    for (size_t i = 0; one_input && i < COUNT_OF(for_tests); i++)
        if (args_flag(args, for_tests[i]))
            return error_set(err, FAULT_REQUEST, "--input runs no tests, so --%s does not apply",
                             for_tests[i]);
    if (args_value_at(args, "input", 1))
        return error_set(err, FAULT_REQUEST,
                         "--input takes one input; give several as --tests DIR");
    return true;
}

static enum status run(const struct args *args)
{
    struct error err;
    const char *name = args->operand_count == 2 ? args->operands[0] : NULL;
    const char *path = args->operands[args->operand_count - 1];
    if (!check_options(args, &err))
        return command_fail(&err);
    bool one_input = args_flag(args, "input");
    SCOPED(problem_release)
    struct problem *problem =
        one_input ? cli_problem_for_inputs(args, name, &err) : cli_problem(args, name, &err);
    if (!problem) {
        enum status status = command_fail(&err);
        if (name && file_is_regular(name) && !format_recognized(name))
            terminal_note("the problem comes first, then the program; an input goes after --input");
        return status;
    }
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    if (!one_input)
        return grade(args, grader, path);
    if (!check_usage(args, grader, path, &err))
        return command_fail(&err);
    return run_input(args, grader, path);
}

const struct command cmd_run = {
    .name = "run",
    .rank = 1,
    .operands = "[PROBLEM] FILE",
    .summary = "Grade a source file, a project or an executable",
    .description =
        "Compiles FILE in a sandbox, runs it on every test of PROBLEM under its limits, and "
        "prints a verdict for each test and one overall: that of the first failing test. "
        "With --tests, no problem is needed. FILE may be a folder, a zip or a tar that holds a "
        "project, or a notebook.\n\n"
        "With --input, FILE runs on that one input, with or without a problem. What it prints "
        "goes to standard output, and the verdict to standard error. A reference answers that "
        "input, and each test that has no answer.\n\n"
        "A diagnosis after the verdict names the line at fault and the reason, if they can be "
        "found. For that, a C or C++ program runs again under the sanitizers.\n\n"
        "Verdicts: AC accepted, WA wrong answer, TLE time limit, MLE memory limit, OLE "
        "output limit, RE runtime error, CE compile error, JE a failure of the judge or "
        "the problem.",
    .examples = "judge run shark my.cpp\n"
                "judge run 13549 Main.java --fail-fast\n"
                "judge run --tests ./cases --time-limit 1s solution.py\n"
                "echo 5 17 | judge run my.cpp --input - --reference slow.py",
    .options =
        (const struct command_option[]){
            {"input", 0, "FILE", "run on this one input; - is standard input"},
            OPTION_REFERENCE,
            OPTIONS_PROBLEM,
            OPTIONS_SUBMISSION,
            OPTION_JOBS,
            {"fail-fast", 0, NULL, "stop at the first failing test"},
            {"gradescope", 0, "FILE", "write Gradescope's results.json"},
            OPTION_NO_DIAGNOSIS,
            OPTION_JSON,
            OPTION_NO_SANDBOX,
            {0}},
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
