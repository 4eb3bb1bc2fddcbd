#include "tests/input/support.h"

#define FLOATS "[{x: {float: -1..1, decimals: 3}, y: {float: x..x+0.1, decimals: 3}}]"
#define SORTED "[n: 0..5, a: {list: n, of: 1..9, order: ascending, distinct: true}]"
#define DAG "[g: {graph: 3, edges: 3, directed: true, acyclic: true, from: 0}]"
#define UNTIL "[r: {repeat: 1..2, until: 0 0, lines: [{a: 0..9, b: 1..9}]}]"
#define TO_END "[r: {repeat: 1..2, lines: [w: {one_of: [push, pop]}]}]"
#define COLUMN "[p: {permutation: 3, one_per_line: true}]"

static const struct {
    const char *yaml, *text, *written;
} valid[] = {
    {PAIR, "5 17\n", "5 17\n"},
    {PAIR,
     "\xef\xbb\xbf"
     " 5 \t17 \r\n\r\n",
     "5 17\n"},
    {PAIR, "0 100000", "0 100000\n"},
    {SHARK, "2\r\n0 9\r\n6 1", "2\n0 9\n6 1\n"},
    {ROBOT, "3 4\r\n.D.R\r\n....\r\nG...\r\n", "3 4\n.D.R\n....\nG...\n"},
    {FLOATS, "-0.05 0.050\n", "-0.050 0.050\n"},
    {FLOATS, "1 1.1\n", "1.000 1.100\n"},
    {SORTED, "0", "0\n\n"},
    {TREE, "1\n", "1\n"},
    {ROADS, "3 2\n1 2 5\n3 2 99\n3 1\n", "3 2\n1 2 5\n3 2 99\n3 1\n"},
    {DAG, "2 1\n1 0\n2 0\n", "2 1\n1 0\n2 0\n"},
    {UNTIL, "0 1\n0  0", "0 1\n0 0\n"},
    {TO_END, "pop\npush\n\n", "pop\npush\n"},
    {COLUMN, "2\n3\n1", "2\n3\n1\n"},
    {"[{s: {string: 1..3, alphabet: 가나a-c-}, k: 1..2}]", "나b- 2", "나b- 2\n"},
    {"[{k: 0..3, a: {list: k, of: 1..9}}]", "2 7 8", "2 7 8\n"},
    {"[x: -2^63+1..2^63-1]", "-9223372036854775807", "-9223372036854775807\n"},
};

TEST_EACH(reads_an_input_as_people_save_it, valid)
{
    SCOPED(instance_release)
    struct instance *instance = instance_of(spec_of(valid[_i].yaml), valid[_i].text);
    ck_assert_str_eq(instance->text.data, valid[_i].written);
}

