#include "batch/discover/plan.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "batch/discover/hand_in.h"
#include "batch/discover/loose_files.h"
#include "batch/discover/shared_files.h"
#include "grade/tree_names.h"
#include "language/source/uses.h"

#include <stdlib.h>
#include <string.h>

/* An input with more sources than this is not searched for signs that it is one project. */
enum { MAX_PROJECT_SOURCES = 64, MAX_SEARCHED_BYTES = 256 * KIB };
/* How deep a roster's names are looked for, where they are not in the place that was guessed. */
enum { MAX_GUESSED_LEVEL = 4 };

/* One way to read the paths of an inventory. */
struct reading {
    struct arena arena;
    struct candidate *candidates;
    size_t count;
    struct class_files class;
    struct strlist notes;
};

struct class_planner {
    struct inventory *inventory;
    const struct plan_options *options;
    struct lms_records records;
    bool *used; /* by place in the inventory; see struct attribution */
};

static void reading_free(struct reading *reading)
{
    arena_free(&reading->arena);
    strlist_free(&reading->notes);
}

static void planner_free(struct class_planner *planner)
{
    lms_records_free(&planner->records);
    free(planner->used);
}

/* Two students' Java files may each seem to use the other's class Main, so a use counts only if it
 * goes one way and the user spells out the file's name. */
static bool is_part_of(const struct file_uses *uses, const struct source_file *files, size_t part,
                       size_t user)
{
    AUTO_FREE char *stem = path_stem(files[part].name);
    return file_uses(uses, user, part) && !file_uses(uses, part, user) &&
           strstr(files[user].data, stem);
}

static void find_used_files(const struct inventory *inventory, bool *used)
{
    AUTO_ARENA struct arena arena = {0};
    struct source_file files[MAX_PROJECT_SOURCES] = {0};
    size_t places[MAX_PROJECT_SOURCES], count = 0;
    for (size_t i = 0; i < inventory->count; i++) {
        const struct found_file *file = &inventory->files[i];
        AUTO_BUFFER struct buffer text = {0};
        struct error ignored; /* reported when the file is read again, if it is graded */
        if ((!file->language && !file->header) || found_is_executable(file))
            continue;
        if (count == MAX_PROJECT_SOURCES)
            return;
        if (file->span.size <= MAX_SEARCHED_BYTES)
            inventory_read(inventory, file, &text, &ignored);
        places[count] = i;
        files[count++] =
            (struct source_file){.name = arena_strdup(&arena, file->path),
                                 .data = arena_memdup(&arena, buffer_text(&text), text.size),
                                 .size = text.size};
    }
    SCOPED(file_uses_free)
    struct file_uses uses = file_uses_find(files, count, inventory->encoding);
    for (size_t part = 0; part < count; part++)
        for (size_t user = 0; user < count; user++)
            used[places[part]] |= is_part_of(&uses, files, part, user);
}

static bool names_a_graded_problem(const struct attribution *attribution,
                                   const struct problem_names *problems)
{
    return attribution->match && attribution->problem < problems->graded_count;
}

/* Where no file is named after a problem being graded, a name such as "shark.cpp" says nothing: the
 * teacher's own problem may well be a version of that one. */
static bool names_are_in_use(const struct attribution *attributions, size_t count,
                             const struct problem_names *problems)
{
    for (size_t i = 0; i < count; i++)
        if (attributions[i].program && names_a_graded_problem(&attributions[i], problems))
            return true;
    return false;
}

static int problem_of(const struct attribution *attribution, const struct plan_options *options,
                      bool names_in_use)
{
    const struct problem_names *problems = options->problems;
    if (names_a_graded_problem(attribution, problems))
        return attribution->problem;
    if (options->last_takes_rest)
        return problems->graded_count - 1;
    bool names_another = names_in_use && attribution->match == MATCH_WHOLE;
    if (problems->graded_count == 1 && !names_another)
        return 0;
    return -1;
}

static struct reading read_paths(const struct class_planner *planner, int name_level)
{
    const struct inventory *inventory = planner->inventory;
    const struct plan_options *options = planner->options;
    struct reading reading = {0};
    struct attribution *attributions = NULL;
    size_t count = 0;
    for (size_t i = 0; i < inventory->count; i++) {
        struct found_file *file = &inventory->files[i];
        size_t team_size = lms_records_team_size(&planner->records, file->path);
        for (size_t teammate = 0; teammate < team_size; teammate++) {
            *ARENA_PUSH(&reading.arena, attributions, count) =
                (struct attribution){.path = file->path,
                                     .program = file->language != NULL,
                                     .executable = found_is_executable(file),
                                     .folder = file->folder,
                                     .used = planner->used[i],
                                     .teammate = teammate};
            ARENA_PUSH(&reading.arena, reading.candidates, reading.count)->file = file;
        }
    }
    if (count > 0) {
        const struct path_reading rules = {options->problems, &planner->records,
                                           options->input_name, name_level};
        attribute_paths(&rules, attributions, count, &reading.notes, &reading.arena);
    }
    bool names_in_use = names_are_in_use(attributions, count, options->problems);
    for (size_t i = 0; i < count; i++) {
        reading.candidates[i].attribution = &attributions[i];
        reading.candidates[i].problem = problem_of(&attributions[i], options, names_in_use);
    }
    reading.class =
        submitters_find(reading.candidates, count, options->roster, &reading.notes, &reading.arena);
    return reading;
}

