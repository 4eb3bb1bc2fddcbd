#include "cli/judge/common.h"

#include "base/files/file.h"
#include "base/formats/json.h"
#include "grade/run/trial.h"
#include "problem/cases/test_data.h"
#include "report/result_text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef int opener(const struct problem *problem, const char *path, struct error *err);

static bool is_stdin(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* A comparison goes back over what it has read, so a pipe is first copied to a file. */
static int open_stream(const struct problem *problem, int from, const char *name, opener *open_file,
                       struct error *err)
{
    SCOPED(cache_close) struct cache_entry scratch = {0};
    if (!cache_scratch(&scratch, err))
        return -1;
    AUTO_FREE char *path = path_join(scratch.path, "stream");
    AUTO_CLOSE int to = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (to >= 0 && fd_copy(from, to))
        return open_file(problem, path, err);
    error_errno(err, FAULT_JUDGE, "cannot copy %s", name);
    return -1;
}

static int open_operand(const struct problem *problem, const char *path, opener *open_file,
                        struct error *err)
{
    if (is_stdin(path))
        return open_stream(problem, STDIN_FILENO, "standard input", open_file, err);
    struct stat info;
    bool is_stream =
        strcmp(path, "/dev/null") == 0 || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode));
    AUTO_CLOSE int stream = is_stream ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (stream < 0)
        return open_file(problem, path, err);
    return open_stream(problem, stream, path, open_file, err);
}

struct operands {
    const char *input, *expected, *actual; /* the first two may be NULL, but not both */
};

static bool check_usage(const struct args *args, const struct operands *operands, struct error *err)
{
    if (operands->input && !args_value(args, "problem"))
        return error_set(err, FAULT_REQUEST, "--input needs --problem");
    if (!operands->input && !operands->expected)
        return error_set(err, FAULT_REQUEST,
                         "give two files, EXPECTED and ACTUAL, or --problem and --input");
    if (is_stdin(operands->input) + is_stdin(operands->expected) + is_stdin(operands->actual) > 1)
        return error_set(err, FAULT_REQUEST, "only one file can be standard input");
    return true;
}

static bool check_problem(const struct problem *problem, const struct operands *operands,
                          struct error *err)
{
    if (problem->interactor.path || problem->passes > 1)
        return error_set(err, FAULT_REQUEST,
                         "%s is interactive or multi-pass, so it judges programs and not outputs",
                         problem->id);
    if (problem->checker_count > 0 && !operands->input)
        return error_set(err, FAULT_REQUEST, "the checker of %s needs --input", problem->id);
    if (!operands->expected && !problem->reference.path)
        return error_set(err, FAULT_REQUEST, "%s has no reference; give the EXPECTED file too%s",
                         problem->id,
                         problem->checker_count ? " (/dev/null if its checker needs none)" : "");
    return true;
}

/* Opens and validates the input. It is empty if path is NULL. */
static int open_input(const struct args *args, const struct problem *problem, struct trial *trial,
                      const char *path, struct error *err)
{
    if (!path) {
        int empty = fd_from_memory("", 0);
        if (empty < 0)
            error_errno(err, FAULT_JUDGE, "cannot make a file");
        return empty;
    }
    if (!cli_sandbox(args, err))
        return -1;
    AUTO_CLOSE int fd = open_operand(problem, path, test_data_input, err);
    if (fd < 0)
        return -1;
    enum validity validity = trial_validate(trial, fd, NULL, err);
    if (validity == INPUT_INVALID) {
        error_prepend(err, "%s", is_stdin(path) ? "standard input" : path);
        err->fault = FAULT_REQUEST;
    }
    if (validity == INPUT_INVALID || validity == INPUT_FAILED)
        return -1;
    return TAKE_FD(fd);
}

static bool judge_output(const struct args *args, const struct problem *problem,
                         const struct operands *operands, struct test_result *result,
                         struct error *err)
{
    SCOPED(grader_release) struct grader *grader = grader_new(problem);
    SCOPED(trial_release) struct trial *trial = trial_new(grader, NULL);
    AUTO_CLOSE int input = open_input(args, problem, trial, operands->input, err);
    if (input < 0)
        return false;
    const char *expected = operands->expected;
    AUTO_CLOSE int answer = expected ? open_operand(problem, expected, test_data_answer, err) : -1;
    if (expected && answer < 0)
        return false;
    AUTO_CLOSE int output = open_operand(problem, operands->actual, test_data_answer, err);
    if (output < 0)
        return false;
    /* A package keeps its checker's flags with its tests. The last is a secret one, if any is. */
    struct test_case test = {.name = "input"};
    if (problem->test_count > 0)
        test.checker_args = problem->tests[problem->test_count - 1].checker_args;
    trial_check(trial, &(struct trial_case){input, answer, &test}, output, result);
    if (!operands->input)
        free(TAKE(result->evidence.input));
    return true;
}

static json_t *position(int64_t value)
{
    return value > 0 ? json_integer(value) : json_null();
}

static void print_json(const struct test_result *result)
{
    const struct evidence *evidence = &result->evidence;
    json_print(json_pack("{ss so so so so so so}", "verdict", verdict_code(result->verdict),
                         "message", json_text(result->message ? result->message : ""), "line",
                         position(evidence->line), "column", position(evidence->column),
                         "expected_line", json_text(evidence->expected_line), "actual_line",
                         json_text(evidence->actual_line), "hint",
                         json_text(evidence->hint ? evidence->hint : "")));
}

static void print_text(const struct test_result *result)
{
    printf("%s%s %s%s\n", terminal_style(stdout, verdict_style(result->verdict)),
           verdict_code(result->verdict), verdict_name(result->verdict),
           terminal_style(stdout, STYLE_PLAIN));
    report_failure(stdout, result);
    report_hint(stdout, result->evidence.hint);
}

static enum status run(const struct args *args)
{
    const struct operands operands = {
        .input = args_value(args, "input"),
        .expected = args->operand_count == 2 ? args->operands[0] : NULL,
        .actual = args->operands[args->operand_count - 1],
    };
    struct error err;
    if (!check_usage(args, &operands, &err))
        return command_fail(&err);
    SCOPED(problem_release)
    struct problem *problem = cli_problem(args, args_value(args, "problem"), &err);
    SCOPED(test_result_free) struct test_result result = {0};
    if (!problem || !check_problem(problem, &operands, &err) ||
        !judge_output(args, problem, &operands, &result, &err))
        return command_fail(&err);
    if (args_flag(args, "json"))
        print_json(&result);
    else
        print_text(&result);
    return cli_verdict_status(result.verdict);
}

const struct command cmd_compare = {
    .name = "compare",
    .rank = 45,
    .operands = "[EXPECTED] ACTUAL",
    .summary = "Compare an output with an answer file or the reference's answer",
    .description =
        "Compares ACTUAL with EXPECTED, token by token unless --comparison says otherwise, and "
        "shows the first difference. One file may be -, for standard input.\n\n"
        "With --problem, that problem's comparison or checker decides. With --input as well, "
        "EXPECTED may be left out, and the problem's reference then gives the answer.",
    .examples = "judge compare 1.ans my.out\n"
                "judge compare --comparison floats:1e-4 1.ans my.out\n"
                "./my < 1.in | judge compare --problem shark --input 1.in -",
    .options =
        (const struct command_option[]){
            {"problem", 0, "PROBLEM", "judge as this problem does"},
            {"input", 0, "FILE", "the input for which ACTUAL was printed"},
            OPTION_COMPARISON,
            OPTION_ENCODING,
            OPTION_JSON,
            OPTION_NO_SANDBOX,
            {0},
        },
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
