/* data/ in the 2025-09 version: sample, secret with one level of groups, and the
 * validators' tests. */
#include "problem/formats/icpc/cases.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/loader.h"

#include <math.h>
#include <string.h>

#define GROUP_FILE "test_group.yaml"
#define SETTINGS_KEYS                                                                              \
    "args", "input_validator_args", "output_validator_args", "input_visualizer_args",              \
        "output_visualizer_args", "full_feedback"

static const char *const case_keys[] = {SETTINGS_KEYS, "hint", "description", NULL};
static const char *const group_keys[] = {
    SETTINGS_KEYS, "max_score", "score_aggregation", "require_pass", "static_validator_args",
    "description", NULL,
};

/* Where the cases of a folder go, with those of the folders in it. */
struct destination {
    struct test_group *group; /* NULL for self-tests */
    bool has_outputs, valid;  /* of self-tests */
};

static bool read_settings(struct package *package, const struct yaml_node *file,
                          struct case_settings *settings, struct error *err)
{
    if (yaml_get(file, "input_validator_args"))
        settings->validator_args = foreign_get(file, "input_validator_args");
    if (!icpc_words(package, yaml_get(file, "args"), &settings->args, err))
        return false;
    if (!cases_read_checker_args(package, yaml_get(file, "output_validator_args"), settings, err))
        return false;
    return yaml_bool(foreign_get(file, "full_feedback"), &settings->full_feedback, err);
}

/* Drafts of this version kept testdata.yaml, with keys that changed meaning from one to
 * the next. */
static bool refuse_old_file(struct package *package, const char *dir, struct error *err)
{
    const struct yaml_node *file;
    if (!icpc_load_yaml(package, foreign_find(package->problem, dir, "testdata.yaml"), &file, err))
        return false;
    if (!file)
        return true;
    if (file->kind == YAML_MAP)
        return yaml_fail(
            file, err,
            "these settings are not supported in this version of the format; write them "
            "as " GROUP_FILE);
    return true;
}

static bool load_group_file(struct package *package, const char *dir, const struct yaml_node **file,
                            struct case_settings *settings, struct error *err)
{
    if (!icpc_load_yaml(package, foreign_find(package->problem, dir, GROUP_FILE), file, err))
        return false;
    if (!*file && !refuse_old_file(package, dir, err))
        return false;
    const struct yaml_node *unsupported = yaml_get(*file, "static_validation_score");
    if (unsupported)
        return yaml_fail(unsupported, err, "static validators are not supported");
    if (!foreign_check_keys(package->problem, *file, group_keys, err))
        return false;
    return read_settings(package, *file, settings, err);
}

static bool add_self_test(struct package *package, const struct data_listing *listing,
                          const struct data_entry *entry, const struct case_settings *settings,
                          struct destination to, struct error *err)
{
    struct problem *problem = package->problem;
    struct self_test *added =
        ARENA_PUSH(&problem->arena, problem->self_tests, problem->self_test_count);
    added->valid = to.valid;
    added->output_path = to.has_outputs ? cases_file(package, listing, entry, ".out") : NULL;
    if (!cases_describe(package, listing, entry, settings, &added->test, err))
        return false;
    if (to.has_outputs && !(added->output_path && added->test.answer_path)) {
        problem_warn(problem, "%s is not used: it needs a .ans and a .out file", entry->input_path);
        problem->self_test_count--;
    }
    return true;
}

static bool add_case(struct package *package, const struct data_listing *listing,
                     const struct data_entry *entry, struct case_settings settings,
                     struct destination to, struct error *err)
{
    const struct yaml_node *file;
    if (!icpc_load_yaml(package, cases_file(package, listing, entry, ".yaml"), &file, err))
        return false;
    if (!foreign_check_keys(package->problem, file, case_keys, err))
        return false;
    if (!read_settings(package, file, &settings, err))
        return false;
    if (!to.group)
        return add_self_test(package, listing, entry, &settings, to, err);
    /* The output that a statement shows must be a right one. */
    bool has_one_output = !package->interactive && !package->multi_pass;
    if (has_one_output && cases_file(package, listing, entry, ".out")) {
        struct destination valid_outputs = {.has_outputs = true, .valid = true};
        if (!add_self_test(package, listing, entry, &settings, valid_outputs, err))
            return false;
    }
    return cases_add(package, listing, entry, &settings, to.group, err);
}

static bool add_cases(struct package *package, struct data_folder folder,
                      const struct case_settings *settings, struct destination to,
                      struct error *err);

