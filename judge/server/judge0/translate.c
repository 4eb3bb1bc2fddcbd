#include "server/judge0/translate.h"

#include "base/text/text.h"
#include "language/program.h"
#include "server/api/base64.h"
#include "server/judge0/callbacks.h"
#include "server/judge0/files.h"
#include "server/judge0/settings.h"
#include "server/judge0/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define FILES_FIELD "additional_files"
#define SCRIPT_NAME "judge0-run" /* of a program that is made here; no file of a user's has it */

struct translator {
    struct translation *common;
    const json_t *fields;
    json_t *settings, *errors;
    const struct judge0_language *language; /* NULL if it is wrong */
    struct source files;
    struct request *request;
};

static void translator_free(struct translator *translator)
{
    json_decref(translator->settings);
    json_decref(translator->errors);
    source_free(&translator->files);
}

static const struct judge0_language *read_language(const struct translator *translator)
{
    const json_t *value = json_object_get(translator->fields, "language_id");
    const struct strlist *available = translator->common->available;
    double id = 0;
    if (setting_is_blank(value)) {
        field_error(translator->errors, "language_id", "can't be blank");
        return NULL;
    }
    if (!setting_number(value, &id)) {
        field_error(translator->errors, "language_id", "is not a number");
        return NULL;
    }
    const struct judge0_language *language =
        fabs(id) < INT32_MAX ? judge0_language_find(translator->common->languages, (int64_t)id)
                             : NULL;
    if (!language)
        field_error(translator->errors, "language_id", "language with id %.15g doesn't exist", id);
    else if (available->count > 0 && !strlist_contains(available, language->language))
        field_error(translator->errors, "language_id",
                    "language with id %" PRId64 " (%s) is not installed on any worker",
                    language->id, language->name);
    return language;
}

/* Its data is NULL if the field is absent or wrong. */
static struct bytes read_bytes(const struct translator *translator, const char *field, bool base64)
{
    const json_t *value = json_object_get(translator->fields, field);
    AUTO_BUFFER struct buffer bytes = {0};
    if (!value || json_is_null(value))
        return (struct bytes){0};
    if (json_is_array(value) || json_is_object(value)) {
        field_error(translator->errors, field, "must be a string");
        return (struct bytes){0};
    }
    if (!json_is_string(value)) {
        json_append(&bytes, value);
    } else if (!base64) {
        buffer_append(&bytes, json_string_value(value), json_string_length(value));
    } else if (!base64_decode(json_string_value(value), json_string_length(value), &bytes)) {
        field_error(translator->errors, field, "is not base64");
        return (struct bytes){0};
    }
    return (struct bytes){arena_memdup(translator->common->arena, buffer_text(&bytes), bytes.size),
                          bytes.size};
}

static const char *const *read_words(const struct translator *translator, const char *field)
{
    AUTO_STRLIST struct strlist words = {0};
    if (!words_split(json_get_text(translator->settings, field, ""), &words))
        field_error(translator->errors, field, "has a quote that is not closed");
    return strlist_to_arena(&words, translator->common->arena);
}

/* Judge0 sets no limit for 0, and the most that it allows comes nearest to that. */
static double limit_of(const struct translator *translator, const char *name)
{
    const struct judge0_setting *setting = translator->common->settings;
    while (strcmp(setting->name, name) != 0)
        setting++;
    double value = json_number_value(json_object_get(translator->settings, name));
    return value > 0 ? value : setting->max;
}

static int64_t limit_ms(const struct translator *translator, const char *name)
{
    return (int64_t)fmax(round(limit_of(translator, name) * 1000), 1);
}

static struct request_limits read_limits(const struct translator *translator)
{
    /* In Judge0 the output is a file like any other. */
    int64_t file_bytes = (int64_t)limit_of(translator, "max_file_size") * KIB;
    int threads = (int)limit_of(translator, "max_processes_and_or_threads");
    return (struct request_limits){
        .time_ms = limit_ms(translator, "cpu_time_limit"),
        .wall_ms = limit_ms(translator, "wall_time_limit"),
        .memory_bytes = (int64_t)limit_of(translator, "memory_limit") * KIB,
        .stack_bytes = (int64_t)limit_of(translator, "stack_limit") * KIB,
        .output_bytes = file_bytes,
        .file_bytes = file_bytes,
        .threads = threads,
        .processes = threads > 1,
    };
}

static void read_files(struct translator *translator, struct bytes archive)
{
    struct translation *common = translator->common;
    struct error err;
    if (archive.size == 0)
        return;
    if (!judge0_unpack(archive, &translator->files, &err))
        field_error(translator->errors, FILES_FIELD, "%s", err.message);
    common->file_room -= source_bytes(&translator->files);
    if (common->file_room < 0)
        field_error(translator->errors, FILES_FIELD,
                    "is too much for one batch: send it by itself");
}

static void set_program(const struct translator *translator, const char *name, struct bytes content)
{
    struct arena *arena = translator->common->arena;
    struct source *source = arena_calloc(arena, 1, sizeof *source);
    *ARENA_PUSH(arena, source->files, source->count) =
        (struct source_file){(char *)name, (char *)content.data, content.size};
    translator->request->submission = (struct submission){
        .source = source,
        .language = translator->language->language,
        .as_is = true,
        .keeps_name = true,
    };
}

