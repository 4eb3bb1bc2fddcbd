/* Finding the words of an input. The validator and the reader of calls must agree on them. */
#pragma once

#include "base/text/text.h"

/* It separates words within a line. */
static inline bool scan_is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static inline bool scan_is_space(char byte)
{
    return scan_is_blank(byte) || byte == '\n';
}

/* Moves past blanks, and tells whether the line has no more words. */
static inline bool scan_at_line_end(const char **at, const char *end)
{
    while (*at < end && scan_is_blank(**at))
        ++*at;
    return *at == end || **at == '\n';
}

static inline const char *scan_word_end(const char *at, const char *end)
{
    while (at < end && !scan_is_space(*at))
        at++;
    return at;
}

/* Both count from 1, and the column counts characters. */
struct scan_position {
    size_t line, column;
};

static inline struct scan_position scan_position_of(const char *start, const char *place)
{
    struct scan_position position = {1, 1};
    for (const char *at = start; at < place; at++) {
        position.line += *at == '\n';
        position.column = *at == '\n' ? 1 : position.column + !utf8_is_continuation(*at);
    }
    return position;
}
