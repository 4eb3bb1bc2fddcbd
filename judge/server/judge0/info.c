/* The routes that describe the server. */
#include "base/system/host.h"
#include "base/text/units.h"
#include "model/json_fields.h"
#include "server/judge0/callbacks.h"
#include "server/judge0/files.h"
#include "server/judge0/request.h"
#include "server/judge0/settings.h"
#include "server/judge0/status.h"
#include "store/queue/overview.h"

#include <bsd/stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#define IMPLEMENTATION "judge " JUDGE_VERSION

static void reply_text(struct api_request *request, const char *text)
{
    exchange_reply(request->exchange, MHD_HTTP_OK, "text/plain; charset=utf-8", text, strlen(text));
}

bool judge0_worker_languages(struct api_request *request, struct strlist *ids)
{
    struct error err;
    return request_stored(request, store_worker_languages(request->api->store, ids, &err), &err);
}

static void list_languages(struct api_request *request, bool say_if_archived)
{
    const struct judge0_languages *languages = &judge0_of(request)->languages;
    AUTO_STRLIST struct strlist available = {0};
    if (!judge0_worker_languages(request, &available))
        return;
    json_t *list = json_array();
    for (size_t i = 0; i < languages->count; i++) {
        if (!strlist_contains(&available, languages->rows[i].language))
            continue;
        json_t *entry = judge0_language_to_json(&languages->rows[i]);
        if (say_if_archived)
            json_object_set_new(entry, "is_archived", json_false());
        json_array_append_new(list, entry);
    }
    exchange_json(request->exchange, MHD_HTTP_OK, list);
}

void serve_judge0_languages(struct api_request *request)
{
    list_languages(request, false);
}

void serve_judge0_all_languages(struct api_request *request)
{
    list_languages(request, true);
}

/* Judge0 gives the lines that it hands to a shell. There are none here. */
void serve_judge0_language(struct api_request *request)
{
    const struct judge0_language *language = judge0_language_find(
        &judge0_of(request)->languages, strtonum(request->segment, 1, INT32_MAX, NULL));
    AUTO_STRLIST struct strlist available = {0};
    if (!judge0_worker_languages(request, &available))
        return;
    if (!language || !strlist_contains(&available, language->language)) {
        exchange_error(request->exchange, MHD_HTTP_NOT_FOUND, "there is no language %.32s here",
                       request->segment);
        return;
    }
    json_t *document = judge0_language_to_json(language);
    json_object_update_new(document,
                           json_pack("{s:b, s:s?, s:n, s:n}", "is_archived", false, "source_file",
                                     language->file, "compile_cmd", "run_cmd"));
    exchange_json(request->exchange, MHD_HTTP_OK, document);
}

void serve_judge0_statuses(struct api_request *request)
{
    json_t *list = json_array();
    for (enum judge0_status status = JUDGE0_IN_QUEUE; status < JUDGE0_STATUS_END; status++)
        json_array_append_new(list, judge0_status_to_json(status));
    exchange_json(request->exchange, MHD_HTTP_OK, list);
}

static json_t *setting_value(const struct judge0_setting *setting, double number)
{
    if (setting->type == SETTING_SECONDS)
        return json_real(number);
    return setting->type == SETTING_INTEGER ? json_integer((json_int_t)number) : json_false();
}

static void describe_setting(const struct judge0_setting *setting, json_t *config)
{
    if (setting->type == SETTING_TEXT)
        return;
    json_object_set_new(config, setting->name, setting_value(setting, setting->preset));
    if (setting->type == SETTING_FLAG)
        return;
    bool guarded = setting->type == SETTING_GUARDED;
    AUTO_FREE char *bound = xasprintf("%s_%s", guarded ? "allow" : "max", setting->name);
    json_object_set_new(config, bound,
                        guarded ? json_boolean(!setting->refusal)
                                : setting_value(setting, setting->max));
}

void serve_judge0_config(struct api_request *request)
{
    const struct queue_limits *queue = &request->api->options.queue;
    bool user_limit_binds = !request->open && queue->user_unfinished < queue->unfinished;
    const struct json_field fields[] = {
        {"maintenance_mode", json_boolean(request->api->draining)},
        {"enable_wait_result", json_true()},
        {"enable_compiler_options", json_true()},
        {"allowed_languages_for_compile_options", json_array()},
        {"enable_command_line_arguments", json_true()},
        {"enable_submission_delete", json_true()},
        {"enable_callbacks", json_boolean(judge0_of(request)->callbacks)},
        {"callbacks_max_tries", json_integer(CALLBACK_TRIES)},
        {"callbacks_timeout", json_integer(CALLBACK_TIMEOUT_S)},
        {"enable_additional_files", json_true()},
        {"max_extract_size", json_integer(JUDGE0_MAX_UNPACKED_BYTES / KIB)},
        {"max_queue_size",
         json_integer(user_limit_binds ? queue->user_unfinished : queue->unfinished)},
        {"enable_batched_submissions", json_true()},
        {"max_submission_batch_size", json_integer(JUDGE0_MAX_BATCH)},
        {"submission_cache_duration", json_integer(0)},
        {"use_docs_as_homepage", json_false()},
    };
    json_t *config = fields_to_object(fields, COUNT_OF(fields));
    for (const struct judge0_setting *each = judge0_of(request)->settings; each->name; each++)
        describe_setting(each, config);
    exchange_json(request->exchange, MHD_HTTP_OK, config);
}

void serve_judge0_about(struct api_request *request)
{
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:s, s:s, s:s, s:s, s:s}", "version", JUDGE0_VERSION, "homepage", "",
                            "source_code", "", "maintainer", "", "implementation", IMPLEMENTATION));
}

void serve_judge0_version(struct api_request *request)
{
    reply_text(request, JUDGE0_VERSION);
}

void serve_judge0_notice(struct api_request *request)
{
    reply_text(request, "This is " IMPLEMENTATION ". It serves the API of Judge0 " JUDGE0_VERSION
                        ", and contains neither Judge0 nor isolate.\n");
}

void serve_judge0_system(struct api_request *request)
{
    struct utsname system = {0};
    struct sysinfo memory = {0};
    uname(&system);
    sysinfo(&memory);
    int64_t unit = memory.mem_unit;
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:s, s:o, s:s, s:s}", "Architecture", system.machine, "CPU(s)",
                            json_sprintf("%d", host_cores()), "Mem",
                            units_size(unit * (int64_t)memory.totalram).text, "Swap",
                            units_size(unit * (int64_t)memory.totalswap).text));
}

void serve_judge0_workers(struct api_request *request)
{
    struct store_counts counts;
    struct error err;
    if (!request_stored(request, store_counts(request->api->store, &request->arena, &counts, &err),
                        &err))
        return;
    json_int_t working = counts.running < counts.slots ? counts.running : counts.slots;
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("[{s:s, s:I, s:I, s:I, s:I, s:i, s:i}]", "queue", JUDGE0_VERSION,
                            "size", (json_int_t)counts.queued, "available",
                            (json_int_t)counts.slots, "idle", counts.slots - working, "working",
                            working, "paused", 0, "failed", 0));
}

/* For the routes that only check the caller's token. */
void serve_judge0_nothing(struct api_request *request)
{
    reply_text(request, "");
}
