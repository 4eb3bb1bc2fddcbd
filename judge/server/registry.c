#include "server/registry.h"

#include "base/text/terminal.h"
#include "problem/catalog.h"
#include "worker/bundle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* served[i] owns the problem that catalog.entries[i] points to. */
struct problem_set {
    struct catalog catalog;
    struct served **served;
};

struct registry {
    struct store *store;
    struct strlist dirs;
    pthread_mutex_t loading; /* its holder alone changes `current`, under `lock` as well */
    pthread_mutex_t lock;
    struct problem_set current;
};

static struct served *served_retain(struct served *served)
{
    if (served)
        served->references++;
    return served;
}

void served_release(struct served **served)
{
    struct served *last = TAKE(*served);
    if (!last || --last->references > 0)
        return;
    grader_free(last->grader);
    problem_free(last->problem);
    free(last);
}

static void problem_set_free(struct problem_set *set)
{
    for (size_t i = 0; set->served && i < set->catalog.count; i++) {
        set->catalog.entries[i].problem = NULL;
        served_release(&set->served[i]);
    }
    free((void *)set->served);
    catalog_free(&set->catalog);
}

struct registry *registry_new(struct store *store, const char *const *dirs)
{
    struct registry *registry = xcalloc(1, sizeof *registry);
    registry->store = store;
    strlist_extend(&registry->dirs, dirs);
    pthread_mutex_init(&registry->loading, NULL);
    pthread_mutex_init(&registry->lock, NULL);
    return registry;
}

void registry_free(struct registry *registry)
{
    if (!registry)
        return;
    problem_set_free(&registry->current);
    strlist_free(&registry->dirs);
    pthread_mutex_destroy(&registry->loading);
    pthread_mutex_destroy(&registry->lock);
    free(registry);
}

/* Takes the entry's problem. NULL, with the entry's error set, if it is not fit to serve. */
static struct served *publish(struct store *store, struct catalog_entry *entry)
{
    SCOPED(problem_release) struct problem *problem = TAKE(entry->problem);
    if (!problem)
        return NULL;
    if (problem->test_count == 0) {
        entry->error = xasprintf("%s: the problem has no tests", entry->path);
        return NULL;
    }
    struct error err;
    struct digest version;
    if (!bundle_publish(store, problem, &version, &err)) {
        entry->error = xstrdup(err.message);
        return NULL;
    }
    for (size_t i = 0; i < problem->warning_count; i++)
        terminal_note("problem %s: %s", entry->id, problem->warnings[i]);
    struct served *served = xcalloc(1, sizeof *served);
    served->grader = grader_new(problem);
    served->problem = TAKE(problem);
    served->version = version;
    return served_retain(served);
}

static struct catalog_entry *entry_by_id(const struct catalog *catalog, const char *id)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].id, id) == 0)
            return &catalog->entries[i];
    return NULL;
}

static struct served *served_by_id(const struct problem_set *set, const char *id)
{
    const struct catalog_entry *entry = entry_by_id(&set->catalog, id);
    return entry ? set->served[entry - set->catalog.entries] : NULL;
}

/* The entry's new version, or else its last good one. */
static struct served *renew(struct registry *registry, struct catalog_entry *entry)
{
    struct served *old = served_by_id(&registry->current, entry->id);
    /* Workers judge by the new version as soon as it is published, while the API still serves the
     * old one. The old one's full feedback must not show the new one's secret tests meanwhile. */
    if (old && entry->problem && !entry->problem->full_feedback)
        old->withdrawn = true;
    struct served *served = publish(registry->store, entry);
    if (served)
        return served;
    terminal_note("problem %s is broken, and %s: %s", entry->id,
                  old ? "its last good version stays" : "is not served", entry->error);
    return served_retain(old);
}

static bool read_folders(const struct registry *registry, struct catalog *catalog,
                         struct error *err)
{
    for (size_t i = 0; i < registry->dirs.count; i++)
        if (!catalog_add_dir(catalog, registry->dirs.items[i], err))
            return false;
    return true;
}

