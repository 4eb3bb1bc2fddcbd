/* Base64 for uploads. libsodium's decoder takes constant time, which is right for keys and ten
 * times too slow for an executable. */
#pragma once

#include "base/buffer.h"

#define BASE64_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* Appends the bytes. Passes over blanks and line ends; padding is optional. False for anything else
 * outside the standard alphabet, and for text that is cut within a byte. */
bool base64_decode(const char *text, size_t size, struct buffer *out);
