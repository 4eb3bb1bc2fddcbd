#include "input/spec/seen.h"

#include "input/spec/random.h"

#include <sodium.h>
#include <stdlib.h>

static uint32_t *find_slot(const struct seen *seen, uint64_t key)
{
    size_t mask = seen->slot_count - 1;
    size_t at = random_mix(key) & mask;
    while (seen->slots[at] && seen->keys[seen->slots[at] - 1] != key)
        at = (at + 1) & mask;
    return &seen->slots[at];
}

static void grow(struct seen *seen)
{
    seen->slot_count = seen->slot_count ? 2 * seen->slot_count : 64;
    seen->keys = xreallocarray(seen->keys, seen->slot_count / 2, sizeof *seen->keys);
    free(seen->slots);
    seen->slots = xcalloc(seen->slot_count, sizeof *seen->slots);
    for (size_t i = 0; i < seen->count; i++)
        *find_slot(seen, seen->keys[i]) = (uint32_t)i + 1;
}

bool seen_add(struct seen *seen, uint64_t key)
{
    if (2 * seen->count >= seen->slot_count)
        grow(seen);
    uint32_t *slot = find_slot(seen, key);
    if (*slot)
        return false;
    seen->keys[seen->count++] = key;
    *slot = (uint32_t)seen->count;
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

/* No probe for an earlier key passes over a later key's slot, so that slot can simply be cleared.
 */
void seen_rewind(struct seen *seen, size_t count)
{
    while (seen->count > count)
        *find_slot(seen, seen->keys[--seen->count]) = 0;
}

void seen_free(struct seen *seen)
{
    free(seen->keys);
    free(seen->slots);
    *seen = (struct seen){0};
}
