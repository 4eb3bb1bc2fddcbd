/* Commands that work on results. */
#include "base/files/file.h"
#include "base/text/text.h"
#include "cli/judged/commands.h"
#include "problem/problem.h"
#include "server/views.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* The store knows a problem by its id. An alias or a path works if the problem is found from here.
 */
static char *problem_id(const char *name)
{
    struct error ignored;
    SCOPED(problem_release) struct problem *problem = problem_open(name, &ignored);
    return xstrdup(problem ? problem->id : name);
}

static enum store_status rejudge_problem(struct store *store, const char *name, int64_t *count,
                                         struct error *err)
{
    enum store_status status = store_rejudge_problem(store, name, count, err);
    if (status != STORE_NOT_FOUND)
        return status;
    AUTO_FREE char *id = problem_id(name);
    return store_rejudge_problem(store, id, count, err);
}

static enum store_status rejudge_submission(struct store *store, const char *text, int64_t *count,
                                            struct error *err)
{
    int64_t id = strtonum(text, 1, INT64_MAX, NULL);
    if (id == 0) {
        error_format(err, FAULT_REQUEST, 0,
                     "\"%s\" is not a submission's id; name a problem with --problem", text);
        return STORE_INVALID;
    }
    *count = 1;
    return store_rejudge_job(store, id, err);
}

static enum status rejudge(const struct args *args)
{
    struct error err;
    const char *problem = args_value(args, "problem");
    if (!problem == !args->operand_count) {
        error_format(&err, FAULT_REQUEST, 0, "give either a submission's id or --problem");
        return command_fail(&err);
    }
    AUTO_STORE struct store *store = location_open(args, LOCATION_EXISTING, &err);
    if (!store)
        return command_fail(&err);
    int64_t count = 0;
    enum store_status status = problem ? rejudge_problem(store, problem, &count, &err)
                                       : rejudge_submission(store, args->operands[0], &count, &err);
    if (status != STORE_OK)
        return admin_fail(status, &err);
    printf("queued %" PRId64 " submission%s again\n", count, PLURAL(count));
    return STATUS_OK;
}

const struct command rejudge_command = {
    .name = "rejudge",
    .rank = 70,
    .operands = "[ID]",
    .summary = "Grade a submission, or all of a problem's, again",
    .description = "They are graded by the version of the problem that the daemon loaded last: "
                   "after an edit, send it SIGHUP first. Together they get one user's share of the "
                   "workers, and the standings keep each old result until the new one is in.",
    .examples = "judged rejudge 42\njudged rejudge --problem shark",
    .options =
        (const struct command_option[]){
            {"problem", 0, "PROBLEM", "every submission to this problem"},
            OPTIONS_STORE,
            {0},
        },
    .max_operands = 1,
    .run = rejudge,
};

static bool write_sheet(const struct args *args, const struct buffer *sheet, struct error *err)
{
    if (args->operand_count > 0)
        return file_write_atomic(args->operands[0], sheet->data, sheet->size, 0666, err);
    return fd_write_all(STDOUT_FILENO, sheet->data, sheet->size) ||
           error_errno(err, FAULT_JUDGE, "cannot write the grades");
}

static enum status export_grades(const struct args *args)
{
    struct error err;
    AUTO_STORE struct store *store = location_open(args, LOCATION_EXISTING, &err);
    if (!store)
        return command_fail(&err);
    const char *name = args_value(args, "problem");
    AUTO_BUFFER struct buffer sheet = {0};
    enum store_status status = view_grades_csv(store, name, &sheet, &err);
    if (status == STORE_NOT_FOUND) {
        AUTO_FREE char *id = problem_id(name);
        status = view_grades_csv(store, id, &sheet, &err);
    }
    if (status != STORE_OK)
        return admin_fail(status, &err);
    return write_sheet(args, &sheet, &err) ? STATUS_OK : command_fail(&err);
}

const struct command export_command = {
    .name = "export",
    .rank = 80,
    .operands = "[FILE]",
    .summary = "Write the grades as CSV",
    .description = "A row per user, by name, with the score, verdict and id of their best "
                   "submission to each problem. Users who submitted nothing are listed too. The "
                   "file opens in Excel; without FILE it goes to stdout.",
    .examples = "judged export grades.csv",
    .options =
        (const struct command_option[]){
            {"problem", 0, "PROBLEM", "only this problem"},
            OPTIONS_STORE,
            {0},
        },
    .max_operands = 1,
    .run = export_grades,
};
