/* The function that a function-style submission defines, and how stdin holds its arguments:
 *
 *     signature:
 *       function: int solution(string[] board)
 *       stdin: int rows, int cols, string[rows] board
 *
 * Given only the function, stdin holds its arguments in order, each array after its sizes. */
#pragma once

#include "base/formats/yaml.h"
#include "base/hash.h"

enum value_type { VALUE_INT, VALUE_LONG, VALUE_DOUBLE, VALUE_BOOL, VALUE_STRING, VALUE_TYPE_COUNT };

/* NULL-ended, indexed by enum value_type: "int", "long", "double", "bool", "string". */
extern const char *const value_type_names[];

struct signature_value {
    const char *name;
    enum value_type type; /* of the elements, for an array */
    bool whole_line;      /* a string that is read as a line, not as a word */
    int rank;             /* 0, or the dimensions of an array: 1 or 2 */
    /* Per dimension: a number, the name of an integer read earlier, or NULL if none is stated.
     * Among the inputs only a second size can be NULL, and then each row starts with its own
     * length. */
    const char *sizes[2];
};

struct signature {
    const char *function_text; /* as written, for display */
    const char *stdin_text;    /* as written, or the default layout spelled out */
    const char *name;
    struct signature_value result;
    struct signature_value *inputs; /* in the order of stdin, sizes included */
    size_t input_count;
    size_t *parameters; /* indexes into inputs, in the order of the call */
    size_t parameter_count;
};

/* Reads the value of a `signature:` key. The result lives in the arena; NULL on failure. */
const struct signature *signature_parse(const struct yaml_node *node, struct arena *arena,
                                        struct error *err);
void signature_hash(const struct signature *signature, struct hash *hash); /* takes NULL */
