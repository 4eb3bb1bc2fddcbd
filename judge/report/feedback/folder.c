/* Each page ends in a signature: a comment with a digest of the page's file name and of all that
 * comes before it. A file is removed only if its signature is right, so a page that the teacher has
 * edited, renamed or copied is as safe as any other file of theirs. */
#include "report/feedback/folder.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "report/feedback/file_names.h"
#include "report/feedback/page.h"
#include "report/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE_START "<!-- judge feedback "
#define SIGNATURE_END " -->\n"
#define SIGNATURE_BYTES (strlen(SIGNATURE_START SIGNATURE_END) + sizeof(struct digest) - 1)

/* As realpath, for a path whose last parts need not exist yet. */
static char *resolve_planned(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved || errno != ENOENT)
        return resolved;
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    resolved = realpath(*path == '/' ? "/" : ".", NULL);
    for (size_t i = 0; resolved && i < parts.count; i++) {
        if (strcmp(parts.items[i], ".") == 0)
            continue;
        AUTO_FREE char *parent = resolved;
        bool goes_up = strcmp(parts.items[i], "..") == 0;
        AUTO_FREE char *next = goes_up ? path_dirname(parent) : path_join(parent, parts.items[i]);
        resolved = realpath(next, NULL);
        if (!resolved)
            resolved = TAKE(next);
    }
    return resolved;
}

static bool create_folder(const char *dir, const char *resolved, const char *input,
                          struct error *err)
{
    if (!*dir)
        return error_set(err, FAULT_REQUEST, "the folder's name is empty");
    if (!resolved)
        return error_errno(err, FAULT_REQUEST, "cannot write to %s", dir);
    AUTO_FREE char *resolved_input = realpath(input, NULL);
    if (resolved_input && path_is_within(resolved, resolved_input))
        return error_set(err, FAULT_REQUEST,
                         "%s is within %s, where its pages would be taken for submissions: "
                         "choose a folder outside it",
                         dir, input);
    if (!dir_create(resolved, 0777, err)) {
        err->fault = FAULT_REQUEST;
        return false;
    }
    if (!file_is_directory(resolved))
        return error_set(err, FAULT_REQUEST, "%s is not a folder", dir);
    if (access(resolved, R_OK | W_OK | X_OK) != 0)
        return error_errno(err, FAULT_REQUEST, "cannot write to %s", dir);
    return true;
}

char *feedback_folder_prepare(const char *dir, const char *input, struct error *err)
{
    AUTO_FREE char *resolved = resolve_planned(dir);
    return create_folder(dir, resolved, input, err) ? TAKE(resolved) : NULL;
}

/* The name is folded because some file systems give it back in another case or composition. */
static char *signature_of(const char *name, const char *page, size_t size)
{
    AUTO_FREE char *folded = text_fold(name);
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, folded);
    hash_bytes(&hash, page, size);
    return xasprintf(SIGNATURE_START "%s" SIGNATURE_END, hash_finish(&hash).hex);
}

static bool is_signed_page(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (status.st_size <= (off_t)SIGNATURE_BYTES)
        return false;
    size_t size = (size_t)status.st_size - SIGNATURE_BYTES;
    struct error unreadable;
    AUTO_CLOSE int fd = file_open(path, &unreadable);
    AUTO_BUFFER struct buffer ending = {0};
    AUTO_BUFFER struct buffer page = {0};
    if (fd < 0 || !fd_read_at(fd, (int64_t)size, SIGNATURE_BYTES, &ending))
        return false;
    if (!text_starts_with(buffer_text(&ending), SIGNATURE_START) || !fd_read_at(fd, 0, size, &page))
        return false;
    AUTO_FREE char *signature = signature_of(path_basename(path), buffer_text(&page), page.size);
    return strcmp(buffer_text(&ending), signature) == 0;
}

/* All go before any is written, so that an interrupted run leaves no old grade among new ones. */
static bool remove_earlier_pages(const char *dir, struct error *err)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        if (text_ends_with(path, FEEDBACK_EXTENSION) && is_signed_page(path) && unlink(path) != 0)
            return error_errno(err, FAULT_JUDGE, "cannot remove the earlier page %s", path);
    }
    return true;
}

static bool write_page(const char *dir, const char *name, const struct feedback_pages *pages,
                       size_t row, struct error *err)
{
    AUTO_FREE char *path = path_join(dir, name);
    struct stat status;
    if (lstat(path, &status) == 0)
        return error_set(err, FAULT_REQUEST,
                         "%s is not a page as judge wrote it, so it was kept: move it away to get "
                         "the page of %s",
                         path, pages->report->book->rows[row].submitter);
    AUTO_BUFFER struct buffer page = {0};
    SCOPED(output_file_close) struct output_file file = {0};
    if (!feedback_page_write(pages, row, &page, err) || !output_file_open(&file, path, err))
        return false;
    AUTO_FREE char *signature = signature_of(name, page.data, page.size);
    fwrite(page.data, 1, page.size, file.stream);
    fputs(signature, file.stream);
    return output_file_publish(&file, err);
}

bool feedback_folder_write(const char *dir, const struct grade_report *report, struct error *err)
{
    /* An input that holds nobody is more likely a mistake than a class that has left. */
    if (report->book->row_count == 0)
        return true;
    if (!remove_earlier_pages(dir, err))
        return false;
    AUTO_STRLIST struct strlist submitters = {0};
    AUTO_STRLIST struct strlist names = {0};
    for (size_t row = 0; row < report->book->row_count; row++)
        strlist_add(&submitters, report->book->rows[row].submitter);
    feedback_file_names(&submitters, &names);

    SCOPED(feedback_pages_free) struct feedback_pages pages = feedback_pages_of(report);
    size_t failures = 0;
    for (size_t row = 0; row < names.count; row++) {
        struct error later;
        failures += !write_page(dir, names.items[row], &pages, row, failures ? &later : err);
    }
    if (failures > 1)
        error_prepend(err, "%zu pages were not written; the first", failures);
    return failures == 0;
}
