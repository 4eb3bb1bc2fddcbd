/* Copying one store into another, table by table. */
#include "store/store.h"

#include "base/buffer.h"
#include "base/strlist.h"
#include "store/sql/backend.h"

#include <inttypes.h>
#include <string.h>

struct table {
    const char *name;
    /* Each is NAME:TYPE, with i, r, t or b for an enum sql_type. */
    const char *columns;
    size_t key_count; /* the first columns are the primary key */
    int64_t batch;    /* rows held in memory at once */
};

/* Workers, their leases and their progress belong to running daemons and stay behind. */
static const struct table tables[] = {
    {"users", "name:t display_name:t admin:i created_at:i", 1, 1000},
    {"tokens", "hash:t owner:t created_at:i", 1, 1000},
    {"problems", "id:t version:t bundle:t", 1, 1000},
    {"problem_languages", "problem:t language:t", 2, 1000},
    {"files", "hash:t size:i used_at:i", 1, 1000},
    {"file_chunks", "file:t number:i data:b", 2, 16},
    {"problem_files", "problem:t file:t", 2, 1000},
    {"jobs",
     "id:i kind:t owner:t problem:t language:t filename:t submitted_at:i rounds:i finished_at:i"
     " problem_version:t verdict:t accepted:i score:r max_score:r time_ms:i memory_kib:i",
     1, 1000},
    {"requests", "job:i style:t with_reference:i seed:i budget_ms:i input:b source:b", 1, 16},
    {"idempotency_keys", "owner:t name:t request_hash:t job:i", 2, 1000},
    {"queue", "job:i lane:t turn:i problem:t language:t queued_at:i attempt:i crashes:i losses:i",
     1, 1000},
    {"results", "job:i round:i worker:t problem_version:t finished_at:i document:t", 2, 64},
    {"entries", "owner:t problem:t submissions:i", 2, 1000},
    {"tallies", "verdict:t shard:i total:i", 2, 1000},
};

struct table_copy {
    const char *first_sql, *next_sql, *insert_sql;
    enum sql_type *types;
    size_t column_count;
};

static struct table_copy plan_copy(struct arena *arena, const struct table *table)
{
    static const char letters[] = {
        [SQL_INTEGER] = 'i', [SQL_REAL] = 'r', [SQL_TEXT] = 't', [SQL_BLOB] = 'b', 0};
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, table->columns, " :");

    struct table_copy copy = {0};
    const char *names = "", *places = "", *key = "", *key_places = "";
    for (size_t i = 0; i < words.count / 2; i++) {
        *ARENA_PUSH(arena, copy.types, copy.column_count) =
            (enum sql_type)(strchr(letters, words.items[2 * i + 1][0]) - letters);
        names = arena_printf(arena, "%s%s%s", names, i ? ", " : "", words.items[2 * i]);
        places = arena_printf(arena, "%s%s$%zu", places, i ? ", " : "", i + 1);
        if (i < table->key_count) {
            key = names;
            key_places = places;
        }
    }
    const char *select = arena_printf(arena, "SELECT %s FROM %s", names, table->name);
    const char *order = arena_printf(arena, "ORDER BY %s LIMIT %" PRId64, key, table->batch);
    copy.first_sql = arena_printf(arena, "%s %s", select, order);
    copy.next_sql = arena_printf(arena, "%s WHERE (%s) > (%s) %s", select, key, key_places, order);
    copy.insert_sql =
        arena_printf(arena, "INSERT INTO %s (%s) VALUES (%s)", table->name, names, places);
    return copy;
}

static void copy_table(struct tx *from, struct tx *to, const struct table *table)
{
    struct table_copy copy = plan_copy(&to->scratch, table);
    tx_run(to, arena_printf(&to->scratch, "DELETE FROM %s", table->name), NO_VALUES);

    struct rows rows = tx_rows(from, copy.first_sql, NO_VALUES);
    while (rows.count > 0 && tx_ok(to)) {
        for (size_t i = 0; i < rows.count; i++) {
            for (size_t column = 0; column < copy.column_count; column++)
                rows.items[i][column].type = copy.types[column]; /* a null has none of its own */
            tx_run(to, copy.insert_sql, (struct sql_values){rows.items[i], copy.column_count});
        }
        tx_rows(to, "SELECT 1", NO_VALUES); /* waits for the batch to be taken */

        struct arena done = from->scratch; /* holds the key to go on from */
        from->scratch = (struct arena){0};
        struct sql_values last = {rows.items[rows.count - 1], table->key_count};
        rows = tx_rows(from, copy.next_sql, last);
        arena_free(&done);
    }
}

static struct store_copied count_contents(struct tx *tx)
{
    return (struct store_copied){
        .jobs = tx_integer(tx, "SELECT count(*) FROM jobs", NO_VALUES),
        .users = tx_integer(tx, "SELECT count(*) FROM users", NO_VALUES),
        .problems = tx_integer(tx, "SELECT count(*) FROM problems", NO_VALUES),
    };
}

bool store_copy(struct store *from, struct store *to, struct store_copied *copied,
                struct error *err)
{
    if (strcmp(from->name, to->name) == 0)
        return error_set(err, FAULT_REQUEST, "%s cannot be copied into itself", from->name);
    if (from->backend->is_served && from->backend->is_served(from))
        return error_set(err, FAULT_REQUEST, "a daemon is using %s: stop it first", from->name);

    struct error read_error;
    struct tx reading, writing;
    tx_begin(&reading, from, TX_READ, NULL, &read_error);
    tx_begin(&writing, to, TX_DURABLE, NULL, err);
    tx_lock(&writing, "files", "");
    struct store_copied present = count_contents(&writing);
    if (present.jobs > 0 || present.users > 0)
        tx_fail(&writing, STORE_CONFLICT,
                "%s already has submissions or users: use an empty database", to->name);

    for (size_t i = 0; i < COUNT_OF(tables); i++)
        copy_table(&reading, &writing, &tables[i]);
    if (to->backend->resume_serials_sql)
        tx_run(&writing, to->backend->resume_serials_sql, NO_VALUES);
    *copied = count_contents(&writing);
    writing.changed_anything = true;
    if (tx_end(&reading) != STORE_OK)
        tx_fail(&writing, STORE_FAILED, "%s: %s", from->name, read_error.message);
    return tx_end(&writing) == STORE_OK;
}
