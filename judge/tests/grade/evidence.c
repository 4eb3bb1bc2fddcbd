#include "tests/suite.h"

#include "base/files/file.h"
#include "grade/run/evidence.h"

#include <string.h>

static void number_lines(struct buffer *text, int count)
{
    for (int i = 1; i <= count; i++)
        buffer_printf(text, "line %d\n", i);
}

TEST(a_small_file_is_shown_whole_and_escaped)
{
    AUTO_CLOSE int fd = fd_from_memory("1 2\r\n\x1b", 6);
    AUTO_FREE char *excerpt = excerpt_of_file(fd, 5);
    ck_assert_str_eq(excerpt, "1 2\\r\n\\x1b");
}

TEST(a_large_file_is_shown_around_the_place)
{
    AUTO_BUFFER struct buffer text = {0};
    number_lines(&text, 5000);
    AUTO_CLOSE int fd = fd_from_memory(text.data, text.size);
    AUTO_FREE char *excerpt = excerpt_of_file(fd, strstr(text.data, "3000") - text.data);
    ASSERT_CONTAINS(excerpt, " before\nline 2997\n");
    ASSERT_CONTAINS(excerpt, "line 3005\n... ");
}

TEST(a_long_line_is_cut_between_characters)
{
    AUTO_BUFFER struct buffer text = {0};
    for (int i = 0; i < 5000; i++)
        buffer_puts(&text, "상");
    AUTO_CLOSE int fd = fd_from_memory(text.data, text.size);
    AUTO_FREE char *excerpt = excerpt_of_file(fd, 9000);
    ck_assert_ptr_null(strstr(excerpt, "\\x"));
    ck_assert_uint_lt(strlen(excerpt), 1200);
}

TEST(a_long_log_keeps_both_ends)
{
    AUTO_BUFFER struct buffer text = {0};
    number_lines(&text, 100);
    AUTO_FREE char *excerpt = excerpt_of_log(text.data, text.size);
    ASSERT_CONTAINS(excerpt, "line 12\n...\nline 89\n");
    ASSERT_CONTAINS(excerpt, "line 100\n");
}
