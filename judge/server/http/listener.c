#include "server/http/listener.h"

#include "base/memory.h"

#include <arpa/inet.h>
#include <bsd/stdlib.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Returns the host without its brackets, and points *port at the text of the port or at "". */
static char *split_authority(const char *authority, const char **port)
{
    const char *bracket = authority[0] == '[' ? strchr(authority, ']') : NULL;
    if (bracket && (bracket[1] == ':' || !bracket[1])) {
        *port = bracket[1] ? bracket + 2 : "";
        return xmemdup(authority + 1, (size_t)(bracket - authority - 1));
    }
    const char *colon = strchrnul(authority, ':');
    *port = *colon ? colon + 1 : "";
    return xmemdup(authority, (size_t)(colon - authority));
}

static bool is_digits(const char *text)
{
    return !text[strspn(text, "0123456789")];
}

bool authority_is_loopback(const char *authority)
{
    const char *port = NULL;
    AUTO_FREE char *host = split_authority(authority, &port);
    struct in_addr v4;
    struct in6_addr v6;
    if (!is_digits(port))
        return false;
    if (inet_pton(AF_INET, host, &v4) == 1)
        return ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, host, &v6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&v6);
    return strcasecmp(host, "localhost") == 0;
}

static void free_addresses(struct addrinfo **addresses)
{
    if (*addresses)
        freeaddrinfo(*addresses);
}

static bool resolve(const char *address, struct addrinfo **found, struct error *err)
{
    const char *port = address;
    AUTO_FREE char *host =
        is_digits(address) ? xstrdup("127.0.0.1") : split_authority(address, &port);
    const char *wrong = NULL;
    strtonum(port, 0, 65535, &wrong);
    if (wrong)
        return error_set(err, FAULT_REQUEST,
                         "cannot listen on \"%s\": expected HOST:PORT, such as 127.0.0.1:8377",
                         address);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int failure = getaddrinfo(*host ? host : "0.0.0.0", port, &hints, found);
    if (failure)
        return error_set(err, FAULT_REQUEST, "cannot listen on %s: %s", address,
                         gai_strerror(failure));
    return true;
}

static int bind_socket(const struct addrinfo *address)
{
    AUTO_CLOSE int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    /* Without SO_REUSEADDR a restart would have to wait out the old connections. */
    int on = 1;
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(fd, address->ai_addr, address->ai_addrlen) != 0)
        return -1;
    return TAKE_FD(fd);
}

static bool describe(int fd, struct listener *listener)
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[64], port[8];
    if (getsockname(fd, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    bool v6 = bound.ss_family == AF_INET6;
    snprintf(listener->url, sizeof listener->url, "http://%s%s%s:%s", v6 ? "[" : "", host,
             v6 ? "]" : "", port);
    listener->loopback = authority_is_loopback(listener->url + strlen("http://"));
    return true;
}

bool listener_bind(const char *address, struct listener *listener, struct error *err)
{
    SCOPED(free_addresses) struct addrinfo *found = NULL;
    if (!resolve(address, &found, err))
        return false;
    AUTO_CLOSE int fd = -1;
    for (const struct addrinfo *each = found; each && fd < 0; each = each->ai_next) {
        fd = bind_socket(each);
        if (fd < 0 && errno == EADDRINUSE)
            return error_set(err, FAULT_REQUEST, "%s is already in use; choose another port",
                             address);
    }
    if (fd < 0 || !describe(fd, listener))
        return error_errno(err, FAULT_REQUEST, "cannot listen on %s", address);
    listener->fd = TAKE_FD(fd);
    return true;
}

bool listener_begin(const struct listener *listener, struct error *err)
{
    if (listen(listener->fd, SOMAXCONN) != 0)
        return error_errno(err, FAULT_REQUEST, "cannot listen on %s", listener->url);
    return true;
}
