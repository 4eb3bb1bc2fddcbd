/* The gradebook: a row per submitter and a column per problem, worked out from attempts by the
 * rules in docs/gradebook.md. `judge batch` and the server both get their grades from here.
 *
 * Add problems, people and attempts in any order, but a problem before the attempts at it, and then
 * finish. A cell keeps only the attempt that counts, so memory grows with the cells and not with
 * the attempts. Nothing here reads a file, a database or the clock. Every string is copied. */
#pragma once

#include "base/memory.h"
#include "course/scoring.h"

/* One submitter's attempts at one problem. */
struct gradebook_cell {
    struct attempt counted; /* the best of them */
    double score, points;   /* of the counted attempt, as in scoring.h; NAN for none */
    size_t attempt_count;
    int64_t *judge_errors; /* the ids of those on which the judge failed, counted or not */
    size_t judge_error_count;
};

struct gradebook_row {
    const char *submitter;
    const char *display_name; /* or NULL */
    const char *note;         /* such as why nothing was graded; or NULL. It names no one else */
    bool staff;
    struct gradebook_cell **cells; /* by column; NULL where there is no attempt */
    size_t attempt_count, judge_error_count;
    double total; /* of the points */
    size_t solved;
    int64_t reached_at; /* when the last attempt that adds to the total was submitted */
    size_t rank;        /* from 1; shared by those who tie */
};

struct gradebook_column {
    const char *problem;
    enum objective objective;
    size_t judged;                 /* cells that have a verdict */
    size_t accepted, judge_errors; /* of those, the ones with AC and the ones with JE */
    double mean_score;             /* NAN if there is nothing to take the mean of */
};

struct gradebook {
    struct arena arena;
    struct gradebook_column *columns; /* in the order in which they were added */
    struct gradebook_row *rows;       /* once finished, in natural order of submitter */
    size_t column_count, row_count;
    const struct gradebook_row **ranking; /* all rows, by rank and then by submitter */
    size_t judge_error_count;             /* attempts */
    double mean_total;
    struct json_t *column_index, *row_index; /* private: hash tables from names to places */
};

struct gradebook *gradebook_new(void);
void gradebook_release(struct gradebook **book); /* for SCOPED */

void gradebook_add_problem(struct gradebook *book, const char *problem, enum objective objective);
bool gradebook_has_problem(const struct gradebook *book, const char *problem);
/* Gives someone a row even if they attempt nothing. Staff have one only if they attempt something.
 * `display_name` may be NULL. */
void gradebook_add_person(struct gradebook *book, const char *submitter, const char *display_name,
                          bool staff);
/* Adds the submitter if they are new. A row's notes are joined with semicolons. */
void gradebook_add_note(struct gradebook *book, const char *submitter, const char *note);
/* Adds the submitter if they are new. Ignores an attempt at a problem that was not added. */
void gradebook_add_attempt(struct gradebook *book, const struct attempt *attempt);
/* The same as adding every attempt that `other` was given, at a cost for each of its cells. A
 * problem that is in both must have the same objective. */
void gradebook_add_attempts_of(struct gradebook *book, const struct gradebook *other);
/* Works out points, totals, means and ranks. Call it once, and add nothing after it. */
void gradebook_finish(struct gradebook *book);
