/* The tagged solutions: the main one is the reference, and `verify` holds each to its tag. */
#include "problem/formats/polygon/package.h"

#include "base/files/file.h"

#include <string.h>

/* A test may earn one of `required`, which some test must, or AC. A presentation error is WA. */
static const struct solution_tag {
    const char *name, *expected;
    const char *const *required;
    bool credit_will_do; /* a checker may give part of the points in place of that verdict */
} tags[] = {
    {"main", "AC", WORDS("AC")},
    {"accepted", "AC", WORDS("AC")},
    {"rejected", "rejected", WORDS("WA", "TLE", "MLE", "OLE", "RE"), true},
    {"wrong-answer", "WA", WORDS("WA"), true},
    {"presentation-error", "WA", WORDS("WA")},
    {"time-limit-exceeded", "TLE", WORDS("TLE")},
    {"memory-limit-exceeded", "MLE", WORDS("MLE")},
    {"time-limit-exceeded-or-accepted", "TLE or AC", WORDS("TLE", "AC")},
    {"time-limit-exceeded-or-memory-limit-exceeded", "TLE or MLE", WORDS("TLE", "MLE")},
    {"failed", "RE", WORDS("RE")},
    {"runtime-error", "RE", WORDS("RE")},
};

static const struct solution_tag *tag_of(const struct xml_node *solution)
{
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (xml_attribute_is(solution, "tag", tags[i].name))
            return &tags[i];
    return NULL;
}

static void add_example(struct polygon_package *package, const struct solution_tag *tag,
                        struct problem_program program)
{
    struct problem *problem = package->problem;
    struct example *example = loader_add_example(problem);
    *example = (struct example){loader_name(problem, path_basename(program.path)), tag->expected,
                                program, tag->required};
    if (tag->credit_will_do && package->gives_credit && !polygon_is_unbounded(package)) {
        example->required = NULL;
        example->partial = true;
    }
    /* The first failure settles these two, so the other tests need not run. */
    if (strcmp(tag->expected, "AC") == 0 || strcmp(tag->name, "rejected") == 0)
        return;
    AUTO_STRLIST struct strlist permitted = {0};
    strlist_add(&permitted, "AC");
    strlist_extend(&permitted, tag->required);
    ARENA_PUSH(&problem->arena, example->rules, example->rule_count)->permitted =
        strlist_to_arena(&permitted, &problem->arena);
}

bool polygon_read_solutions(struct polygon_package *package, struct error *err)
{
    struct problem *problem = package->problem;
    bool has_main = false;
    XML_EACH (solution, xml_child(package->assets, "solutions"), "solution") {
        const struct solution_tag *tag = tag_of(solution);
        const struct problem_program program = polygon_program(package, solution);
        const char *name = polygon_source_name(solution), *written = xml_attribute(solution, "tag");
        bool is_main = xml_attribute_is(solution, "tag", "main");
        if (is_main && has_main)
            return xml_fail(solution, err, "only one solution may have the tag \"main\"");
        has_main |= is_main;
        if (xml_attribute_is(solution, "tag", "do-not-run"))
            continue;
        if (!tag)
            polygon_warn(package, solution, "%.200s is not used: its tag \"%.60s\" is unknown",
                         name, written ? written : "");
        else if (!program.path)
            polygon_warn(package, solution, "the solution %.200s is missing", name);
        else
            add_example(package, tag, program);
        if (xml_child(solution, "extra-tags"))
            polygon_warn(package, solution, "the extra tags of %.200s are not checked", name);
        if (is_main && program.path)
            problem->reference = program;
    }
    return true;
}