static bool has_lms_names(const struct reading *reading)
{
    for (size_t i = 0; i < reading->count; i++)
        if (reading->candidates[i].attribution->from_lms)
            return true;
    return false;
}

static bool has_local_times(const struct reading *reading)
{
    for (size_t i = 0; i < reading->count; i++) {
        const struct lms_name *sender = &reading->candidates[i].attribution->sender;
        if (sender->submitted_at != 0 && !(sender->lms && sender->lms->states_offset))
            return true;
    }
    return false;
}

/* A roster settles "monday/ann.cpp". It is asked only if it knows none of the names as guessed, and
 * believed only if it knows most of those at another level. */
static struct reading read_paths_best(const struct class_planner *planner)
{
    const struct plan_options *options = planner->options;
    struct reading guessed = read_paths(planner, options->name_level);
    if (!options->roster || options->name_level || guessed.class.on_roster > 0 ||
        has_lms_names(&guessed))
        return guessed;
    for (int level = 1; level <= MAX_GUESSED_LEVEL; level++) {
        struct reading other = read_paths(planner, level);
        size_t unmatched = other.class.count - options->roster->count;
        if (other.class.on_roster > 1 && other.class.on_roster > unmatched) {
            strlist_addf(&other.notes,
                         "the roster's names are in part %d of each path, so that part is taken "
                         "to name the submitter",
                         level);
            reading_free(&guessed);
            return other;
        }
        reading_free(&other);
    }
    return guessed;
}

/* A receipt is no program, even if --lang says that text files are. */
static void set_aside_what_is_no_work(struct inventory *inventory, const struct reading *reading)
{
    for (size_t i = 0; i < reading->count; i++) {
        const struct candidate *candidate = &reading->candidates[i];
        if (!candidate->attribution->not_work || candidate->file->of_teacher)
            continue;
        candidate->file->reason = arena_strdup(&inventory->arena, candidate->attribution->not_work);
        candidate->file->language = NULL;
    }
}

/* An empty folder matters only as all that someone handed in, which their note then says. */
static void unlist_empty_folders(struct inventory *inventory)
{
    for (size_t n = 0; n < inventory->count; n++) {
        struct found_file *file = &inventory->files[n];
        if (file->folder && strcmp(file->reason, FOUND_EMPTY_FOLDER) == 0)
            file->reason = NULL;
    }
}

static int by_submitter_and_problem(const void *left, const void *right)
{
    const struct pick *a = left, *b = right;
    if (a->submitter != b->submitter)
        return a->submitter < b->submitter ? -1 : 1;
    if (a->problem != b->problem)
        return a->problem < b->problem ? -1 : 1;
    return (a->later_attempts < b->later_attempts) - (a->later_attempts > b->later_attempts);
}

/* Whether a program that reads no input can be the answer to none of the problems. */
static bool all_give_input(const struct plan_options *options)
{
    for (int i = 0; i < options->problems->graded_count; i++)
        if (!problem_gives_input(options->graded[i]))
            return false;
    return true;
}

struct plan plan_make(struct inventory *inventory, const struct plan_options *options,
                      struct strlist *notes)
{
    struct plan plan = {.starter = options->starter,
                        .problems = options->graded,
                        .every_attempt = options->every_attempt};
    SCOPED(planner_free)
    struct class_planner planner = {inventory, options, lms_records_read(inventory, notes),
                                    xcalloc(inventory->count, sizeof(bool))};
    if (!options->name_level && all_give_input(options))
        loose_files_set_aside(inventory);
    find_used_files(inventory, planner.used);
    SCOPED(reading_free) struct reading reading = read_paths_best(&planner);
    strlist_extend(notes, strlist_vector(&reading.notes));
    plan.has_local_times = has_local_times(&reading);
    set_aside_what_is_no_work(inventory, &reading);
    shared_files_mark(&reading.class, inventory, options->starter);

    AUTO_FREE const char **found_reasons = xcalloc(inventory->count, sizeof *found_reasons);
    for (size_t i = 0; i < inventory->count; i++)
        found_reasons[i] = inventory->files[i].reason;
    for (size_t i = 0; i < reading.class.count; i++)
        hand_in_plan(&plan, inventory, &reading.class.submitters[i], found_reasons);
    for (size_t i = 0; i < reading.count; i++)
        if (!reading.candidates[i].file->submitter)
            hand_in_explain_stray(&reading.candidates[i]);
    unlist_empty_folders(inventory);
    if (plan.guess_count > 0 && !options->last_takes_rest)
        strlist_addf(notes,
                     "for %zu submission%s it is a guess which of several programs is meant; a "
                     "file named after the problem settles it, as does --starter for files that "
                     "were handed out",
                     plan.guess_count, PLURAL(plan.guess_count));
    if (plan.pick_count > 0)
        qsort(plan.picks, plan.pick_count, sizeof *plan.picks, by_submitter_and_problem);
    return plan;
}

void plan_free(struct plan *plan)
{
    arena_free(&plan->arena);
}
