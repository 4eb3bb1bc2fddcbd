"""`judge run`, `solve` and `verify`."""

import json
import os
import pty
import shlex
import subprocess

import pytest

from harness import PROBLEMS

RIGHT = PROBLEMS / "shark/submissions/accepted/bfs.cpp"
DEQUE = PROBLEMS / "hide-and-seek-3/submissions/wrong_answer/deque_mark_on_push.cpp"
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd"))


def program(judge, body, name="a.c"):
    """A C program that has read its input into n."""
    judge.write(name, HEADERS + f'int main(void) {{ int n = 0; scanf("%d", &n); {body} }}\n')
    return name


def doubling_tests(judge, count=1):
    for n in range(1, count + 1):
        judge.write(f"t/{n}.in", f"{n}\n")
        judge.write(f"t/{n}.out", f"{2 * n}\n")


def test_the_document_holds_the_promised_fields(judge):
    result = judge.json("run", "16236", RIGHT, status=0)
    assert (result["problem"], result["language"], result["verdict"], result["score"]) == (
        "shark", "cpp", "AC", 100)
    assert {"time_ms", "memory_kib", "compile_output", "isolation"} <= set(result)
    assert len(result["tests"]) == result["test_total"] > 30
    assert {"name", "verdict", "time_ms", "wall_ms", "memory_kib", "message"} <= set(
        result["tests"][0])


@pytest.mark.parametrize("body, verdict, message", [
    ('printf("%d", 2 * n);', "AC", ""),
    ('puts("3");', "WA", 'line 1, column 1: expected "2", got "3"'),
    ("for (;;);", "TLE", "used more than 500 ms of CPU time"),
    ("sleep(30);", "TLE", "idle"),
    ('char *p = malloc(99 << 20); memset(p, n, 99 << 20); write(2, p + n, 1);', "MLE", "32 MiB"),
    ('for (int i = 0; i < 99999; i++) printf("%9999d", i);', "OLE", "printed more than"),
    ("*(volatile int *)0 = n;", "RE", "SIGSEGV"),
    ('puts("2"); return 3;', "RE", "exited with code 3"),
])
def test_each_verdict_is_explained(judge, body, verdict, message):
    doubling_tests(judge)
    result = judge.json("run", "--tests", "t", "--time-limit", "500ms", "--memory-limit", "32MiB",
                        program(judge, body), status=int(verdict != "AC"))
    assert result["verdict"] == result["tests"][0]["verdict"] == verdict
    assert message in result["tests"][0]["message"]


def test_a_compile_error_shows_the_compiler_s_words(judge):
    done = judge("run", "shark", program(judge, "oops;", "상어 [1].c"), status=1)
    assert "상어 [1].c:5" in done.stdout and "CE Compile error" in done.stdout


def test_a_wrong_answer_shows_the_input_and_what_is_invisible(judge):
    doubling_tests(judge)
    done = judge("run", "--tests", "t", program(judge, r'printf("2\u00a0\033[2J");'), status=1)
    assert "input:\n    1\n" in done.stdout
    assert r"2\u{a0}\x1b[2J" in done.stdout and "\x1b" not in done.stdout


def test_a_crash_shows_stderr(judge):
    doubling_tests(judge)
    judge.write("my.py", "print(1 // 0)\n")
    done = judge("run", "--tests", "t", "my.py", status=1)
    assert "my.py" in done.stdout and "ZeroDivisionError" in done.stdout


@pytest.mark.parametrize("jobs", ["1", "2", "8"])
def test_the_first_failure_in_order_decides(judge, jobs):
    doubling_tests(judge, 12)
    name = program(judge, 'if (n == 3) { usleep(200000); n++; } if (n > 4) abort();'
                          'printf("%d", 2 * n);')
    result = judge.json("run", "--tests", "t", name, "-j", jobs, status=1)
    assert result["verdict"] == "WA" and result["score"] == 25
    assert [t["name"] for t in result["tests"]] == [str(n) for n in range(1, 13)]
    result = judge.json("run", "--tests", "t", name, "-j", jobs, "--fail-fast", status=1)
    assert [t["verdict"] for t in result["tests"]] == ["AC", "AC", "WA"]


def test_an_answer_longer_than_the_output_limit_can_still_be_given(judge):
    judge.write("p/problem.yaml", "limits: {output: 1KiB}\ntests: t\n")
    judge.write("p/t/1.in", "")
    judge.write("p/t/1.ans", "7\n" * 2000)
    name = program(judge, 'for (int i = 0; i < 2000; i++) puts("7");')
    assert judge.json("run", "./p", name)["verdict"] == "AC"


