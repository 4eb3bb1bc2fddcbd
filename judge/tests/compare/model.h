/* The comparisons as their definitions read, on whole texts in memory. The property tests and the
 * fuzzer hold the real ones to it. */
#pragma once

#include "compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct model_text {
    const char *at, *end;
};

static inline bool model_is_space(char c)
{
    return c != '\0' && strchr(" \t\n\v\f\r", c);
}

static inline size_t model_size(struct model_text text)
{
    return (size_t)(text.end - text.at);
}

/* Takes the leading run of whitespace, or of anything else. */
static inline struct model_text model_take(struct model_text *text, bool spaces)
{
    const char *from = text->at;
    while (text->at < text->end && model_is_space(*text->at) == spaces)
        text->at++;
    return (struct model_text){from, text->at};
}

static inline struct model_text model_take_line(struct model_text *text)
{
    struct model_text line = {text->at, text->at};
    while (line.end < text->end && *line.end != '\n')
        line.end++;
    text->at = line.end + (line.end < text->end);
    while (line.end > line.at && model_is_space(line.end[-1]))
        line.end--;
    return line;
}

static inline bool model_same(struct model_text a, struct model_text b, bool ignore_case)
{
    if (model_size(a) != model_size(b))
        return false;
    for (; a.at < a.end; a.at++, b.at++) {
        bool letter = (*a.at | 0x20) >= 'a' && (*a.at | 0x20) <= 'z';
        if (*a.at != *b.at && !(ignore_case && letter && (*a.at ^ *b.at) == 0x20))
            return false;
    }
    return true;
}

static inline bool model_number(struct model_text token, bool hex, double *value)
{
    AUTO_FREE char *text = xmemdup(token.at, model_size(token));
    char *end;
    *value = strtod(text, &end);
    return end > text && end == text + model_size(token) && isfinite(*value) &&
           (hex || !strpbrk(text, "xX"));
}

static inline bool model_same_token(const struct comparison *rules, struct model_text expected,
                                    struct model_text actual)
{
    double absolute = rules->absolute_tolerance, relative = rules->relative_tolerance, wanted, got;
    if (rules->mode != COMPARE_FLOATS || (absolute < 0 && relative < 0) ||
        !model_number(expected, rules->hex_floats, &wanted))
        return model_same(expected, actual, rules->ignore_case);
    return model_number(actual, rules->hex_floats, &got) &&
           ((absolute >= 0 && fabs(wanted - got) <= absolute) ||
            (relative >= 0 && fabs(wanted - got) <= relative * fabs(wanted)));
}

static inline bool model_skip_mark(struct model_text *text)
{
    bool marked = model_size(*text) >= 3 && memcmp(text->at, "\xef\xbb\xbf", 3) == 0;
    text->at += marked ? 3 : 0;
    return marked;
}

/* The line feeds of a gap, and the blanks after the last of them. */
static inline size_t model_width(struct model_text gap)
{
    size_t line_feeds = 0;
    for (const char *at; (at = memchr(gap.at, '\n', model_size(gap))); gap.at = at + 1)
        line_feeds++;
    return line_feeds + model_size(gap);
}

static inline bool model_matches(const struct comparison *rules, struct model_text expected,
                                 struct model_text actual)
{
    if (rules->mode == COMPARE_EXACT)
        return model_same(expected, actual, rules->ignore_case);
    if (model_skip_mark(&expected))
        model_skip_mark(&actual);
    while (model_size(expected) > 0 || model_size(actual) > 0) {
        if (rules->mode == COMPARE_LINES) {
            if (!model_same(model_take_line(&expected), model_take_line(&actual),
                            rules->ignore_case))
                return false;
            continue;
        }
        struct model_text wanted = model_take(&expected, true), got = model_take(&actual, true);
        if (rules->gap_sensitive && model_size(expected) > 0 &&
            model_width(wanted) != model_width(got))
            return false;
        if ((rules->space_sensitive && !model_same(wanted, got, false)) ||
            !model_same_token(rules, model_take(&expected, false), model_take(&actual, false)))
            return false;
    }
    return true;
}
