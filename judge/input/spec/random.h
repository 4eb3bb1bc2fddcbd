/* Seeded random numbers (SplitMix64). Only integers are used, so a seed means the same everywhere.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_mix(uint64_t number);
uint64_t random_next(struct random *random);
uint64_t random_upto(struct random *random, uint64_t max); /* from 0 to max */
bool random_chance(struct random *random, unsigned percent);
/* From 0 to max, with each number of bits as likely as another. */
uint64_t random_magnitude(struct random *random, uint64_t max);
/* Shuffles `count` rows of `width` numbers each. */
void random_shuffle(struct random *random, int64_t *rows, size_t count, size_t width);

#define RANDOM_PICK(random, array)                                                                 \
    ((array)[random_upto(random, sizeof(array) / sizeof((array)[0]) - 1)])

int bit_length(uint64_t number);
void swap_cells(int64_t *a, int64_t *b);
