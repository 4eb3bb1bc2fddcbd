/* statement/ or problem_statement/: Markdown is kept to be shown, TeX gives only a title. */
#include "problem/formats/icpc/package.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/loader.h"

#include <string.h>

/* The text after `prefix` up to one of `ends`, if it has no TeX command; else NULL. */
static const char *text_after(struct arena *arena, const char *text, const char *prefix,
                              const char *ends)
{
    const char *start = strstr(text, prefix);
    if (!start)
        return NULL;
    start += strlen(prefix) + strspn(start + strlen(prefix), " \t");
    size_t length = strcspn(start, ends);
    if (length == 0 || memchr(start, '\\', length))
        return NULL;
    return arena_memdup(arena, start, length);
}

static const char *title_in_tex(struct problem *problem, const char *path)
{
    struct arena *arena = &problem->arena;
    AUTO_BUFFER struct buffer raw = {0}, text = {0};
    struct error ignored;
    file_read(path, MIB, &raw, &ignored);
    loader_decode(problem, path, &raw, &text);
    const char *plain = text_after(arena, buffer_text(&text), "plainproblemname:", "\r\n");
    return plain ? plain : text_after(arena, buffer_text(&text), "\\problemname{", "}\r\n");
}

/* The judge shows samples after the statement, so their placeholders are removed. */
static void finish_markdown(struct package *package, struct statement *statement)
{
    struct problem_constant placeholders[] = {{"nextsample", ""}, {"remainingsamples", ""}};
    AUTO_BUFFER struct buffer filled = {0}, text = {0};
    problem_fill_constants(package->problem, statement->markdown, &filled);
    problem_fill_constants(
        &(struct problem){.constants = placeholders, .constant_count = COUNT_OF(placeholders)},
        buffer_text(&filled), &text);
    statement->markdown = arena_printf(&package->problem->arena, "%s%s", buffer_text(&text),
                                       buffer_text(&package->shown_samples));
}

/* Named problem.LANGUAGE.TYPE, or problem.TYPE for English. */
static bool read_statement(struct package *package, const char *dir, const char *name,
                           struct error *err)
{
    struct problem *problem = package->problem;
    const char *type = path_extension(name);
    AUTO_FREE char *stem = path_stem(name);
    if (!text_starts_with(name, "problem.") || !vector_contains(WORDS(".md", ".tex", ".pdf"), type))
        return true;
    const char *language = strchr(stem, '.') ? strchr(stem, '.') + 1 : "en";
    const char *path = arena_printf(&problem->arena, "%s/%s", dir, name);
    if (strcmp(type, ".md") == 0 && !loader_read_statement(problem, language, path, err))
        return false;
    struct statement *statement = loader_statement(problem, language);
    if (strcmp(type, ".md") == 0)
        finish_markdown(package, statement);
    if (strcmp(type, ".tex") == 0 && !statement->title)
        statement->title = title_in_tex(problem, path);
    if (!statement->path)
        statement->path = path;
    return true;
}

bool icpc_read_statements(struct package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const char *dir = icpc_find(package, "statement");
    AUTO_STRLIST struct strlist names = {0};
    if (!dir)
        dir = icpc_find(package, "problem_statement");
    if (!foreign_list(dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!read_statement(package, dir, names.items[i], err))
            return false;
    const struct statement *statement = problem_statement(problem, "en");
    if (problem->title == problem->id && statement && statement->title)
        problem->title = statement->title;
    return true;
}
