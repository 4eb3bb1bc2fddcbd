#include "server/grades.h"

#include "base/formats/json.h"
#include "base/text/text.h"
#include "store/accounts/users.h"
#include "store/problems.h"
#include "store/queue/attempts.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The store's problems. An id is in Unicode's composed form (NFC), but a store may also hold
 * submissions under the decomposed name that macOS gave the problem's folder. Both spellings make
 * one column. */
struct problem_columns {
    json_t *ids;      /* from each spelling in the store to the id */
    json_t *minimize; /* from each id to whether a lower score is better */
};

struct grades {
    struct store *store;
    pthread_mutex_t lock; /* for what follows */
    struct problem_columns columns;
    struct gradebook *kept; /* the attempts with a result, up to the cursor; or NULL */
    struct attempt_cursor cursor;
};

static void problem_columns_free(struct problem_columns *columns)
{
    json_decref(TAKE(columns->ids));
    json_decref(TAKE(columns->minimize));
}

static enum store_status read_columns(struct store *store, struct problem_columns *columns,
                                      struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct stored_problem *problems = NULL;
    size_t count = 0;
    enum store_status status = store_problems(store, &arena, &problems, &count, err);
    if (status != STORE_OK)
        return status;
    *columns = (struct problem_columns){json_object(), json_object()};
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *id = text_name(problems[i].id);
        json_object_set_new(columns->ids, problems[i].id, json_text(id));
        /* Of two spellings the composed one decides, since it is the one published last. */
        if (strcmp(id, problems[i].id) == 0 || !json_object_get(columns->minimize, id))
            json_object_set_new(columns->minimize, id, json_boolean(problems[i].minimize));
    }
    return STORE_OK;
}

struct grades *grades_new(struct store *store)
{
    struct grades *grades = xcalloc(1, sizeof *grades);
    grades->store = store;
    pthread_mutex_init(&grades->lock, NULL);
    return grades;
}

static void forget_attempts(struct grades *grades)
{
    gradebook_release(&grades->kept);
    attempt_cursor_reset(&grades->cursor);
}

void grades_release(struct grades **grades)
{
    if (!*grades)
        return;
    forget_attempts(*grades);
    problem_columns_free(&(*grades)->columns);
    pthread_mutex_destroy(&(*grades)->lock);
    free(TAKE(*grades));
}

static enum store_status update_columns(struct grades *grades, struct error *err)
{
    struct problem_columns now = {0}, *before = &grades->columns;
    enum store_status status = read_columns(grades->store, &now, err);
    if (status != STORE_OK)
        return status;
    if (!json_equal(now.ids, before->ids) || !json_equal(now.minimize, before->minimize))
        forget_attempts(grades);
    problem_columns_free(before);
    *before = now;
    return STORE_OK;
}

static void add_column(struct gradebook *book, const struct problem_columns *columns,
                       const char *id)
{
    bool minimize = json_is_true(json_object_get(columns->minimize, id));
    gradebook_add_problem(book, id, minimize ? OBJECTIVE_MIN : OBJECTIVE_MAX);
}

struct attempt_feed {
    struct grades *grades;
    /* Pending attempts are not kept, because a gradebook cannot take one back when its result
     * comes. */
    struct gradebook *pending;
};

static void add_attempt(const struct attempt *stored, void *context)
{
    const struct attempt_feed *feed = context;
    const struct problem_columns *columns = &feed->grades->columns;
    struct attempt attempt = *stored;
    attempt.problem = json_get_text(columns->ids, stored->problem, NULL);
    if (!attempt.problem)
        return; /* published a moment ago: the next read sees that, and starts over */
    struct gradebook *book =
        attempt.result.state == ATTEMPT_PENDING ? feed->pending : feed->grades->kept;
    if (!gradebook_has_problem(book, attempt.problem))
        add_column(book, columns, attempt.problem);
    gradebook_add_attempt(book, &attempt);
}

static int in_natural_order(const void *a, const void *b)
{
    return text_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

/* A gradebook of the kept and the pending attempts, at `only` one problem unless that is NULL. */
static struct gradebook *combine(const struct attempt_feed *feed, const char *only)
{
    const struct grades *grades = feed->grades;
    AUTO_FREE char *only_id = only ? text_name(only) : NULL;
    AUTO_FREE const char **ids = xcalloc(json_object_size(grades->columns.minimize), sizeof *ids);
    size_t count = 0;
    const char *id;
    json_t *value;
    json_object_foreach (grades->columns.minimize, id, value) {
        if (only_id && strcmp(id, only_id) != 0)
            continue;
        if (gradebook_has_problem(grades->kept, id) || gradebook_has_problem(feed->pending, id))
            ids[count++] = id;
    }
    qsort(ids, count, sizeof *ids, in_natural_order);

    struct gradebook *book = gradebook_new();
    for (size_t i = 0; i < count; i++)
        add_column(book, &grades->columns, ids[i]);
    gradebook_add_attempts_of(book, grades->kept);
    gradebook_add_attempts_of(book, feed->pending);
    return book;
}

/* Goes round a second time if what was kept turns out to be outdated. */
static enum store_status read_attempts(struct grades *grades, const char *problem,
                                       struct gradebook **book, struct error *err)
{
    for (;;) {
        if (!grades->kept)
            grades->kept = gradebook_new();
        SCOPED(gradebook_release) struct gradebook *pending = gradebook_new();
        struct attempt_feed feed = {grades, pending};
        bool outdated = false;
        enum store_status status =
            store_read_attempts(grades->store, &grades->cursor, add_attempt, &feed, &outdated, err);
        if (status == STORE_OK && !outdated) {
            *book = combine(&feed, problem);
            return STORE_OK;
        }
        forget_attempts(grades);
        if (status != STORE_OK)
            return status;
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

enum store_status grades_read(struct grades *grades, const char *problem, struct gradebook **book,
                              struct error *err)
{
    SCOPED(gradebook_release) struct gradebook *answer = NULL;
    pthread_mutex_lock(&grades->lock);
    enum store_status status = update_columns(grades, err);
    if (status == STORE_OK)
        status = read_attempts(grades, problem, &answer, err);
    pthread_mutex_unlock(&grades->lock);
    if (status == STORE_OK)
        status = add_users(grades->store, answer, err);
    if (status != STORE_OK)
        return status;
    gradebook_finish(answer);
    *book = TAKE(answer);
    return STORE_OK;
}
