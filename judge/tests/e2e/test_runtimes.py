"""Rows that run on another row's toolchain, or bring files of their own to each compile."""

import pytest

from harness import write


@pytest.fixture
def grade(judge):
    """Grades a file on the sum of 3 and 4, with these rows in the user's table."""
    judge.write("tests/1.in", "3 4\n")
    judge.write("tests/1.out", "7\n")

    def run(name, source, table=""):
        write(judge.cwd / "config/judge/languages.yaml", table)
        return judge.json("run", "--tests", "tests", "--time-limit", "20s",
                          judge.write(name, source),
                          env={"XDG_CONFIG_HOME": str(judge.cwd / "config")})
    return run


def test_a_row_gets_its_runtime_from_outside_usr_and_its_own_files(judge, grade):
    runtime = judge.write("elsewhere/bin/add", '#!/bin/sh\n[ -f "$1" ] && . "$1"; exit 0\n')
    (judge.cwd / runtime).chmod(0o755)
    judge.write("config/judge/head.sh", "read a b\n")
    result = grade("a.guest", "echo $((a + b))\n", f"""
host: {{toolchain: {{commands: [{judge.cwd / runtime}]}}, run: x}}
guest:
  extensions: [.guest]
  toolchain: {{commands: [sh], version: /bin/echo 1, runs_on: host, files: {{head: head.sh}}}}
  compile: ["{{tool}}", -c, "cat head {{main}} >whole"]
  run: "{{runtime_tool}} {{program}}/whole"
""")
    assert result["verdict"] == "AC", result["message"]


@pytest.mark.parametrize("runtime, words", [
    ("guest", "that row has `runs_on` too"),
    ("absent", "guest runs on absent, but absent is not installed"),
    ("nonesuch", "guest runs on nonesuch, but"),
])
def test_a_runtime_that_cannot_be_used_is_named(grade, runtime, words):
    result = grade("a.guest", "", f"""
absent: {{toolchain: {{commands: [no-such-tool]}}, run: x}}
guest: {{extensions: [.guest], toolchain: {{commands: [sh], runs_on: {runtime}}}, run: x}}
""")
    assert result["verdict"] == "JE" and words in result["message"], result


@pytest.mark.extended
def test_scala_without_a_main_method_does_not_compile(grade):
    result = grade("a.scala", "class Main { def main(args: Array[String]): Unit = () }\n")
    assert result["verdict"] == "CE" and "no main function" in result["compile_output"], result


@pytest.mark.extended
def test_a_kotlin_example_starts_from_the_class_that_it_names(judge):
    judge.write("p/problem.yaml", """title: Seven
limits: {time: 20s}
tests: [{input: "", answer: 7}]
reference: {path: solution, entry: app.SolveKt}
""")
    judge.write("p/solution/Main.kt", "fun main() = println(0)\n")
    judge.write("p/solution/solve.kt", "package app\nfun main() = println(7)\n")
    judge("verify", "./p", status=0)
