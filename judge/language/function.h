/* A problem's function, as it is written in one language. */
#pragma once

#include "input/signature.h"
#include "language/language.h"

/* The function's first line, and a source that only lacks its body. NULL if the language has no
 * function style, or its row gives no such text. The caller frees them. */
char *function_declaration(const struct language *language, const struct signature *signature);
char *function_starter(const struct language *language, const struct signature *signature);

bool function_is_defined(const struct language *language, const struct signature *signature,
                         const char *text);

/* Whether the source could have the function, does not, and reads no input by itself either. */
bool function_is_missing(const struct language *language, const struct signature *signature,
                         const struct source *source);
