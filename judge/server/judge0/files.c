#include "server/judge0/files.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "base/text/text.h"

#include <errno.h>
#include <sys/mman.h>

enum { MAX_MEMBERS = 5 * RUN_MAX_FILES /* folders included */, EMPTY_ZIP_BYTES = 22 };

static bool add_member(struct archive_reader *reader, const struct archive_member *member,
                       struct source *files, struct error *err)
{
    if (member->kind == MEMBER_FOLDER)
        return true;
    if (member->kind != MEMBER_FILE)
        return error_set(err, FAULT_REQUEST, "%.200s: %s", member->name,
                         member->kind == MEMBER_LINK ? "it is a link" : member->refusal);
    AUTO_CLOSE int fd = memfd_create("member", MFD_CLOEXEC);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot unpack");
    if (!archive_copy(reader, fd, JUDGE0_MAX_UNPACKED_BYTES, err))
        return error_wrap(err, "%.200s", member->name);
    AUTO_BUFFER struct buffer content = {0};
    if (!fd_read_at(fd, 0, JUDGE0_MAX_UNPACKED_BYTES, &content))
        return error_errno(err, FAULT_JUDGE, "cannot unpack");
    source_add(files, member->name, buffer_text(&content), content.size)->executable =
        member->executable;
    return true;
}

bool judge0_unpack(struct bytes archive, struct source *files, struct error *err)
{
    /* Clients that always attach a ZIP send an empty one, which is only its closing record. */
    if (archive.size == EMPTY_ZIP_BYTES && text_starts_with(archive.data, "PK\5\6"))
        return true;
    AUTO_CLOSE int fd = fd_from_memory(archive.data, archive.size);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot unpack");
    struct archive_budget budget = {MAX_MEMBERS, JUDGE0_MAX_UNPACKED_BYTES};
    SCOPED(archive_release) struct archive_reader *reader = archive_open(fd, &budget, err);
    if (!reader)
        return false;
    struct archive_member member;
    enum archive_step step;
    while ((step = archive_next(reader, &member, err)) == ARCHIVE_MEMBER)
        if (!add_member(reader, &member, files, err))
            return false;
    return step == ARCHIVE_END;
}
