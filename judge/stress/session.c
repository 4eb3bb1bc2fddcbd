#include "stress/session.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "input/spec/random.h"
#include "sandbox/timing_lock.h"
#include "stress/screen.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#define KEPT_INPUT_BYTES GIB
#define KEPT_OUTPUT_BYTES MIB

bool session_cancelled(const struct session *session)
{
    return session->options->cancel && atomic_load(session->options->cancel);
}

int64_t session_clock_us(const struct session *session)
{
    return host_now_us() - timing_lock_waited_us() / session->jobs;
}

int64_t session_elapsed_ms(const struct session *session)
{
    return (session_clock_us(session) - session->started_us) / 1000;
}

/* With the lock held. */
static void report_progress(struct session *session)
{
    session->progress.elapsed_ms = session_elapsed_ms(session);
    if (session->options->on_progress)
        session->options->on_progress(&session->progress, session->options->context);
}

void session_enter(struct session *session, enum search_phase phase,
                   const struct search_candidate *best)
{
    pthread_mutex_lock(&session->lock);
    session->progress.phase = phase;
    session->progress.verdict = best ? best->result.verdict : VERDICT_AC;
    session->progress.input_size = best ? best->text.size : 0;
    report_progress(session);
    pthread_mutex_unlock(&session->lock);
}

int64_t session_net_ms(struct session *session, const struct search_candidate *candidate)
{
    pthread_mutex_lock(&session->lock);
    int64_t net_ms = candidate->result.time_ms - MAX(session->times.quickest_ms, 0);
    pthread_mutex_unlock(&session->lock);
    return net_ms;
}

static bool keep_slower(struct timed_run *slowest, struct timed_run run)
{
    bool slower = run.time_ms > slowest->time_ms ||
                  (run.time_ms == slowest->time_ms && run.input_bytes > slowest->input_bytes);
    if (slower)
        *slowest = run;
    return slower;
}

static void note_time(struct run_times *times, const struct search_candidate *candidate)
{
    struct timed_run run = {candidate->result.time_ms, candidate->size};
    times->count++;
    keep_slower(&times->slowest, run);
    if (candidate->recipe.reach > 0 && keep_slower(&times->slowest_described, run))
        times->slowest_recipe = candidate->recipe;
    if (candidate->result.verdict != VERDICT_AC)
        return;
    keep_slower(&times->by_size[bit_length(run.input_bytes)], run);
    if (times->quickest_ms < 0 || run.time_ms < times->quickest_ms)
        times->quickest_ms = run.time_ms;
}

static void count_run(struct session *session, const struct search_candidate *candidate)
{
    pthread_mutex_lock(&session->lock);
    note_time(&session->times, candidate);
    session->largest_input = MAX(session->largest_input, candidate->size);
    session->progress.runs++;
    report_progress(session);
    pthread_mutex_unlock(&session->lock);
}

bool candidate_from_recipe(const struct problem *problem, const struct input_recipe *recipe,
                           struct search_candidate *candidate)
{
    SCOPED(instance_release) struct instance *instance = instance_generate(problem->input, *recipe);
    if (!instance)
        return false;
    candidate->text = instance->text;
    candidate->described = true;
    candidate->recipe = *recipe;
    instance->text = (struct buffer){0};
    return true;
}

void candidate_free(struct search_candidate *candidate)
{
    buffer_free(&candidate->text);
    test_result_free(&candidate->result);
    *candidate = (struct search_candidate){0};
}

static bool has_answer(const struct test_case *test)
{
    return test->answer_path || (test->answer_text && *test->answer_text);
}

/* If no test has an answer, the checker must be one that works from the input alone. */
static bool checker_needs_no_answer(const struct problem *problem)
{
    for (size_t i = 0; i < problem->test_count; i++)
        if (has_answer(&problem->tests[i]))
            return false;
    return problem->checker_count > 0 && problem->test_count > 0;
}

bool problem_can_answer(const struct problem *problem)
{
    return problem->reference.path || problem->interactor.path || checker_needs_no_answer(problem);
}

static int open_input(struct trial *trial, const struct search_candidate *candidate,
                      struct error *err)
{
    if (candidate->stored)
        return trial_test_input(trial, candidate->stored, err);
    if (candidate->generator)
        return trial_generate(trial, candidate->generator, candidate->seed, err);
    int fd = fd_from_memory(buffer_text(&candidate->text), candidate->text.size);
    if (fd < 0)
        error_format(err, FAULT_JUDGE, errno, "cannot hold an input in memory");
    return fd;
}

/* A stored test is not validated, just as in grading. */
static enum validity validate(const struct session *session, struct trial *trial,
                              const struct search_candidate *candidate,
                              const struct trial_case *input, struct error *err)
{
    if (candidate->stored || (candidate->described && session->problem->validator_count == 0))
        return INPUT_VALID;
    return trial_validate(trial, input->input_fd, input->test, err);
}

/* An interactor or multi-pass checker gets no answer for a new input: no one output is right. */
static bool open_answer(const struct session *session, struct trial *trial,
                        const struct search_candidate *candidate, struct trial_case *input,
                        struct error *err)
{
    if (candidate->stored)
        input->answer_fd = trial_test_answer(trial, candidate->stored, input->input_fd, err);
    else if (trial_needs_reference(session->problem) && session->problem->reference.path &&
             !input->unchecked)
        input->answer_fd = trial_reference(trial, input->input_fd, err);
    else
        return true;
    return input->answer_fd >= 0;
}

static bool check_reference_output(struct trial *trial, const struct trial_case *input,
                                   struct test_result *result, struct error *err)
{
    AUTO_CLOSE int again = trial_reference(trial, input->input_fd, err);
    if (again >= 0)
        trial_check(trial, input, again, result);
    return again >= 0;
}

