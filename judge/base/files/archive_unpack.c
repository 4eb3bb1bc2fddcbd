/* Unpacking to a folder. Every path is walked by descriptor and through no link, so a member lands
 * where its name says. A link is rewritten as "up to the top, then down to the target". It then
 * stays inside whatever other links it passes through, and wherever the folder is moved. */
#include "base/files/archive.h"

#include "base/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Opens the folder that is to hold a member, making it if need be. Sets errno. */
static int open_parent(int top, const char *name)
{
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, name, "/");
    AUTO_CLOSE int dir = fcntl(top, F_DUPFD_CLOEXEC, 0);
    for (size_t i = 0; dir >= 0 && i + 1 < parts.count; i++) {
        if (mkdirat(dir, parts.items[i], 0755) != 0 && errno != EEXIST)
            return -1;
        int inner = openat(dir, parts.items[i], O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        close_fd(&dir);
        dir = inner;
    }
    return TAKE_FD(dir);
}

static bool cannot_create(struct error *err)
{
    if (errno == ENOTDIR || errno == ELOOP || errno == EISDIR || errno == EEXIST)
        return error_set(err, FAULT_REQUEST, "its path clashes with that of another member");
    return error_errno(err, errno == ENAMETOOLONG ? FAULT_REQUEST : FAULT_JUDGE, "cannot create");
}

static bool make_link(int dir, const struct archive_member *member, struct error *err)
{
    AUTO_BUFFER struct buffer target = {0};
    for (const char *slash = member->name; (slash = strchr(slash, '/')); slash++)
        buffer_puts(&target, "../");
    buffer_puts(&target, *member->target ? member->target : ".");
    if (symlinkat(target.data, dir, path_basename(member->name)) != 0)
        return cannot_create(err);
    return true;
}

static bool make_file(int dir, struct archive_reader *reader, const struct archive_member *member,
                      struct error *err)
{
    AUTO_CLOSE int fd =
        openat(dir, path_basename(member->name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
               member->executable ? 0755 : 0644);
    if (fd < 0)
        return cannot_create(err);
    if (!archive_copy(reader, fd, INT64_MAX, err))
        return false;
    if (close(TAKE_FD(fd)) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot write");
    return true;
}

static bool make_member(int top, struct archive_reader *reader, const struct archive_member *member,
                        struct error *err)
{
    const char *name = path_basename(member->name);
    AUTO_CLOSE int dir = open_parent(top, member->name);
    if (dir < 0)
        return cannot_create(err);
    if (member->kind == MEMBER_FOLDER) {
        if (mkdirat(dir, name, 0755) != 0 && errno != EEXIST)
            return cannot_create(err);
        return true;
    }
    /* A file that was packed twice is stored as a link to itself the second time. */
    if (member->kind == MEMBER_LINK && strcmp(member->name, member->target) == 0)
        return true;
    /* As with tar and unzip, the later of two members of one name wins. */
    if (unlinkat(dir, name, 0) != 0 && errno != ENOENT)
        return cannot_create(err);
    if (member->kind == MEMBER_LINK)
        return make_link(dir, member, err);
    return make_file(dir, reader, member, err);
}

static bool unpack_members(struct archive_reader *reader, int top, struct strlist *warnings,
                           struct error *err)
{
    struct archive_member member;
    enum archive_step step;
    while ((step = archive_next(reader, &member, err)) == ARCHIVE_MEMBER) {
        if (member.kind != MEMBER_REFUSED) {
            if (!make_member(top, reader, &member, err))
                return error_wrap(err, "%s", member.name);
        } else if (warnings) {
            strlist_addf(warnings, "%s was left out: %s", member.name, member.refusal);
        } else {
            return error_set(err, FAULT_REQUEST, "%s: %s", member.name, member.refusal);
        }
    }
    return step == ARCHIVE_END;
}

bool archive_unpack(const char *path, const char *dir, struct archive_budget *budget,
                    struct decoder *decoder, struct strlist *warnings, struct error *err)
{
    AUTO_CLOSE int fd = file_open(path, err);
    if (fd < 0)
        return false;
    AUTO_CLOSE int top = open(dir, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (top < 0)
        return error_errno(err, FAULT_JUDGE, "cannot open %s", dir);
    SCOPED(archive_release) struct archive_reader *reader = archive_open(fd, budget, err);
    if (!reader)
        return error_wrap(err, "%s", path);
    archive_use_decoder(reader, decoder);
    if (!unpack_members(reader, top, warnings, err))
        return error_wrap(err, "%s", path);
    return true;
}
