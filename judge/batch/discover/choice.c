#include "batch/discover/choice.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "grade/tree_names.h"
#include "language/project/companions.h"
#include "language/project/file_kind.h"
#include "language/project/main_file.h"

#include <string.h>
#include <sys/param.h>

/* Of one submitter's files. Those past it are chosen among by their names alone. */
#define MAX_READ_BYTES (4 * SOURCE_MAX_BYTES)

/* The tree has the candidates in their order, and then the starter files that they lack. */
struct chooser {
    struct plan *plan;
    struct inventory *inventory;
    struct candidate *candidates;
    size_t count;
    struct tree tree;
    struct picked_file *found; /* by file of the tree */
    size_t found_count;
    int64_t read_bytes;
};

static void chooser_free(struct chooser *chooser)
{
    tree_free(&chooser->tree);
}

static enum file_origin origin_of(const struct found_file *file)
{
    if (file->starter)
        return ORIGIN_STARTER;
    return file->shared ? ORIGIN_SHARED : ORIGIN_OWN;
}

static struct tree_file *add_to_tree(struct chooser *chooser, const struct inventory *inventory,
                                     struct found_file *file, char *name)
{
    struct arena *arena = &chooser->tree.arena;
    AUTO_BUFFER struct buffer text = {0};
    struct error ignored; /* reported when the file is read again, if it is graded */
    bool is_code = file->language || file->header || file_kind_is_makefile(name);
    if (is_code && file->span.size <= MAX_READ_BYTES - chooser->read_bytes)
        inventory_read(inventory, file, &text, &ignored);
    chooser->read_bytes += (int64_t)text.size;
    *ARENA_PUSH(arena, chooser->found, chooser->found_count) =
        (struct picked_file){file, name, inventory};
    struct tree_file *added = ARENA_PUSH(arena, chooser->tree.files, chooser->tree.count);
    *added = (struct tree_file){
        .path = file->path,
        .content = {name, arena_memdup(arena, buffer_text(&text), text.size), text.size,
                    .modified = file->modified},
        .language = file->language,
        .origin = origin_of(file),
        .encoding = inventory->encoding,
    };
    return added;
}

/* Its place in the input, under the name that the submitter gave it. There is a folder around all,
 * as there is when `judge run` is given one. */
static char *name_in_tree(const struct candidate *candidate, struct arena *arena)
{
    const char *path = candidate->file->path;
    return arena_printf(arena, "submission/%.*s%s", (int)(path_basename(path) - path), path,
                        path_basename(candidate->attribution->inner_path));
}

/* The submitter's file with that base name; or NULL. */
static const char *find_namesake(const struct chooser *chooser, const char *path)
{
    for (size_t i = 0; i < chooser->count; i++)
        if (strcmp(path_basename(chooser->found[i].name), path_basename(path)) == 0)
            return chooser->found[i].name;
    return NULL;
}

/* The starter's folder `from` lies over the submitter's folder `to`. Each is a name whose first so
 * many bytes count. */
struct starter_overlay {
    const char *from, *to;
    size_t from_length, to_length;
};

/* Lines the two up by a file that both have, or else by the submitter's first program. */
static struct starter_overlay find_overlay(const struct chooser *chooser)
{
    const struct inventory *starter = chooser->plan->starter;
    for (size_t i = 0; i < starter->count; i++) {
        const char *from = starter->files[i].path, *to = find_namesake(chooser, from);
        if (!to || !starter->files[i].language)
            continue;
        bool same_place = text_ends_with(to, from) && to[strlen(to) - strlen(from) - 1] == '/';
        if (same_place)
            return (struct starter_overlay){from, to, 0, strlen(to) - strlen(from)};
        return (struct starter_overlay){from, to, (size_t)(path_basename(from) - from),
                                        (size_t)(path_basename(to) - to)};
    }
    size_t first = 0;
    while (first + 1 < chooser->count && !chooser->found[first].file->language)
        first++;
    const char *to = chooser->found[first].name;
    return (struct starter_overlay){"", to, 0, (size_t)(path_basename(to) - to)};
}

/* Students often hand in only the files that they changed. */
static void add_starter_files(struct chooser *chooser)
{
    const struct inventory *starter = chooser->plan->starter;
    if (!starter || starter->count > SOURCE_MAX_FILES || chooser->count > SOURCE_MAX_FILES)
        return;
    struct starter_overlay overlay = find_overlay(chooser);
    for (size_t n = 0; n < starter->count; n++) {
        struct found_file *file = &starter->files[n];
        if (!file->readable || find_namesake(chooser, file->path))
            continue;
        bool inside = strncmp(file->path, overlay.from, overlay.from_length) == 0;
        char *name = arena_printf(&chooser->tree.arena, "%.*s%s", (int)overlay.to_length,
                                  overlay.to, file->path + (inside ? overlay.from_length : 0));
        add_to_tree(chooser, starter, file, name)->origin = ORIGIN_STARTER;
    }
}

static bool competes(const struct candidate *candidate, int problem)
{
    return candidate->file->language && candidate->problem == problem;
}

