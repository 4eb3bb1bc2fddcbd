#include "input/call/call.h"

#include "input/input.h"

#include "tests/suite.h"

#include <stdlib.h>

static struct arena arena;
static struct error err;

static const struct yaml_node *load(const char *text)
{
    const struct yaml_node *node = yaml_load_text(&arena, "p.yaml", text, strlen(text), &err);
    ASSERT_OK(node);
    return node;
}

/* `description` and `args` may be NULL. With `args`, tests count as written as values. */
static const struct signature *parse(const char *text, const char *description, const char *args)
{
    const struct yaml_node *call = args ? load(args) : NULL;
    struct signature_context context = {NULL, args != NULL, &call, args != NULL};
    if (description)
        ASSERT_OK(context.description = input_spec_parse(load(description), &arena, &err));
    const struct signature *signature = signature_parse(load(text), &context, &arena, &err);
    ASSERT_OK(signature);
    return signature;
}

static struct buffer borrow(const char *text)
{
    return (struct buffer){.data = (char *)text, .size = strlen(text)};
}

/* The call that an input stands for, or else the error. */
static const char *call_of(const struct signature *signature, const char *input)
{
    struct buffer text = borrow(input);
    AUTO_BUFFER struct buffer encoded = {0}, shown = {0};
    if (!call_read_arguments(signature, &text, &encoded, &err))
        return err.message;
    call_show_arguments(signature, &encoded, &shown);
    return arena_strdup(&arena, shown.data);
}

TEST(encodes_every_type_in_the_order_of_the_call)
{
    const struct signature *signature =
        parse("function: int[n] f(TreeNode t, line s, char c, bool b, double x, long[][] m)\n"
              "stdin: int n, long[n][] m, double x, bool b, char c, line s, TreeNode t",
              NULL, NULL);
    struct buffer text = borrow("\xef\xbb\xbf+2\r\n1 -007\n0\n.5 True a 한 b\r\n4 1 null 2 null");
    AUTO_BUFFER struct buffer encoded = {0};
    ASSERT_OK(call_read_arguments(signature, &text, &encoded, &err));
    ck_assert_str_eq(encoded.data, "3\n1\nnull\n2\n5\n한 b\n97\n1\n0.5\n2\n1\n-7\n0\n2\n");
}

static const struct {
    const char *signature, *description, *input, *call;
} inputs[] = {
    {"int f(int a, long b)", NULL, "-2147483648 9223372036854775807 more",
     "f(-2147483648, 9223372036854775807)"},
    {"int f(char[][] g)", NULL, "2 2\nab\nc d", "f([[\"a\",\"b\"],[\"c\",\"d\"]])"},
    {"int f(string s)", NULL, "\"a\"", "f(\"\\\"a\\\"\")"},
    {"int f(line[] s)", NULL, "3\n a \n", "f([\" a \",\"\",\"\"])"},
    {"int f(ListNode[] a)", NULL, "2\n2 1 2\n0\n", "f([[1,2],[]])"},
    {"int f(TreeNode t)", NULL, "1 null", "f([])"},
    {"int f(int a)", NULL, "2147483648",
     "line 1, column 1: `a` needs an int (32 bits), not \"2147483648\""},
    {"int f(int[] a)", NULL, "2\n1 \x1b",
     "line 2, column 3: `a` needs an int (32 bits), not \"\\x1b\""},
    {"int f(int[] a)", NULL, "2000000000 1", "the input ends before `a` is complete"},
    {"int f(line[] a)", NULL, "2000000000", "the input ends before `a` is complete"},
    {"int f(int[][] a)", NULL, "2000000000 0", "`a` has more than a million empty rows"},
    {"int f(int[] a)", NULL, "-1", "the size of `a` is negative"},
    {"int f(bool b)", NULL, "yes", "line 1, column 1: `b` needs true or false, not \"yes\""},
    {"int f(char c)", NULL, "é", "line 1, column 1: `c` needs one ASCII character, not \"é\""},
    {"int f(TreeNode t)", NULL, "4 1 null null 2",
     "line 1, column 15: `t` needs no more nodes, as no parent is left, not \"2\""},
    {"int f(int b, int a)", "[{a: 1..9, b: 1..9}]", "1 20", "f(1, 20)"},
    {"int f(string[] g)", "[{r: 1..9, c: 1..9}, g: {grid: r x c, alphabet: ab}]", "2 1\na\nb\n",
     "f([\"a\",\"b\"])"},
    {"int f(int[] a, int k)", "[a: {list: 0..9, of: 1..9}, k: 1..9]", "1 2\n3\n", "f([1,2], 3)"},
    {"int f(string s, int k)", "[n: 0..9, s: {string: n, alphabet: a}, k: 1..9]", "0\n\n3\n",
     "f(\"\", 3)"},
    {"int f(int[][] e)", "[n: 1..9, e: {tree: n, weight: 1..9}]", "2\n1 2 7\n", "f([[1,2,7]])"},
    {"int f(int[][] q)", "[q: {repeat: 1..9, lines: [{l: 1..9, r: 1..9}]}]", "1 2\n3 4\n",
     "f([[1,2],[3,4]])"},
    {"int f(int[] other)", "[n: 1..9, a: {list: n, of: 1..9}]", "1\n5\n", "f([5])"},
};

