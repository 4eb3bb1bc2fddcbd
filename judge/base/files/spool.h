/* A nameless file for what is too much to hold in memory. It lies in the cache folder,
 * which no submission sees, and is gone when the process is, however that ends. */
#pragma once

#include "base/buffer.h"

#include <stdatomic.h>
#include <stdint.h>

struct span {
    int64_t offset, size;
};

struct spool {
    int fd;
    _Atomic int64_t size;
};

/* Every error is FAULT_JUDGE. */
bool spool_open(struct spool *spool, struct error *err);
void spool_close(struct spool *spool); /* also after a failed spool_open */
/* These two are thread-safe. spool_read appends to `out`. */
bool spool_add(struct spool *spool, const void *data, size_t size, struct span *span,
               struct error *err);
bool spool_read(const struct spool *spool, struct span span, struct buffer *out, struct error *err);
