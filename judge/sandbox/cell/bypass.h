/* The helper's way through its own system call filter.
 *
 * Installing a filter costs about as much as running a small program, so the helper installs it
 * once, on itself, and programs inherit it. Calls that programs may not make are let through when
 * an unused argument holds the pass: 64 random bits that never leave the helper. Without the pass,
 * a call that the filter refers to the helper would leave the helper waiting for itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

/* syscall(), for a call of at most five arguments. */
#define PASS(...) PASS_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0)
#define PASS_PADDED(call, a, b, c, d, e, ...)                                                      \
    syscall(call, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), pass_value())

uintptr_t pass_value(void); /* honoured as a call's fifth or sixth argument */

/* Installs the program, amended to honour the pass. Returns the descriptor for its referrals, or -1
 * if it makes none. */
int pass_install_filter(const void *program, size_t size, bool refers);
