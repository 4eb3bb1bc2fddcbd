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

/* The other built-in rows are secondary. Users have written rows of their own under such ids, and
 * projects that hold files with such extensions, and neither may change when a row is added. */
static const char *const core_ids[] = {"c",          "cpp",  "python", "pypy",   "python2", "java",
                                       "javascript", "rust", "go",     "binary", "script",  NULL};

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

static const struct yaml_node *inherit(const struct yaml_node *rows, const char *id, int depth)
{
    static const char *const not_inherited[] = {"name",     "aliases", "order",    "implements",
                                                "shebangs", "dialect", "versions", NULL};
    const struct yaml_node *row = yaml_get(rows, id), *like = yaml_get(row, "like");
    if (!like)
        return row;
    if (!yaml_get(rows, like->text)) {
        yaml_format_error(like, &table.err, "no language has the id \"%s\"", like->text);
        return NULL;
    }
    if (depth == MAX_LIKE_DEPTH) {
        yaml_format_error(like, &table.err, "\"%s\" is like itself in the end", like->text);
        return NULL;
    }
    const struct yaml_node *parent = inherit(rows, like->text, depth + 1);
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

/* Whether the user's row is a whole one, which takes the place of a secondary row. */
static bool replaces(const char *id, const struct yaml_node *own)
{
    return !vector_contains(core_ids, id) && (yaml_get(own, "run") || yaml_get(own, "like"));
}

/* The built-in rows that the user's are merged into. */
static const struct yaml_node *kept_rows(const struct yaml_node *built_in,
                                         const struct yaml_node *user)
{
    static const struct yaml_node nothing = {.kind = YAML_MAP, .file = "", .text = ""};
    static const char *const versions[] = {"versions", NULL};
    AUTO_STRLIST struct strlist replaced = {0};
    for (size_t i = 0; i < user->count; i++)
        if (replaces(user->keys[i]->text, user->items[i]))
            strlist_add(&replaced, user->keys[i]->text);
    const struct yaml_node *kept = merge(built_in, &nothing, strlist_vector(&replaced));
    for (size_t i = 0; i < kept->count; i++) {
        /* `fallbacks: []` holds submissions to one standard, so they cannot name another. */
        const struct yaml_node *own = yaml_get(user, kept->keys[i]->text);
        const struct yaml_node *fallbacks = yaml_get(own, "fallbacks");
        if (fallbacks && fallbacks->count == 0)
            kept->items[i] = merge(kept->items[i], &nothing, versions);
    }
    return kept;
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
    built_in = kept_rows(built_in, user);
    const struct yaml_node *all = merge(built_in, user, NULL);
    const struct language **rows =
        arena_calloc(&table.arena, all->count + 1, sizeof(struct language *));
    for (size_t i = 0; i < all->count; i++) {
        const char *id = all->keys[i]->text;
        const struct yaml_node *node = inherit(all, id, 0);
        if (!node)
            return;
        if (!check_id(all->keys[i]))
            return;
        bool secondary = yaml_get(built_in, id) && !vector_contains(core_ids, id);
        const struct language *row = recipe_parse(id, node, claim_of(id, built_in, user), secondary,
                                                  &table.arena, &table.err);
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
