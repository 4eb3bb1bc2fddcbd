/* Who may ask what.
 *
 * Until the store has a user, a daemon on loopback is open: it trusts whoever can connect. It then
 * refuses three kinds of request that arrive on loopback but come from elsewhere: those of another
 * site's page in the user's browser (told by Origin), those of a site whose name was pointed at
 * 127.0.0.1 (told by Host), and those that a proxy passes on (told by its headers).
 *
 * Once there are
 * users every route with data needs a bearer token, which a browser never sends by itself. */
#pragma once

#include "server/api/request.h"

/* Fills in the request's user. Replies and returns false if the route is not theirs. */
bool access_check(struct api_request *request);
