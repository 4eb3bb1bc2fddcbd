/* UTF-8 text: names, their order, and text made safe to show. Returned strings are the caller's to
 * free. */
#pragma once

#include "base/buffer.h"

/* The length of the well-formed UTF-8 character at data, or 0. code_point may be NULL. */
size_t utf8_next(const char *data, size_t size, unsigned *code_point);

/* True inside a character, where text must not be cut. Inline, as it is asked of every byte of a
 * large output. */
static inline bool utf8_is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

bool text_is_utf8(const char *data, size_t size);
bool text_has_control(const char *data, size_t size); /* an ASCII control character */
/* Appends the text with each NUL and each ill-formed byte replaced by U+FFFD. */
void text_repair(const char *data, size_t size, struct buffer *out);

enum { TEXT_NAME_MAX_BYTES = 4096 }; /* the next three only repair a text that is longer */
/* A file's or person's name, repaired and in NFC, so that an accent or a Hangul syllable is spelled
 * the same whether it was typed composed or, as macOS saves it, decomposed. A name that may not be
 * UTF-8, as one from a disk or an archive, goes through decoder_name instead. */
char *text_name(const char *name);
/* text_name with letter case folded away: a key to match names by, not one to show. Its length may
 * differ from that of the text ("Straße" gives "strasse"). */
char *text_fold(const char *text);
bool text_same_name(const char *a, const char *b); /* equal after text_name; case counts */

/* Appends valid UTF-8 in which control characters, ill-formed bytes and invisible or
 * direction-changing characters are spelled out (\r, \x1b, \u{200b}), so that it is safe on a
 * terminal. Line feeds and tabs are kept only if keep_layout. */
void text_escape(const char *data, size_t size, bool keep_layout, struct buffer *out);
char *text_printable(const char *text);   /* text_escape for one line */
char *text_shell_quote(const char *text); /* quoted only where a POSIX shell needs it */
size_t text_width(const char *text);      /* terminal columns of printable UTF-8 */

/* The ending of a regular noun that follows this number. */
#define PLURAL(count) ((count) == 1 ? "" : "s")

/* Orders runs of digits by value (2 before 10) and letters without regard to case. */
int text_natural_compare(const char *a, const char *b);
/* The candidate (NULL-ended) that `word` is most likely a misspelling of, or NULL. */
const char *text_nearest(const char *word, const char *const *candidates);
/* Whether the word is in the text with no ASCII letter, digit or _ right before or after it. */
bool text_has_word(const char *text, const char *word);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
