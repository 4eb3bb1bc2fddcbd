"""`judge run --gradescope`."""

import json
import os
import re
import subprocess
from decimal import Decimal

import pytest

from classroom import ADD, MULTIPLY, write_all
from harness import BUILD, ROOT
from test_gradebook import PROBLEMS, printing

EXAM = """\
limits: {time: 20s}
tests:
  - {name: sample/1, input: 3 4, answer: 7}
  - {name: secret/1, input: 2 2, answer: 4}
  - {name: secret/2, input: 7310001 5520002, answer: 12830003}
"""
SECRETS = ["7310001", "12830003"]
LEAK = '#!/bin/sh\nread a b\necho "<b>$a</b>"\necho "$a" >&2\n'


def grade(judge, problem, submission, status):
    judge("run", problem, submission, "--gradescope", "results.json", status=status)
    return json.loads((judge.cwd / "results.json").read_text(), parse_float=Decimal)


def total(results, key):
    return sum(test.get(key, 0) for test in results["tests"])


@pytest.mark.parametrize("count, passed", [(3, 0), (3, 1), (3, 2), (3, 3), (7, 5), (32, 1)])
def test_the_tests_add_up_to_the_score(judge, count, passed):
    tests = [{"input": "1 1", "answer": "2" if n >= count - passed else "0"} for n in range(count)]
    judge.write("p/problem.yaml", json.dumps({"limits": {"time": "20s"}, "tests": tests}))
    judge.write("add.sh", ADD)
    results = grade(judge, "./p", "add.sh", status=int(passed < count))
    assert float(results["score"]) == judge.json("run", "./p", "add.sh")["score"]
    assert (total(results, "score"), total(results, "max_score")) == (results["score"], 100)
    assert [test["status"] for test in results["tests"]].count("passed") == passed


def test_groups_carry_the_points(judge):
    judge.write("p/problem.yaml", EXAM + "groups:\n- {name: small, points: 30, tests: [secret/1]}\n"
                "- {name: large, points: 45, tests: [secret/2]}\n")
    judge.write("multiply.sh", MULTIPLY)
    results = grade(judge, "./p", "multiply.sh", status=1)
    assert [(t["name"], t.get("score"), t.get("max_score")) for t in results["tests"]] == [
        ("Group small", 30, 30), ("Group large", 0, 45),
        ("sample/1", None, None), ("secret/1", None, None), ("secret/2", None, None)]
    assert results["score"] == 30


def test_a_score_that_is_no_sum_of_groups_is_one_entry(judge):
    write_all(judge.cwd, {
        "p/problem.yaml": "name: P\ntype: scoring\n", "p/.timelimit": "20\n",
        "p/data/secret/testdata.yaml": "grader_flags: max\n",
        **{f"p/data/secret/{group}/{name}": text for group in "ab" for name, text in [
            ("1.in", "1 2\n"), ("1.ans", "3\n"), ("testdata.yaml", "accept_score: 40\n")]},
        "add.sh": ADD})
    results = grade(judge, "./p", "add.sh", status=0)
    assert results["score"] == total(results, "score") == 40


@pytest.mark.parametrize("setting, shown", [("", False), ("feedback: full\n", True)])
def test_secret_tests_show_what_the_problem_allows_and_as_text(judge, setting, shown):
    write_all(judge.cwd, {"p/problem.yaml": EXAM + setting, "leak.sh": LEAK})
    results = grade(judge, "./p", "leak.sh", status=1)
    assert [secret in str(results) for secret in SECRETS] == [shown, shown]
    assert "<b>3</b>" in results["tests"][0]["output"] and "<b>3</b>" in results["output"]
    assert {value for key, value in results.items() if key.endswith("_format")} == {"text"}
    assert results["stdout_visibility"] == "hidden"
    assert {test["visibility"] for test in results["tests"]} == {"visible"}


@pytest.mark.parametrize("name, content, status, told", [
    ("a.c", "int main(void) { return missing; }", 1, "missing"),
    ("essay.pdf", "%PDF-1.4", 2, "Nothing could be graded"),
])
def test_what_does_not_run_scores_0_and_is_told_why(judge, name, content, status, told):
    write_all(judge.cwd, {"p/problem.yaml": EXAM, f"submission/{name}": content})
    results = grade(judge, "./p", "submission", status)
    assert results["score"] == total(results, "score") == 0 and told in results["output"]


def test_a_failure_of_the_judge_leaves_no_score(judge):
    write_all(judge.cwd, {**PROBLEMS, "ok.sh": printing("ok", "ok"), "a.sh": printing("no", "?")})
    assert grade(judge, "./pair", "ok.sh", status=0)["score"] == 100
    done = judge("run", "./pair", "a.sh", "--gradescope", "results.json", status=3)
    assert "the judge failed" in done.stderr and not (judge.cwd / "results.json").exists()


@pytest.mark.parametrize("args, told", [
    (["./tour", "--gradescope", "results.json"], "lower score"),
    (["./pair", "--gradescope", "results.json", "--fail-fast"], "--fail-fast"),
    (["./pair", "--gradescope", "results.json", "--lang", "cobol"], "cobol"),
    (["./pair", "--gradescope", "results.json", "--style", "odd"], "odd"),
    (["./pair", "--gradescope", "results.json", "--style", "function"], "no function"),
    (["./in-c", "--gradescope", "results.json", "--lang", "python"], "does not take"),
    (["./pair", "--gradescope", "absent/results.json"], "absent/results.json"),
], ids=str)
def test_the_teacher_s_mistakes_are_not_a_student_s_0(judge, args, told):
    write_all(judge.cwd, {**PROBLEMS, "in-c/problem.yaml": EXAM + "languages: [c]\n", "a.sh": ADD})
    assert told in judge("run", *args, "a.sh", status=2).stderr
    assert not (judge.cwd / "results.json").exists()


def test_a_broken_language_table_is_not_a_student_s_0(judge):
    write_all(judge.cwd, {"p/problem.yaml": EXAM, "a.sh": ADD, "etc/judge/languages.yaml": "c: ["})
    done = judge("run", "./p", "a.sh", "--gradescope", "results.json", status=2,
                 env={"XDG_CONFIG_HOME": str(judge.cwd / "etc")})
    assert "languages.yaml" in done.stderr and not (judge.cwd / "results.json").exists()


def test_the_documented_run_autograder_works(judge):
    manual = (ROOT / "docs/feedback.md").read_text()
    script = re.search(r"```sh\n(#![^`]*--gradescope[^`]*)```", manual)[1]
    write_all(judge.cwd, {"source/problem/problem.yaml": EXAM, "submission/add.sh": MULTIPLY})
    (judge.cwd / "results").mkdir()
    subprocess.run(["sh", "-c", script.replace("/autograder", str(judge.cwd))], check=True,
                   env={**judge.env, "PATH": f"{BUILD}:{os.environ['PATH']}"})
    assert json.loads((judge.cwd / "results/results.json").read_text())["score"] == 33.33
