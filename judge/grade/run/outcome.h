/* What the end of a run means, before anyone looks at its output. */
#pragma once

#include "language/program.h"
#include "model/run_result.h"

/* AC if the program ended by itself within its limits with status 0. Otherwise *message, which the
 * caller frees, says what happened. */
enum verdict outcome_of(const struct program *program, const struct sandbox_result *run,
                        const struct sandbox_limits *limits, char **message);
/* outcome_of for a test that expects this exit code. Success in place of a failure is a WA. */
enum verdict outcome_expecting(int exit_code, const struct program *program,
                               const struct sandbox_result *run,
                               const struct sandbox_limits *limits, char **message);
/* Whether it ended by itself within its limits, with any status. */
bool outcome_is_exit(const struct sandbox_result *run);
/* How it ended by itself within its limits; else all zero. */
struct program_end outcome_end(const struct sandbox_result *run);
/* Whether it ran out of wall time, and was seen asleep for at least half of that limit. */
bool outcome_was_idle(const struct sandbox_result *run, const struct sandbox_limits *limits);
/* The limit that explains the verdict which a run was given. */
enum run_limit outcome_limit(enum verdict verdict, const struct sandbox_result *run);
