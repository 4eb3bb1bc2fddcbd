/* tests: folders, tests written in the file, and tests that a generator prints. */
#include "problem/formats/native/sections.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "input/signature.h"
#include "problem/cases/test_folder.h"
#include "problem/cases/test_name.h"
#include "problem/formats/loader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = TEST_FOLDER_MAX_FILES / 2, MAX_GENERATED = 10000 };
/* The sandbox takes a command of a bounded size, of which the language needs a part. */
enum { MAX_ARGS = 1000, MAX_ARGS_BYTES = 64 * KIB };

static const char *const keys[] = {
    "name",         "sample",    "input",         "input_file", "answer", "output",
    "answer_file",  "generator", "seed",          "count",      "args",   "files",
    "expect_files", "exit_code", "ignore_output", "returns",    NULL,
};

struct numbering {
    size_t written, generated;
};

/* Adds a missing last line feed, since `input: 1 2` means a whole line. */
static bool read_text(struct problem *problem, const struct yaml_node *node, const char **text,
                      struct error *err)
{
    if (!yaml_string(node, text, err))
        return false;
    if (node && **text && !text_ends_with(*text, "\n"))
        *text = arena_printf(&problem->arena, "%s\n", *text);
    return true;
}

static bool read_file(struct problem *problem, const struct yaml_node *node, const char **path,
                      struct error *err)
{
    if (!native_read_path(problem, node, path, err))
        return false;
    if (!node)
        return true;
    if (!file_is_regular(*path))
        return yaml_fail(node, err, "%s is not a file", *path);
    return true;
}

/* The one key of several that the map has; NULL if it has none. */
static bool only_one_of(const struct yaml_node *map, const char *const *choices, const char **key,
                        struct error *err)
{
    const struct yaml_node *value;
    for (*key = NULL; *choices; choices++) {
        if (*key && !native_get_either(map, *key, *choices, &value, err))
            return false;
        if (yaml_get(map, *choices))
            *key = *choices;
    }
    return true;
}

static bool read_input(struct problem *problem, const struct yaml_node *map, struct test_case *test,
                       struct error *err)
{
    const char *const choices[] = {"input", "input_file", "generator",
                                   problem->signature ? "args" : NULL, NULL};
    const char *key;
    if (!only_one_of(map, choices, &key, err))
        return false;
    if (problem->signature && yaml_get(map, "args"))
        return native_read_call_input(problem, yaml_get(map, "args"), &test->input_text, err);
    if (!key) {
        test->input_text = "";
        return true;
    }
    if (!yaml_get(map, "generator")) {
        if (!read_text(problem, yaml_get(map, "input"), &test->input_text, err))
            return false;
        return read_file(problem, yaml_get(map, "input_file"), &test->input_path, err);
    }
    struct problem_program *generator = arena_calloc(&problem->arena, 1, sizeof *generator);
    test->generator = generator;
    return native_read_generator(problem, yaml_get(map, key), generator, err);
}

static bool read_args(struct problem *problem, const struct yaml_node *node, struct test_case *test,
                      struct error *err)
{
    if (!node || problem->signature)
        return true;
    if (strpbrk(node->text, "\"'"))
        return yaml_fail(node, err,
                         "no shell reads these arguments, so quotes would be passed on; "
                         "write a list, as in [-n, two words]");
    if (!native_read_args(problem, node, &test->args, err))
        return false;
    size_t count = 0, bytes = 0;
    for (; test->args[count]; count++)
        bytes += strlen(test->args[count]) + 1;
    if (count > MAX_ARGS || bytes > MAX_ARGS_BYTES)
        return yaml_fail(node, err, "a test has at most %d arguments, of 64 KiB in all", MAX_ARGS);
    return true;
}

/* What a test expects besides its answer. */
static bool read_expectations(struct problem *problem, const struct yaml_node *map,
                              struct test_case *test, struct error *err)
{
    static const char *const expectations[] = {"expect_files", "exit_code", "ignore_output", NULL};
    for (const char *const *key = expectations; *key; key++)
        if (yaml_get(map, *key) && (problem->interactor.path || problem->passes > 1))
            return yaml_fail(yaml_get(map, *key), err,
                             "an interactive or multi-pass problem cannot have \"%s\"", *key);
    int64_t exit_code = 0;
    if (!yaml_integer(yaml_get(map, "exit_code"), 0, 255, &exit_code, err))
        return false;
    test->exit_code = (int)exit_code;
    if (!yaml_bool(yaml_get(map, "ignore_output"), &test->ignore_output, err))
        return false;
    return native_read_working_files(problem, yaml_get(map, "expect_files"), problem->output_name,
                                     &test->expected_files, err);
}

