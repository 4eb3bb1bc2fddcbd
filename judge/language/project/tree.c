#include "language/project/tree.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/driver/driver.h"
#include "language/project/file_kind.h"
#include "language/project/notebook.h"
#include "language/source/entry_point.h"
#include "language/source/executable.h"
#include "language/source/includes.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

/* Among more files than this, none is known to use another. */
enum { MAX_LINKED_FILES = 2 * SOURCE_MAX_FILES };

static void convert(struct tree *tree, struct tree_file *file)
{
    struct source_file *content = &file->content;
    int stem_end = (int)(strlen(content->name) - strlen(path_extension(content->name)));
    if (file_kind_is_renamed(content->name)) {
        content->name = arena_printf(&tree->arena, "%.*s", stem_end, content->name);
        file->converted = true;
    } else if (file_kind_is_notebook(content->name)) {
        struct error err;
        AUTO_BUFFER struct buffer code = {0};
        const struct language *language =
            notebook_read(content->data, content->size, file->encoding, &code, &err);
        file->converted = true;
        if (!language) {
            file->defect = arena_strdup(&tree->arena, err.message);
            return;
        }
        file->language = language;
        content->name =
            arena_printf(&tree->arena, "%.*s%s", stem_end, content->name, language->extensions[0]);
        content->data = arena_memdup(&tree->arena, code.data, code.size);
        content->size = code.size;
    }
}

/* With no word break after "test", as in testbed.c, only a program is taken for one. */
static bool is_named_as_test(const char *path, bool has_entry)
{
    static const char *const endings[] = {"Test", "Tests", "_test", "_tests", ".test", ".spec"};
    static const char *const folders[] = {"test", "tests", "__tests__", NULL};
    AUTO_FREE char *stem = path_stem(path);
    size_t length = strlen("test");
    if (strncasecmp(stem, "test", length) == 0 &&
        (has_entry || !islower((unsigned char)stem[length])))
        return true;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(stem, endings[i]))
            return true;
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i + 1 < parts.count; i++)
        if (recipe_lists(folders, parts.items[i]))
            return true;
    return false;
}

static bool has_word_for_old(const char *text)
{
    static const char *const words[] = {"old",     "older", "bak",    "backup",
                                        "backups", "draft", "drafts", "copy"};
    AUTO_STRLIST struct strlist parts = {0};
    strlist_split(&parts, text, "/._- ()0123456789");
    for (size_t i = 0; i < parts.count; i++)
        for (size_t k = 0; k < COUNT_OF(words); k++)
            if (strcasecmp(parts.items[i], words[k]) == 0)
                return true;
    return false;
}

static void read_name(struct tree_file *file, const char *below_top)
{
    AUTO_FREE char *folder = path_dirname(below_top);
    file->named_as_test = is_named_as_test(below_top, file->has_entry);
    file->in_old_folder = has_word_for_old(folder);
    file->named_as_old = has_word_for_old(path_basename(below_top));
    file->build_output = file_kind_is_build_output(below_top, file->language);
}

static void decode(const struct tree_file *file, struct buffer *text)
{
    const struct source_file *content = &file->content;
    struct decoder decoder = {.encoding = file->encoding};
    source_decode(&decoder, content->name, content->data, content->size, text);
}

/* There is no telling which files a script runs. But unless they are in its working folder, a shell
 * can reach them only by the script's path, which mostly stands in quotes, where patterns miss it.
 * Other interpreters have ways of their own. */
static bool script_may_run_others(const struct tree_file *file, const char *text)
{
    static const char *const shells[] = {"sh", "bash", "dash", NULL};
    const struct project_rules *rules = &file->language->recipe->project;
    if (!rules->shell)
        return false;
    AUTO_FREE char *interpreter = executable_interpreter(&file->content);
    if (rules->in_working_folder ||
        (interpreter && !vector_contains(shells, path_basename(interpreter))))
        return true;
    return strstr(text, "$0") || strstr(text, "${0") || strstr(text, "BASH_SOURCE");
}

static void read_code(struct tree *tree, struct tree_file *file)
{
    const struct recipe *recipe = file->language->recipe;
    if (language_is_binary(file->language)) {
        file->has_entry = !language_is_by_product(file->content.name);
        file->reads_input = true;
        return;
    }
    AUTO_BUFFER struct buffer text = {0};
    AUTO_TOKENS struct tokens tokens = {0};
    decode(file, &text);
    tokens_read(&tokens, &recipe->syntax, buffer_text(&text));
    tree->token_count += tokens.count;
    file->has_entry = entry_point_found(recipe, &tokens, buffer_text(&text));
    file->reads_input = !recipe->driver.reads || tokens_contain(&tokens, recipe->driver.reads);
    file->unit_test = tokens_contain(&tokens, recipe->project.unit_tests);
    file->loads_by_name = script_may_run_others(file, buffer_text(&text)) ||
                          tokens_contain(&tokens, recipe->project.loads_by_name);
}

static void mark_reader(struct tree *tree, size_t index)
{
    if (tree->files[index].uses_reader)
        return;
    tree->files[index].uses_reader = true;
    for (size_t user = 0; tree->uses.pairs && user < tree->count; user++)
        if (file_uses(&tree->uses, user, index))
            mark_reader(tree, user);
}

static void link_files(struct tree *tree)
{
    if (tree->count > 1 && tree->count <= MAX_LINKED_FILES) {
        struct source_file *contents = arena_calloc(&tree->arena, tree->count, sizeof *contents);
        for (size_t i = 0; i < tree->count; i++)
            contents[i] = tree->files[i].content;
        tree->uses = file_uses_find(contents, tree->count, tree->files->encoding);
    }
    for (size_t i = 0; i < tree->count; i++)
        if (tree->files[i].reads_input)
            mark_reader(tree, i);
}

bool tree_read(struct tree *tree, struct error *err)
{
    tree->top_length = SIZE_MAX;
    for (size_t i = 0; i < tree->count; i++) {
        size_t shared = path_shared_folders(tree->files->content.name, tree->files[i].content.name);
        tree->top_length = MIN(tree->top_length, shared);
    }
    for (size_t i = 0; i < tree->count; i++) {
        struct tree_file *file = &tree->files[i];
        convert(tree, file);
        if (file->language && !file->defect && tree->token_count <= FILE_USES_MAX_TOKENS)
            read_code(tree, file);
        read_name(file, file->content.name + tree->top_length);
    }
    if (tree->token_count > FILE_USES_MAX_TOKENS)
        return error_set(err, FAULT_REQUEST, FILE_USES_TOO_LONG);
    link_files(tree);
    if (tree->uses.refusal)
        return error_set(err, FAULT_REQUEST, "%s", tree->uses.refusal);
    return true;
}

bool tree_file_has_function(const struct tree_file *file, const struct signature *signature)
{
    if (!signature || !file->language || file->language->recipe->driver.file_count == 0)
        return false;
    AUTO_BUFFER struct buffer text = {0};
    decode(file, &text);
    return driver_need(file->language->recipe, signature, buffer_text(&text)) == DRIVER_NEEDED;
}

bool tree_file_matches(const struct tree_file *file, const char *const *patterns)
{
    if (!file->language || !patterns || !*patterns)
        return false;
    AUTO_BUFFER struct buffer text = {0};
    AUTO_TOKENS struct tokens tokens = {0};
    decode(file, &text);
    tokens_read(&tokens, &file->language->recipe->syntax, buffer_text(&text));
    return tokens_contain(&tokens, patterns);
}

void tree_free(struct tree *tree)
{
    file_uses_free(&tree->uses);
    arena_free(&tree->arena);
}
