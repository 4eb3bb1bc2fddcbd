/* Reads each input as a roster, with the column of names found, numbered and named. What is read
 * must be fit for user names, and must not depend on how the file was saved. */
#include "course/roster.h"
#include "base/text/text.h"
#include "tests/fuzz/scratch.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define BOM "\xef\xbb\xbf"

/* A roster that is refused comes back empty. */
static struct roster read_roster(const struct buffer *text, const char *column, struct arena *arena)
{
    scratch_write("class.csv", buffer_text(text), text->size);
    AUTO_FREE char *path = scratch_join("class.csv");
    struct roster roster;
    struct error err;
    if (roster_read(path, column, &(struct decoder){0}, arena, &roster, &err)) {
        assert(roster.count > 0);
        return roster;
    }
    assert(err.fault == FAULT_REQUEST && strstr(err.message, "class.csv"));
    return (struct roster){0};
}

static void check_clean(const char *name)
{
    size_t length = strlen(name);
    assert(length > 0 && text_is_utf8(name, length));
    assert(name[0] != ' ' && name[length - 1] != ' ' && !strpbrk(name, "\t\r\n"));
}

static void check_entries(const struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        const struct roster_entry *entry = &roster->entries[i];
        check_clean(entry->name);
        if (entry->display_name)
            check_clean(entry->display_name);
        AUTO_FREE char *normal = text_name(entry->name);
        assert(strcmp(normal, entry->name) == 0);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert(strcmp(roster->entries[earlier].name, entry->name) != 0);
    }
}

static const char *shown_as(const struct roster_entry *entry)
{
    return entry->display_name ? entry->display_name : "";
}

static void check_same(const struct roster *a, const struct roster *b)
{
    assert(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        assert(strcmp(a->entries[i].name, b->entries[i].name) == 0);
        assert(strcmp(shown_as(&a->entries[i]), shown_as(&b->entries[i])) == 0);
    }
}

static void check_saved_on_windows(const struct buffer *text, const char *column,
                                   const struct roster *roster, struct arena *arena)
{
    const char *plain = buffer_text(text);
    if (!text_is_utf8(plain, text->size) || text_starts_with(plain, BOM) || strchr(plain, '\r'))
        return;
    AUTO_BUFFER struct buffer saved = {0};
    buffer_puts(&saved, BOM);
    for (size_t i = 0; i < text->size; i++) {
        if (plain[i] == '\n')
            buffer_putc(&saved, '\r');
        buffer_putc(&saved, plain[i]);
    }
    struct roster again = read_roster(&saved, column, arena);
    check_same(roster, &again);
}

static void append_quoted_cell(struct buffer *out, const char *cell)
{
    buffer_puts(out, ",\"");
    for (; *cell; cell++) {
        if (*cell == '"')
            buffer_putc(out, '"');
        buffer_putc(out, *cell);
    }
    buffer_putc(out, '"');
}

/* The row numbers keep a name from being taken for a comment or a row of totals. */
static void check_written_back(const struct roster *roster, struct arena *arena)
{
    AUTO_BUFFER struct buffer saved = {0};
    buffer_puts(&saved, "row,username,display name\n");
    for (size_t i = 0; i < roster->count; i++) {
        if (strcmp(roster->entries[i].name, "username") == 0)
            return; /* it would be a repeated header */
        buffer_printf(&saved, "%zu", i + 1);
        append_quoted_cell(&saved, roster->entries[i].name);
        append_quoted_cell(&saved, shown_as(&roster->entries[i]));
        buffer_putc(&saved, '\n');
    }
    struct roster again = read_roster(&saved, NULL, arena);
    check_same(roster, &again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const columns[] = {NULL, "2", "E-mail"};
    AUTO_ARENA struct arena arena = {0};
    AUTO_BUFFER struct buffer text = {0};
    buffer_append(&text, data, size);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct roster roster = read_roster(&text, columns[i], &arena);
        check_entries(&roster);
        check_saved_on_windows(&text, columns[i], &roster, &arena);
        if (roster.count > 0)
            check_written_back(&roster, &arena);
    }
    return 0;
}
