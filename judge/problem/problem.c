#include "problem/problem.h"

#include "base/text/text.h"
#include "problem/formats/format.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct problem_limits default_limits = {
    .time_ms = 2000,
    .memory_bytes = 512 * MIB,
    .output_bytes = 64 * MIB,
    .file_bytes = 64 * MIB,
    .threads = 64,
    .allowances = true,
    .helper_time_ms = DEFAULT_HELPER_TIME_MS,
    .helper_memory_bytes = 2 * GIB,
    .derived_factor = 3,
    .derived_step_ms = 1000,
};

struct problem *problem_new(const char *id)
{
    struct problem *problem = xcalloc(1, sizeof *problem);
    problem->id = problem->title = arena_strdup(&problem->arena, id);
    problem->format = &problem_formats[FORMAT_TESTS];
    problem->limits = default_limits;
    problem->passes = 1;
    return problem;
}

void problem_free(struct problem *problem)
{
    if (!problem)
        return;
    cache_close(&problem->unpacked);
    cache_close(&problem->unpacked_tests);
    arena_free(&problem->arena);
    free(problem);
}

void problem_release(struct problem **problem)
{
    problem_free(TAKE(*problem));
}

void problem_warn(struct problem *problem, const char *format, ...)
{
    char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *warning = arena_strdup(&problem->arena, text);
    *ARENA_PUSH(&problem->arena, problem->warnings, problem->warning_count) = warning;
}

static const struct problem_constant *constant_at(const struct problem *problem, const char *text)
{
    for (size_t i = 0; i < problem->constant_count; i++) {
        size_t length = strlen(problem->constants[i].name);
        if (strncmp(text, problem->constants[i].name, length) == 0 &&
            strncmp(text + length, "}}", 2) == 0)
            return &problem->constants[i];
    }
    return NULL;
}

void problem_fill_constants(const struct problem *problem, const char *text, struct buffer *out)
{
    for (const char *braces; (braces = strstr(text, "{{"));) {
        const struct problem_constant *constant = constant_at(problem, braces + 2);
        buffer_append(out, text, (size_t)(braces - text));
        buffer_puts(out, constant ? constant->value : "{");
        text = braces + (constant ? strlen(constant->name) + strlen("{{}}") : 1);
    }
    buffer_puts(out, text);
}

bool problem_reference_is_example(const struct problem *problem)
{
    if (!problem->reference.path || !problem->format->reference_is_example)
        return false;
    for (size_t i = 0; i < problem->example_count; i++)
        if (strcmp(problem->examples[i].program.path, problem->reference.path) == 0)
            return true;
    return false;
}

bool problem_same_name(const char *a, const char *b)
{
    AUTO_FREE char *first = text_fold(a);
    AUTO_FREE char *second = text_fold(b);
    return strcmp(first, second) == 0;
}

bool problem_answers_to(const struct problem *problem, const char *name)
{
    for (const char *const *alias = problem->aliases; alias && *alias; alias++)
        if (problem_same_name(*alias, name))
            return true;
    return problem_same_name(problem->id, name);
}

static const struct statement *statement_in(const struct problem *problem, const char *language,
                                            size_t length)
{
    for (size_t i = 0; i < problem->statement_count; i++) {
        const char *own = problem->statements[i].language;
        if (strlen(own) == length && strncasecmp(own, language, length) == 0)
            return &problem->statements[i];
    }
    return NULL;
}

const struct statement *problem_statement(const struct problem *problem, const char *language)
{
    language = language ? language : "";
    const struct statement *found = statement_in(problem, language, strlen(language));
    if (!found)
        found = statement_in(problem, language, strcspn(language, "_-.@"));
    if (!found)
        found = statement_in(problem, "en", 2);
    if (!found && problem->statement_count > 0)
        found = &problem->statements[0];
    return found;
}

bool problem_check_interactor(const struct problem *problem, struct error *err)
{
    if (!problem->needs_interactor || problem->interactor.path)
        return true;
    return error_set(err, FAULT_REQUEST,
                     "%s is interactive, so nothing can be judged until its problem file names an "
                     "\"interactor\"; `judge run --input` without a reference still runs a program",
                     problem->id);
}

bool problem_reference_interacts(const struct problem *problem)
{
    return problem->format->reference_interacts && problem->interactor.path &&
           problem->reference.path && problem->checker_count > 0;
}

bool problem_has_private_log(const struct problem *problem)
{
    for (size_t i = 0; i < problem->checker_count; i++)
        if (conventions[problem->checkers[i].convention].private_log)
            return true;
    return problem->interactor.path && conventions[problem->interactor.convention].private_log;
}

const struct test_case *problem_find_test(const struct problem *problem, const char *name)
{
    for (size_t i = 0; i < problem->test_count; i++)
        if (strcmp(problem->tests[i].name, name) == 0)
            return &problem->tests[i];
    return NULL;
}
