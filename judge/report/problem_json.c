#include "report/problem_json.h"

#include "base/files/file.h"
#include "input/call/call.h"
#include "problem/cases/test_data.h"

enum { SAMPLE_MAX_BYTES = 64 * KIB };

json_t *problem_titles_to_json(const struct problem *problem)
{
    json_t *by_language = json_object();
    for (size_t i = 0; i < problem->statement_count; i++) {
        const struct statement *statement = &problem->statements[i];
        if (statement->title)
            json_object_set_new(by_language, statement->language, json_text(statement->title));
    }
    return by_language;
}

json_t *problem_summary_to_json(const struct problem *problem)
{
    const struct problem_limits *limits = &problem->limits;
    bool scored = problem->scored && problem->root;
    json_t *summary = json_object();
    json_object_set_new(summary, "id", json_text(problem->id));
    json_object_set_new(summary, "title", json_text(problem->title));
    json_object_set_new(summary, "titles", problem_titles_to_json(problem));
    json_object_set_new(summary, "aliases", json_strings(problem->aliases));
    json_object_set_new(summary, "format", json_text(problem->format->name));
    json_object_set_new(summary, "time_limit_ms",
                        limits->time_ms ? json_integer(limits->time_ms) : json_null());
    json_object_set_new(summary, "memory_limit_kib", json_integer(limits->memory_bytes / KIB));
    json_object_set_new(summary, "output_limit_kib", json_integer(limits->output_bytes / KIB));
    json_object_set_new(summary, "test_count", json_integer((json_int_t)problem->test_count));
    json_object_set_new(summary, "interactive", json_boolean(problem->interactor.path));
    json_object_set_new(summary, "scored", json_boolean(scored));
    json_object_set_new(summary, "max_score", json_score(scored ? problem->root->max_score : 100));
    json_object_set_new(summary, "function_style", json_boolean(problem->signature));
    json_object_set_new(summary, "feedback",
                        json_text(problem->full_feedback ? "full" : "samples"));
    json_object_set_new(summary, "languages",
                        problem->languages ? json_strings(problem->languages) : json_null());
    return summary;
}

static json_t *comparison(const struct problem *problem)
{
    if (problem->interactor.path)
        return json_text("interactor");
    if (problem->checker_count > 0)
        return json_text("checker");
    AUTO_BUFFER struct buffer text = {0};
    comparison_describe(&problem->comparison, &text);
    return json_text(buffer_text(&text));
}

json_t *problem_statement_to_json(const struct problem *problem, const struct statement *statement)
{
    const char *title = statement->title ? statement->title : problem->title;
    json_t *object =
        json_pack("{so so}", "language", json_text(statement->language), "title", json_text(title));
    if (statement->markdown)
        json_object_set_new(object, "markdown", json_text(statement->markdown));
    return object;
}

static json_t *statements(const struct problem *problem)
{
    json_t *list = json_array();
    for (size_t i = 0; i < problem->statement_count; i++)
        if (problem->statements[i].markdown)
            json_array_append_new(list,
                                  problem_statement_to_json(problem, &problem->statements[i]));
    return list;
}

/* Scoring groups, in order, without those that only hold others. */
static void add_groups(const struct test_group *group, json_t *list)
{
    json_int_t tests = 0;
    for (size_t i = 0; i < group->member_count; i++) {
        if (group->members[i].group)
            add_groups(group->members[i].group, list);
        else
            tests++;
    }
    if (tests > 0 && !group->ignored && !group->unscored)
        json_array_append_new(list,
                              json_pack("{so so sI so}", "name", json_text(group->name), "points",
                                        json_score(group->max_score), "test_count", tests,
                                        "requires", json_strings(group->require_pass)));
}

