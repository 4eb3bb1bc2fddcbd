/* Deadlines for connections. An idle timeout alone would let a client hold one for ever by sending
 * or reading a byte now and then. Only the server's loop calls these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

#define CLIENT_MIN_BYTES_PER_S 16384

struct client {
    int fd;
    int64_t deadline_us; /* 0 while the client is waiting for the server */
    bool unread;         /* it was refused with its body still on the way */
    LIST_ENTRY(client) link;
};

struct clients {
    int64_t timeout_us;
    int epoll_fd; /* readable when clients_sweep has work */
    LIST_HEAD(, client) open, lingering;
    size_t lingering_count;
};

bool clients_init(struct clients *clients, int64_t timeout_ms); /* sets errno */
void clients_free(struct clients *clients);

/* Borrows the socket. */
struct client *clients_add(struct clients *clients, int fd);
/* Call just before the socket is closed. */
void clients_remove(struct clients *clients, struct client *client);
/* Starts the clock for a client that must now send a request, or receive a reply of this size. */
void clients_set_deadline(const struct clients *clients, struct client *client, size_t bytes);
/* Adds the time that this many bytes take at CLIENT_MIN_BYTES_PER_S. */
void client_extend_deadline(struct client *client, size_t bytes);
/* Disconnects the clients that are past their deadline. Returns the next deadline, or INT64_MAX. */
int64_t clients_sweep(struct clients *clients, int64_t now_us);
