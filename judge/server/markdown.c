#include "server/markdown.h"

#include "base/buffer.h"
#include "base/text/text.h"

#include <md4c-html.h>
#include <string.h>
#include <strings.h>

static const struct url_attribute {
    const char *tag, *attribute;
    const char *allowed[5];
} url_attributes[] = {
    {"<a", " href=\"", {"https://", "http://", "mailto:"}},
    {"<img", " src=\"", {"data:image/png;", "data:image/jpeg;", "data:image/gif;"}},
};

static void collect(const MD_CHAR *data, MD_SIZE size, void *out)
{
    buffer_append(out, data, size);
}

static bool is_allowed(const struct url_attribute *rule, const char *url)
{
    for (const char *const *prefix = rule->allowed; *prefix; prefix++)
        if (strncasecmp(url, *prefix, strlen(*prefix)) == 0)
            return true;
    return false;
}

/* Copies the start of a tag whose URL is not allowed, without the URL, and returns where to go on.
 * NULL for anything else. */
static const char *strip_url(const char *html, struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(url_attributes); i++) {
        const struct url_attribute *rule = &url_attributes[i];
        if (!text_starts_with(html, rule->tag) ||
            !text_starts_with(html + strlen(rule->tag), rule->attribute))
            continue;
        const char *url = html + strlen(rule->tag) + strlen(rule->attribute);
        if (is_allowed(rule, url))
            return NULL;
        buffer_puts(out, rule->tag);
        const char *end = strchrnul(url, '"');
        return *end ? end + 1 : end;
    }
    return NULL;
}

/* URLs are checked in the output, where md4c has already resolved their entities and escapes. With
 * raw HTML off, every < there opens a tag of md4c's own. */
char *markdown_to_html(const char *markdown)
{
    AUTO_BUFFER struct buffer html = {0};
    md_html(markdown, (MD_SIZE)strlen(markdown), collect, &html,
            MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS,
            MD_HTML_FLAG_SKIP_UTF8_BOM);
    struct buffer safe = {0};
    for (const char *at = buffer_text(&html); *at;) {
        const char *after = *at == '<' ? strip_url(at, &safe) : NULL;
        if (after)
            at = after;
        else
            buffer_putc(&safe, *at++);
    }
    return buffer_take(&safe);
}
