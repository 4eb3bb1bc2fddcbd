#include "report/result_text.h"

#include "base/text/text.h"
#include "base/text/units.h"

#include <math.h>
#include <string.h>

enum { ROW_MESSAGE_BYTES = 72, MAX_DIAGNOSES = 3 };

enum style verdict_style(enum verdict verdict)
{
    static const enum style styles[VERDICT_COUNT] = {
        [VERDICT_AC] = STYLE_GOOD,  [VERDICT_WA] = STYLE_BAD,   [VERDICT_TLE] = STYLE_WARN,
        [VERDICT_MLE] = STYLE_WARN, [VERDICT_OLE] = STYLE_WARN, [VERDICT_RE] = STYLE_BAD,
        [VERDICT_CE] = STYLE_BAD,   [VERDICT_JE] = STYLE_ODD,
    };
    return styles[verdict];
}

void report_verdict(FILE *out, enum verdict verdict)
{
    fprintf(out, "%s%-3s%s", terminal_style(out, verdict_style(verdict)), verdict_code(verdict),
            terminal_style(out, STYLE_PLAIN));
}

void report_padded(FILE *out, const char *text, size_t width)
{
    AUTO_FREE char *safe = text_printable(text ? text : "");
    size_t used = text_width(safe);
    fprintf(out, "%s%*s", safe, (int)(used < width ? width - used : 0), "");
}

void report_test_row(FILE *out, const struct test_result *test, size_t name_width)
{
    fputs("  ", out);
    report_verdict(out, test->verdict);
    fputs("  ", out);
    report_padded(out, test->name, name_width);
    fprintf(out, "  %5lld ms  %6.1f MiB", (long long)test->time_ms,
            (double)test->memory_kib / 1024);
    AUTO_FREE char *message = test_result_full_message(test);
    if (*message && test->verdict != VERDICT_AC) {
        size_t whole = strcspn(message, "\n"), length = whole;
        while (length > ROW_MESSAGE_BYTES || (length > 0 && utf8_is_continuation(message[length])))
            length--;
        AUTO_BUFFER struct buffer line = {0};
        text_escape(message, length, false, &line);
        fprintf(out, "  %s%s%s%s", terminal_style(out, STYLE_DIM), buffer_text(&line),
                length < whole ? "..." : "", terminal_style(out, STYLE_PLAIN));
    }
    fputc('\n', out);
}

void report_indented(FILE *out, const char *text, int indent)
{
    AUTO_BUFFER struct buffer safe = {0};
    text_escape(text, strlen(text), true, &safe);
    for (const char *line = buffer_text(&safe); *line;) {
        int length = (int)strcspn(line, "\n");
        fprintf(out, "%*s%.*s\n", length ? indent : 0, "", length, line);
        line += length + (line[length] == '\n');
    }
}

void report_block(FILE *out, const char *label, const char *text)
{
    if (!text)
        return;
    fprintf(out, "  %s%s:%s%s\n", terminal_style(out, STYLE_BOLD), label,
            terminal_style(out, STYLE_PLAIN), *text ? "" : " (nothing)");
    report_indented(out, text, 4);
}

static bool is_one_line(const char *text)
{
    const char *end = text ? strchr(text, '\n') : NULL;
    return !end || !end[1];
}

void report_file_block(FILE *out, const char *label, const char *file, const char *text)
{
    AUTO_FREE char *name = text_printable(file ? file : "");
    AUTO_FREE char *whole = xasprintf("%s (%s)", label, name);
    report_block(out, file ? whole : label, text);
}

void report_hint(FILE *out, const char *hint)
{
    if (!hint)
        return;
    fprintf(out, "%sHint:%s ", terminal_style(out, STYLE_BOLD), terminal_style(out, STYLE_PLAIN));
    report_padded(out, hint, 0);
    fputc('\n', out);
}

void report_diagnosis(FILE *out, const struct diagnosis *diagnosis, const char *test)
{
    AUTO_FREE char *text = diagnosis_text(diagnosis);
    if (!text)
        return;
    fprintf(out, "%sDiagnosis%s", terminal_style(out, STYLE_BOLD), test ? " of " : "");
    report_padded(out, test, 0);
    fprintf(out, ":%s ", terminal_style(out, STYLE_PLAIN));
    report_padded(out, text, 0);
    fputc('\n', out);
}

void report_diagnoses(FILE *out, const struct result *result)
{
    const struct diagnosis *told[MAX_DIAGNOSES];
    size_t count = 0;
    for (size_t i = 0; i < result->test_count && count < MAX_DIAGNOSES; i++) {
        const struct test_result *test = &result->tests[i];
        const struct diagnosis *diagnosis = &test->diagnosis;
        bool is_new = diagnosis->kind != NULL;
        for (size_t k = 0; k < count && is_new; k++)
            is_new = !diagnosis_is_same_fault(told[k], diagnosis);
        if (!is_new)
            continue;
        told[count++] = diagnosis;
        report_diagnosis(out, diagnosis, test == result_first_failure(result) ? NULL : test->name);
    }
}

