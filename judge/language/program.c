/* A cache entry holds `outcome` (built or rejected, and the fallbacks in force), `log`, and the
 * folder `program` that cells see. */
#include "language/program.h"

#include "base/files/cache.h"
#include "base/files/file.h"
#include "base/text/text.h"
#include "language/build/compile.h"
#include "language/build/compile_args.h"
#include "language/build/prepared.h"
#include "language/launcher.h"
#include "language/source/executable.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

#define MAX_STACK_BYTES GIB         /* the most that the JVM takes */
#define MIN_STACK_BYTES (256 * KIB) /* and about the least */
#define SANITIZED_STDERR_BYTES MIB  /* a report may come amid what the program prints there */
#define MIN_HEAP_BYTES (8 * MIB)

struct program {
    const struct language *language;
    const struct toolchain *toolchain;
    struct layout layout; /* without its files, once built */
    struct digest digest;
    struct cache_entry entry;
    struct cache_entry prepared; /* open if its runs use it */
    char *dir;
    struct source source;
    bool is_sanitized;
    struct program *sanitized;
};

/* Checks an executable or a script, which no compiler looks at. */
static enum build_outcome check_runnable(const struct program *program, struct buffer *output,
                                         struct error *err)
{
    const struct source_file *main = source_find(&program->layout.files, program->layout.main);
    if (!main || program->layout.scripted)
        return BUILD_OK;
    const char *objection = NULL;
    if (language_is_script(program->language)) {
        AUTO_FREE char *interpreter = executable_interpreter(main);
        if (interpreter && !executable_interpreter_exists(interpreter)) {
            error_format(
                err, FAULT_JUDGE, 0,
                "the script's interpreter %s is not installed in /usr/bin or /usr/local/bin",
                interpreter);
            return BUILD_FAILED;
        }
        objection = interpreter ? NULL : "a script must start with a #! line";
    } else if (language_is_binary(program->language)) {
        objection = executable_objection(main);
    }
    if (objection)
        buffer_printf(output, "%s: %s\n", main->name, objection);
    return objection ? BUILD_REJECTED : BUILD_OK;
}

static bool save_outcome(struct cache_entry *entry, bool built, uint32_t fallbacks,
                         const struct buffer *log, struct error *err)
{
    AUTO_FREE char *outcome_path = path_join(entry->path, "outcome");
    AUTO_FREE char *log_path = path_join(entry->path, "log");
    AUTO_FREE char *outcome = xasprintf("%c%" PRIu32, built ? '+' : '-', fallbacks);
    if (!file_write(outcome_path, outcome, strlen(outcome), 0644, err))
        return false;
    if (log->size != 0 && !file_write(log_path, log->data, log->size, 0644, err))
        return false;
    return cache_commit(entry, err);
}

static enum build_outcome load_outcome(const struct cache_entry *entry, uint32_t *fallbacks,
                                       struct buffer *log, struct error *err)
{
    AUTO_FREE char *outcome_path = path_join(entry->path, "outcome");
    AUTO_FREE char *log_path = path_join(entry->path, "log");
    AUTO_BUFFER struct buffer outcome = {0};
    bool readable = file_read(outcome_path, KIB, &outcome, err);
    if (readable && file_is_regular(log_path))
        readable = file_read(log_path, MIB, log, err);
    if (!readable) {
        err->fault = FAULT_JUDGE;
        return BUILD_FAILED;
    }
    const char *text = buffer_text(&outcome);
    const char *invalid = "no outcome";
    if (text[0] == '+' || text[0] == '-')
        *fallbacks = (uint32_t)strtonum(text + 1, 0, UINT32_MAX, &invalid);
    if (invalid) {
        error_format(err, FAULT_JUDGE, 0, "the cache is damaged: remove %s", entry->final_path);
        return BUILD_FAILED;
    }
    return text[0] == '+' ? BUILD_OK : BUILD_REJECTED;
}

