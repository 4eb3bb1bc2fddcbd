/* Reads the declarations of a signature. signature.c works out which inputs they stand for. */
#pragma once

#include "input/signature.h"

struct signature_parser {
    const struct yaml_node *node;
    const char *at;
    struct arena *arena;
    struct error *err;
};

struct value_list {
    struct signature_value *items;
    size_t count;
};

/* NULL if no value has that name. */
struct signature_value *value_list_find(const struct value_list *list, const char *name);

/* Each reads to the end of the text: "int f(int[] a)", or a list such as "int n, int[n] a". */
bool signature_parse_function(struct signature_parser *parser, struct signature *signature,
                              struct value_list *parameters);
bool signature_parse_values(struct signature_parser *parser, struct value_list *list);
