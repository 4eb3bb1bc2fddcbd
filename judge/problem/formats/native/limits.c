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
    int64_t threads = limits->threads;
    if (!map)
        return true;
    bool read = yaml_check_keys(map, keys, err) && read_time(problem, yaml_get(map, "time"), err) &&
                yaml_size(yaml_get(map, "memory"), &limits->memory_bytes, err) &&
                yaml_size(yaml_get(map, "output"), &limits->output_bytes, err) &&
                yaml_size(yaml_get(map, "files"), &limits->file_bytes, err) &&
                yaml_size(yaml_get(map, "source"), &limits->source_bytes, err) &&
                yaml_integer(yaml_get(map, "threads"), 1, MAX_THREADS, &threads, err) &&
                yaml_bool(yaml_get(map, "processes"), &limits->processes, err) &&
                yaml_bool(yaml_get(map, "allowances"), &limits->allowances, err) &&
                yaml_duration(yaml_get(map, "compile_time"), &limits->compile_time_ms, err) &&
                yaml_size(yaml_get(map, "compile_memory"), &limits->compile_memory_bytes, err) &&
                yaml_duration(yaml_get(map, "helper_time"), &limits->helper_time_ms, err) &&
                yaml_size(yaml_get(map, "helper_memory"), &limits->helper_memory_bytes, err);
    limits->threads = (int)threads;
    return read;
}
