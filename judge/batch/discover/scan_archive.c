/* Walks an archive, and copies the programs in it to the inventory's spool.
 *
 * An inner archive is usually one submitter's. It has limits of its own, shared with the archives
 * inside it, so that a zip bomb affects only the submitter who sent it. */
#include "batch/discover/scan.h"

#include "base/files/file.h"
#include "base/formats/json.h"
#include "base/text/text.h"
#include "base/text/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NESTING = 4 };
static const struct archive_budget input_budget = {.max_members = SCAN_MAX_FILES,
                                                   .max_bytes = 4 * GIB};
static const struct archive_budget inner_budget = {.max_members = 20000, .max_bytes = 256 * MIB};
#define MAX_INNER_BYTES (4 * GIB) /* all inner archives together */

struct link {
    const char *path, *target;
};

struct archive_walk {
    struct scan *scan;
    struct archive_reader *reader;
    const char *prefix;      /* "", or the archive's path and a slash */
    const char *tool_folder; /* the last one that was listed */
    struct arena arena;
    struct link *links;
    size_t link_count;
    json_t *folders; /* a key for the path of each member that is a folder */
};

static void walk_free(struct archive_walk *walk)
{
    archive_release(&walk->reader);
    json_decref(walk->folders);
    arena_free(&walk->arena);
}

/* If the failure is the file's fault, lists the file as skipped. Otherwise false, to end
 * the scan. */
static bool skip_failure(struct scan *scan, const char *path, const struct error *err)
{
    if (err->fault == FAULT_REQUEST)
        scan_skip(scan, path, "%s", err->message);
    return err->fault == FAULT_REQUEST;
}

/* Whether a member lies in clutter or in a tool's folder. The latter is listed, once. */
static bool is_ignored(struct archive_walk *walk, const char *path)
{
    for (const char *part = path + strlen(walk->prefix); *part;) {
        const char *end = strchrnul(part, '/');
        AUTO_FREE char *name = xmemdup(part, (size_t)(end - part));
        if (!*end && found_is_source_extension(name)) {
            scan_skip(walk->scan, path, SCAN_NAMELESS_SOURCE);
            return true;
        }
        if (path_is_clutter(name))
            return true;
        if (*end && scan_tool_folder(name)) {
            AUTO_FREE char *folder = xmemdup(path, (size_t)(end - path));
            if (!walk->tool_folder || strcmp(walk->tool_folder, folder) != 0) {
                walk->tool_folder = arena_strdup(&walk->arena, folder);
                scan_skip_folder(walk->scan, folder, scan_tool_folder(name));
            }
            return true;
        }
        part = *end ? end + 1 : end;
    }
    return false;
}

static bool visit_archive(struct archive_walk *walk, const char *path, struct error *err)
{
    SCOPED(spool_close) struct spool copy = {.fd = -1};
    if (!spool_open(&copy, err))
        return false;
    if (!archive_copy(walk->reader, copy.fd, SOURCE_MAX_BYTES, err))
        return skip_failure(walk->scan, path, err);
    return scan_inner_archive(walk->scan, copy.fd, path, err);
}

/* Each file is written at the spool's end, which moves on only if the file is of use. */
static bool visit_file(struct archive_walk *walk, const char *path, int64_t modified,
                       struct error *err)
{
    struct spool *spool = &walk->scan->inventory->spool;
    if (lseek(spool->fd, spool->size, SEEK_SET) < 0)
        return error_errno(err, FAULT_JUDGE, "cannot seek");
    if (!archive_copy(walk->reader, spool->fd, SOURCE_MAX_BYTES, err))
        return skip_failure(walk->scan, path, err);
    struct found_file *file = scan_add(walk->scan, path);
    file->span = (struct span){spool->size, lseek(spool->fd, 0, SEEK_CUR) - spool->size};
    file->modified = modified;
    scan_classify(walk->scan, file, spool->fd);
    if (file->readable)
        spool->size += file->span.size;
    return true;
}

static bool visit(struct archive_walk *walk, const struct archive_member *member, struct error *err)
{
    AUTO_FREE char *path = xasprintf("%s%s", walk->prefix, member->name);
    if (member->kind == MEMBER_REFUSED) {
        scan_skip(walk->scan, path, "%s", member->refusal);
        return true;
    }
    if (is_ignored(walk, path))
        return true;
    if (member->kind == MEMBER_FOLDER) {
        if (*member->name)
            json_object_set_new_nocheck(walk->folders, path, json_true());
        return true;
    }
    if (member->kind == MEMBER_LINK) {
        *ARENA_PUSH(&walk->arena, walk->links, walk->link_count) = (struct link){
            arena_strdup(&walk->arena, path),
            arena_printf(&walk->arena, "%s%s", walk->prefix, member->target),
        };
        return true;
    }
    if (archive_suffix_length(path))
        return visit_archive(walk, path, err);
    return visit_file(walk, path, member->modified, err);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct found_file *)a)->path, ((const struct found_file *)b)->path);
}

