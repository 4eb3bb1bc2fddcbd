/* Finds on a roster the people whom a download or a file's name speaks of. docs/batch.md has the
 * rules. Where two people fit, neither is chosen: a grade must never go to the wrong student. */
#pragma once

#include "course/roster.h"

/* What is known of whoever handed something in. All but the name may be NULL. */
struct person {
    const char *name;      /* as the download or the path gives it; may be a login or a group's */
    const char *full_name; /* where the name is a login */
    const char *login;     /* or a student number */
    const char *email;
    const char *lms_id; /* the system's own number, which may be anyone's student number too */
};

/* The surer comes later. */
enum roster_fit { FIT_NONE, FIT_GROUP, FIT_WORDS, FIT_LOOSE_NAME, FIT_NAME, FIT_ID };

/* With FIT_GROUP the entries are the group's members. Otherwise several are a doubt. */
struct roster_match {
    enum roster_fit fit;
    size_t *entries; /* places on the roster */
    size_t count;
};

struct roster_index;

struct roster_index *roster_index_new(const struct roster *roster); /* borrows the roster */
void roster_index_release(struct roster_index **index);             /* for SCOPED */

/* What a person's `name` is known to be. */
enum name_kind { NAME_OR_LOGIN, NAME_ONLY, LOGIN_ONLY };

/* The match lives in the arena. */
struct roster_match roster_find(const struct roster_index *index, const struct person *person,
                                enum name_kind kind, struct arena *arena);
/* The text without letter case and accents. The caller frees. */
char *roster_plain_spelling(const char *text);