static const struct {
    const char *yaml, *text, *message;
} invalid[] = {
    {PAIR, "", "line 1, column 1: expected N (a plain 64-bit integer), got the end of the input"},
    {PAIR, "5\n17\n",
     "line 1, column 2: expected K (a plain 64-bit integer), got the end of the line"},
    {PAIR, "5 100001\n", "line 1, column 3: K is 100001, outside 0..100000"},
    {PAIR, "5 017\n", "got \"017\""},
    {PAIR, "5 -0\n", "got \"-0\""},
    {PAIR, "5 1.0\n", "got \"1.0\""},
    {PAIR, "5 99999999999999999999\n", "got \"99999999999999999999\""},
    {PAIR, "5 \x1b[m\n", "got \"\\x1b[m\""},
    {PAIR, "5 17 3\n", "line 1, column 6: expected the end of the line after K, got \"3\""},
    {PAIR, "5 17\n\n x\n", "line 3, column 2: expected the end of the input, got \"x\""},
    {SHARK, "2\n0 9\n7 1\n", "line 3, column 1: sea[2][1] is 7, outside 0..6 or 9"},
    {SHARK, "2\n0 9\n9 1\n", "line 2, column 1: sea holds \"9\" 2 times, not 1"},
    {SHARK, "2\n0 9\n", "line 3, column 1: expected sea[2][1]"},
    {ROBOT, "3 3\nRG.\n..\n...\n", "line 3, column 1: this row of b has length 2, not 3"},
    {ROBOT, "3 3\nRG.\n.é.\n...\n",
     "line 3, column 2: expected b[2][2] (one of . D R G), got \"é\""},
    {ROBOT, "3 3\nR..\n...\n...\n", "b holds \"G\" 0 times, not 1"},
    {FLOATS, "0.1 0.201\n", "y is 0.201, outside 0.100..0.200"},
    {FLOATS, "0.1234 0.2\n", "expected x (a number with at most 3 decimals)"},
    {SORTED, "3\n1 3 2\n", "line 2, column 5: a[3] is 2, which breaks the ascending order"},
    {SORTED, "2\n3 3\n", "a[2] is 3, which is there twice"},
    {COLUMN, "2\n4\n1\n", "line 2, column 1: p[2] is 4, outside 1..3"},
    {TREE, "4\n1 2\n2 3\n3 1\n", "line 4, column 1: the edge 3 1 of t closes a cycle"},
    {TREE, "2\n1 3\n", "an end of edge 1 of t is 3, outside 1..2"},
    {ROADS, "3 2\n1 2 5\n2 1 5\n1 2\n", "line 3, column 1: the edge 2 1 of g is there twice"},
    {ROADS, "2 1\n2 2 5\n1 2\n", "the edge 2 2 of g is a loop"},
    {ROADS, "4 3\n1 2 1\n2 3 1\n1 3 1\n1 2\n", "g is not connected: no path joins 1 and 4"},
    {ROADS, "2 1\n1 2 0\n1 2\n", "the weight of edge 1 of g is 0, outside 1..99"},
    {ROADS, "2 1\n1 2 1\n2 2\n", "line 3, column 1: s != t does not hold"},
    {DAG, "0 1\n1 2\n2 0\n", "g has a cycle"},
    {UNTIL, "1 1\n", "ends without the line that closes r"},
    {UNTIL, "0 0\n", "r repeats 0 times, not 1..2"},
    {TO_END, "pop\npop\npop\n", "line 3, column 1: expected the end of the input"},
    {"[r: {repeat: 2, lines: [n: 1..5], sum: {n: 6}}]", "3\n4\n",
     "line 2, column 1: this takes the sum of n past its bound"},
    {"[n: 0..10^18, a: {list: n, of: 1}]", "1000000000000\n", "too large"},
    {"[n: 0..10^7, r: {repeat: n, lines: [a: {list: 0, of: 1}]}]", "10000000\n", "ends too early"},
};

TEST_EACH(gives_the_place_and_cause_of_a_fault, invalid)
{
    struct error err;
    const char *text = invalid[_i].text;
    ck_assert(!input_validate(spec_of(invalid[_i].yaml), text, strlen(text), &err));
    ASSERT_CONTAINS(err.message, invalid[_i].message);
}

TEST(gives_grids_for_drawing)
{
    const char *text = "3 4\n.D.R\n....\nG...\n";
    AUTO_ARENA struct arena arena = {0};
    struct input_grid *grids;
    ck_assert_uint_eq(input_grids(spec_of(ROBOT), text, strlen(text), 12, &arena, &grids), 1);
    ck_assert(grids->rows == 3 && grids->columns == 4);
    ck_assert_str_eq(grids->cells[3], "R");
    ck_assert_str_eq(grids->cells[8], "G");
    ck_assert_str_eq(grids->blank, ".");
    ck_assert_str_eq(grids->marked[1], "G");
    ck_assert_ptr_null(grids->marked[2]);
    ck_assert_uint_eq(input_grids(spec_of(ROBOT), text, strlen(text), 11, &arena, &grids), 0);
    ck_assert_uint_eq(input_grids(spec_of(ROBOT), text, 9, 12, &arena, &grids), 0);
    ck_assert_uint_eq(input_grids(NULL, text, strlen(text), 12, &arena, &grids), 0);
}
