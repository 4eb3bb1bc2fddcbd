#include "language/build/compile.h"

#include "base/files/file.h"
#include "base/system/host.h"
#include "language/build/compile_args.h"
#include "language/build/prepared.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define TRUST_US (10 * 1000000LL)

enum build_outcome compile_layout(const struct compilation *compilation, struct layout *layout,
                                  struct buffer *output, struct error *err)
{
    const struct recipe *recipe = compilation->language->recipe;
    AUTO_BINDINGS struct bindings changes = {0};
    bindings_copy(&changes, &compilation->toolchain->bindings);
    for (size_t i = 0; i < recipe->fallback_count; i++)
        if (compilation->fallbacks & (1U << i))
            bindings_apply(&changes, &recipe->fallbacks[i].settings);
    compile_args_replace(recipe, compilation->request->extras.args, &changes);
    return layout_make(layout, compilation->request, compilation->language, &changes, output, err);
}

/* Whatever the umask, all may read it, since a cell may run under another id. */
static bool write_file(const char *root, const struct source_file *file, struct error *err)
{
    AUTO_FREE char *path = xasprintf("%s/%s", root, file->name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if ((mkdir(path, 0755) != 0 && errno != EEXIST) || chmod(path, 0755) != 0)
            return error_errno(err, FAULT_JUDGE, "cannot make %s", path);
        *slash = '/';
    }
    mode_t mode = file->executable ? 0755 : 0644;
    if (!file_write(path, file->data, file->size, mode, err))
        return false;
    if (chmod(path, mode) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot write %s", path);
    return true;
}

/* A request's arguments may change the meaning of what a source starts with. */
static bool may_use_prepared(const struct compilation *compilation, const struct layout *layout)
{
    const struct preparation *preparation = &compilation->language->recipe->preparation;
    if (!compilation->request->extras.args)
        return !compilation->request->makefile;
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_copy(&bindings, &layout->bindings);
    bindings_apply(&bindings, &preparation->settings);
    return !preparation->starts && compile_args_have_place(&bindings);
}

static enum step_outcome run_compiler(struct compilation *compilation, struct layout *layout,
                                      const char *destination, struct buffer *log,
                                      struct error *err)
{
    const struct recipe *recipe = compilation->language->recipe;
    struct step step = {
        .recipe = recipe,
        .toolchain = compilation->toolchain,
        .bindings = &layout->bindings,
        .command = (const char *const[]){"{compile}", NULL},
        .args = compilation->request->extras.args,
        .files = &layout->files,
        .output = recipe->output,
        .destination = destination,
        .time_ms = compilation->request->time_ms,
        .memory_bytes = compilation->request->memory_bytes,
        .spent_ms = &compilation->spent_ms,
    };
    SCOPED(cache_close) struct cache_entry prepared = {0};
    if (may_use_prepared(compilation, layout) &&
        prepared_open(recipe, compilation->toolchain, layout, compilation->request->skip_preparing,
                      &prepared)) {
        AUTO_BINDINGS struct bindings bindings = {0};
        bindings_copy(&bindings, &layout->bindings);
        bindings_apply(&bindings, &recipe->preparation.settings);
        struct step quick = step;
        quick.bindings = &bindings;
        quick.prepared_dir = prepared.path;
        enum step_outcome outcome = step_run(&quick, log, err);
        if (outcome != STEP_FAILED && !cache_intact(&prepared)) {
            error_format(err, FAULT_JUDGE, 0, "%s was damaged while the compiler read it",
                         prepared.path);
            return STEP_FAILED;
        }
        if (outcome == STEP_DONE || outcome == STEP_FAILED ||
            !step_log_has(log, recipe->preparation.doubts))
            return outcome;
        buffer_truncate(log, 0);
    }
    return step_run(&step, log, err);
}

static enum step_outcome attempt(struct compilation *compilation, const char *destination,
                                 struct buffer *log, struct error *err)
{
    SCOPED(layout_free) struct layout layout = {0};
    enum build_outcome laid = compile_layout(compilation, &layout, log, err);
    if (laid != BUILD_OK)
        return laid == BUILD_REJECTED ? STEP_REFUSED : STEP_FAILED;
    if (compilation->request->extras.args && !compile_args_have_place(&layout.bindings)) {
        buffer_printf(log, "%s takes no arguments for a compiler\n", compilation->language->name);
        return STEP_DOUBTFUL;
    }
    AUTO_STRLIST struct strlist command = {0};
    bindings_get(&layout.bindings, "compile", &command);
    if (command.count > 0)
        return run_compiler(compilation, &layout, destination, log, err);
    for (size_t i = 0; destination && i < layout.files.count; i++)
        if (!write_file(destination, &layout.files.files[i], err))
            return STEP_FAILED;
    return STEP_DONE;
}

static size_t count_errors(const struct buffer *log)
{
    size_t count = 0;
    for (const char *at = buffer_text(log); (at = strcasestr(at, "error")); at++)
        count++;
    return count;
}

/* Puts in force the first fallback that fits the log and has not been tried. NULL if there is none,
 * or if the time for compiling is spent, since a source could trigger every fallback in turn. */
static const struct fallback *fall_back(struct compilation *compilation, const struct buffer *log)
{
    const struct recipe *recipe = compilation->language->recipe;
    int64_t time_ms = compilation->request->time_ms;
    if (compilation->request->makefile)
        return NULL; /* it has its own flags */
    if (compilation->spent_ms >= (time_ms > 0 ? time_ms : STEP_DEFAULT_TIME_MS))
        return NULL;
    for (size_t i = 0; i < recipe->fallback_count; i++) {
        const struct fallback *fallback = &recipe->fallbacks[i];
        if (compile_args_overrule(recipe, compilation->request->extras.args, fallback))
            continue;
        if (!(compilation->fallbacks & (1U << i)) &&
            (!fallback->when || step_log_has(log, fallback->when))) {
            compilation->fallbacks |= 1U << i;
            return fallback;
        }
    }
    return NULL;
}

/* Whether the latest attempt's log is the one to show. If every attempt fails, the one with the
 * fewest errors is nearest to what the author meant. `fallback` is NULL for the first attempt. */
static bool replaces_log(const struct fallback *fallback, enum step_outcome outcome,
                         const struct buffer *latest, const struct buffer *log)
{
    if (!fallback || fallback->supersedes || outcome == STEP_DONE)
        return true;
    return outcome == STEP_REFUSED && count_errors(latest) < count_errors(log);
}

/* `how` is the note of the fallback under which the log was written, or NULL. */
static void add_note(const struct language *language, enum step_outcome outcome, const char *how,
                     struct buffer *log)
{
    bool as_version = language->recipe != language->row->recipe;
    if (!how)
        return;
    if (outcome == STEP_DONE)
        buffer_printf(log, "note: this does not compile %s%s, and was built %s\n",
                      as_version ? "as " : "the usual way", as_version ? language->name : "", how);
    else if (as_version)
        buffer_printf(log, "note: these messages are from building it %s\n", how);
}

static enum step_outcome try_all(struct compilation *compilation, const char *destination,
                                 struct buffer *log, struct error *err)
{
    struct compilation current = *compilation;
    const struct fallback *fallback = NULL;
    const char *note = NULL, *note_of_log = NULL;
    enum step_outcome outcome;
    for (;;) {
        AUTO_BUFFER struct buffer latest = {0};
        outcome = attempt(&current, destination, &latest, err);
        if (replaces_log(fallback, outcome, &latest, log)) {
            compilation->fallbacks = current.fallbacks;
            note_of_log = note;
            buffer_truncate(log, 0);
            buffer_append(log, buffer_text(&latest), latest.size);
        }
        if (outcome != STEP_REFUSED)
            break;
        fallback = fall_back(&current, &latest);
        if (!fallback)
            break;
        if (fallback->note)
            note = fallback->note;
    }
    add_note(compilation->language, outcome, note_of_log, log);
    return outcome;
}

/* A compiler that lacks its linker or libraries rejects everything, which is no fault of the
 * source. */
static bool builds_sample(const struct compilation *compilation, struct error *err)
{
    const struct language *language = compilation->language;
    if (!language->hello || !language->recipe->toolchain.commands)
        return true;
    SCOPED(source_free) struct source source = {0};
    source_add(&source, "sample", language->hello, strlen(language->hello));
    struct build_request request = {.source = &source};
    struct compilation control = {&request, language, compilation->toolchain};
    AUTO_BUFFER struct buffer log = {0};
    enum step_outcome outcome = try_all(&control, NULL, &log, err);
    if (outcome == STEP_REFUSED || outcome == STEP_DOUBTFUL)
        return error_set(err, FAULT_JUDGE, "%s cannot build even a sample %s program: %.600s",
                         compilation->toolchain->info.path, language->name, buffer_text(&log));
    return outcome == STEP_DONE;
}

enum step_outcome compile_run(struct compilation *compilation, const char *destination,
                              struct buffer *log, struct error *err)
{
    enum step_outcome outcome = try_all(compilation, destination, log, err);
    if (outcome == STEP_FAILED)
        return outcome;
    /* A rejection stands only if the toolchain works. Building a sample to prove that is skipped if
     * it built something in the last few seconds, as it has when a whole class is graded. */
    _Atomic int64_t *trusted_until_us = compilation->toolchain->trusted_until_us;
    if (outcome == STEP_REFUSED && host_now_us() < *trusted_until_us)
        return outcome;
    if (outcome != STEP_DONE && !builds_sample(compilation, err))
        return STEP_FAILED;
    *trusted_until_us = host_now_us() + TRUST_US;
    return outcome;
}
