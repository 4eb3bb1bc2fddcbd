#include "base/files/archive.h"

#include "base/files/file.h"
#include "base/text/units.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 64 * 1024, MAX_NAME_BYTES = 1024 };

struct archive_reader {
    struct archive *archive;
    struct archive_entry *entry;
    struct archive_budget *budget;
    locale_t utf8;
    struct decoder *decoder, default_decoder;
    int64_t copied, charged;
    struct buffer name, target;
};

size_t archive_suffix_length(const char *name)
{
    static const char *const suffixes[] = {".zip",  ".tar",    ".tar.gz", ".tgz",    ".tar.bz2",
                                           ".tbz2", ".tar.xz", ".txz",    ".tar.zst"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        size_t suffix = strlen(suffixes[i]);
        if (length > suffix && strcasecmp(name + length - suffix, suffixes[i]) == 0)
            return suffix;
    }
    return 0;
}

static const char *cause(struct archive_reader *reader)
{
    const char *text = archive_error_string(reader->archive);
    return text ? text : "unreadable data";
}

struct archive_reader *archive_open(int fd, struct archive_budget *budget, struct error *err)
{
    SCOPED(archive_release) struct archive_reader *reader = xcalloc(1, sizeof *reader);
    reader->budget = budget;
    reader->decoder = &reader->default_decoder;
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    reader->archive = archive_read_new();
    if (!reader->utf8 || !reader->archive || lseek(fd, 0, SEEK_SET) < 0) {
        error_format(err, FAULT_JUDGE, errno, "cannot set up an archive reader in C.UTF-8");
        return NULL;
    }
    /* A zip is read by its index alone, so that a cut-off download is refused rather than taken
     * for a smaller class, and so that passing over a member costs nothing. */
    archive_read_support_format_zip_seekable(reader->archive);
    archive_read_support_format_tar(reader->archive);
    archive_read_support_filter_gzip(reader->archive);
    archive_read_support_filter_bzip2(reader->archive);
    archive_read_support_filter_xz(reader->archive);
    archive_read_support_filter_zstd(reader->archive);
    if (archive_read_open_fd(reader->archive, fd, BLOCK_BYTES) != ARCHIVE_OK) {
        error_format(err, FAULT_REQUEST, 0, "not a zip or tar archive, or an empty or damaged one");
        return NULL;
    }
    return TAKE(reader);
}

void archive_use_decoder(struct archive_reader *reader, struct decoder *decoder)
{
    reader->decoder = decoder ? decoder : &reader->default_decoder;
}

void archive_release(struct archive_reader **reader)
{
    if (!*reader)
        return;
    archive_read_free((*reader)->archive);
    if ((*reader)->utf8)
        freelocale((*reader)->utf8);
    buffer_free(&(*reader)->name);
    buffer_free(&(*reader)->target);
    free(TAKE(*reader));
}

static bool is_compressed_stream(struct archive_reader *reader)
{
    return archive_filter_code(reader->archive, 0) != ARCHIVE_FILTER_NONE;
}

/* Brings the budget up to date and checks that `coming` more bytes fit. A compressed tar is
 * inflated even where it is passed over, so there all of it counts. */
static bool charge(struct archive_reader *reader, int64_t coming, struct error *err)
{
    struct archive_budget *budget = reader->budget;
    int64_t inflated = is_compressed_stream(reader) ? archive_filter_bytes(reader->archive, 0) : 0;
    int64_t spent = inflated > reader->copied ? inflated : reader->copied;
    budget->bytes += spent - reader->charged;
    reader->charged = spent;
    budget->overrun |= coming > budget->max_bytes - budget->bytes;
    if (budget->overrun)
        return error_set(err, FAULT_REQUEST, "unpacks to more than the limit of %s",
                         units_size(budget->max_bytes).text);
    return true;
}

static void drop_last_part(struct buffer *path)
{
    const char *slash = strrchr(buffer_text(path), '/');
    buffer_truncate(path, slash ? (size_t)(slash - path->data) : 0);
}

/* Decodes a stored path between its slashes, as its parts may have been named on different systems.
 * Backslashes are looked for only in the result: in Shift-JIS, Big5 and GBK, their byte is also the
 * second half of some characters. The caller frees. */
static char *decode_path(struct archive_reader *reader, const char *stored)
{
    struct buffer path = {0};
    while (*stored) {
        size_t length = strcspn(stored, "/");
        AUTO_FREE char *part = xmemdup(stored, length);
        AUTO_FREE char *name = decoder_name(reader->decoder, part);
        buffer_puts(&path, name);
        stored += length;
        if (*stored)
            buffer_putc(&path, *stored++);
    }
    return buffer_take(&path);
}

/* Appends a decoded path to `path`, resolving "." and ".." by their text alone. False if
 * it is absolute or leaves the archive, or holds any ".." unless may_climb. */
static bool append_path(struct buffer *path, const char *stored, const char *separators,
                        bool may_climb)
{
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, stored, separators);
    for (size_t i = 0; i < parts.count; i++) {
        if (strcmp(parts.items[i], "..") == 0) {
            if (!may_climb || path->size == 0)
                return false;
            drop_last_part(path);
        } else if (strcmp(parts.items[i], ".") != 0) {
            buffer_printf(path, "%s%s", path->size ? "/" : "", parts.items[i]);
        }
    }
    return !*stored || !strchr(separators, *stored);
}

static bool is_empty_or_folder(struct archive_entry *entry)
{
    return archive_entry_filetype(entry) == AE_IFDIR || archive_entry_size(entry) == 0;
}

