#include "compare/describe.h"

#include "base/text/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

/* Bytes shown around a place. Each may grow fourfold when it is spelled out. */
enum { QUOTE_BEFORE = 16, QUOTE_AFTER = 32, LINE_BEFORE = 40, LINE_AFTER = 72 };

/* The bytes around a place in a file, with enough more to tell whether a piece is cut short. */
struct context {
    unsigned char bytes[LINE_BEFORE + 1 + LINE_AFTER + 2];
    size_t size, place;
};

struct piece {
    size_t from, to; /* within a context */
    bool cut_before, cut_after;
};

static bool is_continuation(unsigned char byte)
{
    return (byte & 0xc0) == 0x80;
}

static struct context context_at(struct reader *reader, int64_t offset)
{
    int64_t from = MAX(reader->origin, offset - (LINE_BEFORE + 1));
    struct context context = {0};
    reader_seek(reader, from);
    for (int byte = reader_peek(reader); byte != READER_END && context.size < sizeof context.bytes;
         byte = reader_advance(reader))
        context.bytes[context.size++] = byte;
    context.place = MIN((size_t)(offset - from), context.size);
    return context;
}

/* How far the place is into a UTF-8 character. */
static int64_t depth_in_character(const struct context *context)
{
    for (size_t back = 1; back <= MIN(context->place, 3); back++) {
        size_t from = context->place - back;
        if (utf8_next((const char *)context->bytes + from, context->size - from, NULL) > back)
            return (int64_t)back;
    }
    return 0;
}

/* Reaches out from the place until `stops` says so or the reach is spent, in whole characters. */
static struct piece piece_around(const struct context *context, size_t before, size_t after,
                                 bool (*stops)(int byte))
{
    const unsigned char *bytes = context->bytes;
    size_t place = context->place, from = place, to = place;
    while (from > 0 && place - from < before && !stops(bytes[from - 1]))
        from--;
    while (to < context->size && to - place < after && !stops(bytes[to]))
        to++;
    struct piece piece = {from, to, from > 0 && !stops(bytes[from - 1]),
                          to < context->size && !stops(bytes[to])};
    while (piece.cut_before && piece.from < MIN(from + 3, place) &&
           is_continuation(bytes[piece.from]))
        piece.from++;
    while (piece.cut_after && piece.to + 3 > to && is_continuation(bytes[piece.to]))
        piece.to--;
    return piece;
}

static void piece_append(const struct context *context, struct piece piece, struct buffer *out)
{
    buffer_puts(out, piece.cut_before ? "..." : "");
    text_escape((const char *)context->bytes + piece.from, piece.to - piece.from, false, out);
    buffer_puts(out, piece.cut_after ? "..." : "");
}

/* Leaves out the CR of a CRLF where it cannot be the cause. */
static struct piece line_around(const struct context *context, enum mismatch_kind kind,
                                size_t before, size_t after)
{
    struct piece piece = piece_around(context, before, after, byte_ends_line);
    if (kind != MISMATCH_BYTE && !piece.cut_after && piece.to > piece.from &&
        context->bytes[piece.to - 1] == '\r')
        piece.to--;
    return piece;
}

/* What a message quotes; NULL if the file has ended and there is nothing to quote. */
static char *quote(const struct context *context, enum mismatch_kind kind)
{
    bool ended = context->place == context->size;
    if (ended && kind == MISMATCH_SURPLUS)
        return NULL;
    struct piece piece = kind == MISMATCH_TOKEN
                             ? piece_around(context, QUOTE_BEFORE, QUOTE_AFTER, byte_ends_token)
                             : line_around(context, kind, QUOTE_BEFORE, QUOTE_AFTER);
    if (kind == MISMATCH_BYTE && !piece.cut_after && piece.to < context->size)
        piece.to++; /* the line feed */
    if (piece.from == piece.to)
        return ended ? NULL : xstrdup("an empty line");
    struct buffer out = {0};
    buffer_putc(&out, '"');
    piece_append(context, piece, &out);
    buffer_putc(&out, '"');
    return buffer_take(&out);
}

static void copy_line(const struct context *context, enum mismatch_kind kind, char *to, size_t size)
{
    AUTO_BUFFER struct buffer line = {0};
    piece_append(context, line_around(context, kind, LINE_BEFORE, LINE_AFTER), &line);
    snprintf(to, size, "%s", buffer_text(&line));
}

/* Columns count characters. */
static void locate(struct reader *actual, struct difference *difference)
{
    int64_t line = 1, column = 1;
    reader_seek(actual, actual->origin);
    while (reader_tell(actual) < difference->actual_offset && reader_available(actual)) {
        size_t left = (size_t)(difference->actual_offset - reader_tell(actual));
        size_t end = MIN(actual->size, actual->at + left);
        for (size_t i = actual->at; i < end; i++) {
            bool line_feed = actual->window[i] == '\n';
            line += line_feed;
            column = line_feed ? 1 : column + !is_continuation(actual->window[i]);
        }
        actual->at = end;
    }
    difference->line = line;
    difference->column = column;
}

static void write_message(const struct mismatch *mismatch, const struct context *expected,
                          const struct context *actual, struct difference *difference)
{
    AUTO_FREE char *wanted = quote(expected, mismatch->kind);
    AUTO_FREE char *got = quote(actual, mismatch->kind);
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, "line %" PRId64 ", column %" PRId64 ": expected %s", difference->line,
                  difference->column, wanted ? wanted : "the end of the output");
    if (!got)
        buffer_puts(&text, actual->size ? ", but the output ends" : ", but the output is empty");
    else if (mismatch->numbers == NUMBERS_BOTH)
        buffer_printf(&text, ", got %s, which is off by %.3g", got, mismatch->distance);
    else if (mismatch->numbers == NUMBERS_EXPECTED)
        buffer_printf(&text, ", got %s, which is not a number", got);
    else
        buffer_printf(&text, ", got %s", got);
    snprintf(difference->message, sizeof difference->message, "%s", buffer_text(&text));
}

/* How far from the mismatch's offsets the place to show lies. That is the start of a token, unless
 * a quote from there would not reach the difference, and never the middle of a character. */
static int64_t shift_to_show(const struct mismatch *mismatch, struct reader *expected,
                             struct reader *actual)
{
    if (mismatch->kind == MISMATCH_TOKEN && mismatch->shared < QUOTE_AFTER - 4)
        return 0;
    struct context wanted = context_at(expected, mismatch->expected_offset + mismatch->shared);
    struct context got = context_at(actual, mismatch->actual_offset + mismatch->shared);
    return mismatch->shared - MIN(depth_in_character(&wanted), depth_in_character(&got));
}

void describe_mismatch(const struct mismatch *mismatch, struct reader *expected,
                       struct reader *actual, struct difference *difference)
{
    int64_t shift = shift_to_show(mismatch, expected, actual);
    difference->found = true;
    difference->expected_offset = mismatch->expected_offset + shift;
    difference->actual_offset = mismatch->actual_offset + shift;
    struct context wanted = context_at(expected, difference->expected_offset);
    struct context got = context_at(actual, difference->actual_offset);
    locate(actual, difference);
    write_message(mismatch, &wanted, &got, difference);
    copy_line(&wanted, mismatch->kind, difference->expected_line, sizeof difference->expected_line);
    copy_line(&got, mismatch->kind, difference->actual_line, sizeof difference->actual_line);
}
