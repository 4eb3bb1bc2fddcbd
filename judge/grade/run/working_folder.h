/* What a solution, be it the submission or the reference, finds in its working folder and must
 * leave there. For grade/ only. A test may be NULL. */
#pragma once

#include "grade/run/actor.h"

/* Adds the files that a test gives. */
bool working_folder_add_test(struct file_set *files, const struct test_case *test,
                             struct error *err);
/* Adds the input if the problem wants it in a file. Returns what goes on standard input, or -1. */
int working_folder_add_input(struct file_set *files, const struct problem *problem, int input_fd);

/* These read the folder of the actor's last run, which must have had keep_if_used. */
/* Sets *fd to a copy of the problem's output file, or to -1 if the run left no regular file of that
 * name. In a test that expects the program to fail, a missing file counts as an empty one. */
bool working_folder_copy_output(const struct problem *problem, const struct test_case *test,
                                struct actor *actor, int *fd, struct error *err);
/* If a file that the test expects is missing or differs, makes the result a WA about that file.
 * Otherwise it leaves the result alone. */
bool working_folder_check(const struct problem *problem, const struct test_case *test,
                          struct actor *actor, struct test_result *result, struct error *err);
/* Makes the result a WA for a file that was not written. */
void working_folder_reject_missing(const char *name, int expected_fd, struct test_result *result);
/* Adds the names of the first few files that the run made and wrote something to, apart from those
 * that it was meant to. */
void working_folder_find_strays(const struct problem *problem, const struct test_case *test,
                                struct actor *actor, const struct file_set *given,
                                struct strlist *names);

/* Copies a file that the last run left. One that is not there gives an empty copy if it may be
 * missing, and else -1. */
bool working_folder_copy(struct actor *actor, const char *name, bool may_be_missing, int *fd,
                         struct error *err);
