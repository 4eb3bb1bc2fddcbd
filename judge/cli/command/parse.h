/* A command's words as options and operands. */
#pragma once

#include "base/strlist.h"
#include "cli/command/command.h"

/* Fills in *args, whose `command` is set, from the NULL-ended words that follow the command's name.
 * At --help it stops and sets *wants_help. It uses getopt's globals, so one thread at a time. */
bool args_parse(char **words, struct args *args, bool *wants_help, struct error *err);
void args_free(struct args *args);
/* Fails with `unknown NOUN "WORD"`, and suggests the known word that is nearest. */
bool fail_unknown_word(const char *noun, const char *word, const struct strlist *known,
                       struct error *err);
