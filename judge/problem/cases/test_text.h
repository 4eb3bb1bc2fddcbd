/* Finds how a test's file was saved, and converts one that is text, but not UTF-8. */
#pragma once

#include "base/text/encoding.h"

enum test_text {
    TEST_TEXT_UTF8,
    TEST_TEXT_BINARY, /* it holds a NUL, or cannot be read */
    TEST_TEXT_MARKED, /* it starts with the byte order mark of UTF-16 or UTF-32 */
    TEST_TEXT_OTHER,  /* text in the encoding that the user names */
};

enum quirk { QUIRK_BOM = 1, QUIRK_CRLF = 2, QUIRK_CR = 4, QUIRK_ANY = 7 };

struct test_scan {
    enum test_text kind;
    unsigned quirks; /* none in a file that is binary or marked */
};

/* Reads the file once. That is one system call for a small file, as every test of every
 * submission pays for it. */
struct test_scan test_text_scan(int fd);
/* Appends the file as UTF-8. False if it does not convert, or is over the limit of 256 MiB; the
 * decoder then has a warning. */
bool test_text_convert(struct decoder *decoder, const char *what, int fd, struct buffer *text);
