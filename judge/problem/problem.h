/* The one problem model that every format loads into. Everything in it lives in its arena. Paths
 * are absolute. String vectors are NULL-ended, and NULL counts as empty. Loading runs nothing. */
#pragma once

#include "base/files/cache.h"
#include "base/memory.h"
#include "base/strlist.h"
#include "compare/compare.h"
#include "problem/convention.h"

struct problem_program {
    const char *path; /* a source, an executable or a folder; NULL if there is no such program */
    const char *language; /* NULL to detect it */
    const char *entry;    /* NULL to find it */
    enum convention convention;
    const char *const *args; /* always given, after those of the convention */
    bool fixed;              /* a generator that takes no seed and prints one input */
    bool optional;           /* a validator that is left out where its language is not installed */
    bool seed_last;          /* a generator whose seed follows `args` */
};

/* A file in the submission's working folder. A list of them ends with a NULL name, and NULL counts
 * as an empty list. */
struct working_file {
    const char *name; /* relative, and never leaving the folder */
    const char *text;
};

struct test_case {
    const char *name; /* unique, such as "sample/1" */
    bool sample;      /* public: shown in statements and in feedback */
    /* The input is a file, text from the problem file, or what a generator prints for a seed. */
    const char *input_path, *input_text;
    const struct problem_program *generator;
    uint64_t seed;
    const char *const *generator_args; /* after the generator's own */
    const char *generated_file;        /* the input, if the generator writes it and prints none */
    /* With neither, the reference gives the answer. */
    const char *answer_path, *answer_text;
    const char *const *args;         /* for the submission */
    const char *const *checker_args; /* for the checker or interactor; else ICPC comparison flags */
    const char *const *validator_args;           /* for the input validators */
    const char *const *const *args_by_validator; /* or else a vector for each validator */
    const char *files_dir;            /* copied into the submission's working folder; or NULL */
    const struct working_file *files; /* put there too */
    const struct working_file *expected_files; /* must be there after the run */
    int exit_code;                             /* with which the submission must end */
    bool ignore_output;                        /* there is no answer, and any output will do */
    bool plain_text; /* it is judged as if no other test were written as a function's values */
    /* What a statement shows of a sample in place of its input and answer; or NULL. */
    const char *shown_input_path, *shown_answer_path;
};

enum verdict_rule { RULE_FIRST_ERROR, RULE_WORST_ERROR, RULE_ALWAYS_ACCEPT };
enum score_rule { SCORE_SUM, SCORE_AVERAGE, SCORE_MIN, SCORE_MAX, SCORE_ALL_OR_NOTHING };

struct group_member {
    const struct test_group *group; /* or NULL for a test */
    size_t test;                    /* index into problem->tests */
    bool has_points;                /* then the test is worth `points`, not the accept_score */
    double points;
};

/* A node of the tree by which test results become the overall verdict and score. */
struct test_group {
    const char *name;
    struct group_member *members; /* in order */
    size_t member_count;
    bool stop_on_reject; /* members after the first rejected one do not count */
    enum verdict_rule verdict_rule;
    enum score_rule score_rule;
    bool accept_if_any;  /* accepted if any member is */
    bool ignored;        /* is run, but counts for neither the verdict nor the score above it */
    bool unscored;       /* counts for the verdict above it, not for the score */
    double accept_score; /* of each accepted test directly in it, unless the checker gives one */
    double reject_score; /* of each rejected one */
    bool checker_score_capped; /* a checker's score outside 0..accept_score is an error */
    double max_score; /* what SCORE_ALL_OR_NOTHING earns, and the most there is; or INFINITY */
    double min_score; /* the least there is; read only where problem->minimize */
    const char *const *require_pass; /* names of earlier groups; it scores 0 unless all are AC */
    bool custom_scorer;              /* problem->scorer decides, in place of the rules */
    const char *const *scorer_args;
    /* Only a native problem file sets these two. */
    const char *const *patterns;    /* for the names of its tests */
    const struct input_spec *input; /* the description as this group narrows it, or NULL */
};

