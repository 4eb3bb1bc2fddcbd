#include "batch/discover/lms_records.h"

#include "base/files/file.h"
#include "base/formats/json.h"
#include "base/text/text.h"
#include "batch/discover/gradescope_metadata.h"
#include "batch/discover/lms_time.h"

#include <stdlib.h>
#include <string.h>

#define GRADESCOPE_METADATA "submission_metadata.yml"
#define GRADESCOPE_FOLDER "submission_"

static void add_record(struct lms_records *records, const char *key, struct lms_record record)
{
    json_object_set_new_nocheck(records->places, key, json_integer((json_int_t)records->count));
    *ARENA_PUSH(&records->arena, records->records, records->count) = record;
}

const struct lms_record *lms_records_find(const struct lms_records *records, const char *key)
{
    const json_t *place = json_object_get(records->places, key);
    return place ? &records->records[json_integer_value(place)] : NULL;
}

/* The Gradescope submission that holds the path, or NULL. */
static const struct lms_record *enclosing_submission(const struct lms_records *records,
                                                     const char *path)
{
    for (const char *end = path; records->count > 0 && *end;) {
        end = strchrnul(end + 1, '/');
        AUTO_FREE char *folder = xmemdup(path, (size_t)(end - path));
        const struct lms_record *record = lms_records_find(records, folder);
        if (record && record->of_gradescope)
            return record;
    }
    return NULL;
}

size_t lms_records_team_size(const struct lms_records *records, const char *path)
{
    const struct lms_record *record = enclosing_submission(records, path);
    return record ? record->count : 1;
}

/* Gives each person a name, and what tells them from a namesake. False if there is no one. */
static bool complete_people(struct lms_record *record)
{
    size_t kept = 0;
    for (size_t i = 0; i < record->count; i++) {
        struct person person = record->people[i];
        person.lms_id = person.login ? person.login : person.email;
        if (!person.name)
            person.name = person.lms_id;
        if (person.name)
            record->people[kept++] = person;
    }
    record->count = kept;
    return kept > 0;
}

static bool read_gradescope(struct lms_records *records, const struct inventory *inventory,
                            const struct found_file *file, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!file->readable)
        return error_set(err, FAULT_REQUEST, "it is too large, or cannot be read");
    if (!inventory_read(inventory, file, &text, err))
        return false;
    struct gradescope_metadata metadata = {0};
    bool whole = gradescope_metadata_parse(&text, &metadata, &records->arena, err);
    int folder_length = (int)(path_basename(file->path) - file->path);
    for (size_t i = 0; i < metadata.count; i++) {
        struct gradescope_entry *entry = &metadata.entries[i];
        AUTO_FREE char *path = xasprintf("%.*s%s", folder_length, file->path, entry->name);
        if (complete_people(&entry->record))
            add_record(records, path, entry->record);
    }
    return whole;
}

/* The length of the path up to the end of its first folder named submission_NUMBER, or 0. */
static size_t gradescope_folder_length(const char *path)
{
    for (const char *part = path, *end; (end = strchr(part, '/')); part = end + 1) {
        if (!text_starts_with(part, GRADESCOPE_FOLDER))
            continue;
        const char *number = part + strlen(GRADESCOPE_FOLDER);
        if (number < end && number + strspn(number, "0123456789") == end)
            return (size_t)(end - path);
    }
    return 0;
}

/* One inside a submission is a student's file, which has no say in who handed in what. */
static bool is_gradescope_metadata(const char *path)
{
    return strcmp(path_basename(path), GRADESCOPE_METADATA) == 0 && !gradescope_folder_length(path);
}

/* The records are Gradescope's alone. Without any, a few such folders are students' own. */
static void warn_of_nameless_submissions(const struct lms_records *records,
                                         const struct inventory *inventory,
                                         struct strlist *warnings)
{
    const char *example = NULL;
    size_t count = 0;
    for (size_t i = 0; i < inventory->count; i++) {
        const char *path = inventory->files[i].path;
        if (gradescope_folder_length(path) && !enclosing_submission(records, path) && count++ == 0)
            example = path;
    }
    if (example && (records->count > 0 || 2 * count > inventory->count))
        strlist_addf(warnings,
                     "%.*s is named as Gradescope names submissions, but no " GRADESCOPE_METADATA
                     " beside it says whose it is",
                     (int)gradescope_folder_length(example), example);
}

/* They get no row, since a teacher may have taken out all but a few to grade those again. */
static void warn_of_missing_submissions(const struct lms_records *records,
                                        const struct inventory *inventory, struct strlist *warnings)
{
    AUTO_FREE bool *found = xcalloc(records->count, sizeof *found);
    for (size_t i = 0; i < inventory->count; i++) {
        const struct lms_record *record = enclosing_submission(records, inventory->files[i].path);
        if (record)
            found[record - records->records] = true;
    }
    const char *example = NULL;
    size_t count = 0;
    for (size_t i = 0; i < records->count; i++)
        if (!found[i] && count++ == 0)
            example = records->records[i].people[0].name;
    if (example)
        strlist_addf(warnings,
                     GRADESCOPE_METADATA " lists %zu submission%s with no file here, such as that "
                                         "of %s; only --roster gives their authors a row",
                     count, PLURAL(count), example);
}

