/* Typed access to a loaded YAML tree. */
#include "base/formats/yaml.h"

#include "base/strlist.h"
#include "base/text/text.h"
#include "base/text/units.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int folded(char c)
{
    return c == '-' ? '_' : tolower((unsigned char)c);
}

bool yaml_key_is(const char *written, const char *key)
{
    while (*key && folded(*written) == folded(*key)) {
        written++;
        key++;
    }
    return !*key && !*written;
}

const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key)
{
    const struct yaml_node *alike = NULL;
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++) {
        if (strcmp(map->keys[i]->text, key) == 0)
            return map->items[i];
        if (!alike && yaml_key_is(map->keys[i]->text, key))
            alike = map->items[i];
    }
    return alike;
}

void yaml_format_error(const struct yaml_node *node, struct error *err, const char *format, ...)
{
    char cause[sizeof err->message];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    error_set(err, FAULT_PROBLEM, "%s:%u:%u: %s", node->file, node->line, node->column, cause);
}

static bool fail_expected(const struct yaml_node *node, const char *what, struct error *err)
{
    static const char *const kinds[] = {
        [YAML_NULL] = "nothing", [YAML_LIST] = "a list", [YAML_MAP] = "a map"};
    if (node->kind == YAML_SCALAR)
        return yaml_fail(node, err, "expected %s, found \"%.60s\"", what, node->text);
    return yaml_fail(node, err, "expected %s, found %s", what, kinds[node->kind]);
}

static int index_of(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (yaml_key_is(word, words[i]))
            return i;
    return -1;
}

static bool fail_unknown(const struct yaml_node *node, const char *noun, const char *const *known,
                         struct error *err)
{
    const char *nearest = text_nearest(node->text, known);
    if (nearest)
        return yaml_fail(node, err, "unknown %s \"%.60s\"; did you mean \"%s\"?", noun, node->text,
                         nearest);
    AUTO_FREE char *all = vector_join(known, ", ");
    return yaml_fail(node, err, "unknown %s \"%.60s\"; use one of: %s", noun, node->text, all);
}

bool yaml_check_keys(const struct yaml_node *map, const char *const *known, struct error *err)
{
    if (map->kind != YAML_MAP)
        return fail_expected(map, "lines of \"key: value\"", err);
    for (size_t i = 0; i < map->count; i++) {
        const struct yaml_node *key = map->keys[i];
        if (index_of(key->text, known) < 0)
            return fail_unknown(key, "key", known, err);
        for (size_t j = 0; j < i; j++)
            if (yaml_key_is(map->keys[j]->text, key->text))
                return yaml_fail(key, err, "the key \"%s\" is already given on line %u", key->text,
                                 map->keys[j]->line);
    }
    return true;
}

bool yaml_string(const struct yaml_node *node, const char **out, struct error *err)
{
    if (node && node->kind != YAML_SCALAR)
        return fail_expected(node, "text", err);
    if (node)
        *out = node->text;
    return true;
}

bool yaml_bool(const struct yaml_node *node, bool *out, struct error *err)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    if (!node)
        return true;
    int index = index_of(node->text, words);
    if (index < 0)
        return fail_expected(node, "true or false", err);
    *out = index % 2;
    return true;
}

bool yaml_integer(const struct yaml_node *node, int64_t min, int64_t max, int64_t *out,
                  struct error *err)
{
    if (!node)
        return true;
    char *end;
    errno = 0;
    int64_t value = strtoll(node->text, &end, 10);
    if (end == node->text || *end)
        return fail_expected(node, "a whole number", err);
    if (errno == ERANGE || value < min || value > max)
        return yaml_fail(node, err, "%.60s is not from %lld to %lld", node->text, (long long)min,
                         (long long)max);
    *out = value;
    return true;
}

bool yaml_number(const struct yaml_node *node, double *out, struct error *err)
{
    if (!node)
        return true;
    char *end;
    double value = strtod(node->text, &end);
    if (end == node->text || *end || !isfinite(value))
        return fail_expected(node, "a number", err);
    *out = value;
    return true;
}

bool yaml_duration(const struct yaml_node *node, int64_t *ms, struct error *err)
{
    if (node && node->kind != YAML_SCALAR)
        return fail_expected(node, "a time such as 2s", err);
    if (node && !units_parse_duration(node->text, ms, err))
        return yaml_fail(node, err, "%s", err->message);
    return true;
}

bool yaml_size(const struct yaml_node *node, int64_t *bytes, struct error *err)
{
    if (node && node->kind != YAML_SCALAR)
        return fail_expected(node, "a size such as 256MiB", err);
    if (node && !units_parse_size(node->text, bytes, err))
        return yaml_fail(node, err, "%s", err->message);
    return true;
}

bool yaml_choice(const struct yaml_node *node, const char *const *choices, int *out,
                 struct error *err)
{
    if (!node)
        return true;
    if (node->kind != YAML_SCALAR) {
        AUTO_FREE char *all = vector_join(choices, " or ");
        return fail_expected(node, all, err);
    }
    int index = index_of(node->text, choices);
    if (index < 0)
        return fail_unknown(node, "value", choices, err);
    *out = index;
    return true;
}

bool yaml_strings(const struct yaml_node *node, struct arena *arena, const char *const **out,
                  struct error *err)
{
    if (!node)
        return true;
    if (node->kind == YAML_MAP)
        return fail_expected(node, "a list", err);
    size_t count = node->kind == YAML_SCALAR ? 1 : node->count;
    const char **items = arena_calloc(arena, count + 1, sizeof *items);
    for (size_t i = 0; i < count; i++)
        if (!yaml_string(node->kind == YAML_SCALAR ? node : node->items[i], &items[i], err))
            return false;
    *out = items;
    return true;
}