static enum build_outcome build_afresh(struct program *program, struct compilation *compilation,
                                       struct buffer *log, struct error *err)
{
    AUTO_FREE char *dir = path_join(program->entry.path, "program");
    if (mkdir(dir, 0755) != 0 || chmod(dir, 0755) != 0) {
        error_format(err, FAULT_JUDGE, errno, "cannot make %s", dir);
        return BUILD_FAILED;
    }
    enum step_outcome outcome = compile_run(compilation, dir, log, err);
    if (outcome == STEP_FAILED)
        return BUILD_FAILED;
    AUTO_FREE char *run = path_join(dir, program->layout.main);
    if (outcome == STEP_DONE && program->layout.scripted && chmod(run, 0755) != 0) {
        buffer_puts(log, "the build script left no file named run\n");
        return BUILD_REJECTED;
    }
    /* These rejections are not cached: a missing header, library or tool may yet be installed. */
    static const char *const absences[] = {"No such file", "file not found", "cannot find -l",
                                           "Can't locate", NULL};
    bool may_lack_something = program->layout.scripted || step_log_has(log, absences);
    if (outcome == STEP_REFUSED && may_lack_something)
        return BUILD_REJECTED;
    if (outcome == STEP_DOUBTFUL)
        return BUILD_REJECTED;
    if (!save_outcome(&program->entry, outcome == STEP_DONE, compilation->fallbacks, log, err))
        return BUILD_FAILED;
    return outcome == STEP_DONE ? BUILD_OK : BUILD_REJECTED;
}

/* An argument such as -c, or a build script, may succeed without leaving anything to run. */
static bool can_start(const struct program *program)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    AUTO_STRLIST struct strlist argv = {0};
    bindings_copy(&bindings, &program->layout.bindings);
    bindings_set(&bindings, "program", program->dir);
    bindings_get(&bindings, "run", &argv);
    if (argv.count == 0 || !path_is_within(argv.items[0], program->dir))
        return true;
    struct stat status;
    return stat(argv.items[0], &status) == 0 && S_ISREG(status.st_mode) && status.st_mode & S_IXOTH;
}

static enum build_outcome build(struct program *program, const struct build_request *request,
                                struct buffer *log, struct error *err)
{
    struct compilation compilation = {request, program->language, program->toolchain};
    enum build_outcome outcome = compile_layout(&compilation, &program->layout, log, err);
    if (outcome == BUILD_OK)
        outcome = check_runnable(program, log, err);
    if (outcome != BUILD_OK)
        return outcome;

    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, program->toolchain->info.identity.hex);
    hash_number(&hash, request->time_ms);
    hash_number(&hash, request->memory_bytes);
    hash_number(&hash, request->sanitized);
    hash_vector(&hash, request->extras.args);
    layout_hash(&program->layout, program->language->recipe, &hash);
    program->digest = hash_finish(&hash);

    enum cache_state state = cache_open("programs", &program->digest, &program->entry, err);
    if (state == CACHE_FAILED)
        return BUILD_FAILED;
    if (state == CACHE_HIT)
        outcome = load_outcome(&program->entry, &compilation.fallbacks, log, err);
    else
        outcome = build_afresh(program, &compilation, log, err);
    if (outcome != BUILD_FAILED && compilation.fallbacks) {
        layout_free(&program->layout);
        if (compile_layout(&compilation, &program->layout, log, err) != BUILD_OK)
            return BUILD_FAILED;
    }
    if (outcome == BUILD_OK)
        prepared_open_for_runs(program->language->recipe, program->toolchain, &program->layout,
                               request->skip_preparing, &program->prepared);
    source_free(&program->layout.files);
    program->dir = path_join(program->entry.path, "program");
    if (outcome == BUILD_OK && (request->extras.args || request->extras.script) &&
        !can_start(program)) {
        buffer_puts(log, "the build left no program to run\n");
        return BUILD_REJECTED;
    }
    return outcome;
}

static bool check_names(const struct source *source, struct error *err)
{
    for (size_t i = 0; source && i < source->count; i++) {
        AUTO_FREE char *path = xasprintf("/%s/", source->files[i].name);
        if (strstr(path, "//") || strstr(path, "/./") || strstr(path, "/../"))
            return error_set(err, FAULT_REQUEST, "\"%.300s\" is not a name for a file of a program",
                             source->files[i].name);
    }
    return true;
}

static const struct language *language_of(const struct build_request *request, struct error *err)
{
    if (layout_is_scripted(request))
        return language_find(LANGUAGE_SCRIPT, err);
    return request->language ? request->language : language_detect(request->source, err);
}

static void keep_source(struct program *program, const struct build_request *request)
{
    for (size_t i = 0; i < request->source->count - request->included_count; i++) {
        const struct source_file *file = &request->source->files[i];
        if (executable_is_binary(file))
            continue;
        AUTO_BUFFER struct buffer text = {0};
        AUTO_FREE char *name = decoder_name(&(struct decoder){0}, file->name);
        source_decode(&(struct decoder){.encoding = request->encoding}, file->name, file->data,
                      file->size, &text);
        source_add(&program->source, name, buffer_text(&text), text.size);
    }
}

