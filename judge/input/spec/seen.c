#include "input/spec/seen.h"

#include "input/spec/random.h"

#include <sodium.h>
#include <stdlib.h>

static uint32_t *find_bucket(const struct seen *seen, uint64_t key)
{
    size_t mask = seen->bucket_count - 1;
    size_t at = random_mix(key) & mask;
    while (seen->buckets[at] && seen->keys[seen->buckets[at] - 1] != key)
        at = (at + 1) & mask;
    return &seen->buckets[at];
}

static void grow(struct seen *seen)
{
    seen->bucket_count = seen->bucket_count ? 2 * seen->bucket_count : 64;
    seen->keys = xreallocarray(seen->keys, seen->bucket_count / 2, sizeof *seen->keys);
    free(seen->buckets);
    seen->buckets = xcalloc(seen->bucket_count, sizeof *seen->buckets);
    for (size_t i = 0; i < seen->count; i++)
        *find_bucket(seen, seen->keys[i]) = (uint32_t)i + 1;
}

bool seen_add(struct seen *seen, uint64_t key)
{
    if (2 * seen->count >= seen->bucket_count)
        grow(seen);
    uint32_t *bucket = find_bucket(seen, key);
    if (*bucket)
        return false;
    seen->keys[seen->count++] = key;
    *bucket = (uint32_t)seen->count;
    return true;
}

bool seen_add_text(struct seen *seen, const char *data, size_t size)
{
    static const unsigned char secret[crypto_shorthash_KEYBYTES];
    uint64_t key;
    crypto_shorthash((unsigned char *)&key, (const unsigned char *)(size ? data : ""), size,
                     secret);
    return seen_add(seen, key);
}

/* Keys are removed newest first. An older key was placed before the newer one existed, so its probe
 * sequence never crosses the newer key's bucket, which can simply be cleared. */
void seen_rewind(struct seen *seen, size_t count)
{
    while (seen->count > count)
        *find_bucket(seen, seen->keys[--seen->count]) = 0;
}

void seen_free(struct seen *seen)
{
    free(seen->keys);
    free(seen->buckets);
    *seen = (struct seen){0};
}
