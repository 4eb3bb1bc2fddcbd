#include "stress/prepare.h"

#include "base/system/parallel.h"

#include <stdlib.h>

struct need {
    const struct problem_program *program;
    const char *role;
};

struct search_preparation {
    const struct session *session;
    struct need *needs;
    size_t count;
    atomic_size_t next;
};

static void add_needs(struct search_preparation *preparation,
                      const struct problem_program *programs, size_t count, const char *role)
{
    for (size_t i = 0; i < count; i++)
        if (programs[i].path)
            *ARRAY_PUSH(preparation->needs, preparation->count) = (struct need){&programs[i], role};
}

static void build(void *context)
{
    struct search_preparation *preparation = context;
    struct error ignored;
    size_t index;
    while ((index = atomic_fetch_add(&preparation->next, 1)) < preparation->count &&
           !session_cancelled(preparation->session))
        grader_program(preparation->session->grader, preparation->needs[index].program,
                       preparation->needs[index].role, &ignored);
}

void stress_prepare(const struct session *session)
{
    const struct problem *problem = session->problem;
    struct search_preparation preparation = {session};
    add_needs(&preparation, &problem->interactor, 1, "interactor");
    add_needs(&preparation, problem->checkers, problem->checker_count, "checker");
    add_needs(&preparation, &problem->reference, trial_needs_reference(problem), "reference");
    add_needs(&preparation, problem->generators, problem->generator_count, "generator");
    if (problem->input || problem->generator_count > 0)
        add_needs(&preparation, problem->validators, problem->validator_count, "validator");
    parallel_run(session->jobs, build, &preparation);
    free(preparation.needs);
}
