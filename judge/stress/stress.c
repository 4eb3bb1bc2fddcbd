#include "stress/stress.h"

#include "base/files/file.h"
#include "grade/hint.h"
#include "input/input.h"
#include "stress/climb.h"
#include "stress/confirm.h"
#include "stress/growth.h"
#include "stress/input_order.h"
#include "stress/parallel_try.h"
#include "stress/prepare.h"
#include "stress/screen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_DRAWN_CELLS = 20000, MAX_REFUNDS = 2, OVERTIME_FACTOR = 3 };

struct search {
    struct session *session;
    struct input_order order;
    int64_t budget_ms; /* 0 for none */
    bool exhausted;
    bool climbs;
    struct climb climb;
    struct seen climbed;
    const struct input_recipe *replayed; /* the only input to try, or NULL */
};

bool stress_can_generate(const struct problem *problem)
{
    return problem_can_answer(problem) && (problem->input || seeded_generator_count(problem) > 0);
}

static int64_t count_runs(const struct search_checkpoint *checkpoint)
{
    int64_t runs = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        runs += checkpoint->tried[stage];
    return runs;
}

static bool budget_is_spent(const struct search *search)
{
    int64_t runs = count_runs(&search->order.checkpoint);
    int64_t max_runs = search->session->request->search.max_runs;
    if (session_cancelled(search->session))
        return true;
    if (max_runs > 0 && runs >= max_runs)
        return true;
    /* However short the budget, one input is tried. */
    if (search->budget_ms == 0 || runs == 0)
        return false;
    int64_t budget_ms = search->budget_ms;
    if (search->session->options->overtime && input_order_awaits_worst_cases(&search->order))
        budget_ms *= OVERTIME_FACTOR;
    return session_elapsed_ms(search->session) >= budget_ms;
}

static bool give_climbed(struct search *search, const struct input_recipe *recipe,
                         struct search_candidate *candidate)
{
    *candidate = input_order_blank(&search->order, STAGE_CLIMBED);
    if (!candidate_from_recipe(search->session->problem, recipe, candidate) ||
        !seen_add_text(&search->climbed, candidate->text.data, candidate->text.size)) {
        candidate_free(candidate);
        return false;
    }
    input_order_count(&search->order, candidate);
    candidate->checkpoint.seen = 0; /* so that a replay, which has seen nothing, shrinks it alike */
    return true;
}

/* The climb starts after the first round, from the slowest of the usual worst cases. */
static bool next_climbed(struct search *search, struct search_candidate *candidate)
{
    struct session *session = search->session;
    if (!search->climbs || search->order.round == 0)
        return false;
    int64_t now_us = session_clock_us(session);
    struct input_recipe recipe;
    if (!climb_next(&search->climb, now_us - session->started_us, &recipe))
        return false;
    bool given = give_climbed(search, &recipe, candidate);
    if (!given)
        climb_note(&search->climb, &recipe, 0);
    climb_spend(&search->climb, session_clock_us(session) - now_us);
    return given;
}

static bool next_input(void *context, struct search_candidate *candidate)
{
    struct search *search = context;
    if (search->replayed) {
        search->exhausted = true;
        return give_climbed(search, search->replayed, candidate);
    }
    enum input_order_step step = NEXT_INPUT_RETRY;
    while (step == NEXT_INPUT_RETRY && !budget_is_spent(search))
        step = next_climbed(search, candidate) ? NEXT_INPUT_GIVEN
                                               : input_order_next(&search->order, candidate);
    search->exhausted = step == NEXT_INPUT_NONE;
    return step == NEXT_INPUT_GIVEN;
}

static bool fails(void *context, struct trial *trial, struct search_candidate *candidate)
{
    struct search *search = context;
    struct session *session = search->session;
    bool climbed = candidate->stage == STAGE_CLIMBED;
    int64_t before_us = session_clock_us(session);
    session_try(session, trial, candidate, (struct try_options){.unchecked = climbed});
    if (climbed)
        climb_spend(&search->climb, (session_clock_us(session) - before_us) / session->jobs);
    if (candidate->recipe.style == INPUT_EXTREME)
        climb_note(&search->climb, &candidate->recipe, session_net_ms(session, candidate));
    return candidate->result.verdict != VERDICT_AC;
}

static char *describe_origin(const struct search_candidate *candidate)
{
    const struct problem_program *generator = candidate->generator;
    if (candidate->stored)
        return xasprintf("test %s", candidate->stored->name);
    if (generator && generator->fixed)
        return xstrdup(path_basename(generator->path));
    if (generator && generator->seed_last) {
        AUTO_FREE char *args = vector_join(generator->args, " ");
        return xasprintf("%s %s with seed %" PRIu64, path_basename(generator->path), args,
                         candidate->seed);
    }
    if (generator)
        return xasprintf("%s with seed %" PRIu64, path_basename(generator->path), candidate->seed);
    if (candidate->stage == STAGE_GROWING)
        return xstrdup("a random input");
    if (candidate->stage == STAGE_EXTREME)
        return xstrdup("a worst case");
    if (candidate->stage == STAGE_CLIMBED)
        return xstrdup("a worst case made slower");
    return xasprintf("a %s input", search_stage_names[candidate->stage]);
}

