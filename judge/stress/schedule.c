#include "stress/schedule.h"

#include "problem/input/generate.h"
#include "problem/input/random.h"

#include <string.h>

enum {
    DOUBLINGS = 3,
    MAX_MISSES = 3000,
    MAX_REMEMBERED = 1 << 22,
    SEEDS_PER_SEED = 1000000,
};

const char *const stress_stage_names[STAGE_COUNT] = {
    [STAGE_TINY] = "tiny",       [STAGE_SMALL] = "small",         [STAGE_BOUNDARY] = "boundary",
    [STAGE_GROWING] = "growing", [STAGE_GENERATED] = "generated", [STAGE_STORED] = "stored",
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
void schedule_seed(const struct problem *problem, uint64_t seed, size_t position,
                   struct candidate *candidate)
{
    size_t count = seeded_generator_count(problem), skip = position % count;
    const struct problem_program *generator = problem->generators;
    while (generator->fixed || skip-- > 0)
        generator++;
    candidate->generator = generator;
    candidate->seed = ((seed - 1) % INT32_MAX * SEEDS_PER_SEED + position / count) % INT32_MAX + 1;
}

void schedule_init(struct schedule *schedule, const struct problem *problem,
                   const struct stress_options *options)
{
    *schedule = (struct schedule){problem, options};
    if (problem->input && problem_can_answer(problem))
        schedule->enumerator = enumerator_new(problem->input);
}

void schedule_free(struct schedule *schedule)
{
    enumerator_free(schedule->enumerator);
    seen_free(&schedule->seen);
}

static bool description_has_more(const struct schedule *schedule)
{
    return schedule->enumerator && !enumerator_is_complete(schedule->enumerator) &&
           !(schedule->enumerated && schedule->misses >= MAX_MISSES);
}

static bool uses_generators(const struct schedule *schedule)
{
    return problem_can_answer(schedule->problem) && !schedule->options->small_only;
}

static bool uses_stored(const struct schedule *schedule)
{
    return !schedule->options->skip_stored && !schedule->options->small_only;
}

static bool seeds_have_more(const struct schedule *schedule)
{
    return uses_generators(schedule) && seeded_generator_count(schedule->problem) > 0;
}

static size_t stage_length(const struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    size_t length = stage_lengths[schedule->stage]
                    << (schedule->round < DOUBLINGS ? schedule->round : DOUBLINGS);
    switch (schedule->stage) {
    case STAGE_STORED:
        return schedule->round == 0 ? problem->test_count + problem->generator_count : 0;
    case STAGE_GENERATED:
        return seeds_have_more(schedule) ? length : 0;
    case STAGE_TINY:
        return description_has_more(schedule) && !schedule->enumerated ? length : 0;
    case STAGE_SMALL:
        return description_has_more(schedule) ? length : 0;
    default:
        return description_has_more(schedule) && !schedule->options->small_only ? length : 0;
    }
}

static struct input_recipe next_recipe(struct schedule *schedule, size_t step, size_t length)
{
    struct input_recipe recipe = {INPUT_SMALL,
                                  random_mix(schedule->options->seed) + schedule->recipes++};
    if (schedule->stage == STAGE_BOUNDARY) {
        recipe.style = INPUT_BOUNDARY;
        recipe.reach = 4 * step >= 3 * length ? REACH_LARGEST : 0;
    } else if (schedule->stage == STAGE_GROWING) {
        recipe.style = INPUT_GROWING;
        recipe.reach = (unsigned)(REACH_LARGEST * (step + 1) / length);
    }
    return recipe;
}

static bool next_described(struct schedule *schedule, size_t step, size_t length,
                           struct candidate *candidate)
{
    bool tiny = schedule->stage == STAGE_TINY;
    SCOPED(instance_release)
    struct instance *instance =
        tiny ? enumerator_next(schedule->enumerator)
             : instance_generate(schedule->problem->input, next_recipe(schedule, step, length));
    schedule->enumerated |= tiny && !instance;
    seen_rewind(&schedule->seen, MAX_REMEMBERED);
    if (!instance || !seen_add_text(&schedule->seen, instance->text.data, instance->text.size)) {
        schedule->misses++;
        return false;
    }
    schedule->misses = 0;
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
static bool next_stored(struct schedule *schedule, size_t step, struct candidate *candidate)
{
    const struct problem *problem = schedule->problem;
    if (step < problem->test_count) {
        candidate->like = candidate->stored = &problem->tests[step];
        return uses_stored(schedule);
    }
    candidate->generator = &problem->generators[step - problem->test_count];
    candidate->stage = STAGE_GENERATED;
    return uses_generators(schedule) && candidate->generator->fixed &&
           !(uses_stored(schedule) && is_a_test(problem, candidate->generator));
}

static bool next_of_stage(struct schedule *schedule, size_t length, struct candidate *candidate)
{
    const struct problem *problem = schedule->problem;
    size_t step = schedule->step++;
    /* Packages keep flags such as a tolerance with their tests, and the last is the least special.
     */
    *candidate = (struct candidate){
        .like = problem->test_count > 0 ? &problem->tests[problem->test_count - 1] : NULL,
        .stage = schedule->stage,
    };
    if (schedule->stage == STAGE_STORED)
        return next_stored(schedule, step, candidate);
    if (schedule->stage != STAGE_GENERATED)
        return next_described(schedule, step, length, candidate);
    schedule_seed(problem, schedule->options->seed, schedule->mark.position++, candidate);
    return true;
}

enum schedule_step schedule_next(struct schedule *schedule, struct candidate *candidate)
{
    size_t length;
    while (schedule->step >= (length = stage_length(schedule))) {
        if (schedule->round > 0 && !description_has_more(schedule) && !seeds_have_more(schedule))
            return SCHEDULE_EMPTY;
        schedule->step = 0;
        schedule->stage = (schedule->stage + 1) % STAGE_COUNT;
        schedule->round += schedule->stage == 0;
    }
    if (!next_of_stage(schedule, length, candidate))
        return SCHEDULE_AGAIN;
    schedule->mark.tried[candidate->stage]++;
    candidate->mark = schedule->mark;
    return SCHEDULE_GIVEN;
}
