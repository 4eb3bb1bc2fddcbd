#include "problem/name_match.h"

#include "base/buffer.h"
#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { SHORT_NAME_BYTES = 2 };

struct term {
    const char *text;
    int problem;
    bool title; /* an id or alias that matches as much is preferred to a title */
};

/* CASELESS is all else beyond ASCII, such as Hangul. */
enum character_class { SEPARATOR, DIGIT, LOWER, UPPER, CASELESS };

struct character {
    enum character_class class;
    int32_t folded; /* the same for both cases of a letter */
    size_t size;    /* in bytes */
};

static void add_term(struct problem_names *problems, const char *text, bool title)
{
    if (text && *text)
        *ARRAY_PUSH(problems->terms, problems->term_count) =
            (struct term){text, problems->problem_count, title};
}

void problem_names_add(struct problem_names *problems, const struct problem *problem, bool graded)
{
    add_term(problems, problem->id, false);
    for (const char *const *alias = problem->aliases; alias && *alias; alias++)
        add_term(problems, *alias, false);
    add_term(problems, problem->title, true);
    for (size_t i = 0; i < problem->statement_count; i++)
        add_term(problems, problem->statements[i].title, true);
    problems->problem_count++;
    problems->graded_count += graded;
}

void problem_names_free(struct problem_names *problems)
{
    free(TAKE(problems->terms));
}

static enum character_class class_of(int32_t code_point)
{
    utf8proc_category_t category = utf8proc_category(code_point);
    if (category == UTF8PROC_CATEGORY_LL)
        return LOWER;
    if (category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT)
        return UPPER;
    if (code_point >= 0x80)
        return CASELESS;
    return category == UTF8PROC_CATEGORY_ND ? DIGIT : SEPARATOR;
}

/* The end of the text reads as a separator, and an ill-formed byte as a character of its own. */
static struct character character_at(const char *text)
{
    int32_t code_point;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text,
                                             (utf8proc_ssize_t)strnlen(text, 3) + 1, &code_point);
    if (size < 1)
        return (struct character){CASELESS, -(unsigned char)*text, 1};
    return (struct character){class_of(code_point), utf8proc_tolower(utf8proc_toupper(code_point)),
                              (size_t)size};
}

/* The class of the character before `place`, which lies after the start of the text. */
static enum character_class class_before(const char *text, const char *place)
{
    do
        place--;
    while (place > text && utf8_is_continuation(*place));
    return character_at(place).class;
}

/* Whether one word ends and another starts between two characters, as in "kim_a", "hw1",
 * "kimShark". */
static bool is_boundary(enum character_class before, enum character_class after)
{
    if (before == UPPER && after == LOWER)
        return false;
    return before != after;
}

static const char *skip_separators(const char *text)
{
    while (*text && character_at(text).class == SEPARATOR)
        text++;
    return text;
}

/* Where the term ends if the text starts with it; otherwise NULL. Separators count in neither,
 * except that the text may not split a number of the term: "162_36" is not "16236". */
static const char *match_term(const char *text, const char *term)
{
    enum character_class previous = SEPARATOR;
    while (*skip_separators(term)) {
        if (previous != DIGIT || character_at(term).class != DIGIT)
            text = skip_separators(text);
        term = skip_separators(term);
        struct character found = character_at(text), wanted = character_at(term);
        if (found.folded != wanted.folded)
            return NULL;
        previous = found.class;
        text += found.size;
        term += wanted.size;
    }
    if (previous == SEPARATOR)
        return NULL; /* the term has nothing but separators */
    return is_boundary(previous, character_at(text).class) ? text : NULL;
}

/* The term that covers most of the text's start, or NULL. */
static const struct term *longest_term(const struct problem_names *problems, const char *text,
                                       const char **end)
{
    const struct term *best = NULL;
    for (size_t i = 0; i < problems->term_count; i++) {
        const struct term *term = &problems->terms[i];
        const char *reach = match_term(text, term->text);
        if (!reach)
            continue;
        if (best && reach < *end)
            continue;
        bool is_graded_id = !term->title && term->problem < problems->graded_count;
        if (best && reach == *end && !(best->title && is_graded_id))
            continue;
        best = term;
        *end = reach;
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

/* Skips what belongs to a name just found: its brackets, or the Korean for "number". */
static const char *skip_trimmings(const char *text, struct buffer *before)
{
    if (text_starts_with(text, "번"))
        text += strlen("번");
    bool opened = before->size > 0 && strchr("[(", before->data[before->size - 1]);
    if (opened && *text && strchr("])", *text)) {
        buffer_truncate(before, before->size - 1);
        text++;
    }
    return text + strspn(text, " _-.");
}

/* Takes the problem's names out of the text. Short ones count only if `short_too`. */
static struct name_match take_names(const struct problem_names *problems, const char *text,
                                    bool short_too, struct arena *arena)
{
    AUTO_BUFFER struct buffer rest = {0};
    const struct name_match none = {.rest = text};
    struct name_match found = {.match = MATCH_NONE, .is_short = short_too};
    enum character_class previous = SEPARATOR;
    for (const char *place = text; *place;) {
        struct character here = character_at(place);
        bool starts_word = here.class != SEPARATOR && is_boundary(previous, here.class);
        const char *end = NULL;
        const struct term *term = starts_word ? longest_term(problems, place, &end) : NULL;
        if (!term || (!short_too && end - place <= SHORT_NAME_BYTES)) {
            buffer_append(&rest, place, here.size);
            place += here.size;
            previous = here.class;
            continue;
        }
        if (found.match && found.problem != term->problem)
            return none;
        found.match = MATCH_PART;
        found.problem = term->problem;
        place = skip_trimmings(end, &rest);
        previous = class_before(text, place);
    }
    if (!found.match)
        return none;
    found.rest = trimmed(arena, buffer_text(&rest));
    if (!*found.rest)
        found.match = MATCH_WHOLE;
    return found;
}

struct name_match problem_names_find(const struct problem_names *problems, const char *text,
                                     struct arena *arena)
{
    struct name_match found = take_names(problems, text, false, arena);
    if (!found.match)
        found = take_names(problems, text, true, arena);
    /* With one problem to grade nothing needs to name it, so "student1" is left whole. */
    if (found.is_short && found.match == MATCH_PART && problems->graded_count == 1)
        return (struct name_match){.rest = text};
    return found;
}
