#include "worker/languages.h"

#include "base/system/parallel.h"
#include "language/language.h"

#include <stdatomic.h>

struct toolchain_check {
    const struct language *const *table;
    size_t count;
    atomic_size_t next;
    bool *installed;
};

static void look_for_toolchains(void *context)
{
    struct toolchain_check *check = context;
    struct error ignored;
    for (size_t i; (i = check->next++) < check->count;)
        check->installed[i] = language_toolchain(check->table[i], &ignored);
}

/* In parallel, since on a first start each toolchain is run while the daemon cannot yet serve. */
static bool add_installed(struct strlist *ids, struct error *err)
{
    struct toolchain_check check = {.table = language_table(err)};
    if (!check.table)
        return false;
    while (check.table[check.count])
        check.count++;
    AUTO_FREE bool *installed = check.installed = xcalloc(check.count, sizeof *installed);
    parallel_run((int)check.count, look_for_toolchains, &check);
    for (size_t i = 0; i < check.count; i++)
        if (installed[i])
            strlist_add(ids, check.table[i]->id);
    return true;
}

/* "bash" names Bash and any script, so whoever offers one of the two offers the other. */
static bool add_namesakes(struct strlist *ids, struct error *err)
{
    const struct language *const *table = language_table(err);
    struct error ignored;
    for (const struct language *const *row = table; row && *row; row++) {
        bool has_row = strlist_contains(ids, (*row)->id);
        bool has_script = strlist_contains(ids, LANGUAGE_SCRIPT);
        if (has_row != has_script && language_stands_for_script(*row) &&
            language_toolchain(*row, &ignored))
            strlist_add(ids, has_row ? LANGUAGE_SCRIPT : (*row)->id);
    }
    return table != NULL;
}

bool worker_languages(const char *const *wanted, struct strlist *ids, struct error *err)
{
    if (!wanted)
        return add_installed(ids, err);
    for (; *wanted; wanted++) {
        const struct language *language = language_find(*wanted, err);
        if (!language || !language_toolchain(language, err))
            return false;
        if (!strlist_contains(ids, language->id))
            strlist_add(ids, language->id);
    }
    return add_namesakes(ids, err);
}