bool blackboard_name_split(const char *name, struct blackboard_name *split, struct arena *arena)
{
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        const char *rest = lms_time_dashed(at + 1, &split->submitted_at);
        if (!rest)
            continue;
        const char *word = memrchr(name, '_', (size_t)(at - name));
        const char *login = word ? memrchr(name, '_', (size_t)(word - name)) : NULL;
        bool is_receipt = strcmp(rest, ".txt") == 0, is_upload = *rest == '_' && rest[1];
        if (!login || login + 1 == word || (!is_receipt && !is_upload))
            return false;
        split->head = arena_memdup(arena, name, (size_t)(word - name));
        split->time = arena_memdup(arena, at + 1, (size_t)(rest - at - 1));
        split->file = is_receipt ? "" : rest + 1;
        split->in_english = text_starts_with(word, "_attempt_");
        return true;
    }
    return false;
}

/* The first line of a receipt is "Name: Ann Lee (alee)", or "Name: Team 1" for a group. */
static void read_receipt(struct lms_records *records, const struct inventory *inventory,
                         const struct found_file *file, const char *head)
{
    AUTO_BUFFER struct buffer text = {0};
    struct error ignored; /* the names of the files are enough to go on with */
    if (!file->readable || !inventory_read(inventory, file, &text, &ignored))
        return;
    AUTO_FREE char *raw = xmemdup(buffer_text(&text), strcspn(buffer_text(&text), "\r\n"));
    if (!text_is_utf8(raw, strlen(raw)))
        return;
    AUTO_FREE char *line = text_name(raw);
    char *name = strstr(line, ": ");
    if (!name)
        return;
    name += strlen(": ");
    struct person *person = arena_calloc(&records->arena, 1, sizeof *person);
    char *login = name, *bracket = strrchr(name, '(');
    if (bracket && bracket > name && text_ends_with(bracket, ")")) {
        login = bracket + 1;
        login[strlen(login) - 1] = '\0';
        bracket[bracket[-1] == ' ' ? -1 : 0] = '\0';
        person->full_name = arena_strdup(&records->arena, name);
    }
    AUTO_FREE char *ending = xasprintf("_%s", login);
    if (!*login || !text_ends_with(head, ending))
        return;
    person->login = arena_strdup(&records->arena, login);
    add_record(records, head, (struct lms_record){person, 1});
}

/* Shortens what the heads in a folder share, which stops at an underscore, to fit one more. */
static void note_title(struct lms_records *records, const char *folder, const char *head)
{
    const char *shared = json_get_text(records->titles, folder, head);
    size_t length = 0;
    for (size_t i = 0; shared[i] && shared[i] == head[i]; i++)
        if (head[i] == '_' && head[i + 1])
            length = i + 1;
    json_object_set_new_nocheck(records->titles, folder, json_stringn_nocheck(head, length));
}

const char *lms_records_login(const struct lms_records *records, const char *folder,
                              const char *head)
{
    const struct lms_record *receipt = lms_records_find(records, head);
    if (receipt && !receipt->of_gradescope)
        return head + strlen(head) - strlen(receipt->people[0].login);
    const char *title = json_get_text(records->titles, folder, "");
    if (*title && text_starts_with(head, title) && head[strlen(title)])
        return head + strlen(title);
    return strrchr(head, '_') + 1;
}

static void read_blackboard(struct lms_records *records, const struct inventory *inventory,
                            const struct found_file *file)
{
    AUTO_ARENA struct arena scratch = {0};
    for (const char *part = file->path, *end = part; *end; part = end + 1) {
        end = strchrnul(part, '/');
        struct blackboard_name name;
        if (!blackboard_name_split(arena_memdup(&scratch, part, (size_t)(end - part)), &name,
                                   &scratch))
            continue;
        note_title(records, arena_memdup(&scratch, file->path, (size_t)(part - file->path)),
                   name.head);
        if (!*name.file && !*end)
            read_receipt(records, inventory, file, name.head);
        return;
    }
}

struct lms_records lms_records_read(struct inventory *inventory, struct strlist *warnings)
{
    struct lms_records records = {.places = json_object(), .titles = json_object()};
    for (size_t i = 0; i < inventory->count; i++) {
        struct found_file *file = &inventory->files[i];
        struct error err;
        if (!is_gradescope_metadata(file->path))
            continue;
        if (!read_gradescope(&records, inventory, file, &err))
            strlist_addf(warnings, "%s: %s", file->path, err.message);
        file->reason = "Gradescope's list of who handed in what";
    }
    warn_of_nameless_submissions(&records, inventory, warnings);
    warn_of_missing_submissions(&records, inventory, warnings);
    for (size_t i = 0; i < inventory->count; i++)
        read_blackboard(&records, inventory, &inventory->files[i]);
    return records;
}

void lms_records_free(struct lms_records *records)
{
    json_decref(records->places);
    json_decref(records->titles);
    arena_free(&records->arena);
}
