/* The inside of a grader, for this folder only. */
#pragma once

#include "base/files/watch.h"
#include "grade/grade.h"

#include <bsd/sys/queue.h>
#include <pthread.h>

struct grader {
    const struct problem *problem;
    struct file_watch *watch; /* over the files that the problem's digest covers */
    /* For each test, the index of the first test with the same files and arguments. */
    size_t *same_as;

    pthread_mutex_t programs_lock;
    LIST_HEAD(, built_program) programs;

    pthread_mutex_t time_limit_lock;
    int64_t derived_time_ms; /* 0 until it is known */
};

/* Whether the problem's programs that have been built are still as they were built. */
bool grader_programs_intact(struct grader *grader);
/* Whether an optional program cannot run here, for want of its language. */
bool grader_leaves_out(const struct problem_program *spec, struct error *why);
/* Adds the files of one of the problem's programs, with its constants filled in. */
bool grader_load_program(const struct grader *grader, const struct problem_program *spec,
                         struct source *source, struct error *err);
/* Adds the files that the problem includes with submissions in a language. */
bool grader_included(const struct grader *grader, const struct language *language,
                     struct source *included, struct error *err);

/* grader_project, with all that the request adds to the build. */
bool grader_request_project(const struct grader *grader, const struct request *request,
                            struct project *project, struct error *err);

enum build_variant {
    VARIANT_PLAIN,
    VARIANT_MEMORY_CHECK, /* with the sanitizers */
    VARIANT_DIAGNOSIS,    /* the same, and given up sooner */
};

enum build_outcome grader_build_variant(struct grader *grader, const struct project *project,
                                        enum program_style style, enum build_variant variant,
                                        struct program **program, struct buffer *output,
                                        struct error *err);
/* grader_build for a caller that has the project already. */
enum build_outcome grader_build_project(struct grader *grader, const struct project *project,
                                        enum program_style style, struct program **program,
                                        struct buffer *output, struct error *err);

/* An example as a submission, with the problem's constants filled in. It borrows `source`. */
bool grader_load_example(const struct grader *grader, const struct example *example,
                         struct source *source, struct submission *submission, struct error *err);
