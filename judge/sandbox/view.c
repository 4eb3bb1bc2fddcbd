#include "sandbox/view.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "sandbox/protocol.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

/* Glob patterns for what every cell sees. Of /etc, that is only what loaders and language runtimes
 * need in order to start. */
static const char *const system_paths[] = {
    "/usr",
    "/{bin,sbin,lib,lib32,lib64,libx32}",
    "/etc/{ld.so.cache,ld-musl-*,alternatives,java*,python*,pypy*,fpc*,mono,R}",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
};

/* Other installations of the judge, and places under /usr that hold people's own things. */
static const char *const private_paths[] = {
    "/usr/share/judge", "/usr/libexec/judge", "/usr/local/share/judge", "/usr/local/libexec/judge",
    "/usr/src",         "/usr/local/src",     "/usr/local/etc",         "/usr/local/var",
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct strlist hidden;  /* real paths of what was given to sandbox_hide */
static struct strlist missing; /* paths given to sandbox_hide that did not exist then */

static void add_once(struct strlist *list, const char *text)
{
    if (!strlist_contains(list, text))
        strlist_add(list, text);
}

static bool add_real_path(struct strlist *list, const char *path)
{
    AUTO_FREE char *real = path ? realpath(path, NULL) : NULL;
    if (real)
        add_once(list, real);
    return real != NULL;
}

void sandbox_hide(const char *path)
{
    pthread_mutex_lock(&lock);
    if (!add_real_path(&hidden, path))
        add_once(&missing, path);
    pthread_mutex_unlock(&lock);
}

static void add_homes(struct strlist *list)
{
    char buffer[4096];
    struct passwd entry, *found = NULL;
    getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found);
    const char *homes[] = {getenv("HOME"), found ? found->pw_dir : NULL};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        AUTO_FREE char *home = homes[i] ? realpath(homes[i], NULL) : NULL;
        /* Some system accounts have these as their home, and programs need them. */
        if (home && strcmp(home, "/usr/bin") != 0 && strcmp(home, "/usr/sbin") != 0)
            add_once(list, home);
    }
}

static void list_hidden(struct strlist *list)
{
    /* Beside the bundled problems lie their tests and, in a checkout, the solvers' sources. */
    AUTO_FREE char *beside_problems = path_join(host_problems_dir(), "..");
    const char *own[] = {host_libexec_dir(), host_problems_dir(), beside_problems,
                         host_cache_dir(),   host_config_dir(),   host_data_dir()};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        add_real_path(list, own[i]);
    for (size_t i = 0; i < COUNT_OF(private_paths); i++)
        add_real_path(list, private_paths[i]);
    add_homes(list);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < missing.count; i++)
        add_real_path(list, missing.items[i]);
    strlist_extend(list, strlist_vector(&hidden));
    pthread_mutex_unlock(&lock);
}

/* Adds each link on the way to a path, so that the path means the same inside the cell. */
static void add_links(struct strlist *entries, const char *path, int *budget)
{
    AUTO_FREE char *parent = path_dirname(path);
    AUTO_FREE char *real_parent = realpath(parent, NULL);
    if (!real_parent || strcmp(parent, path) == 0)
        return;
    add_links(entries, parent, budget);
    AUTO_FREE char *place = path_join(real_parent, path_basename(path));
    char target[PATH_MAX] = "";
    if (readlink(place, target, sizeof target - 1) <= 0 || --*budget < 0)
        return;
    strlist_addf(entries, "%c%s", VIEW_LINK, place);
    AUTO_FREE char *next = path_join(real_parent, target);
    add_links(entries, next, budget);
}

static void add_shown(struct strlist *entries, const char *path)
{
    int budget = MAX_LINKS;
    AUTO_FREE char *real = realpath(path, NULL);
    if (!real)
        return;
    strlist_addf(entries, "%c%s", VIEW_SHOW, real);
    if (strcmp(real, path) != 0)
        add_links(entries, path, &budget);
}

static struct strlist system_entries;

static void find_system_entries(void)
{
    for (size_t i = 0; i < COUNT_OF(system_paths); i++) {
        glob_t found = {0};
        if (glob(system_paths[i], GLOB_BRACE, NULL, &found) == 0)
            for (size_t j = 0; j < found.gl_pathc; j++)
                add_shown(&system_entries, found.gl_pathv[j]);
        globfree(&found);
    }
}

/* Sorts a folder before what lies in it. For one path, the entry that shows it comes before the one
 * that hides it, so hiding wins. */
static int by_path(const void *a, const void *b)
{
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    int order = strcmp(left + 1, right + 1);
    return order ? order : *left - *right;
}

/* The nearest entry at or above a path decides. */
static bool is_visible(char *const *entries, size_t count, const char *path)
{
    for (size_t i = count; i-- > 0;)
        if (*entries[i] != VIEW_LINK && path_is_within(path, entries[i] + 1))
            return *entries[i] == VIEW_SHOW;
    return false;
}

static bool check_shown(const char *path, struct error *err)
{
    static const char *const reserved[] = {"/", "/tmp", "/dev", "/proc", CELL_PROGRAM_DIR};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (strcmp(path, reserved[i]) == 0)
            return error_set(err, FAULT_JUDGE, "the sandbox cannot show all of %s to a program",
                             path);
    if (host_cache_dir() && path_is_within(path, host_cache_dir()))
        view_make_readable(path);
    return true;
}

bool view_entries(const char *const *expose, struct strlist *entries, struct error *err)
{
    AUTO_STRLIST struct strlist all = {0};
    AUTO_STRLIST struct strlist unseen = {0};
    AUTO_STRLIST struct strlist kept = {0};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_system_entries);
    strlist_extend(&all, strlist_vector(&system_entries));
    for (; expose && *expose; expose++)
        add_shown(&all, *expose);
    list_hidden(&unseen);
    for (size_t i = 0; i < unseen.count; i++)
        if (strcmp(unseen.items[i], "/usr") != 0)
            strlist_addf(&all, "%c%s", VIEW_HIDE, unseen.items[i]);
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_path);

    /* Keep only the entries that change something. */
    for (size_t i = 0; i < all.count; i++) {
        const char *entry = all.items[i];
        if ((*entry == VIEW_HIDE) != is_visible(kept.items, kept.count, entry + 1))
            continue;
        if (*entry == VIEW_SHOW && !check_shown(entry + 1, err))
            return false;
        add_once(&kept, entry);
    }
    strlist_extend(entries, strlist_vector(&kept));
    return true;
}

static int open_to_others(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    mode_t wanted = status->st_mode | (status->st_mode & S_IXUSR ? 0555 : 0444);
    if ((kind == FTW_F || kind == FTW_D) && status->st_uid == 0 && wanted != status->st_mode)
        chmod(path, wanted & ALLPERMS);
    return 0;
}

void view_make_readable(const char *path)
{
    if (geteuid() == 0)
        nftw(path, open_to_others, 8, FTW_PHYS);
}
