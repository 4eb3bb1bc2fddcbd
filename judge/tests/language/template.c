#include "language/driver/template.h"

#include "language/table/bindings.h"
#include "tests/suite.h"

static struct error err;

static const struct {
    const char *text, *result;
} renderings[] = {
    {"a {{name}} b {{missing}}", "a top b "},
    {"{{#items}}{{^first}}, {{/first}}{{name}}{{/items}}", "x, top"},
    {"{{#empty}}no{{/empty}}{{^empty}}yes{{/empty}}{{^items}}no{{/items}}", "yes"},
    {"{{#no}}{{#items}}{{name}}{{/items}}{{/no}}end", "end"},
    {"f() {{{name}}}{{! gone }}", "f() {top}"},
};

TEST_EACH(renders, renderings)
{
    AUTO_JSON json_t *data = json_pack("{sssssbs[{sbss}{}]}", "name", "top", "empty", "", "no", 0,
                                       "items", "first", 1, "name", "x");
    AUTO_BUFFER struct buffer out = {0};
    ASSERT_OK(template_check(renderings[_i].text, &err));
    template_render(renderings[_i].text, data, &out);
    ck_assert_str_eq(buffer_text(&out), renderings[_i].result);
}

static const char *const malformed[] = {"\n{{#a}}", "\n{{/a}}", "{{#a}}\n{{/b}}", "\n{{a"};

TEST_EACH(names_the_line_of_a_mistake, malformed)
{
    ck_assert(!template_check(malformed[_i], &err));
    ASSERT_CONTAINS(err.message, "line 2");
}

TEST(expands_settings_but_not_given_values)
{
    struct setting items[] = {
        {"flags", (const char *const[]){"-a", "-I{file}", NULL}},
        {"none", (const char *const[]){NULL}},
        {"loop", (const char *const[]){"{loop}", NULL}},
    };
    AUTO_BINDINGS struct bindings bindings = {0};
    bindings_apply(&bindings, &(struct settings){items, COUNT_OF(items)});
    bindings_set(&bindings, "file", "a {flags}");
    AUTO_STRLIST struct strlist words = {0};
    bindings_expand(&bindings,
                    (const char *const[]){"{flags}", "{none}", "{file}", "${file}", "{loop}", NULL},
                    &words);
    AUTO_FREE char *joined = strlist_join(&words, "|");
    ck_assert_str_eq(joined, "-a|-Ia {flags}|a {flags}|${file}|{loop}");
}
