#include "sandbox/helper.h"

#include "base/files/file.h"
#include "base/system/host.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

union sent_rights {
    struct cmsghdr align;
    char space[CMSG_SPACE(ORDER_MAX_FDS * sizeof(int))];
};

/* The keeper gets a session of its own, so that Ctrl-C reaches only the judge and the cell can
 * still clean up. */
static int spawn_keeper(char *path, int socket, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    int status = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    if (status == 0)
        status = posix_spawn_file_actions_adddup2(&actions, socket, HELPER_SOCKET);
    for (int fd = 0; fd < HELPER_SOCKET && status == 0; fd++)
        status = posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    if (status == 0)
        status = posix_spawn(pid, path, &actions, &attributes, (char *[]){"judge-cell", NULL},
                             (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

bool helper_start(struct helper *helper, enum confinement confinement, const struct strlist *setup,
                  struct error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return error_errno(err, FAULT_JUDGE, "cannot make a socket for the sandbox");
    AUTO_FREE char *path = path_join(host_libexec_dir(), "judge-cell");
    pid_t pid = 0;
    int status = spawn_keeper(path, ends[1], &pid);
    close(ends[1]);
    if (status != 0) {
        close(ends[0]);
        errno = status;
        return error_errno(err, FAULT_JUDGE, "cannot start %s", path);
    }
    *helper = (struct helper){pid, ends[0]};

    struct report report;
    struct order_header header = {.kind = ORDER_SETUP, .confinement = confinement};
    AUTO_BUFFER struct buffer payload = {0};
    helper_pack(&payload, strlist_vector(setup));
    if (helper_send(helper, header, &payload, NULL, 0, err) &&
        helper_receive(helper, REPORT_READY, &report, NULL, err))
        return true;
    helper_stop(helper);
    return false;
}

void helper_stop(struct helper *helper)
{
    if (!helper->pid)
        return;
    /* Closing alone may not end the connection, since a process that another thread is starting may
     * hold a copy of the descriptor. */
    shutdown(helper->socket, SHUT_RDWR);
    close(helper->socket);
    TEMP_FAILURE_RETRY(waitpid(helper->pid, NULL, 0));
    *helper = (struct helper){.socket = -1};
}

static bool send_order(int socket, struct order_header header, const struct buffer *payload,
                       const int *fds, size_t fd_count)
{
    union sent_rights rights = {0};
    header.version = PROTOCOL_VERSION;
    struct iovec parts[] = {{&header, sizeof header}, {payload->data, payload->size}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    if (fd_count) {
        size_t size = fd_count * sizeof *fds;
        rights.align = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&rights.align), fds, size);
        message.msg_control = &rights;
        message.msg_controllen = CMSG_SPACE(size);
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

bool helper_send(struct helper *helper, struct order_header header, const struct buffer *payload,
                 const int *fds, size_t fd_count, struct error *err)
{
    if (payload->size > ORDER_MAX_PAYLOAD)
        return error_set(err, FAULT_JUDGE, "the command is too long for the sandbox");
    if (send_order(helper->socket, header, payload, fds, fd_count))
        return true;
    if (errno != EPIPE && errno != ECONNRESET)
        return error_errno(err, FAULT_JUDGE, "cannot reach the sandbox");
    /* The helper has exited. The report that it sent before doing so says why. */
    struct report report;
    helper_receive(helper, REPORT_FAILED, &report, NULL, err);
    return false;
}

void helper_send_cancel(const struct helper *helper)
{
    send_order(helper->socket, (struct order_header){.kind = ORDER_CANCEL}, &(struct buffer){0},
               NULL, 0);
}

/* The answer has a socket of its own, since the run's report may come at any moment. */
bool helper_ask_asleep(const struct helper *helper)
{
    int ends[2];
    char yes;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    AUTO_CLOSE int answer = ends[0];
    send_order(helper->socket, (struct order_header){.kind = ORDER_ASK_ASLEEP}, &(struct buffer){0},
               &ends[1], 1);
    close(ends[1]);
    return TEMP_FAILURE_RETRY(read(answer, &yes, 1)) == 1;
}

bool helper_receive(struct helper *helper, enum report_kind kind, struct report *report, int *fd,
                    struct error *err)
{
    union sent_rights rights;
    struct msghdr message = {
        .msg_iov = &(struct iovec){report, sizeof *report},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = CMSG_LEN(sizeof(int)),
    };
    /* If the helper exited with orders unread, the first receive fails with ECONNRESET, and the
     * next one gets its report. */
    ssize_t size;
    do
        size = recvmsg(helper->socket, &message, MSG_CMSG_CLOEXEC);
    while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    if (size <= 0)
        return error_set(err, FAULT_JUDGE, "the sandbox's helper process was killed");

    AUTO_CLOSE int attached = -1;
    const struct cmsghdr *control = CMSG_FIRSTHDR(&message);
    if (control)
        memcpy(&attached, CMSG_DATA(control), sizeof attached);
    if (size == sizeof *report && report->kind == REPORT_FAILED) {
        errno = report->error;
        return error_errno(err, FAULT_JUDGE, "the sandbox cannot %.*s", (int)sizeof report->step,
                           report->step);
    }
    if (size != sizeof *report || report->kind != kind ||
        message.msg_flags & (MSG_TRUNC | MSG_CTRUNC))
        return error_set(err, FAULT_JUDGE, "the sandbox's report could not be received");
    if (fd)
        *fd = TAKE_FD(attached);
    return true;
}

size_t helper_pack(struct buffer *payload, const char *const *strings)
{
    size_t count = 0;
    for (; strings && strings[count]; count++)
        buffer_append(payload, strings[count], strlen(strings[count]) + 1);
    return count;
}
