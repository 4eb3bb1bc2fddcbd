/* Parsing and dispatch. Options are matched by their whole name, never by a prefix as getopt_long
 * would, so that adding one cannot break a script. */
#include "cli/command/command.h"

#include "base/strlist.h"
#include "base/system/host.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "cli/command/docs.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

struct given_option {
    const struct command_option *option;
    const char *value;
};

static void args_free(struct args *args)
{
    free(args->operands);
    free(args->given);
}

static const struct command *find_command(const struct command_set *set, const char *name)
{
    EACH_COMMAND (set)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static bool unknown_word(const char *noun, const char *word, const struct strlist *known,
                         struct error *err)
{
    const char *nearest = text_nearest(word, strlist_vector(known));
    if (nearest)
        return error_set(err, FAULT_REQUEST, "unknown %s \"%s\"; did you mean \"%s\"?", noun, word,
                         nearest);
    return error_set(err, FAULT_REQUEST, "unknown %s \"%s\"", noun, word);
}

/* Finds the option that `word` names. *attached is its value if the word holds that too. */
static const struct command_option *find_option(const struct command *command, const char *word,
                                                const char **attached, struct error *err)
{
    bool is_long = word[1] == '-';
    AUTO_FREE char *name = xmemdup(word, is_long ? strcspn(word, "=") : 2);
    const char *rest = word + strlen(name);
    *attached = *rest ? rest + (*rest == '=') : NULL;
    AUTO_STRLIST struct strlist known = {0};
    EACH_OPTION (command) {
        if (is_long ? strcmp(name + 2, option->name) == 0 : name[1] == option->letter)
            return option;
        strlist_addf(&known, "--%s", option->name);
    }
    unknown_word("option", is_long ? name : word, &known, err);
    return NULL;
}

static bool parse(char **words, struct args *args, bool *wants_help, struct error *err)
{
    const struct command *command = args->command;
    for (bool options_ended = false; *words; words++) {
        const char *word = *words, *value;
        if (options_ended || word[0] != '-' || !word[1]) {
            *ARRAY_PUSH(args->operands, args->operand_count) = word;
            continue;
        }
        if ((options_ended = strcmp(word, "--") == 0))
            continue;
        if ((*wants_help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0))
            return true;
        const struct command_option *option = find_option(command, word, &value, err);
        if (!option)
            return false;
        if (!option->value && value)
            return error_set(err, FAULT_REQUEST, "--%s takes no value", option->name);
        if (option->value && !value && !(value = *++words))
            return error_set(err, FAULT_REQUEST, "--%s needs a value: %s", option->name,
                             option->value);
        *ARRAY_PUSH(args->given, args->given_count) =
            (struct given_option){option, value ? value : ""};
    }
    if (args->operand_count < command->min_operands)
        return error_set(err, FAULT_REQUEST, "expected %s", command->operands);
    if (args->operand_count > command->max_operands && args->operands)
        return error_set(err, FAULT_REQUEST, "unexpected argument \"%s\"",
                         args->operands[command->max_operands]);
    return true;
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
    unknown_word("command", word, &known, &err);
    return bad_usage(set, "", &err);
}

static enum status run_command(const struct command_set *set, const struct command *command,
                               char **words)
{
    struct error err;
    SCOPED(args_free) struct args args = {.command = command};
    bool wants_help = false;
    if (!parse(words, &args, &wants_help, &err))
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
    return x->rank != y->rank ? x->rank - y->rank : strcmp(x->name, y->name);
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

const char *args_value_at(const struct args *args, const char *name, size_t index)
{
    for (size_t i = 0; i < args->given_count; i++)
        if (strcmp(args->given[i].option->name, name) == 0 && index-- == 0)
            return args->given[i].value;
    return NULL;
}

const char *args_value(const struct args *args, const char *name)
{
    for (size_t i = args->given_count; i-- > 0;)
        if (strcmp(args->given[i].option->name, name) == 0)
            return args->given[i].value;
    return NULL;
}

bool args_flag(const struct args *args, const char *name)
{
    return args_value(args, name) != NULL;
}

bool args_integer(const struct args *args, const char *name, int64_t min, int64_t max, int64_t *out,
                  struct error *err)
{
    const char *text = args_value(args, name), *problem = NULL;
    if (!text)
        return true;
    int64_t value = strtonum(text, min, max, &problem);
    if (problem)
        return error_set(err, FAULT_REQUEST, "--%s: \"%s\" is not a whole number from %lld to %lld",
                         name, text, (long long)min, (long long)max);
    *out = value;
    return true;
}

bool args_duration(const struct args *args, const char *name, int64_t *ms, struct error *err)
{
    const char *text = args_value(args, name);
    return !text || units_parse_duration(text, ms, err) || error_wrap(err, "--%s", name);
}

bool args_size(const struct args *args, const char *name, int64_t *bytes, struct error *err)
{
    const char *text = args_value(args, name);
    return !text || units_parse_size(text, bytes, err) || error_wrap(err, "--%s", name);
}
