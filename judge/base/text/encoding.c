#include "base/text/encoding.h"

#include "base/text/text.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 40 };
#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
#define UTF8_BOM "\xef\xbb\xbf"

/* Names that Python or Windows use and iconv lacks, or takes more narrowly than they are meant: its
 * Shift_JIS makes a yen sign of every backslash, and its EUC-KR lacks most Hangul syllables. */
static const struct {
    const char *name, *for_iconv;
} aliases[] = {
    {"latin-1", "ISO-8859-1"},  {"iso-latin-1", "ISO-8859-1"},
    {"latin-2", "ISO-8859-2"},  {"shift-jis", "CP932"},
    {"shiftjis", "CP932"},      {"sjis", "CP932"},
    {"euc-kr", "CP949"},        {"euckr", "CP949"},
    {"ms949", "CP949"},         {"windows-949", "CP949"},
    {"mac-roman", "MACINTOSH"}, {"macroman", "MACINTOSH"},
    {"utf-8-sig", "UTF-8"},
};

static iconv_t open_converter(const char *encoding)
{
    AUTO_FREE char *name = xstrdup(encoding);
    for (char *at = name; (at = strchr(at, '_'));)
        *at = '-';
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcasecmp(name, aliases[i].name) == 0)
            return iconv_open("UTF-8", aliases[i].for_iconv);
    return iconv_open("UTF-8", name);
}

