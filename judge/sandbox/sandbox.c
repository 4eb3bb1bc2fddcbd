/* The judge's side of a cell. The work is done by a separate executable, judge-cell (cell/main.c),
 * because a small single-threaded process can enter namespaces and fork cheaply, and a program that
 * it starts inherits none of the judge's memory. This file turns requests into its orders and its
 * reports into results. */
#include "sandbox/sandbox.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "sandbox/await.h"
#include "sandbox/filter.h"
#include "sandbox/helper.h"
#include "sandbox/isolation.h"
#include "sandbox/leftovers.h"
#include "sandbox/streams.h"
#include "sandbox/view.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct sandbox {
    struct isolation isolation;
    struct strlist setup;       /* the strings of its SETUP order */
    struct strlist environment; /* what every program starts with */
    char *work_dir;
    struct helper helper;
    bool filtered, allows_processes; /* a helper keeps the filter of its first run */
    struct buffer launched; /* what the helper's launcher was started for; empty if it has none */
    bool launch_failed;     /* then the cell's runs all start cold */

    /* Of the current or the last run. */
    struct sandbox_limits limits;
    int64_t copied_in_bytes;
    struct streams streams;
    int work_fd;
};

static void choose_paths(struct sandbox *cell)
{
    const char *cgroup = cell->isolation.cgroup;
    uint64_t random;
    randombytes_buf(&random, sizeof random);
    AUTO_FREE char *name = xasprintf(CELL_NAME_PREFIX "%016" PRIx64, random);
    const char *setting = getenv("TMPDIR");
    AUTO_FREE char *parent = setting ? realpath(setting, NULL) : NULL;
    if (!parent)
        parent = realpath("/tmp", NULL);
    if (cell->isolation.confinement == CONFINE_NAMESPACES)
        strlist_add(&cell->setup, "/tmp");
    else
        strlist_addf(&cell->setup, "%s/%s/tmp", parent ? parent : "/tmp", name);
    if (cgroup)
        strlist_addf(&cell->setup, "%s/%s", cgroup, name);
    else
        strlist_add(&cell->setup, "");

    const char *scratch = cell->setup.items[SETUP_SCRATCH];
    cell->work_dir = path_join(scratch, CELL_WORK_NAME);
    strlist_add(&cell->environment, "PATH=/usr/local/bin:/usr/bin:/bin");
    strlist_add(&cell->environment, "LANG=C.UTF-8");
    strlist_add(&cell->environment, "TZ=UTC");
    strlist_addf(&cell->environment, "HOME=%s", scratch);
    strlist_addf(&cell->environment, "TMPDIR=%s", scratch);
}

static bool describe_view(struct sandbox *cell, const struct sandbox_view *view, struct error *err)
{
    AUTO_FREE char *program_dir = view->program_dir ? realpath(view->program_dir, NULL) : NULL;
    if (view->program_dir && !program_dir)
        return error_errno(err, FAULT_JUDGE, "cannot find %s", view->program_dir);
    if (program_dir && cell->isolation.confinement == CONFINE_NAMESPACES)
        view_make_readable(program_dir);
    strlist_add(&cell->setup, program_dir ? program_dir : "");
    return view_entries(view->expose, &cell->setup, err);
}

struct sandbox *sandbox_open_with(const struct isolation *isolation,
                                  const struct sandbox_view *view, struct error *err)
{
    struct sandbox *cell = xcalloc(1, sizeof *cell);
    cell->isolation = *isolation;
    cell->streams = STREAMS_NONE;
    cell->work_fd = -1;
    choose_paths(cell);
    if (describe_view(cell, view, err) &&
        helper_start(&cell->helper, cell->isolation.confinement, &cell->setup, err))
        return cell;
    sandbox_close(cell);
    return NULL;
}

struct sandbox *sandbox_open(const struct sandbox_view *view, struct error *err)
{
    const struct isolation *isolation = isolation_chosen(err);
    return isolation ? sandbox_open_with(isolation, view, err) : NULL;
}

void sandbox_close(struct sandbox *cell)
{
    if (!cell)
        return;
    close_fd(&cell->work_fd);
    helper_stop(&cell->helper);
    streams_close(&cell->streams);
    buffer_free(&cell->launched);
    strlist_free(&cell->setup);
    strlist_free(&cell->environment);
    free(cell->work_dir);
    free(cell);
}

const char *sandbox_program_dir(const struct sandbox *cell)
{
    return cell->isolation.confinement == CONFINE_NAMESPACES ? CELL_PROGRAM_DIR
                                                             : cell->setup.items[SETUP_PROGRAM_DIR];
}

