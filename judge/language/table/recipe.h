/* What a row of the language table says about building and running. docs/language-table.md
 * describes each key. Vectors are NULL-ended, and NULL counts as empty. */
#pragma once

#include "base/formats/yaml.h"
#include "input/signature.h"
#include "language/language.h"
#include "language/source/habits.h"
#include "language/source/tokens.h"
#include "language/source/words.h"
#include "language/table/bindings.h"
#include "sandbox/sandbox.h"

struct toolchain_recipe {
    const char *const *commands;  /* names to look for on PATH, or absolute paths */
    const char *install;          /* advice for when there is none */
    const char *const *locate;    /* asks a shim where the real tool is */
    const char *locate_after;     /* the answer follows this text */
    const char *locate_append;    /* the tool's path below that answer */
    const char *const *selectors; /* variables and files by which a shim picks a version */
    const char *const *version;
    const char *const *expose; /* patterns, relative to the folder above the tool's own */
    const char *runs_on;       /* the id of a row whose toolchain this one needs too; or NULL */
    struct settings files;     /* name and text of each file that all its commands start with */
};

/* Tried after a failed compile, on top of those tried before. */
struct fallback {
    const char *const *when; /* the diagnostics hold one of these; NULL for always */
    struct settings settings;
    const char *note; /* tells the submitter how it was built, after "built"; or NULL */
    bool supersedes;  /* the earlier diagnostics were not about the source */
};

enum { MAX_FALLBACKS = 16 };

/* What --lang can select besides the row itself, such as a standard. */
struct version_recipe {
    const char *key, *name; /* the name may be NULL */
    const char *const *aliases;
    const char *const *extensions; /* of the row's files that are in this version */
    struct settings settings;
};

/* What is built once and shared by many compiles or runs, such as a precompiled header. */
struct preparation {
    const char *const *command;
    struct settings files;        /* name and text of each file that the command starts with */
    struct settings settings;     /* for a compile that uses it */
    struct settings run_settings; /* for a run that does; without any, runs do not see it */
    const char *const *starts;    /* for sources that start with one of these; NULL for all */
    const char *const *after;     /* lines that may come before that start */
    bool lazy;                    /* not made until it is wanted a second time */
    const char *const *doubts;    /* diagnostics on which the compile is repeated without it */
};

/* For languages whose programs are named after a class. */
struct class_rules {
    const char *const *keywords;
    const char *const *main;
    const char *implicit; /* names the class of a file whose main method is in none; or NULL */
};

struct driver_file {
    const char *name; /* NULL to append it to the submission */
    const char *origin;
    const char *text; /* a template */
};

struct driver_recipe {
    const char *const *defines; /* patterns: the source has the function */
    const char *const *entry;   /* it could be a whole program */
    const char *const *reads;   /* it gets its own input */
    const char *const *ignore;  /* only looks as if it did */
    const char *types[VALUE_TYPE_COUNT];
    const char *declaration, *starter; /* templates, or NULL */
    const char *prepend;               /* a template that goes before the submission; or NULL */
    const char *prepend_after;         /* the first word of a statement that must stay first */
    struct settings source_has;        /* variables for the templates, each with its patterns */
    bool encoded;                      /* it gets the arguments in the encoding, and not as text */
    struct driver_file *files;
    size_t file_count;
    struct settings settings;
};

/* A runtime's report that memory ran out: a line of stderr, and how the program then ends. */
struct memory_report {
    const char *line, *containing;
    int64_t exit_code, signal; /* 0 where it does not end that way */
};

/* How a program is built and run with the sanitizers. A row that has none has no `runtime`. */
struct sanitize_rules {
    struct settings settings;
    const char *runtime; /* the text of a source that is added, under the name {runtime} */
    const char *const *env;
    const char *install; /* advice for when the sanitizers' libraries are missing */
};

/* How to read a runtime's report of an uncaught error. The patterns are regular expressions. */
struct trace_rules {
    const char *const *places;    /* patterns whose last two groups are a file and a line */
    const char *const *causes;    /* the last group, or else the next line, says what happened */
    const char *const *libraries; /* a place whose line holds one of these is not the program's */
    bool line_first;              /* a place gives its line before its file */
    bool cause_last;              /* the innermost call comes last, and the cause after it */
};

/* A language that shares another's extensions, and is told from it by content. */
struct dialect {
    const char *of;
    /* Patterns. A source must match one of `telltales`, one of `with` if there are any, and none of
     * `unless`. */
    const char *const *telltales, *const *with, *const *unless;
    /* Without one of these, a submission is in the dialect only where that is installed. */
    const char *const *sure;
};

