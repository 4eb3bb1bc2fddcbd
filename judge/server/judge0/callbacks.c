#include "server/judge0/callbacks.h"

#include "base/system/host.h"
#include "base/system/libcurl.h"
#include "base/system/thread.h"
#include "base/text/terminal.h"
#include "server/judge0/view.h"
#include "store/judge0/callbacks.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/eventfd.h>

enum {
    SENDERS = 4,
    LEASE_MS = 3 * CALLBACK_TIMEOUT_S * 1000,
    RETRY_MS = 1000, /* times the square of the tries so far */
};

struct callbacks {
    struct store *store;
    const struct strlist *hosts;
    const struct judge0_languages *languages;
    int wake_fd;
    atomic_bool stopping;
    pthread_t senders[SENDERS];
    size_t started;
};

struct callback_target {
    CURLU *url;
    char *scheme, *host, *port;
};

static void target_free(struct callback_target *target)
{
    libcurl.free(target->scheme);
    libcurl.free(target->host);
    libcurl.free(target->port);
    libcurl.url_cleanup(target->url);
}

/* The port stays NULL if the URL has none, unless the flags say CURLU_DEFAULT_PORT. */
static bool target_parse(const char *text, unsigned port_flags, struct callback_target *target)
{
    libcurl_load();
    target->url = memory_check(libcurl.url());
    if (libcurl.url_set(target->url, CURLUPART_URL, text, 0) != CURLUE_OK ||
        libcurl.url_get(target->url, CURLUPART_SCHEME, &target->scheme, 0) != CURLUE_OK ||
        libcurl.url_get(target->url, CURLUPART_HOST, &target->host, 0) != CURLUE_OK)
        return false;
    libcurl.url_get(target->url, CURLUPART_PORT, &target->port, port_flags);
    return strcmp(target->scheme, "http") == 0 || strcmp(target->scheme, "https") == 0;
}

static bool parse_host(const char *text, struct callback_target *listed)
{
    AUTO_FREE char *url = xasprintf("http://%s/", text);
    return target_parse(url, 0, listed) && *text && !strpbrk(text, "/@?#*,");
}

bool callback_is_host(const char *text)
{
    SCOPED(target_free) struct callback_target listed = {0};
    return parse_host(text, &listed);
}

static bool parse_allowed(const struct strlist *hosts, const char *url,
                          struct callback_target *target, struct error *err)
{
    if (!target_parse(url, CURLU_DEFAULT_PORT, target) || !target->port)
        return error_set(err, FAULT_REQUEST, "is not an http or https URL");
    for (size_t i = 0; i < hosts->count; i++) {
        SCOPED(target_free) struct callback_target listed = {0};
        if (parse_host(hosts->items[i], &listed) && strcasecmp(listed.host, target->host) == 0 &&
            (!listed.port || strcmp(listed.port, target->port) == 0))
            return true;
    }
    return error_set(err, FAULT_REQUEST,
                     "a callback to %.200s:%s is not allowed, unless the server's admin lists that "
                     "with --judge0-callback-host",
                     target->host, target->port);
}

bool callback_is_allowed(const struct strlist *hosts, const char *url, struct error *err)
{
    SCOPED(target_free) struct callback_target target = {0};
    return parse_allowed(hosts, url, &target, err);
}

static size_t discard(char *data, size_t size, size_t count, void *context)
{
    (void)data, (void)context;
    return size * count;
}

static int is_stopping(void *callbacks, curl_off_t to_receive, curl_off_t received,
                       curl_off_t to_send, curl_off_t sent)
{
    (void)to_receive, (void)received, (void)to_send, (void)sent;
    return ((struct callbacks *)callbacks)->stopping;
}

/* Gives the reply's status, or 0 if there was none. */
static long put(struct callbacks *callbacks, CURLU *url, const struct buffer *body,
                struct error *err)
{
    CURL *curl = memory_check(libcurl.easy_init());
    struct curl_slist *headers = libcurl.slist_append(NULL, "Content-Type: application/json");
    headers = libcurl.slist_append(headers, "Expect:");
    libcurl.easy_setopt(curl, CURLOPT_CURLU, url);
    libcurl.easy_setopt(curl, CURLOPT_PROXY, "");
    libcurl.easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    libcurl.easy_setopt(curl, CURLOPT_TIMEOUT, (long)CALLBACK_TIMEOUT_S);
    libcurl.easy_setopt(curl, CURLOPT_USERAGENT, "judge/" JUDGE_VERSION);
    libcurl.easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
    libcurl.easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    libcurl.easy_setopt(curl, CURLOPT_POSTFIELDS, buffer_text(body));
    libcurl.easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    libcurl.easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopping);
    libcurl.easy_setopt(curl, CURLOPT_XFERINFODATA, callbacks);
    libcurl.easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    CURLcode code = libcurl.easy_perform(curl);
    long status = 0;
    libcurl.easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    libcurl.easy_cleanup(curl);
    libcurl.slist_free_all(headers);
    if (status < MHD_HTTP_OK) {
        error_format(err, FAULT_REQUEST, 0, "%s", libcurl.easy_strerror(code));
        return 0;
    }
    error_format(err, FAULT_REQUEST, 0, "the reply had the status %ld", status);
    return status;
}

