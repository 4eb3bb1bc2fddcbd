/* What a test asks for besides an input and an answer. */
#include "problem/problem.h"

#include "base/text/text.h"
#include "input/signature.h"

static bool has_extras(const struct test_case *test)
{
    return test->files || test->expected_files || test->exit_code != 0 || test->ignore_output;
}

bool test_is_only_input(const struct test_case *test)
{
    bool has_args = test->args && *test->args;
    return !has_args && !test->files_dir && !has_extras(test);
}

const struct signature *problem_test_signature(const struct problem *problem,
                                               const struct test_case *test)
{
    return test && test->plain_text ? problem->signature->unquoted : problem->signature;
}

static void hash_files(const struct working_file *files, struct hash *hash)
{
    for (; files && files->name; files++) {
        hash_text(hash, files->name);
        hash_text(hash, files->text);
    }
    hash_text(hash, NULL);
}

void test_hash_extras(const struct test_case *test, struct hash *hash)
{
    if (test->plain_text)
        hash_text(hash, "plain text");
    if (!has_extras(test))
        return;
    hash_text(hash, "extras");
    hash_files(test->files, hash);
    hash_files(test->expected_files, hash);
    hash_number(hash, test->exit_code);
    hash_number(hash, test->ignore_output);
}

char *test_command(const struct test_case *test, const char *const *more)
{
    AUTO_STRLIST struct strlist args = {0};
    strlist_extend(&args, test ? test->args : NULL);
    strlist_extend(&args, more);
    if (args.count == 0)
        return NULL;
    struct buffer command = {0};
    buffer_puts(&command, "./program");
    for (size_t i = 0; i < args.count; i++) {
        AUTO_FREE char *word = text_shell_quote(args.items[i]);
        buffer_printf(&command, " %s", word);
    }
    return buffer_take(&command);
}
