#include "model/source.h"

#include "base/files/file.h"
#include "base/text/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ENTRIES = 10000, MAX_DEPTH = 16 };

struct source_loader {
    struct source *source;
    const char *root;
    size_t bytes, entries;
    struct error *err;
};

/* Takes over `data`. */
static struct source_file *put_file(struct source *source, const char *name, char *data,
                                    size_t size, bool executable)
{
    struct source_file *file = (struct source_file *)source_find(source, name);
    if (file) {
        free(file->data);
    } else {
        file = ARRAY_PUSH(source->files, source->count);
        file->name = xstrdup(name);
    }
    file->data = data;
    file->size = size;
    file->executable = executable;
    return file;
}

static bool load_file(struct source_loader *loader, const char *path, const char *name,
                      const struct stat *status)
{
    if (status->st_size > SOURCE_MAX_BYTES - (int64_t)loader->bytes)
        return error_set(loader->err, FAULT_REQUEST, "%s: a program may be at most %s",
                         loader->root, units_size(SOURCE_MAX_BYTES).text);
    if (loader->source->count >= SOURCE_MAX_FILES)
        return error_set(loader->err, FAULT_REQUEST, "%s: a program may have at most %d files",
                         loader->root, SOURCE_MAX_FILES);
    AUTO_BUFFER struct buffer content = {0};
    if (!file_read(path, SOURCE_MAX_BYTES - loader->bytes, &content, loader->err))
        return false;
    size_t size = content.size;
    loader->bytes += size;
    put_file(loader->source, name, buffer_take(&content), size, status->st_mode & S_IXUSR);
    return true;
}

/* Follows links, which packages use to share headers; the bounds end any loop. */
static bool load_folder(struct source_loader *loader, const char *dir, const char *prefix,
                        int depth)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, loader->err))
        return false;
    loader->entries += names.count;
    if (depth > MAX_DEPTH || loader->entries > MAX_ENTRIES)
        return error_set(loader->err, FAULT_REQUEST,
                         "%s: a program's folder may have at most %d levels and %d entries",
                         loader->root, MAX_DEPTH, MAX_ENTRIES);
    for (size_t i = 0; i < names.count; i++) {
        if (path_is_clutter(names.items[i]) || strcmp(names.items[i], "__pycache__") == 0)
            continue;
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        AUTO_FREE char *name = xasprintf("%s%s%s", prefix, *prefix ? "/" : "", names.items[i]);
        struct stat status;
        if (stat(path, &status) != 0)
            return error_errno(loader->err, FAULT_REQUEST, "%s", path);
        if (S_ISDIR(status.st_mode) && !load_folder(loader, path, name, depth + 1))
            return false;
        if (S_ISREG(status.st_mode) && !load_file(loader, path, name, &status))
            return false;
    }
    return true;
}

bool source_load(struct source *source, const char *path, struct error *err)
{
    struct source_loader loader = {.source = source, .root = path, .err = err};
    loader.bytes = (size_t)source_bytes(source);
    struct stat status;
    if (stat(path, &status) != 0)
        return error_errno(err, FAULT_REQUEST, "%s", path);
    if (!S_ISDIR(status.st_mode))
        return load_file(&loader, path, path_basename(path), &status);
    if (!load_folder(&loader, path, "", 0))
        return false;
    if (source->count == 0)
        return error_set(err, FAULT_REQUEST, "%s: the folder has no files", path);
    return true;
}

struct source_file *source_add(struct source *source, const char *name, const void *data,
                               size_t size)
{
    return put_file(source, name, xmemdup(size > 0 ? data : "", size), size, false);
}

const struct source_file *source_find(const struct source *source, const char *name)
{
    for (size_t i = 0; i < source->count; i++)
        if (strcmp(source->files[i].name, name) == 0)
            return &source->files[i];
    return NULL;
}

bool source_clashes(const struct source *source, const char *name)
{
    for (size_t i = 0; i < source->count; i++)
        if (path_is_within(source->files[i].name, name) ||
            path_is_within(name, source->files[i].name))
            return true;
    return false;
}

int64_t source_bytes(const struct source *source)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < source->count; i++)
        bytes += (int64_t)source->files[i].size;
    return bytes;
}

void source_truncate(struct source *source, size_t count)
{
    for (; source->count > count; source->count--) {
        free(source->files[source->count - 1].name);
        free(source->files[source->count - 1].data);
    }
}

void source_hash(const struct source *source, struct hash *hash)
{
    hash_number(hash, (int64_t)source->count);
    for (size_t i = 0; i < source->count; i++) {
        hash_text(hash, source->files[i].name);
        hash_bytes(hash, source->files[i].data, source->files[i].size);
        hash_number(hash, source->files[i].executable);
    }
}

void source_free(struct source *source)
{
    source_truncate(source, 0);
    free(source->files);
    *source = (struct source){0};
}

void source_decode(struct decoder *decoder, const char *name, const char *data, size_t size,
                   struct buffer *out)
{
    size_t kept = out->size;
    decoder_source(decoder, name, data, size, out);
    for (size_t i = kept; i < out->size; i++)
        if (out->data[i] != '\r' || out->data[i + 1] != '\n')
            out->data[kept++] = out->data[i];
    buffer_truncate(out, kept);
}
