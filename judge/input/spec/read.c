/* The validator: reads text as a description says, or tells where and why it cannot. */
#include "base/text/text.h"
#include "input/scan.h"
#include "input/spec/domain.h"
#include "input/spec/edges.h"
#include "input/spec/matrix.h"
#include "input/spec/rounds.h"
#include "input/spec/seen.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { TOKEN_SHOWN = 40 };

struct input_reader {
    const char *start, *at, *end;
    const char *last_word_end; /* only whitespace follows */
    size_t cells_left;         /* stops a huge count of empty values from using up memory */
    struct scalars scalars;
    struct instance *instance;
    struct error *err;
};

struct input_token {
    const char *text;
    size_t size;
};

static bool read_block(struct input_reader *reader, const struct block *block,
                       struct value *values);

PRINTF_LIKE(3, 4)
static void format_failure(struct input_reader *reader, const char *place, const char *format, ...)
{
    struct scan_position position = scan_position_of(reader->start, place);
    char cause[sizeof reader->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_format(reader->err, FAULT_REQUEST, 0, "line %zu, column %zu: %s", position.line,
                 position.column, cause);
}

#define fail(reader, place, ...) (format_failure(reader, place, __VA_ARGS__), error_false())

static bool at_line_end(struct input_reader *reader)
{
    return scan_at_line_end(&reader->at, reader->end);
}

/* Empty at the end of the line. */
static struct input_token take_word(struct input_reader *reader)
{
    at_line_end(reader);
    const char *text = reader->at;
    reader->at = scan_word_end(text, reader->end);
    return (struct input_token){text, (size_t)(reader->at - text)};
}

static void describe_token(const struct input_reader *reader, struct input_token token,
                           struct buffer *out)
{
    if (token.size == 0) {
        buffer_puts(out, token.text >= reader->last_word_end ? "the end of the input"
                                                             : "the end of the line");
        return;
    }
    buffer_putc(out, '"');
    text_escape(token.text, token.size < TOKEN_SHOWN ? token.size : TOKEN_SHOWN, false, out);
    buffer_puts(out, token.size > TOKEN_SHOWN ? "...\"" : "\"");
}

static bool unexpected(struct input_reader *reader, struct input_token token, const char *wanted)
{
    AUTO_BUFFER struct buffer found = {0};
    describe_token(reader, token, &found);
    return fail(reader, token.text, "expected %s, got %s", wanted, found.data);
}

static bool end_line(struct input_reader *reader, const struct field *last)
{
    if (!at_line_end(reader)) {
        AUTO_FREE char *wanted = xasprintf("the end of the line after %s", last->name);
        return unexpected(reader, take_word(reader), wanted);
    }
    reader->at += reader->at < reader->end;
    return true;
}

/* The cell being read, such as N, a[3] or board[2][5], counting from 1. */
static char *cell_name(const struct value *value, size_t index)
{
    const char *name = value->field->name;
    size_t row = value->rows + 1, column = index - value->rows * value->columns + 1;
    switch (value->field->kind) {
    case FIELD_LIST:
        return xasprintf("%s[%zu]", name, row);
    case FIELD_GRID:
        return xasprintf("%s[%zu][%zu]", name, row, column);
    case FIELD_EDGES:
        return xasprintf("%s of edge %zu of %s", column <= 2 ? "an end" : "the weight", row, name);
    default:
        return xstrdup(name);
    }
}

static char *describe_set(const struct domain *domain, const struct set *set)
{
    struct buffer out = {0};
    for (size_t i = 0; i < set->count; i++) {
        buffer_puts(&out, i == 0 ? "" : " or ");
        domain_write_cell(domain, set->ranges[i].min, &out);
        if (set->ranges[i].max > set->ranges[i].min) {
            buffer_puts(&out, "..");
            domain_write_cell(domain, set->ranges[i].max, &out);
        }
    }
    if (set->count == 0)
        buffer_puts(&out, "a range that is empty here");
    return buffer_take(&out);
}

static char *describe_range(struct range range)
{
    return describe_set(&(struct domain){0}, &(struct set){1, {range}});
}

static bool add_cell(struct input_reader *reader, struct value *value, size_t *count,
                     struct input_token token, const struct domain *domain,
                     const struct set *allowed)
{
    int64_t cell;
    bool readable = domain_read_cell(domain, token.text, token.size, &cell);
    if (readable && set_contains(allowed, cell)) {
        *ARENA_PUSH(&reader->instance->arena, value->cells, *count) = cell;
        return true;
    }
    AUTO_FREE char *name = cell_name(value, *count);
    if (readable) {
        AUTO_FREE char *bounds = describe_set(domain, allowed);
        return fail(reader, token.text, "%s is %.*s, outside %s", name, (int)token.size, token.text,
                    bounds);
    }
    AUTO_BUFFER struct buffer wanted = {0};
    buffer_printf(&wanted, "%s (", name);
    domain_describe(domain, &wanted);
    buffer_putc(&wanted, ')');
    return unexpected(reader, token, wanted.data);
}

static struct input_token first_character(struct input_token word)
{
    size_t size = utf8_next(word.text, word.size, NULL);
    return (struct input_token){word.text, size ? size : 1};
}

/* Checks the latest item of a list against those before it. */
static bool check_item(struct input_reader *reader, const struct value *value, size_t count,
                       struct seen *seen, struct input_token token)
{
    const struct field *field = value->field;
    int64_t item = value->cells[count - 1];
    int64_t previous = count > 1 ? value->cells[count - 2] : item;
    const char *fault = NULL;
    if (field->order == ORDER_ASCENDING && item < previous)
        fault = "breaks the ascending order";
    else if (field->order == ORDER_DESCENDING && item > previous)
        fault = "breaks the descending order";
    else if (field->distinct && !seen_add(seen, (uint64_t)item))
        fault = "is there twice";
    if (fault)
        return fail(reader, token.text, "%s[%zu] is %.*s, which %s", field->name, count,
                    (int)token.size, token.text, fault);
    return true;
}

static bool read_characters(struct input_reader *reader, struct value *value, size_t *count,
                            const struct shape *shape, struct range length)
{
    const struct field *field = value->field;
    AUTO_SEEN struct seen seen = {0};
    struct input_token word =
        length.max > 0 ? take_word(reader) : (struct input_token){reader->at, 0};
    const char *start = word.text;
    int64_t read = 0;
    for (; word.size > 0; read++) {
        struct input_token character = first_character(word);
        if (!add_cell(reader, value, count, character, &field->cells, &shape->cells) ||
            !check_item(reader, value, *count, &seen, character))
            return false;
        word = (struct input_token){word.text + character.size, word.size - character.size};
    }
    if (read == range_clamp(length, read))
        return true;
    AUTO_FREE char *wanted = describe_range(length);
    return fail(reader, start, "%s%s has length %" PRId64 ", not %s",
                field->kind == FIELD_GRID ? "this row of " : "", field->name, read, wanted);
}

static bool read_list(struct input_reader *reader, struct value *value, const struct shape *shape)
{
    const struct field *field = value->field;
    if (field->cells.packed)
        return read_characters(reader, value, &value->rows, shape, shape->rows);
    AUTO_SEEN struct seen seen = {0};
    while ((int64_t)value->rows < shape->rows.min ||
           ((int64_t)value->rows < shape->rows.max && !at_line_end(reader))) {
        struct input_token token = take_word(reader);
        if (!add_cell(reader, value, &value->rows, token, &field->cells, &shape->cells) ||
            !check_item(reader, value, value->rows, &seen, token))
            return false;
        if (field->one_per_line && !end_line(reader, field))
            return false;
    }
    return true;
}

static bool read_table(struct input_reader *reader, struct value *value, const struct shape *shape)
{
    static const struct domain vertex = {0};
    static const struct set any = {1, {{-INT64_MAX, INT64_MAX}}};
    const struct field *field = value->field;
    struct set ends;
    ends.count = 0;
    set_add(&ends, (struct range){field->first, field->first + shape->vertices - 1});
    struct range width = {(int64_t)shape->columns, (int64_t)shape->columns};
    size_t count = 0;
    for (; (int64_t)value->rows < shape->rows.max; value->rows++) {
        if (field->cells.packed && !read_characters(reader, value, &count, shape, width))
            return false;
        for (size_t column = 0; !field->cells.packed && column < value->columns; column++) {
            bool is_cell = value_column_is_cell(value, column);
            const struct set *allowed = is_cell ? &shape->cells : &ends;
            if (field->has_diagonal && column == value->rows)
                allowed = &any; /* matrix_check has the say */
            if (!add_cell(reader, value, &count, take_word(reader),
                          is_cell ? &field->cells : &vertex, allowed))
                return false;
        }
        if (!end_line(reader, field))
            return false;
    }
    return true;
}

static bool check_counts(struct input_reader *reader, const struct value *value,
                         const struct shape *shape, const char *start)
{
    const struct field *field = value->field;
    for (size_t i = 0; i < field->counted_cell_count; i++) {
        int64_t times = 0;
        for (size_t j = 0; j < value->rows * value->columns; j++)
            times += value->cells[j] == field->counts[i].cell;
        if (times == range_clamp(shape->counts[i], times))
            continue;
        AUTO_BUFFER struct buffer cell = {0};
        domain_write_cell(&field->cells, field->counts[i].cell, &cell);
        AUTO_FREE char *wanted = describe_range(shape->counts[i]);
        return fail(reader, start, "%s holds \"%s\" %" PRId64 " time%s, not %s", field->name,
                    cell.data, times, PLURAL(times), wanted);
    }
    return true;
}

/* The rules between the lines of a graph or a grid. */
static bool check_table(struct input_reader *reader, const struct value *value,
                        const struct shape *shape, const char *start)
{
    struct error cause;
    size_t row;
    if (value->field->kind == FIELD_EDGES ? edges_check(value, shape->vertices, &row, &cause)
                                          : matrix_check(value, &row, &cause))
        return true;
    for (size_t skipped = 0; row < value->rows && skipped < row; start++)
        skipped += *start == '\n';
    return fail(reader, start, "%s", cause.message);
}

/* Takes the line that ends a repetition, if it comes next. */
static bool take_until(struct input_reader *reader, const char *const *words)
{
    const char *start = reader->at;
    for (; *words; words++) {
        struct input_token word = take_word(reader);
        if (word.size != strlen(*words) || memcmp(word.text, *words, word.size) != 0)
            break;
    }
    bool found = !*words && at_line_end(reader);
    reader->at = found ? reader->at + (reader->at < reader->end) : start;
    return found;
}

static bool repeats_again(struct input_reader *reader, const struct value *value,
                          struct range times)
{
    if (value->field->until)
        return reader->at < reader->last_word_end && !take_until(reader, value->field->until);
    return (int64_t)value->rows < times.min ||
           ((int64_t)value->rows < times.max && reader->at < reader->last_word_end);
}

/* Checks the round that was just read against those before it. */
static bool check_round(struct input_reader *reader, const struct value *value,
                        struct rounds *rounds, const char *start)
{
    const struct field *field = value->field;
    size_t round = value->rows;
    if (!rounds_add(rounds, value->blocks + round * value->columns))
        return fail(reader, start, "these values of %s are there twice", field->name);
    if (field->order != ORDER_ANY && round > 0 &&
        rounds_order_key(value, round) < rounds_order_key(value, round - 1))
        return fail(reader, start, "%s breaks the ascending order",
                    field->block.fields[field->ordered_by]->name);
    return true;
}

static bool read_repeat(struct input_reader *reader, struct value *value, struct range times)
{
    const struct field *field = value->field;
    if (!scalars_start_sums(&reader->scalars, &field->block))
        return fail(reader, reader->at, "a bound on a sum in %s is undefined here", field->name);
    value->columns = field->block.field_count;
    size_t count = 0;
    SCOPED(rounds_free) struct rounds rounds = {field};
    const char *last = reader->at;
    for (; repeats_again(reader, value, times); value->rows++, last = reader->at) {
        for (size_t i = 0; i < value->columns; i++)
            ARENA_PUSH(&reader->instance->arena, value->blocks, count)->rows = 0;
        if (!read_block(reader, &field->block, value->blocks + value->rows * value->columns) ||
            !check_round(reader, value, &rounds, last))
            return false;
    }
    if (field->until && last == reader->at)
        return fail(reader, last, "the input ends without the line that closes %s", field->name);
    if ((int64_t)value->rows == range_clamp(times, (int64_t)value->rows))
        return true;
    AUTO_FREE char *wanted = describe_range(times);
    return fail(reader, last, "%s repeats %zu times, not %s", field->name, value->rows, wanted);
}

static bool read_value(struct input_reader *reader, const struct field *field, struct value *value)
{
    at_line_end(reader);
    const char *start = reader->at;
    struct shape shape;
    if (!shape_resolve(field, &reader->scalars, &shape))
        return fail(reader, start, "the size or bounds of %s are undefined or too large here",
                    field->name);
    *value = (struct value){.field = field, .columns = shape.columns};
    size_t empty_rows = shape.columns == 0 ? (size_t)shape.rows.max : 0;
    if (reader->cells_left <= empty_rows)
        return fail(reader, start, "the input ends too early for %s", field->name);
    reader->cells_left -= 1 + empty_rows;

    switch (field->kind) {
    case FIELD_SCALAR:
        if (!add_cell(reader, value, &value->rows, take_word(reader), &field->cells, &shape.cells))
            return false;
        if (!scalars_set(&reader->scalars, field, value->cells[0]))
            return fail(reader, start, "this takes the sum of %s past its bound", field->name);
        return true;
    case FIELD_LIST:
        return read_list(reader, value, &shape) && check_counts(reader, value, &shape, start);
    case FIELD_GRID:
        return read_table(reader, value, &shape) && check_counts(reader, value, &shape, start) &&
               check_table(reader, value, &shape, start);
    case FIELD_EDGES:
        return read_table(reader, value, &shape) && check_table(reader, value, &shape, start);
    case FIELD_REPEAT:
        return read_repeat(reader, value, shape.rows);
    }
    return false;
}

static bool read_block(struct input_reader *reader, const struct block *block, struct value *values)
{
    for (const struct line *line = block->lines; line < block->lines + block->line_count; line++) {
        const char *start = reader->at;
        for (size_t i = line->first; i < line->first + line->count; i++) {
            const struct field *field = block->fields[i];
            if (!read_value(reader, field, &values[i]))
                return false;
            if (field->ends_line && !field_has_own_lines(field) && !end_line(reader, field))
                return false;
        }
        const struct condition *broken = scalars_violation(&reader->scalars, line);
        if (broken)
            return fail(reader, start, "%s does not hold", broken->text);
    }
    return true;
}

static struct instance *read_values(const struct input_spec *spec, const char *data, size_t size,
                                    struct error *err)
{
    SCOPED(instance_release) struct instance *instance = instance_new(spec);
    const char *start = size > 0 ? data : "";
    const char *end = start + size;
    if (size >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0)
        start += 3;
    struct input_reader reader = {
        .start = start,
        .at = start,
        .end = end,
        .last_word_end = end,
        .cells_left = 4 * size + 1000,
        .instance = instance,
        .err = err,
    };
    while (reader.last_word_end > start && scan_is_space(reader.last_word_end[-1]))
        reader.last_word_end--;
    if (!read_block(&reader, &spec->block, instance->values))
        return NULL;
    if (reader.at >= reader.last_word_end)
        return TAKE(instance);
    while (at_line_end(&reader))
        reader.at++;
    unexpected(&reader, take_word(&reader), "the end of the input");
    return NULL;
}

struct instance *instance_read(const struct input_spec *spec, const char *data, size_t size,
                               struct error *err)
{
    struct instance *instance = read_values(spec, data, size, err);
    if (instance)
        instance_write(instance);
    return instance;
}

bool input_validate(const struct input_spec *spec, const char *data, size_t size, struct error *err)
{
    SCOPED(instance_release) struct instance *instance = read_values(spec, data, size, err);
    return instance != NULL;
}
