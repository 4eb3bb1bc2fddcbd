"""What the server tells the page's editor: languages, starter code, limits and whole inputs."""

import pytest

from assignments import set_assignments, start_course
from course import ECHO, SECRET_INPUT, make_course
from harness import FIXTURES, PROBLEMS, write
from server import daemon_factory, eventually

API = "/api/v1"
LONG_INPUT = "".join(f"{n}\n" for n in range(50000))
SHAPES = {
    "word": ("string solution(string s, bool b)", "a true"),
    "list": ("long[] solution(int[] a, double x)", "2 1 2 0.5"),
    "table": ("int[][] solution(string[][] names)", "1 1 a"),
    "nothing": ("bool[][] solution()", ""),
    "nodes": ("TreeNode solution(ListNode[] lists, char c)", "1 1 5 c"),
    "in-place": ("void solution(char[][] board)", "1 1 a"),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache):
    folder = make_course(tmp_path_factory.mktemp("problems"))
    for name, (function, text) in SHAPES.items():
        write(folder / name / "problem.yaml", f"signature: {{function: '{function}'}}\n"
              f"tests: [{{input: '{text}', answer: x, sample: true}}]\n")
    write(folder / "long/problem.yaml", "feedback: full\nlanguages: [cpp, python]\ntests: data\n")
    write(folder / "long/data/1.in", LONG_INPUT.replace("\n", "\r\n"))
    write(folder / "long/data/1.out", "x\n")
    with daemon_factory(tmp_path_factory, shared_cache) as daemons:
        daemon = daemons("--problems", PROBLEMS, problems=folder)
        daemon.problems = folder
        yield daemon


def guess(server, source, problem="sum", **fields):
    return server.post(f"{API}/problems/{problem}/language", {"source": source, **fields},
                       status=200).json["language"]


def test_pasted_text_is_told_by_its_code_and_not_by_its_comments(server):
    for language, source in [
        ("javascript", "class Queue {\n  constructor() { this.a = []; }\n}\nconsole.log(1);\n"),
        ("python", "# include the last row\nprint(input())\n"),
        ("python", "# include <stdio.h> was C\nprint(input())\n"),
        ("c", '// using namespace std;\n#include <stdio.h>\nint main() { puts("def f(x):"); }'),
        ("cpp", "#include <stdio.h>\n#include <vector>\nint main() { scanf(); printf(); }"),
        ("python2", "print raw_input()\n"),
        (None, "hello"),
        (None, ""),
    ]:
        assert guess(server, source) == language, source
    assert guess(server, "print(1)", filename="a.cc") == "cpp"
    assert guess(server, "{}", filename="a.ipynb") is None
    assert guess(server, "#include <stdio.h>\nint main() {}", "long") == "cpp"


def test_the_guess_agrees_with_the_extension_of_every_bundled_example(server):
    examples = [path for path in PROBLEMS.glob("*/submissions/*/*") if path.is_file()]
    assert len(examples) > 20
    for path in examples:
        source = path.read_text()
        assert guess(server, source) == guess(server, source, filename=path.name), path


def test_the_guess_tells_a_usual_program_in_each_language(server):
    # Such a short program in TypeScript has no types, and so is JavaScript.
    for path in (FIXTURES / "languages").glob("*/ac.*"):
        language = path.parent.name
        alike = "javascript" if language == "typescript" else language
        assert guess(server, path.read_text()) in (language, alike), path


def test_the_capital_of_a_function_tells_csharp_from_java(server):
    for name, language in ("Solution", "csharp"), ("solution", "java"):
        source = f"public class Solution {{ public int {name}(int n) {{ return n; }} }}"
        assert guess(server, source, "ricochet") == language


@pytest.mark.parametrize("language, members", [
    ("java", "public int f(int n) { var m = n; return m; }"),
    ("java", "public int f(int[] a) { return (int) Math.pow(Math.max(a.length, 1), 2); }"),
    ("csharp", "public int F(int n) { return (int) Math.Pow(n, 2); }"),
    ("csharp", "public int F(int n) { int[,] f = new int[n, n]; return f[0, 0]; }"),
    ("csharp", "public Node F(Node a) { return a is null ? a : a.next; }"),
])
def test_csharp_is_told_only_by_what_java_lacks(server, language, members):
    assert guess(server, f"public class Solution {{ {members} }}") == language


def test_csharp_needs_no_class_named_solution(server):
    source = "public class Bag { public bool Has(int[] a) => a.Length > 0; }"
    assert guess(server, source) == "csharp"


