#include "tests/suite.h"

#include "base/files/file.h"
#include "problem/cases/test_data.h"

#include <string.h>
#include <unistd.h>

#define BYTES(text) text, sizeof(text) - 1

static void assert_opens_as(int (*open_file)(const struct problem *, const char *, struct error *),
                            const struct problem *problem, const char *stored, size_t stored_size,
                            const char *wanted, size_t wanted_size)
{
    struct error err;
    AUTO_BUFFER struct buffer content = {0};
    ASSERT_OK(file_write(scratch_path("data"), stored, stored_size, 0644, &err));
    AUTO_CLOSE int fd = open_file(problem, scratch_path("data"), &err);
    ASSERT_OK(fd >= 0);
    ck_assert_int_eq(lseek(fd, 0, SEEK_CUR), 0);
    ck_assert(fd_read_at(fd, 0, MIB, &content));
    ck_assert_uint_eq(content.size, wanted_size);
    ck_assert_mem_eq(buffer_text(&content), wanted, wanted_size);
    ck_assert_int_eq(write(fd, "x", 1), -1);
}

static const struct saved {
    const char *stored;
    size_t stored_size;
    const char *clean;
    size_t clean_size;
} files[] = {
    {BYTES(""), BYTES("")},
    {BYTES("1 2\n3\n"), BYTES("1 2\n3\n")},
    {BYTES("1 2\r\n\r\n3\r\n"), BYTES("1 2\n\n3\n")},
    {BYTES("1 2\r3\r"), BYTES("1 2\n3\n")},
    {BYTES("\xef\xbb\xbf-1\n"), BYTES("-1\n")},
    {BYTES("\xff\xfex\0\r\0\n\0\0\xac"), BYTES("x\n가")},
    {BYTES("binary\r\n\0"), BYTES("binary\r\n\0")},
};

TEST_EACH(cleans_an_input, files)
{
    const struct saved *file = &files[_i];
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    assert_opens_as(test_data_input, problem, file->stored, file->stored_size, file->clean,
                    file->clean_size);
}

TEST_EACH(leaves_bytes_that_matter, files)
{
    const struct saved *file = &files[_i];
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    problem->comparison.mode = COMPARE_EXACT;
    assert_opens_as(test_data_input, problem, file->stored, file->stored_size, file->stored,
                    file->stored_size);
    assert_opens_as(test_data_answer, problem, file->stored, file->stored_size, file->stored,
                    file->stored_size);
}

TEST(copies_a_crlf_answer_only_for_a_checker)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    assert_opens_as(test_data_answer, problem, BYTES("1\r\n"), BYTES("1\r\n"));
    problem->checker_count = 1;
    assert_opens_as(test_data_answer, problem, BYTES("1\r\n"), BYTES("1\n"));
}

TEST(cleans_a_long_line_whose_end_straddles_two_reads)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    AUTO_FREE char *stored = xasprintf("%065535d\r\n2\r\n", 1);
    AUTO_FREE char *clean = xasprintf("%065535d\n2\n", 1);
    assert_opens_as(test_data_input, problem, stored, strlen(stored), clean, strlen(clean));
}

/* Files are examined 64 KiB at a time. */
TEST(judges_a_file_by_all_of_it)
{
    SCOPED(problem_release) struct problem *problem = problem_new("p");
    problem->encoding = "cp1252";
    for (size_t padding = 64 * KIB - 8; padding <= 64 * KIB; padding++) {
        AUTO_FREE char *utf8 = xasprintf("%*s😀é", (int)padding, "");
        assert_opens_as(test_data_input, problem, utf8, strlen(utf8), utf8, strlen(utf8));
        AUTO_FREE char *other = xasprintf("%*s\xe9", (int)padding, "");
        AUTO_FREE char *converted = xasprintf("%*sé", (int)padding, "");
        assert_opens_as(test_data_input, problem, other, strlen(other), converted,
                        strlen(converted));
        AUTO_FREE char *binary = xasprintf("\xe9\r\n%*s", (int)padding, "");
        size_t with_nul = strlen(binary) + 1;
        assert_opens_as(test_data_input, problem, binary, with_nul, binary, with_nul);
    }
}
