"""Checkers written for CMS and for HUSTOJ."""

import pytest

PRELUDE = ("import os, sys\n"
           "assert [open(path).read() for path in sys.argv[1:]] == ['in\\n', 'ans\\n', 'out\\n']\n")
GROUP = "groups: [{name: all, points: 10, tests: '*', scoring: %s}]"


def grade(judge, convention, body, settings=""):
    judge.write("p/check.py", PRELUDE + body)
    judge.write("p/problem.yaml", "tests: [{input: in, answer: ans}]\n"
                f"checker: {{path: check.py, convention: {convention}}}\n{settings}")
    return judge.json("run", "./p", judge.write("a.py", "print('out')"))


@pytest.mark.parametrize("convention, body, verdict", [
    ("cms", "print(1.0)", "AC"), ("cms", "print(0)", "WA"), ("cms", "print(0.5)", "WA"),
    ("cms", "print(1); exit(1)", "JE"), ("cms", "print('yes')", "JE"), ("cms", "", "JE"),
    ("cms", "print(2)", "JE"),
    ("hustoj", "", "AC"), ("hustoj", "exit(1)", "WA"), ("hustoj", "exit(255)", "WA"),
    ("hustoj", "1 / 0", "JE"), ("hustoj", "os.abort()", "JE"),
    ("hustoj_upj", "exit(100)", "AC"), ("hustoj_upj", "", "WA"), ("hustoj_upj", "exit(99)", "WA"),
    ("hustoj_upj", "1 / 0", "JE"), ("hustoj_upj", "exit(101)", "JE")])
def test_verdicts(judge, convention, body, verdict):
    assert grade(judge, convention, body)["verdict"] == verdict


@pytest.mark.parametrize("convention, body, scoring, score", [
    ("cms", "print(0.25)", "min", 2.5), ("cms", "print(1)", "all", 10),
    ("hustoj_upj", "exit(40)", "sum", 4), ("hustoj_upj", "exit(100)", "all", 10)])
def test_scores(judge, convention, body, scoring, score):
    assert grade(judge, convention, body, GROUP % scoring)["score"] == score


@pytest.mark.parametrize("convention, body, message", [
    ("cms", "print(0); sys.stderr.write('translate:wrong\\nADMIN_MESSAGE: it is 7')",
     "the output is wrong"),
    ("hustoj", "print('it is 7'); exit(1)", "rejected by the checker")])
def test_what_may_give_the_answer_away_is_for_staff(judge, convention, body, message):
    test, = grade(judge, convention, body)["tests"]
    assert (test["message"], test["judge_message"]) == (message, "it is 7")


@pytest.mark.parametrize("role", ["interactor", "validator"])
def test_they_are_for_checkers_only(judge, role):
    judge.write("p/a.py", "")
    judge.write("p/problem.yaml", f"tests: [{{input: a}}]\n{role}: {{path: a.py, convention: cms}}")
    assert "testlib" in judge("show", "./p", status=2).stderr
