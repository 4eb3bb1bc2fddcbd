/* The file names of submitters' pages. */
#include "tests/suite.h"

#include "base/text/text.h"
#include "report/feedback/file_names.h"

#include <sodium.h>
#include <string.h>

static const struct {
    const char *submitter, *start;
} cases[] = {
    {"ann", "ann.html"},
    {"Lee, Ann (2026)", "Lee, Ann (2026).html"},
    {"ann@example.org", "ann@example.org.html"},
    {"김철수", "김철수.html"},
    {"Nguyễn Văn An", "Nguyễn Văn An.html"},
    {"अनिल", "अनिल.html"},
    {"conrad", "conrad.html"},
    {"../../etc/passwd", "_._.._etc_passwd~"},
    {"a\\b:c*?\"<>|", "a_b_c______~"},
    {"-rf", "_rf~"},
    {"line\nbreak", "line_break~"},
    {"bad\xff", "bad_~"},
    {"a~b", "a_b~"},
    {"CON", "_CON~"},
    {"lpt1.x", "_lpt1.x~"},
    {"", "_~"},
};

TEST_EACH(a_name_is_kept_only_where_it_is_safe, cases)
{
    AUTO_STRLIST struct strlist submitters = {0};
    AUTO_STRLIST struct strlist names = {0};
    strlist_add(&submitters, cases[_i].submitter);
    feedback_file_names(&submitters, &names);
    ck_assert_msg(text_starts_with(names.items[0], cases[_i].start), "%s", names.items[0]);
}

TEST(any_names_give_short_ones_that_differ_in_more_than_case)
{
    static const char *const pieces[] = {"a", "A", "/", "_", ".", "é", "e\xcc\x81", "ß", "ss", "~"};
    static const unsigned char seed[randombytes_SEEDBYTES] = {1};
    unsigned char choices[500][4];
    randombytes_buf_deterministic(choices, sizeof choices, seed);
    AUTO_STRLIST struct strlist submitters = {0};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        AUTO_BUFFER struct buffer name = {0};
        while (choices[i][0] % 4 == 0 && name.size < 300)
            buffer_puts(&name, "김");
        for (size_t k = 1; k < COUNT_OF(choices[i]); k++)
            buffer_puts(&name, pieces[choices[i][k] % COUNT_OF(pieces)]);
        if (!strlist_contains(&submitters, name.data))
            strlist_add(&submitters, name.data);
    }
    AUTO_STRLIST struct strlist names = {0};
    AUTO_STRLIST struct strlist keys = {0};
    feedback_file_names(&submitters, &names);
    ck_assert_uint_eq(names.count, submitters.count);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        AUTO_FREE char *key = text_fold(name);
        ck_assert_msg(!strlist_contains(&keys, key), "%s is given twice", name);
        ck_assert(strlen(name) <= 143 && text_is_utf8(name, strlen(name)));
        ck_assert(*name != '.' && !strchr(name, '/'));
        strlist_add(&keys, key);
    }
}
