/* Names for the submitters' pages that Linux, macOS and Windows all take and tell apart. */
#pragma once

#include "base/strlist.h"

#define FEEDBACK_EXTENSION ".html"

/* Adds a file name for each of the submitters, who must all differ. It is SUBMITTER.html where that
 * is safe and like no other. Otherwise it is a safe form of the name, "~" and a digest of the exact
 * name, so it does not depend on the order of the submitters. */
void feedback_file_names(const struct strlist *submitters, struct strlist *names);
