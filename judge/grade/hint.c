#include "grade/hint.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "base/text/text.h"
#include "compare/prompts.h"
#include "grade/text_hint.h"
#include "language/function.h"
#include "language/source/habits.h"

#include <stdlib.h>
#include <string.h>

/* Every rejected output is tried again without its prompts, so long ones are left out. */
enum { MAX_PROMPTED_BYTES = 64 * KIB };

/* An answer that was saved from a program with prompts demands those very ones. */
static char *hint_about_prompted_answer(const struct comparison *comparison, int answer_fd,
                                        int output_fd)
{
    AUTO_BUFFER struct buffer answer = {0};
    if (!fd_read_at(answer_fd, 0, MAX_PROMPTED_BYTES, &answer))
        return NULL;
    prompts_blank_out("", 0, answer.data, answer.size);
    AUTO_CLOSE int bare_answer = fd_from_memory(answer.data, answer.size);
    if (bare_answer < 0 || !compare_matches(comparison, bare_answer, output_fd))
        return NULL;
    return xstrdup("this output lacks only what the answer has before a : or ?. All of an answer "
                   "must be printed, so if that is a prompt, take it out of the answer");
}

char *hint_about_prompts(const struct comparison *comparison, int answer_fd, int output_fd)
{
    if (fd_size(output_fd) > MAX_PROMPTED_BYTES || fd_size(answer_fd) > MAX_PROMPTED_BYTES)
        return NULL;
    if (comparison->mode == COMPARE_PROMPTS)
        return hint_about_prompted_answer(comparison, answer_fd, output_fd);
    if (comparison->mode != COMPARE_TOKENS && comparison->mode != COMPARE_FLOATS)
        return NULL;
    if (comparison->space_sensitive || comparison->gap_sensitive || comparison->of_values)
        return NULL;
    struct comparison lenient = comparison_ignoring_prompts(comparison);
    if (!compare_matches(&lenient, answer_fd, output_fd))
        return NULL;
    return xstrdup(
        "this output is right apart from prompts or other text around the answer: "
        "print only the answer, or whoever grades it can allow them with `--comparison prompts`");
}

char *hint_about_output(const struct problem *problem, struct output_places places)
{
    bool wants_output_file =
        places.wanted && problem->output_name && strcmp(places.wanted, problem->output_name) == 0;
    if (places.stray) {
        AUTO_FREE char *stray = text_printable(places.stray);
        if (wants_output_file)
            return xasprintf("the output went to the file \"%s\", but this problem wants it in %s",
                             stray, problem->output_name);
        if (places.wanted)
            return xasprintf("it wrote the file \"%s\", but the test expects another name", stray);
        return xasprintf("the output went to the file \"%s\", but this problem wants it printed "
                         "on standard output",
                         stray);
    }
    if (wants_output_file && places.printed_instead)
        return xasprintf("the output was printed, but this problem wants it in the file %s",
                         problem->output_name);
    return NULL;
}

static bool source_holds(const struct problem *problem, const struct source *source,
                         const char *text)
{
    struct decoder decoder = {.encoding = problem->encoding};
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        AUTO_BUFFER struct buffer decoded = {0};
        source_decode(&decoder, file->name, file->data, file->size, &decoded);
        if (memmem(buffer_text(&decoded), decoded.size, text, strlen(text)))
            return true;
    }
    return false;
}

/* Programs often put the name together, as "add" + ".in", so its stem in quotes counts too. */
static bool names_input_file(const struct problem *problem, const struct source *source)
{
    AUTO_FREE char *stem = path_stem(problem->input_name);
    AUTO_FREE char *double_quoted = xasprintf("\"%s\"", stem);
    AUTO_FREE char *single_quoted = xasprintf("'%s'", stem);
    return source_holds(problem, source, problem->input_name) ||
           source_holds(problem, source, double_quoted) ||
           source_holds(problem, source, single_quoted);
}

