/* What a row's `prepare` command makes once for many compiles, such as a precompiled header. It is
 * made from the table alone, so no submission can affect another through it. */
#pragma once

#include "base/files/cache.h"
#include "language/build/layout.h"
#include "language/toolchain/toolchain.h"

/* Opens it if it suits this layout, making it if need be. False means: compile without it. */
bool prepared_open(const struct recipe *recipe, const struct toolchain *toolchain,
                   const struct layout *layout, struct cache_entry *entry);
