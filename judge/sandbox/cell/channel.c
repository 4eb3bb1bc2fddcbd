#include "sandbox/cell/channel.h"

#include "sandbox/cell/bypass.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union received_rights {
    struct cmsghdr align;
    char space[CMSG_SPACE(ORDER_MAX_FDS * sizeof(int))];
};

struct order *channel_receive(void)
{
    static char bytes[sizeof(struct order_header) + ORDER_MAX_PAYLOAD];
    static struct order order;
    union received_rights rights;
    struct msghdr message = {
        .msg_iov = &(struct iovec){bytes, sizeof bytes},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = sizeof rights,
    };
    ssize_t size = TEMP_FAILURE_RETRY(recvmsg(HELPER_SOCKET, &message, MSG_CMSG_CLOEXEC));
    if (size <= 0)
        return NULL;
    const struct cmsghdr *control = CMSG_FIRSTHDR(&message);
    order.fd_count = control ? (control->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
    if (message.msg_flags & (MSG_TRUNC | MSG_CTRUNC) || order.fd_count > ORDER_MAX_FDS ||
        !order_decode(bytes, (size_t)size, &order)) {
        errno = EBADMSG;
        die("understand the judge's order");
    }
    if (control)
        memcpy(order.fds, CMSG_DATA(control), order.fd_count * sizeof(int));
    return &order;
}

void channel_send(const struct report *report, int fd)
{
    union received_rights rights = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){(void *)report, sizeof *report},
        .msg_iovlen = 1,
    };
    if (fd >= 0) {
        rights.align = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&rights.align), &fd, sizeof fd);
        message.msg_control = &rights;
        message.msg_controllen = CMSG_SPACE(sizeof fd);
    }
    /* If the judge is gone, the next receive says so. */
    BYPASS(SYS_sendmsg, HELPER_SOCKET, &message, MSG_NOSIGNAL);
}

void die(const char *format, ...)
{
    struct report report = {.kind = REPORT_FAILED, .error = errno};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report.step, sizeof report.step, format, arguments);
    va_end(arguments);
    channel_send(&report, -1);
    exit(1);
}
