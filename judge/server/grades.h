/* The gradebook of all that a store holds.
 *
 * The attempts that have a result are kept between reads, summed up in a gradebook of their own, so
 * a read costs by the cells and by what is new, not by the submissions ever made. Every read asks
 * the store what is new, so it is never behind, whoever wrote. After a rejudge, or when the list of
 * problems changes, all attempts are read again. Thread-safe. */
#pragma once

#include "course/gradebook.h"
#include "store/store.h"

struct grades;

struct grades *grades_new(struct store *store); /* borrows the store, and reads nothing yet */
void grades_release(struct grades **grades);    /* for SCOPED */

/* A finished gradebook, which the caller releases. It has every user, and a column for each problem
 * that has submissions. `problem` is an id, or NULL for all. */
enum store_status grades_read(struct grades *grades, const char *problem, struct gradebook **book,
                              struct error *err);
