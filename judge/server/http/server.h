/* An HTTP server over libmicrohttpd.
 *
 * One thread owns every socket and never blocks on anything else. Handlers run on two small pools,
 * one for requests that read and one for those that write, so a status read never queues behind a
 * commit. A request that waits for news holds no thread: it is parked until its topic is announced,
 * and its handler is then called for another turn. With nothing to do, every thread sleeps. */
#pragma once

#include "server/http/exchange.h"

struct http_limits {
    int64_t body_bytes;
    int64_t connections;
    int64_t address_connections; /* from one address; 0 for no limit */
    int64_t client_timeout_ms;   /* to send a request or take a reply, plus time for their size */
};

struct http_app {
    void *context;
    size_t state_size;
    /* Sees the headers, before any body is read. To refuse, it replies and returns false. */
    bool (*admit)(void *context, struct exchange *exchange);
    /* Replies, or asks for another turn, or both. */
    void (*handle)(void *context, struct exchange *exchange);
    /* Ends every exchange, admitted or not. It must not block. */
    void (*finish)(void *context, struct exchange *exchange);
};

struct http_server;

/* Takes the listening socket. Nothing is served until http_start. */
struct http_server *http_new(int listen_fd, const struct http_limits *limits,
                             const struct http_app *app, struct error *err);
bool http_start(struct http_server *server, struct error *err);
/* Hurries the requests that wait, gives replies a moment to leave, and frees it. Takes NULL. */
void http_stop(struct http_server *server);

/* Call before reading what the topic stands for, so that no change falls between the two. */
void http_watch(struct exchange *exchange, int64_t topic);
/* Gives a turn to all that watch the topic; 0 means every topic. From any thread. */
void http_announce(struct http_server *server, int64_t topic);
int64_t http_connections(const struct http_server *server);
