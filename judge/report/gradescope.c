#include "report/gradescope.h"

#include "base/text/text.h"
#include "model/result_json.h"
#include "report/result_text.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Any other file that is in the way stays until there are results to replace it. */
static bool remove_earlier_results(const char *path, struct error *err)
{
    if (!path)
        return true;
    AUTO_JSON json_t *earlier = json_load_file(path, 0, NULL);
    if (json_object_get(earlier, "score") && unlink(path) != 0)
        return error_errno(err, FAULT_REQUEST, "cannot remove the earlier %s", path);
    return true;
}

bool gradescope_open(struct gradescope *gradescope, const char *path, const struct problem *problem,
                     const struct request *request, struct error *err)
{
    *gradescope = (struct gradescope){.problem = problem};
    if (!path)
        return true;
    if (request->grade.fail_fast)
        return error_set(err, FAULT_REQUEST,
                         "--gradescope needs every test's result, so it excludes --fail-fast");
    if (problem->minimize)
        return error_set(err, FAULT_REQUEST,
                         "--gradescope: on %s a lower score is better, but Gradescope would reward "
                         "a higher one; grade the class with `judge batch`",
                         problem->id);
    if (!output_file_open(&gradescope->file, path, err) ||
        !remove_earlier_results(gradescope->file.path, err))
        return error_wrap(err, "--gradescope");
    return true;
}

void gradescope_close(struct gradescope *gradescope)
{
    output_file_close(&gradescope->file);
}

/* Gradescope reads the top-level output as HTML unless it is told otherwise. No test is hidden,
 * because a hidden test also hides the total from the student: a secret one is redacted instead.
 * Standard output is not redacted, and so is for staff alone. Takes `tests`. */
static bool publish(struct gradescope *gradescope, double score, const char *output, json_t *tests,
                    struct error *err)
{
    // clang-format off
    AUTO_JSON json_t *document = json_pack("{s:o, s:o, s:s, s:s, s:s, s:s, s:s, s:o}",
        "score", json_score(score),
        "output", json_text(output),
        "output_format", "text",
        "test_output_format", "text",
        "test_name_format", "text",
        "visibility", "visible",
        "stdout_visibility", "hidden",
        "tests", tests);
    // clang-format on
    json_dumpf(document, gradescope->file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', gradescope->file.stream);
    return output_file_publish(&gradescope->file, err);
}

void gradescope_write_refusal(struct gradescope *gradescope, const struct error *why)
{
    if (!gradescope->file.stream || why->fault != FAULT_REQUEST)
        return;
    AUTO_FREE char *reason = text_printable(why->message);
    AUTO_FREE char *output = xasprintf("Nothing could be graded: %s\n", reason);
    struct error err;
    if (!publish(gradescope, 0, output, json_array(), &err))
        terminal_note("%s", err.message);
}

static json_t *add_entry(json_t *entries, const char *name, enum verdict verdict,
                         const char *output)
{
    AUTO_FREE char *printable = text_printable(name);
    json_t *entry = json_pack("{s:o, s:s, s:o, s:s}", "name", json_text(printable), "status",
                              verdict == VERDICT_AC ? "passed" : "failed", "output",
                              json_text(output), "visibility", "visible");
    json_array_append_new(entries, entry);
    return entry;
}

static void set_score(json_t *entry, double score, double max_score)
{
    json_object_set_new(entry, "score", json_score(score));
    if (isfinite(max_score))
        json_object_set_new(entry, "max_score", json_score(max_score));
}

static json_t *add_test(json_t *entries, const struct test_result *test)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *out = memory_check(open_memstream(&text, &size));
    fprintf(out, "%s, %lld ms, %.1f MiB\n", verdict_name(test->verdict), (long long)test->time_ms,
            (double)test->memory_kib / 1024);
    if (test->verdict != VERDICT_AC)
        report_failure(out, test);
    report_diagnosis(out, &test->diagnosis, NULL);
    fclose(out);
    return add_entry(entries, test->name, test->verdict, text);
}

