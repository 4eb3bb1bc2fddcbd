/* Works out what a cell sees of the host. */
#pragma once

#include "base/strlist.h"
#include "sandbox/sandbox.h"

/* Appends view entries (see protocol.h) that show the system's files and `expose`, and hide what
 * must stay hidden inside them. A path that does not exist is left out. */
bool view_entries(const char *const *expose, struct strlist *entries, struct error *err);
/* Root's cells run under another id. This makes a tree that the judge created readable by that id,
 * whatever the umask was. */
void view_make_readable(const char *path);
