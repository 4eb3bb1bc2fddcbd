/* From the literals of a problem file to the text of a test. */
#include "base/text/text.h"
#include "input/call/sizes.h"
#include "input/call/write.h"
#include "input/spec/spec.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool fail_value(const struct yaml_node *node, const char *subject, const char *wanted,
                       struct error *err)
{
    static const char *const kinds[] = {
        [YAML_NULL] = "null", [YAML_LIST] = "a list", [YAML_MAP] = "a map"};
    if (node->kind != YAML_SCALAR)
        return yaml_fail(node, err, "%s needs %s, not %s", subject, wanted, kinds[node->kind]);
    return yaml_fail(node, err, "%s needs %s, not %s\"%.60s\"", subject, wanted,
                     node->quoted ? "the string " : "", node->text);
}

static bool is_item(const struct yaml_node *node, enum value_type type)
{
    bool is_text = type == VALUE_STRING || type == VALUE_CHAR;
    return node->kind == YAML_SCALAR && (is_text || !node->quoted);
}

static struct bytes text_of(const struct yaml_node *node)
{
    return (struct bytes){node->text, strlen(node->text)};
}

static const char *add_to_row(struct row_encoder *row, const struct yaml_node *item)
{
    if (item->kind == YAML_NULL)
        return row_add_null(row);
    return is_item(item, row->type) ? row_add(row, text_of(item)) : encode_wanted(row->type);
}

static bool encode_row(const struct yaml_node *node, const struct signature_value *value,
                       const char *subject, struct buffer *out, struct error *err)
{
    SCOPED(row_free) struct row_encoder row = {value->type};
    bool is_empty_node = node->kind == YAML_NULL && value_is_node(value);
    if (node->kind == YAML_SCALAR && value->type == VALUE_CHAR) {
        for (const char *at = node->text; *at; at++)
            if (row_add(&row, (struct bytes){at, 1}))
                return fail_value(node, subject, "ASCII characters", err);
    } else if (node->kind != YAML_LIST && !is_empty_node) {
        return fail_value(node, subject, "a list", err);
    }
    for (size_t i = 0; i < node->count; i++) {
        const char *wanted = add_to_row(&row, node->items[i]);
        if (wanted)
            return fail_value(node->items[i], subject, wanted, err);
    }
    row_finish(&row, out);
    return true;
}

static bool encode_literal(const struct yaml_node *node, const struct signature_value *value,
                           const char *subject, struct buffer *out, struct error *err)
{
    if (value_depth(value) == 0) {
        if (!is_item(node, value->type) || !encode_item(value->type, text_of(node), out))
            return fail_value(node, subject, encode_wanted(value->type), err);
        return true;
    }
    if (value_depth(value) == 1)
        return encode_row(node, value, subject, out, err);
    if (node->kind != YAML_LIST)
        return fail_value(node, subject, "a list of lists", err);
    encode_count(node->count, out);
    for (size_t i = 0; i < node->count; i++)
        if (!encode_row(node->items[i], value, subject, out, err))
            return false;
    return true;
}

bool call_answer_of(const struct signature *signature, const struct yaml_node *returns,
                    struct buffer *text, struct error *err)
{
    AUTO_BUFFER struct buffer encoded = {0};
    if (!encode_literal(returns, &signature->result, "the result", &encoded, err))
        return false;
    call_write_result(signature, &encoded, SIZE_MAX, text);
    return true;
}

/* A test's input while it is put together. Each array has a member for each of the inputs. */
struct call_input {
    const struct signature *signature;
    const struct yaml_node **nodes; /* NULL for what is no parameter */
    struct buffer *encoded;         /* empty while the value is unknown */
    int64_t *integers;
    struct error *err;
};

static void call_input_free(struct call_input *call)
{
    for (size_t i = 0; i < call->signature->input_count; i++)
        buffer_free(&call->encoded[i]);
    free(call->nodes);
    free(call->encoded);
    free(call->integers);
}

static bool check_arity(const struct signature *signature, const struct yaml_node *args,
                        struct error *err)
{
    AUTO_FREE const char **names = xcalloc(signature->parameter_count + 1, sizeof *names);
    for (size_t i = 0; i < signature->parameter_count; i++)
        names[i] = signature_parameter(signature, i)->name;
    if (args->kind == YAML_MAP && !yaml_check_keys(args, names, err))
        return false;
    if (args->kind != YAML_MAP && args->kind != YAML_LIST)
        return fail_value(args, "\"args\"", "a list of the function's arguments", err);
    if (args->count != signature->parameter_count)
        return yaml_fail(args, err, "`%s` takes %zu argument%s, and this test gives %zu",
                         signature->function_text, signature->parameter_count,
                         PLURAL(signature->parameter_count), args->count);
    return true;
}

