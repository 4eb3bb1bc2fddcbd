/* Works out what a cell sees of the host. */
#pragma once

#include "base/strlist.h"
#include "sandbox/sandbox.h"

/* Appends the entries of protocol.h for the system's files and `expose`, less all that is hidden.
 * A path that does not exist is left out. */
bool view_entries(const char *const *expose, struct strlist *entries, struct error *err);
/* Root's cells run under another id. This opens a tree that the judge made to that id, whatever
 * the umask was. */
void view_make_readable(const char *path);
