#include "server/api/base64.h"

#include <string.h>

bool base64_decode(const char *text, size_t size, struct buffer *out)
{
    static const char alphabet[] = BASE64_ALPHABET;
    enum { BLANK = 64, INVALID };
    unsigned char values[256];
    memset(values, INVALID, sizeof values);
    values[' '] = values['\r'] = values['\n'] = BLANK;
    for (unsigned char i = 0; alphabet[i]; i++)
        values[(unsigned char)alphabet[i]] = i;

    char *start = buffer_reserve(out, size / 4 * 3 + 2), *end = start;
    unsigned bits = 0, count = 0;
    size_t at = 0;
    for (unsigned value; at < size && (value = values[(unsigned char)text[at]]) != INVALID; at++) {
        if (value == BLANK)
            continue;
        bits = bits << 6 | value;
        if ((count += 6) >= 8)
            *end++ = (char)(bits >> (count -= 8));
    }
    out->size += (size_t)(end - start);
    *end = '\0';
    while (at < size && (text[at] == '=' || values[(unsigned char)text[at]] == BLANK))
        at++;
    return at == size && count < 6;
}
