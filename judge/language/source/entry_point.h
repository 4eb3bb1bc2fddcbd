/* Whether a source does anything when it is started, or only defines things for others. */
#pragma once

#include "language/table/recipe.h"

/* By the row's `project.entry` or `project.declarations`. True if the row has neither. `text` is
 * what the tokens were read from. */
bool entry_point_found(const struct recipe *recipe, const struct tokens *tokens, const char *text);
