#include "language/toolchain/toolchain.h"

#include "base/files/cache.h"
#include "base/files/file.h"
#include "base/text/text.h"
#include "language/toolchain/locate.h"
#include "language/toolchain/step.h"

#include <bsd/sys/queue.h>
#include <glob.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct known_toolchain {
    const struct language *language;
    pthread_mutex_t finding;
    struct toolchain *toolchain; /* NULL until it is found */
    LIST_ENTRY(known_toolchain) link;
};

static bool holds_home(const char *dir)
{
    const char *home = getenv("HOME");
    AUTO_FREE char *real = home ? realpath(home, NULL) : NULL;
    return real && path_is_within(real, dir);
}

static void expose_matches(const char *root, const char *pattern, struct strlist *paths)
{
    AUTO_BUFFER struct buffer full = {0};
    for (const char *at = root; pattern[0] != '/' && *at; at++)
        buffer_printf(&full, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    buffer_printf(&full, "%s%s", pattern[0] == '/' ? "" : "/", pattern);
    SCOPED(globfree) glob_t found = {0};
    if (glob(full.data, 0, NULL, &found) == 0)
        strlist_extend(paths, (const char *const *)found.gl_pathv);
}

/* Only the named parts of an installation are shown, since its folder may hold much else. */
static void list_exposed(const struct recipe *recipe, const char *tool, const char *root,
                         struct strlist *paths)
{
    bool in_system = !*tool || path_is_within(tool, "/usr");
    bool own_folder = !in_system && strcmp(root, "/") != 0 && !holds_home(root);
    for (const char *const *pattern = recipe->toolchain.expose; pattern && *pattern; pattern++)
        if (own_folder || **pattern == '/')
            expose_matches(root, *pattern, paths);
    if (in_system)
        return;
    AUTO_FREE char *real = realpath(tool, NULL);
    const char *files[] = {tool, real ? real : tool};
    for (size_t f = 0; f < COUNT_OF(files); f++) {
        bool covered = false;
        for (size_t i = 0; i < paths->count; i++)
            covered |= path_is_within(files[f], paths->items[i]);
        if (!covered)
            strlist_add(paths, files[f]);
    }
}

/* `runtime` is the toolchain that this one runs on, or NULL. */
static struct toolchain *toolchain_new(const struct recipe *recipe, const char *tool,
                                       const struct toolchain *runtime)
{
    struct toolchain *toolchain = xcalloc(1, sizeof *toolchain);
    struct arena *arena = &toolchain->bindings.arena;
    AUTO_FREE char *bin = path_dirname(tool);
    AUTO_FREE char *root =
        strcmp(path_basename(bin), "bin") == 0 ? path_dirname(bin) : xstrdup(bin);
    bindings_set(&toolchain->bindings, "tool", tool);
    bindings_set(&toolchain->bindings, "bin", bin);
    bindings_set(&toolchain->bindings, "root", root);
    AUTO_STRLIST struct strlist exposed = {0};
    list_exposed(recipe, tool, root, &exposed);
    if (runtime) {
        AUTO_FREE char *runtime_bin = path_dirname(runtime->info.path);
        bindings_set(&toolchain->bindings, "runtime_tool", runtime->info.path);
        bindings_set(&toolchain->bindings, "runtime_bin", runtime_bin);
        strlist_extend(&exposed, runtime->expose);
    }
    toolchain->expose = strlist_to_arena(&exposed, arena);
    toolchain->trusted_until_us = arena_calloc(arena, 1, sizeof *toolchain->trusted_until_us);
    toolchain->info = (struct toolchain_info){arena_strdup(arena, tool), "", recipe->digest};
    return toolchain;
}

static void toolchain_release(struct toolchain **toolchain)
{
    if (*toolchain)
        bindings_free(&(*toolchain)->bindings);
    free(*toolchain);
}

struct sandbox *toolchain_open_cell(const struct toolchain *toolchain, const char *program_dir,
                                    const char *shown_dir, struct error *err)
{
    AUTO_STRLIST struct strlist expose = {0};
    strlist_extend(&expose, toolchain->expose);
    if (shown_dir)
        strlist_add(&expose, shown_dir);
    return sandbox_open(&(struct sandbox_view){program_dir, strlist_vector(&expose)}, err);
}

static enum step_outcome ask_version(const struct recipe *recipe, const struct toolchain *toolchain,
                                     struct buffer *version, struct error *err)
{
    static const char *const usual[] = {"{tool}", "--version", NULL};
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_apply(&bindings, &recipe->settings);
    bindings_copy(&bindings, &toolchain->bindings);
    struct step step = {
        .recipe = recipe,
        .toolchain = toolchain,
        .bindings = &bindings,
        .command = recipe->toolchain.version ? recipe->toolchain.version : usual,
    };
    AUTO_BUFFER struct buffer log = {0};
    enum step_outcome outcome = step_run(&step, &log, err);
    const char *line = buffer_text(&log) + strspn(buffer_text(&log), " \n");
    text_escape(line, strcspn(line, "\n"), false, version);
    if (outcome == STEP_REFUSED || outcome == STEP_DOUBTFUL)
        error_format(err, FAULT_JUDGE, 0, "it fails in the sandbox: %.200s", buffer_text(version));
    return outcome;
}

/* Asks for the version in the sandbox, which also shows that the tool can start there. */
static enum step_outcome identify(const struct recipe *recipe, struct toolchain *toolchain,
                                  const struct toolchain *runtime, struct error *err)
{
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, recipe->digest.hex);
    if (runtime)
        hash_text(&hash, runtime->info.identity.hex);
    locate_hash_file(&hash, toolchain->info.path);
    struct digest key = hash_finish(&hash);

    SCOPED(cache_close) struct cache_entry entry = {0};
    enum cache_state state = cache_open("toolchains", &key, &entry, err);
    if (state == CACHE_FAILED)
        return STEP_FAILED;
    AUTO_FREE char *path = path_join(entry.path, "version");
    AUTO_BUFFER struct buffer version = {0};
    if (state == CACHE_HIT && !file_read(path, MIB, &version, err))
        return STEP_FAILED;
    if (state == CACHE_MISS) {
        enum step_outcome outcome = ask_version(recipe, toolchain, &version, err);
        if (outcome != STEP_DONE)
            return outcome;
        if (!file_write(path, buffer_text(&version), version.size, 0644, err))
            return STEP_FAILED;
        if (!cache_commit(&entry, err))
            return STEP_FAILED;
    }
    toolchain->info.version = arena_strdup(&toolchain->bindings.arena, buffer_text(&version));
    hash_init(&hash);
    hash_text(&hash, key.hex);
    hash_text(&hash, toolchain->info.version);
    toolchain->info.identity = hash_finish(&hash);
    return STEP_DONE;
}

