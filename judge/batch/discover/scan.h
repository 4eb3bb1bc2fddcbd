/* What the walks over folders and over archives share while they fill an inventory. */
#pragma once

#include "base/files/archive.h"
#include "batch/discover/inventory.h"

#include <sys/stat.h>

enum { SCAN_MAX_FILES = 200000 };

struct scan {
    struct inventory *inventory;
    const struct inventory_options *options;
    struct archive_budget *nested; /* of the inner archive being read, or NULL */
    int64_t nested_bytes;          /* unpacked from all inner archives so far */
    int nesting;
};

static inline int64_t scan_changed_ns(const struct stat *status)
{
    return status->st_ctim.tv_sec * 1000000000LL + status->st_ctim.tv_nsec;
}

/* The pointer holds until the next file is added. */
struct found_file *scan_add(struct scan *scan, const char *path);
void scan_skip(struct scan *scan, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);
void scan_skip_folder(struct scan *scan, const char *path, const char *reason);
/* A name such as ".py" would pass for clutter, but is someone's work, and so is listed. */
#define SCAN_NAMELESS_SOURCE "its name is nothing but an extension"
/* Tells from its name and first bytes whether the file is a program, a header or neither. Its
 * content lies at file->span in fd. */
void scan_classify(struct scan *scan, struct found_file *file, int fd);
/* For the name of a folder that tools fill, such as node_modules, why it is not read; else NULL. */
const char *scan_tool_folder(const char *name);

/* These fail only if the input itself is unreadable, or the judge fails. */
bool scan_folder(struct scan *scan, int fd, struct error *err);
bool scan_archive(struct scan *scan, int fd, struct error *err);
bool scan_inner_archive(struct scan *scan, int fd, const char *path, struct error *err);
