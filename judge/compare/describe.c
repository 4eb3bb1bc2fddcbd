#include "compare/describe.h"

#include "base/text/text.h"

#include <bsd/string.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

/* How many bytes are shown before and after a difference, in a message and in a line. Escaping may
 * make each byte four times as long. */
enum { QUOTE_BEFORE = 16, QUOTE_AFTER = 32, LINE_BEFORE = 40, LINE_AFTER = 72 };

/* The bytes around a place in a file. There are a few more than are ever shown, to tell whether an
 * excerpt is cut short. */
struct context {
    unsigned char bytes[LINE_BEFORE + 1 + LINE_AFTER + 2];
    size_t size, place;
};

struct context_excerpt {
    size_t from, to; /* within a context */
    bool cut_before, cut_after;
};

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

/* How many bytes of a UTF-8 character lie before the place, if that is in the middle of one. */
static int64_t depth_in_character(const struct context *context)
{
    for (size_t back = 1; back <= MIN(context->place, 3); back++) {
        size_t from = context->place - back;
        if (utf8_next((const char *)context->bytes + from, context->size - from, NULL) > back)
            return (int64_t)back;
    }
    return 0;
}

/* Takes up to `before` and `after` bytes around the place, ending early at a byte for which `stops`
 * is true. It never cuts a character in two. */
static struct context_excerpt excerpt_around(const struct context *context, size_t before,
                                             size_t after, bool (*stops)(int byte))
{
    const unsigned char *bytes = context->bytes;
    size_t place = context->place, from = place, to = place;
    while (from > 0 && place - from < before && !stops(bytes[from - 1]))
        from--;
    while (to < context->size && to - place < after && !stops(bytes[to]))
        to++;
    struct context_excerpt excerpt = {from, to, from > 0 && !stops(bytes[from - 1]),
                                      to < context->size && !stops(bytes[to])};
    while (excerpt.cut_before && excerpt.from < MIN(from + 3, place) &&
           utf8_is_continuation((char)bytes[excerpt.from]))
        excerpt.from++;
    while (excerpt.cut_after && excerpt.to + 3 > to &&
           utf8_is_continuation((char)bytes[excerpt.to]))
        excerpt.to--;
    return excerpt;
}

static void excerpt_append(const struct context *context, struct context_excerpt excerpt,
                           struct buffer *out)
{
    buffer_puts(out, excerpt.cut_before ? "..." : "");
    text_escape((const char *)context->bytes + excerpt.from, excerpt.to - excerpt.from, false, out);
    buffer_puts(out, excerpt.cut_after ? "..." : "");
}

/* Leaves out the CR of a CRLF, unless every byte counts and it could be the difference. */
static struct context_excerpt line_around(const struct context *context, enum mismatch_kind kind,
                                          size_t before, size_t after)
{
    struct context_excerpt excerpt = excerpt_around(context, before, after, byte_ends_line);
    if (kind != MISMATCH_BYTE && !excerpt.cut_after && excerpt.to > excerpt.from &&
        context->bytes[excerpt.to - 1] == '\r')
        excerpt.to--;
    return excerpt;
}

/* What a message quotes; NULL if the file has ended and there is nothing to quote. */
static char *quote(const struct context *context, enum mismatch_kind kind)
{
    bool ended = context->place == context->size;
    if (ended && kind == MISMATCH_SURPLUS)
        return NULL;
    struct context_excerpt excerpt =
        kind == MISMATCH_TOKEN ? excerpt_around(context, QUOTE_BEFORE, QUOTE_AFTER, byte_ends_token)
                               : line_around(context, kind, QUOTE_BEFORE, QUOTE_AFTER);
    if (kind == MISMATCH_BYTE && !excerpt.cut_after && excerpt.to < context->size)
        excerpt.to++; /* the line feed */
    if (excerpt.from == excerpt.to)
        return ended ? NULL : xstrdup("an empty line");
    struct buffer out = {0};
    buffer_putc(&out, '"');
    excerpt_append(context, excerpt, &out);
    buffer_putc(&out, '"');
    return buffer_take(&out);
}

static void copy_line(const struct context *context, enum mismatch_kind kind, char *to, size_t size)
{
    AUTO_BUFFER struct buffer line = {0};
    excerpt_append(context, line_around(context, kind, LINE_BEFORE, LINE_AFTER), &line);
    strlcpy(to, buffer_text(&line), size);
}

/* Sets the difference's line and column from its offset. Columns count characters, not bytes. */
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
            bool starts_character = !utf8_is_continuation((char)actual->window[i]);
            column = line_feed ? 1 : column + starts_character;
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
    strlcpy(difference->message, buffer_text(&text), sizeof difference->message);
}

/* How far to move the mismatch's offsets to get the place that is shown. A token is shown from its
 * start, unless the difference lies too deep in it to be quoted from there. Otherwise the place is
 * the start of the first character that differs. */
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
