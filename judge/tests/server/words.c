#include "server/judge0/words.h"
#include "tests/suite.h"

static const struct {
    const char *line, *words; /* each followed by a bar; NULL if it is refused */
} cases[] = {
    {"", ""},
    {" \t\n", ""},
    {" a  b\n", "a|b|"},
    {"a'b c'd \"\" ''", "ab cd|||"},
    {"'\\' \"'\" '\"'", "\\|'|\"|"},
    {"\"a\\\"\\\\\\n\" b\\ \\'", "a\"\\\\n|b '|"},
    {"$(a) `b` ~ * ; > #c", "$(a)|`b`|~|*|;|>|#c|"},
    {"a\\", "a\\|"},
    {"a 'b", NULL},
    {"\"a\\\"", NULL},
};

TEST_EACH(splits, cases)
{
    AUTO_STRLIST struct strlist words = {0};
    bool whole = words_split(cases[_i].line, &words);
    strlist_add(&words, "");
    AUTO_FREE char *joined = strlist_join(&words, "|");
    ck_assert_pstr_eq(whole ? joined : NULL, cases[_i].words);
}