/* Gives each link the content of its target, among the files from `first` on. */
static void resolve_links(struct archive_walk *walk, size_t first)
{
    struct inventory *inventory = walk->scan->inventory;
    size_t count = inventory->count - first;
    if (count > 0 && walk->link_count > 0)
        qsort(inventory->files + first, count, sizeof *inventory->files, compare_paths);
    for (const struct link *link = walk->links; walk->link_count-- > 0; link++) {
        const struct found_file *target =
            count == 0 ? NULL
                       : bsearch(&(struct found_file){.path = link->target},
                                 inventory->files + first, count, sizeof *target, compare_paths);
        if (!target || target->reason) {
            scan_skip(walk->scan, link->path, "it is a link to %s, which is no program",
                      link->target);
            continue;
        }
        struct found_file linked = *target; /* scan_add may move the target */
        struct found_file *file = scan_add(walk->scan, link->path);
        file->span = linked.span;
        file->modified = linked.modified;
        scan_classify(walk->scan, file, inventory->spool.fd);
    }
}

/* Lists the folders that hold none of the files from `first` on. */
static void list_empty_folders(struct archive_walk *walk, size_t first)
{
    const struct inventory *inventory = walk->scan->inventory;
    for (size_t i = first; i < inventory->count && json_object_size(walk->folders) > 0; i++) {
        const char *path = inventory->files[i].path;
        for (const char *end = path; *end;) {
            end = strchrnul(end + 1, '/');
            json_object_deln(walk->folders, path, (size_t)(end - path));
        }
    }
    const char *folder;
    json_t *unused;
    json_object_foreach (walk->folders, folder, unused)
        scan_skip_folder(walk->scan, folder, FOUND_EMPTY_FOLDER);
}

static bool walk_archive(struct scan *scan, int fd, const char *prefix,
                         struct archive_budget *budget, struct error *err)
{
    size_t first = scan->inventory->count;
    SCOPED(walk_free) struct archive_walk walk = {scan, archive_open(fd, budget, err), prefix};
    if (!walk.reader)
        return false;
    archive_use_decoder(walk.reader, scan->options->names);
    walk.folders = json_object();
    struct archive_member member;
    enum archive_step step;
    while ((step = archive_next(walk.reader, &member, err)) == ARCHIVE_MEMBER)
        if (!visit(&walk, &member, err))
            return false;
    if (step == ARCHIVE_BROKEN)
        return false;
    resolve_links(&walk, first);
    if (scan->inventory->count > first)
        list_empty_folders(&walk, first);
    return true;
}

bool scan_archive(struct scan *scan, int fd, struct error *err)
{
    struct archive_budget budget = input_budget;
    return walk_archive(scan, fd, "", &budget, err);
}

static bool walk_inner(struct scan *scan, int fd, const char *path, struct error *err)
{
    if (scan->nesting == MAX_NESTING)
        return error_set(err, FAULT_REQUEST, "archives are nested more than %d deep", MAX_NESTING);
    if (scan->nested_bytes > MAX_INNER_BYTES || scan->inventory->count > SCAN_MAX_FILES)
        return error_set(err, FAULT_REQUEST,
                         "the archives before it reached the limit of %s or %d files",
                         units_size(MAX_INNER_BYTES).text, SCAN_MAX_FILES);
    AUTO_FREE char *prefix = xasprintf("%s/", path);
    struct archive_budget own = inner_budget, *outer = scan->nested;
    scan->nested = outer ? outer : &own;
    scan->nesting++;
    bool ok = walk_archive(scan, fd, prefix, scan->nested, err);
    scan->nesting--;
    scan->nested = outer;
    scan->nested_bytes += own.bytes;
    return ok;
}

bool scan_inner_archive(struct scan *scan, int fd, const char *path, struct error *err)
{
    struct inventory *inventory = scan->inventory;
    size_t count = inventory->count;
    int64_t spool_size = inventory->spool.size;
    if (!walk_inner(scan, fd, path, err)) {
        inventory->count = count;
        inventory->spool.size = spool_size;
        return skip_failure(scan, path, err);
    }
    if (inventory->count == count)
        scan_skip(scan, path, "an archive with no files in it");
    return true;
}
