#include "tests/suite.h"

#include "base/buffer.h"
#include "base/formats/yaml.h"

#include <string.h>

static struct arena arena;
static struct error err;

static const struct yaml_node *load(const char *text)
{
    return yaml_load_text(&arena, "f.yaml", text, strlen(text), &err);
}

static const struct {
    const char *text, *complaint;
} mistakes[] = {
    {"a: 1\nb: 2\na: 3\n", "f.yaml:3:1: the key \"a\" is already given on line 1"},
    {"a:\n\tb: 1\n", "indent with spaces"},
    {"```yaml\na: 1\n```\n", "Markdown fence"},
    {"a:\u00a01\nb: 2\n", "no-break space"},
    {"a: b: c\n", "f.yaml:1:5: mapping values"},
    {"a: [1, 2\n", "that starts on line 1"},
    {"a: 1\nb: \x01\n", "f.yaml:2:4: control characters"},
    {"a: &x [*x]\n", "f.yaml:1:8: the alias *x"},
    {"a: 1\n---\nb: 2\n", "f.yaml:3:1: a second document"},
    {"a: \"x\\0y\"\n", "NUL"},
    {"[1]: 2\n", "a key must be a word"},
};

TEST_EACH(names_the_place_and_the_cause, mistakes)
{
    ck_assert_ptr_null(load(mistakes[_i].text));
    ASSERT_CONTAINS(err.message, mistakes[_i].complaint);
}

TEST(reads_a_windows_file_with_keys_in_any_case)
{
    const struct yaml_node *root =
        load("\xef\xbb\xbfTime-Limit: 2s\r\nnote: |\r\n  a\r\n  b\r\n---\r\n");
    int64_t ms = 0;
    ASSERT_OK(root && yaml_duration(yaml_get(root, "time_limit"), &ms, &err));
    ck_assert_int_eq(ms, 2000);
    ck_assert_str_eq(yaml_get(root, "note")->text, "a\nb\n");
}

TEST(merges_maps)
{
    const struct yaml_node *b = yaml_get(load("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\n"), "b");
    ck_assert_str_eq(yaml_get(b, "x")->text, "1");
    ck_assert_str_eq(yaml_get(b, "y")->text, "3");
}

TEST(suggests_the_nearest_key)
{
    const char *const keys[] = {"title", "limits", NULL};
    ck_assert(!yaml_check_keys(load("title: a\nlimts: b\n"), keys, &err));
    ck_assert_str_eq(err.message, "f.yaml:2:1: unknown key \"limts\"; did you mean \"limits\"?");
    ck_assert(!yaml_check_keys(load("title: a\nTitle: b\n"), keys, &err));
    ASSERT_CONTAINS(err.message, "already given on line 1");
}

TEST(bounds_alias_expansion)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_puts(&text, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 25; i++)
        buffer_printf(&text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    ck_assert_ptr_null(load(text.data));
    ASSERT_CONTAINS(err.message, "with aliases expanded");
}

TEST(bounds_depth_also_through_aliases)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_puts(&text, "a0: &a0 [x]\n");
    for (int i = 1; i < 40; i++)
        buffer_printf(&text, "a%d: &a%d [*a%d]\n", i, i, i - 1);
    ck_assert_ptr_null(load(text.data));
    ASSERT_CONTAINS(err.message, "more than 32 levels");

    buffer_truncate(&text, 0);
    for (int i = 0; i < 5000; i++)
        buffer_putc(&text, '[');
    ck_assert_ptr_null(load(text.data));
    ASSERT_CONTAINS(err.message, "more than 32 levels");
}

TEST(bounds_size)
{
    AUTO_FREE char *text = memset(xcalloc(MIB + 2, 1), '#', MIB + 1);
    ck_assert_ptr_null(load(text));
    ASSERT_CONTAINS(err.message, "1 MiB");
}
