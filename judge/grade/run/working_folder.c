#include "grade/run/working_folder.h"

#include "base/files/file.h"
#include "grade/protocols/checker.h"
#include "grade/run/evidence.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_STRAYS = 4 };

static int hold_text(const struct working_file *file, struct error *err)
{
    int fd = fd_from_memory(file->text, strlen(file->text));
    if (fd < 0)
        error_format(err, FAULT_JUDGE, errno, "cannot hold a test's file in memory");
    return fd;
}

bool working_folder_add_test(struct file_set *files, const struct test_case *test,
                             struct error *err)
{
    if (!test)
        return true;
    if (test->files_dir && !file_set_add_tree(files, "", test->files_dir, err))
        return false;
    for (const struct working_file *file = test->files; file && file->name; file++) {
        AUTO_CLOSE int fd = hold_text(file, err);
        if (fd < 0)
            return false;
        file_set_add(files, file->name, fd);
    }
    return true;
}

int working_folder_add_input(struct file_set *files, const struct problem *problem, int input_fd)
{
    if (!problem->input_name)
        return input_fd;
    file_set_add(files, problem->input_name, input_fd);
    return -1;
}

/* Sets *fd to -1 for a file that is not there. */
static bool open_left_file(struct actor *actor, const char *name, int *fd, struct error *err)
{
    *fd = sandbox_open_file(actor->cell, name);
    if (*fd < 0 && errno != ENOENT)
        return error_errno(err, FAULT_JUDGE, "cannot open a file that the %s wrote", actor->role);
    return true;
}

/* The file's size is bounded, even if it is sparse, by the run's limit on the size of a file. */
bool working_folder_copy(struct actor *actor, const char *name, bool may_be_missing, int *fd,
                         struct error *err)
{
    AUTO_CLOSE int written = -1;
    *fd = -1;
    if (!open_left_file(actor, name, &written, err))
        return false;
    if (written < 0 && !may_be_missing)
        return true;
    AUTO_CLOSE int copy = memfd_create("output", MFD_CLOEXEC);
    if (copy < 0 || (written >= 0 && !fd_copy(written, copy)) || lseek(copy, 0, SEEK_SET) != 0)
        return error_errno(err, FAULT_JUDGE, "cannot copy a file that the %s wrote", actor->role);
    *fd = TAKE_FD(copy);
    return true;
}

bool working_folder_copy_output(const struct problem *problem, const struct test_case *test,
                                struct actor *actor, int *fd, struct error *err)
{
    bool is_meant_to_fail = test && test->exit_code != 0;
    return working_folder_copy(actor, problem->output_name, is_meant_to_fail, fd, err);
}

void working_folder_reject_missing(const char *name, int expected_fd, struct test_result *result)
{
    result->verdict = VERDICT_WA;
    result->message = xasprintf("did not write the file %s", name);
    result->evidence.expected = excerpt_of_file(expected_fd, 0);
}

static bool check_file(const struct problem *problem, const struct working_file *file,
                       struct actor *actor, struct test_result *result, struct error *err)
{
    AUTO_CLOSE int expected = hold_text(file, err);
    AUTO_CLOSE int written = -1;
    if (expected < 0 || !open_left_file(actor, file->name, &written, err))
        return false;
    if (written < 0) {
        working_folder_reject_missing(file->name, expected, result);
        return true;
    }
    /* Prompts are printed for a person, and have no place in a file. */
    struct comparison comparison = comparison_counting_prompts(&problem->comparison);
    if (!compare_to_result(&comparison, expected, written, result, err))
        return false;
    if (result->verdict == VERDICT_WA) {
        AUTO_FREE char *difference = result->message;
        result->message = xasprintf("%s: %s", file->name, difference);
    }
    return true;
}

bool working_folder_check(const struct problem *problem, const struct test_case *test,
                          struct actor *actor, struct test_result *result, struct error *err)
{
    const struct working_file *file = test ? test->expected_files : NULL;
    for (; file && file->name; file++) {
        SCOPED(test_result_free) struct test_result checked = {0};
        if (!check_file(problem, file, actor, &checked, err))
            return false;
        if (checked.verdict == VERDICT_AC)
            continue;
        free(result->message);
        result->verdict = VERDICT_WA;
        result->message = TAKE(checked.message);
        result->evidence = checked.evidence;
        result->evidence.output_file = xstrdup(file->name);
        checked.evidence = (struct evidence){0};
        break;
    }
    return true;
}

static bool is_meant_to_be_there(const struct problem *problem, const struct test_case *test,
                                 const struct file_set *given, const char *name)
{
    for (size_t i = 0; i < given->count; i++)
        if (strcmp(given->files[i].name, name) == 0)
            return true;
    const struct working_file *file = test ? test->expected_files : NULL;
    for (; file && file->name; file++)
        if (strcmp(file->name, name) == 0)
            return true;
    return problem->output_name && strcmp(problem->output_name, name) == 0;
}

void working_folder_find_strays(const struct problem *problem, const struct test_case *test,
                                struct actor *actor, const struct file_set *given,
                                struct strlist *names)
{
    AUTO_STRLIST struct strlist all = {0};
    sandbox_list_files(actor->cell, &all);
    for (size_t i = 0; i < all.count && names->count < MAX_STRAYS; i++) {
        if (is_meant_to_be_there(problem, test, given, all.items[i]))
            continue;
        AUTO_CLOSE int fd = sandbox_open_file(actor->cell, all.items[i]);
        if (fd >= 0 && fd_size(fd) > 0)
            strlist_add(names, all.items[i]);
    }
}
