/* The files in a submission's working folder: io, and a test's files and expect_files. */
#include "problem/formats/native/sections.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <string.h>

/* Every file that a test gives takes a descriptor while the test runs. */
enum { MAX_FILES = 64 };

static bool read_name(const struct yaml_node *node, const char **name, struct error *err)
{
    if (!node)
        return true;
    if (!yaml_string(node, name, err))
        return false;
    const char *objection = path_objection(*name);
    if (objection)
        return yaml_fail(node, err, "the file name \"%.100s\" %s", *name, objection);
    return true;
}

static bool check_not_nested(const struct yaml_node *node, const char *name, const char *other,
                             struct error *err)
{
    if (strcmp(name, other) == 0)
        return true;
    if (path_is_within(name, other) || path_is_within(other, name))
        return yaml_fail(node, err, "\"%s\" and \"%s\" cannot both be files: one lies in the other",
                         name, other);
    return true;
}

static bool check_not_reserved(const struct yaml_node *node, const char *name, const char *reserved,
                               struct error *err)
{
    if (!reserved)
        return true;
    if (strcmp(name, reserved) == 0)
        return yaml_fail(node, err,
                         "\"%s\" is named under \"io\", so its text is the test's input or answer",
                         name);
    return check_not_nested(node, name, reserved, err);
}

bool native_read_working_files(struct problem *problem, const struct yaml_node *node,
                               const char *reserved, const struct working_file **files,
                               struct error *err)
{
    if (!node)
        return true;
    if (node->kind != YAML_MAP)
        return yaml_fail(node, err, "expected each file's name with its text, as in {a.txt: 1 2}");
    if (node->count > MAX_FILES)
        return yaml_fail(node, err, "at most %d files can be listed", MAX_FILES);
    struct working_file *list = arena_calloc(&problem->arena, node->count + 1, sizeof *list);
    for (size_t i = 0; i < node->count; i++) {
        const struct yaml_node *key = node->keys[i];
        if (!read_name(key, &list[i].name, err))
            return false;
        if (!yaml_string(node->items[i], &list[i].text, err))
            return false;
        if (!check_not_reserved(key, list[i].name, reserved, err))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!check_not_nested(key, list[i].name, list[earlier].name, err))
                return false;
    }
    *files = node->count > 0 ? list : NULL;
    return true;
}

bool native_read_io(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    static const char *const keys[] = {"input", "output", NULL};
    const struct yaml_node *node = yaml_get(file, "io");
    if (!node)
        return true;
    if (!yaml_check_keys(node, keys, err))
        return false;
    if (problem->interactor.path || problem->signature)
        return yaml_fail(node, err, "a problem with %s uses standard input and output",
                         problem->signature ? "a signature" : "an interactor");
    if (!read_name(yaml_get(node, "input"), &problem->input_name, err))
        return false;
    if (!read_name(yaml_get(node, "output"), &problem->output_name, err))
        return false;
    if (!problem->input_name || !problem->output_name)
        return true;
    return check_not_nested(node, problem->input_name, problem->output_name, err);
}
