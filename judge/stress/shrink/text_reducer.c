/* Taking a line or a word out of an input nearly always breaks a count stated before it. So every
 * early integer is looked at as a possible count of the lines, words, characters or cases that
 * follow, and is lowered along with what is taken out. The validator sorts out the wrong guesses.
 */
#include "stress/shrink/reducer.h"

#include "input/spec/seen.h"
#include "stress/shrink/outline.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CHANGES = 50000,
    MAX_COUNTERS = 40,
    HEADER_WIDTH = 4, /* a line of more words holds data, except for its first */
    LOOKAHEAD = 3,    /* lines between a count and what it counts */
    COARSE_PARTS = 4,
};

struct text_reducer_state {
    struct reducer reducer; /* first, so that its callbacks can get at the rest */
    struct outline outline;
    struct buffer current; /* as outline_write gives it */
    struct change *changes;
    size_t count;
    bool coarse; /* the strategy being planned takes large pieces, and not small ones */
};

/* An integer that may be a count. */
struct counter {
    size_t line, word, value;
};

static void add(struct text_reducer_state *state, struct change change)
{
    if (state->count < MAX_CHANGES)
        *ARRAY_PUSH(state->changes, state->count) = change;
    else
        state->reducer.incomplete = true;
}

/* Steps *span, which starts zeroed, through the pieces of `length` items: its halves, then its
 * quarters and so on, each size from the last piece to the first. A coarse strategy gets the pieces
 * down to a quarter of the length, and a fine one those that are smaller. False at the end. */
static bool next_span(const struct text_reducer_state *state, size_t length,
                      struct outline_span *span)
{
    if (span->first > 0) {
        span->first = span->first > span->count ? span->first - span->count : 0;
        return !state->reducer.incomplete;
    }
    size_t least_coarse = (length + COARSE_PARTS - 1) / COARSE_PARTS;
    bool starting = span->count == 0;
    size_t previous = span->count;
    if (starting)
        previous = state->coarse ? length : least_coarse;
    span->count = (previous + 1) / 2;
    span->first = length - span->count;
    if (starting && state->coarse && length == 1)
        return true; /* a single item has no halves, and is a piece by itself */
    if (previous <= 1)
        return false;
    return !state->coarse || span->count >= least_coarse;
}

static struct change lowering(struct counter counter, size_t by)
{
    return (struct change){.lowered_words = {counter.word, 1},
                           .number = (int64_t)(counter.value - by)};
}

/* How many lines from `first` on have as many words, or as long a last word, as that one. */
static size_t alike_lines(const struct outline *outline, size_t first, bool bytes, size_t most)
{
    size_t (*measure)(const struct outline *, size_t) = bytes ? outline_last_size : outline_width;
    size_t count = 0;
    while (count < most && first + count < outline->line_count &&
           measure(outline, first + count) == measure(outline, first))
        count++;
    return count;
}

/* Takes the counter to be the number of blocks of `height` lines from `first` on. */
static void cut_rows(struct text_reducer_state *state, struct counter counter, size_t first,
                     size_t rows, size_t height)
{
    for (struct outline_span span = {0}; next_span(state, rows, &span);) {
        struct change change = lowering(counter, span.count);
        change.dropped_lines =
            (struct outline_span){first + span.first * height, span.count * height};
        add(state, change);
    }
}

/* The same cut of one column, with the higher numbers of the line lowered to keep it a permutation.
 */
static struct change relabelled(const struct outline *outline, struct change change)
{
    change.labelled_lines = (struct outline_span){change.narrowed_lines.first, 1};
    change.label_columns = SIZE_MAX;
    change.label =
        outline->words[outline->starts[change.narrowed_lines.first] + change.cut.first].number;
    return change;
}

/* Takes the counter to be the width of the lines from `first` on, and perhaps their number too. */
static void cut_columns(struct text_reducer_state *state, struct counter counter, size_t first,
                        bool bytes)
{
    size_t alike = alike_lines(&state->outline, first, bytes, SIZE_MAX);
    for (struct outline_span span = {0}; next_span(state, counter.value, &span);) {
        struct change change = lowering(counter, span.count);
        change.narrowed_lines = (struct outline_span){first, alike};
        change.cut = span;
        change.cuts_bytes = bytes;
        add(state, change);
        if (!bytes && span.count == 1)
            add(state, relabelled(&state->outline, change));
        if (alike < counter.value)
            continue;
        change.narrowed_lines.count = counter.value;
        size_t rows[] = {span.first, 0, counter.value - span.count};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            change.dropped_lines = (struct outline_span){first + rows[i], span.count};
            add(state, change);
        }
    }
}

/* Takes the counter to be the number of test cases. They may be of any length, and each is taken to
 * start with a line of as many words as the first case starts with. */
