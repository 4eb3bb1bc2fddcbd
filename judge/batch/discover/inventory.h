/* Every file in a folder or archive, and in the archives inside it, without clutter. The input is
 * only read, and no file's content stays in memory. */
#pragma once

#include "base/files/spool.h"
#include "base/text/encoding.h"
#include "language/language.h"

struct found_file {
    const char *path; /* UTF-8, from the top of the input; an inner archive counts as a folder */
    const struct language *language; /* NULL unless it is a program */
    bool header;                     /* no program, but kept for one that includes it */
    bool readable;                   /* inventory_read gives its content, whatever its reason */
    bool folder;                     /* it stands for a folder that is empty or was not read */
    bool starter;                    /* a starter file has the same text; see shared_files.h */
    bool shared;                     /* most submitters have a file with the same text */
    const char *reason;              /* why it is not graded, or NULL */
    const char *submitter;           /* whose it is, once a plan is made; or NULL */
    bool of_teacher;                 /* it holds the problem's tests or the starter files */
    int64_t modified;                /* seconds since the epoch */
    const char *disk_path;           /* NULL if it was unpacked into the spool */
    struct span span;
    int64_t inode, changed_ns; /* on disk: these show that it is still the file that was found */
};

#define FOUND_EMPTY_FOLDER "an empty folder"

bool found_is_executable(const struct found_file *file);
/* Whether the whole name is an extension of some language, such as ".py". */
bool found_is_source_extension(const char *name);
/* Whether the name is that of an archive, of a kind that is opened or not. */
bool found_is_archive(const char *name);

struct inventory_options {
    const struct language *language; /* for files of its extensions, ".txt" or none; or NULL */
    const char *const *outputs;      /* resolved paths about to be written, or NULL */
    const char *const *test_paths;   /* resolved paths that hold tests, not submissions; or NULL */
    struct decoder *names;           /* for the names of files */
    const char *starter;             /* the resolved path of the starter files, or NULL */
};

struct inventory {
    struct arena arena;
    struct spool spool;
    const char *root;         /* the input, resolved */
    const char *encoding;     /* of the decoder for its names */
    struct found_file *files; /* in natural order */
    size_t count;
};

/* A file that cannot be used is listed with its reason. NULL only if the input as a whole cannot be
 * read, an output would overwrite a program or archive, or the judge fails. */
struct inventory *inventory_take(const char *path, const struct inventory_options *options,
                                 struct error *err);
void inventory_release(struct inventory **inventory); /* for SCOPED */
/* Appends the content of a file that is `readable`. Thread-safe. */
bool inventory_read(const struct inventory *inventory, const struct found_file *file,
                    struct buffer *out, struct error *err);
