#include "server/api/base64.h"

#include <sodium.h>
#include <string.h>

bool base64_decode(const char *text, size_t size, struct buffer *out)
{
    AUTO_BUFFER struct buffer digits = {0};
    buffer_reserve(&digits, size + 2);
    const char *at = text;
    while (true) {
        at += strspn(at, " \r\n");
        size_t length = strspn(at, BASE64_ALPHABET);
        if (length == 0)
            break;
        buffer_append(&digits, at, length);
        at += length;
    }
    if (at + strspn(at, "= \r\n") != text + size || digits.size % 4 == 1)
        return false;

    /* libsodium refuses a short last group whose spare bits are not zero. So the group is filled
     * up, and the bytes that this adds are dropped. */
    size_t byte_count = digits.size * 3 / 4;
    while (digits.size % 4 != 0)
        buffer_putc(&digits, 'A');
    size_t room = digits.size / 4 * 3;
    char *bytes = buffer_reserve(out, room);
    bool valid = sodium_base642bin((unsigned char *)bytes, room, digits.data, digits.size, NULL,
                                   NULL, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    if (valid)
        out->size += byte_count;
    out->data[out->size] = '\0';
    return valid;
}
