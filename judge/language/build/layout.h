/* The files that a compiler is given for a request: decoded, named as the language needs, and with
 * a driver if one is called for.
 *
 * A lone file gets the name that its language's row gives, so that its own name can neither upset
 * a compiler, nor shadow a library module, nor keep equal sources from sharing a cache entry.
 * Only a request that asks for it keeps the name. */
#pragma once

#include "language/program.h"
#include "language/table/bindings.h"

struct renaming {
    char *given, *used;
};

struct layout {
    struct source files;
    char *main; /* the name of the main file */
    enum driver_input driver;
    bool scripted; /* the folder's own `build` and `run` take the place of the row's commands */
    struct bindings bindings;
    struct renaming *renamings;
    size_t renaming_count;
};

/* Whether the request is for a folder with its own scripts. */
bool layout_is_scripted(const struct build_request *request);
/* Fills a zeroed layout, which is to be freed in any case. `changes` are settings that go over the
 * row's own. */
enum build_outcome layout_make(struct layout *layout, const struct build_request *request,
                               const struct language *language, const struct bindings *changes,
                               struct buffer *output, struct error *err);
/* Covers all that a compiler sees: its files, its command and its environment. */
void layout_hash(const struct layout *layout, const struct recipe *recipe, struct hash *hash);
/* Replaces each path to a renamed file in the text by the name that its author gave it. */
void layout_restore_names(const struct layout *layout, struct buffer *text);
void layout_free(struct layout *layout);
