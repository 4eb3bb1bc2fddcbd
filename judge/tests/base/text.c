#include "tests/suite.h"

#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static const char *const ill_formed[] = {"\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\x80",
                                         "\xe2\x82"};

TEST_EACH(knows_ill_formed_utf8, ill_formed)
{
    ck_assert(!text_is_utf8(ill_formed[_i], strlen(ill_formed[_i])));
}

TEST(composes_hangul_from_macos)
{
    AUTO_FREE char *name = text_name("\u1109\u1161\u11bc\u110b\u1165_1.py");
    ck_assert_str_eq(name, "상어_1.py");
}

static const struct {
    const char *typed, *name, *folded;
} names[] = {
    {"Jose\u0301", "José", "josé"},
    {"JOSÉ", "JOSÉ", "josé"},
    {"Jos\xe9", "Jos\ufffd", "jos\ufffd"},
    {"Nguye\u0302\u0303n", "Nguyễn", "nguyễn"},
    {"Vie\u0302\u0323t", "Việt", "việt"}, /* accents in the other order */
    {"Straße", "Straße", "strasse"},
    {"ΟΔΥΣΣΕΥΣ", "ΟΔΥΣΣΕΥΣ", "οδυσσευσ"},
    {"\u304b\u3099", "が", "が"},
    {"Ａ①", "Ａ①", "ａ①"}, /* merely similar characters stay apart */
    {"", "", ""},
};

TEST_EACH(gives_each_name_one_spelling, names)
{
    AUTO_FREE char *name = text_name(names[_i].typed);
    AUTO_FREE char *folded = text_fold(names[_i].typed);
    ck_assert_str_eq(name, names[_i].name);
    ck_assert_str_eq(folded, names[_i].folded);
}

TEST(repairs_only_what_is_ill_formed)
{
    AUTO_BUFFER struct buffer out = {0};
    text_repair(BYTES("a\0상\xe2\x82z"), &out);
    ck_assert_str_eq(buffer_text(&out), "a\ufffd상\ufffd\ufffdz");
}

TEST(spells_out_invisible_characters_but_not_emoji)
{
    AUTO_FREE char *line = text_printable("\u00a0\u00ad\u3164\u2028\uffff ❤\ufe0f e\u0301");
    ck_assert_str_eq(line, "\\u{a0}\\u{ad}\\u{3164}\\u{2028}\\u{ffff} ❤\ufe0f e\u0301");
}

TEST(escapes_what_could_drive_a_terminal)
{
    AUTO_BUFFER struct buffer out = {0};
    text_escape(BYTES("a\x1b[2J\r\n\t\0\xff\xc2\x9b\u200b상"), true, &out);
    ck_assert_str_eq(out.data, "a\\x1b[2J\\r\n\t\\x00\\xff\\u{9b}\\u{200b}상");
    AUTO_FREE char *line = text_printable("a\nb");
    ck_assert_str_eq(line, "a\\nb");
}

TEST(escaped_random_bytes_are_clean_utf8)
{
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        char data[12];
        for (size_t i = 0; i < sizeof data; i++)
            data[i] = (char)rand_r(&seed);
        AUTO_BUFFER struct buffer out = {0};
        text_escape(data, sizeof data, false, &out);
        bool clean = text_is_utf8(out.data, out.size);
        for (size_t i = 0; i < out.size; i++)
            clean = clean && (unsigned char)out.data[i] >= 0x20;
        ck_assert_msg(clean, "round %d", round);
    }
}

TEST(quotes_for_a_shell_only_where_needed)
{
    AUTO_FREE char *plain = text_shell_quote("dir/a-1.cpp");
    AUTO_FREE char *odd = text_shell_quote("it's [1] $x.cpp");
    AUTO_FREE char *empty = text_shell_quote("");
    ck_assert_str_eq(plain, "dir/a-1.cpp");
    ck_assert_str_eq(odd, "'it'\\''s [1] $x.cpp'");
    ck_assert_str_eq(empty, "''");
}

TEST(korean_is_two_columns_wide)
{
    ck_assert_uint_eq(text_width("a상어"), 5);
    ck_assert_uint_eq(text_width("\u1109\u1161\u11bc"), 2);
}

TEST(accents_take_no_column_and_bad_bytes_one)
{
    ck_assert_uint_eq(text_width("x\u0301\xff"), 2);
    ck_assert_uint_eq(text_width("राम"), 3);
}

TEST(orders_names_naturally)
{
    const char *sorted[] = {"",  "01", "1",   "2", "10", "99999999999999999999999",
                            "A", "a2", "A10", "b"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        for (size_t j = 0; j < COUNT_OF(sorted); j++)
            ck_assert_msg((text_natural_compare(sorted[i], sorted[j]) < 0) == (i < j), "%s, %s",
                          sorted[i], sorted[j]);
}

TEST(finds_the_word_that_was_meant)
{
    const char *const keys[] = {"title", "time", "limits", "reference", NULL};
    ck_assert_str_eq(text_nearest("titel", keys), "title");
    ck_assert_str_eq(text_nearest("limit", keys), "limits");
    ck_assert_str_eq(text_nearest("ref", keys), "reference");
    ck_assert_ptr_null(text_nearest("banana", keys));
}

TEST(a_long_text_is_checked_at_every_place)
{
    char text[700];
    for (size_t at = 0; at + 2 <= sizeof text; at++) {
        memset(text, 'a', sizeof text);
        text[at] = '\xc3';
        ck_assert(!text_is_utf8(text, sizeof text));
        text[at + 1] = '\xa9';
        ck_assert(text_is_utf8(text, sizeof text));
        ck_assert(!text_is_utf8(text, at + 1));
    }
}
