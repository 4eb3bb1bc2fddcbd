"""The judge's side of function style: tests as values, lists and trees, and whose fault it is."""

import json
import re

import pytest

PAIRS = """\
signature: long countPairs(int[] nums, int target)
tests:
  - {args: [[1,2,3,4], 5], returns: 2, sample: true}
  - {args: [[], 0], returns: 0}
"""
RIGHT = """\
class Solution:
    def countPairs(self, nums: List[int], target: int) -> int:
        return sum(a + b == target for a, b in combinations(nums, 2))
"""
WRONG = RIGHT.replace("== target", "<= target and a == 1")
DESCRIBED = """\
signature: long countPairs(int[] nums, int target)
reference: ../right.py
input:
  - {n: 1..50, target: 0..9}
  - nums: {list: n, of: 0..9}
"""


def run(judge, problem, source, *options, **how):
    judge.write("p/problem.yaml", problem)
    judge.write("right.py", RIGHT)
    return judge.json("run", "./p", judge.write("a.py", source), "--time-limit", "20s",
                      *options, **how)


def call(judge, signature, args, returns, source):
    problem = f"signature: '{signature}'\ntests: [{{args: {args}, returns: {returns}}}]\n"
    return run(judge, problem, source)["tests"][0]


def test_a_solution_class_and_a_whole_program_pass_the_same_tests(judge):
    whole = ("input()\na = [*map(int, input().split())]\nk = int(input())\n"
             "print(sum(x + y == k for i, x in enumerate(a) for y in a[:i]))\n")
    for source in RIGHT, whole:
        assert run(judge, PAIRS, source)["verdict"] == "AC"
    assert "call:\n    countPairs([1,2,3,4], 5)\n  gives:\n    2\n" in judge("show", "./p").stdout


def test_a_failure_reads_as_a_call(judge):
    told = "countPairs([1,2,3,4], 5) gave 3, expected 2"
    assert run(judge, PAIRS, WRONG)["tests"][0]["message"] == told
    assert told in judge("run", "./p", "a.py", status=1).stdout
    crash = run(judge, PAIRS, RIGHT.replace("sum(", "1 // 0 + sum("))["tests"][0]
    assert (crash["call"], crash["diagnosis"]["line"]) == ("countPairs([1,2,3,4], 5)", 3)


@pytest.mark.parametrize("signature, args, returns, body, message", [
    ("void f(int k, char[] a)", '[1, "a b"]', "[b, ' ', a]", "a.reverse()", ""),
    ("ListNode f(int k, ListNode[] a)", "[1, [[1], [2,3], null]]", "[2,3]", "return a[k]", ""),
    ("TreeNode f(int k, TreeNode a)", "[0, [1,null,2,3]]", "[0,1,null,null,2,3]",
     "return TreeNode(k, a)", ""),
    ("TreeNode f(int k, TreeNode a)", "[0, [1]]", "null", "return a.left", ""),
    ("double f(int k, int a)", "[1, 3]", "0.333333", "return k / a", ""),
    ("int[][] f(int k, int[] a)", "[0, [1,2]]", "[[1],[2]]", "return [a]",
     "f(0, [1,2]) gave [[1,2]], expected [[1],[2]]"),
    ("double[][] f(int k, int a)", "[1, 3]", "[[0.333333],[3]]", "return [[k / a], [a]]", ""),
    ("double[][] f(int k, int a)", "[1, 2]", "[[0.5],[2]]", "return [[k / a, a]]",
     "f(1, 2) gave [[0.5,2]], expected [[0.5],[2]]"),
    ("int[][] f(int k, int a)", "[0, 0]", "[[]]", "return []", "f(0, 0) gave [], expected [[]]"),
    ("string[] f(int k, string a)", '[0, "a b"]', "[a, b]", "return [a]",
     'f(0, "a b") gave ["a b"], expected ["a","b"]'),
    ("string f(int k, string a)", '[0, ""]', '""', "return ' '", 'f(0, "") gave " ", expected ""'),
    ("int[] f(int k, int a)", "[0, 0]", "[]", "pass", "f(0, 0) gave None, expected []"),
    ("int f(int k, int a)", "[0, 2]", "2", "return str(a)",
     "f(0, 2) gave 2 (a value of another type), expected 2"),
    ("int f(int k, int a)", "[0, 2]", "2", "sys.exit(0)",
     "f(0, 2) gave no result, since it ended the program, expected 2"),
    ("ListNode f(int k, ListNode a)", "[0, [1]]", "[1]", "a.next = a; return a",
     "f(0, [1]) gave a list with a cycle, or of more than a million nodes, expected [1]"),
    ("void f(int k, TreeNode a)", "[0, [1]]", "[1]", "a.left = a.right = a",
     "f(0, [1]) gave a tree with a cycle, or of more than a million nodes, expected [1]"),
])
def test_values_are_compared_as_values(judge, signature, args, returns, body, message):
    test = call(judge, signature, args, returns, f"def f(k, a):\n    {body}\n")
    assert (test["verdict"], test["message"]) == ("WA" if message else "AC", message)


