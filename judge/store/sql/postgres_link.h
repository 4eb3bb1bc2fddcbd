/* Connecting to PostgreSQL. The URL goes to libpq and nowhere else. */
#pragma once

#include "store/store.h"

#include <libpq-fe.h>

/* Checks a URL. Gives it as libpq takes it, and a name without credentials; the caller frees both.
 */
bool postgres_parse_url(const char *location, char **url, char **name, struct error *err);
/* A connection with the judge's session settings, or NULL and a status. */
PGconn *postgres_connect(const char *url, enum store_status *status, struct error *err);
/* Describes the failure of a statement, or of the connection if `result` is NULL. */
enum store_status postgres_failure(PGconn *link, const PGresult *result, struct error *err);
