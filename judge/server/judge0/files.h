/* The archive in `additional_files`. */
#pragma once

#include "model/request.h"

#define JUDGE0_MAX_UNPACKED_BYTES (10 * MIB)

/* Adds its files under their own names. Unlike an upload, it is taken whole or not at all, as the
 * program may need any of them. Errors are FAULT_REQUEST unless the judge failed. */
bool judge0_unpack(struct bytes archive, struct source *files, struct error *err);
