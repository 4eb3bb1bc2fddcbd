/* The tests of the validator and of the checker, which only `verify` runs. */
#include "problem/formats/polygon/package.h"

/* NULL if the file is missing, which is warned of. */
static const char *find_file(struct polygon_package *package, const struct xml_node *testset,
                             const char *pattern, size_t number)
{
    struct error err;
    const char *name = polygon_test_file(package, testset, pattern, number, &err);
    const char *path = polygon_find(package, name);
    if (!name)
        problem_warn(package->problem, "%s", err.message);
    else if (!path)
        polygon_warn(package, testset, "%s is missing, so that test is not used", name);
    return path;
}

static void add(struct problem *problem, const char *kind, size_t number, struct self_test self)
{
    self.test.name = arena_printf(&problem->arena, "%s test %zu", kind, number);
    *ARENA_PUSH(&problem->arena, problem->self_tests, problem->self_test_count) = self;
}

static void read_validator_tests(struct polygon_package *package, const struct xml_node *testset)
{
    size_t number = 0;
    XML_EACH (node, xml_child(testset, "tests"), "test") {
        struct self_test self = {.valid = xml_attribute_is(node, "verdict", "valid")};
        self.test.input_path = find_file(package, testset, "input-path-pattern", ++number);
        self.test.validator_args = polygon_group_args(package, xml_attribute(node, "testset"),
                                                      xml_attribute(node, "group"));
        /* All validators run together, and what is valid for one need not be for the others. */
        if (self.test.input_path && (!self.valid || package->problem->validator_count == 1))
            add(package->problem, "validator", number, self);
    }
}

static void read_checker_tests(struct polygon_package *package, const struct xml_node *testset)
{
    size_t number = 0;
    XML_EACH (node, xml_child(testset, "tests"), "test") {
        struct self_test self = {.valid = xml_attribute_is(node, "verdict", "ok"),
                                 .any_input = true};
        number++;
        if (!self.valid && !xml_attribute_is(node, "verdict", "wrong-answer") &&
            !xml_attribute_is(node, "verdict", "presentation-error"))
            continue;
        self.test.input_path = find_file(package, testset, "input-path-pattern", number);
        self.test.answer_path = find_file(package, testset, "answer-path-pattern", number);
        self.output_path = find_file(package, testset, "output-path-pattern", number);
        if (self.test.input_path && self.test.answer_path && self.output_path)
            add(package->problem, "checker", number, self);
    }
}

bool polygon_read_self_tests(struct polygon_package *package, struct error *err)
{
    (void)err;
    for (const struct xml_node *node = polygon_first_validator(package); node;
         node = xml_next(node))
        if (polygon_program(package, node).path)
            read_validator_tests(package, xml_child(node, "testset"));
    if (!package->problem->interactor.path)
        read_checker_tests(package, xml_child(xml_child(package->assets, "checker"), "testset"));
    return true;
}
