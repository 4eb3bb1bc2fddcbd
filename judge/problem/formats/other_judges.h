/* Folders in the formats of judges that this one does not read. They are looked for only to word an
 * error or a warning, so none of this can refuse a problem that loads. */
#pragma once

#include "problem/problem.h"

/* If the folder is in such a format, fills `err` with its name and returns true. */
bool other_judge_explain(const char *dir, struct error *err);
/* For a YAML file that is no problem file: if it is such a format's own, says so in `err`. */
void other_judge_explain_file(const char *path, struct error *err);
/* Warns if a folder that is used for its tests alone is, or lies directly in, a package that says
 * more about how to judge them. */
void other_judge_warn_of_tests(struct problem *problem, const char *dir);