/* A folder that is no group only sorts the cases of the group around it. */
static bool add_plain_folder(struct package *package, struct data_folder folder,
                             struct case_settings settings, struct destination to,
                             struct error *err)
{
    const struct yaml_node *file;
    if (!load_group_file(package, folder.path, &file, &settings, err))
        return false;
    if (file && to.group)
        return yaml_fail(file, err, "only a folder directly in data/secret can be a group");
    return add_cases(package, folder, &settings, to, err);
}

static bool add_cases(struct package *package, struct data_folder folder,
                      const struct case_settings *settings, struct destination to,
                      struct error *err)
{
    SCOPED(data_listing_free) struct data_listing listing = {0};
    if (!cases_list(package, folder, &listing, err))
        return false;
    for (size_t i = 0; i < listing.count; i++) {
        const struct data_entry *entry = &listing.entries[i];
        bool added;
        if (entry->input_path)
            added = add_case(package, &listing, entry, *settings, to, err);
        else
            added = add_plain_folder(package, entry->at, *settings, to, err);
        if (!added)
            return false;
    }
    return true;
}

/* Finds a group among those that have been read in full: all but `self` and those around it. */
static const struct test_group *earlier_group(const struct test_group *group, const char *name,
                                              const struct test_group *self)
{
    for (size_t i = 0; i < group->member_count; i++) {
        const struct test_group *inner = group->members[i].group;
        if (!inner || inner == self)
            continue;
        if (strcmp(inner->name, name) == 0 && strcmp(name, "secret") != 0)
            return inner;
        const struct test_group *deeper = earlier_group(inner, name, self);
        if (deeper)
            return deeper;
    }
    return NULL;
}

static bool read_requirements(struct package *package, const struct yaml_node *node,
                              struct test_group *group, struct error *err)
{
    struct problem *problem = package->problem;
    const char *const *names = NULL;
    AUTO_STRLIST struct strlist required = {0};
    if (!yaml_strings(node, &problem->arena, &names, err))
        return false;
    for (; names && *names; names++) {
        AUTO_FREE char *in_secret = xasprintf("secret/%s", *names);
        const struct test_group *other = earlier_group(problem->root, *names, group);
        if (!other)
            other = earlier_group(problem->root, in_secret, group);
        if (other)
            strlist_add(&required, other->name);
        else if (strcmp(*names, "sample") != 0) /* a package may have no samples to require */
            return yaml_fail(node, err, "no earlier group is named \"%.60s\"", *names);
    }
    group->require_pass = strlist_to_arena(&required, &problem->arena);
    return true;
}

/* `secret` is the group data/secret, or NULL if that is the group being read. */
static bool read_scoring(struct package *package, const struct yaml_node *file,
                         const struct test_group *secret, struct test_group *group,
                         struct error *err)
{
    static const enum score_rule rules[] = {SCORE_ALL_OR_NOTHING, SCORE_SUM, SCORE_MIN};
    const struct yaml_node *most = foreign_get(file, "max_score");
    bool unbounded = most ? strcmp(most->text, "unbounded") == 0 : secret != NULL;
    int rule = secret ? 0 : 1;
    group->max_score = unbounded ? INFINITY : 100;
    if (!unbounded && !yaml_number(most, &group->max_score, err))
        return false;
    if (!yaml_choice(foreign_get(file, "score_aggregation"), WORDS("pass-fail", "sum", "min"),
                     &rule, err))
        return false;
    group->score_rule = rules[rule];
    group->stop_on_reject = group->score_rule != SCORE_SUM;
    group->checker_score_capped = true;
    if (group->max_score < 0)
        return yaml_fail(most, err, "a score cannot be negative");
    bool inside_bounded = secret && isfinite(secret->max_score);
    if (unbounded && (group->score_rule == SCORE_ALL_OR_NOTHING || inside_bounded))
        return yaml_fail(file, err, "this group needs a number as its \"max_score\"");
    return read_requirements(package, foreign_get(file, "require_pass"), group, err);
}

static bool is_group(struct package *package, const struct data_entry *entry)
{
    return !entry->input_path && foreign_find(package->problem, entry->at.path, GROUP_FILE);
}

static bool read_group(struct package *package, struct data_folder folder,
                       struct case_settings settings, struct test_group *parent, struct error *err);

