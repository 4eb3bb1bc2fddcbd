#include "server/api/base64.h"
#include "base/formats/json.h"
#include "tests/suite.h"

#include <string.h>

static const struct {
    const char *text, *bytes; /* NULL if it is refused */
} cases[] = {
    {"", ""},        {"QQ==", "A"},      {"QQ", "A"},         {"QU\r\nI= \n", "AB"}, {"Q", NULL},
    {"QUJDR", NULL}, {"QQ==QQ==", NULL}, {"Q-_Q", NULL},      {"QQ\xff", NULL},      {"QR==", "A"},
    {"QUJ=", "AB"},  {"QQ=", "A"},       {"QUJD====", "ABC"},
};

TEST_EACH(decodes, cases)
{
    AUTO_BUFFER struct buffer out = {0};
    bool valid = base64_decode(cases[_i].text, strlen(cases[_i].text), &out);
    ck_assert_pstr_eq(valid ? buffer_text(&out) : NULL, cases[_i].bytes);
}

TEST(refuses_a_nul)
{
    AUTO_BUFFER struct buffer out = {0};
    ck_assert(!base64_decode("QQ\0QQ", 5, &out));
}

TEST(undoes_the_encoder_at_every_length)
{
    char bytes[300];
    for (size_t size = 0; size < sizeof bytes; size++) {
        bytes[size] = (char)(size * 151 + 7);
        AUTO_JSON json_t *text = json_base64(bytes, size);
        AUTO_BUFFER struct buffer out = {0};
        ck_assert(base64_decode(json_string_value(text), json_string_length(text), &out));
        ck_assert_uint_eq(out.size, size);
        ck_assert(memcmp(buffer_text(&out), bytes, size) == 0);
    }
}
