#include "batch/similar.h"

#include "base/files/file.h"
#include "base/formats/json.h"
#include "base/text/text.h"
#include "language/project/file_kind.h"
#include "language/project/notebook.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* What people add to the name of a file when they save another version of it. */
#define VERSION_SUFFIX                                                                             \
    "( ?\\([0-9]+\\)|[ _.-]+(v[0-9]+|old|new|final|fixed|backup|copy|수정|최종|복사본)[0-9 ]*)+$"

/* A submission's id is the place of its program. */
struct compared_program {
    struct picked_file *files;
    size_t file_count;
    size_t submitter, problem;
};

/* What is known while the programs of a plan are listed. */
struct program_lister {
    struct similar_programs *result;
    const struct plan *plan;
    const struct inventory *inventory;
    struct arena arena;
    size_t *owners;  /* by submitter: the one whose work theirs counts as */
    size_t *holders; /* by file: the submitter in whose program it is, counted from 1 */
    json_t *places;  /* of the submitters, by name */
};

static void lister_free(struct program_lister *lister)
{
    arena_free(&lister->arena);
    json_decref(lister->places);
}

static bool is_source(const struct found_file *file)
{
    return file->readable && (file->language || file->header) && !found_is_executable(file);
}

static bool add_decoded(const struct inventory *inventory, const struct found_file *file,
                        struct source *source, struct error *err)
{
    AUTO_BUFFER struct buffer content = {0};
    AUTO_BUFFER struct buffer text = {0};
    if (!inventory_read(inventory, file, &content, err))
        return error_wrap(err, "%s", file->path);
    struct error defect; /* a damaged notebook has no code, and is listed as too short */
    if (file_kind_is_notebook(file->path))
        notebook_read(buffer_text(&content), content.size, inventory->encoding, &text, &defect);
    else
        source_decode(&(struct decoder){.encoding = inventory->encoding}, file->path,
                      buffer_text(&content), content.size, &text);
    source_add(source, file->path, buffer_text(&text), text.size);
    return true;
}

/* Whether to read one more file into it. */
static bool has_room(const struct source *source)
{
    return source->count < SOURCE_MAX_FILES && source_bytes(source) < SOURCE_MAX_BYTES;
}

bool similar_programs_read(void *context, const struct similarity_submission *submission,
                           struct source *source, struct error *err)
{
    const struct similar_programs *result = context;
    const struct compared_program *program = &result->programs[submission->id];
    for (size_t i = 0; i < program->file_count && has_room(source); i++) {
        const struct picked_file *picked = &program->files[i];
        if (is_source(picked->file) && !add_decoded(picked->inventory, picked->file, source, err))
            return false;
    }
    return true;
}

static size_t owner_of(const struct program_lister *lister, size_t submitter)
{
    while (lister->owners[submitter] != submitter)
        submitter = lister->owners[submitter];
    return submitter;
}

static void join_owners(const struct program_lister *lister, size_t kept, size_t joined)
{
    lister->owners[owner_of(lister, joined)] = owner_of(lister, kept);
}

/* "ann_old.c" beside "ann.c" reads as another submitter, and must not be held against ann. */
static void join_versions(const struct program_lister *lister)
{
    const struct submitter *submitters = lister->plan->submitters;
    AUTO_JSON json_t *first_places = json_object();
    regex_t suffix;
    memory_check(regcomp(&suffix, VERSION_SUFFIX, REG_EXTENDED | REG_ICASE) == 0 ? &suffix : NULL);
    for (size_t i = 0; i < lister->plan->submitter_count; i++) {
        const char *name = submitters[i].name;
        regmatch_t found;
        bool is_version = regexec(&suffix, name, 1, &found, 0) == 0 && found.rm_so > 0;
        AUTO_FREE char *stem = xmemdup(name, is_version ? (size_t)found.rm_so : strlen(name));
        if (!json_object_get(first_places, stem)) {
            json_object_set_new_nocheck(first_places, stem, json_integer((json_int_t)i));
            continue;
        }
        size_t first = (size_t)json_get_integer(first_places, stem);
        join_owners(lister, first, i);
        strlist_addf(&lister->result->notes,
                     "%s and %s are taken to be one person's, and are not compared; if they are "
                     "not, rename one",
                     submitters[first].name, name);
    }
    regfree(&suffix);
}

