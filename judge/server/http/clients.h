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
    int64_t deadline_us; /* 0 while it is the client that waits for us */
    bool unread;         /* it was refused with its body still on the way */
    LIST_ENTRY(client) link;
};

struct clients {
    int64_t patience_us;
    int epoll_fd; /* readable when clients_sweep has work */
    LIST_HEAD(, client) open, lingering;
    size_t lingering_count;
};

bool clients_init(struct clients *clients, int64_t patience_ms); /* sets errno */
void clients_free(struct clients *clients);

/* Borrows the socket. */
struct client *clients_add(struct clients *clients, int fd);
/* Call just before the socket is closed. */
void clients_remove(struct clients *clients, struct client *client);
/* It is the client's move, and it has this many bytes to take. */
void clients_expect(const struct clients *clients, struct client *client, size_t bytes);
/* Bytes received earn time. */
void client_credit(struct client *client, size_t bytes);
/* Cuts off those that are late. Returns the next deadline, or INT64_MAX. */
int64_t clients_sweep(struct clients *clients, int64_t now_us);
