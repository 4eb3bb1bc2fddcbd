/* What a download says in files of its own about who handed in what: Gradescope's
 * submission_metadata.yml and Blackboard's receipts. */
#pragma once

#include "base/strlist.h"
#include "batch/discover/inventory.h"
#include "course/roster_match.h"

struct lms_record {
    struct person *people; /* one, or those who handed it in together */
    size_t count;
    int64_t submitted_at;
    bool of_gradescope;
};

/* Zero-initialized, it is that of a download with no such files. */
struct lms_records {
    struct arena arena;
    struct lms_record *records;
    size_t count;
    /* Private hash tables. */
    struct json_t *places; /* from a record's key to its place */
    struct json_t *titles; /* from a folder to the start that its Blackboard names share */
};

/* Gives each file that it reads its reason for not being graded, and adds a warning for each that
 * it cannot read or misses. */
struct lms_records lms_records_read(struct inventory *inventory, struct strlist *warnings);
void lms_records_free(struct lms_records *records);
/* The key is the path of a Gradescope submission, or the head of a Blackboard name. Or NULL. */
const struct lms_record *lms_records_find(const struct lms_records *records, const char *key);
/* How many people handed in the file at this path: 1, unless it is a Gradescope group's. */
size_t lms_records_team_size(const struct lms_records *records, const char *path);

struct blackboard_name {
    const char *head; /* TITLE_LOGIN, each of which may itself hold underscores */
    const char *time;
    const char *file; /* "" for a receipt */
    int64_t submitted_at;
    bool in_english;
};

bool blackboard_name_split(const char *name, struct blackboard_name *split, struct arena *arena);
/* The end of `head` that is the login. `folder` is a path with a final slash, or "". */
const char *lms_records_login(const struct lms_records *records, const char *folder,
                              const char *head);
