#include "batch/discover/attribution.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "base/text/text.h"
#include "batch/discover/certainty.h"
#include "batch/discover/lms_time.h"
#include "batch/discover/path_parts.h"
#include "batch/discover/project_roots.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct class_layout {
    const struct path_reading *reading;
    struct named_path *paths;
    size_t count;
    /* So many leading folders are named alike in all programs' paths, and name no submitter. */
    size_t shared_folders;
    const struct parsed_path *first_program;
    bool canvas;
    struct strlist *notes;
    struct arena *arena;
};

/* How many of the folders that all programs share this path lies in too. */
static size_t shared_folders_of(const struct class_layout *layout, const struct parsed_path *parsed)
{
    size_t same = 0;
    while (same < layout->shared_folders && same + 1 < parsed->count &&
           !parsed->parts[same].lms.lms &&
           strcmp(parsed->parts[same].folded_label,
                  layout->first_program->parts[same].folded_label) == 0)
        same++;
    return same;
}

/* Anyone may name a file as Canvas does, so it is a Canvas download only if most are so named, and
 * it is not just the folder around another system's download that is. */
static bool is_canvas_download(const struct parsed_path *paths, size_t count)
{
    size_t named = 0, named_by_canvas_alone = 0;
    for (size_t i = 0; i < count; i++) {
        if (!path_lms_part(&paths[i], true))
            continue;
        named++;
        named_by_canvas_alone += paths[i].attribution->program && !path_lms_part(&paths[i], false);
    }
    return 2 * named > count && named_by_canvas_alone > 0;
}

/* Chooses among the first `usable` parts. NULL if none of them can be a name. */
static const struct part *likeliest_part(const struct parsed_path *parsed, size_t shared_folders,
                                         size_t usable)
{
    const struct part *best = NULL;
    for (size_t i = usable; i-- > shared_folders;)
        if (parsed->parts[i].likelihood >= (best ? best->likelihood : MAYBE_A_PERSON))
            best = &parsed->parts[i];
    /* A class of one: the folder around everything is the submitter's. */
    for (size_t i = MIN(shared_folders, usable); !best && i-- > 0;)
        if (parsed->parts[i].likelihood != NOT_A_PERSON)
            best = &parsed->parts[i];
    return best;
}

static const struct part *naming_part(const struct class_layout *layout,
                                      const struct parsed_path *parsed, size_t project_root)
{
    if (layout->reading->name_level > 0)
        return &parsed->parts[MIN((size_t)layout->reading->name_level, parsed->count) - 1];
    const struct part *best = layout->canvas ? path_lms_part(parsed, true) : NULL;
    if (!best)
        best = path_lms_part(parsed, false);
    if (best)
        return best;
    best =
        likeliest_part(parsed, shared_folders_of(layout, parsed), MIN(project_root, parsed->count));
    if (best || project_root == 0)
        return best;
    if (project_root < parsed->count)
        return &parsed->parts[project_root - 1];
    /* Beside other submitters' folders, "lib/shark.c" and "lib/main.c" are from the user lib. */
    const struct part *folder = &parsed->parts[shared_folders_of(layout, parsed)];
    if (folder->inner && strcmp(folder->name, "src") != 0 &&
        (path_last_part(parsed)->name_match.match == MATCH_WHOLE ||
         path_last_part(parsed)->likelihood == NOT_A_PERSON))
        return folder;
    return path_last_part(parsed);
}

static void find_shared_folders(struct class_layout *layout, const struct parsed_path *paths,
                                const size_t *project_roots)
{
    for (size_t n = 0; n < layout->count; n++) {
        const struct parsed_path *parsed = &paths[n];
        if (!parsed->attribution->program)
            continue;
        if (!layout->first_program) {
            layout->first_program = parsed;
            layout->shared_folders = parsed->count - 1;
        }
        layout->shared_folders = shared_folders_of(layout, parsed);
    }
    /* In a class of one the submitter's folder is shared too, and all else in it is theirs. */
    size_t deepest = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const struct part *part = naming_part(layout, &paths[i], project_roots[i]);
        if (paths[i].attribution->program && part)
            deepest = MAX(deepest, (size_t)(part - paths[i].parts));
    }
    layout->shared_folders = MIN(layout->shared_folders, deepest);
}

/* Reads a folder such as "attempt 2" or "2025-03-04-09-30-00" into the sender. */
static bool read_attempt_folder(const char *name, struct lms_name *sender)
{
    const char *rest = lms_time_dashed(name, &sender->submitted_at);
    if (rest)
        return true;
    if (strncasecmp(name, "attempt", strlen("attempt")) != 0)
        return false;
    rest = name + strlen("attempt");
    rest += strspn(rest, " _-");
    char *end;
    sender->upload = strtoll(rest, &end, 10);
    return end > rest && !*end;
}

