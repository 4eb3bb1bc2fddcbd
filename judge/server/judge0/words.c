#include "server/judge0/words.h"

#include "base/buffer.h"

#include <string.h>

#define BLANKS " \t\r\n"

static bool is_escape(const char *at, char quote)
{
    if (at[0] != '\\' || !at[1] || quote == '\'')
        return false;
    return !quote || strchr("\"\\$`", at[1]);
}

/* Gives the end of the word, or NULL. */
static const char *read_word(const char *at, struct buffer *word)
{
    char quote = '\0';
    for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
        if (is_escape(at, quote))
            buffer_putc(word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            buffer_putc(word, *at);
    }
    return quote ? NULL : at;
}

bool words_split(const char *line, struct strlist *words)
{
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        AUTO_BUFFER struct buffer word = {0};
        line = read_word(line, &word);
        if (!line)
            return false;
        strlist_add(words, buffer_text(&word));
    }
    return true;
}
