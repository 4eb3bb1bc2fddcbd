/* problem.yaml */
#include "problem/formats/icpc/package.h"

#include "problem/formats/format.h"
#include "problem/formats/loader.h"

#include <string.h>

enum { MAX_PASSES = 100, MAX_FACTOR = 1000 };

#define SHARED_KEYS                                                                                \
    "name", "problem_format_version", "type", "uuid", "source", "license", "rights_owner",         \
        "keywords", "limits", "languages"
#define SHARED_LIMITS                                                                              \
    "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",       \
        "validation_memory", "validation_output", "validation_passes", "time_limit"

static const char *const legacy_keys[] = {
    SHARED_KEYS,       "author",  "source_url", "validation",
    "validator_flags", "grading", "scoring",    NULL,
};
static const char *const modern_keys[] = {
    SHARED_KEYS, "version", "credits", "embargo_until", "allow_file_writing", "constants", NULL,
};
static const char *const legacy_limits[] = {SHARED_LIMITS, "time_multiplier", "time_safety_margin",
                                            NULL};
static const char *const modern_limits[] = {SHARED_LIMITS, "time_multipliers", "time_resolution",
                                            NULL};

static bool read_version(struct package *package, struct error *err)
{
    const struct yaml_node *node = foreign_get(package->file, "problem_format_version");
    const char *version = "legacy";
    if (!yaml_string(node, &version, err))
        return false;
    package->legacy = vector_contains(WORDS("legacy", "legacy-icpc"), version);
    if (!package->legacy &&
        !vector_contains(WORDS("2025-09", "2025-09-draft", "2023-07", "2023-07-draft"), version))
        return yaml_fail(node, err,
                         "version \"%.40s\" of the package format is not supported; legacy and "
                         "2025-09 are",
                         version);
    package->problem->format =
        &problem_formats[package->legacy ? FORMAT_ICPC_LEGACY : FORMAT_ICPC_2025_09];
    return foreign_check_keys(package->problem, package->file,
                              package->legacy ? legacy_keys : modern_keys, err);
}

/* `type` and `validation` are lists of words, each of which switches something on. */
static bool read_switches(struct package *package, const char *key, const char *const *allowed,
                          struct error *err)
{
    const struct yaml_node *node = foreign_get(package->file, key);
    const struct {
        const char *word;
        bool *flag;
    } switches[] = {
        {"scoring", &package->problem->scored},  {"score", &package->problem->checker_scores},
        {"interactive", &package->interactive},  {"multi-pass", &package->multi_pass},
        {"custom", &package->custom_validation},
    };
    const char *const *words = NULL;
    if (!icpc_words(package, node, &words, err))
        return false;
    for (const char *const *word = words; word && *word; word++) {
        if (!vector_contains(allowed, *word))
            return yaml_fail(node, err, "problems of %s \"%.40s\" are not supported", key, *word);
        for (size_t i = 0; i < COUNT_OF(switches); i++)
            if (strcmp(switches[i].word, *word) == 0)
                *switches[i].flag = true;
    }
    if (package->problem->scored && vector_contains(words, "pass-fail"))
        return yaml_fail(node, err, "a problem cannot be both pass-fail and scoring");
    if (package->problem->checker_scores && !package->problem->scored)
        return yaml_fail(node, err, "a validator that gives a score needs \"type: scoring\"");
    return true;
}

static bool read_type(struct package *package, struct error *err)
{
    if (!read_switches(package, "type", WORDS("pass-fail", "scoring", "interactive", "multi-pass"),
                       err))
        return false;
    if (!package->legacy)
        return true;
    return read_switches(package, "validation",
                         WORDS("default", "custom", "score", "interactive", "multi-pass"), err);
}

static bool read_factor(const struct yaml_node *node, double *factor, struct error *err)
{
    if (!yaml_number(node, factor, err))
        return false;
    if (*factor < 1 || *factor > MAX_FACTOR)
        return yaml_fail(node, err, "expected a factor from 1 to %d", MAX_FACTOR);
    return true;
}

static bool read_timing(struct package *package, const struct yaml_node *map, struct error *err)
{
    struct problem_limits *limits = &package->problem->limits;
    limits->derived_factor = package->legacy ? 5 : 2;
    limits->timeout_factor = package->legacy ? 2 : 1.5;
    if (package->legacy) {
        if (!read_factor(foreign_get(map, "time_multiplier"), &limits->derived_factor, err))
            return false;
        return read_factor(foreign_get(map, "time_safety_margin"), &limits->timeout_factor, err);
    }
    const struct yaml_node *factors = foreign_get(map, "time_multipliers");
    if (!foreign_check_keys(package->problem, factors,
                            WORDS("ac_to_time_limit", "time_limit_to_tle"), err))
        return false;
    if (!read_factor(foreign_get(factors, "ac_to_time_limit"), &limits->derived_factor, err))
        return false;
    if (!read_factor(foreign_get(factors, "time_limit_to_tle"), &limits->timeout_factor, err))
        return false;
    return foreign_amount(foreign_get(map, "time_resolution"), 1000, FOREIGN_MAX_MS,
                          &limits->derived_step_ms, err);
}

