#include "input/signature.h"

#include "base/buffer.h"
#include "input/call/described.h"
#include "input/input.h"
#include "input/signature_syntax.h"

#include <string.h>

enum { MAX_SIZE_DIGITS = 9 };

const char *const value_type_names[] = {
    [VALUE_INT] = "int",
    [VALUE_LONG] = "long",
    [VALUE_DOUBLE] = "double",
    [VALUE_BOOL] = "bool",
    [VALUE_STRING] = "string",
    [VALUE_CHAR] = "char",
    [VALUE_LIST_NODE] = "ListNode",
    [VALUE_TREE_NODE] = "TreeNode",
    [VALUE_TYPE_COUNT] = NULL,
};

static bool check_sizes(struct signature_parser *parser, const struct signature_value *value,
                        const struct value_list *earlier)
{
    if (value->sizes[1] && !value->sizes[0])
        return yaml_fail(parser->node, parser->err,
                         "\"%s\" states its second size, so it must state its first", value->name);
    for (int i = 0; i < value->rank; i++) {
        const char *size = value->sizes[i];
        if (!size)
            continue;
        size_t digits = strspn(size, "0123456789");
        if (!size[digits] && digits <= MAX_SIZE_DIGITS && (size[0] != '0' || digits == 1))
            continue;
        const struct signature_value *named = value_list_find(earlier, size);
        if (!named || named->rank > 0 || (named->type != VALUE_INT && named->type != VALUE_LONG))
            return yaml_fail(parser->node, parser->err,
                             "the size \"%s\" of \"%s\" must be a number or an integer that is "
                             "read before it",
                             size, value->name);
    }
    return true;
}

/* Adds the input that holds one size of an array, under a name that nothing else has. */
static const char *add_size(struct arena *arena, const char *array, const char *suffix,
                            const struct value_list *declared, struct value_list *inputs)
{
    const char *name = arena_printf(arena, "%s_%s", array, suffix);
    while (value_list_find(declared, name) || value_list_find(inputs, name))
        name = arena_printf(arena, "%s_", name);
    *ARENA_PUSH(arena, inputs->items, inputs->count) =
        (struct signature_value){.name = name, .type = VALUE_INT};
    return name;
}

/* The length of a row as a test has it: a list, or for characters a string. */
static size_t row_length(const struct yaml_node *row)
{
    return row->kind == YAML_SCALAR ? strlen(row->text) : row->count;
}

static bool has_uneven_rows(const struct signature_context *context, size_t index, const char *name)
{
    for (size_t i = 0; i < context->call_count; i++) {
        const struct yaml_node *args = context->calls[i], *table = yaml_get(args, name);
        if (args->kind == YAML_LIST && index < args->count)
            table = args->items[index];
        for (size_t row = 1; table && row < table->count; row++)
            if (row_length(table->items[row]) != row_length(table->items[0]))
                return true;
    }
    return false;
}

/* Copies the declared values to `inputs`. Before each array that states no size, it adds inputs for
 * its sizes. */
static bool lay_out(struct signature_parser *parser, const struct value_list *declared,
                    const struct signature_context *context, struct value_list *inputs)
{
    for (size_t i = 0; i < declared->count; i++) {
        struct signature_value value = declared->items[i];
        if (!check_sizes(parser, &value, inputs))
            return false;
        if (value.rank > 0 && !value.sizes[0]) {
            const char *first = value.rank == 1 ? "len" : "rows";
            value.sizes[0] = add_size(parser->arena, value.name, first, declared, inputs);
            if (value.rank == 2 && !has_uneven_rows(context, i, value.name))
                value.sizes[1] = add_size(parser->arena, value.name, "cols", declared, inputs);
        }
        *ARENA_PUSH(parser->arena, inputs->items, inputs->count) = value;
    }
    return true;
}

static bool bind_parameters(struct signature_parser *parser, const struct value_list *parameters,
                            const struct value_list *inputs, struct signature *signature)
{
    for (size_t i = 0; i < parameters->count; i++) {
        const struct signature_value *parameter = &parameters->items[i];
        const struct signature_value *input = value_list_find(inputs, parameter->name);
        if (!input)
            return yaml_fail(parser->node, parser->err, "stdin does not hold the parameter \"%s\"",
                             parameter->name);
        if (input->type != parameter->type || input->rank != parameter->rank)
            return yaml_fail(parser->node, parser->err,
                             "\"%s\" has one type in the function and another in stdin",
                             parameter->name);
        *ARENA_PUSH(parser->arena, signature->parameters, signature->parameter_count) =
            input - inputs->items;
    }
    return true;
}

