#include "problem/formats/icpc/rules.h"

#include "problem/formats/icpc/glob.h"

#include <string.h>

#define RULE_KEYS "permitted", "required", "score", "message", "use_for_time_limit"

static const char *const rule_keys[] = {RULE_KEYS, NULL};
static const char *const example_keys[] = {RULE_KEYS, "language",       "entrypoint",
                                           "authors", "model_solution", NULL};

static bool read_verdicts(struct problem *problem, const struct yaml_node *node,
                          const char *const **verdicts, struct error *err)
{
    static const char *const meanings[][4] = {{"AC"}, {ICPC_WA}, {"TLE"}, {ICPC_RTE}};
    AUTO_STRLIST struct strlist all = {0};
    if (!node)
        return true;
    for (size_t i = 0; i < (node->kind == YAML_LIST ? node->count : 1); i++) {
        int index = 0;
        if (!yaml_choice(node->kind == YAML_LIST ? node->items[i] : node,
                         WORDS("AC", "WA", "TLE", "RTE"), &index, err))
            return false;
        strlist_extend(&all, meanings[index]);
    }
    *verdicts = strlist_to_arena(&all, &problem->arena);
    return true;
}

static bool read_score(const struct problem *problem, const struct yaml_node *node,
                       struct example_rule *rule, struct error *err)
{
    if (!node)
        return true;
    bool is_range = node->kind == YAML_LIST;
    if (!problem->scored)
        return yaml_fail(node, err, "a score needs \"type: scoring\" in problem.yaml");
    if (is_range && node->count != 2)
        return yaml_fail(node, err, "expected a score, or a range such as [20, 50]");
    rule->has_score = true;
    if (!yaml_number(is_range ? node->items[0] : node, &rule->min_score, err))
        return false;
    return yaml_number(is_range ? node->items[1] : node, &rule->max_score, err);
}

static bool read_time_use(const struct yaml_node *node, struct example_rule *rule,
                          struct error *err)
{
    enum { AS_IMPLIED, NEVER, LOWER, UPPER };
    int use = AS_IMPLIED;
    if (!yaml_choice(node, WORDS("true", "false", "lower", "upper"), &use, err))
        return false;
    bool only_tle = vector_contains(rule->required, "TLE") && !rule->required[1];
    bool no_tle = rule->permitted && !vector_contains(rule->permitted, "TLE");
    rule->must_fit = use == LOWER || (use == AS_IMPLIED && no_tle);
    rule->must_time_out = use == UPPER || (use == AS_IMPLIED && only_tle);
    return true;
}

static bool add_rule(struct problem *problem, const struct yaml_node *map, struct example_rule rule,
                     struct example *example, struct error *err)
{
    if (!read_verdicts(problem, foreign_get(map, "permitted"), &rule.permitted, err))
        return false;
    if (!read_verdicts(problem, foreign_get(map, "required"), &rule.required, err))
        return false;
    if (!read_score(problem, foreign_get(map, "score"), &rule, err))
        return false;
    if (!yaml_string(foreign_get(map, "message"), &rule.message, err))
        return false;
    if (!read_time_use(foreign_get(map, "use_for_time_limit"), &rule, err))
        return false;
    if (rule.permitted || rule.required || rule.has_score || rule.message || rule.must_fit ||
        rule.must_time_out)
        *ARENA_PUSH(&problem->arena, example->rules, example->rule_count) = rule;
    example->sets_time_limit = example->sets_time_limit || rule.must_fit;
    return true;
}

static void match_groups(const struct test_group *group, const char *pattern, struct strlist *names)
{
    if (*group->name && glob_matches(pattern, group->name, false))
        strlist_add(names, group->name);
    for (size_t i = 0; i < group->member_count; i++)
        if (group->members[i].group)
            match_groups(group->members[i].group, pattern, names);
}

