/* Loads the table. Each file in assets/languages/ is a built-in row, named for its id. The user's
 * rows are merged into those, and then each row into the one that it is `like`.
 *
 * Reading every row would be most of the work of a short `judge run`. So the secondary rows wait
 * until they are asked for, unless the user has a table, which may refer to them. */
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
    const struct yaml_node *built_in, *user; /* maps from ids to rows */
    const struct language **first, **all;    /* NULL if loading failed */
    struct error err;
} table;

static const struct yaml_node no_rows = {.kind = YAML_MAP, .file = "", .text = ""};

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

/* Whether the user has a whole row with that id, which takes the place of a secondary one. */
static bool is_replaced(const char *id)
{
    const struct yaml_node *own = yaml_get(table.user, id);
    return !vector_contains(core_ids, id) && (yaml_get(own, "run") || yaml_get(own, "like"));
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
    if (like == yaml_get(yaml_get(table.built_in, id), "like") && is_replaced(like->text))
        rows = table.built_in; /* a built-in row stays like the built-in one */
    const struct yaml_node *parent = inherit(rows, like->text, depth + 1);
    return parent ? merge(parent, row, not_inherited) : NULL;
}

/* Adds the core rows or the secondary ones to table.built_in. */
static bool load_built_in_rows(bool core)
{
    struct yaml_node *rows = arena_calloc(&table.arena, 1, sizeof *rows);
    *rows = no_rows;
    size_t key_count = 0;
    for (const struct asset *asset = assets; asset->name; asset++) {
        if (!text_starts_with(asset->name, BUILT_IN_FOLDER))
            continue;
        AUTO_FREE char *id = path_stem(asset->name);
        if (!text_ends_with(asset->name, ".yaml") || vector_contains(core_ids, id) != core)
            continue;
        const char *file = arena_printf(&table.arena, "built-in %s", path_basename(asset->name));
        const struct yaml_node *row =
            yaml_load_text(&table.arena, file, asset->data, asset->size, &table.err);
        if (!row)
            return false;
        struct yaml_node *key = arena_calloc(&table.arena, 1, sizeof *key);
        *key = (struct yaml_node){.kind = YAML_SCALAR,
                                  .file = file,
                                  .line = 1,
                                  .column = 1,
                                  .text = arena_strdup(&table.arena, id)};
        *ARENA_PUSH(&table.arena, rows->keys, key_count) = key;
        *ARENA_PUSH(&table.arena, rows->items, rows->count) = row;
    }
    table.built_in = merge(table.built_in, rows, NULL);
    return true;
}

static const struct yaml_node *load_user_rows(void)
{
    AUTO_FREE char *path = path_join(host_config_dir(), "languages.yaml");
    if (access(path, F_OK) != 0)
        return &no_rows;
    const struct yaml_node *rows = yaml_load_file(&table.arena, path, &table.err);
    if (!rows || rows->kind == YAML_MAP)
        return rows;
    if (rows->kind == YAML_NULL)
        return &no_rows;
    yaml_format_error(rows, &table.err, "expected a row for each language, under its id");
    return NULL;
}

/* The built-in rows that the user's are merged into. */
static const struct yaml_node *kept_rows(void)
{
    static const char *const versions[] = {"versions", NULL};
    AUTO_STRLIST struct strlist replaced = {0};
    for (size_t i = 0; i < table.user->count; i++)
        if (is_replaced(table.user->keys[i]->text))
            strlist_add(&replaced, table.user->keys[i]->text);
    const struct yaml_node *kept = merge(table.built_in, &no_rows, strlist_vector(&replaced));
    for (size_t i = 0; i < kept->count; i++) {
        /* `fallbacks: []` holds submissions to one standard, so they cannot name another. */
        const struct yaml_node *own = yaml_get(table.user, kept->keys[i]->text);
        const struct yaml_node *fallbacks = yaml_get(own, "fallbacks");
        if (fallbacks && fallbacks->count == 0)
            kept->items[i] = merge(kept->items[i], &no_rows, versions);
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

static const struct language *find_row(const struct language *const *rows, const char *id)
{
    while (rows && *rows && strcmp((*rows)->id, id) != 0)
        rows++;
    return rows ? *rows : NULL;
}

static const struct language *parse_row(const struct yaml_node *all, size_t index,
                                        const struct yaml_node *built_in)
{
    const char *id = all->keys[index]->text;
    const struct yaml_node *node = inherit(all, id, 0);
    if (!node || !check_id(all->keys[index]))
        return NULL;
    bool secondary = yaml_get(built_in, id) && !vector_contains(core_ids, id);
    return recipe_parse(id, node, claim_of(id, built_in, table.user), secondary, &table.arena,
                        &table.err);
}

/* All that has been loaded so far. A row that is in table.first stays the same object. */
static const struct language **parse_rows(void)
{
    const struct yaml_node *built_in = kept_rows(), *all = merge(built_in, table.user, NULL);
    const struct language **rows =
        arena_calloc(&table.arena, all->count + 1, sizeof(struct language *));
    for (size_t i = 0; i < all->count; i++) {
        const struct language *row = find_row(table.first, all->keys[i]->text);
        if (!row && !(row = parse_row(all, i, built_in)))
            return NULL;
        insert_in_order(rows, i, row);
    }
    return rows;
}

static void load_first(void)
{
    if (!load_built_in_rows(true) || !(table.user = load_user_rows()))
        return;
    if (table.user->count == 0)
        table.first = parse_rows();
    else if (load_built_in_rows(false))
        table.first = table.all = parse_rows();
}

static void load_rest(void)
{
    if (!table.all && load_built_in_rows(false))
        table.all = parse_rows();
}

static const struct language *const *rows_or_error(const struct language **rows, struct error *err)
{
    if (!rows) {
        *err = table.err;
        err->fault = FAULT_REQUEST;
    }
    return rows;
}

const struct language *const *recipe_first_rows(struct error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_first);
    return rows_or_error(table.first, err);
}

bool language_table_check(struct error *err)
{
    return recipe_first_rows(err) != NULL;
}

const struct language *const *language_table(struct error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!recipe_first_rows(err))
        return NULL;
    pthread_once(&once, load_rest);
    return rows_or_error(table.all, err);
}
