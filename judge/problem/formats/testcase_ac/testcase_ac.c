#include "problem/formats/testcase_ac/testcase_ac.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/foreign.h"
#include "problem/formats/format.h"
#include "problem/formats/loader.h"
#include "problem/formats/other_judges.h"

#include <fnmatch.h>
#include <string.h>

/* Tests per generator. There are usually few, since some inputs take seconds each. A folder with a
 * `rejected` program gets all the seeds that the site tries, as it may fail on only one of them. */
enum { SEEDS = 20, SITE_SEEDS = 100 };

enum testcase_ac_role {
    ROLE_UNKNOWN,
    ROLE_OTHER, /* known, and read by its name */
    ROLE_CORRECT,
    ROLE_REJECTED,
    ROLE_GENERATOR,
    ROLE_SINGLEGEN,
    ROLE_VALIDATOR,
    ROLE_CHECKER,
    ROLE_SAMPLE,
    ROLE_INPUT,
};

struct folder {
    struct problem *problem;
    struct strlist names;
    const struct yaml_node *metadata; /* or NULL */
    bool special, output_only, has_rejected;
};

static const char *const keys[] = {
    "title",   "externalLink", "timeLimitMs", "memoryLimitMb", "isSpecialJudge", "outputOnly",
    "authors", "codes",        NULL,
};

/* The first that fits decides. */
static const struct {
    const char *pattern;
    enum testcase_ac_role role;
} roles[] = {
    {"metadata.yaml", ROLE_OTHER},
    {"description.md", ROLE_OTHER},
    {"testlib.h", ROLE_OTHER},
    {"*.out", ROLE_OTHER},
    {"*.out.*", ROLE_OTHER},
    {"validator.cpp", ROLE_VALIDATOR},
    {"checker.cpp", ROLE_CHECKER},
    {"correct[._]*", ROLE_CORRECT},
    {"rejected[._]*", ROLE_REJECTED},
    {"generator[._]*", ROLE_GENERATOR},
    {"singlegen[._]*", ROLE_SINGLEGEN},
    {"sample*.in*", ROLE_SAMPLE},
    {"testcase*", ROLE_INPUT},
    {"*.in*", ROLE_INPUT},
};

static enum testcase_ac_role role_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (fnmatch(roles[i].pattern, name, FNM_CASEFOLD) == 0)
            return roles[i].role;
    return ROLE_UNKNOWN;
}

static bool has_site_metadata(const char *dir)
{
    AUTO_ARENA struct arena arena = {0};
    AUTO_FREE char *path = path_join(dir, "metadata.yaml");
    struct error ignored;
    const struct yaml_node *file = yaml_load_file(&arena, path, &ignored);
    return yaml_get(file, "timeLimitMs") || yaml_get(file, "externalLink");
}

bool testcase_ac_recognizes(const char *path)
{
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored;
    bool has_correct = false, has_more = false;
    if (!foreign_list(path, &names, &ignored))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        enum testcase_ac_role role = role_of(names.items[i]);
        has_correct = has_correct || role == ROLE_CORRECT;
        has_more = has_more || (role != ROLE_CORRECT && role != ROLE_UNKNOWN);
    }
    return (has_correct && has_more) || has_site_metadata(path);
}

static bool read_metadata(struct folder *folder, struct error *err)
{
    struct problem *problem = folder->problem;
    struct problem_limits *limits = &problem->limits;
    const char *path = foreign_find(problem, problem->dir, "metadata.yaml");
    limits->time_ms = 2000;
    limits->memory_bytes = 256 * MIB;
    if (path && !(folder->metadata = loader_load_yaml(problem, path, err)))
        return false;
    const struct yaml_node *file = folder->metadata;
    if (!foreign_check_keys(problem, file, keys, err))
        return false;
    if (!yaml_string(foreign_get(file, "title"), &problem->title, err))
        return false;
    if (!foreign_amount(foreign_get(file, "timeLimitMs"), 1, FOREIGN_MAX_MS, &limits->time_ms, err))
        return false;
    if (!foreign_amount(foreign_get(file, "memoryLimitMb"), MIB, FOREIGN_MAX_BYTES,
                        &limits->memory_bytes, err))
        return false;
    if (!yaml_bool(foreign_get(file, "isSpecialJudge"), &folder->special, err))
        return false;
    return yaml_bool(foreign_get(file, "outputOnly"), &folder->output_only, err);
}

static bool read_statement(struct problem *problem, struct error *err)
{
    const char *path = foreign_find(problem, problem->dir, "description.md");
    if (!path)
        return true;
    return loader_read_statement(problem, "ko", path, err);
}

static const char *path_in(struct problem *problem, const char *name)
{
    return arena_printf(&problem->arena, "%s/%s", problem->dir, name);
}

static void add_example(struct problem *problem, struct problem_program program, bool correct)
{
    static const char *const accepted[] = {"AC", NULL};
    static const char *const failures[] = {"WA", "TLE", "MLE", "OLE", "RE", NULL};
    *loader_add_example(problem) =
        (struct example){loader_name(problem, path_basename(program.path)),
                         correct ? "AC" : "rejected", program, correct ? accepted : failures};
}

