#include "problem/formats/native/sections.h"

#include "problem/formats/loader.h"

#include <string.h>

bool native_read_path(struct problem *problem, const struct yaml_node *node, const char **path,
                      struct error *err)
{
    if (!node)
        return true;
    const char *name = "";
    if (!yaml_string(node, &name, err))
        return false;
    *path = loader_resolve(problem, name, err);
    if (!*path)
        return yaml_fail(node, err, "%s", err->message);
    return true;
}

bool native_read_args(struct problem *problem, const struct yaml_node *node,
                      const char *const **args, struct error *err)
{
    if (!node || node->kind != YAML_SCALAR)
        return yaml_strings(node, &problem->arena, args, err);
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, node->text, " \t\n");
    *args = strlist_to_arena(&words, &problem->arena);
    return true;
}

bool native_get_either(const struct yaml_node *map, const char *key, const char *other,
                       const struct yaml_node **value, struct error *err)
{
    const struct yaml_node *first = yaml_get(map, key), *second = yaml_get(map, other);
    *value = first ? first : second;
    if (!first)
        return true;
    if (second)
        return yaml_fail(second, err, "give \"%s\" or \"%s\", not both", key, other);
    return true;
}

size_t native_item_count(const struct yaml_node *node)
{
    if (!node)
        return 0;
    return node->kind == YAML_LIST ? node->count : 1;
}

const struct yaml_node *native_item(const struct yaml_node *node, size_t index)
{
    return node->kind == YAML_LIST ? node->items[index] : node;
}

bool native_owns_dir(const struct problem *problem)
{
    return strcmp(problem->path, problem->dir) == 0;
}
