#include "report/markup.h"

#include "base/text/text.h"

#include <string.h>

/* NULL for a character that stands for itself. */
static const char *entity_for(char character)
{
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

void markup_write_text(FILE *out, const char *text, bool keep_layout)
{
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, strlen(text), keep_layout, &safe);
    for (const char *at = buffer_text(&safe); *at; at++) {
        const char *entity = entity_for(*at);
        if (entity)
            fputs(entity, out);
        else
            fputc(*at, out);
    }
}
