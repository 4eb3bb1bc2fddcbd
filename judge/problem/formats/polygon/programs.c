/* The resources, the checker, the interactor and the validators. */
#include "problem/formats/polygon/package.h"

#include "base/files/file.h"
#include "base/text/text.h"

#include <string.h>

enum { MAX_RESOURCES = 64, MAX_VALIDATORS = 20 };

/* Every package has these, for typesetting its statements. */
static bool is_for_statements(const char *name)
{
    return vector_contains(WORDS(".sty", ".tex", ".ftl"), path_extension(name));
}

static bool is_for_solutions(const struct xml_node *resource)
{
    XML_EACH (asset, xml_child(resource, "assets"), "asset")
        if (xml_attribute_is(asset, "name", "solution"))
            return true;
    return false;
}

/* Resources lie in the working folder beside the files that a checker is given. */
static bool is_taken(const struct strlist *paths, const char *name)
{
    for (size_t i = 0; i < paths->count; i++)
        if (strcmp(path_basename(paths->items[i]), name) == 0)
            return true;
    return vector_contains(WORDS("input", "output", "answer"), name);
}

static bool read_resources(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    AUTO_STRLIST struct strlist paths = {0};
    XML_EACH (file, xml_child(xml_child(package->root, "files"), "resources"), "file") {
        const char *name = xml_attribute(file, "path"), *path = polygon_find(package, name);
        if (!name || is_for_statements(name))
            continue;
        if (is_for_solutions(file))
            return xml_fail(file, err,
                            "%.200s is a grader's file, to be built or run with each solution, "
                            "which is not supported",
                            name);
        if (!path)
            polygon_warn(package, file, "the resource %.200s is missing", name);
        else if (strcasecmp(path_basename(path), "testlib.h") == 0)
            problem->testlib_path = path;
        else if (is_taken(&paths, path_basename(path)))
            return xml_fail(file, err, "the resource %.200s has the name of another file", name);
        else if (paths.count == MAX_RESOURCES)
            return xml_fail(file, err, "a package may have at most %d resources", MAX_RESOURCES);
        else
            strlist_add(&paths, path);
    }
    if (paths.count > 0)
        problem->resources = strlist_to_arena(&paths, &problem->arena);
    return true;
}

static bool read_program(struct polygon_package *package, const struct xml_node *node,
                         struct problem_program *program, struct error *err)
{
    const char *type = xml_attribute(node, "type");
    if (type && strcasecmp(type, "testlib") != 0)
        return xml_fail(node, err, "a %s of the type \"%.40s\" is not supported: only testlib is",
                        node->name, type);
    *program = polygon_program(package, node);
    program->convention = CONVENTION_TESTLIB;
    if (!program->path)
        return xml_fail(node, err, "the %s's source %.200s is not in the package", node->name,
                        polygon_source_name(node));
    return true;
}

/* problem.xml does not say what a checker does, so its source is asked. */
static void look_at_source(struct polygon_package *package, const char *path)
{
    AUTO_BUFFER struct buffer source = {0};
    struct error ignored; /* building it reports that */
    if (!path || !file_read(path, MIB, &source, &ignored))
        return;
    const char *text = buffer_text(&source);
    package->gives_points |= text_has_word(text, "quitp");
    package->gives_credit |= package->gives_points || text_has_word(text, "_pc");
    package->checker_asks_group |=
        text_has_word(text, "checker.group") || text_has_word(text, "checker.testset");
}

static bool read_checker(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    const struct xml_node *checker = xml_child(package->assets, "checker");
    const struct xml_node *interactor = xml_child(package->assets, "interactor");
    if (!checker && !interactor)
        return xml_fail(package->assets ? package->assets : package->root, err,
                        "there is no <checker>, so nothing says which outputs are right");
    if (interactor && !read_program(package, interactor, &problem->interactor, err))
        return false;
    look_at_source(package, problem->interactor.path);
    problem->checker_percent =
        xml_attribute_is(package->judging, "treat-points-from-checker-as-percent", "true");
    if (!checker)
        return true;
    if (!read_program(package, checker,
                      ARENA_PUSH(&problem->arena, problem->checkers, problem->checker_count), err))
        return false;
    look_at_source(package, problem->checkers[0].path);
    if (interactor && package->checker_asks_group)
        return xml_fail(checker, err,
                        "beside an interactor, a checker that asks for a test's group or testset "
                        "is not supported");
    return true;
}

static bool read_validator(struct polygon_package *package, const struct xml_node *node,
                           struct error *err)
{
    struct problem *problem = package->problem;
    struct problem_program program = polygon_program(package, node);
    program.convention = CONVENTION_TESTLIB;
    program.optional = true;
    if (problem->validator_count == MAX_VALIDATORS)
        return xml_fail(node, err, "a package may have at most %d validators", MAX_VALIDATORS);
    if (program.path)
        *ARENA_PUSH(&problem->arena, problem->validators, problem->validator_count) = program;
    else
        polygon_warn(package, node, "the validator %.200s is missing", polygon_source_name(node));
    return true;
}

const struct xml_node *polygon_first_validator(const struct polygon_package *package)
{
    const struct xml_node *list = xml_child(package->assets, "validators");
    return xml_child(list ? list : package->assets, "validator"); /* old packages have no list */
}

bool polygon_read_programs(struct polygon_package *package, struct error *err)
{
    if (!read_resources(package, err) || !read_checker(package, err))
        return false;
    for (const struct xml_node *node = polygon_first_validator(package); node;
         node = xml_next(node))
        if (!read_validator(package, node, err))
            return false;
    const struct xml_node *scorer = xml_child(package->assets, "scorer");
    if (scorer)
        return xml_fail(scorer, err, "a <scorer> is not supported");
    return true;
}
