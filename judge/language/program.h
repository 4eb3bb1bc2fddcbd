/* Builds a source in the sandbox, through the compile cache, and runs what comes out. */
#pragma once

#include "language/language.h"
#include "model/submission.h"
#include "sandbox/sandbox.h"

struct signature;

/* What a request adds to the build of its submission: see model/request.h. It borrows them. */
struct build_extras {
    const char *const *args; /* for the compiler; NULL if there are none */
    struct source files;     /* put beside the sources, but not counted among them */
    const char *script;      /* one of those, which bash runs in place of the compiler; or NULL */
    bool keeps_name;
};

struct build_request {
    const struct source *source;
    size_t included_count; /* how many of its last files the problem added to a submission */
    const struct language *language; /* NULL to detect it */
    const char *entry;               /* the main file or class of several; NULL to find it */
    const char *makefile; /* the file to build with, if the language has a `make_script`; or NULL */
    const struct signature *signature; /* the problem's, or NULL */
    enum program_style style;
    const char *encoding; /* of source text that is not UTF-8; NULL for the default */
    /* A problem's own program. A folder may then hold `build` and `run` scripts. */
    bool allow_scripts;
    bool sanitized; /* with the sanitizers; only if language_has_sanitizers */
    /* What the row's `prepare` makes for runs is used if it is cached, but is not made. */
    bool skip_preparing;
    const struct source *headers;  /* on the include path, such as testlib.h; or NULL */
    int64_t time_ms, memory_bytes; /* for the compiler; 0 for the defaults */
    struct build_extras extras;
};

enum build_outcome {
    BUILD_OK,
    BUILD_REJECTED, /* the source's fault: see the output */
    BUILD_FAILED,   /* not the source's fault, such as a missing toolchain: see err */
};

/* What a program's driver reads. */
enum driver_input {
    DRIVER_NONE, /* it is a whole program */
    DRIVER_TEXT,
    DRIVER_ENCODED,
};

struct program; /* immutable, so threads may share it */

/* Thread-safe. Appends the compiler's diagnostics to `output`, bounded, warnings included. */
enum build_outcome program_build(const struct build_request *request, struct program **built,
                                 struct buffer *output, struct error *err);
void program_free(struct program *program); /* takes NULL; close its cells first */

/* Whether its compiler can be given a request's arguments. */
bool language_takes_compile_args(const struct language *language);
/* Whether a folder has its own `build` or `run` script. */
bool program_has_scripts(const struct source *source);
/* What would run the source. NULL if the language is NULL, or if its toolchain or the interpreter
 * that a script names is not installed. */
const struct toolchain_info *program_toolchain(const struct source *source,
                                               const struct language *language, struct error *why);

const struct language *program_language(const struct program *program);
enum driver_input program_driver_input(const struct program *program);
/* The submitter's own files as text, under the names that they gave. None for an executable. */
const struct source *program_source(const struct program *program);
/* Adds the files that its build left, but for clutter. FAULT_REQUEST if they are too many. */
bool program_load_files(const struct program *program, struct source *files, struct error *err);
/* Hands over the same program built with the sanitizers. Call it before sharing the program. */
void program_set_sanitized(struct program *program, struct program *sanitized);
const struct program *program_sanitized(const struct program *program); /* or NULL */
/* Changes with the source, driver, flags and toolchain. */
const struct digest *program_digest(const struct program *program);
/* Whether its files in the cache have stayed as they were when program_build gave it. */
bool program_intact(const struct program *program);

/* A cell that sees this program and its toolchain. */
struct sandbox *program_open_cell(const struct program *program, struct error *err);
/* sandbox_start, where request->argv holds only the program's own arguments, or is NULL. Adds the
 * language's command and environment, sizes its heap and stack from the limits, and raises
 * the task limit to what its runtime needs. Allowances are the caller's to apply. */
bool program_start(const struct program *program, struct sandbox *cell,
                   const struct sandbox_request *request, struct error *err);
/* Whether such a run is forked from the language's launcher. If not, `why` has the reason, which is
 * empty for a language that has no launcher. */
bool program_starts_warm(const struct program *program, const struct sandbox_request *request,
                         struct error *why);
/* Whether a failed run shows the runtime's own report that its heap, or a single request for
 * memory, exceeded the limit. */
bool program_ran_out_of_memory(const struct program *program, const struct sandbox_result *result);
/* Rewrites a run's stderr so that it names the files as their author did. */
void program_restore_names(const struct program *program, struct buffer *text);
