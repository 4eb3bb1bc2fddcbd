/* What the parts of the Polygon loader share. Strings live in the problem's arena. */
#pragma once

#include "base/formats/xml.h"
#include "problem/formats/foreign.h"
#include "problem/formats/loader.h"

enum { POLYGON_MAX_TESTS = 10000 };

struct polygon_package {
    struct problem *problem;
    const struct xml_node *root, *judging, *assets;
    const struct xml_node *testset; /* the one that is graded */
    /* What the source of the checker or interactor has a call for. */
    bool gives_points, gives_credit; /* testlib's quitp; that or _pc */
    bool checker_asks_group;
};

/* The steps of loading, in their order. */
bool polygon_read_programs(struct polygon_package *package, struct error *err);
bool polygon_read_solutions(struct polygon_package *package, struct error *err);
bool polygon_read_tests(struct polygon_package *package, struct error *err);
bool polygon_read_groups(struct polygon_package *package, struct error *err);
bool polygon_read_self_tests(struct polygon_package *package, struct error *err);
bool polygon_read_statements(struct polygon_package *package, struct error *err);

/* Whether every test has 0 points and the checker gives some, so that a score has no bound. */
bool polygon_is_unbounded(const struct polygon_package *package);

/* Warns with the node's place. */
void polygon_warn(struct polygon_package *package, const struct xml_node *node, const char *format,
                  ...) PRINTF_LIKE(3, 4);
/* The number in an element's text or an attribute, from 0 to `max`. A NULL text leaves *out alone.
 */
bool polygon_number(const struct xml_node *node, const char *what, const char *text, double max,
                    double *out, struct error *err);
/* The same for a whole number in a child that must be there. */
bool polygon_count(const struct xml_node *parent, const char *child, int64_t min, int64_t max,
                   int64_t *out, struct error *err);

/* The path of a file that the package names, in any letter case and with / or \ between folders.
 * NULL if the name is NULL, or if there is no such file inside the package. */
const char *polygon_find(struct polygon_package *package, const char *name);
/* The name that a testset's pattern, such as "tests/%02d", gives to a test. NULL on failure. */
const char *polygon_test_file(struct polygon_package *package, const struct xml_node *testset,
                              const char *pattern, size_t number, struct error *err);
/* The program in a node's <source>. Its path is NULL if the file is missing. */
struct problem_program polygon_program(struct polygon_package *package,
                                       const struct xml_node *node);
const struct xml_node *polygon_first_validator(const struct polygon_package *package);
/* The path in a node's <source>, for a message. */
const char *polygon_source_name(const struct xml_node *node);
/* "--testset NAME", then "--group NAME" unless that is NULL. */
const char *const *polygon_group_args(struct polygon_package *package, const char *testset,
                                      const char *group);
