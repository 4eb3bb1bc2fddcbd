#include "problem/formats/icpc/icpc.h"

#include "base/files/file.h"
#include "problem/formats/icpc/package.h"
#include "problem/formats/loader.h"

#include <string.h>

static bool has_test_data(const char *dir)
{
    AUTO_FREE char *data = loader_find(dir, "data");
    AUTO_FREE char *secret = data ? loader_find(data, "secret") : NULL;
    AUTO_FREE char *sample = data ? loader_find(data, "sample") : NULL;
    return secret || sample;
}

static bool has_any_entry(const char *dir, const char *const *names)
{
    for (; *names; names++) {
        AUTO_FREE char *path = loader_find(dir, *names);
        if (path)
            return true;
    }
    return false;
}

static bool has_any_key(const struct yaml_node *file, const char *const *keys)
{
    while (*keys && !yaml_get(file, *keys))
        keys++;
    return *keys != NULL;
}

/* The judge's own problem file has the same name, and may have its tests in data/ too. A legacy
 * package states no version, so the two are told apart by the keys and folders that only
 * one has. */
bool icpc_recognizes(const char *path)
{
    if (!file_is_directory(path))
        return false;
    AUTO_ARENA struct arena arena = {0};
    AUTO_FREE char *file_path = loader_find(path, "problem.yaml");
    struct error ignored;
    const struct yaml_node *file = file_path ? yaml_load_file(&arena, file_path, &ignored) : NULL;
    if (yaml_get(file, "problem_format_version"))
        return true;
    if (!has_test_data(path) || has_any_entry(path, WORDS("problem.yml")) ||
        has_any_key(file, WORDS("tests", "reference", "comparison", "groups", "checker",
                                "interactor", "input", "signature")))
        return false;
    return has_any_key(file, WORDS("name", "type", "uuid", "author", "source", "license",
                                   "validation", "validator_flags")) ||
           has_any_entry(path, WORDS("problem_statement", "submissions", "input_validators",
                                     "input_format_validators", "output_validators",
                                     "domjudge-problem.ini", ".timelimit"));
}

static bool same_words(const char *const *a, const char *const *b)
{
    for (; a && *a && b && *b; a++, b++)
        if (strcmp(*a, *b) != 0)
            return false;
    return !(a && *a) && !(b && *b);
}

/* Flags that every test has become the problem's, so that they hold for new inputs too. */
static bool settle_flags(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const char *const *shared = problem->tests[0].checker_args;
    bool all_alike = true;
    for (size_t i = 0; i < problem->test_count; i++)
        all_alike = all_alike && same_words(shared, problem->tests[i].checker_args);
    for (size_t i = 0; i < problem->test_count && all_alike; i++)
        problem->tests[i].checker_args = NULL;

    AUTO_STRLIST struct strlist flags = {0};
    strlist_extend(&flags, package->validator_flags);
    strlist_extend(&flags, all_alike ? shared : NULL);
    const char *const *args = strlist_to_arena(&flags, &problem->arena);
    for (size_t i = 0; i < problem->checker_count; i++)
        problem->checkers[i].args = args;
    if (problem->interactor.path)
        problem->interactor.args = args;
    if (package->custom_validation)
        return true;
    return comparison_apply_icpc_flags(args, &problem->comparison, err);
}

static bool read_data(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    bool read;
    if (package->legacy)
        read = icpc_read_legacy_data(package, err);
    else
        read = icpc_read_data(package, err);
    if (!read)
        return false;
    if (problem->test_count == 0)
        return error_set(err, FAULT_PROBLEM, "%s: has no tests in data/sample or data/secret",
                         problem->dir);
    return settle_flags(package, err);
}

static bool (*const steps[])(struct package *, struct error *) = {
    icpc_read_metadata, icpc_read_domjudge,    icpc_read_programs,
    read_data,          icpc_read_submissions, icpc_read_statements,
};

bool icpc_load(struct problem *problem, struct error *err)
{
    struct package package = {problem};
    bool loaded = foreign_check_links(problem->dir, err);
    for (size_t i = 0; loaded && i < COUNT_OF(steps); i++)
        loaded = steps[i](&package, err);
    buffer_free(&package.shown_samples);
    return loaded;
}
