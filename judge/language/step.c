#include "language/step.h"

#include "base/file.h"
#include "base/turn.h"
#include "base/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_TIME_MS 30000
#define DEFAULT_MEMORY_BYTES (2 * GIB)
#define MAX_PRINTED_BYTES (2 * MIB)
#define MAX_FILE_BYTES (512 * MIB)
#define LOG_HEAD_BYTES (24 * KIB)
#define LOG_TAIL_BYTES (4 * KIB)
enum { MAX_TASKS = 128 };

/* How tools say that the machine let them down. A source can print these too, so they only earn
 * it a second run and keep its rejection out of the cache. */
static const char *const host_troubles[] = {
    "No space left on device",
    "Cannot allocate memory",
    "Input/output error",
    "Too many open files",
    "Resource temporarily unavailable",
    "terminated program",
    "terminated with signal",
    "out of memory",
    "signal: killed",
    NULL,
};

struct inputs {
    struct sandbox_file *files;
    size_t count;
};

static void close_inputs(struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        close_fd(&inputs->files[i].fd);
    free(inputs->files);
}

static bool open_inputs(const struct step *step, const char *output_folder, struct inputs *inputs,
                        struct error *err)
{
    for (size_t i = 0; step->files && i < step->files->count; i++) {
        const struct source_file *file = &step->files->files[i];
        int fd = fd_from_memory(file->data, file->size);
        if (fd < 0)
            return error_errno(err, FAULT_JUDGE, "cannot pass %s to the compiler", file->name);
        *ARRAY_PUSH(inputs->files, inputs->count) =
            (struct sandbox_file){file->name, fd, file->executable};
    }
    if (output_folder)
        *ARRAY_PUSH(inputs->files, inputs->count) = (struct sandbox_file){output_folder, -1};
    return true;
}

static struct sandbox_limits limits_of(const struct step *step)
{
    int64_t time_ms = step->time_ms > 0 ? step->time_ms : DEFAULT_TIME_MS;
    return (struct sandbox_limits){
        .cpu_ms = time_ms,
        .wall_ms = 2 * time_ms,
        .memory_bytes = step->memory_bytes > 0 ? step->memory_bytes : DEFAULT_MEMORY_BYTES,
        .output_bytes = MAX_PRINTED_BYTES,
        .file_bytes = MAX_FILE_BYTES,
        .tasks = MAX_TASKS,
        .processes = true,
    };
}

static bool run_in(struct sandbox *cell, const struct step *step, struct sandbox_result *result,
                   struct error *err)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_copy(&bindings, step->bindings);
    if (step->prepared_dir)
        bindings_set(&bindings, "prepared", sandbox_program_dir(cell));
    AUTO_STRLIST struct strlist argv = {0}, env = {0};
    bindings_expand(&bindings, step->command, &argv);
    bindings_expand(&bindings, step->recipe->compile_env, &env);
    if (argv.count == 0)
        return error_set(err, FAULT_JUDGE, "a command in the language table is empty");

    bool makes_folder = step->output && strcmp(step->output, ".") != 0;
    AUTO_FREE char *folder = makes_folder ? xasprintf("%s/", step->output) : NULL;
    SCOPED(close_inputs) struct inputs inputs = {0};
    if (!open_inputs(step, folder, &inputs, err))
        return false;
    struct sandbox_request request = {
        .argv = strlist_vector(&argv),
        .env = strlist_vector(&env),
        .limits = limits_of(step),
        .stdin_fd = -1,
        .stdout_fd = -1,
        .merge_stderr = true,
        .files = inputs.files,
        .file_count = inputs.count,
        .keep_files = step->destination != NULL,
    };
    return sandbox_run(cell, &request, result, err);
}

