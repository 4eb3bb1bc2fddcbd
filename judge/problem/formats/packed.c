#include "problem/formats/packed.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "problem/formats/format.h"

#include <string.h>

enum { MAX_MEMBERS = 200000, MAX_WRAPPERS = 4 };
#define MAX_UNPACKED_BYTES (8 * GIB)

bool packed_recognizes(const char *path)
{
    return (archive_suffix_length(path) > 0 || strcasecmp(path_extension(path), ".kpp") == 0) &&
           file_is_regular(path);
}

/* A member that cannot be unpacked is an error: without one of its tests, a problem misjudges. */
static bool unpack(struct problem *problem, struct error *err)
{
    struct hash hash;
    hash_init(&hash);
    if (!hash_path(&hash, problem->path, err))
        return false;
    struct digest key = hash_finish(&hash);
    enum cache_state state = cache_open("packages", &key, &problem->unpacked, err);
    if (state != CACHE_MISS)
        return state == CACHE_HIT;
    struct archive_budget budget = {.max_members = MAX_MEMBERS, .max_bytes = MAX_UNPACKED_BYTES};
    if (!archive_unpack(problem->path, problem->unpacked.path, &budget, NULL, err))
        return false;
    return cache_commit(&problem->unpacked, err);
}

/* The one folder in `dir`, or NULL if there is none or several. */
static const char *only_folder(struct problem *problem, const char *dir)
{
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored;
    const char *found = NULL;
    dir_list(dir, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        if (path_is_clutter(names.items[i]) || !file_is_directory(path))
            continue;
        if (found)
            return NULL;
        found = arena_strdup(&problem->arena, path);
    }
    return found;
}

/* Copies a message, with the archive's path in place of the cache folder that it was
 * unpacked to. */
static void name_the_archive(const struct problem *problem, const char *text, struct buffer *out)
{
    const char *unpacked = problem->unpacked.path;
    for (const char *at; (at = strstr(text, unpacked)); text = at + strlen(unpacked))
        buffer_printf(out, "%.*s%s", (int)(at - text), text, problem->path);
    buffer_puts(out, text);
}

static bool load_folder(struct problem *problem, const char *dir, struct error *err)
{
    const char *archive = problem->path;
    problem->path = problem->dir = dir;
    bool loaded = format_loader_for(dir)->load(problem, err);
    problem->path = archive;

    AUTO_BUFFER struct buffer text = {0};
    if (!loaded) {
        name_the_archive(problem, err->message, &text);
        return error_set(err, err->fault, "%s", buffer_text(&text));
    }
    for (size_t i = 0; i < problem->warning_count; i++) {
        buffer_truncate(&text, 0);
        name_the_archive(problem, problem->warnings[i], &text);
        problem->warnings[i] = arena_strdup(&problem->arena, buffer_text(&text));
    }
    return true;
}

bool packed_load(struct problem *problem, struct error *err)
{
    if (!unpack(problem, err))
        return false;
    const char *dir = arena_strdup(&problem->arena, problem->unpacked.path);
    for (int depth = 0; dir && depth <= MAX_WRAPPERS; depth++, dir = only_folder(problem, dir))
        if (format_recognized(dir))
            return load_folder(problem, dir, err);
    return error_set(
        err, FAULT_PROBLEM,
        "%s: holds no problem, at its top or in its only folder; an archive of several "
        "problems must be unpacked first",
        problem->path);
}
