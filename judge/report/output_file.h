/* A report being streamed to a file that appears whole or not at all. Until then it has no name, so
 * not even SIGKILL leaves part of one behind. A pipe or device is written as it is. */
#pragma once

#include "base/error.h"

#include <stdio.h>

struct output_file {
    FILE *stream;
    char *path;      /* where it will be, with links resolved; NULL for a pipe or device */
    char *temporary; /* its name until then, where the file system needs one */
};

/* A place that cannot be written is FAULT_REQUEST, so open it before the work that it reports. */
bool output_file_open(struct output_file *file, const char *path, struct error *err);
/* Replaces any earlier file, and keeps that file's permissions. */
bool output_file_publish(struct output_file *file, struct error *err);
/* Drops a file that was not published. Safe on a zeroed one. */
void output_file_close(struct output_file *file);
