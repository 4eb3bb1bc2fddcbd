#include "language/toolchain/step.h"

#include "base/files/file.h"
#include "base/text/units.h"
#include "sandbox/timing_lock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXTRA_WALL_MS 10000
#define DEFAULT_MEMORY_BYTES (2 * GIB)
#define MAX_PRINTED_BYTES (2 * MIB)
#define MAX_FILE_BYTES (512 * MIB)
#define LOG_HEAD_BYTES (24 * KIB)
#define LOG_TAIL_BYTES (4 * KIB)
enum { MAX_TASKS = 128 };

/* What tools print when the machine, not the source, is at fault. A source can make them print
 * these too, so they only cause a second run and keep the rejection out of the cache. */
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

static bool add_input(struct inputs *inputs, const char *name, const char *data, size_t size,
                      bool executable, struct error *err)
{
    int fd = fd_from_memory(data, size);
    if (fd < 0)
        return error_errno(err, FAULT_JUDGE, "cannot pass %s to the compiler", name);
    *ARRAY_PUSH(inputs->files, inputs->count) = (struct sandbox_file){name, fd, executable};
    return true;
}

static bool clashes(const struct settings *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (path_is_within(name, files->items[i].name))
            return true;
    return false;
}

/* A file of the toolchain's takes the place of a source or a folder of the same name. */
static bool open_inputs(const struct step *step, const char *output_folder, struct inputs *inputs,
                        struct error *err)
{
    const struct settings *own = &step->recipe->toolchain.files;
    for (size_t i = 0; i < own->count; i++) {
        const char *text = own->items[i].words[0];
        if (!add_input(inputs, own->items[i].name, text, strlen(text), false, err))
            return false;
    }
    for (size_t i = 0; step->files && i < step->files->count; i++) {
        const struct source_file *file = &step->files->files[i];
        if (!clashes(own, file->name) &&
            !add_input(inputs, file->name, file->data, file->size, file->executable, err))
            return false;
    }
    if (output_folder)
        *ARRAY_PUSH(inputs->files, inputs->count) = (struct sandbox_file){output_folder, -1};
    return true;
}

static struct sandbox_limits limits_of(const struct step *step)
{
    int64_t time_ms = step->time_ms > 0 ? step->time_ms : STEP_DEFAULT_TIME_MS;
    return (struct sandbox_limits){
        .cpu_ms = time_ms,
        .wall_ms = time_ms + EXTRA_WALL_MS,
        .memory_bytes = step->memory_bytes > 0 ? step->memory_bytes : DEFAULT_MEMORY_BYTES,
        .output_bytes = MAX_PRINTED_BYTES,
        .file_bytes = MAX_FILE_BYTES,
        .tasks = MAX_TASKS,
        .processes = true,
    };
}

static void expand_command(const struct step *step, const struct bindings *bindings,
                           struct strlist *argv)
{
    AUTO_STRLIST struct strlist words = {0};
    bindings_expand(bindings, step->command, &words);
    for (size_t i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], STEP_ARGS_WORD) == 0)
            strlist_extend(argv, step->args);
        else
            strlist_add(argv, words.items[i]);
    }
}

static bool run_in(struct sandbox *cell, const struct step *step, struct sandbox_result *result,
                   struct error *err)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_copy(&bindings, step->bindings);
    if (step->prepared_dir)
        bindings_set(&bindings, "prepared", sandbox_program_dir(cell));
    AUTO_STRLIST struct strlist argv = {0}, env = {0};
    expand_command(step, &bindings, &argv);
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

/* Of a long log it keeps the start, which has the first error, and the end, which has
 * the summary. */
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

static bool ended_by_itself(const struct sandbox_result *result)
{
    return result->end == SANDBOX_EXITED && !result->memory_exceeded && !result->output_exceeded &&
           !result->files_exceeded && !result->cpu_exceeded && !result->wall_exceeded;
}