static bool submit_reference(struct grader *grader, const struct trial_case *input,
                             struct test_result *result, struct error *err)
{
    const struct problem_program *reference = &grader_problem(grader)->reference;
    SCOPED(source_free) struct source source = {0};
    struct submission submission = {&source, reference->language, reference->entry, .as_is = true};
    AUTO_BUFFER struct buffer output = {0};
    struct program *program = NULL;
    if (!source_load(&source, reference->path, err))
        return false;
    enum build_outcome built = grader_build(grader, &submission, &program, &output, err);
    if (built == BUILD_REJECTED)
        return error_set(err, FAULT_JUDGE, "the reference does not compile");
    if (built == BUILD_FAILED)
        return false;
    /* The request's limits and arguments are not meant for the reference. */
    struct trial_case plain = {input->input_fd, input->answer_fd, input->test};
    struct trial *trial = trial_new(grader, program);
    trial_run(trial, &plain, result, NULL);
    trial_free(trial);
    program_free(program);
    return true;
}

/* Where the reference itself would be rejected, as when it is random, the checker is broken or a
 * stored answer is wrong, the submission is not to blame. If the reference cannot be run on a
 * stored test, the stored answer is trusted. */
static bool check_reference(const struct session *session, struct trial *trial,
                            const struct test_case *stored, const struct trial_case *input,
                            struct error *err)
{
    SCOPED(test_result_free) struct test_result result = {0};
    const struct problem *problem = session->problem;
    bool has_output = trial_needs_reference(problem);
    if (!problem->reference.path || (stored && (!has_output || !test_is_only_input(stored))))
        return true;
    bool judged;
    if (has_output)
        judged = check_reference_output(trial, input, &result, err);
    else
        judged = submit_reference(session->grader, input, &result, err);
    if (!judged)
        return stored != NULL;
    if (result.verdict != VERDICT_AC)
        return error_set(err, FAULT_JUDGE, "the reference itself gets %s on this input: %s",
                         verdict_code(result.verdict), result.message ? result.message : "");
    return true;
}

static void keep(int fd, size_t max_bytes, struct buffer *out)
{
    buffer_free(out);
    if (fd >= 0 && fd_read_at(fd, 0, max_bytes, out))
        *buffer_reserve(out, 0) = '\0';
}

/* Lets the candidate pass. Yields true. */
static bool discard(struct reference_screen *screen, struct search_candidate *candidate)
{
    test_result_free(&candidate->result);
    candidate->result = (struct test_result){0};
    screen_discard(screen);
    return true;
}

static bool judge_input(struct session *session, struct trial *trial,
                        struct search_candidate *candidate, struct try_options how, int input_fd,
                        struct error *err)
{
    struct test_case generated = {.name = "generated"};
    if (candidate->flags_from) {
        generated.checker_args = candidate->flags_from->checker_args;
        generated.validator_args = candidate->flags_from->validator_args;
    }
    struct trial_case input = {
        .input_fd = input_fd,
        .answer_fd = -1,
        .test = candidate->stored ? candidate->stored : &generated,
        .limits = session->request->limits,
        .args = session->request->args,
        .unconfirmed = !how.expected,
        .unchecked = how.unchecked || (!candidate->stored && !problem_can_answer(session->problem)),
    };
    if (how.time_limit_ms > 0)
        input.limits.time_ms = how.time_limit_ms;
    struct reference_screen *screen = candidate->stored ? NULL : session->options->screen;
    if (screen && !trial_fits_signature(session->problem, input_fd, err))
        return true; /* the form is a guess, which the signature knows better */
    if (candidate->described && trial_leaves_out(session->problem, input_fd))
        return true;
    enum validity validity = validate(session, trial, candidate, &input, err);
    if (validity == INPUT_FAILED)
        return false;
    if (validity == INPUT_INVALID && session->options->making_tests)
        return true;
    if (validity == INPUT_INVALID)
        return error_wrap(err, "the generated input is invalid");
    if (!open_answer(session, trial, candidate, &input, err))
        return screen && discard(screen, candidate);
    AUTO_CLOSE int answer_fd = input.answer_fd;
    if (how.expected && !check_reference(session, trial, candidate->stored, &input, err))
        return screen && discard(screen, candidate);

    SCOPED(trial_output_free) struct trial_output output = {.fd = -1};
    trial_run(trial, &input, &candidate->result, &output);
    if (screen && candidate->result.verdict != VERDICT_AC && screen_is_undefined(screen, input_fd))
        return discard(screen, candidate);
    count_run(session, candidate);
    if (how.expected) {
        keep(answer_fd, KEPT_INPUT_BYTES, how.expected);
        keep(output.fd, KEPT_OUTPUT_BYTES, how.actual);
    }
    return true;
}

void session_try(struct session *session, struct trial *trial, struct search_candidate *candidate,
                 struct try_options how)
{
    struct error err;
    test_result_free(&candidate->result);
    candidate->result = (struct test_result){0};
    AUTO_CLOSE int input_fd = open_input(trial, candidate, &err);
    candidate->size = input_fd >= 0 ? (size_t)fd_size(input_fd) : 0;
    if (input_fd >= 0 && how.smaller_than > 0 && candidate->size >= how.smaller_than)
        return;
    if (input_fd < 0 || !judge_input(session, trial, candidate, how, input_fd, &err))
        candidate->result =
            (struct test_result){.verdict = VERDICT_JE, .message = xstrdup(err.message)};
    if (candidate->result.verdict != VERDICT_AC && !candidate->text.data)
        keep(input_fd, KEPT_INPUT_BYTES, &candidate->text);
}
