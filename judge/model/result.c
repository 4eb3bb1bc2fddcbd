#include "model/result.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *code, *name;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_AC] = {"AC", "Accepted"},
    [VERDICT_WA] = {"WA", "Wrong answer"},
    [VERDICT_TLE] = {"TLE", "Time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "Memory limit exceeded"},
    [VERDICT_OLE] = {"OLE", "Output limit exceeded"},
    [VERDICT_RE] = {"RE", "Runtime error"},
    [VERDICT_CE] = {"CE", "Compile error"},
    [VERDICT_JE] = {"JE", "Judge error"},
};

const char *verdict_code(enum verdict verdict)
{
    return verdicts[verdict].code;
}

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

bool verdict_parse(const char *code, enum verdict *verdict)
{
    for (int i = 0; i < VERDICT_COUNT; i++) {
        if (strcmp(code, verdicts[i].code) == 0) {
            *verdict = (enum verdict)i;
            return true;
        }
    }
    return false;
}

#define EVIDENCE_TEXTS(e)                                                                          \
    {                                                                                              \
        &(e)->input, &(e)->expected, &(e)->actual, &(e)->stderr_text, &(e)->expected_line,         \
            &(e)->actual_line, &(e)->call, &(e)->command, &(e)->input_file, &(e)->output_file,     \
            &(e)->stdout_text, &(e)->hint                                                          \
    }

static void replace_with_copy(char **text)
{
    if (*text)
        *text = xstrdup(*text);
}

void test_result_copy(struct test_result *copy, const struct test_result *test)
{
    *copy = *test;
    replace_with_copy(&copy->name);
    replace_with_copy(&copy->message);
    replace_with_copy(&copy->judge_message);
    copy->diagnosis = diagnosis_copy(&test->diagnosis);
    char **texts[] = EVIDENCE_TEXTS(&copy->evidence);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        replace_with_copy(texts[i]);
    struct evidence *evidence = &copy->evidence;
    evidence->files = NULL;
    evidence->file_count = 0;
    for (size_t i = 0; i < test->evidence.file_count; i++) {
        const struct file_excerpt *file = &test->evidence.files[i];
        *ARRAY_PUSH(evidence->files, evidence->file_count) =
            (struct file_excerpt){xstrdup(file->name), xstrdup(file->text)};
    }
}

char *test_result_full_message(const struct test_result *test)
{
    if (test->message && test->judge_message)
        return xasprintf("%s: %s", test->message, test->judge_message);
    if (test->judge_message)
        return xstrdup(test->judge_message);
    return xstrdup(test->message ? test->message : "");
}

void evidence_free(struct evidence *evidence)
{
    char **texts[] = EVIDENCE_TEXTS(evidence);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(*texts[i]);
    for (size_t i = 0; i < evidence->file_count; i++) {
        free(evidence->files[i].name);
        free(evidence->files[i].text);
    }
    free(evidence->files);
    *evidence = (struct evidence){0};
}

static void drop_details(struct test_result *test)
{
    evidence_free(&test->evidence);
    free(TAKE(test->message));
    free(TAKE(test->judge_message));
    /* A program could read a byte of a secret input and exit with it, or crash on that line. */
    test->end = (struct program_end){0};
    diagnosis_free(&test->diagnosis);
}

void test_result_free(struct test_result *test)
{
    drop_details(test);
    free(test->name);
    *test = (struct test_result){0};
}

void test_result_redact(struct test_result *test)
{
    /* A sample is public, but what a failing checker or reference printed is not. */
    if (!test->sample || test->verdict == VERDICT_JE)
        drop_details(test);
}

/* A program could read a secret input and name a file or a module after it. The name may hold
 * quotes itself, so everything from the first quote to the last goes. */
static void hide_names(char **hint)
{
    const char *first = strchr(*hint, '"');
    if (!first)
        return;
    AUTO_FREE char *whole = *hint;
    *hint = xasprintf("%.*s\"...\"%s", (int)(first - whole), whole, strrchr(whole, '"') + 1);
}

void result_redact(struct result *result)
{
    const struct test_result *failure = result_first_failure(result);
    if (result->hint && failure && !failure->sample)
        hide_names(&result->hint);
    for (size_t i = 0; i < result->test_count; i++)
        test_result_redact(&result->tests[i]);
    /* What a problem's own program or its compiler printed always follows the first line. */
    if (result->message)
        result->message[strcspn(result->message, "\n")] = '\0';
}

const struct test_result *result_first_failure(const struct result *result)
{
    const struct test_result *first = NULL;
    for (size_t i = 0; i < result->test_count; i++) {
        const struct test_result *test = &result->tests[i];
        if (test->verdict != VERDICT_AC && test->verdict == result->verdict)
            return test;
        if (test->verdict != VERDICT_AC && !first)
            first = test;
    }
    return first;
}

bool result_judge_failed(const struct result *result)
{
    for (size_t i = 0; i < result->test_count; i++)
        if (result->tests[i].verdict == VERDICT_JE)
            return true;
    return result->verdict == VERDICT_JE;
}

void result_free(struct result *result)
{
    for (size_t i = 0; i < result->test_count; i++)
        test_result_free(&result->tests[i]);
    for (size_t i = 0; i < result->group_count; i++)
        free(result->groups[i].name);
    free(result->tests);
    free(result->groups);
    free(result->problem);
    free(result->language);
    free(result->isolation);
    free(result->compile_output);
    free(result->message);
    free(result->hint);
    *result = (struct result){0};
}
