/* Test cases and their arguments, alike in both versions of the format. For this folder only. */
#pragma once

#include "problem/formats/icpc/package.h"

/* What a case takes from the groups around it. */
struct case_settings {
    const char *const *args, *const *checker_args;
    const struct yaml_node *validator_args; /* for all input validators or by name; or NULL */
    bool sample, full_feedback;
};

/* A folder under data/. */
struct data_folder {
    const char *path, *name; /* the name counts from data/, which itself has "" */
};

/* A case, or a folder of them. */
struct data_entry {
    const char *stem;
    struct data_folder at;  /* for a case, without an extension */
    const char *input_path; /* NULL for a folder */
};

struct data_listing {
    struct strlist names; /* every file in the folder */
    struct data_entry *entries;
    size_t count;
};

/* Lists the cases and folders in a folder, in the order in which they run. */
bool cases_list(struct package *package, struct data_folder folder, struct data_listing *listing,
                struct error *err);
void data_listing_free(struct data_listing *listing);
/* The path of the case's file with that extension, or NULL. */
const char *cases_file(struct package *package, const struct data_listing *listing,
                       const struct data_entry *entry, const char *extension);

/* Sets the arguments of the output validator, which for the default one must be its flags. */
bool cases_read_checker_args(struct package *package, const struct yaml_node *node,
                             struct case_settings *settings, struct error *err);
/* Describes a case, whose answer may be missing. */
bool cases_describe(struct package *package, const struct data_listing *listing,
                    const struct data_entry *entry, const struct case_settings *settings,
                    struct test_case *test, struct error *err);
/* Adds a case to the problem and to a group. */
bool cases_add(struct package *package, const struct data_listing *listing,
               const struct data_entry *entry, const struct case_settings *settings,
               struct test_group *group, struct error *err);
