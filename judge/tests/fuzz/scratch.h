/* For targets whose code reads files: a folder that lasts as long as the process. */
#pragma once

#include "base/files/file.h"

#include <stdlib.h>
#include <unistd.h>

static char scratch_root[] = "/tmp/judge-fuzz-XXXXXX";

static inline void scratch_remove(void)
{
    tree_remove(scratch_root);
}

/* The caller frees the path. */
static inline char *scratch_join(const char *name)
{
    static bool made;
    if (!made && (!mkdtemp(scratch_root) || atexit(scratch_remove) != 0))
        abort();
    made = true;
    return path_join(scratch_root, name);
}

/* Makes folders as needed. */
static inline void scratch_write(const char *name, const void *data, size_t size)
{
    AUTO_FREE char *path = scratch_join(name);
    AUTO_FREE char *dir = path_dirname(path);
    struct error err;
    unlink(path); /* ext4 writes a file to disk at once if it is truncated and filled again */
    if (!dir_create(dir, 0700, &err) || !file_write(path, data, size, 0600, &err))
        abort();
}
