#include "language/build/prepared.h"

#include "base/files/file.h"
#include "language/toolchain/locate.h"
#include "language/toolchain/step.h"

#include <string.h>

#define AREA "prepared"
#define FAILURE_FILE ".failed"
enum { PREPARE_TIME_MS = 180000, MAX_LEADING_LINES = 200 };

static bool starts_suitably(const struct recipe *recipe, const char *text)
{
    const struct preparation *preparation = &recipe->preparation;
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &recipe->syntax, text);
    size_t at = 0;
    for (int line = 0; line < MAX_LEADING_LINES && tokens_match_at(&tokens, at, preparation->after);
         line++)
        for (at++; at < tokens.count && !tokens.items[at].starts_line;)
            at++;
    return tokens_match_at(&tokens, at, preparation->starts);
}

static bool suits(const struct recipe *recipe, const struct layout *layout)
{
    if (!recipe->preparation.command)
        return false;
    /* Whoever asks for cold starts gets the runtime as it was installed. */
    if (recipe->preparation.run_settings.count > 0 && !sandbox_launchers_wanted())
        return false;
    if (!recipe->preparation.starts)
        return true;
    /* One command compiles all the sources, so each must suit. */
    AUTO_STRLIST struct strlist sources = {0};
    bindings_get(&layout->bindings, "sources", &sources);
    for (size_t i = 0; i < sources.count; i++) {
        const struct source_file *file = source_find(&layout->files, sources.items[i]);
        if (!file || !starts_suitably(recipe, file->data))
            return false;
    }
    return true;
}

static struct digest key_of(const struct step *step, const char *purpose)
{
    AUTO_STRLIST struct strlist argv = {0};
    bindings_expand(step->bindings, step->command, &argv);
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, purpose);
    hash_text(&hash, step->toolchain->info.identity.hex);
    /* The identity is from when this process began, and the tool may have been upgraded since. */
    locate_hash_file(&hash, step->toolchain->info.path);
    hash_vector(&hash, strlist_vector(&argv));
    return hash_finish(&hash);
}

/* Notes that it is wanted, and says whether it was before. Preparing can cost more than a compile,
 * which is not worth it for someone who compiles once. */
static bool wanted_before(const struct step *step)
{
    struct error ignored;
    struct digest key = key_of(step, "wanted");
    SCOPED(cache_close) struct cache_entry entry = {0};
    enum cache_state state = cache_open(AREA, &key, &entry, &ignored);
    if (state == CACHE_MISS)
        cache_commit(&entry, &ignored);
    return state == CACHE_HIT;
}

static bool make(struct step step, struct cache_entry *entry, const char *failure_file)
{
    const struct settings *texts = &step.recipe->preparation.files;
    SCOPED(source_free) struct source files = {0};
    for (size_t i = 0; i < texts->count; i++)
        source_add(&files, texts->items[i].name, texts->items[i].words[0],
                   strlen(texts->items[i].words[0]));
    step.files = &files;
    step.destination = entry->path;
    struct error ignored;
    AUTO_BUFFER struct buffer log = {0};
    enum step_outcome outcome = step_run(&step, &log, &ignored);
    if (outcome == STEP_DONE)
        return cache_commit(entry, &ignored);
    /* A failure that would happen again is cached too, so that it is not tried for
     * every compile. */
    if (outcome == STEP_REFUSED &&
        file_write(failure_file, buffer_text(&log), log.size, 0644, &ignored))
        cache_commit(entry, &ignored);
    return false;
}

bool prepared_open(const struct recipe *recipe, const struct toolchain *toolchain,
                   const struct layout *layout, bool skip_preparing, struct cache_entry *entry)
{
    struct step step = {
        .recipe = recipe,
        .toolchain = toolchain,
        .bindings = &layout->bindings,
        .command = recipe->preparation.command,
        .output = ".",
        .time_ms = PREPARE_TIME_MS,
    };
    if (!suits(recipe, layout) || (recipe->preparation.lazy && !wanted_before(&step)))
        return false;
    struct error ignored;
    struct digest key = key_of(&step, "files");
    /* A compile may be far too slow without what is prepared for compiles alone, as Go's is. */
    bool may_make = !skip_preparing || recipe->preparation.run_settings.count == 0;
    /* What is worth little to one compile is not worth leaving a core idle for. */
    bool waits = may_make && !recipe->preparation.lazy;
    enum cache_state state = waits ? cache_open(AREA, &key, entry, &ignored)
                                   : cache_try_open(AREA, &key, entry, &ignored);
    if (state == CACHE_FAILED)
        return false;
    AUTO_FREE char *failure_file = path_join(entry->path, FAILURE_FILE);
    bool usable;
    if (state == CACHE_HIT)
        usable = !file_is_regular(failure_file);
    else
        usable = may_make && make(step, entry, failure_file);
    if (!usable)
        cache_close(entry);
    return usable;
}

void prepared_open_for_runs(const struct recipe *recipe, const struct toolchain *toolchain,
                            struct layout *layout, bool skip_preparing, struct cache_entry *entry)
{
    const struct settings *settings = &recipe->preparation.run_settings;
    if (settings->count == 0 || !prepared_open(recipe, toolchain, layout, skip_preparing, entry))
        return;
    bindings_apply(&layout->bindings, settings);
    bindings_set(&layout->bindings, "prepared", entry->path);
}
