"""Tests with arguments, files and exit codes, and problems that name their files."""

import json
import resource

import pytest

from harness import write

COPY = """import sys
try:
    text = open(sys.argv[1]).read()
except FileNotFoundError:
    print("no such file")
    sys.exit(2)
open(sys.argv[2], "w").write(text.upper())
"""
COPY_TESTS = [
    {"name": "copy", "args": ["my dir/a.txt", "b.txt"], "files": {"my dir/a.txt": "one two\n"},
     "expect_files": {"b.txt": "ONE TWO"}},
    {"name": "missing", "args": "a.txt b.txt", "exit_code": 2},
]
ADD_FILES = 'print(sum(map(int, open("add.in").read().split())), file=open("add.out", "w"))\n'
ADD_STREAMS = "print(sum(map(int, input().split())))\n"
IO = {"input": "add.in", "output": "add.out"}
FREOPEN = """#include <stdio.h>
int main(void) {
    freopen("add.in", "r", stdin);
    freopen("add.out", "w", stdout);
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    printf("%d\\n", a + b);
}
"""


def problem(judge, **keys):
    judge.write("p/problem.yaml", json.dumps(keys, indent=1))


def grade(judge, source, name="a.py"):
    return judge.json("run", "./p", judge.write(name, source))


def outcomes(result):
    return [(test["verdict"], test["message"]) for test in result["tests"]]


def test_arguments_files_and_exit_codes(judge):
    problem(judge, tests=COPY_TESTS)
    assert outcomes(grade(judge, COPY)) == [("AC", "")] * 2
    assert outcomes(grade(judge, "")) == [
        ("WA", "did not write the file b.txt"), ("WA", "exited with code 0, not 2")]
    assert outcomes(grade(judge, "exit(3)")) == [
        ("RE", "exited with code 3"), ("RE", "exited with code 3, not 2")]


def test_a_failure_shows_the_command_and_the_files(judge):
    problem(judge, tests=COPY_TESTS)
    test = grade(judge, COPY.replace("upper", "title") + "print('done')")["tests"][0]
    assert test["message"] == 'b.txt: line 1, column 1: expected "ONE", got "One"'
    assert test["command"] == "./program 'my dir/a.txt' b.txt"
    assert test["files"] == [{"name": "my dir/a.txt", "text": "one two\n"}]
    assert (test["output_file"], test["expected"], test["actual"], test["stdout"]) == (
        "b.txt", "ONE TWO", "One Two\n", "done\n")
    shown = " ".join(judge("run", "./p", "a.py", status=1).stdout.split())
    assert "command: ./program 'my dir/a.txt' b.txt given (my dir/a.txt): one two" in shown
    assert "expected (b.txt): ONE TWO output (b.txt): One Two stdout: done" in shown


def test_the_output_counts_beside_files_and_exit_codes_if_there_is_an_answer(judge):
    problem(judge, tests=[{**test, "answer": "no such file"} for test in COPY_TESTS])
    assert [verdict for verdict, _ in outcomes(grade(judge, COPY))] == ["WA", "AC"]


def test_a_test_may_have_no_input(judge):
    problem(judge, tests=[{"answer": "Hello"}])
    assert grade(judge, "import sys; print('Hello' + sys.stdin.read())")["verdict"] == "AC"


def test_running_out_of_memory_is_not_the_expected_exit(judge):
    problem(judge, tests=[{"exit_code": 1}])
    assert grade(judge, "raise MemoryError")["verdict"] == "MLE"


def test_the_files_of_tests_may_outnumber_the_soft_limit_on_open_files(judge):
    problem(judge, tests=[{"files": {f"f{i}": "" for i in range(64)}, "answer": "64"}])
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, limits[1]))
    try:
        result = grade(judge, "import os; print(len(os.listdir()))")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert outcomes(result) == [("AC", "")]


def test_files_do_not_pass_from_one_test_to_the_next(judge):
    problem(judge, tests=[{"args": ["w"], "files": {"a": "1"}, "expect_files": {"a": "1 2"}},
                          {"expect_files": {"a": "1 2"}}])
    source = judge.write("a.py", "import sys\nif sys.argv[1:]: open('a', 'a').write(' 2')")
    assert outcomes(judge.json("run", "./p", source, "-j", "1")) == [
        ("AC", ""), ("WA", "did not write the file a")]


@pytest.mark.parametrize("keys", [
    {"tests": [{"expect_files": {"d/out": "right"}}]},
    {"tests": [{"answer": "right"}], "io": {"output": "d/out"}},
], ids=["expect_files", "io"])
@pytest.mark.parametrize("code", [
    "os.symlink(HOST + '/out', 'd/out')",
    "os.rmdir('d'); os.symlink(HOST, 'd')",
    "os.mkfifo('d/out')",
    "os.mkdir('d/out')",
    "open('d/out', 'w').truncate(1 << 20)",
    "open('d/out', 'w').truncate(1 << 40)",
])
def test_only_a_regular_file_of_the_run_is_read(judge, keys, code):
    host = judge.write("host/out", "right").parent
    problem(judge, **keys)
    result = grade(judge, f"import os\nHOST = {str(host)!r}\nos.mkdir('d')\n{code}\n")
    assert result["verdict"] in ("WA", "RE", "OLE")
    assert "right" not in result["tests"][0].get("actual", "")
    assert len(json.dumps(result)) < 40000


