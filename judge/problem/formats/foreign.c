#include "problem/formats/foreign.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/loader.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ENTRIES = 200000, MAX_DEPTH = 32 };

struct link_walk {
    const char *root; /* with its own links resolved */
    size_t entries;
};

/* No loader reads a dotfile but .timelimit, and one may be as large as .git or .venv. */
static bool may_be_read(const char *name)
{
    return name[0] != '.' || strcasecmp(name, ".timelimit") == 0;
}

/* Links to folders are followed, so that a loop is found here and by no later walk. */
static bool check_links(struct link_walk *walk, const char *dir, int depth, struct error *err)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, err))
        return false;
    if ((walk->entries += names.count) > MAX_ENTRIES)
        return error_set(err, FAULT_PROBLEM, "%s: a package may have at most %d files", walk->root,
                         MAX_ENTRIES);
    if (depth > MAX_DEPTH)
        return error_set(err, FAULT_PROBLEM, "%s: has more than %d levels of folders", walk->root,
                         MAX_DEPTH);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        struct stat info;
        if (!may_be_read(names.items[i]) || lstat(path, &info) != 0)
            continue;
        AUTO_FREE char *target = S_ISLNK(info.st_mode) ? realpath(path, NULL) : NULL;
        if (target && !path_is_within(target, walk->root))
            return error_set(err, FAULT_PROBLEM,
                             "%s: is a link that leaves the package; put a copy in its place",
                             path);
        if (target && path_is_within(dir, target))
            return error_set(err, FAULT_PROBLEM, "%s: is a link to a folder that holds it", path);
        bool is_folder = target ? file_is_directory(target) : S_ISDIR(info.st_mode);
        if (!is_folder)
            continue;
        if (!check_links(walk, target ? target : path, depth + 1, err))
            return false;
    }
    return true;
}

bool foreign_check_links(const char *dir, struct error *err)
{
    AUTO_FREE char *root = realpath(dir, NULL);
    if (!root)
        return error_errno(err, FAULT_PROBLEM, "%s", dir);
    return check_links(&(struct link_walk){root}, root, 0, err);
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool foreign_list(const char *dir, struct strlist *names, struct error *err)
{
    AUTO_STRLIST struct strlist all = {0};
    if (dir && !dir_list(dir, &all, err))
        return false;
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, by_bytes);
    for (size_t i = 0; i < all.count; i++)
        if (!path_is_clutter(all.items[i]))
            strlist_add(names, all.items[i]);
    return true;
}

const char *foreign_find(struct problem *problem, const char *dir, const char *name)
{
    AUTO_FREE char *path = dir ? loader_find(dir, name) : NULL;
    return arena_strdup(&problem->arena, path);
}

const struct yaml_node *foreign_get(const struct yaml_node *map, const char *key)
{
    const struct yaml_node *node = yaml_get(map, key);
    if (node && node->kind == YAML_NULL)
        return NULL;
    return node;
}

static bool is_known(const char *key, const char *const *known)
{
    while (*known && !yaml_key_is(key, *known))
        known++;
    return *known != NULL;
}

bool foreign_check_keys(struct problem *problem, const struct yaml_node *map,
                        const char *const *known, struct error *err)
{
    if (!map || map->kind == YAML_NULL)
        return true;
    if (map->kind != YAML_MAP)
        return yaml_fail(map, err, "expected keys with values, such as \"%s: ...\"", known[0]);
    for (size_t i = 0; i < map->count; i++) {
        const struct yaml_node *key = map->keys[i];
        if (is_known(key->text, known))
            continue;
        const char *nearest = text_nearest(key->text, known);
        AUTO_BUFFER struct buffer advice = {0};
        if (nearest)
            buffer_printf(&advice, "; did you mean \"%s\"?", nearest);
        problem_warn(problem, "%s:%u:%u: the unknown key \"%.60s\" is not used%s", key->file,
                     key->line, key->column, key->text, buffer_text(&advice));
    }
    return true;
}

bool foreign_amount(const struct yaml_node *node, int64_t unit, int64_t max, int64_t *out,
                    struct error *err)
{
    double count = 0;
    if (!node)
        return true;
    if (!yaml_number(node, &count, err))
        return false;
    double amount = round(count * (double)unit);
    if (amount < 1 || amount > (double)max)
        return yaml_fail(node, err, "expected a number above 0 and up to %lld",
                         (long long)(max / unit));
    *out = (int64_t)amount;
    return true;
}
