#include "grade/score/score.h"

#include <math.h>
#include <string.h>

struct scoring {
    const struct problem *problem;
    bool fail_fast;
    const struct score_source *source;
    struct result *result;
    struct strlist passed_groups;
    bool *asked;
    size_t passed_tests;
    enum verdict last_failure;
    bool ended, broken; /* the source gave up; something that counts was JE */
};

static struct mark judge_error(struct scoring *scoring, const struct error *err)
{
    if (!scoring->result->message)
        scoring->result->message = xstrdup(err->message);
    return (struct mark){VERDICT_JE};
}

static bool check_score(const struct test_group *group, const struct test_result *test,
                        double score, struct error *err)
{
    if (!isfinite(score) && test->has_score)
        return error_set(err, FAULT_JUDGE,
                         "%s has no bound on its score, so the checker cannot give a share of it",
                         test->name);
    if (!isfinite(score))
        return error_set(err, FAULT_JUDGE,
                         "%s has no bound on its score, so the checker must give one", test->name);
    if (test->has_score && group->checker_score_capped && group->score_rule == SCORE_ALL_OR_NOTHING)
        return error_set(err, FAULT_JUDGE,
                         "the checker gave %s a score, but its group is pass-fail", test->name);
    if (test->has_score && group->checker_score_capped &&
        (score < 0 || score > group->accept_score * (1 + 1e-9)))
        return error_set(err, FAULT_JUDGE, "the checker gave %s a score outside 0 to %g",
                         test->name, group->accept_score);
    return true;
}

static struct mark mark_test(struct scoring *scoring, const struct test_group *group, size_t index)
{
    const struct test_result *test = scoring->source->test(scoring->source->context, index);
    if (!test) {
        scoring->ended = true;
        return (struct mark){VERDICT_JE};
    }
    scoring->passed_tests += !scoring->asked[index] && test->verdict == VERDICT_AC;
    scoring->asked[index] = true;
    if (test->verdict != VERDICT_AC)
        return (struct mark){test->verdict, group->reject_score};
    double score = !test->has_score       ? group->accept_score
                   : test->score_is_share ? group->accept_score * test->score
                                          : test->score;
    struct error err;
    if (scoring->problem->scored && !group->unscored && !check_score(group, test, score, &err))
        return judge_error(scoring, &err);
    return (struct mark){VERDICT_AC, score};
}

/* Higher is worse. */
static int badness(enum verdict verdict)
{
    static const int ranks[VERDICT_COUNT] = {
        [VERDICT_WA] = 1,  [VERDICT_OLE] = 2, [VERDICT_TLE] = 3,
        [VERDICT_MLE] = 4, [VERDICT_RE] = 5,  [VERDICT_JE] = 6,
    };
    return ranks[verdict];
}

static enum verdict combine_verdicts(const struct test_group *group, const struct mark *marks,
                                     size_t count)
{
    enum verdict verdict = VERDICT_AC;
    for (size_t i = 0; i < count && group->verdict_rule != RULE_ALWAYS_ACCEPT; i++) {
        if (group->accept_if_any && marks[i].verdict == VERDICT_AC)
            return VERDICT_AC;
        if (verdict == VERDICT_AC || (group->verdict_rule == RULE_WORST_ERROR &&
                                      badness(marks[i].verdict) > badness(verdict)))
            verdict = marks[i].verdict;
    }
    return verdict;
}

/* A member whose score does not count has NAN for it. */
static double combine_scores(const struct test_group *group, const struct mark *marks, size_t count)
{
    double sum = 0, least = INFINITY, most = -INFINITY;
    size_t scored = 0, passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(marks[i].score))
            continue;
        scored++;
        passed += marks[i].verdict == VERDICT_AC;
        sum += marks[i].score;
        least = fmin(least, marks[i].score);
        most = fmax(most, marks[i].score);
    }
    const double scores[] = {
        [SCORE_SUM] = sum,
        [SCORE_AVERAGE] = scored ? sum / (double)scored : 0,
        [SCORE_MIN] = least,
        [SCORE_MAX] = most,
        [SCORE_ALL_OR_NOTHING] = passed == scored ? group->max_score : 0,
    };
    return scored ? scores[group->score_rule] : 0;
}

/* Thirty shares of a third of a point must add up to ten. */
static double tidy(double score)
{
    return fabs(score) < 1e6 ? round(score * 1e9) / 1e9 : score;
}

static bool requirements_met(const struct scoring *scoring, const struct test_group *group)
{
    for (const char *const *name = group->require_pass; name && *name; name++)
        if (!strlist_contains(&scoring->passed_groups, *name))
            return false;
    return true;
}

