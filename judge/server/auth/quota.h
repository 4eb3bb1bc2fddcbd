/* What each user has under way in this daemon, so that no one takes all connections or all the room
 * for uploads. Thread-safe. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

struct quota_claim {
    const char *user; /* NULL unless it is held */
    int64_t bytes;
    LIST_ENTRY(quota_claim) link;
};

struct quota {
    int64_t max_requests, max_bytes; /* per user */
    pthread_mutex_t lock;
    LIST_HEAD(, quota_claim) claims;
};

void quota_init(struct quota *quota, int64_t max_requests, int64_t max_bytes);
/* False if the user has no room for it. Borrows the claim and the name until quota_release. */
bool quota_take(struct quota *quota, struct quota_claim *claim, const char *user, int64_t bytes);
void quota_release(struct quota *quota, struct quota_claim *claim); /* harmless if it is not held */
