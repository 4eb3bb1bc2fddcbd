#include "batch/batch.h"

#include "batch/run/pool.h"
#include "batch/run/result_cache.h"

#include <stdlib.h>

struct batch {
    const struct batch_request *request;
    struct inventory *inventory;
    struct plan plan;
    struct grader **graders; /* by problem, as are the contexts */
    struct digest *contexts;
    struct batch_item *jobs; /* by pick */
};

static void batch_free(struct batch *batch)
{
    for (size_t i = 0; batch->jobs && i < batch->plan.pick_count; i++)
        free(batch->jobs[i].refusal);
    for (size_t i = 0; batch->graders && i < batch->request->problem_count; i++)
        grader_free(batch->graders[i]);
    plan_free(&batch->plan);
    inventory_release(&batch->inventory);
}

static bool take_inventory(struct batch *batch, struct error *err)
{
    const struct batch_request *request = batch->request;
    AUTO_STRLIST struct strlist test_paths = {0};
    for (size_t i = 0; i < request->problem_count; i++)
        problem_paths(request->problems[i], &test_paths);
    const struct inventory_options options = {request->language, request->outputs,
                                              strlist_vector(&test_paths)};
    batch->inventory = inventory_take(request->input, &options, err);
    if (!batch->inventory)
        return false;
    /* No submission may read another, or the answers in an earlier report. */
    sandbox_hide(batch->inventory->root);
    for (const char *const *output = request->outputs; output && *output; output++)
        sandbox_hide(*output);
    return true;
}

static void make_plan(struct batch *batch)
{
    const struct batch_request *request = batch->request;
    SCOPED(glossary_free) struct glossary glossary = {0};
    for (size_t i = 0; i < request->problem_count; i++)
        glossary_add(&glossary, request->problems[i], true);
    for (size_t i = 0; i < request->other_count; i++)
        glossary_add(&glossary, request->other_problems[i], false);
    batch->plan = plan_make(batch->inventory, &glossary, request->name_level);
}

static bool make_jobs(struct batch *batch, struct error *err)
{
    const struct batch_request *request = batch->request;
    struct arena *arena = &batch->plan.arena;
    batch->graders = arena_calloc(arena, request->problem_count, sizeof(struct grader *));
    batch->contexts = arena_calloc(arena, request->problem_count, sizeof *batch->contexts);
    batch->jobs = arena_calloc(arena, batch->plan.pick_count, sizeof *batch->jobs);
    for (size_t i = 0; i < batch->plan.pick_count; i++) {
        const struct pick *pick = &batch->plan.picks[i];
        size_t problem = pick->problem;
        if (!batch->graders[problem]) {
            batch->graders[problem] = grader_new(request->problems[problem]);
            if (!result_cache_context(batch->graders[problem], &batch->contexts[problem], err))
                return false;
        }
        batch->jobs[i] =
            (struct batch_item){pick, batch->graders[problem], &batch->contexts[problem]};
    }
    return true;
}

static void enter_job(struct sheet *sheet, const struct batch_item *job)
{
    const struct pick *pick = job->pick;
    AUTO_STRLIST struct strlist paths = {0};
    for (size_t i = 0; i < pick->file_count; i++) {
        strlist_add(&paths, pick->files[i].file->path);
        if (job->refusal)
            pick->files[i].file->reason = job->refusal;
    }
    if (!job->refusal)
        sheet_add_entry(sheet, &(struct sheet_entry){.row = pick->submitter,
                                                     .problem = pick->problem,
                                                     .paths = strlist_vector(&paths),
                                                     .likeness = job->likeness,
                                                     .cached = job->cached,
                                                     .mark = job->mark});
}

static void fill_sheet(const struct batch *batch, struct sheet *sheet)
{
    for (size_t i = 0; i < batch->plan.submitter_count; i++)
        sheet_add_row(sheet, batch->plan.submitters[i]);
    for (size_t i = 0; i < batch->plan.pick_count; i++)
        enter_job(sheet, &batch->jobs[i]);
    for (size_t i = 0; i < batch->inventory->count; i++) {
        const struct found_file *file = &batch->inventory->files[i];
        if (file->reason)
            sheet_add_skipped(sheet, file->path, file->reason);
    }
    sheet->rival_count = batch->plan.rival_count;
    sheet_finish(sheet);
}

struct sheet *batch_grade(const struct batch_request *request, struct error *err)
{
    SCOPED(batch_free) struct batch batch = {request};
    SCOPED(sheet_release)
    struct sheet *sheet = sheet_new(request->input, request->problems, request->problem_count, err);
    if (!sheet || !take_inventory(&batch, err))
        return NULL;
    make_plan(&batch);
    const struct workshop shop = {batch.inventory, request->language, request->style, sheet};
    if (!make_jobs(&batch, err) ||
        !crew_run(request, &shop, batch.jobs, batch.plan.pick_count, err))
        return NULL;
    fill_sheet(&batch, sheet);
    return TAKE(sheet);
}
