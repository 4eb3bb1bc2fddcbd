#include "course/roster.h"

#include "base/buffer.h"
#include "base/formats/json.h"
#include "course/roster_table.h"

#include <bsd/stdlib.h>
#include <ctype.h>
#include <stdint.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX
#define MAX_TITLE_ROWS 20

/* Headers, without case, spaces or punctuation, the most fitting first. */
static const char *const id_headers[] = {
    "username",     "userid",    "user",          "login",     "loginid",
    "sisloginid",   "studentid", "studentnumber", "studentno", "학번",
    "아이디",       "idnumber",  "sisuserid",     "netid",     "id",
    "emailaddress", "email",     "이메일",        NULL,
};
static const char *const name_headers[] = {
    "displayname", "fullname", "studentname", "name", "student", "이름", "성명", "학생명", NULL,
};
static const char *const given_headers[] = {"firstname", "givenname", NULL};
static const char *const family_headers[] = {"lastname", "familyname", "surname", NULL};
/* What a row that is about the whole class begins with. */
static const char *const summary_labels[] = {
    "total", "average", "pointspossible", "합계", "총계", "평균", NULL,
};

struct roster_columns {
    size_t first_row;
    size_t name, display, family; /* columns; `family` follows `display` in a display name */
    const char *header;
};

static char *header_key(const char *header)
{
    struct buffer key = {0};
    for (const unsigned char *at = (const unsigned char *)header; *at; at++)
        if (isalnum(*at) || *at >= 0x80)
            buffer_putc(&key, (char)tolower(*at));
    return buffer_take(&key);
}

static size_t find_column(const struct roster_row *row, const char *const *headers)
{
    for (; *headers; headers++) {
        AUTO_FREE char *wanted = header_key(*headers);
        for (size_t column = 0; *wanted && column < row->count; column++) {
            AUTO_FREE char *key = header_key(row->cells[column]);
            if (strcmp(key, wanted) == 0)
                return column;
        }
    }
    return NO_COLUMN;
}

static bool use_header(const struct roster_table *sheet, const char *const *headers,
                       struct roster_columns *layout)
{
    for (size_t i = 0; i < sheet->count && i < MAX_TITLE_ROWS; i++) {
        const struct roster_row *row = &sheet->rows[i];
        size_t name = find_column(row, headers);
        if (name == NO_COLUMN)
            continue;
        *layout = (struct roster_columns){i + 1, name, find_column(row, name_headers), NO_COLUMN,
                                          row->cells[name]};
        if (layout->display == NO_COLUMN) {
            layout->display = find_column(row, given_headers);
            layout->family = find_column(row, family_headers);
        }
        if (layout->display == name)
            layout->display = NO_COLUMN;
        return true;
    }
    return false;
}

static bool has_digit(const struct roster_row *row)
{
    return strpbrk(sheet_cell(row, 0), "0123456789");
}

/* Why the first column of a sheet with no known header may not be the names, or NULL. */
static const char *doubt(const struct roster_table *sheet)
{
    const struct roster_row *first = &sheet->rows[0];
    bool rest_have_digits = sheet->count > 1;
    for (size_t i = 1; i < sheet->count; i++)
        rest_have_digits &= has_digit(&sheet->rows[i]);
    if (rest_have_digits && !has_digit(first))
        return "this looks like a header, but none of its columns is known";
    if (sheet->count > 1 && first->count == 1 && sheet->rows[1].count > 1 &&
        strchr(first->cells[0], ' '))
        return "this looks like a title, but no known header follows";
    if (first->count > 1 && strcmp(first->cells[0], "1") == 0)
        return "the first column looks like row numbers";
    return first->count > 2 ? "there are several columns and no known header" : NULL;
}

