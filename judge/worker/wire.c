#include "worker/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

#define MAX_FRAME_BYTES (256 * MIB)

struct frame_head {
    uint32_t type, size;
};

struct order_head {
    enum request_kind kind;
    bool with_reference, has_seed;
    uint64_t seed;
    int64_t budget_ms;
    struct digest bundle;
    int cores;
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
    return size <= MAX_FRAME_BYTES && send_all(fd, (const char *)&head, sizeof head) &&
           send_all(fd, data, size);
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

static bool send_text(int fd, const char *text)
{
    return frame_send(fd, text ? FRAME_FIELD : FRAME_ABSENT, text, text ? strlen(text) : 0);
}

bool order_send(int fd, const struct worker_order *order)
{
    const struct job_request *request = &order->request;
    struct order_head head = {request->kind, request->with_reference, request->has_seed,
                              request->seed, request->budget_ms,      order->bundle,
                              order->cores};
    bool sent = frame_send(fd, FRAME_ORDER, &head, sizeof head) &&
                frame_send(fd, FRAME_FIELD, request->source.data, request->source.size) &&
                frame_send(fd, FRAME_FIELD, request->input.data, request->input.size) &&
                send_text(fd, request->problem) && send_text(fd, request->language) &&
                send_text(fd, request->filename) && send_text(fd, request->style);
    for (const char *const *path = order->hidden; sent && *path; path++)
        sent = send_text(fd, *path);
    return sent && send_text(fd, NULL);
}

static bool receive_text(int fd, struct arena *arena, const char **text)
{
    enum frame_type type;
    struct bytes bytes = {0};
    bool received = frame_receive(fd, arena, &type, &bytes);
    *text = bytes.data;
    return received;
}

bool order_receive(int fd, struct arena *arena, struct worker_order *order)
{
    enum frame_type type;
    struct bytes bytes;
    struct order_head head;
    if (!frame_receive(fd, arena, &type, &bytes) || type != FRAME_ORDER ||
        bytes.size != sizeof head)
        return false;
    memcpy(&head, bytes.data, sizeof head);
    *order = (struct worker_order){.request = {.kind = head.kind,
                                               .with_reference = head.with_reference,
                                               .has_seed = head.has_seed,
                                               .seed = head.seed,
                                               .budget_ms = head.budget_ms},
                                   .bundle = head.bundle,
                                   .cores = head.cores};

    struct job_request *request = &order->request;
    bool received =
        frame_receive(fd, arena, &type, &request->source) &&
        frame_receive(fd, arena, &type, &request->input) &&
        receive_text(fd, arena, &request->problem) && receive_text(fd, arena, &request->language) &&
        receive_text(fd, arena, &request->filename) && receive_text(fd, arena, &request->style);
    const char **hidden = NULL;
    for (size_t count = 0; received && (count == 0 || hidden[count - 1]);)
        received = receive_text(fd, arena, ARENA_PUSH(arena, hidden, count));
    order->hidden = hidden;
    return received;
}