def test_rows_count_under_a_stated_tolerance(judge):
    problem = ("signature: double[][] f()\ncomparison: floats:0.1\n"
               "tests: [{args: [], returns: [[1, 2], [3]]}]\n")
    for source, verdict in (("def f(): return [[1], [2, 3]]", "WA"),
                            ("print(' 1.05  2 \\r\\n3\\n')", "AC")):
        assert run(judge, problem, source)["verdict"] == verdict


@pytest.mark.parametrize("result, value, message", [
    ("int[]", "5", "f() gave 5, expected [5]"),
    ("int[][]", "[5]", "f() gave [5], expected [[5]]"),
])
def test_an_item_is_no_array_though_their_text_is_the_same(judge, result, value, message):
    problem = f"signature: {result} f()\ntests: [{{input: '', answer: 5}}]\n"
    test = run(judge, problem, f"def f(): return {value}")["tests"][0]
    assert (test["verdict"], test["message"]) == ("WA", message)


def test_a_test_as_text_keeps_its_meaning_beside_one_as_values(judge):
    problem = """\
signature: string[] f(string s)
tests:
  - {input: '"x', answer: "\\"x\\na\\nb\\n"}
  - {args: ['"x'], returns: ['"x', a b]}
"""
    for items, verdicts in ("'a b'", ["AC", "AC"]), ("'a', 'b'", ["AC", "WA"]):
        tests = run(judge, problem, f"def f(s): return [s, {items}]")["tests"]
        assert [test["verdict"] for test in tests] == verdicts


@pytest.mark.parametrize("result, listed, text, answer, status", [
    ("string[]", "tests", "x", "x\nx\n", 2),
    ("int[][]", "tests", "x", "1\n1\n", 2),
    ("string[]", "{input: x}", "x", "", 2),
    ("int", "{input: '\"x\"'}", "x", "", 2),
    ("int", "tests", '"x"', "3", 3),
    ("int", "tests", 'x"', "2", 0),
    ("string[]", "{generator: ../generator.py}", "x", "", 3),
])
def test_a_test_as_values_makes_no_guess_about_the_others(
        judge, result, listed, text, answer, status):
    value = {"string[]": "[s, s]", "int[][]": "[[len(s)]] * 2", "int": "len(s)"}[result]
    judge.write("f.py", f"def f(s): return {value}")
    judge.write("whole.py", "s = input()\nprint(len(s))" if result == "int"
                else "s = input()\nprint(s + '\\n' + s)")
    judge.write("generator.py", "print('x')")
    judge.write("p/tests/1.in", text)
    judge.write("p/tests/1.ans", answer)
    problem = f"signature: {result} f(string s)\nreference: ../whole.py\ntests:\n  - {listed}\n"
    judge.write("p/problem.yaml", problem)
    judge("run", "./p", "f.py", status=0)
    returns = {"string[]": "[y, y]", "int[][]": "[[1], [1]]", "int": "1"}[result]
    judge.write("p/problem.yaml", problem + f"  - {{args: [y], returns: {returns}}}\n")
    done = judge("run", "./p", "f.py", status=status)
    assert ("could be read in two ways" in done.stdout + done.stderr) == (status != 0)


def test_other_tests_take_the_form_of_values_where_that_is_known(judge):
    judge.write("f.py", "def f(s): return [s, '']")
    judge.write("generator.py", "print('x')")
    judge.write("p/tests/1.in", '"a b"')
    judge.write("p/tests/1.ans", '"a b" ""')
    for problem in ("signature: {function: 'string[] f(string s)', value_form: true}",
                    "signature: string[] f(string s)\nreference: ../f.py\n"
                    "tests: [{args: [a b]}, {generator: ../generator.py}]"):
        judge.write("p/problem.yaml", problem)
        assert judge.json("run", "./p", "f.py")["verdict"] == "AC"


