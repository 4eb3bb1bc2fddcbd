#include "grade/example.h"

#include "grade/grader.h"

bool example_load(struct grader *grader, const struct example *example, struct example_run *run,
                  struct error *err)
{
    if (!grader_load_example(grader, example, &run->source, &run->submission, err))
        return false;
    const struct language *language = grader_language(grader, &run->submission, err);
    run->toolchain = program_toolchain(&run->source, language, err);
    return true;
}

bool example_build(struct grader *grader, struct example_run *run, struct error *err)
{
    if (run->trial)
        return true;
    AUTO_BUFFER struct buffer output = {0};
    enum build_outcome outcome =
        grader_build(grader, &run->submission, &run->program, &output, err);
    if (outcome == BUILD_OK)
        run->trial = trial_new(grader, run->program);
    return outcome != BUILD_FAILED;
}

void example_run_free(struct example_run *run)
{
    trial_free(run->trial);
    program_free(run->program);
    source_free(&run->source);
}