static bool read_answer(struct problem *problem, const struct yaml_node *map,
                        struct test_case *test, struct error *err)
{
    static const char *const choices[] = {"answer", "output", "answer_file", "returns", NULL};
    const char *key;
    if (!only_one_of(map, choices, &key, err))
        return false;
    if (key && test->ignore_output)
        return yaml_fail(yaml_get(map, key), err, "a test that ignores the output has no answer");
    if (yaml_get(map, "returns"))
        return native_read_call_answer(problem, yaml_get(map, key), &test->answer_text, err);
    test->plain_text =
        key && problem->signature && problem->signature->quotes && !yaml_get(map, "args");
    if (yaml_get(map, "answer_file"))
        return read_file(problem, yaml_get(map, key), &test->answer_path, err);
    if (key)
        return read_text(problem, yaml_get(map, key), &test->answer_text, err);
    bool reference_answers =
        problem->reference.path && !problem->interactor.path && problem->passes == 1;
    if (reference_answers && !test->ignore_output)
        return true;
    test->answer_text = "";
    if (test->expected_files || yaml_get(map, "exit_code")) {
        if (problem->checker_count == 0 && !yaml_get(map, "ignore_output"))
            test->ignore_output = true;
    } else if (test->ignore_output) {
        return yaml_fail(map, err,
                         "a test that ignores the output needs \"expect_files\" or \"exit_code\"");
    }
    if (test->ignore_output || problem->checker_count > 0 || problem->interactor.path)
        return true;
    test->answer_text = NULL;
    if (problem->answers_optional)
        return true;
    return yaml_fail(map, err, "this test has no \"%s\", and there is no reference to make one",
                     problem->signature && yaml_get(map, "args") ? "returns" : "answer");
}

static bool read_series(const struct yaml_node *map, const struct test_case *test, int64_t *seed,
                        int64_t *count, struct error *err)
{
    const struct yaml_node *seed_node = yaml_get(map, "seed"), *count_node = yaml_get(map, "count");
    const struct yaml_node *any = count_node ? count_node : seed_node;
    if (!any)
        return true;
    if (!test->generator || test->generator->fixed)
        return yaml_fail(any, err, "\"seed\" and \"count\" need a generator that takes a seed");
    if (!yaml_integer(seed_node, 0, INT64_MAX - MAX_GENERATED, seed, err))
        return false;
    if (!yaml_integer(count_node, 1, MAX_GENERATED, count, err))
        return false;
    if (*count > 1 && (test->answer_path || (test->answer_text && *test->answer_text)))
        return yaml_fail(any, err, "one answer cannot serve several generated tests");
    return true;
}

static const char *name_test(struct problem *problem, const struct test_case *test,
                             const char *given, int64_t place_in_series,
                             struct numbering *numbering)
{
    struct arena *arena = &problem->arena;
    if (given)
        return place_in_series ? arena_printf(arena, "%s/%lld", given, (long long)place_in_series)
                               : given;
    return test->generator ? arena_printf(arena, "generated/%zu", ++numbering->generated)
                           : arena_printf(arena, "inline/%zu", ++numbering->written);
}

static bool is_only_labelled(const struct yaml_node *map)
{
    for (size_t i = 0; i < map->count; i++)
        if (!yaml_key_is(map->keys[i]->text, "name") && !yaml_key_is(map->keys[i]->text, "sample"))
            return false;
    return true;
}

static bool read_written(struct problem *problem, const struct yaml_node *map,
                         struct numbering *numbering, struct error *err)
{
    const struct yaml_node *name_node = yaml_get(map, "name");
    struct test_case test = {0};
    const char *name = NULL;
    int64_t seed = 1, count = 1;
    if (!yaml_check_keys(map, keys, err))
        return false;
    if (is_only_labelled(map))
        return yaml_fail(map, err, "this test gives nothing and expects nothing");
    if (!yaml_string(name_node, &name, err))
        return false;
    if (!read_input(problem, map, &test, err))
        return false;
    if (!read_args(problem, yaml_get(map, "args"), &test, err))
        return false;
    if (!native_read_working_files(problem, yaml_get(map, "files"), problem->input_name,
                                   &test.files, err))
        return false;
    if (!read_expectations(problem, map, &test, err))
        return false;
    if (!read_answer(problem, map, &test, err))
        return false;
    if (!read_series(map, &test, &seed, &count, err))
        return false;
    if (name && (!*name || strlen(name) > 200 || strchr(name, '\n')))
        return yaml_fail(name_node, err, "the name of a test is one line of 1 to 200 bytes");
    test.sample = name && test_name_is_sample(name);
    if (!yaml_bool(yaml_get(map, "sample"), &test.sample, err))
        return false;
    for (int64_t i = 0; i < count; i++) {
        test.name = name_test(problem, &test, name, count > 1 ? i + 1 : 0, numbering);
        test.seed = test.generator ? (uint64_t)(seed + i) : 0;
        *loader_add_test(problem) = test;
    }
    return true;
}

