#include "tests/suite.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "compare/number.h"
#include "tests/compare/model.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"

static struct difference compare_bytes(const struct comparison *rules, const char *expected,
                                       size_t expected_size, const char *actual, size_t actual_size)
{
    AUTO_CLOSE int expected_fd = fd_from_memory(expected, expected_size);
    AUTO_CLOSE int actual_fd = fd_from_memory(actual, actual_size);
    struct difference difference;
    struct error err;
    if (!compare_files(rules, expected_fd, actual_fd, &difference, &err))
        ck_abort_msg("%s", err.message);
    return difference;
}

/* "icpc FLAG..." is the ICPC default validator; anything else is as comparison_parse reads it. */
static struct difference compare(const char *mode, const char *expected, const char *actual)
{
    struct comparison rules = {.ignore_case = true};
    struct error err;
    AUTO_STRLIST struct strlist words = {0};
    strlist_split(&words, mode, " ");
    if (text_starts_with(mode, "icpc"))
        ASSERT_OK(comparison_apply_icpc_flags(strlist_vector(&words) + 1, &rules, &err));
    else
        ASSERT_OK(comparison_parse(mode, &rules, &err));
    return compare_bytes(&rules, expected, strlen(expected), actual, strlen(actual));
}

static const struct comparison_example {
    const char *mode, *expected, *actual;
    const char *message; /* NULL if they match */
} examples[] = {
    {"tokens", "", "", NULL},
    {"tokens", "", " \r\n", NULL},
    {"tokens", "1 2\n3\n", "  1\t2 \v3\f", NULL},
    {"tokens", BOM "1\r\n2\r\n", "1\n2\n", NULL},
    {"tokens", BOM "1\n", BOM "1\n", NULL},
    {"tokens", "1\n", BOM "1\n", "line 1, column 1: expected \"1\", got \"\\u{feff}1\""},
    {"tokens", "5\n6\n7\n", "5\n6\n8\n", "line 3, column 1: expected \"7\", got \"8\""},
    {"tokens", "12 3", "1 23", "line 1, column 1: expected \"12\", got \"1\""},
    {"tokens", "1", "1.0", "line 1, column 1: expected \"1\", got \"1.0\""},
    {"tokens", "YES", "yes", "line 1, column 1: expected \"YES\", got \"yes\""},
    {"tokens", "1 2\n", "1\n", "line 2, column 1: expected \"2\", but the output ends"},
    {"tokens", "1\n", "", "line 1, column 1: expected \"1\", but the output is empty"},
    {"tokens", "1\n", "1\n\n x", "line 3, column 2: expected the end of the output, got \"x\""},
    {"tokens", "a b", "a\xc2\xa0z", "line 1, column 1: expected \"a\", got \"a\\u{a0}z\""},
    {"tokens", "a", "\033[0ma", "line 1, column 1: expected \"a\", got \"\\x1b[0ma\""},
    {"tokens", "상어 가", "상어 각", "line 1, column 4: expected \"가\", got \"각\""},
    {"tokens", "0123456789012345678901234567890123456789X",
     "0123456789012345678901234567890123456789Y",
     "line 1, column 41: expected \"...4567890123456789X\", got \"...4567890123456789Y\""},

    {"lines", BOM "a b \r\n\r\nc\r\n\r\n", "a b\n\nc", NULL},
    {"lines", "a b\n", "a  b\n", "line 1, column 3: expected \"a b\", got \"a  b\""},
    {"lines", "a\nb\n", "a b\n", "line 1, column 2: expected \"a\", got \"a b\""},
    {"lines", " *\n", "*\n", "line 1, column 1: expected \" *\", got \"*\""},
    {"lines", "a\r\nb\r\n", "a\n\nb\n", "line 2, column 1: expected \"b\", got an empty line"},
    {"lines", "a\nb\n", "a", "line 1, column 2: expected \"b\", but the output ends"},
    {"lines", "a", "a\nb\n", "line 2, column 1: expected the end of the output, got \"b\""},
    {"lines", "가\n", "각\n", "line 1, column 1: expected \"가\", got \"각\""},

    {"exact", "a\r\n", "a\r\n", NULL},
    {"exact", "a\n", "a", "line 1, column 2: expected \"a\\n\", got \"a\""},
    {"exact", "a\n", "a\r\n", "line 1, column 2: expected \"a\\n\", got \"a\\r\\n\""},
    {"exact", BOM "a", "a", "line 1, column 1: expected \"\\u{feff}a\", got \"a\""},

    {"floats", "0.3333333 x 100000000", "+.33333333e0 x 100000001.", NULL},
    {"floats", "0 -0.0", "-0 1e-400", NULL},
    {"floats", "nan inf", "nan inf", NULL},
    {"floats:0.5", "1", "1.5", NULL},
    {"floats", "0.5", "0.6",
     "line 1, column 1: expected \"0.5\", got \"0.6\", which is off by 0.1"},
    {"floats", "1", "nan", "line 1, column 1: expected \"1\", got \"nan\", which is not a number"},
    {"floats", "1e308", "1e309",
     "line 1, column 1: expected \"1e308\", got \"1e309\", which is not a number"},
    {"floats", "16", "0x10",
     "line 1, column 1: expected \"16\", got \"0x10\", which is not a number"},
    {"floats", "1", "1e", "line 1, column 1: expected \"1\", got \"1e\", which is not a number"},
    {"floats", "0", ".", "line 1, column 1: expected \"0\", got \".\", which is not a number"},
    {"floats", "inf", "1", "line 1, column 1: expected \"inf\", got \"1\""},

    {"icpc", "YES\r\n", "yes", NULL},
    {"icpc", "1", "1.0", "line 1, column 1: expected \"1\", got \"1.0\""},
    {"icpc", "É", "é", "line 1, column 1: expected \"É\", got \"é\""},
    {"icpc case_sensitive", "A", "a", "line 1, column 1: expected \"A\", got \"a\""},
    {"icpc space_change_sensitive", "A  b\n", "a  B\n", NULL},
    {"icpc space_change_sensitive", "a\n", "a", "line 1, column 2: expected \"a\\n\", got \"a\""},
    {"icpc float_tolerance 1e-3", "200 Case", "2.0001e2 CASE", NULL},
    {"icpc float_absolute_tolerance 0.1", "1000", "1001",
     "line 1, column 1: expected \"1000\", got \"1001\", which is off by 1"},
    {"icpc float_relative_tolerance 0.1", "1000", "1099", NULL},
    {"icpc float_relative_tolerance 0.1", "0", "1e-9",
     "line 1, column 1: expected \"0\", got \"1e-9\", which is off by 1e-09"},
    {"icpc float_relative_tolerance 0.1 float_absolute_tolerance 1", "0 100", "1 109", NULL},
    {"icpc float_tolerance 1 float_tolerance 0", "1", "2",
     "line 1, column 1: expected \"1\", got \"2\", which is off by 1"},
};

