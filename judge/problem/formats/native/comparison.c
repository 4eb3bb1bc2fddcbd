/* comparison: a mode, or a map of a mode and its options. */
#include "problem/formats/native/sections.h"

static const char *const keys[] = {
    "mode",
    "tolerance",
    "absolute_tolerance",
    "relative_tolerance",
    "ignore_case",
    "space_sensitive",
    NULL,
};

static bool read_tolerance(const struct yaml_node *node, double *tolerance, struct error *err)
{
    if (!node)
        return true;
    if (!yaml_number(node, tolerance, err))
        return false;
    if (*tolerance < 0)
        return yaml_fail(node, err, "a tolerance cannot be negative");
    return true;
}

static bool read_tolerances(const struct yaml_node *map, struct comparison *comparison,
                            struct error *err)
{
    const struct yaml_node *absolute, *relative;
    if (!native_get_either(map, "tolerance", "absolute_tolerance", &absolute, err))
        return false;
    if (!native_get_either(map, "tolerance", "relative_tolerance", &relative, err))
        return false;
    const struct yaml_node *any = absolute ? absolute : relative;
    if (any && !yaml_get(map, "mode"))
        comparison->mode = COMPARE_FLOATS;
    if (!comparison_takes_tolerance(comparison)) {
        if (any)
            return yaml_fail(any, err, "only floats and prompts take a tolerance");
        return true;
    }
    bool takes_default = !any && comparison->mode == COMPARE_FLOATS;
    comparison->absolute_tolerance = takes_default ? COMPARE_DEFAULT_TOLERANCE : -1;
    comparison->relative_tolerance = comparison->absolute_tolerance;
    if (!read_tolerance(absolute, &comparison->absolute_tolerance, err))
        return false;
    return read_tolerance(relative, &comparison->relative_tolerance, err);
}

static bool read_map(const struct yaml_node *map, struct comparison *comparison, struct error *err)
{
    const struct yaml_node *spaces = yaml_get(map, "space_sensitive");
    int mode = COMPARE_TOKENS;
    if (!yaml_check_keys(map, keys, err))
        return false;
    if (!yaml_choice(yaml_get(map, "mode"), compare_mode_names, &mode, err))
        return false;
    if (!yaml_bool(yaml_get(map, "ignore_case"), &comparison->ignore_case, err))
        return false;
    if (!yaml_bool(spaces, &comparison->space_sensitive, err))
        return false;
    comparison->mode = mode;
    if (spaces && mode != COMPARE_TOKENS && mode != COMPARE_FLOATS)
        return yaml_fail(spaces, err, "space_sensitive applies only to tokens and floats");
    return read_tolerances(map, comparison, err);
}

bool native_read_comparison(struct problem *problem, const struct yaml_node *file,
                            struct error *err)
{
    const struct yaml_node *node = yaml_get(file, "comparison");
    const char *text = "";
    if (!node)
        return true;
    if (problem->checker_count > 0 || problem->interactor.path)
        return yaml_fail(node, err, "the %s decides, so the comparison would never be used",
                         problem->interactor.path ? "interactor" : "checker");
    if (node->kind == YAML_MAP)
        return read_map(node, &problem->comparison, err);
    if (!yaml_string(node, &text, err))
        return false;
    if (!comparison_parse(text, &problem->comparison, err))
        return yaml_fail(node, err, "%s", err->message);
    return true;
}
