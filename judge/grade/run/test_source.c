/* Where inputs and answers come from: files, the problem file, generators and the reference. */
#include "grade/run/actor.h"

#include "base/files/file.h"
#include "grade/grader.h"
#include "grade/protocols/protocol.h"
#include "grade/run/call.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"
#include "grade/run/own_files.h"
#include "grade/run/reference_log.h"
#include "grade/run/working_folder.h"
#include "input/input.h"
#include "problem/cases/test_data.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A run of one of the problem's programs for what it prints. */
struct production {
    const struct problem_program *spec;
    const char *role;
    int input_fd;
    const char *seed;             /* or NULL */
    const struct test_case *test; /* whose arguments and files it gets, or NULL */
    const char *const *args;      /* after the program's own */
    bool writes_files;            /* it is run for those, and not for what it prints */
};

static bool is_reference(const struct trial *trial, const struct production *production)
{
    return production->spec == &trial->problem->reference;
}

static bool needs_interactor(const struct trial *trial, const struct production *production)
{
    return is_reference(trial, production) && trial->problem->interactor.path;
}

static int reference_failed(const struct actor *reference, const char *how, struct error *err)
{
    error_format(err, FAULT_JUDGE, 0, "the reference %s failed: %s",
                 path_basename(reference->spec->path), how);
    return -1;
}

/* The reference is held to the files that its test expects, as a submission is. */
static int take_answer(const struct problem *problem, const struct test_case *test,
                       struct actor *reference, struct sandbox_result *run, struct error *err)
{
    SCOPED(test_result_free) struct test_result files = {0};
    if (!working_folder_check(problem, test, reference, &files, err))
        return -1;
    if (files.verdict != VERDICT_AC)
        return reference_failed(reference, files.message, err);
    if (!problem->output_name || (test && test->ignore_output))
        return TAKE_FD(run->stdout_fd);
    int fd;
    if (!working_folder_copy_output(problem, test, reference, &fd, err))
        return -1;
    if (fd >= 0)
        return fd;
    AUTO_FREE char *how = xasprintf("did not write the file %s", problem->output_name);
    return reference_failed(reference, how, err);
}

static int produce(struct trial *trial, const struct production *production, struct error *err)
{
    struct actor *actor = trial_actor(trial, production->spec, production->role, err);
    SCOPED(file_set_free) struct file_set files = {0};
    if (!actor)
        return -1;
    if (needs_interactor(trial, production))
        return reference_log(trial, actor, production->input_fd, err);
    if (!working_folder_add_test(&files, production->test, err))
        return -1;
    if (!is_reference(trial, production) && !own_files_add_resources(trial->problem, &files, err))
        return -1;
    int stdin_fd = production->input_fd;
    if (is_reference(trial, production))
        stdin_fd = working_folder_add_input(&files, trial->problem, production->input_fd);
    AUTO_STRLIST struct strlist argv = {0};
    if (production->seed && !production->spec->seed_last)
        strlist_add(&argv, production->seed);
    strlist_extend(&argv, production->spec->args);
    strlist_extend(&argv, production->args);
    if (production->seed && production->spec->seed_last)
        strlist_add(&argv, production->seed);
    strlist_extend(&argv, production->test ? production->test->args : NULL);
    struct sandbox_request request = {.argv = strlist_vector(&argv),
                                      .limits = trial_helper_limits(trial),
                                      .stdin_fd = stdin_fd,
                                      .stdout_fd = -1,
                                      .keep_files = production->writes_files,
                                      .keep_if_used = true,
                                      .files = files.files,
                                      .file_count = files.count};
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    SCOPED(call_free) struct call call = {0};
    if (!call_begin(&call, problem_test_signature(trial->problem, production->test), actor->program,
                    &files, &request, err))
        return -1;
    if (!actor_run(actor, &request, &run, err) || !call_end(&call, &request.limits, &run, err))
        return -1;
    int exit_code = production->test ? production->test->exit_code : 0;
    if (!outcome_is_exit(&run) || run.exit_code != exit_code) {
        actor_failed_expecting(exit_code, actor, &run, &request.limits, err);
        return -1;
    }
    if (call_fault(&call) && !(production->test && production->test->ignore_output)) {
        AUTO_FREE char *how = xasprintf("gave %s", call_fault(&call));
        return reference_failed(actor, how, err);
    }
    if (is_reference(trial, production))
        return take_answer(trial->problem, production->test, actor, &run, err);
    return TAKE_FD(run.stdout_fd);
}

