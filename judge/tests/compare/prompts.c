#include "tests/suite.h"

#include "base/files/file.h"
#include "compare/compare.h"

#include <stdlib.h>
#include <string.h>

static struct difference compare(const char *mode, const char *answer, const char *output)
{
    struct comparison rules;
    struct difference difference;
    struct error err;
    AUTO_CLOSE int answer_fd = fd_from_memory(answer, strlen(answer));
    AUTO_CLOSE int output_fd = fd_from_memory(output, strlen(output));
    ASSERT_OK(comparison_parse(mode, &rules, &err));
    ASSERT_OK(compare_files(&rules, answer_fd, output_fd, &difference, &err));
    return difference;
}

struct prompted_output {
    const char *answer, *output;
};

static const struct prompted_output accepted[] = {
    {"5\n", "5"},
    {"5\n", "Enter two numbers: 5\n"},
    {"5\n", "Enter 2 numbers:5\n"},
    {"5\n", "Enter number 1:Enter number 2:5\n"},
    {"5\n", "Enter 2 numbers:\r\nThe sum is 5.\r\nBye!\r\n"},
    {"5\n", "=== Adder ===\n-------------\nEnter two numbers\nsum=5\n"},
    {"5\n", "Enter two numbers...5"},
    {"5\n", "The sum of 2 and 3 is: 5\nAgain (1-2)? "},
    {"5\n", "a, b --> 5"},
    {"5\n", "두 수를 입력하세요: 합은 5입니다.\n"},
    {"5\n", "정수 2개를 입력하세요：5\n"},
    {"5\n", "두 수를 입력하세요.5\n"},
    {"5\n", "A-B는 5\n"},
    {"5\n", "Total: €5\n"},
    {"-5\n", "Enter two numbers:-5\n"},
    {"-5\n", "The difference is -5\n"},
    {"1.5e+10 -0.25\n", "x? It is 1.5e+10, or -0.25.\n"},
    {"1 9\n", "Min: 1\nMax: 9\n"},
    {"1 9\n", "min=1 max=9\n"},
    {"prime\n", "Number? prime\n"},
    {"not prime\n", "Enter 1 number:\nResult: not\nprime\n"},
    {"Case 1: 5\nCase 2: 7\n", "How many?\nn: Case 1: 5\nn: Case 2: 7\n"},
    {"Table of 2:\n2 4\n", "Enter n:\nSure? Table of 2:\n2 4\n"},
    {"12:30\n", "Minutes: 12:30\n"},
    {"a: 1\nb: 2\n", "a: 1 b:\n2"}, /* the same tokens always match */
    {"", "Enter a number: "},
    {"\xef\xbb\xbf"
     "5\r\n",
     "Sum: 5\n"},
};

static const struct prompted_output rejected[] = {
    {"5\n", ""},
    {"2\n", "Enter 2 numbers: "},
    {"2\n", "Enter 2 numbers: 3\n"},
    {"5\n", "The sum is 6\n"},
    {"5\n", "The sum is 15\n"},
    {"5\n", "The sum of 2 and 3 is 5\n"},
    {"5\n", "3 4 5\n"},
    {"5\n", "5 6 7\n"},
    {"5\n", "Sum: 4\nSum: 5\n"},
    {"5\n", "Sum: 5 Sum: 4\n"},
    {"5\n", "4: 5\n"},
    {"5\n", "Sum: -5\n"},
    {"5\n", "Sum-5\n"},
    {"5\n", "Sum: - 5\n"},
    {"5\n", "Sum: -$5\n"},
    {"5\n", "Sum: −5\n"},
    {"5\n", "Sum: -€5\n"},
    {"5\n", "잔액: -₩5\n"},
    {"5\n", "合計：－5\n"},
    {"5\n", "Sum: -\u00a0£5\n"},
    {"5\n", "Sum: .5\n"},
    {"5\n", "Sum: 5.5\n"},
    {"5\n", "Sum: 5e3\n"},
    {"-5\n", "Sum: 5\n"},
    {"-5\n", "Sum: --5 5\n"},
    {"1 2\n", "It is 1/2\n"},
    {"1 500\n", "It is 1,500\n"},
    {"1 5\n", "It is 1e+5\n"},
    {"30\n", "11:30\n"},
    {"12:30\n", "Time: 11:30\n"},
    {"prime\n", "Number: not prime\n"},
    {"YES\n", "Answer: NO\nAnswer: YES\n"},
    {"Min: 1 Max: 9\n", "n: Min: 2 Max: 9\n"},
    {"Min: 1 Max: 9\n", "Min: 0 Max:\nMin: 1 Max:\n9\n"},
    {"Case 1: 5\n", "Case 2: 5\n"},
    {"Table of 2:\n2 4\n", "Table of 3:\n2 4\n"},
    {"#?\n", "##?\n#?\n"},
    {"", "Error"},
};

TEST(accepts_the_answer_among_prompts)
{
    for (size_t i = 0; i < COUNT_OF(accepted); i++)
        ck_assert_msg(!compare("prompts", accepted[i].answer, accepted[i].output).found, "%s",
                      accepted[i].output);
}

TEST(rejects_any_other_answer)
{
    for (size_t i = 0; i < COUNT_OF(rejected); i++)
        ck_assert_msg(compare("prompts", rejected[i].answer, rejected[i].output).found, "%s",
                      rejected[i].output);
}

TEST(a_difference_is_placed_in_the_output_as_printed)
{
    struct difference difference = compare("prompts", "5\n", "안녕\n두 수: 6\n");
    ck_assert_str_eq(difference.message, "line 2, column 6: expected \"5\", got \"6\"");
    ck_assert_str_eq(difference.actual_line, "두 수: 6");
}

TEST(has_a_tolerance_only_if_given_one)
{
    ck_assert(compare("prompts", "2.5", "Mean: 2.50").found);
    ck_assert(!compare("prompts:0.01", "2.5", "The mean is 2.504.").found);
    ck_assert(compare("prompts:0.01", "2.5", "The mean is 2.6.").found);
}

/* However a program hedges, its output is right for at most one number. */
TEST(no_output_passes_for_two_answers)
{
    static const char *const pieces[] = {"1", "2", "-", ".", ":", "?", " ", "\n", "a", "합", "："};
    static const char *const answers[] = {"1", "2", "-1", "-2", "12", "1.2", "1 2", "2 1"};
    unsigned seed = 1;
    int passing = 0;
    for (int round = 0; round < 1500; round++) {
        AUTO_BUFFER struct buffer output = {0};
        for (int length = rand_r(&seed) % 9; length > 0; length--)
            buffer_puts(&output, pieces[(size_t)rand_r(&seed) % COUNT_OF(pieces)]);
        int matches = 0;
        for (size_t i = 0; i < COUNT_OF(answers); i++)
            matches += !compare("prompts", answers[i], buffer_text(&output)).found;
        ck_assert_msg(matches <= 1, "%s", buffer_text(&output));
        passing += matches;
    }
    ck_assert_int_gt(passing, 100);
}