/* A demand on the results of some tests of an example. All tests are run to check it. */
struct example_rule {
    const char *scope;            /* for people, such as "secret/large"; NULL for all tests */
    const bool *tests;            /* for each test, whether the rule is about it; NULL for all */
    const char *const *permitted; /* every test earns one of these; NULL for no demand */
    const char *const *required;  /* some test earns one of these; NULL for no demand */
    const char *message;          /* the checker says this of some test; or NULL */
    bool has_score;
    const char *const *groups; /* whose scores are meant; NULL for the overall score */
    double min_score, max_score;
    bool must_fit, must_time_out; /* whether the tests must fit in the time limit, or exceed it */
};

/* A submission that comes with the problem, and what it must earn. Verdicts are spelled as in
 * results: "AC", "WA", "TLE", "MLE", "OLE", "RE", "CE". */
struct example {
    const char *name;     /* such as "wrong_answer/greedy.py" */
    const char *expected; /* for people: a verdict, or a word such as "rejected" */
    struct problem_program program;
    const char *const *required; /* one of these; NULL for no demand */
    struct example_rule *rules;
    size_t rule_count;
    bool partial;         /* must fall short of the best score */
    bool sets_time_limit; /* it must fit in a derived time limit; its rules may say on what */
};

/* A case that tries the problem's own validators and checkers, and no submission. */
struct self_test {
    struct test_case test;
    const char *output_path; /* for the checker; NULL if it is the input that is tried */
    bool valid;              /* whether that must be accepted */
    bool any_input;          /* the input beside an output need not be valid */
};

struct statement {
    const char *language; /* "en", "ko" */
    const char *title;    /* in that language, or NULL */
    /* The next three are UTF-8, and any of the next five may be NULL. */
    const char *markdown;
    const char *tex;      /* shown if there is no Markdown */
    const char *appendix; /* Markdown that follows the TeX or stands beside the PDF */
    const char *pdf_path;
    const char *path; /* of the text that is shown, else of the PDF */
};

enum { DEFAULT_HELPER_TIME_MS = 30000 };

struct problem_limits {
    int64_t time_ms; /* CPU time per test; 0 if it is to be derived from the examples */
    int64_t memory_bytes, output_bytes, file_bytes;
    int threads;
    bool processes;
    bool allowances;      /* slower languages get their extra time and memory */
    int64_t source_bytes; /* for source text; 0 for no limit of the problem's own */
    int64_t compile_time_ms, compile_memory_bytes; /* 0 for the defaults */
    int64_t helper_time_ms, helper_memory_bytes;   /* checkers, validators, generators, graders */
    /* A derived limit is the least multiple of the step that is at least factor * slowest run. */
    double derived_factor;
    int64_t derived_step_ms;
    double timeout_factor; /* times the limit that a TLE example should need; or 0 */
};

struct problem_constant {
    const char *name, *value; /* {{name}} in the problem's programs and examples becomes value */
};

/* A row of the table in formats/format.c. */
struct problem_format {
    const char *name;          /* as JSON gives it, such as "icpc-legacy" */
    bool exact_test_files;     /* tests are used byte for byte, with any BOM or CR */
    bool reference_is_example; /* the loader takes the reference from among the examples */
    /* An interactive test's answer, if none is stored, is the log that the interactor writes when
     * it talks with the reference. */
    bool reference_interacts;
};

struct problem {
    struct arena arena;
    struct cache_entry unpacked;       /* keeps the files of a problem that came as an archive */
    struct cache_entry unpacked_tests; /* and those of an archive given to problem_use_tests */
    const char *id, *title;
    const char *const *aliases;
    const struct problem_format *format;
    const char *encoding;  /* of its text and submissions where not UTF-8; NULL for the default */
    const char *path;      /* what was loaded: a file, folder or archive; NULL if nothing was */
    const char *dir;       /* its folder */
    const char *copy_root; /* see problem_load_copy; or NULL */
    const char **named_paths; /* the files and folders that it names, as it names them */
    size_t named_path_count;
    struct statement *statements;
    size_t statement_count;
    struct problem_limits limits;
    const char *const *languages; /* those allowed; NULL for all */
    /* A row, such as "pypy", to use in place of the language that it implements; or NULL. */
    const char *preferred_language;
    bool check_memory;  /* a memory error or a leak fails a test */
    bool full_feedback; /* a server may show secret tests */

