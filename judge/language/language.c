/* Loads the table: the user's rows are merged into the built-in ones, then each row into the one
 * that it is `like`. */
#include "language/language.h"

#include "base/asset.h"
#include "base/files/file.h"
#include "base/system/host.h"
#include "language/table/recipe.h"

#include <ctype.h>
#include <pthread.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_LIKE_DEPTH = 8 };

static struct {
    struct arena arena;
    const struct language **rows; /* NULL if loading failed */
    struct error err;
} table;

/* Maps merge key by key; anything else is replaced. Keys in `private` are not taken from base. */
static const struct yaml_node *merge(const struct yaml_node *base, const struct yaml_node *over,
                                     const char *const *private)
{
    if (!base || base->kind != YAML_MAP || over->kind != YAML_MAP)
        return over;
    struct yaml_node *merged = arena_calloc(&table.arena, 1, sizeof *merged);
    size_t most = base->count + over->count + 1;
    *merged = *over;
    merged->count = 0;
    merged->keys = arena_calloc(&table.arena, most, sizeof(struct yaml_node *));
    merged->items = arena_calloc(&table.arena, most, sizeof(struct yaml_node *));
    for (size_t i = 0; i < base->count; i++) {
        const struct yaml_node *other = yaml_get(over, base->keys[i]->text);
        if (vector_contains(private, base->keys[i]->text))
            continue;
        merged->keys[merged->count] = base->keys[i];
        merged->items[merged->count++] =
            other ? merge(base->items[i], other, NULL) : base->items[i];
    }
    for (size_t i = 0; i < over->count; i++) {
        if (yaml_get(merged, over->keys[i]->text))
            continue;
        merged->keys[merged->count] = over->keys[i];
        merged->items[merged->count++] = over->items[i];
    }
    return merged;
}

static const struct yaml_node *inherit(const struct yaml_node *rows, const struct yaml_node *row,
                                       int depth)
{
    static const char *const identity[] = {"name", "aliases", "shebangs", "dialect", NULL};
    const struct yaml_node *like = yaml_get(row, "like");
    if (!like)
        return row;
    const struct yaml_node *parent = yaml_get(rows, like->text);
    if (!parent || depth == MAX_LIKE_DEPTH) {
        yaml_format_error(like, &table.err,
                          parent ? "\"%s\" is like itself in the end"
                                 : "no language has the id \"%s\"",
                          like->text);
        return NULL;
    }
    parent = inherit(rows, parent, depth + 1);
    return parent ? merge(parent, row, identity) : NULL;
}

static const struct yaml_node *load_user_rows(void)
{
    static const struct yaml_node empty = {.kind = YAML_MAP, .file = "", .text = ""};
    AUTO_FREE char *path = path_join(host_config_dir(), "languages.yaml");
    if (access(path, F_OK) != 0)
        return &empty;
    const struct yaml_node *rows = yaml_load_file(&table.arena, path, &table.err);
    if (rows && rows->kind != YAML_MAP && rows->kind != YAML_NULL) {
        yaml_format_error(rows, &table.err, "expected a row for each language, under its id");
        return NULL;
    }
    return rows && rows->kind == YAML_NULL ? &empty : rows;
}

static bool check_id(const struct yaml_node *key)
{
    size_t length = strspn(key->text, "abcdefghijklmnopqrstuvwxyz0123456789_+-.#");
    return (length > 0 && !key->text[length]) ||
           yaml_fail(key, &table.err, "a language's id is in lower case, with no spaces");
}

static void load_table(void)
{
    const struct asset *asset = asset_find("language/languages.yaml");
    const struct yaml_node *built_in = yaml_load_text(&table.arena, "built-in languages.yaml",
                                                      asset->data, asset->size, &table.err);
    const struct yaml_node *user = built_in ? load_user_rows() : NULL;
    if (!user)
        return;
    const struct yaml_node *all = merge(built_in, user, NULL);
    const struct language **rows =
        arena_calloc(&table.arena, all->count + 1, sizeof(struct language *));
    for (size_t i = 0; i < all->count; i++) {
        const char *id = all->keys[i]->text;
        enum language_claim claim = yaml_get(yaml_get(user, id), "extensions") ? CLAIM_USER
                                    : yaml_get(yaml_get(built_in, id), "extensions")
                                        ? CLAIM_BUILT_IN
                                        : CLAIM_INHERITED;
        const struct yaml_node *row = inherit(all, all->items[i], 0);
        if (!row || !check_id(all->keys[i]) ||
            !(rows[i] = recipe_parse(id, row, claim, &table.arena, &table.err)))
            return;
    }
    table.rows = rows;
}

const struct language *const *language_table(struct error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_table);
    if (!table.rows) {
        *err = table.err;
        err->fault = FAULT_REQUEST;
    }
    return table.rows;
}

static bool has_alias(const struct language *language, const char *name)
{
    for (const char *const *alias = language->aliases; *alias; alias++)
        if (strcasecmp(*alias, name) == 0)
            return true;
    return strcasecmp(language->name, name) == 0;
}

static const struct language *find_exactly(const struct language *const *rows, const char *name)
{
    const struct language *found = NULL;
    for (; *rows; rows++) {
        if (strcasecmp((*rows)->id, name) == 0)
            return *rows;
        if (has_alias(*rows, name))
            found = *rows; /* the last, so that a user's row can take an alias over */
    }
    return found;
}

const struct language *language_find(const char *name, struct error *err)
{
    const struct language *const *rows = language_table(err);
    if (!rows)
        return NULL;
    /* Other judges put a version after the name: cpp17, java 11, python3.12, rust2021. */
    AUTO_FREE char *stem = xstrdup(name);
    for (size_t length = strlen(stem); length > 0; stem[--length] = '\0') {
        const struct language *language = find_exactly(rows, stem);
        if (language)
            return language;
        if (!isdigit((unsigned char)stem[length - 1]) && !strchr(" .-_", stem[length - 1]))
            break;
    }
    AUTO_STRLIST struct strlist ids = {0};
    for (; *rows; rows++)
        strlist_add(&ids, (*rows)->id);
    AUTO_FREE char *known = strlist_join(&ids, ", ");
    error_format(err, FAULT_REQUEST, 0, "unknown language \"%.100s\"; the languages are %s", name,
                 known);
    return NULL;
}
