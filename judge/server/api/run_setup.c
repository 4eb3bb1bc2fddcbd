#include "server/api/run_setup.h"

#include "language/program.h"
#include "server/api/base64.h"
#include "server/api/body.h"

#include <string.h>
#include <sys/param.h>

enum limit_field { TIME, WALL, MEMORY, STACK, OUTPUT, FILES, THREADS, PROCESSES, LIMIT_FIELDS };

static const char *const limit_keys[LIMIT_FIELDS + 1] = {
    [TIME] = "time_ms",    [WALL] = "wall_ms",        [MEMORY] = "memory_kib",
    [STACK] = "stack_kib", [OUTPUT] = "output_kib",   [FILES] = "file_kib",
    [THREADS] = "threads", [PROCESSES] = "processes",
};

struct limit_range {
    int64_t least, preset, most;
};

static int64_t usual_wall_ms(int64_t time_ms)
{
    return 2 * time_ms + 1000;
}

/* The output is kept small because it is stored for a day, and may grow sixfold as JSON. */
static struct limit_range range_of(const struct run_policy *policy, enum limit_field field)
{
    const int64_t time_ms = policy->max_time_ms, memory_kib = policy->max_memory_bytes / KIB;
    const struct limit_range ranges[] = {
        [TIME] = {1, MIN(5000, time_ms), time_ms},
        [WALL] = {1, 0, usual_wall_ms(time_ms)},
        [MEMORY] = {1, MIN(256 * MIB / KIB, memory_kib), memory_kib},
        [STACK] = {256, 0, MAX(memory_kib, 256)},
        [OUTPUT] = {1, 1024, 4096},
        [FILES] = {1, 16384, 65536},
        [THREADS] = {1, 64, 128},
    };
    return ranges[field];
}

bool run_setup_is_allowed(const struct api_request *request)
{
    enum run_access access = request->api->options.runs.access;
    return access == RUNS_FOR_USERS || (access == RUNS_FOR_ADMINS && request->user.admin);
}

json_t *run_setup_maxima(const struct api_request *request)
{
    if (!run_setup_is_allowed(request))
        return json_null();
    json_t *maxima = json_object();
    for (enum limit_field field = 0; field < PROCESSES; field++)
        json_object_set_new(maxima, limit_keys[field],
                            json_integer(range_of(&request->api->options.runs, field).most));
    return maxima;
}

bool run_setup_admit(struct api_request *request)
{
    if (run_setup_is_allowed(request))
        return true;
    bool admins_may = request->api->options.runs.access == RUNS_FOR_ADMINS;
    return exchange_fail(request->exchange, MHD_HTTP_FORBIDDEN,
                         "\"problem\" is missing, and on this server %s run a program without one",
                         admins_may ? "only admins may" : "nobody may");
}

bool run_setup_refuse_fields(struct api_request *request, const json_t *body)
{
    static const char *const keys[] = {RUN_SETUP_FIELDS};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (body_given(body, keys[i]))
            return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                                 "\"%s\" is only for a run without a problem", keys[i]);
    return true;
}

static bool read_limits(struct api_request *request, const json_t *body,
                        struct request_limits *limits)
{
    json_t *given = NULL;
    if (!body_object(request, body, "limits", &given) ||
        !body_check_keys(request, given, limit_keys))
        return false;
    int64_t values[PROCESSES];
    for (enum limit_field field = 0; field < PROCESSES; field++) {
        const struct limit_range range = range_of(&request->api->options.runs, field);
        values[field] = range.preset;
        if (!body_integer(request, given, limit_keys[field], range.least, range.most,
                          &values[field]))
            return false;
    }
    *limits = (struct request_limits){
        .time_ms = values[TIME],
        .wall_ms = values[WALL] ? values[WALL] : usual_wall_ms(values[TIME]),
        .memory_bytes = values[MEMORY] * KIB,
        .stack_bytes = values[STACK] * KIB,
        .output_bytes = values[OUTPUT] * KIB,
        .file_bytes = values[FILES] * KIB,
        .threads = (int)values[THREADS],
    };
    return body_flag(request, given, limit_keys[PROCESSES], &limits->processes);
}

static bool read_files(struct api_request *request, const json_t *body, const char *key,
                       bool in_base64, struct source *files)
{
    json_t *given = NULL;
    if (!body_object(request, body, key, &given))
        return false;
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        struct bytes content = {json_string_value(value), json_string_length(value)};
        AUTO_BUFFER struct buffer decoded = {0};
        if (!content.data || (in_base64 && !base64_decode(content.data, content.size, &decoded)))
            return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                                 "\"%.100s\" in \"%s\" is not %s", name, key,
                                 in_base64 ? "base64" : "a string");
        if (source_find(files, name))
            return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                                 "\"%.100s\" is in both \"files\" and \"files_base64\"", name);
        if (in_base64)
            content = (struct bytes){decoded.data, decoded.size};
        source_add(files, name, content.data, content.size);
    }
    return true;
}

static bool check_work(const struct request *work, struct error *err)
{
    const struct language *language = language_find(work->submission.language, err);
    if (!language)
        return false;
    if (*work->compile_args && !language_takes_compile_args(language))
        return error_set(err, FAULT_REQUEST, "%s takes no \"compile_args\"", language->name);
    return request_check(work, err);
}

bool run_setup_read(struct api_request *request, const json_t *body, struct run_setup *setup,
                    struct request *work)
{
    struct run_parameters *run = &work->run;
    if (body_given(body, "test"))
        return exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST,
                             "\"test\" needs a \"problem\"");
    if (!read_limits(request, body, &work->limits) ||
        !body_content(request, body, "input", &setup->input, &run->input) ||
        !body_words(request, body, "args", &setup->args) ||
        !body_words(request, body, "compile_args", &setup->compile_args) ||
        !read_files(request, body, "files", false, &setup->files) ||
        !read_files(request, body, "files_base64", true, &setup->files) ||
        !body_flag(request, body, "stderr_to_stdout", &run->stderr_to_stdout))
        return false;
    work->args = strlist_vector(&setup->args);
    work->compile_args = strlist_vector(&setup->compile_args);
    run->files = setup->files.files;
    run->file_count = setup->files.count;
    run->whole_output = true;
    /* The other files may refer to the source by its name, and no name is restored in stdout. */
    work->submission.keeps_name = run->file_count > 0 || run->stderr_to_stdout;
    struct error err;
    return check_work(work, &err) ||
           exchange_fail(request->exchange, MHD_HTTP_BAD_REQUEST, "%s", err.message);
}

void run_setup_free(struct run_setup *setup)
{
    strlist_free(&setup->args);
    strlist_free(&setup->compile_args);
    source_free(&setup->files);
    buffer_free(&setup->input);
}
