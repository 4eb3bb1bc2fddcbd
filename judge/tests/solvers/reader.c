#include "tests/solvers/support.h"

enum { WORD_LENGTH = 3 };

/* A made-up format: a line with a number, then a line with a word. */
static bool read_both(struct reader *reader, int *number, char *word)
{
    return reader_int(reader, "X", -50, 50, number) && reader_end_line(reader) &&
           reader_word(reader, "the word", "ab", WORD_LENGTH, word) && reader_end_line(reader) &&
           reader_end_input(reader);
}

static const char *const as_editors_save_it[] = {
    "-50\naba\n",      "-50\naba",          "-50\r\naba\r\n",  "\xef\xbb\xbf-50\r\naba",
    "-50 \t\naba  \n", "-50\naba\n\n \r\n", "  -50\n\taba\n ",
};

TEST_EACH(lets_pass_what_cannot_be_seen, as_editors_save_it)
{
    AUTO_READER struct reader reader = read_text(as_editors_save_it[_i]);
    int number = 0;
    char word[WORD_LENGTH];
    ck_assert_msg(read_both(&reader, &number, word), "%s", reader.error);
    ck_assert_int_eq(number, -50);
    ck_assert_mem_eq(word, "aba", WORD_LENGTH);
}

#define NOT_AN_INTEGER(shown) "line 1: X must be an integer from -50 to 50, not \"" shown "\""

static const struct refused_input refused[] = {
    {"", "line 1: expected X, found the end of the input"},
    {"\n1\naba\n", "line 1: expected X, found the end of the line"},
    {"51\n", "line 1: X must be from -50 to 50, not 51"},
    {"-51\n", "line 1: X must be from -50 to 50, not -51"},
    {"4294967297\n", "line 1: X must be from -50 to 50, not 4294967297"},
    {"18446744073709551617\n", NOT_AN_INTEGER("1844674407370955...")},
    {"1.0\n", NOT_AN_INTEGER("1.0")},
    {"+1\n", NOT_AN_INTEGER("+1")},
    {"01\n", NOT_AN_INTEGER("01")},
    {"-0\n", NOT_AN_INTEGER("-0")},
    {"-\n", NOT_AN_INTEGER("-")},
    {"\x1b[2J\n", NOT_AN_INTEGER("\\x1b[2J")},
    {"1 aba\n", "line 1: expected the end of the line, found \"aba\""},
    {"1\n", "line 2: expected the word, found the end of the input"},
    {"1\r\nab\r\n", "line 2: the word must have 3 characters, not 2"},
    {"1\nabab\n", "line 2: the word must have 3 characters, not more"},
    {"1\naAa\n", "line 2: character 2 of the word must be one of \"ab\", not \"A\""},
    {"1\naba\n\n7\n", "line 4: expected the end of the input, found \"7\""},
};

static void assert_refuses(const char *bytes, size_t size, const char *error)
{
    AUTO_READER struct reader reader = read_bytes(bytes, size);
    int number;
    char word[WORD_LENGTH];
    ck_assert(!read_both(&reader, &number, word));
    ASSERT_CONTAINS(reader.error, error);
}

TEST_EACH(names_the_line_and_the_cause, refused)
{
    assert_refuses(refused[_i].input, strlen(refused[_i].input), refused[_i].error);
}

TEST(a_nul_byte_ends_nothing)
{
    assert_refuses("1\0\naba\n", 7, NOT_AN_INTEGER("1\\x00"));
    assert_refuses("1\na\0a\n", 6, "not \"\\x00\"");
}

TEST(shows_only_the_start_of_binary_data)
{
    char junk[4096];
    memset(junk, 0xff, sizeof junk);
    assert_refuses(junk, sizeof junk, "\\xff\\xff...\"");
}

TEST(refuses_a_broken_byte_order_mark)
{
    char bytes[] = "\xef\xbb 1\n";
    AUTO_READER struct reader reader;
    ck_assert(!reader_start(&reader, fmemopen(bytes, strlen(bytes), "r")));
    ck_assert_str_eq(reader.error, "line 1: the input is not plain text");
}
