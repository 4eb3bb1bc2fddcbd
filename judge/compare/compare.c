/* Every mode first skips the start that the files have in common, at the speed of memcmp, and
 * applies its own rules only from the first byte that differs. */
#include "compare/compare.h"

#include "base/files/file.h"
#include "compare/describe.h"
#include "compare/fast_tokens.h"
#include "compare/number.h"
#include "compare/prompts.h"

#include <errno.h>
#include <math.h>
#include <string.h>

struct comparison_walk {
    const struct comparison *comparison;
    struct mismatch mismatch;
    struct reader expected, actual;
};

/* Records the readers' positions as where the files differ, should the match fail from here. */
static void save_position(struct comparison_walk *walk, enum mismatch_kind kind)
{
    walk->mismatch = (struct mismatch){.kind = kind,
                                       .expected_offset = reader_tell(&walk->expected),
                                       .actual_offset = reader_tell(&walk->actual)};
}

static bool fail_here(struct comparison_walk *walk, enum mismatch_kind kind)
{
    save_position(walk, kind);
    return false;
}

static void restore_position(struct comparison_walk *walk)
{
    reader_seek(&walk->expected, walk->mismatch.expected_offset);
    reader_seek(&walk->actual, walk->mismatch.actual_offset);
}

static bool both_ended(struct comparison_walk *walk)
{
    return reader_peek(&walk->expected) == READER_END && reader_peek(&walk->actual) == READER_END;
}

static void advance_both(struct comparison_walk *walk)
{
    walk->expected.at++;
    walk->actual.at++;
}

static bool same_byte(const struct comparison_walk *walk, int a, int b)
{
    return a == b || (walk->comparison->ignore_case && byte_lower(a) == byte_lower(b));
}

static void skip_same_bytes(struct comparison_walk *walk)
{
    for (;;) {
        reader_skip_common(&walk->expected, &walk->actual);
        int wanted = reader_peek(&walk->expected);
        if (wanted == READER_END || !same_byte(walk, wanted, reader_peek(&walk->actual)))
            return;
        advance_both(walk);
    }
}

/* This and skip_blanks return the byte at which they stopped. A blank is any whitespace but a line
 * feed. */
static int skip_spaces(struct reader *reader)
{
    int byte = reader_peek(reader);
    while (byte_is_space(byte))
        byte = reader_advance(reader);
    return byte;
}

static int skip_blanks(struct reader *reader)
{
    int byte = reader_peek(reader);
    while (byte_is_space(byte) && byte != '\n')
        byte = reader_advance(reader);
    return byte;
}

static bool bytes_match(struct comparison_walk *walk)
{
    skip_same_bytes(walk);
    if (both_ended(walk))
        return true;
    return fail_here(walk, MISMATCH_BYTE);
}

static bool lines_match(struct comparison_walk *walk)
{
    for (;;) {
        skip_same_bytes(walk);
        save_position(walk, MISMATCH_LINE);
        int wanted = skip_blanks(&walk->expected), got = skip_blanks(&walk->actual);
        if (!byte_ends_line(wanted) || !byte_ends_line(got))
            return false;
        if (wanted == READER_END || got == READER_END)
            break;
        advance_both(walk);
    }
    skip_spaces(&walk->expected);
    skip_spaces(&walk->actual);
    if (both_ended(walk))
        return true;
    return fail_here(walk, MISMATCH_SURPLUS);
}

/* Steps over a run of whitespace and returns its width, as gap_sensitive defines that, or else its
 * line feeds. A run that ends the file gives -1, which matches any width. */
static int64_t gap_width(struct reader *reader, bool blanks_count)
{
    int64_t line_feeds = 0, blanks = 0;
    int byte = reader_peek(reader);
    for (; byte_is_space(byte); byte = reader_advance(reader)) {
        line_feeds += byte == '\n';
        blanks = byte == '\n' ? 0 : blanks + 1;
    }
    return byte == READER_END ? -1 : line_feeds + (blanks_count ? blanks : 0);
}

static bool measures_gaps(const struct comparison *comparison)
{
    return comparison->gap_sensitive || comparison->of_values;
}

static bool gap_matches(struct comparison_walk *walk)
{
    if (measures_gaps(walk->comparison)) {
        save_position(walk, MISMATCH_BYTE);
        int64_t wanted = gap_width(&walk->expected, walk->comparison->gap_sensitive);
        int64_t got = gap_width(&walk->actual, walk->comparison->gap_sensitive);
        if (wanted == got || wanted < 0 || got < 0)
            return true;
        restore_position(walk);
        skip_same_bytes(walk);
        return fail_here(walk, MISMATCH_BYTE);
    }
    if (!walk->comparison->space_sensitive) {
        skip_spaces(&walk->expected);
        skip_spaces(&walk->actual);
        return true;
    }
    for (;; advance_both(walk)) {
        int wanted = reader_peek(&walk->expected), got = reader_peek(&walk->actual);
        if (!byte_is_space(wanted) && !byte_is_space(got))
            return true;
        if (wanted != got)
            return fail_here(walk, MISMATCH_BYTE);
    }
}

