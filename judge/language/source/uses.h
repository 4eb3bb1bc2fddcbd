/* Tells which files of a folder use which: a header that one includes, a module that it imports, a
 * class that it names. The rules are those under `uses` in the language table. */
#pragma once

#include "model/source.h"

enum { FILE_USES_MAX_TOKENS = 2000000 }; /* in all the files together */
#define FILE_USES_TOO_LONG "the sources of a project may have at most 2000000 words and symbols"

struct file_uses {
    size_t count;
    bool *pairs;         /* a row for each file, and in it a column for each file that it may use */
    const char *refusal; /* NULL, or the limit that the files are past; then there are no pairs */
};

/* Only direct uses count. The memory grows with the square of the count, so the caller
 * bounds it. The encoding is as for a decoder. */
struct file_uses file_uses_find(const struct source_file *files, size_t count,
                                const char *encoding);
/* Both are indexes into the files. */
bool file_uses(const struct file_uses *uses, size_t user, size_t used);
void file_uses_free(struct file_uses *uses);
