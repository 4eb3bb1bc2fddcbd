#include "grade/tree_names.h"

#include "base/files/file.h"
#include "problem/name_match.h"

#include <sys/param.h>
#include <sys/stat.h>

static int match_path(const struct problem_names *names, const char *path)
{
    AUTO_ARENA struct arena arena = {0};
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    enum match best = MATCH_NONE;
    for (size_t i = 0; i < parts.count; i++) {
        AUTO_FREE char *stem = path_stem(parts.items[i]);
        enum match match = problem_names_find(names, stem, &arena).match;
        best = MAX(best, match);
    }
    return (int)best;
}

bool problem_gives_input(const struct problem *problem)
{
    if (problem->test_count == 0 || problem->input_name)
        return false;
    const struct test_case *test = problem->tests;
    struct stat status;
    if (test->input_path)
        return stat(test->input_path, &status) == 0 && status.st_size > 2; /* not just CRLF */
    return test->generator || (test->input_text && *test->input_text);
}

void tree_match_names(struct tree *tree, const struct problem *problem)
{
    SCOPED(problem_names_free) struct problem_names names = {0};
    problem_names_add(&names, problem, true);
    tree->input_given = problem_gives_input(problem);
    for (struct tree_file *file = tree->files; file < tree->files + tree->count; file++) {
        if (!file->competes)
            continue;
        file->name_match = match_path(&names, file->content.name + tree->top_length);
        file->has_problem_name = file->name_match == MATCH_WHOLE;
    }
}
