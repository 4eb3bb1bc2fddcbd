#include "grade/run/outcome.h"

#include "base/text/units.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    int signal;
    const char *name, *cause;
} signals[] = {
    {SIGSEGV, "SIGSEGV", "invalid memory access, such as an index out of range or a null pointer"},
    {SIGABRT, "SIGABRT", "aborted by a failed assertion, an uncaught exception or a damaged heap"},
    {SIGFPE, "SIGFPE", "integer division by zero, or one that overflows"},
    {SIGBUS, "SIGBUS", "access to memory that is misaligned or not there"},
    {SIGILL, "SIGILL", "illegal instruction, such as the end of a function that lacks its return"},
    {SIGTRAP, "SIGTRAP", "a trap that the compiler put in for undefined behaviour"},
    {SIGPIPE, "SIGPIPE", "wrote to a closed pipe"},
    {SIGKILL, "SIGKILL", "sent by the program itself"},
    {SIGTERM, "SIGTERM", "sent by the program itself"},
    {SIGALRM, "SIGALRM", "its own alarm rang"},
    {SIGSYS, "SIGSYS", "a forbidden system call"},
};

static char *explain_signal(int signal)
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i].signal == signal)
            return xasprintf("killed by %s: %s", signals[i].name, signals[i].cause);
    return xasprintf("killed by signal %d", signal);
}

static bool broke_a_limit(const struct sandbox_result *run)
{
    return run->cpu_exceeded || run->wall_exceeded || run->memory_exceeded ||
           run->output_exceeded || run->files_exceeded || run->tasks_exceeded;
}

/* Past a limit, it is chance whether the program ends by itself before it is stopped. */
static enum sandbox_end reported_end(const struct sandbox_result *run)
{
    return broke_a_limit(run) ? SANDBOX_STOPPED : run->end;
}

static char *explain_end(const struct sandbox_result *run)
{
    switch (reported_end(run)) {
    case SANDBOX_EXITED:
        return xasprintf("exited with code %d", run->exit_code);
    case SANDBOX_SIGNALED:
        return explain_signal(run->signal);
    case SANDBOX_NOT_RUN:
        return xasprintf("cannot be executed: %s", strerror(run->exec_errno));
    case SANDBOX_FORBIDDEN:
        return xstrdup("made a forbidden system call");
    default:
        return xstrdup("stopped by the sandbox");
    }
}

static char *explain_crash(const struct sandbox_result *run)
{
    AUTO_FREE char *how = explain_end(run);
    struct buffer text = {0};
    buffer_puts(&text, how);
    if (run->detail[0])
        buffer_printf(&text, "%s%s", strchr(how, ':') ? "; " : ": ", run->detail);
    return buffer_take(&text);
}

bool outcome_is_exit(const struct sandbox_result *run)
{
    return reported_end(run) == SANDBOX_EXITED;
}

struct program_end outcome_end(const struct sandbox_result *run)
{
    if (outcome_is_exit(run))
        return (struct program_end){.exited = true, .exit_code = run->exit_code};
    return (struct program_end){.signal = reported_end(run) == SANDBOX_SIGNALED ? run->signal : 0};
}

bool outcome_was_idle(const struct sandbox_result *run, const struct sandbox_limits *limits)
{
    if (!run->wall_exceeded || run->cpu_exceeded)
        return false;
    return run->asleep_us / 1000 >= limits->wall_ms / 2;
}

static char *explain_wall_timeout(const struct sandbox_result *run,
                                  const struct sandbox_limits *limits)
{
    AUTO_FREE char *used =
        xasprintf("used %s of CPU time in %s", units_duration(run->cpu_us / 1000).text,
                  units_duration(run->wall_us / 1000).text);
    if (outcome_was_idle(run, limits))
        return xasprintf("idle: %s; it sleeps or waits for input", used);
    return xasprintf("ran out of wall time: %s", used);
}

static char *explain_memory(const struct language *language, const struct sandbox_result *run,
                            const struct sandbox_limits *limits)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s more than %s of memory",
                  run->memory_kib * KIB >= limits->memory_bytes ? "used" : "needed",
                  units_size(limits->memory_bytes).text);
    if (run->detail[0])
        buffer_printf(&text, ": %s", run->detail);
    /* An allowance is at least twice the floor, so only a limit without one gets here. */
    if (limits->memory_bytes < language->memory_floor_bytes * 3 / 2)
        buffer_printf(&text,
                      "; even the smallest %s program takes about %s, and this limit makes "
                      "no allowance for that",
                      language->name, units_size(language->memory_floor_bytes).text);
    return buffer_take(&text);
}

/* Memory and output come first: a program that runs into either often goes on to crash or stall,
 * and the first cause is the useful one. */
enum verdict outcome_of(const struct program *program, const struct sandbox_result *run,
                        const struct sandbox_limits *limits, char **message)
{
    if (outcome_is_exit(run) && run->exit_code == 0)
        return VERDICT_AC;
    if (run->memory_exceeded || (!broke_a_limit(run) && program_ran_out_of_memory(program, run))) {
        *message = explain_memory(program_language(program), run, limits);
        return VERDICT_MLE;
    }
    if (run->output_exceeded) {
        *message = xasprintf("printed more than %s%s%s", units_size(limits->output_bytes).text,
                             run->detail[0] ? ": " : "", run->detail);
        return VERDICT_OLE;
    }
    if (run->files_exceeded) {
        *message = xasprintf("wrote more than %s to files, or made too many",
                             units_size(limits->file_bytes).text);
        return VERDICT_OLE;
    }
    if (run->cpu_exceeded) {
        *message = xasprintf("used more than %s of CPU time", units_duration(limits->cpu_ms).text);
        return VERDICT_TLE;
    }
    if (run->wall_exceeded) {
        *message = explain_wall_timeout(run, limits);
        return VERDICT_TLE;
    }
    *message = explain_crash(run);
    return VERDICT_RE;
}

enum verdict outcome_expecting(int exit_code, const struct program *program,
                               const struct sandbox_result *run,
                               const struct sandbox_limits *limits, char **message)
{
    enum verdict verdict = outcome_of(program, run, limits, message);
    /* A runtime that runs out of memory exits too, and perhaps with the code that is expected. */
    if (exit_code == 0 || !outcome_is_exit(run) || verdict == VERDICT_MLE)
        return verdict;
    free(TAKE(*message));
    if (run->exit_code == exit_code)
        return VERDICT_AC;
    *message = xasprintf("exited with code %d, not %d", run->exit_code, exit_code);
    return run->exit_code == 0 ? VERDICT_WA : VERDICT_RE;
}

enum run_limit outcome_limit(enum verdict verdict, const struct sandbox_result *run)
{
    switch (verdict) {
    case VERDICT_MLE:
        return LIMIT_MEMORY;
    case VERDICT_OLE:
        return run->files_exceeded && !run->output_exceeded ? LIMIT_FILES : LIMIT_OUTPUT;
    case VERDICT_TLE:
        return run->cpu_exceeded ? LIMIT_TIME : LIMIT_WALL;
    case VERDICT_RE:
        return run->tasks_exceeded ? LIMIT_THREADS : LIMIT_NONE;
    default:
        return LIMIT_NONE;
    }
}
