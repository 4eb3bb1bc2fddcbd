#include "tests/suite.h"

#include "base/formats/csv.h"

#include <math.h>

#define BOM "\xEF\xBB\xBF"

static const struct {
    const char *text, *cell;
} cells[] = {
    {"alice", "alice"},
    {"김철수", "김철수"},
    {NULL, ""},
    {"Kim, Min", "\"Kim, Min\""},
    {"say \"hi\"", "\"say \"\"hi\"\"\""},
    {"two\nlines", "\"two\nlines\""},
    {"mary-ann@school", "mary-ann@school"},
    {"=1+1", "'=1+1"},
    {"+1", "'+1"},
    {"-1", "'-1"},
    {"@SUM(A1)", "'@SUM(A1)"},
    {"  =1", "'  =1"},
    {"＝1", "'＝1"},
    {"\tx", "\"'\tx\""},
    {"a;=1+1", "\"a;'=1+1\""},
    {"a\n=1+1", "\"a\n'=1+1\""},
    {"a\xFFz", "a\xEF\xBF\xBDz"},
};

TEST_EACH(text_stays_text, cells)
{
    AUTO_CSV struct csv csv = {0};
    csv_text(&csv, cells[_i].text);
    ck_assert_str_eq(buffer_text(&csv.text), cells[_i].cell);
}

TEST(writes_a_bom_commas_and_crlf)
{
    AUTO_CSV struct csv csv = csv_begin();
    csv_text(&csv, "");
    csv_integer(&csv, -7);
    csv_end_row(&csv);
    csv_number(&csv, 100);
    csv_number(&csv, 200.0 / 3);
    csv_number(&csv, -1e-9);
    csv_number(&csv, INFINITY);
    csv_end_row(&csv);
    ck_assert_str_eq(csv.text.data, BOM ",-7\r\n100,66.6667,0,\r\n");
}
