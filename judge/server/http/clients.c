#include "server/http/clients.h"

#include "base/memory.h"
#include "base/system/host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <sys/socket.h>

#define LINGER_US 5000000
#define MAX_LINGERING 32

bool clients_init(struct clients *clients, int64_t timeout_ms)
{
    *clients = (struct clients){
        .timeout_us = timeout_ms * 1000,
        .epoll_fd = epoll_create1(EPOLL_CLOEXEC),
    };
    return clients->epoll_fd >= 0;
}

static void stop_lingering(struct clients *clients, struct client *client)
{
    LIST_REMOVE(client, link);
    clients->lingering_count--;
    epoll_ctl(clients->epoll_fd, EPOLL_CTL_DEL, client->fd, NULL);
    close_fd(&client->fd);
    free(client);
}

void clients_free(struct clients *clients)
{
    while (clients->lingering_count > 0)
        stop_lingering(clients, LIST_FIRST(&clients->lingering));
    close_fd(&clients->epoll_fd);
}

struct client *clients_add(struct clients *clients, int fd)
{
    struct client *client = xcalloc(1, sizeof *client);
    client->fd = fd;
    clients_set_deadline(clients, client, 0);
    LIST_INSERT_HEAD(&clients->open, client, link);
    return client;
}

/* Closing a socket with unread data resets it, and a client that is still sending would then never
 * see why it was refused. So a copy stays open for a while, and what arrives is thrown away. */
static bool start_lingering(struct clients *clients, struct client *client)
{
    if (clients->lingering_count == MAX_LINGERING)
        return false;
    AUTO_CLOSE int copy = fcntl(client->fd, F_DUPFD_CLOEXEC, 0);
    struct epoll_event event = {.events = EPOLLIN};
    if (copy < 0 || epoll_ctl(clients->epoll_fd, EPOLL_CTL_ADD, copy, &event) != 0)
        return false;
    client->fd = TAKE_FD(copy);
    client->deadline_us = host_now_us() + LINGER_US;
    LIST_INSERT_HEAD(&clients->lingering, client, link);
    clients->lingering_count++;
    return true;
}

void clients_remove(struct clients *clients, struct client *client)
{
    LIST_REMOVE(client, link);
    if (!client->unread || !start_lingering(clients, client))
        free(client);
}

void clients_set_deadline(const struct clients *clients, struct client *client, size_t bytes)
{
    client->deadline_us = host_now_us() + clients->timeout_us;
    client_extend_deadline(client, bytes);
}

void client_extend_deadline(struct client *client, size_t bytes)
{
    client->deadline_us += (int64_t)bytes * 1000000 / CLIENT_MIN_BYTES_PER_S;
}

static bool may_send_more(const struct client *client)
{
    /* On a TCP socket MSG_TRUNC discards without copying. */
    ssize_t got = recv(client->fd, NULL, MIB, MSG_TRUNC | MSG_DONTWAIT);
    return got > 0 || (got < 0 && errno == EAGAIN);
}

int64_t clients_sweep(struct clients *clients, int64_t now_us)
{
    int64_t next_us = INT64_MAX;
    struct client *client = NULL;
    LIST_FOREACH (client, &clients->open, link) {
        if (client->deadline_us && client->deadline_us <= now_us) {
            /* The socket is libmicrohttpd's to close, which it does on seeing this. */
            shutdown(client->fd, SHUT_RDWR);
            client->deadline_us = 0;
        }
        if (client->deadline_us)
            next_us = MIN(next_us, client->deadline_us);
    }
    for (struct client *next = LIST_FIRST(&clients->lingering); (client = next);) {
        next = LIST_NEXT(client, link);
        if (client->deadline_us > now_us && may_send_more(client))
            next_us = MIN(next_us, client->deadline_us);
        else
            stop_lingering(clients, client);
    }
    return next_us;
}