TEST_EACH(judges_and_explains, examples)
{
    const struct comparison_example *example = &examples[_i];
    struct difference difference = compare(example->mode, example->expected, example->actual);
    ck_assert_str_eq(difference.message, example->message ? example->message : "");
    ck_assert_int_eq(difference.found, example->message != NULL);
}

TEST(gives_the_lines_and_offsets_that_differ)
{
    struct difference difference = compare("tokens", "1 2\r\n3 4 5\r\n6\r\n", "1 2\n3\t9 5\n6\n");
    ck_assert_str_eq(difference.expected_line, "3 4 5");
    ck_assert_str_eq(difference.actual_line, "3\\t9 5");
    ck_assert_int_eq(difference.expected_offset, 7);
    ck_assert_int_eq(difference.actual_offset, 6);
}

static const struct {
    const char *text, *message;
} bad_modes[] = {
    {"token", "did you mean \"tokens\"?"},  {"", "choose tokens, lines, exact, floats or prompts"},
    {"lines:1", "only floats and prompts"}, {"floats:", "is not a tolerance"},
    {"floats:-1", "is not a tolerance"},    {"floats:nan", "is not a tolerance"},
};

TEST_EACH(refuses_a_bad_mode, bad_modes)
{
    struct comparison rules;
    struct error err;
    ck_assert(!comparison_parse(bad_modes[_i].text, &rules, &err));
    ASSERT_CONTAINS(err.message, bad_modes[_i].message);
}

