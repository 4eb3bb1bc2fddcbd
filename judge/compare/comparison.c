/* The settings of a comparison: reading, describing and hashing them. */
#include "compare/compare.h"

#include "base/text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const compare_mode_names[] = {
    [COMPARE_TOKENS] = "tokens", [COMPARE_LINES] = "lines",     [COMPARE_EXACT] = "exact",
    [COMPARE_FLOATS] = "floats", [COMPARE_PROMPTS] = "prompts", NULL,
};

bool comparison_takes_tolerance(const struct comparison *comparison)
{
    return comparison->mode == COMPARE_FLOATS || comparison->mode == COMPARE_PROMPTS;
}

struct comparison comparison_ignoring_prompts(const struct comparison *comparison)
{
    struct comparison changed = *comparison;
    if (!comparison_takes_tolerance(comparison))
        changed.absolute_tolerance = changed.relative_tolerance = -1;
    changed.mode = COMPARE_PROMPTS;
    return changed;
}

struct comparison comparison_counting_prompts(const struct comparison *comparison)
{
    struct comparison changed = *comparison;
    if (comparison->mode == COMPARE_PROMPTS)
        changed.mode = COMPARE_FLOATS; /* which without a tolerance compares tokens */
    return changed;
}

struct comparison comparison_of_text(const struct comparison *comparison)
{
    struct comparison changed = *comparison;
    if (comparison->of_values && comparison->mode == COMPARE_LINES)
        changed.mode = COMPARE_TOKENS;
    changed.of_values = false;
    return changed;
}

static bool parse_tolerance(const char *text, double *tolerance, struct error *err)
{
    char *end;
    *tolerance = strtod(text, &end);
    if (end == text || *end || !isfinite(*tolerance) || *tolerance < 0)
        return error_set(err, FAULT_REQUEST,
                         "\"%s\" is not a tolerance: give a number from 0 up, such as 1e-6", text);
    return true;
}

bool comparison_parse(const char *text, struct comparison *comparison, struct error *err)
{
    AUTO_FREE char *name = xmemdup(text, strcspn(text, ":"));
    const char *rest = text + strlen(name);
    struct comparison parsed = {0};
    while (compare_mode_names[parsed.mode] &&
           strcasecmp(compare_mode_names[parsed.mode], name) != 0)
        parsed.mode++;
    if (!compare_mode_names[parsed.mode]) {
        const char *nearest = text_nearest(name, compare_mode_names);
        if (nearest)
            return error_set(err, FAULT_REQUEST, "unknown comparison \"%s\"; did you mean \"%s\"?",
                             name, nearest);
        return error_set(
            err, FAULT_REQUEST,
            "unknown comparison \"%s\": choose tokens, lines, exact, floats or prompts", name);
    }
    if (comparison_takes_tolerance(&parsed)) {
        double tolerance = parsed.mode == COMPARE_FLOATS ? COMPARE_DEFAULT_TOLERANCE : -1;
        if (*rest && !parse_tolerance(rest + 1, &tolerance, err))
            return false;
        parsed.absolute_tolerance = parsed.relative_tolerance = tolerance;
    } else if (*rest) {
        return error_set(err, FAULT_REQUEST, "only floats and prompts take a tolerance");
    }
    *comparison = parsed;
    return true;
}

static bool apply_tolerance_flag(const char *flag, const char *value, struct comparison *comparison,
                                 struct error *err)
{
    bool both = strcmp(flag, "float_tolerance") == 0;
    bool absolute = both || strcmp(flag, "float_absolute_tolerance") == 0;
    bool relative = both || strcmp(flag, "float_relative_tolerance") == 0;
    double tolerance;
    if (!absolute && !relative)
        return error_set(err, FAULT_PROBLEM, "the default validator has no flag \"%s\"", flag);
    if (!value)
        return error_set(err, FAULT_PROBLEM, "%s needs a number after it", flag);
    if (!parse_tolerance(value, &tolerance, err)) {
        err->fault = FAULT_PROBLEM;
        return error_wrap(err, "%s", flag);
    }
    if (!comparison_takes_tolerance(comparison)) {
        comparison->absolute_tolerance = comparison->relative_tolerance = -1;
        comparison->mode = COMPARE_FLOATS;
    }
    if (absolute)
        comparison->absolute_tolerance = tolerance;
    if (relative)
        comparison->relative_tolerance = tolerance;
    return true;
}

bool comparison_apply_icpc_flags(const char *const *flags, struct comparison *comparison,
                                 struct error *err)
{
    for (; flags && *flags; flags++) {
        if (strcmp(*flags, "case_sensitive") == 0)
            comparison->ignore_case = false;
        else if (strcmp(*flags, "space_change_sensitive") == 0)
            comparison->space_sensitive = true;
        else if (apply_tolerance_flag(flags[0], flags[1], comparison, err))
            flags++;
        else
            return false;
    }
    return true;
}

static void describe_tolerance(double absolute, double relative, struct buffer *out)
{
    if (absolute >= 0 && absolute == relative)
        buffer_printf(out, " within %g, absolute or relative", absolute);
    else if (absolute >= 0 && relative >= 0)
        buffer_printf(out, " within %g absolute or %g relative", absolute, relative);
    else if (absolute >= 0)
        buffer_printf(out, " within %g absolute", absolute);
    else if (relative >= 0)
        buffer_printf(out, " within %g relative", relative);
}

void comparison_describe(const struct comparison *comparison, struct buffer *out)
{
    buffer_puts(out, compare_mode_names[comparison->mode]);
    if (comparison_takes_tolerance(comparison))
        describe_tolerance(comparison->absolute_tolerance, comparison->relative_tolerance, out);
    if (comparison->ignore_case)
        buffer_puts(out, ", in any letter case");
    if (comparison->space_sensitive)
        buffer_puts(out, ", with the same whitespace");
    if (comparison->gap_sensitive)
        buffer_puts(out, ", as far apart");
    if (comparison->of_values && comparison->mode == COMPARE_FLOATS)
        buffer_puts(out, ", row by row");
}

void comparison_hash(const struct comparison *comparison, struct hash *hash)
{
    hash_text(hash, compare_mode_names[comparison->mode]);
    hash_number(hash, comparison->ignore_case);
    hash_number(hash, comparison->space_sensitive);
    hash_number(hash, comparison->gap_sensitive);
    hash_number(hash, comparison->hex_floats);
    if (comparison->of_values)
        hash_text(hash, "of values");
    hash_bytes(hash, &comparison->absolute_tolerance, sizeof comparison->absolute_tolerance);
    hash_bytes(hash, &comparison->relative_tolerance, sizeof comparison->relative_tolerance);
}
