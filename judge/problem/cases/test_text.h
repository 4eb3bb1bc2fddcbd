/* Converts a test's file that is text, but not UTF-8. */
#pragma once

#include "base/text/encoding.h"

enum test_text {
    TEST_TEXT_UTF8,
    TEST_TEXT_BINARY, /* it holds a NUL, or cannot be read */
    TEST_TEXT_MARKED, /* it starts with the byte order mark of UTF-16 or UTF-32 */
    TEST_TEXT_OTHER,  /* text in the encoding that the user names */
};

enum test_text test_text_kind(int fd);
/* Appends the file as UTF-8. False if it does not convert, or is over the limit of 256 MiB; the
 * decoder then has a warning. */
bool test_text_convert(struct decoder *decoder, const char *what, int fd, struct buffer *text);
