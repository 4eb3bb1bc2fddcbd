#include "language/project/project.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/project/companions.h"
#include "language/project/file_kind.h"
#include "language/project/main_file.h"
#include "language/project/upload.h"
#include "language/source/executable.h"
#include "language/table/recipe.h"

#include <string.h>

enum { MAX_NOTES_OF_A_KIND = 5 };

static bool needs_no_choice(const struct submission *submission)
{
    if (submission->as_is || submission->source->count == 0)
        return true;
    const struct source_file *file = submission->source->files;
    return submission->source->count == 1 && !upload_is_archive(file) &&
           !file_kind_is_notebook(file->name) && !file_kind_is_renamed(file->name);
}

static bool take_as_is(const struct submission *submission, struct project *project,
                       struct error *err)
{
    project->borrowed = true;
    project->source = *submission->source;
    project->entry = submission->entry;
    project->certain_count = project->possible_count = project->source.count;
    if (!project->language)
        project->language = language_detect(&project->source, err);
    return project->language != NULL;
}

static bool is_in_language(const struct tree_file *file, const struct language *language)
{
    if (language_is_script(file->language) && language_stands_for_script(language))
        return true;
    return file->language == language || recipe_takes(language, file->content.name);
}

/* Only files in a stated language compete. Plain text does so only where nothing else is in it. */
static void admit(struct tree *tree, const struct language *stated, const char *entry)
{
    bool any = false;
    for (size_t i = 0; i < tree->count; i++) {
        struct tree_file *file = &tree->files[i];
        if (entry)
            file->competes = strcmp(file->path, entry) == 0;
        else if (file->language)
            file->competes = !stated || file->defect || is_in_language(file, stated);
        any |= file->competes;
    }
    for (size_t i = 0; stated && i < tree->count; i++) {
        struct tree_file *file = &tree->files[i];
        if (!any && !entry)
            file->competes = file_kind_language(&file->content, stated) == stated;
        if (file->competes && !file->language)
            file->language = stated;
    }
    for (size_t i = 0; i < tree->count; i++)
        tree->files[i].competes &= tree->files[i].language != NULL;
}

static void add_file(struct project *project, const struct tree_file *file, size_t root_length)
{
    const struct source_file *content = &file->content;
    const char *name = content->name + root_length;
    if (source_clashes(&project->source, name))
        return;
    /* Archives and uploads lose the x bit, so the content decides. */
    source_add(&project->source, name, content->data, content->size)->executable =
        text_starts_with(content->data, "#!") || executable_is_binary(content);
}

static void add_files(struct project *project, const struct tree *tree,
                      const struct companions *companions, enum companion_need need)
{
    /* Where there are both, util.py takes the name and util.py.txt does not. */
    for (int converted = 0; converted <= 1; converted++)
        for (size_t i = 0; i < tree->count; i++)
            if (companions->needs[i] == need && tree->files[i].converted == converted)
                add_file(project, &tree->files[i], companions->root_length);
}

static void assemble(struct project *project, struct tree *tree, size_t main,
                     const struct signature *signature)
{
    struct companions companions = companions_find(tree, main, signature);
    add_file(project, &tree->files[main], companions.root_length);
    add_files(project, tree, &companions, NEED_CERTAIN);
    project->certain_count = project->source.count;
    add_files(project, tree, &companions, NEED_POSSIBLE);
    project->possible_count = project->source.count;
    add_files(project, tree, &companions, NEED_FOR_MAKE);
    if (project->source.count > 1 && tree->files[main].has_entry)
        project->entry = project->source.files[0].name;
    if (companions.makefile == SIZE_MAX)
        return;
    const char *name = tree->files[companions.makefile].content.name + companions.root_length;
    const struct source_file *makefile = source_find(&project->source, name);
    project->makefile = makefile ? makefile->name : NULL;
}

static void note_rivals(struct project *project, const struct tree *tree,
                        const struct main_choice *choice)
{
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++)
        if (choice->by_guess[i] && count++ < MAX_NOTES_OF_A_KIND)
            strlist_addf(&project->notes, "%s is not the program; %s was taken instead: %s",
                         tree->files[i].path + tree->top_length,
                         tree->files[choice->main].path + tree->top_length,
                         choice->lost_because[i]);
    if (count > 0)
        strlist_add(&project->notes, "to settle which program is graded, name only that one after "
                                     "the problem, or leave the others out");
}

static bool explain_absence(const struct submission *submission, const struct strlist *left_out,
                            const struct language *stated, struct error *err)
{
    const struct source *source = submission->source;
    AUTO_BUFFER struct buffer why = {0};
    if (source->count == 1)
        buffer_printf(&why, "%.300s: ", source->files[0].name);
    if (submission->entry)
        buffer_printf(&why, "the entry point %.300s is not among the files", submission->entry);
    else if (stated)
        buffer_printf(&why, "none of the files is in %s", stated->name);
    else
        buffer_puts(&why, "cannot tell the language of these files: none is a source in a known "
                          "language, or an executable");
    if (left_out->count > 0)
        buffer_printf(&why, "; left out %s", left_out->items[0]);
    return error_set(err, FAULT_REQUEST, "%s", why.data);
}

/* "bash" means any script where there is one, and no file is in Bash. */
static const struct language *stated_among(const struct source *files,
                                           const struct language *stated)
{
    if (!stated || !language_stands_for_script(stated))
        return stated;
    const struct language *meant = stated;
    for (size_t i = 0; i < files->count; i++) {
        struct source_file *file = &files->files[i];
        struct error ignored;
        if (recipe_takes(stated, file->name) || language_runs_script(stated, file))
            return stated;
        const struct language *detected = language_detect(&(struct source){file, 1}, &ignored);
        if (language_is_script(detected))
            meant = detected;
    }
    return meant;
}

