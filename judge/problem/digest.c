/* The digest by which a result says what it was judged against.
 *
 * Stores keep it as `problem_version`, so a problem that has not changed must keep its digest from
 * one release to the next: add a new member only where it differs from its default.
 * tests/problem/digest_members.c says of every member whether it is covered, and why not. */
#include "problem/problem.h"

#include "base/files/file.h"
#include "input/input.h"
#include "input/signature.h"

struct digester {
    struct hash hash;
    struct error *err;
    bool failed;            /* then err holds the first failure */
    struct strlist *listed; /* if set, files are listed here and not read */
};

static void add_real(struct digester *digester, double value)
{
    hash_bytes(&digester->hash, &value, sizeof value);
}

static void add_numbers(struct digester *digester, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash_number(&digester->hash, numbers[i]);
}

static void add_file(struct digester *digester, const char *path)
{
    hash_number(&digester->hash, path != NULL);
    if (path && digester->listed)
        strlist_add(digester->listed, path);
    else if (path && !digester->failed)
        digester->failed = !hash_path(&digester->hash, path, digester->err);
}

static void add_program(struct digester *digester, const struct problem_program *program)
{
    struct hash *hash = &digester->hash;
    add_file(digester, program->path);
    hash_text(hash, program->path ? path_basename(program->path) : NULL); /* tells the language */
    hash_text(hash, program->language);
    hash_text(hash, program->entry);
    hash_number(hash, program->convention);
    hash_number(hash, program->fixed);
    hash_vector(hash, program->args);
    if (program->seed_last)
        hash_text(hash, "seed last");
}

static void add_programs(struct digester *digester, const struct problem_program *programs,
                         size_t count)
{
    hash_number(&digester->hash, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        add_program(digester, &programs[i]);
}

static void add_tests(struct digester *digester, const struct problem *problem)
{
    struct hash *hash = &digester->hash;
    const struct problem_program *generator = NULL;
    hash_number(hash, (int64_t)problem->test_count);
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test_case *test = &problem->tests[i];
        hash_text(hash, test->name);
        hash_number(hash, test->sample);
        add_file(digester, test->input_path);
        hash_text(hash, test->input_text);
        add_file(digester, test->answer_path);
        hash_text(hash, test->answer_text);
        hash_number(hash, test->generator != NULL);
        if (test->generator && test->generator != generator) /* once for tests that share it */
            add_program(digester, test->generator);
        generator = test->generator;
        hash_number(hash, (int64_t)test->seed);
        if (test->generator_args || test->generated_file) {
            hash_vector(hash, test->generator_args);
            hash_text(hash, test->generated_file);
        }
        hash_vector(hash, test->args);
        hash_vector(hash, test->checker_args);
        hash_vector(hash, test->validator_args);
        for (size_t v = 0; test->args_by_validator && v < problem->validator_count; v++)
            hash_vector(hash, test->args_by_validator[v]);
        add_file(digester, test->files_dir);
        test_hash_extras(test, hash);
    }
}

static void add_group(struct digester *digester, const struct test_group *group)
{
    struct hash *hash = &digester->hash;
    hash_number(hash, group != NULL);
    if (!group)
        return;
    const int64_t rules[] = {
        group->stop_on_reject,       group->verdict_rule,  group->score_rule,
        group->accept_if_any,        group->ignored,       group->unscored,
        group->checker_score_capped, group->custom_scorer, (int64_t)group->member_count};
    hash_text(hash, group->name);
    add_numbers(digester, rules, COUNT_OF(rules));
    add_real(digester, group->accept_score);
    add_real(digester, group->reject_score);
    add_real(digester, group->max_score);
    hash_vector(hash, group->require_pass);
    hash_vector(hash, group->scorer_args);
    for (size_t i = 0; i < group->member_count; i++) {
        add_group(digester, group->members[i].group);
        hash_number(hash, (int64_t)group->members[i].test);
        if (group->members[i].has_points)
            add_real(digester, group->members[i].points);
    }
}

/* The tests on which an example is timed, unless it is timed on all. */
static void add_timed_tests(struct digester *digester, const struct example *example,
                            size_t test_count)
{
    for (size_t i = 0; i < example->rule_count; i++)
        if (example->rules[i].must_fit && !example->rules[i].tests)
            return;
    for (size_t i = 0; i < example->rule_count; i++)
        if (example->rules[i].must_fit)
            hash_bytes(&digester->hash, example->rules[i].tests, test_count * sizeof(bool));
}

