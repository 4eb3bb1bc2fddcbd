#include "course/gradebook.h"

#include "base/text/text.h"
#include "course/ranking.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

struct gradebook *gradebook_new(void)
{
    struct gradebook *book = xcalloc(1, sizeof *book);
    book->column_index = json_object();
    book->row_index = json_object();
    return book;
}

void gradebook_release(struct gradebook **book)
{
    if (!*book)
        return;
    json_decref((*book)->column_index);
    json_decref((*book)->row_index);
    arena_free(&(*book)->arena);
    free(TAKE(*book));
}

static void index_name(json_t *index, const char *name, size_t place)
{
    json_object_set_new_nocheck(index, name, json_integer((json_int_t)place));
}

/* Gives a row that has `count` cells one more, which is empty. */
static void lengthen_row(struct gradebook *book, struct gradebook_row *row, size_t count)
{
    row->cells = arena_grow(&book->arena, row->cells, count, ITEM_SIZE(row->cells));
}

bool gradebook_has_problem(const struct gradebook *book, const char *problem)
{
    return json_object_get(book->column_index, problem) != NULL;
}

void gradebook_add_problem(struct gradebook *book, const char *problem, enum objective objective)
{
    for (size_t i = 0; i < book->row_count; i++)
        lengthen_row(book, &book->rows[i], book->column_count);
    index_name(book->column_index, problem, book->column_count);
    *ARENA_PUSH(&book->arena, book->columns, book->column_count) =
        (struct gradebook_column){arena_strdup(&book->arena, problem), objective};
}

static struct gradebook_row *find_or_add_row(struct gradebook *book, const char *submitter)
{
    const json_t *place = json_object_get(book->row_index, submitter);
    if (place)
        return &book->rows[json_integer_value(place)];
    index_name(book->row_index, submitter, book->row_count);
    struct gradebook_row *row = ARENA_PUSH(&book->arena, book->rows, book->row_count);
    row->submitter = arena_strdup(&book->arena, submitter);
    for (size_t k = 0; k < book->column_count; k++)
        lengthen_row(book, row, k);
    return row;
}

void gradebook_add_person(struct gradebook *book, const char *submitter, const char *display_name,
                          bool staff)
{
    struct gradebook_row *row = find_or_add_row(book, submitter);
    row->display_name = arena_strdup(&book->arena, display_name);
    row->staff = staff;
}

void gradebook_add_note(struct gradebook *book, const char *submitter, const char *note)
{
    struct gradebook_row *row = find_or_add_row(book, submitter);
    if (row->note)
        row->note = arena_printf(&book->arena, "%s; %s", row->note, note);
    else
        row->note = arena_strdup(&book->arena, note);
}

/* Adds attempts of one submitter at one problem, given as the cell that they would make alone. */
static void merge_cell(struct gradebook *book, const struct gradebook_cell *added)
{
    const json_t *place = json_object_get(book->column_index, added->counted.problem);
    if (!place)
        return;
    size_t k = (size_t)json_integer_value(place);
    const struct gradebook_column *column = &book->columns[k];
    struct gradebook_row *row = find_or_add_row(book, added->counted.submitter);
    if (!row->cells[k])
        row->cells[k] = arena_calloc(&book->arena, 1, sizeof *row->cells[k]);

    struct gradebook_cell *cell = row->cells[k];
    if (cell->attempt_count == 0 ||
        scoring_prefers(column->objective, &added->counted, &cell->counted)) {
        cell->counted = added->counted;
        cell->counted.submitter = row->submitter;
        cell->counted.problem = column->problem;
    }
    cell->attempt_count += added->attempt_count;
    row->attempt_count += added->attempt_count;
    for (size_t i = 0; i < added->judge_error_count; i++)
        *ARENA_PUSH(&book->arena, cell->judge_errors, cell->judge_error_count) =
            added->judge_errors[i];
    row->judge_error_count += added->judge_error_count;
    book->judge_error_count += added->judge_error_count;
}