static void write_declarations(const struct signature_value *values, size_t count,
                               struct buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        const struct signature_value *value = &values[i];
        buffer_puts(out, i > 0 ? ", " : "");
        buffer_puts(out, value->whole_line ? "line" : value_type_names[value->type]);
        for (int d = 0; d < value->rank; d++)
            buffer_printf(out, "[%s]", value->sizes[d] ? value->sizes[d] : "");
        buffer_printf(out, " %s", value->name);
    }
}

/* What a dimension's size refers to: an input by its place, a number, or nothing. */
static bool same_size(const struct value_list *a, const struct value_list *b, size_t index, int d)
{
    const char *in_a = a->items[index].sizes[d], *in_b = b->items[index].sizes[d];
    if (!in_a || !in_b)
        return in_a == in_b;
    const struct signature_value *named_a = value_list_find(a, in_a),
                                 *named_b = value_list_find(b, in_b);
    if (named_a && named_b)
        return named_a - a->items == named_b - b->items;
    return strcmp(in_a, in_b) == 0;
}

static bool same_kind(const struct signature_value *a, const struct signature_value *b)
{
    return a->rank == b->rank &&
           (a->type == b->type || (a->type <= VALUE_LONG && b->type <= VALUE_LONG));
}

/* Whether the parameters in their order read a described input as well as they do by name, but
 * then get each other's values. */
static bool is_crossed(const struct value_list *parameters, const struct value_list *in_order,
                       const struct value_list *by_name)
{
    if (by_name->count < in_order->count)
        return false;
    bool crossed = false;
    for (size_t i = 0; i < in_order->count; i++) {
        const struct signature_value *own = &in_order->items[i], *described = &by_name->items[i];
        const struct signature_value *parameter = value_list_find(parameters, own->name);
        if (!parameter != !value_list_find(parameters, described->name) ||
            !same_kind(own, described))
            return false;
        for (int d = 0; d < own->rank; d++)
            if (!same_size(in_order, by_name, i, d))
                return false;
        crossed |= parameter && strcmp(own->name, described->name) != 0;
    }
    return crossed;
}

/* Without `stdin`: the description where it has every parameter and the order cannot be meant. */
static bool imply_inputs(struct signature_parser *parser, const struct value_list *parameters,
                         const struct signature_context *context, struct signature *signature,
                         struct value_list *inputs)
{
    struct value_list by_name = {0};
    if (!context->description ||
        !described_inputs(context->description, parameters->items, parameters->count, parser->arena,
                          &by_name.items, &by_name.count))
        return lay_out(parser, parameters, context, inputs);
    struct error ignored;
    struct signature_parser attempt = {parser->node, parser->at, parser->arena, &ignored};
    signature->crosses_description =
        lay_out(&attempt, parameters, context, inputs) && is_crossed(parameters, inputs, &by_name);
    if (!signature->crosses_description) {
        signature->description = context->description;
        *inputs = by_name;
    }
    return true;
}

static bool find_inputs(struct signature_parser *head, const struct yaml_node *layout,
                        const struct value_list *parameters,
                        const struct signature_context *context, struct signature *signature)
{
    struct value_list declared = {0}, inputs = {0};
    struct signature_parser body = *head;
    if (layout) {
        body = (struct signature_parser){layout, layout->text, head->arena, head->err};
        if (!signature_parse_values(&body, &declared))
            return false;
        if (!lay_out(&body, &declared, &(struct signature_context){0}, &inputs))
            return false;
    } else if (!imply_inputs(&body, parameters, context, signature, &inputs)) {
        return false;
    }
    signature->inputs = inputs.items;
    signature->input_count = inputs.count;
    if (!bind_parameters(&body, parameters, &inputs, signature))
        return false;
    return check_sizes(head, &signature->result, &inputs);
}

/* A void function changes the parameter that `changes` names, or else the first that it can. */
static bool find_changed(const struct yaml_node *function, const struct yaml_node *changes,
                         struct signature *signature, struct error *err)
{
    if (!signature->is_void)
        return !changes || yaml_fail(changes, err, "only a void function has \"changes\"");
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const struct signature_value *value = signature_parameter(signature, i);
        if (value_depth(value) == 0 || (changes && strcmp(changes->text, value->name) != 0))
            continue;
        signature->changed = i;
        signature->result =
            (struct signature_value){value->name, value->type, value->whole_line, value->rank};
        return true;
    }
    return yaml_fail(changes ? changes : function, err,
                     "a void function must change a parameter that is an array, a ListNode or a "
                     "TreeNode");
}

