/* Content hashes (BLAKE2b-256) for cache keys and versions. Each added item is delimited, so
 * ("ab", "c") and ("a", "bc") differ. */
#pragma once

#include "base/error.h"

#include <sodium.h>
#include <stdint.h>

struct digest {
    char hex[65];
};

struct hash {
    crypto_generichash_state state;
};

void hash_init(struct hash *hash);
void hash_bytes(struct hash *hash, const void *data, size_t size);
void hash_text(struct hash *hash, const char *text); /* NULL differs from "" */
void hash_number(struct hash *hash, int64_t number);
void hash_vector(struct hash *hash, const char *const *items); /* NULL-ended, or NULL */
bool hash_fd(struct hash *hash, int fd); /* a whole regular file; sets errno */
/* The content of a file, or the names and contents of a folder's files. Follows links. */
bool hash_path(struct hash *hash, const char *path, struct error *err);
struct digest hash_finish(struct hash *hash);
struct digest digest_of(const void *data, size_t size);
