/* The language table: built-in rows, extended by languages.yaml in host_config_dir(). Rows live as
 * long as the process. Everything here is thread-safe. */
#pragma once

#include "base/strlist.h"
#include "model/source.h"

/* The rows for programs that are run as they are: machine code, and text with a #! line. */
#define LANGUAGE_BINARY "binary"
#define LANGUAGE_SCRIPT "script"

struct language {
    const char *id;                /* such as "cpp" */
    const char *name;              /* for people */
    const char *const *aliases;    /* NULL-ended; other judges' names for it, such as "python3" */
    const char *const *extensions; /* NULL-ended, with the dot */
    const char *hello;             /* prints the sum of two integers on stdin; may be NULL */
    const char *highlight;         /* the type of its text for the page's editor; may be NULL */
    /* Allowances: a limit becomes limit * factor + extra. */
    double time_factor, memory_factor;
    int64_t time_extra_ms, memory_extra_bytes;
    int64_t memory_floor_bytes;  /* about what its smallest program takes; 0 if unknown */
    const struct recipe *recipe; /* how to build and run it; private to this folder */
    /* Each version of a row, such as C++20, is a language too, with the id of its row. */
    const char *version;        /* such as "20"; NULL for the row itself */
    const struct language *row; /* itself, unless it is a version */
    const struct language *versions;
    size_t version_count;
};

/* Every row, in order and NULL-ended. NULL if the user's table has a mistake. */
const struct language *const *language_table(struct error *err);
/* False if the user's table has a mistake. Quicker than language_table. */
bool language_table_check(struct error *err);
/* By id or alias in any letter case, with or without a version after it, as in "cpp17". A version
 * that the row lacks gives the row. An unknown name is FAULT_REQUEST and lists the known. */
const struct language *language_find(const char *name, struct error *err);
/* That version of the language; the language as it is if `version` is NULL or none of its row's. */
const struct language *language_in_version(const struct language *language, const char *version);
/* The version that the source's extensions tell, as .f does of Fortran; the language as it is if
 * they tell none, or if it is a version already. */
const struct language *language_for_source(const struct language *language,
                                           const struct source *source);
/* By content for an executable, else by extension. FAULT_REQUEST if nothing fits. */
const struct language *language_detect(const struct source *source, struct error *err);

/* How much pasted text looks like the language: the number of its row's signs that it shows. */
size_t language_count_signs(const struct language *language, const char *text);

/* A problem's time limit with the language's allowance. */
int64_t language_time_limit(const struct language *language, int64_t stated_ms);
/* A problem's memory limit with the language's allowance, which always covers its floor. */
int64_t language_memory_limit(const struct language *language, int64_t stated_bytes);

/* Whether the file's #! line names one of the language's interpreters. */
bool language_runs_script(const struct language *language, const struct source_file *file);
/* The secondary language whose interpreter the file's #! line names, or NULL. language_detect takes
 * such a file for a script. */
const struct language *language_of_script(const struct source_file *file);
/* Whether its id is also a name for any script, as "bash" is. */
bool language_stands_for_script(const struct language *language);

bool language_has_sanitizers(const struct language *language);
/* Whether it is built in, but not one of the core languages; see docs/languages.md. */
bool language_is_secondary(const struct language *language);

/* Both take NULL. */
bool language_is_binary(const struct language *language);
bool language_is_script(const struct language *language);
/* In any letter case, except that one listed with a capital must match exactly: ".c" is
 * not ".C". */
bool language_lists_extension(const struct language *language, const char *extension);
/* The language of which this row is another implementation, as PyPy is of Python; or NULL. */
const struct language *language_implemented_by(const struct language *language);

/* These ask whether any row says so of a file's or folder's name. */
bool language_is_header(const char *name);
bool language_is_by_product(const char *name);     /* of a compiler, such as "a.o" */
bool language_is_tool_folder(const char *name);    /* of libraries or build files, such as "venv" */
void language_tool_folders(struct strlist *names); /* adds each of them once */
/* Whether the text starts as some runtime's report of an uncaught error does. All rows are asked,
 * since a script or an executable may run on any of those runtimes. */
bool language_reports_crash(const char *line);

struct toolchain_info {
    const char *path;       /* the compiler or interpreter; "" if the language needs none */
    const char *version;    /* one line */
    struct digest identity; /* changes when the toolchain or the language's row does */
};

/* Finds the toolchain, once. A missing one is FAULT_JUDGE and says what to install. */
const struct toolchain_info *language_toolchain(const struct language *language, struct error *err);
/* The row's advice on getting the toolchain, if none of its commands is on PATH; otherwise NULL. */
const char *language_install_advice(const struct language *language);