static struct pick *add_pick(struct plan *plan, int problem)
{
    struct pick *pick = ARENA_PUSH(&plan->arena, plan->picks, plan->pick_count);
    *pick = (struct pick){.submitter = plan->submitter_count - 1, .problem = (size_t)problem};
    return pick;
}

static void add_to_pick(struct chooser *chooser, struct pick *pick, size_t index, size_t root)
{
    struct arena *arena = &chooser->plan->arena;
    struct picked_file *picked = ARENA_PUSH(arena, pick->files, pick->file_count);
    *picked = chooser->found[index];
    picked->name = arena_strdup(arena, picked->name + root);
    if (index < chooser->count) {
        chooser->candidates[index].used = true;
        picked->file->reason = NULL;
    }
}

static bool has_program_in(const struct chooser *chooser, const struct language *language)
{
    for (size_t i = 0; i < chooser->count; i++)
        if (chooser->tree.files[i].competes && chooser->tree.files[i].language == language)
            return true;
    return false;
}

/* False if the submitter has no program for the problem. */
static bool admit(struct chooser *chooser, int problem)
{
    bool any = false;
    for (size_t i = 0; i < chooser->count; i++) {
        const struct candidate *candidate = &chooser->candidates[i];
        struct tree_file *file = &chooser->tree.files[i];
        file->competes = competes(candidate, problem);
        file->other_problem = candidate->problem >= 0 && candidate->problem != problem;
        any |= file->competes;
    }
    /* A starter's main file may call the submitter's code, but no other is a match for it. */
    for (size_t i = chooser->count; i < chooser->tree.count; i++) {
        struct tree_file *file = &chooser->tree.files[i];
        file->competes = file->uses_reader && has_program_in(chooser, file->language);
    }
    return any;
}

static bool has_own_file(const struct chooser *chooser, const struct companions *companions)
{
    for (size_t i = 0; i < chooser->count; i++)
        if (companions->needs[i] != NEED_NONE && chooser->tree.files[i].competes)
            return true;
    return false;
}

static void explain_losers(struct chooser *chooser, const struct main_choice *choice)
{
    bool guessed = false;
    for (size_t i = 0; i < chooser->count; i++) {
        struct candidate *loser = &chooser->candidates[i];
        guessed |= choice->by_guess[i];
        if (!choice->lost_because[i] || loser->used)
            continue;
        loser->file->reason =
            arena_printf(&chooser->inventory->arena, "%s was taken instead: %s",
                         chooser->tree.files[choice->main].path, choice->lost_because[i]);
    }
    chooser->plan->guess_count += guessed;
}

static void choose_for(struct chooser *chooser, int problem)
{
    struct tree *tree = &chooser->tree;
    const struct signature *signature = chooser->plan->problems[problem]->signature;
    if (!admit(chooser, problem))
        return;
    tree_match_names(tree, chooser->plan->problems[problem]);
    struct main_choice choice = main_file_choose(tree, signature);
    struct companions companions = companions_find(tree, choice.main, signature);
    if (!has_own_file(chooser, &companions)) {
        /* No one is graded on starter files alone that they did not hand in. */
        for (size_t i = chooser->count; i < tree->count; i++)
            tree->files[i].competes = false;
        choice = main_file_choose(tree, signature);
        companions = companions_find(tree, choice.main, signature);
    }
    struct pick *pick = add_pick(chooser->plan, problem);
    add_to_pick(chooser, pick, choice.main, companions.root_length);
    for (size_t i = 0; i < tree->count; i++)
        if (i != choice.main && companions.needs[i] != NEED_NONE)
            add_to_pick(chooser, pick, i, companions.root_length);
    explain_losers(chooser, &choice);
}

/* Most people hand in one file, which need not be read to be chosen. */
static void choose_lone_file(struct chooser *chooser)
{
    const struct candidate *lone = chooser->candidates;
    if (lone->problem < 0 || !competes(lone, lone->problem))
        return;
    struct picked_file found = {lone->file, path_basename(lone->attribution->inner_path),
                                chooser->inventory};
    chooser->found = &found;
    add_to_pick(chooser, add_pick(chooser->plan, lone->problem), 0, 0);
    chooser->found = NULL;
}

void choose_picks(struct plan *plan, struct inventory *inventory, struct candidate *candidates,
                  size_t count)
{
    SCOPED(chooser_free) struct chooser chooser = {plan, inventory, candidates, count};
    if (count == 0)
        return;
    if (count == 1 && !plan->starter) {
        choose_lone_file(&chooser);
        return;
    }
    int last = -1;
    for (size_t i = 0; i < count; i++) {
        last = MAX(last, candidates[i].problem);
        add_to_tree(&chooser, inventory, candidates[i].file,
                    name_in_tree(&candidates[i], &chooser.tree.arena));
    }
    add_starter_files(&chooser);
    struct error ignored; /* a main file is then graded alone */
    tree_read(&chooser.tree, &ignored);
    for (int problem = 0; problem <= last; problem++)
        choose_for(&chooser, problem);
}
