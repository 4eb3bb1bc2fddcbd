/* Who may ask what.
 *
 * Until the store has a user, a daemon on loopback is open: it trusts whoever can connect, so it
 * must tell the user's own tools and page from a foreign page in the same browser (by Origin), from
 * one whose name was pointed at 127.0.0.1 (by Host) and from a proxy's visitors. Once there are
 * users every route with data needs a bearer token, which a browser never sends by itself. */
#pragma once

#include "server/api/request.h"

/* Fills in the request's user. Replies and returns false if the route is not theirs. */
bool access_check(struct api_request *request);