const char *sandbox_work_dir(const struct sandbox *cell)
{
    return cell->work_dir;
}

const char *sandbox_temp_dir(const struct sandbox *cell)
{
    return cell->setup.items[SETUP_SCRATCH];
}

/* There is one filter for runs that may start processes and one for those that may not. A filter
 * cannot be removed, so changing to the other takes a new helper. */
static bool send_filter(struct sandbox *cell, bool processes, struct error *err)
{
    if (cell->isolation.confinement == CONFINE_NOTHING)
        return true;
    if (cell->filtered && cell->allows_processes == processes)
        return true;
    if (cell->filtered) {
        helper_stop(&cell->helper);
        buffer_truncate(&cell->launched, 0);
        if (!helper_start(&cell->helper, cell->isolation.confinement, &cell->setup, err))
            return false;
    }
    cell->filtered = true;
    cell->allows_processes = processes;
    const struct buffer *program = filter_program(&cell->isolation, processes, err);
    struct order_header header = {.kind = ORDER_FILTER,
                                  .flags = cell->isolation.no_notify ? ORDER_NO_NOTIFY : 0};
    return program && helper_send(&cell->helper, header, program, NULL, 0, err);
}

static bool send_files(struct sandbox *cell, const struct sandbox_request *request,
                       struct error *err)
{
    cell->copied_in_bytes = 0;
    for (size_t i = 0; i < request->file_count; i++) {
        const struct sandbox_file *file = &request->files[i];
        AUTO_BUFFER struct buffer name = {0};
        helper_pack(&name, (const char *[]){file->name, NULL});
        bool is_folder = text_ends_with(file->name, "/");
        struct order_header header = {.kind = ORDER_FILE,
                                      .flags = file->executable ? ORDER_EXECUTABLE : 0};
        if (!helper_send(&cell->helper, header, &name, &file->fd, is_folder ? 0 : 1, err))
            return false;
        cell->copied_in_bytes += is_folder ? 0 : fd_size(file->fd);
    }
    return true;
}

static bool sets_variable(const char *const *env, const char *assignment)
{
    size_t length = strcspn(assignment, "=") + 1;
    for (; env && *env; env++)
        if (strncmp(*env, assignment, length) == 0)
            return true;
    return false;
}

static int64_t clamp_limit(int64_t limit)
{
    return MAX(0, MIN(limit, ORDER_MAX_LIMIT));
}

static struct order_header run_header(const struct sandbox_request *request)
{
    const struct sandbox_limits *limits = &request->limits;
    return (struct order_header){
        .kind = ORDER_RUN,
        .flags = (limits->processes ? ORDER_PROCESSES : 0) |
                 (request->ignore_sigpipe ? ORDER_IGNORE_SIGPIPE : 0) |
                 (request->keep_files ? ORDER_KEEP_FILES : 0) |
                 (request->keep_if_used ? ORDER_KEEP_IF_USED : 0) |
                 (request->stdout_fd < 0 ? ORDER_CAPTURES_STDOUT : 0) |
                 (request->merge_stderr ? 0 : ORDER_CAPTURES_STDERR),
        .limits = {clamp_limit(limits->cpu_ms), clamp_limit(limits->wall_ms),
                   clamp_limit(limits->memory_bytes), clamp_limit(limits->output_bytes),
                   clamp_limit(limits->file_bytes), MAX(limits->tasks, 1),
                   clamp_limit(limits->stack_bytes)},
    };
}

static void pack_environment(const struct sandbox *cell, const struct sandbox_request *request,
                             struct buffer *payload)
{
    for (size_t i = 0; i < cell->environment.count; i++)
        if (!sets_variable(request->env, cell->environment.items[i]))
            helper_pack(payload, (const char *[]){cell->environment.items[i], NULL});
    helper_pack(payload, request->env);
}

static bool launch_failed(const struct report *report, const struct streams *streams,
                          struct error *why)
{
    AUTO_BUFFER struct buffer errors = {0};
    const char *said = fd_read_at(streams->errors, 0, 200, &errors) ? buffer_text(&errors) : "";
    return error_set(why, FAULT_JUDGE, "the launcher failed: %.100s%s%.*s", report->step,
                     *said ? ": " : "", (int)strcspn(said, "\n"), said);
}

