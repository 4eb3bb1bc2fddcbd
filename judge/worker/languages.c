#include "worker/languages.h"

#include "base/system/parallel.h"
#include "language/language.h"

#include <stdatomic.h>

struct survey {
    const struct language *const *table;
    size_t count;
    atomic_size_t next;
    bool *installed;
};

static void look_for_toolchains(void *context)
{
    struct survey *survey = context;
    struct error ignored;
    for (size_t i; (i = survey->next++) < survey->count;)
        survey->installed[i] = language_toolchain(survey->table[i], &ignored);
}

/* All at once: on a first start each toolchain is run, and the daemon is not yet serving. */
static bool add_installed(struct strlist *ids, struct error *err)
{
    struct survey survey = {.table = language_table(err)};
    if (!survey.table)
        return false;
    while (survey.table[survey.count])
        survey.count++;
    AUTO_FREE bool *installed = survey.installed = xcalloc(survey.count, sizeof *installed);
    parallel_run((int)survey.count, look_for_toolchains, &survey);
    for (size_t i = 0; i < survey.count; i++)
        if (installed[i])
            strlist_add(ids, survey.table[i]->id);
    return true;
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
    return true;
}
