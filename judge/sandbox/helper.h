/* The judge's end of one judge-cell process: starting it, and the messages of protocol.h. */
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"
#include "sandbox/protocol.h"

#include <sys/types.h>

struct helper {
    pid_t pid; /* 0 when there is none */
    int socket;
};

/* `setup` holds the strings of a SETUP order. Returns once the cell is ready. */
bool helper_start(struct helper *helper, enum confinement confinement, const struct strlist *setup,
                  struct error *err);
/* Ends any run, and waits until the cell has cleaned up. */
void helper_stop(struct helper *helper);

/* Fills in the header's version. */
bool helper_send(struct helper *helper, struct order_header header, const struct buffer *payload,
                 const int *fds, size_t fd_count, struct error *err);
void helper_send_cancel(const struct helper *helper);
bool helper_ask_asleep(const struct helper *helper);
/* Waits for a report of this kind. If `fd` is not NULL, it is set to the descriptor that came with
 * the report, or to -1. */
bool helper_receive(struct helper *helper, enum report_kind kind, struct report *report, int *fd,
                    struct error *err);
/* Appends each string with its NUL, as payloads hold them. Returns how many there were. */
size_t helper_pack(struct buffer *payload, const char *const *strings);
