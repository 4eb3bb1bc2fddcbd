#include "server/views.h"

#include "course/course.h"

#include <time.h>

#define MAX_QUEUE_SHOWN 1000

const char *const job_kind_nouns[] = {
    [REQUEST_GRADE] = "submission",
    [REQUEST_RUN] = "run",
    [REQUEST_SEARCH] = "search",
};

json_t *time_to_json(int64_t ms)
{
    time_t seconds = ms / 1000;
    struct tm utc;
    char text[32];
    if (ms == 0 || !gmtime_r(&seconds, &utc) || !strftime(text, sizeof text, "%FT%T", &utc))
        return json_null();
    return json_sprintf("%s.%03dZ", text, (int)(ms % 1000));
}

json_t *moment_to_json(int64_t ms)
{
    return time_to_json(ms == TIME_NEVER ? 0 : ms);
}

json_t *job_to_json(const struct job *job)
{
    bool graded = job->status == JOB_DONE && job->kind == REQUEST_GRADE;
    bool has_problem = job->kind != REQUEST_RUN || *job->problem;
    // clang-format off
    return json_pack(
        "{s:I, s:s, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:o, s:o, s:o?, s:o?, s:o?, s:o?,"
        " s:o, s:o, s:b}",
        "id", (json_int_t)job->id,
        "kind", job_kind_nouns[job->kind],
        "status", job_status_names[job->status],
        "user", json_text(job->user ? job->user : ""),
        "problem", json_text(has_problem ? job->problem : NULL),
        "assignment", json_text(job->assignment),
        "language", json_text(job->language),
        "filename", json_text(job->filename),
        "submitted_at", time_to_json(job->submitted_at),
        "finished_at", time_to_json(job->finished_at),
        "rejudged", (json_int_t)job->rejudged,
        "problem_version", json_text(has_problem ? job->problem_version : NULL),
        "verdict", json_text(graded ? job->verdict : NULL),
        "score", graded ? json_score(job->score) : NULL,
        "max_score", graded ? json_score(job->max_score) : NULL,
        "time_ms", graded ? json_integer(job->time_ms) : NULL,
        "memory_kib", graded ? json_integer(job->memory_kib) : NULL,
        "settled_verdict", json_text(job->settled_verdict),
        "cancellation", json_text(job_cancellation_names[job->cancellation]),
        "diagnosing", job->diagnosing);
    // clang-format on
}

enum store_status view_users(struct store *store, json_t **document, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct user *users = NULL;
    size_t count = 0;
    enum store_status status = store_users(store, &arena, &users, &count, err);
    if (status != STORE_OK)
        return status;
    json_t *list = json_array();
    for (const struct user *user = users; count-- > 0; user++)
        json_array_append_new(list,
                              json_pack("{s:o, s:o, s:b, s:I, s:o}", "name", json_text(user->name),
                                        "display_name", json_text(user->display_name), "admin",
                                        user->admin, "tokens", (json_int_t)user->tokens,
                                        "created_at", time_to_json(user->created_at)));
    *document = json_pack("{s:o}", "users", list);
    return STORE_OK;
}

static json_t *worker_to_json(const struct worker_info *worker)
{
    return json_pack("{s:o, s:o, s:o, s:I, s:I, s:o, s:b}", "name", json_text(worker->name),
                     "version", json_text(worker->version), "languages",
                     json_strings(worker->languages), "slots", (json_int_t)worker->slots, "running",
                     (json_int_t)worker->running, "started_at", time_to_json(worker->started_at),
                     "connected", worker->connected);
}

enum store_status view_workers(struct store *store, json_t **document, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct worker_info *workers = NULL;
    size_t count = 0;
    enum store_status status = store_workers(store, &arena, &workers, &count, err);
    if (status != STORE_OK)
        return status;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, worker_to_json(&workers[i]));
    *document = json_pack("{s:o}", "workers", list);
    return STORE_OK;
}

static json_t *queue_entry_to_json(const struct queue_entry *entry)
{
    json_t *document = job_to_json(&entry->job);
    json_object_update_new(document,
                           json_pack("{s:o, s:o, s:I, s:o}", "worker", json_text(entry->worker),
                                     "lease_until", time_to_json(entry->lease_until), "attempt",
                                     (json_int_t)entry->attempt, "waiting_reason",
                                     json_text(entry->waiting_reason)));
    return document;
}

enum store_status view_queue(struct store *store, json_t **document, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct queue_entry *entries = NULL;
    size_t count = 0;
    enum store_status status = store_queue(store, MAX_QUEUE_SHOWN, &arena, &entries, &count, err);
    if (status != STORE_OK)
        return status;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, queue_entry_to_json(&entries[i]));
    *document = json_pack("{s:o}", "queue", list);
    return STORE_OK;
}
