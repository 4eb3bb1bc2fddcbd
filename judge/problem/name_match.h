/* Finds the names of problems in the name of a file or folder, as people type them: in any letter
 * case, with any separators or none, and among other words. */
#pragma once

#include "problem/problem.h"

/* The ids, aliases and titles of problems, which it borrows. Zero-initialize it. */
struct problem_names {
    struct term *terms;
    size_t term_count;
    int problem_count; /* problems are numbered from 0 as they are added */
    int graded_count;  /* the first so many are being graded; the rest are only recognized */
};

enum match { MATCH_NONE, MATCH_PART, MATCH_WHOLE };

struct name_match {
    enum match match; /* MATCH_NONE also where two problems are named */
    int problem;
    bool is_short;    /* a name so short, such as "A" or "2", that it may be there by chance */
    const char *rest; /* the text without the problem's name */
};

void problem_names_add(struct problem_names *problems, const struct problem *problem, bool graded);
void problem_names_free(struct problem_names *problems);
/* name_match.rest is the text itself, or lives in the arena. */
struct name_match problem_names_find(const struct problem_names *problems, const char *text,
                                     struct arena *arena);
