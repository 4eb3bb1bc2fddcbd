#include "language/project/companions.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/project/file_kind.h"
#include "language/source/includes.h"
#include "language/table/recipe.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_SEARCHED_BYTES = 256 * KIB };

/* A folder is given as the length of its part of the main file's name, slash included. */
struct gathering {
    const struct tree *tree;
    const struct tree_file *main;
    const struct project_rules *rules;
    const struct signature *signature;
    enum companion_need *needs;
    size_t count;
    int64_t bytes;
};

static void add(struct gathering *gathering, size_t index, enum companion_need need)
{
    const struct tree *tree = gathering->tree;
    int64_t size = (int64_t)tree->files[index].content.size;
    if (gathering->needs[index] != NEED_NONE)
        return;
    if (gathering->count > 0 &&
        (gathering->count >= SOURCE_MAX_FILES || size > SOURCE_MAX_BYTES - gathering->bytes))
        return;
    gathering->needs[index] = need;
    gathering->count++;
    gathering->bytes += size;
    for (size_t used = 0; tree->uses.pairs && used < tree->count; used++)
        if (file_uses(&tree->uses, index, used))
            add(gathering, used, need);
}

static size_t folder_length(const char *name)
{
    return (size_t)(path_basename(name) - name);
}

static bool lies_in(const struct gathering *gathering, size_t folder, const struct tree_file *file)
{
    return strncmp(file->content.name, gathering->main->content.name, folder) == 0;
}

static size_t parent_of(const struct gathering *gathering, size_t folder)
{
    const char *name = gathering->main->content.name;
    const char *slash = folder > 0 ? memrchr(name, '/', folder - 1) : NULL;
    return slash ? (size_t)(slash + 1 - name) : 0;
}

static char *folder_name(const struct gathering *gathering, size_t folder)
{
    size_t parent = parent_of(gathering, folder);
    return xmemdup(gathering->main->content.name + parent, folder > 0 ? folder - parent - 1 : 0);
}

/* The deepest folder that holds all the files gathered so far. */
static size_t common_folder(const struct gathering *gathering)
{
    size_t folder = SIZE_MAX;
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const char *name = gathering->tree->files[i].content.name;
        if (gathering->needs[i] != NEED_NONE)
            folder = MIN(folder, path_shared_folders(name, gathering->main->content.name));
    }
    return folder;
}

/* The file with one of the names in the main file's folder or the nearest above; or SIZE_MAX. */
static size_t find_above(const struct gathering *gathering, const char *const *names)
{
    size_t found = SIZE_MAX, deepest = 0;
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const struct tree_file *file = &gathering->tree->files[i];
        size_t folder = folder_length(file->content.name);
        if (!recipe_lists(names, file->content.name + folder) || !lies_in(gathering, folder, file))
            continue;
        if (found == SIZE_MAX || folder > deepest) {
            found = i;
            deepest = folder;
        }
    }
    return found;
}

/* Whether the file is in a folder such as old/ or problem2/, which has a program of its own and
 * nothing that the main file uses. */
static bool is_in_another_project(const struct gathering *gathering, const struct tree_file *file)
{
    const struct tree *tree = gathering->tree;
    const char *name = file->content.name;
    size_t with_program = 0, with_ours = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const struct tree_file *other = &tree->files[i];
        size_t shared = path_shared_folders(name, other->content.name);
        if (gathering->needs[i] == NEED_CERTAIN)
            with_ours = MAX(with_ours, shared);
        else if (other->has_entry && !other->named_as_test &&
                 recipe_takes(gathering->main->language, other->content.name))
            with_program = MAX(with_program, shared);
    }
    return with_program > with_ours;
}

static bool is_unrelated(const struct tree_file *file)
{
    return file->other_problem || file->defect || file_kind_is_never_built(file->content.name) ||
           language_is_by_product(file->content.name);
}

/* Tokens are only a rough reading, so this looks in the text itself for a path to the file. */
static bool is_mentioned(const struct gathering *gathering, const struct tree_file *file)
{
    AUTO_FREE char *stem = path_stem(file->content.name);
    AUTO_FREE char *path_end = xasprintf("/%s", stem);
    size_t unsearched = MAX_SEARCHED_BYTES;
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const struct source_file *user = &gathering->tree->files[i].content;
        size_t size = gathering->needs[i] == NEED_NONE ? 0 : MIN(user->size, unsearched);
        if (memmem(user->data, size, path_end, strlen(path_end)))
            return true;
        unsearched -= size;
    }
    return false;
}

/* Whether the header of the same name is in use. A `main` in such a source is mostly a self-test
 * under an #ifdef. */
static bool has_used_header(const struct gathering *gathering, const struct tree_file *file)
{
    AUTO_FREE char *stem = path_stem(file->content.name);
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const char *name = gathering->tree->files[i].content.name;
        if (gathering->needs[i] == NEED_NONE ||
            !recipe_lists(gathering->main->language->recipe->headers, path_extension(name)))
            continue;
        AUTO_FREE char *header_stem = path_stem(name);
        if (strcmp(header_stem, stem) == 0)
            return tree_file_matches(file, (const char *const[]){"#endif", NULL});
    }
    return false;
}

static bool may_be_linked(const struct gathering *gathering, const struct tree_file *file,
                          bool main_has_function)
{
    const struct language *language = gathering->main->language;
    if (!file->language || !recipe_takes(language, file->content.name))
        return false;
    if (file->has_entry && gathering->rules->entry && !has_used_header(gathering, file))
        return false;
    if (file->has_entry && gathering->rules->declarations && !is_mentioned(gathering, file))
        return false;
    if (main_has_function && tree_file_has_function(file, gathering->signature))
        return false; /* another answer to the same problem */
    return !is_in_another_project(gathering, file);
}