enum build_outcome program_build(const struct build_request *request, struct program **built,
                                 struct buffer *output, struct error *err)
{
    *built = NULL;
    /* A lone file's name is not used. */
    if (request->source->count > 1 && !check_names(request->source, err))
        return BUILD_FAILED;
    if (!check_names(request->headers, err))
        return BUILD_FAILED;
    const struct language *language = language_of(request, err);
    if (!language)
        return BUILD_FAILED;
    language = language_for_source(language, request->source);
    const struct toolchain *toolchain = toolchain_find(language, err);
    if (!toolchain)
        return BUILD_FAILED;

    struct program *program = xcalloc(1, sizeof *program);
    program->language = language;
    program->toolchain = toolchain;
    program->is_sanitized = request->sanitized;
    keep_source(program, request);
    AUTO_BUFFER struct buffer log = {0};
    enum build_outcome outcome = build(program, request, &log, err);
    if (outcome != BUILD_FAILED) {
        program_restore_names(program, &log);
        buffer_append(output, buffer_text(&log), log.size);
    }
    if (outcome == BUILD_OK)
        *built = program;
    else
        program_free(program);
    return outcome;
}

void program_free(struct program *program)
{
    if (!program)
        return;
    layout_free(&program->layout);
    cache_close(&program->entry);
    cache_close(&program->prepared);
    free(program->dir);
    source_free(&program->source);
    program_free(program->sanitized);
    free(program);
}

bool language_takes_compile_args(const struct language *language)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_apply(&bindings, &language->recipe->settings);
    return compile_args_have_place(&bindings);
}

bool program_has_scripts(const struct source *source)
{
    return source_find(source, "build") || source_find(source, "run");
}

const struct toolchain_info *program_toolchain(const struct source *source,
                                               const struct language *language, struct error *why)
{
    if (!language)
        return NULL;
    const struct toolchain_info *toolchain = language_toolchain(language, why);
    if (!toolchain || !language_is_script(language))
        return toolchain;
    /* Building a script does no more than look for its interpreter. */
    struct program *program;
    AUTO_BUFFER struct buffer output = {0};
    enum build_outcome outcome = program_build(
        &(struct build_request){.source = source, .language = language}, &program, &output, why);
    program_free(program);
    return outcome == BUILD_FAILED ? NULL : toolchain;
}

const struct language *program_language(const struct program *program)
{
    return program->language;
}

enum driver_input program_driver_input(const struct program *program)
{
    return program->layout.driver;
}

const struct source *program_source(const struct program *program)
{
    return &program->source;
}

bool program_load_files(const struct program *program, struct source *files, struct error *err)
{
    if (source_load(files, program->dir, err))
        return true;
    /* The cause follows the folder's path, which is no business of the submitter's. */
    size_t length = strlen(program->dir);
    if (err->fault == FAULT_REQUEST && text_starts_with(err->message, program->dir)) {
        AUTO_FREE char *cause = xstrdup(err->message + length);
        error_format(err, FAULT_REQUEST, 0, "what the build left%s", cause);
    }
    return false;
}

void program_set_sanitized(struct program *program, struct program *sanitized)
{
    program->sanitized = sanitized;
}

const struct program *program_sanitized(const struct program *program)
{
    return program->sanitized;
}

const struct digest *program_digest(const struct program *program)
{
    return &program->digest;
}

bool program_intact(const struct program *program)
{
    /* Without a sandbox a program can write beside itself, as Python does, and that is no damage
     * to this run. The entry is built again when it is next opened. */
    struct error ignored;
    const char *isolation = sandbox_isolation(&ignored);
    if (isolation && strcmp(isolation, "none") == 0)
        return true;
    return cache_intact(&program->entry) && cache_intact(&program->prepared);
}

void program_restore_names(const struct program *program, struct buffer *text)
{
    layout_restore_names(&program->layout, text);
}

struct sandbox *program_open_cell(const struct program *program, struct error *err)
{
    return toolchain_open_cell(program->toolchain, program->dir, program->prepared.path, err);
}

static void set_number(struct bindings *bindings, const char *name, int64_t number)
{
    AUTO_FREE char *text = xasprintf("%" PRId64, number);
    bindings_set(bindings, name, text);
}

/* A garbage collector that is told the heap's size collects before the memory limit is reached.
 * That size leaves room for the runtime itself, and 1/32 of the limit for the
 * collector's tables. */
