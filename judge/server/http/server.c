#include "server/http/server.h"

#include "base/system/host.h"
#include "base/text/units.h"
#include "server/http/clients.h"
#include "server/http/pool.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#define READER_THREADS 3
#define WRITER_THREADS 2
#define BODIES_IN_MEMORY 8 /* of the largest size, over all requests together */
#define STOP_GRACE_US 2000000

enum phase {
    PHASE_RECEIVING, /* the client's move */
    PHASE_WORKING,   /* a pool has it */
    PHASE_PARKED,    /* between turns */
    PHASE_RESUMED,   /* libmicrohttpd is about to ask what the turn gave */
    PHASE_SENDING,
};

/* The connection is suspended while a call is working or parked, so it cannot end meanwhile. */
struct call {
    struct exchange exchange; /* first, so that one pointer serves for both */
    struct http_server *server;
    struct client *client;
    enum phase phase;
    bool admitted, received;
    size_t held_bytes, sent_bytes;
    struct pool_task task;
    LIST_ENTRY(call) link;
    /* Shared between threads. */
    _Atomic int64_t topic;
    atomic_bool announced, worked;
};

struct http_server {
    struct http_app app;
    struct http_limits limits;
    struct MHD_Daemon *daemon;
    struct pool *readers, *writers;
    struct clients clients;
    int wake_fd;
    int hangup_fd; /* an epoll set: libmicrohttpd does not watch suspended connections */
    size_t held_bytes;
    /* libmicrohttpd takes up a resumed connection, or accepts again after it was at its limit, only
     * when it next runs, and neither makes its descriptor readable. */
    bool run_again;
    int64_t stop_by_us;
    pthread_t thread;
    bool started;
    atomic_bool stopping;
    _Atomic int64_t connections;
    pthread_mutex_t lock; /* held to change `calls`, and by other threads to read it */
    LIST_HEAD(, call) calls;
};

static void take_turn(void *argument)
{
    struct call *call = argument;
    struct http_server *server = call->server;
    if (!call->admitted)
        call->admitted = server->app.admit(server->app.context, &call->exchange);
    if (call->admitted && call->received)
        server->app.handle(server->app.context, &call->exchange);
    call->worked = true;
    eventfd_write(server->wake_fd, 1);
}

static void dispatch(struct call *call)
{
    bool writes = call->received && strcmp(call->exchange.method, "POST") == 0;
    call->phase = PHASE_WORKING;
    call->announced = false;
    call->worked = false;
    call->exchange.again_us = 0;
    call->exchange.hurry |= call->server->stopping;
    pool_add(writes ? call->server->writers : call->server->readers, &call->task);
}

static void suspend(struct call *call)
{
    MHD_suspend_connection(call->exchange.connection);
    call->client->deadline_us = 0;
}

static void park(struct call *call)
{
    struct epoll_event event = {.events = EPOLLRDHUP, .data.ptr = call};
    epoll_ctl(call->server->hangup_fd, EPOLL_CTL_ADD, call->client->fd, &event);
    call->phase = PHASE_PARKED;
}

static void end_turn(struct call *call)
{
    if (call->exchange.again_us && !call->exchange.reply.size) {
        park(call);
        return;
    }
    call->phase = PHASE_RESUMED;
    clients_expect(&call->server->clients, call->client, call->exchange.reply.size);
    MHD_resume_connection(call->exchange.connection);
    call->server->run_again = true;
}

static ssize_t read_stream(void *argument, uint64_t position, char *out, size_t room)
{
    (void)position;
    struct call *call = argument;
    struct buffer *reply = &call->exchange.reply;
    call->phase = PHASE_SENDING;
    size_t size = MIN(room, reply->size - call->sent_bytes);
    if (size > 0) {
        memcpy(out, reply->data + call->sent_bytes, size);
        call->sent_bytes += size;
        return (ssize_t)size;
    }
    if (!call->exchange.again_us)
        return MHD_CONTENT_READER_END_OF_STREAM;
    buffer_free(reply);
    call->sent_bytes = 0;
    suspend(call);
    park(call);
    return 0;
}

static enum MHD_Result send_reply(struct call *call)
{
    struct exchange *exchange = &call->exchange;
    struct MHD_Response *response =
        exchange->again_us
            ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4 * KIB, read_stream, call, NULL)
            : MHD_create_response_from_buffer(exchange->reply.size, exchange->reply.data,
                                              MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < exchange->headers.count; i += 2)
        MHD_add_response_header(response, exchange->headers.items[i],
                                exchange->headers.items[i + 1]);
    call->phase = PHASE_SENDING;
    call->client->unread = !call->received;
    enum MHD_Result queued = MHD_queue_response(exchange->connection, exchange->status, response);
    MHD_destroy_response(response);
    return queued;
}

static bool check_size(struct call *call, uint64_t size)
{
    int64_t limit = call->server->limits.body_bytes;
    return size <= (uint64_t)limit ||
           exchange_fail(&call->exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                         "the request is over this server's limit of %s", units_size(limit).text);
}

