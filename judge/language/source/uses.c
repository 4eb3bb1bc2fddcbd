#include "language/source/uses.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/source/executable.h"
#include "language/source/includes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* {stem} is several tokens, so this one word takes its place while a pattern is matched. */
#define STEM_PLACEHOLDER "judge_stem"
/* Of a name in one file with another file of that name. It bounds the time that files which all
 * refer to each other can take. */
enum { MAX_COMPARISONS = 500000 };
/* No more of a file's imports are followed. */
enum { MAX_IMPORTED_NAMES = 2000 };

/* A name by which a file can be used. "lib/add.py" goes by "lib/add". A file that stands for its
 * folder, as "lib/__init__.py" does, also goes by "lib". */
struct module {
    const char *path, *stem; /* the stem is the last part of the path */
    size_t file;
};

struct linker {
    struct arena arena;
    const struct source_file *files;
    const char *encoding;
    struct file_uses *uses;
    bool *is_program;       /* by file: it matches `uses.entry` */
    struct module *modules; /* by stem, in any letter case */
    size_t module_count, comparisons, token_count;
};

/* The file whose uses are being found. */
struct using_file {
    size_t index;
    const char *name;
    const struct recipe *recipe;
    struct strlist words; /* sorted: its names, and the parts of the paths in its strings */
};

static bool can_be_used(const struct recipe *recipe, const char *name)
{
    const char *extension = path_extension(name);
    return recipe_lists(recipe->headers, extension) ||
           recipe_lists(recipe->uses.extensions, extension);
}

/* The row whose rules apply to a file, or NULL. */
static const struct recipe *rules_for(const char *name)
{
    struct error ignored; /* a mistake in the table is reported when a file is built */
    const struct language *language = recipe_by_extension(name);
    if (language)
        return language->recipe;
    for (const struct language *const *row = language_table(&ignored); row && *row; row++)
        if (can_be_used((*row)->recipe, name))
            return (*row)->recipe;
    return NULL;
}

/* A script's name need not tell its language. One for an interpreter that has no row, such as
 * /bin/sh, is read as a shell script. */
static const struct recipe *rules_for_user(const struct source_file *file)
{
    AUTO_FREE char *interpreter = executable_interpreter(file);
    if (!interpreter || *path_extension(file->name))
        return rules_for(file->name);
    const struct language *language = language_of_script(file);
    return language ? language->recipe : rules_for("script.sh");
}

static void read_tokens(const struct linker *linker, const struct source_file *file,
                        const struct recipe *recipe, struct buffer *text, struct tokens *tokens)
{
    struct decoder decoder = {.encoding = linker->encoding};
    source_decode(&decoder, file->name, file->data, file->size, text);
    tokens_read(tokens, &recipe->syntax, buffer_text(text));
}

static void add_module(struct linker *linker, size_t file, const char *end)
{
    const char *name = linker->files[file].name;
    const char *path = arena_memdup(&linker->arena, name, (size_t)(end - name));
    *ARENA_PUSH(&linker->arena, linker->modules, linker->module_count) =
        (struct module){path, path_basename(path), file};
}

static void index_file(struct linker *linker, size_t index)
{
    const struct source_file *file = &linker->files[index];
    const struct recipe *recipe = rules_for(file->name);
    add_module(linker, index, file->name + strlen(file->name) - strlen(path_extension(file->name)));
    if (!recipe)
        return;
    const char *base = path_basename(file->name);
    if (base > file->name && vector_contains(recipe->uses.folder_files, base))
        add_module(linker, index, base - 1);
    if (recipe->uses.entry && !language_is_header(file->name)) {
        AUTO_BUFFER struct buffer text = {0};
        AUTO_TOKENS struct tokens tokens = {0};
        read_tokens(linker, file, recipe, &text, &tokens);
        linker->is_program[index] = tokens_contain(&tokens, recipe->uses.entry);
    }
}

static int compare_modules(const void *a, const void *b)
{
    const struct module *first = a, *second = b;
    int order = strcasecmp(first->stem, second->stem);
    return order ? order : (first->file > second->file) - (first->file < second->file);
}

/* The module of that stem which follows `previous`, or the first if that is NULL. */
static const struct module *next_module(struct linker *linker, const char *stem,
                                        const struct module *previous)
{
    size_t low = 0, high = linker->module_count;
    if (previous)
        low = high = (size_t)(previous + 1 - linker->modules);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcasecmp(linker->modules[middle].stem, stem) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == linker->module_count || strcasecmp(linker->modules[low].stem, stem) != 0)
        return NULL;
    return ++linker->comparisons > MAX_COMPARISONS ? NULL : &linker->modules[low];
}

static void add_use(struct linker *linker, const struct using_file *user, size_t used)
{
    if (used != user->index)
        linker->uses->pairs[user->index * linker->uses->count + used] = true;
}

