/* Counts of the caller's submissions that are still kept. */
#include "server/judge0/request.h"
#include "server/judge0/status.h"
#include "server/judge0/view.h"

#include <string.h>
#include <time.h>

enum { DAY_S = 24 * 3600, DAYS_SHOWN = 30 };

/* Adds to the entry {KEY: subject, "count"} of a list that has the largest count first. */
static void count_in(json_t *list, const char *key, json_t *subject, int64_t count)
{
    size_t place = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_object_get(json_array_get(list, i), key), subject)) {
            count += json_get_integer(json_array_get(list, i), "count");
            json_array_remove(list, i);
            break;
        }
    }
    while (json_get_integer(json_array_get(list, place), "count") > count)
        place++;
    json_array_insert_new(list, place,
                          json_pack("{s:o, s:I}", key, subject, "count", (json_int_t)count));
}

/* A job's row does not say how a program crashed, so all crashes count as JUDGE0_OTHER_ERROR. */
static json_t *describe_status(const struct judge0_count *count)
{
    struct run_result result = {.verdict = VERDICT_JE};
    if (count->verdict)
        verdict_parse(count->verdict, &result.verdict);
    enum judge0_status status = judge0_status_of(count->status, &result);
    return json_pack("{s:i, s:s}", "id", (int)status, "name", judge0_status_name(status));
}

static json_int_t count_on(int64_t day, const struct judge0_count *counts, size_t count)
{
    json_int_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += counts[i].day == day ? counts[i].count : 0;
    return sum;
}

static json_t *count_by_day(int64_t today, const struct judge0_count *counts, size_t count)
{
    json_t *days = json_object();
    for (int64_t day = today - 1; day >= today - DAYS_SHOWN; day--) {
        AUTO_JSON json_t *start = judge0_time_to_json(day * DAY_S * 1000);
        const char *text = json_string_value(start);
        json_object_setn_new(days, text, strcspn(text, "T"),
                             json_integer(count_on(day, counts, count)));
    }
    return days;
}

void serve_judge0_statistics(struct api_request *request)
{
    struct judge0_count *counts = NULL;
    size_t count = 0;
    struct error err;
    enum store_status status = store_judge0_counts(request->api->store, request->user.name,
                                                   &request->arena, &counts, &count, &err);
    if (!request_stored(request, status, &err))
        return;
    json_t *languages = json_array(), *statuses = json_array();
    json_int_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct judge0_language *language =
            judge0_language_find(&judge0_of(request)->languages, counts[i].language_id);
        if (language)
            count_in(languages, "language", judge0_language_to_json(language), counts[i].count);
        count_in(statuses, "status", describe_status(&counts[i]), counts[i].count);
        total += counts[i].count;
    }
    int64_t now = time(NULL), today = now / DAY_S;
    json_t *submissions =
        json_pack("{s:I, s:I, s:o}", "total", total, "today", count_on(today, counts, count),
                  "last_30_days", count_by_day(today, counts, count));
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:o, s:o, s:o, s:o, s:o}", "created_at",
                            judge0_time_to_json(now * 1000), "cached_until",
                            judge0_time_to_json(now * 1000), "submissions", submissions,
                            "languages", languages, "statuses", statuses));
}
