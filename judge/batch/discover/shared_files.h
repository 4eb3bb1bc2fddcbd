/* Finds the files that are not a submitter's own work: those that the teacher handed out, and those
 * that most of the class has. Files are the same if they differ at most in their line ends. */
#pragma once

#include "batch/discover/submitters.h"

/* Sets `starter` and `shared` on the programs and headers of the class. `starter` may be NULL. */
void shared_files_mark(const struct class_files *class, const struct inventory *inventory,
                       const struct inventory *starter);
