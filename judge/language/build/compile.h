/* Turns a request into a folder that can be run, trying the row's fallbacks after a failure. */
#pragma once

#include "language/build/layout.h"
#include "language/toolchain/step.h"

struct compilation {
    const struct build_request *request;
    const struct language *language;
    const struct toolchain *toolchain;
    uint32_t fallbacks; /* a bit for each that is in force */
    int64_t spent_ms;   /* CPU time of all attempts */
};

/* Lays the request out under the fallbacks in force, with the toolchain's variables. */
enum build_outcome compile_layout(const struct compilation *compilation, struct layout *layout,
                                  struct buffer *output, struct error *err);
/* Fills the empty folder `destination` and an empty log, and leaves in force the fallbacks that the
 * log came from. A rejection stands only if the toolchain can build the row's own sample. */
enum step_outcome compile_run(struct compilation *compilation, const char *destination,
                              struct buffer *log, struct error *err);