/* Splits the path into the attempt's place and what the submitter put there. */
static void read_inner_path(const struct named_path *named, struct arena *arena)
{
    struct attribution *attribution = named->attribution;
    struct lms_name *sender = &attribution->sender;
    const struct part *part = named->part, *last = path_last_part(named->parsed), *inner = part + 1;
    const char *path = attribution->path;
    if (!sender->lms && inner < last && read_attempt_folder(inner->text, sender)) {
        sender->attempt = inner->text;
        sender->child_is_attempt = true;
    }
    inner += sender->child_is_attempt;
    const char *rest = inner <= last ? path + inner->offset : "";
    attribution->inner_path = *rest ? rest : attribution->file_name;
    if (sender->lms && *sender->file) {
        const char *upload = lms_original_name(sender->lms, sender->file, arena);
        attribution->inner_path = arena_printf(arena, "%s%s%s", upload, *rest ? "/" : "", rest);
    }
    /* Two downloads that lie side by side hold two attempts. */
    attribution->attempt_key = arena_printf(arena, "%.*s/%s", sender->lms ? (int)part->offset : 0,
                                            path, sender->attempt ? sender->attempt : "");
}

static void name_submitter(const struct class_layout *layout, struct named_path *named)
{
    struct attribution *attribution = named->attribution;
    const struct part *part = named->part;
    attribution->file_name = attribution->inner_path = path_basename(attribution->path);
    if (!part) {
        const char *input = layout->reading->input_name;
        size_t length = strlen(input) - archive_suffix_length(input);
        attribution->sender =
            (struct lms_name){.person.name = arena_memdup(layout->arena, input, length)};
        attribution->inner_path = attribution->path;
        attribution->attempt_key = "";
        return;
    }
    attribution->sender = part->lms;
    attribution->sender.person.name = *part->label ? part->label : part->text;
    attribution->from_lms = part->lms.lms != NULL;
    attribution->flat = !attribution->from_lms && part == path_last_part(named->parsed);
    if (part->lms.remark)
        attribution->not_work = arena_printf(layout->arena, "%s, not an upload", part->lms.remark);
    if (attribution->from_lms && part == path_last_part(named->parsed) && *part->lms.file)
        attribution->file_name = part->lms.file;
    read_inner_path(named, layout->arena);
}

/* With --name-level a folder is a submitter's whatever it is called. */
static void set_aside_inner_folder(const struct class_layout *layout,
                                   const struct named_path *named)
{
    const struct parsed_path *parsed = named->parsed;
    if (layout->reading->name_level || named->in_project || named->attribution->from_lms ||
        !named->attribution->program)
        return;
    const struct part *top = &parsed->parts[layout->shared_folders];
    /* A class may keep its submissions in src, or in main and late. */
    bool may_hold_a_class = strcmp(top->name, "src") == 0 || strcmp(top->name, "main") == 0;
    if (may_hold_a_class && named->part->likelihood != NOT_A_PERSON)
        return;
    if (top->inner && named->part == path_last_part(parsed))
        named->attribution->not_work = arena_printf(
            layout->arena, "%s is not a submitter's folder; if it is, give --name-level %zu",
            top->name, layout->shared_folders + 1);
}

static bool names_a_folder(const struct named_path *named)
{
    return named->part && !named->attribution->from_lms &&
           (named->part != path_last_part(named->parsed) || named->attribution->folder);
}

static void note_systems(const struct class_layout *layout)
{
    AUTO_STRLIST struct strlist systems = {0};
    for (size_t i = 0; i < layout->count; i++) {
        const struct attribution *attribution = layout->paths[i].attribution;
        const struct lms *lms = attribution->sender.lms;
        if (!lms || strlist_contains(&systems, lms->name))
            continue;
        strlist_add(&systems, lms->name);
        strlist_addf(layout->notes, "read as a %s download: %s is from %s", lms->name,
                     attribution->path, attribution->sender.person.name);
    }
}

/* A later part of a program's path that could be a submitter's name just as well, or NULL. */
static const struct part *rival_part(const struct named_path *named)
{
    const struct part *last = path_last_part(named->parsed);
    if (!named->attribution->program || !names_a_folder(named) || named->in_project ||
        named->part->likelihood != LIKELY_A_PERSON)
        return NULL;
    for (const struct part *part = named->part + 1; part <= last && !part->inner; part++)
        if (part->likelihood == LIKELY_A_PERSON &&
            strcmp(part->folded_label, named->part->folded_label) != 0)
            return part;
    return NULL;
}

