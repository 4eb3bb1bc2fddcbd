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
    ("c", "#ifdef EOF\nbool f(int n) { return missing; }\n#endif\n"),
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
    ("c", "#define int long long\nint f(int n) { return n; }"),
    ("cpp", "int count;\nint f(int n) { int stack = 0; return count + (stack < n); }"),
    ("js", "class Queue { one = 1 }\nconst f = () => new Queue().one;"),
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
@pytest.mark.parametrize("extension, source", [
    ("rs", "impl Solution {\n    pub fn f(\n        n: i32,\n    ) -> i32 { n }\n}"),
    ("go", "func f(\n\tn int,\n) int { return n }"),
])
def test_parameters_may_start_on_the_next_line(judge, extension, source):
    result = grade(judge, "int f(int n)", [([1], 1)], extension, source=source)
    assert result["verdict"] == "AC", result


OWN_INFINITY = "#ifndef INFINITY\n#define INFINITY 1000000000\n#endif\n"


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("c", OWN_INFINITY + "int f(int n) { return INFINITY + abs(n) == 1000000001; }"),
    ("c", "#include <math.h>\n" + OWN_INFINITY + "int f(int n) { return INFINITY > 1e10; }"),
    ("c", OWN_INFINITY + "bool f(int n) { return INT_MAX > n; }"),
    ("c", OWN_INFINITY + "int f(int n) { assert(n); return n; }"),
    ("c", OWN_INFINITY + 'int f(int n) { char s[] = "1 2"; return *strtok(s, " ") - 48; }'),
    ("c", OWN_INFINITY + "#include <stdio.h>\nint getline;\n"
                         "int f(int n) { return INFINITY < 1e10; }"),
    ("c", "#if 0 || \\\n defined(EOF)\n#define ONE 2\n#else\n#define ONE 1\n#endif\n"
          "int f(int n) { return ONE; }"),
    ("c", "#define bool int\n#include <stdbool.h>\nint f(int n) { return (bool)2; }"),
    ("c", '#ifdef ONLINE_JUDGE\nint f(int n) { return atof("0.5") * 2; }\n#endif'),
    ("cpp", OWN_INFINITY + "int f(int n) { return INFINITY < 1e10; }"),
    ("py", "try: inf\nexcept NameError: inf = 1\ndef f(n): return inf"),
    ("py", "try: import missing\nexcept ImportError: pass\ndef f(n): return gcd(n, 2)"),
    ("py", "def f(n):\n    global count\n    if 'count' not in globals(): count = 0\n"
           "    return count + n"),
    ("js", 'if (typeof Queue === "undefined") Queue = class { one = 1 };\n'
           "var f = () => new Queue().one;"),
    ("js", "globalThis.Deque ??= class { one = 1 };\nvar f = () => new Deque().one;"),
    ("js", "var f = (n) => { const a = {}; a.Queue = new Queue([n]); return a.Queue.front(); };"),
    ("ts", "function f(n: number): number {\n"
           "const a: InstanceType<typeof Queue> = new Queue([n]); return a.front(); }"),
    ("java", "import java.util.logging.*;\n"
             "class Solution { Formatter a; int f(int n) { return n; } }"),
    ("java", "import javax.swing.*;\nclass Solution { Timer a; int f(int n) { return n; } }"),
])
def test_what_is_implied_changes_no_file_that_can_do_without(judge, extension, source):
    result = grade(judge, "int f(int n)", [([1], 1)], extension, source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
@pytest.mark.parametrize("make, take, descending", [
    ("new MinPriorityQueue()", "dequeue().element", False),
    ("new MaxPriorityQueue({priority: (x) => -x})", "dequeue().element", False),
    ("new MaxPriorityQueue()", "dequeue()", True),
    ("new MinPriorityQueue((x) => ({priority: -x}).priority)", "pop()", True),
    ("new PriorityQueue((x, y) => y - x)", "pop()", True),
    ("new PriorityQueue((x, y) => x > y)", "pop()", False),
    ("new PriorityQueue((x, y) => x < y ? -1 : 1)", "pop()", False),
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


@pytest.mark.extended
def test_a_priority_queue_is_told_apart_by_how_it_is_used(judge):
    source = """const older = new MinPriorityQueue(), newer = new MinPriorityQueue();
    var f = function(a) {
        for (const item of a) older.enqueue(item, -item), newer.enqueue(item);
        const {element, priority} = older.dequeue();
        return [element, priority, newer.dequeue()];
    };"""
    result = grade(judge, "int[] f(int[] a)", [([[2, 3, 1]], [3, -3, 1])], "js", source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
@pytest.mark.parametrize("extension, kind, source, returns, verdict", [
    ("js", "long", "var f = () => 2n ** 53n + 1n;", 2**53 + 1, "AC"),
    ("js", "long", "var f = () => 1e18;", 10**18, "AC"),
    ("js", "int", "var f = () => 1.5;", 1, "WA"),
    ("js", "int", "var f = () => {};", 0, "WA"),
    ("js", "int[]", "var f = () => '';", [], "WA"),
    ("c", "int", "long long f(void) { return (1LL << 32) + 1; }", 1, "WA"),
    ("c", "int", "double f(void) { return 1.5; }", 1, "WA"),
    ("c", "long", "#define double long double\ndouble f(void) { return 1e18; }", 10**18, "AC"),
    ("c", "long", "float f(void) { return -1e30; }", -2**63, "WA"),
    ("c", "bool", "double f(void) { return 0.5; }", False, "WA"),
    ("cpp", "int[]", "vector<double> f() { return {1, 2.5}; }", [1, 2], "WA"),
    ("cpp", "int[]", "vector<double> f() { return {1, -0.0}; }", [1, 0], "AC"),
    ("cpp", "bool[]", "vector<bool> f() { return {true, false}; }", [True, False], "AC"),
    ("cpp", "string", "#include <string>\nstd::string f() { return {'a', 0}; }", "a", "WA"),
])
def test_a_result_is_not_narrowed(judge, extension, kind, source, returns, verdict):
    result = grade(judge, f"{kind} f()", [([], returns)], extension, source=source)
    assert result["verdict"] == verdict, result


@pytest.mark.extended
def test_a_number_just_short_of_an_integer_does_not_pass_as_its_text(judge):
    judge.write("p/problem.yaml", "signature: int f()\ntests: [{input: '', answer: 3}]")
    result = judge.json("run", "./p", judge.write("mine.c", "double f() { return 3 - 4e-16; }"))
    assert result["tests"][0]["message"].startswith("f() gave 2.99999"), result


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("rs", 'fn f() { print!("1") }\nfn main() { f() }'),
    ("rs", "fn f() -> i32 { 1 }\nfn main() {}"),
    ("go", 'package main\nimport "fmt"\nfunc f() { fmt.Print(1) }\nfunc main() { f() }'),
    ("go", "func f() int { return 1 }\nfunc main() {}"),
])
def test_without_parameters_the_result_tells_a_function_from_a_program(judge, extension, source):
    result = grade(judge, "int f()", [([], 1)], extension, source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("c", "int f(char *s, int **a, size_t rows, size_t cols) { return cols; }"),
    ("c", 'int f(char *s, int **a, int n, int m) {\n'
          'fscanf(fopen("/dev/stdin", "r"), "ab 0 %d", &n); return n; }'),
    ("cpp", "static int n = [] { ios::sync_with_stdio(false); cin.tie(0); string s; int n;\n"
            'cin >> s >> n >> n; cout << "dropped" << endl; return n; }();\n'
            "struct Solution { int f(string, vector<vector<int>>) { return n; } };"),
    ("java", "class Solution { int f(String s, int[][] a) throws IOException {\n"
             "return new FileInputStream(FileDescriptor.in).readAllBytes()[5] - '0'; } }"),
    ("cs", "class Solution { int f(string s, int[][] a) => Console.In.ReadToEnd()[5] - '0'; }"),
    ("py", "def f(s, a): return int(input()[5])"),
])
def test_a_function_finds_the_columns_of_a_table_without_rows(judge, extension, source):
    """C is told them, and any function may read the test's text."""
    judge.write("p/problem.yaml", "signature: int f(string s, int[][] a)\n"
                                  "tests: [{input: ab 0 7, answer: '7'}]")
    file = judge.write(f"mine.{extension}", source)
    result = judge.json("run", "./p", file, "--time-limit", "20s", "--style", "function")
    assert result["verdict"] == "AC", result


@pytest.mark.extended
@pytest.mark.parametrize("extension, source", [
    ("c", '#include <fcntl.h>\n#include <unistd.h>\n'
          'int f(char *s) { char c; read(open("/dev/fd/0", O_RDONLY), &c, 1); return c; }'),
    ("cpp", "#include <iostream>\nint f(std::string) { return std::wcin.get(); }"),
    ("java", "class Solution { int f(String s) throws IOException {\n"
             'return new FileInputStream("/dev/stdin").read(); } }'),
    ("py", "def f(s): return ord(open('/dev/stdin').read(1))"),
    ("js", 'const fs = require("fs");\nprocess.chdir(__dirname);\n'
           'var f = () => fs.readFileSync(fs.openSync("/dev/stdin"))[0];'),
    ("cs", "class Solution { int f(string s) => Console.OpenStandardInput().ReadByte(); }"),
    ("go", 'import "os"\n'
           "func f(s string) int { b := []byte{0}; os.Stdin.Read(b); return int(b[0]) }"),
    ("rs", 'fn f(s: String) -> i32 { std::fs::read("/dev/stdin").unwrap()[0] as i32 }'),
])
def test_stdin_is_the_tests_text_however_it_is_reached(judge, extension, source):
    result = grade(judge, "int f(string s)", [(["x"], ord("x"))], extension, source=source)
    assert result["verdict"] == "AC", result


@pytest.mark.extended
def test_the_file_of_arguments_is_new_for_each_test_and_counts_against_no_limit(judge):
    tests = [{"args": [items], "returns": len(items)} for items in (LONG, [1], [], LONG)]
    judge.write("p/problem.yaml", json.dumps({
        "signature": "int f(int[] a)", "limits": {"files": "1KiB", "output": "1KiB"},
        "tests": tests}))
    judge.write("f.py", "import os\ndef f(a):\n    os.remove('judge-arguments')\n"
                        "    os.mkdir('judge-arguments')\n    return len(a)")
    assert verdicts(judge.json("run", "./p", "f.py", "-j1")) == ["AC"] * 4


@pytest.mark.extended
def test_c_has_uthash(judge):
    source = """struct entry { int key; UT_hash_handle hh; } *all, one;
    int f(int n) { HASH_ADD_INT(all, key, &one); return HASH_COUNT(all); }"""
    assert grade(judge, "int f(int n)", [([0], 1)], "c", source=source)["verdict"] == "AC"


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
