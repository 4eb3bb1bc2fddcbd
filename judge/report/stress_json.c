#include "report/stress_json.h"

#include "input/input.h"

enum { DRAWN_CELLS = 20000 };

static const char *const phase_names[] = {
    [PHASE_SEARCHING] = "searching",
    [PHASE_SHRINKING] = "shrinking",
    [PHASE_CONFIRMING] = "confirming",
};

static json_t *verdict_to_json(enum verdict verdict)
{
    return json_text(verdict == VERDICT_AC ? NULL : verdict_code(verdict));
}

static json_t *buffer_to_json(const struct buffer *buffer)
{
    return buffer->data ? json_bytes(buffer->data, buffer->size) : json_null();
}

static json_t *grid_to_json(const struct input_grid *grid)
{
    json_t *rows = json_array(), *marked = json_array();
    for (size_t row = 0; row < grid->rows; row++) {
        json_t *cells = json_array();
        for (size_t column = 0; column < grid->columns; column++)
            json_array_append_new(cells, json_text(grid->cells[row * grid->columns + column]));
        json_array_append_new(rows, cells);
    }
    for (const char **cell = grid->marked; *cell; cell++)
        json_array_append_new(marked, json_text(*cell));
    return json_pack("{s:o, s:o, s:o, s:o}", "name", json_text(grid->name), "rows", rows, "blank",
                     json_text(grid->blank), "marked", marked);
}

json_t *input_grids_to_json(const struct problem *problem, const char *data, size_t size)
{
    AUTO_ARENA struct arena arena = {0};
    struct input_grid *grids;
    size_t count = input_grids(problem->input, data, size, DRAWN_CELLS, &arena, &grids);
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, grid_to_json(&grids[i]));
    return array;
}

static json_t *tried_to_json(const struct stress_result *result)
{
    json_t *tried = json_object();
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        json_object_set_new(tried, stress_stage_names[stage], json_integer(result->tried[stage]));
    return tried;
}

json_t *stress_result_to_json(const struct stress_result *result, const struct problem *problem)
{
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"found", json_boolean(result->found)},
        {"runs", json_integer(result->runs)},
        {"seed", json_integer((json_int_t)result->seed)},
        {"verdict", verdict_to_json(result->verdict)},
        {"input", buffer_to_json(&result->input)},
        {"expected", buffer_to_json(&result->expected)},
        {"actual", buffer_to_json(&result->actual)},
        {"problem", json_text(result->problem)},
        {"language", json_text(result->language)},
        {"message", json_text(result->message)},
        {"stderr", json_text(result->test.evidence.stderr_text)},
        {"compile_output", json_text(result->compile_output)},
        {"grids", input_grids_to_json(problem, result->input.data, result->input.size)},
        {"origin", json_text(result->origin)},
        {"shrink_runs", json_integer(result->shrink_runs)},
        {"minimal", json_boolean(result->found && result->shrink_end == SHRINK_MINIMAL)},
        {"flaky", json_boolean(result->flaky)},
        {"tried", tried_to_json(result)},
        {"exhausted", json_boolean(result->exhausted)},
        {"every_input", json_boolean(result->every_input)},
        {"unconfirmed", json_integer(result->unconfirmed)},
        {"interrupted", json_boolean(result->cancelled)},
        {"search_ms", json_integer(result->search_ms)},
        {"total_ms", json_integer(result->total_ms)},
    };
    json_t *document = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(document, fields[i].key, fields[i].value);
    return document;
}

json_t *stress_progress_to_json(const struct stress_progress *progress)
{
    return json_pack("{s:s, s:I, s:I, s:o, s:I}", "phase", phase_names[progress->phase], "runs",
                     (json_int_t)progress->runs, "elapsed_ms", (json_int_t)progress->elapsed_ms,
                     "verdict", verdict_to_json(progress->verdict), "input_size",
                     (json_int_t)progress->input_size);
}
