/* The arguments that a request gives the compiler. They are no variable of the table, and take the
 * place of a whole word once a command has been expanded. So they cannot become a part of another
 * word, such as the text of a shell script. */
#pragma once

#include "language/table/recipe.h"

/* Whether the `compile` command has a place for them. */
bool compile_args_have_place(const struct bindings *bindings);
/* Empties the variables that the row's `replaced_by_args` gives up for these arguments. */
void compile_args_replace(const struct recipe *recipe, const char *const *args,
                          struct bindings *bindings);
/* Whether a fallback would set one of those variables. */
bool compile_args_overrule(const struct recipe *recipe, const char *const *args,
                           const struct fallback *fallback);
