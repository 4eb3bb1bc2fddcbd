#include "server/auth/access.h"

#include "base/system/host.h"
#include "server/auth/cookies.h"
#include "server/http/listener.h"
#include "store/accounts/sessions.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The store announces what is revoked or ended, but not a session that expires. */
#define RECHECK_US 10000000
#define ANONYMOUS_BODY_BYTES 16384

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
                                 "its admin must add a user first");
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
                             "its admin must set the public-url");
    return true;
}

static bool ask_for_token(struct exchange *exchange, const char *why)
{
    exchange_set(exchange, "WWW-Authenticate", "Bearer realm=\"judge\"");
    return exchange_fail(exchange, MHD_HTTP_UNAUTHORIZED, "%s", why);
}

const char *access_bearer_token(const struct exchange *exchange)
{
    static const char scheme[] = "Bearer ";
    const char *header = exchange_header(exchange, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    return header + strlen(scheme) + strspn(header + strlen(scheme), " ");
}

/* Looks up the request's session if it has one, and otherwise its token. */
static bool find_caller(struct api_request *request, struct arena *arena,
                        struct user_session *caller)
{
    struct exchange *exchange = request->exchange;
    struct store *store = request->api->store;
    const char *secret = request->session.secret;
    request->credential_check =
        (struct credential_check){host_now_us(), request->api->store_changes};
    struct error err;
    enum store_status status =
        secret ? store_session(store, secret, arena, caller, &err)
               : store_authenticate(store, request->token, arena, &caller->user, &err);
    if (exchange->status) /* a stream that has begun can only end */
        return status == STORE_OK;
    if (status == STORE_NOT_FOUND)
        return ask_for_token(exchange,
                             secret ? err.message : "the token is unknown or was revoked");
    return request_stored(request, status, &err);
}

static bool check_named_user(struct api_request *request)
{
    struct exchange *exchange = request->exchange;
    const char *header = exchange_header(exchange, "Judge-User");
    if (!header && strcmp(request->route->method, "GET") == 0)
        return true;
    if (!header)
        return exchange_fail(exchange, MHD_HTTP_FORBIDDEN,
                             "with a session, this request needs the header Judge-User");
    char *name = arena_strdup(&request->arena, header);
    MHD_http_unescape(name);
    if (strcmp(name, request->user.name) != 0)
        return ask_for_token(exchange, "someone else is signed in now, so nothing was done");
    return true;
}

/* SameSite lets the cookie come from a sibling domain, or from another port of this host. */
static bool check_site(struct exchange *exchange)
{
    const char *site = exchange_header(exchange, "Sec-Fetch-Site");
    if (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0)
        return exchange_fail(exchange, MHD_HTTP_FORBIDDEN,
                             "a page from another origin may not use your session");
    return true;
}

static bool authenticate(struct api_request *request)
{
    bool by_token = request->token;
    if (!by_token) {
        request->session.secret = cookie_get(request, COOKIE_SESSION);
        if (!request->session.secret)
            return ask_for_token(request->exchange, "this server needs a token");
        if (!check_site(request->exchange))
            return false;
    }
    struct user_session caller = {0};
    if (!find_caller(request, &request->arena, &caller))
        return false;
    request->user = caller.user;
    request->session.age_ms = caller.age_ms;
    return by_token || check_named_user(request);
}

bool access_still_holds(struct api_request *request)
{
    const struct credential_check *last = &request->credential_check;
    if (!last->at_us)
        return true;
    if (last->changes_seen == request->api->store_changes &&
        host_now_us() - last->at_us < RECHECK_US)
        return true;
    AUTO_ARENA struct arena arena = {0};
    struct user_session caller;
    return find_caller(request, &arena, &caller);
}

/* The most that the body may turn out to hold. */
static int64_t announced_bytes(const struct api_request *request)
{
    if (exchange_header(request->exchange, "Transfer-Encoding"))
        return request->api->options.http.body_bytes;
    const char *length = exchange_header(request->exchange, "Content-Length");
    return length ? strtoll(length, NULL, 10) : 0;
}

/* Otherwise a stranger could take all the room for uploads. */
static bool check_anonymous_body(struct api_request *request)
{
    if (strcmp(request->route->method, "GET") == 0 ||
        announced_bytes(request) <= ANONYMOUS_BODY_BYTES)
        return true;
    return exchange_fail(request->exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                         "this route takes a Content-Length of at most %d", ANONYMOUS_BODY_BYTES);
}

static bool check_quota(struct api_request *request)
{
    struct exchange *exchange = request->exchange;
    int64_t bytes = announced_bytes(request);
    if (quota_take(&request->api->quota, &request->claim, request->user.name, bytes))
        return true;
    exchange_set(exchange, "Retry-After", "2");
    return exchange_fail(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                         "you have too many requests or uploads under way");
}

static bool check_reach(struct api_request *request)
{
    if (!find_whether_open(request))
        return false;
    return !request->open || check_local(request->exchange);
}

static bool check_caller(struct api_request *request)
{
    if (request->open) {
        request->user = (struct user){.name = "", .admin = true};
        return true;
    }
    if (request->route->access == ACCESS_ANYONE)
        return check_anonymous_body(request);
    return authenticate(request) && check_quota(request);
}

static bool check_admin(struct api_request *request)
{
    if (request->route->access == ACCESS_ADMIN && !request->user.admin)
        return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN, "this is for admins only");
    return true;
}

bool access_check(struct api_request *request)
{
    request->token = access_bearer_token(request->exchange);
    return check_reach(request) && check_origin(request) && check_caller(request) &&
           check_admin(request);
}

bool access_check_token(struct api_request *request, const char *token)
{
    request->token = token;
    if (!check_reach(request))
        return false;
    if (!token && !request->open && request->route->access != ACCESS_ANYONE)
        return ask_for_token(request->exchange, "this server needs a token");
    return check_caller(request);
}
