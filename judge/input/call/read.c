/* From text to the encoding. */
#include "base/formats/json.h"
#include "base/text/text.h"
#include "input/call/sizes.h"
#include "input/call/write.h"
#include "input/scan.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Rows and lines may take up no text at all, so their number needs a bound of its own. */
enum { MAX_EMPTY_ROWS = 1000000, MAX_MISSING_LINES = 1000, WORD_SHOWN = 40 };

struct call_reader {
    const struct signature *signature;
    const char *start, *at, *end;
    int64_t *integers;
    const struct signature_value *value; /* that is being read */
    struct described_value layout;       /* its layout; zeroed if no description gives one */
    bool quotes;
    size_t empty_rows, missing_lines;
    struct buffer unquoted;
    struct error *err;
};

static void reader_free(struct call_reader *reader)
{
    buffer_free(&reader->unquoted);
}

static bool at_line_end(struct call_reader *reader)
{
    return scan_at_line_end(&reader->at, reader->end);
}

static const char *skip_space(const struct call_reader *reader)
{
    const char *at = reader->at;
    while (at < reader->end && scan_is_space(*at))
        at++;
    return at;
}

/* Goes on to the next line, unless this one has more words or has not been begun. */
static void leave_spent_line(struct call_reader *reader)
{
    if (reader->at > reader->start && reader->at[-1] != '\n' && at_line_end(reader))
        reader->at += reader->at < reader->end;
}

static struct bytes word_at(const struct call_reader *reader, const char *start)
{
    return (struct bytes){start, scan_word_end(start, reader->end) - start};
}

static bool fail(const struct call_reader *reader, const char *place, const char *wanted)
{
    struct scan_position position = scan_position_of(reader->start, place);
    if (place == reader->end)
        return error_set(reader->err, FAULT_REQUEST, "the input ends before `%s` is complete",
                         reader->value->name);
    struct bytes word = word_at(reader, place);
    AUTO_BUFFER struct buffer shown = {0};
    text_escape(word.data, MIN(word.size, WORD_SHOWN), false, &shown);
    return error_set(reader->err, FAULT_REQUEST,
                     "line %zu, column %zu: `%s` needs %s, not \"%s%s\"", position.line,
                     position.column, reader->value->name, wanted, buffer_text(&shown),
                     word.size > WORD_SHOWN ? "..." : "");
}

static bool take_quoted(struct call_reader *reader, struct bytes *text)
{
    json_error_t stop;
    AUTO_JSON json_t *string =
        json_loadb(reader->at, reader->end - reader->at,
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &stop);
    if (!string)
        return fail(reader, reader->at, "a quoted string as in JSON");
    reader->at += stop.position;
    buffer_truncate(&reader->unquoted, 0);
    buffer_append(&reader->unquoted, json_string_value(string), json_string_length(string));
    *text = (struct bytes){buffer_text(&reader->unquoted), reader->unquoted.size};
    return true;
}

static bool at_quote(const struct call_reader *reader)
{
    return reader->quotes && reader->at < reader->end && *reader->at == '"';
}

/* Editors drop empty lines from the end of a file, so a line that is missing is an empty one. */
static bool take_line(struct call_reader *reader, struct bytes *text)
{
    leave_spent_line(reader);
    if (at_quote(reader))
        return take_quoted(reader, text);
    if (reader->at == reader->end && ++reader->missing_lines > MAX_MISSING_LINES)
        return fail(reader, reader->at, "a line");
    const char *feed = memchr(reader->at, '\n', reader->end - reader->at);
    *text = (struct bytes){reader->at, (feed ? feed : reader->end) - reader->at};
    reader->at = feed ? feed + 1 : reader->end;
    text->size -= text->size > 0 && text->data[text->size - 1] == '\r';
    return true;
}

/* `place` receives where the item starts. */
static bool take_item(struct call_reader *reader, struct bytes *text, const char **place)
{
    enum value_type type = reader->value->type;
    *place = reader->at;
    if (reader->value->whole_line)
        return take_line(reader, text);
    if (reader->layout.own_line && type == VALUE_STRING) {
        leave_spent_line(reader);
        at_line_end(reader);
        *text = word_at(reader, reader->at);
        reader->at += text->size;
        if (at_line_end(reader) && reader->at < reader->end)
            reader->at++;
        return true;
    }
    *place = reader->at = skip_space(reader);
    if (reader->at == reader->end)
        return fail(reader, reader->at, "more");
    if ((type == VALUE_STRING || type == VALUE_CHAR) && at_quote(reader))
        return take_quoted(reader, text);
    bool one_of_many = type == VALUE_CHAR && reader->value->rank > 0;
    *text = one_of_many ? (struct bytes){reader->at, 1} : word_at(reader, reader->at);
    reader->at += text->size;
    return true;
}