static size_t *holder_of(const struct program_lister *lister, const struct picked_file *picked)
{
    if (picked->inventory != lister->inventory)
        return NULL;
    return &lister->holders[picked->file - lister->inventory->files];
}

/* Teammates have the very same files. */
static void add_program(const struct program_lister *lister, struct compared_program program)
{
    for (size_t i = 0; i < program.file_count; i++) {
        size_t *holder = holder_of(lister, &program.files[i]);
        if (holder && *holder)
            join_owners(lister, *holder - 1, program.submitter);
        else if (holder)
            *holder = program.submitter + 1;
    }
    if (is_source(program.files[0].file))
        *ARRAY_PUSH(lister->result->programs, lister->result->program_count) = program;
}

/* Without the problems' names, all but one of a submitter's programs lose to that one. */
static void add_unpicked(struct program_lister *lister, const struct problem_names *names)
{
    const struct inventory *inventory = lister->inventory;
    for (size_t i = 0; i < inventory->count; i++) {
        struct found_file *file = &inventory->files[i];
        if (lister->holders[i] || !file->language || !is_source(file) || file->of_teacher ||
            !file->submitter || !json_object_get(lister->places, file->submitter))
            continue;
        struct name_match named = problem_names_find(names, file->path, &lister->arena);
        struct picked_file *picked = arena_calloc(&lister->result->plan.arena, 1, sizeof *picked);
        *picked = (struct picked_file){file, file->path, inventory};
        size_t submitter = (size_t)json_get_integer(lister->places, file->submitter);
        size_t problem = (size_t)(named.match ? named.problem : names->problem_count - 1);
        add_program(lister, (struct compared_program){picked, 1, submitter, problem});
    }
}

static struct program_lister list_picks(const struct plan *plan, const struct inventory *inventory,
                                        struct similar_programs *result)
{
    struct program_lister lister = {result, plan, inventory, .places = json_object()};
    lister.owners = arena_calloc(&lister.arena, plan->submitter_count, sizeof *lister.owners);
    lister.holders = arena_calloc(&lister.arena, inventory->count, sizeof *lister.holders);
    for (size_t i = 0; i < plan->submitter_count; i++) {
        lister.owners[i] = i;
        json_object_set_new_nocheck(lister.places, plan->submitters[i].name,
                                    json_integer((json_int_t)i));
    }
    join_versions(&lister);
    for (const struct pick *pick = plan->picks; pick < plan->picks + plan->pick_count; pick++)
        add_program(&lister, (struct compared_program){pick->files, pick->file_count,
                                                       pick->submitter, pick->problem});
    return lister;
}

static bool read_starter(const struct inventory *starter, struct source *source, struct error *err)
{
    for (size_t i = 0; starter && i < starter->count; i++) {
        if (!is_source(&starter->files[i]))
            continue;
        if (!has_room(source))
            return error_set(err, FAULT_REQUEST, "--starter: more than %d sources or %d MiB",
                             SOURCE_MAX_FILES, (int)(SOURCE_MAX_BYTES / MIB));
        if (!add_decoded(starter, &starter->files[i], source, err))
            return error_wrap(err, "--starter");
    }
    return true;
}

static bool compare_problem(const struct program_lister *lister, size_t problem,
                            const struct source *starter, struct error *err)
{
    struct similar_programs *result = lister->result;
    const struct submitter *submitters = lister->plan->submitters;
    AUTO_FREE struct similarity_submission *submissions = NULL;
    size_t count = 0;
    for (size_t i = 0; i < result->program_count; i++) {
        const struct compared_program *program = &result->programs[i];
        if (program->problem == problem)
            *ARRAY_PUSH(submissions, count) = (struct similarity_submission){
                .submitter = submitters[program->submitter].name,
                .owner = submitters[owner_of(lister, program->submitter)].name,
                .language = program->files[0].file->language->row,
                .id = (int64_t)i};
    }
    if (count == 0)
        return true;
    const char *id = lister->plan->problems[problem]->id;
    const struct similarity_request request = {*id ? id : NULL, submissions,           count,
                                               starter,         similar_programs_read, result};
    struct similarity *similarity = similarity_find(&request, err);
    if (similarity)
        *ARRAY_PUSH(result->problems, result->problem_count) = similarity;
    return similarity != NULL;
}