static bool find_layout(const char *path, const struct roster_table *sheet, const char *column,
                        struct roster_columns *layout, struct error *err)
{
    size_t number = column ? (size_t)strtonum(column, 1, 1000, NULL) : 0;
    if (column && !number)
        return use_header(sheet, (const char *const[]){column, NULL}, layout) ||
               error_set(err, FAULT_REQUEST, "%s: no column is headed \"%s\"", path, column);
    if (use_header(sheet, id_headers, layout) || use_header(sheet, name_headers, layout)) {
        if (number) {
            layout->name = number - 1;
            layout->header = sheet_cell(&sheet->rows[layout->first_row - 1], layout->name);
        }
        return true;
    }
    *layout =
        (struct roster_columns){0, number ? number - 1 : 0, number ? number : 1, NO_COLUMN, NULL};
    const char *why = number ? NULL : doubt(sheet);
    return !why ||
           error_set(err, FAULT_REQUEST,
                     "%s:%u: %s; say which column holds the user names with --column HEADER, or "
                     "with --column NUMBER if there is no header",
                     path, sheet->rows[0].line, why);
}

/* A spreadsheet takes a student number for a number. 20231234.0 can be mended; 2.02E+09 cannot. */
static bool mend_number(struct arena *arena, const char **name)
{
    size_t digits = strspn(*name, "0123456789");
    const char *rest = *name + digits;
    if (digits == 0 || (*rest != '.' && *rest != ','))
        return true;
    if (rest[1] && !rest[1 + strspn(rest + 1, "0")] && strlen(rest) != strlen(",000"))
        *name = arena_memdup(arena, *name, digits);
    const char *exponent = rest + 1 + strspn(rest + 1, "0123456789");
    return tolower((unsigned char)exponent[0]) != 'e' || exponent[1] != '+';
}

static const char *display_name(struct arena *arena, const struct roster_row *row,
                                const struct roster_columns *layout)
{
    const char *display = sheet_cell(row, layout->display);
    const char *family = sheet_cell(row, layout->family);
    if (!*display && !*family)
        return NULL;
    return arena_printf(arena, "%s%s%s", display, *display && *family ? " " : "", family);
}

/* `lines` maps each name so far to its line. */
static bool check_name(struct arena *arena, const char **name, json_t *lines, unsigned line,
                       struct error *err)
{
    if (!**name)
        return error_set(err, FAULT_REQUEST,
                         "the user name is empty; fill it in or delete the row");
    if (!mend_number(arena, name))
        return error_set(err, FAULT_REQUEST,
                         "\"%s\" was rounded by a spreadsheet; format the column as text", *name);
    const json_t *earlier = json_object_get(lines, *name);
    if (earlier)
        return error_set(err, FAULT_REQUEST, "\"%s\" is also on line %d; user names must differ",
                         *name, (int)json_integer_value(earlier));
    json_object_set_new(lines, *name, json_integer(line));
    return true;
}

/* Joined pages repeat their header. */
static bool is_filler(const struct roster_row *row, const struct roster_columns *layout)
{
    if (!layout->header)
        return false;
    const char *name = sheet_cell(row, layout->name);
    bool summary = find_column(row, summary_labels) == 0 && (!*name || layout->name == 0) &&
                   (layout->display == 0 || !*sheet_cell(row, layout->display));
    return summary || strcmp(name, layout->header) == 0;
}

bool roster_read(const char *path, const char *column, struct arena *arena, struct roster *roster,
                 struct error *err)
{
    struct roster_table sheet;
    struct roster_columns layout = {0};
    if (!sheet_read(path, arena, &sheet, err) ||
        (sheet.count > 0 && !find_layout(path, &sheet, column, &layout, err)))
        return false;
    *roster = (struct roster){.column = layout.header};
    AUTO_JSON json_t *lines = json_object();
    for (size_t i = layout.first_row; i < sheet.count; i++) {
        const struct roster_row *row = &sheet.rows[i];
        if (is_filler(row, &layout))
            continue;
        const char *name = sheet_cell(row, layout.name);
        if (!check_name(arena, &name, lines, row->line, err))
            return error_wrap(err, "%s:%u", path, row->line);
        *ARENA_PUSH(arena, roster->entries, roster->count) =
            (struct roster_entry){name, display_name(arena, row, &layout)};
    }
    return roster->count > 0 || error_set(err, FAULT_REQUEST, "%s names no one", path);
}
