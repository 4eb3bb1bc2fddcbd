"""Every type in every driver, with solutions that are written as on LeetCode.

Each file of testdata/fixtures/drivers has the same four functions. Its lines that start with `//|`
or `#|` define the nodes and whatever else the site gives, and are uncommented for one of them.
"""

import json
import re

import pytest

from harness import FIXTURES

SOURCES = {path.suffix[1:]: path for path in sorted((FIXTURES / "drivers").iterdir())}
QUICK = ["c"]
every_driver = pytest.mark.parametrize("extension", [
    pytest.param(name, marks=[] if name in QUICK else pytest.mark.extended) for name in SOURCES])

MEASURE = ("long[][] measureAll(int n, long big, double x, bool flag, char letter, string text, "
           "string[] words, int[][] rows)")
MARK = "void markBoard(char mark, char[][] board)"
CHAINS = "TreeNode[] toChains(ListNode[] lists)"
EDGE = "ListNode rightEdge(TreeNode root)"
LONG = list(range(20000))


def chain(values):
    """The level order of a tree whose nodes have only a right child."""
    return [word for value in values for word in (None, value)][1:]


def grade(judge, signature, tests, extension, *options, source=None):
    judge.write("p/problem.yaml", json.dumps({
        "title": "T", "signature": signature,
        "tests": [{"args": args, "returns": returns} for args, returns in tests]}))
    file = judge.write(f"mine.{extension}", source or SOURCES[extension].read_text())
    return judge.json("run", "./p", file, "--time-limit", "20s", *options)


def verdicts(result):
    return [test["verdict"] for test in result["tests"]]


def line_of(words, source):
    return source[:source.index(words)].count("\n") + 1


@every_driver
def test_plain_values_arrive_and_rows_may_differ(judge, extension):
    rows = [[1, -2147483648], [], [3]]
    result = grade(judge, MEASURE, [
        ([-2, 2**53 - 1, 1.5, True, " ", "a b\n", ["한", "yz"], rows],
         [[-2, 2**53 - 1, 3, 1, 32, 4, 2], *rows]),
        ([0, 0, -2e3, False, "A", "", [""], []], [[0, 0, -4000, 0, 65, 0, 0]]),
    ], extension)
    assert verdicts(result) == ["AC", "AC"], result


@every_driver
def test_an_argument_is_changed_in_place_and_a_fault_has_its_own_line(judge, extension):
    result = grade(judge, MARK, [(["x", [["a", "b"], ["c", "."]]], [["a", "b"], ["c", "x"]]),
                                 (["x", []], [])], extension)
    assert verdicts(result) == ["AC", "RE"], result
    diagnosis = result["tests"][1]["diagnosis"]
    place = (f"mine.{extension}", line_of("fails here", SOURCES[extension].read_text()))
    assert (diagnosis["file"], diagnosis["line"]) == place, result


@every_driver
def test_long_lists_become_deep_trees_and_a_cycle_is_wrong(judge, extension):
    result = grade(judge, CHAINS, [([[[1, 2], [], [3]]], [[1, None, 2], [], [3]]), ([[]], []),
                                   ([[LONG]], [chain(LONG)]), ([[[-1]]], [[-1]])], extension)
    assert verdicts(result) == ["AC", "AC", "AC", "WA"], result


