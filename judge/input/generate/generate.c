#include "input/generate/generate.h"

#include "input/generate/fill.h"

enum {
    MAX_CELLS = 5 * 1000 * 1000,
    ATTEMPTS = 40,
    LINE_ATTEMPTS = 30,
    SMALL_SPAN = 7,       /* the most by which a small size exceeds its least */
    EDGES_PER_VERTEX = 3, /* in a small graph */
};

/* What a field is like throughout one input, however often it is repeated. */
struct habit {
    unsigned reach;
    enum spread spread;
    uint64_t few;
    bool greedy; /* takes what it can of a bounded sum, and not just its share */
    bool steady; /* a scalar that keeps to its spread */
};

struct generator {
    struct composer composer; /* first, so that its callbacks can get at the rest */
    const struct input_spec *spec;
    struct input_recipe recipe;
    struct random random;
    uint64_t small_span;
    struct habit habits[SPEC_MAX_FIELDS];
    int64_t previous; /* the last scalar that was no size */
    bool has_previous;
};

/* span ^ (reach / REACH_LARGEST), roughly. */
static uint64_t within_reach(uint64_t span, unsigned reach)
{
    unsigned dropped = (unsigned)bit_length(span) * (REACH_LARGEST - reach) / REACH_LARGEST;
    return dropped < 64 ? span >> dropped : 0;
}

static enum spread pick_spread(struct random *random, enum input_style style)
{
    static const enum spread at_bounds[] = {SPREAD_EXTREME, SPREAD_EXTREME, SPREAD_EXTREME,
                                            SPREAD_HIGH, SPREAD_ROUND};
    static const enum spread any[] = {
        SPREAD_TINY,    SPREAD_TINY,    SPREAD_MAGNITUDE, SPREAD_MAGNITUDE, SPREAD_UNIFORM,
        SPREAD_UNIFORM, SPREAD_UNIFORM, SPREAD_HIGH,      SPREAD_EXTREME,   SPREAD_ROUND};
    if (style == INPUT_SMALL)
        return SPREAD_TINY;
    return style == INPUT_BOUNDARY ? RANDOM_PICK(random, at_bounds) : RANDOM_PICK(random, any);
}

static void form_habits(struct generator *generator)
{
    static const uint64_t few[] = {1, 2, 2, 3, 4, 6, 10, 20, 50};
    struct random *random = &generator->random;
    generator->small_span = 1 + random_upto(random, SMALL_SPAN - 1);
    generator->has_previous = false;
    for (struct habit *habit = generator->habits; habit < generator->habits + SPEC_MAX_FIELDS;
         habit++) {
        /* Now and then one size stays behind, for a thin grid or a single huge case. */
        unsigned lag = generator->recipe.style == INPUT_BOUNDARY ? 35 : 15;
        habit->reach = random_chance(random, lag) ? 0 : generator->recipe.reach;
        habit->spread = pick_spread(random, generator->recipe.style);
        habit->few = RANDOM_PICK(random, few);
        habit->greedy = random_chance(random, 25);
        habit->steady = random_chance(random, 50);
    }
}

/* A size, as its distance from the least, which is at most `span`. */
static uint64_t pick_size(struct generator *generator, const struct slot *slot, int64_t least,
                          uint64_t span)
{
    struct random *random = &generator->random;
    const struct habit *habit = &generator->habits[slot->field->slot];
    if (!(habit->greedy && slot->field->sum)) {
        uint64_t share = slot->share > least ? (uint64_t)slot->share - (uint64_t)least : 0;
        span = span < share ? span : share;
    }
    bool counts_edges = generator->spec->edge_counts >> slot->field->slot & 1;
    uint64_t small = generator->small_span * (counts_edges ? EDGES_PER_VERTEX : 1);
    small = small < span ? small : span;

    if (generator->recipe.style == INPUT_SMALL)
        return random_chance(random, 60) ? small : random_upto(random, small);
    if (habit->reach == REACH_LARGEST)
        return span - (span > 0 && random_chance(random, 10));
    if (generator->recipe.style == INPUT_BOUNDARY || habit->reach == 0)
        return random_chance(random, 35) ? 0 : random_upto(random, small);
    uint64_t most = within_reach(span, habit->reach);
    return most - random_upto(random, most / 2);
}

static int64_t pick_rows(struct composer *composer, const struct slot *slot)
{
    struct range rows = slot->shape.rows;
    return rows.min + (int64_t)pick_size((struct generator *)composer, slot, rows.min,
                                         (uint64_t)(rows.max - rows.min));
}

/* Mistakes gather where one number is about equal to another, or to its double or half. */
static int64_t near_previous(struct generator *generator)
{
    static const int64_t halves[] = {1, 2, 2, 2, 4};
    struct random *random = &generator->random;
    __int128 number = (__int128)generator->previous * RANDOM_PICK(random, halves) / 2;
    int64_t offset = (int64_t)random_magnitude(random, 8);
    number += random_chance(random, 50) ? offset : -offset;
    return number > INT64_MAX || number < -INT64_MAX ? generator->previous : (int64_t)number;
}

static int64_t pick_scalar(struct generator *generator, const struct slot *slot, struct brush brush)
{
    struct random *random = &generator->random;
    const struct set *cells = &slot->shape.cells;
    enum input_style style = generator->recipe.style;
    if (!generator->habits[slot->field->slot].steady)
        brush.spread = pick_spread(random, style);
    brush.few = style == INPUT_SMALL ? 4 * brush.few + 4
                                     : within_reach(set_size(cells) - 1, generator->recipe.reach);
    bool follows = generator->has_previous && !slot->field->cells.symbols &&
                   random_chance(random, style == INPUT_SMALL ? 10 : 20);
    generator->previous = follows ? set_nearest(cells, near_previous(generator))
                                  : paint_cell(&brush, cells, slot->field->cells.decimals);
    generator->has_previous = true;
    return generator->previous;
}

static void pick_value(struct composer *composer, const struct slot *slot, struct value *value)
{
    struct generator *generator = (struct generator *)composer;
    const struct field *field = slot->field;
    const struct habit *habit = &generator->habits[field->slot];
    const struct set *cells = &slot->shape.cells;
    struct brush brush = {&generator->random, habit->spread, habit->few,
                          random_chance(&generator->random, 80)};
    if (field->kind != FIELD_SCALAR)
        paint_value(&brush, slot, value);
    else if (generator->spec->sizes >> field->slot & 1)
        value->cells[0] =
            set_at(cells, pick_size(generator, slot, set_bounds(cells).min, set_size(cells) - 1));
    else
        value->cells[0] = pick_scalar(generator, slot, brush);
}

struct instance *instance_generate(const struct input_spec *spec, struct input_recipe recipe)
{
    struct generator generator = {
        .composer = {pick_rows, pick_value, MAX_CELLS, LINE_ATTEMPTS},
        .spec = spec,
        .recipe = recipe,
        .random = {random_mix(recipe.seed)},
    };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        form_habits(&generator);
        struct instance *instance = instance_compose(spec, &generator.composer, NULL);
        if (instance)
            return instance;
        /* Not all sizes can be large at once: give way a little each time. */
        if (generator.recipe.reach > 0 && (attempt > 0 || generator.composer.ran_out)) {
            generator.recipe.style = INPUT_GROWING;
            generator.recipe.reach -= 1 + generator.recipe.reach / 16;
        }
    }
    return NULL;
}
