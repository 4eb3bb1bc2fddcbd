/* --help, and the man page, which says the same in roff. */
#include "cli/command/docs.h"

#include "base/strlist.h"
#include "base/system/host.h"

#include <ctype.h>
#include <string.h>

enum { WIDTH = 80, OPTION_COLUMN = 26, COMMAND_COLUMN = 14 };

static const char exit_statuses[] =
    "Exit status: 0 accepted, or nothing wrong found; 1 rejected, or a fault found; 2 bad usage or "
    "bad input; 3 the judge failed.";

/* Writes the text wrapped to WIDTH, with the cursor at `column` and later lines indented by
 * `indent`. An empty line separates paragraphs, and a line that starts with a space is not wrapped.
 */
static void wrap(FILE *out, const char *text, int column, int indent)
{
    while (*text) {
        int length = (int)strcspn(text, column == 0 && *text == ' ' ? "\n" : " \n");
        if (column > indent && column + 1 + length > WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        bool verbatim = *text == ' ';
        text += length;
        if (text[0] == '\n' && text[1] && (verbatim || text[1] == '\n' || text[1] == ' ')) {
            fputs(text[1] == '\n' ? "\n\n" : "\n", out);
            text += strspn(text, "\n");
            column = 0;
        } else {
            text += strspn(text, " \n");
        }
    }
    fputc('\n', out);
}

static void print_entry(FILE *out, const char *label, const char *text, int column)
{
    int used = fprintf(out, "  %s", label);
    if (used + 2 > column)
        used = fprintf(out, "\n") - 1;
    fprintf(out, "%*s", column - used, "");
    wrap(out, text, column, column);
}

static char *option_label(const struct command_option *option)
{
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return xasprintf("%s--%s%s%s", option->letter ? letter : "", option->name,
                     option->value ? " " : "", option->value ? option->value : "");
}

static char *usage_of(const struct command_set *set, const struct command *command)
{
    const char *operands = command->operands ? command->operands : "";
    return xasprintf("%s%s%s%s%s%s", set->name, *command->name ? " " : "", command->name,
                     command->options ? " [OPTIONS]" : "", *operands ? " " : "", operands);
}

static void print_details(FILE *out, const struct command *command)
{
    if (command->options)
        fputs("\nOptions:\n", out);
    EACH_OPTION (command) {
        AUTO_FREE char *label = option_label(option);
        print_entry(out, label, option->help, OPTION_COLUMN);
    }
    AUTO_STRLIST struct strlist examples = {0};
    strlist_split(&examples, command->examples ? command->examples : "", "\n");
    for (size_t i = 0; i < examples.count; i++)
        fprintf(out, "%s  %s\n", i ? "" : "\nExamples:\n", examples.items[i]);
}

static void print_overview(FILE *out, const struct command_set *set)
{
    const struct command *nameless = NULL;
    EACH_COMMAND (set)
        if (!*command->name)
            nameless = command;
    if (nameless)
        fprintf(out, "Usage: %s [OPTIONS]\n", set->name);
    fprintf(out, "%s %s COMMAND [OPTIONS] [ARGUMENTS]\n\n",
            nameless ? "      " : "Usage:", set->name);
    wrap(out, set->description ? set->description : set->summary, 0, 0);
    if (nameless && nameless->description) {
        fputc('\n', out);
        wrap(out, nameless->description, 0, 0);
    }
    if (nameless)
        print_details(out, nameless);
    fputs("\nCommands:\n", out);
    EACH_COMMAND (set)
        if (*command->name)
            print_entry(out, command->name, command->summary, COMMAND_COLUMN);
    print_entry(out, "completion", "Print the completion script for bash or zsh", COMMAND_COLUMN);
    fprintf(out, "\n\"%s COMMAND --help\" tells more, and \"%s --version\" the version.\n",
            set->name, set->name);
    wrap(out, exit_statuses, 0, 0);
}

void command_help(FILE *out, const struct command_set *set, const struct command *command)
{
    if (!command) {
        print_overview(out, set);
        return;
    }
    AUTO_FREE char *usage = usage_of(set, command);
    fprintf(out, "Usage: %s\n\n", usage);
    wrap(out, command->description ? command->description : command->summary, 0, 0);
    print_details(out, command);
}

/* Writes text and a line feed, escaped so that roff takes none of it for a command. */
static void roff(FILE *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && (*at == '.' || *at == '\''))
            fputs("\\&", out);
        if (*at == '\n' && at[1] == '\n')
            fputs("\n.PP", out);
        else if (*at == '\\' || *at == '-')
            fputs(*at == '-' ? "\\-" : "\\e", out);
        else if (*at != '\n' || at[1])
            fputc(*at, out);
    }
    fputc('\n', out);
}

static void roff_entry(FILE *out, const char *label, const char *text)
{
    fputs(".TP\n.B\n", out);
    roff(out, label);
    roff(out, text);
}

static void roff_command(FILE *out, const struct command_set *set, const struct command *command)
{
    AUTO_FREE char *usage = usage_of(set, command);
    fputs(".SS ", out);
    roff(out, usage);
    roff(out, command->description ? command->description : command->summary);
    EACH_OPTION (command) {
        AUTO_FREE char *label = option_label(option);
        roff_entry(out, label, option->help);
    }
    if (command->examples) {
        fputs(".PP\n.EX\n", out);
        roff(out, command->examples);
        fputs(".EE\n", out);
    }
}

void command_manual(FILE *out, const struct command_set *set)
{
    fputs(".TH ", out);
    for (const char *at = set->name; *at; at++)
        fputc(toupper((unsigned char)*at), out);
    fprintf(out, " 1 \"\" \"judge %s\" \"User Commands\"\n.SH NAME\n%s \\- ", JUDGE_VERSION,
            set->name);
    roff(out, set->summary);
    fputs(".SH SYNOPSIS\n.nf\n", out);
    EACH_COMMAND (set) {
        AUTO_FREE char *usage = usage_of(set, command);
        roff(out, usage);
    }
    fprintf(out, "%s completion bash|zsh\n%s \\-\\-help | \\-\\-version\n.fi\n.SH DESCRIPTION\n",
            set->name, set->name);
    roff(out, set->description ? set->description : set->summary);
    fputs(".PP\n", out);
    roff(out, exit_statuses);
    fputs(".SH COMMANDS\n", out);
    EACH_COMMAND (set)
        roff_command(out, set, command);

    AUTO_STRLIST struct strlist variables = {0};
    strlist_split(&variables, set->environment ? set->environment : "", "\n");
    for (size_t i = 0; i < variables.count; i++) {
        char *text = variables.items[i];
        const char *name = strsep(&text, " ");
        if (i == 0)
            fputs(".SH ENVIRONMENT\n", out);
        roff_entry(out, name, text ? text : "");
    }
    fprintf(out, ".SH SEE ALSO\n.BR %s (1),\n.BR judge\\-problem (5)\n",
            strcmp(set->name, "judge") == 0 ? "judged" : "judge");
}
