#include "course/roster_match.h"

#include "base/formats/json.h"
#include "base/strlist.h"
#include "base/text/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* A longer name is looked up whole, and not in other orders or by its words. */
enum { MAX_WORDS = 12 };
/* An id with this many digits is in a file's name on purpose, whatever stands beside it. */
enum { SURE_ID_DIGITS = 5 };

/* Each is a hash table from a key to an array of places on the roster. */
struct roster_index {
    const struct roster *roster;
    json_t *ids;         /* without letter case */
    json_t *mailboxes;   /* an address without its domain */
    json_t *loose_ids;   /* also without punctuation, and an address also without its domain */
    json_t *names;       /* squashed, with the words in each order */
    json_t *loose_names; /* also without accents */
    json_t *groups;
};

/* Unicode has no decomposition for these, but names are typed so where they are missing. */
static const struct {
    const char *letter, *typed;
} plain_letters[] = {{"ø", "o"}, {"đ", "d"}, {"ł", "l"}, {"ı", "i"}, {"æ", "ae"}, {"œ", "oe"}};

char *roster_plain_spelling(const char *text)
{
    AUTO_FREE char *folded = text_fold(text);
    AUTO_FREE utf8proc_uint8_t *bare = NULL;
    if (strlen(folded) > TEXT_NAME_MAX_BYTES ||
        utf8proc_map((const utf8proc_uint8_t *)folded, 0, &bare,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT) < 0)
        return TAKE(folded);
    struct buffer plain = {0};
    for (const char *at = (const char *)bare; *at;) {
        unsigned code_point = 0;
        size_t size = utf8_next(at, strnlen(at, 4), &code_point), i = 0;
        while (i < COUNT_OF(plain_letters) && !text_starts_with(at, plain_letters[i].letter))
            i++;
        /* Only accents go. The marks of other scripts, such as Hindi's vowels, tell names apart. */
        bool is_accent = code_point >= 0x300 && code_point <= 0x36f;
        if (i < COUNT_OF(plain_letters))
            buffer_puts(&plain, plain_letters[i].typed);
        else if (!is_accent)
            buffer_append(&plain, at, size);
        at += size;
    }
    return buffer_take(&plain);
}

static bool is_separator(unsigned code_point)
{
    const char *category = utf8proc_category_string((utf8proc_int32_t)code_point);
    return !strchr("LMN", category[0]);
}

/* Adds the runs of letters and digits in valid UTF-8. */
static void split_words(const char *text, struct strlist *words)
{
    AUTO_BUFFER struct buffer spaced = {0};
    for (size_t size; *text; text += size) {
        unsigned code_point = 0;
        size = utf8_next(text, strnlen(text, 4), &code_point);
        if (size == 0)
            return;
        if (is_separator(code_point))
            buffer_putc(&spaced, ' ');
        else
            buffer_append(&spaced, text, size);
    }
    strlist_split(words, buffer_text(&spaced), " ");
}

/* `count` words from `first` on, going round at the end, with nothing between them. */
static char *join_words(const struct strlist *words, size_t first, size_t count)
{
    struct buffer joined = {0};
    for (size_t i = 0; i < count; i++)
        buffer_puts(&joined, words->items[(first + i) % words->count]);
    return buffer_take(&joined);
}

typedef char *speller(const char *text);

static void spell_words(const char *text, speller *spell, struct strlist *words)
{
    AUTO_FREE char *spelled = spell(text);
    split_words(spelled, words);
}

/* As Canvas writes a name: "O'Neil, Ann" gives "oneilann". */
static char *squash(const char *text, speller *spell)
{
    AUTO_STRLIST struct strlist words = {0};
    spell_words(text, spell, &words);
    return join_words(&words, 0, words.count);
}

static void add_key(json_t *table, const char *key, size_t entry)
{
    if (!*key)
        return;
    if (!json_object_get(table, key))
        json_object_set_new_nocheck(table, key, json_array());
    json_t *places = json_object_get(table, key);
    const json_t *last = json_array_get(places, json_array_size(places) - 1);
    if (!last || (size_t)json_integer_value(last) != entry)
        json_array_append_new(places, json_integer((json_int_t)entry));
}

/* The family name may come first or last, and it is not known how many words it has. */
static void add_name(json_t *table, const char *name, speller *spell, size_t entry)
{
    AUTO_STRLIST struct strlist words = {0};
    spell_words(name, spell, &words);
    size_t orders = words.count > MAX_WORDS ? 1 : words.count;
    for (size_t first = 0; first < orders; first++) {
        AUTO_FREE char *key = join_words(&words, first, words.count);
        add_key(table, key, entry);
    }
}

