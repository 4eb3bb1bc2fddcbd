/* What SQLite lacks of LISTEN and NOTIFY, for the processes of one machine: a small file beside the
 * database. It is mapped as a ring of recent changes, on whose counter listeners sleep. Locks on
 * its bytes show who is alive, since the kernel drops them with their holder. Nothing in it must
 * survive a crash. */
#pragma once

#include "store/store.h"

#include <sys/types.h>

struct bell;

struct bell *bell_open(const char *path, enum store_status *status, struct error *err);
void bell_close(struct bell *bell); /* takes NULL */
bool bell_give_to(struct bell *bell, uid_t user, gid_t group);

void bell_ring(struct bell *bell, enum store_change change, int64_t job);
/* Reports each change since bell_open, and returns after bell_interrupt. */
void bell_follow(struct bell *bell, store_callback *callback, void *context);
void bell_interrupt(struct bell *bell);

/* Takes a seat, which others may share, until this bell is closed. */
bool bell_take_seat(struct bell *bell, int64_t seat, struct error *err);
bool bell_seat_is_taken(const struct bell *bell, int64_t seat); /* through another bell_open */
