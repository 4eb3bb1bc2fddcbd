/* A submission's limits and options, with Judge0's names, units, defaults and ranges. */
#pragma once

#include "base/formats/json.h"

enum setting_type {
    SETTING_SECONDS,
    SETTING_INTEGER, /* a count, or a size in KiB */
    SETTING_FLAG,
    SETTING_GUARDED, /* a flag that a server may forbid, as /config_info tells */
    SETTING_TEXT,
};

struct judge0_setting {
    const char *name;
    enum setting_type type;
    double preset, min, max; /* of a text, `max` is its most characters */
    const char *refusal;     /* of a flag that must stay false */
};

extern const struct judge0_setting judge0_settings[]; /* ends with a NULL name */

/* A copy with the admin's maxima for time and memory, which the caller frees. For a memory of 0,
 * Judge0's maximum stays. */
struct judge0_setting *settings_with_maxima(int64_t time_ms, int64_t memory_bytes);

/* Adds a reason to a document of the form {"FIELD": ["reason"]}. */
void field_error(json_t *errors, const char *field, const char *format, ...) PRINTF_LIKE(3, 4);

/* Takes a number, or a text that spells one. */
bool setting_number(const json_t *value, double *number);
/* Whether a value counts as left out: it is absent, null or "". */
bool setting_is_blank(const json_t *value);
/* An object with every setting, of its proper type. Mistakes are added to `errors`. */
json_t *settings_from_fields(const struct judge0_setting *table, const json_t *fields,
                             json_t *errors);