static void add_possible(struct gathering *gathering, size_t folder)
{
    const struct tree *tree = gathering->tree;
    const struct recipe *recipe = gathering->main->language->recipe;
    bool loads_by_name = false;
    for (size_t i = 0; i < tree->count; i++)
        loads_by_name |= gathering->needs[i] != NEED_NONE && tree->files[i].loads_by_name;
    /* A row that does not say how its files use each other has them all compiled together. */
    bool linked =
        gathering->rules->linked || (recipe->toolchain.commands && !recipe->uses.extensions);
    bool main_has_function = tree_file_has_function(gathering->main, gathering->signature);
    for (size_t i = 0; tree->uses.pairs && i < tree->count; i++) {
        const struct tree_file *file = &tree->files[i];
        if (gathering->needs[i] != NEED_NONE || !lies_in(gathering, folder, file))
            continue;
        if (is_unrelated(file) || file->named_as_test || file->unit_test)
            continue;
        if (file->build_output && !gathering->main->build_output)
            continue;
        if (file->in_old_folder && !gathering->main->in_old_folder)
            continue;
        if (loads_by_name || (linked && may_be_linked(gathering, file, main_has_function)))
            add(gathering, i, NEED_POSSIBLE);
    }
}

/* Make gets code, and the other files that the Makefile names. It gets nothing that was built
 * before, which it would take to be up to date. */
static bool is_wanted_by_make(const struct tree_file *file, const struct tree_file *makefile)
{
    const char *name = path_basename(file->content.name), *extension = path_extension(name);
    if (language_is_binary(file->language) || language_is_by_product(name) || file->defect)
        return false;
    if (file->language || language_is_header(name) || file_kind_is_makefile(name))
        return true;
    if (!*extension || file->build_output)
        return false;
    return strstr(makefile->content.data, name) != NULL;
}

static void add_for_make(struct gathering *gathering, const struct tree_file *makefile)
{
    size_t folder = folder_length(makefile->content.name);
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const struct tree_file *file = &gathering->tree->files[i];
        if (lies_in(gathering, folder, file) && is_wanted_by_make(file, makefile))
            add(gathering, i, NEED_FOR_MAKE);
    }
}

/* A function is built with the judge's driver, of which a Makefile knows nothing. */
static size_t find_makefile(const struct gathering *gathering)
{
    const struct tree *tree = gathering->tree;
    if (!tree->uses.pairs || !gathering->rules->make_script)
        return SIZE_MAX;
    for (size_t i = 0; i < tree->count; i++)
        if (gathering->needs[i] != NEED_NONE &&
            tree_file_has_function(&tree->files[i], gathering->signature))
            return SIZE_MAX;
    return find_above(gathering, gathering->rules->makefiles);
}

/* Whether the files import each other through the folder that holds them, so that it must stay. */
static bool is_a_package(const struct gathering *gathering, size_t folder)
{
    AUTO_FREE char *name = folder_name(gathering, folder);
    AUTO_BINDINGS struct bindings bindings = {0};
    AUTO_STRLIST struct strlist by_name = {0};
    bindings_set(&bindings, "stem", name);
    bindings_expand(&bindings, gathering->rules->package_imports, &by_name);
    for (size_t i = 0; i < gathering->tree->count; i++) {
        const struct tree_file *file = &gathering->tree->files[i];
        if (gathering->needs[i] == NEED_NONE)
            continue;
        if (tree_file_matches(file, strlist_vector(&by_name)))
            return true;
        /* A main file in a subfolder may import from the folder above, as in `from .. import`. */
        bool may_reach_folder =
            file == gathering->main || folder_length(file->content.name) == folder;
        if (may_reach_folder && tree_file_matches(file, gathering->rules->relative_imports))
            return true;
    }
    return false;
}

static size_t project_folder(const struct gathering *gathering, size_t manifest)
{
    size_t folder = common_folder(gathering);
    AUTO_FREE char *name = folder_name(gathering, folder);
    if (strcmp(name, "src") == 0)
        folder = parent_of(gathering, folder);
    if (manifest != SIZE_MAX)
        folder = MIN(folder, folder_length(gathering->tree->files[manifest].content.name));
    return folder;
}

struct companions companions_find(struct tree *tree, size_t main, const struct signature *signature)
{
    struct gathering gathering = {
        .tree = tree,
        .main = &tree->files[main],
        .rules = &tree->files[main].language->recipe->project,
        .signature = signature,
        .needs = arena_calloc(&tree->arena, tree->count, sizeof *gathering.needs),
    };
    add(&gathering, main, NEED_CERTAIN);
    size_t manifest = find_above(&gathering, gathering.rules->manifests);
    add_possible(&gathering, project_folder(&gathering, manifest));
    if (manifest != SIZE_MAX && gathering.count > 1)
        add(&gathering, manifest, NEED_CERTAIN);
    size_t makefile = find_makefile(&gathering);
    if (makefile != SIZE_MAX) {
        add(&gathering, makefile, NEED_FOR_MAKE);
        add_for_make(&gathering, &tree->files[makefile]);
        if (gathering.needs[makefile] == NEED_NONE)
            makefile = SIZE_MAX;
    }
    size_t root = common_folder(&gathering);
    if (gathering.count > 1 && root > 0 && is_a_package(&gathering, root))
        root = parent_of(&gathering, root);
    return (struct companions){gathering.needs, root, makefile};
}