static void cut_cases(struct text_reducer_state *state, struct counter counter)
{
    const struct outline *outline = &state->outline;
    AUTO_FREE size_t *heads = NULL;
    size_t count = 0;
    for (size_t line = 1; line <= outline->line_count; line++)
        if (line == outline->line_count ||
            outline_width(outline, line) == outline_width(outline, 1))
            *ARRAY_PUSH(heads, count) = line;
    for (struct outline_span span = {0}; count > 1 && next_span(state, count - 1, &span);) {
        /* A line of data can look like the start of a case, so one case may cover a few starts. */
        size_t most = span.count == 1 ? LOOKAHEAD + 1 : span.count;
        for (size_t taken = span.count; taken <= most && span.first + taken < count; taken++) {
            struct change change = lowering(counter, span.count);
            change.dropped_lines = (struct outline_span){
                heads[span.first], heads[span.first + taken] - heads[span.first]};
            if (span.count < counter.value)
                add(state, change);
        }
    }
}

/* Takes the counter to be a graph's number of vertices, with the edges on the lines below it. Their
 * number is the next word, or for a tree one less than the counter. */
static void cut_vertices(struct text_reducer_state *state, struct counter counter)
{
    const struct outline *outline = &state->outline;
    size_t first = counter.line + 1;
    bool counted = counter.word + 1 < outline->starts[first];
    size_t edges = counted ? (size_t)outline->words[counter.word + 1].number : counter.value - 1;
    if (first == outline->line_count || edges == 0 || outline_width(outline, first) < 2 ||
        outline_width(outline, first) > 3 || alike_lines(outline, first, false, edges) != edges)
        return;
    struct change change = lowering(counter, 1);
    change.labelled_lines = (struct outline_span){first, outline->line_count - first};
    change.label_columns = 2;
    change.edge_lines = (struct outline_span){first, edges};
    change.edge_counter = counted ? counter.word + 1 : 0;
    for (change.label = (int64_t)counter.value; change.label >= 0 && !state->reducer.incomplete;
         change.label--)
        add(state, change);
}

static void cut_own_line(struct text_reducer_state *state, struct counter counter)
{
    size_t column = counter.word - state->outline.starts[counter.line];
    for (struct outline_span span = {0}; next_span(state, counter.value, &span);) {
        struct change change = lowering(counter, span.count);
        change.narrowed_lines = (struct outline_span){counter.line, 1};
        change.cut = (struct outline_span){column + 1 + span.first, span.count};
        add(state, change);
    }
}

static void cut_by_counter(struct text_reducer_state *state, struct counter counter)
{
    const struct outline *outline = &state->outline;
    size_t next = counter.line + 1, below = outline->line_count - next, value = counter.value;
    if (counter.word + 1 + value == outline->starts[next])
        cut_own_line(state, counter);
    if (!state->coarse)
        cut_vertices(state, counter);
    if (below > value && below % value == 0)
        cut_rows(state, counter, next, value, below / value);
    if (counter.word == 0 && below > value)
        cut_cases(state, counter);
    for (size_t line = next; line < outline->line_count && line < next + LOOKAHEAD; line++) {
        bool begins = line == next || alike_lines(outline, line - 1, false, 2) == 1;
        size_t alike = alike_lines(outline, line, false, value);
        if (begins && alike + 1 >= value) /* a tree has one line less */
            cut_rows(state, counter, line, alike, 1);
        if (begins && outline_width(outline, line) == value)
            cut_columns(state, counter, line, false);
        if (outline_last_size(outline, line) == value &&
            (begins || outline_last_size(outline, line - 1) != value))
            cut_columns(state, counter, line, true);
    }
    if (below > value && alike_lines(outline, outline->line_count - value, false, value) == value)
        cut_rows(state, counter, outline->line_count - value, value, 1);
}

static void plan_counted_cuts(struct text_reducer_state *state)
{
    const struct outline *outline = &state->outline;
    size_t counters = 0;
    for (size_t line = 0; line < outline->line_count && counters < MAX_COUNTERS; line++) {
        size_t width = outline_width(outline, line);
        for (size_t column = 0; column < (width > HEADER_WIDTH ? 1 : width); column++) {
            size_t index = outline->starts[line] + column;
            const struct word *word = &outline->words[index];
            if (word->is_integer && word->number > 0 &&
                (size_t)word->number <= state->current.size) {
                cut_by_counter(state, (struct counter){line, index, (size_t)word->number});
                counters++;
            }
        }
    }
}

/* A number that is only ones and zeros may well be a string of them. */
static bool is_string(const struct word *word)
{
    return !word->is_integer || (word->size > 2 && strspn(word->text, "01") == word->size);
}

