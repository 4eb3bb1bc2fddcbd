#include "language/project/notebook.h"

#include "base/formats/json.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "language/table/recipe.h"

#include <string.h>

/* A cell's source is one string, or a list of lines that have their own line ends. */
static void join_source(const json_t *source, struct buffer *out)
{
    if (json_is_string(source))
        buffer_puts(out, json_string_value(source));
    for (size_t i = 0; i < json_array_size(source); i++)
        if (json_is_string(json_array_get(source, i)))
            buffer_puts(out, json_string_value(json_array_get(source, i)));
}

/* The length of the wrapper, such as "%time ", that the text starts with; or 0. */
static size_t wrapper_length(const struct notebook_rules *rules, const char *text)
{
    for (const char *const *wrapper = rules->wrappers; wrapper && *wrapper; wrapper++) {
        size_t length = strlen(*wrapper);
        if (text_starts_with(text, *wrapper) && strchr(" \r\n", text[length]))
            return length + strspn(text + length, " ");
    }
    return 0;
}

static bool starts_with_any(const char *text, const char *const *starts)
{
    for (; starts && *starts; starts++)
        if (text_starts_with(text, *starts))
            return true;
    return false;
}

/* A magic starts a line outside all brackets and strings, where "%" cannot be an operator. */
static void add_cell(const struct recipe *recipe, const char *text, struct buffer *code)
{
    const struct notebook_rules *rules = &recipe->notebook;
    const char *first = text + strspn(text, " \r\n");
    if (starts_with_any(first, rules->cell_magics) && !wrapper_length(rules, first))
        return;
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &recipe->syntax, text);
    const char *copied = text;
    size_t depth = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        const struct token *token = &tokens.items[i];
        if (token->text < copied)
            continue;
        if (strchr("([{", token->text[0]))
            depth++;
        else if (strchr(")]}", token->text[0]) && depth > 0)
            depth--;
        if (depth > 0 || !token->starts_line || !starts_with_any(token->text, rules->magics))
            continue;
        buffer_append(code, copied, (size_t)(token->text - copied));
        size_t wrapper = wrapper_length(rules, token->text);
        copied = token->text + (wrapper ? wrapper : strcspn(token->text, "\n"));
        bool indented = token->text > text && token->text[-1] != '\n';
        if (!wrapper && indented && rules->empty_statement)
            buffer_puts(code, rules->empty_statement);
    }
    buffer_printf(code, "%s\n", copied);
}

static const struct language *kernel_language(const json_t *notebook, struct error *err)
{
    const json_t *metadata = json_object_get(notebook, "metadata");
    const char *name = json_get_text(json_object_get(metadata, "language_info"), "name", "python");
    name = json_get_text(json_object_get(metadata, "kernelspec"), "language", name);
    const struct language *language = language_find(name, err);
    if (language && language->extensions[0])
        return language;
    error_format(err, FAULT_REQUEST, 0, "a notebook in %.100s cannot be graded", name);
    return NULL;
}

static json_t *parse(const char *data, size_t size, const char *encoding, struct error *err)
{
    if (size > NOTEBOOK_MAX_BYTES) {
        error_format(err, FAULT_REQUEST, 0, "a notebook may be at most %s: clear its outputs",
                     units_size(NOTEBOOK_MAX_BYTES).text);
        return NULL;
    }
    AUTO_BUFFER struct buffer text = {0};
    struct decoder decoder = {.encoding = encoding};
    decoder_text(&decoder, "the notebook", data, size, &text);
    /* Jupyter writes only UTF-8, so the default encoding is not even a likely guess. */
    if (*decoder.warning) {
        error_format(err, FAULT_REQUEST, 0,
                     "the notebook is not UTF-8: save it with Jupyter, or " ENCODING_ADVICE);
        return NULL;
    }
    json_error_t cause;
    json_t *notebook =
        json_loadb(buffer_text(&text), text.size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &cause);
    if (!notebook)
        error_format(err, FAULT_REQUEST, 0, "a damaged notebook: line %d: %s", cause.line,
                     cause.text);
    return notebook;
}

const struct language *notebook_read(const char *data, size_t size, const char *encoding,
                                     struct buffer *code, struct error *err)
{
    AUTO_JSON json_t *notebook = parse(data, size, encoding, err);
    if (!notebook)
        return NULL;
    const json_t *cells = json_object_get(notebook, "cells");
    if (!json_is_array(cells)) {
        error_format(err, FAULT_REQUEST, 0, "not a notebook of format 4: save it with Jupyter");
        return NULL;
    }
    const struct language *language = kernel_language(notebook, err);
    if (!language)
        return NULL;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (strcmp(json_get_text(cell, "cell_type", ""), "code") != 0)
            continue;
        AUTO_BUFFER struct buffer text = {0};
        join_source(json_object_get(cell, "source"), &text);
        add_cell(language->recipe, buffer_text(&text), code);
    }
    if (strspn(buffer_text(code), " \r\n") < code->size)
        return language;
    error_format(err, FAULT_REQUEST, 0, "the notebook has no code");
    return NULL;
}
