/* One command of a toolchain, run in a cell of its own under the limits for compiling. */
#pragma once

#include "language/toolchain/toolchain.h"

#define STEP_DEFAULT_TIME_MS 30000
#define STEP_ARGS_WORD "{compile_args}"

struct step {
    const struct recipe *recipe;
    const struct toolchain *toolchain;
    const struct bindings *bindings;
    const char *const *command;    /* to be expanded */
    const char *const *args;       /* in place of the word STEP_ARGS_WORD; NULL-ended, or NULL */
    const struct source *files;    /* put in the working folder; or NULL */
    const char *prepared_dir;      /* seen as {prepared}; or NULL */
    const char *output;            /* the folder that the command fills; or NULL */
    const char *destination;       /* where on the host to keep that; or NULL */
    int64_t time_ms, memory_bytes; /* 0 for the defaults */
    int64_t *spent_ms;             /* its CPU time is added here; or NULL */
};

enum step_outcome {
    STEP_DONE,
    STEP_REFUSED,  /* the command failed, and would again */
    STEP_DOUBTFUL, /* it failed in a way that the state of the machine may have had a part in */
    STEP_FAILED,   /* the judge failed: see err */
};

/* Fills an empty log with an excerpt of what the command printed, and any limit it exceeded. */
enum step_outcome step_run(const struct step *step, struct buffer *log, struct error *err);
/* Whether the log holds any of the texts, which are NULL-ended or NULL. */
bool step_log_has(const struct buffer *log, const char *const *texts);