static bool parse_signature(const struct yaml_node *node, const struct yaml_node *function,
                            const struct signature_context *context, struct signature *signature,
                            struct arena *arena, struct error *err)
{
    const struct yaml_node *layout = yaml_get(node, "stdin"), *changes = yaml_get(node, "changes");
    const char *text = NULL;
    if (!yaml_string(function, &text, err) || !yaml_string(layout, &text, err) ||
        !yaml_string(changes, &text, err))
        return false;
    struct signature_parser head = {function, function->text, arena, err};
    struct value_list parameters = {0};
    if (!signature_parse_function(&head, signature, &parameters))
        return false;
    if (!find_inputs(&head, layout, &parameters, context, signature))
        return false;

    AUTO_BUFFER struct buffer spelled = {0};
    write_declarations(signature->inputs, signature->input_count, &spelled);
    signature->function_text = arena_strdup(arena, function->text);
    signature->stdin_text = arena_strdup(arena, layout ? layout->text : buffer_text(&spelled));
    if (!yaml_bool(yaml_get(node, "value_form"), &signature->quotes_stated, err))
        return false;
    signature->quotes = signature->quotes_stated || context->has_value_tests;
    return find_changed(function, changes, signature, err);
}

const struct signature *signature_parse(const struct yaml_node *node,
                                        const struct signature_context *context,
                                        struct arena *arena, struct error *err)
{
    static const char *const keys[] = {"function", "stdin", "changes", "value_form", NULL};
    const struct yaml_node *function = node;
    if (node->kind == YAML_MAP) {
        if (!yaml_check_keys(node, keys, err))
            return NULL;
        function = yaml_get(node, "function");
    }
    if (!function) {
        yaml_format_error(node, err, "a signature needs a function, such as \"int f(int[] a)\"");
        return NULL;
    }
    struct signature *signature = arena_calloc(arena, 1, sizeof *signature);
    if (!parse_signature(node, function, context, signature, arena, err))
        return NULL;
    struct signature *unquoted = arena_calloc(arena, 1, sizeof *unquoted);
    signature->unquoted = unquoted;
    *unquoted = *signature;
    unquoted->quotes = false;
    return signature;
}

void signature_hash(const struct signature *signature, struct hash *hash)
{
    if (!signature) {
        hash_text(hash, NULL);
        return;
    }
    AUTO_BUFFER struct buffer text = {0};
    write_declarations(&signature->result, 1, &text);
    for (size_t i = 0; i < signature->parameter_count; i++)
        buffer_printf(&text, " %zu", signature->parameters[i]);
    buffer_putc(&text, '\n');
    write_declarations(signature->inputs, signature->input_count, &text);
    if (signature->is_void)
        buffer_printf(&text, "\nvoid %s", signature->name);
    if (signature->quotes)
        buffer_puts(&text, "\nquotes");
    if (signature->quotes_stated)
        buffer_puts(&text, "\nstated");
    hash_text(hash, buffer_text(&text));
    if (signature->description)
        input_spec_hash(signature->description, hash);
}

bool signature_result_has_two_forms(const struct signature *signature)
{
    const struct signature_value *result = &signature->result;
    return result->type == VALUE_STRING || result->type == VALUE_CHAR || value_depth(result) == 2;
}

bool signature_uses(const struct signature *signature, enum value_type type)
{
    bool used = signature->result.type == type;
    for (size_t i = 0; i < signature->parameter_count; i++)
        used |= signature_parameter(signature, i)->type == type;
    return used;
}

static bool is_sized_by(const struct signature_value *value, int dimension, const char *name)
{
    return dimension < value->rank && value->sizes[dimension] &&
           strcmp(value->sizes[dimension], name) == 0;
}

bool signature_passes_size(const struct signature *signature, size_t input)
{
    const char *name = signature->inputs[input].name;
    bool needed =
        is_sized_by(&signature->result, 0, name) || is_sized_by(&signature->result, 1, name);
    for (size_t i = 0; i < signature->parameter_count; i++) {
        if (signature->parameters[i] == input)
            return false;
        needed |= is_sized_by(signature_parameter(signature, i), 1, name);
    }
    return needed;
}

bool signature_suits_text_driver(const struct signature *signature)
{
    for (size_t i = 0; i < signature->input_count; i++) {
        const struct signature_value *value = &signature->inputs[i];
        if (value->type > VALUE_STRING)
            return false;
        for (int d = 0; d < value->rank; d++)
            if (value->sizes[d] && strcmp(value->sizes[d], DESCRIBED_SIZE) == 0)
                return false;
        if (value->described && (value->described->extents[0] || value->described->extents[1]))
            return false;
    }
    return !signature->is_void && signature->result.type <= VALUE_STRING;
}
