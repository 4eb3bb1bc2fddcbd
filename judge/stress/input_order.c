#include "stress/input_order.h"

#include "input/generate/generate.h"
#include "input/spec/random.h"

#include <string.h>
#include <sys/param.h>

enum {
    DOUBLINGS = 3,
    MAX_MISSES = 3000,
    MAX_REMEMBERED = 1 << 22,
    SEEDS_PER_SEED = 1000000,
};

/* How many inputs each stage gives in the first round. */
static const size_t stage_lengths[STAGE_COUNT] = {
    [STAGE_TINY] = 24,    [STAGE_SMALL] = 32,     [STAGE_BOUNDARY] = 12,
    [STAGE_GROWING] = 12, [STAGE_GENERATED] = 32,
};

size_t seeded_generator_count(const struct problem *problem)
{
    size_t count = 0;
    for (size_t i = 0; i < problem->generator_count; i++)
        count += !problem->generators[i].fixed;
    return count;
}

/* Seed 1 gives each generator 1, 2, 3 and so on, as a shell loop would, and every seed fits an int.
 */
void choose_generator_seed(const struct problem *problem, uint64_t seed, size_t position,
                           struct search_candidate *candidate)
{
    size_t count = seeded_generator_count(problem), skip = position % count;
    const struct problem_program *generator = problem->generators;
    while (generator->fixed || skip-- > 0)
        generator++;
    candidate->generator = generator;
    candidate->seed = ((seed - 1) % INT32_MAX * SEEDS_PER_SEED + position / count) % INT32_MAX + 1;
}

void input_order_init(struct input_order *order, const struct problem *problem,
                      const struct request *request)
{
    *order = (struct input_order){problem, &request->search, request_seed(request)};
    if (problem->input && problem_can_answer(problem) && !request->search.skip_described)
        order->enumerator = enumerator_new(problem->input);
}

void input_order_free(struct input_order *order)
{
    enumerator_free(order->enumerator);
    seen_free(&order->seen);
}

static bool description_has_more(const struct input_order *order)
{
    return order->enumerator && !enumerator_is_complete(order->enumerator) &&
           !(order->enumerated && order->misses >= MAX_MISSES);
}

static bool uses_generators(const struct input_order *order)
{
    return problem_can_answer(order->problem) && !order->parameters->small_only;
}

static bool uses_stored(const struct input_order *order)
{
    return !order->parameters->skip_stored && !order->parameters->small_only;
}

static bool seeds_have_more(const struct input_order *order)
{
    return uses_generators(order) && seeded_generator_count(order->problem) > 0;
}

static size_t stage_length(const struct input_order *order)
{
    const struct problem *problem = order->problem;
    size_t length = stage_lengths[order->stage] << MIN(order->round, DOUBLINGS);
    switch (order->stage) {
    case STAGE_STORED:
        return order->round == 0 ? problem->test_count + problem->generator_count : 0;
    case STAGE_GENERATED:
        return seeds_have_more(order) ? length : 0;
    case STAGE_TINY:
        return description_has_more(order) && !order->enumerated ? length : 0;
    case STAGE_SMALL:
        return description_has_more(order) ? length : 0;
    default:
        return description_has_more(order) && !order->parameters->small_only ? length : 0;
    }
}

static struct input_recipe next_recipe(struct input_order *order, size_t step, size_t length)
{
    struct input_recipe recipe = {INPUT_SMALL, random_mix(order->seed) + order->recipes++};
    if (order->stage == STAGE_BOUNDARY) {
        recipe.style = INPUT_BOUNDARY;
        recipe.reach = 4 * step >= 3 * length ? REACH_LARGEST : 0;
    } else if (order->stage == STAGE_GROWING) {
        recipe.style = INPUT_GROWING;
        recipe.reach = (unsigned)(REACH_LARGEST * (step + 1) / length);
    }
    return recipe;
}

static bool next_described(struct input_order *order, size_t step, size_t length,
                           struct search_candidate *candidate)
{
    bool tiny = order->stage == STAGE_TINY;
    SCOPED(instance_release)
    struct instance *instance = NULL;
    if (tiny)
        instance = enumerator_next(order->enumerator);
    else
        instance = instance_generate(order->problem->input, next_recipe(order, step, length));
    order->enumerated |= tiny && !instance;
    seen_rewind(&order->seen, MAX_REMEMBERED);
    if (!instance || !seen_add_text(&order->seen, instance->text.data, instance->text.size)) {
        order->misses++;
        return false;
    }
    order->misses = 0;
    candidate->text = instance->text;
    candidate->described = true;
    instance->text = (struct buffer){0};
    return true;
}

static bool is_a_test(const struct problem *problem, const struct problem_program *generator)
{
    for (size_t i = 0; i < problem->test_count; i++)
        if (problem->tests[i].generator &&
            strcmp(problem->tests[i].generator->path, generator->path) == 0)
            return true;
    return false;
}

/* The tests, and then the generators of one fixed input that are not among them. */
static bool next_stored(struct input_order *order, size_t step, struct search_candidate *candidate)
{
    const struct problem *problem = order->problem;
    if (step < problem->test_count) {
        candidate->flags_from = candidate->stored = &problem->tests[step];
        return uses_stored(order);
    }
    candidate->generator = &problem->generators[step - problem->test_count];
    candidate->stage = STAGE_GENERATED;
    if (!uses_generators(order) || !candidate->generator->fixed)
        return false;
    bool tried_as_test = uses_stored(order) && is_a_test(problem, candidate->generator);
    return !tried_as_test;
}

static bool next_of_stage(struct input_order *order, size_t length,
                          struct search_candidate *candidate)
{
    const struct problem *problem = order->problem;
    size_t step = order->step++;
    /* Packages keep flags such as a tolerance with their tests. A new input takes those of the last
     * test, which is the least likely to be a sample or a special case. */
    *candidate = (struct search_candidate){
        .flags_from = problem->test_count > 0 ? &problem->tests[problem->test_count - 1] : NULL,
        .stage = order->stage,
    };
    if (order->stage == STAGE_STORED)
        return next_stored(order, step, candidate);
    if (order->stage != STAGE_GENERATED)
        return next_described(order, step, length, candidate);
    choose_generator_seed(problem, order->seed, order->checkpoint.position++, candidate);
    return true;
}

enum input_order_step input_order_next(struct input_order *order,
                                       struct search_candidate *candidate)
{
    size_t length;
    while (order->step >= (length = stage_length(order))) {
        if (order->round > 0 && !description_has_more(order) && !seeds_have_more(order))
            return NEXT_INPUT_NONE;
        order->step = 0;
        order->stage = (order->stage + 1) % STAGE_COUNT;
        order->round += order->stage == 0;
    }
    if (!next_of_stage(order, length, candidate))
        return NEXT_INPUT_RETRY;
    order->checkpoint.tried[candidate->stage]++;
    order->checkpoint.seen = order->seen.count;
    candidate->checkpoint = order->checkpoint;
    return NEXT_INPUT_GIVEN;
}
