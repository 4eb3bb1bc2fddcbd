/* Holds problem_digest to the model. Each struct that it looks into has a list here of all its
 * members, in the order of their declaration, with another value for each and whether the digest
 * must change.
 *
 * If this file fails to compile with a missing initializer, a struct has gained a member. Add it to
 * its list, and to problem/digest.c if it can change the result of a submission. */
#include "tests/suite.h"

#include "input/input.h"
#include "input/signature.h"
#include "problem/formats/format.h"
#include "problem/problem.h"

#include <string.h>

#pragma GCC diagnostic error "-Wmissing-field-initializers"

#define COVERED true
#define IGNORED false
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A problem in which every kind of struct occurs, and whose time limit is derived. */
static struct {
    struct problem problem;
    struct problem_program checker, generator, validator;
    struct test_case test;
    struct test_group root;
    struct group_member member;
    struct example example;
    struct example_rule rule;
    struct problem_constant constant;
    struct signature signature;
    struct signature_value input;
    size_t parameter;
} sample;

static const char *other_file;
static struct problem_program other_program;

static void make_sample(void)
{
    static const bool all_tests[] = {true};
    struct problem_program program = {.path = scratch_file("a.c", "a")};
    other_file = scratch_file("b.c", "b");
    other_program = (struct problem_program){.path = other_file};
    sample.checker = sample.generator = sample.validator = program;
    sample.test = (struct test_case){.name = "1"};
    sample.root = (struct test_group){.name = "", .members = &sample.member, .member_count = 1};
    sample.rule = (struct example_rule){.tests = all_tests, .must_fit = true};
    sample.example = (struct example){
        .program = program, .rules = &sample.rule, .rule_count = 1, .sets_time_limit = true};
    sample.constant = (struct problem_constant){"n", "1"};
    sample.input = (struct signature_value){.name = "a", .rank = 1};
    sample.signature = (struct signature){
        .result = {.name = "f"},
        .inputs = &sample.input,
        .input_count = 1,
        .parameters = &sample.parameter,
        .parameter_count = 1,
    };
    sample.problem = (struct problem){
        .format = &problem_formats[FORMAT_NATIVE],
        .tests = &sample.test,
        .test_count = 1,
        .root = &sample.root,
        .checkers = &sample.checker,
        .checker_count = 1,
        .generators = &sample.generator,
        .generator_count = 1,
        .validators = &sample.validator,
        .validator_count = 1,
        .signature = &sample.signature,
        .constants = &sample.constant,
        .constant_count = 1,
        .examples = &sample.example,
        .example_count = 1,
    };
}

static const struct input_spec *some_input_spec(void)
{
    static struct arena arena;
    static const char text[] = "- {n: 1..9}";
    struct error err;
    const struct yaml_node *node = yaml_load_text(&arena, "input", text, strlen(text), &err);
    ASSERT_OK(node);
    const struct input_spec *spec = input_spec_parse(node, &arena, &err);
    ASSERT_OK(spec);
    return spec;
}

static struct digest sample_digest(void)
{
    struct error err;
    struct digest digest;
    ASSERT_OK(problem_digest(&sample.problem, &digest, &err));
    return digest;
}

static void check_change(const struct digest *before, const char *member, bool covered)
{
    bool changed = strcmp(before->hex, sample_digest().hex) != 0;
    ck_assert_msg(changed == covered, "the digest %s %s", changed ? "covers" : "misses", member);
}

/* A member's place in an initializer without designators. An array needs braces around its own. */
#define COPY_MEMBER(member, ...) object->member,
#define COPY_ARRAY(member, ...) {object->member},

