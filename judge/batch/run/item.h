/* One pick on its way to a result. A job reads its files for each step and keeps none of them. */
#pragma once

#include "batch/discover/plan.h"
#include "grade/grade.h"
#include "report/gradebook/sheet.h"

struct batch_item {
    const struct pick *pick;
    struct grader *grader;
    const struct digest *context; /* see result_cache.h */
    struct digest key;            /* jobs with the same key have the same result */
    struct digest likeness;       /* the same for sources that differ only in how they were saved */
    char *refusal;                /* why there is nothing to grade, or NULL */
    bool done, cached;
    struct sheet_mark mark;
};

/* What all jobs of a batch share. */
struct workshop {
    const struct inventory *inventory;
    const struct language *language; /* the one that was asked for, or NULL */
    enum program_style style;
    struct sheet *sheet;
};

/* Each is thread-safe for different jobs, and false only if the batch cannot go on. A fault of the
 * submission's becomes its refusal. */
bool job_identify(struct batch_item *job, const struct workshop *shop, struct error *err);
/* Takes the result from the cache if it is there. */
bool job_recall(struct batch_item *job, const struct workshop *shop, struct error *err);
bool job_grade(struct batch_item *job, const struct workshop *shop,
               const struct grade_options *options, struct error *err);
