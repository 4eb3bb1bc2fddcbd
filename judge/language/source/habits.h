/* Habits: things that beginners write, and that fail for a reason that one line can give. Each is
 * an entry under `habits` in a row of the language table, which docs/language-table.md describes.
 */
#pragma once

#include "base/formats/yaml.h"
#include "language/language.h"
#include "model/result.h"

/* Vectors are NULL-ended, or NULL. */
struct habit {
    bool verdicts[VERDICT_COUNT]; /* those that it can explain */
    const char *const *source;    /* patterns: some file matches one of these, */
    const char *const *unless;    /* and none of these */
    const char *const *messages;  /* some line of the failure's messages holds one of these */
    const char *say;
};

struct habits {
    struct habit *items;
    size_t count;
};

bool habits_parse(const struct yaml_node *node, struct arena *arena, struct habits *habits,
                  struct error *err);

struct habit_failure {
    enum verdict verdict;
    const char *messages;     /* from the compiler, or about the run and from its stderr */
    const char *const *given; /* the files that the run had, which no habit complains of */
    const char *input;        /* where its input is, such as "standard input"; NULL for a build */
    const char *encoding;     /* of source that is not UTF-8; NULL for the default */
};

/* What the first habit that fits has to say, or NULL. The name that it may hold, which comes from
 * the source or the messages, is in double quotes. The caller frees it. */
char *habits_explain(const struct language *language, const struct source *source,
                     const struct habit_failure *failure);
