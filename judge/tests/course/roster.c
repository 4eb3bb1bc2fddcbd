#include "course/roster.h"
#include "base/files/file.h"
#include "tests/suite.h"

#include <string.h>

/* "NAME=DISPLAY NAME|...", or the error. */
static char *read_roster(const char *path, const char *column)
{
    AUTO_ARENA struct arena arena = {0};
    struct roster roster;
    struct error err;
    if (!roster_read(path, column, &(struct decoder){0}, &arena, &roster, &err))
        return xstrdup(err.message);
    struct buffer text = {0};
    for (size_t i = 0; i < roster.count; i++) {
        const struct roster_entry *entry = &roster.entries[i];
        buffer_printf(&text, "%s%s%s%s", i ? "|" : "", entry->name, entry->display_name ? "=" : "",
                      entry->display_name ? entry->display_name : "");
    }
    return buffer_take(&text);
}

struct roster_case {
    const char *text, *expected, *column;
};

static const struct roster_case good[] = {
    {"kim\nlee", "kim|lee"},
    {"\ufeffkim \r\n\r\n# section 2\r\n\u00a0lee\u200b\r\n\x1a", "kim|lee"},
    {"```csv\nusername\nkim\nlee\n```\n", "kim|lee"},
    {"kim\rlee\r", "kim|lee"},
    {"kim,Hana Kim\nlee\n", "kim=Hana Kim|lee"},
    {"Name\nHana  Kim\n", "Hana Kim"},
    {"Name,Student ID\n\"Kim, \"\"Hana\"\"\",007\n", "007=Kim, \"Hana\""},
    {"name;USER_NAME\nKim, Hana;kim\nLee, Duri;lee\n", "kim=Kim, Hana|lee=Lee, Duri"},
    {"id\tname\n1\t\"Hana\nKim\"\n", "1=Hana Kim"},
    {"sep=;\nid;name\nkim;Kim\n", "kim=Kim"},
    {"Algorithms, spring\n,,\n,id,name\n,kim,Kim\n,,\n", "kim=Kim"},
    {"번호,성 명,학 번\n1,김하나,20260001\n", "20260001=김하나"},
    {"id,name\nkim,\u1100\u1175\u11b7\n", "kim=김"},
    {"id,name\nkim,\xb1\xe8\n", "kim=김"},
    {"First name,Last name,Email address\nHana,Kim,k@example.org\n", "k@example.org=Hana Kim"},
    {"Student,ID,SIS Login ID\n  Points Possible,,\n\"Kim, Hana\",55,kim\n", "kim=Kim, Hana"},
    {"id\n=\"007\"\n20260001.0\n1.10\n", "007|20260001|1.10"},
    {"id,name\nkim,Kim\nid,name\nlee,Lee\n", "kim=Kim|lee=Lee"},
    {"id,name\nkim,Kim\nTotal,\n", "kim=Kim"},
    {"id,name\ntotal,Tom Otal\n", "total=Tom Otal"},
    {"Name,Matrikel-Nr.\nKim,12\n", "12=Kim", "matrikel nr"},
    {"id,email,name\n1,k@example.org,Kim\n", "k@example.org=Kim", "2"},
    {"id,name\nkim,\"Hana\" Kim\nlee,\"Lee\"\n", "kim=Hana Kim|lee=Lee"},
    {"name,id\nDuri \"D\" Lee,lee\nO\"Neil,o\"n", "lee=Duri \"D\" Lee|o\"n=O\"Neil"},
    {"id,name\n=\"007\",=\"Kim, Hana\"\n", "007=Kim, Hana"},
    {"id\n\u2003Jose\u0301\n", "José"},
    {"id\nعلی\u200cرضا\n", "علی\u200cرضا"},
    {"Name,NÚMERO\nKim,12\n", "12=Kim", "nu\u0301mero"},
    {"1,kim,Kim\n2,lee,Lee\n", "kim=Kim|lee=Lee", "2"},
};

TEST_EACH(reads, good)
{
    AUTO_FREE char *found = read_roster(scratch_file("a.csv", good[_i].text), good[_i].column);
    ck_assert_str_eq(found, good[_i].expected);
}

static const struct roster_case bad[] = {
    {"", "a.csv names no one"},
    {"id,name\n", "a.csv names no one"},
    {"id,name\nkim,\"Kim\nlee,Lee\n", "a.csv:2: a quote is never closed"},
    {"id,name\r\n\r\nkim,A\r\nkim,B\r\n", "a.csv:4: \"kim\" is also on line 3"},
    {"id,name\nkim,\"A\nB\"\r\nkim,C\n", "a.csv:4: \"kim\" is also on line 2"},
    {"id\nJos\u00e9\nJose\u0301\n", "a.csv:3: \"José\" is also on line 2"},
    {"id,name\n,Kim\n", "a.csv:2: the user name is empty"},
    {"id\n2.02E+09\n", "a.csv:2: \"2.02E+09\" was rounded"},
    {"Matrikel\n1201\n1202\n", "a.csv:1: this looks like a header"},
    {"Algorithms 2026\nkim,Kim\n", "a.csv:1: this looks like a title"},
    {"1,kim\n2,lee\n", "row numbers"},
    {"a,b,c\nd,e,f\n", "--column"},
    {"id\nkim\n", "no column is headed \"login\"", "login"},
};

TEST_EACH(refuses, bad)
{
    AUTO_FREE char *found = read_roster(scratch_file("a.csv", bad[_i].text), bad[_i].column);
    ASSERT_CONTAINS(found, bad[_i].expected);
}

static char *read_bytes(const char *data, size_t size)
{
    struct error err;
    ASSERT_OK(file_write(scratch_path("a"), data, size, 0600, &err));
    return read_roster(scratch_path("a"), NULL);
}

TEST(reads_the_unicode_text_that_excel_saves)
{
    static const char text[] = "\xff\xfei\0d\0\r\0\n\0\x40\xae\r\0\n\0";
    AUTO_FREE char *found = read_bytes(text, sizeof text - 1);
    ck_assert_str_eq(found, "김");
}

TEST(refuses_a_workbook)
{
    AUTO_FREE char *found = read_bytes("PK\3\4\24\0\6\0", 8);
    ASSERT_CONTAINS(found, "save it as CSV");
}
