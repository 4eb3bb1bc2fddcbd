#include "input/spec/random.h"

uint64_t random_mix(uint64_t number)
{
    number = (number ^ (number >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    number = (number ^ (number >> 27)) * UINT64_C(0x94d049bb133111eb);
    return number ^ (number >> 31);
}

uint64_t random_next(struct random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return random_mix(random->state);
}

uint64_t random_upto(struct random *random, uint64_t max)
{
    return (uint64_t)((random_next(random) * ((unsigned __int128)max + 1)) >> 64);
}

bool random_chance(struct random *random, unsigned percent)
{
    return random_upto(random, 99) < percent;
}

int bit_length(uint64_t number)
{
    return number ? 64 - __builtin_clzll(number) : 0;
}

uint64_t random_magnitude(struct random *random, uint64_t max)
{
    uint64_t dropped = random_upto(random, (uint64_t)bit_length(max >> 1));
    return random_upto(random, max >> dropped);
}

void swap_cells(int64_t *a, int64_t *b)
{
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

void random_shuffle(struct random *random, int64_t *rows, size_t count, size_t width)
{
    for (size_t i = 1; i < count; i++) {
        size_t other = random_upto(random, i);
        for (size_t j = 0; j < width; j++)
            swap_cells(&rows[i * width + j], &rows[other * width + j]);
    }
}
