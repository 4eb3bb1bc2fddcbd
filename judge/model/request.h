/* What the judge is asked to do with a submission. Every front end builds one of these.
 *
 * A request borrows all that it points to, and a member left at zero has its default. A worker
 * process receives it through worker/wire.c, which must be taught any new member that is a pointer.
 * The queue refuses what it cannot store: see store_submit. */
#pragma once

#include "model/submission.h"

#include <stdint.h>

enum request_kind {
    REQUEST_GRADE,  /* run it on a problem's tests */
    REQUEST_RUN,    /* run it on one input */
    REQUEST_SEARCH, /* search for a counterexample */
};

/* Borrowed data that may hold NULs. */
struct bytes {
    const char *data;
    size_t size;
};

/* Limits on each run of the submission. One that is given is final: a slow language gets no
 * allowance on top of it. One left at 0 is the problem's, or the default if there is no problem. */
struct request_limits {
    int64_t time_ms; /* of CPU time */
    int64_t wall_ms; /* by default twice the CPU time, plus a second */
    int64_t memory_bytes, output_bytes, file_bytes;
    int threads;
    int64_t stack_bytes; /* by default the stack may grow as far as the memory limit */
    bool processes;      /* it may start processes, which count as threads do */
};

struct grade_parameters {
    bool fail_fast; /* stop at the first failing test, unless the problem is scored by groups */
};

/* How much a run's result keeps of the output and of the reference's answer. */
#define RUN_EXCERPT_BYTES (64 * KIB)
/* The longest input of a test that a run's result holds. */
#define RUN_TEST_INPUT_BYTES (16 * MIB)

/* Each file takes a descriptor while the program runs. */
#define RUN_MAX_FILES 200
/* Of the program's arguments, and of the compiler's. */
#define REQUEST_MAX_ARGS 1000
#define REQUEST_MAX_ARG_BYTES (32 * KIB) /* of all together */

struct run_parameters {
    struct bytes input;
    const char *test;    /* the test whose input takes the place of that, or NULL */
    bool with_reference; /* judge the output by the answer of the problem's reference, if any */
    bool whole_output;   /* keep more than RUN_EXCERPT_BYTES, and stderr as it was written */
    bool stderr_to_stdout;
    /* Without a reference, the lines that the output must have, but for blanks at their ends. Its
     * data is NULL if there are none to check. */
    struct bytes expected;
    int repeats; /* run it up to so many times, until it fails, and average its time and memory */
    /* Put in the working folder, and beside the source for the compiler. */
    const struct source_file *files;
    size_t file_count;
    /* The name of one of those, or NULL. bash runs it among them in place of a compiler, and what
     * it leaves there becomes the working folder. The submission must be a script. */
    const char *build_script;
};

#define SEARCH_DEFAULT_SEED 1
#define SEARCH_DEFAULT_BUDGET_MS 10000

struct search_parameters {
    bool has_seed;
    uint64_t seed;
    /* The time to search for, after compiling. The default applies only if max_runs is 0 too. */
    int64_t budget_ms;
    int64_t max_runs; /* the most inputs to search; 0 for no limit */
    bool skip_stored; /* leave the problem's tests out */
    /* Make no inputs from the problem's description. It is still used to validate and shrink. */
    bool skip_described;
    bool small_only;  /* only the tiny and small inputs of a description, for a slow reference */
    bool large_first; /* those come only after the first round, as another search has tried them */
};

/* Which failures may be run again to explain them: see grade/diagnose/diagnose.h. */
enum diagnose_scope {
    DIAGNOSE_NONE,
    DIAGNOSE_SAMPLES, /* not those on a problem's secret tests */
    DIAGNOSE_ALL,
};

struct request {
    enum request_kind kind;
    const char *user; /* who asks; NULL or "" where there are no users */
    /* The id by which a server knows the problem, and by which the result names it. NULL if there
     * is no problem, or to name it by the id that it gives itself. */
    const char *problem;
    struct submission submission;

    /* These three are for the submission alone, and not for the problem's own programs. */
    struct request_limits limits;
    const char *const *args;         /* NULL-ended, or NULL; they follow any that a test has */
    const char *const *compile_args; /* NULL-ended, or NULL; only for a run */

    enum diagnose_scope diagnose;

    /* Only the one for the request's kind is read. */
    struct grade_parameters grade;
    struct run_parameters run;
    struct search_parameters search;
};

uint64_t request_seed(const struct request *request);
/* A view of run.files, which is not to be changed or freed. */
struct source request_files(const struct request *request);
/* The size of its source, input and files together. */
int64_t request_bytes(const struct request *request);
/* Refuses file names that are unsafe or clash, and more files or arguments than a cell takes. */
bool request_check(const struct request *request, struct error *err);