static char *describe_input(const struct problem *problem, const struct evidence *evidence)
{
    if (problem->input_name)
        return xasprintf("the file %s", problem->input_name);
    if (evidence->command || evidence->file_count > 0)
        return xstrdup("what the test gives it");
    return xstrdup("standard input");
}

/* The files that a program is right to open, even if they are not there. */
static void list_named_files(const struct problem *problem, const struct test_case *test,
                             struct strlist *names)
{
    if (problem->input_name)
        strlist_add(names, problem->input_name);
    if (problem->output_name)
        strlist_add(names, problem->output_name);
    if (!test)
        return;
    strlist_extend(names, test->args);
    for (const struct working_file *file = test->files; file && file->name; file++)
        strlist_add(names, file->name);
    for (const struct working_file *file = test->expected_files; file && file->name; file++)
        strlist_add(names, file->name);
}

static char *explain_by_habit(const struct problem *problem, const struct language *language,
                              const struct source *source, const struct test_result *test)
{
    const struct evidence *evidence = &test->evidence;
    AUTO_STRLIST struct strlist given = {0};
    list_named_files(problem, problem_find_test(problem, test->name), &given);
    for (size_t i = 0; i < evidence->file_count; i++) /* these include a package's */
        strlist_add(&given, evidence->files[i].name);
    AUTO_FREE char *input = describe_input(problem, evidence);
    AUTO_FREE char *messages = xasprintf("%s\n%s", test->message ? test->message : "",
                                         evidence->stderr_text ? evidence->stderr_text : "");
    return habits_explain(language, source,
                          &(struct habit_failure){test->verdict, messages, strlist_vector(&given),
                                                  input, problem->encoding});
}

static char *hint_about_function(const struct problem *problem, const struct language *language,
                                 const struct source *source)
{
    if (problem->input_name || !function_is_missing(language, problem->signature, source))
        return NULL;
    AUTO_FREE char *declaration = function_declaration(language, problem->signature);
    return xasprintf("the function `%s` was not found, and the program reads no input. The judge "
                     "calls `%s`",
                     problem->signature->name,
                     declaration ? declaration : problem->signature->function_text);
}

static char *explain_test(const struct problem *problem, const struct language *language,
                          const struct source *source, const struct test_result *test)
{
    if (test->evidence.hint)
        return xstrdup(test->evidence.hint);
    bool must_name_input =
        problem->input_name && !test->evidence.command && !language_is_binary(language);
    if (must_name_input && !names_input_file(problem, source))
        return xasprintf("the input is in the file %s, which the program never names; standard "
                         "input is empty",
                         problem->input_name);
    char *habit = explain_by_habit(problem, language, source, test);
    return habit ? habit : hint_about_function(problem, language, source);
}

/* Takes over both, and either may be NULL. */
static char *join_hints(char *first, char *second)
{
    if (!first || !second)
        return first ? first : second;
    char *both = xasprintf("%s. Also: %s", first, second);
    free(first);
    free(second);
    return both;
}

char *hint_for_build(const struct problem *problem, const struct language *language,
                     const struct source *source, const char *compile_output)
{
    struct habit_failure failure = {VERDICT_CE, compile_output, .encoding = problem->encoding};
    char *missing = hint_about_function(problem, language, source);
    return join_hints(join_hints(missing, habits_explain(language, source, &failure)),
                      text_hint(problem, source, language, NULL));
}

char *hint_for_test(const struct problem *problem, const struct language *language,
                    const struct source *source, const struct test_result *test)
{
    if (test->verdict == VERDICT_JE)
        return NULL;
    /* A run whose output is not judged is AC, even if that output went astray. */
    if (test->verdict == VERDICT_AC)
        return test->evidence.hint ? xstrdup(test->evidence.hint) : NULL;
    return join_hints(explain_test(problem, language, source, test),
                      text_hint(problem, source, language, problem_find_test(problem, test->name)));
}
