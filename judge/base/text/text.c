#include "base/text/text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <utf8proc.h>

enum { MAX_CHARACTER_BYTES = 4 };

size_t utf8_next(const char *data, size_t size, unsigned *code_point)
{
    utf8proc_int32_t value;
    utf8proc_ssize_t available = size < MAX_CHARACTER_BYTES ? (int)size : MAX_CHARACTER_BYTES;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)data, available, &value);
    if (length <= 0)
        return 0;
    if (code_point)
        *code_point = (unsigned)value;
    return (size_t)length;
}

enum { BLOCK_BYTES = 256 };

/* A fixed length and no early exit let the compiler test many bytes at once. */
static bool is_ascii_block(const char *data)
{
    unsigned char all = 0;
    for (size_t i = 0; i < BLOCK_BYTES; i++)
        all |= (unsigned char)data[i];
    return all < 0x80;
}

bool text_is_utf8(const char *data, size_t size)
{
    for (size_t at = 0; at < size;) {
        /* Sources and tests are nearly all ASCII, which needs no call into the library. */
        while (size - at >= BLOCK_BYTES && is_ascii_block(data + at))
            at += BLOCK_BYTES;
        for (size_t end = at + BLOCK_BYTES; at < end && at < size;) {
            size_t length = isascii(data[at]) ? 1 : utf8_next(data + at, size - at, NULL);
            if (length == 0)
                return false;
            at += length;
        }
    }
    return true;
}

void text_repair(const char *data, size_t size, struct buffer *out)
{
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        size_t length = isascii(data[at]) ? 1 : utf8_next(data + at, size - at, NULL);
        if (length > 0 && data[at] != '\0') {
            at += length;
            continue;
        }
        buffer_append(out, data + copied, at - copied);
        buffer_puts(out, "\ufffd");
        copied = ++at;
    }
    if (copied < size)
        buffer_append(out, data + copied, size - copied);
}

/* Gives the text in NFC, after whatever else the options ask of utf8proc. */
static char *normalize(const char *text, utf8proc_option_t options)
{
    AUTO_BUFFER struct buffer valid = {0};
    text_repair(text, strlen(text), &valid);
    /* Putting a run of accents in order takes quadratic time, and no name is this long. */
    if (valid.size > TEXT_NAME_MAX_BYTES)
        return buffer_take(&valid);
    utf8proc_uint8_t *normal = NULL;
    utf8proc_map((const utf8proc_uint8_t *)buffer_text(&valid), 0, &normal,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    return memory_check(normal); /* the input is valid, so only memory can have run out */
}

char *text_name(const char *name)
{
    return normalize(name, 0);
}

char *text_fold(const char *text)
{
    /* Folding can depend on the order of accents, so they are put in order first. */
    AUTO_FREE char *normal = text_name(text);
    return normalize(normal, UTF8PROC_CASEFOLD);
}

bool text_same_name(const char *a, const char *b)
{
    AUTO_FREE char *normal_a = text_name(a);
    AUTO_FREE char *normal_b = text_name(b);
    return strcmp(normal_a, normal_b) == 0;
}

bool text_has_control(const char *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (iscntrl((unsigned char)data[i]))
            return true;
    return false;
}

/* Whether a reader would see nothing, or could not tell the character from a plain space. */
static bool is_invisible(unsigned code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code_point);
    switch (property->category) {
    case UTF8PROC_CATEGORY_ZS:
        return code_point != ' ';
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return true;
    case UTF8PROC_CATEGORY_CN: /* unassigned; these two are never text, and XML forbids them */
        return code_point == 0xfffe || code_point == 0xffff;
    default: /* U+FE0E and U+FE0F choose how the emoji before them is drawn */
        return property->ignorable && code_point != 0xfe0e && code_point != 0xfe0f;
    }
}

static void escape_byte(char byte, bool keep_layout, struct buffer *out)
{
    if (byte >= ' ' && byte <= '~')
        buffer_putc(out, byte);
    else if (byte == '\n')
        buffer_puts(out, keep_layout ? "\n" : "\\n");
    else if (byte == '\t')
        buffer_puts(out, keep_layout ? "\t" : "\\t");
    else if (byte == '\r')
        buffer_puts(out, "\\r");
    else
        buffer_printf(out, "\\x%02x", (unsigned char)byte);
}

