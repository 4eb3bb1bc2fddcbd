/* What is written from a command table: help, the man page and shell completion. */
#pragma once

#include "cli/command/command.h"

#include <stdio.h>

/* Of one command, or of the whole program if `command` is NULL. */
void command_help(FILE *out, const struct command_set *set, const struct command *command);
void command_manual(FILE *out, const struct command_set *set);
/* False for a shell other than "bash" and "zsh". */
bool command_completion(FILE *out, const struct command_set *set, const char *shell);

/* Loops that declare `command` and `option`. */
#define EACH_COMMAND(set)                                                                          \
    for (const struct command *const *at_ = (set)->commands, *command; (command = *at_); at_++)
#define EACH_OPTION(of)                                                                            \
    for (const struct command_option *option = (of)->options; option && option->name; option++)
