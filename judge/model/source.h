/* A program as someone wrote it, in memory: one file or a folder of them, source or executable. */
#pragma once

#include "base/buffer.h"
#include "base/hash.h"
#include "base/text/encoding.h"

struct source_file {
    char *name; /* relative */
    char *data; /* as given, followed by a NUL */
    size_t size;
    bool executable;
    int64_t modified; /* seconds since the epoch; 0 if it is not known */
};

/* Zero-initialize it. */
struct source {
    struct source_file *files;
    size_t count;
};

#define SOURCE_MAX_FILES 1000
#define SOURCE_MAX_BYTES (64 * MIB) /* all files together, executables included */

/* Adds a file, or the files of a folder without its clutter. Errors are FAULT_REQUEST. */
bool source_load(struct source *source, const char *path, struct error *err);
/* Adds a copy, replacing any file of the same name. The pointer holds until the next is added. */
struct source_file *source_add(struct source *source, const char *name, const void *data,
                               size_t size);
const struct source_file *source_find(const struct source *source, const char *name); /* or NULL */
/* Whether the source has a file of that name, or one that a file of that name cannot lie beside:
 * an archive may hold both "a" and "a/b". */
bool source_clashes(const struct source *source, const char *name);
int64_t source_bytes(const struct source *source);
/* Drops the files after the first `count`. */
void source_truncate(struct source *source, size_t count);
void source_hash(const struct source *source, struct hash *hash);
void source_free(struct source *source);

/* Appends source text, however it was saved, as UTF-8 with LF line ends. */
void source_decode(struct decoder *decoder, const char *name, const char *data, size_t size,
                   struct buffer *out);
