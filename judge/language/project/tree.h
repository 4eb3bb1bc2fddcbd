/* All the files that one person handed in, with what can be told of each by reading it. */
#pragma once

#include "language/language.h"
#include "language/source/uses.h"

struct signature;

enum file_origin {
    ORIGIN_OWN,
    ORIGIN_SHARED,  /* most of the class handed in the same file */
    ORIGIN_STARTER, /* the teacher says that it was given out */
};

struct tree_file {
    /* The caller sets these, and the tree borrows them. After tree_read, `content` of a notebook or
     * of `sum.py.txt` is the source that it stands for, under a source's name. */
    const char *path; /* for messages */
    struct source_file content;
    const struct language *language; /* NULL unless it is a program */
    enum file_origin origin;
    const char *encoding; /* as for a decoder; the same for all files */

    /* The caller sets these for each problem. */
    bool competes;         /* it may be the main file */
    bool other_problem;    /* it is known to be for another problem */
    int name_match;        /* higher where its path is closer to the problem's name */
    bool has_problem_name; /* a part of its path is that name and no more */

    /* tree_read sets these. */
    const char *defect; /* why it cannot be graded, or NULL */
    bool converted;     /* from a notebook, or renamed */
    bool has_entry;
    bool reads_input, uses_reader; /* itself; itself or through the files that it uses */
    bool named_as_test, unit_test;
    bool build_output;
    bool in_old_folder, named_as_old; /* as old/sum.c; as sum_old.c */
    bool loads_by_name;               /* it may use files that it does not name */
};

/* Zero-initialize it, and add files with ARENA_PUSH. */
struct tree {
    struct arena arena;
    struct tree_file *files;
    size_t count;
    size_t top_length; /* of the folders that all names start with, slash included */
    struct file_uses uses;
    bool input_given; /* the caller sets it for each problem: programs have an input to read */
    size_t token_count;
};

#define AUTO_TREE SCOPED(tree_free)

/* Only programs, headers and Makefiles need their data. It fails if they are too much to read; then
 * no file is known to use another, and some may be known only by their names. */
bool tree_read(struct tree *tree, struct error *err);
/* Whether the file has the function that the problem calls. The signature may be NULL. */
bool tree_file_has_function(const struct tree_file *file, const struct signature *signature);
/* Whether the text of the file matches one of the patterns. */
bool tree_file_matches(const struct tree_file *file, const char *const *patterns);
void tree_free(struct tree *tree);
