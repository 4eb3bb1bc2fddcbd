#pragma once

#include "base/strlist.h"

/* Splits a line into arguments. Blanks, quotes and backslashes work as in a POSIX shell, and no
 * other character is special: nothing is expanded or run. False if a quote is left open. */
bool words_split(const char *line, struct strlist *words);
