/* The answer of an interactive test whose checker compares two logs. For this folder only. */
#pragma once

#include "grade/run/actor.h"

/* Lets the reference talk with the interactor, and gives the log that the interactor wrote. -1 if
 * either failed, or the reference was rejected. */
int reference_log(struct trial *trial, struct actor *reference, int input_fd, struct error *err);
