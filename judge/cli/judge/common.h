/* What the commands share. A command is a file cli/judge/cmd_NAME.c that defines `const struct
 * command cmd_NAME`; the Makefile finds it. */
#pragma once

#include "cli/command/command.h"
#include "cli/command/encoding_option.h"
#include "grade/grade.h"

// clang-format off
#define OPTION_JSON {"json", 0, NULL, "print one JSON document"}
#define OPTION_JOBS {"jobs", 'j', "N", "use N cores (default: all that are available)"}
#define OPTION_NO_SANDBOX {"no-sandbox", 0, NULL, "go on even if this host cannot confine programs"}
#define OPTION_NO_DIAGNOSIS {"no-diagnosis", 0, NULL, "do not run a failure again to find its line"}
#define OPTION_COMPARISON \
    {"comparison", 0, "tokens|lines|exact|floats|prompts", \
     "how to compare; floats:1e-4 sets the tolerance"}
/* Read by cli_problem. */
#define OPTION_REFERENCE {"reference", 0, "FILE", "a correct program, in place of the problem's"}
#define OPTIONS_PROBLEM \
    {"tests", 0, "DIR|ARCHIVE", "take the tests from a folder, zip or tar"}, \
    {"time-limit", 0, "TIME", "CPU time per test, such as 2s or 500ms"}, \
    {"memory-limit", 0, "SIZE", "memory per test, such as 256MiB"}, \
    OPTION_COMPARISON, \
    {"check-memory", 0, NULL, "fail a C or C++ test on a memory error or a leak"}, \
    OPTION_ENCODING
/* Read by cli_submission. */
#define OPTIONS_SUBMISSION \
    {"lang", 0, "LANGUAGE", "the language, or a standard of it such as cpp20"}, \
    {"style", 0, "function|stdio", "a function or a whole program (default: detected)"}
// clang-format on

/* Opens the problem, or makes an empty one if name is NULL, applies OPTION_REFERENCE and
 * OPTIONS_PROBLEM, and prints its warnings. */
struct problem *cli_problem(const struct args *args, const char *name, struct error *err);
/* cli_problem for a command that grades nobody by the tests, which therefore need no answers. */
struct problem *cli_problem_for_inputs(const struct args *args, const char *name,
                                       struct error *err);
/* The two halves of cli_problem, for a command that changes the problem in between. */
struct problem *cli_open_problem(const struct args *args, const char *name, struct error *err);
bool cli_adjust_problem(const struct args *args, struct problem *problem, struct error *err);
/* Whether the reference is one that the user brought, and no setter has verified. */
bool cli_reference_is_users(const struct args *args, const struct problem *problem);
/* Makes one of the problem's own programs from a path that the user gave. */
bool cli_program(struct problem *problem, const char *path, struct problem_program *program,
                 struct error *err);
/* A file, a pipe, or standard input for "-", cleaned as a stored test would be. -1 on failure. */
int cli_open_input(const struct problem *problem, const char *path, struct error *err);
/* Applies OPTIONS_SUBMISSION. Unless path is NULL, loads it into `source`, which the submission
 * borrows. */
bool cli_submission(const struct args *args, const char *path, struct source *source,
                    struct submission *submission, struct error *err);
/* Says what was guessed or left out in choosing the program. A result has the same in its compiler
 * output, which is shown only beside a failure. */
void cli_note_guesses(const struct grader *grader, const struct submission *submission);
/* Applies OPTION_NO_SANDBOX and checks that programs can be run here. */
bool cli_sandbox(const struct args *args, struct error *err);
bool cli_jobs(const struct args *args, int *jobs, struct error *err);
enum diagnose_scope cli_diagnose_scope(const struct args *args); /* by OPTION_NO_DIAGNOSIS */
enum status cli_verdict_status(enum verdict verdict);
/* These write a command of this program for the user to run, quoted for a shell. */
void cli_begin_command(struct buffer *command, const char *name);
void cli_add_word(struct buffer *command, const char *word);
