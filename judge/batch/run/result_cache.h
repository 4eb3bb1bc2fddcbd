/* Results kept between runs, so that a batch grades only what is left or what changed. */
#pragma once

#include "grade/grade.h"

/* Covers what the judge, the host and the problem contribute to any result. */
bool result_cache_problem_key(struct grader *grader, struct digest *problem_key, struct error *err);
/* Adds what the submission and its toolchain contribute. */
struct digest result_cache_key(const struct digest *problem_key,
                               const struct submission *submission,
                               const struct language *language);

/* Appends the document that was stored under the key, if there is one. */
bool result_cache_find(const struct digest *key, struct buffer *document);
bool result_cache_store(const struct digest *key, const struct buffer *document, struct error *err);
void result_cache_forget(const struct digest *key);
