/* Turns the fields of a submission into a request for a run. */
#pragma once

#include "server/judge0/languages.h"
#include "store/judge0/submissions.h"

struct translation {
    const struct judge0_languages *languages;
    const struct judge0_setting *settings;
    const struct strlist *available; /* our ids of the workers' languages; empty without workers */
    const struct strlist *callback_hosts;
    bool base64;
    struct arena *arena; /* receives all that a submission points to */
    int64_t file_room;   /* bytes left for the additional files of a whole batch */
};

/* Fills in all but the token and the user. Gives {"FIELD": ["reason"]}, or NULL if it is valid. */
json_t *judge0_translate(struct translation *translation, const json_t *fields,
                         struct judge0_submission *submission);
