#include "batch/discover/attribution.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "base/text/text.h"
#include "batch/discover/lms.h"

#include <stdlib.h>
#include <string.h>

/* How likely a part of a path is to be someone's name. */
enum person_likelihood { NOT_A_PERSON, MAYBE_A_PERSON, LIKELY_A_PERSON };

struct part {
    const char *text;  /* without its extension */
    const char *label; /* what it would call the submitter */
    const char *folded_label;
    struct lms_name lms;
    struct name_match name_match;
};

struct parsed_path {
    struct attribution *attribution;
    struct part *parts;
    size_t count;
    const char *person, *id;
    const char *folded_person; /* alike for names that differ only in letter case */
    const char *scope;         /* two spellings or ids of a name within one scope are two people */
};

static bool starts_with_one_of(const char *text, const char *const *words, const char *then_only)
{
    for (; *words; words++) {
        size_t length = strlen(*words);
        if (strncasecmp(text, *words, length) == 0 &&
            strspn(text + length, then_only) == strlen(text + length))
            return true;
    }
    return false;
}

static enum person_likelihood likelihood_of(const struct part *part)
{
    static const char *const plain[] = {
        "",         "main",   "solution", "solutions", "answer",     "index",       "program",
        "code",     "source", "sources",  "src",       "submission", "submissions", "boj",
        "baekjoon", "백준",   "제출",     "제출물",    NULL};
    static const char *const numbered[] = {"hw",   "homework", "assignment", "lab",
                                           "week", "task",     "problem",    "section",
                                           "과제", "문제",     "분반",       NULL};
    static const char numbering[] = "0123456789 _-";
    const char *label = part->label;
    if (starts_with_one_of(label, plain, ""))
        return NOT_A_PERSON;
    /* The "01" of "01-shark" numbers the problem. */
    if (part->name_match.match && strlen(label) <= 2 && !label[strspn(label, numbering)])
        return MAYBE_A_PERSON;
    if (starts_with_one_of(label, numbered, numbering))
        return MAYBE_A_PERSON;
    return LIKELY_A_PERSON;
}

enum kind { KIND_FOLDER, KIND_FILE, KIND_EXECUTABLE };

static const char *without_extension(const char *name, enum kind kind, struct arena *arena)
{
    /* An executable needs no extension, so "min.kim" and "min.lee" are names as they stand. */
    static const char *const executable[] = {".out", ".bin", ".elf", ".exe", NULL};
    const char *extension = path_extension(name);
    size_t cut = kind == KIND_FOLDER ? archive_suffix_length(name) : strlen(extension);
    if (kind == KIND_EXECUTABLE && strcmp(name, "a.out") == 0)
        return "main";
    if (kind == KIND_EXECUTABLE && !starts_with_one_of(extension, executable, ""))
        cut = 0;
    return cut < strlen(name) ? arena_memdup(arena, name, strlen(name) - cut)
                              : arena_strdup(arena, name);
}

static struct part read_part(const struct problem_names *problems, const char *name, enum kind kind,
                             struct arena *arena)
{
    struct part part = {.text = without_extension(name, kind, arena),
                        .lms = lms_parse(name, arena)};
    /* "shark_2024_05_kim" and "hw_1_2_kim" only look like Canvas names. */
    if (part.lms.lms == LMS_CANVAS &&
        (problem_names_find(problems, part.lms.person, arena).match == MATCH_WHOLE ||
         likelihood_of(&(struct part){.label = part.lms.person}) != LIKELY_A_PERSON))
        part.lms.lms = LMS_NONE;
    const char *own = part.lms.lms ? without_extension(part.lms.file, kind, arena) : part.text;
    part.name_match = problem_names_find(problems, own, arena);
    part.label = part.lms.lms ? part.lms.person : part.name_match.rest;
    return part;
}

static const char *folded(const char *text, struct arena *arena)
{
    AUTO_FREE char *key = text_fold(text);
    return arena_strdup(arena, key);
}

/* The part that matches a problem's name best decides the problem; of equals, the deepest does. */
static void parse_path(const struct problem_names *problems, struct parsed_path *parsed,
                       struct arena *arena)
{
    AUTO_STRLIST struct strlist names = {0};
    strlist_split(&names, parsed->attribution->path, "/");
    if (names.count == 0)
        strlist_add(&names, "/");
    parsed->count = names.count;
    parsed->parts = arena_calloc(arena, names.count, sizeof *parsed->parts);
    enum kind last = parsed->attribution->executable ? KIND_EXECUTABLE : KIND_FILE;
    const struct part *surest = parsed->parts;
    for (size_t i = 0; i < names.count; i++) {
        struct part *part = &parsed->parts[i];
        *part =
            read_part(problems, names.items[i], i + 1 < names.count ? KIND_FOLDER : last, arena);
        if (part->name_match.match >= surest->name_match.match)
            surest = part;
    }
    parsed->attribution->match = surest->name_match.match;
    parsed->attribution->problem = surest->name_match.problem;
    for (struct part *part = parsed->parts; part < parsed->parts + parsed->count; part++) {
        if (part != surest && part->name_match.is_short && !part->lms.lms)
            part->label = part->text;
        part->folded_label = folded(part->label, arena);
    }
}

/* How many leading folders are named alike in the paths of all programs, and so name
 * no submitter. */
