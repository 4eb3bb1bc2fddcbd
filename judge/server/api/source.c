/* Gives back what was submitted: its exact bytes, and as much of it as a page can show as text. */
#include "base/text/encoding.h"
#include "language/project/upload.h"
#include "server/api/jobs.h"
#include "server/api/routes.h"

#include <string.h>

#define MAX_PROJECT_TEXT_BYTES (2 * MIB)

static json_t *text_json(const struct source_file *file, const char *encoding)
{
    AUTO_BUFFER struct buffer text = {0};
    decoder_source(&(struct decoder){.encoding = encoding}, file->name, file->data, file->size,
                   &text);
    return json_bytes(buffer_text(&text), text.size);
}

static bool looks_like_text(const struct source_file *file)
{
    return !memchr(file->data, '\0', file->size) || encoding_has_wide_bom(file->data, file->size);
}

/* Null if the archive cannot be unpacked; its bytes can still be downloaded. */
static json_t *project_files_json(const struct source *upload, const char *encoding)
{
    SCOPED(source_free) struct source project = {0};
    AUTO_STRLIST struct strlist left_out = {0};
    struct error err;
    if (!upload_unpack(upload, &(struct decoder){.encoding = encoding}, &project, &left_out, &err))
        return json_null();
    json_t *files = json_array();
    size_t room = MAX_PROJECT_TEXT_BYTES;
    for (size_t i = 0; i < project.count; i++) {
        const struct source_file *file = &project.files[i];
        const char *name = strchr(file->name, '/') + 1; /* after the archive's own name */
        bool shown = file->size <= room && looks_like_text(file);
        if (shown)
            room -= file->size;
        json_array_append_new(files, json_pack("{s:o, s:I, s:o?}", "name", json_text(name), "size",
                                               (json_int_t)file->size, "text",
                                               shown ? text_json(file, encoding) : NULL));
    }
    return files;
}

static json_t *source_to_json(const struct submission *submission, const char *encoding)
{
    const struct source_file *file = &submission->source->files[0];
    bool is_archive = upload_is_archive(file);
    bool is_text = !is_archive && strcmp(submission->language, LANGUAGE_BINARY) != 0;
    // clang-format off
    return json_pack("{s:o, s:o, s:o, s:o, s:o?, s:o, s:o?}",
        "filename", json_text(file->name),
        "language", json_text(submission->language),
        "language_version", json_text(submission->version),
        "style", json_text(program_style_name(submission->style)),
        "source", is_text ? text_json(file, encoding) : NULL,
        "source_base64", json_base64(file->data, file->size),
        "files", is_archive ? project_files_json(submission->source, encoding) : NULL);
    // clang-format on
}

void serve_source(struct api_request *request)
{
    AUTO_ARENA struct arena arena = {0};
    struct job_detail detail;
    struct request work;
    struct error err;
    enum store_status status = job_look_up(request, NO_PROGRESS, &arena, &detail, &err);
    if (status == STORE_OK)
        status = store_job_request(request->api->store, detail.job.id, &arena, &work, &err);
    if (status != STORE_OK) {
        request_stored(request, status, &err);
        return;
    }
    if (upload_is_archive(&work.submission.source->files[0]) && !request_may_unpack(request))
        return;
    AUTO_SERVED struct served *served = gate_find_problem(request, detail.job.problem, &err);
    exchange_json(request->exchange, MHD_HTTP_OK,
                  source_to_json(&work.submission, served ? served->problem->encoding : NULL));
}