static void set_script(const struct translator *translator, const char *command, const char *file)
{
    const char *text =
        arena_printf(translator->common->arena, "#!/bin/sh\nexec %s %s\n", command, file);
    set_program(translator, SCRIPT_NAME, (struct bytes){text, strlen(text)});
}

/* NULL if the archive has it under neither name. */
static const char *find_script(const struct translator *translator, const char *name)
{
    const char *long_name = arena_printf(translator->common->arena, "%s.sh", name);
    if (source_find(&translator->files, long_name))
        return long_name;
    return source_find(&translator->files, name) ? name : NULL;
}

static void read_multi_file(struct translator *translator, struct bytes code, struct bytes archive)
{
    const char *run = find_script(translator, "run");
    if (code.size > 0)
        field_error(translator->errors, "source_code", "must be blank");
    if (json_object_get(translator->errors, FILES_FIELD))
        return;
    if (archive.size == 0)
        field_error(translator->errors, FILES_FIELD, "can't be blank");
    else if (!run)
        field_error(translator->errors, FILES_FIELD, "has no script named run at its top");
    else
        set_script(translator, "bash", run);
    translator->request->run.build_script = find_script(translator, "compile");
}

static void read_program(struct translator *translator, struct bytes archive)
{
    const struct judge0_language *language = translator->language;
    struct bytes code = read_bytes(translator, "source_code", translator->common->base64);
    if (language && language->form == JUDGE0_MULTI_FILE) {
        read_multi_file(translator, code, archive);
        return;
    }
    if (code.size == 0 || strspn(code.data, " \t\r\n") == code.size) {
        if (!json_object_get(translator->errors, "source_code"))
            field_error(translator->errors, "source_code", "can't be blank");
        return;
    }
    if (!language)
        return;
    if (language->form == JUDGE0_TEXT) {
        source_add(&translator->files, language->file, code.data, code.size);
        set_script(translator, "cat", language->file);
        return;
    }
    set_program(translator, language->file, code);
    if (language->form == JUDGE0_EXECUTABLE && text_starts_with(code.data, "#!"))
        translator->request->submission.language = LANGUAGE_SCRIPT;
}

/* As in Judge0, the source takes the place of a file that has its name. */
static void keep_files(const struct translator *translator)
{
    struct arena *arena = translator->common->arena;
    struct run_parameters *run = &translator->request->run;
    const struct source *program = translator->request->submission.source;
    struct source_file *kept = NULL;
    for (size_t i = 0; i < translator->files.count; i++) {
        struct source_file file = translator->files.files[i];
        if (source_find(program, file.name))
            continue;
        file.name = arena_strdup(arena, file.name);
        file.data = arena_memdup(arena, file.data, file.size);
        *ARENA_PUSH(arena, kept, run->file_count) = file;
    }
    run->files = kept;
    struct error err;
    if (!request_check(translator->request, &err))
        field_error(translator->errors, FILES_FIELD, "%s", err.message);
}

static bool takes_options(const struct judge0_language *language)
{
    struct error ignored;
    const struct language *ours = language_find(language->language, &ignored);
    return language->form == JUDGE0_SOURCE && ours && language_takes_compile_args(ours);
}

static void read_run(struct translator *translator)
{
    struct request *request = translator->request;
    bool base64 = translator->common->base64;
    request->kind = REQUEST_RUN;
    request->limits = read_limits(translator);
    request->args = read_words(translator, "command_line_arguments");
    request->compile_args = read_words(translator, "compiler_options");
    if (*request->compile_args && translator->language && !takes_options(translator->language))
        field_error(translator->errors, "compiler_options",
                    "setting compiler options is only allowed for compiled languages");
    request->run = (struct run_parameters){
        .input = read_bytes(translator, "stdin", base64),
        .expected = read_bytes(translator, "expected_output", base64),
        .repeats = (int)json_get_integer(translator->settings, "number_of_runs"),
        .whole_output = true,
        .stderr_to_stdout =
            json_is_true(json_object_get(translator->settings, "redirect_stderr_to_stdout")),
    };
}

static const char *read_callback(const struct translator *translator)
{
    const char *url = json_get_text(translator->settings, "callback_url", NULL);
    struct error err;
    if (url && !callback_is_allowed(translator->common->callback_hosts, url, &err))
        field_error(translator->errors, "callback_url", "%s", err.message);
    return arena_strdup(translator->common->arena, url);
}

json_t *judge0_translate(struct translation *translation, const json_t *fields,
                         struct judge0_submission *submission)
{
    *submission = (struct judge0_submission){0};
    SCOPED(translator_free)
    struct translator translator = {
        .common = translation,
        .fields = fields,
        .errors = json_object(),
        .request = &submission->request,
    };
    translator.settings = settings_from_fields(translation->settings, fields, translator.errors);
    translator.language = read_language(&translator);
    read_run(&translator);
    submission->callback_url = read_callback(&translator);
    submission->archive = read_bytes(&translator, FILES_FIELD, true);
    read_files(&translator, submission->archive);
    read_program(&translator, submission->archive);
    if (json_object_size(translator.errors) == 0)
        keep_files(&translator);
    if (!translator.language || json_object_size(translator.errors) > 0)
        return TAKE(translator.errors);

    AUTO_BUFFER struct buffer settings = {0};
    json_append(&settings, translator.settings);
    submission->settings = arena_strdup(translation->arena, buffer_text(&settings));
    submission->language_id = translator.language->id;
    return NULL;
}
