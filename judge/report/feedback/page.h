/* A submitter's own page. Nothing in it comes from another row of the gradebook, and its results
 * are redacted as the server's are. assets/feedback.js describes the data. */
#pragma once

#include "report/gradebook/report.h"

struct feedback_pages {
    const struct grade_report *report; /* borrowed; it must have its problems */
    json_t *skipped;                   /* for each submitter, their files that were not graded */
};

struct feedback_pages feedback_pages_of(const struct grade_report *report);
void feedback_pages_free(struct feedback_pages *pages);

/* Appends the page of a row. False if one of its results cannot be read. */
bool feedback_page_write(const struct feedback_pages *pages, size_t row, struct buffer *page,
                         struct error *err);