/* Gives -1 for a run that ends with its line or with the input. */
static bool find_count(struct call_reader *reader, int dimension, int64_t *count)
{
    const struct signature_value *value = reader->value;
    *count = -1;
    if (reader->layout.extents[dimension] == EXTENT_LINE)
        leave_spent_line(reader);
    if (reader->layout.extents[dimension] != EXTENT_COUNTED)
        return true;
    if (value->sizes[dimension]) {
        *count = size_of_dimension(reader->signature, reader->integers, value, dimension);
        if (*count < 0)
            return error_set(reader->err, FAULT_REQUEST, "the size of `%s` is negative",
                             value->name);
        return true;
    }
    struct bytes word = word_at(reader, skip_space(reader));
    AUTO_BUFFER struct buffer digits = {0};
    if (!encode_item(VALUE_INT, word, &digits) || digits.data[0] == '-')
        return fail(reader, word.data, "a count");
    reader->at = word.data + word.size;
    *count = strtoll(digits.data, NULL, 10);
    return true;
}

static bool has_more(struct call_reader *reader, int dimension, int64_t read, int64_t count)
{
    if (count >= 0)
        return read < count;
    if (reader->layout.extents[dimension] == EXTENT_INPUT)
        return skip_space(reader) < reader->end;
    if (!at_line_end(reader))
        return true;
    reader->at += reader->at < reader->end;
    return false;
}

static bool read_row(struct call_reader *reader, int dimension, struct buffer *out)
{
    SCOPED(row_free) struct row_encoder row = {reader->value->type};
    int64_t count;
    if (!find_count(reader, dimension, &count))
        return false;
    if (count < 0 && dimension == 1 && reader->quotes &&
        bytes_are(word_at(reader, reader->at), "[]"))
        reader->at += strlen("[]");
    for (int64_t i = 0; has_more(reader, dimension, i, count); i++) {
        struct bytes text = {"", 0};
        const char *place;
        if (!take_item(reader, &text, &place))
            return false;
        bool is_null = row.type == VALUE_TREE_NODE && bytes_are(text, "null");
        const char *wanted = is_null ? row_add_null(&row) : row_add(&row, text);
        if (wanted)
            return fail(reader, place, wanted);
    }
    if (count == 0 && ++reader->empty_rows > MAX_EMPTY_ROWS)
        return error_set(reader->err, FAULT_REQUEST, "`%s` has more than a million empty rows",
                         reader->value->name);
    row_finish(&row, out);
    return true;
}

static bool read_table(struct call_reader *reader, struct buffer *out)
{
    AUTO_BUFFER struct buffer rows = {0};
    int64_t count, read = 0;
    if (!find_count(reader, 0, &count))
        return false;
    for (; has_more(reader, 0, read, count); read++)
        if (!read_row(reader, 1, &rows))
            return false;
    encode_count(read, out);
    buffer_append(out, buffer_text(&rows), rows.size);
    return true;
}

static bool read_value(struct call_reader *reader, struct buffer *out)
{
    if (value_depth(reader->value) == 2)
        return read_table(reader, out);
    if (value_depth(reader->value) == 1)
        return read_row(reader, 0, out);
    struct bytes text = {"", 0};
    const char *place;
    if (!take_item(reader, &text, &place))
        return false;
    if (!encode_item(reader->value->type, text, out))
        return fail(reader, place, encode_wanted(reader->value->type));
    return true;
}

static struct call_reader reader_of(const struct signature *signature, const struct buffer *text,
                                    struct error *err)
{
    const char *start = buffer_text(text), *end = start + text->size;
    if (text_starts_with(start, "\xef\xbb\xbf"))
        start += 3;
    return (struct call_reader){signature, start, start, end, .quotes = signature->quotes,
                                .err = err};
}

bool call_read_arguments(const struct signature *signature, const struct buffer *text,
                         struct buffer *encoded, struct error *err)
{
    size_t count = signature->input_count;
    AUTO_FREE int64_t *integers = xcalloc(count + 1, sizeof *integers);
    AUTO_FREE size_t *starts = xcalloc(count + 1, sizeof *starts);
    AUTO_BUFFER struct buffer all = {0};
    SCOPED(reader_free) struct call_reader reader = reader_of(signature, text, err);
    reader.integers = integers;
    reader.quotes = signature->quotes && !signature->description;
    for (size_t i = 0; i < count; i++) {
        const struct signature_value *value = reader.value = &signature->inputs[i];
        if (value->described)
            reader.layout = *value->described;
        if (!read_value(&reader, &all))
            return false;
        if (value_depth(value) == 0 && value->type <= VALUE_DOUBLE)
            integers[i] = strtoll(all.data + starts[i], NULL, 10);
        starts[i + 1] = all.size;
    }
    for (size_t i = 0; i < signature->parameter_count + count; i++) {
        bool is_parameter = i < signature->parameter_count;
        size_t input = is_parameter ? signature->parameters[i] : i - signature->parameter_count;
        if (is_parameter || signature_passes_size(signature, input))
            buffer_append(encoded, all.data + starts[input], starts[input + 1] - starts[input]);
    }
    return true;
}

bool call_read_result(const struct signature *signature, const struct buffer *text,
                      struct buffer *encoded)
{
    struct error ignored;
    struct signature_value result = signature->result;
    if (result.whole_line && result.rank == 2 && !signature->quotes)
        return false; /* the text does not show where a row of lines ends */
    result.whole_line = write_result_as_lines(signature);
    SCOPED(reader_free) struct call_reader reader = reader_of(signature, text, &ignored);
    reader.value = &result;
    reader.layout = (struct described_value){.extents = {EXTENT_INPUT, EXTENT_LINE}};
    return read_value(&reader, encoded) && skip_space(&reader) == reader.end;
}
