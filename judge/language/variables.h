/* Commands with {name} in them. A table's settings are expanded in turn; the judge's own values,
 * which hold names that a submitter chose, never are. */
#pragma once

#include "base/strlist.h"

struct setting {
    const char *name;
    const char *const *words; /* NULL-ended */
};

struct settings {
    struct setting *items;
    size_t count;
};

/* Zero-initialize it. A later definition hides an earlier one. */
struct variables {
    struct arena arena;
    struct variable *items;
    size_t count;
};

#define AUTO_VARIABLES SCOPED(variables_free)

/* Borrows the settings. */
void variables_apply(struct variables *variables, const struct settings *settings);
/* These copy their values. */
void variables_set(struct variables *variables, const char *name, const char *value);
void variables_set_list(struct variables *variables, const char *name, const char *const *values);
void variables_copy(struct variables *variables, const struct variables *from);
void variables_free(struct variables *variables);

/* Adds the words, which may be NULL. A word that is just {name} becomes all of that variable's
 * words. Braces around an unknown name, or after a $, stay as they are. */
void variables_expand(const struct variables *variables, const char *const *words,
                      struct strlist *out);
/* Adds the words of one variable; none if it is not defined. */
void variables_get(const struct variables *variables, const char *name, struct strlist *out);
/* Expands within one string. The caller frees. */
char *variables_format(const struct variables *variables, const char *text);

/* The length of the {name} that text starts with, or 0. */
size_t variable_reference(const char *text);
