/* What a row's `prepare` command makes once for many compiles or runs, such as a precompiled header
 * or a class-data archive. It is made from the table alone, so no submission can affect another
 * through it. */
#pragma once

#include "base/files/cache.h"
#include "language/build/layout.h"
#include "language/toolchain/toolchain.h"

/* Opens it if it suits this layout, making it if need be and allowed. False means: compile without
 * it. */
bool prepared_open(const struct recipe *recipe, const struct toolchain *toolchain,
                   const struct layout *layout, bool skip_preparing, struct cache_entry *entry);
/* Likewise if the row's runs use it, and then gives the layout the variables for such runs.
 * Otherwise the entry stays closed. */
void prepared_open_for_runs(const struct recipe *recipe, const struct toolchain *toolchain,
                            struct layout *layout, bool skip_preparing, struct cache_entry *entry);
