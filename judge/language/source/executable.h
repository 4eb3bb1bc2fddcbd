/* What a file's first bytes say about running it as it is. */
#pragma once

#include "base/buffer.h"
#include "model/source.h"

/* Machine code for any system, this one or not. */
bool executable_is_binary(const struct source_file *file);
/* Why this machine cannot run the file as a binary, for its submitter; NULL if it can. */
const char *executable_objection(const struct source_file *file);
/* The program that a #! line names, looking through `env`, or NULL. The caller frees. */
char *executable_interpreter(const struct source_file *file);
/* Whether a cell, which sees only the system's programs, has the one that a #! line names. */
bool executable_interpreter_exists(const char *name);
