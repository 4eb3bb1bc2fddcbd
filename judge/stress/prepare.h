/* Builds the problem's programs ahead of a search, so that compiling takes none of its budget. */
#pragma once

#include "stress/session.h"

/* A program that cannot be built is reported when it is first needed, with the input at hand. */
void stress_prepare(const struct session *session);