enum delivery { DELIVERY_DONE, DELIVERY_REFUSED, DELIVERY_FAILED /* worth another try */ };

static enum delivery deliver(struct callbacks *callbacks, const char *token, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct judge0_submission submission;
    if (store_judge0_find(callbacks->store, &(struct judge0_query){token}, &arena, &submission,
                          err) != STORE_OK)
        return DELIVERY_FAILED;
    /* The list may have changed since the submission was made. */
    SCOPED(target_free) struct callback_target target = {0};
    if (!parse_allowed(callbacks->hosts, submission.callback_url, &target, err))
        return DELIVERY_REFUSED;
    const struct judge0_view view = {judge0_default_fields, .base64 = true};
    AUTO_JSON json_t *document = judge0_view_submission(&view, callbacks->languages, &submission);
    AUTO_BUFFER struct buffer body = {0};
    json_append(&body, document);
    long status = put(callbacks, target.url, &body, err);
    if (status == 0 || status >= MHD_HTTP_INTERNAL_SERVER_ERROR)
        return DELIVERY_FAILED;
    return status < MHD_HTTP_MULTIPLE_CHOICES ? DELIVERY_DONE : DELIVERY_REFUSED;
}

static void make_try(struct callbacks *callbacks, const struct callback_try *try)
{
    struct error err;
    enum delivery delivery = deliver(callbacks, try->token, &err);
    bool retries =
        delivery == DELIVERY_FAILED && (try->number < CALLBACK_TRIES || callbacks->stopping);
    if (delivery != DELIVERY_DONE && !retries)
        terminal_note("gave up the callback of %s: %s", try->token, err.message);
    /* If this fails, the lease runs out and the callback is sent again. */
    store_end_callback(callbacks->store, try->token,
                       retries ? RETRY_MS * try->number * try->number : NO_MORE_TRIES, &err);
}

/* Makes a try if one is due. Gives how long to sleep unless woken: 0, or -1 for ever. */
static int send_next(struct callbacks *callbacks)
{
    AUTO_ARENA struct arena arena = {0};
    struct callback_try try;
    struct error err;
    int64_t wait_ms = 0;
    enum store_status status =
        store_claim_callback(callbacks->store, LEASE_MS, &arena, &try, &wait_ms, &err);
    if (status == STORE_NOT_FOUND)
        return wait_ms ? (int)wait_ms : -1;
    if (status != STORE_OK)
        return RETRY_MS;
    callbacks_wake(callbacks); /* more may be due, and this one may take seconds */
    make_try(callbacks, &try);
    return 0;
}

static void *run_sender(void *context)
{
    struct callbacks *callbacks = context;
    struct pollfd wake = {.fd = callbacks->wake_fd, .events = POLLIN};
    for (int sleep_ms = 0; !callbacks->stopping;) {
        eventfd_t wakes = 0;
        /* Of the senders that one call wakes, only the one that reads it looks in the store. */
        if (poll(&wake, 1, sleep_ms) > 0 && eventfd_read(wake.fd, &wakes) != 0 && sleep_ms != 0)
            continue;
        if (!callbacks->stopping)
            sleep_ms = send_next(callbacks);
    }
    callbacks_wake(callbacks); /* the next sender must stop too */
    return NULL;
}

struct callbacks *callbacks_start(struct store *store, const struct strlist *hosts,
                                  const struct judge0_languages *languages, struct error *err)
{
    struct callbacks *callbacks = xcalloc(1, sizeof *callbacks);
    *callbacks =
        (struct callbacks){store, hosts, languages, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    if (callbacks->wake_fd < 0)
        error_format(err, FAULT_JUDGE, errno, "cannot start to send callbacks");
    while (callbacks->wake_fd >= 0 && callbacks->started < SENDERS &&
           thread_start(&callbacks->senders[callbacks->started], run_sender, callbacks, err))
        callbacks->started++;
    if (callbacks->started == SENDERS)
        return callbacks;
    callbacks_stop(callbacks);
    return NULL;
}

void callbacks_wake(struct callbacks *callbacks)
{
    eventfd_write(callbacks->wake_fd, 1);
}

void callbacks_stop(struct callbacks *callbacks)
{
    if (!callbacks)
        return;
    callbacks->stopping = true;
    callbacks_wake(callbacks);
    for (size_t i = 0; i < callbacks->started; i++)
        pthread_join(callbacks->senders[i], NULL);
    close_fd(&callbacks->wake_fd);
    free(callbacks);
}
