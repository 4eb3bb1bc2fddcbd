/* Walks a folder by descriptor. The only links it follows are those to a file inside the folder. */
#include "batch/discover/scan.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DEPTH = 32 };
#define OPEN_FLAGS (O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)

struct place {
    const char *disk_path;
    const char *path; /* as it is shown; "" for the input itself */
    int depth;
};

static bool walk(struct scan *scan, int fd, const struct place *place, struct error *err);

static bool skip(struct scan *scan, const struct place *place, const char *reason)
{
    scan_skip(scan, place->path, "%s", reason);
    return true;
}

static bool skip_folder(struct scan *scan, const struct place *place, const char *reason)
{
    scan_skip_folder(scan, place->path, reason);
    return true;
}

static bool skip_teachers(struct scan *scan, const struct place *place, const char *reason)
{
    struct found_file *file = scan_add(scan, place->path);
    file->reason = reason;
    file->of_teacher = true;
    return true;
}

static bool skip_errno(struct scan *scan, const struct place *place)
{
    scan_skip(scan, place->path, "cannot be read: %s", strerror(errno));
    return true;
}

/* Reports may lie beside the submissions, but never in the place of one. */
static bool refuse_output(const struct place *place, struct error *err)
{
    return error_set(err, FAULT_REQUEST, "a report would overwrite %s", place->path);
}

static bool visit_file(struct scan *scan, int dir, const char *name, const struct place *place,
                       struct error *err)
{
    AUTO_CLOSE int fd = openat(dir, name, OPEN_FLAGS);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return skip_errno(scan, place);
    bool output = vector_contains(scan->options->outputs, place->disk_path);
    if (archive_suffix_length(place->path)) {
        if (output)
            return refuse_output(place, err);
        return scan_inner_archive(scan, fd, place->path, err);
    }
    struct found_file *file = scan_add(scan, place->path);
    file->disk_path = arena_strdup(&scan->inventory->arena, place->disk_path);
    file->span.size = status.st_size;
    file->modified = status.st_mtime;
    file->inode = (int64_t)status.st_ino;
    file->changed_ns = scan_changed_ns(&status);
    scan_classify(scan, file, fd);
    if (output && !file->reason)
        return refuse_output(place, err);
    if (output)
        scan->inventory->count--; /* an earlier run's report */
    return true;
}

static bool holds_tests(const struct scan *scan, const char *disk_path)
{
    for (const char *const *path = scan->options->test_paths; path && *path; path++)
        if (path_is_within(disk_path, *path) && !path_is_within(scan->inventory->root, *path))
            return true;
    return false;
}

static bool visit_link(struct scan *scan, const struct place *place, struct error *err)
{
    AUTO_FREE char *target = realpath(place->disk_path, NULL);
    if (!target)
        return skip(scan, place, "it is a link that leads nowhere");
    if (!path_is_within(target, scan->inventory->root))
        return skip(scan, place, "it is a link that leaves the folder");
    if (holds_tests(scan, target))
        return skip(scan, place, "it is a link into the problem");
    if (!file_is_regular(target))
        return skip(scan, place, "it is a link to something other than a file");
    return visit_file(scan, AT_FDCWD, target, &(struct place){target, place->path}, err);
}

static bool visit_folder(struct scan *scan, int dir, const char *name, const struct place *place,
                         struct error *err)
{
    if (scan_tool_folder(name))
        return skip_folder(scan, place, scan_tool_folder(name));
    if (vector_contains(scan->options->outputs, place->disk_path))
        return true; /* an earlier run's feedback */
    if (place->depth > MAX_DEPTH)
        return skip_folder(scan, place, "folders are nested more than 32 deep");
    AUTO_CLOSE int fd = openat(dir, name, OPEN_FLAGS | O_DIRECTORY);
    if (fd < 0) {
        AUTO_FREE char *reason = xasprintf("cannot be read: %s", strerror(errno));
        return skip_folder(scan, place, reason);
    }
    size_t count = scan->inventory->count;
    if (!walk(scan, fd, place, err))
        return false;
    if (scan->inventory->count == count)
        scan_skip_folder(scan, place->path, FOUND_EMPTY_FOLDER);
    return true;
}

static bool visit(struct scan *scan, int dir, const char *name, const struct place *parent,
                  struct error *err)
{
    AUTO_FREE char *shown = decoder_name(scan->options->names, name);
    AUTO_FREE char *path = xasprintf("%s%s%s", parent->path, *parent->path ? "/" : "", shown);
    AUTO_FREE char *disk_path = path_join(parent->disk_path, name);
    const struct place place = {disk_path, path, parent->depth + 1};
    struct stat status;
    if (scan->inventory->count >= SCAN_MAX_FILES)
        return error_set(err, FAULT_REQUEST, "holds more than the limit of %d files",
                         SCAN_MAX_FILES);
    if (holds_tests(scan, disk_path))
        return skip_teachers(scan, &place, "it is part of the problem");
    if (scan->options->starter && strcmp(disk_path, scan->options->starter) == 0)
        return skip_teachers(scan, &place, "it holds the starter files");
    if (fstatat(dir, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return skip_errno(scan, &place);
    if (S_ISDIR(status.st_mode))
        return visit_folder(scan, dir, name, &place, err);
    if (found_is_source_extension(name))
        return skip(scan, &place, SCAN_NAMELESS_SOURCE);
    if (S_ISLNK(status.st_mode))
        return visit_link(scan, &place, err);
    if (S_ISREG(status.st_mode))
        return visit_file(scan, dir, name, &place, err);
    return skip(scan, &place, "it is not a regular file");
}

static bool walk(struct scan *scan, int fd, const struct place *place, struct error *err)
{
    struct dirent **entries = NULL;
    int count = scandirat(fd, ".", &entries, NULL, alphasort);
    if (count < 0 && place->depth > 0)
        return skip_errno(scan, place);
    if (count < 0)
        return error_errno(err, FAULT_REQUEST, "cannot be read");
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        bool is_clutter = *name == '.' || path_is_clutter(name);
        if (ok && (!is_clutter || found_is_source_extension(name)))
            ok = visit(scan, fd, name, place, err);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool scan_folder(struct scan *scan, int fd, struct error *err)
{
    return walk(scan, fd, &(struct place){scan->inventory->root, ""}, err);
}
