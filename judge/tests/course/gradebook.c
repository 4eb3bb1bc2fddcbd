#include "course/gradebook.h"

#include "base/buffer.h"
#include "tests/suite.h"

#include <math.h>
#include <string.h>

#define GRADED(verdict, score) ((struct result_summary){ATTEMPT_GRADED, VERDICT_##verdict, score})
#define FAILED ((struct result_summary){ATTEMPT_JUDGE_ERROR, VERDICT_JE})
#define PENDING ((struct result_summary){ATTEMPT_PENDING})

/* With the problems "high", where a higher score is better, and "low". */
static struct gradebook *new_book(void)
{
    struct gradebook *book = gradebook_new();
    gradebook_add_problem(book, "high", OBJECTIVE_MAX);
    gradebook_add_problem(book, "low", OBJECTIVE_MIN);
    return book;
}

/* An attempt's time is also its id. */
static void add(struct gradebook *book, int64_t time, const char *submitter, const char *problem,
                struct result_summary result)
{
    gradebook_add_attempt(book, &(struct attempt){time, submitter, problem, time, result});
}

/* Finishes the book, and compares it as "RANK NAME TOTAL/SOLVED; ...". */
static void assert_ranking(struct gradebook *book, const char *expected)
{
    gradebook_finish(book);
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i < book->row_count; i++) {
        const struct gradebook_row *row = book->ranking[i];
        buffer_printf(&text, "%s%zu %s %g/%zu", i ? "; " : "", row->rank, row->submitter,
                      row->total, row->solved);
    }
    ck_assert_str_eq(buffer_text(&text), expected);
}

static void assert_best_first(const char *problem, const struct result_summary *results,
                              size_t count)
{
    /* The better of each pair is submitted later, and is added first as well as last. */
    for (size_t better = 0; better < count; better++) {
        for (size_t worse = better + 1; worse < count; worse++) {
            SCOPED(gradebook_release) struct gradebook *book = new_book();
            add(book, 2, "ann", problem, results[better]);
            add(book, 1, "ann", problem, results[worse]);
            add(book, 1, "bo", problem, results[worse]);
            add(book, 2, "bo", problem, results[better]);
            gradebook_finish(book);
            size_t k = strcmp(problem, "low") == 0;
            for (size_t i = 0; i < book->row_count; i++)
                ck_assert_msg(book->rows[i].cells[k]->counted.id == 2, "%zu lost to %zu", better,
                              worse);
        }
    }
}

TEST(the_highest_score_counts)
{
    const struct result_summary results[] = {GRADED(AC, 100), GRADED(WA, 100), GRADED(AC, 60),
                                             GRADED(TLE, 30), GRADED(AC, 0),   FAILED,
                                             GRADED(CE, 0),   GRADED(WA, -5),  PENDING};
    assert_best_first("high", results, COUNT_OF(results));
}

TEST(where_lower_is_better_the_lowest_accepted_score_counts)
{
    const struct result_summary results[] = {GRADED(AC, -3), GRADED(AC, 0), GRADED(AC, 1e9),
                                             FAILED,         GRADED(WA, 0), PENDING};
    assert_best_first("low", results, COUNT_OF(results));
}

TEST(among_equals_the_earliest_counts)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    add(book, 2, "ann", "high", GRADED(AC, 100));
    add(book, 1, "ann", "high", GRADED(AC, 100));
    add(book, 3, "ann", "low", GRADED(WA, 7));
    add(book, 4, "ann", "low", GRADED(WA, 0));
    gradebook_finish(book);
    ck_assert_int_eq(book->rows[0].cells[0]->counted.id, 1);
    ck_assert_int_eq(book->rows[0].cells[1]->counted.id, 3);
}

