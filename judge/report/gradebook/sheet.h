/* A grade sheet: submitters by problems. Only a summary of each result is in memory. The rest waits
 * in a spool, from which reports read one result at a time. */
#pragma once

#include "base/files/spool.h"
#include "base/formats/json.h"
#include "base/hash.h"
#include "model/result.h"
#include "problem/problem.h"

struct sheet_mark {
    enum verdict verdict;
    double score;
    size_t passed;      /* tests */
    bool judge_failed;  /* on any test, even if another decided the verdict */
    struct span stored; /* the whole result; identical sources share it */
};

struct sheet_entry {
    size_t row, problem;
    const char *const *paths; /* the program's, then those of files built with it; NULL-ended */
    struct digest likeness;   /* equal for identical sources */
    bool cached;              /* graded by an earlier run */
    struct sheet_mark mark;
    size_t twins; /* from 1, its set of identical sources; or 0 */
};

struct sheet_row {
    const char *submitter;
    const struct sheet_entry **cells; /* by problem; NULL where nothing was graded */
    double total;
};

struct sheet_column {
    const struct problem *problem;
    size_t graded, accepted, judge_errors;
    double score_sum;
};

struct sheet_twins {
    const struct sheet_entry **entries; /* two or more, of one problem */
    size_t count;
};

struct sheet_skipped {
    const char *path, *reason;
};

struct sheet {
    struct arena arena;
    struct spool spool;
    const char *title;
    struct sheet_column *columns;
    struct sheet_row *rows;
    struct sheet_entry *entries;
    struct sheet_twins *twins;
    struct sheet_skipped *skipped;
    size_t column_count, row_count, entry_count, twins_count, skipped_count;
    size_t rival_count; /* of the skipped: files that lost to another of the same submitter */
    size_t cached_count, judge_failures;
};

/* Borrows the problems. */
struct sheet *sheet_new(const char *input, struct problem *const *problems, size_t count,
                        struct error *err);
void sheet_release(struct sheet **sheet); /* for SCOPED */

/* Stores a result, given also as its JSON document, and sums it up. Thread-safe. */
bool sheet_keep(struct sheet *sheet, const struct result *result, const struct buffer *text,
                struct sheet_mark *mark, struct error *err);

/* These copy what they are given. Entries come in the order of their rows. */
void sheet_add_row(struct sheet *sheet, const char *submitter);
void sheet_add_entry(struct sheet *sheet, const struct sheet_entry *entry);
void sheet_add_skipped(struct sheet *sheet, const char *path, const char *reason);
/* Works out the cells, the totals and the twins, once everything is added. */
void sheet_finish(struct sheet *sheet);

/* An entry's whole result, as the document of `judge run` or as a struct. */
json_t *sheet_document(const struct sheet *sheet, const struct sheet_entry *entry,
                       struct error *err);
bool sheet_result(const struct sheet *sheet, const struct sheet_entry *entry, struct result *result,
                  struct error *err);
/* Why a result is not AC, in one line; "" if it is. The caller frees. */
char *sheet_cause(const struct result *result);
