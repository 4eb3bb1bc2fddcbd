#include "problem/formats/native/native.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "problem/formats/format.h"
#include "problem/formats/loader.h"
#include "problem/formats/native/sections.h"
#include "problem/formats/other_judges.h"

#include <string.h>

static const char *const file_names[] = {"problem.yaml", "problem.yml"};

static const char *const keys[] = {
    "version",    "title",     "aliases",      "statement",      "limits",
    "languages",  "feedback",  "reference",    "comparison",     "tests",
    "groups",     "checker",   "interactor",   "passes",         "generator",
    "generators", "validator", "validators",   "input",          "signature",
    "encoding",   "io",        "check_memory", "input_is_draft", "needs_interactor",
    NULL,
};

bool native_is_problem_file(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(file_names); i++)
        if (strcasecmp(path_basename(path), file_names[i]) == 0)
            return !file_is_directory(path);
    return false;
}

static char *find_file(const char *path)
{
    if (!file_is_directory(path)) {
        const char *extension = path_extension(path);
        bool is_yaml = strcasecmp(extension, ".yaml") == 0 || strcasecmp(extension, ".yml") == 0;
        return is_yaml ? xstrdup(path) : NULL;
    }
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(file_names); i++)
        found = loader_find(path, file_names[i]);
    return found;
}

bool native_recognizes(const char *path)
{
    AUTO_FREE char *file = find_file(path);
    return file != NULL;
}

/* The version is read before the keys are checked: a newer file may have keys that we lack. */
static bool check_file(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *node = yaml_get(file, "version");
    int64_t version = NATIVE_VERSION;
    if (!yaml_integer(node, 1, INT32_MAX, &version, err))
        return false;
    if (node && version > NATIVE_VERSION)
        return yaml_fail(node, err,
                         "this file is in version %s of the format, and judge " JUDGE_VERSION
                         " reads up to version %d; use a newer judge",
                         node->text, NATIVE_VERSION);
    if (file->kind == YAML_NULL)
        return yaml_fail(file, err,
                         "the file is empty; a problem needs \"tests\" or \"reference\"");
    problem->format = &problem_formats[FORMAT_NATIVE];
    return yaml_check_keys(file, keys, err);
}

static bool read_aliases(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *node = yaml_get(file, "aliases");
    if (!yaml_strings(node, &problem->arena, &problem->aliases, err))
        return false;
    for (size_t i = 0; problem->aliases && problem->aliases[i]; i++)
        if (!*problem->aliases[i] || strpbrk(problem->aliases[i], "/,"))
            return yaml_fail(native_item(node, i), err,
                             "an alias is one name, with no / or comma; write several as [a, b]");
    return true;
}

static bool read_policy(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    static const char *const feedbacks[] = {"samples", "full", NULL};
    const struct yaml_node *languages = yaml_get(file, "languages");
    int feedback = 0;
    if (!yaml_choice(yaml_get(file, "feedback"), feedbacks, &feedback, err))
        return false;
    if (!yaml_strings(languages, &problem->arena, &problem->languages, err))
        return false;
    if (!yaml_bool(yaml_get(file, "check_memory"), &problem->check_memory, err))
        return false;
    problem->full_feedback = feedback == 1;
    if (languages && !problem->languages[0])
        return yaml_fail(languages, err, "no language is listed; leave the key out to allow all");
    return true;
}

static bool check_usable(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *tests = yaml_get(file, "tests");
    bool has_none_yet = tests && tests->kind == YAML_LIST && tests->count == 0;
    if (problem->test_count > 0 || problem->reference.path || problem->input ||
        problem->draft_input || problem->generator_count > 0)
        return problem_check_interactor(problem, err);
    if (has_none_yet)
        return true;
    return yaml_fail(file, err,
                     "a problem needs \"tests\" or \"reference\", or for a search alone \"input\" "
                     "or \"generator\"");
}

static bool (*const steps[])(struct problem *, const struct yaml_node *, struct error *) = {
    check_file,           native_read_statements, read_aliases,      read_policy,
    native_read_programs, native_read_comparison, native_read_input, native_read_signature,
    native_read_examples, native_read_limits,     native_read_io,    native_read_tests,
    native_read_groups,   check_usable,
};

bool native_load(struct problem *problem, struct error *err)
{
    AUTO_FREE char *path = find_file(problem->path);
    if (!path)
        return error_set(err, FAULT_PROBLEM, "%s: has no problem.yaml", problem->path);
    const struct yaml_node *file = loader_load_problem_file(problem, path, err);
    if (!file)
        return false;
    /* Hydro's file has the same name, and with only a title it would pass for one of ours. */
    bool is_bare = yaml_get(file, "title") && file->count == 1;
    if (is_bare && other_judge_explain_file(path, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i](problem, file, err))
            continue;
        if (!yaml_get(file, "tests") && !yaml_get(file, "reference"))
            other_judge_explain_file(path, err);
        return false;
    }
    if (is_bare && native_owns_dir(problem))
        other_judge_warn_of_folder(problem);
    return true;
}
