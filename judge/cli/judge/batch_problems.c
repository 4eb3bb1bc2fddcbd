#include "cli/judge/batch_problems.h"

#include "base/files/file.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "course/course_file.h"
#include "problem/catalog.h"
#include "problem/formats/format.h"

#include <stdlib.h>
#include <string.h>

struct assignment_search {
    struct batch_problems *problems;
    const struct args *args;
    const char *id;
};

void batch_problems_free(struct batch_problems *problems)
{
    for (size_t i = 0; i < problems->count; i++)
        problem_free(problems->items[i]);
    free(problems->items);
    course_release(&problems->course);
}

bool batch_problems_have(const struct batch_problems *problems, const char *id)
{
    for (size_t i = 0; i < problems->count; i++)
        if (strcasecmp(problems->items[i]->id, id) == 0)
            return true;
    return false;
}

static bool open_problem(struct batch_problems *problems, const struct args *args, const char *name,
                         struct error *err)
{
    SCOPED(problem_release) struct problem *problem = cli_problem(args, name, err);
    if (!problem)
        return false;
    if (batch_problems_have(problems, problem->id))
        return error_set(err, FAULT_REQUEST, "the problem %s is given twice", problem->id);
    if (problem->test_count == 0)
        return error_set(err, FAULT_PROBLEM, "%s has no tests: give some with --tests",
                         problem->id);
    *ARRAY_PUSH(problems->items, problems->count) = TAKE(problem);
    return true;
}

static bool open_list(struct batch_problems *problems, const struct args *args, struct error *err)
{
    const char *list = args->operands[0];
    AUTO_STRLIST struct strlist names = {0};
    strlist_split(&names, list, file_is_regular(list) || file_is_directory(list) ? "" : ",");
    if (names.count == 0)
        return error_set(err, FAULT_REQUEST, "no problem is given");
    if (names.count > 1 && args_value(args, "tests"))
        return error_set(err, FAULT_REQUEST, "--tests holds the tests of one problem, not several");
    for (size_t i = 0; i < names.count; i++)
        if (!open_problem(problems, args, names.items[i] + strspn(names.items[i], " "), err))
            return false;
    return true;
}

/* By id, and else by alias. NULL if none is called so. */
static const struct problem *find_given(const struct batch_problems *problems, const char *name)
{
    name = path_basename(name);
    for (size_t i = 0; i < problems->count; i++)
        if (strcasecmp(problems->items[i]->id, name) == 0)
            return problems->items[i];
    for (size_t i = 0; i < problems->count; i++)
        for (const char *const *alias = problems->items[i]->aliases; alias && *alias; alias++)
            if (strcasecmp(*alias, name) == 0)
                return problems->items[i];
    return NULL;
}

/* Without an operand, --tests is the whole problem, as it is without a course. */
static bool open_tests_as(const struct assignment_search *search, const char *name,
                          struct error *err)
{
    if (search->problems->count > 0)
        return error_set(err, FAULT_REQUEST, "--tests holds the tests of one problem, not several");
    if (!open_problem(search->problems, search->args, NULL, err))
        return false;
    struct problem *problem = search->problems->items[0];
    problem->id = problem->title = arena_strdup(&problem->arena, name);
    return true;
}

static bool open_named_in_course(const struct assignment_search *search, const char *name,
                                 struct error *err)
{
    if (args_value(search->args, "tests"))
        return open_tests_as(search, name, err);
    AUTO_FREE char *folder = path_dirname(args_value(search->args, "course"));
    AUTO_FREE char *beside = path_join(folder, name);
    AUTO_FREE char *rival = strchr(name, '/') ? NULL : catalog_rival(beside, name);
    if (rival)
        terminal_note("warning: " CATALOG_YIELDED, beside, name);
    bool is_beside = *name != '/' && !rival && (strchr(name, '/') || format_recognized(beside));
    return open_problem(search->problems, search->args, is_beside ? beside : name, err);
}

