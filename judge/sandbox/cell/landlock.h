/* The view of a cell without namespaces, enforced by Landlock. Each run gets a domain of its own,
 * which also keeps it from tracing or inspecting any process outside. */
#pragma once

#include "sandbox/cell/cell.h"

void landlock_prepare(const struct cell *cell);
/* In the new process. It allocates nothing, and sets errno on failure. */
bool landlock_enter(void);
