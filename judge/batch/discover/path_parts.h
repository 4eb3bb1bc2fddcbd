/* A path of the input, split into parts, with what each part would say if it named a submitter. */
#pragma once

#include "batch/discover/attribution.h"

/* How likely a part of a path is to be someone's name. */
enum person_likelihood { NOT_A_PERSON, MAYBE_A_PERSON, LIKELY_A_PERSON };

struct part {
    const char *name;  /* as it stands in the path */
    size_t offset;     /* where it starts there */
    const char *text;  /* without its extension */
    const char *label; /* what it would call the submitter */
    const char *folded_label;
    enum person_likelihood likelihood;
    bool inner; /* a folder such as src or lib, which projects have inside them */
    struct lms_name lms;
    struct name_match name_match;
};

struct parsed_path {
    struct attribution *attribution;
    struct part *parts;
    size_t count;
};

/* A path, and which of its parts names the submitter. */
struct named_path {
    const struct parsed_path *parsed;
    struct attribution *attribution;
    const struct part *part;   /* NULL if the input itself is one project */
    bool in_project;           /* see project_roots.h */
    const char *folded_person; /* alike for names that differ only in letter case */
    const char *scope;         /* two spellings or ids of a name within one scope are two people */
};

/* One for each attribution, whose `match` and `problem` are filled in. */
struct parsed_path *paths_parse(const struct path_reading *reading,
                                struct attribution *attributions, size_t count,
                                struct arena *arena);
const struct part *path_last_part(const struct parsed_path *parsed);
/* The part that a learning management system named, or NULL. */
const struct part *path_lms_part(const struct parsed_path *parsed, bool easily_imitated);

/* Whether the text is a name such as "README" or "grades", which a class's own files have. */
bool label_is_about_the_class(const char *text);
