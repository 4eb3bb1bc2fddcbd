#include "problem/catalog.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "base/text/encoding.h"
#include "base/text/text.h"
#include "problem/formats/format.h"
#include "problem/formats/loader.h"
#include "problem/formats/other_judges.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void catalog_default_dirs(struct strlist *dirs)
{
    const char *setting = getenv("JUDGE_PROBLEMS");
    if (setting)
        strlist_split(dirs, setting, ":");
    strlist_add(dirs, host_problems_dir());
}

/* Adds the paths in a folder that may be problems. */
static bool list_candidates(const char *dir, struct strlist *paths, struct error *err)
{
    if (format_recognized(dir)) {
        strlist_add(paths, dir);
        if (!format_yields(dir))
            return true;
    }
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        if (!path_is_clutter(names.items[i]))
            strlist_add(paths, path);
    }
    return true;
}

/* An unreadable folder or a dead link may well be a problem, so it is listed as a broken one. */
static bool may_be_problem(const char *path)
{
    if (format_recognized(path))
        return true;
    if (file_is_directory(path))
        return access(path, R_OK | X_OK) != 0 && strcmp(path_basename(path), "lost+found") != 0;
    return access(path, F_OK) != 0;
}

static struct catalog_entry *entry_by_id(const struct catalog *catalog, const char *id)
{
    AUTO_FREE char *folded = text_fold(id);
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].folded_id, folded) == 0)
            return &catalog->entries[i];
    return NULL;
}

static struct catalog_entry *entry_by_alias(const struct catalog *catalog, const char *name)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct catalog_entry *entry = &catalog->entries[i];
        if (!entry->yields && entry->problem && problem_answers_to(entry->problem, name))
            return entry;
    }
    return NULL;
}

static void entry_free(struct catalog_entry *entry)
{
    free(entry->id);
    free(entry->folded_id);
    free(entry->path);
    free(entry->error);
    problem_free(entry->problem);
}

static void warn_of_yielded(struct problem *rival, const char *path, const char *name)
{
    if (rival)
        problem_warn(rival, CATALOG_YIELDED, path, name);
}

/* Takes out the entry that yields this name to `rival`, if there is one. */
static void take_name(struct catalog *catalog, const char *name, struct problem *rival)
{
    struct catalog_entry *entry = entry_by_id(catalog, name);
    if (!entry || !entry->yields)
        return;
    warn_of_yielded(rival, entry->path, name);
    entry_free(entry);
    catalog->count--;
    memmove(entry, entry + 1, (size_t)(catalog->entries + catalog->count - entry) * sizeof *entry);
}

static void add_entry(struct catalog *catalog, const char *path, bool yields)
{
    AUTO_FREE char *id = format_problem_id(path);
    const struct catalog_entry *known = entry_by_id(catalog, id);
    if (!known && yields)
        known = entry_by_alias(catalog, id);
    if (known && yields && !known->yields)
        warn_of_yielded(known->problem, path, id);
    if (known && (yields || !known->yields))
        return;
    struct error failure;
    struct problem *problem = problem_load(path, &failure);
    take_name(catalog, id, problem);
    for (const char *const *alias = problem ? problem->aliases : NULL; alias && *alias; alias++)
        take_name(catalog, *alias, problem);
    *ARRAY_PUSH(catalog->entries, catalog->count) = (struct catalog_entry){
        .id = xstrdup(id),
        .folded_id = text_fold(id),
        .path = loader_absolute(path),
        .problem = problem,
        .error = problem ? NULL : xstrdup(failure.message),
        .yields = yields,
    };
}

static bool add_dir(struct catalog *catalog, const char *dir, bool with_yielding, struct error *err)
{
    AUTO_STRLIST struct strlist paths = {0};
    if (!list_candidates(dir, &paths, err))
        return false;
    bool has_problem = false;
    for (size_t i = 0; i < paths.count; i++) {
        bool yields = format_yields(paths.items[i]);
        bool is_problem = yields || may_be_problem(paths.items[i]);
        if (is_problem && (with_yielding || !yields))
            add_entry(catalog, paths.items[i], yields);
        else if (!is_problem && file_is_directory(paths.items[i]))
            strlist_add(&catalog->skipped, paths.items[i]);
        has_problem |= is_problem;
    }
    if (!has_problem)
        strlist_add(&catalog->skipped, dir);
    return true;
}

bool catalog_add_dir(struct catalog *catalog, const char *dir, struct error *err)
{
    return add_dir(catalog, dir, true, err);
}

void catalog_explain_skipped(const struct catalog *catalog, struct strlist *warnings)
{
    for (size_t i = 0; i < catalog->skipped.count; i++) {
        const char *path = catalog->skipped.items[i];
        AUTO_FREE char *id = format_problem_id(path);
        struct error why;
        if (!entry_by_id(catalog, id) && other_judge_explain(path, &why))
            strlist_add(warnings, why.message);
    }
}

