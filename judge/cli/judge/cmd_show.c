#include "cli/judge/common.h"

#include "base/text/text.h"
#include "base/text/units.h"
#include "input/signature.h"
#include "report/problem_json.h"
#include "report/result_text.h"

#include <stdlib.h>
#include <string.h>

static const char *locale_language(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return value;
    }
    return "en";
}

static void print_heading(const char *text)
{
    fputs(terminal_style(stdout, STYLE_BOLD), stdout);
    report_padded(stdout, text, 0);
    printf("%s\n", terminal_style(stdout, STYLE_PLAIN));
}

static void print_fact(const char *label, const char *text)
{
    if (!text || !*text)
        return;
    printf("  %s%-12s%s", terminal_style(stdout, STYLE_DIM), label,
           terminal_style(stdout, STYLE_PLAIN));
    report_padded(stdout, text, 0);
    putchar('\n');
}

static void print_groups(const json_t *groups)
{
    size_t i;
    const json_t *group;
    json_array_foreach (groups, i, group) {
        const json_t *points = json_object_get(group, "points");
        AUTO_BUFFER struct buffer text = {0};
        buffer_puts(&text, json_get_text(group, "name", ""));
        if (json_is_number(points))
            buffer_printf(&text, ": %g points", json_number_value(points));
        print_fact(i == 0 ? "groups" : "", buffer_text(&text));
    }
}

static void print_facts(const struct problem *problem, const json_t *document)
{
    const struct problem_limits *limits = &problem->limits;
    AUTO_FREE char *aliases = vector_join(problem->aliases, ", ");
    AUTO_FREE char *languages = vector_join(problem->languages, ", ");
    AUTO_FREE char *tests = xasprintf("%zu", problem->test_count);
    print_fact("id", problem->id);
    print_fact("aliases", aliases);
    print_fact("time", limits->time_ms ? units_duration(limits->time_ms).text
                                       : "derived from the accepted examples");
    print_fact("memory", units_size(limits->memory_bytes).text);
    print_fact("tests", tests);
    print_groups(json_object_get(document, "groups"));
    print_fact("input file", problem->input_name);
    print_fact("output file", problem->output_name);
    print_fact("judged by", json_get_text(document, "comparison", NULL));
    print_fact("function", json_get_text(document, "signature", NULL));
    print_fact("stdin", problem->signature ? problem->signature->stdin_text : NULL);
    print_fact("languages", languages);
}

/* Markdown reads well as it is; only its headings are made to stand out. */
static void print_markdown(const char *markdown)
{
    bool in_code = false;
    putchar('\n');
    for (const char *at = markdown; *at;) {
        AUTO_FREE char *line = xmemdup(at, strcspn(at, "\n"));
        at += strlen(line) + (at[strlen(line)] == '\n');
        in_code ^= text_starts_with(line, "```");
        if (!in_code && *line == '#' && line[strspn(line, "#")] == ' ') {
            print_heading(line);
        } else {
            terminal_puts(stdout, line);
            putchar('\n');
        }
    }
}

static void print_source(const struct statement *statement)
{
    print_fact("statement", statement->path);
    if (statement->tex) {
        putchar('\n');
        terminal_puts(stdout, statement->tex);
    }
    if (statement->appendix)
        terminal_puts(stdout, statement->appendix);
}

static void print_files(const char *label, const json_t *files)
{
    size_t i;
    const json_t *file;
    json_array_foreach (files, i, file)
        report_file_block(stdout, label, json_get_text(file, "name", ""),
                          json_get_text(file, "text", ""));
}

static void print_sample(const struct problem *problem, const json_t *sample)
{
    report_block(stdout, "call", json_get_text(sample, "call", NULL));
    report_block(stdout, "gives", json_get_text(sample, "returns", NULL));
    report_block(stdout, "command", json_get_text(sample, "command", NULL));
    print_files("given", json_object_get(sample, "files"));
    report_file_block(stdout, "input", problem->input_name,
                      json_get_text(sample, "input", "(made by a generator)"));
    if (!json_is_true(json_object_get(sample, "output_ignored")))
        report_file_block(
            stdout, "answer", problem->output_name,
            json_get_text(sample, "answer", "(made by the reference: see judge solve)"));
    print_files("expected", json_object_get(sample, "expect_files"));
    AUTO_FREE char *exit_code = xasprintf("%d", (int)json_get_integer(sample, "exit_code"));
    if (strcmp(exit_code, "0") != 0)
        report_block(stdout, "exit code", exit_code);
    if (json_is_true(json_object_get(sample, "truncated")))
        puts("  (cut short)");
}

static void print_samples(const struct problem *problem, const json_t *samples)
{
    size_t i;
    const json_t *sample;
    json_array_foreach (samples, i, sample) {
        AUTO_FREE char *heading = xasprintf("## Sample %zu", i + 1);
        putchar('\n');
        print_heading(heading);
        putchar('\n');
        print_sample(problem, sample);
    }
}

static void print_problem(const struct problem *problem, const char *asked)
{
    const struct statement *statement =
        problem_statement(problem, asked ? asked : locale_language());
    if (asked && statement && strncasecmp(asked, statement->language, 2) != 0)
        terminal_note("%s has no statement in \"%s\"; this is the one in \"%s\"", problem->id,
                      asked, statement->language);
    print_heading(statement && statement->title ? statement->title : problem->title);

    AUTO_JSON json_t *document = problem_to_json(problem);
    print_facts(problem, document);
    /* A language may have a title and no text of its own. */
    for (size_t i = 0;
         statement && !statement->path && !statement->markdown && i < problem->statement_count; i++)
        statement = &problem->statements[i];
    if (statement && statement->markdown)
        print_markdown(statement->markdown);
    else if (statement)
        print_source(statement);
    print_samples(problem, json_object_get(document, "samples"));
}

static enum status run(const struct args *args)
{
    struct error err;
    SCOPED(problem_release) struct problem *problem = cli_problem(args, args->operands[0], &err);
    if (!problem)
        return command_fail(&err);
    if (args_flag(args, "json"))
        json_print(problem_to_json(problem));
    else
        print_problem(problem, args_value(args, "lang"));
    return STATUS_OK;
}

const struct command cmd_show = {
    .name = "show",
    .rank = 35,
    .operands = "PROBLEM",
    .summary = "Print a problem's statement, limits and samples",
    .description = "PROBLEM is an id, an alias or a path. The statement is in the language of your "
                   "locale if the problem has it, and otherwise in English. --json holds every "
                   "language.",
    .examples = "judge show shark\n"
                "judge show 13549 --lang ko",
    .options =
        (const struct command_option[]){
            {"lang", 0, "en|ko", "the language of the statement"},
            OPTION_ENCODING,
            OPTION_JSON,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
