/* A program's tokens, each with the part that its language gives it, for copy detection. */
#pragma once

#include "language/language.h"

/* The key `words` of a language's row. Vectors are NULL-ended, or NULL. */
struct word_rules {
    const char *const *keywords, *const *ignored, *const *imports, *const *definitions;
    const char *const *called, *const *boilerplate;
    bool line_ends_statement, indented, bare_calls;
};

enum word_kind {
    WORD_NAME,
    WORD_CALLED,      /* a name that the runtime or its library calls, such as main */
    WORD_BOILERPLATE, /* a name of the library that only sets up input or output */
    WORD_NUMBER,
    WORD_STRING,
    WORD_SIGN,
    WORD_IGNORED, /* a basic type or a modifier */
    WORD_IMPORT,
    WORD_DEFINITION, /* the name after it is being defined, as after `class` */
    WORD_KEYWORD,
    /* These mean the same in every language. */
    WORD_IF,
    WORD_ELSE,
    WORD_WHILE,
    WORD_FOR,
    WORD_IN,
    WORD_FALSE,
};

struct code_word {
    uint32_t hash; /* of its text */
    uint32_t line; /* from 1 */
    uint32_t column;
    int32_t value; /* of a plain decimal number that fits; otherwise -1 */
    uint16_t file; /* its place in the source */
    uint8_t kind;
    char sign; /* the character of a WORD_SIGN; otherwise 0 */
    bool starts_line;
    bool takes_argument; /* it is the f of `f x`, in a language where that declares nothing */
};

enum { WORDS_MAX = 100000 };

struct words {
    const struct word_rules *rules;
    struct code_word *items;
    size_t count;
    bool truncated;   /* there were more than WORDS_MAX */
    bool lacks_entry; /* the language's programs have an entry point, and this one has none */
};

/* The source is UTF-8. The names that a string interpolates follow it as words of their own. */
struct words words_read(const struct language *language, const struct source *source);
void words_free(struct words *words);
uint32_t word_hash(const char *text);

static inline bool word_is_name(const struct code_word *word)
{
    return word->kind <= WORD_BOILERPLATE;
}