/* If a skipped folder of this name is another judge's, that says more than "unknown problem". */
static void explain_if_skipped(const struct catalog *catalog, const char *name, struct error *err)
{
    for (size_t i = 0; i < catalog->skipped.count; i++) {
        AUTO_FREE char *id = format_problem_id(catalog->skipped.items[i]);
        if (problem_same_name(id, name) && other_judge_explain(catalog->skipped.items[i], err)) {
            err->fault = FAULT_REQUEST; /* as for any name that is no problem's */
            return;
        }
    }
}

static void explain_unknown(const struct catalog *catalog, const char *name, const char *advice,
                            struct error *err)
{
    AUTO_STRLIST struct strlist known = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        strlist_add(&known, catalog->entries[i].id);
        if (catalog->entries[i].problem)
            strlist_extend(&known, catalog->entries[i].problem->aliases);
    }
    const char *nearest = text_nearest(name, strlist_vector(&known));
    if (nearest)
        error_set(err, FAULT_REQUEST, "unknown problem \"%s\"; did you mean \"%s\"?", name,
                  nearest);
    else
        error_set(err, FAULT_REQUEST, "unknown problem \"%s\"%s", name, advice);
}

static struct catalog_entry *find_or_advise(const struct catalog *catalog, const char *name,
                                            const char *advice, struct error *err)
{
    struct catalog_entry *entry = entry_by_id(catalog, name);
    if (!entry)
        entry = entry_by_alias(catalog, name);
    if (!entry)
        explain_unknown(catalog, name, advice, err);
    return entry;
}

struct catalog_entry *catalog_find(const struct catalog *catalog, const char *name,
                                   struct error *err)
{
    return find_or_advise(catalog, name, "", err);
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++)
        entry_free(&catalog->entries[i]);
    free(catalog->entries);
    strlist_free(&catalog->skipped);
    *catalog = (struct catalog){0};
}

char *catalog_rival(const char *path, const char *name)
{
    if (!format_yields(path))
        return NULL;
    AUTO_STRLIST struct strlist dirs = {0};
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error ignored;
    catalog_default_dirs(&dirs);
    for (size_t i = 0; i < dirs.count; i++)
        add_dir(&catalog, dirs.items[i], false, &ignored);
    const struct catalog_entry *entry = catalog_find(&catalog, name, &ignored);
    return entry ? xstrdup(entry->path) : NULL;
}

/* Loads the problem at `path`, or the one to which it yields the name. */
static struct problem *open_found(const char *path, const char *name,
                                  const struct problem_overrides *overrides, struct error *err)
{
    AUTO_FREE char *rival = catalog_rival(path, name);
    struct problem *problem = problem_load_with(rival ? rival : path, overrides, err);
    AUTO_FREE char *absolute = loader_absolute(path);
    if (rival)
        warn_of_yielded(problem, absolute, name);
    return problem;
}

/* Loads nothing, so that an id is found at once among thousands of problems. */
static char *path_of_id(const char *dir, const char *id, struct error *err)
{
    AUTO_STRLIST struct strlist paths = {0};
    list_candidates(dir, &paths, err);
    for (size_t i = 0; i < paths.count; i++) {
        AUTO_FREE char *own = format_problem_id(paths.items[i]);
        if (problem_same_name(own, id) && may_be_problem(paths.items[i]))
            return xstrdup(paths.items[i]);
    }
    return NULL;
}

static struct problem *open_by_name(const char *name, const struct problem_overrides *overrides,
                                    struct error *err)
{
    AUTO_STRLIST struct strlist dirs = {0};
    catalog_default_dirs(&dirs);
    for (size_t i = 0; i < dirs.count; i++) {
        AUTO_FREE char *path = path_of_id(dirs.items[i], name, err);
        if (path)
            return open_found(path, name, overrides, err);
    }
    SCOPED(catalog_free) struct catalog catalog = {0};
    struct error unreadable = {0};
    for (size_t i = 0; i < dirs.count; i++)
        catalog_add_dir(&catalog, dirs.items[i], &unreadable);
    struct catalog_entry *entry =
        find_or_advise(&catalog, name, "; `judge list` shows them all", err);
    if (!entry && *unreadable.message)
        error_set(err, FAULT_REQUEST, "unknown problem \"%s\"; cannot read %s", name,
                  unreadable.message);
    if (!entry)
        explain_if_skipped(&catalog, name, err);
    if (entry && overrides && (overrides->encoding || overrides->reference))
        return problem_load_with(entry->path, overrides, err);
    return entry ? TAKE(entry->problem) : NULL;
}

struct problem *problem_open(const char *name, const struct problem_overrides *overrides,
                             struct error *err)
{
    if (strchr(name, '/'))
        return problem_load_with(name, overrides, err);
    AUTO_FREE char *composed = decoder_name(&(struct decoder){0}, name);
    if (format_recognized(name))
        return open_found(name, composed, overrides, err);
    /* A problem of this name is preferred to a local folder that is none, such as one
     * of solutions. */
    struct problem *problem = open_by_name(composed, overrides, err);
    if (!problem && err->fault == FAULT_REQUEST &&
        (file_is_directory(name) || file_is_regular(name)))
        return problem_load_with(name, overrides, err);
    return problem;
}

struct problem *problem_open_unfinished(const char *name, const char *encoding, struct error *err)
{
    return problem_open(name, &(struct problem_overrides){encoding, .tests_to_come = true}, err);
}
