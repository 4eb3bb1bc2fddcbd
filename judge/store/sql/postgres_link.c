#include "store/sql/postgres_link.h"

#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>

static const char session_settings[] =
    /* A frozen client must not keep its locks, and one that has vanished must stop counting as a
     * connected worker. */
    "SET idle_in_transaction_session_timeout = '10s';"
    "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    /* Every statement has an index made for it. Plans are kept, and one made while the tables were
     * nearly empty would otherwise go on scanning them. */
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;"
    "SET plan_cache_mode = force_generic_plan;"
    /* The server's default may be weaker than "on disk before acknowledged". */
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

static const char *setting(const PQconninfoOption *options, const char *keyword)
{
    for (; options->keyword; options++)
        if (strcmp(options->keyword, keyword) == 0 && options->val)
            return options->val;
    return "";
}

bool postgres_parse_url(const char *location, char **url, char **name, struct error *err)
{
    AUTO_FREE char *normal = xasprintf("postgresql%s", strstr(location, "://"));
    /* libpq's own complaint would quote the URL. */
    PQconninfoOption *options = PQconninfoParse(normal, NULL);
    AUTO_FREE char *shown = NULL;
    if (options) {
        const char *host = setting(options, "host"), *port = setting(options, "port");
        const char *database = setting(options, "dbname");
        shown = *host == '/'
                    ? xasprintf("postgresql:///%s?host=%s%s%s", database, host,
                                *port ? "&port=" : "", port)
                    : xasprintf("postgresql://%s%s%s/%s", host, *port ? ":" : "", port, database);
        /* An @ or / in a password makes libpq take the rest of it for one of these. */
        if (strchr(shown, '@') || port[strspn(port, "0123456789,")])
            free(TAKE(shown));
        PQconninfoFree(options);
    }
    if (!shown)
        return error_set(
            err, FAULT_REQUEST,
            "the database URL is not postgresql://USER:PASSWORD@HOST:PORT/DATABASE; in "
            "a password, write @ as %%40, / as %%2F and %% as %%25");
    *url = TAKE(normal);
    *name = TAKE(shown);
    return true;
}

static enum store_status describe(enum store_status status, const char *message, struct error *err)
{
    int length = (int)strcspn(message, "\n");
    if (status == STORE_DISK_FULL)
        error_format(err, FAULT_JUDGE, 0, "the database's disk is full");
    else
        error_format(err, FAULT_JUDGE, 0, "%s: %.*s",
                     status == STORE_UNAVAILABLE ? "the database is unavailable"
                                                 : "the database refused",
                     length, message);
    return status;
}

enum store_status postgres_failure(PGconn *link, const PGresult *result, struct error *err)
{
    static const struct {
        const char *prefix; /* of a SQLSTATE */
        enum store_status status;
    } classes[] = {
        {"53100", STORE_DISK_FULL},   {"53", STORE_UNAVAILABLE}, /* out of other resources */
        {"08", STORE_UNAVAILABLE},                               /* the connection failed */
        {"57", STORE_UNAVAILABLE},                               /* shutting down, or cancelled */
        {"40", STORE_UNAVAILABLE},                               /* a deadlock */
        {"25P03", STORE_UNAVAILABLE}, /* we were frozen inside a transaction */
        {"25006", STORE_UNAVAILABLE}, /* a standby, as during a failover */
    };
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (!state)
        return describe(STORE_UNAVAILABLE, PQerrorMessage(link), err);

    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (text_starts_with(state, classes[i].prefix))
            return describe(classes[i].status, message, err);
    return describe(STORE_FAILED, message, err);
}

/* libpq gives no SQLSTATE for a failure to connect, so this goes by the message. If the server's
 * messages are not in English, the only harm is that connecting is retried for longer. */
static bool waiting_cannot_help(PGconn *link)
{
    static const char *const signs[] = {"authentication failed", "does not exist", "pg_hba.conf",
                                        "permission denied for", "invalid "};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(PQerrorMessage(link), signs[i]))
            return true;
    return PQconnectionNeedsPassword(link);
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

PGconn *postgres_connect(const char *url, enum store_status *status, struct error *err)
{
    /* The URL may override what comes before it. */
    static const char *const keywords[] = {
        "fallback_application_name", "connect_timeout", "keepalives_idle", "keepalives_interval",
        "tcp_user_timeout",          "dbname",          "client_encoding", NULL};
    const char *const values[] = {"judged", "5", "20", "5", "30000", url, "UTF8", NULL};
    PGconn *link = PQconnectdbParams(keywords, values, true);
    if (PQstatus(link) != CONNECTION_OK) {
        *status = describe(waiting_cannot_help(link) ? STORE_FAILED : STORE_UNAVAILABLE,
                           PQerrorMessage(link), err);
        PQfinish(link);
        return NULL;
    }
    PQsetNoticeProcessor(link, ignore_notice, NULL);
    PGresult *result = PQexec(link, session_settings);
    if (PQresultStatus(result) != PGRES_TUPLES_OK) {
        *status = postgres_failure(link, result, err);
        PQfinish(TAKE(link));
    }
    PQclear(result);
    return link;
}