/* These two return why the member is refused, or NULL. */
static const char *read_name(struct archive_reader *reader)
{
    /* Some Windows programs write zips with backslashes and drive letters. */
    bool zip = (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    const char *stored = archive_entry_pathname(reader->entry);
    buffer_truncate(&reader->name, 0);
    if (!stored || strlen(stored) > MAX_NAME_BYTES) {
        buffer_printf(&reader->name, "(member %" PRId64 ")", reader->budget->members);
        return stored ? "its path is longer than 1024 bytes" : "its name cannot be read";
    }
    AUTO_FREE char *path = decode_path(reader, stored);
    bool top = !path[strspn(path, "/")]; /* some programs store the top itself as "/" */
    bool drive = zip && *path && path[1] == ':' && path[2] && strchr("/\\", path[2]);
    if (top || (!drive && append_path(&reader->name, path, zip ? "/\\" : "/", false))) {
        if (reader->name.size > 0 || is_empty_or_folder(reader->entry))
            return NULL;
        buffer_printf(&reader->name, "(member %" PRId64 ")", reader->budget->members);
        return "it has no name";
    }
    buffer_truncate(&reader->name, 0);
    buffer_puts(&reader->name, path);
    return "its path leaves the archive";
}

static const char *read_target(struct archive_reader *reader)
{
    const char *hard = archive_entry_hardlink(reader->entry);
    const char *stored = hard ? hard : archive_entry_symlink(reader->entry);
    if (!stored || !*stored || strlen(stored) > MAX_NAME_BYTES)
        return "it is a link that cannot be read";
    buffer_truncate(&reader->target, 0);
    if (!hard) {
        buffer_puts(&reader->target, buffer_text(&reader->name));
        drop_last_part(&reader->target);
    }
    AUTO_FREE char *path = decode_path(reader, stored);
    if (!append_path(&reader->target, path, "/", !hard))
        return "it is a link that leaves the archive";
    return NULL;
}

static struct archive_member describe(struct archive_reader *reader)
{
    struct archive_entry *entry = reader->entry;
    struct archive_member member = {
        .refusal = read_name(reader),
        .executable = (archive_entry_perm(entry) & 0111) != 0,
        .modified = archive_entry_mtime(entry),
    };
    member.name = buffer_text(&reader->name);
    if (member.refusal) {
        member.kind = MEMBER_REFUSED;
    } else if (archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK) {
        member.refusal = read_target(reader);
        member.target = buffer_text(&reader->target);
        member.kind = member.refusal ? MEMBER_REFUSED : MEMBER_LINK;
    } else if (archive_entry_filetype(entry) == AE_IFDIR) {
        member.kind = MEMBER_FOLDER;
    } else if (archive_entry_filetype(entry) != AE_IFREG) {
        member.refusal = "it is not a regular file";
        member.kind = MEMBER_REFUSED;
    } else if (archive_entry_is_encrypted(entry)) {
        member.refusal = "it is protected by a password";
        member.kind = MEMBER_REFUSED;
    }
    return member;
}

static enum archive_step read_header(struct archive_reader *reader, struct archive_member *member,
                                     struct error *err)
{
    if (!charge(reader, 0, err))
        return ARCHIVE_BROKEN;
    int status = archive_read_next_header(reader->archive, &reader->entry);
    if (status == ARCHIVE_EOF)
        return ARCHIVE_END;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        error_format(err, FAULT_REQUEST, 0, "damaged archive: %s", cause(reader));
        return ARCHIVE_BROKEN;
    }
    if (++reader->budget->members > reader->budget->max_members) {
        error_format(err, FAULT_REQUEST, 0, "holds more than the limit of %" PRId64 " files",
                     reader->budget->max_members);
        return ARCHIVE_BROKEN;
    }
    if (!charge(reader, is_compressed_stream(reader) ? archive_entry_size(reader->entry) : 0, err))
        return ARCHIVE_BROKEN;
    *member = describe(reader);
    return ARCHIVE_MEMBER;
}

enum archive_step archive_next(struct archive_reader *reader, struct archive_member *member,
                               struct error *err)
{
    /* libarchive converts names to the thread's locale and drops those that do not fit it. */
    locale_t previous = uselocale(reader->utf8);
    enum archive_step step;
    do
        step = read_header(reader, member, err);
    while (step == ARCHIVE_MEMBER && !*member->name); /* the top itself */
    uselocale(previous);
    return step;
}

static bool too_large(int64_t max_bytes, struct error *err)
{
    return error_set(err, FAULT_REQUEST, "larger than the limit of %s", units_size(max_bytes).text);
}

bool archive_copy(struct archive_reader *reader, int fd, int64_t max_bytes, struct error *err)
{
    int64_t declared = archive_entry_size(reader->entry);
    if (!charge(reader, declared > max_bytes ? 0 : declared, err))
        return false;
    if (declared > max_bytes)
        return too_large(max_bytes, err);

    /* The declared size may be a lie, so count again. */
    char block[BLOCK_BYTES];
    for (int64_t total = 0;;) {
        la_ssize_t size = archive_read_data(reader->archive, block, sizeof block);
        if (size == 0)
            return true;
        if (size < 0)
            return error_set(err, FAULT_REQUEST, "damaged: %s", cause(reader));
        total += size;
        reader->copied += size;
        if (total > max_bytes)
            return too_large(max_bytes, err);
        if (!charge(reader, 0, err))
            return false;
        if (!fd_write_all(fd, block, (size_t)size))
            return error_errno(err, FAULT_JUDGE, "cannot write what was unpacked");
    }
}