static bool add_arguments(struct call_input *call, const struct yaml_node *args)
{
    const struct signature *signature = call->signature;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        size_t input = signature->parameters[i];
        const struct signature_value *value = &signature->inputs[input];
        const struct yaml_node *node =
            args->kind == YAML_MAP ? yaml_get(args, value->name) : args->items[i];
        AUTO_FREE char *subject = xasprintf("`%s`", value->name);
        if (!node)
            return yaml_fail(args, call->err, "%s is missing", subject);
        if (!encode_literal(node, value, subject, &call->encoded[input], call->err))
            return false;
        call->nodes[input] = node;
        call->integers[input] = strtoll(call->encoded[input].data, NULL, 10);
    }
    return true;
}

static void set_integer(struct call_input *call, size_t input, int64_t number)
{
    call->integers[input] = number;
    buffer_printf(&call->encoded[input], "%" PRId64 "\n", number);
}

/* Gives a value to the unknown number N in a size of the form N, or N plus or minus a constant. */
static void solve_expression(struct call_input *call, const struct expression *size, size_t wanted)
{
    enum { PROBE = 1000000 };
    const struct signature *signature = call->signature;
    for (size_t i = 0; i < signature->input_count; i++) {
        if (call->encoded[i].size > 0 ||
            signature->inputs[i].described->slot != expression_base_variable(size))
            continue;
        call->integers[i] = PROBE;
        int64_t offset = size_of_expression(signature, call->integers, size) - PROBE;
        set_integer(call, i, (int64_t)wanted - offset);
    }
}

static void solve_name(struct call_input *call, const char *name, size_t wanted)
{
    for (size_t i = 0; i < call->signature->input_count; i++)
        if (call->encoded[i].size == 0 && strcmp(call->signature->inputs[i].name, name) == 0)
            set_integer(call, i, (int64_t)wanted);
}

static size_t item_count(const struct yaml_node *node, const struct signature_value *value,
                         int dimension)
{
    size_t count = node->kind == YAML_SCALAR ? strlen(node->text) : node->count;
    if (value->type == VALUE_TREE_NODE && dimension + 1 == value_depth(value))
        while (count > 0 && node->items[count - 1]->kind == YAML_NULL)
            count--;
    return count;
}

/* Makes the size of one array, row or list the stated one, or says that it is not. */
static bool settle_size(struct call_input *call, const struct signature_value *value, int dimension,
                        const struct yaml_node *node)
{
    if (!value->sizes[dimension])
        return true;
    size_t count = item_count(node, value, dimension);
    if (value->described && value->described->sizes[dimension])
        solve_expression(call, value->described->sizes[dimension], count);
    else
        solve_name(call, value->sizes[dimension], count);
    int64_t stated = size_of_dimension(call->signature, call->integers, value, dimension);
    if (stated == (int64_t)count)
        return true;
    return yaml_fail(node, call->err,
                     "this %s of `%s` has %zu item%s and must have %" PRId64
                     ", as the input holds `%s`%s",
                     dimension == 0 ? "value" : "row", value->name, count, PLURAL(count), stated,
                     call->signature->stdin_text,
                     dimension == 0 || value->described
                         ? ""
                         : "; for rows that differ, declare it in \"stdin\" as in int[n][]");
}

static size_t character_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !utf8_is_continuation(*text);
    return count;
}

static bool settle_sizes(struct call_input *call, const struct signature_value *value,
                         const struct yaml_node *node)
{
    int depth = value_depth(value);
    if (depth > 0 && !settle_size(call, value, 0, node))
        return false;
    for (size_t row = 0; depth == 2 && row < node->count; row++)
        if (!settle_size(call, value, 1, node->items[row]))
            return false;
    if (value->described && value->described->length)
        solve_expression(call, value->described->length,
                         character_count(node->count > 0 ? node->items[0]->text : node->text));
    return true;
}

/* A table without rows does not show its width, which is then 0. */
static void settle_empty_table(struct call_input *call, const struct signature_value *value)
{
    if (value->described && value->described->sizes[1])
        solve_expression(call, value->described->sizes[1], 0);
    else if (value->sizes[1])
        solve_name(call, value->sizes[1], 0);
}

