/* Tells the author of a rejected program that its text, or the test's, may have been misread. */
#pragma once

#include "language/language.h"
#include "problem/problem.h"

/* One line for the caller to free, or NULL. `failed` is the test that it failed, or NULL. */
char *text_hint(const struct problem *problem, const struct source *source,
                const struct language *language, const struct test_case *failed);
