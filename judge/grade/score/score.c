#include "grade/score/score.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

struct scoring {
    const struct problem *problem;
    bool fail_fast;
    const struct score_source *source;
    struct result *result;
    struct strlist passed_groups;
    bool *asked;
    size_t passed_tests;
    enum verdict last_failure;
    bool cancelled;       /* the source gave no result for a test */
    bool judge_failed;    /* something that counts was JE */
    enum verdict settled; /* the overall verdict, once it is a certain rejection; until then AC */
    bool announced;
};

/* Which rejections of a test or group are certain to become the overall verdict. */
enum influence { DECIDES_NEVER, DECIDES_IF_WORST, DECIDES_ALWAYS };

/* What a test or group means for the overall result. */
struct role {
    bool counts;
    enum influence influence;
};

static struct subscore judge_error(struct scoring *scoring, const struct error *err)
{
    if (!scoring->result->message)
        scoring->result->message = xstrdup(err->message);
    return (struct subscore){VERDICT_JE};
}

static bool check_score(const struct test_group *group, const struct test_result *test,
                        double worth, double score, struct error *err)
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
    if (test->has_score && group->checker_score_capped && (score < 0 || score > worth * (1 + 1e-9)))
        return error_set(err, FAULT_JUDGE, "the checker gave %s a score outside 0 to %g",
                         test->name, worth);
    return true;
}

static double accepted_score(double worth, const struct test_result *test)
{
    if (!test->has_score)
        return worth;
    if (test->score_is_share)
        return worth * test->score;
    return test->score;
}

/* Called before a test that has yet to run, so a verdict that settles with the last is not told. */
static void announce_settled(struct scoring *scoring)
{
    if (scoring->settled == VERDICT_AC || scoring->announced || scoring->judge_failed)
        return;
    scoring->announced = true;
    if (scoring->source->settled)
        scoring->source->settled(scoring->source->context, scoring->settled);
}

