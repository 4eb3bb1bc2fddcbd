/* Lets the helper bypass its own system call filter.
 *
 * Installing a filter costs about as much as running a small program, so the helper installs it
 * once, on itself, and programs inherit it. A call that programs may not make is allowed when an
 * unused argument holds the bypass token: 64 random bits that never leave the helper. If the helper
 * left the token out of a call that the filter sends to it as a notification, it would wait for
 * itself for ever. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

/* syscall() with the token added, for a call of at most five arguments. */
#define BYPASS(...) BYPASS_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0)
#define BYPASS_PADDED(call, a, b, c, d, e, ...)                                                    \
    syscall(call, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), bypass_token())

uintptr_t bypass_token(void); /* accepted as a call's fifth or sixth argument */

/* Installs the seccomp program, changed so that it accepts the token. Returns the descriptor on
 * which its notifications arrive, or -1 unless `notifies`. */
int bypass_install_filter(const void *program, size_t size, bool notifies);
