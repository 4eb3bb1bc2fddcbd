#include "course/roster_table.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <string.h>
#include <strings.h>

#define MAX_SHEET_BYTES (8 * MIB)
#define DELIMITERS "\t;,|"

struct cursor {
    const char *at;
    unsigned line;
    char delimiter;
};

/* Copying from a page or a document leaves these in and around names. */
static const char *const odd_spaces[] = {"\u00a0", "\u202f", "\u3000"};
static const char *const invisibles[] = {"\u200b", "\u200e", "\u200f", "\ufeff"};

static size_t starts_with_any(const char *text, const char *const *choices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(text, choices[i]))
            return strlen(choices[i]);
    return 0;
}

/* Trims, and makes each run of spaces or line ends one space. */
static const char *tidy(struct arena *arena, const char *text)
{
    AUTO_BUFFER struct buffer out = {0};
    for (bool gap = false; *text;) {
        size_t space = strchr(" \t\r\n", *text) != NULL;
        space += starts_with_any(text, odd_spaces, COUNT_OF(odd_spaces));
        size_t skip = space + starts_with_any(text, invisibles, COUNT_OF(invisibles));
        if (skip) {
            gap |= space > 0;
            text += skip;
            continue;
        }
        if (gap && out.size)
            buffer_putc(&out, ' ');
        buffer_putc(&out, *text++);
        gap = false;
    }
    AUTO_FREE char *composed = text_name(buffer_text(&out));
    return arena_strdup(arena, composed);
}

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static bool read_quoted(struct cursor *cursor, struct buffer *out)
{
    for (cursor->at++; *cursor->at; cursor->at++) {
        if (*cursor->at == '"' && *++cursor->at != '"')
            return true;
        cursor->line += ends_line(cursor->at);
        buffer_putc(out, *cursor->at);
    }
    return false;
}

/* Stops at the delimiter or the end of the line. False if a quote is never closed. */
static bool read_cell(struct cursor *cursor, struct buffer *out)
{
    cursor->at += strspn(cursor->at, " ");
    /* ="007" is how exports keep leading zeros from a spreadsheet. */
    cursor->at += text_starts_with(cursor->at, "=\"");
    if (*cursor->at == '"' && !read_quoted(cursor, out))
        return false;
    size_t rest = strcspn(cursor->at, (const char[]){cursor->delimiter, '\r', '\n', 0});
    buffer_append(out, cursor->at, rest);
    cursor->at += rest;
    return true;
}

static bool read_row(struct cursor *cursor, struct arena *arena, struct roster_row *row)
{
    *row = (struct roster_row){.line = cursor->line};
    for (size_t cells = 0;; cursor->at++) {
        AUTO_BUFFER struct buffer cell = {0};
        if (!read_cell(cursor, &cell))
            return false;
        const char *text = cell.size ? tidy(arena, cell.data) : "";
        *ARENA_PUSH(arena, row->cells, cells) = text;
        if (*text)
            row->count = cells;
        if (*cursor->at != cursor->delimiter)
            break;
    }
    cursor->at += *cursor->at == '\r';
    cursor->at += *cursor->at == '\n';
    cursor->line++;
    return true;
}

/* The delimiter is on the most lines, outside quotes. A name is likelier to hold a comma than a
 * semicolon or a tab, so a tie goes to those. */
static char find_delimiter(const char *text)
{
    char best = ',';
    size_t best_lines = 0;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        size_t lines = 0;
        bool quoted = false, seen = false;
        for (const char *at = text; *at; at++) {
            quoted ^= *at == '"';
            if (!quoted && *at == *delimiter && !seen)
                lines += seen = true;
            seen &= quoted || !ends_line(at);
        }
        if (lines > best_lines) {
            best = *delimiter;
            best_lines = lines;
        }
    }
    return best;
}

static bool read_text(const char *path, struct buffer *text, struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0};
    if (!file_read(path, MAX_SHEET_BYTES, &raw, err))
        return false;
    text_decode(buffer_text(&raw), raw.size, text);
    if (strlen(buffer_text(text)) != text->size)
        return error_set(err, FAULT_REQUEST, "%s is not text; from a spreadsheet, save it as CSV",
                         path);
    /* Old DOS tools end a file with Ctrl-Z. */
    buffer_truncate(text, strcspn(buffer_text(text), "\x1a"));
    return true;
}

bool sheet_read(const char *path, struct arena *arena, struct roster_table *sheet,
                struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!read_text(path, &text, err))
        return false;
    struct cursor cursor = {.at = buffer_text(&text), .line = 1};
    /* Excel's way to name the delimiter. */
    if (strncasecmp(cursor.at, "sep=", 4) == 0 && cursor.at[4] && strchr(DELIMITERS, cursor.at[4]))
        cursor.delimiter = *(cursor.at += 4);
    else
        cursor.delimiter = find_delimiter(cursor.at);
    *sheet = (struct roster_table){0};
    while (*cursor.at) {
        struct roster_row row;
        if (!read_row(&cursor, arena, &row))
            return error_set(err, FAULT_REQUEST, "%s:%u: a quote is never closed", path, row.line);
        bool comment = row.count == 1 && row.cells[0][0] == '#';
        if (row.count > 0 && !comment)
            *ARENA_PUSH(arena, sheet->rows, sheet->count) = row;
    }
    return true;
}

const char *sheet_cell(const struct roster_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}