    /* The files in its working folder that a solution reads and writes, in place of standard input
     * and standard output. Either may be NULL. */
    const char *input_name, *output_name;

    struct test_case *tests;
    size_t test_count;
    /* The folder, perhaps not made yet, from which a native problem would read new secret tests,
     * and the folders that their names would start with, or "". NULL if it reads no such folder. */
    const char *secret_dir, *secret_prefix;
    bool tests_to_come;    /* see problem_open_unfinished */
    bool answers_optional; /* see problem_overrides */
    /* If NULL, the first failure gives the verdict, and the score is the share of
     * tests accepted. */
    const struct test_group *root;
    /* Those of a native problem file, in its order. One that has no tests yet is not under the
     * root, whose max_score still includes its points. */
    const struct test_group *groups;
    size_t group_count;
    bool scored;   /* the root's score is the result's */
    bool minimize; /* a lower score is better */

    struct comparison comparison;     /* used when there is no checker or interactor */
    struct problem_program *checkers; /* all must accept */
    size_t checker_count;
    struct problem_program interactor;
    bool needs_interactor; /* it is interactive, even if it has no interactor yet */
    int passes;            /* the most runs per test of a multi-pass problem; otherwise 1 */
    bool checker_scores;   /* an accepting checker must give a score */
    bool checker_percent;  /* testlib's points are a percentage of the test's */
    bool checker_trims; /* checkers get output and answer without whitespace at the ends of lines */
    struct problem_program scorer; /* gives a group its verdict and score: an ICPC "grader" */

    struct problem_program reference;
    struct problem_program *generators;
    size_t generator_count;
    struct problem_program *validators; /* all must accept */
    size_t validator_count;
    const struct input_spec *input;    /* the input's description, or NULL */
    const struct signature *signature; /* for function-style submissions, or NULL */
    /* In place of `input`, the YAML of a description that is only a guess; or NULL. No input is
     * held to it, and a search that uses it says that it is assumed. */
    const char *draft_input;
    const struct input_spec *draft_spec; /* that text, parsed */

    const char *include_dir;  /* its LANGUAGE/ or default/ is copied over a submission; or NULL */
    const char *testlib_path; /* the user's testlib.h, or NULL if none was found */
    /* Paths of files that the problem's own programs may include, import or open by name. */
    const char *const *resources;
    struct problem_constant *constants;
    size_t constant_count;
    struct example *examples;
    size_t example_count;
    struct self_test *self_tests;
    size_t self_test_count;
    /* The problem as it was before problem_use_tests, or NULL. A time limit is derived on it. */
    const struct problem *with_own_tests;
    const char **warnings; /* what was left unused while loading */
    size_t warning_count;
};

