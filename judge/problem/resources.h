/* The files that a problem's own programs share, such as a header, a module or a list of words. */
#pragma once

#include "model/source.h"
#include "problem/problem.h"

/* Adds the resources that the source names, itself or through another resource. A module, which is
 * one with the source's own extension that it names without that, joins the source. Any other
 * joins the headers. */
bool resources_add_named(const struct problem *problem, struct source *source,
                         struct source *headers, struct error *err);
