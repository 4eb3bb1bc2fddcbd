#include "input/signature.h"

#include "tests/suite.h"

static struct arena arena;
static struct error err;

static const struct signature *parse(const char *text)
{
    const struct yaml_node *node = yaml_load_text(&arena, "p.yaml", text, strlen(text), &err);
    ASSERT_OK(node);
    return signature_parse(node, &(struct signature_context){0}, &arena, &err);
}

static struct digest digest(const char *text)
{
    const struct signature *signature = parse(text);
    ASSERT_OK(signature);
    struct hash hash;
    hash_init(&hash);
    signature_hash(signature, &hash);
    return hash_finish(&hash);
}

TEST(binds_parameters_to_inputs)
{
    const struct signature *signature = parse("function: long f(string[] board, int k)\n"
                                              "stdin: int k, int rows, int cols, line[rows] board");
    ASSERT_OK(signature);
    ck_assert_str_eq(signature->name, "f");
    ck_assert_str_eq(signature->function_text, "long f(string[] board, int k)");
    ck_assert_int_eq(signature->result.type, VALUE_LONG);
    ck_assert_uint_eq(signature->input_count, 4);
    ck_assert_uint_eq(signature->parameter_count, 2);
    ck_assert_uint_eq(signature->parameters[0], 3);
    ck_assert_uint_eq(signature->parameters[1], 0);
    ck_assert(signature->inputs[3].whole_line);
    ck_assert_str_eq(signature->inputs[3].sizes[0], "rows");
}

static const struct {
    const char *function, *layout;
} layouts[] = {
    {"int f()", ""},
    {"int f(int a, float b);", "int a, double b"},
    {"int f(string[] s)", "int s_len, string[s_len] s"},
    {"int f(long long grid[][])", "int grid_rows, int grid_cols, long[grid_rows][grid_cols] grid"},
    {"int f(int n, Boolean[n][] b, int[3] c)", "int n, bool[n][] b, int[3] c"},
    {"int f(int[] a, int a_len)", "int a_len_, int[a_len_] a, int a_len"},
};

TEST_EACH(lays_stdin_out_by_default, layouts)
{
    const struct signature *signature = parse(layouts[_i].function);
    ASSERT_OK(signature);
    ck_assert_str_eq(signature->stdin_text, layouts[_i].layout);
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"short f(int a)", "p.yaml:1:1: unknown type \"short\""},
    {"void f(int a)", "must change a parameter"},
    {"function: void f(int[] a)\nchanges: b", "p.yaml:2:10: a void function must change"},
    {"function: int f(int[] a)\nchanges: a", "only a void function"},
    {"int f(ListNode[][] a)", "an array of ListNode has one dimension"},
    {"int (int a)", "expected a name before \"(int a)\""},
    {"int f(int a", "expected \",\" or \")\" at the end"},
    {"int f(int a) x", "expected nothing more"},
    {"int f(int a, int a)", "\"a\" is declared twice"},
    {"int f(int[][][] a)", "at most two dimensions"},
    {"int f(int[n] a, int n)", "an integer that is read before it"},
    {"int f(double n, int[n] a)", "an integer that is read before it"},
    {"int f(int[010] a)", "must be a number"},
    {"int f(int[][2] a)", "must state its first"},
    {"int[m] f(int n)", "the size \"m\""},
    {"function: int f(int a)\nstdin: int b", "p.yaml:2:8: stdin does not hold the parameter \"a\""},
    {"function: int f(int a)\nstdin: long a", "another in stdin"},
    {"stdin: int a", "needs a function"},
    {"funtcion: int f()", "function"},
    {"[a, b]", "p.yaml:1:1:"},
};

TEST_EACH(explains_mistakes, mistakes)
{
    ck_assert_ptr_null(parse(mistakes[_i].text));
    ASSERT_CONTAINS(err.message, mistakes[_i].message);
}

TEST(hashes_meaning_and_not_spelling)
{
    struct digest plain = digest("int f(int a, int b)");
    struct digest spaced = digest("int  f( int a,int b )");
    struct digest swapped = digest("{function: 'int f(int b, int a)', stdin: 'int a, int b'}");
    struct digest wider = digest("long f(int a, int b)");
    ck_assert_str_eq(plain.hex, spaced.hex);
    ck_assert_str_ne(plain.hex, swapped.hex);
    ck_assert_str_ne(plain.hex, wider.hex);
}