static bool read_secret_members(struct package *package, struct data_folder folder,
                                const struct case_settings *settings, struct test_group *secret,
                                struct error *err)
{
    SCOPED(data_listing_free) struct data_listing listing = {0};
    size_t groups = 0, warnings = package->problem->warning_count;
    if (!cases_list(package, folder, &listing, err))
        return false;
    for (size_t i = 0; i < listing.count; i++)
        groups += is_group(package, &listing.entries[i]);
    if (groups == 0) {
        package->problem->warning_count = warnings; /* the folder is listed again */
        return add_cases(package, folder, settings, (struct destination){secret}, err);
    }
    /* Under `min` every group must run: a rejected one may have points, and a later one fewer. */
    secret->stop_on_reject = secret->stop_on_reject && secret->score_rule != SCORE_MIN;
    for (size_t i = 0; i < listing.count; i++) {
        const struct data_entry *entry = &listing.entries[i];
        if (package->problem->scored && !is_group(package, entry))
            return error_set(err, FAULT_PROBLEM,
                             "%s: lies beside groups, so it must be a folder with a " GROUP_FILE,
                             entry->input_path ? entry->input_path : entry->at.path);
        bool added;
        if (entry->input_path)
            added =
                add_case(package, &listing, entry, *settings, (struct destination){secret}, err);
        else
            added = read_group(package, entry->at, *settings, secret, err);
        if (!added)
            return false;
    }
    return true;
}

static bool read_group(struct package *package, struct data_folder folder,
                       struct case_settings settings, struct test_group *parent, struct error *err)
{
    struct problem *problem = package->problem;
    struct test_group *group = loader_add_subgroup(problem, parent, folder.name);
    bool is_secret = parent == problem->root && !settings.sample;
    const struct yaml_node *file;
    group->unscored = settings.sample;
    if (!load_group_file(package, folder.path, &file, &settings, err))
        return false;
    if (problem->scored && !settings.sample &&
        !read_scoring(package, file, is_secret ? NULL : parent, group, err))
        return false;
    bool filled;
    if (is_secret)
        filled = read_secret_members(package, folder, &settings, group, err);
    else
        filled = add_cases(package, folder, &settings, (struct destination){group}, err);
    if (!filled)
        return false;
    if (group->member_count == 0 && problem->scored && !settings.sample)
        return error_set(err, FAULT_PROBLEM, "%s: has no tests to earn its score", folder.path);
    if (group->member_count == 0)
        parent->member_count--; /* an empty group is dropped */
    bool shared = group->score_rule == SCORE_SUM && group->member_count > 0;
    group->accept_score = group->max_score / (shared ? (double)group->member_count : 1);
    return true;
}

static bool read_self_tests(struct package *package, const char *data, struct error *err)
{
    static const struct {
        const char *name;
        struct destination to;
    } kinds[] = {
        {"invalid_input", {NULL}},
        {"invalid_output", {.has_outputs = true}},
        {"valid_output", {.has_outputs = true, .valid = true}},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct data_folder folder = {foreign_find(package->problem, data, kinds[i].name),
                                     kinds[i].name};
        if (!add_plain_folder(package, folder, (struct case_settings){0}, kinds[i].to, err))
            return false;
    }
    return true;
}

/* Some drafts of this version still scored by the legacy rules, in the legacy files. */
static bool has_legacy_settings(struct package *package, const char *data)
{
    static const char *const legacy_keys[] = {"on_reject", "range", "grader_flags",
                                              "output_validator_flags", "input_validator_flags"};
    const char *const dirs[] = {data, foreign_find(package->problem, data, "secret")};
    for (size_t i = 0; i < COUNT_OF(dirs); i++) {
        const struct yaml_node *file;
        struct error ignored;
        if (foreign_find(package->problem, dirs[i], GROUP_FILE))
            return false;
        icpc_load_yaml(package, foreign_find(package->problem, dirs[i], "testdata.yaml"), &file,
                       &ignored);
        for (size_t k = 0; k < COUNT_OF(legacy_keys); k++)
            if (yaml_get(file, legacy_keys[k]))
                return true;
    }
    return false;
}

bool icpc_read_data(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const char *data = icpc_find(package, "data");
    if (has_legacy_settings(package, data))
        return icpc_read_legacy_data(package, err);
    struct data_folder sample = {foreign_find(problem, data, "sample"), "sample"};
    struct data_folder secret = {foreign_find(problem, data, "secret"), "secret"};
    if (!secret.path)
        return error_set(err, FAULT_PROBLEM, "%s: has no folder data/secret", problem->dir);

    struct test_group *root = arena_calloc(&problem->arena, 1, sizeof *root);
    struct case_settings settings = {0};
    const struct yaml_node *file;
    root->name = "";
    problem->root = root;
    /* The format has no such file in data/ itself, but flags that are put there are
     * surely meant. */
    if (!load_group_file(package, data, &file, &settings, err))
        return false;
    struct case_settings for_samples = settings;
    for_samples.sample = true;
    if (!read_group(package, sample, for_samples, root, err))
        return false;
    if (!read_group(package, secret, settings, root, err))
        return false;
    if (problem->scored)
        root->max_score = root->members[root->member_count - 1].group->max_score;
    problem->full_feedback = package->full_feedback_tests == problem->test_count;
    return read_self_tests(package, data, err);
}
