/* Reads a problem's files and their names in the problem's encoding. */
#include "problem/formats/loader.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "base/text/text.h"

#include <regex.h>
#include <string.h>

enum { MAX_TEXT_WARNINGS = 3, YAML_MAX_BYTES = 1 * MIB };

void loader_warn_of_text(struct problem *problem, const char *warning)
{
    if (!*warning)
        return;
    size_t alike = 0;
    for (size_t i = 0; i < problem->warning_count; i++) {
        if (strcmp(problem->warnings[i], warning) == 0)
            return;
        alike += text_ends_with(problem->warnings[i], ENCODING_ADVICE);
    }
    if (alike < MAX_TEXT_WARNINGS)
        problem_warn(problem, "%s", warning);
}

const char *loader_name(struct problem *problem, const char *name)
{
    struct decoder decoder = {.encoding = problem->encoding};
    AUTO_FREE char *decoded = decoder_name(&decoder, name);
    loader_warn_of_text(problem, decoder.warning);
    return arena_strdup(&problem->arena, decoded);
}

void loader_decode(struct problem *problem, const char *path, const struct buffer *raw,
                   struct buffer *text)
{
    struct decoder decoder = {.encoding = problem->encoding};
    decoder_text(&decoder, path, buffer_text(raw), raw->size, text);
    loader_warn_of_text(problem, decoder.warning);
}

static const struct yaml_node *parse(struct problem *problem, const char *path,
                                     const struct buffer *raw, struct error *err)
{
    struct decoder decoder = {.encoding = problem->encoding};
    AUTO_BUFFER struct buffer text = {0};
    decoder_text(&decoder, path, buffer_text(raw), raw->size, &text);
    loader_warn_of_text(problem, decoder.warning);
    const struct yaml_node *file =
        yaml_load_text(&problem->arena, path, buffer_text(&text), text.size, err);
    if (!file && *decoder.warning)
        error_format(err, err->fault, 0, "%s (%s)", err->message, decoder.warning);
    return file;
}

static bool read_yaml(const char *path, struct buffer *raw, struct error *err)
{
    if (file_read(path, YAML_MAX_BYTES, raw, err))
        return true;
    err->fault = FAULT_PROBLEM;
    return false;
}

const struct yaml_node *loader_load_yaml(struct problem *problem, const char *path,
                                         struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0};
    if (!read_yaml(path, &raw, err))
        return NULL;
    return parse(problem, path, &raw, err);
}

/* A file cannot be parsed before it is decoded, so its own encoding is taken from a line that
 * starts with the key. */
static const char *find_encoding_line(struct problem *problem, const char *text)
{
    regex_t pattern;
    regmatch_t match[2];
    if (regcomp(&pattern, "^encoding *: *[\"']?([-_.a-z0-9]+)",
                REG_EXTENDED | REG_ICASE | REG_NEWLINE) != 0)
        return NULL;
    bool found = regexec(&pattern, text, COUNT_OF(match), match, 0) == 0;
    regfree(&pattern);
    if (!found)
        return NULL;
    return arena_memdup(&problem->arena, text + match[1].rm_so,
                        (size_t)(match[1].rm_eo - match[1].rm_so));
}

const struct yaml_node *loader_load_problem_file(struct problem *problem, const char *path,
                                                 struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0};
    if (!read_yaml(path, &raw, err))
        return NULL;
    const char *given = problem->encoding, *stated = NULL;
    if (!given && !text_is_utf8(raw.data, raw.size))
        problem->encoding = find_encoding_line(problem, raw.data);
    const struct yaml_node *file = parse(problem, path, &raw, err);
    problem->encoding = given;
    const struct yaml_node *node = yaml_get(file, "encoding");
    if (!file || !yaml_string(node, &stated, err))
        return NULL;
    if (stated && !encoding_check(stated, err)) {
        yaml_fail(node, err, "%s", err->message);
        return NULL;
    }
    if (!given)
        problem->encoding = stated;
    return file;
}
