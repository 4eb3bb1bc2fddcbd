#include "batch/discover/project_roots.h"

#include "base/formats/json.h"
#include "base/text/text.h"

#include <string.h>

/* What the programs beneath one folder say about it. */
struct folder_signs {
    bool has_parts; /* an inner folder with code in it, or a file that another uses */
    bool has_main;  /* a program named as main ones are, in it or in an inner folder */
    /* A stranger is a child that might be a submitter. One alone may be a project's run.py. */
    const char *stranger;
    bool several_strangers, stranger_is_file, stranger_has_main, stranger_is_used;
    const char *child; /* the last that was seen */
    bool several_children;
};

struct folder_table {
    json_t *places; /* from a folder's path, with its final slash, to its place */
    struct folder_signs *signs;
    size_t count;
    struct arena arena;
};

static void folder_table_free(struct folder_table *table)
{
    json_decref(table->places);
    arena_free(&table->arena);
}

/* Those of the folder that holds the part. The pointer holds until the next call. */
static struct folder_signs *signs_of(struct folder_table *table, const struct parsed_path *parsed,
                                     const struct part *part)
{
    const char *path = parsed->attribution->path;
    const json_t *place = json_object_getn(table->places, path, part->offset);
    if (place)
        return &table->signs[json_integer_value(place)];
    json_object_setn_new_nocheck(table->places, path, part->offset,
                                 json_integer((json_int_t)table->count));
    return ARENA_PUSH(&table->arena, table->signs, table->count);
}

static void note_child(struct folder_signs *signs, const struct parsed_path *parsed,
                       const struct part *child)
{
    const struct part *file = path_last_part(parsed);
    bool is_main = file->likelihood == NOT_A_PERSON;
    signs->several_children |= signs->child && strcmp(signs->child, child->name) != 0;
    signs->child = child->name;
    if (child->inner) {
        /* A teacher too keeps tests beside the submissions. */
        bool is_test = text_starts_with(child->name, "test");
        signs->has_parts |= !is_test;
        signs->has_main |= is_main && !is_test;
    } else if (child == file && parsed->attribution->used) {
        signs->has_parts = signs->has_main = true;
    } else if (child == file && is_main) {
        signs->has_main = true;
    } else if (child != file || !text_starts_with(child->folded_label, "test")) {
        signs->stranger_has_main |= is_main || child->lms.lms;
        signs->stranger_is_file |= child == file;
        signs->stranger_is_used |= parsed->attribution->used;
        signs->several_strangers |= signs->stranger && strcmp(signs->stranger, child->name) != 0;
        signs->stranger = child->name;
    }
}

static bool is_project(const struct folder_signs *signs)
{
    if (!signs->has_parts || signs->several_strangers || signs->stranger_has_main)
        return false;
    if (signs->has_main || signs->stranger_is_file)
        return true;
    /* "hw1/src/ann.c" may be a class's way to keep its files, which "lab1/app/x.c" is not. */
    return !signs->stranger && (signs->several_children || strcmp(signs->child, "src") != 0);
}

/* Whether the folder that holds the part also holds a src with several programs that are named
 * after people, of which none is a part of another. */
static bool has_class_in_src(struct folder_table *table, const struct parsed_path *parsed,
                             const struct part *part)
{
    AUTO_FREE char *src = xasprintf("%.*ssrc/", (int)part->offset, parsed->attribution->path);
    const json_t *place = json_object_get(table->places, src);
    if (!place)
        return false;
    const struct folder_signs *signs = &table->signs[json_integer_value(place)];
    if (!signs->several_strangers || signs->has_main || signs->has_parts)
        return false;
    if (signs->stranger_has_main)
        return true;
    /* A main.c beside src is no teacher's script, even if it is not seen to use the others. */
    return !signs->stranger_is_used && !signs_of(table, parsed, part)->has_main;
}

/* A class may itself lie in a folder named src, alone or beside a teacher's script. If the
 * programs' paths first part ways in or beside what looks like a class, gives how many folders lead
 * to the class, none of which is a project; else 0. */
static size_t count_class_folders(struct folder_table *table, const struct parsed_path *program)
{
    for (size_t i = 0; program && i < program->count; i++) {
        const struct folder_signs *signs = signs_of(table, program, &program->parts[i]);
        if (!signs->several_children)
            continue;
        if (signs->several_strangers && (signs->stranger_is_file || signs->stranger_has_main))
            return i;
        if (has_class_in_src(table, program, &program->parts[i]))
            return i + 1;
        break;
    }
    return 0;
}

size_t *project_roots_find(const struct parsed_path *paths, size_t count, struct arena *arena)
{
    SCOPED(folder_table_free) struct folder_table table = {json_object()};
    const struct parsed_path *program = NULL;
    for (size_t n = 0; n < count; n++) {
        const struct parsed_path *parsed = &paths[n];
        if (!parsed->attribution->program)
            continue;
        program = parsed;
        for (size_t i = 0; i < parsed->count; i++)
            note_child(signs_of(&table, parsed, &parsed->parts[i]), parsed, &parsed->parts[i]);
    }
    size_t class_folders = count_class_folders(&table, program);
    size_t *roots = arena_calloc(arena, count, sizeof *roots);
    for (size_t k = 0; k < count; k++) {
        roots[k] = SIZE_MAX;
        for (size_t i = class_folders; i < paths[k].count && roots[k] == SIZE_MAX; i++)
            if (is_project(signs_of(&table, &paths[k], &paths[k].parts[i])))
                roots[k] = i;
    }
    return roots;
}
