/* The listening socket. */
#pragma once

#include "base/error.h"

struct listener {
    int fd;
    bool loopback; /* only this machine can reach it */
    char url[96];  /* with the port that was really bound */
};

/* Binds "HOST:PORT", "[IPV6]:PORT", ":PORT" (every IPv4 address) or "PORT" (loopback). Port 0 takes
 * a free one. Connections are refused until listener_begin. */
bool listener_bind(const char *address, struct listener *listener, struct error *err);
bool listener_begin(const struct listener *listener, struct error *err);
/* Whether "HOST" or "HOST:PORT", as in a Host header, can only mean this machine. */
bool authority_is_loopback(const char *authority);