static bool succeeded(const struct sandbox_result *result)
{
    return ended_by_itself(result) && result->exit_code == 0;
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
        return xasprintf(
            "the compiler took more than %s",
            units_duration(result->cpu_exceeded ? limits->cpu_ms : limits->wall_ms).text);
    if (result->end == SANDBOX_NOT_RUN)
        return xasprintf("the compiler could not be started: %s", strerror(result->exec_errno));
    if (result->end == SANDBOX_SIGNALED)
        return xasprintf("the compiler crashed: %s", strsignal(result->signal));
    if (result->end != SANDBOX_EXITED)
        return xstrdup("the compiler was stopped at a limit");
    return NULL;
}

static bool run_and_collect(struct sandbox *cell, const struct step *step,
                            struct sandbox_result *result, struct buffer *log, struct error *err)
{
    if (!run_in(cell, step, result, err))
        return false;
    if (!read_log(result->stdout_fd, log))
        return error_errno(err, FAULT_JUDGE, "cannot read the compiler's output");
    if (succeeded(result) && step->destination)
        return sandbox_copy_out(cell, step->output, step->destination, err);
    return true;
}

/* Runs the command in a new cell, and keeps what it made if it succeeds. */
static bool run_once(const struct step *step, bool alone, struct sandbox_result *result,
                     struct buffer *log, struct error *err)
{
    timing_lock_acquire(alone);
    struct sandbox *cell = toolchain_open_cell(step->toolchain, step->prepared_dir, NULL, err);
    bool ok = false;
    if (cell)
        ok = run_and_collect(cell, step, result, log, err);
    sandbox_close(cell);
    timing_lock_release();
    if (step->spent_ms)
        *step->spent_ms += result->cpu_us / 1000;
    return ok;
}

static enum step_outcome explain_failure(const struct step *step,
                                         const struct sandbox_result *result, struct buffer *log)
{
    struct sandbox_limits limits = limits_of(step);
    AUTO_FREE char *overrun = describe_overrun(&limits, result);
    bool doubtful;
    if (overrun)
        doubtful =
            !result->output_exceeded; /* the one limit that is exceeded on any machine alike */
    else
        doubtful = result->tasks_exceeded || step_log_has(log, host_troubles);
    if (log->size > 0 && log->data[log->size - 1] != '\n')
        buffer_putc(log, '\n');
    if (overrun)
        buffer_printf(log, "%s\n", overrun);
    else if (log->size == 0)
        buffer_printf(log, "the compiler failed with exit status %d\n", result->exit_code);
    return doubtful ? STEP_DOUBTFUL : STEP_REFUSED;
}

enum step_outcome step_run(const struct step *step, struct buffer *log, struct error *err)
{
    SCOPED(sandbox_result_free) struct sandbox_result result = {.stdout_fd = -1};
    if (!run_once(step, false, &result, log, err))
        return STEP_FAILED;
    /* A compiler that timed out is run again alone, but only if it was short of processor time. A
     * source can make it wait for ever, and must not get the whole machine by that. */
    bool starved =
        result.wall_exceeded && !result.cpu_exceeded && result.starved_us > result.wall_us / 10;
    bool troubled =
        ended_by_itself(&result) && !succeeded(&result) && step_log_has(log, host_troubles);
    if (starved || troubled) {
        sandbox_result_free(&result);
        buffer_truncate(log, 0);
        if (!run_once(step, starved, &result, log, err))
            return STEP_FAILED;
    }
    if (result.wall_exceeded && !result.cpu_exceeded && result.starved_us > result.wall_us / 2) {
        error_format(err, FAULT_JUDGE, 0,
                     "the machine is too busy: the compiler waited for a core "
                     "most of the time, even when it ran alone");
        return STEP_FAILED;
    }
    if (result.end == SANDBOX_FORBIDDEN) {
        error_format(err, FAULT_JUDGE, 0, "the sandbox stopped the compiler: %s", result.detail);
        return STEP_FAILED;
    }
    return succeeded(&result) ? STEP_DONE : explain_failure(step, &result, log);
}

bool step_log_has(const struct buffer *log, const char *const *texts)
{
    for (; texts && *texts; texts++)
        if (memmem(buffer_text(log), log->size, *texts, strlen(*texts)))
            return true;
    return false;
}
