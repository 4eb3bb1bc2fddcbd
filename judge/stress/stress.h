/* Submission + problem -> the smallest input found on which the submission fails.
 *
 * Inputs are tried in an order that depends only on the problem, the language and the seed, and the
 * first failure in that order is the one that is shrunk, so the number of jobs changes nothing but
 * the speed. */
#pragma once

#include "grade/grade.h"

#define STRESS_DEFAULT_SEED 1
#define STRESS_DEFAULT_BUDGET_MS 10000
#define STRESS_DEFAULT_SHRINK_MS 120000

/* Where an input came from. */
enum stress_stage {
    STAGE_TINY,      /* the description's inputs, enumerated from the simplest */
    STAGE_SMALL,     /* random, at the smallest sizes */
    STAGE_BOUNDARY,  /* sizes and values at their bounds */
    STAGE_GROWING,   /* random, at sizes up to the largest */
    STAGE_GENERATED, /* from a generator program */
    STAGE_STORED,    /* one of the problem's tests */
    STAGE_COUNT
};

extern const char *const stress_stage_names[STAGE_COUNT]; /* "tiny", "small" and so on */

enum stress_phase { PHASE_SEARCHING, PHASE_SHRINKING, PHASE_CONFIRMING };

struct stress_progress {
    enum stress_phase phase;
    int64_t runs; /* so far, in every phase */
    int64_t elapsed_ms;
    enum verdict verdict; /* past the search: how the submission fails */
    size_t input_size;    /* past the search: of the smallest failing input so far */
};

struct stress_options {
    uint64_t seed;
    int64_t
        budget_ms; /* for the search, after compiling; 0 for the default, unless max_runs is set */
    int64_t max_runs; /* the most inputs to search; 0 for no limit */
    /* A backstop on shrinking, which ordinarily ends by counting its own work; 0 for the default.
     */
    int64_t shrink_ms;
    int jobs;         /* 0 means 1 */
    bool skip_stored; /* leave the problem's tests out */
    bool
        skip_described; /* make no inputs from the description, which still validates and shrinks */
    bool small_only;    /* only the tiny and small inputs of a description, for a slow reference */
    /* Once set, the call ends after the runs under way, with what it has by then; or NULL. */
    const atomic_bool *cancel;
    /* Called after each run, from any thread, one call at a time; or NULL. */
    void (*on_progress)(const struct stress_progress *progress, void *context);
    void *context;
};

/* How far a counterexample was shrunk. */
enum shrink_end {
    SHRINK_MINIMAL,     /* no single simplification still fails that way */
    SHRINK_STOPPED,     /* it was cut short, by its cost or by `cancel` */
    SHRINK_UNAVAILABLE, /* nothing can vouch for, or answer, a changed input */
};

/* Owns its strings, which may be NULL. */
struct stress_result {
    char *problem, *language;
    uint64_t seed;
    bool found;
    /* How the counterexample fails. Otherwise CE, JE, or AC when nothing was found. */
    enum verdict verdict;
    char *message; /* more about the verdict */
    char *compile_output;

    int64_t runs;                /* inputs searched, up to and with the first that failed */
    int64_t tried[STAGE_COUNT];  /* the same, by stage */
    size_t largest_input;        /* in bytes */
    int64_t search_ms, total_ms; /* both after compiling */
    bool exhausted;              /* nothing was left to try */
    bool every_input;            /* and that was every input that the description allows */
    bool cancelled;
    int64_t unconfirmed; /* failures that did not happen again, and so were passed over */

    /* The counterexample; for a JE, the input that the problem failed on, if there was one. The
     * answer and the output have NULL data where there is none, as in an interactive problem. */
    struct buffer input, expected, actual; /* `actual` is cut at 1 MiB */
    struct test_result test;               /* the confirming run */
    char *origin;                          /* of the first failing input, for a person */
    size_t original_size;
    int64_t shrink_runs;
    enum shrink_end shrink_end;
    bool flaky; /* it fails on this input on some runs only */
};

/* Whether the problem has a way to make inputs beyond its tests, and to answer them. */
bool stress_can_generate(const struct problem *problem);

/* True with a result of any verdict, as grade() does. False if there is nothing to try or the
 * submission's language or style does not apply (FAULT_REQUEST or FAULT_PROBLEM). */
bool stress(struct grader *grader, const struct submission *submission,
            const struct stress_options *options, struct stress_result *result, struct error *err);
void stress_result_free(struct stress_result *result);
