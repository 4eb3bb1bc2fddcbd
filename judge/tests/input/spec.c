#include "input/spec/expression.h"
#include "input/spec/set.h"
#include "tests/input/support.h"

static const struct {
    const char *yaml, *message;
} mistakes[] = {
    {"N: 1..5", "p.yaml:1:1: expected a list"},
    {"[]", "expected a list"},
    {"[N]", "expected the values of a line"},
    {"- N: 1..5\n- a: {list: n, of: 1..2}",
     "p.yaml:2:13: in \"n\": no earlier number is named n; there is N"},
    {"[N: 1..N]", "no earlier number is named N"},
    {"[N: 5..1]", "the range 5..1 is empty"},
    {"[N: 1..]", "expected a number or a name at the end"},
    {"[N: 1..2 3]", "expected an operator at \"3\""},
    {"[N: 1..(2]", "expected ) at the end"},
    {"[N: 1..10^19]", "does not fit in 64 bits"},
    {"[N: 1..99999999999999999999]", "must fit in 64 bits"},
    {"[N: 1..1/0]", "too large or undefined"},
    {"[x: 0..0.5]", "write {float: 0..0.5}"},
    {"[x: {float: 0..1e18}]", "with its decimals"},
    {"[N: 1..2, N: 1..2]", "the name N is already taken"},
    {"[2x: 1..2]", "is no name"},
    {"- {N: 1..100,000}", "is no name"},
    {"[N: ]", "N has no range"},
    {"[a: {lsit: 3, of: 1..2}]", "did you mean \"list\""},
    {"[a: {of: 1..2}]", "one of the keys float, one_of, list"},
    {"[a: {list: 3}]", "this needs \"of\""},
    {"[a: {list: 3, of: 1..2, distnct: true}]", "\"distinct\""},
    {"[a: {list: 3, of: 1..2}, b: 1..a]", "a is not a single number"},
    {"[{a: {list: 1..3, of: 1..2}, b: 1}]", "must end its line"},
    {"[s: {string: 3, alphabet: aba}]", "\"a\" is there twice"},
    {"[s: {string: 3, alphabet: a b}]", "blanks part the values"},
    {"[g: {grid: 3, of: 0..1}]", "as in N x M"},
    {"[g: {grid: 1..3 x 3, of: 0..1}]", "expected one size"},
    {"[x: {float: 1..9}, t: {tree: x}]", "x is a float, so it cannot be a size"},
    {"[g: {grid: 3 x 3}]", "either \"of\""},
    {"[g: {grid: 3 x 3, alphabet: ab, count: {c: 1}}]", "\"c\" is not one of a b"},
    {"[{n: 3, g: {tree: n}}]", "takes lines of its own"},
    {"[g: {graph: 3, edges: 2, acyclic: true}]", "for a directed graph"},
    {"[require: 1 < 2]", "goes after the line"},
    {"[a: 1..2, require: a]", "expected a comparison"},
    {"[r: {repeat: 2, lines: [x: 1..2]}, y: 1..x]", "no earlier number is named x"},
    {"[r: {repeat: 2, lines: [x: 1..2], sum: {y: 3}}]", "no number in these lines is named y"},
    {"[r: {repeat: 1..2, lines: [x: 1..2]}, y: 1]", "needs \"until\""},
};

TEST_EACH(names_the_mistake_in_a_description, mistakes)
{
    struct error err;
    ck_assert_ptr_null(try_spec(mistakes[_i].yaml, &err));
    ASSERT_CONTAINS(err.message, mistakes[_i].message);
    ck_assert_int_eq(err.fault, FAULT_PROBLEM);
}

static const struct {
    const char *text;
    int64_t thousandths;
} sums[] = {
    {"2*10^5", 200000000}, {"-10^2", -100000}, {"2^3^2", 512000},  {"2**3", 8000},
    {"1e3+1", 1001000},    {"2.5e-1", 250},    {"1_000", 1000000}, {"7/2", 3000},
    {"-7/2", -4000},       {"7.0/2", 3500},    {"-7%3", 2000},     {"10-3-2", 5000},
    {"0.1+0.2", 300},      {"2*(3+4)", 14000}, {"1.5e1", 15000},   {"min(3, max(1, 2))", 2000},
};

TEST_EACH(works_out_expressions_exactly, sums)
{
    struct error err;
    AUTO_ARENA struct arena arena = {0};
    const struct expression *expression = expression_parse(sums[_i].text, NULL, &arena, &err);
    ASSERT_OK(expression);
    struct decimal value;
    int64_t down, up;
    ck_assert(expression_value(expression, NULL, &value));
    ck_assert(decimal_to_units(value, 3, false, &down) && decimal_to_units(value, 3, true, &up));
    ck_assert_int_eq(down, sums[_i].thousandths);
    ck_assert_int_eq(up, down);
}

TEST(ranks_a_set_outwards_from_zero)
{
    struct set set = {0};
    set_add(&set, (struct range){9, 9});
    set_add(&set, (struct range){-1, 1});
    set_add(&set, (struct range){2, 4});
    set_remove(&set, 3);
    const int64_t order[] = {0, 1, -1, 2, 4, 9};
    ck_assert_uint_eq(set_size(&set), COUNT_OF(order));
    for (size_t rank = 0; rank < COUNT_OF(order); rank++)
        ck_assert_int_eq(set_by_rank(&set, rank), order[rank]);
    ck_assert_int_eq(set_nearest(&set, 3), 2);
    ck_assert_int_eq(set_nearest(&set, 7), 9);
}

static struct digest digest_of_spec(const char *yaml)
{
    struct hash hash;
    hash_init(&hash);
    input_spec_hash(spec_of(yaml), &hash);
    return hash_finish(&hash);
}

TEST(hashes_the_content_and_not_the_layout)
{
    struct digest flow = digest_of_spec("[N: 1..5]"), block = digest_of_spec("- N: 1..5 # size\n");
    struct digest wider = digest_of_spec("[N: 1..6]");
    ck_assert_str_eq(flow.hex, block.hex);
    ck_assert_str_ne(flow.hex, wider.hex);
}
