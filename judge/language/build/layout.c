#include "language/build/layout.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "language/build/include_path.h"
#include "language/driver/driver.h"
#include "language/source/classes.h"
#include "language/source/executable.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADER_DIR "judge-include"
#define MAKE_SCRIPT "judge-make.sh"

struct planner {
    struct layout *layout;
    const struct build_request *request;
    const struct language *language;
    const struct recipe *recipe;
    struct source_file *main; /* in layout->files, until more are added */
};

static size_t own_count(const struct build_request *request)
{
    return request->source->count - request->included_count;
}

/* Whether the file is code in the language, and not a header or data that comes with it. */
static bool is_code(const struct planner *planner, const struct source_file *file)
{
    bool first = file == planner->request->source->files || file == planner->layout->files.files;
    if ((first && own_count(planner->request) == 1) || recipe_takes(planner->language, file->name))
        return true;
    if (language_is_binary(planner->language))
        return executable_is_binary(file);
    return language_is_script(planner->language) && text_starts_with(file->data, "#!");
}

bool layout_is_scripted(const struct build_request *request)
{
    return request->allow_scripts && program_has_scripts(request->source);
}

/* Blanks a comment that declares the encoding, which decoding has made untrue. */
static void erase_declaration(const struct recipe *recipe, char *text)
{
    const char *const *comments = recipe->syntax.comments;
    for (int line = 0; line < 2 && comments && *comments && *text; line++) {
        text += strspn(text, " \t");
        size_t length = strcspn(text, "\n");
        for (const char *const *sign = recipe->erase; sign && *sign; sign++)
            if (text_starts_with(text, *comments) && memmem(text, length, *sign, strlen(*sign)))
                memset(text + strlen(*comments), ' ', length - strlen(*comments));
        text += length + (text[length] == '\n');
    }
}

/* Whether the file is text that a compiler or make reads, although it is no source. */
static bool supports_code(const struct planner *planner, const struct source_file *file)
{
    const struct recipe *recipe = planner->recipe;
    const char *extension = path_extension(file->name);
    if (recipe_lists(recipe->headers, extension) ||
        recipe_lists(recipe->uses.extensions, extension))
        return true;
    return recipe_lists(recipe->project.makefiles, path_basename(file->name));
}

static void copy_files(struct planner *planner)
{
    const struct source *source = planner->request->source;
    struct layout *layout = planner->layout;
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        bool script =
            layout->scripted && (!strcmp(file->name, "build") || !strcmp(file->name, "run"));
        bool code = script || is_code(planner, file);
        /* A program in a secondary language may start such a file, as a shell script does. */
        AUTO_FREE char *interpreter = executable_interpreter(file);
        bool has_shebang = interpreter && planner->recipe->secondary;
        bool is_text = code || has_shebang || supports_code(planner, file);
        if (is_text && !language_is_binary(planner->language) && !executable_is_binary(file)) {
            AUTO_BUFFER struct buffer text = {0};
            source_decode(&(struct decoder){.encoding = planner->request->encoding}, file->name,
                          file->data, file->size, &text);
            AUTO_FREE char *with_shell = NULL;
            if (script && !text_starts_with(buffer_text(&text), "#!"))
                with_shell = xasprintf("#!/bin/sh\n%s", buffer_text(&text));
            if (with_shell)
                source_add(&layout->files, file->name, with_shell, strlen(with_shell));
            else
                source_add(&layout->files, file->name, text.data, text.size);
            erase_declaration(planner->recipe, layout->files.files[i].data);
        } else {
            source_add(&layout->files, file->name, file->data, file->size);
        }
        /* Archives and uploads lose the x bit, so code that is run as it is gets it back. */
        layout->files.files[i].executable =
            has_shebang || (code ? !planner->recipe->toolchain.commands : file->executable);
    }
}

static char *main_class(const struct recipe *recipe, const struct source_file *file)
{
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &recipe->syntax, file->data);
    if (classes_has_implicit(&tokens, &recipe->classes))
        return path_stem(file->name);
    return classes_declaring(&tokens, &recipe->classes, recipe->classes.main, "Main");
}

/* Lower is better: the named entry, a usual name for a main file, then the submitter's own. */
static size_t main_rank(const struct planner *planner, const struct source_file *file)
{
    enum { IN_SUBFOLDER = 100, UNUSUAL = 1000, INCLUDED = 2000, NO_MAIN_METHOD = 4000 };
    const struct recipe *recipe = planner->recipe;
    const char *entry = planner->request->entry;
    AUTO_FREE char *stem = path_stem(file->name);
    if (entry && (strcmp(entry, file->name) == 0 || strcmp(entry, stem) == 0))
        return 0;
    size_t rank = UNUSUAL;
    for (size_t i = 0; rank == UNUSUAL && recipe->mains && recipe->mains[i]; i++)
        if (strcasecmp(stem, recipe->mains[i]) == 0)
            rank = i + 1;
    if (rank == UNUSUAL && file >= planner->layout->files.files + own_count(planner->request))
        rank = INCLUDED;
    if (strchr(file->name, '/'))
        rank += IN_SUBFOLDER;
    if (!recipe->classes.keywords)
        return rank;
    AUTO_FREE char *class = main_class(recipe, file);
    return class ? rank : rank + NO_MAIN_METHOD;
}