static void set_sizes(struct bindings *bindings, const struct recipe *recipe,
                      const struct sandbox_limits *limits)
{
    int64_t memory = limits->memory_bytes;
    int64_t heap = memory - memory / 32 - recipe->heap_reserve_bytes;
    heap = heap > memory / 4 ? heap : memory / 4;
    set_number(bindings, "memory_mib", memory / MIB);
    heap = heap > MIN_HEAP_BYTES ? heap : MIN_HEAP_BYTES;
    set_number(bindings, "heap_mib", heap / MIB);
    AUTO_FREE char *heap_hex = xasprintf("%" PRIx64, (uint64_t)heap);
    bindings_set(bindings, "heap_hex", heap_hex);
    /* A runtime that watches its own stack must find it full before the kernel does. */
    int64_t stack = limits->stack_bytes > 0 ? MIN(limits->stack_bytes / 8 * 7, memory) : memory;
    set_number(bindings, "stack_kib", MAX(MIN(stack, MAX_STACK_BYTES), MIN_STACK_BYTES) / KIB);
}

/* The language's command and environment for a run. `dir` is where the cell has the program. */
static void expand_command(const struct program *program, const char *dir, const char *main,
                           const struct sandbox_limits *limits, struct strlist *argv,
                           struct strlist *env)
{
    const struct recipe *recipe = program->language->recipe;
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_copy(&bindings, &program->layout.bindings);
    bindings_set(&bindings, "program", dir);
    if (main)
        bindings_set(&bindings, "main", main);
    set_sizes(&bindings, recipe, limits);
    bindings_get(&bindings, "run", argv);
    bindings_expand(&bindings, recipe->env, env);
    if (program->is_sanitized)
        bindings_expand(&bindings, recipe->sanitize.env, env);
}

bool program_starts_warm(const struct program *program, const struct sandbox_request *request,
                         struct error *why)
{
    const struct sandbox_launcher *launcher = &program->language->recipe->launcher;
    if (!launcher->text) {
        *why = (struct error){0};
        return false;
    }
    const char *no_program = "/no-program";
    AUTO_STRLIST struct strlist argv = {0}, env = {0};
    expand_command(program, no_program, "main", &request->limits, &argv, &env);
    /* The interpreter could then load the program's files while it is still a launcher. */
    for (size_t i = 0; i < env.count; i++)
        if (strstr(env.items[i], no_program))
            return error_set(why, FAULT_REQUEST, "its `env` names the program's folder");
    if (strstr(argv.items[0], no_program))
        return error_set(why, FAULT_REQUEST, "its interpreter is a part of the program");
    strlist_extend(&env, request->env);
    return launcher_works(program->toolchain, launcher, &argv, &env, why);
}

bool program_start(const struct program *program, struct sandbox *cell,
                   const struct sandbox_request *request, struct error *err)
{
    const struct recipe *recipe = program->language->recipe;
    AUTO_STRLIST struct strlist argv = {0}, env = {0};
    expand_command(program, sandbox_program_dir(cell), NULL, &request->limits, &argv, &env);
    struct sandbox_request full = *request;
    struct error ignored;
    if (!request->cold && program_starts_warm(program, request, &ignored))
        full.launcher = &recipe->launcher;
    full.command_count = argv.count;
    strlist_extend(&argv, request->argv);
    strlist_extend(&env, request->env);
    full.argv = strlist_vector(&argv);
    full.env = strlist_vector(&env);
    if (program->is_sanitized)
        full.stderr_bytes = SANITIZED_STDERR_BYTES;
    full.limits.tasks += (int)recipe->threads;
    full.limits.processes |= recipe->processes;
    return sandbox_start(cell, &full, err);
}

static bool ends_as_reported(const struct memory_report *report,
                             const struct sandbox_result *result)
{
    if (result->end == SANDBOX_EXITED)
        return result->exit_code != 0 && result->exit_code == report->exit_code;
    return result->end == SANDBOX_SIGNALED && result->signal == report->signal;
}

static bool shows_report(const struct memory_report *report, const struct sandbox_result *result)
{
    if (!ends_as_reported(report, result))
        return false;
    const char *line = buffer_text(&result->stderr_text), *end = line + result->stderr_text.size;
    while (line < end) {
        size_t length = strcspn(line, "\n");
        const char *part = report->containing ? report->containing : "";
        if (text_starts_with(line, report->line) && memmem(line, length, part, strlen(part)))
            return true;
        line += length + 1;
    }
    return false;
}

bool program_ran_out_of_memory(const struct program *program, const struct sandbox_result *result)
{
    const struct recipe *recipe = program->language->recipe;
    for (size_t i = 0; i < recipe->memory_report_count; i++)
        if (shows_report(&recipe->memory_reports[i], result))
            return true;
    return false;
}