@pytest.mark.parametrize("parameters, description, text, warned", [
    ("int a, int b", "{b: 1..9, a: 1..9}", "1 2", True),
    ("int[] a, int[] b", "n: 1..9, b: {list: n, of: 1..9}, m: 1..9, a: {list: m, of: 1..9}",
     "1 1 1 2", True),
    ("int a, int[] b", "{n: 1..9, a: 1..9}, b: {list: n, of: 1..9}", "1 1 2", False),
    ("int a, string b", "b: {one_of: [x, y]}, a: 1..9", "x 1", False),
])
def test_names_that_are_only_swapped_keep_the_parameters_order(
        judge, parameters, description, text, warned):
    problem = f"signature: int f({parameters})\ninput: [{description}]\n"
    source = "def f(a, b): return a if isinstance(a, int) else a[0]"
    assert run(judge, problem + f"tests: [{{input: {text}, answer: 1}}]", source)["verdict"] == "AC"
    assert ("in different orders" in judge("show", "./p").stderr) == warned
    if warned:
        judge.write("p/problem.yaml", problem + f"tests: [{{input: {text}, returns: 1}}]")
        assert "state their order" in judge("show", "./p", status=2).stderr


def test_a_long_result_is_shortened_and_its_difference_named(judge):
    test = call(judge, "int[] f(int n)", "[500]", [*range(500)],
                "def f(n): return [*range(n - 1), 7]")
    assert "... 470 more]" in test["message"] and 'expected "499", got "7"' in test["message"]
    assert len(test["message"]) < 300


def test_python_has_the_implied_names_and_loads_only_those_in_use(judge):
    source = """\
class ListNode:
    def __init__(self, x):
        self.val, self.next = x, None
def depth(n): return n and 1 + depth(n - 1)
class Solution:
    def f(self, head: Optional[ListNode]) -> List[int]:
        self.median = mode = 0  # the mean
        assert "statistics" not in sys.modules
        count = Counter("aab")["a"]
        return [count, pow(2, 3, 5), bisect.bisect([1], 1), bisect_left([1], 1), math.gcd(4, 6),
                int(inf > 0), int(type(head) is ListNode), depth(5000)]
"""
    test = call(judge, "int[] f(ListNode head)", "[[1]]", "[2,3,1,0,2,1,1,5000]", source)
    assert test["verdict"] == "AC", test


@pytest.mark.parametrize("source", [
    "from heapq import *\nclass Solution:\n    def merge(self, a, b): return sorted(a + b)",
    "class Solution:\n    def merge(self, a, b): return merge(a, b)",
    "def merge(a): return sorted(a)\nclass Solution:\n    def merge(s, a, b): return merge(a + b)",
    "class Solution:\n    def merge(s, a): return sorted(a)\n"
    "def merge(a, b): return Solution().merge(a + b)",
])
def test_python_calls_the_right_one_of_two_namesakes(judge, source):
    test = call(judge, "int[] merge(int[] a, int[] b)", "[[2], [1]]", "[1,2]", source)
    assert test["verdict"] == "AC", test


def test_a_function_that_also_reads_stdin_gets_the_text(judge):
    source = "n = input()\nassert input() in ('1 2 3 4', '')\n" + RIGHT
    assert run(judge, PAIRS, source)["verdict"] == "AC"


def test_a_test_that_does_not_fit_is_the_problems_error(judge):
    result = run(judge, PAIRS + "  - {input: 2 1 x 3, answer: 0}\n", RIGHT, status=3)
    assert result["tests"][2]["verdict"] == "JE"
    assert "line 1, column 5: `nums` needs an int" in result["tests"][2]["message"]
    assert "line 1, column 5: `nums` needs an int" in judge("verify", "./p", status=1).stdout


@pytest.mark.parametrize("problem, told", [
    (PAIRS.replace("returns: 0", "returns: [0]"), "4:30: the result needs a long"),
    (PAIRS.replace("returns: 0", "returns: 0, input: 1"), '"input" or "args"'),
    (PAIRS.replace(", returns: 0", ""), '4:5: this test has no "returns"'),
    ("tests: [{args: [a], returns: 1}]", '1:30: "returns" needs the problem\'s "signature"'),
])
def test_a_mistake_in_a_test_is_refused(judge, problem, told):
    judge.write("p/problem.yaml", problem)
    assert told in judge("show", "./p", status=2).stderr