/* Without a description, numbers in a row share a line, but an array's sizes start a new one. */
static bool ends_line(const struct call_input *call, size_t input)
{
    const struct signature_value *value = &call->signature->inputs[input], *next = value + 1;
    if (input + 1 == call->signature->input_count)
        return true;
    if (value->described)
        return value->described->ends_line;
    if (value_depth(value) > 0 || value_depth(next) > 0)
        return true;
    if (value->type == VALUE_STRING || next->type == VALUE_STRING)
        return true;
    return call->nodes[input] && !call->nodes[input + 1];
}

static bool write_inputs(struct call_input *call, const struct yaml_node *args, struct buffer *text)
{
    const struct signature *signature = call->signature;
    for (size_t i = 0; i < signature->input_count; i++) {
        const struct buffer *encoded = &call->encoded[i];
        if (encoded->size == 0)
            return yaml_fail(args, call->err,
                             "the input holds `%s`, which does not follow from the arguments; "
                             "write this test's \"input\" instead",
                             signature->inputs[i].name);
        if (write_input_value(signature, &signature->inputs[i],
                              (struct bytes){encoded->data, encoded->size}, text))
            buffer_putc(text, ends_line(call, i) ? '\n' : ' ');
    }
    return true;
}

/* A description has no quotes, so it cannot hold every string. */
static bool reads_back(const struct call_input *call, const struct buffer *text)
{
    AUTO_BUFFER struct buffer given = {0}, read = {0};
    struct error ignored;
    for (size_t i = 0; i < call->signature->parameter_count; i++) {
        const struct buffer *encoded = &call->encoded[call->signature->parameters[i]];
        buffer_append(&given, encoded->data, encoded->size);
    }
    return call_read_arguments(call->signature, text, &read, &ignored) &&
           text_starts_with(buffer_text(&read), buffer_text(&given));
}

bool call_input_of(const struct signature *signature, const struct yaml_node *args,
                   struct buffer *text, struct error *err)
{
    size_t count = signature->input_count;
    SCOPED(call_input_free)
    struct call_input call = {signature, xcalloc(count + 1, ITEM_SIZE(call.nodes)),
                              xcalloc(count + 1, sizeof *call.encoded),
                              xcalloc(count + 1, sizeof *call.integers), err};
    if (!check_arity(signature, args, err) || !add_arguments(&call, args))
        return false;
    for (size_t i = 0; i < count; i++)
        if (call.nodes[i] && !settle_sizes(&call, &signature->inputs[i], call.nodes[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        if (call.nodes[i])
            settle_empty_table(&call, &signature->inputs[i]);
    if (!write_inputs(&call, args, text))
        return false;
    if (!reads_back(&call, text))
        return yaml_fail(args, err,
                         "the problem's \"input\" cannot hold these arguments: its strings are "
                         "words, without blanks");
    return true;
}

/* Puts the arguments in brackets, with a comma for each line feed that follows a value. */
static void write_as_list(const struct buffer *typed, struct buffer *list)
{
    const char *text = buffer_text(typed);
    char last = '[';
    buffer_putc(list, last);
    for (size_t i = text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0; i < typed->size; i++) {
        if (text[i] == '\n' && last != '[' && last != ',')
            buffer_putc(list, last = ',');
        else if (!strchr(" \t\r\n", text[i]))
            last = text[i];
        buffer_putc(list, text[i]);
    }
    buffer_putc(list, ']');
}

bool call_input_of_typed(const struct signature *signature, const struct buffer *typed,
                         struct buffer *text, struct error *err)
{
    AUTO_BUFFER struct buffer list = {0};
    AUTO_ARENA struct arena arena = {0};
    struct error why;
    write_as_list(typed, &list);
    const struct yaml_node *args = yaml_load_text(&arena, "input", list.data, list.size, &why);
    if (!args)
        return error_set(err, FAULT_REQUEST,
                         "type the values alone, without names and in at most 1 MiB, as in "
                         "[1,2], \"a\"; or else as text that holds: %s",
                         signature->stdin_text);
    if (call_input_of(signature, args, text, &why))
        return true;
    const char *place_end = strstr(why.message, ": "); /* the place is one in the list */
    return error_set(err, FAULT_REQUEST, "%s", place_end ? place_end + 2 : why.message);
}
