#include "tests/suite.h"

#include "base/text/units.h"

#include <string.h>

static const struct {
    bool (*parse)(const char *, int64_t *, struct error *);
    const char *text;
    int64_t value;
    const char *complaint;
} quantities[] = {
    {units_parse_duration, "2s", 2000},
    {units_parse_duration, " 1.5 S ", 1500},
    {units_parse_duration, "500ms", 500},
    {units_parse_duration, "2 초", 2000},
    {units_parse_duration, "2", 0, "needs a unit"},
    {units_parse_duration, "0s", 0, "more than 0"},
    {units_parse_duration, "25h", 0, "at most a day"},
    {units_parse_duration, "-1s", 0, "not a time"},
    {units_parse_duration, "1,5s", 0, "not a time"},
    {units_parse_duration, "1.2.3s", 0, "not a time"},
    {units_parse_duration, "1 s sec", 0, "not a time"},
    {units_parse_size, "256MiB", 256 * MIB},
    {units_parse_size, "512 MB", 512 * MIB},
    {units_parse_size, "1.5g", 1536 * MIB},
    {units_parse_size, "256", 0, "needs a unit"},
    {units_parse_size, "99999999999999999999999GiB", 0, "at most"},
    {units_parse_size, "2s", 0, "not a size"},
};

TEST_EACH(reads_quantities, quantities)
{
    struct error err;
    int64_t value = 0;
    ck_assert_int_eq(quantities[_i].parse(quantities[_i].text, &value, &err),
                     !quantities[_i].complaint);
    ck_assert_int_eq(value, quantities[_i].value);
    if (quantities[_i].complaint)
        ASSERT_CONTAINS(err.message, quantities[_i].complaint);
}

TEST(writes_quantities)
{
    struct units_text texts[] = {units_duration(15), units_duration(1250), units_size(512),
                                 units_size(1536 * KIB)};
    const char *expected[] = {"15 ms", "1.25 s", "512 B", "1.5 MiB"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(texts[i].text, expected[i]);
}
