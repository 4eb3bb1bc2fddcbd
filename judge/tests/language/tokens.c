#include "language/source/tokens.h"

#include "tests/suite.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct syntax pascal = {.comments = LIST("//"),
                                     .block_comments = LIST("{", "}", "(*", "*)"),
                                     .raw_quotes = LIST("'", "'"),
                                     .ignore_case = true};

TEST(patterns_may_ignore_case)
{
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &pascal, "BEGIN { end. } WriteLn('\\') (* ' *) End.");
    ck_assert_uint_eq(tokens_find(&tokens, 0, LIST("writeln(_) end.")), 1);
    ck_assert_uint_eq(tokens_find(&tokens, 0, LIST("end.")), 5);
}

TEST(strings_lose_quotes_of_any_length)
{
    const struct syntax syntax = {.raw_quotes = LIST("@\"", "\"", "[[", "]]")};
    AUTO_TOKENS struct tokens tokens = {0};
    tokens_read(&tokens, &syntax, "@\"a\\\" [[b\nc]] 'd' [[");
    AUTO_STRLIST struct strlist strings = {0};
    tokens_strings(&tokens, &strings);
    AUTO_FREE char *joined = strlist_join(&strings, "|");
    ck_assert_str_eq(joined, "a\\|b\nc|d");
}