/* The score of a problem without points is the percentage of tests passed, to two decimals. Each
 * test is worth the step that it adds to that percentage, counting the passed tests first. So three
 * tests are worth 33.33, 33.34 and 33.33, and any of them add up to exactly the score. */
static void add_tests_with_shares(json_t *entries, const struct result *result)
{
    size_t passed = 0;
    for (size_t i = 0; i < result->test_count; i++)
        passed += result->tests[i].verdict == VERDICT_AC;
    size_t next_passed = 0, next_failed = passed;
    double total = (double)result->test_total;
    for (size_t i = 0; i < result->test_count; i++) {
        bool accepted = result->tests[i].verdict == VERDICT_AC;
        double before = (double)(accepted ? next_passed++ : next_failed++);
        double worth = (round(1e4 * (before + 1) / total) - round(1e4 * before / total)) / 100;
        set_score(add_test(entries, &result->tests[i]), accepted ? worth : 0, worth);
    }
}

/* Adds the names of the groups that hold only tests. */
static void find_innermost_groups(const struct test_group *group, json_t *names)
{
    bool innermost = true;
    for (size_t i = 0; i < group->member_count; i++) {
        if (group->members[i].group) {
            innermost = false;
            find_innermost_groups(group->members[i].group, names);
        }
    }
    if (innermost && group->name)
        json_object_set_new_nocheck(names, group->name, json_true());
}

/* Where the problem has points, its groups carry them and its tests carry none. If the score is not
 * the sum of its groups, as when it is their least, one entry carries all of it. */
static void add_points(json_t *entries, const struct problem *problem, const struct result *result)
{
    AUTO_JSON json_t *innermost = json_object();
    if (problem->root)
        find_innermost_groups(problem->root, innermost);
    double sum = 0;
    for (size_t i = 0; i < result->group_count; i++) {
        const struct group_result *group = &result->groups[i];
        if (!json_object_get(innermost, group->name))
            continue;
        AUTO_FREE char *name = xasprintf("Group %s", group->name);
        set_score(add_entry(entries, name, group->verdict, verdict_name(group->verdict)),
                  group->score, group->max_score);
        sum += group->score;
    }
    if (json_array_size(entries) > 0 && fabs(sum - result->score) < 1e-6)
        return;
    json_array_clear(entries);
    set_score(add_entry(entries, "Score", result->verdict, verdict_name(result->verdict)),
              result->score, result->max_score);
}

static json_t *entries_json(const struct problem *problem, const struct result *result)
{
    json_t *entries = json_array();
    if (!problem->scored && result->test_count > 0) {
        add_tests_with_shares(entries, result);
        return entries;
    }
    add_points(entries, problem, result);
    for (size_t i = 0; i < result->test_count; i++)
        add_test(entries, &result->tests[i]);
    return entries;
}

bool gradescope_write_result(struct gradescope *gradescope, const struct result *result,
                             struct error *err)
{
    if (!gradescope->file.stream)
        return true;
    if (result_judge_failed(result))
        return error_set(err, FAULT_JUDGE,
                         "no results were written for Gradescope, because the judge failed: mend "
                         "the cause and run the autograder again");
    AUTO_JSON json_t *document = result_to_json(result);
    result_json_remove_staff_text(document, problem_has_private_log(gradescope->problem));
    SCOPED(result_free) struct result shown = {0};
    result_from_json(document, &shown);
    if (!gradescope->problem->full_feedback)
        result_redact(&shown);

    AUTO_FREE char *summary = NULL;
    size_t size = 0;
    FILE *out = memory_check(open_memstream(&summary, &size));
    report_summary(out, &shown);
    fclose(out);
    return publish(gradescope, shown.score, summary + strspn(summary, "\n"),
                   entries_json(gradescope->problem, &shown), err);
}
