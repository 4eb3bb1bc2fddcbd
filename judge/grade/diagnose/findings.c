#include "grade/diagnose/findings.h"

#include "grade/run/actor.h"

#include <sys/param.h>

/* UndefinedBehaviorSanitizer reports each place once, so only a forger has more. */
enum { MAX_REPORTS = 100 };
/* Frames are larger without the optimizer, and with red zones. */
enum { STACK_GROWTH = 16 };

/* The sanitizers' own memory: shadow, red zones, freed blocks held back, and symbols. */
#define MIN_EXTRA_MEMORY_BYTES (128 * MIB)
#define MAX_EXTRA_MEMORY_BYTES (512 * MIB)

void findings_read(struct findings *findings, const struct source *source,
                   const struct buffer *stderr_text)
{
    AUTO_STRLIST struct strlist storage = {0};
    struct line_range lines = reading_split(stderr_text, &storage);
    struct sanitizer_report report;
    size_t next = 0;
    for (int i = 0; i < MAX_REPORTS && report_next(source, lines, &next, &report); i++) {
        struct diagnosis diagnosis = {0};
        enum finding_class class = explain_report(&report, &diagnosis);
        /* The code that `main` returns reaches `exit` with none of the program's lines running. */
        if (findings->has[class] || (class == FINDING_EXIT && !diagnosis.file)) {
            diagnosis_free(&diagnosis);
            continue;
        }
        findings->has[class] = true;
        findings->first[class] = diagnosis;
        if (class == FINDING_MEMORY)
            break; /* it ended the program */
    }
}

bool findings_run(struct findings *findings, struct trial *trial, const struct trial_case *input,
                  int64_t cpu_ms, bool find_leaks, struct error *err)
{
    static const char *const leak_setting[] = {"JUDGE_FIND_LEAKS=1", NULL};
    struct sandbox_limits usual;
    if (!trial_limits(trial, &input->limits, &usual, err))
        return false;
    struct trial_case again = *input;
    again.limits.time_ms = cpu_ms;
    again.limits.wall_ms = 0;
    again.limits.stack_bytes *= STACK_GROWTH;
    again.stderr_to_stdout = false;
    again.limits.memory_bytes =
        usual.memory_bytes +
        MIN(MAX(2 * usual.memory_bytes, MIN_EXTRA_MEMORY_BYTES), MAX_EXTRA_MEMORY_BYTES);
    again.limits.output_bytes = usual.output_bytes + MIB;
    again.env = find_leaks ? leak_setting : NULL;
    again.unconfirmed = true;
    again.unchecked = trial->problem->passes <= 1; /* or else the checker starts the next pass */
    SCOPED(test_result_free) struct test_result result = {0};
    SCOPED(trial_output_free) struct trial_output output = {.fd = -1};
    trial_run(trial, &again, &result, &output);
    if (result.verdict == VERDICT_JE)
        return error_set(err, FAULT_JUDGE, "%s", result.message);
    findings->cpu_ms = result.verdict == VERDICT_TLE ? cpu_ms : result.time_ms;
    findings_read(findings, program_source(trial->submission.program), &output.stderr_text);
    return true;
}

struct diagnosis findings_take(struct findings *findings, const enum finding_class *classes)
{
    while (*classes != FINDING_NONE && !findings->has[*classes])
        classes++;
    struct diagnosis taken = findings->first[*classes];
    findings->first[*classes] = (struct diagnosis){0};
    return taken;
}

void findings_free(struct findings *findings)
{
    for (int i = 0; i < FINDING_CLASS_COUNT; i++)
        diagnosis_free(&findings->first[i]);
}
