#include "server/judge0/cors.h"

#include <string.h>
#include <strings.h>

#define PREFLIGHT_KEEP_S 600

bool cors_is_origin(const char *text)
{
    const char *separator = strstr(text, "://");
    if (!separator)
        return strcmp(text, CORS_ANY_ORIGIN) == 0;
    const char *authority = separator + strlen("://");
    return separator > text && *authority && !strpbrk(authority, "/*?#@, ");
}

/* Gives the entry that allows the origin, or NULL. */
static const char *find_origin(const struct strlist *origins, const char *origin)
{
    for (size_t i = 0; i < origins->count; i++)
        if (strcasecmp(origins->items[i], origin) == 0)
            return origin;
    return strlist_contains(origins, CORS_ANY_ORIGIN) ? CORS_ANY_ORIGIN : NULL;
}

/* Any header is allowed, since clients of hosted services send those of the service. */
static void answer_preflight(struct exchange *exchange)
{
    const char *headers = exchange_header(exchange, "Access-Control-Request-Headers");
    exchange_set(exchange, "Access-Control-Allow-Methods", "GET, POST, DELETE");
    if (headers && *headers)
        exchange_set(exchange, "Access-Control-Allow-Headers", "%s", headers);
    if (exchange_header(exchange, "Access-Control-Request-Private-Network"))
        exchange_set(exchange, "Access-Control-Allow-Private-Network", "true");
    exchange_set(exchange, "Access-Control-Max-Age", "%d", PREFLIGHT_KEEP_S);
    exchange->status = MHD_HTTP_NO_CONTENT;
}

bool cors_admit(struct exchange *exchange, const struct strlist *origins)
{
    const char *origin = exchange_header(exchange, "Origin");
    exchange_set(exchange, "Vary", "Origin");
    if (!origin)
        return true;
    const char *allowed = find_origin(origins, origin);
    if (!allowed)
        return exchange_fail(exchange, MHD_HTTP_FORBIDDEN,
                             "a page from %.200s may not use this server, unless its admin lists "
                             "that with --judge0-origin",
                             origin);
    exchange_set(exchange, "Access-Control-Allow-Origin", "%s", allowed);
    if (strcmp(exchange->method, "OPTIONS") != 0)
        return true;
    answer_preflight(exchange);
    return false;
}
