#include "cli/judge/common.h"

#include "base/text/text.h"
#include "base/text/units.h"
#include "problem/catalog.h"
#include "report/problem_json.h"
#include "report/result_text.h"

enum { COLUMN_ID, COLUMN_ALIASES, COLUMN_TIME, COLUMN_MEMORY, COLUMN_TESTS, COLUMN_TITLE, COLUMNS };

static void add_row(const struct problem *problem, struct strlist *cells)
{
    AUTO_FREE char *aliases = vector_join(problem->aliases, ", ");
    int64_t time_ms = problem->limits.time_ms;
    strlist_add(cells, problem->id);
    strlist_add(cells, *aliases ? aliases : "-");
    strlist_add(cells, time_ms ? units_duration(time_ms).text : "auto");
    strlist_add(cells, units_size(problem->limits.memory_bytes).text);
    strlist_addf(cells, "%zu", problem->test_count);
    strlist_add(cells, problem->title);
}

static void print_table(const struct catalog *catalog)
{
    static const char *const headings[COLUMNS + 1] = {"ID",     "ALIASES", "TIME",
                                                      "MEMORY", "TESTS",   "TITLE"};
    AUTO_STRLIST struct strlist cells = {0};
    strlist_extend(&cells, headings);
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->entries[i].problem)
            add_row(catalog->entries[i].problem, &cells);

    size_t widths[COLUMNS] = {0};
    for (size_t i = 0; i < cells.count; i++) {
        AUTO_FREE char *shown = text_printable(cells.items[i]);
        if (i % COLUMNS != COLUMN_TITLE && text_width(shown) + 2 > widths[i % COLUMNS])
            widths[i % COLUMNS] = text_width(shown) + 2;
    }
    fputs(terminal_style(stdout, STYLE_BOLD), stdout);
    for (size_t i = 0; i < cells.count; i++) {
        report_padded(stdout, cells.items[i], widths[i % COLUMNS]);
        if (i % COLUMNS == COLUMN_TITLE)
            printf("%s\n", i < COLUMNS ? terminal_style(stdout, STYLE_PLAIN) : "");
    }
}

static void print_ids(const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        if (catalog->entries[i].problem) {
            report_padded(stdout, catalog->entries[i].id, 0);
            putchar('\n');
        }
    }
}

static void print_json(const struct catalog *catalog)
{
    json_t *problems = json_array(), *broken = json_array();
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_entry *entry = &catalog->entries[i];
        if (entry->problem)
            json_array_append_new(problems, problem_summary_to_json(entry->problem));
        else
            json_array_append_new(broken, json_pack("{so so so}", "id", json_text(entry->id),
                                                    "path", json_text(entry->path), "error",
                                                    json_text(entry->error)));
    }
    json_print(json_pack("{so so}", "problems", problems, "broken", broken));
}

static enum status run(const struct args *args)
{
    SCOPED(catalog_free) struct catalog catalog = {0};
    AUTO_STRLIST struct strlist dirs = {0};
    struct error err;
    for (size_t i = 0; i < args->operand_count; i++)
        if (!catalog_add_dir(&catalog, args->operands[i], &err))
            return command_fail(&err);
    if (args->operand_count == 0)
        catalog_default_dirs(&dirs);

    bool faulty = false;
    for (size_t i = 0; i < dirs.count; i++) {
        if (!catalog_add_dir(&catalog, dirs.items[i], &err)) {
            terminal_note("cannot list the problems in %s", err.message);
            faulty = true;
        }
    }
    if (args_flag(args, "json"))
        print_json(&catalog);
    else if (args_flag(args, "ids"))
        print_ids(&catalog);
    else
        print_table(&catalog);

    fflush(stdout);
    AUTO_STRLIST struct strlist warnings = {0};
    catalog_explain_skipped(&catalog, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        terminal_note("warning: %s", warnings.items[i]);
    for (size_t i = 0; i < catalog.count; i++) {
        if (catalog.entries[i].error) {
            terminal_note("cannot load %s: %s", catalog.entries[i].id, catalog.entries[i].error);
            faulty = true;
        }
    }
    return faulty ? STATUS_REJECTED : STATUS_OK;
}

const struct command cmd_list = {
    .name = "list",
    .rank = 30,
    .operands = "[DIR...]",
    .summary = "List the problems",
    .description =
        "Lists the problems in the given folders; without any, those in the folders of "
        "$JUDGE_PROBLEMS (parted by colons) and the bundled ones.\n\n"
        "A problem that cannot be loaded is reported after the rest, and the exit status is 1.",
    .examples = "judge list\n"
                "judge list ~/course/problems --json",
    .options =
        (const struct command_option[]){
            {"ids", 0, NULL, "print only the ids, one a line"},
            OPTION_JSON,
            {0},
        },
    .max_operands = SIZE_MAX,
    .run = run,
};
