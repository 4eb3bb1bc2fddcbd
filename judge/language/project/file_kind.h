/* What one file of a submission is, from its name and first bytes. */
#pragma once

#include "language/language.h"

/* The language of a program, also of `sum.py.txt`; NULL for any other file. `stated` is the one
 * that the user named, or NULL: it takes the files with its extensions, with ".txt" and with none.
 * A notebook counts as Python until notebook_read tells. */
const struct language *file_kind_language(const struct source_file *file,
                                          const struct language *stated);
/* path_extension, except that both of `sum.py.txt` count. */
const char *file_kind_extension(const char *name);
/* Whether it is a source to whose name an editor or a web form added ".txt". */
bool file_kind_is_renamed(const char *name);
bool file_kind_is_header(const char *name); /* renamed or not */
bool file_kind_is_notebook(const char *name);

/* These ask whether any row of the table says so. */
bool file_kind_is_makefile(const char *name);
bool file_kind_is_manifest(const char *name);
bool file_kind_is_never_built(const char *name);
/* Whether it lies in a folder that builds fill, such as target/. */
/* A source is judged by its own language's folders, if that has any. The language may be NULL. */
bool file_kind_is_build_output(const char *path, const struct language *language);
