/* What the loaders of other judges' formats share. Such folders are taken as they are: what is not
 * understood gets a warning, and only what would change a verdict is an error. */
#pragma once

#include "base/formats/yaml.h"
#include "problem/problem.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Refuses a folder with a link that leads out of it, or with too many entries. */
bool foreign_check_links(const char *dir, struct error *err);
/* Adds the names in a folder in byte order, without clutter. A folder that is NULL has none. */
bool foreign_list(const char *dir, struct strlist *names, struct error *err);
/* The path of an entry of a folder, in any letter case, in the arena. NULL if either is absent. */
const char *foreign_find(struct problem *problem, const char *dir, const char *name);

/* A key's value; NULL also where the value is left empty. */
const struct yaml_node *foreign_get(const struct yaml_node *map, const char *key);
/* Requires a map, or nothing, and warns of each key that is not among the known. */
bool foreign_check_keys(struct problem *problem, const struct yaml_node *map,
                        const char *const *known, struct error *err);
/* Reads a positive number and multiplies it by `unit`: with 1000, seconds become milliseconds. The
 * product may be at most `max`. A NULL node leaves *out alone. */
bool foreign_amount(const struct yaml_node *node, int64_t unit, int64_t max, int64_t *out,
                    struct error *err);

#define FOREIGN_MAX_MS (24LL * 60 * 60 * 1000)
#define FOREIGN_MAX_BYTES (1024 * GIB)
