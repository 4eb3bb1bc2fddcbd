/* Where judged's store is, by the options that all its commands share. */
#pragma once

#include "cli/command/command.h"
#include "store/store.h"

// clang-format off
#define OPTIONS_STORE \
    {"data", 0, "DIR", "keep the SQLite store in DIR (default: ~/.local/share/judge)"}, \
    {"db", 0, "URL", "use this PostgreSQL database instead (default: $JUDGE_DB)"}
// clang-format on

/* Reads $JUDGE_DB and removes it, so that no child inherits a password. Call before any thread. */
void location_take_environment(void);

const char *location_data_dir(const struct args *args);
const char *location_environment(void); /* $JUDGE_DB, or NULL */

enum location_use {
    LOCATION_EXISTING, /* so that a mistyped folder is not taken for an empty store */
    LOCATION_CREATE,
    LOCATION_SERVE, /* also waits for a database that is still starting */
};

/* --db; else $JUDGE_DB, unless --data was given; else the SQLite store. */
struct store *location_open(const struct args *args, enum location_use use, struct error *err);
struct store *location_open_sqlite(const struct args *args, enum location_use use,
                                   struct error *err);
