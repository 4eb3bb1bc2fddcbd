/* Folders in the formats of judges that this one does not read. */
#pragma once

#include "problem/problem.h"

/* If the folder is in such a format, fills `err` with its name and returns true. */
bool other_judge_explain(const char *dir, struct error *err);
/* For a YAML file that names no tests: if it is such a format's own, says so in `err` and returns
 * true. */
bool other_judge_explain_file(const char *path, struct error *err);
/* Warns if a problem's folder, read in another format, is such a judge's or Polygon's too. */
void other_judge_warn_of_folder(struct problem *problem);
/* Warns if a folder that is used for its tests alone is, or lies directly in, a package that says
 * more about how to judge them. */
void other_judge_warn_of_tests(struct problem *problem, const char *dir);
