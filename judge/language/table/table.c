/* Loads the table. Each file in assets/languages/ is a built-in row, named for its id. The user's
 * rows are merged into those, and then each row into the one that it is `like`. */
#include "language/language.h"

#include "base/asset.h"
#include "base/files/file.h"
#include "base/system/host.h"
#include "base/text/text.h"
#include "language/table/recipe.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#define BUILT_IN_FOLDER "language/languages/"

enum { MAX_LIKE_DEPTH = 8 };

static struct {
    struct arena arena;
    const struct language **rows; /* NULL if loading failed */
    struct error err;
} table;

/* Maps merge key by key; anything else is replaced. Keys in `not_inherited` are not taken from
 * base. */
static const struct yaml_node *merge(const struct yaml_node *base, const struct yaml_node *over,
                                     const char *const *not_inherited)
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
        if (vector_contains(not_inherited, base->keys[i]->text))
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
    static const char *const not_inherited[] = {"name",     "aliases", "order", "implements",
                                                "shebangs", "dialect", NULL};
    const struct yaml_node *like = yaml_get(row, "like");
    if (!like)
        return row;
    const struct yaml_node *parent = yaml_get(rows, like->text);
    if (!parent) {
        yaml_format_error(like, &table.err, "no language has the id \"%s\"", like->text);
        return NULL;
    }
    if (depth == MAX_LIKE_DEPTH) {
        yaml_format_error(like, &table.err, "\"%s\" is like itself in the end", like->text);
        return NULL;
    }
    parent = inherit(rows, parent, depth + 1);
    return parent ? merge(parent, row, not_inherited) : NULL;
}

/* A map from ids to rows, as a user's languages.yaml is. */
static const struct yaml_node *load_built_in_rows(void)
{
    struct yaml_node *rows = arena_calloc(&table.arena, 1, sizeof *rows);
    *rows = (struct yaml_node){.kind = YAML_MAP, .file = "", .text = ""};
    size_t key_count = 0;
    for (const struct asset *asset = assets; asset->name; asset++) {
        if (!text_starts_with(asset->name, BUILT_IN_FOLDER))
            continue;
        if (!text_ends_with(asset->name, ".yaml"))
            continue;
        const char *file = arena_printf(&table.arena, "built-in %s", path_basename(asset->name));
        const struct yaml_node *row =
            yaml_load_text(&table.arena, file, asset->data, asset->size, &table.err);
        if (!row)
            return NULL;
        AUTO_FREE char *id = path_stem(asset->name);
        struct yaml_node *key = arena_calloc(&table.arena, 1, sizeof *key);
        *key = (struct yaml_node){.kind = YAML_SCALAR,
                                  .file = file,
                                  .line = 1,
                                  .column = 1,
                                  .text = arena_strdup(&table.arena, id)};
        *ARENA_PUSH(&table.arena, rows->keys, key_count) = key;
        *ARENA_PUSH(&table.arena, rows->items, rows->count) = row;
    }
    return rows;
}

static const struct yaml_node *load_user_rows(void)
{
    static const struct yaml_node empty = {.kind = YAML_MAP, .file = "", .text = ""};
    AUTO_FREE char *path = path_join(host_config_dir(), "languages.yaml");
    if (access(path, F_OK) != 0)
        return &empty;
    const struct yaml_node *rows = yaml_load_file(&table.arena, path, &table.err);
    if (!rows || rows->kind == YAML_MAP)
        return rows;
    if (rows->kind == YAML_NULL)
        return &empty;
    yaml_format_error(rows, &table.err, "expected a row for each language, under its id");
    return NULL;
}

static bool check_id(const struct yaml_node *key)
{
    size_t length = strspn(key->text, "abcdefghijklmnopqrstuvwxyz0123456789_+-.#");
    if (length == 0 || key->text[length])
        return yaml_fail(key, &table.err, "a language's id is in lower case, with no spaces");
    return true;
}

static enum language_claim claim_of(const char *id, const struct yaml_node *built_in,
                                    const struct yaml_node *user)
{
    if (yaml_get(yaml_get(user, id), "extensions"))
        return CLAIM_USER;
    if (yaml_get(yaml_get(built_in, id), "extensions"))
        return CLAIM_BUILT_IN;
    return CLAIM_INHERITED;
}

/* Inserts a row among the first `count`, after all whose `order` is not greater. */
static void insert_in_order(const struct language **rows, size_t count, const struct language *row)
{
    size_t place = count;
    for (; place > 0 && rows[place - 1]->recipe->order > row->recipe->order; place--)
        rows[place] = rows[place - 1];
    rows[place] = row;
}

static void load_table(void)
{
    const struct yaml_node *built_in = load_built_in_rows();
    if (!built_in)
        return;
    const struct yaml_node *user = load_user_rows();
    if (!user)
        return;
    const struct yaml_node *all = merge(built_in, user, NULL);
    const struct language **rows =
        arena_calloc(&table.arena, all->count + 1, sizeof(struct language *));
    for (size_t i = 0; i < all->count; i++) {
        const char *id = all->keys[i]->text;
        const struct yaml_node *node = inherit(all, all->items[i], 0);
        if (!node)
            return;
        if (!check_id(all->keys[i]))
            return;
        const struct language *row =
            recipe_parse(id, node, claim_of(id, built_in, user), &table.arena, &table.err);
        if (!row)
            return;
        insert_in_order(rows, i, row);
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