def test_a_problem_is_described_in_each_language_that_it_takes(server):
    assert set(server.get(f"{API}/problems/long").json["by_language"]) == {"cpp", "python"}
    terms = server.get(f"{API}/problems/ricochet").json["by_language"]
    assert {id: each["declaration"] for id, each in terms.items() if each["declaration"]} == {
        "c": "int solution(char **board, size_t board_len)",
        "cpp": "int solution(vector<string> board)",
        "python": "def solution(board)",
        "pypy": "def solution(board)",
        "java": "public int solution(String[] board)",
        "javascript": "function solution(board)",
        "rust": "pub fn solution(board: Vec<String>) -> i32",
        "go": "func solution(board []string) int",
        "csharp": "public int solution(string[] board)",
        "kotlin": "fun solution(board: Array<String>): Int",
        "typescript": "function solution(board: string[]): number",
    }
    for language in "c", "cpp", "python", "java", "javascript", "rust", "go":
        assert guess(server, terms[language]["starter"]) == language
    result = server.result("ricochet", "a.py", terms["python"]["starter"])
    for limit in "time_limit_ms", "memory_limit_kib":
        assert terms["python"][limit] == result[limit] > terms["c"][limit]


@pytest.mark.extended
@pytest.mark.parametrize("language", ["c", "cpp", "python", "java", "javascript", "rust", "go",
                                      "csharp", "kotlin", "typescript"])
def test_starter_code_fits_its_driver(server, language):
    for problem in ["table", "nodes"] if language == "kotlin" else SHAPES:  # it compiles slowly
        starter = server.get(f"{API}/problems/{problem}").json["by_language"][language]["starter"]
        result = server.result(problem, "a", starter, language=language)
        assert result["verdict"] in ("WA", "RE") and not result["hint"], (starter, result)
        assert not result["compile_output"]
        stderr = result["tests"][0].get("stderr", "")
        assert "NoSuchMethod" not in stderr and "MissingMethod" not in stderr


def test_a_misnamed_function_is_said_to_be_missing(server):
    for name, source in [("a.py", "def solve(s, b):\n    return s\n"),
                         ("a.c", "char *solve(char *s, int b) { return s; }\n")]:
        assert "function `solution` was not found" in server.result("word", name, source)["hint"]
    for source in "print(input())\n", "def solution(s, b):\n    return s\n":
        assert not server.result("word", "a.py", source)["hint"]


def test_input_that_lacks_the_arguments_is_blamed_without_a_reference(server):
    def complaint(text):
        source = "def solution(a, x):\n    return [1 // a[0]]\n"
        return server.result("list", "a.py", source, to="runs", input=text)["input_error"]

    assert complaint("3 1 2").startswith("the input ends before `a` is complete; the input must")
    assert complaint("2\n1\nx 0.5").startswith("line 3, column 1: `a` needs an int")
    assert complaint("1 0 0.5") is None


def test_a_failing_input_is_given_whole_until_the_problem_changes(server):
    job = server.wait(server.submit("long", "a.py", "print(0)"))
    test = job["result"]["tests"][0]
    path = f"{API}/submissions/{job['id']}/input"
    assert len(test["input"]) < 3000
    assert server.get(f"{path}?test={test['name']}", status=200).text == LONG_INPUT
    server.get(path, status=404)
    write(server.problems / "long/data/1.in", "other\n")
    server.reload()
    server.get(f"{path}?test={test['name']}", status=409)


def test_an_input_is_given_only_to_those_who_may_see_the_test(daemons, tmp_path):
    school = start_course(daemons, tmp_path, {"id": "a", "problems": ["sum"], "feedback": "full"})
    id = school.kim.wait(school.kim.submit("sum", "a.c", ECHO))["id"]

    def given(client):
        replies = [client.get(f"{API}/submissions/{id}/input?test={name}")
                   for name in ("sample/1", "secret/2")]
        assert {reply.status for reply in replies} <= {200, 404}
        return [reply.text.strip() for reply in replies if reply.status == 200]

    for level, inputs in ("full", ["1 2", SECRET_INPUT]), ("samples", ["1 2"]), ("verdict", []):
        set_assignments(school, {"id": "a", "problems": ["sum"], "feedback": level})
        assert (given(school.kim), given(school.lee)) == (inputs, [])
        assert given(school.teacher) == ["1 2", SECRET_INPUT]


def test_a_run_gives_a_test_s_input_only_under_full_feedback(daemons, tmp_path):
    school = start_course(daemons, tmp_path, {"id": "a", "problems": ["sum"], "feedback": "full"})

    def run(status, **fields):
        body = {"problem": "sum", "filename": "a.c", "source": ECHO, **fields}
        return school.kim.post(f"{API}/runs", body, status=status).json

    def result():
        return school.kim.get(f"{API}/runs/{id}").json["result"]

    id = run(202, test="secret/2")["id"]
    assert eventually(result)["input"].strip() == SECRET_INPUT
    run(400, test="secret/9")
    run(400, test="secret/2", input="")
    for level in "samples", "verdict":
        set_assignments(school, {"id": "a", "problems": ["sum"], "feedback": level})
        assert run(403, test="secret/2") == run(403, test="secret/9")
        assert result() is None
