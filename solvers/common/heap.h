/* A binary min-heap, the frontier of every solver's search. `struct heap heap = {0}` is empty, and
 * nothing is allocated before the first push. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Entries leave by cost, then by node. With the cells of a grid numbered row by row, that is the
 * order of distance, row, column. */
struct heap_entry {
    int cost;
    int node;
};

struct heap {
    struct heap_entry *entries;
    size_t count, capacity;
};

/* Aborts if memory runs out: a solver has no answer to give then. */
void heap_push(struct heap *heap, struct heap_entry entry);
/* Removes the least entry. False if there is none. */
bool heap_pop(struct heap *heap, struct heap_entry *least);
/* Leaves the heap empty and usable. */
void heap_free(struct heap *heap);

#define AUTO_HEAP __attribute__((cleanup(heap_free)))
