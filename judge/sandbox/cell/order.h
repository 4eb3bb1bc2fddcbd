/* Validates and decodes an order's bytes. It makes no system call, so that it can be fuzzed. */
#pragma once

#include "sandbox/protocol.h"

#include <stdbool.h>
#include <stddef.h>

struct order {
    struct order_header header;
    char *payload; /* borrowed from the message, as are the strings */
    size_t payload_size;
    int fds[ORDER_MAX_FDS];
    size_t fd_count;
    size_t string_count;
    char *strings[ORDER_MAX_STRINGS + 1]; /* NULL-ended */
};

/* The caller sets fds and fd_count first. False if the message is not a well-formed order. */
bool order_decode(char *message, size_t size, struct order *order);