static bool choose(const struct project_request *request, struct project *project,
                   struct error *err)
{
    const struct submission *submission = request->submission;
    SCOPED(source_free) struct source files = {0};
    AUTO_STRLIST struct strlist left_out = {0};
    struct decoder decoder = {.encoding = request->encoding};
    if (!upload_unpack(submission->source, &decoder, &files, &left_out, err))
        return false;
    project->language = stated_among(&files, project->language);
    AUTO_TREE struct tree tree = {0};
    const struct language *script =
        language_is_script(project->language) ? project->language : NULL;
    for (size_t i = 0; i < files.count; i++) {
        const struct source_file *file = &files.files[i];
        const struct language *language = file_kind_language(file, NULL);
        if (script && language)
            language = file_kind_language(file, script);
        *ARENA_PUSH(&tree.arena, tree.files, tree.count) =
            (struct tree_file){file->name, *file, language, .encoding = request->encoding};
    }
    if (!tree_read(&tree, err))
        return false;
    admit(&tree, project->language, submission->entry);
    if (request->match_names)
        request->match_names(&tree, request->context);
    struct main_choice choice = main_file_choose(&tree, request->signature);
    if (choice.main == SIZE_MAX)
        return explain_absence(submission, &left_out, project->language, err);
    const struct tree_file *main = &tree.files[choice.main];
    if (main->defect)
        return error_set(err, FAULT_REQUEST, "%.300s: %s", main->path, main->defect);

    assemble(project, &tree, choice.main, request->signature);
    if (!project->language)
        project->language = main->language;
    for (size_t i = 0; i < left_out.count && i < MAX_NOTES_OF_A_KIND; i++)
        strlist_addf(&project->notes, "left out %s", left_out.items[i]);
    if (*decoder.warning)
        strlist_add(&project->notes, decoder.warning);
    note_rivals(project, &tree, &choice);
    return true;
}

/* `print n` may be Python 2, or Python 3 with its parentheses forgotten. Unless the source leaves
 * no doubt, the dialect takes it only where the dialect is installed. */
static const struct language *settle_dialect(const struct language *language,
                                             const struct source_file *main)
{
    const struct dialect *dialect = &language->recipe->dialect;
    struct error ignored;
    if (!dialect->of || !dialect->sure)
        return language;
    const struct language *usual = language_find(dialect->of, &ignored);
    if (!usual || !recipe_takes(usual, main->name))
        return language;
    const struct tree_file file = {.content = *main, .language = language};
    if (tree_file_matches(&file, dialect->sure) || language_runs_script(language, main))
        return language;
    return language_toolchain(language, &ignored) ? language : usual;
}

static bool make_in(const struct project_request *request, const struct language *language,
                    struct project *project, struct error *err)
{
    project_free(project);
    project->language = language;
    if (needs_no_choice(request->submission))
        return take_as_is(request->submission, project, err);
    return choose(request, project, err);
}

/* False for a line such as "#!perl", or one that names an interpreter in a home folder. */
static bool starts_by_its_line(const struct source_file *script, const char *interpreter)
{
    return memchr(script->data, '/', strcspn(script->data, "\n")) &&
           executable_interpreter_exists(interpreter);
}

static bool is_allowed(const struct project_request *request, const struct language *language)
{
    return !request->allows || request->allows(language, request->context);
}

/* A file whose #! line names a secondary language is a script wherever it can be one. So is a
 * file that is said to be in "bash", if its #! line names another interpreter. */
static const struct language *settle_script(const struct project_request *request,
                                            const struct project *project)
{
    const struct language *language = project->language;
    bool named = request->submission->language != NULL;
    if (!language_is_secondary(language) && (named || !language_is_script(language)))
        return language;
    struct error ignored;
    const struct language *script = language_find(LANGUAGE_SCRIPT, &ignored);
    const struct source_file *main = project->source.files;
    AUTO_FREE char *interpreter = executable_interpreter(main);
    const struct language *written_in = language_of_script(main);
    if (named && interpreter && written_in != language && language_stands_for_script(language))
        return script;
    if (named || !written_in)
        return language;
    if (!is_allowed(request, script))
        return written_in;
    if (starts_by_its_line(main, interpreter) || !is_allowed(request, written_in))
        return script;
    return language_toolchain(written_in, &ignored) ? written_in : script;
}

bool project_make(const struct project_request *request, struct project *project, struct error *err)
{
    const struct submission *submission = request->submission;
    const struct language *named = NULL;
    if (!language_table_check(err))
        return false;
    if (submission->language && !(named = language_find(submission->language, err)))
        return false;
    if (named)
        named = language_in_version(named, submission->version);
    if (named && !is_allowed(request, named) && language_stands_for_script(named)) {
        const struct language *script = language_find(LANGUAGE_SCRIPT, err);
        named = is_allowed(request, script) ? script : named;
    }
    if (!make_in(request, named, project, err))
        return false;
    if (submission->as_is || project->source.count == 0)
        return true;
    /* The language decides which files go with the main one, so they are gathered again. */
    const struct language *settled = settle_script(request, project);
    if (settled != project->language && !make_in(request, settled, project, err))
        return false;
    if (!named)
        project->language = settle_dialect(project->language, project->source.files);
    return true;
}

void project_free(struct project *project)
{
    if (!project->borrowed)
        source_free(&project->source);
    strlist_free(&project->notes);
    *project = (struct project){0};
}
