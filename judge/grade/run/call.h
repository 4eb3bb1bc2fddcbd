/* One run of a program in function style: gives its driver the arguments, and turns what that wrote
 * into the text of the result. For a whole program these do nothing. For this folder only. */
#pragma once

#include "grade/run/actor.h"
#include "input/call/call.h"
#include "language/program.h"
#include "model/result.h"

/* Zero-initialize it. */
struct call {
    const struct signature *signature; /* NULL for a whole program */
    struct buffer arguments;           /* encoded */
    bool encoded;                      /* false for a driver that reads the text */
    struct buffer result;              /* encoded; empty if it is not known */
    enum call_outcome outcome;
};

/* Whether an input holds the function's arguments, which are then appended to `encoded`. */
bool call_check_input(const struct signature *signature, int input_fd, struct buffer *encoded,
                      struct error *err);

/* Whether it holds other arguments with the signature's `quotes` than without. */
bool call_input_has_two_readings(const struct signature *signature, int input_fd);

/* Adds a file of the arguments to `files`, which are the request's. Its stdin stays the test's
 * text, which the function may read. `signature` is the problem's, or NULL. */
bool call_begin(struct call *call, const struct signature *signature, const struct program *program,
                struct file_set *files, struct sandbox_request *request, struct error *err);
/* Puts the text of the result in place of the run's output. */
bool call_end(struct call *call, const struct sandbox_limits *limits, struct sandbox_result *run,
              struct error *err);
/* What the function gave, such as "a list with a cycle", if no answer can match that; else NULL. */
const char *call_fault(const struct call *call);
/* Rewrites the message of a WA as `f(1) gave 3, expected 2`. With a checker, its message takes the
 * place of the answer, which may be one of many. answer_fd may be -1. */
void call_explain(struct call *call, int answer_fd, int output_fd, bool by_checker,
                  struct test_result *result);
/* The call as people write it, shortened; NULL for a whole program. The caller frees it. */
char *call_text(const struct call *call);
void call_free(struct call *call);