/* A problem with the default limits and comparison and nothing else. */
struct problem *problem_new(const char *id);
void problem_free(struct problem *problem);     /* takes NULL */
void problem_release(struct problem **problem); /* for SCOPED */
void problem_warn(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the text with each {{name}} of a constant replaced by its value. */
void problem_fill_constants(const struct problem *problem, const char *text, struct buffer *out);

/* Whether a test is no more than an input and its answer: it gives no arguments or files, and
 * expects nothing else. */
bool test_is_only_input(const struct test_case *test);
/* The problem's signature as it applies to a test, which may be NULL. NULL if it has none. */
const struct signature *problem_test_signature(const struct problem *problem,
                                               const struct test_case *test);
/* Adds what a test gives and expects besides its input, answer, arguments and files_dir. It adds
 * nothing for a test that has none of that. */
void test_hash_extras(const struct test_case *test, struct hash *hash);
/* The command line that a test's arguments make, for people; NULL if it has none. `more` follow
 * them, and either may be NULL. The caller frees it. */
char *test_command(const struct test_case *test, const char *const *more);

/* Whether one of the group's patterns matches the name of a test. */
bool test_group_takes(const struct test_group *group, const char *name);
/* Whether an input fits the narrowed description of each group that takes a test of this name. */
bool problem_groups_accept(const struct problem *problem, const char *name,
                           const struct buffer *input, struct error *err);
/* Says which points cannot be earned because their groups have no tests; NULL if there are none.
 * The caller frees it. */
char *problem_describe_empty_groups(const struct problem *problem);

/* Whether the problem's format takes the reference from among the examples, and did so here. */
bool problem_reference_is_example(const struct problem *problem);

/* False if the problem is interactive but has no interactor, so that no output can be judged. */
bool problem_check_interactor(const struct problem *problem, struct error *err);

/* Whether a missing answer is made by letting the reference talk with the interactor. */
bool problem_reference_interacts(const struct problem *problem);

/* Whether a checker or the interactor has a convention in which what it prints is for staff. */
bool problem_has_private_log(const struct problem *problem);

/* Whether two ids or aliases are equal but for letter case and how their accents are composed. */
bool problem_same_name(const char *a, const char *b);
/* Whether the name is the problem's id or one of its aliases, in any letter case. */
bool problem_answers_to(const struct problem *problem, const char *name);
/* The statement in a language ("ko", or a locale such as "ko_KR.UTF-8"), else in English, else the
 * first. NULL if there is none. */
const struct statement *problem_statement(const struct problem *problem, const char *language);

/* What the caller says of a problem that is to be loaded. A member left at zero says nothing. */
struct problem_overrides {
    const char *encoding; /* in place of the problem's own */
    /* The absolute path of a reference for a problem that has none, with which its tests need no
     * answers. */
    const char *reference;
    bool tests_to_come; /* see problem_open_unfinished */
    /* For a caller that grades nobody by the tests: one that nothing can answer is no error. */
    bool answers_optional;
};

/* Loads a problem file, folder or archive of any format. */
struct problem *problem_load(const char *path, struct error *err);
/* The same with overrides, which may be NULL. */
struct problem *problem_load_with(const char *path, const struct problem_overrides *overrides,
                                  struct error *err);
/* Loads the problem at `path` on some machine from a copy, in which each of its problem_paths()
 * lies under `root`. Absolute paths in the problem lead there too. */
struct problem *problem_load_copy(const char *root, const char *path, struct error *err);
/* Loads by path, or by id or alias in any letter case from the folders of $JUDGE_PROBLEMS and the
 * bundled problems. `overrides` may be NULL. */
struct problem *problem_open(const char *name, const struct problem_overrides *overrides,
                             struct error *err);
/* These two are for a caller that is about to write tests and grades nobody: a folder of tests may
 * be missing or empty, and a test in no group is no error. */
struct problem *problem_open_unfinished(const char *name, const char *encoding, struct error *err);
struct problem *problem_load_unfinished(const char *path, const char *encoding, struct error *err);
/* Replaces the problem's tests and groups with those of a folder or archive, as `--tests` takes it.
 * Set any reference first: without one, an input with no answer is left out with a warning. */
bool problem_use_tests(struct problem *problem, const char *path, struct error *err);
/* Covers all that can change a result: tests, limits, programs, rules. Not where the files lie. */
bool problem_digest(const struct problem *problem, struct digest *digest, struct error *err);
/* Adds the files and folders whose content problem_digest reads. */
void problem_digested_paths(const struct problem *problem, struct strlist *paths);
/* Adds the names of the input and output files, and nothing for a problem that has neither. */
void problem_hash_io(const struct problem *problem, struct hash *hash);
/* Adds every file and folder that the problem draws on, leaving out those inside another. */
void problem_paths(const struct problem *problem, struct strlist *paths);
/* NULL if no test has that name. */
const struct test_case *problem_find_test(const struct problem *problem, const char *name);
