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
    BOLD_PARTS = 4,
};

struct textual {
    struct reducer reducer; /* first, so that its callbacks can get at the rest */
    struct outline outline;
    struct buffer current; /* as outline_write gives it */
    struct change *changes;
    size_t count;
    bool bold; /* the pass being planned takes large runs, and not small ones */
};

/* An integer that may be a count. */
struct counter {
    size_t line, word, value;
};

static void add(struct textual *textual, struct change change)
{
    if (textual->count < MAX_CHANGES)
        *ARRAY_PUSH(textual->changes, textual->count) = change;
    else
        textual->reducer.incomplete = true;
}

/* Steps *run, which starts zeroed, through the halves, quarters and so on of `length` that belong
 * to this pass, each time from the last. */
static bool next_run(const struct textual *textual, size_t length, struct line_run *run)
{
    if (run->first > 0) {
        run->first = run->first > run->count ? run->first - run->count : 0;
        return !textual->reducer.incomplete;
    }
    size_t least_bold = (length + BOLD_PARTS - 1) / BOLD_PARTS;
    size_t previous = run->count ? run->count : textual->bold ? length : least_bold;
    bool single = run->count == 0 && textual->bold && length == 1;
    run->count = (previous + 1) / 2;
    run->first = length - run->count;
    return single || (previous > 1 && (!textual->bold || run->count >= least_bold));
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

/* The counter as the number of blocks of `height` lines from `first` on. */
static void cut_rows(struct textual *textual, struct counter counter, size_t first, size_t rows,
                     size_t height)
{
    for (struct line_run run = {0}; next_run(textual, rows, &run);) {
        struct change change = lowering(counter, run.count);
        change.dropped_lines = (struct line_run){first + run.first * height, run.count * height};
        add(textual, change);
    }
}

/* The cut of one column, as if the line were a permutation. */
static struct change relabelled(const struct outline *outline, struct change change)
{
    change.labelled_lines = (struct line_run){change.narrowed_lines.first, 1};
    change.label_columns = SIZE_MAX;
    change.label =
        outline->words[outline->starts[change.narrowed_lines.first] + change.cut.first].number;
    return change;
}

/* The counter as the width of the lines from `first` on, and perhaps their number too. */
static void cut_columns(struct textual *textual, struct counter counter, size_t first, bool bytes)
{
    size_t alike = alike_lines(&textual->outline, first, bytes, SIZE_MAX);
    for (struct line_run run = {0}; next_run(textual, counter.value, &run);) {
        struct change change = lowering(counter, run.count);
        change.narrowed_lines = (struct line_run){first, alike};
        change.cut = run;
        change.cuts_bytes = bytes;
        add(textual, change);
        if (!bytes && run.count == 1)
            add(textual, relabelled(&textual->outline, change));
        if (alike < counter.value)
            continue;
        change.narrowed_lines.count = counter.value;
        size_t rows[] = {run.first, 0, counter.value - run.count};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            change.dropped_lines = (struct line_run){first + rows[i], run.count};
            add(textual, change);
        }
    }
}

/* The counter as the number of cases of any length, each starting with a line like the first's. */
static void cut_cases(struct textual *textual, struct counter counter)
{
    const struct outline *outline = &textual->outline;
    AUTO_FREE size_t *heads = NULL;
    size_t count = 0;
    for (size_t line = 1; line <= outline->line_count; line++)
        if (line == outline->line_count ||
            outline_width(outline, line) == outline_width(outline, 1))
            *ARRAY_PUSH(heads, count) = line;
    for (struct line_run run = {0}; count > 1 && next_run(textual, count - 1, &run);) {
        /* Data can look like a head, so one case may span a few. */
        size_t most = run.count == 1 ? LOOKAHEAD + 1 : run.count;
        for (size_t span = run.count; span <= most && run.first + span < count; span++) {
            struct change change = lowering(counter, run.count);
            change.dropped_lines =
                (struct line_run){heads[run.first], heads[run.first + span] - heads[run.first]};
            if (run.count < counter.value)
                add(textual, change);
        }
    }
}

/* The counter as a number of vertices, with the edges below it and perhaps their number beside it.
 */