static void explain_absence(const struct language *language, const char *failures,
                            struct error *err)
{
    const struct toolchain_recipe *recipe = &language->recipe->toolchain;
    AUTO_FREE char *commands = vector_join(recipe->commands, " or ");
    AUTO_BUFFER struct buffer advice = {0};
    if (recipe->install)
        buffer_printf(&advice, ". %s", recipe->install);
    error_format(err, FAULT_JUDGE, 0, "%s is not installed: there is no %s%s on PATH%s%s",
                 language->name, *failures ? "working " : "", commands, failures,
                 buffer_text(&advice));
}

/* A runtime may not need another, so no two rows can wait for each other's toolchains. */
static const struct toolchain *find_runtime(const struct language *language, struct error *err)
{
    struct error cause;
    const struct language *row = language_find(language->recipe->toolchain.runs_on, &cause);
    const struct toolchain *runtime = NULL;
    if (row && row->recipe->toolchain.runs_on)
        error_format(&cause, FAULT_JUDGE, 0, "that row has `runs_on` too");
    else if (row)
        runtime = toolchain_find(row, &cause);
    if (!runtime)
        error_format(err, FAULT_JUDGE, 0, "%s runs on %s, but %s", language->name,
                     row ? row->name : language->recipe->toolchain.runs_on, cause.message);
    return runtime;
}

static struct toolchain *search(const struct language *language, struct error *err)
{
    const struct recipe *recipe = language->recipe;
    if (!recipe->toolchain.commands)
        return toolchain_new(recipe, "", NULL);
    AUTO_STRLIST struct strlist candidates = {0};
    AUTO_BUFFER struct buffer failures = {0};
    locate_candidates(recipe, &candidates);
    const struct toolchain *runtime = NULL;
    if (candidates.count > 0 && recipe->toolchain.runs_on) {
        runtime = find_runtime(language, err);
        if (!runtime)
            return NULL;
    }
    for (size_t i = 0; i < candidates.count; i++) {
        AUTO_FREE char *tool = locate_tool(recipe, candidates.items[i], err);
        SCOPED(toolchain_release) struct toolchain *toolchain = NULL;
        enum step_outcome outcome = STEP_REFUSED;
        if (tool) {
            toolchain = toolchain_new(recipe, tool, runtime);
            outcome = identify(recipe, toolchain, runtime, err);
        }
        if (outcome == STEP_DONE)
            return TAKE(toolchain);
        if (outcome == STEP_FAILED) {
            err->fault = FAULT_JUDGE;
            return NULL;
        }
        if (failures.size == 0)
            buffer_printf(&failures, " (%s: %s)", candidates.items[i], err->message);
    }
    explain_absence(language, buffer_text(&failures), err);
    return NULL;
}

static struct known_toolchain *known_toolchain_for(const struct language *language)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static LIST_HEAD(, known_toolchain) all;
    pthread_mutex_lock(&lock);
    struct known_toolchain *known;
    LIST_FOREACH (known, &all, link)
        if (known->language == language)
            break;
    if (!known) {
        known = xcalloc(1, sizeof *known);
        *known =
            (struct known_toolchain){.language = language, .finding = PTHREAD_MUTEX_INITIALIZER};
        LIST_INSERT_HEAD(&all, known, link);
    }
    pthread_mutex_unlock(&lock);
    return known;
}

const struct toolchain *toolchain_find(const struct language *language, struct error *err)
{
    struct known_toolchain *known = known_toolchain_for(language);
    pthread_mutex_lock(&known->finding);
    if (!known->toolchain)
        known->toolchain = search(language, err);
    const struct toolchain *toolchain = known->toolchain;
    pthread_mutex_unlock(&known->finding);
    return toolchain;
}

const struct toolchain_info *language_toolchain(const struct language *language, struct error *err)
{
    const struct toolchain *toolchain = toolchain_find(language, err);
    return toolchain ? &toolchain->info : NULL;
}
