/* Reads zip and tar (plain, gzip, bzip2, xz, zstd) archives that strangers made, within limits.
 *
 * Names come out as UTF-8 whatever the locale, also those decomposed by macOS. One that is not
 * UTF-8, and for which the archive gives no UTF-8 spelling, goes through a decoder.
 *
 * Errors are FAULT_REQUEST, or FAULT_JUDGE for a failed write. They give the cause; the caller adds
 * the archive's name. */
#pragma once

#include "base/strlist.h"
#include "base/text/encoding.h"

#include <stdint.h>

/* Limits, and how much of them is spent. An archive and those inside it may share one. */
struct archive_budget {
    int64_t max_members, max_bytes; /* bytes once unpacked */
    int64_t members, bytes;
    bool overrun; /* once set, the rest is refused too */
};

enum member_kind {
    MEMBER_FILE,
    MEMBER_FOLDER,
    MEMBER_LINK,    /* symbolic or hard; see target */
    MEMBER_REFUSED, /* unsafe or unreadable; see refusal */
};

/* The strings last until the next call on the reader. */
struct archive_member {
    enum member_kind kind;
    const char *name;    /* relative, with no empty, "." or ".." part, unless it is refused */
    const char *target;  /* such a name too, counted from the top of the archive */
    const char *refusal; /* such as "its path leaves the archive" */
    bool executable;
    int64_t modified; /* seconds since the epoch */
};

enum archive_step { ARCHIVE_MEMBER, ARCHIVE_END, ARCHIVE_BROKEN };

struct archive_reader;

/* The length of the archive suffix (".zip", ".tar.gz", ...) that ends a name, in any case; or 0. */
size_t archive_suffix_length(const char *name);

/* Borrows the budget, and a regular file whose offset it moves. NULL on failure. */
struct archive_reader *archive_open(int fd, struct archive_budget *budget, struct error *err);
/* Borrows the decoder for names. Without one, or with NULL, the default encoding applies. */
void archive_use_decoder(struct archive_reader *reader, struct decoder *decoder);
void archive_release(struct archive_reader **reader); /* for SCOPED; takes a NULL reader */
/* ARCHIVE_BROKEN if the archive is damaged or the budget is spent. */
enum archive_step archive_next(struct archive_reader *reader, struct archive_member *member,
                               struct error *err);
/* Writes the current file to fd, refusing one over max_bytes. A failure may leave part of it
 * written. Later members may still be readable: archive_next tells. */
bool archive_copy(struct archive_reader *reader, int fd, int64_t max_bytes, struct error *err);

/* Unpacks into an existing, empty folder, keeping x bits. Nothing is written outside it and no link
 * in it leads out. A member that is refused is left out and described in `warnings`; if that is
 * NULL, it is an error. Errors name the archive. After one, the folder is the caller's to clear. */
bool archive_unpack(const char *path, const char *dir, struct archive_budget *budget,
                    struct decoder *decoder, struct strlist *warnings, struct error *err);
