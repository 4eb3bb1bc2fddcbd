/* What grading found. Strings are owned by the struct and may be NULL unless said otherwise. */
#pragma once

#include "model/diagnosis.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum verdict {
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_COUNT
};

const char *verdict_code(enum verdict verdict); /* "AC" */
const char *verdict_name(enum verdict verdict); /* "Accepted" */
bool verdict_parse(const char *code, enum verdict *verdict);

struct file_excerpt {
    char *name, *text;
};

/* Bounded excerpts that explain a failure: valid UTF-8, with control characters spelled out. */
struct evidence {
    char *input, *expected, *actual, *stderr_text;
    int64_t line, column; /* of the first difference in the output; 0 if there is none */
    char *expected_line, *actual_line;
    char *call;    /* of a function, with its arguments as literals; NULL for a whole program */
    char *command; /* as a shell would take it; NULL if there are no arguments */
    struct file_excerpt *files; /* the first few that the test put in the working folder */
    size_t file_count;
    char *input_file; /* the file in which `input` was given; NULL for standard input */
    /* The file that `expected`, `actual` and the difference are about; NULL for standard output. */
    char *output_file;
    char *stdout_text; /* what was printed, where `actual` is a file */
    char *hint;        /* what the run itself suggests; it is shown as the hint of the result */
};

/* How a program ended by itself. It is all zero if the program passed a limit of the sandbox, was
 * stopped or never ran, and for a test whose details are secret. */
struct program_end {
    bool exited;
    int exit_code; /* if it exited */
    int signal;    /* that killed it, or 0 */
};

struct test_result {
    char *name;
    bool sample;
    enum verdict verdict;
    int64_t time_ms, wall_ms, memory_kib;
    char *message;
    char *judge_message;            /* what a checker or interactor said for staff alone */
    bool has_score, score_is_share; /* from a checker: points, or a share of the test's worth */
    double score;
    struct evidence evidence; /* empty for AC */
    struct program_end end;
    struct diagnosis diagnosis;
};

struct group_result {
    char *name;
    enum verdict verdict;
    double score, max_score;
};

struct result {
    char *problem, *language, *isolation;
    enum verdict verdict;
    double score, max_score;     /* without points, the percentage of tests passed, and 100 */
    int64_t time_ms, memory_kib; /* the largest over the tests */
    int64_t time_limit_ms, memory_limit_kib; /* with the language's allowance */
    char *compile_output;
    char *message; /* why, for a JE or CE that no test explains */
    /* One line on why the build or the first failed test went wrong, where that can be seen. Any
     * name that the program or a test chose is in double quotes, so that it can be redacted. */
    char *hint;
    struct test_result *tests; /* those that ran, in order */
    size_t test_count;
    size_t test_total; /* all that the problem has */
    struct group_result *groups;
    size_t group_count;
};

void test_result_copy(struct test_result *copy, const struct test_result *test);
/* The message followed by the one for staff, or "". The caller frees it. */
char *test_result_full_message(const struct test_result *test);
void evidence_free(struct evidence *evidence); /* and leaves it empty */
void test_result_free(struct test_result *test);
/* For a secret test, drops all that came from its data or from what the program did with it. */
void test_result_redact(struct test_result *test);
void result_redact(struct result *result);
/* The first failed test that has the overall verdict, else the first failed test, else NULL. */
const struct test_result *result_first_failure(const struct result *result);
/* Whether the judge failed anywhere, even if another test decided the verdict. */
bool result_judge_failed(const struct result *result);
void result_free(struct result *result);
