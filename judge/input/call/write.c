#include "input/call/write.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct call_writer {
    const struct signature_value *value;
    struct bytes rest;
    bool quotes;
    bool is_result;
    bool as_lines;         /* each string has a line to itself */
    const char *separator; /* between the items of a row */
    struct buffer *out;
    size_t max_bytes;
    enum call_outcome outcome;
};

void write_quoted(struct bytes text, struct buffer *out)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    buffer_putc(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = text.data[i];
        const char *found = byte ? strchr(special, byte) : NULL;
        if (found)
            buffer_printf(out, "\\%c", letters[found - special]);
        else if (byte < ' ')
            buffer_printf(out, "\\u%04x", byte);
        else
            buffer_putc(out, (char)byte);
    }
    buffer_putc(out, '"');
}

void write_double(double number, struct buffer *out)
{
    enum { PLAIN_DECIMALS = 17, EXACT_DIGITS = 17 };
    char text[64];
    for (int decimals = 0; fabs(number) < 1e18 && decimals <= PLAIN_DECIMALS; decimals++) {
        snprintf(text, sizeof text, "%.*f", decimals, number);
        if (strtod(text, NULL) == number) {
            buffer_puts(out, text);
            return;
        }
    }
    for (int digits = 1; digits <= EXACT_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_puts(out, text);
}

struct bytes write_spelling(const struct piece *piece, enum value_type type, char room[4])
{
    if (piece->kind != PIECE_VALUE)
        return piece->text;
    if (type == VALUE_BOOL) {
        const char *word = piece->count ? "true" : "false";
        return (struct bytes){word, strlen(word)};
    }
    if (type != VALUE_CHAR)
        return piece->text;
    return (struct bytes){room, utf8proc_encode_char((int32_t)piece->count, (uint8_t *)room)};
}

/* Whether the bare text could be read back, or compared, as something else. */
static bool needs_quotes(const struct call_writer *writer, struct bytes text)
{
    if (text.size == 0)
        return !writer->as_lines || (writer->is_result && writer->value->rank > 0);
    if (text.data[0] == '"')
        return true;
    if (writer->is_result && writer->value->rank == 2 && bytes_are(text, "[]"))
        return true;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = text.data[i];
        bool at_edge = i == 0 || i + 1 == text.size;
        if (byte < ' ' || (byte == ' ' && (at_edge || !writer->as_lines)))
            return true;
    }
    return false;
}

/* False where nothing more can be written. */
static bool accept_piece(struct call_writer *writer, const struct piece *piece)
{
    if (piece->kind == PIECE_FOREIGN && writer->outcome == CALL_RETURNED)
        writer->outcome = CALL_FOREIGN;
    if (piece->kind == PIECE_ENDLESS)
        writer->outcome = CALL_ENDLESS;
    if (piece->kind == PIECE_GARBLED)
        writer->outcome = CALL_GARBLED;
    if (writer->out->size > writer->max_bytes)
        writer->outcome = CALL_TOO_LONG;
    return writer->outcome <= CALL_FOREIGN;
}

static void write_piece(struct call_writer *writer, const struct piece *piece)
{
    enum value_type type = writer->value->type;
    char room[4];
    struct bytes text = write_spelling(piece, type, room);
    bool is_text = piece->kind == PIECE_VALUE && (type == VALUE_STRING || type == VALUE_CHAR);
    if (piece->kind == PIECE_VALUE && type == VALUE_DOUBLE && writer->is_result)
        buffer_printf(writer->out, "%.12f", piece->number);
    else if (piece->kind == PIECE_VALUE && type == VALUE_DOUBLE)
        write_double(piece->number, writer->out);
    else if (is_text && writer->quotes && needs_quotes(writer, text))
        write_quoted(text, writer->out);
    else
        buffer_append(writer->out, text.data, text.size);
}

/* Writes the count, if the layout has it in this place, with what parts it from the items. */
static void write_count(struct call_writer *writer, int dimension, size_t count)
{
    const struct signature_value *value = writer->value;
    if (writer->is_result || value->sizes[dimension])
        return;
    if (value->described && value->described->extents[dimension] != EXTENT_COUNTED)
        return;
    buffer_printf(writer->out, "%zu", count);
    if (dimension == 0 || count > 0)
        buffer_puts(writer->out, dimension == 0 || writer->as_lines ? "\n" : " ");
}

