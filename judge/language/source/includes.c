#include "language/source/includes.h"

#include "base/files/file.h"

#include <string.h>
#include <strings.h>

enum { MAX_INCLUDES = 256, MAX_PATH_BYTES = 1024 };

/* The path that starts at the token, or NULL. */
static char *read_path(const struct token *token)
{
    if (token_is(token, "<")) {
        const char *end = memchr(token->text, '>', strnlen(token->text, MAX_PATH_BYTES));
        return end ? xmemdup(token->text, (size_t)(end - token->text)) : NULL;
    }
    if (strchr("\"'`", token->text[0]) && token->length > 2 && token->length < MAX_PATH_BYTES)
        return xmemdup(token->text + 1, token->length - 2);
    return NULL;
}

void includes_read(const struct recipe *recipe, const struct tokens *tokens, struct strlist *paths)
{
    for (const char *const *start = recipe->uses.includes; start && *start; start++) {
        const char *const pattern[] = {*start, NULL};
        AUTO_TOKENS struct tokens words = {0};
        tokens_read(&words, tokens->syntax, *start);
        size_t at = tokens_find(tokens, 0, pattern) + words.count;
        for (int n = 0; n < MAX_INCLUDES && at < tokens->count; n++) {
            AUTO_FREE char *path = read_path(&tokens->items[at]);
            for (char *slash = path; slash && (slash = strchr(slash, '\\'));)
                *slash = '/';
            if (path)
                strlist_add(paths, path);
            at = tokens_find(tokens, at, pattern) + words.count;
        }
    }
}

char *include_beside(const char *user, const char *path)
{
    AUTO_BUFFER struct buffer whole = {0};
    buffer_append(&whole, user, (size_t)(path_basename(user) - user));
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i < parts.count; i++) {
        if (strcmp(parts.items[i], "..") == 0) {
            if (whole.size == 0)
                return NULL;
            const char *slash = memrchr(whole.data, '/', whole.size - 1);
            buffer_truncate(&whole, slash ? (size_t)(slash + 1 - whole.data) : 0);
        } else if (strcmp(parts.items[i], ".") != 0) {
            buffer_printf(&whole, "%s/", parts.items[i]);
        }
    }
    if (whole.size > 0)
        buffer_truncate(&whole, whole.size - 1);
    return buffer_take(&whole);
}

bool include_fits(const char *name, const char *path)
{
    size_t name_length = strlen(name), length = strlen(path);
    if (length > name_length || strcasecmp(name + name_length - length, path) != 0)
        return false;
    return length == name_length || name[name_length - length - 1] == '/';
}

size_t path_shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}