static void cut_vertices(struct textual *textual, struct counter counter)
{
    const struct outline *outline = &textual->outline;
    size_t first = counter.line + 1;
    bool counted = counter.word + 1 < outline->starts[first];
    size_t edges = counted ? (size_t)outline->words[counter.word + 1].number : counter.value - 1;
    if (first == outline->line_count || edges == 0 || outline_width(outline, first) < 2 ||
        outline_width(outline, first) > 3 || alike_lines(outline, first, false, edges) != edges)
        return;
    struct change change = lowering(counter, 1);
    change.labelled_lines = (struct line_run){first, outline->line_count - first};
    change.label_columns = 2;
    change.edge_lines = (struct line_run){first, edges};
    change.edge_counter = counted ? counter.word + 1 : 0;
    for (change.label = (int64_t)counter.value; change.label >= 0 && !textual->reducer.incomplete;
         change.label--)
        add(textual, change);
}

static void cut_own_line(struct textual *textual, struct counter counter)
{
    size_t column = counter.word - textual->outline.starts[counter.line];
    for (struct line_run run = {0}; next_run(textual, counter.value, &run);) {
        struct change change = lowering(counter, run.count);
        change.narrowed_lines = (struct line_run){counter.line, 1};
        change.cut = (struct line_run){column + 1 + run.first, run.count};
        add(textual, change);
    }
}

static void cut_by_counter(struct textual *textual, struct counter counter)
{
    const struct outline *outline = &textual->outline;
    size_t next = counter.line + 1, below = outline->line_count - next, value = counter.value;
    if (counter.word + 1 + value == outline->starts[next])
        cut_own_line(textual, counter);
    if (!textual->bold)
        cut_vertices(textual, counter);
    if (below > value && below % value == 0)
        cut_rows(textual, counter, next, value, below / value);
    if (counter.word == 0 && below > value)
        cut_cases(textual, counter);
    for (size_t line = next; line < outline->line_count && line < next + LOOKAHEAD; line++) {
        bool begins = line == next || alike_lines(outline, line - 1, false, 2) == 1;
        size_t alike = alike_lines(outline, line, false, value);
        if (begins && alike + 1 >= value) /* a tree has one line less */
            cut_rows(textual, counter, line, alike, 1);
        if (begins && outline_width(outline, line) == value)
            cut_columns(textual, counter, line, false);
        if (outline_last_size(outline, line) == value &&
            (begins || outline_last_size(outline, line - 1) != value))
            cut_columns(textual, counter, line, true);
    }
    if (below > value && alike_lines(outline, outline->line_count - value, false, value) == value)
        cut_rows(textual, counter, outline->line_count - value, value, 1);
}

