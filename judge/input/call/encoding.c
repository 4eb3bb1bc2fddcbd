#include "input/call/encoding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_COUNT_DIGITS = 10, MAX_DOUBLE_BYTES = 1200, MAX_CHAR = 127, MAX_CODE_POINT = 0x10ffff };

bool bytes_are(struct bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && memcmp(bytes.data, text, bytes.size) == 0;
}

static void put_word(struct bytes word, struct buffer *out)
{
    buffer_append(out, word.data, word.size);
    buffer_putc(out, '\n');
}

void encode_count(size_t count, struct buffer *out)
{
    buffer_printf(out, "%zu\n", count);
}

static bool is_digits(const char *at, const char *end)
{
    const char *start = at;
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    return at == end && at > start;
}

/* Copies the digits, since this is asked of every number of a large test. */
static bool encode_integer(struct bytes text, const char *max, const char *min, struct buffer *out)
{
    const char *at = text.data, *end = at + text.size;
    bool negative = at < end && *at == '-';
    at += negative || (at < end && *at == '+');
    if (!is_digits(at, end))
        return false;
    while (end - at > 1 && *at == '0')
        at++;
    size_t digits = end - at, most = strlen(max);
    if (digits > most || (digits == most && memcmp(at, negative ? min : max, most) > 0))
        return false;
    if (negative && *at != '0')
        buffer_putc(out, '-');
    put_word((struct bytes){at, digits}, out);
    return true;
}

static bool read_double(struct bytes text, double *number)
{
    char copy[MAX_DOUBLE_BYTES + 1], *end;
    if (text.size == 0 || text.size > MAX_DOUBLE_BYTES)
        return false;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    *number = strtod(copy, &end);
    return end == copy + text.size;
}

/* These spellings are the ones that every language reads. */
static bool encode_double(struct bytes text, struct buffer *out)
{
    double number;
    if (!read_double(text, &number))
        return false;
    if (isnan(number))
        buffer_puts(out, "NaN\n");
    else if (isinf(number))
        buffer_puts(out, number > 0 ? "Infinity\n" : "-Infinity\n");
    else
        buffer_printf(out, "%.17g\n", number);
    return true;
}

static bool encode_bool(struct bytes text, struct buffer *out)
{
    static const char *const words[] = {"0", "1", "false", "true", "f", "t"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text.size == strlen(words[i]) && strncasecmp(text.data, words[i], text.size) == 0) {
            buffer_puts(out, i % 2 ? "1\n" : "0\n");
            return true;
        }
    }
    return false;
}

bool encode_item(enum value_type type, struct bytes text, struct buffer *out)
{
    switch (type) {
    case VALUE_LONG:
        return encode_integer(text, "9223372036854775807", "9223372036854775808", out);
    case VALUE_DOUBLE:
        return encode_double(text, out);
    case VALUE_BOOL:
        return encode_bool(text, out);
    case VALUE_CHAR:
        if (text.size != 1 || (unsigned char)text.data[0] > MAX_CHAR)
            return false;
        encode_count((unsigned char)text.data[0], out);
        return true;
    case VALUE_STRING:
        encode_count(text.size, out);
        put_word(text, out);
        return true;
    default:
        return encode_integer(text, "2147483647", "2147483648", out);
    }
}

const char *encode_wanted(enum value_type type)
{
    static const char *const wanted[VALUE_TYPE_COUNT] = {
        [VALUE_INT] = "an int (32 bits)",
        [VALUE_LONG] = "a long (64 bits)",
        [VALUE_DOUBLE] = "a double",
        [VALUE_BOOL] = "true or false",
        [VALUE_STRING] = "a string",
        [VALUE_CHAR] = "one ASCII character",
        [VALUE_LIST_NODE] = "an int (32 bits)",
        [VALUE_TREE_NODE] = "an int (32 bits) or null",
    };
    return wanted[type];
}