static bool read_limits(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    struct problem_limits *limits = &problem->limits;
    const struct yaml_node *map = foreign_get(package->file, "limits");
    /* problemtools' default, under which a legacy package's submissions earned their verdicts. */
    int64_t memory_bytes = package->legacy ? GIB : 2 * GIB;
    const struct {
        const char *key;
        int64_t *value, usual, unit, max;
    } amounts[] = {
        {"time_limit", &limits->time_ms, 0, 1000, FOREIGN_MAX_MS},
        {"memory", &limits->memory_bytes, memory_bytes, MIB, FOREIGN_MAX_BYTES},
        {"output", &limits->output_bytes, 8 * MIB, MIB, FOREIGN_MAX_BYTES},
        {"code", &limits->source_bytes, 128 * KIB, KIB, FOREIGN_MAX_BYTES},
        {"compilation_time", &limits->compile_time_ms, 60000, 1000, FOREIGN_MAX_MS},
        {"compilation_memory", &limits->compile_memory_bytes, 2 * GIB, MIB, FOREIGN_MAX_BYTES},
        {"validation_time", &limits->helper_time_ms, 60000, 1000, FOREIGN_MAX_MS},
        {"validation_memory", &limits->helper_memory_bytes, 2 * GIB, MIB, FOREIGN_MAX_BYTES},
    };
    if (!foreign_check_keys(problem, map, package->legacy ? legacy_limits : modern_limits, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        *amounts[i].value = amounts[i].usual;
        if (!foreign_amount(foreign_get(map, amounts[i].key), amounts[i].unit, amounts[i].max,
                            amounts[i].value, err))
            return false;
    }
    limits->allowances = false;
    int64_t passes = 2;
    if (package->multi_pass &&
        !yaml_integer(foreign_get(map, "validation_passes"), 2, MAX_PASSES, &passes, err))
        return false;
    problem->passes = package->multi_pass ? (int)passes : 1;
    return read_timing(package, map, err);
}

static bool read_name(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const struct yaml_node *node = foreign_get(package->file, "name");
    if (!node || node->kind != YAML_MAP)
        return yaml_string(node, &problem->title, err);
    for (size_t i = 0; i < node->count; i++)
        if (!yaml_string(node->items[i], &loader_statement(problem, node->keys[i]->text)->title,
                         err))
            return false;
    if (node->count > 0)
        problem->title = problem_statement(problem, "en")->title;
    return true;
}

static bool read_languages(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    problem->preferred_language = "pypy";
    if (!icpc_words(package, foreign_get(package->file, "languages"), &problem->languages, err))
        return false;
    if (problem->languages &&
        (!problem->languages[0] || vector_contains(problem->languages, "all")))
        problem->languages = NULL;
    return true;
}

static bool add_constant(struct problem *problem, const char *name, const char *variant,
                         const struct yaml_node *node, struct error *err)
{
    struct problem_constant *constant =
        ARENA_PUSH(&problem->arena, problem->constants, problem->constant_count);
    constant->name = variant ? arena_printf(&problem->arena, "%s.%s", name, variant) : name;
    return yaml_string(node, &constant->value, err);
}

static bool read_constant(struct problem *problem, const char *name, const struct yaml_node *node,
                          struct error *err)
{
    if (node->kind != YAML_MAP) {
        if (!add_constant(problem, name, NULL, node, err))
            return false;
        return add_constant(problem, name, "value", node, err);
    }
    if (!yaml_get(node, "value"))
        return yaml_fail(node, err, "a constant with variants needs a \"value\"");
    for (size_t i = 0; i < node->count; i++)
        if (!add_constant(problem, name, node->keys[i]->text, node->items[i], err))
            return false;
    return add_constant(problem, name, NULL, yaml_get(node, "value"), err);
}

static bool read_constants(struct package *package, struct error *err)
{
    const struct yaml_node *map = foreign_get(package->file, "constants");
    if (map && map->kind != YAML_MAP)
        return yaml_fail(map, err, "expected names with values, such as \"max_n: 100\"");
    for (size_t i = 0; map && i < map->count; i++)
        if (!read_constant(package->problem, map->keys[i]->text, map->items[i], err))
            return false;
    return true;
}

static bool read_objective(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const struct yaml_node *map = foreign_get(package->file, "grading");
    int objective = 0;
    if (!map)
        map = foreign_get(package->file, "scoring"); /* its name in some copies of the format */
    if (!foreign_check_keys(problem, map, WORDS("objective", "show_test_data_groups"), err))
        return false;
    if (!yaml_choice(foreign_get(map, "objective"), WORDS("max", "min"), &objective, err))
        return false;
    problem->minimize = problem->scored && objective == 1;
    return true;
}

static bool read_legacy_keys(struct package *package, struct error *err)
{
    const struct yaml_node *older = foreign_get(package->file, "validator");
    if (older)
        return yaml_fail(older, err,
                         "this older key is not supported; write \"validation: custom\" or "
                         "\"validator_flags\"");
    if (!read_objective(package, err))
        return false;
    return icpc_words(package, foreign_get(package->file, "validator_flags"),
                      &package->validator_flags, err);
}

bool icpc_read_metadata(struct package *package, struct error *err)
{
    if (!icpc_load_yaml(package, icpc_find(package, "problem.yaml"), &package->file, err))
        return false;
    if (!read_version(package, err))
        return false;
    if (!read_type(package, err))
        return false;
    if (!read_limits(package, err))
        return false;
    if (!read_name(package, err))
        return false;
    if (!read_languages(package, err))
        return false;
    if (package->legacy)
        return read_legacy_keys(package, err);
    return read_constants(package, err);
}