/* A row that sets `class` has a compiler that finds the class to start. */
static bool finds_class(const struct recipe *recipe)
{
    for (size_t i = 0; i < recipe->settings.count; i++)
        if (strcmp(recipe->settings.items[i].name, "class") == 0)
            return true;
    return false;
}

static bool choose_main(struct planner *planner, struct buffer *output)
{
    struct source *files = &planner->layout->files;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < files->count; i++) {
        struct source_file *file = &files->files[i];
        size_t rank = is_code(planner, file) ? main_rank(planner, file) : SIZE_MAX;
        bool wins_tie =
            planner->main && rank == best && strcmp(file->name, planner->main->name) < 0;
        if (rank < best || wins_tie) {
            planner->main = file;
            best = rank;
        }
    }
    const char *entry = planner->request->entry;
    if (!planner->main) {
        buffer_printf(output, "none of the files is in %s\n", planner->language->name);
        return false;
    }
    if (!entry || best == 0 || files->count == 1 || planner->recipe->classes.keywords)
        return true;
    if (!finds_class(planner->recipe) || recipe_takes(planner->language, entry)) {
        buffer_printf(output, "the entry point %s is not among the files\n", entry);
        return false;
    }
    bindings_set(&planner->layout->bindings, "class", entry);
    return true;
}

/* Makes the file that has the function the main one, if the function is to be called. */
static bool choose_style(struct planner *planner, struct error *err)
{
    const struct build_request *request = planner->request;
    struct layout *layout = planner->layout;
    bool forced = request->style == PROGRAM_STYLE_FUNCTION;
    if (forced && !request->signature)
        return error_set(err, FAULT_REQUEST, "the problem declares no function to call");
    if (forced && planner->recipe->driver.file_count == 0)
        return error_set(err, FAULT_REQUEST, "%s has no function style: submit a whole program",
                         planner->language->name);
    if (request->style == PROGRAM_STYLE_STDIO || !request->signature ||
        planner->recipe->driver.file_count == 0)
        return true;

    /* A program may keep the function in one file and read its input in another. */
    AUTO_BUFFER struct buffer all = {0};
    struct source_file *home = NULL;
    for (size_t i = 0; i < layout->files.count; i++) {
        struct source_file *file = &layout->files.files[i];
        if (!is_code(planner, file))
            continue;
        buffer_printf(&all, "%s\n", file->data);
        if ((!home || home == planner->main) &&
            driver_need(planner->recipe, request->signature, file->data) != DRIVER_NO_FUNCTION)
            home = file;
    }
    if (!forced &&
        driver_need(planner->recipe, request->signature, buffer_text(&all)) != DRIVER_NEEDED)
        return true;
    if (!planner->recipe->driver.encoded && !signature_suits_text_driver(request->signature))
        return error_set(err, FAULT_REQUEST,
                         "the driver for %s reads text, and cannot call this problem's function: "
                         "submit a whole program",
                         planner->language->name);
    layout->driver = planner->recipe->driver.encoded ? DRIVER_ENCODED : DRIVER_TEXT;
    if (home)
        planner->main = home;
    return true;
}

static void rename_file(struct layout *layout, struct source_file *file, const char *name)
{
    if (source_find(&layout->files, name))
        return;
    *ARRAY_PUSH(layout->renamings, layout->renaming_count) = (struct renaming){
        .given = decoder_name(&(struct decoder){0}, file->name), .used = xstrdup(name)};
    free(file->name);
    file->name = xstrdup(name);
}

/* A compiler would not know what to do with a file that lacks the language's extension. */
static bool keeps_name(const struct planner *planner, const struct source_file *file)
{
    const struct language *language = planner->language;
    return planner->request->extras.keeps_name &&
           (!language->extensions[0] || recipe_takes(language, file->name));
}

