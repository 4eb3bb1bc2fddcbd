#include "common/reader.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_INVALID_INPUT = 2,
    /* More than any int needs, so a token cut here is invalid whatever follows. */
    TOKEN_MAX = 16,
    ESCAPED_BYTE_SIZE = sizeof "\\xff",
};

/* The start of a token, escaped so that it is safe to print. */
struct token {
    char text[TOKEN_MAX * ESCAPED_BYTE_SIZE];
};

static void advance(struct reader *reader)
{
    reader->next = getc_unlocked(reader->file);
}

static bool at_blank(const struct reader *reader)
{
    return reader->next == ' ' || reader->next == '\t' || reader->next == '\r';
}

static bool at_line_end(const struct reader *reader)
{
    return reader->next == '\n' || reader->next == EOF;
}

static bool at_token(const struct reader *reader)
{
    return !at_blank(reader) && !at_line_end(reader);
}

static void skip_blanks(struct reader *reader)
{
    while (at_blank(reader))
        advance(reader);
}

/* Returns the end of what it wrote, where it leaves a terminator. */
static char *escape_byte(char *out, int byte)
{
    if (byte < ' ' || byte > '~')
        return out + snprintf(out, ESCAPED_BYTE_SIZE, "\\x%02x", (unsigned char)byte);
    out[0] = (char)byte;
    out[1] = '\0';
    return out + 1;
}

static struct token take_token(struct reader *reader)
{
    struct token token = {""};
    char *end = token.text;
    for (int taken = 0; taken < TOKEN_MAX && at_token(reader); taken++) {
        end = escape_byte(end, reader->next);
        advance(reader);
    }
    if (at_token(reader))
        memcpy(end, "...", sizeof "...");
    return token;
}

static bool find_token(struct reader *reader, const char *what)
{
    skip_blanks(reader);
    if (at_line_end(reader))
        return reader_fail(reader, "expected %s, found the end of the %s", what,
                           reader->next == EOF ? "input" : "line");
    return true;
}

static bool is_plain_integer(const char *text)
{
    const char *digits = text + (text[0] == '-');
    if (digits[0] == '0')
        return strcmp(text, "0") == 0;
    return digits[0] != '\0' && digits[strspn(digits, "0123456789")] == '\0';
}

bool reader_start(struct reader *reader, FILE *file)
{
    static const unsigned char byte_order_mark[] = {0xef, 0xbb, 0xbf};

    *reader = (struct reader){.file = file, .line = 1};
    advance(reader);
    if (reader->next != byte_order_mark[0])
        return true;
    for (size_t i = 0; i < sizeof byte_order_mark; i++) {
        if (reader->next != byte_order_mark[i])
            return reader_fail(reader, "the input is not plain text");
        advance(reader);
    }
    return true;
}

bool reader_int(struct reader *reader, const char *what, int min, int max, int *value)
{
    if (!find_token(reader, what))
        return false;
    struct token token = take_token(reader);
    if (!is_plain_integer(token.text))
        return reader_fail(reader, "%s must be an integer from %d to %d, not \"%s\"", what, min,
                           max, token.text);
    long long number = strtoll(token.text, NULL, 10);
    if (number < min || number > max)
        return reader_fail(reader, "%s must be from %d to %d, not %s", what, min, max, token.text);
    *value = (int)number;
    return true;
}

bool reader_word(struct reader *reader, const char *what, const char *alphabet, int length,
                 char *word)
{
    if (!find_token(reader, what))
        return false;
    int taken = 0;
    for (; at_token(reader); advance(reader)) {
        if (reader->next == '\0' || !strchr(alphabet, reader->next)) {
            char shown[ESCAPED_BYTE_SIZE];
            escape_byte(shown, reader->next);
            return reader_fail(reader, "character %d of %s must be one of \"%s\", not \"%s\"",
                               taken + 1, what, alphabet, shown);
        }
        if (taken == length)
            return reader_fail(reader, "%s must have %d characters, not more", what, length);
        word[taken++] = (char)reader->next;
    }
    if (taken < length)
        return reader_fail(reader, "%s must have %d characters, not %d", what, length, taken);
    return true;
}

/* `unit` is what should end here. */
static bool end_line(struct reader *reader, const char *unit)
{
    skip_blanks(reader);
    if (!at_line_end(reader)) {
        struct token extra = take_token(reader);
        return reader_fail(reader, "expected the end of the %s, found \"%s\"", unit, extra.text);
    }
    reader->line++;
    if (reader->next != EOF)
        advance(reader);
    return true;
}

bool reader_end_line(struct reader *reader)
{
    return end_line(reader, "line");
}

bool reader_end_input(struct reader *reader)
{
    while (reader->next != EOF)
        if (!end_line(reader, "input"))
            return false;
    return true;
}

bool reader_fail(struct reader *reader, const char *format, ...)
{
    int used = snprintf(reader->error, sizeof reader->error, "line %ld: ", reader->line);
    va_list args;
    va_start(args, format);
    vsnprintf(reader->error + used, sizeof reader->error - (size_t)used, format, args);
    va_end(args);
    return false;
}

int reader_report(const struct reader *reader)
{
    fprintf(stderr, "invalid input: %s\n", reader->error);
    return EXIT_INVALID_INPUT;
}
