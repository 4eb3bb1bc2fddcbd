#include "batch/discover/name_match.h"

#include "base/buffer.h"
#include "base/text/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SLIGHT_BYTES = 2 };

struct term {
    const char *text;
    int problem;
    bool title; /* gives way to another problem's id or alias */
};

enum letter { SEPARATOR, DIGIT, LOWER, UPPER, FOREIGN };

static void add_term(struct glossary *glossary, const char *text, bool title)
{
    if (text && *text)
        *ARRAY_PUSH(glossary->terms, glossary->term_count) =
            (struct term){text, glossary->problem_count, title};
}

void glossary_add(struct glossary *glossary, const struct problem *problem, bool graded)
{
    add_term(glossary, problem->id, false);
    for (const char *const *alias = problem->aliases; alias && *alias; alias++)
        add_term(glossary, *alias, false);
    add_term(glossary, problem->title, true);
    for (size_t i = 0; i < problem->statement_count; i++)
        add_term(glossary, problem->statements[i].title, true);
    glossary->problem_count++;
    glossary->graded_count += graded;
}

void glossary_free(struct glossary *glossary)
{
    free(TAKE(glossary->terms));
}

static enum letter letter_of(char byte)
{
    unsigned char code = (unsigned char)byte;
    if (code >= 0x80)
        return FOREIGN;
    return isdigit(code) ? DIGIT : islower(code) ? LOWER : isupper(code) ? UPPER : SEPARATOR;
}

/* Whether one word ends and another starts at this place, which is not the text's start. */
static bool is_boundary(const char *place)
{
    enum letter before = letter_of(place[-1]), after = letter_of(*place);
    return before != after && !(before == UPPER && after == LOWER);
}

static const char *skip_separators(const char *text)
{
    while (*text && letter_of(*text) == SEPARATOR)
        text++;
    return text;
}

/* Where the term ends if the text starts with it; otherwise NULL. */
static const char *match_term(const char *text, const char *term)
{
    const char *start = text;
    for (const char *next; *(next = skip_separators(term)); term = next + 1, text++) {
        bool within_number = next == term && text > start && letter_of(*next) == DIGIT &&
                             letter_of(text[-1]) == DIGIT;
        if (!within_number)
            text = skip_separators(text);
        if (tolower((unsigned char)*text) != tolower((unsigned char)*next))
            return NULL;
    }
    return text > start && is_boundary(text) ? text : NULL;
}

/* The term that covers most of the text's start, or NULL. */
static const struct term *longest_term(const struct glossary *glossary, const char *text,
                                       const char **end)
{
    const struct term *best = NULL;
    for (size_t i = 0; i < glossary->term_count; i++) {
        const struct term *term = &glossary->terms[i];
        const char *reach = match_term(text, term->text);
        bool outranks =
            best && best->title && !term->title && term->problem < glossary->graded_count;
        if (reach && (!best || reach > *end || (reach == *end && outranks))) {
            best = term;
            *end = reach;
        }
    }
    return best;
}

static char *trimmed(struct arena *arena, const char *text)
{
    static const char padding[] = " _-.,";
    text += strspn(text, padding);
    size_t length = strlen(text);
    while (length > 0 && strchr(padding, text[length - 1]))
        length--;
    return arena_memdup(arena, text, length);
}

/* Passes over what belongs to a name just found: its brackets, or the Korean for "number". */
static const char *skip_trimmings(const char *text, struct buffer *before)
{
    if (text_starts_with(text, "번"))
        text += strlen("번");
    if (before->size > 0 && strchr("[(", before->data[before->size - 1]) && *text &&
        strchr("])", *text)) {
        buffer_truncate(before, before->size - 1);
        text++;
    }
    return text + strspn(text, " _-.");
}

/* Takes out every name, or every one that is not slight. */
static struct mention take_names(const struct glossary *glossary, const char *text, bool slight_too,
                                 struct arena *arena)
{
    AUTO_BUFFER struct buffer rest = {0};
    const struct mention none = {.rest = text};
    struct mention found = {.match = MATCH_NONE, .slight = slight_too};
    for (const char *place = text; *place;) {
        bool starts_word = letter_of(*place) != SEPARATOR && (place == text || is_boundary(place));
        const char *end = NULL;
        const struct term *term = starts_word ? longest_term(glossary, place, &end) : NULL;
        if (!term || (!slight_too && end - place <= SLIGHT_BYTES)) {
            buffer_putc(&rest, *place++);
            continue;
        }
        if (found.match && found.problem != term->problem)
            return none;
        found.match = MATCH_PART;
        found.problem = term->problem;
        place = skip_trimmings(end, &rest);
    }
    if (!found.match)
        return none;
    found.rest = trimmed(arena, buffer_text(&rest));
    if (!*found.rest)
        found.match = MATCH_WHOLE;
    return found;
}

struct mention glossary_find(const struct glossary *glossary, const char *text, struct arena *arena)
{
    struct mention found = take_names(glossary, text, false, arena);
    if (!found.match)
        found = take_names(glossary, text, true, arena);
    /* With one problem to grade nothing needs to name it, so "student1" is left whole. */
    if (found.slight && found.match == MATCH_PART && glossary->graded_count == 1)
        return (struct mention){.rest = text};
    return found;
}