static bool check_room(struct call *call, size_t more)
{
    const struct http_server *server = call->server;
    if (server->held_bytes + more <= BODIES_IN_MEMORY * (size_t)server->limits.body_bytes)
        return true;
    exchange_set(&call->exchange, "Retry-After", "2");
    return exchange_fail(&call->exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                         "too many uploads are under way; try again shortly");
}

/* No reply can be sent in the middle of a body, so the rest of a refused one is passed over. */
static void receive(struct call *call, const char *data, size_t size)
{
    struct exchange *exchange = &call->exchange;
    if (exchange->status || !check_size(call, exchange->body.size + size) ||
        !check_room(call, size))
        return;
    buffer_append(&exchange->body, data, size);
    call->held_bytes += size;
    call->server->held_bytes += size;
    client_credit(call->client, size);
}

static struct call *call_new(struct http_server *server, struct MHD_Connection *connection,
                             const char *method, const char *path)
{
    struct call *call = xcalloc(1, sizeof *call);
    call->exchange = (struct exchange){
        .method = method,
        .path = path,
        .state = xcalloc(1, server->app.state_size),
        .connection = connection,
    };
    call->server = server;
    call->client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    call->task = (struct pool_task){.run = take_turn, .argument = call};
    pthread_mutex_lock(&server->lock);
    LIST_INSERT_HEAD(&server->calls, call, link);
    pthread_mutex_unlock(&server->lock);
    return call;
}

static enum MHD_Result begin_turn(struct call *call)
{
    if (call->server->stop_by_us && host_now_us() > call->server->stop_by_us)
        return MHD_NO;
    suspend(call);
    dispatch(call);
    return MHD_YES;
}

/* A reply at this point closes the connection, so only a request with a body is admitted early. */
static enum MHD_Result on_headers(struct call *call)
{
    const char *length = exchange_header(&call->exchange, "Content-Length");
    uint64_t size = length ? strtoull(length, NULL, 10) : 0;
    if (!check_size(call, size))
        return send_reply(call);
    bool has_body = size > 0 || exchange_header(&call->exchange, "Transfer-Encoding");
    return has_body ? begin_turn(call) : MHD_YES;
}

/* Called for the headers, for each piece of the body and at its end. A call that suspended the
 * connection is made again once it resumes. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **slot)
{
    (void)version;
    struct call *call = *slot;
    if (!call)
        return on_headers(*slot = call_new(server, connection, method, path));
    if (call->phase == PHASE_RESUMED) {
        call->phase = PHASE_RECEIVING;
        return call->exchange.status ? send_reply(call) : MHD_YES;
    }
    if (*size > 0) {
        receive(call, data, *size);
        *size = 0;
        return MHD_YES;
    }
    call->received = true;
    return call->exchange.status ? send_reply(call) : begin_turn(call);
}

static void on_completed(void *argument, struct MHD_Connection *connection, void **slot,
                         enum MHD_RequestTerminationCode how)
{
    (void)connection, (void)how;
    struct http_server *server = argument;
    struct call *call = TAKE(*slot);
    if (!call)
        return;
    pthread_mutex_lock(&server->lock);
    LIST_REMOVE(call, link);
    pthread_mutex_unlock(&server->lock);
    server->app.finish(server->app.context, &call->exchange);
    server->held_bytes -= call->held_bytes;
    clients_expect(&server->clients, call->client, 0);
    buffer_free(&call->exchange.body);
    buffer_free(&call->exchange.reply);
    strlist_free(&call->exchange.headers);
    free(call->exchange.state);
    free(call);
}

static void on_connection(void *argument, struct MHD_Connection *connection, void **slot,
                          enum MHD_ConnectionNotificationCode what)
{
    struct http_server *server = argument;
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *slot = clients_add(&server->clients, fd);
        server->connections++;
    } else {
        clients_remove(&server->clients, *slot);
        server->connections--;
        server->run_again = true;
    }
}

static void notice_hangups(struct http_server *server)
{
    struct epoll_event events[64];
    int count = epoll_wait(server->hangup_fd, events, COUNT_OF(events), 0);
    for (int i = 0; i < count; i++)
        ((struct call *)events[i].data.ptr)->exchange.hurry = true;
}

/* Moves on every call that can. Returns when the next parked one is due, or INT64_MAX. */
static int64_t advance_calls(struct http_server *server, int64_t now_us)
{
    int64_t next_us = INT64_MAX;
    struct call *call = NULL;
    LIST_FOREACH (call, &server->calls, link) {
        if (call->phase == PHASE_WORKING && call->worked)
            end_turn(call);
        if (call->phase != PHASE_PARKED)
            continue;
        if (call->announced || call->exchange.hurry || server->stopping ||
            call->exchange.again_us <= now_us) {
            epoll_ctl(server->hangup_fd, EPOLL_CTL_DEL, call->client->fd, NULL);
            dispatch(call);
        } else {
            next_us = MIN(next_us, call->exchange.again_us);
        }
    }
    return next_us;
}