void text_escape(const char *data, size_t size, bool keep_layout, struct buffer *out)
{
    buffer_reserve(out, size);
    for (size_t at = 0; at < size;) {
        unsigned code_point = 0;
        size_t length = utf8_next(data + at, size - at, &code_point);
        if (length <= 1) { /* ASCII, or ill-formed */
            escape_byte(data[at++], keep_layout, out);
            continue;
        }
        if (is_invisible(code_point))
            buffer_printf(out, "\\u{%x}", code_point);
        else
            buffer_append(out, data + at, length);
        at += length;
    }
}

char *text_printable(const char *text)
{
    struct buffer out = {0};
    text_escape(text, strlen(text), false, &out);
    return buffer_take(&out);
}

static bool is_plain_shell_word(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("_-+./,:@%", *at))
            return false;
    return *text != '\0';
}

char *text_shell_quote(const char *text)
{
    if (is_plain_shell_word(text))
        return xstrdup(text);
    struct buffer out = {0};
    buffer_putc(&out, '\'');
    for (; *text; text++) {
        if (*text == '\'')
            buffer_puts(&out, "'\\''");
        else
            buffer_putc(&out, *text);
    }
    buffer_putc(&out, '\'');
    return buffer_take(&out);
}

static size_t character_width(unsigned code_point)
{
    /* The vowel and final consonant of a decomposed Hangul syllable join its first letter. */
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code_point);
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T)
        return 0;
    /* Terminals give a column to spacing marks, such as Devanagari vowels; utf8proc gives none. */
    if (property->category == UTF8PROC_CATEGORY_MC)
        return 1;
    return (size_t)utf8proc_charwidth((utf8proc_int32_t)code_point);
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (size_t at = 0, size = strlen(text); at < size;) {
        unsigned code_point = 0;
        size_t length = utf8_next(text + at, size - at, &code_point);
        width += length > 1 ? character_width(code_point) : 1;
        at += MAX(length, 1);
    }
    return width;
}

int text_natural_compare(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    const char *x = a, *y = b;
    while (*x && *y) {
        if (isdigit((unsigned char)*x) && isdigit((unsigned char)*y)) {
            x += strspn(x, "0");
            y += strspn(y, "0");
            size_t x_length = strspn(x, digits), y_length = strspn(y, digits);
            if (x_length != y_length)
                return x_length < y_length ? -1 : 1;
            int order = memcmp(x, y, x_length);
            if (order != 0)
                return order;
            x += x_length;
            y += y_length;
        } else {
            int order = tolower((unsigned char)*x++) - tolower((unsigned char)*y++);
            if (order != 0)
                return order;
        }
    }
    if (*x || *y)
        return *x ? 1 : -1;
    return strcmp(a, b);
}

enum { MAX_WORD = 64 };

/* How many letters must be added, dropped, replaced or swapped with a neighbour to turn one word
 * into the other. Letter case is ignored. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, MAX_WORD), columns = strnlen(b, MAX_WORD);
    size_t cost[MAX_WORD + 1][MAX_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
                best = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t length = strlen(word), allowed = length / 3 + 1, best = SIZE_MAX;
    for (; *candidates; candidates++) {
        size_t distance = edit_distance(word, *candidates);
        /* A word that holds the candidate or is part of it ("time_limit" for "time", "ref" for
         * "reference") counts as a misspelling too, though of the least likely kind. */
        bool overlaps = length >= 3 && strlen(*candidates) >= 3 &&
                        (strcasestr(word, *candidates) || strcasestr(*candidates, word));
        if (overlaps && distance > allowed)
            distance = allowed;
        if (distance <= allowed && distance < length && distance < best) {
            best = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

bool text_has_word(const char *text, const char *word)
{
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if ((at == text || !is_word_byte(at[-1])) && !is_word_byte(at[strlen(word)]))
            return true;
    return false;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}
