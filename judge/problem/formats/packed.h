/* A problem folder of any format that comes as an archive. It is unpacked once, into the cache. */
#pragma once

#include "problem/problem.h"

bool packed_recognizes(const char *path);
bool packed_load(struct problem *problem, struct error *err);
