#include "batch/run/item.h"

#include "base/files/file.h"
#include "base/text/terminal.h"
#include "base/text/text.h"
#include "batch/run/result_cache.h"
#include "grade/diagnose/diagnose.h"
#include "grade/diagnose/memory_check.h"
#include "language/project/file_kind.h"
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

static bool refuse(struct batch_item *item, const struct error *err)
{
    if (err->fault == FAULT_REQUEST)
        item->refusal = xstrdup(err->message);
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
                     found_is_executable(picked->file) ? "" : file_kind_extension(picked->name));
}

/* NULL lets the grader detect the language, which takes the problem's preferences into account. */
static const struct language *stated_language(const struct pick *pick,
                                              const struct item_context *context)
{
    const struct language *language = pick->files[0].file->language;
    return language == context->language ? language : NULL;
}

static bool load(const struct batch_item *item, const struct item_context *context,
                 struct loaded_item *loaded, struct error *err)
{
    const struct pick *pick = item->pick;
    for (size_t i = 0; i < pick->file_count; i++) {
        AUTO_BUFFER struct buffer content = {0};
        if (!inventory_read(pick->files[i].inventory, pick->files[i].file, &content, err))
            return false;
        AUTO_FREE char *name = graded_name(pick, i);
        source_add(&loaded->source, name, buffer_text(&content), content.size);
    }
    const struct language *stated = stated_language(pick, context);
    loaded->submission = (struct submission){
        .source = &loaded->source,
        .language = stated ? stated->id : NULL,
        .version = stated ? stated->version : NULL,
        .entry = pick->file_count > 1 ? pick->files[0].name : NULL,
        .style = found_is_executable(pick->files[0].file) ? PROGRAM_STYLE_AUTO : context->style,
    };
    loaded->language = grader_language(item->grader, &loaded->submission, err);
    return loaded->language != NULL;
}

/* The digest ignores the encoding, carriage returns, and blank space at the end of a file. */
static struct digest digest_as_text(const struct source *source, const char *encoding)
{
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < source->count; i++) {
        AUTO_BUFFER struct buffer text = {0};
        decoder_source(&(struct decoder){.encoding = encoding}, "", source->files[i].data,
                       source->files[i].size, &text);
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

bool item_identify(struct batch_item *item, const struct item_context *context, struct error *err)
{
    SCOPED(loaded_free) struct loaded_item loaded = {0};
    if (!load(item, context, &loaded, err))
        return refuse(item, err);
    item->key = result_cache_key(item->problem_key, &loaded.submission, loaded.language);
    item->source_digest =
        found_is_executable(item->pick->files[0].file)
            ? item->key
            : digest_as_text(&loaded.source, grader_problem(item->grader)->encoding);
    return true;
}

/* `text` is the result as its JSON document. */
static bool keep_result(struct batch_item *item, const struct item_context *context,
                        const struct result *result, const struct buffer *text, struct error *err)
{
    item->result.summary = attempt_summary(result->verdict, result->score, result->max_score,
                                           result_judge_failed(result));
    for (size_t i = 0; i < result->test_count; i++)
        item->result.tests_passed += result->tests[i].verdict == VERDICT_AC;
    item->result.tests_unchecked = memory_check_count_unfinished(result);
    item->done = true;
    return spool_add(context->results, text->data, text->size, &item->result.document, err);
}

/* Replaces the result and its document. False if the cache has none that can be read. */
static bool find_in_cache(const struct digest *key, struct result *result, struct buffer *text)
{
    result_free(result);
    buffer_truncate(text, 0);
    if (!result_cache_find(key, text))
        return false;
    AUTO_JSON json_t *document = json_loadb(text->data, text->size, 0, NULL);
    if (document && result_from_json(document, result))
        return true;
    result_cache_forget(key);
    return false;
}

/* A result with its diagnoses is saved beside the plain one, so asking for them regrades nothing.
 */
static struct digest diagnosed_key(const struct batch_item *item, const struct buffer *plain)
{
    struct hash hash;
    hash_init(&hash);
    hash_text(&hash, item->key.hex);
    hash_bytes(&hash, plain->data, plain->size);
    return hash_finish(&hash);
}

bool item_load_cached(struct batch_item *item, const struct item_context *context,
                      struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    SCOPED(result_free) struct result result = {0};
    if (!find_in_cache(&item->key, &result, &text))
        return true;
    item->result.cached = true;
    if (diagnose_result_is_due(&(struct request){.diagnose = context->diagnose}, &result)) {
        struct digest key = diagnosed_key(item, &text);
        if (!find_in_cache(&key, &result, &text))
            return true;
    }
    return keep_result(item, context, &result, &text, err);
}

/* Replaces `text` with the result's document. A cache that cannot be written costs only the next
 * run's time. */
static void save_in_cache(const struct digest *key, const struct result *result,
                          struct buffer *text)
{
    static atomic_flag told = ATOMIC_FLAG_INIT;
    struct error err;
    AUTO_JSON json_t *document = result_to_json(result);
    buffer_truncate(text, 0);
    json_append(text, document);
    if (result_judge_failed(result))
        return;
    if (!result_cache_store(key, text, &err) && !atomic_flag_test_and_set(&told))
        terminal_note("results are not being saved for the next run: %s", err.message);
}

/* A batch ends when its problem changes, or some would be graded by one version and some by
 * another. */
static bool can_go_on(struct grader *grader, struct error *err)
{
    struct error change;
    if (grader_unchanged(grader, &change))
        return true;
    return error_set(err, FAULT_JUDGE,
                     "%s\nNo grades were written, so that all are judged alike. Run the batch "
                     "again; it keeps the results that still hold.",
                     change.message);
}

/* Ctrl-C may also have killed a compiler that was running, so nothing made since is trusted. */
static bool check_uninterrupted(const struct grade_options *options, struct error *err)
{
    if (options->cancel && *options->cancel)
        return error_set(err, FAULT_JUDGE, "interrupted");
    return true;
}

bool item_grade(struct batch_item *item, const struct item_context *context,
                const struct grade_options *options, struct error *err)
{
    SCOPED(loaded_free) struct loaded_item loaded = {0};
    SCOPED(result_free) struct result result = {0};
    if (!load(item, context, &loaded, err))
        return refuse(item, err);
    struct digest key = result_cache_key(item->problem_key, &loaded.submission, loaded.language);
    if (strcmp(key.hex, item->key.hex) != 0) {
        error_set(err, FAULT_REQUEST, "it changed while the batch was running");
        return refuse(item, err);
    }
    const struct request request = {.submission = loaded.submission, .diagnose = context->diagnose};
    AUTO_BUFFER struct buffer text = {0};
    if (item->result.cached)
        item->result.cached = find_in_cache(&item->key, &result, &text);
    if (!item->result.cached) {
        bool graded = grade_submission(item->grader, &request, options, &result, err);
        bool suspect = !graded || result_judge_failed(&result);
        if (suspect && !can_go_on(item->grader, err))
            return false;
        if (!graded)
            return refuse(item, err);
        if (!check_uninterrupted(options, err))
            return false;
        save_in_cache(&item->key, &result, &text);
    }
    if (diagnose_result_is_due(&request, &result)) {
        key = diagnosed_key(item, &text);
        bool built = diagnose_result(item->grader, &request, &result);
        if (!check_uninterrupted(options, err))
            return false;
        if (built)
            save_in_cache(&key, &result, &text);
    }
    return keep_result(item, context, &result, &text, err);
}