TEST(a_judge_error_on_any_test_is_no_grade_and_lowers_no_mean)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    gradebook_add_person(book, "absent", NULL, false);
    add(book, 1, "ann", "high", attempt_summary(VERDICT_WA, 50, 100, true));
    add(book, 2, "bo", "high", attempt_summary(VERDICT_WA, 30, 100, false));
    add(book, 3, "bo", "high", attempt_summary(VERDICT_JE, 50, 100, false));
    add(book, 4, "cy", "high", PENDING);
    assert_ranking(book, "1 bo 30/0; 2 absent 0/0; 2 ann 0/0; 2 cy 0/0");

    const struct gradebook_cell *ann = book->rows[1].cells[0], *bo = book->rows[2].cells[0];
    ck_assert(ann->counted.result.verdict == VERDICT_JE && isnan(ann->score) && isnan(ann->points));
    ck_assert(bo->judge_error_count == 1 && bo->judge_errors[0] == 3);
    ck_assert_uint_eq(book->judge_error_count, 2);
    ck_assert(book->columns[0].judged == 2 && book->columns[0].judge_errors == 1);
    ck_assert(book->columns[0].mean_score == 15 && book->mean_total == 15);
}

TEST(a_lower_cost_from_staff_takes_no_points_from_others)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    gradebook_add_person(book, "teacher", NULL, true);
    add(book, 1, "ann", "low", GRADED(AC, 20));
    add(book, 2, "bo", "low", GRADED(AC, 80));
    add(book, 3, "teacher", "low", GRADED(AC, 10));
    assert_ranking(book, "1 ann 100/1; 2 teacher 100/1; 3 bo 25/1");
}

TEST(a_cost_becomes_points_before_it_is_added)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    add(book, 1, "cy", "low", GRADED(WA, 0));
    add(book, 2, "bo", "low", GRADED(AC, 80));
    add(book, 3, "ann", "low", GRADED(AC, 20));
    add(book, 4, "ann", "high", GRADED(WA, 50));
    add(book, 5, "bo", "high", GRADED(AC, 100));
    add(book, 6, "cy", "high", GRADED(AC, 100));
    assert_ranking(book, "1 ann 150/1; 2 bo 125/2; 3 cy 100/1");
    ck_assert(book->rows[1].cells[1]->score == 80 && isnan(book->rows[2].cells[1]->score));
    ck_assert(book->columns[1].mean_score == 50);
    ck_assert_double_eq_tol(book->mean_total, 125, 1e-9);
}

static const struct {
    double lowest, other;
    const char *ranking;
} costs[] = {
    {0, 3, "1 bo 100/1; 2 ann 25/1"},
    {-10, -5, "1 bo 100/1; 2 ann 66.6667/1"},
    {-10, 20, "1 bo 100/1; 2 ann 25/1"},
};

TEST_EACH(a_cost_may_be_zero_or_negative, costs)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    add(book, 1, "ann", "low", GRADED(AC, costs[_i].other));
    add(book, 2, "bo", "low", GRADED(AC, costs[_i].lowest));
    assert_ranking(book, costs[_i].ranking);
}

TEST(ties_go_to_more_solved_and_then_to_the_earlier)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    add(book, 1, "ann", "high", GRADED(WA, 0.1 + 0.2));
    add(book, 3, "bo", "high", GRADED(AC, 0.3));
    add(book, 2, "dee", "high", GRADED(AC, 0.3));
    add(book, 2, "cy", "high", GRADED(AC, 0.3));
    add(book, 9, "cy", "low", GRADED(WA, 0)); /* adds nothing, so its time does not matter */
    assert_ranking(book, "1 cy 0.3/1; 1 dee 0.3/1; 3 bo 0.3/1; 4 ann 0.3/0");
}

TEST(everyone_but_idle_staff_has_a_row_in_natural_order)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    add(book, 1, "tutor", "high", GRADED(WA, 0));
    add(book, 2, "stranger", "unknown", GRADED(AC, 100));
    gradebook_add_person(book, "tutor", "Tutor", true);
    gradebook_add_person(book, "teacher", NULL, true);
    gradebook_add_person(book, "s10", NULL, false);
    gradebook_add_person(book, "s9", NULL, false);
    gradebook_finish(book);
    ck_assert_uint_eq(book->row_count, 3);
    ck_assert_str_eq(book->rows[0].submitter, "s9");
    ck_assert_str_eq(book->rows[1].submitter, "s10");
    ck_assert_str_eq(book->rows[2].display_name, "Tutor");
}

TEST(an_empty_gradebook_has_no_means)
{
    SCOPED(gradebook_release) struct gradebook *book = new_book();
    assert_ranking(book, "");
    ck_assert(isnan(book->columns[0].mean_score) && book->mean_total == 0);
}
