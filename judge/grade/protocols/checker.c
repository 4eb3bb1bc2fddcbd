#include "grade/protocols/checker.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ICPC_ACCEPT = 42, ICPC_REJECT = 43 };
enum {
    TESTLIB_OK,
    TESTLIB_WRONG,
    TESTLIB_FORMAT,
    TESTLIB_FAIL,
    TESTLIB_LEFTOVER,
    TESTLIB_POINTS = 7,
    TESTLIB_EOF
};

static const char partial_prefix[] = "partially correct (";

static bool is_icpc(const struct actor *checker)
{
    return checker->spec->convention == CONVENTION_ICPC;
}

void checker_prepare(const struct trial *trial, const struct actor *checker,
                     const struct pass *pass, int output_fd, struct checker_call *call)
{
    file_set_add(&call->files, "input", pass->input_fd);
    file_set_add(&call->files, "answer", pass->answer_fd);
    if (is_icpc(checker)) {
        strlist_extend(&call->argv, (const char *[]){"input", "answer", "feedback/", NULL});
        file_set_add(&call->files, "feedback/", -1);
        for (size_t i = 0; i < pass->feedback.count; i++)
            file_set_add(&call->files, pass->feedback.files[i].name, pass->feedback.files[i].fd);
    } else {
        /* An interactor writes "output", its log, which a checker then reads. */
        strlist_extend(&call->argv, (const char *[]){"input", "output", "answer", NULL});
        if (output_fd >= 0)
            file_set_add(&call->files, "output", output_fd);
    }
    strlist_extend(&call->argv, checker->spec->args);
    strlist_extend(&call->argv, pass->test ? pass->test->checker_args : NULL);
    call->request = (struct sandbox_request){
        .argv = strlist_vector(&call->argv),
        .limits = trial_helper_limits(trial),
        .stdin_fd = is_icpc(checker) ? output_fd : -1,
        .stdout_fd = -1,
        .files = call->files.files,
        .file_count = call->files.count,
        .keep_files = true,
    };
}

void checker_call_free(struct checker_call *call)
{
    strlist_free(&call->argv);
    file_set_free(&call->files);
}

/* testlib's _pc(n) exits with n, so only the message tells it from the other ends. */
static const char *partial_credit(const struct sandbox_result *run)
{
    const char *log = buffer_text(&run->stderr_text);
    return text_starts_with(log, partial_prefix) ? log + strlen(partial_prefix) : NULL;
}

/* Runtimes end a program that crashes with 1 or 2, which must not read as WA. A message in
 * testlib's words is a rejection whatever follows, since that may quote the submission. */
static bool shows_crash(const char *log)
{
    static const char *const reports[] = {
        "Traceback (most recent call last):", "Exception in thread ", "Node.js v", "goroutine 1 ["};
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (text_starts_with(line, "wrong answer") || text_starts_with(line, "wrong output format"))
            return false;
        for (size_t i = 0; i < COUNT_OF(reports); i++)
            if (text_starts_with(line, reports[i]))
                return true;
    }
    return false;
}

bool checker_rejected(const struct actor *checker, const struct sandbox_result *run)
{
    int code = run->exit_code;
    if (!outcome_is_exit(run))
        return false;
    if (is_icpc(checker))
        return code == ICPC_REJECT;
    if (shows_crash(buffer_text(&run->stderr_text)))
        return false;
    return !partial_credit(run) && (code == TESTLIB_WRONG || code == TESTLIB_FORMAT ||
                                    code == TESTLIB_LEFTOVER || code == TESTLIB_EOF);
}

static void set_message(struct test_result *result, const struct buffer *text)
{
    size_t size = text->size;
    while (size > 0 && strchr(" \t\r\n", text->data[size - 1]))
        size--;
    free(result->message);
    result->message = excerpt_of_log(text->data, size);
}

static bool parse_score(const struct actor *checker, const char *text, bool is_share, bool whole,
                        struct test_result *result, struct error *err)
{
    char *end;
    result->score = strtod(text, &end);
    result->has_score = true;
    result->score_is_share = is_share;
    if (end == text || (whole && end[strspn(end, " \t\r\n")]) || !isfinite(result->score) ||
        (is_share && (result->score < 0 || result->score > 1)))
        return error_set(err, FAULT_JUDGE, "the %s gave a score that is no number%s\n%.40s",
                         checker->role, is_share ? " from 0 to 1" : "", text);
    return true;
}

