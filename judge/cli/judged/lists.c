/* Commands that print a list: as the API's JSON, or as a table of its fields. */
#include "base/strlist.h"
#include "base/text/text.h"
#include "cli/judged/commands.h"
#include "server/views.h"

#include <stdio.h>

#define MAX_COLUMNS 10

struct listing {
    store_view *view;
    const char *key, *when_empty;
    const char *columns[MAX_COLUMNS];
};

static const struct listing users = {
    view_users, "users", "there are no users", {"name", "admin", "tokens", "display_name"}};
static const struct listing workers = {
    view_workers,
    "workers",
    "no worker is connected",
    {"name", "version", "connected", "slots", "running", "started_at", "languages"}};
static const struct listing queue = {view_queue,
                                     "queue",
                                     "the queue is empty",
                                     {"id", "kind", "status", "user", "problem", "language",
                                      "submitted_at", "worker", "waiting_reason"}};

static void add_value(struct buffer *out, const json_t *value)
{
    if (json_is_string(value))
        text_escape(json_string_value(value), json_string_length(value), false, out);
    else if (json_is_integer(value))
        buffer_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_boolean(value))
        buffer_puts(out, json_is_true(value) ? "yes" : "no");
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_puts(out, i ? "," : "");
        add_value(out, json_array_get(value, i));
    }
}

static void print_table(const json_t *rows, const char *const *columns)
{
    AUTO_STRLIST struct strlist cells = {0};
    strlist_extend(&cells, columns);
    size_t across = cells.count, widths[MAX_COLUMNS] = {0};
    for (size_t row = 0; row < json_array_size(rows); row++) {
        for (size_t column = 0; column < across; column++) {
            AUTO_BUFFER struct buffer cell = {0};
            add_value(&cell, json_object_get(json_array_get(rows, row), columns[column]));
            strlist_add(&cells, cell.size ? cell.data : "-");
        }
    }
    for (size_t i = 0; across && i < cells.count; i++)
        if (text_width(cells.items[i]) > widths[i % across])
            widths[i % across] = text_width(cells.items[i]);
    for (size_t i = 0; across && i < cells.count; i++) {
        int padding = (int)(widths[i % across] - text_width(cells.items[i])) + 2;
        if ((i + 1) % across)
            printf("%s%*s", cells.items[i], padding, "");
        else
            puts(cells.items[i]);
    }
}

static enum status list(const struct args *args, const struct listing *listing)
{
    struct error err;
    AUTO_STORE struct store *store = location_open(args, LOCATION_EXISTING, &err);
    if (!store)
        return command_fail(&err);
    AUTO_JSON json_t *document = NULL;
    enum store_status status = listing->view(store, &document, &err);
    if (status != STORE_OK)
        return admin_fail(status, &err);
    const json_t *rows = json_object_get(document, listing->key);
    if (args_flag(args, "json"))
        json_print(TAKE(document));
    else if (json_array_size(rows) > 0)
        print_table(rows, listing->columns);
    else
        puts(listing->when_empty);
    return STATUS_OK;
}

static enum status list_users(const struct args *args)
{
    return list(args, &users);
}

static enum status list_workers(const struct args *args)
{
    return list(args, &workers);
}

static enum status list_queue(const struct args *args)
{
    return list(args, &queue);
}

static const struct command_option options[] = {
    {"json", 0, NULL, "print one JSON document"},
    OPTIONS_STORE,
    {0},
};

const struct command users_command = {
    .name = "users",
    .rank = 40,
    .operands = "",
    .summary = "List the users",
    .description = "Shows each user with the number of their valid tokens.",
    .options = options,
    .run = list_users,
};

const struct command workers_command = {
    .name = "workers",
    .rank = 50,
    .operands = "",
    .summary = "List the daemons that grade",
    .description = "Shows each daemon's languages, and how many of its slots are busy.",
    .options = options,
    .run = list_workers,
};

const struct command queue_command = {
    .name = "queue",
    .rank = 60,
    .operands = "",
    .summary = "List what is running and waiting",
    .description = "Shows the running jobs, then the waiting in their order, up to 1,000 in all. A "
                   "job that no connected worker can take says why.",
    .options = options,
    .run = list_queue,
};
