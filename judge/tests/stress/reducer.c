/* Shrinks against predicates, which stand for faulty programs. */
#include "stress/shrink/reducer.h"
#include "input/generate/generate.h"
#include "tests/input/support.h"

#include <stdlib.h>

typedef bool predicate(const struct value *values);

static bool eats_twice(const struct value *values)
{
    int fish = 0;
    for (size_t at = 0; at < value_cell_count(&values[1]); at++)
        fish += values[1].cells[at] >= 3 && values[1].cells[at] <= 6;
    return fish >= 2;
}

static bool has_wall_left_of_goal(const struct value *values)
{
    const struct value *board = &values[2];
    for (size_t at = 1; at < value_cell_count(board); at++)
        if (at % board->columns > 0 && board->cells[at] == 3 && board->cells[at - 1] == 1)
            return true;
    return false;
}

static bool close_but_large(const struct value *values)
{
    return values[0].cells[0] >= 1000 && llabs(values[0].cells[0] - values[1].cells[0]) <= 3;
}

static bool sum_is_large(const struct value *values)
{
    int64_t sum = 0;
    for (size_t at = 0; at < values[1].rows; at++)
        sum += values[1].cells[at];
    return sum >= 1500000000;
}

static bool repeats_a_large_item(const struct value *values)
{
    for (size_t at = 1; at < values[1].rows; at++)
        if (values[1].cells[at] == values[1].cells[at - 1] && values[1].cells[at] > 5)
            return true;
    return false;
}

static bool has_a_fork(const struct value *values)
{
    int degrees[301] = {0};
    for (size_t at = 0; at < value_cell_count(&values[1]); at++)
        if (++degrees[values[1].cells[at]] == 3)
            return true;
    return false;
}

static bool has_a_cycle_and_a_heavy_edge(const struct value *values)
{
    bool heavy = false;
    for (size_t row = 0; row < values[2].rows; row++)
        heavy |= values[2].cells[3 * row + 2] >= 50;
    return heavy && values[1].cells[0] >= values[0].cells[0];
}

static bool a_case_is_shorter_than_the_last(const struct value *values)
{
    for (size_t row = 1; row < values[1].rows; row++)
        if (values[1].blocks[2 * row].cells[0] < values[1].blocks[2 * row - 2].cells[0])
            return true;
    return false;
}

static bool is_past_a_half(const struct value *values)
{
    return values[0].cells[0] >= 500000;
}

static bool has_a_descent(const struct value *values)
{
    for (size_t at = 1; at < values[1].rows; at++)
        if (values[1].cells[at] < values[1].cells[at - 1])
            return true;
    return false;
}

/* The text reducer, which knows no description, must get within `text_slack` bytes of `least`. */
static const struct mistake {
    const char *yaml;
    predicate *fails;
    const char *least; /* or its start */
    size_t text_slack;
} mistakes[] = {
    {SHARK, eats_twice, "2\n0 3\n3 9\n", 10},
    {ROBOT, has_wall_left_of_goal, "3 3\n", 12},
    {PAIR, close_but_large, "1000 997\n", 5},
    {LIST, sum_is_large, "2\n500000000 1000000000\n", 20},
    {LIST, repeats_a_large_item, "2\n6 6\n", 0},
    {"[n: 1..12, t: {tree: n}]", has_a_fork, "4\n", 12},
    {ROADS, has_a_cycle_and_a_heavy_edge, "3 3\n", 50},
    {CASES, a_case_is_shorter_than_the_last, "2\n2\n0 0\n1\n0\n", 4},
    {"[x: {float: 0..9}]", is_past_a_half, "0.500000\n", 0},
    {"[n: 1..99, p: {permutation: n}]", has_a_descent, "2\n2 1\n", 0},
};

static bool fails(const struct input_spec *spec, const struct mistake *mistake,
                  const struct buffer *text)
{
    struct error ignored;
    SCOPED(instance_release)
    struct instance *instance = instance_read(spec, text->data, text->size, &ignored);
    return instance && mistake->fails(instance->values);
}

static void find_failure(const struct input_spec *spec, const struct mistake *mistake,
                         uint64_t *seed, struct buffer *text)
{
    do {
        struct input_recipe recipe = {INPUT_GROWING, ++*seed, 70};
        SCOPED(instance_release) struct instance *instance = instance_generate(spec, recipe);
        buffer_free(text);
        buffer_puts(text, instance->text.data);
    } while (!fails(spec, mistake, text));
}

static void reduce(struct reducer *reducer, const struct input_spec *spec,
                   const struct mistake *mistake, struct buffer *text)
{
    struct error err;
    for (size_t strategy = 0; strategy < reducer->strategy_count;) {
        bool stepped = false;
        for (size_t at = 0, end = reducer->plan(reducer, strategy); at < end; at++) {
            AUTO_BUFFER struct buffer next = {0};
            if (!reducer->apply(reducer, at, &next))
                continue;
            if (reducer->described)
                ASSERT_OK(input_validate(spec, next.data, next.size, &err));
            if (!fails(spec, mistake, &next))
                continue;
            reducer->adopt(reducer, &next);
            buffer_free(text);
            buffer_puts(text, next.data);
            end = reducer->plan(reducer, strategy);
            stepped = true;
            at--;
        }
        strategy = stepped ? 0 : strategy + 1;
    }
    reducer->free(reducer);
}

TEST_EACH(reaches_the_least_input_by_the_description, mistakes)
{
    const struct mistake *mistake = &mistakes[_i];
    const struct input_spec *spec = spec_of(mistake->yaml);
    uint64_t seed = 0;
    for (int start = 0; start < 5; start++) {
        AUTO_BUFFER struct buffer text = {0};
        find_failure(spec, mistake, &seed, &text);
        reduce(described_reducer(spec, &text, 1, 0), spec, mistake, &text);
        ck_assert_msg(strncmp(text.data, mistake->least, strlen(mistake->least)) == 0,
                      "seed %d ends at %.300s", (int)seed, text.data);
    }
}

TEST_EACH(gets_near_it_by_the_text_alone, mistakes)
{
    const struct mistake *mistake = &mistakes[_i];
    const struct input_spec *spec = spec_of(mistake->yaml);
    uint64_t seed = 0;
    for (int start = 0; start < 3; start++) {
        AUTO_BUFFER struct buffer text = {0};
        find_failure(spec, mistake, &seed, &text);

        reduce(text_reducer(&text), spec, mistake, &text);

        ck_assert_msg(text.size <= strlen(mistake->least) + mistake->text_slack,
                      "seed %d ends at %.300s", (int)seed, text.data);
    }
}
