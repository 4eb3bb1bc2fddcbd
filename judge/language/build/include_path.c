#include "language/build/include_path.h"

#include "base/files/file.h"
#include "language/source/includes.h"

#include <string.h>
#include <strings.h>

enum { MAX_LOOKUPS = 20000 }; /* each looks at every file */

/* The file at that place, or else the nearest whose name ends in the path; or NULL. */
static const struct source_file *look_up(const struct source *files, const char *user,
                                         const char *beside, const char *path)
{
    const struct source_file *best = beside ? source_find(files, beside) : NULL;
    if (best)
        return best;
    for (size_t i = 0; i < files->count; i++) {
        const struct source_file *file = &files->files[i];
        if (beside && strcasecmp(file->name, beside) == 0)
            return file;
        if (!include_fits(file->name, path))
            continue;
        if (!best || path_shared_folders(file->name, user) > path_shared_folders(best->name, user))
            best = file;
    }
    return best;
}

static void add_once(struct strlist *list, const char *text)
{
    if (!strlist_contains(list, text))
        strlist_add(list, text);
}

static void follow(struct source *files, const char *user, const char *written,
                   struct strlist *folders, struct strlist *included)
{
    const char *path = written + (*written == '<');
    AUTO_FREE char *beside = include_beside(user, path);
    const struct source_file *file = look_up(files, user, beside, path);
    if (!file || !*path_extension(path))
        return;
    add_once(included, file->name);
    AUTO_FREE char *spelled = NULL;
    if (beside && strcasecmp(file->name, beside) == 0) {
        spelled = TAKE(beside);
    } else {
        int length = (int)(strlen(file->name) - strlen(path));
        AUTO_FREE char *folder = xasprintf("./%.*s", length, file->name);
        add_once(folders, folder);
        spelled = xasprintf("%.*s%s", length, file->name, path);
    }
    if (source_find(files, spelled) ||
        source_bytes(files) + (int64_t)file->size > SOURCE_MAX_BYTES ||
        files->count >= SOURCE_MAX_FILES)
        return;
    source_add(files, spelled, file->data, file->size);
    add_once(included, spelled);
}

void include_path_find(const struct language *language, struct source *files,
                       struct strlist *folders, struct strlist *included)
{
    const struct recipe *recipe = language->recipe;
    size_t count = files->count, lookups = 0;
    if (count == 1 || !recipe->headers)
        return;
    for (size_t i = 0; i < count; i++) {
        const char *name = files->files[i].name;
        if (!recipe_takes(language, name) && !language_is_header(name))
            continue;
        AUTO_TOKENS struct tokens tokens = {0};
        AUTO_STRLIST struct strlist paths = {0};
        tokens_read(&tokens, &recipe->syntax, files->files[i].data);
        includes_read(recipe, &tokens, &paths);
        for (size_t k = 0; k < paths.count && lookups < MAX_LOOKUPS; k++, lookups++)
            follow(files, name, paths.items[k], folders, included);
    }
}
