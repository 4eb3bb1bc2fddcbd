#include "report/verify_report.h"

#include "base/text/text.h"
#include "base/text/units.h"
#include "model/result_json.h"
#include "report/result_text.h"

#include <string.h>

enum { STRIP_WIDTH = 40 };

static const struct {
    const char *word;
    enum style style;
} outcomes[] = {
    [EXAMPLE_AS_EXPECTED] = {"ok", STYLE_GOOD},
    [EXAMPLE_UNEXPECTED] = {"FAIL", STYLE_BAD},
    [EXAMPLE_SKIPPED] = {"skip", STYLE_DIM},
};

/* A letter for each test that ran. Where there are too many, one stands for several and shows their
 * first failure. */
static void print_strip(FILE *out, const struct result *result)
{
    size_t step = (result->test_total + STRIP_WIDTH - 1) / STRIP_WIDTH;
    for (size_t first = 0; first < result->test_count; first += step) {
        enum verdict verdict = VERDICT_AC;
        for (size_t i = first; i < first + step && i < result->test_count && verdict == VERDICT_AC;
             i++)
            verdict = result->tests[i].verdict;
        fprintf(out, "%s%c", terminal_style(out, verdict_style(verdict)),
                verdict == VERDICT_AC ? '.' : verdict_code(verdict)[0]);
    }
    fputs(terminal_style(out, STYLE_PLAIN), out);
}

static void print_example(FILE *out, const struct problem *problem,
                          const struct example_check *check, size_t name_width,
                          size_t expected_width)
{
    fprintf(out, "  %s%-4s%s  ", terminal_style(out, outcomes[check->outcome].style),
            outcomes[check->outcome].word, terminal_style(out, STYLE_PLAIN));
    report_padded(out, check->example->name, name_width + 2);
    report_padded(out, check->example->expected, check->graded ? expected_width + 2 : 0);
    if (check->graded) {
        report_verdict(out, check->result.verdict);
        if (problem->scored)
            fprintf(out, " %6.4g", check->result.score);
        fprintf(out, " %6lld ms  ", (long long)check->result.time_ms);
        print_strip(out, &check->result);
    }
    fputc('\n', out);
    if (check->reason)
        report_indented(out, check->reason, 10);
}

static void print_matrix(FILE *out, const struct problem *problem,
                         const struct verification *verification)
{
    size_t name_width = strlen("submission"), expected_width = strlen("expected");
    for (size_t i = 0; i < verification->example_count; i++) {
        const struct example *example = verification->examples[i].example;
        if (text_width(example->name) > name_width)
            name_width = text_width(example->name);
        if (text_width(example->expected) > expected_width)
            expected_width = text_width(example->expected);
    }
    fprintf(out, "\n%s        %-*s  %-*s  got%s      time  tests%s\n",
            terminal_style(out, STYLE_DIM), (int)name_width, "submission", (int)expected_width,
            "expected", problem->scored ? "  score" : "", terminal_style(out, STYLE_PLAIN));
    for (size_t i = 0; i < verification->example_count; i++)
        print_example(out, problem, &verification->examples[i], name_width, expected_width);
}

void report_verification(FILE *out, const struct problem *problem,
                         const struct verification *verification)
{
    report_padded(out, problem->id, 0);
    fprintf(out, ": %zu tests, %zu inputs validated, %zu answers checked against the reference\n",
            problem->test_count, verification->inputs_validated, verification->answers_checked);
    if (problem->limits.time_ms == 0 && verification->time_limit_ms > 0)
        fprintf(out, "time limit %s, derived from the submissions\n",
                units_duration(verification->time_limit_ms).text);
    for (size_t i = 0; i < verification->errors.count; i++)
        report_block(out, "error", verification->errors.items[i]);
    for (size_t i = 0; i < verification->warnings.count; i++)
        report_block(out, "warning", verification->warnings.items[i]);
    if (verification->example_count > 0)
        print_matrix(out, problem, verification);

    size_t counts[COUNT_OF(outcomes)] = {0};
    for (size_t i = 0; i < verification->example_count; i++)
        counts[verification->examples[i].outcome]++;
    bool ok = verification_ok(verification);
    fprintf(out, "\n%s%s%s: %zu submission%s as expected, %zu not, %zu skipped; %zu error%s\n",
            terminal_style(out, ok ? STYLE_GOOD : STYLE_BAD), ok ? "Verified" : "Not verified",
            terminal_style(out, STYLE_PLAIN), counts[EXAMPLE_AS_EXPECTED],
            PLURAL(counts[EXAMPLE_AS_EXPECTED]), counts[EXAMPLE_UNEXPECTED],
            counts[EXAMPLE_SKIPPED], verification->errors.count,
            PLURAL(verification->errors.count));
}

static json_t *example_to_json(const struct example_check *check)
{
    json_t *ok = json_null();
    if (check->outcome != EXAMPLE_SKIPPED)
        ok = json_boolean(check->outcome == EXAMPLE_AS_EXPECTED);
    return json_pack("{s:o, s:o, s:s?, s:o, s:o, s:o, s:o}", "path",
                     json_text(check->example->program.path), "name",
                     json_text(check->example->name), "verdict",
                     check->graded ? verdict_code(check->result.verdict) : NULL, "expected",
                     json_text(check->example->expected), "ok", ok, "score",
                     check->graded ? json_score(check->result.score) : json_null(), "message",
                     json_text(check->reason ? check->reason : ""));
}

json_t *verification_to_json(const struct problem *problem, const struct verification *verification)
{
    json_t *errors = json_array(), *warnings = json_array(), *submissions = json_array();
    for (size_t i = 0; i < verification->errors.count; i++)
        json_array_append_new(errors, json_text(verification->errors.items[i]));
    for (size_t i = 0; i < problem->warning_count; i++)
        json_array_append_new(warnings, json_text(problem->warnings[i]));
    for (size_t i = 0; i < verification->warnings.count; i++)
        json_array_append_new(warnings, json_text(verification->warnings.items[i]));
    for (size_t i = 0; i < verification->example_count; i++)
        json_array_append_new(submissions, example_to_json(&verification->examples[i]));
    return json_pack("{s:o, s:b, s:I, s:o, s:o, s:o}", "problem", json_text(problem->id), "ok",
                     verification_ok(verification), "time_limit_ms",
                     (json_int_t)verification->time_limit_ms, "errors", errors, "warnings",
                     warnings, "submissions", submissions);
}