void report_failure(FILE *out, const struct test_result *test)
{
    const struct evidence *evidence = &test->evidence;
    if (test->message)
        report_indented(out, test->message, 2);
    report_block(out, "for staff", test->judge_message);
    if (evidence->call && !(test->message && text_starts_with(test->message, evidence->call)))
        report_block(out, "call", evidence->call);
    report_block(out, "command", evidence->command);
    for (size_t i = 0; i < evidence->file_count; i++)
        report_file_block(out, "given", evidence->files[i].name, evidence->files[i].text);
    report_file_block(out, "input", evidence->input_file, evidence->input);
    report_file_block(out, "expected", evidence->output_file, evidence->expected);
    report_file_block(out, "output", evidence->output_file, evidence->actual);
    if (evidence->line > 0 && evidence->expected_line && evidence->actual_line &&
        !(is_one_line(evidence->expected) && is_one_line(evidence->actual))) {
        AUTO_FREE char *label = xasprintf("line %lld", (long long)evidence->line);
        AUTO_FREE char *lines =
            xasprintf("expected  %s\noutput    %s", evidence->expected_line, evidence->actual_line);
        report_block(out, label, lines);
    }
    report_block(out, "stdout", evidence->stdout_text);
    report_block(out, "stderr", evidence->stderr_text);
}

void report_failed_test(FILE *out, const struct test_result *test)
{
    fprintf(out, "\n%s%s%s on ", terminal_style(out, verdict_style(test->verdict)),
            verdict_name(test->verdict), terminal_style(out, STYLE_PLAIN));
    report_padded(out, test->name, 0);
    fputc('\n', out);
    report_failure(out, test);
}

static void print_score(FILE *out, double score, double max_score)
{
    fprintf(out, "%.10g", round(score * 1e4) / 1e4);
    if (isfinite(max_score))
        fprintf(out, " of %.10g", max_score);
}

static void print_groups(FILE *out, const struct result *result)
{
    size_t width = 0;
    for (size_t i = 0; i < result->group_count; i++)
        if (text_width(result->groups[i].name) > width)
            width = text_width(result->groups[i].name);
    for (size_t i = 0; i < result->group_count; i++) {
        const struct group_result *group = &result->groups[i];
        fputs(i ? "  " : "\nGroups:\n  ", out);
        report_verdict(out, group->verdict);
        fputs("  ", out);
        report_padded(out, group->name, width + 2);
        print_score(out, group->score, group->max_score);
        fputc('\n', out);
    }
}

static void print_totals(FILE *out, const struct result *result)
{
    size_t passed = 0;
    for (size_t i = 0; i < result->test_count; i++)
        passed += result->tests[i].verdict == VERDICT_AC;
    fprintf(out, ": %zu of %zu tests passed", passed, result->test_total);
    if (result->test_count < result->test_total)
        fprintf(out, ", %zu not run", result->test_total - result->test_count);
    if (result->group_count > 0) {
        fputs(", score ", out);
        print_score(out, result->score, result->max_score);
    }
    fprintf(out, "\n%s", terminal_style(out, STYLE_DIM));
    report_padded(out, result->language, 0);
    fprintf(out, ", time %s of %s, memory %s of %s, isolation ",
            units_duration(result->time_ms).text, units_duration(result->time_limit_ms).text,
            units_size(result->memory_kib * KIB).text,
            units_size(result->memory_limit_kib * KIB).text);
    report_padded(out, result->isolation, 0);
    fputs(terminal_style(out, STYLE_PLAIN), out);
}

void report_outcome(FILE *out, const struct result *result)
{
    const struct test_result *failure = result_first_failure(result);
    bool has_output = result->compile_output && *result->compile_output;
    /* Warnings often explain a failure, and are noise beside a success. */
    if (has_output && result->verdict != VERDICT_AC) {
        fputs(result->test_count ? "\nCompiler output:\n" : "Compiler output:\n", out);
        report_indented(out, result->compile_output, 2);
    }
    if (failure)
        report_failed_test(out, failure);
    print_groups(out, result);
    fprintf(out, "%s%s%s %s%s", result->test_count || has_output ? "\n" : "",
            terminal_style(out, verdict_style(result->verdict)), verdict_code(result->verdict),
            verdict_name(result->verdict), terminal_style(out, STYLE_PLAIN));
    if (result->test_count > 0) {
        print_totals(out, result);
    } else if (result->score != 0) { /* a server may withhold the tests */
        fputs(", score ", out);
        print_score(out, result->score, result->max_score);
    }
    fputc('\n', out);
    if (result->message)
        report_indented(out, result->message, 2);
    report_hint(out, result->hint);
}

void report_summary(FILE *out, const struct result *result)
{
    report_outcome(out, result);
    report_diagnoses(out, result);
}
