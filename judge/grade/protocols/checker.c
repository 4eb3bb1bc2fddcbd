#include "grade/protocols/checker.h"

#include "base/files/file.h"
#include "grade/hint.h"
#include "grade/protocols/protocol.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"
#include "grade/run/own_files.h"
#include "problem/cases/test_data.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool checker_prepare(const struct trial *trial, const struct actor *checker,
                     const struct test_pass *pass, int output_fd, struct checker_call *call,
                     struct error *err)
{
    const struct protocol *protocol = protocol_of(checker->spec);
    if (!own_files_add_resources(trial->problem, &call->files, err))
        return false;
    file_set_add(&call->files, "input", pass->input_fd);
    file_set_add(&call->files, "answer", pass->answer_fd);
    if (output_fd >= 0 && !protocol->output_on_stdin)
        file_set_add(&call->files, "output", output_fd);
    if (protocol->add_files)
        protocol->add_files(pass, &call->files);
    strlist_extend(&call->argv, protocol->arguments);
    strlist_extend(&call->argv, checker->spec->args);
    strlist_extend(&call->argv, pass->test ? pass->test->checker_args : NULL);
    call->request = (struct sandbox_request){
        .argv = strlist_vector(&call->argv),
        .limits = trial_helper_limits(trial),
        .stdin_fd = protocol->output_on_stdin ? output_fd : -1,
        .stdout_fd = -1,
        .files = call->files.files,
        .file_count = call->files.count,
        .keep_files = true,
    };
    return true;
}

void checker_call_free(struct checker_call *call)
{
    strlist_free(&call->argv);
    file_set_free(&call->files);
}

static enum checker_decision decision_of(const struct actor *checker,
                                         const struct sandbox_result *run)
{
    if (!outcome_is_exit(run))
        return CHECKER_FAILS;
    return protocol_of(checker->spec)->decide(run);
}

bool checker_rejected(const struct actor *checker, const struct sandbox_result *run)
{
    return decision_of(checker, run) == CHECKER_REJECTS;
}

bool checker_conclude(const struct trial *trial, struct actor *checker,
                      const struct checker_call *call, const struct sandbox_result *run,
                      struct test_pass *pass, struct test_result *result, struct error *err)
{
    enum checker_decision decision = decision_of(checker, run);
    if (decision == CHECKER_FAILS)
        return actor_failed(checker, run, &call->request.limits, err);
    result->verdict = decision == CHECKER_ACCEPTS ? VERDICT_AC : VERDICT_WA;
    struct checker_run finished = {trial->problem, checker, run, pass};
    if (!protocol_of(checker->spec)->read_feedback(&finished, result, err))
        return false;
    if (result->verdict == VERDICT_WA && !result->message)
        result->message = xasprintf("rejected by the %s", checker->role);
    return true;
}

static bool run_checker(struct trial *trial, const struct problem_program *spec,
                        struct test_pass *pass, int output_fd, struct test_result *result,
                        struct error *err)
{
    struct actor *checker = trial_actor(trial, spec, "checker", err);
    if (!checker)
        return false;
    SCOPED(checker_call_free) struct checker_call call = {0};
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    if (!checker_prepare(trial, checker, pass, output_fd, &call, err))
        return false;
    if (!actor_run(checker, &call.request, &run, err))
        return false;
    return checker_conclude(trial, checker, &call, &run, pass, result, err);
}

bool compare_to_result(const struct comparison *comparison, int answer_fd, int output_fd,
                       struct test_result *result, struct error *err)
{
    struct difference difference;
    if (!compare_files(comparison, answer_fd, output_fd, &difference, err))
        return false;
    result->verdict = difference.found ? VERDICT_WA : VERDICT_AC;
    if (difference.found) {
        result->message = xstrdup(difference.message);
        result->evidence = (struct evidence){
            .expected = excerpt_of_file(answer_fd, difference.expected_offset),
            .actual = excerpt_of_file(output_fd, difference.actual_offset),
            .line = difference.line,
            .column = difference.column,
            .expected_line = xstrdup(difference.expected_line),
            .actual_line = xstrdup(difference.actual_line),
        };
    }
    return true;
}

static bool compare_output(const struct problem *problem, const struct test_pass *pass,
                           int output_fd, struct test_result *result, struct error *err)
{
    struct comparison comparison = problem->comparison;
    if (pass->test && pass->test->plain_text)
        comparison = comparison_of_text(&comparison);
    if (pass->test && pass->test->checker_args &&
        !comparison_apply_icpc_flags(pass->test->checker_args, &comparison, err))
        return false;
    if (!compare_to_result(&comparison, pass->answer_fd, output_fd, result, err))
        return false;
    if (result->verdict == VERDICT_AC)
        return true;

    /* The output's encoding is looked at only now, which spares right outputs a second reading. */
    AUTO_CLOSE int converted = test_data_output(problem, pass->test, pass->answer_fd, output_fd);
    if (converted >= 0) {
        output_fd = converted;
        free(TAKE(result->message));
        evidence_free(&result->evidence);
        if (!compare_to_result(&comparison, pass->answer_fd, output_fd, result, err))
            return false;
    }
    if (result->verdict == VERDICT_WA)
        result->evidence.hint = hint_about_prompts(&comparison, pass->answer_fd, output_fd);
    return true;
}

/* The size of the text without any of the given bytes at its end. */
static size_t size_without_trailing(const char *text, size_t size, const char *bytes)
{
    while (size > 0 && text[size - 1] && strchr(bytes, text[size - 1]))
        size--;
    return size;
}

/* A copy without the blanks that end a line, and the whitespace that ends the file; or -1. */
static int trimmed_copy(int fd)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!fd_read_at(fd, 0, SIZE_MAX, &text))
        return -1;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n')
            size = size_without_trailing(text.data, size, " \t\r");
        text.data[size++] = text.data[i];
    }
    return fd_from_memory(buffer_text(&text), size_without_trailing(text.data, size, " \t\r\n"));
}

static bool run_checker_trimmed(struct trial *trial, const struct problem_program *spec,
                                struct test_pass *pass, int output_fd, struct test_result *result,
                                struct error *err)
{
    AUTO_CLOSE int output = trimmed_copy(output_fd);
    AUTO_CLOSE int answer = trimmed_copy(pass->answer_fd);
    if (output < 0 || answer < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold an output for the checker");
    struct test_pass trimmed = {pass->test, pass->input_fd, answer, .next_input_fd = -1};
    return run_checker(trial, spec, &trimmed, output, result, err);
}

bool check_output(struct trial *trial, struct test_pass *pass, int output_fd,
                  struct test_result *result, struct error *err)
{
    const struct problem *problem = trial->problem;
    if (pass->test && pass->test->ignore_output) {
        result->verdict = VERDICT_AC;
        return true;
    }
    if (problem->checker_count == 0)
        return compare_output(problem, pass, output_fd, result, err);
    AUTO_CLOSE int converted = test_data_output(problem, pass->test, pass->answer_fd, output_fd);
    if (converted >= 0)
        output_fd = converted;
    result->verdict = VERDICT_AC;
    for (size_t i = 0; i < problem->checker_count; i++) {
        const struct problem_program *spec = &problem->checkers[i];
        bool ran;
        if (problem->checker_trims)
            ran = run_checker_trimmed(trial, spec, pass, output_fd, result, err);
        else
            ran = run_checker(trial, spec, pass, output_fd, result, err);
        if (!ran)
            return false;
        if (result->verdict != VERDICT_AC || pass->next_input_fd >= 0)
            break;
    }
    return true;
}
