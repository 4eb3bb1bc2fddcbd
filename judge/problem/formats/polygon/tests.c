/* The tests of the testset: stored, or made by a generator's command. */
#include "problem/formats/polygon/package.h"

#include "base/files/file.h"

#include <string.h>

/* A search keeps a cell open for each of its generators. */
enum { MAX_SEARCH_COMMANDS = 6, MAX_GENERATORS = 200 };

struct test_reader {
    struct polygon_package *package;
    struct problem_program *generators; /* the executables that the package has */
    size_t generator_count;
};

/* Splits at blanks, except between quotes. */
static void split_command(const char *command, struct strlist *words)
{
    while (*(command += strspn(command, " \t"))) {
        AUTO_BUFFER struct buffer word = {0};
        for (bool quoted = false; *command && (quoted || !strchr(" \t", *command)); command++) {
            if (*command == '"')
                quoted = !quoted;
            else
                buffer_putc(&word, *command);
        }
        strlist_add(words, buffer_text(&word));
    }
}

static bool list_generators(struct test_reader *reader, struct error *err)
{
    struct polygon_package *package = reader->package;
    struct arena *arena = &package->problem->arena;
    XML_EACH (node, xml_child(xml_child(package->root, "files"), "executables"), "executable") {
        if (reader->generator_count == MAX_GENERATORS)
            return xml_fail(node, err, "a package may have at most %d executables", MAX_GENERATORS);
        struct problem_program program = polygon_program(package, node);
        program.fixed = true;
        if (program.path)
            *ARENA_PUSH(arena, reader->generators, reader->generator_count) = program;
    }
    return true;
}

/* A command names its generator without the extension, as a rule. */
static const struct problem_program *find_generator(const struct test_reader *reader,
                                                    const char *name)
{
    AUTO_FREE char *stem = path_stem(name);
    const char *wanted = strcasecmp(path_extension(name), ".exe") == 0 ? stem : name;
    for (size_t i = 0; i < reader->generator_count; i++) {
        const char *file = path_basename(reader->generators[i].path);
        AUTO_FREE char *own = path_stem(file);
        if (strcasecmp(own, wanted) == 0 || strcasecmp(file, wanted) == 0)
            return &reader->generators[i];
    }
    return NULL;
}

/* Sets the generator, if the test has a command and the package has that program. */
static bool read_command(struct test_reader *reader, const struct xml_node *node,
                         struct test_case *test, struct error *err)
{
    const char *command = xml_attribute(node, "cmd");
    AUTO_STRLIST struct strlist words = {0};
    split_command(command ? command : "", &words);
    if (words.count == 0)
        return true;
    test->generator = find_generator(reader, words.items[0]);
    test->generator_args = strlist_to_arena(&words, &reader->package->problem->arena) + 1;
    const char *file = test->generated_file = xml_attribute(node, "from-file");
    const char *objection = file ? path_objection(file) : NULL;
    if (objection)
        return xml_fail(node, err, "the from-file \"%.100s\" %s", file, objection);
    return true;
}

static bool has_search_command(const struct problem *problem, const struct test_case *test,
                               bool any_args)
{
    AUTO_FREE char *args = vector_join(test->generator_args, " ");
    for (size_t i = 0; i < problem->generator_count; i++) {
        AUTO_FREE char *known = vector_join(problem->generators[i].args, " ");
        if (problem->generators[i].path == test->generator->path &&
            (any_args || strcmp(known, args) == 0))
            return true;
    }
    return false;
}

/* testlib seeds a generator from all its arguments, so one more gives another input of the same
 * kind. Early tests tend to be small, which suits a search; each generator gets a turn first. */
static void choose_search_commands(struct problem *problem)
{
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < problem->test_count; i++) {
            const struct test_case *test = &problem->tests[i];
            if (!test->generator || test->generated_file ||
                problem->generator_count == MAX_SEARCH_COMMANDS ||
                has_search_command(problem, test, round == 0))
                continue;
            *ARENA_PUSH(&problem->arena, problem->generators, problem->generator_count) =
                (struct problem_program){test->generator->path, test->generator->language,
                                         .args = test->generator_args, .seed_last = true};
        }
    }
}

static bool find_files(struct polygon_package *package, const struct xml_node *node, size_t number,
                       struct test_case *test, struct error *err)
{
    const struct xml_node *testset = package->testset, *place = node ? node : testset;
    const char *input = polygon_test_file(package, testset, "input-path-pattern", number, err);
    if (!input)
        return false;
    const char *answer = polygon_test_file(package, testset, "answer-path-pattern", number, err);
    if (!answer)
        return false;
    test->input_path = polygon_find(package, input);
    if (!test->input_path && !test->generator && xml_attribute(node, "cmd"))
        return xml_fail(place, err, "test %zu has no file %s, and no generator for \"%.100s\"",
                        number, input, xml_attribute(node, "cmd"));
    if (!test->input_path && !test->generator)
        return xml_fail(place, err, "test %zu has no file %s", number, input);
    /* A generator may print another input here than the one that a stored answer is for. */
    if (test->input_path)
        test->answer_path = polygon_find(package, answer);
    const struct problem *problem = package->problem;
    if (!test->answer_path && !problem->reference.path && problem->checker_count > 0)
        return xml_fail(place, err,
                        "test %zu has no answer: that needs the files %s and %s, or a solution "
                        "with the tag \"main\"",
                        number, input, answer);
    return true;
}

static bool read_test(struct test_reader *reader, const struct xml_node *node, struct error *err)
{
    struct polygon_package *package = reader->package;
    struct problem *problem = package->problem;
    struct test_case *test = loader_add_test(problem);
    test->name = arena_printf(&problem->arena, "%zu", problem->test_count);
    test->sample = xml_attribute_is(node, "sample", "true");
    test->validator_args = polygon_group_args(package, xml_attribute(package->testset, "name"),
                                              xml_attribute(node, "group"));
    /* A testlib too old to know these would take them for the name of a report. */
    if (package->checker_asks_group)
        test->checker_args = test->validator_args;
    return read_command(reader, node, test, err) &&
           find_files(package, node, problem->test_count, test, err);
}

bool polygon_read_tests(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    struct test_reader reader = {package};
    const struct xml_node *list = xml_child(package->testset, "tests");
    int64_t count = 0, listed = 0;
    if (!polygon_count(package->testset, "test-count", 1, POLYGON_MAX_TESTS, &count, err))
        return false;
    XML_EACH (node, list, "test")
        listed++;
    if (listed > 0 && listed != count)
        return xml_fail(list, err, "<test-count> is %lld, but <tests> lists %lld", (long long)count,
                        (long long)listed);
    if (!list_generators(&reader, err))
        return false;
    for (const struct xml_node *node = xml_child(list, "test"); count-- > 0; node = xml_next(node))
        if (!read_test(&reader, node, err))
            return false;
    choose_search_commands(problem);
    for (struct test_case *test = problem->tests; test < problem->tests + problem->test_count;
         test++) {
        if (!test->input_path)
            continue;
        test->generator = NULL;
        test->generator_args = NULL;
        test->generated_file = NULL;
    }
    return true;
}