/* Stopping libmicrohttpd with a connection suspended is undefined. */
static bool may_stop(const struct http_server *server, int64_t now_us)
{
    const struct call *call = NULL;
    LIST_FOREACH (call, &server->calls, link) {
        if (now_us < server->stop_by_us || call->phase == PHASE_WORKING ||
            call->phase == PHASE_PARKED)
            return false;
    }
    return true;
}

static int wait_ms(struct http_server *server, int64_t until_us, int64_t now_us)
{
    if (server->run_again)
        return 0;
    int64_t ms = until_us == INT64_MAX ? INT_MAX : (until_us - now_us + 999) / 1000;
    MHD_UNSIGNED_LONG_LONG library_ms = 0;
    if (MHD_get_timeout(server->daemon, &library_ms) == MHD_YES)
        ms = MIN(ms, (int64_t)MIN(library_ms, INT_MAX));
    return ms >= INT_MAX ? -1 : (int)MAX(ms, 0);
}

static void *run_loop(void *argument)
{
    struct http_server *server = argument;
    enum { WAKE, HANGUP };
    struct pollfd watched[] = {
        [WAKE] = {.fd = server->wake_fd, .events = POLLIN},
        [HANGUP] = {.fd = server->hangup_fd, .events = POLLIN},
        {.fd = server->clients.epoll_fd, .events = POLLIN},
        {.fd = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
         .events = POLLIN},
    };
    for (;;) {
        server->run_again = false;
        MHD_run(server->daemon);
        int64_t now_us = host_now_us();
        if (server->stopping && !server->stop_by_us)
            server->stop_by_us = now_us + STOP_GRACE_US;
        if (server->stop_by_us && may_stop(server, now_us))
            return NULL;
        int64_t calls_us = advance_calls(server, now_us);
        int64_t clients_us = clients_sweep(&server->clients, now_us);
        int64_t until_us = MIN(calls_us, clients_us);
        if (server->stop_by_us > now_us)
            until_us = MIN(until_us, server->stop_by_us);

        poll(watched, COUNT_OF(watched), wait_ms(server, until_us, now_us));
        eventfd_t wakes = 0;
        if (watched[WAKE].revents)
            eventfd_read(server->wake_fd, &wakes);
        if (watched[HANGUP].revents)
            notice_hangups(server);
    }
}

static struct MHD_Daemon *start_library(struct http_server *server, int listen_fd)
{
    const struct http_limits *limits = &server->limits;
    // clang-format off
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listen_fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)limits->connections,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)limits->address_connections,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)((limits->client_timeout_ms + 999) / 1000),
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_END);
    // clang-format on
}

static bool set_up(struct http_server *server, int listen_fd, struct error *err)
{
    server->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    server->hangup_fd = epoll_create1(EPOLL_CLOEXEC);
    if (!clients_init(&server->clients, server->limits.client_timeout_ms) || server->wake_fd < 0 ||
        server->hangup_fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot start the HTTP server");
    server->daemon = start_library(server, listen_fd);
    if (!server->daemon)
        return error_errno(err, FAULT_JUDGE, "cannot start the HTTP server");
    server->readers = pool_start(READER_THREADS, err);
    server->writers = pool_start(WRITER_THREADS, err);
    return server->readers && server->writers;
}

struct http_server *http_new(int listen_fd, const struct http_limits *limits,
                             const struct http_app *app, struct error *err)
{
    struct http_server *server = xcalloc(1, sizeof *server);
    server->app = *app;
    server->limits = *limits;
    pthread_mutex_init(&server->lock, NULL);
    if (set_up(server, listen_fd, err))
        return server;
    http_stop(server);
    return NULL;
}

bool http_start(struct http_server *server, struct error *err)
{
    errno = pthread_create(&server->thread, NULL, run_loop, server);
    server->started = errno == 0;
    return server->started || error_errno(err, FAULT_JUDGE, "cannot start a thread");
}

void http_stop(struct http_server *server)
{
    if (!server)
        return;
    server->stopping = true;
    if (server->started) {
        eventfd_write(server->wake_fd, 1);
        pthread_join(server->thread, NULL);
    }
    pool_stop(server->readers);
    pool_stop(server->writers);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    clients_free(&server->clients);
    close_fd(&server->wake_fd);
    close_fd(&server->hangup_fd);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

void http_watch(struct exchange *exchange, int64_t topic)
{
    ((struct call *)exchange)->topic = topic;
}

void http_announce(struct http_server *server, int64_t topic)
{
    bool watched = false;
    struct call *call = NULL;
    pthread_mutex_lock(&server->lock);
    LIST_FOREACH (call, &server->calls, link) {
        if (call->topic && (topic == 0 || call->topic == topic)) {
            call->announced = true;
            watched = true;
        }
    }
    pthread_mutex_unlock(&server->lock);
    if (watched)
        eventfd_write(server->wake_fd, 1);
}

int64_t http_connections(const struct http_server *server)
{
    return server->connections;
}