static struct subscore score_test(struct scoring *scoring, const struct test_group *group,
                                  const struct group_member *member)
{
    const size_t index = member->test;
    if (!scoring->asked[index])
        announce_settled(scoring);
    const struct test_result *test = scoring->source->test(scoring->source->context, index);
    if (!test) {
        scoring->cancelled = true;
        return (struct subscore){VERDICT_JE};
    }
    scoring->passed_tests += !scoring->asked[index] && test->verdict == VERDICT_AC;
    scoring->asked[index] = true;
    if (test->verdict != VERDICT_AC)
        return (struct subscore){test->verdict, group->reject_score};
    double worth = member->has_points ? member->points : group->accept_score;
    double score = accepted_score(worth, test);
    struct error err;
    if (scoring->problem->scored && !group->unscored &&
        !check_score(group, test, worth, score, &err))
        return judge_error(scoring, &err);
    return (struct subscore){VERDICT_AC, score};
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

static enum verdict combine_verdicts(const struct test_group *group,
                                     const struct subscore *subscores, size_t count)
{
    enum verdict verdict = VERDICT_AC;
    for (size_t i = 0; i < count && group->verdict_rule != RULE_ALWAYS_ACCEPT; i++) {
        if (group->accept_if_any && subscores[i].verdict == VERDICT_AC)
            return VERDICT_AC;
        if (verdict == VERDICT_AC || (group->verdict_rule == RULE_WORST_ERROR &&
                                      badness(subscores[i].verdict) > badness(verdict)))
            verdict = subscores[i].verdict;
    }
    return verdict;
}

/* A member whose score does not count has NAN for it. */
static double combine_scores(const struct test_group *group, const struct subscore *subscores,
                             size_t count)
{
    double sum = 0, least = INFINITY, most = -INFINITY;
    size_t scored = 0, passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(subscores[i].score))
            continue;
        scored++;
        passed += subscores[i].verdict == VERDICT_AC;
        sum += subscores[i].score;
        least = fmin(least, subscores[i].score);
        most = fmax(most, subscores[i].score);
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

/* Rounds away floating-point error: thirty thirds of a point must add up to ten. */
static double round_score(double score)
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

/* The influence of a group's next member, given the group's own and its members so far. */
static enum influence member_influence(const struct test_group *group, enum influence of_group,
                                       bool any_rejected)
{
    if (group->custom_scorer || group->accept_if_any || group->verdict_rule == RULE_ALWAYS_ACCEPT)
        return DECIDES_NEVER;
    if (group->verdict_rule == RULE_WORST_ERROR && !group->stop_on_reject)
        return MIN(of_group, DECIDES_IF_WORST);
    return any_rejected ? DECIDES_NEVER : of_group;
}

static void settle(struct scoring *scoring, enum influence influence, enum verdict verdict)
{
    if (scoring->settled != VERDICT_AC || influence == DECIDES_NEVER)
        return;
    bool is_worst = badness(verdict) + 1 == badness(VERDICT_JE);
    if (influence == DECIDES_ALWAYS || is_worst)
        scoring->settled = verdict;
}

static bool score_group(struct scoring *scoring, const struct test_group *group, struct role role,
                        struct subscore *subscore);

/* Fills in the subscores of the members that count for the group, and returns how many there are.
 * Where the score is the share of tests passed, the members after a deciding failure are run too.
 */
static size_t score_members(struct scoring *scoring, const struct test_group *group,
                            struct role role, struct subscore *subscores)
{
    bool run_all = !scoring->problem->scored && !scoring->fail_fast;
    bool stops =
        group->stop_on_reject || (!scoring->problem->scored && first_failure_decides(group));
    bool stopped = false, any_rejected = false;
    size_t count = 0;
    for (size_t i = 0; i < group->member_count && !scoring->cancelled && (!stopped || run_all);
         i++) {
        const struct test_group *inner = group->members[i].group;
        bool member_counts = !stopped && !(inner && inner->ignored);
        struct role member = {.counts = role.counts && member_counts};
        if (member.counts)
            member.influence = member_influence(group, role.influence, any_rejected);
        struct subscore subscore;
        if (!inner)
            subscore = score_test(scoring, group, &group->members[i]);
        else if (!score_group(scoring, inner, member, &subscore))
            continue;
        if (!member_counts)
            continue;
        if (role.counts && subscore.verdict == VERDICT_JE)
            scoring->judge_failed = true;
        settle(scoring, member.influence, subscore.verdict);
        subscores[count++] =
            (struct subscore){subscore.verdict, inner && inner->unscored ? NAN : subscore.score};
        any_rejected |= subscore.verdict != VERDICT_AC;
        stopped = stops && any_rejected;
    }
    return count;
}

static void record_group(struct scoring *scoring, const struct test_group *group,
                         struct subscore subscore)
{
    struct result *result = scoring->result;
    if (subscore.verdict == VERDICT_AC && group->name)
        strlist_add(&scoring->passed_groups, group->name);
    if (scoring->problem->scored && group != scoring->problem->root && !group->ignored &&
        !group->unscored)
        *ARRAY_PUSH(result->groups, result->group_count) = (struct group_result){
            xstrdup(group->name), subscore.verdict, subscore.score, group->max_score};
}

/* False if no member counts, so that the group has no subscore. */
static bool score_group(struct scoring *scoring, const struct test_group *group, struct role role,
                        struct subscore *subscore)
{
    if (!requirements_met(scoring, group)) {
        /* It is not run, and takes the verdict of the last group that failed. */
        *subscore = (struct subscore){scoring->last_failure, 0};
        record_group(scoring, group, *subscore);
        return true;
    }
    AUTO_FREE struct subscore *subscores = xcalloc(group->member_count, sizeof *subscores);
    size_t count = score_members(scoring, group, role, subscores);
    if (count == 0 || scoring->cancelled)
        return false;
    struct error err;
    if (!group->custom_scorer)
        *subscore = (struct subscore){combine_verdicts(group, subscores, count),
                                      round_score(combine_scores(group, subscores, count))};
    else if (scoring->judge_failed)
        *subscore = (struct subscore){VERDICT_JE};
    else if (!scoring->source->custom(scoring->source->context, group, subscores, count, subscore,
                                      &err))
        *subscore = judge_error(scoring, &err);
    if (group->checker_score_capped && subscore->score > group->max_score + 1e-6) {
        error_format(&err, FAULT_JUDGE, 0, "the group %s scores %g, over its most, %g", group->name,
                     subscore->score, group->max_score);
        *subscore = judge_error(scoring, &err);
    }
    if (subscore->verdict != VERDICT_AC)
        scoring->last_failure = subscore->verdict;
    record_group(scoring, group, *subscore);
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
    struct role root = {.counts = true, .influence = DECIDES_ALWAYS};
    struct subscore subscore = {VERDICT_JE};
    if (!score_group(&scoring, problem->root ? problem->root : &all, root, &subscore) &&
        !scoring.cancelled)
        subscore =
            judge_error(&scoring, &(struct error){.message = "no test counts towards the verdict"});
    strlist_free(&scoring.passed_groups);

    result->verdict = scoring.judge_failed ? VERDICT_JE : subscore.verdict;
    result->max_score = score_maximum(problem);
    if (!problem->scored)
        result->score =
            floor(1e4 * (double)scoring.passed_tests / (double)problem->test_count + 0.5) / 100;
    else if (result->verdict == VERDICT_JE)
        result->score = 0;
    else
        result->score = subscore.score;
    if (result->verdict != VERDICT_JE && !result->message)
        result->message = problem_describe_empty_groups(problem);
    return !scoring.cancelled;
}

static bool every_first_failure_decides(const struct test_group *group)
{
    if (!group)
        return true;
    for (size_t i = 0; i < group->member_count; i++)
        if (!every_first_failure_decides(group->members[i].group))
            return false;
    return first_failure_decides(group) && !group->ignored;
}

bool score_first_failure_is_final(const struct problem *problem)
{
    return !problem->scored && every_first_failure_decides(problem->root);
}

double score_maximum(const struct problem *problem)
{
    return problem->scored && problem->root ? problem->root->max_score : 100;
}