void gradebook_add_attempt(struct gradebook *book, const struct attempt *attempt)
{
    struct gradebook_cell alone = {.counted = *attempt, .attempt_count = 1};
    if (attempt->result.state == ATTEMPT_JUDGE_ERROR) {
        alone.judge_errors = &alone.counted.id;
        alone.judge_error_count = 1;
    }
    merge_cell(book, &alone);
}

void gradebook_add_attempts_of(struct gradebook *book, const struct gradebook *other)
{
    for (size_t i = 0; i < other->row_count; i++)
        for (size_t k = 0; k < other->column_count; k++)
            if (other->rows[i].cells[k])
                merge_cell(book, other->rows[i].cells[k]);
}

static int by_submitter(const void *a, const void *b)
{
    return text_natural_compare(((const struct gradebook_row *)a)->submitter,
                                ((const struct gradebook_row *)b)->submitter);
}

static void arrange_rows(struct gradebook *book)
{
    size_t kept = 0;
    for (size_t i = 0; i < book->row_count; i++)
        if (!book->rows[i].staff || book->rows[i].attempt_count > 0)
            book->rows[kept++] = book->rows[i];
    book->row_count = kept;
    if (kept > 0)
        qsort(book->rows, kept, sizeof *book->rows, by_submitter);
}

static void score_column(struct gradebook *book, size_t k)
{
    enum objective objective = book->columns[k].objective;
    double lowest_score = NAN;
    for (size_t i = 0; i < book->row_count; i++) {
        struct gradebook_cell *cell = book->rows[i].cells[k];
        if (!cell)
            continue;
        cell->score = scoring_score(objective, &cell->counted);
        if (!book->rows[i].staff) /* a teacher's trial must not lower anyone's points */
            lowest_score = fmin(lowest_score, cell->score); /* fmin passes over a NAN */
    }
    for (size_t i = 0; i < book->row_count; i++) {
        struct gradebook_cell *cell = book->rows[i].cells[k];
        if (cell)
            cell->points =
                scoring_points(objective, &cell->counted, fmin(lowest_score, cell->score));
    }
}

struct running_mean {
    double sum;
    size_t count;
};

static void mean_add(struct running_mean *mean, double value)
{
    if (isnan(value))
        return;
    mean->sum += value;
    mean->count++;
}

static double mean_of(const struct running_mean *mean)
{
    return mean->count > 0 ? mean->sum / (double)mean->count : NAN;
}

/* Someone who sent nothing counts in a mean as 0. Someone whose grade is not known does not. */
static void sum_up_column(struct gradebook *book, size_t k)
{
    struct gradebook_column *column = &book->columns[k];
    struct running_mean scores = {0}, points = {0};
    for (size_t i = 0; i < book->row_count; i++) {
        const struct gradebook_cell *cell = book->rows[i].cells[k];
        if (!cell) {
            mean_add(&points, 0);
            continue;
        }
        mean_add(&scores, cell->score);
        mean_add(&points, cell->points);
        column->judged += cell->counted.result.state != ATTEMPT_PENDING;
        column->accepted += attempt_is_accepted(&cell->counted);
        column->judge_errors += cell->counted.result.state == ATTEMPT_JUDGE_ERROR;
    }
    /* Where lower is better, a 0 for those who have no score would flatter the class. */
    column->mean_score = mean_of(column->objective == OBJECTIVE_MIN ? &scores : &points);
    if (points.count > 0)
        book->mean_total += mean_of(&points);
}

static void sum_up_row(struct gradebook_row *row, size_t column_count)
{
    for (size_t k = 0; k < column_count; k++) {
        const struct gradebook_cell *cell = row->cells[k];
        if (!cell || isnan(cell->points))
            continue;
        row->total += cell->points;
        row->solved += attempt_is_accepted(&cell->counted);
        if (cell->points > 0)
            row->reached_at = MAX(row->reached_at, cell->counted.submitted_at);
    }
}

void gradebook_finish(struct gradebook *book)
{
    arrange_rows(book);
    for (size_t k = 0; k < book->column_count; k++) {
        score_column(book, k);
        sum_up_column(book, k);
    }
    for (size_t i = 0; i < book->row_count; i++)
        sum_up_row(&book->rows[i], book->column_count);
    book->ranking = ranking_by_total(book->rows, book->row_count, &book->arena);
}
