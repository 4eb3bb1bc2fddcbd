#include "cli/command/parse.h"

#include "base/text/text.h"
#include "base/text/units.h"
#include "cli/command/docs.h"

#include <bsd/stdlib.h>
#include <getopt.h>
#include <string.h>

/* What getopt_long returns. A long option gives FIRST_LONG plus its place in the command's table.
 */
enum { OPERAND = 1, BAD_OPTION = '?', MISSING_VALUE = ':', FIRST_LONG = 256 };

struct given_option {
    const struct command_option *option;
    const char *value;
};

/* A command's options in the form that getopt_long takes. */
struct getopt_tables {
    struct buffer letters;
    struct option *names;
};

static struct getopt_tables getopt_tables_for(const struct command *command)
{
    struct getopt_tables tables = {0};
    /* "-" has operands returned where they stand, so that options may follow them even if
     * POSIXLY_CORRECT is set. ":" turns getopt's own messages off. */
    buffer_puts(&tables.letters, "-:");
    size_t count = 0;
    EACH_OPTION (command) {
        *ARRAY_PUSH(tables.names, count) = (struct option){
            .name = option->name,
            .has_arg = option->value ? required_argument : no_argument,
            .val = FIRST_LONG + (int)(option - command->options),
        };
        if (option->letter)
            buffer_printf(&tables.letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    *ARRAY_PUSH(tables.names, count) = (struct option){0};
    return tables;
}

static void getopt_tables_free(struct getopt_tables *tables)
{
    buffer_free(&tables->letters);
    free(tables->names);
}

bool fail_unknown_word(const char *noun, const char *word, const struct strlist *known,
                       struct error *err)
{
    const char *nearest = text_nearest(word, strlist_vector(known));
    if (nearest)
        return error_set(err, FAULT_REQUEST, "unknown %s \"%s\"; did you mean \"%s\"?", noun, word,
                         nearest);
    return error_set(err, FAULT_REQUEST, "unknown %s \"%s\"", noun, word);
}

/* The option that getopt_long found in `word`, or NULL. That function also takes any prefix of a
 * name, which is refused here: a script that used one would break when an option is added. */
static const struct command_option *find_option(const struct command *command, int code,
                                                const char *word, struct error *err)
{
    bool is_long = text_starts_with(word, "--");
    AUTO_FREE char *typed = xmemdup(word, is_long ? strcspn(word, "=") : strlen(word));
    if (code >= FIRST_LONG) {
        const struct command_option *option = &command->options[code - FIRST_LONG];
        if (strcmp(typed + strlen("--"), option->name) == 0)
            return option;
    }
    AUTO_STRLIST struct strlist known = {0};
    EACH_OPTION (command) {
        if (!is_long && code == option->letter)
            return option;
        strlist_addf(&known, "--%s", option->name);
    }
    fail_unknown_word("option", typed, &known, err);
    return NULL;
}

/* Takes what getopt_long has just returned for `word`, with its globals optarg and optopt. */
static bool add_option(struct args *args, int code, const char *word, struct error *err)
{
    bool refused = code == BAD_OPTION || code == MISSING_VALUE;
    const struct command_option *option =
        find_option(args->command, refused ? optopt : code, word, err);
    if (!option)
        return false;
    if (code == BAD_OPTION)
        return error_set(err, FAULT_REQUEST, "--%s takes no value", option->name);
    if (code == MISSING_VALUE)
        return error_set(err, FAULT_REQUEST, "--%s needs a value: %s", option->name, option->value);
    const char *value = option->value ? optarg : "";
    if (value == word + strlen("-j") && *value == '=') /* -j=4 is -j4 */
        value++;
    *ARRAY_PUSH(args->given, args->given_count) = (struct given_option){option, value};
    return true;
}

static bool check_operand_count(const struct args *args, struct error *err)
{
    const struct command *command = args->command;
    if (args->operand_count < command->min_operands)
        return error_set(err, FAULT_REQUEST, "expected %s", command->operands);
    if (args->operand_count > command->max_operands && args->operands)
        return error_set(err, FAULT_REQUEST, "unexpected argument \"%s\"",
                         args->operands[command->max_operands]);
    return true;
}

bool args_parse(char **words, struct args *args, bool *wants_help, struct error *err)
{
    AUTO_FREE char **argv = NULL;
    size_t argc = 0;
    *ARRAY_PUSH(argv, argc) = (char *)args->command->name;
    for (; *words; words++)
        *ARRAY_PUSH(argv, argc) = *words;

    SCOPED(getopt_tables_free) struct getopt_tables tables = getopt_tables_for(args->command);
    size_t next = 1;
    optind = 0; /* starts getopt_long afresh */
    while (next < argc) {
        const char *word = argv[next];
        *wants_help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
        if (*wants_help)
            return true;
        int code = getopt_long((int)argc, argv, tables.letters.data, tables.names, NULL);
        next = (size_t)optind;
        if (code == -1) /* the word was "--" */
            break;
        if (code == OPERAND)
            *ARRAY_PUSH(args->operands, args->operand_count) = word;
        else if (!add_option(args, code, word, err))
            return false;
    }
    for (; next < argc; next++)
        *ARRAY_PUSH(args->operands, args->operand_count) = argv[next];
    return check_operand_count(args, err);
}

void args_free(struct args *args)
{
    free(args->operands);
    free(args->given);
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
    if (text && !units_parse_duration(text, ms, err))
        return error_wrap(err, "--%s", name);
    return true;
}

bool args_size(const struct args *args, const char *name, int64_t *bytes, struct error *err)
{
    const char *text = args_value(args, name);
    if (text && !units_parse_size(text, bytes, err))
        return error_wrap(err, "--%s", name);
    return true;
}
