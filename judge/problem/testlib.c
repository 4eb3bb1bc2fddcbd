#include "problem/testlib.h"

#include "base/files/file.h"
#include "problem/formats/loader.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "testlib.h"

enum { SOURCE_HEAD_BYTES = 64 * KIB };

static char *existing(const char *dir, const char *name)
{
    AUTO_FREE char *path = path_join(dir, name);
    return file_is_regular(path) ? loader_absolute(path) : NULL;
}

static char *from_setting(void)
{
    const char *setting = getenv("JUDGE_TESTLIB");
    if (!setting || !*setting)
        return NULL;
    return file_is_directory(setting) ? existing(setting, HEADER) : existing("", setting);
}

static char *up_the_tree(const char *dir)
{
    static const char *const places[] = {HEADER, "testlib/" HEADER, "third_party/testlib/" HEADER};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *found = existing(dir, places[i]);
        if (found)
            return found;
    }
    AUTO_FREE char *parent = path_dirname(dir);
    return strcmp(parent, dir) == 0 ? NULL : up_the_tree(parent);
}

char *testlib_find(const char *dir)
{
    AUTO_FREE char *real = realpath(dir, NULL);
    char *found = existing(dir, HEADER);
    if (!found)
        found = from_setting();
    if (!found && real)
        found = up_the_tree(real);
    return found;
}

static bool is_include_line(const char *line, const char *end)
{
    line += strspn(line, " \t\xef\xbb\xbf");
    return *line == '#' && memmem(line, (size_t)(end - line), "include", strlen("include"));
}

static bool file_includes_testlib(const char *path)
{
    struct error ignored;
    AUTO_CLOSE int fd = file_open(path, &ignored);
    AUTO_BUFFER struct buffer head = {0};
    if (fd < 0 || !fd_read_at(fd, 0, SOURCE_HEAD_BYTES, &head))
        return false;
    const char *text = buffer_text(&head);
    for (const char *at = text; (at = strstr(at, HEADER)); at = strchrnul(at, '\n')) {
        const char *line_feed = memrchr(text, '\n', (size_t)(at - text));
        if (is_include_line(line_feed ? line_feed + 1 : text, at))
            return true;
    }
    return false;
}

bool testlib_is_used(const char *program_path)
{
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored;
    if (!dir_list(program_path, &names, &ignored))
        return file_includes_testlib(program_path);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(program_path, names.items[i]);
        if (file_includes_testlib(path))
            return true;
    }
    return false;
}

static bool needs_header(const struct source *source)
{
    bool named = false;
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        if (strcmp(path_basename(file->name), HEADER) == 0)
            return false;
        if (strstr(file->data, "\"" HEADER "\"") || strstr(file->data, "<" HEADER ">"))
            named = true;
    }
    return named;
}

bool testlib_add_header(const struct problem *problem, const struct source *source,
                        struct source *headers, struct error *err)
{
    if (!needs_header(source) && !needs_header(headers))
        return true;
    if (!problem->testlib_path)
        return error_set(err, FAULT_JUDGE,
                         "it needs " HEADER
                         ": put your copy beside the problem or in a folder above "
                         "it, or set JUDGE_TESTLIB");
    AUTO_BUFFER struct buffer text = {0};
    if (!file_read(problem->testlib_path, SOURCE_MAX_BYTES, &text, err))
        return false;
    source_add(headers, HEADER, text.data, text.size);
    return true;
}

static bool can_do_without(const struct problem_program *program, void *problem)
{
    AUTO_FREE char *own = existing(program->path, HEADER);
    if (own || !testlib_is_used(program->path))
        return true;
    problem_warn(problem,
                 "%s includes " HEADER ", which was not found; put it beside the problem or name "
                 "it in JUDGE_TESTLIB",
                 program->path);
    return false;
}

/* A header that lies beside a program's source is the one that a compiler would take. */
static bool has_none_beside(const struct problem_program *program, void *context)
{
    struct problem *problem = context;
    AUTO_FREE char *dir = path_dirname(program->path);
    AUTO_FREE char *found = existing(dir, HEADER);
    problem->testlib_path = arena_strdup(&problem->arena, found);
    return !found;
}

static char *anywhere_below(const char *dir)
{
    AUTO_STRLIST struct strlist names = {0};
    struct error ignored;
    char *found = dir_list(dir, &names, &ignored) ? existing(dir, HEADER) : NULL;
    for (size_t i = 0; !found && i < names.count; i++) {
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        found = anywhere_below(path);
    }
    return found;
}

static char *find_for(const struct problem *problem)
{
    char *own = existing(problem->dir, HEADER);
    if (own)
        return own;
    /* A worker's copy of a problem must use the header that came with it, not this machine's. */
    if (problem->copy_root)
        return anywhere_below(problem->copy_root);
    /* An archive's own folder is in the cache; the user's tree is around the archive. */
    AUTO_FREE char *around = problem->unpacked.path ? path_dirname(problem->path) : NULL;
    return testlib_find(around ? around : problem->dir);
}

void testlib_attach(struct problem *problem)
{
    if (problem->testlib_path || !loader_each_program(problem, has_none_beside, problem))
        return;
    AUTO_FREE char *found = find_for(problem);
    problem->testlib_path = arena_strdup(&problem->arena, found);
    if (!found)
        loader_each_program(problem, can_do_without, problem);
}
