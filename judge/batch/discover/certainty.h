/* Tells a submitter who has no program from the class's own files and folders, by where the
 * programs' paths name their submitters and by what those names are like. */
#pragma once

#include "batch/discover/path_parts.h"

/* Sets `certainty` in the attribution of each path. */
void certainty_set(const struct named_path *paths, size_t count);
