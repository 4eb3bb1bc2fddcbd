#include "grade/needs.h"

#include "language/language.h"

/* NULL if it cannot be told; grading will say what is wrong with the program. */
static const struct language *language_of(const struct problem_program *program)
{
    struct error ignored;
    if (program->language)
        return language_find(program->language, &ignored);
    SCOPED(source_free) struct source source = {0};
    if (!source_load(&source, program->path, &ignored))
        return NULL;
    return language_detect(&source, &ignored);
}

static void add_language(struct strlist *languages, const struct problem_program *program)
{
    if (!program->path)
        return;
    const struct language *language = language_of(program);
    if (!language || language_is_binary(language))
        return;
    if (!strlist_contains(languages, language->id))
        strlist_add(languages, language->id);
}

void needed_languages(const struct problem *problem, struct strlist *languages)
{
    const struct problem_program *generator = NULL;
    bool needs_reference = false;
    for (const struct test_case *test = problem->tests; test < problem->tests + problem->test_count;
         test++) {
        needs_reference |= !test->answer_path && !test->answer_text;
        if (test->generator && test->generator != generator)
            add_language(languages, generator = test->generator);
    }
    if (needs_reference)
        add_language(languages, &problem->reference);
    for (size_t i = 0; i < problem->checker_count; i++)
        add_language(languages, &problem->checkers[i]);
    add_language(languages, &problem->interactor);
    add_language(languages, &problem->scorer);
}