static bool is_usable(const struct linker *linker, const struct using_file *user,
                      const struct module *module)
{
    return !linker->is_program[module->file] &&
           can_be_used(user->recipe, linker->files[module->file].name);
}

/* The path is from the top, and has no extension. */
static void use_path(struct linker *linker, const struct using_file *user, const char *path)
{
    for (const struct module *at = NULL; (at = next_module(linker, path_basename(path), at));)
        if (strcasecmp(at->path, path) == 0 && is_usable(linker, user, at))
            add_use(linker, user, at->file);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_words(struct strlist *words)
{
    if (words->count > 0)
        qsort(words->items, words->count, sizeof *words->items, compare_words);
}

static bool has_word(const struct strlist *sorted, const char *word)
{
    return sorted->count > 0 &&
           bsearch(&word, sorted->items, sorted->count, sizeof *sorted->items, compare_words);
}

static bool mentions_folder(const struct using_file *user, const struct module *module)
{
    AUTO_FREE char *folder = path_dirname(module->path);
    AUTO_FREE char *own_stem = path_stem(user->name);
    const char *name = path_basename(folder);
    return has_word(&user->words, name) || strcmp(name, own_stem) == 0;
}

/* A bare name means the file in the user's folder or the nearest above it, and those in folders
 * that the user mentions, as a package. A class is never found in a folder above. */
static void use_name(struct linker *linker, const struct using_file *user, const char *name)
{
    size_t own_folder = (size_t)(path_basename(user->name) - user->name);
    const struct module *nearest = NULL;
    for (const struct module *at = NULL; (at = next_module(linker, name, at));) {
        bool is_named = user->recipe->syntax.ignore_case || strcmp(at->stem, name) == 0;
        if (!is_named || !is_usable(linker, user, at))
            continue;
        size_t folder = (size_t)(at->stem - at->path);
        bool around = strncmp(at->path, user->name, folder) == 0;
        if (user->recipe->classes.keywords && folder < own_folder)
            around = false;
        if (around && (!nearest || strlen(at->path) > strlen(nearest->path)))
            nearest = at;
        if (!around && mentions_folder(user, at))
            add_use(linker, user, at->file);
    }
    if (nearest)
        use_path(linker, user, nearest->path);
}

/* An included file is the one that its path leads to, or else the nearest whose name ends in that
 * path. A header brings the source of the same name beside it. */
static void use_include(struct linker *linker, const struct using_file *user, const char *written)
{
    bool bracketed = *written == '<';
    const char *path = written + bracketed;
    AUTO_FREE char *beside = include_beside(user->name, path);
    AUTO_FREE char *stem = path_stem(path);
    const struct module *best = NULL;
    size_t best_nearness = 0;
    for (const struct module *at = NULL; (at = next_module(linker, stem, at));) {
        const char *name = linker->files[at->file].name;
        bool is_beside = beside && strcasecmp(name, beside) == 0;
        if (is_beside && bracketed)
            return; /* <math.h> is the system's, whatever lies beside the file */
        if (!is_beside && (!*path_extension(path) || !include_fits(name, path)))
            continue;
        size_t nearness = is_beside ? SIZE_MAX : 1 + path_shared_folders(name, user->name);
        if (nearness > best_nearness) {
            best = at;
            best_nearness = nearness;
        }
    }
    if (best)
        add_use(linker, user, best->file);
    if (best && language_is_header(path))
        use_path(linker, user, best->path);
    if (!best && beside && *path == '.')
        use_path(linker, user, beside);
}

/* A folder that the program computes, as in "$DIR/lib.sh" or __DIR__ . "/lib.php", is taken to be
 * its own. */
static const char *after_computed_folder(const char *path)
{
    const char *computed = *path == '/' ? path : NULL;
    for (const char *at = path; (at = strpbrk(at, "$)}")); at++)
        computed = at;
    const char *slash = computed ? strchr(computed, '/') : NULL;
    return slash ? slash + 1 : path;
}

static void use_string(struct linker *linker, const struct using_file *user, const char *string)
{
    if (user->recipe->project.in_working_folder)
        string = after_computed_folder(string);
    for (const char *const *form = user->recipe->uses.strings; form && *form; form++) {
        const char *stem = strstr(*form, "{stem}");
        if (!stem)
            continue;
        size_t before = (size_t)(stem - *form), length = strlen(string);
        const char *ending = stem + strlen("{stem}");
        if (length <= before + strlen(ending) || strncmp(string, *form, before) != 0 ||
            !text_ends_with(string, ending))
            continue;
        AUTO_FREE char *relative = xmemdup(string + before, length - before - strlen(ending));
        for (char *dot = relative; user->recipe->uses.dotted && (dot = strchr(dot, '.'));)
            *dot = '/';
        AUTO_FREE char *path = include_beside(user->name, relative);
        if (path)
            use_path(linker, user, path);
    }
}

static void find_stems(const struct tokens *tokens, const char *const *patterns,
                       struct strlist *stems)
{
    AUTO_BINDINGS struct bindings bindings = {0};
    AUTO_STRLIST struct strlist expanded = {0};
    bindings_set(&bindings, "stem", STEM_PLACEHOLDER);
    bindings_expand(&bindings, patterns, &expanded);
    tokens_capture(tokens, strlist_vector(&expanded), STEM_PLACEHOLDER, stems);
}

/* Adds every name to `words`, and those in statements such as `import a, b.c` to `imported`. */
static void find_names(const struct tokens *tokens, const struct use_rules *rules,
                       struct strlist *words, struct strlist *imported)
{
    bool importing = false, bracketed = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (token_is(token, ";") || (token->starts_line && !bracketed))
            importing = false;
        if (token_is(token, "(") || token_is(token, ")"))
            bracketed = importing && token_is(token, "(");
        if (!token_is_name(token))
            continue;
        if (imported->count >= MAX_IMPORTED_NAMES && importing)
            return;
        AUTO_FREE char *word = xmemdup(token->text, token->length);
        strlist_add(words, word);
        if (tokens->syntax->ignore_case ? recipe_lists(rules->statements, word)
                                        : vector_contains(rules->statements, word))
            importing = true;
        else if (importing)
            strlist_add(imported, word);
    }
}

