/* Who may ask what.
 *
 * Until the store has a user, a daemon on loopback is open: it trusts whoever can connect. It then
 * refuses three kinds of request that arrive on loopback but come from elsewhere: those of another
 * site's page in the user's browser (told by Origin), those of a site whose name was pointed at
 * 127.0.0.1 (told by Host), and those that a proxy passes on (told by its headers).
 *
 * Once there are users every route with data needs a bearer token or a session's cookie. A browser
 * sends the cookie by itself, whichever page asks and whoever has signed in since that page was
 * loaded. So a request that changes anything must also name its user, in the header Judge-User.
 * Another site's page cannot add a header, and a page that was left open names the wrong user. */
#pragma once

#include "server/api/request.h"

/* Fills in the request's user. Replies and returns false if the route is not theirs. */
bool access_check(struct api_request *request);
/* The same for an API that pages of other origins may use. Only this token counts, which may be
 * NULL, and never a session. The caller checks the origin, and what is for admins only. */
bool access_check_token(struct api_request *request, const char *token);
/* For each call of a handler. False if the request's token was revoked, or its session ended, since
 * it was admitted. It then replies, unless a stream is under way, which just ends. */
bool access_still_holds(struct api_request *request);
const char *access_bearer_token(const struct exchange *exchange); /* or NULL */
