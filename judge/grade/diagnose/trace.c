#include "grade/diagnose/trace.h"

#include "grade/diagnose/reading.h"
#include "language/table/recipe.h"

#include <string.h>

/* A program may print any number of lines that look like a trace. */
enum { MAX_MATCHES = 400 };

/* The calls in a trace, and the lines that say what went wrong. */
struct trace_entry {
    bool is_call;
    struct source_place place; /* of a call in the submitter's own files */
    const char *cause;
};

static bool is_in_library(const struct trace_rules *rules, const char *line)
{
    for (const char *const *sign = rules->libraries; sign && *sign; sign++)
        if (strstr(line, *sign))
            return true;
    return false;
}

static void find_calls(const struct trace_rules *rules, const char *pattern,
                       const struct source *source, struct line_range lines,
                       struct trace_entry *entries)
{
    AUTO_STRLIST struct strlist groups = {0};
    for (size_t at = 0, matches = 0; matches < MAX_MATCHES; at++, matches++) {
        at += reading_find(pattern, reading_from(lines, at), &groups);
        if (at >= lines.count || groups.count < 2)
            return;
        entries[at].is_call = true;
        if (is_in_library(rules, lines.items[at]))
            continue;
        const char *first = groups.items[groups.count - 2], *last = groups.items[groups.count - 1];
        entries[at].place = rules->line_first ? reading_place(source, last, first)
                                              : reading_place(source, first, last);
    }
}

static void find_causes(const char *pattern, struct line_range lines, struct arena *arena,
                        struct trace_entry *entries)
{
    AUTO_STRLIST struct strlist groups = {0};
    for (size_t at = 0, matches = 0; matches < MAX_MATCHES; at++, matches++) {
        at += reading_find(pattern, reading_from(lines, at), &groups);
        if (at >= lines.count)
            return;
        if (groups.count > 0)
            entries[at].cause = arena_strdup(arena, groups.items[groups.count - 1]);
        else if (at + 1 < lines.count)
            entries[at].cause = lines.items[at + 1];
    }
}

/* The innermost call comes last, and the cause after it. */
static struct diagnosis read_upwards(const struct trace_entry *entries, size_t count)
{
    const char *cause = NULL;
    size_t at = count;
    for (; at > 0 && !entries[at - 1].is_call; at--)
        if (entries[at - 1].cause)
            cause = entries[at - 1].cause;
    if (at == 0 || !cause)
        return (struct diagnosis){0};
    while (at > 1 && !entries[at - 1].place.file)
        at--;
    return reading_diagnosis("exception", entries[at - 1].place, "%s", cause);
}

/* Each cause comes before its calls. The last one that has a call of the submitter's is the one
 * that ended the program, or the one behind it. */
static struct diagnosis read_downwards(const struct trace_entry *entries, size_t count)
{
    struct source_place place = {0};
    const char *last_cause = NULL;
    for (size_t at = count; at-- > 0;) {
        if (entries[at].place.file)
            place = entries[at].place;
        if (entries[at].cause && place.file)
            return reading_diagnosis("exception", place, "%s", entries[at].cause);
        if (!last_cause)
            last_cause = entries[at].cause;
    }
    if (!last_cause)
        return (struct diagnosis){0};
    return reading_diagnosis("exception", (struct source_place){0}, "%s", last_cause);
}

struct diagnosis trace_diagnose(const struct language *language, const struct source *source,
                                const struct buffer *stderr_text)
{
    const struct trace_rules *rules = &language->recipe->trace;
    if (!rules->places || !rules->causes || stderr_text->size == 0)
        return (struct diagnosis){0};
    AUTO_STRLIST struct strlist storage = {0};
    AUTO_ARENA struct arena arena = {0};
    struct line_range lines = reading_split(stderr_text, &storage);
    struct trace_entry *entries = arena_calloc(&arena, lines.count + 1, sizeof *entries);
    for (const char *const *pattern = rules->places; *pattern; pattern++)
        find_calls(rules, *pattern, source, lines, entries);
    for (const char *const *pattern = rules->causes; *pattern; pattern++)
        find_causes(*pattern, lines, &arena, entries);
    if (rules->cause_last)
        return read_upwards(entries, lines.count);
    return read_downwards(entries, lines.count);
}
