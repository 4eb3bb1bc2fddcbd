#include "base/text/text.h"

#include <ctype.h>
#include <iconv.h>
#include <locale.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>

size_t utf8_next(const char *data, size_t size, unsigned *code_point)
{
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)data;
    if (size == 0 || (bytes[0] >= 0x80 && bytes[0] < 0xc0) || bytes[0] > 0xf4)
        return 0;
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    if (length > size)
        return 0;
    unsigned value = length == 1 ? bytes[0] : bytes[0] & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    if (code_point)
        *code_point = value;
    return length;
}

/* Code points below U+10000 only. */
static void utf8_put(struct buffer *out, unsigned value)
{
    if (value >= 0x800)
        buffer_putc(out, (char)(0xe0 | value >> 12));
    if (value >= 0x80)
        buffer_putc(out, (char)((value >= 0x800 ? 0x80 : 0xc0) | (value >> 6 & 0x3f)));
    buffer_putc(out, (char)(value >= 0x80 ? 0x80 | (value & 0x3f) : value));
}

bool text_is_utf8(const char *data, size_t size)
{
    for (size_t at = 0, length; at < size; at += length)
        if (!(length = utf8_next(data + at, size - at, NULL)))
            return false;
    return true;
}

static bool convert(const char *encoding, const char *data, size_t size, struct buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = size * 2; /* two bytes of either encoding give at most three of UTF-8 */
    char *start = buffer_reserve(out, room), *to = start, *from = (char *)data;
    bool whole = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (whole)
        out->size += (size_t)(to - start);
    out->data[out->size] = '\0';
    return whole;
}

static bool has_mark(const char *data, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(data, mark, strlen(mark)) == 0;
}

void text_decode(const char *data, size_t size, struct buffer *out)
{
    if ((has_mark(data, size, "\xff\xfe") && convert("UTF-16LE", data + 2, size - 2, out)) ||
        (has_mark(data, size, "\xfe\xff") && convert("UTF-16BE", data + 2, size - 2, out)))
        return;
    for (; has_mark(data, size, "\xef\xbb\xbf"); size -= 3)
        data += 3;
    if (text_is_utf8(data, size))
        buffer_append(out, data, size);
    else if (!convert("CP949", data, size, out))
        for (size_t i = 0; i < size; i++)
            utf8_put(out, (unsigned char)data[i]);
}

/* The syllable that `next` makes with the jamo or syllable before it, or 0 (Unicode 3.12). */
static unsigned compose_hangul(unsigned last, unsigned next)
{
    if (last >= 0x1100 && last <= 0x1112 && next >= 0x1161 && next <= 0x1175)
        return 0xac00 + ((last - 0x1100) * 21 + (next - 0x1161)) * 28;
    if (last >= 0xac00 && last <= 0xd7a3 && (last - 0xac00) % 28 == 0 && next >= 0x11a8 &&
        next <= 0x11c2)
        return last + (next - 0x11a7);
    return 0;
}

char *text_name(const char *name)
{
    AUTO_BUFFER struct buffer decoded = {0};
    text_decode(name, strlen(name), &decoded);
    struct buffer out = {0};
    unsigned last = 0, next = 0;
    for (size_t at = 0, length; at < decoded.size; at += length) {
        length = utf8_next(decoded.data + at, decoded.size - at, &next);
        unsigned syllable = compose_hangul(last, next);
        if (syllable) {
            buffer_truncate(&out, out.size - 3);
            utf8_put(&out, syllable);
        } else {
            buffer_append(&out, decoded.data + at, length);
        }
        last = syllable ? syllable : next;
    }
    return buffer_take(&out);
}

static bool is_invisible(unsigned value)
{
    static const struct {
        unsigned first, last;
    } ranges[] = {
        {0x80, 0xa0},     {0xad, 0xad},     {0x34f, 0x34f},   {0x61c, 0x61c},
        {0x115f, 0x1160}, {0x180e, 0x180e}, {0x2000, 0x200f}, {0x2028, 0x202f},
        {0x205f, 0x206f}, {0x3000, 0x3000}, {0x3164, 0x3164}, {0xfeff, 0xfeff},
        {0xffa0, 0xffa0}, {0xfff9, 0xfffb}, {0xfffe, 0xffff}, {0xe0000, 0xe007f},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && value >= ranges[i].first; i++)
        if (value <= ranges[i].last)
            return true;
    return false;
}

void text_escape(const char *data, size_t size, bool keep_layout, struct buffer *out)
{
    buffer_reserve(out, size);
    for (size_t at = 0; at < size;) {
        unsigned value = 0;
        size_t length = utf8_next(data + at, size - at, &value);
        if (length && (value == '\n' || value == '\t'))
            buffer_puts(out, value == '\n' ? (keep_layout ? "\n" : "\\n")
                                           : (keep_layout ? "\t" : "\\t"));
        else if (length && value == '\r')
            buffer_puts(out, "\\r");
        else if (!length || value < 0x20 || value == 0x7f)
            buffer_printf(out, "\\x%02x", (unsigned char)data[at]);
        else if (is_invisible(value))
            buffer_printf(out, "\\u{%x}", value);
        else
            buffer_append(out, data + at, length);
        at += length ? length : 1;
    }
}

char *text_printable(const char *text)
{
    struct buffer out = {0};
    text_escape(text, strlen(text), false, &out);
    return buffer_take(&out);
}

char *text_shell_quote(const char *text)
{
    bool plain = *text;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        plain = plain && *at < 0x80 && (isalnum(*at) || strchr("_-+./,:@%", *at));
    if (plain)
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

static locale_t utf8_locale;

static void open_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

size_t text_width(const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    size_t width = 0;
    for (size_t at = 0, size = strlen(text); at < size;) {
        unsigned value = 0;
        size_t length = utf8_next(text + at, size - at, &value);
        int columns = 1;
        if (value >= 0x80) {
            pthread_once(&once, open_utf8_locale);
            locale_t usual = uselocale(utf8_locale);
            columns = wcwidth((wchar_t)value);
            uselocale(usual);
        }
        width += columns < 0 ? 1 : (size_t)columns;
        at += length ? length : 1;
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
    return *x ? 1 : *y ? -1 : strcmp(a, b);
}

enum { MAX_WORD = 64 };

/* Edits, a swap of neighbours being one, without regard to case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, MAX_WORD), columns = strnlen(b, MAX_WORD);
    size_t cost[MAX_WORD + 1][MAX_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
                best = cost[i - 1][j - 1] + differ;
                best = cost[i - 1][j] < best ? cost[i - 1][j] + 1 : best;
                best = cost[i][j - 1] < best ? cost[i][j - 1] + 1 : best;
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
        /* "time_limit" for "time", or "ref" for "reference", is as good as a far typo. */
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

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}
