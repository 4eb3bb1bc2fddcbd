/* The one way from what someone hands in to a program: archives are opened (upload.h), the files
 * are read (tree.h), and one is chosen to start from (main_file.h) with those that go with it
 * (companions.h). docs/projects.md has the rules. */
#pragma once

#include "language/program.h"
#include "language/project/tree.h"

struct project_request {
    const struct submission *submission;
    const struct signature *signature; /* the problem's, or NULL */
    const char *encoding;              /* of names that are not UTF-8; NULL for the default */
    /* Sets each file's `name_match`, and `input_given`; or NULL. */
    void (*match_names)(struct tree *tree, const void *context);
    const void *context;
    bool (*allows)(const struct language *language, const void *context); /* NULL allows all */
};

/* Zero-initialize it. */
struct project {
    const struct language *language;
    /* The main file first. It may borrow the files of the submission. */
    struct source source;
    const char *entry; /* the main file's name; NULL for a lone file, or one with no entry point */
    /* The first `certain_count` files are used for certain, and the first `possible_count` may be.
     * The rest are there for the Makefile. */
    size_t certain_count, possible_count;
    const char *makefile; /* or NULL */
    struct strlist notes; /* what was guessed or left out, a sentence each */
    bool borrowed;
    struct build_extras extras; /* set by the caller, if it has any */
};

#define AUTO_PROJECT SCOPED(project_free)

/* Thread-safe. It fails with FAULT_REQUEST where there is no program. Free it in any case. */
bool project_make(const struct project_request *request, struct project *project,
                  struct error *err);
void project_free(struct project *project);

struct project_settings {
    struct build_request request;  /* all but the files */
    const struct source *included; /* the files that the problem adds; it may have none */
    int64_t max_bytes;             /* of the submitter's files together; 0 for no limit */
};

/* Builds it with its Makefile; failing that, with all the files that it may use; failing that, with
 * those that it uses for certain. Otherwise as program_build. */
enum build_outcome project_build(const struct project *project,
                                 const struct project_settings *settings, struct program **built,
                                 struct buffer *output, struct error *err);
