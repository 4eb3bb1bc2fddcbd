/* Reads the files of statements. Rendering them is left to statement/. */
#include "problem/formats/loader.h"

#include "base/files/file.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { STATEMENT_MAX_BYTES = 1 * MIB, SHOWN_SAMPLE_BYTES = 16 * KIB };

bool loader_is_language(const char *text)
{
    size_t length = strspn(text, LETTERS);
    const char *rest = text + length;
    if (length < 2 || length > 3)
        return false;
    if (!*rest)
        return true;
    return *rest == '-' && rest[1] && !rest[strspn(rest, LETTERS "0123456789-")];
}

struct statement *loader_statement(struct problem *problem, const char *language)
{
    for (size_t i = 0; i < problem->statement_count; i++)
        if (strcasecmp(problem->statements[i].language, language) == 0)
            return &problem->statements[i];
    struct statement *added =
        ARENA_PUSH(&problem->arena, problem->statements, problem->statement_count);
    added->language = arena_strdup(&problem->arena, language);
    return added;
}

/* In UTF-8, with line feeds. */
static const char *read_text(struct problem *problem, const char *path, struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0}, decoded = {0};
    if (!file_read(path, STATEMENT_MAX_BYTES, &raw, err))
        return NULL;
    loader_decode(problem, path, &raw, &decoded);
    char *text = arena_calloc(&problem->arena, decoded.size + 1, 1), *end = text;
    for (size_t i = 0; i < decoded.size; i++) {
        if (decoded.data[i] == '\0') {
            error_set(err, FAULT_PROBLEM, "%s: is not a text file", path);
            return NULL;
        }
        if (decoded.data[i] != '\r')
            *end++ = decoded.data[i];
        else if (decoded.data[i + 1] != '\n')
            *end++ = '\n';
    }
    return text;
}

bool loader_read_statement(struct problem *problem, const char *language, const char *path,
                           struct error *err)
{
    const bool is_pdf = strcasecmp(path_extension(path), ".pdf") == 0;
    const bool is_tex = strcasecmp(path_extension(path), ".tex") == 0;
    const char *text = is_pdf ? NULL : read_text(problem, path, err);
    if (!is_pdf && !text)
        return false;
    struct statement *statement = loader_statement(problem, language);
    path = arena_strdup(&problem->arena, path);
    if (is_pdf)
        statement->pdf_path = path;
    else if (is_tex)
        statement->tex = text;
    else
        statement->markdown = text;
    const char *shown = statement->markdown ? statement->markdown : statement->tex;
    if (text == shown)
        statement->path = path;
    return true;
}

bool loader_show_file(struct problem *problem, const char *heading, const char *path,
                      struct buffer *markdown, struct error *err)
{
    AUTO_CLOSE int fd = file_open(path, err);
    AUTO_BUFFER struct buffer raw = {0}, text = {0};
    if (fd < 0)
        return false;
    fd_read_at(fd, 0, SHOWN_SAMPLE_BYTES, &raw);
    loader_decode(problem, path, &raw, &text);
    buffer_printf(markdown, "\n## %s\n\n", heading);
    for (const char *line = buffer_text(&text); *line;) {
        size_t length = strcspn(line, "\n");
        buffer_printf(markdown, "    %.*s\n", (int)strcspn(line, "\r\n"), line);
        line += length + (line[length] == '\n');
    }
    return true;
}
