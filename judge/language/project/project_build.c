/* Tries the ways to build a project in turn. */
#include "language/project/project.h"

#include "base/files/file.h"
#include "base/text/units.h"
#include "language/table/recipe.h"

#include <string.h>

enum { MAX_MAKE_LOG_BYTES = 2048 };

struct project_builder {
    const struct project *project;
    const struct build_request *settings;
    const struct source *included;
    int64_t max_bytes;
    struct program **built;
    struct error *err;
};

/* Whether the problem supplies the file to start from. */
static bool includes_main(const struct project_builder *builder)
{
    const struct language *language = builder->project->language;
    for (size_t i = 0; i < builder->included->count; i++) {
        const char *name = builder->included->files[i].name;
        AUTO_FREE char *stem = path_stem(name);
        if (recipe_takes(language, name) && recipe_lists(language->recipe->mains, stem))
            return true;
    }
    return false;
}

static void copy_files(struct source *to, const struct source *from)
{
    for (size_t i = 0; i < from->count; i++)
        source_add(to, from->files[i].name, from->files[i].data, from->files[i].size);
}

/* Builds the first `count` files. */
static enum build_outcome build_with(const struct project_builder *builder, size_t count,
                                     const char *makefile, struct buffer *output)
{
    const struct project *project = builder->project;
    const struct source own = {project->source.files, count};
    if (builder->max_bytes > 0 && source_bytes(&own) > builder->max_bytes) {
        buffer_printf(output, "the source is %s, over the limit of %s\n",
                      units_size(source_bytes(&own)).text, units_size(builder->max_bytes).text);
        return BUILD_REJECTED;
    }
    struct build_request request = *builder->settings;
    request.source = &own;
    request.makefile = makefile;
    request.extras = project->extras;
    request.entry = project->entry;
    if (!project->borrowed && includes_main(builder))
        request.entry = NULL;
    SCOPED(source_free) struct source whole = {0};
    if (builder->included->count > 0) {
        copy_files(&whole, &own);
        copy_files(&whole, builder->included);
        request.source = &whole;
        request.included_count = whole.count - count;
    }
    return program_build(&request, builder->built, output, builder->err);
}

static bool may_use_make(const struct project_builder *builder)
{
    if (builder->project->extras.args)
        return false; /* a Makefile has its own flags */
    return builder->project->makefile && builder->project->entry &&
           builder->settings->language->recipe->project.make_script &&
           builder->settings->style != PROGRAM_STYLE_FUNCTION && builder->included->count == 0;
}

/* However a Makefile fails, the sources still get their chance. */
static bool build_with_make(const struct project_builder *builder, struct buffer *output)
{
    const struct project *project = builder->project;
    AUTO_BUFFER struct buffer log = {0};
    enum build_outcome outcome =
        build_with(builder, project->source.count, project->makefile, &log);
    if (outcome == BUILD_OK) {
        buffer_append(output, buffer_text(&log), log.size);
        return true;
    }
    if (outcome == BUILD_FAILED)
        buffer_printf(&log, "%s\n", builder->err->message);
    const char *ending = buffer_text(&log);
    if (log.size > MAX_MAKE_LOG_BYTES)
        ending = strchrnul(ending + log.size - MAX_MAKE_LOG_BYTES, '\n');
    buffer_printf(output, "%snote: %s gave no program, so the sources are compiled without it\n",
                  ending, project->makefile);
    return false;
}

static void note_left_out(const struct project *project, struct buffer *output)
{
    buffer_puts(output, "note: built without these files, with which it does not compile:");
    for (size_t i = project->certain_count; i < project->possible_count; i++)
        buffer_printf(output, " %s", project->source.files[i].name);
    buffer_putc(output, '\n');
}

enum build_outcome project_build(const struct project *project,
                                 const struct project_settings *settings, struct program **built,
                                 struct buffer *output, struct error *err)
{
    const struct project_builder builder = {
        project, &settings->request, settings->included, settings->max_bytes, built, err};
    for (size_t i = 0; i < project->notes.count; i++)
        buffer_printf(output, "note: %s\n", project->notes.items[i]);
    if (may_use_make(&builder) && build_with_make(&builder, output))
        return BUILD_OK;
    size_t log_start = output->size;
    enum build_outcome outcome = build_with(&builder, project->possible_count, NULL, output);
    if (outcome != BUILD_REJECTED || project->certain_count == project->possible_count)
        return outcome;
    AUTO_BUFFER struct buffer log = {0};
    outcome = build_with(&builder, project->certain_count, NULL, &log);
    if (outcome == BUILD_OK) {
        buffer_truncate(output, log_start);
        buffer_append(output, buffer_text(&log), log.size);
        note_left_out(project, output);
    }
    return outcome;
}