static const struct {
    const char *flags[3], *message;
} bad_flags[] = {
    {{"ignore_case"}, "has no flag \"ignore_case\""},
    {{"float_tolerance"}, "needs a number"},
    {{"float_tolerance", "case_sensitive"}, "is not a tolerance"},
};

TEST_EACH(refuses_bad_flags, bad_flags)
{
    struct comparison rules = {0};
    struct error err;
    ck_assert(!comparison_apply_icpc_flags(bad_flags[_i].flags, &rules, &err));
    ASSERT_CONTAINS(err.message, bad_flags[_i].message);
    ck_assert_int_eq(err.fault, FAULT_PROBLEM);
}

TEST(a_failed_read_is_no_verdict)
{
    AUTO_CLOSE int empty = fd_from_memory("", 0);
    AUTO_CLOSE int folder = open(scratch_path(""), O_RDONLY | O_CLOEXEC);
    struct difference difference;
    struct error err;
    ck_assert(!compare_files(&(struct comparison){0}, folder, empty, &difference, &err));
    ASSERT_CONTAINS(err.message, "cannot read the expected output");
}

TEST(compares_a_huge_token_in_constant_memory)
{
    int fds[2];
    for (int i = 0; i < 2; i++) { /* sparse files: one token of NUL bytes, then a letter */
        fds[i] = open(scratch_file(i ? "actual" : "expected", ""), O_RDWR | O_CLOEXEC);
        ck_assert_int_eq(pwrite(fds[i], i ? "b" : "a", 1, 32 * MIB), 1);
    }
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    for (enum compare_mode mode = COMPARE_LINES; mode <= COMPARE_FLOATS; mode++) {
        struct difference difference;
        struct error err;
        ASSERT_OK(compare_files(&(struct comparison){mode}, fds[0], fds[1], &difference, &err));
        ck_assert_int_eq(difference.column, 32 * MIB + 1);
    }
    getrusage(RUSAGE_SELF, &after);
    ck_assert_int_lt(after.ru_maxrss - before.ru_maxrss, 8 * KIB);
    ck_assert_int_eq(lseek(fds[0], 0, SEEK_CUR), 0);
}

static unsigned short seed[3] = {1, 2, 3};

static size_t below(size_t bound)
{
    return (size_t)nrand48(seed) % bound;
}

#define ONE_OF(array) (array)[below(COUNT_OF(array))]

static void append_run(struct buffer *text, const char *unit, size_t size)
{
    size_t length = strlen(unit);
    char *to = buffer_reserve(text, size);
    for (size_t i = 0; i < size; i++)
        to[i] = unit[i % length];
    to[size] = '\0';
    text->size += size;
}

/* Each row holds pieces that some comparisons take to be the same and others do not. */
static const char *const pieces[][4] = {
    {" ", "  ", "\t", "\n"},       {"\n", "\r\n", " \n", "\n\n"}, {" ", " \v", "\f", ""},
    {"a", "A", "a", "b"},          {"z@[", "Z@[", "z`[", "z@{"},  {"1", "1.0", "01", "1.001"},
    {"0", "-0", "1e-9", "0x0"},    {".5", "5e-1", "0X.8", "5.e"}, {"가", "각", "\xea", BOM},
    {"\x08", "\x0e", "\x1f", "!"}, {"e", "E", "p", "-"},          {"nan", "NAN", "inf", "1e999"},
};