/* Tests that the user brings to a scored problem earn no points. */
static bool drops_scores(const struct problem *problem)
{
    return problem->with_own_tests && problem->with_own_tests->scored;
}

static bool read_icpc_score(const struct problem *problem, struct actor *checker,
                            struct test_result *result, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    bool has_points = actor_read_file(checker, "feedback/score.txt", &text);
    bool has_share = actor_read_file(checker, "feedback/score_multiplier.txt", &text);
    if ((!has_points && !has_share) || drops_scores(problem))
        return true;
    const char *fault = has_points && has_share         ? "both score.txt and score_multiplier.txt"
                        : result->verdict != VERDICT_AC ? "a score for an output that it rejects"
                        : !problem->scored              ? "a score, but the problem is not scored"
                                                        : NULL;
    if (fault)
        return error_set(err, FAULT_JUDGE, "the %s wrote %s", checker->role, fault);
    return parse_score(checker, buffer_text(&text), has_share, true, result, err);
}

/* The feedback folder lasts from pass to pass, less the next input. */
static bool carry_feedback(struct actor *checker, struct pass *pass, struct error *err)
{
    SCOPED(cache_close) struct cache_entry scratch = {0};
    if (!cache_scratch(&scratch, err) ||
        !sandbox_copy_out(checker->cell, "feedback", scratch.path, err))
        return false;
    AUTO_FREE char *next = path_join(scratch.path, "nextpass.in");
    pass->next_input_fd = file_open(next, err);
    file_set_free(&pass->feedback);
    return pass->next_input_fd >= 0 && tree_remove(next) &&
           file_set_add_tree(&pass->feedback, "feedback/", scratch.path, err);
}

static bool conclude_icpc(const struct problem *problem, struct actor *checker, struct pass *pass,
                          struct test_result *result, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    actor_read_file(checker, "feedback/teammessage.txt", &text);
    if (text.size > 0 && text.data[text.size - 1] != '\n')
        buffer_putc(&text, '\n');
    actor_read_file(checker, "feedback/judgemessage.txt", &text);
    if (text.size > 0)
        set_message(result, &text);

    AUTO_CLOSE int next = sandbox_open_file(checker->cell, "feedback/nextpass.in");
    if (next < 0)
        return read_icpc_score(problem, checker, result, err);
    if (result->verdict != VERDICT_AC)
        return error_set(err, FAULT_JUDGE, "the %s rejects, yet wrote nextpass.in", checker->role);
    return carry_feedback(checker, pass, err);
}

static bool conclude_testlib(const struct problem *problem, const struct actor *checker,
                             const struct sandbox_result *run, struct test_result *result,
                             struct error *err)
{
    const char *log = buffer_text(&run->stderr_text), *percent = partial_credit(run);
    if (percent) {
        AUTO_FREE char *share = xasprintf("%g", strtod(percent, NULL) / 100);
        if (!parse_score(checker, share, true, true, result, err))
            return false;
    } else if (run->exit_code == TESTLIB_POINTS) {
        const char *points = strstr(log, "points ");
        if (!parse_score(checker, points ? points + strlen("points ") : log, false, false, result,
                         err))
            return false;
    }
    /* A scoring checker commonly rejects by giving no credit. */
    if (result->has_score && result->score == 0)
        result->verdict = VERDICT_WA;
    if (result->verdict == VERDICT_WA || (drops_scores(problem) && !result->score_is_share))
        result->has_score = false;
    /* Where there are no points to earn, only full marks pass. */
    if (result->has_score && !problem->scored) {
        if (!result->score_is_share)
            return error_set(err, FAULT_JUDGE, "the %s gave points, but the problem is not scored",
                             checker->role);
        result->verdict = result->score == 1 ? VERDICT_AC : VERDICT_WA;
        result->has_score = false;
    }
    return true;
}

