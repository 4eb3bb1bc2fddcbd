#include "language/source/words.h"

#include "language/table/recipe.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DICTIONARY_SLOTS = 512 };

/* Open addressing. A slot whose kind is WORD_NAME is empty. */
struct word_dictionary {
    struct {
        uint32_t hash;
        enum word_kind kind;
    } slots[DICTIONARY_SLOTS];
    size_t count;
    bool ignore_case;
};

/* FNV-1a */
#define EMPTY_HASH 2166136261U

static uint32_t hash_more(uint32_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}

static uint32_t hash_in_lower_case(const char *text, size_t length)
{
    uint32_t hash = EMPTY_HASH;
    for (size_t i = 0; i < length; i++)
        hash = hash_more(hash, &(char){(char)tolower((unsigned char)text[i])}, 1);
    return hash;
}

uint32_t word_hash(const char *text)
{
    return hash_more(EMPTY_HASH, text, strlen(text));
}

static size_t find_slot(const struct word_dictionary *dictionary, uint32_t hash)
{
    size_t slot = hash % DICTIONARY_SLOTS;
    while (dictionary->slots[slot].kind != WORD_NAME && dictionary->slots[slot].hash != hash)
        slot = (slot + 1) % DICTIONARY_SLOTS;
    return slot;
}

static void enter(struct word_dictionary *dictionary, enum word_kind kind, const char *const *list)
{
    for (; list && *list && dictionary->count + 1 < DICTIONARY_SLOTS; list++) {
        size_t slot = find_slot(dictionary, word_hash(*list));
        dictionary->slots[slot].hash = word_hash(*list);
        dictionary->slots[slot].kind = kind;
        dictionary->count++;
    }
}

static void fill_dictionary(struct word_dictionary *dictionary, const struct word_rules *rules)
{
    enter(dictionary, WORD_IF, (const char *const[]){"if", NULL});
    enter(dictionary, WORD_ELSE, (const char *const[]){"else", NULL});
    enter(dictionary, WORD_WHILE, (const char *const[]){"while", NULL});
    enter(dictionary, WORD_FOR, (const char *const[]){"for", NULL});
    enter(dictionary, WORD_IN, (const char *const[]){"in", NULL});
    enter(dictionary, WORD_FALSE, (const char *const[]){"false", "False", NULL});
    enter(dictionary, WORD_KEYWORD, rules->keywords);
    enter(dictionary, WORD_IGNORED, rules->ignored);
    enter(dictionary, WORD_IMPORT, rules->imports);
    enter(dictionary, WORD_DEFINITION, rules->definitions);
    enter(dictionary, WORD_CALLED, rules->called);
    enter(dictionary, WORD_BOILERPLATE, rules->boilerplate);
}

static void add_word(struct words *words, struct code_word word)
{
    words->truncated = words->count == WORDS_MAX;
    if (words->rules->bare_calls && words->count > 0 && word_is_name(&word) && !word.starts_line)
        words->items[words->count - 1].takes_argument =
            word_is_name(&words->items[words->count - 1]);
    if (!words->truncated)
        *ARRAY_PUSH(words->items, words->count) = word;
}

static bool is_name_byte(const char *at)
{
    return *at != '$' && token_is_name(&(struct token){at, 1});
}

/* "{total}" and "$total" use a name, and renaming it must not change the string's hash. */
static void add_string(struct words *words, struct code_word word, const struct token *token)
{
    size_t place = words->count;
    word.kind = WORD_STRING;
    add_word(words, word);
    word.kind = WORD_NAME;
    word.starts_line = false;
    uint32_t hash = EMPTY_HASH;
    bool in_braces = false;
    for (const char *at = token->text + 1, *end = token->text + token->length; at < end - 1;) {
        size_t length = 0;
        while ((in_braces || at[-1] == '$') && at + length < end && is_name_byte(at + length))
            length++;
        if (length > 0) {
            word.hash = hash_more(EMPTY_HASH, at, length);
            add_word(words, word);
            at += length;
        } else {
            in_braces = *at == '{' || (in_braces && *at != '}');
            hash = hash_more(hash, at++, 1);
        }
    }
    if (place < words->count)
        words->items[place].hash = hash;
}

static int32_t number_value(const struct token *token)
{
    enum { MAX_DIGITS = 9 };
    bool is_octal = token->text[0] == '0' && token->length > 1;
    if (is_octal || token->length > MAX_DIGITS || strspn(token->text, "0123456789") < token->length)
        return -1;
    return (int32_t)strtol(token->text, NULL, 10);
}

static void add_token(struct words *words, const struct word_dictionary *dictionary,
                      struct code_word word, const struct token *token)
{
    if (!token_is_name(token) && token->length > 1) {
        add_string(words, word, token);
        return;
    }
    size_t sigil = token->length > 1 && token->text[0] == '$'; /* in a script, $x reads x */
    if (dictionary->ignore_case)
        word.hash = hash_in_lower_case(token->text + sigil, token->length - sigil);
    else
        word.hash = hash_more(EMPTY_HASH, token->text + sigil, token->length - sigil);
    if (isdigit((unsigned char)token->text[0])) {
        word.kind = WORD_NUMBER;
        word.value = number_value(token);
    } else if (sigil) {
        word.kind = WORD_NAME; /* $next is no keyword */
    } else if (token_is_name(token)) {
        word.kind = dictionary->slots[find_slot(dictionary, word.hash)].kind;
    } else {
        word.kind = WORD_SIGN;
        word.sign = token->text[0];
    }
    add_word(words, word);
}

static void add_file(struct words *words, const struct word_dictionary *dictionary,
                     const struct tokens *tokens, const char *text, size_t file)
{
    const char *line_start = text;
    uint32_t line = 1;
    for (size_t i = 0; i < tokens->count && !words->truncated; i++) {
        const struct token *token = &tokens->items[i];
        for (; text < token->text; text++) {
            if (*text == '\n') {
                line++;
                line_start = text + 1;
            }
        }
        struct code_word word = {.line = line,
                                 .column = (uint32_t)(text - line_start),
                                 .value = -1,
                                 .file = (uint16_t)file,
                                 .starts_line = token->starts_line};
        add_token(words, dictionary, word, token);
    }
}

struct words words_read(const struct language *language, const struct source *source)
{
    const struct recipe *recipe = language->recipe;
    struct words words = {.rules = &recipe->words, .lacks_entry = recipe->project.entry != NULL};
    struct word_dictionary dictionary = {.ignore_case = recipe->syntax.ignore_case};
    fill_dictionary(&dictionary, words.rules);
    for (size_t i = 0; i < source->count && !words.truncated; i++) {
        AUTO_TOKENS struct tokens tokens = {0};
        tokens_read(&tokens, &recipe->syntax, source->files[i].data);
        words.lacks_entry = words.lacks_entry && !tokens_contain(&tokens, recipe->project.entry);
        add_file(&words, &dictionary, &tokens, source->files[i].data, i);
    }
    return words;
}

void words_free(struct words *words)
{
    free(TAKE(words->items));
}
