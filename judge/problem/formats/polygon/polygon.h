/* A package of Codeforces' Polygon, standard or full, which problem.xml describes. */
#pragma once

#include "problem/problem.h"

#define POLYGON_FILE "problem.xml"

bool polygon_recognizes(const char *path);
bool polygon_load(struct problem *problem, struct error *err);