bool checker_conclude(const struct trial *trial, struct actor *checker,
                      const struct checker_call *call, const struct sandbox_result *run,
                      struct pass *pass, struct test_result *result, struct error *err)
{
    int code = run->exit_code;
    bool accepted =
        outcome_is_exit(run) &&
        (is_icpc(checker) ? code == ICPC_ACCEPT
                          : code == TESTLIB_OK || code == TESTLIB_POINTS || partial_credit(run));
    if (!accepted && !checker_rejected(checker, run))
        return actor_failed(checker, run, &call->request.limits, err);
    result->verdict = accepted ? VERDICT_AC : VERDICT_WA;
    set_message(result, &run->stderr_text);
    if (!(is_icpc(checker) ? conclude_icpc(trial->problem, checker, pass, result, err)
                           : conclude_testlib(trial->problem, checker, run, result, err)))
        return false;
    if (result->verdict == VERDICT_WA && !result->message)
        result->message = xasprintf("rejected by the %s", checker->role);
    return true;
}

static bool run_checker(struct trial *trial, const struct problem_program *spec, struct pass *pass,
                        int output_fd, struct test_result *result, struct error *err)
{
    struct actor *checker = trial_actor(trial, spec, "checker", err);
    if (!checker)
        return false;
    SCOPED(checker_call_free) struct checker_call call = {0};
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    checker_prepare(trial, checker, pass, output_fd, &call);
    return actor_run(checker, &call.request, &run, err) &&
           checker_conclude(trial, checker, &call, &run, pass, result, err);
}

static bool compare_output(const struct problem *problem, const struct pass *pass, int output_fd,
                           struct test_result *result, struct error *err)
{
    struct comparison comparison = problem->comparison;
    struct difference difference;
    if (pass->test && pass->test->checker_args &&
        !comparison_apply_icpc_flags(pass->test->checker_args, &comparison, err))
        return false;
    if (!compare_files(&comparison, pass->answer_fd, output_fd, &difference, err))
        return false;
    result->verdict = difference.found ? VERDICT_WA : VERDICT_AC;
    if (difference.found) {
        result->message = xstrdup(difference.message);
        result->evidence = (struct evidence){
            .expected = excerpt_of_file(pass->answer_fd, difference.expected_offset),
            .actual = excerpt_of_file(output_fd, difference.actual_offset),
            .line = difference.line,
            .column = difference.column,
            .expected_line = xstrdup(difference.expected_line),
            .actual_line = xstrdup(difference.actual_line),
        };
    }
    return true;
}

/* A copy without the blanks that end a line, and the whitespace that ends the file; or -1. */
static int trimmed_copy(int fd)
{
    AUTO_BUFFER struct buffer text = {0};
    /* The copy's size: as it is, less its last blanks, and less all its last whitespace. */
    size_t size = 0, kept = 0, filled = 0;
    if (!fd_read_at(fd, 0, SIZE_MAX, &text))
        return -1;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        size = byte == '\n' ? kept : size;
        text.data[size++] = byte;
        kept = byte == ' ' || byte == '\t' || byte == '\r' ? kept : size;
        filled = kept == size && byte != '\n' ? size : filled;
    }
    return fd_from_memory(buffer_text(&text), filled);
}

static bool run_checker_trimmed(struct trial *trial, const struct problem_program *spec,
                                struct pass *pass, int output_fd, struct test_result *result,
                                struct error *err)
{
    AUTO_CLOSE int output = trimmed_copy(output_fd);
    AUTO_CLOSE int answer = trimmed_copy(pass->answer_fd);
    if (output < 0 || answer < 0)
        return error_errno(err, FAULT_JUDGE, "cannot hold an output for the checker");
    struct pass trimmed = {pass->test, pass->input_fd, answer, .next_input_fd = -1};
    return run_checker(trial, spec, &trimmed, output, result, err);
}

bool check_output(struct trial *trial, struct pass *pass, int output_fd, struct test_result *result,
                  struct error *err)
{
    const struct problem *problem = trial->problem;
    if (problem->checker_count == 0)
        return compare_output(problem, pass, output_fd, result, err);
    result->verdict = VERDICT_AC;
    for (size_t i = 0;
         i < problem->checker_count && result->verdict == VERDICT_AC && pass->next_input_fd < 0;
         i++)
        if (!(problem->checker_trims ? run_checker_trimmed : run_checker)(
                trial, &problem->checkers[i], pass, output_fd, result, err))
            return false;
    return true;
}
