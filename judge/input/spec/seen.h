/* A set of 64-bit keys that can forget its latest ones. Zero-initialize it. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

struct seen {
    uint64_t *keys; /* in the order they were added */
    size_t count;
    uint32_t *buckets; /* 0, or 1 + an index into keys */
    size_t bucket_count;
};

#define AUTO_SEEN SCOPED(seen_free)

/* Each is true if the key or text was not there before. Texts are told apart by a hash. */
bool seen_add(struct seen *seen, uint64_t key);
bool seen_add_text(struct seen *seen, const char *data, size_t size);
/* Keeps only the first `count` that were added. */
void seen_rewind(struct seen *seen, size_t count);
void seen_free(struct seen *seen);
