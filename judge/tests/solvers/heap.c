#include "common/heap.h"

#include "tests/solvers/support.h"

#include <limits.h>

static void assert_pops(struct heap *heap, int cost, int node)
{
    struct heap_entry least;
    ck_assert(heap_pop(heap, &least));
    ck_assert_int_eq(least.cost, cost);
    ck_assert_int_eq(least.node, node);
}

TEST(a_new_or_freed_heap_is_empty_and_usable)
{
    AUTO_HEAP struct heap heap = {0};
    struct heap_entry least;
    ck_assert(!heap_pop(&heap, &least));
    heap_push(&heap, (struct heap_entry){1, 1});
    heap_free(&heap);
    ck_assert(!heap_pop(&heap, &least));
    heap_push(&heap, (struct heap_entry){2, 3});
    assert_pops(&heap, 2, 3);
    ck_assert(!heap_pop(&heap, &least));
}

TEST(orders_by_cost_then_node_and_keeps_repeats)
{
    const struct heap_entry sorted[] = {{INT_MIN, 5}, {0, INT_MIN}, {0, 7},
                                        {0, 7},       {0, INT_MAX}, {INT_MAX, 0}};
    AUTO_HEAP struct heap heap = {0};
    for (size_t i = COUNT_OF(sorted); i-- > 0;)
        heap_push(&heap, sorted[i]);
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        assert_pops(&heap, sorted[i].cost, sorted[i].node);
}

TEST_ROWS(agrees_with_a_table_of_counts, 4)
{
    enum { COSTS = 40, NODES = 10, STEPS = 3000 };
    uint64_t seed = (uint64_t)_i;
    int held[COSTS * NODES] = {0};
    AUTO_HEAP struct heap heap = {0};

    /* Mostly pushes at first, so that the heap grows several times, and then only pops. */
    for (int step = 0; step < STEPS || heap.count > 0; step++) {
        if (step < STEPS && (heap.count == 0 || draw(&seed, 0, 2) > 0)) {
            int key = draw(&seed, 0, COSTS * NODES - 1);
            held[key]++;
            heap_push(&heap, (struct heap_entry){key / NODES, key % NODES});
            continue;
        }
        int least = 0;
        while (least < COSTS * NODES - 1 && held[least] == 0)
            least++;
        held[least]--;
        assert_pops(&heap, least / NODES, least % NODES);
    }
    for (int key = 0; key < COSTS * NODES; key++)
        ck_assert_int_eq(held[key], 0);
}
