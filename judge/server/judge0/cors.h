/* Which web pages may use the API.
 *
 * A browser names the page's origin on every request that could change anything, also on the post
 * of a plain form, which it sends without asking first. So an origin that is not listed is refused
 * outright, and not merely kept from reading the reply. */
#pragma once

#include "server/http/exchange.h"

#define CORS_ANY_ORIGIN "*"

/* Whether an admin's text is an origin as browsers send it, or CORS_ANY_ORIGIN. */
bool cors_is_origin(const char *text);
/* False once it has replied: with a refusal, or to a preflight request. */
bool cors_admit(struct exchange *exchange, const struct strlist *origins);