/* Adds the resources and the interactor, where the production may depend on them. */
static bool hash_company(struct trial *trial, const struct production *production,
                         struct hash *hash, struct error *err)
{
    const struct problem *problem = trial->problem;
    for (const char *const *path = problem->resources; path && *path; path++) {
        hash_text(hash, path_basename(*path));
        if (!hash_path(hash, *path, err))
            return false;
    }
    if (!needs_interactor(trial, production))
        return true;
    const struct program *interactor =
        grader_program(trial->grader, &problem->interactor, "interactor", err);
    if (interactor)
        hash_text(hash, program_digest(interactor)->hex);
    return interactor != NULL;
}

static bool key_of(struct trial *trial, const struct production *production, struct digest *key,
                   struct error *err)
{
    const struct actor *actor = trial_actor(trial, production->spec, production->role, err);
    if (!actor)
        return false;
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, program_digest(actor->program)->hex);
    hash_text(&hash, production->seed);
    hash_vector(&hash, production->spec->args);
    hash_vector(&hash, production->args);
    hash_number(&hash, production->writes_files);
    if (!hash_company(trial, production, &hash, err))
        return false;
    hash_vector(&hash, production->test ? production->test->args : NULL);
    if (production->test && production->test->files_dir &&
        !hash_path(&hash, production->test->files_dir, err))
        return false;
    if (production->test)
        test_hash_extras(production->test, &hash);
    if (production->test && production->test->expected_files)
        comparison_hash(&trial->problem->comparison, &hash);
    problem_hash_io(trial->problem, &hash);
    if (program_driver_input(actor->program) != DRIVER_NONE)
        signature_hash(problem_test_signature(trial->problem, production->test), &hash);
    if (production->input_fd >= 0 && !hash_fd(&hash, production->input_fd))
        return error_errno(err, FAULT_JUDGE, "cannot read an input");
    *key = hash_finish(&hash);
    return true;
}

static bool save(int fd, const char *path)
{
    AUTO_CLOSE int copy = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return copy >= 0 && fd_copy(fd, copy) && close(TAKE_FD(copy)) == 0;
}

/* Stamps what a production reads besides its program. */
static struct digest stamp_sources(const struct production *production)
{
    struct hash hash;
    hash_init(&hash);
    if (production->input_fd >= 0)
        hash_text(&hash, stamp_of_fd(production->input_fd).digest.hex);
    if (production->test && production->test->files_dir)
        hash_text(&hash, stamp_of_path(production->test->files_dir, STAMP_FOLLOW_LINKS).digest.hex);
    return hash_finish(&hash);
}

/* Whether a production that has just ended read what its key says. The stamps show an edit that was
 * undone, and the key one that came too soon after the last for a stamp to show. */
static bool key_held(struct trial *trial, const struct production *production,
                     const struct digest *key, const struct digest *stamps)
{
    struct error ignored;
    struct digest key_now;
    if (!key_of(trial, production, &key_now, &ignored) || strcmp(key_now.hex, key->hex) != 0)
        return false;
    if (strcmp(stamp_sources(production).hex, stamps->hex) != 0)
        return false;
    return grader_programs_intact(trial->grader);
}

/* produce() through the cache. If the cache cannot be written, the output is still returned. */
static int produce_once(struct trial *trial, const struct production *production, struct error *err)
{
    struct digest key, stamps = stamp_sources(production);
    if (!key_of(trial, production, &key, err))
        return -1;
    SCOPED(cache_close) struct cache_entry entry = {0};
    struct error ignored;
    enum cache_state state = cache_open("tests", &key, &entry, &ignored);
    AUTO_FREE char *path = entry.path ? path_join(entry.path, "output") : NULL;
    if (state == CACHE_HIT)
        return file_open(path, err);
    int fd = produce(trial, production, err);
    if (fd >= 0 && path && key_held(trial, production, &key, &stamps) && save(fd, path))
        cache_commit(&entry, &ignored);
    return fd;
}

/* Generators number their files with and without leading zeros. */
static int open_generated(const char *dir, const struct test_case *test, struct error *err)
{
    for (int zeros = 0; zeros <= 2; zeros++) {
        AUTO_FREE char *path = xasprintf("%s/%.*s%s", dir, zeros, "00", test->generated_file);
        if (file_is_regular(path))
            return file_open(path, err);
    }
    error_format(err, FAULT_JUDGE, 0, "the generator %s failed: did not write the file %s",
                 path_basename(test->generator->path), test->generated_file);
    return -1;
}