static bool write_row(struct call_writer *writer, int dimension)
{
    struct piece row = decode_count(&writer->rest);
    if (!accept_piece(writer, &row))
        return false;
    if (row.kind == PIECE_FOREIGN) {
        writer->outcome = CALL_MISSHAPEN;
        write_piece(writer, &row);
        return true;
    }
    write_count(writer, dimension, row.count);
    size_t written = 0, nulls = 0;
    for (size_t i = 0; i < row.count; i++) {
        struct piece item = decode_item(&writer->rest, writer->value->type);
        if (!accept_piece(writer, &item))
            return false;
        if (item.kind == PIECE_NULL) {
            nulls++; /* those at the end are dropped */
            continue;
        }
        for (; nulls > 0; nulls--)
            buffer_printf(writer->out, "%snull", written++ > 0 ? writer->separator : "");
        buffer_puts(writer->out, written++ > 0 ? writer->separator : "");
        write_piece(writer, &item);
    }
    if (written == 0 && dimension == 1 && writer->is_result && writer->quotes)
        buffer_puts(writer->out, "[]");
    return true;
}

/* Says whether it wrote a line, which may be an empty one. */
static bool write_value(struct call_writer *writer)
{
    int depth = value_depth(writer->value);
    if (depth == 1)
        return write_row(writer, 0);
    struct piece first =
        depth == 0 ? decode_item(&writer->rest, writer->value->type) : decode_count(&writer->rest);
    if (!accept_piece(writer, &first))
        return false;
    if (depth > 0 && first.kind == PIECE_FOREIGN)
        writer->outcome = CALL_MISSHAPEN;
    if (depth == 0 || first.kind == PIECE_FOREIGN) {
        write_piece(writer, &first);
        return true;
    }
    for (size_t i = 0; i < first.count; i++) {
        buffer_puts(writer->out, i > 0 ? "\n" : "");
        if (!write_row(writer, 1))
            return false;
    }
    return first.count > 0;
}

bool write_result_as_lines(const struct signature *signature)
{
    const struct signature_value *result = &signature->result;
    if (result->rank == 2 && signature->quotes)
        return false; /* lines would not show where a row ends */
    return result->whole_line || (result->type == VALUE_STRING && result->rank == 0);
}

enum call_outcome call_write_result(const struct signature *signature, const struct buffer *encoded,
                                    size_t max_bytes, struct buffer *text)
{
    struct call_writer writer = {
        .value = &signature->result,
        .rest = {buffer_text(encoded), encoded->size},
        .quotes = signature->quotes,
        .is_result = true,
        .as_lines = write_result_as_lines(signature),
        .separator = write_result_as_lines(signature) ? "\n" : " ",
        .out = text,
        .max_bytes = max_bytes,
    };
    if (write_value(&writer))
        buffer_putc(text, '\n');
    if (writer.outcome <= CALL_FOREIGN && writer.rest.size > 0)
        return CALL_GARBLED;
    return text->size > max_bytes ? CALL_TOO_LONG : writer.outcome;
}

static const char *input_separator(const struct signature_value *value)
{
    if (value->whole_line)
        return "\n";
    if (!value->described)
        return value->type == VALUE_STRING && value->rank == 1 ? "\n" : " ";
    if (value->described->one_per_line)
        return "\n";
    return value->described->packed ? "" : " ";
}

bool write_input_value(const struct signature *signature, const struct signature_value *value,
                       struct bytes encoded, struct buffer *out)
{
    struct call_writer writer = {
        .value = value,
        .rest = encoded,
        .quotes = signature->quotes && !value->described,
        .as_lines = value->whole_line,
        .separator = input_separator(value),
        .out = out,
        .max_bytes = SIZE_MAX,
    };
    bool lacks_lines = value->rank == 1 && *writer.separator == '\n' && bytes_are(encoded, "0\n");
    return write_value(&writer) && !lacks_lines;
}
