#include "problem/formats/icpc/cases.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/loader.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_stem(const void *left, const void *right)
{
    const struct data_entry *a = left, *b = right;
    int order = strcmp(a->stem, b->stem);
    return order ? order : (a->input_path != NULL) - (b->input_path != NULL);
}

static int by_name(const void *name, const void *item)
{
    return strcmp(name, *(char *const *)item);
}

static bool is_listed(const struct data_listing *listing, const char *stem, const char *extension)
{
    AUTO_FREE char *name = xasprintf("%s%s", stem, extension);
    return bsearch(name, listing->names.items, listing->names.count, sizeof(char *), by_name);
}

/* The extension as the folder spells it, which is in either case; or NULL. */
static const char *spelling(struct arena *arena, const struct data_listing *listing,
                            const char *stem, const char *extension)
{
    AUTO_FREE char *upper = xstrdup(extension);
    for (char *letter = upper; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (is_listed(listing, stem, extension))
        return extension;
    if (is_listed(listing, stem, upper))
        return arena_strdup(arena, upper);
    return NULL;
}

const char *cases_file(struct package *package, const struct data_listing *listing,
                       const struct data_entry *entry, const char *extension)
{
    struct arena *arena = &package->problem->arena;
    const char *spelled = spelling(arena, listing, entry->stem, extension);
    return spelled ? arena_printf(arena, "%s%s", entry->at.path, spelled) : NULL;
}

static void add_entry(struct problem *problem, struct data_folder folder, const char *stem,
                      const char *input_path, struct data_listing *listing)
{
    struct arena *arena = &problem->arena;
    const char *shown = loader_name(problem, stem);
    *ARRAY_PUSH(listing->entries, listing->count) = (struct data_entry){
        arena_strdup(arena, stem),
        {arena_printf(arena, "%s/%s", folder.path, stem),
         arena_printf(arena, "%s%s%s", folder.name, *folder.name ? "/" : "", shown)},
        arena_strdup(arena, input_path)};
}

bool cases_list(struct package *package, struct data_folder folder, struct data_listing *listing,
                struct error *err)
{
    struct arena *arena = &package->problem->arena;
    if (!icpc_list(package, folder.path, &listing->names, err))
        return false;
    for (size_t i = 0; i < listing->names.count; i++) {
        const char *name = listing->names.items[i], *extension = path_extension(name);
        AUTO_FREE char *path = path_join(folder.path, name), *stem = path_stem(name);
        bool has_input = spelling(arena, listing, stem, ".in");
        if (strcasecmp(extension, ".in") == 0)
            add_entry(package->problem, folder, stem, path, listing);
        else if (file_is_directory(path) && !(has_input && strcasecmp(extension, ".files") == 0))
            add_entry(package->problem, folder, name, NULL, listing);
        else if (strcasecmp(extension, ".ans") == 0 && !has_input)
            problem_warn(package->problem, "%s is not used: there is no %s.in", path, stem);
        else if (!*extension && access(path, F_OK) != 0)
            return error_errno(err, FAULT_PROBLEM, "%s: the link leads nowhere", path);
    }
    if (listing->count > 1)
        qsort(listing->entries, listing->count, sizeof *listing->entries, by_stem);
    return true;
}

void data_listing_free(struct data_listing *listing)
{
    strlist_free(&listing->names);
    free(listing->entries);
}

bool cases_read_checker_args(struct package *package, const struct yaml_node *node,
                             struct case_settings *settings, struct error *err)
{
    struct comparison tried = package->problem->comparison;
    if (!icpc_words(package, node, &settings->checker_args, err))
        return false;
    if (!node)
        return true;
    if (package->custom_validation)
        return true;
    if (!comparison_apply_icpc_flags(settings->checker_args, &tried, err))
        return yaml_fail(node, err, "%s", err->message);
    return true;
}

/* An input validator gets its own arguments, and then the submission's. */
static bool join_validator_args(struct package *package, const struct yaml_node *node,
                                const struct test_case *test, const char *const **args,
                                struct error *err)
{
    if (!icpc_words(package, node, args, err))
        return false;
    AUTO_STRLIST struct strlist all = {0};
    strlist_extend(&all, *args);
    strlist_extend(&all, test->args);
    *args = all.count ? strlist_to_arena(&all, &package->problem->arena) : NULL;
    return true;
}

/* The legacy version names one validator, as {name, flags}; 2025-09 has the names as keys. */
static const struct yaml_node *args_for(const struct package *package, const struct yaml_node *map,
                                        const struct problem_program *validator)
{
    const char *name = path_basename(validator->path);
    AUTO_FREE char *stem = path_stem(name);
    const struct yaml_node *chosen = package->legacy ? yaml_get(map, "name") : NULL;
    if (chosen)
        return vector_contains(WORDS(name, stem), chosen->text) ? yaml_get(map, "flags") : NULL;
    return yaml_get(map, name) ? yaml_get(map, name) : yaml_get(map, stem);
}

static bool set_validator_args(struct package *package, const struct yaml_node *node,
                               struct test_case *test, struct error *err)
{
    struct problem *problem = package->problem;
    if (!node || node->kind != YAML_MAP)
        return join_validator_args(package, node, test, &test->validator_args, err);
    const char *const **each =
        arena_calloc(&problem->arena, problem->validator_count, sizeof *each);
    test->args_by_validator = each;
    for (size_t i = 0; i < problem->validator_count; i++)
        if (!join_validator_args(package, args_for(package, node, &problem->validators[i]), test,
                                 &each[i], err))
            return false;
    return true;
}

static bool check_file(const char *path, struct error *err)
{
    if (!path)
        return true;
    if (!file_is_regular(path))
        return error_set(err, FAULT_PROBLEM, "%s: is no file, or a link that leads nowhere", path);
    return true;
}

bool cases_describe(struct package *package, const struct data_listing *listing,
                    const struct data_entry *entry, const struct case_settings *settings,
                    struct test_case *test, struct error *err)
{
    *test = (struct test_case){
        .name = entry->at.name,
        .input_path = entry->input_path,
        .answer_path = cases_file(package, listing, entry, ".ans"),
        .args = settings->args,
        .checker_args = settings->checker_args,
        .files_dir = package->legacy ? NULL : cases_file(package, listing, entry, ".files"),
    };
    if (!check_file(test->input_path, err))
        return false;
    if (!check_file(test->answer_path, err))
        return false;
    return set_validator_args(package, settings->validator_args, test, err);
}

static bool show_file(struct package *package, const char *heading, const char *path,
                      struct error *err)
{
    return loader_show_file(package->problem, heading, path, &package->shown_samples, err);
}

/* Makes a sample public. If the package has other files to show for it, those go in the statement
 * and the sample's own stay secret. */
static bool publish_sample(struct package *package, const struct data_listing *listing,
                           const struct data_entry *entry, struct test_case *test,
                           struct error *err)
{
    const char *dialogue = cases_file(package, listing, entry, ".interaction");
    const char *input = cases_file(package, listing, entry, ".in.statement");
    const char *output = cases_file(package, listing, entry, ".ans.statement");
    if (!output && !package->legacy)
        output = cases_file(package, listing, entry, ".out");
    if (dialogue)
        return show_file(package, "Sample interaction", dialogue, err);
    if (input || output) {
        if (!show_file(package, "Sample input", input ? input : test->input_path, err))
            return false;
        return show_file(package, "Sample output", output ? output : test->answer_path, err);
    }
    test->sample = !package->interactive;
    return true;
}

bool cases_add(struct package *package, const struct data_listing *listing,
               const struct data_entry *entry, const struct case_settings *settings,
               struct test_group *group, struct error *err)
{
    struct problem *problem = package->problem;
    struct test_case *test = loader_add_test(problem);
    if (!cases_describe(package, listing, entry, settings, test, err))
        return false;
    if (!test->answer_path)
        return error_set(err, FAULT_PROBLEM, "%s: has no answer file, %s.ans", entry->input_path,
                         entry->stem);
    loader_add_member(problem, group, problem->test_count - 1);
    package->full_feedback_tests += settings->sample || settings->full_feedback;
    if (!settings->sample)
        return true;
    return publish_sample(package, listing, entry, test, err);
}
