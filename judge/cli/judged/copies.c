/* Commands that copy the whole store. */
#include "base/text/terminal.h"
#include "cli/judged/commands.h"

#include <inttypes.h>

static enum status back_up(const struct args *args)
{
    struct error err;
    AUTO_STORE struct store *store = location_open(args, LOCATION_EXISTING, &err);
    if (!store || !store_backup(store, args->operands[0], &err))
        return command_fail(&err);
    terminal_note("copied %s to %s", store_name(store), args->operands[0]);
    return STATUS_OK;
}

const struct command backup_command = {
    .name = "backup",
    .rank = 90,
    .operands = "FILE",
    .summary = "Copy a SQLite store, even while it is in use",
    .description =
        "FILE holds every submission, result, user and problem, and appears whole or not "
        "at all. To restore it, put it in an empty folder as " STORE_FILE_NAME " and "
        "start judged with that folder as --data. For PostgreSQL use pg_dump.",
    .examples = "judged backup judge-monday.db",
    .options = (const struct command_option[]){OPTIONS_STORE, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = back_up,
};

static bool copy_to_database(const struct args *args, struct error *err)
{
    const char *url = args_value(args, "db") ? args_value(args, "db") : location_environment();
    if (!url || !store_is_url(url))
        return error_set(err, FAULT_REQUEST, "name the new database with --db postgresql://...");
    AUTO_STORE struct store *from = location_open_sqlite(args, LOCATION_EXISTING, err);
    AUTO_STORE struct store *to = from ? store_open(url, err) : NULL;
    struct store_copied copied;
    if (!to || !store_copy(from, to, &copied, err))
        return false;
    printf("copied %" PRId64 " jobs, %" PRId64 " users and %" PRId64 " problems to %s\n",
           copied.jobs, copied.users, copied.problems, store_name(to));
    return true;
}

static enum status migrate(const struct args *args)
{
    struct error err;
    return copy_to_database(args, &err) ? STATUS_OK : command_fail(&err);
}

const struct command migrate_command = {
    .name = "migrate",
    .rank = 100,
    .operands = "",
    .summary = "Move a SQLite store into PostgreSQL",
    .description = "Copies the whole store in --data into the empty database --db, in one "
                   "transaction. Ids and tokens stay valid. Stop the daemon first, and start it "
                   "again with --db. The SQLite file is left in place.",
    .examples = "judged migrate --data /var/lib/judge --db postgresql://judge@db/judge",
    .options = (const struct command_option[]){OPTIONS_STORE, {0}},
    .run = migrate,
};
