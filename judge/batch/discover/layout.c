#include "batch/discover/layout.h"

#include "base/files/archive.h"
#include "base/files/file.h"
#include "batch/discover/lms.h"

#include <stdlib.h>
#include <string.h>

/* How likely a part of a path is to be someone's name. */
enum promise { PROMISE_NONE, PROMISE_SLIGHT, PROMISE_GOOD };

struct part {
    const char *text;  /* without its extension */
    const char *label; /* what it would call the submitter */
    struct lms_name lms;
    struct mention mention;
};

struct path_reading {
    struct reading *reading;
    struct part *parts;
    size_t count;
    const char *person, *id;
    const char *scope; /* two spellings or ids of a name within one scope are two people */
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

static enum promise promise_of(const struct part *part)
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
        return PROMISE_NONE;
    bool ordinal = part->mention.match && strlen(label) <= 2 && !label[strspn(label, numbering)];
    return ordinal || starts_with_one_of(label, numbered, numbering) ? PROMISE_SLIGHT
                                                                     : PROMISE_GOOD;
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

static struct part read_part(const struct glossary *glossary, const char *name, enum kind kind,
                             struct arena *arena)
{
    struct part part = {.text = without_extension(name, kind, arena),
                        .lms = lms_parse(name, arena)};
    /* "shark_2024_05_kim" and "hw_1_2_kim" only look like Canvas names. */
    if (part.lms.lms == LMS_CANVAS &&
        (glossary_find(glossary, part.lms.person, arena).match == MATCH_WHOLE ||
         promise_of(&(struct part){.label = part.lms.person}) != PROMISE_GOOD))
        part.lms.lms = LMS_NONE;
    const char *own = part.lms.lms ? without_extension(part.lms.file, kind, arena) : part.text;
    part.mention = glossary_find(glossary, own, arena);
    part.label = part.lms.lms ? part.lms.person : part.mention.rest;
    return part;
}

/* The problem is that of the surest mention, and of the deepest among equals. */
static void read_route(const struct glossary *glossary, struct path_reading *route,
                       struct arena *arena)
{
    AUTO_STRLIST struct strlist names = {0};
    strlist_split(&names, route->reading->path, "/");
    if (names.count == 0)
        strlist_add(&names, "/");
    route->count = names.count;
    route->parts = arena_calloc(arena, names.count, sizeof *route->parts);
    enum kind last = route->reading->executable ? KIND_EXECUTABLE : KIND_FILE;
    const struct part *surest = route->parts;
    for (size_t i = 0; i < names.count; i++) {
        struct part *part = &route->parts[i];
        *part =
            read_part(glossary, names.items[i], i + 1 < names.count ? KIND_FOLDER : last, arena);
        if (part->mention.match >= surest->mention.match)
            surest = part;
    }
    route->reading->match = surest->mention.match;
    route->reading->problem = surest->mention.problem;
    for (struct part *part = route->parts; part < route->parts + route->count; part++)
        if (part != surest && part->mention.slight && !part->lms.lms)
            part->label = part->text;
}

/* The number of leading folders that tell no two programs' submitters apart. */
static size_t count_wrappers(const struct path_reading *routes, size_t count)
{
    const struct path_reading *first = NULL;
    size_t shared = SIZE_MAX;
    for (const struct path_reading *route = routes; route < routes + count; route++) {
        if (!route->reading->program)
            continue;
        first = first ? first : route;
        size_t same = 0;
        while (same < shared && same + 1 < route->count && !route->parts[same].lms.lms &&
               strcasecmp(route->parts[same].label, first->parts[same].label) == 0)
            same++;
        shared = same;
    }
    return first ? shared : 0;
}

static const struct part *lms_part(const struct path_reading *route, enum lms lms)
{
    for (size_t i = 0; i < route->count; i++)
        if (route->parts[i].lms.lms == lms)
            return &route->parts[i];
    return NULL;
}

/* A Canvas name could be anyone's choice, so only their number shows a Canvas download. */
static bool is_canvas_download(const struct path_reading *routes, size_t count)
{
    size_t named = 0;
    for (size_t i = 0; i < count; i++)
        named += lms_part(&routes[i], LMS_CANVAS) != NULL;
    return 2 * named > count;
}

static const struct part *naming_part(const struct path_reading *route, size_t wrappers,
                                      bool canvas)
{
    const struct part *best = lms_part(route, LMS_MOODLE);
    if (!best && canvas)
        best = lms_part(route, LMS_CANVAS);
    if (best)
        return best;
    if (wrappers >= route->count)
        wrappers = route->count - 1;
    best = &route->parts[route->count - 1];
    for (size_t i = route->count; i-- > wrappers;)
        if (promise_of(&route->parts[i]) >= promise_of(best))
            best = &route->parts[i];
    if (promise_of(best) != PROMISE_NONE)
        return best;
    /* A class of one: the folder around everything is the submitter's. */
    for (size_t i = wrappers; i-- > 0;)
        if (promise_of(&route->parts[i]) != PROMISE_NONE)
            return &route->parts[i];
    return best;
}

static void name_route(struct path_reading *route, const struct part *part, struct arena *arena)
{
    struct reading *reading = route->reading;
    const struct part *last = &route->parts[route->count - 1];
    reading->vouched = part->lms.lms != LMS_NONE;
    reading->file_name = reading->vouched && part == last && *part->lms.file
                             ? part->lms.file
                             : path_basename(reading->path);
    route->person = *part->label ? part->label : part->text;
    route->id = reading->vouched ? part->lms.id : "";
    route->scope = "";
    if (part->lms.lms == LMS_MOODLE) {
        for (const struct part *outer = route->parts; outer < part; outer++)
            route->scope = arena_printf(arena, "%s/%s", route->scope, outer->text);
    } else if (!reading->vouched) {
        route->scope = arena_printf(arena, "%d", reading->match ? reading->problem : -1);
    }
}

static int compare_people(const void *a, const void *b)
{
    const struct path_reading *first = a, *second = b;
    int order = strcasecmp(first->person, second->person);
    if (order == 0)
        order = strcmp(first->scope, second->scope);
    return order ? order : strcmp(first->reading->path, second->reading->path);
}

/* These routes bear one name. Namesakes are kept apart; otherwise all get one spelling. */
static void settle_name(struct path_reading *routes, size_t count, struct arena *arena)
{
    bool namesakes = false;
    for (const struct path_reading *route = routes + 1; route < routes + count; route++)
        namesakes |=
            strcmp(route->scope, route[-1].scope) == 0 &&
            (strcmp(route->id, route[-1].id) != 0 || strcmp(route->person, route[-1].person) != 0);
    for (const struct path_reading *route = routes; route < routes + count; route++)
        route->reading->submitter = !namesakes ? routes->person
                                    : *route->id
                                        ? arena_printf(arena, "%s (%s)", route->person, route->id)
                                        : route->person;
}

void layout_read(const struct glossary *glossary, int name_level, struct reading *readings,
                 size_t count, struct arena *arena)
{
    struct path_reading *routes = arena_calloc(arena, count, sizeof *routes);
    for (size_t i = 0; i < count; i++) {
        routes[i].reading = &readings[i];
        read_route(glossary, &routes[i], arena);
    }
    size_t wrappers = count_wrappers(routes, count);
    bool canvas = is_canvas_download(routes, count);
    for (struct path_reading *route = routes; route < routes + count; route++) {
        size_t level = (size_t)name_level < route->count ? (size_t)name_level : route->count;
        name_route(route, level ? &route->parts[level - 1] : naming_part(route, wrappers, canvas),
                   arena);
    }
    qsort(routes, count, sizeof *routes, compare_people);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcasecmp(routes[end].person, routes[start].person) == 0)
            end++;
        settle_name(routes + start, end - start, arena);
    }
}