/* This comes before the run's files and input are sent, so the launcher never sees them. */
static bool send_launch(struct sandbox *cell, const struct sandbox_request *request,
                        const struct buffer *payload, struct error *why)
{
    const struct sandbox_launcher *launcher = request->launcher;
    AUTO_CLOSE int script = fd_from_memory(launcher->text, strlen(launcher->text));
    if (script < 0)
        return error_errno(why, FAULT_JUDGE, "cannot copy the launcher");
    struct sandbox_request files = {.files = &(struct sandbox_file){launcher->file, script},
                                    .file_count = 1};
    struct order_header header = run_header(request);
    header.kind = ORDER_LAUNCH;
    header.argument_count = (uint32_t)request->command_count;
    SCOPED(streams_close) struct streams streams = STREAMS_NONE;
    int fds[3];
    struct report report;
    if (!streams_open_stand_ins(&streams, request, fds, why) || !send_files(cell, &files, why))
        return false;
    if (!helper_send(&cell->helper, header, payload, fds, COUNT_OF(fds), why) ||
        !helper_receive(&cell->helper, REPORT_READY, &report, NULL, why))
        return false;
    if (report.step[0])
        return launch_failed(&report, &streams, why);
    if (!streams_are_empty(&streams))
        return error_set(why, FAULT_JUDGE, "the interpreter prints something as it starts");
    return true;
}

bool sandbox_launch(struct sandbox *cell, const struct sandbox_request *request, struct error *why)
{
    int kinds = streams_kinds(request);
    if (!isolation_allows_launchers(&cell->isolation, why))
        return false;
    if (cell->launch_failed || kinds < 0)
        return error_set(why, FAULT_JUDGE, "no launcher serves this run");
    if (!send_filter(cell, request->limits.processes, why))
        return false;
    AUTO_BUFFER struct buffer payload = {0}, purpose = {0};
    for (size_t i = 0; i < request->command_count; i++)
        helper_pack(&payload, (const char *[]){request->argv[i], NULL});
    pack_environment(cell, request, &payload);
    buffer_printf(&payload, "%s=%s%c", request->launcher->variable, cell->work_dir, '\0');
    /* All that an interpreter can find out while it starts. */
    buffer_printf(&purpose, "%d %d %" PRId64 " %" PRId64 " %zu ", kinds, request->ignore_sigpipe,
                  request->limits.memory_bytes, request->limits.stack_bytes,
                  request->command_count);
    buffer_append(&purpose, payload.data, payload.size);
    if (purpose.size == cell->launched.size &&
        memcmp(purpose.data, cell->launched.data, purpose.size) == 0)
        return true;
    cell->launch_failed = !send_launch(cell, request, &payload, why);
    buffer_truncate(&cell->launched, 0);
    buffer_append(&cell->launched, purpose.data, purpose.size);
    return !cell->launch_failed;
}

bool sandbox_start(struct sandbox *cell, const struct sandbox_request *request, struct error *err)
{
    struct order_header header = run_header(request);
    AUTO_BUFFER struct buffer payload = {0};
    header.argument_count = (uint32_t)helper_pack(&payload, request->argv);
    pack_environment(cell, request, &payload);

    int program_fds[3];
    cell->limits = request->limits;
    close_fd(&cell->work_fd);
    streams_close(&cell->streams);
    if (!send_filter(cell, request->limits.processes, err))
        return false;
    struct error ignored;
    if (request->launcher && !request->cold && sandbox_launch(cell, request, &ignored)) {
        header.flags |= ORDER_WARM;
        header.command_count = (uint32_t)request->command_count;
    }
    if (!send_files(cell, request, err))
        return false;
    if (!streams_open(&cell->streams, request, program_fds, err))
        return false;
    return helper_send(&cell->helper, header, &payload, program_fds, COUNT_OF(program_fds), err);
}

static enum sandbox_end end_of(const struct report *report)
{
    if (report->flags & RAN_FORBIDDEN)
        return SANDBOX_FORBIDDEN;
    if (report->flags & RAN_STOPPED)
        return report->flags & RAN_CANCELLED ? SANDBOX_CANCELLED : SANDBOX_STOPPED;
    if (report->error)
        return report->refused_bytes ? SANDBOX_STOPPED : SANDBOX_NOT_RUN;
    return WIFSIGNALED(report->wait_status) ? SANDBOX_SIGNALED : SANDBOX_EXITED;
}

static void explain(const struct sandbox *cell, const struct report *report, char *text,
                    size_t size)
{
    if (report->flags & RAN_REFUSED_PROCESS && report->wait_status != 0)
        snprintf(text, size, "it tried to start a process, which is not allowed");
    else if (report->flags & RAN_FORBIDDEN)
        filter_describe(report->forbidden_arch, report->forbidden_call, text, size);
    else if (report->refused_bytes)
        snprintf(text, size, "it asked for %s at once", units_size(report->refused_bytes).text);
    else if (report->flags & RAN_OVER_TASKS)
        snprintf(text, size, "it needed more than %d threads%s", MAX(cell->limits.tasks, 1),
                 cell->limits.processes ? " and processes" : "");
}