static size_t count_shared_folders(const struct parsed_path *paths, size_t count)
{
    const struct parsed_path *first = NULL;
    size_t shared = SIZE_MAX;
    for (const struct parsed_path *parsed = paths; parsed < paths + count; parsed++) {
        if (!parsed->attribution->program)
            continue;
        first = first ? first : parsed;
        size_t same = 0;
        while (same < shared && same + 1 < parsed->count && !parsed->parts[same].lms.lms &&
               strcmp(parsed->parts[same].folded_label, first->parts[same].folded_label) == 0)
            same++;
        shared = same;
    }
    return first ? shared : 0;
}

static const struct part *lms_part(const struct parsed_path *parsed, enum lms lms)
{
    for (size_t i = 0; i < parsed->count; i++)
        if (parsed->parts[i].lms.lms == lms)
            return &parsed->parts[i];
    return NULL;
}

/* Anyone may name a file as Canvas does, so it is a Canvas download only if most are so named. */
static bool is_canvas_download(const struct parsed_path *paths, size_t count)
{
    size_t named = 0;
    for (size_t i = 0; i < count; i++)
        named += lms_part(&paths[i], LMS_CANVAS) != NULL;
    return 2 * named > count;
}

static const struct part *naming_part(const struct parsed_path *parsed, size_t shared_folders,
                                      bool canvas)
{
    const struct part *best = lms_part(parsed, LMS_MOODLE);
    if (!best && canvas)
        best = lms_part(parsed, LMS_CANVAS);
    if (best)
        return best;
    if (shared_folders >= parsed->count)
        shared_folders = parsed->count - 1;
    best = &parsed->parts[parsed->count - 1];
    for (size_t i = parsed->count; i-- > shared_folders;)
        if (likelihood_of(&parsed->parts[i]) >= likelihood_of(best))
            best = &parsed->parts[i];
    if (likelihood_of(best) != NOT_A_PERSON)
        return best;
    /* A class of one: the folder around everything is the submitter's. */
    for (size_t i = shared_folders; i-- > 0;)
        if (likelihood_of(&parsed->parts[i]) != NOT_A_PERSON)
            return &parsed->parts[i];
    return best;
}

static void name_submitter(struct parsed_path *parsed, const struct part *part, struct arena *arena)
{
    struct attribution *attribution = parsed->attribution;
    const struct part *last = &parsed->parts[parsed->count - 1];
    attribution->from_lms = part->lms.lms != LMS_NONE;
    attribution->file_name = path_basename(attribution->path);
    if (attribution->from_lms && part == last && *part->lms.file)
        attribution->file_name = part->lms.file;
    parsed->person = *part->label ? part->label : part->text;
    parsed->folded_person = folded(parsed->person, arena);
    parsed->id = attribution->from_lms ? part->lms.id : "";
    parsed->scope = "";
    if (part->lms.lms == LMS_MOODLE) {
        for (const struct part *outer = parsed->parts; outer < part; outer++)
            parsed->scope = arena_printf(arena, "%s/%s", parsed->scope, outer->text);
    } else if (!attribution->from_lms) {
        parsed->scope = arena_printf(arena, "%d", attribution->match ? attribution->problem : -1);
    }
}

static int compare_people(const void *a, const void *b)
{
    const struct parsed_path *first = a, *second = b;
    int order = strcmp(first->folded_person, second->folded_person);
    if (order == 0)
        order = strcmp(first->scope, second->scope);
    return order ? order : strcmp(first->attribution->path, second->attribution->path);
}

/* Whether paths with one name, sorted by scope, belong to more than one person. */
static bool has_namesakes(const struct parsed_path *paths, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const struct parsed_path *a = &paths[i - 1], *b = &paths[i];
        if (strcmp(a->scope, b->scope) != 0)
            continue;
        if (strcmp(a->id, b->id) != 0 || strcmp(a->person, b->person) != 0)
            return true;
    }
    return false;
}

/* These paths have one name, letter case aside. One person gets the first spelling throughout.
 * Namesakes are told apart by their ids, or else by their spellings. */
static void settle_name(struct parsed_path *paths, size_t count, struct arena *arena)
{
    bool namesakes = has_namesakes(paths, count);
    for (const struct parsed_path *parsed = paths; parsed < paths + count; parsed++) {
        struct attribution *attribution = parsed->attribution;
        if (!namesakes)
            attribution->submitter = paths[0].person;
        else if (*parsed->id)
            attribution->submitter = arena_printf(arena, "%s (%s)", parsed->person, parsed->id);
        else
            attribution->submitter = parsed->person;
    }
}

void attribute_paths(const struct problem_names *problems, int name_level,
                     struct attribution *attributions, size_t count, struct arena *arena)
{
    struct parsed_path *paths = arena_calloc(arena, count, sizeof *paths);
    for (size_t i = 0; i < count; i++) {
        paths[i].attribution = &attributions[i];
        parse_path(problems, &paths[i], arena);
    }
    size_t shared_folders = count_shared_folders(paths, count);
    bool canvas = is_canvas_download(paths, count);
    for (struct parsed_path *parsed = paths; parsed < paths + count; parsed++) {
        size_t level = (size_t)name_level < parsed->count ? (size_t)name_level : parsed->count;
        name_submitter(
            parsed, level ? &parsed->parts[level - 1] : naming_part(parsed, shared_folders, canvas),
            arena);
    }
    qsort(paths, count, sizeof *paths, compare_people);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(paths[end].folded_person, paths[start].folded_person) == 0)
            end++;
        settle_name(paths + start, end - start, arena);
    }
}