@pytest.mark.parametrize("text, line, cause", [
    ("tests:\n- files: {../a: x}\n  answer: 1", 2, "could leave the working folder"),
    ("tests:\n- expect_files:\n    /tmp/a: x", 3, "leaves the working folder"),
    ("tests:\n- expect_files: {'a\\b': x}", 2, "write / between folders"),
    ("tests:\n- expect_files: {a/: x}", 2, "is that of a folder"),
    ("tests:\n- expect_files: {a: x, a/b: y}", 2, "one lies in the other"),
    ("tests:\n- expect_files: [a]", 2, "each file's name with its text"),
    ("tests:\n- {args: -n 'a b', answer: 1}", 2, "write a list"),
    ("tests:\n- {args: [a]}", 2, 'has no "answer"'),
    ("tests:\n- {args: [a], ignore_output: true}", 2, 'needs "expect_files" or "exit_code"'),
    ("tests:\n- {answer: 1, exit_code: 1, ignore_output: true}", 2, "has no answer"),
    ("tests:\n- {answer: 1, args: [%s]}" % ("x" * 70000), 2, "64 KiB in all"),
    ("io: {input: a}\ntests:\n- {files: {a: x}, answer: 1}", 3, 'is named under "io"'),
    ("tests: {answer: 1}\nio: {output: ../a}", 2, "could leave the working folder"),
    ("interactor: i.py\ntests: {exit_code: 1}", 2, 'cannot have "exit_code"'),
], ids=lambda value: str(value)[:40])
def test_mistakes_are_refused_with_their_place(judge, text, line, cause):
    judge.write("p/i.py", "")
    judge.write("p/problem.yaml", text)
    told = judge("show", "./p", status=2).stderr
    assert f"problem.yaml:{line}:" in told and cause in told


def test_tests_that_share_their_input_and_answer_are_still_run_each(judge):
    judge.write("p/empty", "")
    same = {"input_file": "empty", "answer_file": "empty"}
    extras = [{}, {"files": {"fail": ""}}, {"exit_code": 1}, {"expect_files": {"a": ""}}]
    problem(judge, tests=[{**same, **extra} for extra in extras],
            groups=[{"name": "inline", "points": 4, "scoring": "sum"}])
    result = grade(judge, "import os; exit(os.path.exists('fail'))")
    assert [verdict for verdict, _ in outcomes(result)] == ["AC", "RE", "WA", "WA"]


def test_the_reference_gets_the_same_arguments_and_files(judge):
    judge.write("p/r.py", "import sys; print(open(sys.argv[1]).read()); exit(len(sys.argv) - 2)")
    for text in "one", "two":  # the second answer must not come from the cache
        problem(judge, reference="r.py", tests=[
            {"args": ["a"], "files": {"a": text}},
            {"args": ["a", "b"], "files": {"a": "x"}, "exit_code": 1},
            {"args": ["a"], "files": {"a": "x"}, "exit_code": 0, "ignore_output": True}])
        tests = grade(judge, "print('?')")["tests"]
        assert [test["verdict"] for test in tests] == ["WA", "WA", "AC"]
        assert tests[0]["expected"] == text + "\n"


@pytest.mark.parametrize("reference, errors", [
    (COPY, []),
    (COPY.replace("upper", "lower"),
     ['copy: the reference r.py failed: b.txt: line 1, column 1: expected "ONE", got "one"']),
    (COPY.replace("exit(2)", "exit(0)"),
     ["missing: the reference r.py failed: exited with code 0, not 2"]),
], ids=["right", "file", "exit"])
def test_verify_holds_the_reference_to_the_tests(judge, reference, errors):
    judge.write("p/r.py", reference)
    problem(judge, reference="r.py", tests=COPY_TESTS)
    assert judge.json("verify", "./p", status=len(errors))["errors"] == errors


def test_show_gives_all_of_a_sample(judge):
    problem(judge, tests=[{**test, "sample": True} for test in COPY_TESTS])
    first, second = judge.json("show", "./p")["samples"]
    assert first["expect_files"] == [{"name": "b.txt", "text": "ONE TWO"}]
    assert (second["command"], second["exit_code"], second["answer"], second["output_ignored"]) == (
        "./program a.txt b.txt", 2, None, True)
    shown = " ".join(judge("show", "./p").stdout.split())
    assert "given (my dir/a.txt): one two" in shown and "exit code: 2" in shown


