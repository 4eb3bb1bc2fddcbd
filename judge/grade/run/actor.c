#include "grade/run/actor.h"

#include "base/files/file.h"
#include "grade/grader.h"
#include "grade/protocols/protocol.h"
#include "grade/run/evidence.h"
#include "grade/run/outcome.h"
#include "sandbox/timing_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A problem may have dozens of generators; each open cell costs a process and its namespaces. */
enum { MAX_OPEN_HELPERS = 8, MAX_TREE_FILES = 200 };

struct trial *trial_new(struct grader *grader, const struct program *submission)
{
    struct trial *trial = xcalloc(1, sizeof *trial);
    *trial = (struct trial){.grader = grader,
                            .problem = grader->problem,
                            .submission = {.role = "submission", .program = submission}};
    return trial;
}

void trial_free(struct trial *trial)
{
    if (!trial)
        return;
    sandbox_close(trial->submission.cell);
    trial_free(trial->sanitized);
    struct actor *actor, *next;
    LIST_FOREACH_SAFE (actor, &trial->helpers, link, next) {
        sandbox_close(actor->cell);
        free(actor);
    }
    free(trial);
}

void trial_release(struct trial **trial)
{
    trial_free(TAKE(*trial));
}

struct actor *trial_actor(struct trial *trial, const struct problem_program *spec, const char *role,
                          struct error *err)
{
    struct actor *actor;
    LIST_FOREACH (actor, &trial->helpers, link)
        if (actor->spec == spec)
            break;
    if (actor) {
        LIST_REMOVE(actor, link);
    } else {
        const struct program *program = grader_program(trial->grader, spec, role, err);
        if (!program)
            return NULL;
        actor = xcalloc(1, sizeof *actor);
        *actor = (struct actor){.spec = spec, .role = role, .program = program};
    }
    LIST_INSERT_HEAD(&trial->helpers, actor, link);

    int position = 0;
    struct actor *other;
    LIST_FOREACH (other, &trial->helpers, link)
        if (++position > MAX_OPEN_HELPERS)
            sandbox_close(TAKE(other->cell));
    return actor;
}

struct sandbox_limits trial_helper_limits(const struct trial *trial)
{
    const struct problem_limits *limits = &trial->problem->limits;
    int64_t time_ms = MAX(limits->helper_time_ms, limits->time_ms);
    return (struct sandbox_limits){
        .cpu_ms = time_ms,
        .wall_ms = time_ms + 1000,
        .memory_bytes = MAX(limits->helper_memory_bytes, limits->memory_bytes),
        .output_bytes = MAX(limits->output_bytes, 256 * MIB),
        .file_bytes = MAX(limits->file_bytes, 256 * MIB),
        .tasks = MAX(limits->threads, 64),
        .processes = true, /* a `run` script needs them */
    };
}

static bool cell_failed(struct actor *actor, struct error *err)
{
    sandbox_close(TAKE(actor->cell));
    err->fault = FAULT_JUDGE;
    if (actor->spec)
        error_prepend(err, "the %s %s", actor->role, path_basename(actor->spec->path));
    return false;
}

bool actor_start(struct actor *actor, const struct sandbox_request *request, struct error *err)
{
    if (!actor->cell)
        actor->cell = program_open_cell(actor->program, err);
    if (!actor->cell)
        return cell_failed(actor, err);
    if (!program_start(actor->program, actor->cell, request, err))
        return cell_failed(actor, err);
    return true;
}

bool actor_wait(struct actor *actor, struct sandbox_result *run, struct error *err)
{
    if (sandbox_wait(actor->cell, run, err)) {
        program_restore_names(actor->program, &run->stderr_text);
        return true;
    }
    *run = (struct sandbox_result){.stdout_fd = -1};
    return cell_failed(actor, err);
}

bool actor_run(struct actor *actor, const struct sandbox_request *request,
               struct sandbox_result *run, struct error *err)
{
    timing_lock_acquire(false);
    bool ran = actor_start(actor, request, err);
    if (ran)
        ran = actor_wait(actor, run, err);
    timing_lock_release();
    return ran;
}

bool actor_failed(const struct actor *actor, const struct sandbox_result *run,
                  const struct sandbox_limits *limits, struct error *err)
{
    return actor_failed_expecting(0, actor, run, limits, err);
}

bool actor_failed_expecting(int exit_code, const struct actor *actor,
                            const struct sandbox_result *run, const struct sandbox_limits *limits,
                            struct error *err)
{
    AUTO_FREE char *how = NULL;
    AUTO_FREE char *log = excerpt_of_log(run->stderr_text.data, run->stderr_text.size);
    outcome_expecting(exit_code, actor->program, run, limits, &how);
    AUTO_BUFFER struct buffer cause = {0};
    buffer_puts(&cause, how ? how : "exited with code 0");
    const char *expected_codes = protocol_of(actor->spec)->expected_codes;
    if (expected_codes && outcome_is_exit(run))
        buffer_printf(&cause, ", not %s", expected_codes);
    if (log)
        buffer_printf(&cause, "\n%s", log);
    return error_set(err, FAULT_JUDGE, "the %s %s failed: %s", actor->role,
                     path_basename(actor->spec->path), buffer_text(&cause));
}

bool actor_read_file(struct actor *actor, const char *name, struct buffer *text)
{
    AUTO_CLOSE int fd = sandbox_open_file(actor->cell, name);
    return fd >= 0 && fd_read_at(fd, 0, 64 * KIB, text);
}

void file_set_add(struct file_set *set, const char *name, int fd)
{
    *ARRAY_PUSH(set->files, set->count) = (struct sandbox_file){
        .name = xstrdup(name), .fd = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 3)};
}

static bool file_set_clashes(const struct file_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++) {
        const char *other = set->files[i].name;
        if (path_is_within(other, name) || (set->files[i].fd >= 0 && path_is_within(name, other)))
            return true;
    }
    return false;
}

bool file_set_add_source(struct file_set *set, const struct source *source, struct error *err)
{
    for (size_t i = 0; i < source->count; i++) {
        if (file_set_clashes(set, source->files[i].name))
            continue;
        AUTO_CLOSE int fd = fd_from_memory(source->files[i].data, source->files[i].size);
        if (fd < 0)
            return error_errno(err, FAULT_JUDGE, "cannot hold the file %s", source->files[i].name);
        file_set_add(set, source->files[i].name, fd);
        set->files[set->count - 1].executable = source->files[i].executable;
    }
    return true;
}

bool file_set_add_tree(struct file_set *set, const char *prefix, const char *dir, struct error *err)
{
    AUTO_STRLIST struct strlist names = {0};
    if (!dir_list(dir, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (set->count >= MAX_TREE_FILES)
            return error_set(err, FAULT_JUDGE, "%s: holds more than %d files", dir, MAX_TREE_FILES);
        AUTO_FREE char *path = path_join(dir, names.items[i]);
        bool is_folder = file_is_directory(path);
        AUTO_FREE char *name = xasprintf("%s%s%s", prefix, names.items[i], is_folder ? "/" : "");
        AUTO_CLOSE int fd = is_folder ? -1 : file_open(path, err);
        if (!is_folder && fd < 0)
            return false;
        file_set_add(set, name, fd);
        if (is_folder && !file_set_add_tree(set, name, path, err))
            return false;
    }
    return true;
}

void file_set_free(struct file_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free((char *)set->files[i].name);
        close_fd(&set->files[i].fd);
    }
    free(set->files);
    *set = (struct file_set){0};
}
