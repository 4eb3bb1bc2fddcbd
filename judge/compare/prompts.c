#include "compare/prompts.h"

#include "base/text/text.h"
#include "compare/reader.h"

#include <string.h>
#include <utf8proc.h>

struct text_span {
    const char *at, *end;
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Any character outside ASCII counts as a letter. */
static bool is_letter(char byte)
{
    return (byte_lower(byte) >= 'a' && byte_lower(byte) <= 'z') || (byte & 0x80);
}

/* The length of the colon or question mark at this place, or 0. These two are called marks here. */
static size_t mark_length(const char *at)
{
    if (*at == ':' || *at == '?')
        return 1;
    /* These are their full-width forms. */
    if ((*at & 0x80) && (text_starts_with(at, u8"\uff1a") || text_starts_with(at, u8"\uff1f")))
        return 3;
    return 0;
}

static size_t count_marks(struct text_span text)
{
    size_t count = 0;
    for (; text.at < text.end; text.at++)
        count += mark_length(text.at) > 0;
    return count;
}

/* Just after the first `count` marks of a text that has at least that many. */
static const char *after_marks(const char *at, size_t count)
{
    while (count > 0) {
        size_t length = mark_length(at);
        count -= length > 0;
        at += length ? length : 1;
    }
    return at;
}

static bool has_letter(struct text_span text)
{
    for (; text.at < text.end; text.at++)
        if (is_letter(*text.at))
            return true;
    return false;
}

static const char *line_end(struct text_span text)
{
    const char *line_feed = memchr(text.at, '\n', (size_t)(text.end - text.at));
    return line_feed ? line_feed : text.end;
}

/* Returns whether anything is left. */
static bool drop_spaces(struct text_span *text)
{
    while (text->at < text->end && byte_is_space(*text->at))
        text->at++;
    return text->at < text->end;
}

static struct text_span take_token(struct text_span *text)
{
    drop_spaces(text);
    const char *start = text->at;
    while (text->at < text->end && !byte_is_space(*text->at))
        text->at++;
    return (struct text_span){start, text->at};
}

static bool same_but_for_spaces_and_case(struct text_span a, struct text_span b)
{
    while (drop_spaces(&a) && drop_spaces(&b))
        if (byte_lower(*a.at++) != byte_lower(*b.at++))
            return false;
    return !drop_spaces(&a) && !drop_spaces(&b);
}

/* The part of the answer that the output has yet to give. */
struct answer_left {
    struct text_span all;
    struct text_span line; /* its first line, which is empty only at the end of the answer */
    size_t marks;          /* in that line */
};

static void find_answer_line(struct answer_left *answer)
{
    drop_spaces(&answer->all);
    answer->line.at = answer->all.at;
    if (answer->line.at < answer->line.end)
        return;
    answer->line.end = line_end(answer->all);
    answer->marks = count_marks(answer->line);
}

/* Steps over as many tokens of the answer as the text has. */
static void advance_answer(struct answer_left *answer, struct text_span text)
{
    while (drop_spaces(&text)) {
        take_token(&text);
        answer->marks -= count_marks(take_token(&answer->all));
        find_answer_line(answer);
    }
}

/* Where the prompt ends in a line of output; at the line's start if it has none. As many marks as
 * the answer has in its own line are left to match those, as in "Enter n: Case 1: 5". */
static const char *prompt_end(struct text_span line, const struct answer_left *answer)
{
    size_t marks = count_marks(line);
    size_t surplus = marks > answer->marks ? marks - answer->marks : 0;
    const char *end = after_marks(line.at, surplus);

    /* A line that ends with a mark is all prompt, unless it is the answer's line, a heading. */
    struct text_span tail = {after_marks(end, marks - surplus), line.end};
    struct text_span kept = {end, line.end};
    if (!drop_spaces(&tail) && !same_but_for_spaces_and_case(kept, answer->line))
        end = line.end;
    /* Without a letter it is data, such as the time 11:30. */
    return has_letter((struct text_span){line.at, end}) ? end : line.at;
}

enum { MINUS_SIGN = 0x2212 };

/* The minus sign or dash before the digit, with nothing between them but blanks and symbols such as
 * $ and €; or NULL. That of an arrow, ->, is none. */
static const char *sign_before(const char *start, const char *digit)
{
    for (const char *end = digit, *at; end > start; end = at) {
        at = end - 1;
        while (at > start && utf8_is_continuation(*at))
            at--;
        unsigned character;
        if (utf8_next(at, (size_t)(end - at), &character) != (size_t)(end - at))
            return NULL;
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
        if (category == UTF8PROC_CATEGORY_PD || character == MINUS_SIGN)
            return at;
        if (category == UTF8PROC_CATEGORY_SC || category == UTF8PROC_CATEGORY_ZS)
            continue;
        if (is_digit(*at) || is_letter(*at) || *at == '>')
            return NULL;
    }
    return NULL;
}

/* Where the number starts whose first digit this is, looking back no further than `start`. */
static const char *number_start(const char *start, const char *digit)
{
    /* A point after a word or another point ends a sentence. */
    if (digit > start && digit[-1] == '.') {
        bool ends_sentence = digit - 1 > start && (is_letter(digit[-2]) || digit[-2] == '.');
        if (!ends_sentence)
            digit--;
    }
    const char *sign = sign_before(start, digit);
    return sign ? sign : digit;
}

/* Digits that one character joins are one number, so that 1.5, 1,500 and 1/2 are never two. */
static const char *number_end(const char *at)
{
    for (;;) {
        while (is_digit(*at))
            at++;
        if (*at && !byte_is_space(*at) && is_digit(at[1]))
            at++;
        else if (byte_lower(*at) == 'e' && (at[1] == '+' || at[1] == '-') && is_digit(at[2]))
            at += 2;
        else
            return at;
    }
}

/* The first number in a line; it is empty, and at the line's end, if there is none. */
static struct text_span next_number(struct text_span line)
{
    for (const char *at = line.at; at < line.end; at++)
        if (is_digit(*at))
            return (struct text_span){number_start(line.at, at), number_end(at)};
    return (struct text_span){line.end, line.end};
}

static bool is_only_numbers(struct text_span answer)
{
    if (!drop_spaces(&answer))
        return false;
    while (drop_spaces(&answer)) {
        struct text_span token = take_token(&answer), number = next_number(token);
        if (number.at != token.at || number.end != token.end)
            return false;
    }
    return true;
}

static void blank(char *output, const char *from, const char *to)
{
    memset(output + (from - output), ' ', (size_t)(to - from));
}

static void blank_words(char *output, struct text_span line)
{
    while (line.at < line.end) {
        struct text_span number = next_number(line);
        blank(output, line.at, number.at);
        line.at = number.end;
    }
}

void prompts_blank_out(const char *answer, size_t answer_size, char *output, size_t output_size)
{
    struct answer_left left = {.all = {answer, answer + answer_size}, .line = {answer, answer}};
    bool ignores_words = is_only_numbers(left.all);
    find_answer_line(&left);
    const char *end = output + output_size;
    for (const char *at = output; at < end;) {
        struct text_span line = {at, line_end((struct text_span){at, end})};
        line.at = prompt_end(line, &left);
        blank(output, at, line.at);
        if (ignores_words)
            blank_words(output, line);
        advance_answer(&left, line);
        at = line.end + 1;
    }
}