static bool load_all(struct registry *registry, struct error *err)
{
    SCOPED(problem_set_free) struct problem_set set = {0};
    if (!read_folders(registry, &set.catalog, err))
        return false;
    set.served = (struct served **)xcalloc(set.catalog.count + 1, sizeof(struct served *));
    for (size_t i = 0; i < set.catalog.count; i++) {
        struct catalog_entry *entry = &set.catalog.entries[i];
        set.served[i] = renew(registry, entry);
        entry->problem = set.served[i] ? set.served[i]->problem : NULL;
    }
    AUTO_STRLIST struct strlist warnings = {0};
    catalog_explain_skipped(&set.catalog, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        terminal_note("warning: %s", warnings.items[i]);
    /* Problems that are not served any more still have their place in the standings. */
    struct error cause;
    if (!bundle_record_objectives(registry->store, &cause))
        terminal_note("cannot list the store's problems: %s", cause.message);
    pthread_mutex_lock(&registry->lock);
    struct problem_set old = registry->current;
    registry->current = set;
    set = old;
    pthread_mutex_unlock(&registry->lock);
    return true;
}

static bool load_one(struct registry *registry, const char *id, struct error *err)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    if (!read_folders(registry, &catalog, err))
        return false;
    struct problem_set *set = &registry->current;
    struct catalog_entry *entry = entry_by_id(&set->catalog, id);
    struct catalog_entry *fresh = entry_by_id(&catalog, id);
    if (!entry || !fresh)
        return error_set(err, FAULT_REQUEST, "the problem folders have no problem \"%.200s\"", id);
    struct served *served = renew(registry, fresh);
    fresh->problem = served ? served->problem : NULL;
    struct served **place = &set->served[entry - set->catalog.entries];
    struct served *old = *place;
    struct catalog_entry old_entry = *entry;
    pthread_mutex_lock(&registry->lock);
    *entry = *fresh;
    *place = served;
    pthread_mutex_unlock(&registry->lock);
    served_release(&old);
    old_entry.problem = NULL; /* `old` owned it */
    *fresh = old_entry;
    if (entry->error)
        return error_set(err, FAULT_PROBLEM, "%s", entry->error);
    return true;
}

bool registry_load(struct registry *registry, const char *only, struct error *err)
{
    pthread_mutex_lock(&registry->loading);
    bool loaded = only ? load_one(registry, only, err) : load_all(registry, err);
    pthread_mutex_unlock(&registry->loading);
    return loaded;
}

static bool is_shown(const struct registry_filter *filter, const struct catalog_entry *entry)
{
    return !filter || filter->shows(filter->context, entry->id);
}

/* Other than an exact id, a name is looked up in a catalog without the hidden problems, so that
 * none of them is suggested or takes an alias. The entry lives in the arena or in the catalog. */
static const struct catalog_entry *find_shown(const struct catalog *catalog, const char *name,
                                              const struct registry_filter *filter,
                                              struct arena *arena, struct error *err)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].id, name) == 0 && is_shown(filter, &catalog->entries[i]))
            return &catalog->entries[i];
    struct catalog shown = {0};
    for (size_t i = 0; i < catalog->count; i++)
        if (is_shown(filter, &catalog->entries[i]))
            *ARENA_PUSH(arena, shown.entries, shown.count) = catalog->entries[i];
    return catalog_find(&shown, name, err);
}

struct served *registry_find(struct registry *registry, const char *name,
                             const struct registry_filter *filter, struct error *err)
{
    const struct problem_set *set = &registry->current;
    AUTO_ARENA struct arena arena = {0};
    pthread_mutex_lock(&registry->lock);
    const struct catalog_entry *entry = find_shown(&set->catalog, name, filter, &arena, err);
    struct served *served = entry ? served_retain(served_by_id(set, entry->id)) : NULL;
    /* The cause may quote the problem's file, so it is for admins only. */
    if (entry && !served)
        error_format(err, FAULT_PROBLEM, 0, "problem %s could not be loaded; tell an admin",
                     entry->id);
    pthread_mutex_unlock(&registry->lock);
    return served;
}

json_t *registry_describe(struct registry *registry, const struct registry_filter *filter,
                          registry_describer *describe, const void *context)
{
    json_t *list = json_array();
    pthread_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->current.catalog.count; i++) {
        const struct catalog_entry *entry = &registry->current.catalog.entries[i];
        if (!is_shown(filter, entry))
            continue;
        json_t *item = describe(
            &(struct registry_entry){
                .id = entry->id,
                .path = entry->path,
                .served = registry->current.served[i],
                .error = entry->error,
            },
            context);
        if (item)
            json_array_append_new(list, item);
    }
    pthread_mutex_unlock(&registry->lock);
    return list;
}

struct registry_counts registry_count(struct registry *registry,
                                      const struct registry_filter *filter)
{
    struct registry_counts counts = {0};
    pthread_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->current.catalog.count; i++) {
        if (!is_shown(filter, &registry->current.catalog.entries[i]))
            continue;
        counts.served += registry->current.served[i] != NULL;
        counts.broken += registry->current.catalog.entries[i].error != NULL;
    }
    pthread_mutex_unlock(&registry->lock);
    return counts;
}
