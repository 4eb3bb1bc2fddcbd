/* Function-style submissions: telling one from a whole program, and writing its driver. */
#pragma once

#include "language/table/recipe.h"

/* Has a copy of a submission that lines were put before, for the compiler to quote from. */
#define DRIVER_ORIGINAL_DIR "judge-original"

enum driver_need {
    DRIVER_NO_FUNCTION,
    DRIVER_WHOLE_PROGRAM, /* it has the function, but reads the input and prints by itself */
    DRIVER_NEEDED,
};

enum driver_need driver_need(const struct recipe *recipe, const struct signature *signature,
                             const char *text);
bool driver_reads_input(const struct recipe *recipe, const char *text);
/* Fills in a template that is for people to read. NULL for NULL. The caller frees it. */
char *driver_render(const struct recipe *recipe, const struct signature *signature,
                    const char *template);
/* Appends the driver to the file named `main`, which has the function, or adds it beside that. */
void driver_add(const struct language *language, const struct signature *signature,
                const char *main, struct source *files);