static bool compare_problems(const struct program_lister *lister, size_t problem_count,
                             struct error *err)
{
    SCOPED(source_free) struct source starter = {0};
    if (!read_starter(lister->plan->starter, &starter, err))
        return false;
    for (size_t i = 0; i < problem_count; i++)
        if (!compare_problem(lister, i, &starter, err))
            return false;
    return true;
}

bool similar_programs_of_plan(const struct plan *plan, size_t problem_count,
                              const struct inventory *inventory, struct similar_programs *result,
                              struct error *err)
{
    SCOPED(lister_free) struct program_lister lister = list_picks(plan, inventory, result);
    return compare_problems(&lister, problem_count, err);
}

static bool has_source(const struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++)
        if (is_source(&inventory->files[i]))
            return true;
    return false;
}

/* Whoever is missing from the pairs must not seem to have been cleared. */
static void note_absent(struct program_lister *lister)
{
    struct similar_programs *result = lister->result;
    bool *settled = arena_calloc(&lister->arena, lister->plan->submitter_count, sizeof *settled);
    for (size_t i = 0; i < result->program_count; i++)
        settled[result->programs[i].submitter] = true;
    for (size_t i = 0; i < lister->inventory->count; i++) {
        const struct found_file *file = &lister->inventory->files[i];
        if (!file->submitter || !json_object_get(lister->places, file->submitter))
            continue;
        size_t submitter = (size_t)json_get_integer(lister->places, file->submitter);
        if (!settled[submitter])
            strlist_addf(&result->notes, "%s has no source to compare (%s: %s)", file->submitter,
                         file->path, file->reason ? file->reason : "an executable");
        settled[submitter] = true;
    }
}

static bool take_inventories(const struct similar_request *request, struct similar_programs *result,
                             struct error *err)
{
    struct inventory_options options = {
        .language = request->language, .outputs = request->outputs, .names = request->names};
    if (request->starter) {
        result->starter = inventory_take(request->starter, &options, err);
        if (!result->starter)
            return error_wrap(err, "--starter");
        if (!has_source(result->starter))
            return error_set(err, FAULT_REQUEST, "--starter: there is no source in %s",
                             request->starter);
        options.starter = result->starter->root;
    }
    result->inventory = inventory_take(request->input, &options, err);
    if (result->inventory)
        result->title = decoder_name(request->names, path_basename(result->inventory->root));
    return result->inventory != NULL;
}

bool similar_programs_find(const struct similar_request *request, struct similar_programs *result,
                           struct error *err)
{
    if (!take_inventories(request, result, err))
        return false;
    /* The last problem has no name, and takes the programs that name no other. */
    SCOPED(problem_release) struct problem *unnamed = problem_new("");
    size_t count = request->problem_count + 1;
    AUTO_FREE struct problem **problems = xcalloc(count, ITEM_SIZE(problems));
    SCOPED(problem_names_free) struct problem_names names = {0};
    for (size_t i = 0; i < count; i++) {
        problems[i] = i < request->problem_count ? request->problems[i] : unnamed;
        problem_names_add(&names, problems[i], true);
    }
    const struct plan_options options = {.problems = &names,
                                         .input_name = result->title,
                                         .name_level = request->name_level,
                                         .starter = result->starter,
                                         .graded = problems,
                                         .every_attempt = true,
                                         .last_takes_rest = true};
    AUTO_STRLIST struct strlist notes = {0};
    result->plan = plan_make(result->inventory, &options, &notes);
    for (size_t i = 0; i < notes.count; i++)
        if (!strstr(notes.items[i], "--roster")) /* which is about grades */
            strlist_add(&result->notes, notes.items[i]);
    SCOPED(lister_free)
    struct program_lister lister = list_picks(&result->plan, result->inventory, result);
    add_unpicked(&lister, &names);
    note_absent(&lister);
    return compare_problems(&lister, count, err);
}

void similar_programs_free(struct similar_programs *result)
{
    for (size_t i = 0; i < result->problem_count; i++)
        similarity_release(&result->problems[i]);
    free(result->problems);
    free(result->programs);
    free(result->title);
    strlist_free(&result->notes);
    plan_free(&result->plan);
    inventory_release(&result->inventory);
    inventory_release(&result->starter);
}