static void add_id(struct roster_index *index, const char *id, size_t entry)
{
    AUTO_FREE char *folded = text_fold(id);
    AUTO_FREE char *whole = squash(id, text_fold);
    AUTO_FREE char *mailbox = xmemdup(folded, strcspn(folded, "@"));
    AUTO_FREE char *short_form = squash(mailbox, text_fold);
    add_key(index->ids, folded, entry);
    add_key(index->mailboxes, mailbox, entry);
    add_key(index->loose_ids, whole, entry);
    add_key(index->loose_ids, short_form, entry);
}

struct roster_index *roster_index_new(const struct roster *roster)
{
    struct roster_index *index = xcalloc(1, sizeof *index);
    *index = (struct roster_index){roster,        json_object(), json_object(), json_object(),
                                   json_object(), json_object(), json_object()};
    for (size_t i = 0; i < roster->count; i++) {
        const struct roster_entry *entry = &roster->entries[i];
        for (const char *const *id = entry->ids; *id; id++)
            add_id(index, *id, i);
        for (const char *const *name = entry->full_names; *name; name++) {
            add_name(index->names, *name, text_fold, i);
            add_name(index->loose_names, *name, roster_plain_spelling, i);
        }
        AUTO_FREE char *group = squash(entry->group, roster_plain_spelling);
        add_key(index->groups, group, i);
    }
    return index;
}

void roster_index_release(struct roster_index **index)
{
    if (!*index)
        return;
    json_decref((*index)->ids);
    json_decref((*index)->mailboxes);
    json_decref((*index)->loose_ids);
    json_decref((*index)->names);
    json_decref((*index)->loose_names);
    json_decref((*index)->groups);
    free(TAKE(*index));
}

struct roster_search {
    const struct roster_index *index;
    struct arena *arena;
    struct roster_match match;
};

static bool match_has(const struct roster_match *match, size_t entry)
{
    for (size_t i = 0; i < match->count; i++)
        if (match->entries[i] == entry)
            return true;
    return false;
}

/* Adds those who have the key to the match. False if there are none. */
static bool look_up(struct roster_search *search, const json_t *table, const char *key,
                    enum roster_fit fit)
{
    const json_t *places = json_object_get(table, key);
    const struct roster_match earlier = search->match;
    for (size_t i = 0; i < json_array_size(places); i++) {
        size_t entry = (size_t)json_integer_value(json_array_get(places, i));
        if (!match_has(&earlier, entry))
            *ARENA_PUSH(search->arena, search->match.entries, search->match.count) = entry;
        search->match.fit = fit;
    }
    return places != NULL;
}

static bool find_exact_id(struct roster_search *search, const char *id)
{
    AUTO_FREE char *key = text_fold(id ? id : "");
    return look_up(search, search->index->ids, key, FIT_ID);
}

static bool find_mailbox(struct roster_search *search, const char *login)
{
    AUTO_FREE char *key = text_fold(login);
    return look_up(search, search->index->mailboxes, key, FIT_NAME);
}

static bool find_loose_id(struct roster_search *search, const char *id)
{
    AUTO_FREE char *key = squash(id ? id : "", text_fold);
    return look_up(search, search->index->loose_ids, key, FIT_LOOSE_NAME);
}

/* A roster may hold the address, or the login that it starts with. */
static bool find_email(struct roster_search *search, const char *email)
{
    if (!email || !strchr(email, '@'))
        return false;
    AUTO_FREE char *mailbox = xmemdup(email, strcspn(email, "@"));
    if (find_exact_id(search, email))
        return true;
    return find_exact_id(search, mailbox);
}

static bool find_name(struct roster_search *search, const char *name)
{
    AUTO_FREE char *key = squash(name ? name : "", text_fold);
    AUTO_FREE char *loose_key = squash(name ? name : "", roster_plain_spelling);
    if (look_up(search, search->index->names, key, FIT_NAME))
        return true;
    return look_up(search, search->index->loose_names, loose_key, FIT_LOOSE_NAME);
}

static size_t count_digits(const char *text)
{
    size_t digits = 0;
    for (; *text; text++)
        digits += isdigit((unsigned char)*text) != 0;
    return digits;
}

/* A word such as "hw2", "v3" or "final", which says nothing of whose a file is. */
static bool is_filler(const char *word)
{
    static const char *const fillers[] = {
        "",    "hw",    "homework", "assignment", "lab",        "week", "task",   "project", "v",
        "new", "final", "late",     "solution",   "submission", "main", "source", "code",    NULL};
    size_t letters = strlen(word) - count_digits(word);
    AUTO_FREE char *stem = xmemdup(word, letters);
    return count_digits(word) <= 2 && vector_contains(fillers, stem);
}