/* What tells the language of text that has no file name. Both are patterns. */
struct sign_rules {
    const char *const *patterns; /* each that matches counts once, */
    const char *const *needs;    /* if one of these matches too, or there are none */
};

/* How a source shows that it uses another file, whose name without its extension is {stem}. */
struct use_rules {
    const char *const *extensions; /* of the files that it can use, besides headers */
    const char *const *patterns;   /* the source matches one of these, */
    const char *const *strings;    /* or has one of these as a whole string literal, */
    bool dotted;                   /* in which the stem a.b is a/b, */
    const char *const *unless;     /* and matches none of these */
    const char *const *entry;      /* a file that matches one is a program itself, so is not used */
    const char *const *statements; /* words that start a statement in which every name is a stem */
    const char *const *includes;   /* patterns that a file's path follows */
    const char *const *folder_files; /* names of files that are used by their folder's name */
};

/* How a program of several files is told among all that was handed in, and built. */
struct project_rules {
    const char *const *entry;        /* patterns: the file has an entry point */
    const char *const *declarations; /* or else: top-level statements that start nothing */
    const char *const *unit_tests;   /* patterns */
    const char *const *never_built, *const *manifests, *const *makefiles; /* names of files */
    const char *const *output_folders;
    bool shell;                       /* its files mostly build or test the real program */
    bool linked;                      /* a source may need another that it does not name */
    bool in_working_folder;           /* a run looks for its other sources there */
    const char *const *loads_by_name; /* patterns: it may need any file near it */
    /* Patterns: it imports through its own folder, whose name is {stem}, or relative to that. */
    const char *const *package_imports, *const *relative_imports;
    struct settings nested; /* where the main file is not at the top */
    const char *make_script;
};

/* What a notebook's cells may hold besides code. Each is a text that a line starts with. */
struct notebook_rules {
    const char *const *magics;      /* the line is left out */
    const char *const *cell_magics; /* the cell is left out */
    const char *const *wrappers;    /* only this is left out */
    const char *empty_statement;    /* takes the place of an indented magic */
};

/* Which row a file goes to when several list its extension. */
enum language_claim { CLAIM_INHERITED, CLAIM_BUILT_IN, CLAIM_USER };

struct recipe {
    struct digest digest;
    int64_t order; /* the table is sorted by it */
    enum language_claim claim;
    /* Built in, but not one of the core languages. Files with its extensions often lie among the
     * sources of another language, and a user's table may have a row of its own for it. */
    bool secondary;
    const char *const *lookalikes; /* regular expressions: such a file is something else */
    const char *implements;        /* the id of another row, or NULL */
    const char *const *shebangs;
    const char *const *headers, *const *by_products; /* extensions */
    const char *const *tool_folders;
    struct use_rules uses;
    struct project_rules project;
    struct notebook_rules notebook;
    struct dialect dialect;
    struct sign_rules signs;
    struct syntax syntax;
    struct word_rules words;
    struct class_rules classes;
    struct toolchain_recipe toolchain;

    struct settings settings; /* holds `file`, `compile` and `run`, and the row's own variables */
    struct settings with_headers;     /* for a lone file that is given headers */
    struct settings replaced_by_args; /* a variable, and how the arguments start that replace it */
    const char *const *mains;         /* stems that a folder's main file usually has, best first */
    const char *const *erase; /* a comment in the first two lines is blanked if it holds one */
    const char *output;       /* the folder that the compiler fills */
    const char *const *env, *const *compile_env;
    struct fallback *fallbacks;
    size_t fallback_count;
    struct version_recipe *versions;
    size_t version_count;
    struct preparation preparation;
    struct driver_recipe driver;
    struct sandbox_launcher launcher; /* its text is NULL if every run starts cold */

    int64_t threads; /* that the runtime starts for itself */
    bool processes;
    int64_t heap_reserve_bytes; /* what the runtime takes outside its heap */
    struct memory_report *memory_reports;
    size_t memory_report_count;
    const char *const *crash_reports; /* how a line of stderr starts after an uncaught error */
    struct trace_rules trace;
    struct sanitize_rules sanitize;
    struct habits habits;
};

/* As language_table, but quicker, since it may leave out the secondary rows. */
const struct language *const *recipe_first_rows(struct error *err);
/* Reads one whole row. The language lives in the arena; NULL on failure. */
struct language *recipe_parse(const char *id, const struct yaml_node *node,
                              enum language_claim claim, bool secondary, struct arena *arena,
                              struct error *err);
/* Whether the name has one of the language's extensions. */
bool recipe_takes(const struct language *language, const char *name);
/* The row that has the best claim to a file of that name, or NULL. */
const struct language *recipe_by_extension(const char *name);
/* Whether one of a row's lists has the word, in any letter case. */
bool recipe_lists(const char *const *list, const char *word);
