/* The rules of trees and graphs. A value here has a row per edge: its two ends, perhaps a weight.
 */
#pragma once

#include "input/spec/instance.h"
#include "input/spec/shape.h"

/* Checks the graph's rules. Every end must already be a valid vertex. On failure *row is the edge
 * at fault, or value->rows if no single edge is. */
bool edges_check(const struct value *value, int64_t vertices, size_t *row, struct error *err);
/* Changes as few edges as it can so that the rules hold. False if they cannot. */
bool edges_conform(struct value *value, const struct shape *shape);
/* Removes `count` vertices from number `first` on, and renumbers the later ones. Their edges go
 * with them; or, with `contract`, each is merged into a neighbour, which keeps what was connected.
 */
void edges_remove_vertices(struct value *value, int64_t first, int64_t count, bool contract);
