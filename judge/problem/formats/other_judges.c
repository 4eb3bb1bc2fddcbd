#include "problem/formats/other_judges.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "problem/formats/foreign.h"
#include "problem/formats/loader.h"
#include "problem/formats/polygon/polygon.h"

#include <string.h>

#define HYDRO_KEYS                                                                                 \
    WORDS("subtasks", "cases", "checker_type", "interactor", "filename", "time", "memory")

#define REWRITE                                                                                    \
    "which judge does not read. Its tests alone would be graded without its limits, checker and "  \
    "subtasks: describe those in a problem file (see `man judge-problem`)"

/* The first that fits decides. */
static const struct other_judge {
    const char *what, *file;
    const char *const *keys; /* the file is YAML with one of these; NULL if its name is enough */
    const char *advice;      /* NULL for the usual */
    const char *beside;      /* Hydro's settings, which must be there too; or NULL */
} other_judges[] = {
    {"a CMS task", "task.yaml", WORDS("n_input", "time_limit", "timeout", "nome_breve", "infile")},
    {"a CMS task", "gen/GEN"},
    {"a CMS contest", "contest.yaml", WORDS("tasks", "problemi")},
    {"a TPS task for CMS", "subtasks.json"},
    {"a DMOJ problem", "init.yml"},
    {"a Hydro problem", "problem.yaml", WORDS("pid", "owner", "nSubmit", "tag")},
    {"a Hydro problem", "problem.yaml", WORDS("title"), .beside = "testdata/config.yaml"},
    {"a Hydro problem", "testdata/config.yaml", HYDRO_KEYS},
    {"a Hydro problem", "config.yaml", HYDRO_KEYS},
    {"a UOJ problem", "problem.conf"},
    {"a SYZOJ problem", "data.yml", WORDS("subtasks", "specialJudge", "interactor")},
    {"a HUSTOJ problem", "spj"},
    {"a HUSTOJ problem", "spj.c"},
    {"a HUSTOJ problem", "spj.cc"},
    {"a HUSTOJ problem", "spj.cpp"},
    {"a Polygon contest", "contest.xml",
     .advice = "which holds several problems; give one of the folders in its problems/"},
    {"a problem in no known format", POLYGON_FILE,
     .advice = "since that file is empty or lacks the <judging> of a Polygon package"},
};

static bool has_any_key(const char *path, const char *const *keys)
{
    AUTO_ARENA struct arena arena = {0};
    struct error ignored;
    const struct yaml_node *file = yaml_load_file(&arena, path, &ignored);
    while (*keys && !yaml_get(file, *keys))
        keys++;
    return *keys != NULL;
}

static bool fits(const struct other_judge *judge, const char *dir)
{
    AUTO_FREE char *path = loader_find(dir, judge->file);
    AUTO_FREE char *other = judge->beside ? loader_find(dir, judge->beside) : NULL;
    if (judge->beside && !(other && has_any_key(other, HYDRO_KEYS)))
        return false;
    return path && file_is_regular(path) && (!judge->keys || has_any_key(path, judge->keys));
}

/* A folder may hold thousands of tests, so its names are folded once, and not once for each row. */
static const struct other_judge *judge_of(const char *dir)
{
    AUTO_STRLIST struct strlist names = {0}, keys = {0};
    struct error ignored;
    dir_list(dir, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *key = text_fold(names.items[i]);
        strlist_add(&keys, key);
    }
    for (size_t i = 0; i < COUNT_OF(other_judges); i++) {
        AUTO_FREE char *key = text_fold(other_judges[i].file);
        key[strcspn(key, "/")] = '\0';
        if (strlist_contains(&keys, key) && fits(&other_judges[i], dir))
            return &other_judges[i];
    }
    return NULL;
}

static void explain(const struct other_judge *judge, const char *dir, struct error *err)
{
    error_format(err, FAULT_PROBLEM, 0, "%s: is %s (by its %s), %s", dir, judge->what, judge->file,
                 judge->advice ? judge->advice : REWRITE);
}

bool other_judge_explain(const char *dir, struct error *err)
{
    const struct other_judge *judge = judge_of(dir);
    if (judge)
        explain(judge, dir, err);
    return judge != NULL;
}

bool other_judge_explain_file(const char *path, struct error *err)
{
    AUTO_FREE char *dir = path_dirname(path);
    for (size_t i = 0; i < COUNT_OF(other_judges); i++) {
        const struct other_judge *judge = &other_judges[i];
        if (strcasecmp(path_basename(path), judge->file) == 0 && fits(judge, dir)) {
            explain(judge, dir, err);
            return true;
        }
    }
    return false;
}

static void warn(struct problem *problem, const struct other_judge *judge, const char *dir)
{
    if (judge && !judge->advice)
        problem_warn(problem,
                     "%s belongs to %s (by its %s). Any checker, limits and subtasks of it are not "
                     "used, so verdicts and scores may differ from that judge's",
                     dir, judge->what, judge->file);
}

void other_judge_warn_of_folder(struct problem *problem)
{
    if (polygon_recognizes(problem->dir))
        problem_warn(problem,
                     "%s is read in the format \"%s\", so the checker, limits and groups of "
                     "its " POLYGON_FILE " are not used",
                     problem->dir, problem->format->name);
    else
        warn(problem, judge_of(problem->dir), problem->dir);
}

void other_judge_warn_of_tests(struct problem *problem, const char *dir)
{
    AUTO_FREE char *absolute = loader_absolute(dir);
    AUTO_FREE char *parent = path_dirname(absolute);
    const struct other_judge *judge = judge_of(absolute);
    if (!judge)
        judge = judge_of(parent);
    if (polygon_recognizes(absolute) || polygon_recognizes(parent))
        problem_warn(problem,
                     "%s belongs to a Polygon package, whose checker, limits and groups are not "
                     "used here; give the package as the problem, without --tests",
                     dir);
    else
        warn(problem, judge, dir);
}
