/* A program together with its cell, and the inside of a trial. For this folder only. */
#pragma once

#include "grade/run/trial.h"

#include <bsd/sys/queue.h>

struct actor {
    const struct problem_program *spec; /* NULL for the submission */
    const char *role;                   /* "checker", "reference", ... */
    const struct program *program;
    struct sandbox *cell; /* opened at the first run, and again after a failure */
    LIST_ENTRY(actor) link;
};

/* What the trials of one submission have learnt about its timeouts. */
struct timeout_history {
    const struct test_case *_Atomic confirmed; /* the first test known to need too much CPU time */
    atomic_bool overturned; /* some test that had timed out met its limit when run alone */
};

struct trial {
    struct grader *grader;
    const struct problem *problem;
    struct actor submission;
    LIST_HEAD(, actor) helpers;      /* the most recently used first */
    struct timeout_history *history; /* or NULL */
    struct trial *sanitized;         /* for checking memory; NULL until that is needed */
};

/* The actor for one of the problem's programs, built if need be. */
struct actor *trial_actor(struct trial *trial, const struct problem_program *spec, const char *role,
                          struct error *err);
/* The limits for the problem's own programs. */
struct sandbox_limits trial_helper_limits(const struct trial *trial);

bool actor_start(struct actor *actor, const struct sandbox_request *request, struct error *err);
bool actor_wait(struct actor *actor, struct sandbox_result *run, struct error *err);
/* Starts and waits, holding the timing lock in shared mode. */
bool actor_run(struct actor *actor, const struct sandbox_request *request,
               struct sandbox_result *run, struct error *err);
/* Says how a problem's program failed. What it printed follows the first line. Yields false. */
bool actor_failed(const struct actor *actor, const struct sandbox_result *run,
                  const struct sandbox_limits *limits, struct error *err);
/* The same for a program that should have exited with this code. */
bool actor_failed_expecting(int exit_code, const struct actor *actor,
                            const struct sandbox_result *run, const struct sandbox_limits *limits,
                            struct error *err);
/* A file that the last run left, up to 64 KiB of it. False if there is none. */
bool actor_read_file(struct actor *actor, const char *name, struct buffer *text);

/* Files to put in a working folder; it owns their descriptors. Zero-initialize it. */
struct file_set {
    struct sandbox_file *files;
    size_t count;
};

/* Adds a copy of the descriptor; -1 for a folder. */
void file_set_add(struct file_set *set, const char *name, int fd);
/* Adds everything in a host folder, under a prefix that is "" or ends in a slash. */
bool file_set_add_tree(struct file_set *set, const char *prefix, const char *dir,
                       struct error *err);
/* Leaves out a file whose name is taken. */
bool file_set_add_source(struct file_set *set, const struct source *source, struct error *err);
void file_set_free(struct file_set *set);
