#include "common/heap.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static bool precedes(struct heap_entry a, struct heap_entry b)
{
    return a.cost != b.cost ? a.cost < b.cost : a.node < b.node;
}

static void grow(struct heap *heap)
{
    size_t capacity = heap->capacity ? 2 * heap->capacity : FIRST_CAPACITY;
    struct heap_entry *entries = reallocarray(heap->entries, capacity, sizeof *entries);
    if (!entries) {
        perror("heap");
        abort();
    }
    heap->entries = entries;
    heap->capacity = capacity;
}

void heap_push(struct heap *heap, struct heap_entry entry)
{
    if (heap->count == heap->capacity)
        grow(heap);

    size_t hole = heap->count++;
    while (hole > 0) {
        size_t parent = (hole - 1) / 2;
        if (!precedes(entry, heap->entries[parent]))
            break;
        heap->entries[hole] = heap->entries[parent];
        hole = parent;
    }
    heap->entries[hole] = entry;
}

bool heap_pop(struct heap *heap, struct heap_entry *least)
{
    if (heap->count == 0)
        return false;
    *least = heap->entries[0];

    struct heap_entry last = heap->entries[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        if (child + 1 < heap->count && precedes(heap->entries[child + 1], heap->entries[child]))
            child++;
        if (!precedes(heap->entries[child], last))
            break;
        heap->entries[hole] = heap->entries[child];
        hole = child;
    }
    heap->entries[hole] = last;
    return true;
}

void heap_free(struct heap *heap)
{
    free(heap->entries);
    *heap = (struct heap){0};
}
