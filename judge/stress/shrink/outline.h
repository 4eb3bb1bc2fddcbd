/* An input of unknown form, as lines of words, and one change to it. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

struct word {
    const char *text;
    size_t size;
    bool is_integer;
    int64_t number;
};

struct outline {
    char *text;
    struct word *words;
    size_t word_count;
    size_t *starts; /* each line's first word, and then word_count */
    size_t line_count;
};

/* Consecutive lines, words or bytes. */
struct outline_span {
    size_t first, count;
};

/* Any of these at once. Zeroed, it changes nothing. */
struct change {
    struct outline_span dropped_lines;
    /* Each of narrowed_lines loses the words in `cut`, or those bytes of its last word. */
    struct outline_span narrowed_lines, cut;
    bool cuts_bytes;
    /* The integers among these words that are further from 0 than `number` become it. */
    struct outline_span lowered_words;
    int64_t number;
    int64_t replaced; /* if not 0, only those that equal this */
    /* Among these lines `label` names something that is removed, and higher labels go down by 1.
     * Labels are the first label_columns words of a line. */
    struct outline_span labelled_lines;
    size_t label_columns;
    int64_t label;
    /* These lines are edges, and those that touch the vertex `label` are dropped. Unless
     * edge_counter is 0, it is the word that counts the edges, and is lowered to match. */
    struct outline_span edge_lines;
    size_t edge_counter;
    /* In this word, these bytes become the plainest of their kind, or are dropped. */
    size_t word;
    struct outline_span plain_bytes, dropped_bytes;
};

void outline_read(struct outline *outline, const char *data, size_t size);
/* With one blank between words and a line feed after each line. */
void outline_write(const struct outline *outline, const struct change *change, struct buffer *out);
void outline_free(struct outline *outline);

size_t outline_width(const struct outline *outline, size_t line);     /* in words */
size_t outline_last_size(const struct outline *outline, size_t line); /* of its last word, or 0 */
char plain_byte(char byte);
