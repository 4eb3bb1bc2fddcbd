#include "language/source/uses.h"

#include "base/files/file.h"
#include "language/table/recipe.h"

#include <stdlib.h>
#include <string.h>

/* {stem} is several tokens, so this one word takes its place while a pattern is matched. */
#define STEM_PLACEHOLDER "judge_stem"

/* What one file says, by the rules of one language. */
struct references {
    bool can_use, can_be_used;
    struct strlist names;    /* found by `patterns` */
    struct strlist excluded; /* found by `unless` */
    struct strlist strings;
};

static void expand_stem(const char *const *texts, const char *stem, struct strlist *out)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_set(&bindings, "stem", stem);
    bindings_expand(&bindings, texts, out);
}

static void find_stems(const struct tokens *tokens, const char *const *patterns,
                       struct strlist *stems)
{
    AUTO_STRLIST struct strlist expanded = {0};
    expand_stem(patterns, STEM_PLACEHOLDER, &expanded);
    tokens_capture(tokens, strlist_vector(&expanded), STEM_PLACEHOLDER, stems);
}

static struct references read_references(const struct language *language,
                                         const struct source_file *file)
{
    const struct recipe *recipe = language->recipe;
    const struct use_rules *rules = &recipe->uses;
    bool is_header = recipe_lists(recipe->headers, path_extension(file->name));
    struct references found = {
        .can_use = is_header || recipe_takes(language, file->name),
        .can_be_used = is_header || recipe_lists(rules->extensions, path_extension(file->name)),
    };
    if (!found.can_use && !found.can_be_used)
        return found;

    AUTO_BUFFER struct buffer text = {0};
    AUTO_TOKENS struct tokens tokens = {0};
    source_decode(&(struct decoder){0}, file->name, file->data, file->size, &text);
    tokens_read(&tokens, &recipe->syntax, buffer_text(&text));
    if (!is_header && tokens_contain(&tokens, rules->entry))
        found.can_be_used = false;
    find_stems(&tokens, rules->patterns, &found.names);
    find_stems(&tokens, rules->unless, &found.excluded);
    if (rules->strings)
        tokens_strings(&tokens, &found.strings);
    return found;
}

static void references_free(struct references *references)
{
    strlist_free(&references->names);
    strlist_free(&references->excluded);
    strlist_free(&references->strings);
}

static bool refers_to(const struct references *user, const struct use_rules *rules,
                      const char *name)
{
    AUTO_FREE char *stem = path_stem(name);
    if (strlist_contains(&user->excluded, stem))
        return false;
    if (strlist_contains(&user->names, stem))
        return true;
    AUTO_STRLIST struct strlist strings = {0};
    expand_stem(rules->strings, stem, &strings);
    for (size_t i = 0; i < strings.count; i++)
        if (strlist_contains(&user->strings, strings.items[i]))
            return true;
    return false;
}

static bool share_a_folder(const char *a, const char *b)
{
    size_t length = (size_t)(path_basename(a) - a);
    return (size_t)(path_basename(b) - b) == length && memcmp(a, b, length) == 0;
}

static void add_uses(const struct language *language, const struct source_file *files,
                     struct file_uses *uses)
{
    size_t count = uses->count;
    AUTO_FREE struct references *references = xcalloc(count, sizeof *references);
    for (size_t i = 0; i < count; i++)
        references[i] = read_references(language, &files[i]);
    for (size_t user = 0; user < count; user++) {
        for (size_t used = 0; used < count; used++) {
            if (user == used || !references[user].can_use || !references[used].can_be_used)
                continue;
            if (!share_a_folder(files[user].name, files[used].name))
                continue;
            if (refers_to(&references[user], &language->recipe->uses, files[used].name))
                uses->pairs[user * count + used] = true;
        }
    }
    for (size_t i = 0; i < count; i++)
        references_free(&references[i]);
}

struct file_uses file_uses_find(const struct source_file *files, size_t count)
{
    struct file_uses uses = {count, xcalloc(count * count, sizeof *uses.pairs)};
    struct error ignored; /* a mistake in the table is reported when a file is built */
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if ((*row)->recipe->uses.patterns || (*row)->recipe->uses.strings)
            add_uses(*row, files, &uses);
    return uses;
}

bool file_uses(const struct file_uses *uses, size_t user, size_t used)
{
    return uses->pairs[user * uses->count + used];
}

void file_uses_free(struct file_uses *uses)
{
    free(TAKE(uses->pairs));
}