static bool text_matches(struct comparison_walk *walk)
{
    for (;; advance_both(walk)) {
        int wanted = reader_peek(&walk->expected), got = reader_peek(&walk->actual);
        if (byte_ends_token(wanted) && byte_ends_token(got))
            return true;
        if (!same_byte(walk, wanted, got)) {
            walk->mismatch.shared = reader_tell(&walk->actual) - walk->mismatch.actual_offset;
            return false;
        }
    }
}

/* The expected token decides whether the two are compared as numbers. */
static bool number_matches(struct comparison_walk *walk)
{
    const struct comparison *rules = walk->comparison;
    if (!comparison_takes_tolerance(rules) ||
        (rules->absolute_tolerance < 0 && rules->relative_tolerance < 0))
        return false;
    double wanted, got;
    restore_position(walk);
    if (!number_read(&walk->expected, rules->hex_floats, &wanted))
        return false;
    walk->mismatch.numbers = NUMBERS_EXPECTED;
    if (!number_read(&walk->actual, rules->hex_floats, &got))
        return false;
    walk->mismatch.numbers = NUMBERS_BOTH;
    double distance = walk->mismatch.distance = fabs(wanted - got);
    return distance <= rules->absolute_tolerance ||
           distance <= rules->relative_tolerance * fabs(wanted);
}

static bool tokens_match(struct comparison_walk *walk)
{
    skip_same_bytes(walk);
    if (both_ended(walk))
        return true;
    reader_rewind_token(&walk->expected);
    reader_rewind_token(&walk->actual);
    if (measures_gaps(walk->comparison)) {
        /* The width of a gap depends on all of it, also on the part that the files share. */
        reader_seek(&walk->expected, walk->expected.origin);
        reader_seek(&walk->actual, walk->actual.origin);
    } else if (!walk->comparison->space_sensitive) {
        save_position(walk, MISMATCH_TOKEN);
        if (fast_tokens_equal(&walk->expected, &walk->actual, walk->comparison->ignore_case))
            return true;
        restore_position(walk);
    }
    while (gap_matches(walk)) {
        if (both_ended(walk))
            return true;
        save_position(walk, MISMATCH_TOKEN);
        if (!text_matches(walk) && !number_matches(walk))
            return false;
    }
    return false;
}

/* Appends the whole file. A failure is left in the reader, as that of any other read is. */
static bool read_whole(struct reader *reader, struct buffer *text)
{
    buffer_puts(text, "");
    if (fd_read_at(reader->fd, 0, SIZE_MAX, text))
        return true;
    reader->error = errno;
    return false;
}

/* Compares tokens with a copy of the output in which the prompts are blanks. The copy has the same
 * offsets, so a mismatch in it is then described from the output itself. */
static bool match_without_prompts(struct comparison_walk *walk)
{
    if (tokens_match(walk))
        return true;
    struct reader *expected = &walk->expected, *actual = &walk->actual;
    AUTO_BUFFER struct buffer answer = {0}, output = {0};
    if (!read_whole(expected, &answer) || !read_whole(actual, &output))
        return false;
    prompts_blank_out(answer.data + expected->origin, answer.size - (size_t)expected->origin,
                      output.data, output.size);
    AUTO_CLOSE int copy = fd_from_memory(output.data, output.size);
    if (copy < 0) {
        actual->error = errno;
        return false;
    }
    int output_fd = actual->fd;
    reader_seek(expected, expected->origin);
    reader_change_file(actual, copy);
    bool matches = tokens_match(walk);
    reader_change_file(actual, output_fd);
    return matches;
}

static bool (*const matchers[])(struct comparison_walk *walk) = {
    [COMPARE_TOKENS] = tokens_match,
    [COMPARE_LINES] = lines_match,
    [COMPARE_EXACT] = bytes_match,
    [COMPARE_FLOATS] = tokens_match,
    [COMPARE_PROMPTS] = match_without_prompts,
};

static bool skip_byte_order_mark(struct reader *reader)
{
    if (reader_available(reader) < 3 || memcmp(reader->window, "\xef\xbb\xbf", 3) != 0)
        return false;
    reader->origin = 3;
    reader_seek(reader, reader->origin);
    return true;
}

bool compare_files(const struct comparison *comparison, int expected_fd, int actual_fd,
                   struct difference *difference, struct error *err)
{
    struct comparison_walk walk;
    walk.comparison = comparison;
    reader_init(&walk.expected, expected_fd);
    reader_init(&walk.actual, actual_fd);
    /* A byte order mark in the answer came from an editor, so it is skipped, and then the output
     * may have one too. One in the output alone counts as a difference. */
    if (comparison->mode != COMPARE_EXACT && skip_byte_order_mark(&walk.expected))
        skip_byte_order_mark(&walk.actual);

    *difference = (struct difference){0};
    if (!matchers[comparison->mode](&walk))
        describe_mismatch(&walk.mismatch, &walk.expected, &walk.actual, difference);
    errno = walk.expected.error ? walk.expected.error : walk.actual.error;
    if (errno)
        return error_errno(err, FAULT_JUDGE, "cannot read the %s output",
                           walk.expected.error ? "expected" : "actual");
    return true;
}

bool compare_matches(const struct comparison *comparison, int expected_fd, int actual_fd)
{
    struct difference difference;
    struct error ignored;
    return compare_files(comparison, expected_fd, actual_fd, &difference, &ignored) &&
           !difference.found;
}
