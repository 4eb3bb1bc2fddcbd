#include "stress/agenda.h"

#include "input/generate/generate.h"
#include "input/spec/random.h"

#include <string.h>

enum {
    DOUBLINGS = 3,
    MAX_MISSES = 3000,
    MAX_REMEMBERED = 1 << 22,
    SEEDS_PER_SEED = 1000000,
};

/* In the first round. */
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
void agenda_seed(const struct problem *problem, uint64_t seed, size_t position,
                 struct search_candidate *candidate)
{
    size_t count = seeded_generator_count(problem), skip = position % count;
    const struct problem_program *generator = problem->generators;
    while (generator->fixed || skip-- > 0)
        generator++;
    candidate->generator = generator;
    candidate->seed = ((seed - 1) % INT32_MAX * SEEDS_PER_SEED + position / count) % INT32_MAX + 1;
}

void agenda_init(struct agenda *agenda, const struct problem *problem,
                 const struct request *request)
{
    *agenda = (struct agenda){problem, &request->search, request_seed(request)};
    if (problem->input && problem_can_answer(problem) && !request->search.skip_described)
        agenda->enumerator = enumerator_new(problem->input);
}

void agenda_free(struct agenda *agenda)
{
    enumerator_free(agenda->enumerator);
    seen_free(&agenda->seen);
}

static bool description_has_more(const struct agenda *agenda)
{
    return agenda->enumerator && !enumerator_is_complete(agenda->enumerator) &&
           !(agenda->enumerated && agenda->misses >= MAX_MISSES);
}

static bool uses_generators(const struct agenda *agenda)
{
    return problem_can_answer(agenda->problem) && !agenda->parameters->small_only;
}

static bool uses_stored(const struct agenda *agenda)
{
    return !agenda->parameters->skip_stored && !agenda->parameters->small_only;
}

static bool seeds_have_more(const struct agenda *agenda)
{
    return uses_generators(agenda) && seeded_generator_count(agenda->problem) > 0;
}

static size_t stage_length(const struct agenda *agenda)
{
    const struct problem *problem = agenda->problem;
    size_t length = stage_lengths[agenda->stage]
                    << (agenda->round < DOUBLINGS ? agenda->round : DOUBLINGS);
    switch (agenda->stage) {
    case STAGE_STORED:
        return agenda->round == 0 ? problem->test_count + problem->generator_count : 0;
    case STAGE_GENERATED:
        return seeds_have_more(agenda) ? length : 0;
    case STAGE_TINY:
        return description_has_more(agenda) && !agenda->enumerated ? length : 0;
    case STAGE_SMALL:
        return description_has_more(agenda) ? length : 0;
    default:
        return description_has_more(agenda) && !agenda->parameters->small_only ? length : 0;
    }
}

static struct input_recipe next_recipe(struct agenda *agenda, size_t step, size_t length)
{
    struct input_recipe recipe = {INPUT_SMALL, random_mix(agenda->seed) + agenda->recipes++};
    if (agenda->stage == STAGE_BOUNDARY) {
        recipe.style = INPUT_BOUNDARY;
        recipe.reach = 4 * step >= 3 * length ? REACH_LARGEST : 0;
    } else if (agenda->stage == STAGE_GROWING) {
        recipe.style = INPUT_GROWING;
        recipe.reach = (unsigned)(REACH_LARGEST * (step + 1) / length);
    }
    return recipe;
}

static bool next_described(struct agenda *agenda, size_t step, size_t length,
                           struct search_candidate *candidate)
{
    bool tiny = agenda->stage == STAGE_TINY;
    SCOPED(instance_release)
    struct instance *instance =
        tiny ? enumerator_next(agenda->enumerator)
             : instance_generate(agenda->problem->input, next_recipe(agenda, step, length));
    agenda->enumerated |= tiny && !instance;
    seen_rewind(&agenda->seen, MAX_REMEMBERED);
    if (!instance || !seen_add_text(&agenda->seen, instance->text.data, instance->text.size)) {
        agenda->misses++;
        return false;
    }
    agenda->misses = 0;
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
static bool next_stored(struct agenda *agenda, size_t step, struct search_candidate *candidate)
{
    const struct problem *problem = agenda->problem;
    if (step < problem->test_count) {
        candidate->like = candidate->stored = &problem->tests[step];
        return uses_stored(agenda);
    }
    candidate->generator = &problem->generators[step - problem->test_count];
    candidate->stage = STAGE_GENERATED;
    return uses_generators(agenda) && candidate->generator->fixed &&
           !(uses_stored(agenda) && is_a_test(problem, candidate->generator));
}

static bool next_of_stage(struct agenda *agenda, size_t length, struct search_candidate *candidate)
{
    const struct problem *problem = agenda->problem;
    size_t step = agenda->step++;
    /* Packages keep flags such as a tolerance with their tests, and the last is the least special.
     */
    *candidate = (struct search_candidate){
        .like = problem->test_count > 0 ? &problem->tests[problem->test_count - 1] : NULL,
        .stage = agenda->stage,
    };
    if (agenda->stage == STAGE_STORED)
        return next_stored(agenda, step, candidate);
    if (agenda->stage != STAGE_GENERATED)
        return next_described(agenda, step, length, candidate);
    agenda_seed(problem, agenda->seed, agenda->mark.position++, candidate);
    return true;
}

enum agenda_step agenda_next(struct agenda *agenda, struct search_candidate *candidate)
{
    size_t length;
    while (agenda->step >= (length = stage_length(agenda))) {
        if (agenda->round > 0 && !description_has_more(agenda) && !seeds_have_more(agenda))
            return AGENDA_EMPTY;
        agenda->step = 0;
        agenda->stage = (agenda->stage + 1) % STAGE_COUNT;
        agenda->round += agenda->stage == 0;
    }
    if (!next_of_stage(agenda, length, candidate))
        return AGENDA_AGAIN;
    agenda->mark.tried[candidate->stage]++;
    agenda->mark.seen = agenda->seen.count;
    candidate->mark = agenda->mark;
    return AGENDA_GIVEN;
}
