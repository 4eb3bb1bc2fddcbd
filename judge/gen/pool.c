#include "gen/pool.h"

#include "base/files/file.h"
#include "base/system/parallel.h"
#include "grade/run/trial.h"
#include "input/generate/enumerate.h"
#include "input/spec/random.h"
#include "input/spec/seen.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* For each test that is wanted: */
    INPUTS_PER_TEST = 20,
    LEAST_INPUTS_PER_TEST = 3,
    BYTES_PER_TEST = 2 * MIB, /* past this, the least is enough */

    ENOUGH_INPUTS = 2000,
    ENUMERATED_INPUTS = 24,
    BATCH_SIZE = 48,
    SHOWN_INPUT_BYTES = 200,
};

/* The random inputs take these styles in turn. A growing one of reach 0 gets a random reach. */
static const struct {
    enum gen_kind kind;
    enum input_style style;
    unsigned reach;
} turns[] = {
    {GEN_RANDOM, INPUT_GROWING, REACH_LARGEST},
    {GEN_SMALL, INPUT_SMALL},
    {GEN_RANDOM, INPUT_GROWING},
    {GEN_BOUNDARY, INPUT_BOUNDARY, REACH_LARGEST},
    {GEN_RANDOM, INPUT_GROWING},
    {GEN_BOUNDARY, INPUT_BOUNDARY},
    {GEN_RANDOM, INPUT_GROWING, REACH_LARGEST},
    {GEN_SMALL, INPUT_SMALL},
    {GEN_RANDOM, INPUT_GROWING},
    {GEN_BOUNDARY, INPUT_BOUNDARY, REACH_LARGEST},
    {GEN_RANDOM, INPUT_GROWING},
    {GEN_WORST, INPUT_EXTREME, REACH_LARGEST},
};

/* An input on its way into the pool, or into a test. */
struct pool_entry {
    struct pool_input input;
    const struct gen_group *group;
    struct gen_test *test; /* that receives its text and answer, or NULL */
    bool usual;
    enum { ENTRY_UNFIT, ENTRY_REFUSED, ENTRY_FAILED, ENTRY_ANSWERED } state;
    struct digest digest;
    struct error err;
};

struct pool_batch {
    struct gen_task *task;
    struct pool_entry *entries;
    size_t count;
    atomic_size_t next;
};

static struct instance *make_instance(const struct pool_entry *entry)
{
    struct error ignored;
    const char *text = entry->input.enumerated;
    if (text)
        return instance_read(entry->group->input, text, strlen(text), &ignored);
    return instance_generate(entry->group->input, entry->input.recipe);
}

static bool read_answer(struct trial *trial, int input_fd, struct buffer *answer, struct error *err)
{
    AUTO_CLOSE int answer_fd = trial_reference(trial, input_fd, err);
    if (answer_fd < 0)
        return false;
    if (!fd_read_at(answer_fd, 0, SIZE_MAX, answer))
        return error_errno(err, FAULT_JUDGE, "cannot read the reference's answer");
    *buffer_reserve(answer, 0) = '\0';
    return true;
}

static void blame_input(struct error *err, const struct buffer *input)
{
    if (input->size <= SHOWN_INPUT_BYTES)
        error_format(err, FAULT_JUDGE, 0, "%s\non this input:\n%.*s", err->message,
                     (int)input->size - 1, buffer_text(input));
    else
        error_format(err, FAULT_JUDGE, 0, "%s\non an input of %zu bytes that starts:\n%.*s",
                     err->message, input->size, SHOWN_INPUT_BYTES, input->data);
}

