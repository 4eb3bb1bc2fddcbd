/* A source of simpler inputs than the current one. It has several strategies, numbered from the
 * one that makes the largest changes to the one that makes the smallest. */
#pragma once

#include "base/buffer.h"
#include "input/input.h"

struct reducer {
    size_t strategy_count;
    bool described;  /* what it gives fits the description */
    bool incomplete; /* the latest plan had to leave some changes out */
    /* Lists a strategy's changes to the current input, and says how many there are. */
    size_t (*plan)(struct reducer *reducer, size_t strategy);
    /* Appends the input after one of them. False if that gives nothing simpler. */
    bool (*apply)(struct reducer *reducer, size_t change, struct buffer *text);
    /* Makes a text that `apply` gave the current input. */
    void (*adopt)(struct reducer *reducer, const struct buffer *text);
    void (*free)(struct reducer *reducer);
};

/* Edits the input by its description. When no edit helps, it offers unrelated inputs that are
 * simpler: the `fresh` tiniest, and some random ones. NULL if the text does not fit the
 * description. */
struct reducer *described_reducer(const struct input_spec *spec, const struct buffer *text,
                                  uint64_t seed, size_t fresh);
/* Edits lines, words and numbers, guessing which numbers count what. Most of what it gives is
 * invalid, so a validator must check each. */
struct reducer *text_reducer(const struct buffer *text);
