#include "tests/suite.h"

#include "base/text/encoding.h"
#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

enum told { SILENT, DEFAULTED, FAILED };

struct decoding {
    const char *encoding, *data;
    size_t size;
    const char *expected;
    enum told told;
};

static void assert_decodes(__typeof__(decoder_text) *decode, const struct decoding *row)
{
    struct decoder decoder = {.encoding = row->encoding};
    AUTO_BUFFER struct buffer out = {0};
    decode(&decoder, "a.txt", row->data, row->size, &out);
    ck_assert_str_eq(buffer_text(&out), row->expected);
    ck_assert_int_eq(text_starts_with(decoder.warning, "a.txt is "), row->told != SILENT);
    ck_assert_int_eq(decoder.failed, row->told == FAILED);
}

static const struct decoding texts[] = {
    {NULL, BYTES(""), ""},
    {NULL, BYTES("plain\r\n"), "plain\r\n"},
    {NULL, BYTES("\xef\xbb\xbf상어"), "상어"},
    {NULL, BYTES("\xbb\xf3\xbe\xee"), "상어", DEFAULTED},
    {NULL, BYTES("\x8c\x63"), "똠", DEFAULTED}, /* in CP949 but not in EUC-KR */
    {NULL, BYTES("\xff\xfe\x61\x00\xc1\xc0"), "a상"},
    {NULL, BYTES("\xfe\xff\x00\x61\xc0\xc1"), "a상"},
    {NULL, BYTES("\xff\xfe\0\0\xc1\xc0\0\0"), "상"},
    {NULL, BYTES("\0\0\xfe\xff\0\0\xc0\xc1"), "상"},
    {NULL, BYTES("caf\xe9"), "caf%E9", FAILED},
    {NULL, BYTES("\xc5sa caf\xe9"), "%C5sa caf%E9", FAILED}, /* all of it converts, or none */
    {NULL, BYTES("상어 \xff"), "상어 %FF", FAILED},
    {NULL, BYTES("\x83\\.py"), "%83%5C.py", FAILED},
    {"cp949", BYTES("\xbb\xf3\xbe\xee"), "상어"},
    {"EUC_KR", BYTES("\x8c\x63"), "똠"},
    {"cp1252", BYTES("caf\xe9 \x80"), "café €"},
    {"cp1252", BYTES("café"), "café"},
    {"cp1252", BYTES("\xff\xfe\xe9\x00"), "é"},
    {"cp1252", BYTES("\x81"), "%81", FAILED},
    {"cp1252", BYTES("\xef\xbb\xbf\xe9"), "%E9", FAILED}, /* the mark says UTF-8 */
    {"cp1258", BYTES("\xea a"), "ê a"},
    {"shift_jis", BYTES("\x83\\\\n~"), "ソ\\n~"},
    {"utf-8", BYTES("\xbb\xf3"), "%BB%F3", FAILED},
    {"utf-8", BYTES("\xf4\x90\x80\x80"), "%F4%90%80%80", FAILED},
};

TEST_EACH(decodes_text_by_one_rule, texts)
{
    assert_decodes(decoder_text, &texts[_i]);
}

static const struct decoding sources[] = {
    {NULL, BYTES("# -*- coding: latin-1 -*-\n\xe9"), "# -*- coding: utf-8 -*-\né"},
    {"cp949", BYTES("#!py\r\n #coding=cp1251\r\n\xc4\xe0"), "#!py\r\n #coding=utf-8\r\nДа"},
    {NULL, BYTES("# vim: fileencoding=iso8859_15\n\xa4"), "# vim: fileencoding=utf-8\n€"},
    {NULL, BYTES("# coding: cp949\n상"), "# coding: cp949\n상"},
    {NULL, BYTES("# coding: utf-8\n\xbb\xf3"), "# coding: utf-8\n상", DEFAULTED},
    {NULL, BYTES("# coding: nonsense\n\xbb\xf3"), "# coding: nonsense\n상", DEFAULTED},
    {NULL, BYTES("\n\n# coding: latin-1\n\xbb\xf3"), "\n\n# coding: latin-1\n상", DEFAULTED},
    {NULL, BYTES("coding=latin1\n\xbb\xf3"), "coding=latin1\n상", DEFAULTED},
    {NULL, BYTES("puts(\"caf\xe9\\n\");"), "puts(\"caf\\351\\n\");", FAILED},
};

TEST_EACH(heeds_a_declaration_that_holds, sources)
{
    assert_decodes(decoder_source, &sources[_i]);
}

TEST(warns_of_the_first_name_unless_a_later_one_fails)
{
    struct decoder decoder = {0};
    free(decoder_name(&decoder, "ann"));
    ck_assert_str_eq(decoder.warning, "");
    free(decoder_name(&decoder, "\xb1\xe8"));
    free(decoder_name(&decoder, "\xbb\xf3"));
    ck_assert(text_starts_with(decoder.warning, "the name \"김\" is not UTF-8"));
    free(decoder_name(&decoder, "Jos\xe9"));
    ck_assert(text_starts_with(decoder.warning, "the name \"Jos%E9\" is neither"));
    ck_assert_ptr_nonnull(strstr(decoder.warning, "--encoding"));
}

static const char *const known[] = {"CP949",     "cp850",  "windows-1252", "latin-1",
                                    "Latin_1",   "big5",   "gbk",          "gb18030",
                                    "Shift_JIS", "koi8-r", "utf8"};

TEST_EACH(takes_the_usual_names, known)
{
    struct error err;
    ASSERT_OK(encoding_check(known[_i], &err));
}

static const char *const refused[] = {"", "klingon", "cp949//IGNORE", "utf-16", "utf-7", "ibm037"};

TEST_EACH(refuses_what_is_no_encoding_of_text_files, refused)
{
    struct error err;
    ck_assert(!encoding_check(refused[_i], &err));
    ck_assert_ptr_nonnull(strstr(err.message, refused[_i]));
}
