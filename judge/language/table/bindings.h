/* Commands with {name} in them. A setting from the table may itself refer to variables. A value
 * that the judge sets is taken literally, since it may hold a name that a submitter chose. */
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
struct bindings {
    struct arena arena;
    struct variable *items;
    size_t count;
};

#define AUTO_BINDINGS SCOPED(bindings_free)

/* Borrows the settings. */
void bindings_apply(struct bindings *bindings, const struct settings *settings);
/* These copy their values. */
void bindings_set(struct bindings *bindings, const char *name, const char *value);
void bindings_set_list(struct bindings *bindings, const char *name, const char *const *values);
void bindings_copy(struct bindings *bindings, const struct bindings *from);
void bindings_free(struct bindings *bindings);

/* Adds the words, which may be NULL. A word that is just {name} becomes all of that variable's
 * words. Braces around an unknown name, or after a $, stay as they are. */
void bindings_expand(const struct bindings *bindings, const char *const *words,
                     struct strlist *out);
/* Adds the words of one variable; none if it is not defined. */
void bindings_get(const struct bindings *bindings, const char *name, struct strlist *out);
/* Expands within one string. The caller frees. */
char *bindings_format(const struct bindings *bindings, const char *text);

/* The length of the {name} that text starts with, or 0. */
size_t variable_reference(const char *text);
