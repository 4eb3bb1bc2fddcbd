#include "language/table/fields.h"

#include <string.h>

bool field_read_map(struct recipe_reader *reader, const struct yaml_node *map,
                    const struct recipe_key *fields, void *base)
{
    AUTO_STRLIST struct strlist keys = {0};
    for (const struct recipe_key *field = fields; field->key; field++)
        strlist_add(&keys, field->key);
    if (!yaml_check_keys(map, strlist_vector(&keys), reader->err))
        return false;
    for (const struct recipe_key *field = fields; field->key; field++) {
        const struct yaml_node *node = yaml_get(map, field->key);
        void *out = (char *)base + field->offset;
        if (!node || node->kind == YAML_NULL)
            continue;
        if (field->fields && !field_read_map(reader, node, field->fields, out))
            return false;
        if (field->read && !field->read(reader, node, out))
            return false;
    }
    return true;
}

bool field_read_text(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    return yaml_string(node, out, reader->err);
}

bool field_read_list(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (!yaml_strings(node, reader->arena, out, reader->err))
        return false;
    if (vector_contains(*(const char *const **)out, ""))
        return yaml_fail(node, reader->err, "an item is empty");
    return true;
}

bool field_read_extensions(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (!field_read_list(reader, node, out))
        return false;
    for (const char *const *extension = *(const char *const **)out; *extension; extension++)
        if (**extension != '.')
            return yaml_fail(node, reader->err, "an extension starts with a dot: \".%s\"",
                             *extension);
    return true;
}

bool field_read_words(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (node->kind == YAML_LIST || node->kind == YAML_MAP)
        return yaml_strings(node, reader->arena, out, reader->err);
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, node->text, " \t\n");
    *(const char *const **)out = strlist_to_arena(&words, reader->arena);
    return true;
}

static bool add_pair(struct recipe_reader *reader, const struct yaml_node *node,
                     struct strlist *marks)
{
    const char *const *pair = NULL;
    if (node->kind != YAML_LIST || node->count != 2)
        return yaml_fail(node, reader->err, "expected an opening and a closing mark");
    if (!field_read_list(reader, node, (void *)&pair))
        return false;
    strlist_extend(marks, pair);
    return true;
}

bool field_read_pairs(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    AUTO_STRLIST struct strlist marks = {0};
    bool several = node->kind == YAML_LIST && node->count > 0 && node->items[0]->kind == YAML_LIST;
    for (size_t i = 0; i < (several ? node->count : 1); i++)
        if (!add_pair(reader, several ? node->items[i] : node, &marks))
            return false;
    *(const char *const **)out = strlist_to_arena(&marks, reader->arena);
    return true;
}

bool field_read_flag(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    return yaml_bool(node, out, reader->err);
}

bool field_read_count(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    return yaml_integer(node, 0, 1024, out, reader->err);
}

bool field_read_factor(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    double *factor = out;
    if (!yaml_number(node, factor, reader->err))
        return false;
    if (*factor <= 0 || *factor > 100)
        return yaml_fail(node, reader->err, "a factor must be above 0 and at most 100");
    return true;
}

bool field_read_duration(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (strcmp(node->text, "0") == 0)
        return true;
    return yaml_duration(node, out, reader->err);
}

bool field_read_size(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (strcmp(node->text, "0") == 0)
        return true;
    return yaml_size(node, out, reader->err);
}

bool field_add_setting(struct recipe_reader *reader, const char *name, const struct yaml_node *node,
                       struct settings *settings)
{
    struct setting *setting = ARENA_PUSH(reader->arena, settings->items, settings->count);
    setting->name = name;
    strlist_add(&reader->defined, name);
    return field_read_words(reader, node, (void *)&setting->words);
}

bool field_expect_map(struct recipe_reader *reader, const struct yaml_node *node)
{
    if (node->kind != YAML_MAP)
        return yaml_fail(node, reader->err, "expected keys with values");
    return true;
}

bool field_read_settings(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++)
        if (!field_add_setting(reader, node->keys[i]->text, node->items[i], out))
            return false;
    return true;
}

bool field_read_files(struct recipe_reader *reader, const struct yaml_node *node, void *out)
{
    struct settings *files = out;
    if (!field_expect_map(reader, node))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        struct setting *file = ARENA_PUSH(reader->arena, files->items, files->count);
        const char **text = arena_calloc(reader->arena, 2, sizeof *text);
        *file = (struct setting){node->keys[i]->text, text};
        if (!yaml_string(node->items[i], text, reader->err))
            return false;
    }
    return true;
}
