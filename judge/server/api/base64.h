/* Base64 for uploads, which is more forgiving than libsodium alone. */
#pragma once

#include "base/buffer.h"

#define BASE64_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* Appends the bytes. Passes over spaces and line ends; padding is optional. False for anything else
 * outside the standard alphabet, and for text that is cut within a byte. text[size] must be NUL. */
bool base64_decode(const char *text, size_t size, struct buffer *out);
