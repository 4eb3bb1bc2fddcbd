#include "base/hash.h"

#include "base/files/file.h"

#include <endian.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DIGEST_BYTES = 32, MAX_DEPTH = 32 };

static void start_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

void hash_init(struct hash *hash)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_sodium);
    crypto_generichash_init(&hash->state, NULL, 0, DIGEST_BYTES);
}

void hash_number(struct hash *hash, int64_t number)
{
    uint64_t portable = htole64((uint64_t)number);
    crypto_generichash_update(&hash->state, (const unsigned char *)&portable, sizeof portable);
}

void hash_bytes(struct hash *hash, const void *data, size_t size)
{
    hash_number(hash, (int64_t)size);
    if (size > 0)
        crypto_generichash_update(&hash->state, data, size);
}

void hash_text(struct hash *hash, const char *text)
{
    if (text)
        hash_bytes(hash, text, strlen(text));
    else
        hash_number(hash, -1);
}

void hash_vector(struct hash *hash, const char *const *items)
{
    for (; items && *items; items++)
        hash_text(hash, *items);
    hash_text(hash, NULL);
}

bool hash_fd(struct hash *hash, int fd)
{
    unsigned char chunk[64 * 1024];
    hash_number(hash, fd_size(fd));
    for (off_t offset = 0;;) {
        ssize_t got = TEMP_FAILURE_RETRY(pread(fd, chunk, sizeof chunk, offset));
        if (got <= 0)
            return got == 0;
        crypto_generichash_update(&hash->state, chunk, (size_t)got);
        offset += got;
    }
}

static bool hash_tree(struct hash *hash, const char *path, int depth, struct error *err)
{
    if (!file_is_directory(path)) {
        AUTO_CLOSE int fd = file_open(path, err);
        if (fd < 0)
            return false;
        if (!hash_fd(hash, fd))
            return error_errno(err, FAULT_REQUEST, "%s", path);
        return true;
    }
    if (depth == MAX_DEPTH)
        return error_set(err, FAULT_REQUEST, "%s: folders nest more than %d deep", path, MAX_DEPTH);
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(path, &names, err))
        return false;
    /* A file begins with its size and NULL is -1, so a number below that marks a folder. */
    hash_number(hash, -2 - (int64_t)names.count);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *child = path_join(path, names.items[i]);
        hash_text(hash, names.items[i]);
        if (!hash_tree(hash, child, depth + 1, err))
            return false;
    }
    return true;
}

bool hash_path(struct hash *hash, const char *path, struct error *err)
{
    return hash_tree(hash, path, 0, err);
}

struct digest hash_finish(struct hash *hash)
{
    unsigned char bytes[DIGEST_BYTES];
    struct digest digest;
    crypto_generichash_final(&hash->state, bytes, sizeof bytes);
    sodium_bin2hex(digest.hex, sizeof digest.hex, bytes, sizeof bytes);
    return digest;
}

struct digest digest_of(const void *data, size_t size)
{
    struct hash hash;
    hash_init(&hash);
    hash_bytes(&hash, data, size);
    return hash_finish(&hash);
}
