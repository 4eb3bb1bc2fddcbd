/* Reads a solver's input strictly: every value on its own line of the format, in range, and
 * nothing left over. It lets pass what editors add or drop unseen: a byte order mark, CRLF, extra
 * blanks, blank lines at the end and a missing last newline.
 *
 * A call that fails returns false and leaves "line N: cause" in `error`. `what` names the value in
 * that message. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct reader {
    FILE *file;
    int next; /* the first byte not yet consumed, or EOF */
    long line;
    char error[200];
};

/* The file stays the caller's. */
bool reader_start(struct reader *reader, FILE *file);
/* A decimal integer from min to max, without a plus sign or leading zeros. */
bool reader_int(struct reader *reader, const char *what, int min, int max, int *value);
/* Exactly `length` characters of the alphabet. `word` gets no terminator. */
bool reader_word(struct reader *reader, const char *what, const char *alphabet, int length,
                 char *word);
bool reader_end_line(struct reader *reader);
bool reader_end_input(struct reader *reader);
/* Fails on the current line, for a rule of the caller's own. */
bool reader_fail(struct reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Prints the error to stderr and returns the exit status for invalid input. */
int reader_report(const struct reader *reader);
