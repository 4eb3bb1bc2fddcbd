#include "problem/cases/test_name.h"

#include "base/buffer.h"
#include "base/files/file.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>

/* A role word, such as "in" or "answer", tells what a file is to its test. The later kinds are less
 * likely to be in a name by chance. */
enum role_word_kind { ONLY_EXTENSION, SHORT_WORD, LONG_WORD };

static const struct role_word {
    const char *word;
    enum test_role role;
    enum role_word_kind kind;
} role_words[] = {
    {"in", TEST_ROLE_INPUT, SHORT_WORD},
    {"inp", TEST_ROLE_INPUT, SHORT_WORD},
    {"input", TEST_ROLE_INPUT, LONG_WORD},
    {"inputs", TEST_ROLE_INPUT, LONG_WORD},
    {"입력", TEST_ROLE_INPUT, LONG_WORD},
    /* In order of rank: beside 1.ans, 1.out is often what someone's own program printed. */
    {"expected", TEST_ROLE_ANSWER, LONG_WORD},
    {"ans", TEST_ROLE_ANSWER, SHORT_WORD},
    {"answer", TEST_ROLE_ANSWER, LONG_WORD},
    {"answers", TEST_ROLE_ANSWER, LONG_WORD},
    {"정답", TEST_ROLE_ANSWER, LONG_WORD},
    {"a", TEST_ROLE_ANSWER, ONLY_EXTENSION},
    {"exp", TEST_ROLE_ANSWER, ONLY_EXTENSION},
    {"ok", TEST_ROLE_ANSWER, ONLY_EXTENSION},
    {"sol", TEST_ROLE_ANSWER, ONLY_EXTENSION},
    {"out", TEST_ROLE_ANSWER, SHORT_WORD},
    {"output", TEST_ROLE_ANSWER, LONG_WORD},
    {"outputs", TEST_ROLE_ANSWER, LONG_WORD},
    {"출력", TEST_ROLE_ANSWER, LONG_WORD},
};

struct name_part {
    const char *from, *to;
};

struct finding {
    const struct role_word *role_word; /* NULL if nothing was found */
    struct name_part word;
};

static size_t span_length(struct name_part span)
{
    return (size_t)(span.to - span.from);
}

static bool span_is(struct name_part span, const char *word)
{
    return strlen(word) == span_length(span) && strncasecmp(span.from, word, strlen(word)) == 0;
}

static bool span_is_any(struct name_part span, const char *const *words)
{
    for (; *words; words++)
        if (span_is(span, *words))
            return true;
    return false;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (unsigned char)c >= 0x80 || isalpha((unsigned char)c);
}

static const struct role_word *role_word_for(struct name_part word, enum role_word_kind least)
{
    for (size_t i = 0; i < COUNT_OF(role_words); i++)
        if (role_words[i].kind >= least && span_is(word, role_words[i].word))
            return &role_words[i];
    return NULL;
}

/* Where a run of letters ends: also before a capital, and before the "input" of "sampleinput". */
static const char *end_of_letters(const char *from, const char *limit)
{
    const char *to = from + 1;
    while (to < limit && is_letter(*to) &&
           !(islower((unsigned char)to[-1]) && isupper((unsigned char)*to)))
        to++;
    for (const char *cut = from + 1; cut < to; cut++)
        if (role_word_for((struct name_part){cut, to}, LONG_WORD))
            return cut;
    return to;
}

/* Takes the next run of letters or of digits off the front of the text. */
static bool next_word(struct name_part *text, struct name_part *word)
{
    const char *at = text->from;
    while (at < text->to && !is_letter(*at) && !is_digit(*at))
        at++;
    if (at == text->to)
        return false;
    word->from = at;
    if (is_letter(*at))
        at = end_of_letters(at, text->to);
    else
        while (at < text->to && is_digit(*at))
            at++;
    text->from = word->to = at;
    return true;
}

/* Takes the next name off the front of a path. */
static bool next_part(struct name_part *path, struct name_part *part)
{
    if (path->from >= path->to)
        return false;
    const char *slash = memchr(path->from, '/', span_length(*path));
    *part = (struct name_part){path->from, slash ? slash : path->to};
    path->from = slash ? slash + 1 : path->to;
    return true;
}

/* Of the role words in the text, the last of the surest kind. */
static struct finding find_word(struct name_part text, enum role_word_kind least)
{
    struct finding best = {0};
    for (struct name_part word; next_word(&text, &word);) {
        const struct role_word *role_word =
            role_word_for(word, best.role_word ? best.role_word->kind : least);
        if (role_word)
            best = (struct finding){role_word, word};
    }
    return best;
}

/* Whether there is nothing but role words in the text, and perhaps numbers. */
static bool only_role_words(struct name_part text, bool and_numbers)
{
    for (struct name_part word; next_word(&text, &word);)
        if (!role_word_for(word, SHORT_WORD) && !(and_numbers && is_digit(*word.from)))
            return false;
    return true;
}