static void plan_counted_cuts(struct textual *textual)
{
    const struct outline *outline = &textual->outline;
    size_t counters = 0;
    for (size_t line = 0; line < outline->line_count && counters < MAX_COUNTERS; line++) {
        size_t width = outline_width(outline, line);
        for (size_t column = 0; column < (width > HEADER_WIDTH ? 1 : width); column++) {
            size_t index = outline->starts[line] + column;
            const struct word *word = &outline->words[index];
            if (word->is_integer && word->number > 0 &&
                (size_t)word->number <= textual->current.size) {
                cut_by_counter(textual, (struct counter){line, index, (size_t)word->number});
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

static void plan_plain_cuts(struct textual *textual)
{
    const struct outline *outline = &textual->outline;
    for (struct line_run run = {0}; next_run(textual, outline->line_count, &run);)
        add(textual, (struct change){.dropped_lines = run});
    for (size_t line = 0; line < outline->line_count && line < MAX_COUNTERS; line++)
        for (struct line_run run = {0}; next_run(textual, outline_width(outline, line), &run);)
            add(textual, (struct change){.narrowed_lines = {line, 1}, .cut = run});
    for (size_t i = 0; i < outline->word_count && i < MAX_COUNTERS; i++)
        for (struct line_run run = {0};
             is_string(&outline->words[i]) && next_run(textual, outline->words[i].size, &run);)
            add(textual, (struct change){.word = i, .dropped_bytes = run});
}

static void plan_value_runs(struct textual *textual)
{
    const struct outline *outline = &textual->outline;
    for (struct line_run run = {0}; next_run(textual, outline->word_count, &run);)
        for (int64_t number = 0; number <= 1 && run.count > 1; number++)
            add(textual, (struct change){.lowered_words = run, .number = number});
    for (size_t i = 0; i < outline->word_count; i++) {
        const struct word *word = &outline->words[i];
        for (struct line_run run = {0}; is_string(word) && next_run(textual, word->size, &run);)
            if (run.count > 1 || plain_byte(word->text[run.first]) != word->text[run.first])
                add(textual, (struct change){.word = i, .plain_bytes = run});
    }
}

static void add_lowerings(struct textual *textual, struct change change, int64_t number)
{
    int64_t size = llabs(number);
    for (change.number = 0; change.number < size && change.number < 3; change.number++)
        add(textual, change);
    change.number = size;
    if (number < 0)
        add(textual, change);
    for (int64_t step = size - size / 16; step > 0; step /= 2) {
        change.number = number < 0 ? step - size : size - step;
        add(textual, change);
    }
}

/* Numbers that are equal often have to stay so. */
static void plan_equal_values(struct textual *textual)
{
    const struct outline *outline = &textual->outline;
    AUTO_SEEN struct seen once = {0};
    AUTO_SEEN struct seen twice = {0};
    size_t first = outline->line_count > 1 ? outline->starts[1] : 0;
    for (size_t i = first; i < outline->word_count && twice.count < MAX_COUNTERS; i++) {
        int64_t number = outline->words[i].is_integer ? outline->words[i].number : 0;
        struct change change = {.lowered_words = {first, SIZE_MAX}, .replaced = number};
        if (!seen_add(&once, (uint64_t)number) && seen_add(&twice, (uint64_t)number))
            add_lowerings(textual, change, number);
    }
}

static void plan_single_values(struct textual *textual)
{
    const struct outline *outline = &textual->outline;
    for (size_t i = 0; i < outline->word_count && !textual->reducer.incomplete; i++)
        if (outline->words[i].is_integer)
            add_lowerings(textual, (struct change){.lowered_words = {i, 1}},
                          outline->words[i].number);
}

static const struct reduction {
    void (*plan)(struct textual *textual);
    bool bold;
} passes[] = {
    {plan_counted_cuts, true},  {plan_plain_cuts, true},     {plan_value_runs, true},
    {plan_counted_cuts, false}, {plan_plain_cuts, false},    {plan_value_runs, false},
    {plan_equal_values, false}, {plan_single_values, false},
};

static size_t plan(struct reducer *reducer, size_t pass)
{
    struct textual *textual = (struct textual *)reducer;
    free(TAKE(textual->changes));
    textual->count = 0;
    textual->bold = passes[pass].bold;
    reducer->incomplete = false;
    passes[pass].plan(textual);
    return textual->count;
}

static bool apply(struct reducer *reducer, size_t change, struct buffer *text)
{
    struct textual *textual = (struct textual *)reducer;
    outline_write(&textual->outline, &textual->changes[change], text);
    return text->size != textual->current.size ||
           memcmp(buffer_text(text), buffer_text(&textual->current), text->size) != 0;
}

static void adopt(struct reducer *reducer, const struct buffer *text)
{
    struct textual *textual = (struct textual *)reducer;
    outline_free(&textual->outline);
    outline_read(&textual->outline, buffer_text(text), text->size);
    buffer_free(&textual->current);
    outline_write(&textual->outline, &(struct change){0}, &textual->current);
}

static void release(struct reducer *reducer)
{
    struct textual *textual = (struct textual *)reducer;
    outline_free(&textual->outline);
    buffer_free(&textual->current);
    free(textual->changes);
    free(textual);
}

struct reducer *text_reducer(const struct buffer *text)
{
    struct textual *textual = xcalloc(1, sizeof *textual);
    textual->reducer = (struct reducer){COUNT_OF(passes), .plan = plan, .apply = apply,
                                        .adopt = adopt, .free = release};
    adopt(&textual->reducer, text);
    return &textual->reducer;
}