/* The start, which has the first error, and the end, which has the last word. */
static bool read_log(int fd, struct buffer *log)
{
    int64_t size = fd < 0 ? 0 : fd_size(fd);
    if (size <= LOG_HEAD_BYTES + LOG_TAIL_BYTES)
        return size == 0 || fd_read_at(fd, 0, LOG_HEAD_BYTES + LOG_TAIL_BYTES, log);
    if (!fd_read_at(fd, 0, LOG_HEAD_BYTES, log))
        return false;
    buffer_printf(log, "\n[%s left out]\n",
                  units_size(size - LOG_HEAD_BYTES - LOG_TAIL_BYTES).text);
    return fd_read_at(fd, size - LOG_TAIL_BYTES, LOG_TAIL_BYTES, log);
}

/* Why the command was cut short, or NULL if it ended by itself. The caller frees. */
static char *describe_overrun(const struct sandbox_limits *limits,
                              const struct sandbox_result *result)
{
    if (result->memory_exceeded)
        return xasprintf("the compiler used more than %s of memory",
                         units_size(limits->memory_bytes).text);
    if (result->output_exceeded)
        return xasprintf("the compiler printed more than %s",
                         units_size(limits->output_bytes).text);
    if (result->files_exceeded)
        return xasprintf("the compiler wrote more than %s", units_size(limits->file_bytes).text);
    if (result->cpu_exceeded || result->wall_exceeded)
        return xasprintf("the compiler took more than %s", units_duration(limits->cpu_ms).text);
    if (result->end == SANDBOX_NOT_RUN)
        return xasprintf("the compiler could not be started: %s", strerror(result->exec_errno));
    if (result->end == SANDBOX_SIGNALED)
        return xasprintf("the compiler crashed: %s", strsignal(result->signal));
    if (result->end != SANDBOX_EXITED)
        return xasprintf("the compiler was stopped: %s", result->detail);
    return NULL;
}

static enum step_outcome run_once(const struct step *step, struct buffer *log,
                                  bool *worth_repeating, struct error *err)
{
    struct sandbox *cell = toolchain_open_cell(step->toolchain, step->prepared_dir, err);
    SCOPED(sandbox_result_free) struct sandbox_result result = {.stdout_fd = -1};
    bool ok = cell && run_in(cell, step, &result, err) &&
              (read_log(result.stdout_fd, log) ||
               error_errno(err, FAULT_JUDGE, "cannot read the compiler's output"));
    struct sandbox_limits limits = limits_of(step);
    AUTO_FREE char *overrun = ok ? describe_overrun(&limits, &result) : NULL;
    bool done = ok && !overrun && result.exit_code == 0;
    if (done && step->destination)
        ok = sandbox_copy_out(cell, step->output, step->destination, err);
    sandbox_close(cell);
    if (!ok || done)
        return ok ? STEP_DONE : STEP_FAILED;

    bool troubled = !overrun && step_log_has(log, host_troubles);
    *worth_repeating = troubled || (result.wall_exceeded && !result.cpu_exceeded);
    if (overrun)
        buffer_printf(log, "%s%s\n", log->size > 0 && log->data[log->size - 1] != '\n' ? "\n" : "",
                      overrun);
    else if (log->size == 0)
        buffer_printf(log, "the compiler failed with exit status %d\n", result.exit_code);
    /* A flood of diagnostics is the one overrun that does not depend on the machine. */
    bool doubtful = troubled || result.tasks_exceeded || (overrun && !result.output_exceeded);
    return doubtful ? STEP_DOUBTFUL : STEP_REFUSED;
}

enum step_outcome step_run(const struct step *step, struct buffer *log, struct error *err)
{
    size_t start = log->size;
    enum step_outcome outcome = STEP_FAILED;
    bool again = true;
    for (int run = 0; run < 2 && again; run++) {
        again = false;
        buffer_truncate(log, start);
        turn_begin(run > 0);
        outcome = run_once(step, log, &again, err);
        turn_end();
    }
    return outcome;
}

bool step_log_has(const struct buffer *log, const char *const *texts)
{
    for (; texts && *texts; texts++)
        if (memmem(buffer_text(log), log->size, *texts, strlen(*texts)))
            return true;
    return false;
}
