#include "sandbox/cell/order.h"

#include <linux/filter.h>
#include <string.h>

static bool split_strings(struct order *order)
{
    char *end = order->payload + order->payload_size;
    if (order->payload_size && end[-1])
        return false;
    for (char *at = order->payload; at < end; at += strlen(at) + 1) {
        if (order->string_count == ORDER_MAX_STRINGS)
            return false;
        order->strings[order->string_count++] = at;
    }
    order->strings[order->string_count] = NULL;
    return true;
}

/* No part is empty, "." or "..", so the path stays under where it starts. */
static bool stays_below(const char *path)
{
    do {
        size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") == length)
            return false;
        path += length + (path[length] == '/');
    } while (*path);
    return true;
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' && stays_below(path + 1);
}

static bool valid_setup(const struct order *order)
{
    if (order->header.confinement > CONFINE_NOTHING || order->string_count < SETUP_ENTRIES ||
        !is_absolute(order->strings[SETUP_SCRATCH]))
        return false;
    for (size_t i = SETUP_CGROUP; i < SETUP_ENTRIES; i++)
        if (order->strings[i][0] && !is_absolute(order->strings[i]))
            return false;
    for (size_t i = SETUP_ENTRIES; i < order->string_count; i++) {
        const char *entry = order->strings[i];
        if ((*entry != VIEW_SHOW && *entry != VIEW_HIDE && *entry != VIEW_LINK) ||
            !is_absolute(entry + 1))
            return false;
    }
    return order->fd_count == 0;
}

static bool valid_filter(const struct order *order)
{
    size_t count = order->payload_size / sizeof(struct sock_filter);
    return order->payload_size % sizeof(struct sock_filter) == 0 && count > 0 &&
           count <= BPF_MAXINSNS && order->fd_count == 0;
}

static bool valid_file(const struct order *order)
{
    if (order->string_count != 1 || !stays_below(order->strings[0]))
        return false;
    const char *name = order->strings[0];
    return order->fd_count == (name[strlen(name) - 1] == '/' ? 0 : 1);
}

static bool valid_run(const struct order *order)
{
    const struct order_limits *limits = &order->header.limits;
    const int64_t values[] = {limits->cpu_ms,       limits->wall_ms,    limits->memory_bytes,
                              limits->output_bytes, limits->file_bytes, limits->tasks,
                              limits->stack_bytes};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (values[i] < 0 || values[i] > ORDER_MAX_LIMIT)
            return false;
    return order->header.argument_count > 0 &&
           order->header.command_count <= order->header.argument_count &&
           order->header.argument_count <= order->string_count && order->fd_count == 3;
}

bool order_decode(char *message, size_t size, struct order *order)
{
    if (size < sizeof order->header || size - sizeof order->header > ORDER_MAX_PAYLOAD)
        return false;
    memcpy(&order->header, message, sizeof order->header);
    order->payload = message + sizeof order->header;
    order->payload_size = size - sizeof order->header;
    order->string_count = 0;
    order->strings[0] = NULL;
    if (order->header.version != PROTOCOL_VERSION)
        return false;
    switch (order->header.kind) {
    case ORDER_SETUP:
        return split_strings(order) && valid_setup(order);
    case ORDER_FILTER:
        return valid_filter(order);
    case ORDER_FILE:
        return split_strings(order) && valid_file(order);
    case ORDER_RUN:
    case ORDER_LAUNCH:
        return split_strings(order) && valid_run(order);
    case ORDER_CANCEL:
        return order->payload_size == 0 && order->fd_count == 0;
    case ORDER_ASK_ASLEEP:
        return order->payload_size == 0 && order->fd_count == 1;
    default:
        return false;
    }
}
