#include "server/auth/quota.h"

#include <string.h>

void quota_init(struct quota *quota, int64_t max_requests, int64_t max_bytes)
{
    *quota = (struct quota){.max_requests = max_requests, .max_bytes = max_bytes};
    pthread_mutex_init(&quota->lock, NULL);
}

bool quota_take(struct quota *quota, struct quota_claim *claim, const char *user, int64_t bytes)
{
    int64_t requests = 1, all_bytes = bytes;
    const struct quota_claim *other = NULL;
    pthread_mutex_lock(&quota->lock);
    LIST_FOREACH (other, &quota->claims, link) {
        if (strcmp(other->user, user) == 0) {
            requests++;
            all_bytes += other->bytes;
        }
    }
    bool fits = requests <= quota->max_requests && all_bytes <= quota->max_bytes;
    if (fits) {
        *claim = (struct quota_claim){.user = user, .bytes = bytes};
        LIST_INSERT_HEAD(&quota->claims, claim, link);
    }
    pthread_mutex_unlock(&quota->lock);
    return fits;
}

void quota_release(struct quota *quota, struct quota_claim *claim)
{
    if (!claim->user)
        return;
    pthread_mutex_lock(&quota->lock);
    LIST_REMOVE(claim, link);
    claim->user = NULL;
    pthread_mutex_unlock(&quota->lock);
}
