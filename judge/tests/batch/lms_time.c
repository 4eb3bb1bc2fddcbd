#include "tests/suite.h"

#include "batch/discover/lms_time.h"
#include "report/gradebook/report.h"

#include <stdlib.h>
#include <time.h>

static const struct {
    int64_t (*read)(const char *text);
    const char *text, *shown;
} times[] = {
    {lms_time_in_words, "Mar 4, 2025 130 PM", "2025-03-04 13:30:00"},
    {lms_time_in_words, "Mar 4, 2025 1205 AM", "2025-03-04 00:05:00"},
    {lms_time_in_words, "March 14, 2025 12:05 p.m.", "2025-03-14 12:05:00"},
    {lms_time_in_words, "04 March, 2025 2130", "2025-03-04 21:30:00"},
    {lms_time_in_words, "4 Mar 2025 9_30 AM (1)", "2025-03-04 09:30:00"},
    {lms_time_in_words, "4 janv. 2025 930", ""},
    {lms_time_in_words, "Mar 4, 2025 2575", ""},
    {lms_time_yaml, "2025-03-04 09:30:00.861687000 -08:00", "2025-03-05 02:30:00"},
    {lms_time_yaml, "2025-03-04T09:30:00Z", "2025-03-04 18:30:00"},
    {lms_time_yaml, "2025-03-04 09:30:00", "2025-03-04 09:30:00"},
    {lms_time_yaml, "2025-03-04", ""},
};

TEST_EACH(reads_a_time_and_shows_it_in_the_local_zone, times)
{
    setenv("TZ", "KST-9", 1);
    tzset();
    const struct units_text shown = grade_report_time(times[_i].read(times[_i].text));
    ck_assert_str_eq(shown.text, times[_i].shown);
}
