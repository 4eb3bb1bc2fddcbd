/* Picks the command that was asked for, and runs it. */
#include "cli/command/command.h"

#include "base/strlist.h"
#include "base/system/host.h"
#include "base/text/terminal.h"
#include "cli/command/docs.h"
#include "cli/command/parse.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const struct command *find_command(const struct command_set *set, const char *name)
{
    EACH_COMMAND (set)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static enum status bad_usage(const struct command_set *set, const char *command,
                             const struct error *err)
{
    terminal_note("%s\nTry \"%s %s%s--help\".", err->message, set->name, command,
                  *command ? " " : "");
    return STATUS_USAGE;
}

static enum status unknown_command(const struct command_set *set, const char *word)
{
    AUTO_STRLIST struct strlist known = {0};
    EACH_COMMAND (set)
        strlist_add(&known, command->name);
    struct error err;
    fail_unknown_word("command", word, &known, &err);
    return bad_usage(set, "", &err);
}

static enum status run_command(const struct command_set *set, const struct command *command,
                               char **words)
{
    struct error err;
    SCOPED(args_free) struct args args = {.command = command};
    bool wants_help = false;
    if (!args_parse(words, &args, &wants_help, &err))
        return bad_usage(set, command->name, &err);
    if (!wants_help)
        return command->run(&args);
    command_help(stdout, set, *command->name ? command : NULL);
    return STATUS_OK;
}

static enum status dispatch(const struct command_set *set, char **words)
{
    const char *first = words[0] ? words[0] : "", *second = words[0] ? words[1] : NULL;
    const struct command *named = *first ? find_command(set, first) : NULL;
    const struct command *nameless = find_command(set, "");
    if (named)
        return run_command(set, named, words + 1);

    if (strcmp(first, "--version") == 0 || strcmp(first, "version") == 0) {
        printf("%s %s\n", set->name, JUDGE_VERSION);
    } else if (vector_contains((const char *[]){"--help", "-h", "help", NULL}, first)) {
        if (second && !find_command(set, second))
            return unknown_command(set, second);
        command_help(stdout, set, second ? find_command(set, second) : NULL);
    } else if (strcmp(first, "manual") == 0) {
        command_manual(stdout, set);
    } else if (strcmp(first, "completion") == 0) {
        if (!second || !command_completion(stdout, set, second))
            return bad_usage(set, "", &(struct error){.message = "completion takes bash or zsh"});
    } else if (nameless && (!words[0] || first[0] == '-')) {
        return run_command(set, nameless, words);
    } else if (words[0]) {
        return unknown_command(set, first);
    } else {
        command_help(stderr, set, NULL);
        return STATUS_USAGE;
    }
    return STATUS_OK;
}

static int by_rank(const void *a, const void *b)
{
    const struct command *x = *(const struct command *const *)a;
    const struct command *y = *(const struct command *const *)b;
    if (x->rank != y->rank)
        return x->rank - y->rank;
    return strcmp(x->name, y->name);
}

int command_main(const struct command_set *set, int argc, char **argv)
{
    /* An ignored SIGCHLD is inherited, and would make every wait for a child fail. */
    signal(SIGCHLD, SIG_DFL);

    size_t count = 0;
    while (set->commands[count])
        count++;
    AUTO_FREE const struct command **ranked = xcalloc(count + 1, sizeof(void *));
    memcpy(ranked, set->commands, count * sizeof(void *));
    qsort(ranked, count, sizeof(void *), by_rank);
    struct command_set sorted = *set;
    sorted.commands = ranked;

    enum status status = dispatch(&sorted, argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_note("cannot write the output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)status;
}

enum status command_fail(const struct error *err)
{
    terminal_note("%s", err->message);
    return err->fault == FAULT_JUDGE ? STATUS_FAILED : STATUS_USAGE;
}