static bool add_program(struct folder *folder, const char *name, struct error *err)
{
    struct problem *problem = folder->problem;
    struct arena *arena = &problem->arena;
    enum testcase_ac_role role = role_of(name);
    if (role != ROLE_OTHER && role != ROLE_UNKNOWN &&
        loader_skips_build_output(problem, problem->dir, name))
        return true;
    struct problem_program program = {path_in(problem, name), .fixed = role == ROLE_SINGLEGEN};
    if (!yaml_string(foreign_get(yaml_get(folder->metadata, "codes"), name), &program.language,
                     err))
        return false;
    if (role == ROLE_VALIDATOR || role == ROLE_CHECKER)
        program.convention = CONVENTION_TESTLIB;

    folder->has_rejected = folder->has_rejected || role == ROLE_REJECTED;
    if (role == ROLE_CORRECT || role == ROLE_REJECTED)
        add_example(problem, program, role == ROLE_CORRECT);
    else if (role == ROLE_CHECKER)
        *ARENA_PUSH(arena, problem->checkers, problem->checker_count) = program;
    else if (role == ROLE_VALIDATOR && !folder->output_only)
        *ARENA_PUSH(arena, problem->validators, problem->validator_count) = program;
    else if ((role == ROLE_GENERATOR || role == ROLE_SINGLEGEN) && !folder->output_only)
        *ARENA_PUSH(arena, problem->generators, problem->generator_count) = program;
    else if (role == ROLE_UNKNOWN)
        problem_warn(problem, "%s is not used: its name gives it no role", program.path);
    return true;
}

/* The first `correct` program, but one in C# or Kotlin only if there is no other, since few
 * machines have their compilers. The language table is not asked, because a problem must load alike
 * on every machine that grades it. */
static void choose_reference(struct problem *problem)
{
    for (size_t i = problem->example_count; i-- > 0;) {
        const struct problem_program *program = &problem->examples[i].program;
        bool common = !vector_contains(WORDS(".cs", ".kt"), path_extension(program->path));
        if (role_of(path_basename(program->path)) == ROLE_CORRECT &&
            (common || !problem->reference.path))
            problem->reference = *program;
    }
}

static bool read_programs(struct folder *folder, struct error *err)
{
    struct problem *problem = folder->problem;
    for (size_t i = 0; i < folder->names.count; i++)
        if (!add_program(folder, folder->names.items[i], err))
            return false;
    choose_reference(problem);
    if (!problem->reference.path)
        problem_warn(problem,
                     "%s: has no reference program, such as correct.cpp, so only tests with a "
                     "stored answer are used",
                     problem->dir);
    if (folder->special && problem->checker_count == 0)
        return error_set(err, FAULT_PROBLEM,
                         "%s: has several right answers (isSpecialJudge), but no checker.cpp to "
                         "tell them",
                         problem->dir);
    return true;
}

/* With no reference, a test needs an answer of its own. */
static void add_test(struct problem *problem, struct test_case test)
{
    if (test.answer_path || problem->reference.path)
        *loader_add_test(problem) = test;
}

static void add_stored(struct folder *folder, enum testcase_ac_role role)
{
    struct problem *problem = folder->problem;
    for (size_t i = 0; i < folder->names.count; i++) {
        const char *name = folder->names.items[i], *extension = strcasestr(name, ".in");
        if (role_of(name) != role)
            continue;
        AUTO_FREE char *answer = extension ? xasprintf("%.*s.out%s", (int)(extension - name), name,
                                                       extension + strlen(".in"))
                                           : NULL;
        add_test(problem,
                 (struct test_case){
                     .name = loader_name(problem, name),
                     .sample = role == ROLE_SAMPLE,
                     .input_path = path_in(problem, name),
                     .answer_path = answer ? foreign_find(problem, problem->dir, answer) : NULL});
    }
}

static void add_generated(struct problem *problem, const struct problem_program *generator,
                          int seeds)
{
    const char *name = loader_name(problem, path_basename(generator->path));
    AUTO_FREE char *answer = xasprintf("%s.out", path_basename(generator->path));
    if (generator->fixed)
        add_test(problem,
                 (struct test_case){name, .generator = generator,
                                    .answer_path = foreign_find(problem, problem->dir, answer)});
    for (int seed = 0; seed < seeds && !generator->fixed; seed++)
        add_test(problem, (struct test_case){arena_printf(&problem->arena, "%s/%d", name, seed),
                                             .generator = generator, .seed = (uint64_t)seed});
}

static void add_tests(struct folder *folder)
{
    struct problem *problem = folder->problem;
    if (folder->output_only) {
        add_test(problem, (struct test_case){"no-input", .input_text = ""});
        return;
    }
    add_stored(folder, ROLE_SAMPLE);
    add_stored(folder, ROLE_INPUT);
    for (size_t i = 0; i < problem->generator_count; i++)
        add_generated(problem, &problem->generators[i], folder->has_rejected ? SITE_SEEDS : SEEDS);
}

/* Lists only files: a folder inside is another problem, or no part of this one. */
static bool list_files(struct folder *folder, struct error *err)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!foreign_list(folder->problem->dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!file_is_directory(path_in(folder->problem, names.items[i])))
            strlist_add(&folder->names, names.items[i]);
    return true;
}

static bool read_folder(struct folder *folder, struct error *err)
{
    if (!foreign_check_links(folder->problem->dir, err))
        return false;
    if (!list_files(folder, err))
        return false;
    if (!read_metadata(folder, err))
        return false;
    if (!read_statement(folder->problem, err))
        return false;
    if (!read_programs(folder, err))
        return false;
    add_tests(folder);
    return true;
}

bool testcase_ac_load(struct problem *problem, struct error *err)
{
    struct folder folder = {problem};
    problem->format = &problem_formats[FORMAT_TESTCASE_AC];
    problem->comparison.gap_sensitive = true;
    problem->checker_trims = true;
    other_judge_warn_of_folder(problem);
    bool loaded = read_folder(&folder, err);
    strlist_free(&folder.names);
    return loaded;
}