static void link_file(struct linker *linker, size_t index)
{
    const struct source_file *file = &linker->files[index];
    struct using_file user = {index, file->name, rules_for_user(file)};
    if (!user.recipe)
        return;
    const struct use_rules *rules = &user.recipe->uses;
    AUTO_BUFFER struct buffer text = {0};
    AUTO_TOKENS struct tokens tokens = {0};
    AUTO_STRLIST struct strlist names = {0}, excluded = {0}, strings = {0}, includes = {0};
    read_tokens(linker, file, user.recipe, &text, &tokens);
    linker->token_count += tokens.count;
    find_stems(&tokens, rules->patterns, &names);
    find_stems(&tokens, rules->unless, &excluded);
    if (rules->patterns || rules->statements)
        find_names(&tokens, rules, &user.words, &names);
    tokens_strings(&tokens, &strings);
    for (size_t i = 0; i < strings.count; i++) {
        strlist_split(&user.words, strings.items[i], "/\\");
        use_string(linker, &user, strings.items[i]);
    }
    sort_words(&user.words);
    sort_words(&excluded);
    sort_words(&names);
    for (size_t i = 0; i < names.count; i++) {
        bool repeated = i > 0 && strcmp(names.items[i], names.items[i - 1]) == 0;
        if (!repeated && !has_word(&excluded, names.items[i]))
            use_name(linker, &user, names.items[i]);
    }
    if (tokens_contain(&tokens, user.recipe->project.relative_imports)) {
        AUTO_FREE char *own_folder = path_dirname(file->name);
        use_path(linker, &user, own_folder);
    }
    includes_read(user.recipe, &tokens, &includes);
    for (size_t i = 0; i < includes.count; i++)
        use_include(linker, &user, includes.items[i]);
    strlist_free(&user.words);
}

static const char *limit_passed(const struct linker *linker)
{
    if (linker->token_count > FILE_USES_MAX_TOKENS)
        return FILE_USES_TOO_LONG;
    if (linker->comparisons > MAX_COMPARISONS)
        return "the files of a project may refer to each other at most 500000 times";
    return NULL;
}

struct file_uses file_uses_find(const struct source_file *files, size_t count, const char *encoding)
{
    struct file_uses uses = {count, xcalloc(count * count, sizeof *uses.pairs)};
    struct linker linker = {.files = files, .encoding = encoding, .uses = &uses};
    linker.is_program = arena_calloc(&linker.arena, count, sizeof *linker.is_program);
    for (size_t i = 0; i < count; i++)
        index_file(&linker, i);
    if (linker.modules)
        qsort(linker.modules, linker.module_count, sizeof *linker.modules, compare_modules);
    for (size_t i = 0; i < count && !uses.refusal; i++) {
        link_file(&linker, i);
        uses.refusal = limit_passed(&linker);
    }
    if (uses.refusal)
        file_uses_free(&uses);
    arena_free(&linker.arena);
    return uses;
}

bool file_uses(const struct file_uses *uses, size_t user, size_t used)
{
    return uses->pairs && uses->pairs[user * uses->count + used];
}

void file_uses_free(struct file_uses *uses)
{
    free(TAKE(uses->pairs));
}
