/* The names that learning management systems give to downloaded submissions:
 *
 *     Moodle  NAME_ID_assignsubmission_file/FILE, or NAME_ID_assignsubmission_file_FILE
 *     Canvas  NAME[_LATE]_ID_UPLOAD_FILE, or [LATE_]anon_ID_UPLOAD_FILE
 *
 * A Canvas ID is the person's. A Moodle ID holds for one assignment only. */
#pragma once

#include "base/memory.h"

enum lms { LMS_NONE, LMS_MOODLE, LMS_CANVAS };

struct lms_name {
    enum lms lms;
    const char *person, *id;
    const char *file; /* as it was uploaded; "" for a folder */
};

/* Reads one part of a path. The strings live in the arena. */
struct lms_name lms_parse(const char *name, struct arena *arena);
