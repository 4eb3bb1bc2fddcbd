#include "problem/formats/polygon/polygon.h"

#include "base/files/file.h"
#include "problem/formats/format.h"
#include "problem/formats/polygon/package.h"

#include <string.h>

enum { HEAD_BYTES = 64 * KIB };

/* Other programs have files of this name too. */
bool polygon_recognizes(const char *path)
{
    AUTO_FREE char *file = file_is_directory(path) ? loader_find(path, POLYGON_FILE) : NULL;
    struct error ignored;
    AUTO_CLOSE int fd = file ? file_open(file, &ignored) : -1;
    AUTO_BUFFER struct buffer head = {0}, text = {0};
    if (fd < 0 || !fd_read_at(fd, 0, HEAD_BYTES, &head))
        return false;
    decoder_text(&(struct decoder){0}, file, buffer_text(&head), head.size, &text);
    return strcasestr(buffer_text(&text), "<judging") ||
           strcasestr(buffer_text(&text), "short-name=");
}

static bool read_file(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const char *path = foreign_find(problem, problem->dir, POLYGON_FILE);
    if (!path)
        return error_set(err, FAULT_PROBLEM, "%s: has no " POLYGON_FILE, problem->dir);
    struct decoder decoder = {.encoding = problem->encoding};
    package->root = xml_load_file(&problem->arena, path, &decoder, err);
    loader_warn_of_text(problem, decoder.warning);
    if (!package->root)
        return false;
    package->judging = xml_child(package->root, "judging");
    package->assets = xml_child(package->root, "assets");
    if (!package->judging)
        return xml_fail(package->root, err, "<%s> has no <judging>", package->root->name);
    const char *runs = xml_attribute(package->judging, "run-count");
    if (runs && strcmp(runs, "1") != 0)
        return xml_fail(package->judging, err,
                        "a run-count of %.20s is not supported: a solution runs once on each test",
                        runs);
    return true;
}

static bool choose_testset(struct polygon_package *package, struct error *err)
{
    const struct xml_node *first = xml_child(package->judging, "testset");
    package->testset = xml_next(first) ? NULL : first;
    XML_EACH (testset, package->judging, "testset")
        if (!package->testset && xml_attribute_is(testset, "name", "tests"))
            package->testset = testset;
    if (!package->testset)
        return xml_fail(package->judging, err, "there is no <testset> named \"tests\"");
    XML_EACH (testset, package->judging, "testset") {
        const char *name = xml_attribute(testset, "name");
        if (testset != package->testset)
            polygon_warn(package, testset, "the testset \"%.60s\" is not used: only \"tests\" is",
                         name ? name : "");
    }
    return true;
}

static bool read_limits(struct polygon_package *package, struct error *err)
{
    struct problem_limits *limits = &package->problem->limits;
    limits->allowances = false;
    if (!polygon_count(package->testset, "time-limit", 1, FOREIGN_MAX_MS, &limits->time_ms, err))
        return false;
    return polygon_count(package->testset, "memory-limit", MIB, FOREIGN_MAX_BYTES,
                         &limits->memory_bytes, err);
}

static bool read_file_name(struct polygon_package *package, const char *attribute,
                           const char *stream, const char **name, struct error *err)
{
    const char *given = xml_attribute(package->judging, attribute);
    if (!given || strcasecmp(given, stream) == 0)
        return true;
    const char *objection = strchr(given, '/') ? "has a /" : path_objection(given);
    if (objection)
        return xml_fail(package->judging, err, "the %s \"%.100s\" %s", attribute, given, objection);
    if (package->problem->interactor.path)
        polygon_warn(package, package->judging,
                     "the %s is not used: a solution talks with the interactor on %s", attribute,
                     stream);
    else
        *name = given;
    return true;
}

static bool read_file_names(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    return read_file_name(package, "input-file", "stdin", &problem->input_name, err) &&
           read_file_name(package, "output-file", "stdout", &problem->output_name, err);
}

static bool (*const steps[])(struct polygon_package *, struct error *) = {
    read_file,
    choose_testset,
    read_limits,
    polygon_read_programs,
    read_file_names,
    polygon_read_solutions,
    polygon_read_tests,
    polygon_read_groups,
    polygon_read_self_tests,
    polygon_read_statements,
};

bool polygon_load(struct problem *problem, struct error *err)
{
    struct polygon_package package = {problem};
    problem->format = &problem_formats[FORMAT_POLYGON];
    bool loaded = foreign_check_links(problem->dir, err);
    for (size_t i = 0; loaded && i < COUNT_OF(steps); i++)
        loaded = steps[i](&package, err);
    return loaded;
}
