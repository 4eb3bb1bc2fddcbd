/* Folders of problems. A problem that cannot be loaded is an entry with its error, so that it never
 * hides the others. */
#pragma once

#include "problem/problem.h"

#define CATALOG_YIELDED                                                                            \
    "%s is not used, since another problem is called %s; rename it or give its path"

struct catalog_entry {
    char *id;                /* from the name of its folder or file, so a broken one has it too */
    char *folded_id;         /* what names are compared with */
    char *path;              /* absolute */
    struct problem *problem; /* NULL if it is broken; TAKE it to outlive the catalog */
    char *error;             /* why it is broken, or NULL */
    bool yields;             /* as its format_loader does */
};

/* Zero-initialize it. */
struct catalog {
    struct catalog_entry *entries; /* in the order their folders were added, then natural order */
    size_t count;
    struct strlist skipped; /* the paths of folders that are no problems */
};

/* Adds the folders of $JUDGE_PROBLEMS, then that of the bundled problems. */
void catalog_default_dirs(struct strlist *dirs);
/* Loads the problems in a folder: its problem folders, ID.yaml files and archives. A folder that is
 * a problem itself gives that one. An id that an earlier folder gave is left out, and so is a
 * problem that yields its id to another. False only if the folder cannot be read. */
bool catalog_add_dir(struct catalog *catalog, const char *dir, struct error *err);
/* Adds a warning for each skipped folder that is in another judge's format, unless a problem has
 * its name, as one that was written for its tests would. */
void catalog_explain_skipped(const struct catalog *catalog, struct strlist *warnings);
/* By id, else by alias, in any letter case. The entry may be a broken one. An unknown name is
 * FAULT_REQUEST and suggests the nearest. */
struct catalog_entry *catalog_find(const struct catalog *catalog, const char *name,
                                   struct error *err);
/* If the problem at `path` yields this name to one in the default folders, the path of that one;
 * else NULL. The caller frees it. */
char *catalog_rival(const char *path, const char *name);
void catalog_free(struct catalog *catalog);
