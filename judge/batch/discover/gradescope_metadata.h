/* Reads the submission_metadata.yml of a Gradescope download. */
#pragma once

#include "batch/discover/lms_records.h"

struct gradescope_entry {
    const char *name; /* of the submission's folder */
    struct lms_record record;
};

struct gradescope_metadata {
    struct gradescope_entry *entries;
    size_t count;
};

/* The entries live in the arena. After an error, those before it are still there. */
bool gradescope_metadata_parse(const struct buffer *text, struct gradescope_metadata *metadata,
                               struct arena *arena, struct error *err);