/* Where most programs have names such as main.c or shark.c, their folders leave no doubt. */
static void note_guess(const struct class_layout *layout)
{
    const struct named_path *example = NULL;
    size_t doubtful = 0, programs = 0;
    for (size_t n = 0; n < layout->count; n++) {
        const struct named_path *named = &layout->paths[n];
        if (!named->part && named->attribution->program) {
            strlist_addf(layout->notes,
                         "read all of the input as one project, from %s; if it holds several "
                         "submitters, say where their names stand with --name-level",
                         named->attribution->sender.person.name);
            return;
        }
        programs += named->attribution->program;
        if (rival_part(named) && doubtful++ == 0)
            example = named;
    }
    if (!example || 2 * doubtful <= programs)
        return;
    const struct part *rival = rival_part(example);
    strlist_addf(layout->notes,
                 "read %s as a file from %s; if it is from %s, give --name-level %td",
                 example->attribution->path, example->attribution->sender.person.name, rival->label,
                 rival - example->parsed->parts + 1);
}

static const char *lms_id(const struct named_path *named)
{
    const char *id = named->attribution->sender.person.lms_id;
    return id ? id : "";
}

static const char *person_name(const struct named_path *named)
{
    return named->attribution->sender.person.name;
}

static void set_scope(struct named_path *named, struct arena *arena)
{
    const struct attribution *attribution = named->attribution;
    AUTO_FREE char *folded = text_fold(person_name(named));
    named->folded_person = arena_strdup(arena, folded);
    named->scope = "";
    if (!attribution->from_lms)
        named->scope = arena_printf(arena, "%d", attribution->match ? attribution->problem : -1);
    else if (attribution->sender.lms->id_per_assignment)
        named->scope = arena_memdup(arena, attribution->path, named->part->offset);
}

static int compare_people(const void *a, const void *b)
{
    const struct named_path *first = a, *second = b;
    int order = strcmp(first->folded_person, second->folded_person);
    if (order == 0)
        order = strcmp(first->scope, second->scope);
    return order ? order : strcmp(first->attribution->path, second->attribution->path);
}

/* Whether paths with one name, sorted by scope, belong to more than one person. "Ann.pdf" beside
 * "ann.c" is no sign of that. */
static bool has_namesakes(const struct named_path *paths, size_t count)
{
    const struct named_path *previous = NULL;
    for (size_t n = 0; n < count; n++) {
        const struct named_path *named = &paths[n];
        if (!named->attribution->program && !named->attribution->from_lms)
            continue;
        if (previous && strcmp(previous->scope, named->scope) == 0 &&
            (strcmp(lms_id(previous), lms_id(named)) != 0 ||
             strcmp(person_name(previous), person_name(named)) != 0))
            return true;
        previous = named;
    }
    return false;
}

/* These paths have one name, letter case aside. One person gets their first program's spelling.
 * Namesakes are told apart by their ids, or else by their spellings. */
static void settle_name(const struct named_path *paths, size_t count, struct arena *arena)
{
    bool namesakes = has_namesakes(paths, count);
    const struct named_path *first = paths;
    while (!first->attribution->program && first + 1 < paths + count)
        first++;
    for (size_t n = 0; n < count; n++) {
        const struct named_path *named = &paths[n];
        const char **submitter = &named->attribution->submitter;
        if (!namesakes)
            *submitter = person_name(first);
        else if (*lms_id(named))
            *submitter = arena_printf(arena, "%s (%s)", person_name(named), lms_id(named));
        else
            *submitter = person_name(named);
    }
}

static void settle_names(struct named_path *paths, size_t count, struct arena *arena)
{
    for (size_t i = 0; i < count; i++)
        set_scope(&paths[i], arena);
    qsort(paths, count, sizeof *paths, compare_people);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(paths[end].folded_person, paths[start].folded_person) == 0)
            end++;
        settle_name(paths + start, end - start, arena);
    }
}

void attribute_paths(const struct path_reading *reading, struct attribution *attributions,
                     size_t count, struct strlist *notes, struct arena *arena)
{
    const struct parsed_path *parsed = paths_parse(reading, attributions, count, arena);
    const size_t *roots = project_roots_find(parsed, count, arena);
    struct class_layout layout = {.reading = reading,
                                  .paths = arena_calloc(arena, count, sizeof *layout.paths),
                                  .count = count,
                                  .canvas = is_canvas_download(parsed, count),
                                  .notes = notes,
                                  .arena = arena};
    find_shared_folders(&layout, parsed, roots);
    for (size_t i = 0; i < count; i++) {
        layout.paths[i] = (struct named_path){.parsed = &parsed[i],
                                              .attribution = &attributions[i],
                                              .part = naming_part(&layout, &parsed[i], roots[i]),
                                              .in_project = roots[i] != SIZE_MAX};
        name_submitter(&layout, &layout.paths[i]);
        set_aside_inner_folder(&layout, &layout.paths[i]);
    }
    certainty_set(layout.paths, count);
    note_systems(&layout);
    if (reading->name_level == 0)
        note_guess(&layout);
    settle_names(layout.paths, count, arena);
}
