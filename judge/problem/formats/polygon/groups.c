/* Points, groups with their policies, and dependencies. A package without points is pass-fail. */
#include "problem/formats/polygon/package.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NO_GROUP "tests"

enum { MAX_POINTS = 1000000000, MAX_GROUPS = 1000 };

enum placement { UNPLACED, BEING_PLACED, PLACED };

struct polygon_group {
    struct test_group *group;
    const struct xml_node *node; /* its <group>, or NULL if only tests name it */
    enum placement placement;
};

struct group_reader {
    struct polygon_package *package;
    struct polygon_group *groups; /* those with tests, in the order of their first */
    size_t count;
    struct test_group *root;
};

static struct polygon_group *find_group(const struct group_reader *reader, const char *name)
{
    for (size_t i = 0; i < reader->count; i++)
        if (strcmp(reader->groups[i].group->name, name) == 0)
            return &reader->groups[i];
    return NULL;
}

static const struct xml_node *find_node(const struct polygon_package *package, const char *name)
{
    XML_EACH (node, xml_child(package->testset, "groups"), "group") {
        const char *own = xml_attribute(node, "name");
        if (own && strcmp(own, name) == 0)
            return node;
    }
    return NULL;
}

/* Polygon writes no points at all where the setter has not turned them on. */
bool polygon_is_unbounded(const struct polygon_package *package)
{
    const struct xml_node *tests = xml_child(package->testset, "tests");
    if (!package->gives_points || package->problem->checker_percent || !xml_child(tests, "test"))
        return false;
    XML_EACH (node, xml_child(package->testset, "groups"), "group")
        if (xml_attribute_is(node, "points-policy", "complete-group"))
            return false;
    XML_EACH (node, tests, "test") {
        const char *points = xml_attribute(node, "points");
        if (!points || strtod(points, NULL) != 0)
            return false;
    }
    return true;
}

static bool add_test(struct group_reader *reader, const struct xml_node *node, size_t index,
                     struct error *err)
{
    struct arena *arena = &reader->package->problem->arena;
    const char *name = xml_attribute(node, "group");
    double points = 0;
    if (!polygon_number(node, "points", xml_attribute(node, "points"), MAX_POINTS, &points, err))
        return false;
    if (!name)
        name = xml_child(reader->package->testset, "groups") ? "(no group)" : NO_GROUP;
    struct polygon_group *found = find_group(reader, name);
    if (!found && reader->count == MAX_GROUPS)
        return xml_fail(node, err, "a package may have at most %d groups", MAX_GROUPS);
    if (!found) {
        found = ARENA_PUSH(arena, reader->groups, reader->count);
        *found = (struct polygon_group){arena_calloc(arena, 1, sizeof *found->group),
                                        find_node(reader->package, name)};
        found->group->name = name;
    }
    *ARENA_PUSH(arena, found->group->members, found->group->member_count) =
        (struct group_member){.test = index, .has_points = true, .points = points};
    found->group->max_score += points;
    return true;
}

static bool read_policy(struct polygon_package *package, const struct polygon_group *entry,
                        struct error *err)
{
    const struct xml_node *node = entry->node;
    struct test_group *group = entry->group;
    const char *policy = xml_attribute(node, "points-policy");
    double stated = group->max_score;
    group->checker_score_capped = true;
    if (!polygon_number(node, "points", xml_attribute(node, "points"), MAX_POINTS, &stated, err))
        return false;
    if (!policy || strcasecmp(policy, "each-test") == 0) {
        if (stated > 0 && group->max_score == 0)
            return xml_fail(node, err,
                            "the group has %g points for each-test, but its tests have none",
                            stated);
        return true;
    }
    if (strcasecmp(policy, "complete-group") != 0)
        return xml_fail(node, err,
                        "the points-policy is \"%.40s\"; expected each-test or complete-group",
                        policy);
    group->max_score = group->accept_score = stated;
    group->checker_score_capped = stated > 0; /* or any credit on a sample would be JE */
    group->stop_on_reject = true;
    group->score_rule = package->problem->checker_percent ? SCORE_MIN : SCORE_ALL_OR_NOTHING;
    for (size_t i = 0; i < group->member_count; i++)
        group->members[i].has_points = false;
    if (package->gives_credit && !package->problem->checker_percent && stated > 0)
        polygon_warn(package, node,
                     "points from the checker are JE in the complete-group \"%.60s\", unless the "
                     "package treats them as percent",
                     group->name);
    return true;
}

/* Adds a group to the root after those that it depends on, since groups run in that order. */
static bool place_group(struct group_reader *reader, struct polygon_group *entry, struct error *err)
{
    struct arena *arena = &reader->package->problem->arena;
    if (entry->placement == BEING_PLACED)
        return xml_fail(entry->node, err, "the group \"%.60s\" depends on itself through others",
                        entry->group->name);
    if (entry->placement == PLACED)
        return true;
    entry->placement = BEING_PLACED;
    AUTO_STRLIST struct strlist required = {0};
    XML_EACH (dependency, xml_child(entry->node, "dependencies"), "dependency") {
        const char *name = xml_attribute(dependency, "group");
        struct polygon_group *other = name ? find_group(reader, name) : NULL;
        if (!other)
            return xml_fail(dependency, err, "no test is in the group \"%.60s\"", name ? name : "");
        if (other == entry)
            continue;
        if (!place_group(reader, other, err))
            return false;
        strlist_add(&required, name);
    }
    entry->placement = PLACED;
    if (required.count > 0)
        entry->group->require_pass = strlist_to_arena(&required, arena);
    ARENA_PUSH(arena, reader->root->members, reader->root->member_count)->group = entry->group;
    return true;
}

bool polygon_read_groups(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    struct test_group *root = arena_calloc(&problem->arena, 1, sizeof *root);
    struct group_reader reader = {package, .root = root};
    size_t index = 0;
    root->name = "";
    XML_EACH (node, xml_child(package->testset, "tests"), "test")
        if (!add_test(&reader, node, index++, err))
            return false;
    bool unbounded = polygon_is_unbounded(package);
    for (size_t i = 0; i < reader.count; i++) {
        struct test_group *group = reader.groups[i].group;
        if (!read_policy(package, &reader.groups[i], err))
            return false;
        if (unbounded) {
            group->max_score = INFINITY;
            group->checker_score_capped = false;
        }
        root->max_score += group->max_score;
    }
    if (unbounded)
        polygon_warn(package, package->testset,
                     "every test has 0 points, so the score is the sum of what the checker gives, "
                     "with no bound; to set one, give each test the most that it can earn");
    if (root->max_score == 0 && package->gives_points && !problem->checker_percent)
        polygon_warn(package, package->testset,
                     "no test has points, so an output for which the checker calls quitp is JE; "
                     "give each test the most points that it can earn");
    if (root->max_score == 0)
        return true;
    for (size_t i = 0; i < reader.count; i++)
        if (!place_group(&reader, &reader.groups[i], err))
            return false;
    problem->root = root;
    problem->scored = true;
    return true;
}