static void plan_plain_cuts(struct text_reducer_state *state)
{
    const struct outline *outline = &state->outline;
    for (struct outline_span span = {0}; next_span(state, outline->line_count, &span);)
        add(state, (struct change){.dropped_lines = span});
    for (size_t line = 0; line < outline->line_count && line < MAX_COUNTERS; line++)
        for (struct outline_span span = {0}; next_span(state, outline_width(outline, line), &span);)
            add(state, (struct change){.narrowed_lines = {line, 1}, .cut = span});
    for (size_t i = 0; i < outline->word_count && i < MAX_COUNTERS; i++)
        for (struct outline_span span = {0};
             is_string(&outline->words[i]) && next_span(state, outline->words[i].size, &span);)
            add(state, (struct change){.word = i, .dropped_bytes = span});
}

static void plan_value_spans(struct text_reducer_state *state)
{
    const struct outline *outline = &state->outline;
    for (struct outline_span span = {0}; next_span(state, outline->word_count, &span);)
        for (int64_t number = 0; number <= 1 && span.count > 1; number++)
            add(state, (struct change){.lowered_words = span, .number = number});
    for (size_t i = 0; i < outline->word_count; i++) {
        const struct word *word = &outline->words[i];
        for (struct outline_span span = {0};
             is_string(word) && next_span(state, word->size, &span);)
            if (span.count > 1 || plain_byte(word->text[span.first]) != word->text[span.first])
                add(state, (struct change){.word = i, .plain_bytes = span});
    }
}

static void add_lowerings(struct text_reducer_state *state, struct change change, int64_t number)
{
    int64_t size = llabs(number);
    for (change.number = 0; change.number < size && change.number < 3; change.number++)
        add(state, change);
    change.number = size;
    if (number < 0)
        add(state, change);
    for (int64_t step = size - size / 16; step > 0; step /= 2) {
        change.number = number < 0 ? step - size : size - step;
        add(state, change);
    }
}

/* Numbers that are equal often have to stay so. */
static void plan_equal_values(struct text_reducer_state *state)
{
    const struct outline *outline = &state->outline;
    AUTO_SEEN struct seen once = {0};
    AUTO_SEEN struct seen twice = {0};
    size_t first = outline->line_count > 1 ? outline->starts[1] : 0;
    for (size_t i = first; i < outline->word_count && twice.count < MAX_COUNTERS; i++) {
        int64_t number = outline->words[i].is_integer ? outline->words[i].number : 0;
        struct change change = {.lowered_words = {first, SIZE_MAX}, .replaced = number};
        if (!seen_add(&once, (uint64_t)number) && seen_add(&twice, (uint64_t)number))
            add_lowerings(state, change, number);
    }
}

static void plan_single_values(struct text_reducer_state *state)
{
    const struct outline *outline = &state->outline;
    for (size_t i = 0; i < outline->word_count && !state->reducer.incomplete; i++)
        if (outline->words[i].is_integer)
            add_lowerings(state, (struct change){.lowered_words = {i, 1}},
                          outline->words[i].number);
}

static const struct text_strategy {
    void (*plan)(struct text_reducer_state *state);
    bool coarse;
} strategies[] = {
    {plan_counted_cuts, true},  {plan_plain_cuts, true},     {plan_value_spans, true},
    {plan_counted_cuts, false}, {plan_plain_cuts, false},    {plan_value_spans, false},
    {plan_equal_values, false}, {plan_single_values, false},
};

static size_t plan(struct reducer *reducer, size_t strategy)
{
    struct text_reducer_state *state = (struct text_reducer_state *)reducer;
    free(TAKE(state->changes));
    state->count = 0;
    state->coarse = strategies[strategy].coarse;
    reducer->incomplete = false;
    strategies[strategy].plan(state);
    return state->count;
}

static bool apply(struct reducer *reducer, size_t change, struct buffer *text)
{
    struct text_reducer_state *state = (struct text_reducer_state *)reducer;
    outline_write(&state->outline, &state->changes[change], text);
    return text->size != state->current.size ||
           memcmp(buffer_text(text), buffer_text(&state->current), text->size) != 0;
}

static void adopt(struct reducer *reducer, const struct buffer *text)
{
    struct text_reducer_state *state = (struct text_reducer_state *)reducer;
    outline_free(&state->outline);
    outline_read(&state->outline, buffer_text(text), text->size);
    buffer_free(&state->current);
    outline_write(&state->outline, &(struct change){0}, &state->current);
}

static void release(struct reducer *reducer)
{
    struct text_reducer_state *state = (struct text_reducer_state *)reducer;
    outline_free(&state->outline);
    buffer_free(&state->current);
    free(state->changes);
    free(state);
}

struct reducer *text_reducer(const struct buffer *text)
{
    struct text_reducer_state *state = xcalloc(1, sizeof *state);
    state->reducer = (struct reducer){COUNT_OF(strategies), .plan = plan, .apply = apply,
                                      .adopt = adopt, .free = release};
    adopt(&state->reducer, text);
    return &state->reducer;
}
