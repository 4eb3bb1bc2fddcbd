#include "batch/run/item.h"

#include "base/files/file.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "batch/run/result_cache.h"
#include "model/result_json.h"

#include <string.h>

struct loaded_item {
    struct source source;
    struct submission submission;
    const struct language *language;
};

static void loaded_free(struct loaded_item *loaded)
{
    source_free(&loaded->source);
}

static bool refuse(struct batch_item *job, const struct error *err)
{
    if (err->fault == FAULT_REQUEST)
        job->refusal = xstrdup(err->message);
    return err->fault == FAULT_REQUEST;
}

/* A lone file is graded as main.EXT, so that a result does not depend on whose file it was, and one
 * submitter's name never shows in the compiler's output for another. */
static char *graded_name(const struct pick *pick, size_t index)
{
    const struct picked_file *picked = &pick->files[index];
    if (pick->file_count > 1)
        return xstrdup(picked->name);
    return xasprintf("main%s",
                     found_is_executable(picked->file) ? "" : path_extension(picked->name));
}

/* Detection is left to the grader, which heeds the problem, unless it could go by a companion. */
static const char *stated_language(const struct pick *pick, const struct workshop *shop)
{
    const struct language *language = pick->files[0].file->language;
    bool stated = language == shop->language;
    for (size_t i = 1; i < pick->file_count; i++)
        stated |= pick->files[i].file->language != language;
    return stated ? language->id : NULL;
}

static bool load(const struct batch_item *job, const struct workshop *shop,
                 struct loaded_item *loaded, struct error *err)
{
    const struct pick *pick = job->pick;
    for (size_t i = 0; i < pick->file_count; i++) {
        AUTO_BUFFER struct buffer content = {0};
        if (!inventory_read(shop->inventory, pick->files[i].file, &content, err))
            return false;
        AUTO_FREE char *name = graded_name(pick, i);
        source_add(&loaded->source, name, buffer_text(&content), content.size);
    }
    loaded->submission = (struct submission){
        .source = &loaded->source,
        .language = stated_language(pick, shop),
        .entry = pick->file_count > 1 ? pick->files[0].name : NULL,
        .style = found_is_executable(pick->files[0].file) ? PROGRAM_STYLE_AUTO : shop->style,
    };
    loaded->language = grader_language(job->grader, &loaded->submission, err);
    return loaded->language != NULL;
}

/* Passes over the encoding, carriage returns, and blank space at the end of a file. */
static struct digest likeness_of(const struct source *source)
{
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < source->count; i++) {
        AUTO_BUFFER struct buffer text = {0};
        text_decode(source->files[i].data, source->files[i].size, &text);
        size_t size = 0;
        for (size_t k = 0; k < text.size; k++)
            if (text.data[k] != '\r')
                text.data[size++] = text.data[k];
        while (size > 0 && strchr(" \t\n", text.data[size - 1]))
            size--;
        hash_bytes(&hash, buffer_text(&text), size);
    }
    return hash_finish(&hash);
}

bool job_identify(struct batch_item *job, const struct workshop *shop, struct error *err)
{
    SCOPED(loaded_free) struct loaded_item loaded = {0};
    if (!load(job, shop, &loaded, err))
        return refuse(job, err);
    job->key = result_cache_key(job->context, &loaded.submission, loaded.language);
    job->likeness =
        found_is_executable(job->pick->files[0].file) ? job->key : likeness_of(&loaded.source);
    return true;
}

bool job_recall(struct batch_item *job, const struct workshop *shop, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!result_cache_find(&job->key, &text))
        return true;
    AUTO_JSON json_t *document = json_loadb(text.data, text.size, 0, NULL);
    SCOPED(result_free) struct result result = {0};
    if (!document || !result_from_json(document, &result)) {
        result_cache_forget(&job->key);
        return true;
    }
    job->done = job->cached = true;
    return sheet_keep(shop->sheet, &result, &text, &job->mark, err);
}

/* A cache that cannot be written costs only the next run's time. */
static void remember(const struct batch_item *job, const struct buffer *text)
{
    static atomic_flag told = ATOMIC_FLAG_INIT;
    struct error err;
    if (!result_cache_store(&job->key, text, &err) && !atomic_flag_test_and_set(&told))
        terminal_note("results are not being saved for the next run: %s", err.message);
}

bool job_grade(struct batch_item *job, const struct workshop *shop,
               const struct grade_options *options, struct error *err)
{
    SCOPED(loaded_free) struct loaded_item loaded = {0};
    SCOPED(result_free) struct result result = {0};
    if (!load(job, shop, &loaded, err) ||
        !grade(job->grader, &loaded.submission, options, &result, err))
        return refuse(job, err);
    /* The signal may have reached a tool that this result relied on. */
    if (options->cancel && *options->cancel)
        return error_set(err, FAULT_JUDGE, "interrupted");
    AUTO_BUFFER struct buffer text = {0};
    AUTO_JSON json_t *document = result_to_json(&result);
    json_append(&text, document);
    if (!sheet_keep(shop->sheet, &result, &text, &job->mark, err))
        return false;
    if (!job->mark.judge_failed)
        remember(job, &text);
    job->done = true;
    return true;
}
