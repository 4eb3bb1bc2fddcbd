/* Output and input validators, the scorer (a "grader" in this format) and included files. */
#include "problem/formats/icpc/package.h"

#include "base/files/file.h"

static bool add_programs(struct package *package, const char *folder,
                         struct problem_program **programs, size_t *count, struct error *err)
{
    struct arena *arena = &package->problem->arena;
    const char *dir = icpc_find(package, folder);
    AUTO_STRLIST struct strlist names = {0};
    if (!icpc_list_programs(package, dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++)
        *ARENA_PUSH(arena, *programs, *count) = (struct problem_program){
            arena_printf(arena, "%s/%s", dir, names.items[i]), .convention = CONVENTION_ICPC};
    return true;
}

/* output_validator/ is itself the program. Drafts of the format put that in a folder inside it. */
static bool add_output_validator(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    if (!add_programs(package, "output_validator", &problem->checkers, &problem->checker_count,
                      err))
        return false;
    bool is_draft = problem->checker_count == 1 && file_is_directory(problem->checkers[0].path);
    if (problem->checker_count > 0 && !is_draft) {
        problem->checker_count = 1;
        problem->checkers[0].path = icpc_find(package, "output_validator");
    }
    return true;
}

/* Both folder names are tried, since some packages mix the two versions of the format. */
static bool find_output_validators(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    if (!add_output_validator(package, err))
        return false;
    if (problem->checker_count > 0)
        return true;
    return add_programs(package, "output_validators", &problem->checkers, &problem->checker_count,
                        err);
}

static bool read_output_validators(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    bool needed = package->custom_validation || package->interactive || package->multi_pass ||
                  problem->checker_scores;
    if (!find_output_validators(package, err))
        return false;
    if (needed && problem->checker_count == 0)
        return error_set(err, FAULT_PROBLEM, "%s: problem.yaml asks for a program in %s/",
                         problem->dir, package->legacy ? "output_validators" : "output_validator");
    if (package->legacy && !needed && problem->checker_count > 0) {
        problem_warn(problem, "%s is not used: problem.yaml lacks \"validation: custom\"",
                     problem->checkers[0].path);
        problem->checker_count = 0;
    }
    if (problem->checker_count > 1 && (package->interactive || package->multi_pass))
        return error_set(
            err, FAULT_PROBLEM,
            "%s: an interactive or multi-pass problem has one output validator, not %zu",
            problem->dir, problem->checker_count);
    package->custom_validation = problem->checker_count > 0;
    if (package->interactive) {
        problem->interactor = problem->checkers[0];
        problem->checker_count = 0;
    }
    if (package->custom_validation)
        return true;
    problem->comparison = (struct comparison){.ignore_case = true, .hex_floats = package->legacy};
    struct comparison tried = problem->comparison;
    if (!comparison_apply_icpc_flags(package->validator_flags, &tried, err))
        return yaml_fail(yaml_get(package->file, "validator_flags"), err, "%s", err->message);
    return true;
}

static bool read_input_validators(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    for (const char *const *folder = WORDS("input_validators", "input_format_validators"); *folder;
         folder++)
        if (!add_programs(package, *folder, &problem->validators, &problem->validator_count, err))
            return false;
    for (size_t i = 0; i < problem->validator_count; i++) {
        struct problem_program *validator = &problem->validators[i];
        validator->optional = true;
        /* Checktestdata and VIVA, which a user's language table may add, succeed with 0. */
        if (vector_contains(WORDS(".ctd", ".viva"), path_extension(validator->path)))
            validator->convention = CONVENTION_PLAIN;
    }
    return true;
}

static bool read_scorer(struct package *package, struct error *err)
{
    struct problem_program *scorers = NULL;
    size_t count = 0;
    if (!add_programs(package, "graders", &scorers, &count, err))
        return false;
    if (count > 1)
        return error_set(err, FAULT_PROBLEM, "%s/graders: holds %zu programs; one is allowed",
                         package->problem->dir, count);
    if (count == 1)
        package->problem->scorer.path = scorers[0].path;
    return true;
}

bool icpc_read_programs(struct package *package, struct error *err)
{
    const char *static_validator = icpc_find(package, "static_validator");
    if (static_validator)
        return error_set(err, FAULT_PROBLEM, "%s: static validators are not supported",
                         static_validator);
    package->problem->include_dir = icpc_find(package, "include");
    if (!read_output_validators(package, err))
        return false;
    if (!read_input_validators(package, err))
        return false;
    if (!package->legacy)
        return true;
    return read_scorer(package, err);
}
