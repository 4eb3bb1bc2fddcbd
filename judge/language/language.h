/* The language table: built-in rows, extended by languages.yaml in host_config_dir(). Rows live as
 * long as the process. Everything here is thread-safe. */
#pragma once

#include "model/source.h"

/* The rows for programs that are run as they are: machine code, and text with a #! line. */
#define LANGUAGE_BINARY "binary"
#define LANGUAGE_SCRIPT "script"

struct language {
    const char *id; /* "c", "cpp", "python", "pypy", "java", "javascript", "rust", "go", "binary" */
    const char *name;              /* for people */
    const char *const *aliases;    /* NULL-ended; other judges' names for it, such as "python3" */
    const char *const *extensions; /* NULL-ended, with the dot */
    const char *hello;             /* prints the sum of two integers on stdin; may be NULL */
    /* Allowances: a limit becomes limit * factor + extra. */
    double time_factor, memory_factor;
    int64_t time_extra_ms, memory_extra_bytes;
    const struct recipe *recipe; /* how to build and run it; private to this folder */
};

/* Every row, NULL-ended. NULL if the user's table has a mistake. */
const struct language *const *language_table(struct error *err);
/* By id or alias in any letter case, with or without a version after it, as in "cpp17". An unknown
 * name is FAULT_REQUEST and lists the known. */
const struct language *language_find(const char *name, struct error *err);
/* By content for an executable, else by extension. FAULT_REQUEST if nothing fits. */
const struct language *language_detect(const struct source *source, struct error *err);

struct toolchain_info {
    const char *path;       /* the compiler or interpreter; "" if the language needs none */
    const char *version;    /* one line */
    struct digest identity; /* changes when the toolchain or the language's row does */
};

/* Finds the toolchain, once. A missing one is FAULT_JUDGE and says what to install. */
const struct toolchain_info *language_toolchain(const struct language *language, struct error *err);
