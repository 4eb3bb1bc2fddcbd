/* Walks over a folder on the host that a program has written to, and is therefore hostile. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct tree_size {
    int64_t bytes, entries;
    bool unmeasurable; /* too deep, or closed to the helper */
};

/* Gives up past max_entries. The program may still be running. */
struct tree_size tree_measure(int dir, int64_t max_entries);
/* Removes all that the folder holds, at any depth and whatever its modes. Nothing may be writing
 * to it. */
bool tree_empty(int dir);
