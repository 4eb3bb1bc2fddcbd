/* A program that asks for more memory than the host has is refused by the kernel, and crashes
 * having used none. These find the evidence of that. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool overcommit_refuses(int64_t bytes, bool no_reserve);
/* The size of an executable's static data, if that is more than the kernel grants; otherwise 0. */
int64_t overcommit_refused_image(int dir, const char *path);
