/* Reads from their paths whose files these are, from which attempt, and for which problems.
 * docs/batch.md has the rules. Nothing here touches a file. */
#pragma once

#include "batch/discover/lms.h"
#include "problem/name_match.h"

/* What shows that whoever a path names is a submitter, if none of their files can be graded. */
enum certainty {
    CERTAINTY_NONE,      /* nothing: this is a file such as the class's README */
    CERTAINTY_IF_ROSTER, /* only a roster could: "dan.pdf" beside the submitters' folders */
    /* Only its place, which a roster overrules: "dan.pdf" beside "ann.c". */
    CERTAINTY_UNLESS_ROSTER,
    CERTAINTY_SUBMITTER,
};

struct attribution {
    /* The caller sets these six. */
    const char *path;
    bool program; /* only programs show how the input is laid out */
    bool executable;
    bool folder;
    bool used;       /* a program beside it uses it */
    size_t teammate; /* a file of several people has an attribution for each, counted from 0 */

    bool from_lms;          /* the submitter's name comes from a learning management system */
    struct lms_name sender; /* without a system, only the name and the attempt are set */
    const char *submitter;  /* spelled alike in all of one submitter's files */
    bool flat; /* the name of the file itself names the submitter, and no system made it */
    enum certainty certainty;
    const char *file_name;   /* as the submitter called it */
    const char *inner_path;  /* inside what they handed in, under the names that they gave */
    const char *not_work;    /* why this is no one's work, whatever it holds; or NULL */
    const char *attempt_key; /* alike for the files of one attempt of the submitter's */
    enum match match;
    int problem; /* among the problem_names, unless MATCH_NONE */
};

struct path_reading {
    const struct problem_names *problems;
    const struct lms_records *records;
    const char *input_name;
    int name_level; /* the part of each path that names its submitter, from 1; 0 to work it out */
};

/* Adds to `notes` a line for each thing that the user should know about how the paths were read. */
void attribute_paths(const struct path_reading *reading, struct attribution *attributions,
                     size_t count, struct strlist *notes, struct arena *arena);
