#include "server/grades.h"

#include "base/formats/json.h"
#include "base/text/text.h"
#include "store/accounts/users.h"
#include "store/problems.h"
#include "store/queue/attempts.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct grades {
    struct store *store;
    pthread_mutex_t lock;   /* for what follows */
    json_t *minimize;       /* from the id of each problem to whether a lower score is better */
    struct gradebook *kept; /* the attempts with a result, up to the cursor; or NULL */
    struct attempt_cursor cursor;
};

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
    json_decref((*grades)->minimize);
    pthread_mutex_destroy(&(*grades)->lock);
    free(TAKE(*grades));
}

static enum store_status update_problems(struct grades *grades, struct error *err)
{
    AUTO_ARENA struct arena arena = {0};
    struct stored_problem *problems = NULL;
    size_t count = 0;
    enum store_status status = store_problems(grades->store, &arena, &problems, &count, err);
    if (status != STORE_OK)
        return status;
    json_t *minimize = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(minimize, problems[i].id, json_boolean(problems[i].minimize));
    if (!json_equal(minimize, grades->minimize))
        forget_attempts(grades);
    json_decref(grades->minimize);
    grades->minimize = minimize;
    return STORE_OK;
}

static void add_column(struct gradebook *book, const struct grades *grades, const char *id)
{
    bool minimize = json_is_true(json_object_get(grades->minimize, id));
    gradebook_add_problem(book, id, minimize ? OBJECTIVE_MIN : OBJECTIVE_MAX);
}

struct attempt_feed {
    struct grades *grades;
    /* Pending attempts are not kept, because a gradebook cannot take one back when its result
     * comes. */
    struct gradebook *pending;
};

static void add_attempt(const struct attempt *attempt, void *context)
{
    const struct attempt_feed *feed = context;
    if (!json_object_get(feed->grades->minimize, attempt->problem))
        return; /* published a moment ago: the next read sees that, and starts over */
    struct gradebook *book =
        attempt->result.state == ATTEMPT_PENDING ? feed->pending : feed->grades->kept;
    if (!gradebook_has_problem(book, attempt->problem))
        add_column(book, feed->grades, attempt->problem);
    gradebook_add_attempt(book, attempt);
}

static int in_natural_order(const void *a, const void *b)
{
    return text_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

/* A gradebook of the kept and the pending attempts, at `only` one problem unless that is NULL. */
static struct gradebook *combine(const struct attempt_feed *feed, const char *only)
{
    const struct grades *grades = feed->grades;
    AUTO_FREE const char **ids = xcalloc(json_object_size(grades->minimize), sizeof *ids);
    size_t count = 0;
    const char *id;
    json_t *value;
    json_object_foreach (grades->minimize, id, value) {
        if (only && !text_same_name(id, only))
            continue;
        if (gradebook_has_problem(grades->kept, id) || gradebook_has_problem(feed->pending, id))
            ids[count++] = id;
    }
    qsort(ids, count, sizeof *ids, in_natural_order);

    struct gradebook *book = gradebook_new();
    for (size_t i = 0; i < count; i++)
        add_column(book, grades, ids[i]);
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
    enum store_status status = update_problems(grades, err);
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