static void answer_entry(const struct problem *problem, struct trial *trial,
                         struct pool_entry *entry)
{
    SCOPED(instance_release) struct instance *instance = make_instance(entry);
    if (!instance || !gen_group_accepts(problem, entry->group, &instance->text))
        return;
    struct buffer *text = &instance->text;
    entry->state = ENTRY_FAILED;
    entry->digest = digest_of(buffer_text(text), text->size);
    profile_input(&entry->input.profile, instance);
    AUTO_CLOSE int input_fd = fd_from_memory(buffer_text(text), text->size);
    if (input_fd < 0) {
        error_format(&entry->err, FAULT_JUDGE, errno, "cannot hold an input in memory");
        return;
    }
    if (trial_leaves_out(problem, input_fd)) {
        entry->state = ENTRY_UNFIT;
        return;
    }
    enum validity validity = INPUT_VALID;
    if (problem->validator_count > 0)
        validity = trial_validate(trial, input_fd, NULL, &entry->err);
    if (validity == INPUT_INVALID) {
        entry->state = ENTRY_REFUSED;
        return;
    }
    AUTO_BUFFER struct buffer answer = {0};
    if (validity == INPUT_FAILED ||
        (trial_needs_reference(problem) && !read_answer(trial, input_fd, &answer, &entry->err))) {
        blame_input(&entry->err, text);
        return;
    }
    profile_answer(&entry->input.profile, &answer);
    entry->state = ENTRY_ANSWERED;
    if (entry->test) {
        entry->test->input = *text;
        entry->test->answer = answer;
        *text = answer = (struct buffer){0};
    }
}

static void answer_entries(void *context)
{
    struct pool_batch *batch = context;
    SCOPED(trial_release) struct trial *trial = trial_new(batch->task->grader, NULL);
    for (size_t i; (i = batch->next++) < batch->count;) {
        answer_entry(batch->task->problem, trial, &batch->entries[i]);
        /* All earlier entries are under way, so the first failure is the same at any -j. */
        if (batch->entries[i].state == ENTRY_FAILED)
            batch->next = batch->count;
    }
}

static void pool_input_free(struct pool_input *input)
{
    free(input->enumerated);
    profile_free(&input->profile);
}

static void batch_free(struct pool_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        pool_input_free(&batch->entries[i].input);
    free(batch->entries);
}

static bool batch_run(struct pool_batch *batch, struct error *err)
{
    parallel_run(batch->task->options->jobs, answer_entries, batch);
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->entries[i].state == ENTRY_FAILED) {
            *err = batch->entries[i].err;
            return false;
        }
    }
    return true;
}

struct pool_filler {
    struct input_pool *pool;
    struct gen_task *task;
    const struct gen_group *group;
    size_t wanted;
    struct random random;
    struct seen seen;
    size_t tried, bytes, refused;
    struct error refusal; /* the first */
};

static struct pool_entry *add_entry(struct pool_filler *filler, struct pool_batch *batch,
                                    enum gen_kind kind)
{
    struct pool_entry *entry = ARRAY_PUSH(batch->entries, batch->count);
    *entry = (struct pool_entry){.input.kind = kind, .group = filler->group};
    filler->tried++;
    return entry;
}

/* The simplest inputs come first, so that a broken reference is shown a small one. */
static void add_usual(struct pool_filler *filler, struct pool_batch *batch)
{
    const struct input_spec *spec = filler->group->input;
    struct enumerator *enumerator = enumerator_new(spec);
    for (size_t i = 0; i < MAX(ENUMERATED_INPUTS, filler->wanted); i++) {
        SCOPED(instance_release) struct instance *instance = enumerator_next(enumerator);
        if (!instance)
            break;
        struct pool_entry *entry = add_entry(filler, batch, GEN_SMALL);
        entry->input.enumerated = buffer_take(&instance->text);
        entry->usual = i == 0;
    }
    enumerator_free(enumerator);
    for (uint32_t variant = 0; variant < input_extreme_themes(spec); variant++) {
        struct pool_entry *entry = add_entry(filler, batch, GEN_WORST);
        entry->input.recipe = (struct input_recipe){INPUT_EXTREME, random_next(&filler->random),
                                                    REACH_LARGEST, variant};
        entry->usual = true;
    }
}

static void add_random(struct pool_filler *filler, struct pool_batch *batch)
{
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        size_t turn = i % COUNT_OF(turns);
        struct input_recipe recipe = {turns[turn].style, random_next(&filler->random),
                                      turns[turn].reach};
        if (recipe.style == INPUT_GROWING && recipe.reach == 0)
            recipe.reach = 1 + (unsigned)random_upto(&filler->random, REACH_LARGEST - 2);
        if (recipe.style == INPUT_EXTREME)
            recipe.variant = input_extreme_themes(filler->group->input) + (uint32_t)filler->tried;
        add_entry(filler, batch, turns[turn].kind)->input.recipe = recipe;
    }
}