static void make_pair(struct buffer *expected, struct buffer *actual)
{
    static const char *const fillers[] = {"7 ", "0", " ", "x\n"};
    if (below(8) == 0)
        buffer_puts(expected, BOM);
    if (below(16) == 0)
        buffer_puts(actual, BOM);
    size_t count = below(24), long_one = below(4 * count + 1);
    for (size_t i = 0; i < count; i++) {
        if (i == long_one) { /* what follows straddles the end of a window */
            const char *filler = ONE_OF(fillers);
            size_t size = READER_WINDOW * (1 + below(2)) - expected->size - below(12);
            append_run(expected, filler, size);
            append_run(actual, filler, size);
        }
        size_t row = below(2) ? below(3) : below(COUNT_OF(pieces));
        const char *piece = ONE_OF(pieces[row]);
        buffer_puts(expected, piece);
        buffer_puts(actual, below(row < 3 ? 4 : 8) ? piece : ONE_OF(pieces[row]));
    }
}

static struct model_text whole(const struct buffer *text)
{
    return (struct model_text){buffer_text(text), buffer_text(text) + text->size};
}

static int64_t line_of(const struct buffer *text, int64_t offset)
{
    const char *bytes = buffer_text(text);
    int64_t line = 1;
    for (int64_t i = 0; i < offset; i++)
        line += bytes[i] == '\n';
    return line;
}

static const enum compare_mode modes[] = {COMPARE_TOKENS, COMPARE_LINES, COMPARE_EXACT,
                                          COMPARE_FLOATS};

TEST_EACH(agrees_with_the_model, modes)
{
    static const double tolerances[] = {-1, 0, 1e-6, 0.01};
    enum { ROUNDS = 1500 };
    int rejected = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct comparison rules = {.mode = modes[_i]};
        rules.ignore_case = below(2);
        rules.space_sensitive = below(4) == 0;
        rules.gap_sensitive = !rules.space_sensitive && below(4) == 0;
        rules.absolute_tolerance = ONE_OF(tolerances);
        rules.relative_tolerance = ONE_OF(tolerances);
        rules.hex_floats = below(2);
        AUTO_BUFFER struct buffer expected = {0};
        AUTO_BUFFER struct buffer actual = {0};
        make_pair(&expected, &actual);
        struct difference found = compare_bytes(&rules, buffer_text(&expected), expected.size,
                                                buffer_text(&actual), actual.size);
        if (found.found == model_matches(&rules, whole(&expected), whole(&actual)) ||
            (found.found && found.line != line_of(&actual, found.actual_offset)) ||
            !text_is_utf8(found.message, strlen(found.message)))
            ck_abort_msg("round %d: \"%s\"", round, found.message);
        rejected += found.found;
    }
    ck_assert_int_gt(rejected, ROUNDS / 10);
    ck_assert_int_lt(rejected, ROUNDS * 9 / 10);
}

static void assert_read_as_strtod(const struct buffer *text)
{
    static struct reader reader;
    AUTO_CLOSE int fd = fd_from_memory(buffer_text(text), text->size);
    double wanted, got = 0;
    reader_init(&reader, fd);
    bool is_number = model_number(whole(text), true, &wanted);
    if (number_read(&reader, true, &got) != is_number || (is_number && got != wanted))
        ck_abort_msg("%.200s: read %a, not %a", buffer_text(text), got, wanted);
}

TEST(reads_numbers_as_strtod_does)
{
    static const char *const parts[] = {
        "0",  "1",  "9", "25", "123456789", "0000", ".",   "e",
        "E-", "e+", "-", "0x", "f",         "p-",   "308", "99999999999999999999"};
    for (int round = 0; round < 20000; round++) {
        AUTO_BUFFER struct buffer text = {0};
        for (size_t count = 1 + below(6); count > 0; count--)
            buffer_puts(&text, ONE_OF(parts));
        assert_read_as_strtod(&text);
    }
}

static const struct {
    const char *before, *after;
} long_numbers[] = {
    {"9007199254740993.", "1"}, /* just past halfway between two doubles */
    {"9007199254740993.", "0"},
    {"0.", "5e100001"},
    {"5", "e-100000"},
    {"", "7"},
    {"1e", "2"},
    {"1", ""},
};

TEST_EACH(reads_a_number_longer_than_the_window, long_numbers)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_puts(&text, long_numbers[_i].before);
    append_run(&text, "0", 100000);
    buffer_puts(&text, long_numbers[_i].after);
    assert_read_as_strtod(&text);
}