static void name_file(struct planner *planner, struct source_file *file)
{
    const struct recipe *recipe = planner->recipe;
    struct layout *layout = planner->layout;
    AUTO_TOKENS struct tokens tokens = {0};
    if (recipe->classes.keywords)
        tokens_read(&tokens, &recipe->syntax, file->data);
    AUTO_FREE char *class = classes_public(&tokens, &recipe->classes);
    bindings_set(&layout->bindings, "public_class", class ? class : "Main");
    AUTO_STRLIST struct strlist name = {0};
    bindings_get(&layout->bindings, "file", &name);
    if (name.count == 0)
        strlist_addf(&name, "submission%s",
                     planner->language->extensions[0] ? planner->language->extensions[0] : "");
    if ((layout->files.count == 1 && !keeps_name(planner, file)) ||
        (class && strcmp(path_basename(file->name), name.items[0]) != 0))
        rename_file(layout, file, name.items[0]);
}

static bool name_class(struct planner *planner, struct buffer *output)
{
    struct layout *layout = planner->layout;
    const char *entry = planner->request->entry;
    if (!planner->recipe->classes.keywords || layout->driver)
        return true;
    AUTO_FREE char *class = main_class(planner->recipe, planner->main);
    const char *chosen = class;
    /* An entry such as "pkg.Main" is the class to start, whatever the main file declares. */
    bool entry_is_class = entry && !recipe_takes(planner->language, entry);
    if (entry_is_class && (!class || strchr(entry, '.')))
        chosen = entry;
    if (!chosen) {
        buffer_puts(output, "no class has a main method\n");
        return false;
    }
    bindings_set(&layout->bindings, "class", chosen);
    return true;
}

/* A source that another includes is compiled only as a part of that one. */
static void list_sources(struct planner *planner)
{
    struct layout *layout = planner->layout;
    AUTO_STRLIST struct strlist names = {0}, siblings = {0}, folders = {0}, included = {0};
    include_path_find(planner->language, &layout->files, &folders, &included);
    AUTO_FREE char *main_folder = path_dirname(layout->main);
    for (size_t i = 0; i < layout->files.count; i++) {
        const struct source_file *file = &layout->files.files[i];
        if (!is_code(planner, file))
            continue;
        if (strlist_contains(&included, file->name) && strcmp(file->name, layout->main) != 0)
            continue;
        /* No name may be taken for an option or an argument file. */
        strlist_addf(&names, "%s%s", isalnum((unsigned char)file->name[0]) ? "" : "./", file->name);
        AUTO_FREE char *folder = path_dirname(file->name);
        if (strcmp(folder, main_folder) == 0)
            strlist_add(&siblings, names.items[names.count - 1]);
    }
    AUTO_FREE char *include_path = strlist_join(&folders, ":");
    bindings_set_list(&layout->bindings, "sources", strlist_vector(&names));
    bindings_set_list(&layout->bindings, "siblings", strlist_vector(&siblings));
    bindings_set(&layout->bindings, "include_path", include_path);
}

static void use_makefile(const struct planner *planner)
{
    struct layout *layout = planner->layout;
    const char *script = planner->recipe->project.make_script;
    AUTO_FREE char *tool = bindings_format(&layout->bindings, "{tool}");
    source_add(&layout->files, MAKE_SCRIPT, script, strlen(script));
    bindings_set_list(&layout->bindings, "compile",
                      (const char *const[]){"/bin/sh", MAKE_SCRIPT, planner->request->makefile,
                                            layout->main, tool, NULL});
    bindings_set(&layout->bindings, "include_path", "");
}

static void add_headers(struct layout *layout, const struct source *headers)
{
    for (size_t i = 0; headers && i < headers->count; i++) {
        AUTO_FREE char *name = xasprintf(HEADER_DIR "/%s", headers->files[i].name);
        source_add(&layout->files, name, headers->files[i].data, headers->files[i].size);
    }
    bindings_set(&layout->bindings, "includes", HEADER_DIR);
}

static void add_sanitizer_runtime(struct layout *layout, const struct recipe *recipe)
{
    AUTO_FREE char *name = bindings_format(&layout->bindings, "{runtime}");
    source_add(&layout->files, name, recipe->sanitize.runtime, strlen(recipe->sanitize.runtime));
}

static void use_scripts(struct layout *layout)
{
    bool builds = source_find(&layout->files, "build");
    layout->main = xstrdup("run");
    bindings_set(&layout->bindings, "compile", builds ? "./build" : NULL);
}

/* A file gives way to a source of the same name, and to the folder that the compiler fills. */
static void add_extra_files(struct layout *layout, const struct recipe *recipe,
                            const struct source *files)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct source_file *file = &files->files[i];
        if (!source_clashes(&layout->files, file->name) && strcmp(file->name, recipe->output) != 0)
            source_add(&layout->files, file->name, file->data, file->size)->executable =
                file->executable;
    }
}

/* bash would take a BOM or a CR for a part of a command. */
static void use_build_script(struct layout *layout, const struct build_extras *extras)
{
    const struct source_file *script = source_find(&extras->files, extras->script);
    AUTO_BUFFER struct buffer text = {0};
    source_decode(&(struct decoder){0}, script->name, script->data, script->size, &text);
    source_add(&layout->files, script->name, text.data, text.size);
    bindings_set_list(&layout->bindings, "compile",
                      (const char *const[]){"/bin/bash", "--", script->name, NULL});
}