def test_a_batch_is_graded_again_when_a_test_s_file_changes(judge):
    judge.write("class/kim.py", "print(open('a').read())")
    for text, verdict in ("1", "AC"), ("2", "WA"):
        problem(judge, tests=[{"files": {"a": text}, "answer": "1"}])
        assert judge.json("batch", "./p", "class")["submissions"][0]["verdict"] == verdict


def test_a_problem_may_name_its_files(judge):
    problem(judge, io=IO, tests=[{"input": "1 2", "answer": "3"}, {"input": "4 5", "answer": "9"}])
    assert grade(judge, FREOPEN, "a.c")["verdict"] == "AC"
    assert grade(judge, ADD_FILES + "print('debugging')")["verdict"] == "AC"
    test = grade(judge, ADD_FILES.replace("sum", "max"))["tests"][0]
    assert (test["verdict"], test["input_file"], test["input"], test["output_file"],
            test["actual"]) == ("WA", "add.in", "1 2\n", "add.out", "2\n")
    assert outcomes(grade(judge, "print(3)"))[0] == ("WA", "did not write the file add.out")
    assert grade(judge, ADD_STREAMS)["verdict"] == "RE"


def test_a_program_that_is_meant_to_fail_need_not_write_the_output_file(judge):
    judge.write("p/r.py", "exit(1)")
    problem(judge, io=IO, reference="r.py",
            tests=[{"exit_code": 1}, {"exit_code": 1, "answer": "error"}])
    assert [verdict for verdict, _ in outcomes(grade(judge, "exit(1)"))] == ["AC", "WA"]
    complains = "print('error', file=open('add.out', 'w')); exit(1)"
    assert [verdict for verdict, _ in outcomes(grade(judge, complains))] == ["WA", "AC"]


@pytest.mark.parametrize("test, source", [
    ({"expect_files": {"out/a": "1"}}, "open('out/a', 'w')"),
    ({"args": ["missing.txt"], "exit_code": 2}, "import sys; open(sys.argv[1])"),
])
def test_no_hint_advises_against_a_file_that_the_test_names(judge, test, source):
    problem(judge, tests=[test])
    result = grade(judge, source)
    assert (result["verdict"], result["hint"]) == ("RE", "")


def test_a_checker_judges_the_output_file(judge):
    judge.write("p/c.py", "exit(42 if input() == '3' else 43)")
    problem(judge, io=IO, checker="c.py", tests=[{"input": "1 2"}, {"input": "2 2"}])
    assert [verdict for verdict, _ in outcomes(grade(judge, ADD_FILES))] == ["AC", "WA"]


def test_solve_and_stress_use_the_named_files(judge):
    judge.write("p/r.py", ADD_FILES)
    problem(judge, io=IO, reference="r.py", input=[{"a": "0..3", "b": "0..3"}])
    assert judge("solve", "./p", input="2 3\n", status=0).stdout == "5\n"
    wrong = judge.write("a.py", ADD_FILES.replace("sum", "max"))
    found = judge.json("stress", "./p", wrong, status=1)
    assert (found["input"], found["expected"], found["actual"]) == ("1 1\n", "2\n", "1\n")


def test_stress_shows_the_command_and_files_of_a_stored_test(judge):
    problem(judge, tests=COPY_TESTS)
    found = judge.json("stress", "./p", judge.write("a.py", ""), status=1)
    assert (found["command"], found["files"][0]["text"], found["message"]) == (
        "./program 'my dir/a.txt' b.txt", "one two\n", "did not write the file b.txt")


def test_the_server_runs_them_and_keeps_secret_tests_secret(daemons, tmp_path):
    secret = {"args": ["hush.txt", "hush.out"], "files": {"hush.txt": "hush"},
              "expect_files": {"hush.out": "HUSH"}}
    write(tmp_path / "copy/problem.yaml",
          json.dumps({"tests": [secret, {**COPY_TESTS[0], "sample": True}]}))
    write(tmp_path / "add/r.py", ADD_FILES)
    write(tmp_path / "add/problem.yaml", json.dumps(
        {"io": IO, "reference": "r.py", "feedback": "full", "tests": [{"input": "1 2"}]}))
    daemon = daemons(problems=tmp_path)
    kim = daemon.user("kim")
    assert kim.result("copy", "a.py", COPY)["verdict"] == "AC"
    result = kim.result("copy", "a.py", "import sys; open(sys.argv[1] + '\"x', 'w').write('1')")
    assert "hush" not in json.dumps(result).lower()
    assert result["hint"] == 'it wrote the file "...", but the test expects another name'
    misread = kim.result("copy", "a.py", "# 합\n".encode("cp949"))
    assert misread["hint"].endswith("the key `encoding`)")
    assert result["tests"][1]["files"][0]["name"] == "my dir/a.txt"
    run = kim.result("add", "a.py", ADD_FILES, to="runs", input="20 22\n")
    assert (run["verdict"], run["output"], run["expected"]) == ("AC", "42\n", "42\n")
