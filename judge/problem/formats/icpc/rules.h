/* submissions/submissions.yaml: what is known of the examples, and demanded of them, by pattern. */
#pragma once

#include "problem/formats/icpc/package.h"

/* Our verdicts that count as the format's WA and RTE. It has no MLE, which other judges report as a
 * crash, and no OLE, which they report as either. */
#define ICPC_WA "WA", "OLE"
#define ICPC_RTE "RE", "MLE", "OLE"

/* Gives an example its rules: `usual`, which its folder implies, unless the file has other demands
 * under that folder's name, and those of every other pattern that matches. `file` may be NULL. */
bool rules_apply(struct package *package, const struct yaml_node *file, struct example_rule usual,
                 struct example *example, struct error *err);
/* Checks the shape of the file, and warns of patterns that match none of the problem's examples. */
bool rules_check(struct package *package, const struct yaml_node *file, struct error *err);
/* Whether the file calls the example a model solution. */
bool rules_name_as_model(const struct yaml_node *file, const struct example *example);