static bool first_failure_decides(const struct test_group *group)
{
    return group->verdict_rule == RULE_FIRST_ERROR && !group->accept_if_any &&
           !group->custom_scorer;
}

static bool mark_group(struct scoring *scoring, const struct test_group *group, bool counts,
                       struct mark *mark);

/* Tests that cannot count are still run where the score is the share passed. */
static size_t mark_members(struct scoring *scoring, const struct test_group *group, bool counts,
                           struct mark *marks)
{
    bool run_all = !scoring->problem->scored && !scoring->fail_fast;
    bool stops =
        group->stop_on_reject || (!scoring->problem->scored && first_failure_decides(group));
    bool stopped = false;
    size_t count = 0;
    for (size_t i = 0; i < group->member_count && !scoring->ended && (!stopped || run_all); i++) {
        const struct test_group *inner = group->members[i].group;
        bool member_counts = !stopped && !(inner && inner->ignored);
        struct mark mark;
        if (!inner)
            mark = mark_test(scoring, group, group->members[i].test);
        else if (!mark_group(scoring, inner, counts && member_counts, &mark))
            continue;
        if (!member_counts)
            continue;
        scoring->broken = scoring->broken || (counts && mark.verdict == VERDICT_JE);
        marks[count++] = (struct mark){mark.verdict, inner && inner->unscored ? NAN : mark.score};
        stopped = stops && mark.verdict != VERDICT_AC;
    }
    return count;
}

static void record_group(struct scoring *scoring, const struct test_group *group, struct mark mark)
{
    struct result *result = scoring->result;
    if (mark.verdict == VERDICT_AC && group->name)
        strlist_add(&scoring->passed_groups, group->name);
    if (scoring->problem->scored && group != scoring->problem->root && !group->ignored &&
        !group->unscored)
        *ARRAY_PUSH(result->groups, result->group_count) =
            (struct group_result){xstrdup(group->name), mark.verdict, mark.score, group->max_score};
}

/* False for a group that gives no mark, having nothing in it. */
static bool mark_group(struct scoring *scoring, const struct test_group *group, bool counts,
                       struct mark *mark)
{
    if (!requirements_met(scoring, group)) {
        /* It fails as the last failure before it did. */
        *mark = (struct mark){scoring->last_failure, 0};
        record_group(scoring, group, *mark);
        return true;
    }
    AUTO_FREE struct mark *marks = xcalloc(group->member_count, sizeof *marks);
    size_t count = mark_members(scoring, group, counts, marks);
    if (count == 0 || scoring->ended)
        return false;
    struct error err;
    if (!group->custom_scorer)
        *mark = (struct mark){combine_verdicts(group, marks, count),
                              tidy(combine_scores(group, marks, count))};
    else if (scoring->broken)
        *mark = (struct mark){VERDICT_JE};
    else if (!scoring->source->custom(scoring->source->context, group, marks, count, mark, &err))
        *mark = judge_error(scoring, &err);
    if (group->checker_score_capped && mark->score > group->max_score + 1e-6) {
        error_format(&err, FAULT_JUDGE, 0, "the group %s scores %g, over its most, %g", group->name,
                     mark->score, group->max_score);
        *mark = judge_error(scoring, &err);
    }
    if (mark->verdict != VERDICT_AC)
        scoring->last_failure = mark->verdict;
    record_group(scoring, group, *mark);
    return true;
}

bool score_tests(const struct problem *problem, bool fail_fast, const struct score_source *source,
                 struct result *result)
{
    struct test_group all = {.member_count = problem->test_count};
    AUTO_FREE struct group_member *members = xcalloc(problem->test_count, sizeof *members);
    AUTO_FREE bool *asked = xcalloc(problem->test_count, sizeof *asked);
    for (size_t i = 0; i < problem->test_count; i++)
        members[i].test = i;
    all.members = members;

    struct scoring scoring = {problem, fail_fast,      source,
                              result,  .asked = asked, .last_failure = VERDICT_WA};
    struct mark mark = {VERDICT_JE};
    if (!mark_group(&scoring, problem->root ? problem->root : &all, true, &mark) && !scoring.ended)
        mark =
            judge_error(&scoring, &(struct error){.message = "no test counts towards the verdict"});
    strlist_free(&scoring.passed_groups);

    result->verdict = scoring.broken ? VERDICT_JE : mark.verdict;
    result->max_score = score_maximum(problem);
    result->score =
        problem->scored
            ? mark.score
            : floor(1e4 * (double)scoring.passed_tests / (double)problem->test_count + 0.5) / 100;
    if (problem->scored && result->verdict == VERDICT_JE)
        result->score = 0;
    return !scoring.ended;
}

double score_maximum(const struct problem *problem)
{
    return problem->scored && problem->root ? problem->root->max_score : 100;
}
