/* signature, and the `args` and `returns` of a test that is written as a call. */
#include "problem/formats/native/sections.h"

#include "input/call/call.h"
#include "input/call/described.h"

#include <string.h>

#define CROSSED "\"input\" and the function have parameters of one type in different orders"

static void survey_tests(const struct yaml_node *tests, struct arena *arena,
                         struct signature_context *context)
{
    for (size_t i = 0; i < native_item_count(tests); i++) {
        const struct yaml_node *test = native_item(tests, i), *args = yaml_get(test, "args");
        if (args || yaml_get(test, "returns"))
            context->has_value_tests = true;
        if (args)
            *ARENA_PUSH(arena, context->calls, context->call_count) = args;
    }
    if (context->call_count < native_item_count(tests))
        context->call_count = 0;
}

/* A folder, or an input without an answer, does not say which form of text it has. The wrong one
 * would fail right solutions. */
static bool check_forms(const struct signature *signature, const struct yaml_node *tests,
                        struct error *err)
{
    static const char *const telling[] = {"args",   "returns",     "answer",
                                          "output", "answer_file", "generator"};
    if (!signature->quotes || signature->quotes_stated)
        return true;
    for (size_t i = 0; i < native_item_count(tests); i++) {
        const struct yaml_node *test = native_item(tests, i), *input = yaml_get(test, "input");
        bool is_told = false;
        for (size_t k = 0; k < COUNT_OF(telling); k++)
            is_told |= yaml_get(test, telling[k]) != NULL;
        bool has_quote =
            input && input->text && strchr(input->text, '"') && !signature->description;
        if (!is_told && (has_quote || signature_result_has_two_forms(signature)))
            return yaml_fail(test, err,
                             "beside tests as values, the strings and rows here could be read in "
                             "two ways. " SIGNATURE_FORM_ADVICE);
    }
    return true;
}

/* A test that states a value means that value: doubles need a tolerance, and rows and strings must
 * not run into each other, as tokens would. */
static void compare_as_values(const struct signature *signature, bool is_stated,
                              struct comparison *comparison)
{
    const struct signature_value *result = &signature->result;
    if (!is_stated && result->type == VALUE_DOUBLE)
        *comparison = (struct comparison){.mode = COMPARE_FLOATS,
                                          .absolute_tolerance = COMPARE_DEFAULT_TOLERANCE,
                                          .relative_tolerance = COMPARE_DEFAULT_TOLERANCE};
    bool has_rows = value_depth(result) == 2;
    if (comparison->mode == COMPARE_FLOATS)
        comparison->of_values = has_rows && !comparison->space_sensitive;
    else if (!is_stated && signature_result_has_two_forms(signature))
        *comparison = (struct comparison){.mode = COMPARE_LINES, .of_values = true};
}

bool native_read_signature(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *node = yaml_get(file, "signature");
    if (!node)
        return true;
    if (problem->interactor.path)
        return yaml_fail(node, err, "an interactive problem cannot have a signature");
    struct signature_context context = {.description = problem->input};
    survey_tests(yaml_get(file, "tests"), &problem->arena, &context);
    const struct signature *signature = signature_parse(node, &context, &problem->arena, err);
    if (!signature)
        return false;
    problem->signature = signature;
    if (!check_forms(signature, yaml_get(file, "tests"), err))
        return false;
    if (signature->crosses_description && context.has_value_tests)
        return yaml_fail(node, err, CROSSED "; state their order in the signature's \"stdin\"");
    if (signature->crosses_description)
        problem_warn(problem,
                     "%s:%u:%u: " CROSSED ", so a function's input is read as: %s. The "
                     "signature's \"stdin\" settles it",
                     node->file, node->line, node->column, signature->stdin_text);
    else if (problem->input && !signature->description && !yaml_get(node, "stdin") &&
             signature->parameter_count > 0 && !described_alike(problem->input, signature))
        problem_warn(problem,
                     "%s:%u:%u: \"input\" does not have every parameter by its name and in a form "
                     "that suits its type, so a function's input is read as: %s",
                     node->file, node->line, node->column, signature->stdin_text);
    if (signature->quotes && problem->checker_count == 0)
        compare_as_values(signature, yaml_get(file, "comparison"), &problem->comparison);
    return true;
}

bool native_read_call_input(struct problem *problem, const struct yaml_node *args,
                            const char **input, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!call_input_of(problem->signature, args, &text, err))
        return false;
    *input = arena_strdup(&problem->arena, buffer_text(&text));
    return true;
}

bool native_read_call_answer(struct problem *problem, const struct yaml_node *returns,
                             const char **answer, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!problem->signature)
        return yaml_fail(returns, err,
                         "\"returns\" needs the problem's \"signature\"; what a whole program "
                         "prints is the \"answer\"");
    if (!call_answer_of(problem->signature, returns, &text, err))
        return false;
    *answer = arena_strdup(&problem->arena, buffer_text(&text));
    return true;
}