static bool is_in_name_or_group(const struct roster_entry *entry, const char *word)
{
    AUTO_STRLIST struct strlist words = {0};
    for (const char *const *name = entry->full_names; *name; name++)
        spell_words(*name, roster_plain_spelling, &words);
    spell_words(entry->group, roster_plain_spelling, &words); /* Moodle puts it before the name */
    return strlist_contains(&words, word);
}

/* Finds ids and whole names among other words, as in "20260001_Ann Lee_hw2". "Ann Smith" is not
 * the user "ann", so every word must be accounted for, unless one is a long number. */
static bool find_by_words(struct roster_search *search, const char *text)
{
    AUTO_STRLIST struct strlist words = {0};
    spell_words(text, roster_plain_spelling, &words);
    if (words.count > MAX_WORDS)
        return false;
    bool explained[MAX_WORDS] = {0}, sure = false;
    for (size_t first = 0; first < words.count; first++) {
        for (size_t count = 1; first + count <= words.count; count++) {
            AUTO_FREE char *key = join_words(&words, first, count);
            if (is_filler(key))
                continue;
            bool is_id = look_up(search, search->index->loose_ids, key, FIT_WORDS);
            bool is_name = look_up(search, search->index->loose_names, key, FIT_WORDS);
            sure |= is_id && count == 1 && count_digits(key) >= SURE_ID_DIGITS;
            for (size_t i = 0; (is_id || is_name) && i < count; i++)
                explained[first + i] = true;
        }
    }
    if (search->match.count != 1 || sure)
        return search->match.count > 0;
    const struct roster_entry *entry = &search->index->roster->entries[search->match.entries[0]];
    for (size_t i = 0; i < words.count; i++)
        if (!explained[i] && !is_filler(words.items[i]) &&
            !is_in_name_or_group(entry, words.items[i]))
            search->match = (struct roster_match){0};
    return search->match.count > 0;
}

static bool find_group(struct roster_search *search, const char *name)
{
    AUTO_FREE char *key = squash(name, roster_plain_spelling);
    return look_up(search, search->index->groups, key, FIT_GROUP);
}

static void find_candidates(struct roster_search *search, const struct person *person,
                            enum name_kind kind)
{
    /* If a number and an address are two people's, both are kept, as a doubt. */
    find_exact_id(search, person->login);
    find_email(search, person->email);
    if (search->match.count > 0)
        return;
    if (kind != NAME_ONLY && find_exact_id(search, person->name))
        return;
    if (find_loose_id(search, person->login))
        return;
    if (kind == LOGIN_ONLY && find_mailbox(search, person->name))
        return;
    if (find_name(search, person->full_name))
        return;
    /* "annlee" may be one student's name and another's address. */
    find_name(search, person->name);
    if (kind == NAME_OR_LOGIN || (kind == NAME_ONLY && search->match.count == 0))
        find_loose_id(search, person->name);
    if (search->match.count > 0 || find_group(search, person->name))
        return;
    if (kind != LOGIN_ONLY)
        find_by_words(search, person->name);
}

/* Of namesakes, keeps the one who has the id, if exactly one of them does. */
static bool narrow_by_id(struct roster_search *search, const char *id)
{
    struct roster_search by_id = {search->index, search->arena};
    find_exact_id(&by_id, id);
    struct roster_match both = {.fit = FIT_ID};
    for (size_t i = 0; i < by_id.match.count; i++)
        if (match_has(&search->match, by_id.match.entries[i]))
            *ARENA_PUSH(search->arena, both.entries, both.count) = by_id.match.entries[i];
    if (both.count == 1)
        search->match = both;
    return both.count == 1;
}

/* "20260001_Ann Lee" fits both Ann Lees, and its number tells which. */
static void narrow_by_word(struct roster_search *search, const char *text)
{
    AUTO_STRLIST struct strlist words = {0};
    spell_words(text, text_fold, &words);
    for (size_t i = 0; search->match.count > 1 && i < words.count && i < MAX_WORDS; i++) {
        AUTO_FREE char *other_words = join_words(&words, i + 1, words.count - 1);
        struct roster_search by_name = {search->index, search->arena};
        find_name(&by_name, other_words);
        if (by_name.match.count > 1 && narrow_by_id(&by_name, words.items[i]))
            search->match = by_name.match;
    }
}

struct roster_match roster_find(const struct roster_index *index, const struct person *person,
                                enum name_kind kind, struct arena *arena)
{
    struct roster_search search = {index, arena};
    find_candidates(&search, person, kind);
    if (search.match.fit == FIT_GROUP || search.match.fit == FIT_ID)
        return search.match;
    narrow_by_id(&search, person->lms_id);
    narrow_by_word(&search, person->name);
    return search.match;
}