static bool add_scoped_rule(struct problem *problem, const struct yaml_node *key,
                            const struct yaml_node *map, struct example *example, struct error *err)
{
    bool *tests = arena_calloc(&problem->arena, problem->test_count, sizeof *tests), any = false;
    AUTO_STRLIST struct strlist groups = {0};
    for (size_t i = 0; i < problem->test_count; i++) {
        tests[i] = glob_matches(key->text, problem->tests[i].name, true);
        any |= tests[i];
    }
    match_groups(problem->root, key->text, &groups);
    if (!any) {
        problem_warn(problem, "%s:%u:%u: \"%.60s\" matches no test", key->file, key->line,
                     key->column, key->text);
        return true;
    }
    if (groups.count == 0 && foreign_get(map, "score"))
        return yaml_fail(key, err, "only a group has a score, and \"%.60s\" matches none",
                         key->text);
    struct example_rule rule = {key->text, tests,
                                .groups = strlist_to_arena(&groups, &problem->arena)};
    return add_rule(problem, map, rule, example, err);
}

static bool is_scope(const struct yaml_node *map, size_t index)
{
    return map->items[index]->kind == YAML_MAP &&
           !vector_contains(example_keys, map->keys[index]->text);
}

static bool apply_entry(struct problem *problem, const struct yaml_node *map,
                        struct example_rule usual, struct example *example, struct error *err)
{
    if (!yaml_string(foreign_get(map, "language"), &example->program.language, err))
        return false;
    if (!yaml_string(foreign_get(map, "entrypoint"), &example->program.entry, err))
        return false;
    if (!add_rule(problem, map, usual, example, err))
        return false;
    /* The problem's preferred language applies only where the language is left to be detected. */
    if (example->program.language && strcmp(example->program.language, "python3") == 0)
        example->program.language = NULL;
    for (size_t i = 0; map && i < map->count; i++)
        if (is_scope(map, i) &&
            !add_scoped_rule(problem, map->keys[i], map->items[i], example, err))
            return false;
    return true;
}

static bool check_pattern(const struct yaml_node *key, struct error *err)
{
    if (!glob_is_bounded(key->text))
        return yaml_fail(key, err, "the braces of a pattern may give at most %d choices",
                         GLOB_MAX_CHOICES);
    return true;
}

static bool check_entry(struct problem *problem, const struct yaml_node *map, struct error *err)
{
    AUTO_STRLIST struct strlist known = {0};
    strlist_extend(&known, example_keys);
    for (size_t i = 0; map->kind == YAML_MAP && i < map->count; i++) {
        if (!is_scope(map, i))
            continue;
        strlist_add(&known, map->keys[i]->text);
        if (!check_pattern(map->keys[i], err))
            return false;
        if (!foreign_check_keys(problem, map->items[i], rule_keys, err))
            return false;
    }
    return foreign_check_keys(problem, map, strlist_vector(&known), err);
}

bool rules_check(struct package *package, const struct yaml_node *file, struct error *err)
{
    struct problem *problem = package->problem;
    if (file && file->kind != YAML_MAP && file->kind != YAML_NULL)
        return yaml_fail(file, err, "expected patterns with rules, such as \"accepted/*: ...\"");
    for (size_t i = 0; file && i < file->count; i++) {
        const struct yaml_node *key = file->keys[i];
        bool used = false;
        if (!check_pattern(key, err))
            return false;
        if (!check_entry(problem, file->items[i], err))
            return false;
        for (size_t e = 0; e < problem->example_count && !used; e++)
            used = glob_matches(key->text, problem->examples[e].name, true);
        if (!used)
            problem_warn(problem, "%s:%u:%u: \"%.60s\" matches no submission", key->file, key->line,
                         key->column, key->text);
    }
    return true;
}

bool rules_apply(struct package *package, const struct yaml_node *file, struct example_rule usual,
                 struct example *example, struct error *err)
{
    AUTO_FREE char *folder = xmemdup(example->name, strcspn(example->name, "/"));
    const struct yaml_node *own = yaml_get(file, folder);
    if (!apply_entry(package->problem, own, usual, example, err))
        return false;
    for (size_t i = 0; file && i < file->count; i++) {
        if (file->items[i] == own || !glob_matches(file->keys[i]->text, example->name, true))
            continue;
        if (!apply_entry(package->problem, file->items[i], (struct example_rule){0}, example, err))
            return false;
    }
    return true;
}

bool rules_name_as_model(const struct yaml_node *file, const struct example *example)
{
    bool model = false;
    struct error ignored;
    for (size_t i = 0; file && i < file->count; i++)
        if (glob_matches(file->keys[i]->text, example->name, true))
            yaml_bool(foreign_get(file->items[i], "model_solution"), &model, &ignored);
    return model;
}
