#include "model/request.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "base/text/units.h"

#include <string.h>

enum { MAX_FOLDER_DEPTH = 16 };

uint64_t request_seed(const struct request *request)
{
    return request->search.has_seed ? request->search.seed : SEARCH_DEFAULT_SEED;
}

struct source request_files(const struct request *request)
{
    return (struct source){(struct source_file *)request->run.files, request->run.file_count};
}

int64_t request_bytes(const struct request *request)
{
    const struct source files = request_files(request);
    return source_bytes(request->submission.source) +
           (int64_t)(request->run.input.size + request->run.expected.size) + source_bytes(&files);
}

static bool check_words(const char *const *words, const char *whose, struct error *err)
{
    size_t count = 0, bytes = 0;
    for (; words && words[count]; count++)
        bytes += strlen(words[count]);
    if (count > REQUEST_MAX_ARGS || bytes > REQUEST_MAX_ARG_BYTES)
        return error_set(err, FAULT_REQUEST, "the %s may have %d arguments, of %s in all", whose,
                         REQUEST_MAX_ARGS, units_size(REQUEST_MAX_ARG_BYTES).text);
    return true;
}

static bool check_name(const char *name, struct error *err)
{
    const char *objection =
        text_is_utf8(name, strlen(name)) ? path_objection(name) : "is not UTF-8";
    size_t depth = 0;
    for (const char *at = name; (at = strchr(at, '/')); at++)
        depth++;
    if (!objection && depth > MAX_FOLDER_DEPTH)
        objection = "lies more than 16 folders deep";
    if (!objection)
        return true;
    AUTO_FREE char *shown = text_printable(name);
    return error_set(err, FAULT_REQUEST, "the file name \"%.100s\" %s", shown, objection);
}

static bool check_files(const struct source *files, struct error *err)
{
    if (files->count > RUN_MAX_FILES)
        return error_set(err, FAULT_REQUEST, "a run may have %d files, and this one has %zu",
                         RUN_MAX_FILES, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->files[i].name;
        if (!check_name(name, err))
            return false;
        if (source_clashes(&(struct source){files->files, i}, name))
            return error_set(err, FAULT_REQUEST,
                             "the file name \"%s\" is given twice, or also as a folder's", name);
    }
    return true;
}

static bool check_kept_name(const char *name, struct error *err)
{
    if (name[0] == '-' || name[0] == '@')
        return error_set(err, FAULT_REQUEST,
                         "the file name \"%.100s\" would be taken for an option of the compiler",
                         name);
    return check_name(name, err);
}

bool request_check(const struct request *request, struct error *err)
{
    const struct submission *submission = &request->submission;
    const struct source files = request_files(request);
    const char *script = request->run.build_script;
    if (script && !source_find(&files, script))
        return error_set(err, FAULT_REQUEST, "the build script %.100s is not among the files",
                         script);
    if (submission->keeps_name && submission->source->count == 1 &&
        !check_kept_name(submission->source->files[0].name, err))
        return false;
    return check_words(request->args, "program", err) &&
           check_words(request->compile_args, "compiler", err) && check_files(&files, err);
}