const char *row_add(struct row_encoder *row, struct bytes text)
{
    if (row->type == VALUE_LIST_NODE || row->type == VALUE_TREE_NODE) {
        if (row->nodes == CALL_MAX_NODES)
            return "no more nodes than a million";
        /* The root has a place, and each node gives two more. */
        if (row->count + row->pending_nulls > 2 * row->nodes)
            return "no more nodes, as no parent is left";
        row->nodes++;
    }
    for (; row->pending_nulls > 0; row->pending_nulls--, row->count++)
        buffer_puts(&row->items, "null\n");
    row->count++;
    return encode_item(row->type, text, &row->items) ? NULL : encode_wanted(row->type);
}

const char *row_add_null(struct row_encoder *row)
{
    if (row->type != VALUE_TREE_NODE)
        return encode_wanted(row->type);
    row->pending_nulls++;
    return NULL;
}

void row_finish(const struct row_encoder *row, struct buffer *out)
{
    encode_count(row->count, out);
    buffer_append(out, buffer_text(&row->items), row->items.size);
}

void row_free(struct row_encoder *row)
{
    buffer_free(&row->items);
}

static const struct piece garbled = {PIECE_GARBLED};

/* Takes `size` bytes and the line feed that must follow them. */
static bool take_bytes(struct bytes *rest, size_t size, struct bytes *taken)
{
    if (size >= rest->size || rest->data[size] != '\n')
        return false;
    *taken = (struct bytes){rest->data, size};
    *rest = (struct bytes){rest->data + size + 1, rest->size - size - 1};
    return true;
}

static bool take_word(struct bytes *rest, struct bytes *word)
{
    const char *end = rest->size > 0 ? memchr(rest->data, '\n', rest->size) : NULL;
    return end && take_bytes(rest, end - rest->data, word);
}

static bool read_count(struct bytes word, size_t *count)
{
    if (word.size > MAX_COUNT_DIGITS || !is_digits(word.data, word.data + word.size))
        return false;
    *count = strtoull(word.data, NULL, 10); /* a line feed follows */
    return true;
}

static struct piece take_foreign(struct bytes *rest)
{
    struct piece piece = {PIECE_FOREIGN};
    if (!take_word(rest, &piece.text) || !read_count(piece.text, &piece.count))
        return garbled;
    return take_bytes(rest, piece.count, &piece.text) ? piece : garbled;
}

struct piece decode_count(struct bytes *rest)
{
    struct piece piece = {PIECE_VALUE};
    if (!take_word(rest, &piece.text))
        return garbled;
    if (bytes_are(piece.text, "?"))
        return take_foreign(rest);
    if (bytes_are(piece.text, "endless"))
        return (struct piece){PIECE_ENDLESS};
    return read_count(piece.text, &piece.count) ? piece : garbled;
}

static bool finish_item(struct bytes *rest, enum value_type type, struct piece *piece)
{
    struct bytes word = piece->text;
    switch (type) {
    case VALUE_DOUBLE:
        return read_double(word, &piece->number);
    case VALUE_BOOL:
        return read_count(word, &piece->count) && piece->count <= 1;
    case VALUE_CHAR:
        return read_count(word, &piece->count) && piece->count <= MAX_CODE_POINT;
    case VALUE_STRING:
        return read_count(word, &piece->count) && take_bytes(rest, piece->count, &piece->text);
    default:
        return is_digits(word.data + (word.data[0] == '-'), word.data + word.size);
    }
}

struct piece decode_item(struct bytes *rest, enum value_type type)
{
    struct piece piece = {PIECE_VALUE};
    if (!take_word(rest, &piece.text))
        return garbled;
    if (bytes_are(piece.text, "?"))
        return take_foreign(rest);
    if (type == VALUE_TREE_NODE && bytes_are(piece.text, "null"))
        return (struct piece){PIECE_NULL, piece.text};
    return finish_item(rest, type, &piece) ? piece : garbled;
}
