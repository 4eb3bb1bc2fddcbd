/* The helper's end of the socket to the judge. */
#pragma once

#include "sandbox/cell/order.h"

/* Waits for the next order. It is valid until the next call, and the caller closes its descriptors.
 * NULL once the judge has closed the cell or died. */
struct order *channel_receive(void);
void channel_send(const struct report *report, int fd); /* fd may be -1 */

/* Every failure in the helper is final: this reports the step with errno, and exits. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Yields the value of the call, or dies if that is negative. */
#define MUST(call, ...)                                                                            \
    ({                                                                                             \
        __auto_type value_ = (call);                                                               \
        if (value_ < 0)                                                                            \
            die(__VA_ARGS__);                                                                      \
        value_;                                                                                    \
    })
