/* Files, descriptors and paths. Every descriptor made here is close-on-exec. Returned strings are
 * the caller's to free. A failed read is FAULT_REQUEST and a failed write FAULT_JUDGE. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"

#include <stdint.h>
#include <sys/types.h>

/* Opens a regular file to read; never blocks on a FIFO. Returns -1 on failure. */
int file_open(const char *path, struct error *err);
/* Appends a whole regular file, refusing one over max_bytes. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *err);
/* Creates or truncates. */
bool file_write(const char *path, const void *data, size_t size, mode_t mode, struct error *err);
/* Write, sync, rename: a reader sees the old content or the new. The umask applies to mode. */
bool file_write_atomic(const char *path, const void *data, size_t size, mode_t mode,
                       struct error *err);
bool file_is_regular(const char *path); /* follows links */
bool file_is_directory(const char *path);

/* These set errno on failure. */
bool fd_write_all(int fd, const void *data, size_t size);
/* Appends at most max_bytes from `offset` on, without moving the descriptor's own offset. */
bool fd_read_at(int fd, int64_t offset, size_t max_bytes, struct buffer *out);
/* Appends the whole of `from`, a regular file read from its start or a pipe, to `to`. */
bool fd_copy(int from, int to);
int64_t fd_size(int fd);
/* A sealed in-memory file holding the data, at offset 0; -1 on failure. */
int fd_from_memory(const void *data, size_t size);

bool dir_create(const char *path, mode_t mode, struct error *err); /* with its parents */
/* Adds the names in a folder, without . and .., in natural order. */
bool dir_list(const char *path, struct strlist *names, struct error *err);
/* Removes a file or a tree, following no link. True if nothing is left. */
bool tree_remove(const char *path);

char *path_join(const char *dir, const char *name); /* an absolute name wins */
char *path_dirname(const char *path);
const char *path_basename(const char *path);
const char *path_extension(const char *path); /* from the last dot of the base name; else "" */
char *path_stem(const char *path);            /* the base name without its extension */
bool path_is_within(const char *path, const char *dir); /* by text: resolve both first */
/* A name that systems and editors leave behind: dotfiles, __MACOSX, Thumbs.db, NAME~ and so on. */
bool path_is_clutter(const char *name);
/* Why a file in a program's working folder cannot have this name; NULL if it can. */
const char *path_objection(const char *name);