enum build_outcome layout_make(struct layout *layout, const struct build_request *request,
                               const struct language *language, const struct bindings *changes,
                               struct buffer *output, struct error *err)
{
    const struct recipe *recipe = language->recipe;
    struct planner planner = {layout, request, language, recipe};
    layout->scripted = layout_is_scripted(request);
    bindings_apply(&layout->bindings, &recipe->settings);
    if (request->headers && request->source->count == 1 && !request->signature)
        bindings_apply(&layout->bindings, &recipe->with_headers);
    if (request->sanitized)
        bindings_apply(&layout->bindings, &recipe->sanitize.settings);
    bindings_copy(&layout->bindings, changes);
    copy_files(&planner);
    if (layout->scripted) {
        use_scripts(layout);
    } else {
        if (!choose_main(&planner, output))
            return BUILD_REJECTED;
        if (!choose_style(&planner, err))
            return BUILD_FAILED;
        for (size_t i = 0; i < layout->files.count; i++)
            if (is_code(&planner, &layout->files.files[i]))
                name_file(&planner, &layout->files.files[i]);
        if (!name_class(&planner, output))
            return BUILD_REJECTED;
        layout->main = xstrdup(planner.main->name);
        list_sources(&planner);
        if (strchr(layout->main, '/'))
            bindings_apply(&layout->bindings, &recipe->project.nested);
        if (request->makefile)
            use_makefile(&planner);
    }
    bindings_set(&layout->bindings, "main", layout->main);
    if (layout->driver != DRIVER_NONE) {
        driver_add(language, request->signature, layout->main, &layout->files);
        bindings_set(&layout->bindings, "function", request->signature->name);
        bindings_apply(&layout->bindings, &recipe->driver.settings);
        *ARRAY_PUSH(layout->renamings, layout->renaming_count) = (struct renaming){
            .given = xstrdup(layout->main), .used = path_join(DRIVER_ORIGINAL_DIR, layout->main)};
    }
    if (request->sanitized)
        add_sanitizer_runtime(layout, recipe);
    add_headers(layout, request->headers);
    if (request->extras.script)
        use_build_script(layout, &request->extras);
    add_extra_files(layout, recipe, &request->extras.files);
    return BUILD_OK;
}

void layout_hash(const struct layout *layout, const struct recipe *recipe, struct hash *hash)
{
    source_hash(&layout->files, hash);
    /* The same files build differently when some are a run's, which only lie beside the sources. */
    AUTO_STRLIST struct strlist words = {0}, env = {0};
    bindings_expand(&layout->bindings, (const char *const[]){"{compile}", "{sources}", NULL},
                    &words);
    bindings_expand(&layout->bindings, recipe->compile_env, &env);
    hash_vector(hash, strlist_vector(&words));
    hash_vector(hash, strlist_vector(&env));
    AUTO_FREE char *entry = bindings_format(&layout->bindings, "{main} {class}");
    hash_text(hash, entry);
    hash_number(hash, layout->driver != DRIVER_NONE);
    hash_number(hash, layout->scripted);
}

static bool is_path_byte(char byte)
{
    return isalnum((unsigned char)byte) || (byte && strchr("_-./", byte));
}

static void restore_name(const struct renaming *renaming, struct buffer *text)
{
    AUTO_BUFFER struct buffer out = {0};
    size_t length = strlen(renaming->used);
    const char *at = buffer_text(text), *end = at + text->size, *found;
    while ((found = memmem(at, end - at, renaming->used, length))) {
        const char *start = found;
        while (start > at && is_path_byte(start[-1]))
            start--;
        bool whole = (start == found || found[-1] == '/') && !isalnum((unsigned char)found[length]);
        buffer_append(&out, at, (whole ? start : found + length) - at);
        buffer_puts(&out, whole ? renaming->given : "");
        at = found + length;
    }
    buffer_append(&out, at, end - at);
    buffer_truncate(text, 0);
    buffer_append(text, buffer_text(&out), out.size);
}

void layout_restore_names(const struct layout *layout, struct buffer *text)
{
    for (size_t i = 0; i < layout->renaming_count; i++)
        restore_name(&layout->renamings[i], text);
}

void layout_free(struct layout *layout)
{
    for (size_t i = 0; i < layout->renaming_count; i++) {
        free(layout->renamings[i].given);
        free(layout->renamings[i].used);
    }
    free(layout->renamings);
    free(layout->main);
    source_free(&layout->files);
    bindings_free(&layout->bindings);
    *layout = (struct layout){0};
}
