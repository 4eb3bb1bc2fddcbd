#include "cli/judge/remote/remote_upload.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "base/text/terminal.h"
#include "language/project/upload.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void decode_files(struct source *files, struct decoder *decoder)
{
    for (size_t i = 0; i < files->count; i++) {
        struct source_file *file = &files->files[i];
        AUTO_FREE char *raw_name = file->name;
        file->name = decoder_name(decoder, raw_name);
        /* A file with a NUL is not text, or is UTF-16, whose BOM tells the server so. */
        if (!decoder->encoding || memchr(file->data, '\0', file->size))
            continue;
        AUTO_BUFFER struct buffer text = {0};
        decoder_source(decoder, file->name, file->data, file->size, &text);
        free(file->data);
        file->size = text.size;
        file->data = buffer_take(&text);
    }
}

static la_ssize_t append_to_buffer(struct archive *writer, void *zip, const void *data, size_t size)
{
    (void)writer;
    buffer_append(zip, data, size);
    return (la_ssize_t)size;
}

static bool write_member(struct archive *writer, const struct source_file *file)
{
    struct archive_entry *entry = memory_check(archive_entry_new());
    archive_entry_set_pathname(entry, file->name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)file->size);
    archive_entry_set_mtime(entry, file->modified, 0);
    bool written = archive_write_header(writer, entry) == ARCHIVE_OK &&
                   archive_write_data(writer, file->data, file->size) == (la_ssize_t)file->size;
    archive_entry_free(entry);
    return written;
}

static bool write_members(struct archive *writer, const struct source *files, struct buffer *zip)
{
    if (archive_write_set_format_zip(writer) != ARCHIVE_OK ||
        archive_write_set_bytes_in_last_block(writer, 1) != ARCHIVE_OK ||
        archive_write_open(writer, zip, NULL, append_to_buffer, NULL) != ARCHIVE_OK)
        return false;
    for (size_t i = 0; i < files->count; i++)
        if (!write_member(writer, &files->files[i]))
            return false;
    return archive_write_close(writer) == ARCHIVE_OK;
}

static bool write_zip(const struct source *files, struct buffer *zip, struct error *err)
{
    /* libarchive marks names as UTF-8 only if that is the thread's locale. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        return error_errno(err, FAULT_JUDGE, "cannot write a zip in C.UTF-8");
    locale_t previous = uselocale(utf8);
    struct archive *writer = memory_check(archive_write_new());
    bool written = write_members(writer, files, zip);
    if (!written)
        error_format(err, FAULT_JUDGE, 0, "cannot write a zip: %s", archive_error_string(writer));
    archive_write_free(writer);
    uselocale(previous);
    freelocale(utf8);
    return written;
}

/* The zip is named after the folder or archive at `path`. */
static bool pack(const char *path, struct source *files, struct decoder *decoder,
                 struct source *upload, struct error *err)
{
    decode_files(files, decoder);
    AUTO_BUFFER struct buffer zip = {0};
    if (!write_zip(files, &zip, err))
        return false;
    AUTO_FREE char *resolved = realpath(path, NULL); /* so that "." has a name */
    AUTO_FREE char *base = decoder_name(decoder, path_basename(resolved ? resolved : path));
    int stem_length = (int)(strlen(base) - archive_suffix_length(base));
    AUTO_FREE char *name = xasprintf("%.*s.zip", stem_length, base);
    source_add(upload, name, zip.data, zip.size);
    return true;
}

bool remote_upload_load(const char *path, struct decoder *decoder, struct source *upload,
                        struct error *err)
{
    SCOPED(source_free) struct source files = {0};
    if (!upload_load(&files, path, err))
        return false;
    bool is_folder = file_is_directory(path);
    if (decoder->encoding && (is_folder || upload_is_archive(&files.files[0]))) {
        SCOPED(source_free) struct source unpacked = {0};
        AUTO_STRLIST struct strlist left_out = {0};
        if (!upload_unpack(&files, decoder, &unpacked, &left_out, err))
            return false;
        for (size_t i = 0; i < left_out.count; i++)
            terminal_note("warning: left out %s", left_out.items[i]);
        return pack(path, &unpacked, decoder, upload, err);
    }
    if (is_folder)
        return pack(path, &files, decoder, upload, err);
    decode_files(&files, decoder);
    source_add(upload, files.files[0].name, files.files[0].data, files.files[0].size);
    return true;
}