/* One run writes the inputs of many tests, so the cache keeps its whole working folder. */
static int produce_file(struct trial *trial, const struct production *production,
                        const struct test_case *test, struct error *err)
{
    struct digest key, stamps = stamp_sources(production);
    if (!key_of(trial, production, &key, err))
        return -1;
    SCOPED(cache_close) struct cache_entry entry = {0};
    enum cache_state state = cache_open("tests", &key, &entry, err);
    if (state == CACHE_FAILED)
        return -1;
    if (state == CACHE_HIT)
        return open_generated(entry.path, test, err);
    AUTO_CLOSE int printed = produce(trial, production, err);
    if (printed < 0)
        return -1;
    const struct actor *actor = trial_actor(trial, production->spec, production->role, err);
    if (!actor || !sandbox_copy_out(actor->cell, ".", entry.path, err))
        return -1;
    int fd = open_generated(entry.path, test, err);
    struct error ignored;
    if (fd >= 0 && key_held(trial, production, &key, &stamps))
        cache_commit(&entry, &ignored);
    return fd;
}

static int from_text(const char *text, struct error *err)
{
    int fd = fd_from_memory(text, strlen(text));
    if (fd < 0)
        error_errno(err, FAULT_JUDGE, "cannot hold a test in memory");
    return fd;
}

bool trial_needs_reference(const struct problem *problem)
{
    return !problem->interactor.path && problem->passes <= 1;
}

static bool has_reference(const struct problem *problem, struct error *err)
{
    if (!problem->reference.path)
        return error_set(err, FAULT_REQUEST, "%s has no reference program to give the answer",
                         problem->id);
    if (!trial_needs_reference(problem))
        return error_set(err, FAULT_REQUEST,
                         "%s is interactive or multi-pass, so it has no one answer", problem->id);
    return true;
}

int trial_reference(struct trial *trial, int input_fd, struct error *err)
{
    struct production production = {&trial->problem->reference, "reference", input_fd};
    if (!has_reference(trial->problem, err))
        return -1;
    return produce(trial, &production, err);
}

int trial_reference_for(struct trial *trial, const struct test_case *test, int input_fd,
                        struct error *err)
{
    struct production production = {&trial->problem->reference, "reference", input_fd,
                                    .test = test};
    if (!has_reference(trial->problem, err))
        return -1;
    return produce_once(trial, &production, err);
}

static int generate(struct trial *trial, const struct test_case *test, bool cached,
                    struct error *err)
{
    AUTO_FREE char *seed = xasprintf("%llu", (unsigned long long)test->seed);
    struct production production = {test->generator,
                                    "generator",
                                    -1,
                                    test->generator->fixed ? NULL : seed,
                                    .args = test->generator_args,
                                    .writes_files = test->generated_file != NULL};
    if (production.writes_files)
        return produce_file(trial, &production, test, err);
    if (cached)
        return produce_once(trial, &production, err);
    return produce(trial, &production, err);
}

int trial_generate(struct trial *trial, const struct problem_program *generator, uint64_t seed,
                   struct error *err)
{
    return generate(trial, &(struct test_case){.generator = generator, .seed = seed},
                    generator->fixed, err);
}

int trial_test_input(struct trial *trial, const struct test_case *test, struct error *err)
{
    file_watch_opened(trial->grader->watch, test->files_dir);
    if (test->input_path) {
        int fd = test_data_test_input(trial->problem, test, err);
        file_watch_opened(trial->grader->watch, test->input_path);
        return fd;
    }
    if (test->generator)
        return generate(trial, test, true, err);
    return from_text(test->input_text ? test->input_text : "", err);
}

/* Refuses a stored or generated test whose verdict would rest on a guess of its form of text. */
static bool check_form(struct trial *trial, const struct test_case *test, int input_fd,
                       struct error *err)
{
    const struct problem *problem = trial->problem;
    const struct signature *signature = problem->signature;
    if (!signature || !signature->quotes || signature->quotes_stated || test->plain_text)
        return true;
    if (!test->input_path && !test->generator)
        return true;
    if (call_input_has_two_readings(signature, input_fd))
        return error_set(err, FAULT_PROBLEM,
                         "beside tests as values, a quotation mark in this input could be read in "
                         "two ways. " SIGNATURE_FORM_ADVICE);
    if (test->answer_path || test->answer_text || !problem->reference.path ||
        !signature_result_has_two_forms(signature))
        return true;
    const struct program *reference =
        grader_program(trial->grader, &problem->reference, "reference", err);
    if (!reference)
        return false;
    if (program_driver_input(reference) != DRIVER_ENCODED)
        return error_set(err, FAULT_PROBLEM,
                         "beside tests as values, the strings and rows that the reference prints "
                         "could be read in two ways. " SIGNATURE_FORM_ADVICE);
    return true;
}