@every_driver
def test_a_file_may_define_the_nodes_itself(judge, extension):
    source = re.sub(r"(?m)^(//|#)\| ", "", SOURCES[extension].read_text())
    result = grade(judge, EDGE, [([[1, 2, 3, None, 4, 5, 6]], [1, 3, 6]), ([[]], []),
                                 ([chain(LONG)], LONG), ([[1, None, -1]], [1])],
                   extension, source=source)
    assert verdicts(result) == ["AC", "AC", "AC", "WA"], result


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("c", "int f(int n) {\n    return missing;\n}\n"),
    ("cpp", "class Solution {\n    public: int f(int n) { return missing; }\n};\n"),
    ("cpp", "class Solution {\n    public: int f(int n) { return n; } }\n"),
    ("java", "class Solution {\n    int f(int n) { return missing; }\n}\n"),
    ("rs", "impl Solution {\n    fn f(n: i32) -> i32 { missing }\n}\n"),
    ("go", "func f(n int) int {\n    return bits.Len(1) + missing\n}\n"),
])
def test_a_compile_error_names_and_quotes_the_files_own_line(judge, extension, source):
    result = grade(judge, "int f(int n)", [([1], 1)], extension, source=source)
    assert re.search(rf"(^|\s)mine\.{extension}:2\b", result["compile_output"]), result
    assert extension == "go" or source.splitlines()[1] in result["compile_output"]


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("c", "typedef enum { false, true } bool;\nint y1, time;\nbool f(int n) { return true; }"),
    ("cpp", "#include <string>\n#include <vector>\nint y1, count;\n#define size 9\n"
            "struct Solution { int f(int n) { return 0; } };\n"
            "int f(int n) { return Solution().f(n) + count + 1; }"),
    ("java", "class List {}\nclass Pair<T> { int one = 1; }\n"
             "class Solution { int f(int n) { return new Pair<List>().one; } }"),
    ("rs", "struct HashMap;\nfn max() -> i32 { 1 }\nfn f(n: i32) -> i32 { max() }"),
    ("rs", "fn f() {}\nfn main() {\n_ = std::io::stdin().lines();\nprint!(\"1\") }"),
    ("go", 'package main\nimport "fmt"\nfunc f(n *int) {}\n'
           "func main() { n := 0; fmt.Scan(&n); fmt.Print(n) }"),
])
def test_own_names_and_whole_programs_are_left_alone(judge, extension, source):
    result = grade(judge, "int f(int n)", [([1], 1)], extension, source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
@pytest.mark.parametrize("make, take, descending", [
    ("new MinPriorityQueue()", "dequeue().element", False),
    ("new MaxPriorityQueue({priority: (x) => -x})", "dequeue().element", False),
    ("new MaxPriorityQueue()", "dequeue()", True),
    ("new PriorityQueue((x, y) => y - x)", "pop()", True),
])
def test_javascript_has_the_sites_queues(judge, make, take, descending):
    source = f"""var f = function(a) {{
        const given = new Queue(a), heap = {make}, sorted = new Deque();
        while (!given.isEmpty()) heap.enqueue(given.dequeue());
        while (heap.size() > 0) sorted.pushFront(heap.{take});
        return a.map(() => sorted.popBack());
    }};"""
    numbers = [n * n % 101 for n in range(150)]
    result = grade(judge, "int[] f(int[] a)", [([numbers], sorted(numbers, reverse=descending))],
                   "js", source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.parametrize("stdin", ["0", '"/dev/stdin"'])
def test_the_top_level_of_javascript_reads_the_tests_text(judge, stdin):
    source = f'const text = require("fs").readFileSync({stdin}, "utf8");\nvar f = () => text;'
    result = grade(judge, "string f(string[] a, ListNode b)", [([["한"], [7]], "1\n한\n1\n7\n")],
                   "js", source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
def test_c_may_report_a_size_that_the_signature_states(judge):
    source = "const int* f(const int* a, int aSize, long n, int* size) { *size = n; return a; }"
    result = grade(judge, "int[2] f(int[] a, long n)",
                   [([[2, 3, 4], 2], [2, 3]), ([[1, 3], 1], [1, 3])], "c", source=source)
    assert verdicts(result) == ["AC", "WA"], result


@pytest.mark.extended
@pytest.mark.parametrize("extension", ["c", "cpp"])
def test_only_the_submissions_own_blocks_leak(judge, extension):
    """C's function drops the nodes that it is given, and C++'s deletes them."""
    tests = [([[[1, 2], [3]]], [[1, None, 2], [3]])]
    result = grade(judge, CHAINS, tests, extension, "--check-memory")
    assert result["verdict"] == "AC" and not result["tests"][0]["diagnosis"], result
    source = SOURCES[extension].read_text().replace(
        "i++) {\n", "i++) { static void *volatile lost; lost = malloc(77);\n")
    result = grade(judge, CHAINS, tests, extension, "--check-memory", source=source)
    assert "77 bytes" in result["tests"][0]["diagnosis"]["message"], result