/* Takes over a failure, shrinks it and confirms it. True if that ends the search. */
static bool shrink_and_confirm(struct search *search, struct search_candidate *failure,
                               struct search_result *result)
{
    struct session *session = search->session;
    AUTO_FREE char *origin = describe_origin(failure);
    AUTO_FREE char *code = failure->stage == STAGE_CLIMBED ? climb_code(&failure->recipe) : NULL;
    struct search_checkpoint checkpoint = failure->checkpoint;
    size_t size = failure->text.size;
    int64_t runs_before = session->progress.runs;
    if (failure->result.verdict == VERDICT_JE) {
        search_result_take(result, failure);
    } else {
        SCOPED(shrink_history_free)
        struct shrink_history history = stress_minimize(session, failure, &search->order.seen);
        if (!stress_confirm(session, &history, result)) {
            result->unconfirmed++;
            return false;
        }
    }
    memcpy(result->tried, checkpoint.tried, sizeof result->tried);
    result->runs = count_runs(&checkpoint);
    result->origin = TAKE(origin);
    result->climb_code = TAKE(code);
    result->original_size = size;
    result->shrink_runs = session->progress.runs - runs_before;
    return true;
}

/* Climbed inputs come last, since which of them are tried depends on the clock. */
static bool settle_failures(struct search *search, struct failures *failures,
                            struct search_result *result)
{
    struct search_candidate *climbed = NULL;
    for (size_t i = 0; i < failures->count; i++) {
        struct search_candidate *failure = &failures->candidates[i];
        if (failure->stage == STAGE_CLIMBED)
            climbed = failure;
        else if (shrink_and_confirm(search, failure, result))
            return true;
    }
    return climbed && shrink_and_confirm(search, climbed, result);
}

static void run_search(struct search *search, struct search_result *result)
{
    struct session *session = search->session;
    struct candidate_sequence sequence = {next_input, fails, search};
    for (bool again = true; again;) {
        session_enter(session, PHASE_SEARCHING, NULL);
        SCOPED(failures_free) struct failures failures = parallel_try(session, &sequence);
        result->search_ms = session_elapsed_ms(session);
        result->largest_input = session->largest_input;
        if (settle_failures(search, &failures, result))
            return;
        again = failures.count > 0;
        /* A run close to the limit must not use up the budget before a worse input has its turn. */
        if (again && search->budget_ms > 0 && result->unconfirmed <= MAX_REFUNDS)
            search->budget_ms += session_elapsed_ms(session) - result->search_ms;
    }
    const struct input_order *order = &search->order;
    memcpy(result->tried, order->checkpoint.tried, sizeof result->tried);
    result->runs = count_runs(&order->checkpoint);
    result->exhausted = search->exhausted;
    result->every_input = order->enumerator && enumerator_is_complete(order->enumerator);
}

/* Another search with this seed may climb elsewhere. So the other inputs get what is left of the
 * budget, within reason, and a counterexample among them takes the climbed one's place. */
static void prefer_repeatable(struct search *search, struct search_result *result)
{
    search->climbs = false;
    search->budget_ms = session_elapsed_ms(search->session) +
                        MIN(search->budget_ms - result->search_ms, SEARCH_DEFAULT_BUDGET_MS);
    struct search_result other = {.seed = result->seed, .unconfirmed = result->unconfirmed};
    run_search(search, &other);
    if (!other.found) {
        search_result_free(&other);
        return;
    }
    other.problem = TAKE(result->problem);
    other.language = TAKE(result->language);
    other.compile_output = TAKE(result->compile_output);
    search_result_free(result);
    *result = other;
}

static void report_times(struct session *session, struct search_result *result)
{
    if (session->times.count == 0)
        return;
    result->time_limit_ms = session->time_limit_ms;
    result->slowest = session->times.slowest;
    result->growth =
        growth_measure(session, !session->options->making_tests && result->verdict != VERDICT_JE);
    if (result->growth.to.time_ms > result->slowest.time_ms)
        result->slowest = result->growth.to;
}