TEST_EACH(reads_an_input_or_says_why_not, inputs)
{
    const struct signature *signature = parse(inputs[_i].signature, inputs[_i].description, NULL);
    ck_assert_str_eq(call_of(signature, inputs[_i].input), inputs[_i].call);
}

/* Where the text starts with "p.yaml", it is the start of an error. */
static const struct {
    const char *signature, *description, *args, *text;
} literals[] = {
    {"int f(int[] a, int k)", NULL, "[[1,2,3,4], 5]", "4\n1 2 3 4\n5\n"},
    {"int f(int k, double x, int[] a)", NULL, "{a: [], k: 1, x: 1e-1}", "1 0.1\n0\n\n"},
    {"int f(string a, string[] b, line c)", NULL, "['a b', ['', x, '\"'], 'c d']",
     "\"a b\"\n3\n\"\"\nx\n\"\\\"\"\nc d\n"},
    {"int f(char[][] g, char c)", NULL, "[[ab, [c, ' ']], ' ']", "2 2\na b\nc \" \"\n\" \"\n"},
    {"int f(int[][] t)", NULL, "[[[1], [], [2,3]]]", "3\n1 1\n0\n2 2 3\n"},
    {"int f(int[][] t, string[] s, int k)", NULL, "[[], [], 1]", "0 0\n0\n1\n"},
    {"int f(TreeNode a, ListNode b, ListNode[] c)", NULL, "[[1,null,2,null], null, [[1], null]]",
     "3\n1 null 2\n0\n\n2\n1 1\n0\n"},
    {"int f(char[][] g)", "[{r: 1..9, c: 1..9}, g: {grid: r x c, alphabet: ab}]", "[[aba, bab]]",
     "2 3\naba\nbab\n"},
    {"int f(string s, ListNode a)",
     "[{n: 1..9, m: 1..9}, s: {string: n, alphabet: a}, a: {list: m, of: 1..9}]", "[aa, [7]]",
     "2 1\naa\n7\n"},
    {"int f(int[][] e)", "[n: 1..9, e: {tree: n}]", "[[[1,2],[2,3]]]", "3\n1 2\n2 3\n"},
    {"int f(int[][] a)", "[n: 1..9, a: {repeat: n, lines: [{k: 0..9, b: {list: k, of: 1..9}}]}]",
     "[[[5], [6,7]]]", "2\n1 5\n2 6 7\n"},
    {"int f(int[] a, int k)", NULL, "[1,2,3]", "p.yaml:1:1: `int f(int[] a, int k)` takes 2 arg"},
    {"int f(int[] a, int k)", NULL, "[1, [2]]", "p.yaml:1:2: `a` needs a list, not \"1\""},
    {"int f(int[] a)", NULL, "[[1,\n 2.5]]", "p.yaml:2:2: `a` needs an int (32 bits), not \"2.5\""},
    {"int f(int a)", NULL, "['1']", "p.yaml:1:2: `a` needs an int (32 bits), not the string"},
    {"int f(string s)", NULL, "[null]", "p.yaml:1:2: `s` needs a string, not null"},
    {"int f(ListNode a)", NULL, "[[1,null]]", "p.yaml:1:5: `a` needs an int (32 bits), not null"},
    {"int f(TreeNode t)", NULL, "[[null,1]]", "p.yaml:1:8: `t` needs no more nodes"},
    {"int f(int n, int[n] a)", NULL, "[3, [1]]",
     "p.yaml:1:5: this value of `a` has 1 item and must"},
    {"int f(int[][] e)", "[{n: 1..9, m: 0..9}, e: {graph: n, edges: m}]", "[[[1,2]]]",
     "p.yaml:1:1: the input holds `n`, which does not follow"},
    {"int f(string s)", "[s: {string: 1..9, alphabet: ab}]", "[a b]",
     "p.yaml:1:1: the problem's \"input\" cannot hold"},
};

TEST_EACH(writes_arguments_as_text_or_says_why_not, literals)
{
    const struct signature *signature =
        parse(literals[_i].signature, literals[_i].description, literals[_i].args);
    AUTO_BUFFER struct buffer text = {0};
    if (call_input_of(signature, load(literals[_i].args), &text, &err)) {
        ck_assert_str_eq(buffer_text(&text), literals[_i].text);
    } else {
        ASSERT_CONTAINS(err.message, literals[_i].text);
    }
}

