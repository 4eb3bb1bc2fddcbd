/* Commands and their options as data. Parsing, --help, man pages and shell completion all come from
 * these tables. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum status {
    STATUS_OK,       /* accepted, or nothing wrong found */
    STATUS_REJECTED, /* rejected, or a fault found */
    STATUS_USAGE,    /* bad usage or bad input */
    STATUS_FAILED,   /* the judge failed */
};

struct command_option {
    const char *name; /* without the dashes */
    char letter;      /* the short form, or 0 */
    /* The value's name in help, or NULL for a flag. FILE, DIR and PROBLEM are completed by shells,
     * as are the words of a|b|c. */
    const char *value;
    const char *help;
};

struct args;

struct command {
    const char *name;        /* "" for what a program does when given no command */
    int rank;                /* help lists commands by rising rank */
    const char *operands;    /* such as "PROBLEM FILE"; "" for none */
    const char *summary;     /* one line, no full stop */
    const char *description; /* paragraphs parted by an empty line; wrapped when shown */
    const char *examples;    /* a command a line, or NULL */
    const struct command_option *options; /* ends with a NULL name; or NULL */
    size_t min_operands, max_operands;
    enum status (*run)(const struct args *args);
};

struct command_set {
    const char *name; /* of the executable */
    const char *summary;
    const char *description;
    const struct command *const *commands; /* NULL-ended */
    const char *environment; /* for the man page: "NAME what it sets", one a line; or NULL */
};

struct args {
    const struct command *command;
    const char **operands;
    size_t operand_count;
    struct given_option *given;
    size_t given_count;
};

/* The whole of a main(): picks the command, parses, runs it. Also answers --help, --version,
 * `help COMMAND`, `completion bash|zsh` and `manual`. */
int command_main(const struct command_set *set, int argc, char **argv);
/* Reports the error on stderr and returns the status for its fault. */
enum status command_fail(const struct error *err);

bool args_flag(const struct args *args, const char *name);
const char *args_value(const struct args *args, const char *name); /* the last given, or NULL */
/* For an option that may be repeated: its value number `index`, from 0, or NULL past the last. */
const char *args_value_at(const struct args *args, const char *name, size_t index);
/* Each leaves *out alone when the option is absent. */
bool args_integer(const struct args *args, const char *name, int64_t min, int64_t max, int64_t *out,
                  struct error *err);
bool args_duration(const struct args *args, const char *name, int64_t *ms, struct error *err);
bool args_size(const struct args *args, const char *name, int64_t *bytes, struct error *err);
