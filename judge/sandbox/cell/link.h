/* The helper's end of the socket to the judge. */
#pragma once

#include "sandbox/cell/order.h"

/* The next order, valid until the one after; its descriptors are the caller's to close. NULL once
 * the judge has closed the cell or died. */
struct order *link_receive(void);
void link_send(const struct report *report, int fd); /* fd may be -1 */

/* Every failure in the helper is final: this reports the step with errno, and exits. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Yields the value of a call that is negative when it fails. */
#define MUST(call, ...)                                                                            \
    ({                                                                                             \
        __auto_type value_ = (call);                                                               \
        if (value_ < 0)                                                                            \
            die(__VA_ARGS__);                                                                      \
        value_;                                                                                    \
    })