int trial_test_answer(struct trial *trial, const struct test_case *test, int input_fd,
                      struct error *err)
{
    if (!check_form(trial, test, input_fd, err))
        return -1;
    if (test->answer_path) {
        int fd = test_data_test_answer(trial->problem, test, err);
        file_watch_opened(trial->grader->watch, test->answer_path);
        return fd;
    }
    if (test->answer_text)
        return from_text(test->answer_text, err);
    if (problem_reference_interacts(trial->problem))
        return produce_once(
            trial, &(struct production){&trial->problem->reference, "reference", input_fd}, err);
    if (!trial_needs_reference(trial->problem))
        return from_text("", err);
    /* A checker that is given no answer works from the input alone. */
    if (!trial->problem->reference.path && trial->problem->checker_count > 0)
        return from_text("", err);
    return trial_reference_for(trial, test, input_fd, err);
}

static enum validity run_validator(struct trial *trial, const struct problem_program *spec,
                                   int input_fd, const struct test_case *test, struct error *err)
{
    struct actor *actor = trial_actor(trial, spec, "validator", err);
    struct error why;
    if (!actor)
        return grader_leaves_out(spec, &why) ? INPUT_UNCHECKED : INPUT_FAILED;
    SCOPED(file_set_free) struct file_set files = {0};
    if (!own_files_add_program(trial, spec, &files, err))
        return INPUT_FAILED;
    if (!own_files_add_resources(trial->problem, &files, err))
        return INPUT_FAILED;
    if (!working_folder_add_test(&files, test, err))
        return INPUT_FAILED;
    AUTO_STRLIST struct strlist argv = {0};
    strlist_extend(&argv, spec->args);
    if (test && test->args_by_validator)
        strlist_extend(&argv, test->args_by_validator[spec - trial->problem->validators]);
    else if (test)
        strlist_extend(&argv, test->validator_args);
    struct sandbox_request request = {.argv = strlist_vector(&argv),
                                      .limits = trial_helper_limits(trial),
                                      .stdin_fd = input_fd,
                                      .stdout_fd = -1,
                                      .files = files.files,
                                      .file_count = files.count};
    SCOPED(sandbox_result_free) struct sandbox_result run = {.stdout_fd = -1};
    if (!actor_run(actor, &request, &run, err))
        return INPUT_FAILED;
    if (outcome_is_exit(&run) && run.exit_code == protocol_of(spec)->validator_success)
        return INPUT_VALID;
    /* Validators commonly refuse by a failed assertion, so a signal is a refusal too. */
    bool aborted = run.end == SANDBOX_SIGNALED && !run.memory_exceeded && !run.cpu_exceeded;
    if (!outcome_is_exit(&run) && !aborted) {
        actor_failed(actor, &run, &request.limits, err);
        return INPUT_FAILED;
    }
    if (run.stderr_text.size == 0)
        fd_read_at(run.stdout_fd, 0, 4 * KIB, &run.stderr_text);
    AUTO_FREE char *log = excerpt_of_log(run.stderr_text.data, run.stderr_text.size);
    error_set(err, FAULT_REQUEST, "the validator %s refuses it%s%s", path_basename(spec->path),
              log ? "\n" : "", log ? log : "");
    return INPUT_INVALID;
}

static bool fits_signature(const struct signature *signature, int input_fd, struct error *err)
{
    AUTO_BUFFER struct buffer encoded = {0};
    return !signature || call_check_input(signature, input_fd, &encoded, err);
}

bool trial_fits_signature(const struct problem *problem, int input_fd, struct error *err)
{
    return fits_signature(problem->signature, input_fd, err);
}

bool trial_leaves_out(const struct problem *problem, int input_fd)
{
    struct error ignored;
    return problem->signature && signature_uses(problem->signature, VALUE_TREE_NODE) &&
           !trial_fits_signature(problem, input_fd, &ignored);
}

enum validity trial_validate(struct trial *trial, int input_fd, const struct test_case *test,
                             struct error *err)
{
    const struct problem *problem = trial->problem;
    if (problem->input) {
        AUTO_BUFFER struct buffer text = {0};
        if (!fd_read_at(input_fd, 0, SIZE_MAX, &text)) {
            error_errno(err, FAULT_JUDGE, "cannot read an input");
            return INPUT_FAILED;
        }
        if (!input_validate(problem->input, text.data, text.size, err))
            return INPUT_INVALID;
    }
    if (!fits_signature(problem_test_signature(problem, test), input_fd, err))
        return err->fault == FAULT_JUDGE ? INPUT_FAILED : INPUT_INVALID;
    bool checked = problem->input;
    for (size_t i = 0; i < problem->validator_count; i++) {
        enum validity validity = run_validator(trial, &problem->validators[i], input_fd, test, err);
        if (validity == INPUT_INVALID || validity == INPUT_FAILED)
            return validity;
        checked = checked || validity == INPUT_VALID;
    }
    return checked ? INPUT_VALID : INPUT_UNCHECKED;
}
