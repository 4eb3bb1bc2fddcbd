#include "batch/discover/companions.h"

#include "base/files/file.h"

#include <ctype.h>
#include <string.h>

#define C_HEADERS ".h .hh .hpp .hxx "
#define C_SOURCES ".c .cc .cpp .cxx "

/* In a phrase, % stands for the other file's name without its extension. */
static const struct rule {
    const char *users, *others; /* extensions, each followed by a space */
    const char *phrases[8];     /* the user has one of these */
    const char *own;            /* unless it has this, and so needs no other file */
    bool no_main;               /* or the other is a whole program itself */
} rules[] = {
    {C_SOURCES C_HEADERS, C_HEADERS, {"\"%.h"}},
    {C_SOURCES C_HEADERS, C_SOURCES, {"\"%.h"}, .no_main = true},
    {".py ", ".py ", {"import %", "from % import"}},
    {".java ", ".java ", {"new %", "%.", "%<", "%[", "extends %", "implements %"}, "class %", true},
    {".js ", ".js ", {"./%"}},
    {".rs ", ".rs ", {"mod %;"}},
};

static bool has_extension(const char *name, const char *extensions)
{
    AUTO_FREE char *listed = xasprintf("%s ", path_extension(name));
    return *listed == '.' && strcasestr(extensions, listed);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool has_phrase(const char *text, const char *phrase, const char *word)
{
    size_t before = strcspn(phrase, "%"), length = strlen(word);
    const char *after = phrase + before + 1;
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if ((size_t)(at - text) >= before && memcmp(at - before, phrase, before) == 0 &&
            strncmp(at + length, after, strlen(after)) == 0 &&
            (at == text || !is_word_byte(at[-1])) && !is_word_byte(at[length]))
            return true;
    return false;
}

static bool has_main(const char *text)
{
    return has_phrase(text, "%(", "main") || has_phrase(text, "% (", "main");
}

static bool rule_applies(const struct rule *rule, const struct named_text *user,
                         const struct named_text *other)
{
    if (!has_extension(user->name, rule->users) || !has_extension(other->name, rule->others))
        return false;
    AUTO_FREE char *stem = path_stem(other->name);
    if ((rule->own && has_phrase(user->text, rule->own, stem)) ||
        (rule->no_main && has_main(other->text)))
        return false;
    for (const char *const *phrase = rule->phrases; *phrase; phrase++)
        if (has_phrase(user->text, *phrase, stem))
            return true;
    return false;
}

bool is_companion(const struct named_text *user, const struct named_text *other)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rule_applies(&rules[i], user, other))
            return true;
    return false;
}