def test_an_input_that_does_not_fit_is_the_users_error(judge):
    result = run(judge, DESCRIBED, RIGHT, "--input", "-", input="x 2\n3\n", status=2)
    assert result["verdict"] is None and "`n` needs an int" in result["input_error"]
    result = run(judge, DESCRIBED, WRONG, "--input", "-", input="4 5\n1 2 3 4\n", status=1)
    assert (result["output"], result["expected"]) == ("3\n", "2\n")


def test_an_input_may_be_typed_as_values(judge):
    for typed in "[1,2,3,4], 5", "\ufeff[1,2,\r\n3,4\r\n]\r\n\r\n5\r\n":
        result = run(judge, DESCRIBED, WRONG, "--input", "-", input=typed, status=1)
        assert result["message"] == "countPairs([1,2,3,4], 5) gave 3, expected 2"
    result = run(judge, DESCRIBED, RIGHT, "--input", "-", input="[1,2.5]\n3", status=2)
    assert result["input_error"] == '`nums` needs an int (32 bits), not "2.5"'
    result = run(judge, DESCRIBED, RIGHT, "--input", "-", input="nums = [1], target = 3", status=2)
    assert "without names" in result["input_error"]
    result = run(judge, "signature: int f(string s)\ntests: [{args: [a], returns: 1}]",
                 "def f(s): return len(s)", "--input", "-", input="[1,2]", status=0)
    assert result["output"] == "5\n"


def test_a_description_that_does_not_bind_is_warned_of(judge):
    judge.write("right.py", RIGHT)
    judge.write("p/problem.yaml", DESCRIBED.replace("- nums", "- numbers"))
    assert "is read as: int nums_len, int[nums_len] nums" in judge("show", "./p").stderr


def test_a_search_shrinks_to_a_call(judge):
    judge.write("right.py", RIGHT)
    judge.write("p/problem.yaml", DESCRIBED)
    result = judge.json("stress", "./p", judge.write("a.py", WRONG), status=1)
    assert result["message"] == "countPairs([0,0], 0) gave 0, expected 1"


@pytest.mark.extended
def test_generated_tests_and_searches_keep_to_trees(judge):
    depth = "def f(t):\n    return 0 if t is None else 1 + max(f(t.left), f(t.right))\n"
    judge.write("p/reference.py", depth)
    judge.write("p/problem.yaml", "signature: int f(TreeNode t)\nreference: reference.py\n"
                'input: [n: 1..9, t: {list: n, of: {one_of: [1, 2, "null"]}}]\n')
    wrong = judge.write("a.py", depth.replace("f(t.right)", "0"))
    result = judge.json("stress", "./p", wrong, status=1)
    assert result["message"] == "f([1,null,1]) gave 1, expected 2"
    judge("gen", "./p", "--count", "5", status=0)
    judge("verify", "./p", status=0)


def test_a_template_of_the_users_own_gets_the_text(judge, tmp_path):
    judge.write(tmp_path / "settings/judge/languages.yaml",
                "python: {function: {files: {judge_driver.py: mine.tmpl}}}\n")
    judge.write(tmp_path / "settings/judge/mine.tmpl",
                "assert '{{#inputs}}{{name}} {{/inputs}}' == 'n target nums '\n"
                "print(len(open(0).read().split()))\n")
    problem = DESCRIBED + "tests: [{input: 2 5 1 2, answer: 3}]\n"
    settings = {"XDG_CONFIG_HOME": str(tmp_path / "settings")}
    test = run(judge, problem, RIGHT, env=settings)["tests"][0]
    assert test["message"] == "countPairs([1,2], 5) gave 4, expected 3"


def test_a_secret_call_is_withheld_from_students(judge, daemons):
    problem = PAIRS + "  - {args: [[1, 7310001], 5], returns: 5520002}\n"
    result = run(judge, problem + "  - {input: 1 x8430003, answer: 0}\n", WRONG)
    assert "7310001" in result["tests"][2]["call"] and "8430003" in result["tests"][3]["message"]
    judge.write("download/ann.py", WRONG)
    judge.write("q/problem.yaml", problem)
    judge("batch", "./q", "download", "--feedback", "pages", status=0)
    server = daemons(problems=judge.cwd / "p")
    for shown in [json.dumps(server.result("p", "a.py", WRONG)),
                  (judge.cwd / "pages/ann.html").read_text()]:
        assert "countPairs([1,2,3,4], 5) gave 3, expected 2" in shown
        assert not re.search("7310001|5520002|8430003", shown)