static bool check_sources(const struct problem *problem, const struct search_parameters *parameters,
                          const char *climb_code, struct error *err)
{
    struct input_recipe recipe;
    if (climb_code && !problem->input)
        return error_set(err, FAULT_REQUEST,
                         "only a problem with an `input:` description has climbed inputs");
    if (climb_code && !climb_code_parse(climb_code, 0, &recipe, err))
        return false;
    bool stored = problem->test_count > 0 && !parameters->skip_stored && !parameters->small_only;
    if (parameters->small_only && !problem->input)
        return error_set(err, FAULT_REQUEST,
                         "only a problem with an `input:` description has small inputs");
    if (!stored && !problem->input && problem->generator_count == 0)
        return error_set(err, FAULT_REQUEST,
                         "there are no inputs to try: give a generator, or describe the input "
                         "under `input:` in the problem file");
    return true;
}

static bool session_open(struct session *session, const struct program *program, struct error *err)
{
    session->jobs = session->options->jobs > 0 ? session->options->jobs : 1;
    session->trials = xcalloc((size_t)session->jobs, sizeof(struct trial *));
    for (int i = 0; i < session->jobs; i++)
        session->trials[i] = trial_new(session->grader, program);
    struct sandbox_limits limits;
    if (!trial_limits(session->trials[0], &session->request->limits, &limits, err))
        return false;
    session->time_limit_ms = limits.cpu_ms;
    /* A language that gets an allowance of time or memory is one with a runtime to start. */
    const struct language *language = program_language(program);
    session->slow_start = language->time_extra_ms > 0 || language->memory_extra_bytes > 0;
    session->times.quickest_ms = -1;
    stress_prepare(session);
    if (session->options->screen &&
        !screen_prepare(session->options->screen, session->trials[0], err))
        return false;
    session->started_us = session_clock_us(session);
    return true;
}

static void session_close(struct session *session)
{
    for (int i = 0; i < session->jobs; i++)
        trial_free(session->trials[i]);
    free(session->trials);
}

static bool stress_program(struct grader *grader, const struct program *program,
                           const struct request *request, const struct stress_options *options,
                           struct search_result *result, struct error *err)
{
    SCOPED(session_close)
    struct session session = {grader, grader_problem(grader), request, options,
                              .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!session_open(&session, program, err))
        return false;
    struct search search = {&session, .budget_ms = request->search.budget_ms,
                            .climb = {PTHREAD_MUTEX_INITIALIZER, session.time_limit_ms}};
    struct input_recipe replayed;
    if (options->climb_code && climb_code_parse(options->climb_code, result->seed, &replayed, err))
        search.replayed = &replayed;
    if (search.budget_ms == 0 && request->search.max_runs == 0)
        search.budget_ms = SEARCH_DEFAULT_BUDGET_MS;
    input_order_init(&search.order, session.problem, request);
    search.climbs = search.budget_ms > 0;
    run_search(&search, result);
    if (result->climb_code && !search.replayed)
        prefer_repeatable(&search, result);
    input_order_free(&search.order);
    seen_free(&search.climbed);
    result->cancelled = session_cancelled(&session);
    result->unchecked =
        !problem_can_answer(session.problem) && result->runs > result->tried[STAGE_STORED];
    report_times(&session, result);
    result->total_ms = session_elapsed_ms(&session);
    if (result->runs == 0 && result->exhausted)
        return error_set(err, FAULT_JUDGE,
                         "no input was found that fits the problem's description");
    result->grid_count = input_grids(session.problem->input, result->input.data, result->input.size,
                                     MAX_DRAWN_CELLS, &result->grid_arena, &result->grids);
    return true;
}

bool stress_submission(struct grader *grader, const struct request *request,
                       const struct stress_options *options, struct search_result *result,
                       struct error *err)
{
    *result = (struct search_result){.seed = request_seed(request)};
    if (!grader)
        return error_set(err, FAULT_REQUEST, "a search needs a problem, or a generator");
    AUTO_PROJECT struct project project = {0};
    if (!grader_project(grader, &request->submission, &project, err))
        return false;
    if (!check_sources(grader_problem(grader), &request->search, options->climb_code, err))
        return false;
    const struct language *language = project.language;

    AUTO_BUFFER struct buffer output = {0};
    struct program *program = NULL;
    enum build_outcome built = grader_build(grader, &request->submission, &program, &output, err);
    if (built == BUILD_FAILED && err->fault != FAULT_JUDGE)
        return false;
    result->problem = xstrdup(request_problem_id(request, grader));
    result->language = xstrdup(language->id);
    result->compile_output = buffer_take(&output);
    if (built == BUILD_REJECTED) {
        result->verdict = VERDICT_CE;
        result->hint = hint_for_build(grader_problem(grader), language, &project.source,
                                      result->compile_output);
    } else if (built == BUILD_FAILED ||
               !stress_program(grader, program, request, options, result, err)) {
        result->verdict = VERDICT_JE;
        result->message = xstrdup(err->message);
    }
    if (result->found)
        result->hint =
            hint_for_test(grader_problem(grader), language, &project.source, &result->test);
    program_free(program);
    return true;
}
