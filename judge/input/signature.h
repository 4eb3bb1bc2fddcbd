/* The function that a function-style submission defines, and how stdin holds its arguments:
 *
 *     signature:
 *       function: int solution(string[] board)
 *       stdin: int rows, int cols, string[rows] board
 *
 * Without `stdin`, the problem's input description says where they are, if it names them all.
 * Otherwise stdin holds them in order, each array after its sizes. */
#pragma once

#include "base/formats/yaml.h"
#include "base/hash.h"

struct expression;
struct input_spec;

enum value_type {
    VALUE_INT,
    VALUE_LONG,
    VALUE_DOUBLE,
    VALUE_BOOL,
    VALUE_STRING,
    VALUE_CHAR,
    VALUE_LIST_NODE,
    VALUE_TREE_NODE,
    VALUE_TYPE_COUNT
};

/* NULL-ended, indexed by enum value_type: "int", "long", ..., "ListNode", "TreeNode". */
extern const char *const value_type_names[];

/* Where a run of items ends in a text. */
enum extent {
    EXTENT_COUNTED, /* at its stated size; without one, the text gives the count first */
    EXTENT_LINE,
    EXTENT_INPUT,
};

/* What an input description adds to a value. */
struct described_value {
    int slot;                          /* of its field */
    const struct expression *sizes[2]; /* where the value's own are stated, what they come to */
    const struct expression *length;   /* of each string, if that is stated */
    enum extent extents[2];
    bool packed;       /* its characters have nothing between them */
    bool own_line;     /* a string that has a line to itself, and so may be empty */
    bool one_per_line; /* of an array's items */
    bool ends_line;
};

struct signature_value {
    const char *name;
    enum value_type type; /* of the elements, for an array */
    bool whole_line;      /* a string that is read as a line, not as a word */
    int rank;             /* 0, or the dimensions of an array: 1 or 2 */
    /* Per dimension: a number, the name of an integer read earlier, or NULL if none is stated. The
     * items of a list or tree are one more dimension. */
    const char *sizes[2];
    const struct described_value *described; /* or NULL */
};

struct signature {
    const char *function_text; /* as written, for display */
    const char *stdin_text;    /* as written, or the layout spelled out */
    const char *name;
    struct signature_value result; /* of a void function, the parameter that it changes */
    bool is_void;
    size_t changed;                 /* the index of that parameter */
    struct signature_value *inputs; /* in the order of stdin, sizes included */
    size_t input_count;
    size_t *parameters; /* indexes into inputs, in the order of the call */
    size_t parameter_count;
    const struct input_spec *description; /* from which the inputs come; or NULL */
    /* Tests are written as values, so the text must tell any two values apart: it quotes a string
     * that would be ambiguous, and has [] for an empty row. */
    bool quotes;
    bool quotes_stated;               /* by `value_form`, and so for every test */
    const struct signature *unquoted; /* the same without `quotes` */
    bool crosses_description;         /* that has the parameters' names in another order */
};

/* What the rest of a problem file says about the function's input. Zeroed, it says nothing. */
struct signature_context {
    const struct input_spec *description;
    bool has_value_tests;
    /* The `args` of its tests, if all of them are written so. A table whose rows differ in length
     * in one of them is laid out with a length for each row. */
    const struct yaml_node **calls;
    size_t call_count;
};

/* What to do about a test that could be in either form of text. */
#define SIGNATURE_FORM_ADVICE                                                                      \
    "Either write the tests that have \"args\" or \"returns\" with \"input\" and \"answer\", or "  \
    "state \"value_form: true\" in the signature if all tests are in the text form of values"

/* Reads the value of a `signature:` key. The result lives in the arena; NULL on failure. */
const struct signature *signature_parse(const struct yaml_node *node,
                                        const struct signature_context *context,
                                        struct arena *arena, struct error *err);
void signature_hash(const struct signature *signature, struct hash *hash); /* takes NULL */

static inline const struct signature_value *signature_parameter(const struct signature *signature,
                                                                size_t index)
{
    return &signature->inputs[signature->parameters[index]];
}

static inline bool value_is_node(const struct signature_value *value)
{
    return value->type == VALUE_LIST_NODE || value->type == VALUE_TREE_NODE;
}

/* How many levels of brackets the value has when it is written out: 0, 1 or 2. */
static inline int value_depth(const struct signature_value *value)
{
    return value->rank + value_is_node(value);
}

/* Whether a parameter or the result is of the type, or an array of it. */
bool signature_uses(const struct signature *signature, enum value_type type);
/* Whether the input is no parameter, but a driver needs it: it sizes the result, or counts the
 * columns of a table, which one without rows does not show. */
bool signature_passes_size(const struct signature *signature, size_t input);
/* Whether a driver that reads and prints the text by itself can do so for this function. */
bool signature_suits_text_driver(const struct signature *signature);
/* Whether `quotes` changes how a result is written or compared, but for a tolerance. */
bool signature_result_has_two_forms(const struct signature *signature);