static struct sandbox_result result_of(const struct sandbox *cell, const struct report *report)
{
    enum sandbox_end end = end_of(report);
    struct sandbox_result result = {
        .end = end,
        .exit_code = end == SANDBOX_EXITED ? WEXITSTATUS(report->wait_status) : 0,
        .signal = end == SANDBOX_SIGNALED ? WTERMSIG(report->wait_status) : 0,
        .exec_errno = end == SANDBOX_NOT_RUN ? report->error : 0,
        .cpu_exceeded = report->flags & RAN_OVER_CPU,
        .wall_exceeded = report->flags & RAN_OVER_WALL,
        .memory_exceeded = report->flags & RAN_OVER_MEMORY,
        .output_exceeded = report->flags & RAN_OVER_OUTPUT,
        .files_exceeded = report->flags & RAN_OVER_FILES,
        .tasks_exceeded = report->flags & RAN_OVER_TASKS,
        .awaited_input = report->flags & RAN_AWAITING_INPUT,
        .cpu_us = report->cpu_us,
        .wall_us = report->wall_us,
        .starved_us = report->starved_us,
        .asleep_us = report->asleep_us,
        .memory_kib = report->memory_bytes / KIB,
        .stdout_fd = -1,
    };
    explain(cell, report, result.detail, sizeof result.detail);
    return result;
}

/* False if it was the host, and not the program, that made the run fail. */
static bool check_not_host_fault(const struct report *report, struct error *err)
{
    if (report->flags & RAN_KILLED_FROM_OUTSIDE)
        return error_set(err, FAULT_JUDGE,
                         "the program was killed from outside the sandbox, by SIG%s",
                         sigabbrev_np(WTERMSIG(report->wait_status)));
    errno = report->refused_bytes ? 0 : report->error;
    if (errno == EACCES)
        return error_errno(err, FAULT_JUDGE,
                           "the sandbox cannot execute the program; it may be closed to other "
                           "users, or on a file system mounted noexec");
    if (errno == ENOMEM || errno == EAGAIN || errno == ENFILE || errno == EIO || errno == ETXTBSY)
        return error_errno(err, FAULT_JUDGE, "the sandbox cannot execute the program");
    return true;
}

bool sandbox_wait(struct sandbox *cell, struct sandbox_result *result, struct error *err)
{
    struct report report;
    *result = (struct sandbox_result){.stdout_fd = -1};
    close_fd(&cell->streams.input); /* freeing it here overlaps with the run */
    sandbox_await(&cell, 1, &(struct pollfd){cell->helper.socket, POLLIN}, 1);
    if (!helper_receive(&cell->helper, REPORT_RAN, &report, &cell->work_fd, err))
        return false;
    if (report.flags & RAN_LAUNCHER_GONE)
        buffer_truncate(&cell->launched, 0);
    if (!check_not_host_fault(&report, err))
        return false;
    *result = result_of(cell, &report);
    bool collected = streams_collect(&cell->streams, cell->limits.output_bytes, result, err);
    streams_close(&cell->streams);
    if (!collected)
        sandbox_result_free(result);
    return collected;
}

bool sandbox_run(struct sandbox *cell, const struct sandbox_request *request,
                 struct sandbox_result *result, struct error *err)
{
    *result = (struct sandbox_result){.stdout_fd = -1};
    return sandbox_start(cell, request, err) && sandbox_wait(cell, result, err);
}

void sandbox_result_free(struct sandbox_result *result)
{
    close_fd(&result->stdout_fd);
    buffer_free(&result->stderr_text);
}

int sandbox_poll_fd(const struct sandbox *cell)
{
    return cell->helper.socket;
}

bool sandbox_asleep(struct sandbox *cell)
{
    return helper_ask_asleep(&cell->helper);
}

void sandbox_cancel(struct sandbox *cell)
{
    helper_send_cancel(&cell->helper);
}

void sandbox_list_files(struct sandbox *cell, struct strlist *names)
{
    leftovers_list(cell->work_fd, names);
}

int sandbox_open_file(struct sandbox *cell, const char *name)
{
    return leftovers_open(cell->work_fd, name, S_IFREG);
}

bool sandbox_copy_out(struct sandbox *cell, const char *name, const char *host_dir,
                      struct error *err)
{
    return leftovers_copy(cell->work_fd, name, host_dir,
                          cell->copied_in_bytes + clamp_limit(cell->limits.file_bytes), err);
}
