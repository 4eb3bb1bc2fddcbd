/* A rough reading of source text as tokens without comments, enough to look for a few words in a
 * row. It takes linear time, since the text is hostile and this runs outside the sandbox. */
#pragma once

#include "base/strlist.h"

#include <stdint.h>

/* Vectors are NULL-ended, or NULL. One of pairs has each opening delimiter before its closing one,
 * and an opening one that starts with a newline is also found at the start of the text. */
struct syntax {
    const char *const *comments;        /* each starts a comment that ends with its line */
    const char *const *block_comments;  /* pairs */
    const char *const *nested_comments; /* pairs, of comments that may hold others of their kind */
    const char *const *long_quotes;     /* of strings that may span lines; " and ' are implied */
    const char *const *raw_quotes;      /* pairs, of strings in which \ escapes nothing */
    bool spaced_comments;               /* the # of $# or 2#101 starts no comment, as in Bash */
    bool lifetimes;                     /* 'a starts no string, as in Rust */
    bool primes;                        /* nor does it in Haskell, where x' is a name too */
    bool ignore_case;
};

struct token {
    const char *text;
    uint32_t length;
    bool starts_line;
};

/* Zero-initialize it. It borrows the text. */
struct tokens {
    const struct syntax *syntax;
    struct token *items;
    size_t count;
};

#define AUTO_TOKENS SCOPED(tokens_free)

/* Reads NUL-ended text, up to a bound of some megabytes of ordinary code. */
void tokens_read(struct tokens *tokens, const struct syntax *syntax, const char *text);
void tokens_free(struct tokens *tokens);

bool token_is(const struct token *token, const char *text);
bool token_is_name(const struct token *token);

/* A pattern is source text, in which spacing does not matter and `_` stands for any name or string
 * on the same line or after a "(". These take a NULL-ended vector of patterns, or NULL. */
/* The first index from `from` on at which a pattern matches; tokens->count if none does. */
size_t tokens_find(const struct tokens *tokens, size_t from, const char *const *patterns);
bool tokens_contain(const struct tokens *tokens, const char *const *patterns);
/* For each token, whether a pattern matches there. The caller frees it. */
bool *tokens_mark(const struct tokens *tokens, const char *const *patterns);
bool tokens_match_at(const struct tokens *tokens, size_t index, const char *const *patterns);
/* Adds the name that each match has where its pattern has the word `placeholder`. */
void tokens_capture(const struct tokens *tokens, const char *const *patterns,
                    const char *placeholder, struct strlist *names);
/* Adds what lies between the quotes of each string, with escapes as they are written. */
void tokens_strings(const struct tokens *tokens, struct strlist *strings);
/* Drops every match. */
void tokens_remove(struct tokens *tokens, const char *const *patterns);