static void take_entry(struct pool_filler *filler, struct pool_entry *entry)
{
    struct input_pool *pool = filler->pool;
    filler->bytes += entry->input.profile.bytes + entry->input.profile.answer_bytes;
    if (entry->state == ENTRY_REFUSED && filler->refused++ == 0)
        filler->refusal = entry->err;
    if (entry->state != ENTRY_ANSWERED ||
        !seen_add_text(&filler->seen, entry->digest.hex, sizeof entry->digest.hex))
        return;
    *ARRAY_PUSH(pool->inputs, pool->count) = entry->input;
    pool->usual_count += entry->usual;
    entry->input = (struct pool_input){0};
}

static bool add_batch(struct pool_filler *filler,
                      void (*add)(struct pool_filler *filler, struct pool_batch *batch),
                      struct error *err)
{
    SCOPED(batch_free) struct pool_batch batch = {filler->task};
    add(filler, &batch);
    if (!batch_run(&batch, err))
        return false;
    for (size_t i = 0; i < batch.count; i++)
        if (batch.entries[i].usual)
            take_entry(filler, &batch.entries[i]);
    for (size_t i = 0; i < batch.count; i++)
        if (!batch.entries[i].usual)
            take_entry(filler, &batch.entries[i]);
    return true;
}

static size_t most_to_try(size_t wanted)
{
    size_t ample = MIN(INPUTS_PER_TEST * wanted, ENOUGH_INPUTS);
    return MAX(ample, LEAST_INPUTS_PER_TEST * wanted);
}

static bool is_full(const struct pool_filler *filler)
{
    if (filler->tried >= most_to_try(filler->wanted))
        return filler->pool->count >= filler->wanted ||
               filler->tried >= INPUTS_PER_TEST * filler->wanted + ENOUGH_INPUTS;
    return filler->bytes >= BYTES_PER_TEST * filler->wanted &&
           filler->pool->count >= LEAST_INPUTS_PER_TEST * filler->wanted;
}

static bool report_refusals(const struct pool_filler *filler, struct error *err)
{
    const char *name = filler->group->name;
    AUTO_FREE char *of = name ? xasprintf(" of the group %s", name) : xstrdup("");
    if (filler->pool->count == 0)
        return error_set(err, FAULT_PROBLEM, "no valid input was found for the description%s%s%s",
                         of, filler->refused ? ": " : "", filler->refusal.message);
    if (filler->refused > 0)
        strlist_addf(&filler->task->result->warnings,
                     "%zu of %zu inputs that fit the description%s were left out, such as one "
                     "where %s",
                     filler->refused, filler->tried, of, filler->refusal.message);
    return true;
}

bool pool_fill(struct input_pool *pool, struct gen_task *task, const struct gen_group *group,
               size_t wanted, struct error *err)
{
    uint64_t seed = random_mix(task->options->seed) + (uint64_t)(group - task->result->groups);
    struct pool_filler filler = {pool, task, group, wanted, {random_mix(seed)}};
    size_t most = most_to_try(wanted);
    bool filled = add_batch(&filler, add_usual, err);
    while (filled && !is_full(&filler)) {
        gen_report_progress(task, "answering inputs", MIN(filler.tried, most), most);
        filled = add_batch(&filler, add_random, err);
    }
    seen_free(&filler.seen);
    return filled && report_refusals(&filler, err);
}

bool pool_make_tests(struct gen_task *task, const struct pool_input *const *chosen,
                     struct gen_test *const *tests, size_t count, struct error *err)
{
    SCOPED(batch_free) struct pool_batch batch = {task};
    for (size_t i = 0; i < count; i++) {
        const char *text = chosen[i]->enumerated;
        *ARRAY_PUSH(batch.entries, batch.count) = (struct pool_entry){
            {chosen[i]->recipe, text ? xstrdup(text) : NULL}, tests[i]->group, tests[i]};
    }
    if (!batch_run(&batch, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct pool_entry *entry = &batch.entries[i];
        if (entry->state != ENTRY_ANSWERED)
            return error_set(err, FAULT_JUDGE, "a validator refuses an input that it accepted");
        /* Only a checker can accept both. */
        if (entry->input.profile.answer_hash != chosen[i]->profile.answer_hash &&
            task->problem->checker_count == 0) {
            error_format(err, FAULT_JUDGE, 0, "the reference gives two different answers");
            blame_input(err, &tests[i]->input);
            return false;
        }
    }
    return true;
}

void pool_free(struct input_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        pool_input_free(&pool->inputs[i]);
    free(pool->inputs);
}
