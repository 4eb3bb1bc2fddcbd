/* Judge0's language ids, from server/assets/judge0/languages.yaml. */
#pragma once

#include "base/formats/json.h"

enum judge0_form {
    JUDGE0_SOURCE,
    JUDGE0_TEXT,       /* the source is printed */
    JUDGE0_EXECUTABLE, /* the source is machine code, or a script with a #! line */
    JUDGE0_MULTI_FILE, /* no source: additional_files holds scripts that build and run */
};

struct judge0_language {
    int64_t id;
    const char *language; /* our id */
    const char *name;
    const char *tool, *file; /* may be NULL */
    enum judge0_form form;
};

struct judge0_languages {
    struct arena arena;
    struct judge0_language *rows;
    size_t count;
};

/* Fills a zeroed struct, whose arena must be freed either way. */
bool judge0_languages_load(struct judge0_languages *languages, struct error *err);
/* NULL if there is none. */
const struct judge0_language *judge0_language_find(const struct judge0_languages *languages,
                                                   int64_t id);
/* {"id", "name"}. The version in the name is that of this machine's toolchain. */
json_t *judge0_language_to_json(const struct judge0_language *language);
