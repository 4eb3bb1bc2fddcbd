#include "server/grades.h"

#include "base/text/text.h"
#include "store/accounts/users.h"
#include "store/problems.h"
#include "store/queue/attempts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A problem's id is in Unicode's composed form (NFC), but a store may also hold submissions to it
 * under the decomposed name that macOS gave its folder. Both spellings make one column. */
struct problem_spelling {
    const struct stored_problem *stored;
    const char *id; /* composed */
};

struct attempt_feed {
    struct arena arena;
    struct gradebook *book;
    struct problem_spelling *spellings; /* of the problems that are wanted and have submissions */
    size_t spelling_count;
    json_t *ids; /* from each of those spellings to its composed form */
};

static void attempt_feed_free(struct attempt_feed *feed)
{
    gradebook_release(&feed->book);
    json_decref(feed->ids);
    arena_free(&feed->arena);
}

/* Of several spellings the composed one goes first, as it is the one that was published last. */
static int by_id(const void *left, const void *right)
{
    const struct problem_spelling *a = left, *b = right;
    int order = text_natural_compare(a->id, b->id);
    if (order != 0)
        return order;
    return (strcmp(b->id, b->stored->id) == 0) - (strcmp(a->id, a->stored->id) == 0);
}

static enum store_status list_problems(struct store *store, const char *only,
                                       struct attempt_feed *feed, struct error *err)
{
    struct stored_problem *problems = NULL;
    size_t count = 0;
    enum store_status status = store_problems(store, &feed->arena, &problems, &count, err);
    if (status != STORE_OK)
        return status;
    AUTO_FREE char *only_id = only ? text_name(only) : NULL;
    feed->spellings = arena_calloc(&feed->arena, count, sizeof *feed->spellings);
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *id = text_name(problems[i].id);
        bool wanted = !only_id || strcmp(id, only_id) == 0;
        if (wanted && problems[i].has_submissions)
            feed->spellings[feed->spelling_count++] =
                (struct problem_spelling){&problems[i], arena_strdup(&feed->arena, id)};
    }
    qsort(feed->spellings, feed->spelling_count, sizeof *feed->spellings, by_id);
    return STORE_OK;
}

static void add_problems(struct attempt_feed *feed)
{
    for (size_t i = 0; i < feed->spelling_count; i++) {
        const struct problem_spelling *spelling = &feed->spellings[i];
        json_object_set_new(feed->ids, spelling->stored->id, json_text(spelling->id));
        if (i == 0 || strcmp(spelling->id, feed->spellings[i - 1].id) != 0)
            gradebook_add_problem(feed->book, spelling->id,
                                  spelling->stored->minimize ? OBJECTIVE_MIN : OBJECTIVE_MAX);
    }
}

static enum store_status add_users(struct store *store, struct gradebook *book, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct user *users = NULL;
    size_t count = 0;
    enum store_status status = store_users(store, &arena, &users, &count, err);
    if (status != STORE_OK)
        return status;
    for (size_t i = 0; i < count; i++)
        gradebook_add_person(book, users[i].name, users[i].display_name, users[i].admin);
    return STORE_OK;
}

static void add_attempt(const struct attempt *stored, void *context)
{
    const struct attempt_feed *feed = context;
    struct attempt attempt = *stored;
    attempt.problem = json_get_text(feed->ids, stored->problem, stored->problem);
    gradebook_add_attempt(feed->book, &attempt);
}

static enum store_status add_attempts(struct store *store, const char *only,
                                      struct attempt_feed *feed, struct error *err)
{
    if (!only)
        return store_each_attempt(store, NULL, add_attempt, feed, err);
    enum store_status status = STORE_OK;
    for (size_t i = 0; i < feed->spelling_count && status == STORE_OK; i++)
        status = store_each_attempt(store, feed->spellings[i].stored->id, add_attempt, feed, err);
    return status;
}

enum store_status grades_read(struct store *store, const char *problem, struct gradebook **book,
                              struct error *err)
{
    SCOPED(attempt_feed_free)
    struct attempt_feed feed = {.book = gradebook_new(), .ids = json_object()};
    enum store_status status = list_problems(store, problem, &feed, err);
    if (status != STORE_OK)
        return status;
    add_problems(&feed);
    status = add_users(store, feed.book, err);
    if (status == STORE_OK)
        status = add_attempts(store, problem, &feed, err);
    if (status != STORE_OK)
        return status;
    gradebook_finish(feed.book);
    *book = TAKE(feed.book);
    return STORE_OK;
}

static json_t *read_result(void *store, int64_t id, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    const char *text = NULL;
    if (store_attempt_result(store, id, &arena, &text, err) != STORE_OK)
        return NULL;
    json_t *document = json_loads(text, 0, NULL);
    if (!document)
        error_format(err, FAULT_JUDGE, 0, "the result of submission %" PRId64 " is damaged", id);
    return document;
}

/* Where a batch shows a file's path, a server shows the submission's place in the API. */
static const char *const *submission_paths(struct arena *arena, int64_t id)
{
    const char **paths = arena_calloc(arena, 2, sizeof *paths);
    paths[0] = arena_printf(arena, "submissions/%" PRId64, id);
    return paths;
}

static void list_pending(struct grade_report *report)
{
    const struct gradebook *book = report->book;
    for (size_t i = 0; i < book->row_count; i++) {
        for (size_t k = 0; k < book->column_count; k++) {
            const struct gradebook_cell *cell = book->rows[i].cells[k];
            if (!cell || cell->counted.result.state != ATTEMPT_PENDING)
                continue;
            grade_report_add_skipped(report, submission_paths(&report->arena, cell->counted.id)[0],
                                     "it has no result yet");
        }
    }
}

enum store_status grades_report(struct store *store, const char *problem,
                                struct grade_report **report, struct error *err)
{
    SCOPED(gradebook_release) struct gradebook *book = NULL;
    enum store_status status = grades_read(store, problem, &book, err);
    if (status != STORE_OK)
        return status;
    if (problem && book->column_count == 0) {
        error_format(err, FAULT_REQUEST, 0, "no one has submitted to \"%.255s\"", problem);
        return STORE_NOT_FOUND;
    }
    const struct result_reader results = {.read = read_result, .context = store};
    struct grade_report *made =
        grade_report_new(TAKE(book), results, problem ? problem : "All problems", CSV_OF_SERVER);
    for (size_t i = 0; i < made->submission_count; i++)
        made->submissions[i].paths = submission_paths(&made->arena, made->submissions[i].id);
    for (size_t i = 0; i < made->judge_error_count; i++)
        made->judge_errors[i].paths = submission_paths(&made->arena, made->judge_errors[i].id);
    list_pending(made);
    *report = made;
    return STORE_OK;
}