/* New secret tests go in the last folder that is not one of samples, under secret/ unless the
 * folder has that name itself. */
static void note_secret_dir(struct problem *problem, const struct test_folder *folder)
{
    struct arena *arena = &problem->arena;
    const char *name = path_basename(folder->path), *prefix = folder->prefix;
    if (test_name_is_sample(name))
        return;
    if (strcasecmp(name, "secret") == 0) {
        problem->secret_dir = arena_strdup(arena, folder->path);
        problem->secret_prefix = prefix ? arena_printf(arena, "%s/", prefix) : "";
        return;
    }
    AUTO_FREE char *found = loader_find(folder->path, "secret");
    const char *below = found ? path_basename(found) : "secret";
    problem->secret_dir = arena_printf(arena, "%s/%s", folder->path, below);
    problem->secret_prefix =
        arena_printf(arena, "%s%s%s/", prefix ? prefix : "", prefix ? "/" : "", below);
}

static bool read_folder(struct problem *problem, const struct yaml_node *node, bool prefixed,
                        struct error *err)
{
    struct test_folder folder = {.own = true};
    bool found = native_read_path(problem, node, &folder.path, err);
    if (!found && !(problem->tests_to_come && *node->text))
        return false;
    AUTO_FREE char *to_come = found ? NULL : path_join(problem->dir, node->text);
    if (to_come)
        folder.path = to_come;
    const char *prefix = loader_name(problem, path_basename(folder.path));
    folder.prefix = prefixed ? prefix : NULL;
    note_secret_dir(problem, &folder);
    if (found && !test_folder_add(problem, &folder, err))
        return yaml_fail(node, err, "%s", err->message);
    return true;
}

/* The first of these folders that exists; else those of the samples and secret tests. */
static bool find_tests(struct problem *problem, struct error *err)
{
    static const struct {
        const char *name;
        bool holds_all;
    } places[] = {{"tests", true}, {"testdata", true}, {"sample", false}, {"secret", false}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        AUTO_FREE char *path = loader_find(problem->dir, places[i].name);
        if (!path)
            continue;
        struct test_folder folder = {path, places[i].holds_all ? NULL : places[i].name, true};
        note_secret_dir(problem, &folder);
        if (!test_folder_add(problem, &folder, err))
            return false;
        if (places[i].holds_all)
            break;
    }
    if (!problem->secret_dir) {
        /* Making tests/ would hide the folder sample/. */
        AUTO_FREE char *samples = loader_find(problem->dir, "sample");
        AUTO_FREE char *path = path_join(problem->dir, samples ? "secret" : "tests");
        note_secret_dir(problem, &(struct test_folder){path, samples ? "secret" : NULL});
    }
    return true;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_names(const struct problem *problem, const struct yaml_node *node,
                        struct error *err)
{
    AUTO_FREE const char **names = xcalloc(problem->test_count + 1, sizeof *names);
    for (size_t i = 0; i < problem->test_count; i++)
        names[i] = problem->tests[i].name;
    qsort(names, problem->test_count, sizeof *names, by_text);
    for (size_t i = 1; i < problem->test_count; i++)
        if (strcmp(names[i - 1], names[i]) == 0)
            return yaml_fail(node, err, "two tests are named \"%s\"", names[i]);
    return true;
}

bool native_read_tests(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *node = yaml_get(file, "tests");
    if (!node) {
        if (!native_owns_dir(problem))
            return true;
        return find_tests(problem, err);
    }
    size_t count = native_item_count(node), folders = 0;
    for (size_t i = 0; i < count; i++)
        folders += native_item(node, i)->kind != YAML_MAP;

    struct numbering numbering = {0};
    for (size_t i = 0; i < count; i++) {
        const struct yaml_node *item = native_item(node, i);
        bool read;
        if (item->kind == YAML_MAP)
            read = read_written(problem, item, &numbering, err);
        else
            read = read_folder(problem, item, folders > 1, err);
        if (!read)
            return false;
        if (problem->test_count > MAX_TESTS)
            return yaml_fail(item, err, "a problem has at most %d tests", MAX_TESTS);
    }
    return check_names(problem, node, err);
}
