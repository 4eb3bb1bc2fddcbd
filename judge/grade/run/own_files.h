/* The source files that a run finds in its working folder. For this folder only. */
#pragma once

#include "grade/run/actor.h"

/* Adds a project's sources, where its language looks for them there, as in `source ./lib.sh`. */
bool own_files_add_sources(const struct trial *trial, struct file_set *files, struct error *err);
/* Adds the files that are included with the submission. Says too whether they name a call that
 * starts a process, as a runner does that keeps the submission apart from itself. */
bool own_files_add_included(const struct trial *trial, struct file_set *files,
                            bool *start_processes, struct error *err);
/* Adds the files of one of the problem's programs, if that is a folder. */
bool own_files_add_program(const struct trial *trial, const struct problem_program *spec,
                           struct file_set *files, struct error *err);
/* Adds the problem's resources, for any of its own programs but the reference. */
bool own_files_add_resources(const struct problem *problem, struct file_set *files,
                             struct error *err);
