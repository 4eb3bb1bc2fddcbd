#include "batch/discover/scan.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "language/project/file_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_BYTES = 4096 };
#define MAX_TEXT_BYTES (4 * MIB)

static bool is_one_of(const char *word, const char *const *words)
{
    for (; *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

bool found_is_executable(const struct found_file *file)
{
    return language_is_binary(file->language);
}

struct found_file *scan_add(struct scan *scan, const char *path)
{
    struct inventory *inventory = scan->inventory;
    struct found_file *file = ARRAY_PUSH(inventory->files, inventory->count);
    *file = (struct found_file){.path = arena_strdup(&inventory->arena, path)};
    return file;
}

void scan_skip_folder(struct scan *scan, const char *path, const char *reason)
{
    struct found_file *folder = scan_add(scan, path);
    folder->folder = true;
    folder->reason = arena_strdup(&scan->inventory->arena, reason);
}

void scan_skip(struct scan *scan, const char *path, const char *format, ...)
{
    struct error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.message, sizeof reason.message, format, arguments);
    va_end(arguments);
    scan_add(scan, path)->reason = arena_strdup(&scan->inventory->arena, reason.message);
}

const char *scan_tool_folder(const char *name)
{
    return language_is_tool_folder(name) ? "a folder of libraries or build files" : NULL;
}

static bool is_unopened_archive(const char *name)
{
    static const char *const archives[] = {".7z", ".rar", ".egg", ".alz", NULL};
    return is_one_of(path_extension(name), archives);
}

bool found_is_archive(const char *name)
{
    return archive_suffix_length(name) > 0 || is_unopened_archive(name);
}

/* What keeps a file that is not a program from being one, in a few words. */
static const char *explain(const char *path)
{
    if (is_unopened_archive(path))
        return "only zip and tar archives are opened";
    if (file_kind_is_never_built(path) || file_kind_is_manifest(path) ||
        file_kind_is_makefile(path))
        return "a part of a project that no graded program needs";
    return "not a source in a known language, nor an executable";
}

bool found_is_source_extension(const char *name)
{
    struct error ignored; /* inventory_take reports a table that cannot be loaded */
    const struct language *const *row = *name == '.' ? language_table(&ignored) : NULL;
    for (; row && *row; row++)
        if (language_lists_extension(*row, name))
            return true;
    return false;
}

/* A build may need a small file of any kind, and a download's list of submitters may be large. */
static int64_t max_kept_bytes(const char *path)
{
    return strcasecmp(path_extension(path), ".yml") == 0 ? SOURCE_MAX_BYTES : MAX_TEXT_BYTES;
}

void scan_classify(struct scan *scan, struct found_file *file, int fd)
{
    struct arena *arena = &scan->inventory->arena;
    AUTO_BUFFER struct buffer head = {0};
    size_t head_size = file->span.size < HEAD_BYTES ? (size_t)file->span.size : HEAD_BYTES;
    if (!fd_read_at(fd, file->span.offset, head_size, &head)) {
        file->reason = arena_printf(arena, "cannot be read: %s", strerror(errno));
        return;
    }
    bool header = file_kind_is_header(file->path);
    AUTO_FREE char *name = xstrdup(path_basename(file->path));
    const struct source_file start = {name, (char *)buffer_text(&head), head.size};
    const struct language *language = file_kind_language(&start, scan->options->language);
    int64_t max_bytes = language_is_binary(language) ? SOURCE_MAX_BYTES : MAX_TEXT_BYTES;
    if (!header && !language) {
        file->reason = explain(file->path);
        file->readable = file->span.size <= max_kept_bytes(file->path);
    } else if (file->span.size > max_bytes) {
        file->reason =
            arena_printf(arena, "larger than the limit of %s", units_size(max_bytes).text);
    } else {
        file->readable = true;
        file->header = header;
        file->language = language;
    }
}

static int compare_paths(const void *a, const void *b)
{
    const struct found_file *first = a, *second = b;
    int order = text_natural_compare(first->path, second->path);
    return order ? order : strcmp(first->path, second->path);
}

static bool scan_input(struct scan *scan, struct error *err)
{
    AUTO_CLOSE int fd = open(scan->inventory->root, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return error_errno(err, FAULT_REQUEST, "cannot be read");
    if (S_ISDIR(status.st_mode))
        return scan_folder(scan, fd, err);
    if (vector_contains(scan->options->outputs, scan->inventory->root))
        return error_set(err, FAULT_REQUEST, "a report would overwrite it");
    if (S_ISREG(status.st_mode))
        return scan_archive(scan, fd, err);
    return error_set(err, FAULT_REQUEST, "neither a folder nor an archive file");
}

struct inventory *inventory_take(const char *path, const struct inventory_options *options,
                                 struct error *err)
{
    SCOPED(inventory_release) struct inventory *inventory = xcalloc(1, sizeof *inventory);
    if (!spool_open(&inventory->spool, err))
        return NULL;
    if (!language_table_check(err))
        return NULL;
    AUTO_FREE char *root = realpath(path, NULL);
    if (!root) {
        error_format(err, FAULT_REQUEST, errno, "%s", path);
        return NULL;
    }
    inventory->root = arena_strdup(&inventory->arena, root);
    inventory->encoding = options->names->encoding;
    struct scan scan = {inventory, options};
    if (!scan_input(&scan, err)) {
        error_prepend(err, "%s", path);
        return NULL;
    }
    if (inventory->count > 0)
        qsort(inventory->files, inventory->count, sizeof *inventory->files, compare_paths);
    return TAKE(inventory);
}

void inventory_release(struct inventory **inventory)
{
    if (!*inventory)
        return;
    spool_close(&(*inventory)->spool);
    arena_free(&(*inventory)->arena);
    free((*inventory)->files);
    free(TAKE(*inventory));
}

bool inventory_read(const struct inventory *inventory, const struct found_file *file,
                    struct buffer *out, struct error *err)
{
    if (!file->disk_path)
        return spool_read(&inventory->spool, file->span, out, err);
    AUTO_CLOSE int fd = file_open(file->disk_path, err);
    struct stat status;
    if (fd < 0)
        return false;
    if (!fd_read_at(fd, 0, (size_t)file->span.size, out) || fstat(fd, &status) != 0)
        return error_errno(err, FAULT_REQUEST, "cannot be read");
    /* Submitters may still be able to write to the folder, and swap a file for a link. */
    if ((int64_t)status.st_ino != file->inode || status.st_size != file->span.size ||
        scan_changed_ns(&status) != file->changed_ns)
        return error_set(err, FAULT_REQUEST, "it changed while the batch was running");
    return true;
}
