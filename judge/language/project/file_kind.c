#include "language/project/file_kind.h"

#include "base/files/file.h"
#include "language/table/recipe.h"

#include <string.h>
#include <strings.h>

/* Whether any row has the word in the list at that offset in its recipe. */
static bool some_row_lists(size_t offset, const char *word)
{
    struct error ignored; /* a mistake in the table is reported when a language is looked up */
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if (recipe_lists(*(const char *const *const *)((const char *)(*row)->recipe + offset),
                         word))
            return true;
    return false;
}

static bool is_source_name(const char *name)
{
    struct error ignored;
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if (recipe_takes(*row, name))
            return true;
    return language_is_header(name);
}

bool file_kind_is_renamed(const char *name)
{
    if (strcasecmp(path_extension(name), ".txt") != 0)
        return false;
    AUTO_FREE char *stem = path_stem(name);
    return is_source_name(stem);
}

const char *file_kind_extension(const char *name)
{
    const char *extension = path_extension(name);
    if (!file_kind_is_renamed(name))
        return extension;
    return memrchr(name, '.', (size_t)(extension - name));
}

/* The base name without an added ".txt". */
static char *original_name(const char *name)
{
    return file_kind_is_renamed(name) ? path_stem(name) : xstrdup(path_basename(name));
}

bool file_kind_is_header(const char *name)
{
    AUTO_FREE char *original = original_name(name);
    return language_is_header(original);
}

bool file_kind_is_notebook(const char *name)
{
    return strcasecmp(path_extension(name), ".ipynb") == 0;
}

bool file_kind_is_makefile(const char *name)
{
    return some_row_lists(offsetof(struct recipe, project.makefiles), path_basename(name));
}

bool file_kind_is_manifest(const char *name)
{
    return some_row_lists(offsetof(struct recipe, project.manifests), path_basename(name));
}

bool file_kind_is_never_built(const char *name)
{
    return some_row_lists(offsetof(struct recipe, project.never_built), path_basename(name));
}

static bool is_output_folder(const char *name, const struct language *language)
{
    if (language && language->recipe->project.output_folders)
        return recipe_lists(language->recipe->project.output_folders, name);
    return some_row_lists(offsetof(struct recipe, project.output_folders), name);
}

bool file_kind_is_build_output(const char *path, const struct language *language)
{
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i + 1 < parts.count; i++)
        if (is_output_folder(parts.items[i], language))
            return true;
    return false;
}

const struct language *file_kind_language(const struct source_file *file,
                                          const struct language *stated)
{
    struct error ignored;
    if (file_kind_is_notebook(file->name))
        return language_find("python", &ignored);
    if (file_kind_is_makefile(file->name) || file_kind_is_never_built(file->name))
        return NULL;
    AUTO_FREE char *name = original_name(file->name);
    if (language_is_header(name))
        return NULL;
    struct source_file renamed = {name, file->data, file->size};
    const struct language *detected = language_detect(&(struct source){&renamed, 1}, &ignored);
    const char *extension = path_extension(name);
    if (language_is_script(detected) && !language_is_script(stated)) {
        const struct language *written_in = language_of_script(file);
        detected = written_in ? written_in : detected;
    }
    if (!stated || language_is_binary(detected))
        return detected;
    if (language_lists_extension(stated, extension))
        return stated;
    bool says_no_language = !*extension || strcasecmp(extension, ".txt") == 0;
    if (!detected && says_no_language)
        return stated;
    return detected;
}
