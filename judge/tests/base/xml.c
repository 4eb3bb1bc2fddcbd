#include "tests/suite.h"

#include "base/formats/xml.h"

#include <string.h>

static const struct xml_node *load(struct arena *arena, const char *text, struct error *err)
{
    return xml_load_file(arena, scratch_file("a.xml", text), &(struct decoder){0}, err);
}

TEST(gives_elements_with_their_places)
{
    AUTO_ARENA struct arena arena = {0};
    struct error err;
    const struct xml_node *root =
        load(&arena, "\xef\xbb\xbf<a>\r\n <B x='1&amp;' y=''> 7 </B><c><b/></c><b/></a>", &err);
    ASSERT_OK(root);
    const struct xml_node *first = xml_child(root, "b");
    ck_assert_str_eq(first->text, "7");
    ck_assert_str_eq(xml_attribute(first, "X"), "1&");
    ck_assert(!xml_attribute(first, "y") && first->line == 2 && first->column == 2);
    ck_assert_uint_eq(xml_next(first)->column, 39);
    ck_assert_ptr_null(xml_next(xml_next(first)));
}

TEST(follows_a_declared_encoding)
{
    AUTO_ARENA struct arena arena = {0};
    struct error err;
    const struct xml_node *root =
        load(&arena, "<?xml version='1.0' encoding='windows-1251'?><a>\xc4\xe0</a>", &err);
    ASSERT_OK(root);
    ck_assert_str_eq(root->text, "Да");
}

#define EIGHT_LEVELS "<a><a><a><a><a><a><a><a>"

static const struct {
    const char *text, *message;
} bad[] = {
    {"", "a.xml:1:1: no element found"},
    {"<a>\n</b>", "a.xml:2:3: mismatched tag"},
    {"<!DOCTYPE a [<!ENTITY e 'ee'>]><a>&e;</a>", "a DOCTYPE is not allowed"},
    {"<a>&e;</a>", "undefined entity"},
    {EIGHT_LEVELS EIGHT_LEVELS EIGHT_LEVELS EIGHT_LEVELS "<a/>", "more than 32 levels"},
};

TEST_EACH(refuses, bad)
{
    AUTO_ARENA struct arena arena = {0};
    struct error err;
    ck_assert_ptr_null(load(&arena, bad[_i].text, &err));
    ck_assert_int_eq(err.fault, FAULT_PROBLEM);
    ASSERT_CONTAINS(err.message, bad[_i].message);
}
