#include "stress/shrink/outline.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MAX_DIGITS = 18 };

static struct word word_of(const char *text, size_t size)
{
    struct word word = {text, size};
    size_t sign = *text == '-', digits = size - sign;
    word.is_integer = digits > 0 && digits <= MAX_DIGITS && (text[sign] != '0' || size == 1);
    for (size_t i = sign; i < size && word.is_integer; i++) {
        word.is_integer = isdigit((unsigned char)text[i]);
        word.number = word.number * 10 + (sign ? '0' - text[i] : text[i] - '0');
    }
    return word;
}

void outline_read(struct outline *outline, const char *data, size_t size)
{
    *outline = (struct outline){.text = xmemdup(data, size)};
    size_t start_count = 0;
    *ARRAY_PUSH(outline->starts, start_count) = 0;
    const char *end = outline->text + size;
    for (const char *at = outline->text; at < end; at++) {
        const char *start = at;
        while (at < end && !isspace((unsigned char)*at))
            at++;
        if (at > start)
            *ARRAY_PUSH(outline->words, outline->word_count) = word_of(start, (size_t)(at - start));
        if (*at == '\n' || at + 1 >= end)
            *ARRAY_PUSH(outline->starts, start_count) = outline->word_count;
    }
    outline->line_count = start_count - 1;
}

void outline_free(struct outline *outline)
{
    free(outline->text);
    free(outline->words);
    free(outline->starts);
}

size_t outline_width(const struct outline *outline, size_t line)
{
    return outline->starts[line + 1] - outline->starts[line];
}

size_t outline_last_size(const struct outline *outline, size_t line)
{
    return outline_width(outline, line) ? outline->words[outline->starts[line + 1] - 1].size : 0;
}

char plain_byte(char byte)
{
    if (isdigit((unsigned char)byte))
        return '0';
    if (isalpha((unsigned char)byte))
        return islower((unsigned char)byte) ? 'a' : 'A';
    return '.';
}

static bool within(struct outline_span span, size_t index)
{
    return index >= span.first && index - span.first < span.count;
}

static bool loses_edge(const struct outline *outline, const struct change *change, size_t line)
{
    if (!within(change->edge_lines, line))
        return false;
    const struct word *ends = &outline->words[outline->starts[line]];
    return ends[0].number == change->label || ends[1].number == change->label;
}

static int64_t changed_number(const struct outline *outline, const struct change *change,
                              size_t line, size_t column)
{
    size_t index = outline->starts[line] + column;
    int64_t number = outline->words[index].number;
    bool lowered =
        within(change->lowered_words, index) && (!change->replaced || number == change->replaced);
    if (lowered && (llabs(number) > llabs(change->number) || number == -change->number))
        return change->number;
    if (within(change->labelled_lines, line) && column < change->label_columns)
        return number - (number > change->label);
    for (size_t i = 0; index > 0 && index == change->edge_counter && i < change->edge_lines.count;
         i++)
        number -= loses_edge(outline, change, change->edge_lines.first + i);
    return number;
}

static void write_word(const struct outline *outline, const struct change *change, size_t line,
                       size_t column, struct outline_span cut, struct buffer *out)
{
    size_t index = outline->starts[line] + column;
    const struct word *word = &outline->words[index];
    int64_t number =
        word->is_integer ? changed_number(outline, change, line, column) : word->number;
    if (number != word->number) {
        buffer_printf(out, "%" PRId64, number);
        return;
    }
    bool chosen = index == change->word;
    if (!chosen && cut.count == 0) {
        buffer_append(out, word->text, word->size);
        return;
    }
    for (size_t i = 0; i < word->size; i++) {
        if (within(cut, i) || (chosen && within(change->dropped_bytes, i)))
            continue;
        if (chosen && within(change->plain_bytes, i))
            buffer_putc(out, plain_byte(word->text[i]));
        else
            buffer_putc(out, word->text[i]);
    }
}

void outline_write(const struct outline *outline, const struct change *change, struct buffer *out)
{
    for (size_t line = 0; line < outline->line_count; line++) {
        if (within(change->dropped_lines, line) || loses_edge(outline, change, line))
            continue;
        struct outline_span none = {0},
                            cut = within(change->narrowed_lines, line) ? change->cut : none;
        size_t width = outline_width(outline, line), written = 0;
        for (size_t column = 0; column < width; column++) {
            if (!change->cuts_bytes && within(cut, column))
                continue;
            if (written++ > 0)
                buffer_putc(out, ' ');
            write_word(outline, change, line, column,
                       change->cuts_bytes && column + 1 == width ? cut : none, out);
        }
        buffer_putc(out, '\n');
    }
}
