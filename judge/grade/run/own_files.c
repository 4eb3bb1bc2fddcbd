#include "grade/run/own_files.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "grade/grader.h"
#include "language/table/recipe.h"

/* A package has no key for this, because the judges it was written for let every program fork. */
static bool starts_processes(const struct source *source)
{
    static const char *const names[] = {
        "fork",           "vfork",
        "popen",          "posix_spawn",
        "posix_spawnp",   "subprocess",
        "child_process",  "multiprocessing",
        "ProcessBuilder", "getRuntime().exec",
        "os/exec",        "process::Command",
    };
    for (size_t i = 0; i < source->count; i++)
        for (size_t n = 0; n < COUNT_OF(names); n++)
            if (text_has_word(source->files[i].data, names[n]))
                return true;
    return false;
}

bool own_files_add_sources(const struct trial *trial, struct file_set *files, struct error *err)
{
    const struct recipe *recipe = program_language(trial->submission.program)->recipe;
    const struct source *source = program_source(trial->submission.program);
    if (!recipe->project.in_working_folder || source->count < 2)
        return true;
    for (size_t i = 0; i < source->count; i++) {
        struct source_file file = source->files[i];
        const char *extension = path_extension(file.name);
        bool is_code = recipe_lists(recipe->uses.extensions, extension) ||
                       recipe_lists(recipe->headers, extension);
        file.executable = text_starts_with(file.data, "#!");
        if (is_code && !file_set_add_source(files, &(struct source){&file, 1}, err))
            return false;
    }
    return true;
}

bool own_files_add_included(const struct trial *trial, struct file_set *files,
                            bool *start_processes, struct error *err)
{
    const struct language *language = program_language(trial->submission.program);
    SCOPED(source_free) struct source included = {0};
    if (!grader_included(trial->grader, language, &included, err))
        return false;
    /* An executable is not built with the runner. */
    *start_processes = !language_is_binary(language) && starts_processes(&included);
    return file_set_add_source(files, &included, err);
}

bool own_files_add_program(const struct trial *trial, const struct problem_program *spec,
                           struct file_set *files, struct error *err)
{
    SCOPED(source_free) struct source source = {0};
    if (!file_is_directory(spec->path))
        return true;
    if (!grader_load_program(trial->grader, spec, &source, err))
        return false;
    return file_set_add_source(files, &source, err);
}

bool own_files_add_resources(const struct problem *problem, struct file_set *files,
                             struct error *err)
{
    for (const char *const *path = problem->resources; path && *path; path++) {
        AUTO_CLOSE int fd = file_open(*path, err);
        if (fd < 0)
            return false;
        file_set_add(files, path_basename(*path), fd);
    }
    return true;
}
