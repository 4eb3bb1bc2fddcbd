/* A source of simpler inputs than the current one, in passes from the boldest to the finest. */
#pragma once

#include "base/buffer.h"
#include "input/input.h"

struct reducer {
    size_t pass_count;
    bool described;  /* what it gives fits the description */
    bool incomplete; /* the latest plan had to leave some changes out */
    /* Lists a pass's changes to the current input, and says how many there are. */
    size_t (*plan)(struct reducer *reducer, size_t pass);
    /* Appends the input after one of them. False if that gives nothing simpler. */
    bool (*apply)(struct reducer *reducer, size_t change, struct buffer *text);
    /* Makes a text that `apply` gave the current input. */
    void (*adopt)(struct reducer *reducer, const struct buffer *text);
    void (*free)(struct reducer *reducer);
};

/* Edits the input by its description. Past a local minimum it offers other inputs that are simpler:
 * the `fresh` tiniest, and some random ones. NULL if the text does not fit the description. */
struct reducer *described_reducer(const struct input_spec *spec, const struct buffer *text,
                                  uint64_t seed, size_t fresh);
/* Edits lines, words and numbers, guessing which numbers count what. Most of what it gives is
 * invalid, so a validator must vouch for each. */
struct reducer *text_reducer(const struct buffer *text);