static const struct {
    const char *type, *encoded;
    enum call_outcome outcome;
    const char *text;
} results[] = {
    {"long", "123456789012345678901234\n", CALL_RETURNED, "123456789012345678901234\n"},
    {"double[]", "2\n0.1\n-Infinity\n", CALL_RETURNED, "0.100000000000 -inf\n"},
    {"char[]", "2\n97\n233\n", CALL_RETURNED, "a é\n"},
    {"bool[][]", "2\n0\n1\n1\n", CALL_RETURNED, "\ntrue\n"},
    {"int[][]", "0\n", CALL_RETURNED, ""},
    {"line[]", "2\n3\na b\n0\n\n", CALL_RETURNED, "a b\n\n"},
    {"TreeNode", "5\n1\nnull\n2\nnull\nnull\n", CALL_RETURNED, "1 null 2\n"},
    {"int[][]", "2\n?\n4\nNone\n1\n?\n1\nx\n", CALL_MISSHAPEN, "None\nx\n"},
    {"int[][]", "1\n1\n?\n1\nx\n", CALL_FOREIGN, "x\n"},
    {"ListNode[]", "2\nendless\n", CALL_ENDLESS},
    {"int", "", CALL_GARBLED},
    {"int", "1", CALL_GARBLED},
    {"int", "1 2\n", CALL_GARBLED},
    {"int", "1\n2\n", CALL_GARBLED},
    {"ListNode", "1\nnull\n", CALL_GARBLED},
    {"string", "9999999999\nab\n", CALL_GARBLED},
    {"int[][]", "9999999999\n0\n", CALL_GARBLED},
    {"double[]", "3\n1e308\n1e308\n1e308\n", CALL_TOO_LONG},
};

TEST_EACH(writes_a_result_as_text, results)
{
    const struct signature *signature =
        parse(arena_printf(&arena, "%s f()", results[_i].type), NULL, NULL);
    struct buffer encoded = borrow(results[_i].encoded);
    AUTO_BUFFER struct buffer text = {0};
    ck_assert_int_eq(call_write_result(signature, &encoded, 500, &text), results[_i].outcome);
    if (results[_i].text)
        ck_assert_str_eq(buffer_text(&text), results[_i].text);
}

TEST(shortens_what_is_long)
{
    AUTO_BUFFER struct buffer input = {0};
    buffer_puts(&input, "1000");
    for (int i = 0; i < 1000; i++)
        buffer_puts(&input, " 1234567");
    buffer_putc(&input, ' ');
    for (int i = 0; i < 1000; i++)
        buffer_puts(&input, "한");
    buffer_puts(&input, " 5");
    ck_assert_str_eq(call_of(parse("int f(int[] a, string s, int k)", NULL, NULL), input.data),
                     "f([1234567,1234567,1234567,1234567,1234567,1234567,1234567,... 993 more], "
                     "\"한한한한한한한한한한한한한한한한한\"..., 5)");
}

/* Appends a short literal, spelled as messages spell it. */
static void add_random_literal(unsigned *seed, const char *type, int depth, struct buffer *out)
{
    static const char *const strings[] = {"",   " ",   "a",    "a b", " a",   "a ", "\\\"",
                                          "[]", "\\n", "\\\\", "한",  "null", "1"};
    if (depth > 0) {
        buffer_putc(out, '[');
        for (int i = 0, count = rand_r(seed) % 3; i < count; i++) {
            buffer_puts(out, i > 0 ? "," : "");
            add_random_literal(seed, type, depth - 1, out);
        }
        buffer_putc(out, ']');
    } else if (strcmp(type, "char") == 0) {
        static const char *const characters[] = {"a", " ", "\\\"", "[", "]", "\\n"};
        buffer_printf(out, "\"%s\"", characters[rand_r(seed) % COUNT_OF(characters)]);
    } else if (strcmp(type, "int") == 0) {
        buffer_printf(out, "%d", rand_r(seed) % 5 - 2);
    } else {
        buffer_printf(out, "\"%s\"", strings[rand_r(seed) % COUNT_OF(strings)]);
    }
}

TEST(any_value_survives_as_text)
{
    static const char *const types[] = {"int", "char", "string", "line"};
    unsigned seed = 1;
    for (int round = 0; round < 3000; round++) {
        const char *type = types[rand_r(&seed) % COUNT_OF(types)];
        int rank = rand_r(&seed) % 3;
        const char *declared = arena_printf(&arena, "%s%.*s", type, 2 * rank, "[][]");
        AUTO_BUFFER struct buffer a = {0}, b = {0}, input = {0}, answer = {0}, encoded = {0},
                                  shown = {0};
        add_random_literal(&seed, type, rank, &a);
        add_random_literal(&seed, type, rank, &b);
        const char *args = arena_printf(&arena, "[%s, %s, 7]", a.data, b.data);
        const struct signature *signature =
            parse(arena_printf(&arena, "%s f(%s a, %s b, int k)", declared, declared, declared),
                  NULL, args);
        ck_assert_msg(call_input_of(signature, load(args), &input, &err), "%s %s: %s", declared,
                      args, err.message);
        ck_assert_str_eq(call_of(signature, input.data),
                         arena_printf(&arena, "f(%s, %s, 7)", a.data, b.data));
        ASSERT_OK(call_answer_of(signature, load(a.data), &answer, &err));
        ck_assert_msg(call_read_result(signature, &answer, &encoded), "%s %s", declared, a.data);
        call_show_result(signature, &encoded, &shown);
        ck_assert_str_eq(shown.data, a.data);
    }
}