/* What a time limit is derived from. That is the problem's own tests, also after they
 * are replaced. */
static void add_time_derivation(struct digester *digester, const struct problem *problem)
{
    const struct problem *timed = problem;
    if (problem->with_own_tests) {
        timed = problem->with_own_tests;
        add_tests(digester, timed);
    }
    add_real(digester, problem->limits.derived_factor);
    hash_number(&digester->hash, problem->limits.derived_step_ms);
    for (size_t i = 0; i < timed->example_count; i++) {
        const struct example *example = &timed->examples[i];
        if (!example->sets_time_limit)
            continue;
        add_program(digester, &example->program);
        add_timed_tests(digester, example, timed->test_count);
    }
}

static void add_limits(struct digester *digester, const struct problem *problem)
{
    const struct problem_limits *limits = &problem->limits;
    const int64_t values[] = {
        limits->time_ms,         limits->memory_bytes,
        limits->output_bytes,    limits->file_bytes,
        limits->threads,         limits->processes,
        limits->allowances,      limits->source_bytes,
        limits->compile_time_ms, limits->compile_memory_bytes,
        limits->helper_time_ms,  limits->helper_memory_bytes,
    };
    add_numbers(digester, values, COUNT_OF(values));
    if (limits->time_ms == 0)
        add_time_derivation(digester, problem);
}

void problem_hash_io(const struct problem *problem, struct hash *hash)
{
    if (!problem->input_name && !problem->output_name)
        return;
    hash_text(hash, "io");
    hash_text(hash, problem->input_name);
    hash_text(hash, problem->output_name);
}

static void add_rules(struct digester *digester, const struct problem *problem)
{
    struct hash *hash = &digester->hash;
    const int64_t values[] = {problem->scored, problem->passes, problem->checker_scores,
                              problem->checker_trims, (int64_t)problem->constant_count};
    add_numbers(digester, values, COUNT_OF(values));
    hash_text(hash, problem->format->name);
    hash_vector(hash, problem->languages);
    hash_text(hash, problem->preferred_language);
    comparison_hash(&problem->comparison, hash);
    signature_hash(problem->signature, hash);
    hash_number(hash, problem->input != NULL);
    if (problem->input)
        input_spec_hash(problem->input, hash);
    for (size_t i = 0; i < problem->constant_count; i++) {
        hash_text(hash, problem->constants[i].name);
        hash_text(hash, problem->constants[i].value);
    }
    problem_hash_io(problem, hash);
    if (problem->checker_percent)
        hash_text(hash, "checker percent");
    if (problem->check_memory)
        hash_text(hash, "check memory");
    /* On tests that replace those of a scored problem, a checker's points are ignored. */
    if (problem->with_own_tests && problem->with_own_tests->scored)
        hash_text(hash, "was scored");
    if (problem->encoding) {
        hash_text(hash, "encoding");
        hash_text(hash, problem->encoding);
    }
}

static void add_problem(struct digester *digester, const struct problem *problem)
{
    hash_init(&digester->hash);
    add_rules(digester, problem);
    add_limits(digester, problem);
    add_tests(digester, problem);
    add_group(digester, problem->root);
    add_program(digester, &problem->reference);
    add_programs(digester, problem->checkers, problem->checker_count);
    add_program(digester, &problem->interactor);
    add_program(digester, &problem->scorer);
    add_programs(digester, problem->generators, problem->generator_count);
    add_programs(digester, problem->validators, problem->validator_count);
    add_file(digester, problem->include_dir);
    add_file(digester, problem->testlib_path);
    for (const char *const *path = problem->resources; path && *path; path++) {
        hash_text(&digester->hash, path_basename(*path));
        add_file(digester, *path);
    }
}

void problem_digested_paths(const struct problem *problem, struct strlist *paths)
{
    struct digester digester = {.listed = paths};
    add_problem(&digester, problem);
}

bool problem_digest(const struct problem *problem, struct digest *digest, struct error *err)
{
    struct digester digester = {.err = err};
    add_problem(&digester, problem);
    *digest = hash_finish(&digester.hash);
    if (digester.failed)
        err->fault = FAULT_PROBLEM;
    return !digester.failed;
}