#define TRY_MEMBER(member, covered, ...)                                                           \
    object->member = __VA_ARGS__;                                                                  \
    check_change(&before, #member, covered);                                                       \
    *object = saved;

/* The compiler refuses the initializer of `listed` unless the list has every member, whatever their
 * sizes. */
#define TEST_STRUCT(name, place, MEMBERS)                                                          \
    TEST(name)                                                                                     \
    {                                                                                              \
        make_sample();                                                                             \
        __auto_type object = &(place);                                                             \
        __typeof__(place) listed __attribute__((unused)) = {MEMBERS(COPY_MEMBER, COPY_ARRAY)};     \
        __typeof__(place) saved = *object;                                                         \
        struct digest before = sample_digest();                                                    \
        MEMBERS(TRY_MEMBER, TRY_MEMBER)                                                            \
    }

/* clang-format off */
#define PROBLEM_MEMBERS(MEMBER, ARRAY) \
    /* Where a problem lies, and how it is named and described, changes no result. */ \
    MEMBER(arena, IGNORED, (struct arena){0}) \
    MEMBER(unpacked, IGNORED, (struct cache_entry){.path = "x"}) \
    MEMBER(unpacked_tests, IGNORED, (struct cache_entry){.path = "x"}) \
    MEMBER(id, IGNORED, "x") \
    MEMBER(title, IGNORED, "x") \
    MEMBER(aliases, IGNORED, LIST("x")) \
    MEMBER(format, COVERED, &problem_formats[FORMAT_TESTS]) /* by name, which implies the rest */ \
    MEMBER(encoding, COVERED, "cp1252") \
    MEMBER(path, IGNORED, other_file) \
    MEMBER(dir, IGNORED, "x") \
    MEMBER(copy_root, IGNORED, "x") \
    MEMBER(named_paths, IGNORED, &other_file) \
    MEMBER(named_path_count, IGNORED, 1) \
    MEMBER(statements, IGNORED, &(struct statement){.markdown = "x"}) \
    MEMBER(statement_count, IGNORED, 1) \
    MEMBER(limits, COVERED, (struct problem_limits){.threads = 1}) \
    MEMBER(languages, COVERED, LIST("c")) \
    MEMBER(preferred_language, COVERED, "pypy") \
    MEMBER(check_memory, COVERED, true) \
    MEMBER(full_feedback, IGNORED, true) /* applied when a result is shown */ \
    MEMBER(input_name, COVERED, "x") \
    MEMBER(output_name, COVERED, "x") \
    MEMBER(tests, COVERED, &(struct test_case){.name = "2"}) \
    MEMBER(test_count, COVERED, 0) \
    MEMBER(secret_dir, IGNORED, "x") /* these three are for gen only */ \
    MEMBER(secret_prefix, IGNORED, "x") \
    MEMBER(tests_to_come, IGNORED, true) \
    MEMBER(answers_optional, IGNORED, true) \
    MEMBER(root, COVERED, NULL) \
    MEMBER(groups, IGNORED, &sample.root) /* the root has all their tests and points */ \
    MEMBER(group_count, IGNORED, 1) \
    MEMBER(scored, COVERED, true) \
    MEMBER(minimize, IGNORED, true) /* applied when results are compared */ \
    MEMBER(comparison, COVERED, (struct comparison){.ignore_case = true}) \
    MEMBER(checkers, COVERED, &other_program) \
    MEMBER(checker_count, COVERED, 0) \
    MEMBER(interactor, COVERED, other_program) \
    MEMBER(needs_interactor, IGNORED, true) \
    MEMBER(passes, COVERED, 2) \
    MEMBER(checker_scores, COVERED, true) \
    MEMBER(checker_percent, COVERED, true) \
    MEMBER(checker_trims, COVERED, true) \
    MEMBER(scorer, COVERED, other_program) \
    MEMBER(reference, COVERED, other_program) \
    MEMBER(generators, COVERED, &other_program) \
    MEMBER(generator_count, COVERED, 0) \
    MEMBER(validators, COVERED, &other_program) \
    MEMBER(validator_count, COVERED, 0) \
    MEMBER(input, COVERED, some_input_spec()) /* which is hashed as it is written */ \
    MEMBER(signature, COVERED, NULL) \
    MEMBER(draft_input, IGNORED, "input: [{n: 1..9}]") \
    MEMBER(draft_spec, IGNORED, some_input_spec()) \
    MEMBER(include_dir, COVERED, other_file) \
    MEMBER(testlib_path, COVERED, other_file) \
    MEMBER(resources, COVERED, LIST(other_file)) \
    MEMBER(constants, COVERED, &(struct problem_constant){"m", "2"}) \
    MEMBER(constant_count, COVERED, 0) \
    MEMBER(examples, COVERED, &(struct example){.name = "x"}) \
    MEMBER(example_count, COVERED, 0) \
    MEMBER(self_tests, IGNORED, &(struct self_test){.valid = true}) /* for verify only */ \
    MEMBER(self_test_count, IGNORED, 1) \
    MEMBER(with_own_tests, COVERED, &saved) \
    MEMBER(warnings, IGNORED, &other_file) \
    MEMBER(warning_count, IGNORED, 1)
TEST_STRUCT(of_problem, sample.problem, PROBLEM_MEMBERS)

#define LIMITS_MEMBERS(MEMBER, ARRAY) \
    MEMBER(time_ms, COVERED, 1) \
    MEMBER(memory_bytes, COVERED, 1) \
    MEMBER(output_bytes, COVERED, 1) \
    MEMBER(file_bytes, COVERED, 1) \
    MEMBER(threads, COVERED, 1) \
    MEMBER(processes, COVERED, true) \
    MEMBER(allowances, COVERED, true) \
    MEMBER(source_bytes, COVERED, 1) \
    MEMBER(compile_time_ms, COVERED, 1) \
    MEMBER(compile_memory_bytes, COVERED, 1) \
    MEMBER(helper_time_ms, COVERED, 1) \
    MEMBER(helper_memory_bytes, COVERED, 1) \
    MEMBER(derived_factor, COVERED, 1) \
    MEMBER(derived_step_ms, COVERED, 1) \
    MEMBER(timeout_factor, IGNORED, 1) /* for verify only */
TEST_STRUCT(of_limits, sample.problem.limits, LIMITS_MEMBERS)

#define COMPARISON_MEMBERS(MEMBER, ARRAY) \
    MEMBER(mode, COVERED, COMPARE_EXACT) \
    MEMBER(ignore_case, COVERED, true) \
    MEMBER(space_sensitive, COVERED, true) \
    MEMBER(gap_sensitive, COVERED, true) \
    MEMBER(of_values, COVERED, true) \
    MEMBER(absolute_tolerance, COVERED, 1) \
    MEMBER(relative_tolerance, COVERED, 1) \
    MEMBER(hex_floats, COVERED, true)
TEST_STRUCT(of_comparison, sample.problem.comparison, COMPARISON_MEMBERS)

#define PROGRAM_MEMBERS(MEMBER, ARRAY) \
    MEMBER(path, COVERED, other_file) \
    MEMBER(language, COVERED, "c") \
    MEMBER(entry, COVERED, "x") \
    MEMBER(convention, COVERED, CONVENTION_ICPC) \
    MEMBER(args, COVERED, LIST("x")) \
    MEMBER(fixed, COVERED, true) \
    MEMBER(optional, IGNORED, true) /* of validators, which grading does not run */ \
    MEMBER(seed_last, COVERED, true)
TEST_STRUCT(of_program, sample.checker, PROGRAM_MEMBERS)

#define TEST_MEMBERS(MEMBER, ARRAY) \
    MEMBER(name, COVERED, "2") \
    MEMBER(sample, COVERED, true) \
    MEMBER(input_path, COVERED, other_file) \
    MEMBER(input_text, COVERED, "x") \
    MEMBER(generator, COVERED, &other_program) \
    MEMBER(seed, COVERED, 1) \
    MEMBER(generator_args, COVERED, LIST("x")) \
    MEMBER(generated_file, COVERED, "x") \
    MEMBER(answer_path, COVERED, other_file) \
    MEMBER(answer_text, COVERED, "x") \
    MEMBER(args, COVERED, LIST("x")) \
    MEMBER(checker_args, COVERED, LIST("x")) \
    MEMBER(validator_args, COVERED, LIST("x")) \
    MEMBER(args_by_validator, COVERED, (const char *const *const[]){LIST("x")}) \
    MEMBER(files_dir, COVERED, other_file) \
    MEMBER(files, COVERED, (const struct working_file[]){{"a", "x"}, {NULL, NULL}}) \
    MEMBER(expected_files, COVERED, (const struct working_file[]){{"a", "x"}, {NULL, NULL}}) \
    MEMBER(exit_code, COVERED, 1) \
    MEMBER(ignore_output, COVERED, true) \
    MEMBER(plain_text, COVERED, true) \
    MEMBER(shown_input_path, IGNORED, other_file) \
    MEMBER(shown_answer_path, IGNORED, other_file)
TEST_STRUCT(of_test, sample.test, TEST_MEMBERS)

#define GROUP_MEMBERS(MEMBER, ARRAY) \
    MEMBER(name, COVERED, "x") \
    MEMBER(members, COVERED, &(struct group_member){.test = 1}) \
    MEMBER(member_count, COVERED, 0) \
    MEMBER(stop_on_reject, COVERED, true) \
    MEMBER(verdict_rule, COVERED, RULE_WORST_ERROR) \
    MEMBER(score_rule, COVERED, SCORE_MIN) \
    MEMBER(accept_if_any, COVERED, true) \
    MEMBER(ignored, COVERED, true) \
    MEMBER(unscored, COVERED, true) \
    MEMBER(accept_score, COVERED, 1) \
    MEMBER(reject_score, COVERED, 1) \
    MEMBER(checker_score_capped, COVERED, true) \
    MEMBER(max_score, COVERED, 1) \
    MEMBER(min_score, IGNORED, 1) /* for verify only */ \
    MEMBER(require_pass, COVERED, LIST("x")) \
    MEMBER(custom_scorer, COVERED, true) \
    MEMBER(scorer_args, COVERED, LIST("x")) \
    MEMBER(patterns, IGNORED, LIST("x")) /* they have chosen the members */ \
    MEMBER(input, IGNORED, some_input_spec()) /* for verify and gen only */
TEST_STRUCT(of_group, sample.root, GROUP_MEMBERS)

#define GROUP_ENTRY_MEMBERS(MEMBER, ARRAY) \
    MEMBER(group, COVERED, &(struct test_group){.name = "x"}) \
    MEMBER(test, COVERED, 1) \
    MEMBER(has_points, COVERED, true) \
    MEMBER(points, IGNORED, 1) /* without has_points */
TEST_STRUCT(of_group_entry, sample.member, GROUP_ENTRY_MEMBERS)

#define EXAMPLE_MEMBERS(MEMBER, ARRAY) \
    /* Only what a time limit is derived from counts. The rest is for verify. */ \
    MEMBER(name, IGNORED, "x") \
    MEMBER(expected, IGNORED, "x") \
    MEMBER(program, COVERED, other_program) \
    MEMBER(required, IGNORED, LIST("AC")) \
    MEMBER(rules, COVERED, &(struct example_rule){.must_fit = true}) \
    MEMBER(rule_count, COVERED, 0) \
    MEMBER(partial, IGNORED, true) \
    MEMBER(sets_time_limit, COVERED, false)
TEST_STRUCT(of_example, sample.example, EXAMPLE_MEMBERS)

#define EXAMPLE_RULE_MEMBERS(MEMBER, ARRAY) \
    /* As for the example itself. */ \
    MEMBER(scope, IGNORED, "x") \
    MEMBER(tests, COVERED, (const bool[]){false}) \
    MEMBER(permitted, IGNORED, LIST("AC")) \
    MEMBER(required, IGNORED, LIST("AC")) \
    MEMBER(message, IGNORED, "x") \
    MEMBER(has_score, IGNORED, true) \
    MEMBER(groups, IGNORED, LIST("x")) \
    MEMBER(min_score, IGNORED, 1) \
    MEMBER(max_score, IGNORED, 1) \
    MEMBER(must_fit, COVERED, false) \
    MEMBER(must_time_out, IGNORED, true)
TEST_STRUCT(of_example_rule, sample.rule, EXAMPLE_RULE_MEMBERS)

#define CONSTANT_MEMBERS(MEMBER, ARRAY) \
    MEMBER(name, COVERED, "m") \
    MEMBER(value, COVERED, "2")
TEST_STRUCT(of_constant, sample.constant, CONSTANT_MEMBERS)

#define SIGNATURE_MEMBERS(MEMBER, ARRAY) \
    MEMBER(function_text, IGNORED, "x") /* the other members say what these two mean */ \
    MEMBER(stdin_text, IGNORED, "x") \
    MEMBER(name, IGNORED, "g") /* result.name is the same */ \
    MEMBER(result, COVERED, (struct signature_value){.name = "g"}) \
    MEMBER(is_void, COVERED, true) \
    MEMBER(changed, IGNORED, 1) /* the result has that parameter's name */ \
    MEMBER(inputs, COVERED, &(struct signature_value){.name = "b"}) \
    MEMBER(input_count, COVERED, 0) \
    MEMBER(parameters, COVERED, &(size_t){1}) \
    MEMBER(parameter_count, COVERED, 0) \
    MEMBER(description, COVERED, some_input_spec()) \
    MEMBER(quotes, COVERED, true) \
    MEMBER(quotes_stated, COVERED, true) \
    MEMBER(unquoted, IGNORED, &sample.signature) /* it follows from the rest */ \
    MEMBER(crosses_description, IGNORED, true) /* for a warning */
TEST_STRUCT(of_signature, sample.signature, SIGNATURE_MEMBERS)

#define SIGNATURE_VALUE_MEMBERS(MEMBER, ARRAY) \
    MEMBER(name, COVERED, "b") \
    MEMBER(type, COVERED, VALUE_LONG) \
    MEMBER(whole_line, COVERED, true) \
    MEMBER(rank, COVERED, 2) \
    ARRAY(sizes[0], COVERED, "3") \
    MEMBER(described, IGNORED, &(struct described_value){0}) /* it follows from the description */
TEST_STRUCT(of_signature_value, sample.input, SIGNATURE_VALUE_MEMBERS)
/* clang-format on */
