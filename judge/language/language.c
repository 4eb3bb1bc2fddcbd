/* Questions that are answered from the rows of the table. */
#include "language/language.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/table/recipe.h"
#include "language/toolchain/locate.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#define VERSION_SEPARATORS " .-_"

/* The row, or the version of it that has the name as an alias; or NULL. */
static const struct language *by_alias(const struct language *row, const char *name)
{
    if (recipe_lists(row->aliases, name) || strcasecmp(row->name, name) == 0)
        return row;
    for (size_t i = 0; i < row->version_count; i++)
        if (recipe_lists(row->recipe->versions[i].aliases, name))
            return &row->versions[i];
    return NULL;
}

/* An id goes before an alias, except that a user's row can take over that of a secondary row. */
static const struct language *find_exactly(const struct language *const *rows, const char *name)
{
    const struct language *found = NULL;
    for (; *rows; rows++) {
        bool has_id = strcasecmp((*rows)->id, name) == 0;
        if (has_id && !(*rows)->recipe->secondary)
            return *rows;
        const struct language *named = has_id ? *rows : by_alias(*rows, name);
        if (found && language_is_script(named))
            continue; /* see language_stands_for_script */
        if (named && (!found || has_id || !named->recipe->secondary))
            found = named; /* the last, so that a user's row can take an alias over */
    }
    return found;
}

const struct language *language_in_version(const struct language *language, const char *version)
{
    for (size_t i = 0; version && i < language->version_count; i++)
        if (strcasecmp(language->versions[i].version, version) == 0)
            return &language->versions[i];
    return language;
}

const struct language *language_find(const char *name, struct error *err)
{
    const struct language *const *rows = recipe_first_rows(err);
    for (; rows && *rows; rows++)
        if (strcmp((*rows)->id, name) == 0 && !(*rows)->recipe->secondary)
            return *rows;
    if (!(rows = language_table(err)))
        return NULL;
    /* Other judges put a version after the name: cpp17, java 11, python3.12, rust2021. */
    AUTO_FREE char *stem = xstrdup(name);
    for (size_t length = strlen(stem); length > 0; stem[--length] = '\0') {
        const struct language *language = find_exactly(rows, stem);
        const char *version = name + length + strspn(name + length, VERSION_SEPARATORS);
        if (language)
            return language_in_version(language, version);
        char last = stem[length - 1];
        if (!isdigit((unsigned char)last) && !strchr(VERSION_SEPARATORS, last))
            break;
    }
    AUTO_STRLIST struct strlist ids = {0};
    for (; *rows; rows++)
        strlist_add(&ids, (*rows)->id);
    AUTO_FREE char *known = strlist_join(&ids, ", ");
    error_format(err, FAULT_REQUEST, 0, "unknown language \"%.100s\"; the languages are %s", name,
                 known);
    return NULL;
}

int64_t language_time_limit(const struct language *language, int64_t stated_ms)
{
    return llround((double)stated_ms * language->time_factor) + language->time_extra_ms;
}

int64_t language_memory_limit(const struct language *language, int64_t stated_bytes)
{
    int64_t allowed =
        llround((double)stated_bytes * language->memory_factor) + language->memory_extra_bytes;
    /* The floor differs between versions of a runtime, and grows with the libraries in use. */
    int64_t least = 2 * language->memory_floor_bytes;
    /* Stated limits are meant for the languages without an allowance, so include their floors. */
    if (allowed > stated_bytes)
        least += stated_bytes;
    return MAX(allowed, least);
}

bool language_has_sanitizers(const struct language *language)
{
    return language->recipe->sanitize.runtime != NULL;
}

bool language_is_secondary(const struct language *language)
{
    return language->recipe->secondary;
}

const char *language_install_advice(const struct language *language)
{
    const struct recipe *recipe = language->recipe;
    AUTO_STRLIST struct strlist found = {0};
    if (recipe->toolchain.commands)
        locate_candidates(recipe, &found);
    return found.count == 0 ? recipe->toolchain.install : NULL;
}

bool language_is_binary(const struct language *language)
{
    return language && strcmp(language->id, LANGUAGE_BINARY) == 0;
}

bool language_is_script(const struct language *language)
{
    return language && strcmp(language->id, LANGUAGE_SCRIPT) == 0;
}

bool language_stands_for_script(const struct language *language)
{
    struct error ignored;
    const struct language *script = language_find(LANGUAGE_SCRIPT, &ignored);
    return script && language->recipe->secondary && recipe_lists(script->aliases, language->id);
}

static bool lists_extension(const char *const *list, const char *extension)
{
    for (; list && *list; list++) {
        bool has_capital = strpbrk(*list, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (strcmp(*list, extension) == 0)
            return true;
        if (!has_capital && strcasecmp(*list, extension) == 0)
            return true;
    }
    return false;
}

bool language_lists_extension(const struct language *language, const char *extension)
{
    return lists_extension(language->extensions, extension);
}

const struct language *language_for_source(const struct language *language,
                                           const struct source *source)
{
    for (size_t v = 0; !language->version && v < language->version_count; v++) {
        const char *const *extensions = language->recipe->versions[v].extensions;
        for (size_t i = 0; i < source->count; i++)
            if (lists_extension(extensions, path_extension(source->files[i].name)))
                return &language->versions[v];
    }
    return language;
}

const struct language *language_implemented_by(const struct language *language)
{
    struct error ignored;
    const char *id = language->recipe->implements;
    return id ? language_find(id, &ignored) : NULL;
}

/* For questions that have no error to return. A mistake in the user's table is reported as soon as
 * a language is looked up or detected. */
static const struct language *const *rows_or_none(void)
{
    static const struct language *const none[] = {NULL};
    struct error ignored;
    const struct language *const *rows = language_table(&ignored);
    return rows ? rows : none;
}

bool language_is_header(const char *name)
{
    for (const struct language *const *row = rows_or_none(); *row; row++)
        if (recipe_lists((*row)->recipe->headers, path_extension(name)))
            return true;
    return false;
}

bool language_is_by_product(const char *name)
{
    for (const struct language *const *row = rows_or_none(); *row; row++)
        if (vector_contains((*row)->recipe->by_products, path_extension(name)))
            return true;
    return false;
}

bool language_is_tool_folder(const char *name)
{
    for (const struct language *const *row = rows_or_none(); *row; row++)
        if (recipe_lists((*row)->recipe->tool_folders, name))
            return true;
    return false;
}

void language_tool_folders(struct strlist *names)
{
    for (const struct language *const *row = rows_or_none(); *row; row++)
        for (const char *const *name = (*row)->recipe->tool_folders; name && *name; name++)
            if (!strlist_contains(names, *name))
                strlist_add(names, *name);
}

bool language_reports_crash(const char *line)
{
    for (const struct language *const *row = rows_or_none(); *row; row++)
        for (const char *const *start = (*row)->recipe->crash_reports; start && *start; start++)
            if (text_starts_with(line, *start))
                return true;
    return false;
}
