#include "problem/formats/polygon/package.h"

#include "base/files/file.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MAX_NAME_BYTES = 500 };

/* The first that fits decides. Any other type is left to the file's extension. */
static const struct {
    const char *type, *language;
} source_types[] = {
    {"cpp.*++11*", "cpp11"},   {"cpp.*++14*", "cpp14"},  {"cpp.*++20*", "cpp20"},
    {"cpp.*++23*", "cpp23"},   {"cpp.*", "cpp"},         {"c.*", "c"},
    {"python.pypy3*", "pypy"}, {"python.*2", "python2"}, {"python.*", "python"},
};

void polygon_warn(struct polygon_package *package, const struct xml_node *node, const char *format,
                  ...)
{
    va_list values;
    va_start(values, format);
    AUTO_FREE char *message = xvasprintf(format, values);
    va_end(values);
    problem_warn(package->problem, "%s:%u:%u: %s", node->file, node->line, node->column, message);
}

bool polygon_number(const struct xml_node *node, const char *what, const char *text, double max,
                    double *out, struct error *err)
{
    if (!text)
        return true;
    char *end;
    *out = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || !(*out >= 0 && *out <= max))
        return xml_fail(node, err, "%s is \"%.40s\"; expected a number from 0 to %.0f", what, text,
                        max);
    return true;
}

bool polygon_count(const struct xml_node *parent, const char *child, int64_t min, int64_t max,
                   int64_t *out, struct error *err)
{
    const struct xml_node *node = xml_child(parent, child);
    if (!node)
        return xml_fail(parent, err, "<%s> has no <%s>", parent->name, child);
    if (xml_next(node))
        return xml_fail(xml_next(node), err, "<%s> is given twice", child);
    *out = strtoll(node->text, NULL, 10);
    if (!*node->text || node->text[strspn(node->text, DIGITS)] || *out < min || *out > max)
        return xml_fail(node, err, "<%s> is \"%.40s\"; expected a whole number from %lld to %lld",
                        child, node->text, (long long)min, (long long)max);
    return true;
}

/* A search of the folder for each missing file of a test, such as "07.a", would be slow. */
static char *find_part(const char *dir, const char *name)
{
    size_t digits = strspn(name, DIGITS);
    if (!name[digits])
        return path_join(dir, name);
    if (digits == 0 || strcmp(name + digits, ".a") != 0)
        return loader_find(dir, name);
    AUTO_FREE char *exact = path_join(dir, name);
    return file_is_regular(exact) ? TAKE(exact) : xasprintf("%s/%.*s.A", dir, (int)digits, name);
}

const char *polygon_find(struct polygon_package *package, const char *name)
{
    struct problem *problem = package->problem;
    if (!name || strlen(name) > MAX_NAME_BYTES)
        return NULL;
    AUTO_STRLIST struct strlist parts = {0};
    AUTO_FREE char *path = xstrdup(problem->dir);
    strlist_split(&parts, name, "/\\");
    if (strlist_contains(&parts, ".."))
        return NULL;
    for (size_t i = 0; path && i < parts.count; i++) {
        AUTO_FREE char *parent = TAKE(path);
        path = find_part(parent, parts.items[i]);
    }
    if (!path || !file_is_regular(path))
        return NULL;
    /* foreign_check_links passes over hidden folders, and Polygon has some. */
    AUTO_FREE char *real = realpath(path, NULL);
    AUTO_FREE char *root = realpath(problem->dir, NULL);
    return real && root && path_is_within(real, root) ? arena_strdup(&problem->arena, path) : NULL;
}

const char *polygon_test_file(struct polygon_package *package, const struct xml_node *testset,
                              const char *pattern, size_t number, struct error *err)
{
    const struct xml_node *node = xml_child(testset, pattern);
    if (!node) {
        xml_format_error(testset, err, "<testset> has no <%s>", pattern);
        return NULL;
    }
    const char *text = node->text, *percent = strchrnul(text, '%');
    const char *letter = *percent ? percent + 1 : percent;
    int width = 0;
    if (letter[0] == '0' && isdigit((unsigned char)letter[1])) {
        width = letter[1] - '0';
        letter += 2;
    }
    if (*letter != 'd' || strchr(letter, '%') || strlen(text) > MAX_NAME_BYTES) {
        xml_format_error(node, err, "<%s> is \"%.60s\"; expected a path such as tests/%%02d",
                         pattern, text);
        return NULL;
    }
    return arena_printf(&package->problem->arena, "%.*s%0*zu%s", (int)(percent - text), text, width,
                        number, letter + 1);
}

struct problem_program polygon_program(struct polygon_package *package, const struct xml_node *node)
{
    const struct xml_node *source = xml_child(node, "source");
    const char *name = xml_attribute(source, "path"), *type = xml_attribute(source, "type");
    struct problem_program program = {polygon_find(package, name)};
    if (!program.path)
        program.path = polygon_find(package, xml_attribute(xml_child(node, "copy"), "path"));
    if (!program.path && name && strcasecmp(node->name, "checker") == 0)
        program.path = polygon_find(package, path_basename(name)); /* where the copy always is */
    for (size_t i = 0; type && !program.language && i < COUNT_OF(source_types); i++)
        if (fnmatch(source_types[i].type, type, FNM_CASEFOLD) == 0)
            program.language = source_types[i].language;
    return program;
}

const char *polygon_source_name(const struct xml_node *node)
{
    const char *name = xml_attribute(xml_child(node, "source"), "path");
    return name ? name : "<source>";
}

const char *const *polygon_group_args(struct polygon_package *package, const char *testset,
                                      const char *group)
{
    AUTO_STRLIST struct strlist args = {0};
    strlist_extend(&args, WORDS("--testset", testset ? testset : "tests"));
    if (group)
        strlist_extend(&args, WORDS("--group", group));
    return strlist_to_arena(&args, &package->problem->arena);
}
