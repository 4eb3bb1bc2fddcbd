/* Sends each finished submission to its callback_url, from threads that do nothing else.
 *
 * A user chooses that URL, and the server may reach hosts that the user cannot. So the host must be
 * one that the admin lists. libcurl's reading of the URL is both checked and used, no redirect is
 * followed, and no proxy is taken from the environment. */
#pragma once

#include "base/strlist.h"
#include "server/judge0/languages.h"
#include "store/store.h"

enum { CALLBACK_TRIES = 3, CALLBACK_TIMEOUT_S = 5 };

/* Whether an admin's text is "HOST" or "HOST:PORT". */
bool callback_is_host(const char *text);
bool callback_is_allowed(const struct strlist *hosts, const char *url, struct error *err);

struct callbacks;

/* Borrows its arguments. */
struct callbacks *callbacks_start(struct store *store, const struct strlist *hosts,
                                  const struct judge0_languages *languages, struct error *err);
/* Says that a submission may have finished. Any thread may call it. */
void callbacks_wake(struct callbacks *callbacks);
/* Breaks off the tries under way, which stay owed. Takes NULL. */
void callbacks_stop(struct callbacks *callbacks);
