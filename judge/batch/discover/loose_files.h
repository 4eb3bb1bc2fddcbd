/* A teacher's plot.R or collect.sh may lie beside the folder that holds a class. Taken for a
 * submission, it would make that whole folder one submitter's. */
#pragma once

#include "batch/discover/inventory.h"

/* Takes the language from each file that is in a secondary one, reads no input, and lies in a
 * folder above the one that holds all of several programs in core languages. */
void loose_files_set_aside(struct inventory *inventory);
