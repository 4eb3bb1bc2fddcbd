/* reference, checker, interactor, passes, generators and validators. */
#include "problem/formats/native/sections.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "problem/testlib.h"

#include <string.h>

enum { MAX_PASSES = 100, MAX_PROGRAMS = 1000 };

#define PROGRAM_KEYS "path", "language", "entry", "args"

struct native_role {
    const char *const *keys;
    unsigned conventions;             /* its enum convention_role, or 0 if it has no convention */
    enum convention usual_convention; /* unless the source includes testlib.h */
};

static const struct native_role reference_role = {
    .keys = (const char *const[]){PROGRAM_KEYS, "solver", NULL},
};
static const struct native_role generator_role = {
    .keys = (const char *const[]){PROGRAM_KEYS, "fixed", NULL},
};
static const struct native_role validator_role = {
    .keys = (const char *const[]){PROGRAM_KEYS, "convention", NULL},
    .conventions = FOR_VALIDATORS,
    .usual_convention = CONVENTION_PLAIN,
};
static const struct native_role checker_role = {
    .keys = (const char *const[]){PROGRAM_KEYS, "convention", NULL},
    .conventions = FOR_CHECKERS,
    .usual_convention = CONVENTION_ICPC,
};
static const struct native_role interactor_role = {
    .keys = (const char *const[]){PROGRAM_KEYS, "convention", NULL},
    .conventions = FOR_INTERACTORS,
    .usual_convention = CONVENTION_ICPC,
};

static bool read_solver(struct problem *problem, const struct yaml_node *node, const char **path,
                        struct error *err)
{
    AUTO_FREE char *dir = path_join(host_libexec_dir(), "solvers");
    AUTO_STRLIST struct strlist names = {0};
    int index = 0;
    if (!dir_list(dir, &names, err))
        return yaml_fail(node, err, "cannot find the built-in solvers: %s", err->message);
    if (!yaml_choice(node, strlist_vector(&names), &index, err))
        return false;
    *path = arena_printf(&problem->arena, "%s/%s", dir, names.items[index]);
    return true;
}

static bool read_location(struct problem *problem, const struct yaml_node *node, const char **path,
                          struct error *err)
{
    const struct yaml_node *given = node;
    if (node->kind == YAML_MAP && !native_get_either(node, "path", "solver", &given, err))
        return false;
    if (!given)
        return yaml_fail(node, err, "a program needs a \"path\"");
    if (yaml_get(node, "solver"))
        return read_solver(problem, given, path, err);
    return native_read_path(problem, given, path, err);
}

static bool read_convention(const struct native_role *role, const struct yaml_node *node,
                            struct problem_program *program, struct error *err)
{
    if (!role->conventions)
        return true;
    if (!node) {
        program->convention =
            testlib_is_used(program->path) ? CONVENTION_TESTLIB : role->usual_convention;
        return true;
    }
    const char *names[CONVENTION_COUNT + 1] = {0};
    enum convention choices[CONVENTION_COUNT] = {0};
    int count = 0, chosen = 0;
    for (enum convention convention = 0; convention < CONVENTION_COUNT; convention++) {
        if (!(conventions[convention].roles & role->conventions))
            continue;
        names[count] = conventions[convention].name;
        choices[count++] = convention;
    }
    if (!yaml_choice(node, names, &chosen, err))
        return false;
    program->convention = choices[chosen];
    return true;
}

/* A list is taken as it is, and one string is split at its blanks. */
static bool read_program(struct problem *problem, const struct native_role *role,
                         const struct yaml_node *node, struct problem_program *program,
                         struct error *err)
{
    if (!node)
        return true;
    if (node->kind == YAML_MAP && !yaml_check_keys(node, role->keys, err))
        return false;
    if (!read_location(problem, node, &program->path, err))
        return false;
    if (!yaml_string(yaml_get(node, "language"), &program->language, err))
        return false;
    if (!yaml_string(yaml_get(node, "entry"), &program->entry, err))
        return false;
    if (!native_read_args(problem, yaml_get(node, "args"), &program->args, err))
        return false;
    if (!yaml_bool(yaml_get(node, "fixed"), &program->fixed, err))
        return false;
    return read_convention(role, yaml_get(node, "convention"), program, err);
}

static bool read_program_list(struct problem *problem, const struct native_role *role,
                              const struct yaml_node *node, struct problem_program **programs,
                              size_t *count, struct error *err)
{
    if (native_item_count(node) > MAX_PROGRAMS)
        return yaml_fail(node, err, "at most %d programs can be listed", MAX_PROGRAMS);
    for (size_t i = 0; i < native_item_count(node); i++)
        if (!read_program(problem, role, native_item(node, i),
                          ARENA_PUSH(&problem->arena, *programs, *count), err))
            return false;
    return true;
}

bool native_read_generator(struct problem *problem, const struct yaml_node *node,
                           struct problem_program *generator, struct error *err)
{
    return read_program(problem, &generator_role, node, generator, err);
}

static bool read_passes(struct problem *problem, const struct yaml_node *node, struct error *err)
{
    int64_t passes = 1;
    if (!yaml_integer(node, 1, MAX_PASSES, &passes, err))
        return false;
    problem->passes = (int)passes;
    const struct problem_program *decider =
        problem->interactor.path ? &problem->interactor : problem->checkers;
    if (passes > 1 && (!decider || !conventions[decider->convention].multi_pass))
        return yaml_fail(node, err,
                         "more than one pass needs a checker or interactor in the icpc "
                         "convention, to write each next input");
    return true;
}

/* Beside an interactor, a checker has only that interactor's log to judge. */
static bool check_interaction(const struct problem *problem, const struct yaml_node *checker,
                              struct error *err)
{
    const struct convention_info *convention = &conventions[problem->interactor.convention];
    if (problem->checker_count == 0 || !problem->interactor.path || convention->interactor_log)
        return true;
    return yaml_fail(checker, err,
                     "an interactor in the %s convention gives the verdict itself, so the "
                     "checker would never run",
                     convention->name);
}

bool native_read_programs(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *checker = yaml_get(file, "checker"), *generators, *validators;
    if (!native_get_either(file, "generator", "generators", &generators, err))
        return false;
    if (!native_get_either(file, "validator", "validators", &validators, err))
        return false;
    if (!read_program(problem, &reference_role, yaml_get(file, "reference"), &problem->reference,
                      err))
        return false;
    if (!read_program_list(problem, &generator_role, generators, &problem->generators,
                           &problem->generator_count, err))
        return false;
    if (!read_program_list(problem, &validator_role, validators, &problem->validators,
                           &problem->validator_count, err))
        return false;
    if (!read_program_list(problem, &checker_role, checker, &problem->checkers,
                           &problem->checker_count, err))
        return false;
    if (!read_program(problem, &interactor_role, yaml_get(file, "interactor"), &problem->interactor,
                      err))
        return false;
    if (!yaml_bool(yaml_get(file, "needs_interactor"), &problem->needs_interactor, err))
        return false;
    if (!check_interaction(problem, checker, err))
        return false;
    return read_passes(problem, yaml_get(file, "passes"), err);
}
