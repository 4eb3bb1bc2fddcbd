/* A YAML file as a tree that remembers places, read within bounds: 1 MiB of text, 32 levels, and
 * 100,000 nodes and 16 MiB of scalars after aliases are expanded. Text is decoded with the
 * default encoding, so a caller that has another decodes it first. Every error is FAULT_PROBLEM and
 * begins "FILE:LINE:COLUMN: ". */
#pragma once

#include "base/memory.h"

#include <stdint.h>

enum yaml_kind { YAML_NULL, YAML_SCALAR, YAML_LIST, YAML_MAP };

struct yaml_node {
    enum yaml_kind kind;
    const char *file;
    unsigned line, column;          /* from 1 */
    const char *text;               /* a scalar's value; otherwise "" */
    bool quoted;                    /* the scalar was quoted, or a block */
    size_t count;                   /* items in a list, pairs in a map */
    const struct yaml_node **items; /* a list's items, or a map's values */
    const struct yaml_node **keys;  /* a map's keys: scalars, all different */
};

/* The tree lives in the arena. An empty file is a YAML_NULL node. NULL on failure. */
const struct yaml_node *yaml_load_file(struct arena *arena, const char *path, struct error *err);
const struct yaml_node *yaml_load_text(struct arena *arena, const char *name, const char *text,
                                       size_t size, struct error *err);

/* The value of a key, in any letter case, with - and _ alike and an exact match first. NULL if the
 * key is absent or `map` is NULL or no map. */
const struct yaml_node *yaml_get(const struct yaml_node *map, const char *key);
bool yaml_key_is(const char *written, const char *key); /* equal as yaml_get sees keys */

void yaml_format_error(const struct yaml_node *node, struct error *err, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define yaml_fail(node, err, ...) (yaml_format_error(node, err, __VA_ARGS__), error_false())

/* Requires a map whose keys are all in `known` (NULL-ended); names the nearest valid key. */
bool yaml_check_keys(const struct yaml_node *map, const char *const *known, struct error *err);

/* Typed values. Given a NULL node, each succeeds and leaves *out alone, so that defaults hold. */
bool yaml_string(const struct yaml_node *node, const char **out, struct error *err);
bool yaml_bool(const struct yaml_node *node, bool *out, struct error *err);
bool yaml_integer(const struct yaml_node *node, int64_t min, int64_t max, int64_t *out,
                  struct error *err);
bool yaml_number(const struct yaml_node *node, double *out, struct error *err); /* finite */
bool yaml_duration(const struct yaml_node *node, int64_t *ms, struct error *err);
bool yaml_size(const struct yaml_node *node, int64_t *bytes, struct error *err);
/* The index of the value in `choices` (NULL-ended), matched as keys are. */
bool yaml_choice(const struct yaml_node *node, const char *const *choices, int *out,
                 struct error *err);
/* A list of scalars, or one scalar, as a NULL-ended vector in the arena. */
bool yaml_strings(const struct yaml_node *node, struct arena *arena, const char *const **out,
                  struct error *err);