def test_a_missing_answer_comes_from_the_reference(judge):
    judge.write("p/problem.yaml", "reference: ref.c\ntests: [{input: '21'}]\n")
    program(judge, 'printf("%d", 2 * n);', "p/ref.c")
    test = judge.json("run", "./p", program(judge, 'puts("1");'), status=1)["tests"][0]
    assert (test["expected"], test["actual"]) == ("42", "1\n")
    program(judge, 'printf("%d", n / 21);', "p/ref.c")
    judge("run", "./p", "a.c", status=0)


@pytest.mark.parametrize("body, message", [("abort();", "SIGABRT"), ("oops", "does not compile")])
def test_a_broken_reference_is_the_judge_s_fault(judge, body, message):
    judge.write("p/problem.yaml", "reference: ref.c\ntests: [{input: '21'}]\n")
    program(judge, body, "p/ref.c")
    result = judge.json("run", "./p", program(judge, 'puts("1");'), status=3)
    assert result["verdict"] == "JE" and message in result["tests"][0]["message"]


@pytest.mark.parametrize("convention, body, verdict, message", [
    ("icpc", "sys.exit(42 if int(input()) % 2 == 0 else 43)", "AC", ""),
    ("icpc", "open(sys.argv[3] + 'teammessage.txt', 'w').write('odd'); sys.exit(43)", "WA", "odd"),
    ("icpc", "pass", "JE", "not 42 or 43"),
    ("testlib", "sys.exit(open(sys.argv[2]).read() != '4')", "AC", ""),
    ("testlib", "print('wrong output format', file=sys.stderr); sys.exit(2)", "WA", "format"),
    ("testlib", "print('FAIL no answer', file=sys.stderr); sys.exit(3)", "JE", "FAIL no answer"),
    ("testlib", "1 // 0", "JE", "ZeroDivisionError"),
])
def test_checkers(judge, convention, body, verdict, message):
    judge.write("p/problem.yaml", f"checker: {{path: c.py, convention: {convention}}}\n"
                "tests: [{input: '1', answer: '2'}]\n")
    judge.write("p/c.py", f"import sys\n{body}\n")
    test = judge.json("run", "./p", program(judge, 'printf("4");'))["tests"][0]
    assert test["verdict"] == verdict and message in test["message"]


def test_groups_earn_points(judge):
    doubling_tests(judge, 6)
    judge.write("problem.yaml", """
tests: t
groups:
  - {name: small, points: 20, tests: ["[12]"]}
  - {name: shared, points: 30, tests: ["[1-3]"], scoring: sum}
  - {name: large, points: 50, tests: ["[3-6]"]}
""")
    name = program(judge, 'printf("%d", n == 3 ? 0 : 2 * n);')
    result = judge.json("run", "problem.yaml", name, status=1)
    assert (result["verdict"], result["score"], result["max_score"]) == ("WA", 40, 100)
    assert [g["score"] for g in result["groups"]] == [20, 20, 0]
    assert [t["name"] for t in result["tests"]] == ["1", "2", "3"]


@pytest.mark.parametrize("args, message", [
    (["run", "shark", "nothing.cpp"], "nothing.cpp: No such file"),
    (["run", "shrak", RIGHT], '"shark"'),
    (["run", RIGHT], "--tests"),
    (["run", "--tests", ".", RIGHT], "no tests"),
    (["run", "shark", RIGHT, "--time-limit", "2"], "needs a unit"),
    (["run", "shark", RIGHT, "--failfast"], '"--fail-fast"'),
    (["run", "shark", RIGHT, "-j0"], "--jobs"),
    (["run", "shark", RIGHT, "--lang"], "needs a value"),
    (["run", "shark", RIGHT, "--json=1"], "takes no value"),
    (["run", "shark", RIGHT, "--lang", "cobol"], "cobol"),
    (["run", "shark", RIGHT, "extra"], "unexpected argument"),
    (["rnu"], '"run"'),
    ([], "Usage"),
])
def test_bad_usage_is_status_2(judge, args, message):
    done = judge(*args, status=2)
    assert message in done.stderr and done.stdout == ""


def test_the_suggested_stress_command_works(judge):
    judge.write("it's mine.cpp", DEQUE.read_text())
    done = judge("run", "13549", "it's mine.cpp", "--fail-fast", status=1)
    command = done.stdout.splitlines()[-1]
    assert judge.json(*shlex.split(command)[1:], "--for", "60s", status=1)["input"] == "4 6\n"


