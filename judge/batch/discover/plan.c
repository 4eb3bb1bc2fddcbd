#include "batch/discover/plan.h"

#include "base/text/text.h"
#include "batch/discover/choice.h"

#include <stdlib.h>
#include <string.h>

static struct attribution *read_paths(const struct inventory *inventory,
                                      const struct problem_names *problems, int name_level,
                                      struct arena *arena)
{
    struct attribution *attributions = arena_calloc(arena, inventory->count, sizeof *attributions);
    for (size_t i = 0; i < inventory->count; i++) {
        const struct found_file *file = &inventory->files[i];
        attributions[i].path = file->path;
        attributions[i].program = file->language != NULL;
        attributions[i].executable = found_is_executable(file);
    }
    attribute_paths(problems, name_level, attributions, inventory->count, arena);
    return attributions;
}

static bool names_a_graded_problem(const struct attribution *attribution,
                                   const struct problem_names *problems)
{
    return attribution->match && attribution->problem < problems->graded_count;
}

/* Where no file is named after a problem being graded, a name such as "shark.cpp" says nothing: the
 * teacher's own problem may well be a version of that one. */
static bool names_are_in_use(const struct attribution *attributions, size_t count,
                             const struct problem_names *problems)
{
    for (size_t i = 0; i < count; i++)
        if (attributions[i].program && names_a_graded_problem(&attributions[i], problems))
            return true;
    return false;
}

static int problem_of(const struct attribution *attribution, const struct problem_names *problems,
                      bool names_in_use)
{
    if (names_a_graded_problem(attribution, problems))
        return attribution->problem;
    bool names_another = names_in_use && attribution->match == MATCH_WHOLE;
    if (problems->graded_count == 1 && !names_another)
        return 0;
    return -1;
}

static int compare_submitters(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = text_natural_compare(first->attribution->submitter, second->attribution->submitter);
    if (order == 0)
        order = strcmp(first->attribution->submitter, second->attribution->submitter);
    return order ? order : (first->file > second->file) - (first->file < second->file);
}

static const char *why_unused(const struct candidate *candidate)
{
    if (candidate->file->header)
        return "a header that no graded program beside it includes";
    return candidate->attribution->match ? "it is named after a problem that is not being graded"
                                         : "its path does not name one of the problems";
}

static void plan_submitter(struct plan *plan, struct inventory *inventory, struct candidate *files,
                           size_t count)
{
    const char *name = files->attribution->submitter;
    bool listed = false;
    size_t usable = 0;
    for (size_t i = 0; i < count; i++) {
        listed |=
            files[i].attribution->from_lms || (files[i].file->language && files[i].problem >= 0);
        if (!files[i].file->reason)
            files[usable++] = files[i];
    }
    if (listed) {
        *ARENA_PUSH(&plan->arena, plan->submitters, plan->submitter_count) =
            arena_strdup(&plan->arena, name);
        choose_picks(plan, inventory, files, usable);
    }
    for (size_t i = 0; i < usable; i++)
        if (!files[i].used && !files[i].file->reason)
            files[i].file->reason = why_unused(&files[i]);
}

struct plan plan_make(struct inventory *inventory, const struct problem_names *problems,
                      int name_level)
{
    struct plan plan = {0};
    AUTO_ARENA struct arena scratch = {0};
    size_t count = inventory->count;
    const struct attribution *attributions = read_paths(inventory, problems, name_level, &scratch);
    bool names_in_use = names_are_in_use(attributions, count, problems);
    struct candidate *all = arena_calloc(&scratch, count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (struct candidate){&inventory->files[i], &attributions[i],
                                    problem_of(&attributions[i], problems, names_in_use)};
    qsort(all, count, sizeof *all, compare_submitters);
    for (size_t start = 0, end = 0; start < count; start = end) {
        const char *name = all[start].attribution->submitter;
        while (end < count && strcmp(all[end].attribution->submitter, name) == 0)
            end++;
        plan_submitter(&plan, inventory, all + start, end - start);
    }
    return plan;
}

void plan_free(struct plan *plan)
{
    arena_free(&plan->arena);
}