static json_t *sample_text(const struct problem *problem, const char *path, const char *text,
                           bool *truncated)
{
    AUTO_BUFFER struct buffer content = {0};
    if (path) {
        struct error ignored;
        AUTO_CLOSE int fd = test_data_input(problem, path, &ignored);
        if (fd < 0 || !fd_read_at(fd, 0, SAMPLE_MAX_BYTES + 1, &content))
            return json_null();
    } else if (text) {
        buffer_puts(&content, text);
    } else {
        return json_null();
    }
    *truncated |= content.size > SAMPLE_MAX_BYTES;
    return json_bytes(buffer_text(&content),
                      content.size > SAMPLE_MAX_BYTES ? SAMPLE_MAX_BYTES : content.size);
}

static json_t *working_files(const struct working_file *files, bool *truncated)
{
    json_t *list = json_array();
    for (; files && files->name; files++)
        json_array_append_new(list, json_pack("{so so}", "name", json_text(files->name), "text",
                                              sample_text(NULL, NULL, files->text, truncated)));
    return list;
}

static struct buffer borrow_text(const json_t *sample, const char *key)
{
    const json_t *text = json_object_get(sample, key);
    return (struct buffer){.data = (char *)json_string_value(text),
                           .size = json_string_length(text)};
}

/* A sample as a call and its result, where those can be shown whole. */
static void add_call(const struct signature *signature, bool truncated, json_t *sample)
{
    struct error ignored;
    struct buffer input = borrow_text(sample, "input"), answer = borrow_text(sample, "answer");
    AUTO_BUFFER struct buffer arguments = {0}, call = {0}, result = {0}, returns = {0};
    bool has_call = signature && !truncated && input.data &&
                    call_read_arguments(signature, &input, &arguments, &ignored) &&
                    !call_show_arguments(signature, &arguments, &call);
    bool has_result = has_call && answer.data && call_read_result(signature, &answer, &result) &&
                      !call_show_result(signature, &result, &returns);
    json_object_set_new(sample, "call", json_text(has_call ? call.data : NULL));
    json_object_set_new(sample, "returns", json_text(has_result ? returns.data : NULL));
}

static json_t *sample(const struct problem *problem, const struct test_case *test)
{
    bool truncated = false;
    AUTO_FREE char *command = test_command(test, NULL);
    json_t *answer = json_null();
    const char *input_path = test->shown_input_path ? test->shown_input_path : test->input_path;
    const char *answer_path = test->shown_answer_path ? test->shown_answer_path : test->answer_path;
    if (!test->ignore_output)
        answer = sample_text(problem, answer_path, test->answer_text, &truncated);
    json_t *object = json_object();
    json_object_set_new(object, "name", json_text(test->name));
    json_object_set_new(object, "input",
                        sample_text(problem, input_path, test->input_text, &truncated));
    json_object_set_new(object, "answer", answer);
    json_object_set_new(object, "command", json_text(command));
    json_object_set_new(object, "files", working_files(test->files, &truncated));
    json_object_set_new(object, "expect_files", working_files(test->expected_files, &truncated));
    json_object_set_new(object, "exit_code", json_integer(test->exit_code));
    json_object_set_new(object, "output_ignored", json_boolean(test->ignore_output));
    json_object_set_new(object, "truncated", json_boolean(truncated));
    add_call(problem_test_signature(problem, test), truncated, object);
    return object;
}

static json_t *samples(const struct problem *problem)
{
    json_t *list = json_array();
    /* What an interactor reads is the secret that the submission has to find. */
    for (size_t i = 0; i < problem->test_count && !problem->interactor.path; i++)
        if (problem->tests[i].sample)
            json_array_append_new(list, sample(problem, &problem->tests[i]));
    return list;
}

json_t *problem_to_json(const struct problem *problem)
{
    json_t *document = problem_summary_to_json(problem), *groups = json_array();
    if (problem->scored && problem->root)
        add_groups(problem->root, groups);
    json_object_set_new(document, "comparison", comparison(problem));
    json_object_set_new(document, "signature",
                        json_text(problem->signature ? problem->signature->function_text : NULL));
    json_object_set_new(document, "input_file", json_text(problem->input_name));
    json_object_set_new(document, "output_file", json_text(problem->output_name));
    json_object_set_new(document, "groups", groups);
    json_object_set_new(document, "statements", statements(problem));
    json_object_set_new(document, "samples", samples(problem));
    return document;
}
