/* Tells a program's language from its first bytes, its extension and its #! line, and weighs
 * the signs of it in text that has no name. */
#include "language/language.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/source/executable.h"
#include "language/table/recipe.h"

#include <regex.h>
#include <string.h>
#include <sys/param.h>

enum { LOOKALIKE_BYTES = 4096 }; /* no more is known of a file when a batch looks for programs */

/* Whether the file only shares its extension with the language, as make's main.d does with D. */
static bool is_lookalike(const struct language *language, const struct source_file *file)
{
    bool found = false;
    for (const char *const *text = language->recipe->lookalikes; text && *text && !found; text++) {
        AUTO_FREE char *head = xmemdup(file->data, MIN(file->size, LOOKALIKE_BYTES));
        regex_t expression;
        if (regcomp(&expression, *text, REG_EXTENDED | REG_NOSUB) != 0)
            continue;
        found = regexec(&expression, head, 0, NULL, 0) == 0;
        regfree(&expression);
    }
    return found;
}

static const struct language *best_claim(const struct language *const *rows, const char *name)
{
    enum { IN_ITS_CASE = CLAIM_USER + 1, NOT_SECONDARY = 2 * IN_ITS_CASE };
    const struct language *best = NULL;
    int best_rank = -1;
    for (const struct language *const *row = rows; row && *row; row++) {
        const struct recipe *recipe = (*row)->recipe;
        if (!recipe_takes(*row, name))
            continue;
        int rank = (int)recipe->claim;
        if (vector_contains((*row)->extensions, path_extension(name)))
            rank += IN_ITS_CASE; /* .C is C++ and .c is C */
        if (recipe->claim == CLAIM_USER || (recipe->claim == CLAIM_BUILT_IN && !recipe->secondary))
            rank += NOT_SECONDARY;
        if (rank > best_rank) {
            best = *row;
            best_rank = rank;
        }
    }
    return best;
}

const struct language *recipe_by_extension(const char *name)
{
    struct error ignored; /* a mistake in the table is reported when a language is looked up */
    return best_claim(language_table(&ignored), name);
}

static const struct language *by_extension(const struct language *const *rows,
                                           const struct source_file *file)
{
    const struct language *language = best_claim(rows, file->name);
    return language && !is_lookalike(language, file) ? language : NULL;
}

static bool runs_under(const struct language *language, const char *interpreter)
{
    const char *name = path_basename(interpreter);
    for (const char *const *known = language->recipe->shebangs; known && *known; known++)
        if (text_starts_with(name, *known) && strchr(".", name[strlen(*known)]))
            return true;
    return false;
}

bool language_runs_script(const struct language *language, const struct source_file *file)
{
    AUTO_FREE char *interpreter = executable_interpreter(file);
    return interpreter && runs_under(language, interpreter);
}

const struct language *language_of_script(const struct source_file *file)
{
    struct error ignored; /* a mistake in the table is reported when a language is looked up */
    AUTO_FREE char *interpreter = executable_interpreter(file);
    if (!interpreter)
        return NULL;
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if ((*row)->recipe->secondary && runs_under(*row, interpreter) && !is_lookalike(*row, file))
            return *row;
    return NULL;
}

static bool is_in_dialect(const struct language *language, const struct source_file *file)
{
    const struct dialect *dialect = &language->recipe->dialect;
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &language->recipe->syntax, file->data);
    if (!tokens_contain(&tokens, dialect->telltales))
        return false;
    if (dialect->with && !tokens_contain(&tokens, dialect->with))
        return false;
    return !tokens_contain(&tokens, dialect->unless);
}

static const struct language *by_dialect(const struct language *const *rows,
                                         const struct language *language,
                                         const struct source_file *file)
{
    AUTO_FREE char *interpreter = executable_interpreter(file);
    /* A #! line that names a version, as "python3" does, rules out the dialects. One that has only
     * the language's id, as "python" does, leaves them open. */
    if (interpreter && runs_under(language, interpreter) &&
        strcmp(path_basename(interpreter), language->id) != 0)
        return language;
    for (; *rows; rows++) {
        const char *of = (*rows)->recipe->dialect.of;
        if (!of || strcmp(of, language->id) != 0)
            continue;
        if (language_runs_script(*rows, file))
            return *rows;
        if (is_in_dialect(*rows, file))
            return *rows;
    }
    return language;
}

static const struct language *by_shebang(const struct language *const *rows,
                                         const struct source_file *file, struct error *err)
{
    AUTO_FREE char *interpreter = executable_interpreter(file);
    if (!interpreter)
        return NULL;
    for (const struct language *const *row = rows; *row; row++)
        if (!(*row)->recipe->secondary && runs_under(*row, interpreter))
            return by_dialect(rows, *row, file);
    return language_find(LANGUAGE_SCRIPT, err);
}

/* The language that most files are in, among the secondary ones or among the others. */
static const struct language *by_majority(const struct language *const *rows,
                                          const struct source *source, bool secondary)
{
    AUTO_FREE const struct language **languages = xcalloc(source->count, sizeof(struct language *));
    for (size_t i = 0; i < source->count; i++)
        languages[i] = by_extension(rows, &source->files[i]);
    const struct language *best = NULL;
    size_t most = 0;
    for (const struct language *const *row = rows; *row; row++) {
        size_t count = 0;
        for (size_t i = 0; i < source->count; i++)
            count += languages[i] == *row;
        if (count > most && (*row)->recipe->secondary == secondary) {
            best = *row;
            most = count;
        }
    }
    for (size_t i = 0; best && i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        const struct language *dialect =
            recipe_takes(best, file->name) ? by_dialect(rows, best, file) : best;
        if (dialect != best)
            return dialect;
    }
    return best;
}

static void explain_failure(const struct language *const *rows, const struct source *source,
                            struct error *err)
{
    AUTO_STRLIST struct strlist extensions = {0};
    for (; *rows; rows++)
        if ((*rows)->extensions[0] && !strlist_contains(&extensions, (*rows)->extensions[0]))
            strlist_add(&extensions, (*rows)->extensions[0]);
    AUTO_FREE char *known = strlist_join(&extensions, " ");
    error_format(err, FAULT_REQUEST, 0,
                 "cannot tell the language of %.300s: name the language, or use one of the "
                 "extensions %s",
                 source->count == 1 ? source->files[0].name : "these files", known);
}

const struct language *language_detect(const struct source *source, struct error *err)
{
    const struct language *const *rows = recipe_first_rows(err);
    if (!rows)
        return NULL;
    if (source->count == 1 && executable_is_binary(&source->files[0]))
        return language_find(LANGUAGE_BINARY, err);
    const struct language *language = by_majority(rows, source, false);
    if (language || !(rows = language_table(err)))
        return language;
    for (size_t i = 0; !language && i < source->count; i++) {
        if (executable_is_binary(&source->files[i]))
            language = language_find(LANGUAGE_BINARY, err);
        else
            language = by_shebang(rows, &source->files[i], err);
    }
    if (!language)
        language = by_majority(rows, source, true);
    if (!language)
        explain_failure(rows, source, err);
    return language;
}

size_t language_count_signs(const struct language *language, const char *text)
{
    const struct sign_rules *rules = &language->recipe->signs;
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &language->recipe->syntax, text);
    if (rules->needs && !tokens_contain(&tokens, rules->needs))
        return 0;
    size_t count = 0;
    for (const char *const *sign = rules->patterns; sign && *sign; sign++)
        count += tokens_contain(&tokens, (const char *const[]){*sign, NULL});
    return count;
}
