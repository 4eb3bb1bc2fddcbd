#include "worker/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

#define MAX_FRAME_BYTES (256 * MIB)

struct frame_head {
    uint32_t type, size;
};

static bool send_all(int fd, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t sent = send(fd, data, size, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR)
            continue;
        if (sent < 0)
            return false;
        data += sent;
        size -= (size_t)sent;
    }
    return true;
}

static bool receive_all(int fd, char *data, size_t size)
{
    while (size > 0) {
        ssize_t got = recv(fd, data, size, 0);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return false;
        data += got;
        size -= (size_t)got;
    }
    return true;
}

bool frame_send(int fd, enum frame_type type, const void *data, size_t size)
{
    struct frame_head head = {type, (uint32_t)size};
    if (size > MAX_FRAME_BYTES)
        return false;
    return send_all(fd, (const char *)&head, sizeof head) && send_all(fd, data, size);
}

bool frame_receive(int fd, struct arena *arena, enum frame_type *type, struct bytes *bytes)
{
    struct frame_head head;
    if (!receive_all(fd, (char *)&head, sizeof head) || head.size > MAX_FRAME_BYTES)
        return false;
    char *data = arena_calloc(arena, (size_t)head.size + 1, 1);
    *type = head.type;
    *bytes = (struct bytes){head.type == FRAME_ABSENT ? NULL : data, head.size};
    return receive_all(fd, data, head.size);
}

/* An order travels as its struct, byte for byte, followed by all that its pointers lead to. The
 * receiver points them at its own copies. In both directions the first failure sticks, and turns
 * the later steps into no-ops. */
struct order_stream {
    int fd;
    struct arena *arena;  /* for what is received */
    struct buffer unsent; /* all is sent at once, so that the receiver is woken once */
    bool failed;
};

static void send_frame(struct order_stream *stream, enum frame_type type, const void *data,
                       size_t size)
{
    struct frame_head head = {type, (uint32_t)size};
    stream->failed |= size > MAX_FRAME_BYTES;
    if (stream->failed)
        return;
    buffer_append(&stream->unsent, &head, sizeof head);
    buffer_append(&stream->unsent, size ? data : "", size);
}

static void send_text(struct order_stream *stream, const char *text)
{
    if (text)
        send_frame(stream, FRAME_FIELD, text, strlen(text));
    else
        send_frame(stream, FRAME_ABSENT, NULL, 0);
}

static void send_list(struct order_stream *stream, const char *const *items)
{
    for (; items && *items; items++)
        send_text(stream, *items);
    send_text(stream, NULL);
}

static void send_source(struct order_stream *stream, const struct source *source)
{
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        send_text(stream, file->name);
        send_frame(stream, FRAME_FIELD, file->data, file->size);
        send_frame(stream, FRAME_FIELD, &file->executable, sizeof file->executable);
    }
    send_text(stream, NULL);
}

bool order_send(int fd, const struct worker_order *order)
{
    const struct request *request = &order->request;
    struct order_stream stream = {.fd = fd};
    send_frame(&stream, FRAME_ORDER, order, sizeof *order);
    send_text(&stream, request->user);
    send_text(&stream, request->problem);
    send_source(&stream, request->submission.source);
    send_text(&stream, request->submission.language);
    send_text(&stream, request->submission.version);
    send_text(&stream, request->submission.entry);
    send_list(&stream, request->args);
    send_frame(&stream, FRAME_FIELD, request->run.input.data, request->run.input.size);
    send_text(&stream, request->run.test);
    send_list(&stream, request->compile_args);
    const struct source files = request_files(request);
    send_source(&stream, &files);
    send_text(&stream, request->run.build_script);
    const struct bytes *expected = &request->run.expected;
    send_frame(&stream, expected->data ? FRAME_FIELD : FRAME_ABSENT, expected->data,
               expected->size);
    send_list(&stream, order->hidden);
    send_text(&stream, order->undiagnosed);
    AUTO_BUFFER struct buffer frames = stream.unsent;
    return !stream.failed && send_all(fd, frames.data, frames.size);
}

/* Its data is NULL for FRAME_ABSENT, and after a failure. */
static struct bytes receive_field(struct order_stream *stream)
{
    enum frame_type type;
    struct bytes bytes;
    if (!stream->failed && frame_receive(stream->fd, stream->arena, &type, &bytes))
        return bytes;
    stream->failed = true;
    return (struct bytes){0};
}

static const char *const *receive_list(struct order_stream *stream)
{
    const char **items = NULL, *item;
    size_t count = 0;
    do {
        item = receive_field(stream).data;
        *ARENA_PUSH(stream->arena, items, count) = item;
    } while (item);
    return items;
}

static const struct source *receive_source(struct order_stream *stream)
{
    struct source *source = arena_calloc(stream->arena, 1, sizeof *source);
    for (const char *name; (name = receive_field(stream).data);) {
        struct bytes content = receive_field(stream);
        struct bytes executable = receive_field(stream);
        *ARENA_PUSH(stream->arena, source->files, source->count) = (struct source_file){
            .name = (char *)name,
            .data = (char *)content.data,
            .size = content.size,
            .executable = executable.data && *executable.data,
        };
    }
    return source;
}

bool order_receive(int fd, struct arena *arena, struct worker_order *order)
{
    enum frame_type type;
    struct bytes head;
    if (!frame_receive(fd, arena, &type, &head))
        return false;
    if (type != FRAME_ORDER || head.size != sizeof *order)
        return false;
    memcpy(order, head.data, sizeof *order);

    struct request *request = &order->request;
    struct order_stream stream = {.fd = fd, .arena = arena};
    request->user = receive_field(&stream).data;
    request->problem = receive_field(&stream).data;
    request->submission.source = receive_source(&stream);
    request->submission.language = receive_field(&stream).data;
    request->submission.version = receive_field(&stream).data;
    request->submission.entry = receive_field(&stream).data;
    request->args = receive_list(&stream);
    request->run.input = receive_field(&stream);
    request->run.test = receive_field(&stream).data;
    request->compile_args = receive_list(&stream);
    request->run.files = receive_source(&stream)->files;
    request->run.build_script = receive_field(&stream).data;
    request->run.expected = receive_field(&stream);
    order->hidden = receive_list(&stream);
    order->undiagnosed = receive_field(&stream).data;
    return !stream.failed;
}