/* Appends nothing unless all of the data is valid in that encoding. */
static bool convert(const char *encoding, const char *data, size_t size, struct buffer *out)
{
    iconv_t converter = open_converter(encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = size * 4; /* a byte becomes at most one character */
    char *start = buffer_reserve(out, room), *to = start, *from = (char *)data;
    bool whole = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    /* CP1255 and CP1258 hold back the last letter in case an accent follows. */
    iconv(converter, NULL, NULL, &to, &room);
    iconv_close(converter);
    /* iconv takes code points past U+10FFFF, which are not UTF-8. */
    whole = whole && text_is_utf8(start, (size_t)(to - start));
    if (whole)
        out->size += (size_t)(to - start);
    out->data[out->size] = '\0';
    return whole;
}

bool encoding_check(const char *encoding, struct error *err)
{
    static const char ascii[] = "Az09 \\~+{}\r\n";
    size_t length = strspn(encoding, NAME_BYTES);
    /* iconv reads "" as the locale's encoding, and "//IGNORE" as leave to drop bytes. */
    bool plain = length > 0 && length <= MAX_NAME && !encoding[length];
    AUTO_BUFFER struct buffer text = {0};
    if (!plain || !convert(encoding, "", 0, &text))
        return error_set(err, FAULT_REQUEST,
                         "unknown encoding \"%.60s\"; some are cp1252, cp850, cp949, shift_jis and "
                         "gbk, and `iconv -l` lists all",
                         encoding);
    convert(encoding, ascii, strlen(ascii), &text);
    if (strcmp(buffer_text(&text), ascii) != 0)
        return error_set(err, FAULT_REQUEST,
                         "the encoding \"%s\" cannot be named, as it does not extend ASCII; a file "
                         "in UTF-16 or UTF-32 is known by its byte order mark",
                         encoding);
    return true;
}

static bool starts_with(const char *data, size_t size, const char *prefix, size_t length)
{
    return size >= length && memcmp(data, prefix, length) == 0;
}

/* The encoding that a byte order mark other than UTF-8's stands for, or NULL. Under these names
 * iconv takes the byte order from the mark, and drops it. */
static const char *wide_encoding(const char *data, size_t size)
{
    if (starts_with(data, size, "\xff\xfe\0\0", 4) || starts_with(data, size, "\0\0\xfe\xff", 4))
        return "UTF-32";
    if (starts_with(data, size, "\xff\xfe", 2) || starts_with(data, size, "\xfe\xff", 2))
        return "UTF-16";
    return NULL;
}

bool encoding_has_wide_bom(const char *data, size_t size)
{
    return wide_encoding(data, size) != NULL;
}

static size_t utf8_bom_bytes(const char *data, size_t size)
{
    size_t skipped = 0;
    while (starts_with(data + skipped, size - skipped, UTF8_BOM, strlen(UTF8_BOM)))
        skipped += strlen(UTF8_BOM);
    return skipped;
}

/* Appends the well-formed characters as they are, and every other byte as an escape. A backslash
 * after such a byte may be the second half of its character, and must not part a path, so it is
 * escaped too. In source code it is far likelier to begin an escape, as in "caf?\n". */
static void spell_bytes(const char *data, size_t size, bool for_compiler, struct buffer *out)
{
    bool after_stray = false;
    for (size_t at = utf8_bom_bytes(data, size), length; at < size; at += length) {
        length = utf8_next(data + at, size - at, NULL);
        bool second_half = after_stray && data[at] == '\\' && !for_compiler;
        after_stray = length == 0;
        if (length > 0 && !second_half) {
            buffer_append(out, data + at, length);
        } else {
            buffer_printf(out, for_compiler ? "\\%03o" : "%%%02X", (unsigned char)data[at]);
            length = 1;
        }
    }
}

static void warn_of_default(struct decoder *decoder, const char *what)
{
    if (*decoder->warning)
        return;
    AUTO_FREE char *shown = text_printable(what);
    snprintf(decoder->warning, sizeof decoder->warning,
             "%.400s is not UTF-8 and was read as " ENCODING_DEFAULT
             ", the default; if that is wrong, " ENCODING_ADVICE,
             shown);
}

static void warn_of_failure(struct decoder *decoder, const char *what, const char *encoding,
                            bool marked)
{
    if (decoder->failed)
        return;
    decoder->failed = true;
    AUTO_FREE char *shown = text_printable(what);
    if (marked)
        snprintf(decoder->warning, sizeof decoder->warning,
                 "%.400s is not the %s that its byte order mark says, so it was not converted",
                 shown, encoding);
    else
        snprintf(decoder->warning, sizeof decoder->warning,
                 "%.400s is neither UTF-8 nor %.40s, so it was not converted; " ENCODING_ADVICE,
                 shown, encoding);
}

bool decoder_try(struct decoder *decoder, const char *what, const char *data, size_t size,
                 struct buffer *out)
{
    size_t bom_bytes = utf8_bom_bytes(data, size);
    if (text_is_utf8(data, size)) {
        buffer_append(out, data + bom_bytes, size - bom_bytes);
        return true;
    }
    const char *marked = bom_bytes > 0 ? "UTF-8" : wide_encoding(data, size);
    const char *encoding = marked ? marked : decoder->encoding;
    bool by_default = !encoding;
    if (by_default)
        encoding = ENCODING_DEFAULT;
    if (!convert(encoding, data, size, out)) {
        warn_of_failure(decoder, what, encoding, marked != NULL);
        return false;
    }
    if (by_default)
        warn_of_default(decoder, what);
    return true;
}

void decoder_text(struct decoder *decoder, const char *what, const char *data, size_t size,
                  struct buffer *out)
{
    if (!decoder_try(decoder, what, data, size, out))
        spell_bytes(data, size, false, out);
}

/* Where the encoding's name starts, in a comment on one of the first two lines that declares it as
 * PEP 263 describes; or NULL. The text ends in a NUL. */
static const char *find_declaration(const char *text)
{
    for (int line = 0; line < 2 && *text; line++) {
        text += strspn(text, " \t\f");
        const char *end = strchrnul(text, '\n'), *at = text;
        while (*text == '#' && (at = memmem(at, (size_t)(end - at), "coding", strlen("coding")))) {
            at += strlen("coding");
            if (*at == ':' || *at == '=')
                return at + 1 + strspn(at + 1, " \t");
        }
        text = *end ? end + 1 : end;
    }
    return NULL;
}

/* False if the source declares no encoding, or one that it is not in. Editors write the line
 * "coding: utf-8" into files that they then save otherwise. */
static bool convert_as_declared(const char *data, size_t size, struct buffer *out)
{
    AUTO_FREE char *text = xmemdup(data, size);
    const char *name = find_declaration(text);
    if (!name)
        return false;
    size_t length = strspn(name, NAME_BYTES);
    AUTO_FREE char *encoding = xmemdup(name, length);
    struct error ignored;
    if (!encoding_check(encoding, &ignored))
        return false;
    AUTO_BUFFER struct buffer redeclared = {0};
    size_t before = (size_t)(name - text);
    buffer_append(&redeclared, text, before);
    buffer_puts(&redeclared, "utf-8");
    buffer_append(&redeclared, name + length, size - before - length);
    return convert(encoding, redeclared.data, redeclared.size, out);
}

void decoder_source(struct decoder *decoder, const char *what, const char *data, size_t size,
                    struct buffer *out)
{
    if (!text_is_utf8(data, size) && convert_as_declared(data, size, out))
        return;
    if (!decoder_try(decoder, what, data, size, out))
        spell_bytes(data, size, true, out);
}

char *decoder_name(struct decoder *decoder, const char *name)
{
    if (text_is_utf8(name, strlen(name)))
        return text_name(name);
    /* The warning shows the name as it comes out, so it is decoded once before that is written. */
    AUTO_BUFFER struct buffer text = {0}, again = {0};
    decoder_text(&(struct decoder){.encoding = decoder->encoding}, "", name, strlen(name), &text);
    AUTO_FREE char *what = xasprintf("the name \"%s\"", buffer_text(&text));
    decoder_try(decoder, what, name, strlen(name), &again);
    return text_name(buffer_text(&text));
}
