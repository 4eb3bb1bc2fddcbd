#include "server/auth/access.h"

#include "server/http/listener.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const proxy_headers[] = {
    "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via",
};

static bool find_whether_open(struct api_request *request)
{
    struct api *api = request->api;
    bool any = api->has_users;
    struct error err;
    if (!any && !request_stored(request, store_has_users(api->store, &any, &err), &err))
        return false;
    if (any)
        api->has_users = true;
    request->open = !any;
    return true;
}

static bool check_local(struct exchange *exchange)
{
    const char *host = exchange_header(exchange, "Host");
    if (host && !authority_is_loopback(host))
        return exchange_fail(exchange, MHD_HTTP_FORBIDDEN,
                             "this server has no users, so it answers only as localhost");
    for (size_t i = 0; i < COUNT_OF(proxy_headers); i++)
        if (exchange_header(exchange, proxy_headers[i]))
            return exchange_fail(exchange, MHD_HTTP_FORBIDDEN,
                                 "this server has no users, so it does not answer through a proxy; "
                                 "an admin adds one with `judged token NAME`");
    return true;
}

static bool is_own_origin(const struct api_request *request, const char *origin)
{
    const char *public_url = request->api->options.public_url;
    size_t length = strlen(origin);
    const char *authority = strstr(origin, "://");
    if (!authority)
        return false;
    if (public_url && strncasecmp(public_url, origin, length) == 0 &&
        (public_url[length] == '/' || !public_url[length]))
        return true;
    const char *host = exchange_header(request->exchange, "Host");
    return host && strcasecmp(authority + strlen("://"), host) == 0;
}

static bool check_origin(struct api_request *request)
{
    const char *origin = exchange_header(request->exchange, "Origin");
    if (origin && !is_own_origin(request, origin))
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                             "a page from another origin may not use this server; behind a proxy, "
                             "start judged with --public-url");
    return true;
}

static bool ask_for_token(struct exchange *exchange, const char *why)
{
    exchange_set(exchange, "WWW-Authenticate", "Bearer realm=\"judge\"");
    return exchange_fail(exchange, MHD_HTTP_UNAUTHORIZED, "%s", why);
}

static bool authenticate(struct api_request *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = exchange_header(request->exchange, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return ask_for_token(request->exchange, "this server needs a token");
    const char *token = header + strlen(scheme);
    struct error err;
    enum store_status status = store_authenticate(request->api->store, token + strspn(token, " "),
                                                  &request->arena, &request->user, &err);
    if (status == STORE_NOT_FOUND)
        return ask_for_token(request->exchange, "the token is unknown or was revoked");
    return request_stored(request, status, &err);
}

static bool check_quota(struct api_request *request)
{
    struct exchange *exchange = request->exchange;
    const char *length = exchange_header(exchange, "Content-Length");
    int64_t bytes = length ? strtoll(length, NULL, 10) : 0;
    if (exchange_header(exchange, "Transfer-Encoding"))
        bytes = request->api->options.http.body_bytes;
    if (quota_take(&request->api->quota, &request->claim, request->user.name, bytes))
        return true;
    exchange_set(exchange, "Retry-After", "2");
    return exchange_fail(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                         "you have too many requests or uploads under way");
}

bool access_check(struct api_request *request)
{
    if (!find_whether_open(request))
        return false;
    if (request->open && !check_local(request->exchange))
        return false;
    if (!check_origin(request))
        return false;
    if (request->open) {
        request->user = (struct user){.name = "", .admin = true};
        return true;
    }
    if (request->route->access == ACCESS_ANYONE)
        return true;
    if (!authenticate(request))
        return false;
    if (request->route->access == ACCESS_ADMIN && !request->user.admin)
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN, "this is for admins only");
    return check_quota(request);
}
