/* How the judge speaks each convention: what a checker, interactor or validator is given, and what
 * its end means. For grade/ only. */
#pragma once

#include "grade/protocols/checker.h"

enum checker_decision { CHECKER_ACCEPTS, CHECKER_REJECTS, CHECKER_FAILS };

/* A finished run of a checker or an interactor. */
struct checker_run {
    const struct problem *problem;
    struct actor *checker;
    const struct sandbox_result *end;
    struct test_pass *pass;
};

struct protocol {
    int validator_success; /* the exit code by which a validator accepts an input */
    /* For the message about a program that exits with another code; or NULL. */
    const char *expected_codes;

    const char *const *arguments; /* a checker's or interactor's first ones; NULL-ended */
    bool output_on_stdin;         /* otherwise a checker finds the output in the file "output" */
    /* Adds what else it needs beside the files "input" and "answer"; or NULL. */
    void (*add_files)(const struct test_pass *pass, struct file_set *files);
    /* Asked only about a run that exited by itself, within its limits. */
    enum checker_decision (*decide)(const struct sandbox_result *end);
    /* Completes a result that has the decision as its verdict. It sets the messages, and may change
     * the verdict, add a score or ask for another pass. False if the checker broke the protocol. */
    bool (*read_feedback)(const struct checker_run *run, struct test_result *result,
                          struct error *err);
};

extern const struct protocol protocol_icpc, protocol_testlib, protocol_cms, protocol_hustoj,
    protocol_hustoj_upj;

const struct protocol *protocol_of(const struct problem_program *program);

/* The rest is for the protocols' own files. */

/* Replaces a message by an excerpt of the text. */
void protocol_set_message(char **message, const struct buffer *text);

struct score_syntax {
    bool is_share;     /* from 0 to 1 of the test's points, not the points themselves */
    bool text_follows; /* other words may come after the number */
};

/* Gives the result the score with which the text starts. */
bool protocol_read_score(const struct checker_run *run, const char *text,
                         struct score_syntax syntax, struct test_result *result, struct error *err);
/* Gives the result a share of the test's points, as a number from 0 to 100. */
bool protocol_read_percent(const struct checker_run *run, const char *text,
                           struct test_result *result, struct error *err);
/* For conventions in which the score decides: no credit is WA, and where there are no points to
 * earn, so is any but full credit. */
bool protocol_judge_by_score(const struct checker_run *run, struct test_result *result,
                             struct error *err);
/* Whether a line of the log is a runtime's report of a crash. The search ends at a line that starts
 * with one of `stops`, which may be NULL. */
bool protocol_shows_crash(const struct sandbox_result *end, const char *const *stops);
/* Whether points are to be ignored, because the user replaced the tests of a scored problem. */
bool protocol_ignores_points(const struct problem *problem);
