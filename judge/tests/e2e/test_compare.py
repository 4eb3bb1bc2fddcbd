"""`judge compare`, with two files and with a problem."""

import os
import threading

import pytest

from harness import FIXTURES

RELEASED = FIXTURES / "releases" / "0.1.0" / "problems"


@pytest.mark.parametrize("mode, expected, actual, status", [
    ("tokens", "\ufeff1\r\n2\r\n", "1 2", 0),
    ("tokens", "1 2\r\n".encode("utf-16"), "1 2\n", 0),
    ("tokens", "1 2", "1 2 3", 1),
    ("lines", "1\r2\r", "1\n2\n", 0),
    ("lines", "1\n2\n", "1 2\n", 1),
    ("exact", "1\r\n", "1\n", 1),
    ("floats", "0.5", "0.5001", 1),
    ("floats:1e-3", "0.5", "0.5001", 0),
    ("float", "1", "1", 2),
])
def test_the_status_tells_the_verdict(judge, mode, expected, actual, status):
    judge("compare", "--comparison", mode, judge.write("e", expected), judge.write("a", actual),
          status=status)


def test_shows_the_first_difference(judge):
    judge.write("e", "1 2\n3 4\n")
    shown = judge("compare", "e", "-", input="1 2\n3 4\u200b\n", status=1).stdout
    assert 'line 2, column 3: expected "4", got "4\\u{200b}"' in shown
    assert judge.json("compare", "e", "-", input="1 2\n3 5\n", status=1) == {
        "verdict": "WA", "message": 'line 2, column 3: expected "4", got "5"', "line": 2,
        "column": 3, "expected_line": "3 4", "actual_line": "3 5", "hint": ""}
    assert judge.json("compare", "e", "e", status=0)["line"] is None


def test_reads_a_named_pipe(judge):
    pipe = judge.cwd / "pipe"
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_text, args=("7\n" * 100000,), daemon=True).start()
    judge("compare", judge.write("e", "7 " * 100000), pipe, status=0)


def test_asks_the_reference(judge):
    judge.write("in", "5 17\r\n")
    command = ("compare", "--problem", "13549", "--input", "in", "-")
    judge(*command, input="2\n", status=0)
    assert 'expected "2", got "3"' in judge(*command, input="3\n", status=1).stdout


def test_uses_the_checker_and_the_validator(judge):
    command = ("compare", "--problem", RELEASED / "divisor", "--input", "in", "/dev/null", "-")
    judge.write("in", "12\n")
    judge(*command, input="4\n", status=0)
    assert "no proper divisor of 12" in judge(*command, input="5\n", status=1).stdout
    judge.write("in", "1\n")
    assert "in: the validator" in judge(*command, input="1\n", status=2).stderr


def test_uses_the_comparison_of_a_problem(judge):
    judge("compare", "--problem", RELEASED / "half", judge.write("e", "1.5"), "-", input="1.5004",
          status=0)


@pytest.mark.parametrize("args, message", [
    (["f"], "give two files"),
    (["f", "absent"], "absent: No such file"),
    (["f", "."], "is a folder"),
    (["-", "-"], "only one file"),
    (["--input", "f", "f"], "--input needs --problem"),
    (["--problem", RELEASED / "divisor", "f", "f"], "needs --input"),
    (["--problem", RELEASED / "half", "--input", "f", "f"], "has no reference"),
    (["--problem", RELEASED / "relay", "--input", "f", "f", "f"], "interactive"),
])
def test_bad_usage_is_no_verdict(judge, args, message):
    judge.write("f", "1\n")
    done = judge("compare", *args, status=2)
    assert message in done.stderr and done.stdout == ""
