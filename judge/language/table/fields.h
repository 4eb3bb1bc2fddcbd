/* Reads the maps of a row of the language table, each by a table of its fields. */
#pragma once

#include "base/formats/yaml.h"
#include "language/table/recipe.h"

struct recipe_reader {
    struct hash hash; /* of all that the row says, templates included */
    struct arena *arena;
    struct error *err;
    struct strlist defined; /* names of variables */
};

typedef bool field_reader(struct recipe_reader *reader, const struct yaml_node *node, void *out);

struct recipe_key {
    const char *key;
    field_reader *read;
    size_t offset;
    const struct recipe_key *fields; /* of a nested map, which has no read function */
};

/* Refuses a key that is not among the fields, which end with an empty one. Each value is stored at
 * its field's offset from `base`. */
bool field_read_map(struct recipe_reader *reader, const struct yaml_node *map,
                    const struct recipe_key *fields, void *base);
bool field_expect_map(struct recipe_reader *reader, const struct yaml_node *node);
bool field_add_setting(struct recipe_reader *reader, const char *name, const struct yaml_node *node,
                       struct settings *settings);

field_reader field_read_text, field_read_flag, field_read_factor; /* a string, a bool, a double */
field_reader field_read_count, field_read_duration, field_read_size; /* each an int64_t */
field_reader field_read_list, field_read_extensions;                 /* NULL-ended vectors */
field_reader field_read_pairs; /* one vector, from a pair or from a list of pairs */
field_reader field_read_words; /* a vector too, from a list or from text split at white space */
field_reader field_read_settings, field_read_files; /* each a struct settings */