/* A problem that is not graded is not looked for: next month's may not be written yet. */
static bool resolve(void *context, const char *assignment, const char *name, struct arena *arena,
                    struct assignment_problem *resolved, struct error *err)
{
    const struct assignment_search *search = context;
    const struct problem *problem = NULL;
    bool is_graded = strcasecmp(assignment, search->id) == 0;
    if (is_graded && search->args->operand_count > 1) {
        problem = find_given(search->problems, name);
    } else if (is_graded) {
        if (!open_named_in_course(search, name, err))
            return false;
        problem = search->problems->items[search->problems->count - 1];
    }
    resolved->id = arena_strdup(arena, problem ? problem->id : name);
    resolved->objective = problem && problem->minimize ? OBJECTIVE_MIN : OBJECTIVE_MAX;
    return true;
}

static bool fail_for_want_of_assignment(const struct course *course, const char *path,
                                        const char *id, struct error *err)
{
    AUTO_BUFFER struct buffer ids = {0};
    for (size_t i = 0; i < course->assignment_count; i++)
        buffer_printf(&ids, "%s%s", i ? ", " : "", course->assignments[i].id);
    const char *list = ids.size ? buffer_text(&ids) : "none";
    if (!*id)
        return error_set(err, FAULT_REQUEST, "--course needs --assignment; %s has %s", path, list);
    return error_set(err, FAULT_REQUEST, "%s has no assignment \"%.64s\"; it has %s", path, id,
                     list);
}

/* Moves the problem of this id to `place`. False if there is none from there on. */
static bool move_problem(struct batch_problems *problems, const char *id, size_t place)
{
    for (size_t i = place; i < problems->count; i++) {
        struct problem *problem = problems->items[i];
        if (strcmp(problem->id, id) != 0)
            continue;
        problems->items[i] = problems->items[place];
        problems->items[place] = problem;
        return true;
    }
    return false;
}

static bool take_assignment(struct batch_problems *problems, const struct assignment *whole,
                            struct error *err)
{
    struct assignment *graded = &problems->assignment;
    AUTO_BUFFER struct buffer left_out = {0};
    *graded = *whole;
    graded->problems = NULL;
    graded->problem_count = 0;
    graded->points = 0;
    for (size_t k = 0; k < whole->problem_count; k++) {
        const struct assignment_problem *problem = &whole->problems[k];
        if (!move_problem(problems, problem->id, graded->problem_count)) {
            buffer_printf(&left_out, "%s%s", left_out.size ? ", " : "", problem->id);
            continue;
        }
        *ARENA_PUSH(&problems->course->arena, graded->problems, graded->problem_count) = *problem;
        graded->points += problem->points;
    }
    if (graded->problem_count < problems->count)
        return error_set(err, FAULT_REQUEST, "%s is not a problem of the assignment %s",
                         problems->items[graded->problem_count]->id, whole->id);
    problems->partial = left_out.size > 0;
    if (problems->partial)
        terminal_note("the totals are of a part of %s, without %s", whole->id,
                      buffer_text(&left_out));
    return true;
}

static bool open_assignment(struct batch_problems *problems, const struct args *args,
                            struct error *err)
{
    const char *path = args_value(args, "course"), *given = args_value(args, "assignment");
    AUTO_FREE char *id = text_name(given ? given : "");
    struct assignment_search search = {problems, args, id};
    problems->course = course_load(path, &(struct problem_resolver){resolve, &search}, err);
    if (!problems->course)
        return false;
    for (size_t i = 0; i < problems->course->warnings.count; i++)
        terminal_note("warning: %s", problems->course->warnings.items[i]);
    const struct assignment *assignment = course_assignment(problems->course, id);
    if (!assignment)
        return fail_for_want_of_assignment(problems->course, path, id, err);
    return take_assignment(problems, assignment, err);
}

bool batch_problems_open(struct batch_problems *problems, const struct args *args,
                         struct error *err)
{
    bool has_course = args_value(args, "course") != NULL;
    if (!has_course && args_value(args, "assignment"))
        return error_set(err, FAULT_REQUEST, "--assignment needs --course");
    if (args->operand_count > 1 && !open_list(problems, args, err))
        return false;
    if (has_course)
        return open_assignment(problems, args, err);
    if (args->operand_count > 1)
        return true;
    if (!args_value(args, "tests"))
        return error_set(err, FAULT_REQUEST,
                         "give a problem and a folder or archive, or --tests DIR for the problem");
    return open_problem(problems, args, NULL, err);
}
