#include "input/signature_syntax.h"

#include "base/text/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_VALUES = 64 };

static const struct spelling {
    const char *word;
    enum value_type type;
    bool whole_line;
} spellings[] = {
    {"int", VALUE_INT},
    {"long", VALUE_LONG},
    {"double", VALUE_DOUBLE},
    {"float", VALUE_DOUBLE},
    {"bool", VALUE_BOOL},
    {"boolean", VALUE_BOOL},
    {"string", VALUE_STRING},
    {"str", VALUE_STRING},
    {"line", VALUE_STRING, .whole_line = true},
    {"char", VALUE_CHAR},
    {"ListNode", VALUE_LIST_NODE},
    {"TreeNode", VALUE_TREE_NODE},
};

static void skip_space(struct signature_parser *parser)
{
    parser->at += strspn(parser->at, " \t\r\n");
}

static bool take(struct signature_parser *parser, char punctuation)
{
    skip_space(parser);
    if (*parser->at != punctuation)
        return false;
    parser->at++;
    return true;
}

/* A run of letters, digits and underscores, or NULL. */
static const char *take_word(struct signature_parser *parser)
{
    skip_space(parser);
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_')
        parser->at++;
    return parser->at > start ? arena_memdup(parser->arena, start, parser->at - start) : NULL;
}

static bool expected(struct signature_parser *parser, const char *what)
{
    skip_space(parser);
    if (!*parser->at)
        return yaml_fail(parser->node, parser->err, "expected %s at the end of \"%s\"", what,
                         parser->node->text);
    return yaml_fail(parser->node, parser->err, "expected %s before \"%s\"", what, parser->at);
}

static bool expect_end(struct signature_parser *parser)
{
    take(parser, ';');
    skip_space(parser);
    if (*parser->at)
        return expected(parser, "nothing more");
    return true;
}

static bool parse_element_type(struct signature_parser *parser, struct signature_value *value)
{
    const char *word = take_word(parser);
    if (!word)
        return expected(parser, "a type");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(word, spellings[i].word) != 0)
            continue;
        value->type = spellings[i].type;
        value->whole_line = spellings[i].whole_line;
        skip_space(parser);
        if (value->type == VALUE_LONG && text_starts_with(parser->at, "long") &&
            strchr(" [", parser->at[4]))
            take_word(parser);
        if (value_is_node(value))
            take(parser, '*');
        return true;
    }
    return yaml_fail(
        parser->node, parser->err,
        "unknown type \"%s\"; the types are int, long, double, bool, char, string, line, "
        "ListNode and TreeNode, and arrays such as int[] and int[][]",
        word);
}

static bool parse_dimensions(struct signature_parser *parser, struct signature_value *value)
{
    while (take(parser, '[')) {
        if (value->rank == 2)
            return yaml_fail(parser->node, parser->err, "an array has at most two dimensions");
        if (value_depth(value) == 2)
            return yaml_fail(parser->node, parser->err, "an array of %s has one dimension",
                             value_type_names[value->type]);
        value->sizes[value->rank++] = take_word(parser);
        if (!take(parser, ']'))
            return expected(parser, "\"]\"");
    }
    return true;
}

/* TYPE[SIZE] NAME, or as C has it, TYPE NAME[SIZE]. */
static bool parse_value(struct signature_parser *parser, struct signature_value *value)
{
    if (!parse_element_type(parser, value) || !parse_dimensions(parser, value))
        return false;
    skip_space(parser);
    if (isdigit((unsigned char)*parser->at))
        return expected(parser, "a name");
    value->name = take_word(parser);
    if (!value->name)
        return expected(parser, "a name");
    return parse_dimensions(parser, value);
}

struct signature_value *value_list_find(const struct value_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

static bool parse_values(struct signature_parser *parser, struct value_list *list)
{
    do {
        struct signature_value value = {0};
        if (!parse_value(parser, &value))
            return false;
        if (value_list_find(list, value.name))
            return yaml_fail(parser->node, parser->err, "\"%s\" is declared twice", value.name);
        if (list->count == MAX_VALUES)
            return yaml_fail(parser->node, parser->err, "more than %d values", MAX_VALUES);
        *ARENA_PUSH(parser->arena, list->items, list->count) = value;
    } while (take(parser, ','));
    return true;
}

static bool parse_head(struct signature_parser *parser, struct signature *signature)
{
    const char *start = parser->at, *word = take_word(parser);
    signature->is_void = word && strcasecmp(word, "void") == 0;
    if (signature->is_void) {
        signature->name = take_word(parser);
        if (!signature->name || isdigit((unsigned char)*signature->name))
            return expected(parser, "a name");
        return true;
    }
    parser->at = start;
    if (!parse_value(parser, &signature->result))
        return false;
    signature->name = signature->result.name;
    return true;
}

bool signature_parse_function(struct signature_parser *parser, struct signature *signature,
                              struct value_list *parameters)
{
    if (!parse_head(parser, signature))
        return false;
    if (!take(parser, '('))
        return expected(parser, "\"(\"");
    if (!take(parser, ')')) {
        if (!parse_values(parser, parameters))
            return false;
        if (!take(parser, ')'))
            return expected(parser, "\",\" or \")\"");
    }
    return expect_end(parser);
}

bool signature_parse_values(struct signature_parser *parser, struct value_list *list)
{
    return parse_values(parser, list) && expect_end(parser);
}
