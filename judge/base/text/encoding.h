/* Bytes into text, by one rule: text is UTF-8, or what its BOM or its own declaration says.
 * Anything else is in the one encoding that the user named, by default CP949. See docs/text.md. */
#pragma once

#include "base/buffer.h"

#define ENCODING_DEFAULT "CP949"
/* Ends a warning that naming the encoding would settle. It has no double quotes, since what a hint
 * has between them is hidden for a secret test. */
#define ENCODING_ADVICE "name the encoding with --encoding (in a problem file, the key `encoding`)"

/* Decodes, and keeps what the user must be told of it. Set `encoding` and zero the rest. */
struct decoder {
    const char *encoding; /* NULL for the default */
    /* "", or one line on the first text that did not convert, or else on the first that was
     * converted from the default. Whoever made the decoder shows it. */
    char warning[640];
    bool failed; /* some text did not convert */
};

/* Whether text can be in an encoding of this name. Errors are FAULT_REQUEST. */
bool encoding_check(const char *encoding, struct error *err);
/* Whether the data starts with the byte order mark of UTF-16 or UTF-32. */
bool encoding_has_wide_bom(const char *data, size_t size);

/* Appends the text as UTF-8 without a BOM, with its line ends as they are. If it does not convert
 * as a whole, appends nothing and returns false. `what` names the text in a warning. */
bool decoder_try(struct decoder *decoder, const char *what, const char *data, size_t size,
                 struct buffer *out);
/* Like decoder_try, but text that does not convert is appended with each byte that is not UTF-8
 * spelled as in %E9. */
void decoder_text(struct decoder *decoder, const char *what, const char *data, size_t size,
                  struct buffer *out);
/* decoder_text for source code. It heeds a `# coding: NAME` line, and makes that say UTF-8. A byte
 * that does not convert is spelled as in \351, which compilers take in a comment or a string. */
void decoder_source(struct decoder *decoder, const char *what, const char *data, size_t size,
                    struct buffer *out);
/* A file's or person's name, through decoder_text and text_name. The caller frees it. */
char *decoder_name(struct decoder *decoder, const char *name);
