#include "stress/shrink/reducer.h"

#include "input/generate/enumerate.h"
#include "input/generate/generate.h"
#include "input/shrink/shrink.h"
#include "input/spec/random.h"

#include <stdlib.h>

enum { STRATEGY_TINY = SHRINK_STRATEGIES, STRATEGY_RANDOM, STRATEGY_COUNT, RANDOM_PER_TINY = 4 };

struct described {
    struct reducer reducer; /* first, so that its callbacks can get at the rest */
    struct instance *current;
    uint64_t seed;
    size_t fresh, strategy;
    struct edit *edits;
    struct instance **tiny;
    size_t tiny_count;
};

static size_t plan_tiny(struct described *described)
{
    if (described->tiny)
        return described->tiny_count;
    struct enumerator *enumerator = enumerator_new(described->current->spec);
    struct instance *next;
    while (described->tiny_count < described->fresh && (next = enumerator_next(enumerator)))
        *ARRAY_PUSH(described->tiny, described->tiny_count) = next;
    enumerator_free(enumerator);
    return described->tiny_count;
}

static size_t plan(struct reducer *reducer, size_t strategy)
{
    struct described *described = (struct described *)reducer;
    described->strategy = strategy;
    reducer->incomplete = false;
    if (strategy == STRATEGY_TINY)
        return plan_tiny(described);
    if (strategy == STRATEGY_RANDOM)
        return RANDOM_PER_TINY * described->fresh;
    size_t count;
    free(described->edits);
    described->edits = shrink_plan(described->current, strategy, &count);
    reducer->incomplete = count == SHRINK_MAX_EDITS;
    return count;
}

static bool apply(struct reducer *reducer, size_t change, struct buffer *text)
{
    struct described *described = (struct described *)reducer;
    struct input_recipe recipe = {INPUT_SMALL, ~random_mix(described->seed) + change};
    SCOPED(instance_release) struct instance *made = NULL;
    if (described->strategy < STRATEGY_TINY)
        made = edit_apply(described->current, &described->edits[change]);
    else if (described->strategy == STRATEGY_RANDOM)
        made = instance_generate(described->current->spec, recipe);

    const struct instance *offered =
        described->strategy == STRATEGY_TINY ? described->tiny[change] : made;
    if (!offered ||
        (described->strategy >= STRATEGY_TINY && !instance_is_simpler(offered, described->current)))
        return false;
    buffer_append(text, buffer_text(&offered->text), offered->text.size);
    return true;
}

static void adopt(struct reducer *reducer, const struct buffer *text)
{
    struct described *described = (struct described *)reducer;
    struct error ignored;
    SCOPED(instance_release) struct instance *old = described->current;
    described->current = instance_read(old->spec, text->data, text->size, &ignored);
}

static void release(struct reducer *reducer)
{
    struct described *described = (struct described *)reducer;
    for (size_t i = 0; i < described->tiny_count; i++)
        instance_free(described->tiny[i]);
    free(described->tiny);
    free(described->edits);
    instance_free(described->current);
    free(described);
}

struct reducer *described_reducer(const struct input_spec *spec, const struct buffer *text,
                                  uint64_t seed, size_t fresh)
{
    struct error ignored;
    struct instance *current = instance_read(spec, text->data, text->size, &ignored);
    if (!current)
        return NULL;
    struct described *described = xcalloc(1, sizeof *described);
    *described = (struct described){
        {STRATEGY_COUNT, .described = true, .plan = plan, .apply = apply, .adopt = adopt,
         .free = release},
        current,
        seed,
        fresh,
    };
    return &described->reducer;
}
