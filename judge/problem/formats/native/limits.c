/* limits */
#include "problem/formats/native/sections.h"

enum { MAX_THREADS = 1024 };

static const char *const keys[] = {
    "time",        "memory",        "output",     "files",        "source",
    "threads",     "processes",     "allowances", "compile_time", "compile_memory",
    "helper_time", "helper_memory", NULL,
};

static bool read_time(struct problem *problem, const struct yaml_node *node, struct error *err)
{
    if (!node || !yaml_key_is(node->text, "auto"))
        return yaml_duration(node, &problem->limits.time_ms, err);
    problem->limits.time_ms = 0;
    for (size_t i = 0; i < problem->example_count; i++)
        if (problem->examples[i].sets_time_limit)
            return true;
    return yaml_fail(node, err, "\"auto\" needs a program in submissions/accepted to measure");
}

bool native_read_limits(struct problem *problem, const struct yaml_node *file, struct error *err)
{
    const struct yaml_node *map = yaml_get(file, "limits");
    struct problem_limits *limits = &problem->limits;
    if (!map)
        return true;
    if (!yaml_check_keys(map, keys, err))
        return false;
    if (!read_time(problem, yaml_get(map, "time"), err))
        return false;
    const struct {
        const char *key;
        bool (*read)(const struct yaml_node *node, int64_t *amount, struct error *err);
        int64_t *amount;
    } amounts[] = {
        {"memory", yaml_size, &limits->memory_bytes},
        {"output", yaml_size, &limits->output_bytes},
        {"files", yaml_size, &limits->file_bytes},
        {"source", yaml_size, &limits->source_bytes},
        {"compile_time", yaml_duration, &limits->compile_time_ms},
        {"compile_memory", yaml_size, &limits->compile_memory_bytes},
        {"helper_time", yaml_duration, &limits->helper_time_ms},
        {"helper_memory", yaml_size, &limits->helper_memory_bytes},
    };
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        if (!amounts[i].read(yaml_get(map, amounts[i].key), amounts[i].amount, err))
            return false;
    int64_t threads = limits->threads;
    if (!yaml_integer(yaml_get(map, "threads"), 1, MAX_THREADS, &threads, err))
        return false;
    limits->threads = (int)threads;
    if (!yaml_bool(yaml_get(map, "processes"), &limits->processes, err))
        return false;
    return yaml_bool(yaml_get(map, "allowances"), &limits->allowances, err);
}