def test_suggested_commands_quote_the_judge_s_own_path(judge):
    (judge.cwd / "my tools").mkdir()
    link = judge.cwd / "my tools/judge"
    link.symlink_to(judge.program)
    judge.program = link
    hint = judge("run", "13549", DEQUE, "--fail-fast", status=1).stdout.splitlines()[-1]
    replay = judge.json("stress", "13549", DEQUE, "--for", "60s", status=1)["replay"]
    assert shlex.split(hint)[:2] == shlex.split(replay)[:2] == [str(link), "stress"]
    assert f"{shlex.quote(str(link))} verify" in judge("new", "sum", status=0).stdout


def on_terminal(judge, env):
    ours, theirs = pty.openpty()
    with subprocess.Popen([judge.program, "run", "shark", RIGHT], stdout=theirs, stderr=theirs,
                          env={**judge.env, "TERM": "xterm", "NO_COLOR": "", **env}):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:  # how a terminal reports that its other end has closed
            pass
    os.close(ours)
    return shown


def test_colour_and_progress_only_on_a_terminal(judge):
    shown = on_terminal(judge, {})
    assert b"\x1b[1;32m" in shown and b"compiling" in shown
    assert b"\x1b[1" not in on_terminal(judge, {"NO_COLOR": "1"})
    done = judge("run", "shark", RIGHT, status=0)
    assert "\x1b" not in done.stdout and done.stderr == ""


def test_output_that_cannot_be_written_is_a_failure(judge):
    with open("/dev/full", "w") as full:
        done = subprocess.run([judge.program, "run", "shark", RIGHT, "--json"], stdout=full,
                              stderr=subprocess.PIPE, env=judge.env)
    assert done.returncode == 3 and b"cannot write" in done.stderr


@pytest.mark.parametrize("text", ["5 17", "\ufeff5 17\r\n"])
def test_solve_prints_the_answer(judge, text):
    assert judge("solve", "hide-and-seek-3", input=text, status=0).stdout == "2\n"


def test_solve_refuses_an_invalid_input(judge):
    assert "line 1" in judge("solve", "13549", input="5 100001\n", status=2).stderr


@pytest.mark.parametrize("problem", sorted(path.name for path in PROBLEMS.iterdir()))
def test_bundled_problems_verify(judge, problem):
    report = judge.json("verify", problem)
    assert [s for s in report["submissions"] if not s["ok"]] == []
    assert report["ok"] and report["errors"] == [] and len(report["submissions"]) > 10


def test_verify_finds_each_kind_of_fault(judge):
    judge.write("p/problem.yaml", """
reference: ref.c
validator: valid.c
tests: [{input: '1', answer: '2'}, {input: '2', answer: '5'}, {input: '-1', answer: '-2'}]
""")
    program(judge, 'printf("%d", 2 * n);', "p/ref.c")
    program(judge, "return n < 0;", "p/valid.c")
    program(judge, "abort();", "p/submissions/wrong_answer/crashes.c")
    program(judge, "abort();", "p/submissions/run_time_error/crashes.c")
    judge.write("p/submissions/accepted/other.cob", "STOP RUN.\n")
    report = json.loads(judge("verify", "./p", "--json", status=1).stdout)
    assert "disagrees" in report["errors"][0] and "invalid input" in report["errors"][1]
    assert {(s["expected"], s["verdict"], s["ok"]) for s in report["submissions"]} == {
        ("AC", None, None), ("WA", "RE", False), ("RE", "RE", True)}


def test_a_finished_test_is_shown_while_a_later_one_runs(judge):
    doubling_tests(judge, 4)
    name = program(judge, 'usleep(n == 2 ? 300000 : n > 2 ? 90000000 : 0); printf("%d", 2 * n);')
    ours, theirs = pty.openpty()
    command = [judge.program, "run", "--tests", "t", name, "-j2", "--time-limit", "1min"]
    with subprocess.Popen(command, stdout=theirs, cwd=judge.cwd, env=judge.env) as run:
        os.close(theirs)
        shown = b""
        while shown.count(b"\n") < 2:
            shown += os.read(ours, 4096)
        run.kill()
    os.close(ours)
    assert shown.count(b"AC") == 2


@pytest.mark.parametrize("name", ["a.py", "z.py"])
def test_an_included_library_does_not_become_the_entry_point(judge, name):
    judge.write("p/problem.yaml", "name: Double\n")
    judge.write("p/.timelimit", "5")
    judge.write("p/data/secret/1.in", "1\n")
    judge.write("p/data/secret/1.ans", "2\n")
    judge.write("p/include/python3/lib.py", "def double(n):\n    return 2 * n\n")
    judge.write(name, "import lib\nprint(lib.double(int(input())))\n")
    judge("run", "./p", name, status=0)