static struct finding find_folder(struct name_part folders, bool whole)
{
    struct finding last = {0};
    for (struct name_part part; next_part(&folders, &part);) {
        struct finding found = find_word(part, whole ? SHORT_WORD : LONG_WORD);
        if (found.role_word && (!whole || only_role_words(part, false)))
            last = found;
    }
    return last;
}

/* The last extension that is no number: the "in" of both 1.in and task.in.1. */
static struct name_part last_extension(struct name_part stem)
{
    for (const char *dot; (dot = memrchr(stem.from, '.', span_length(stem))); stem.to = dot)
        if (dot + 1 < stem.to && !is_digit(dot[1]))
            return (struct name_part){dot + 1, stem.to};
    return (struct name_part){stem.to, stem.to};
}

/* Tries the surest signs first, since a test may well be called in-order or no-output. */
static struct finding find_role_word(struct name_part folders, struct name_part stem)
{
    struct name_part extension = last_extension(stem);
    struct finding in_name = find_word(stem, SHORT_WORD);
    const struct finding signs[] = {
        {role_word_for(extension, ONLY_EXTENSION), extension},
        only_role_words(stem, true) ? in_name : (struct finding){0},
        find_folder(folders, true),
        in_name,
        find_folder(folders, false),
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (signs[i].role_word)
            return signs[i];
    return (struct finding){0};
}

static const char *loose_key(struct name_part path, struct name_part role_word, struct arena *arena)
{
    AUTO_BUFFER struct buffer key = {0};
    for (struct name_part part, word; next_part(&path, &part);) {
        for (char gap = '/'; next_word(&part, &word);) {
            if (word.from == role_word.from || role_word_for(word, SHORT_WORD))
                continue;
            while (*word.from == '0' && span_length(word) > 1)
                word.from++;
            buffer_putc(&key, gap);
            buffer_append(&key, word.from, span_length(word));
            gap = ' ';
        }
    }
    AUTO_FREE char *folded = text_fold(buffer_text(&key));
    return arena_strdup(arena, folded);
}

/* Appends the part without the role word, if that lies in it, and without the punctuation that set
 * it off. */
static void append_part(struct name_part part, struct name_part role_word, struct buffer *name)
{
    static const char gaps[] = "._- ";
    struct name_part before = part, after = {part.to, part.to};
    if (role_word.from && role_word.from >= part.from && role_word.to <= part.to) {
        before.to = role_word.from;
        after.from = role_word.to;
        while (before.to > before.from && strchr(gaps, before.to[-1]))
            before.to--;
        while (before.to == before.from && after.from < after.to && strchr(gaps, *after.from))
            after.from++;
    }
    if (name->size > 0 && span_length(before) + span_length(after) > 0)
        buffer_putc(name, '/');
    buffer_append(name, before.from, span_length(before));
    buffer_append(name, after.from, span_length(after));
}

static const char *name_of_test(struct name_part folders, struct name_part stem,
                                struct name_part role_word, struct arena *arena)
{
    AUTO_BUFFER struct buffer name = {0};
    for (struct name_part part; next_part(&folders, &part);)
        if (!only_role_words(part, false))
            append_part(part, role_word, &name);
    append_part(stem, role_word, &name);
    return arena_strdup(arena, buffer_text(&name));
}

struct test_name test_name_parse(const char *path, struct arena *arena)
{
    static const char *const plain_extensions[] = {".txt", ".dat", NULL};
    const char *base = path_basename(path), *end = path + strlen(path);
    bool plain = span_is_any((struct name_part){path_extension(path), end}, plain_extensions);
    struct name_part folders = {path, base}, stem = {base, plain ? path_extension(path) : end};

    struct name_part extension = last_extension(stem);
    if (strncasecmp(base, "readme", strlen("readme")) == 0)
        return (struct test_name){.role = TEST_ROLE_OTHER};
    if (!plain && span_length(extension) > 0 && !role_word_for(extension, ONLY_EXTENSION))
        return (struct test_name){.role = TEST_ROLE_OTHER};

    struct finding found = find_role_word(folders, stem);
    struct test_name parsed = {
        .role = TEST_ROLE_UNSTATED,
        .keys = {path, loose_key((struct name_part){path, stem.to}, found.word, arena)},
        .name = name_of_test(folders, stem, found.word, arena),
    };
    if (found.role_word) {
        parsed.role = found.role_word->role;
        parsed.rank = (int)(found.role_word - role_words);
        parsed.keys[TEST_KEY_STRICT] =
            arena_printf(arena, "%.*s\1%s", (int)(found.word.from - path), path, found.word.to);
    }
    return parsed;
}

bool test_name_is_sample(const char *name)
{
    static const char *const shown[] = {"sample", "samples", "example", "examples", "예제", NULL};
    static const char *const hidden[] = {"secret", "hidden", "private", NULL};
    bool sample = false;
    struct name_part path = {name, name + strlen(name)};
    for (struct name_part part, word; next_part(&path, &part);) {
        if (!next_word(&part, &word))
            continue;
        if (span_is_any(word, hidden))
            return false;
        sample |= span_is_any(word, shown);
    }
    return sample;
}
