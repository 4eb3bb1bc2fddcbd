"""Every field that a release printed is still there, with the same meaning."""

import json

import pytest

from harness import FIXTURES, PROBLEMS

DEQUE = PROBLEMS / "hide-and-seek-3/submissions/wrong_answer/deque_mark_on_push.cpp"
PROBLEM = """
title: Double
aliases: [twice]
reference: submissions/accepted/a.py
tests: [{input: '1', answer: '2', sample: true}, {input: '2', answer: '4'}]
groups: [{name: all, points: 10, tests: ['*'], scoring: sum}]
"""
COMMANDS = {
    "run": ["run", "./double", "class/sample-b.py"],
    "stress": ["stress", "hide-and-seek-3", DEQUE, "--seed", "1", "--for", "100s"],
    "batch": ["batch", "./double", "class"],
    "verify": ["verify", "./double"],
    "show": ["show", "./double"],
    "compare": ["compare", "double/problem.yaml", "class/sample-b.py"],
}
# Those whose value, and not only their type, must stay as it was.
SETTLED = {"verdict", "score", "max_score", "ok", "found", "name", "problem", "language", "id",
           "submitter", "input", "expected", "actual", "line", "column", "time_limit_ms"}


def document(judge, command):
    judge.write("double/problem.yaml", PROBLEM)
    for path in "double/submissions/accepted/a.py", "class/sample-a.py":
        judge.write(path, "print(2 * int(input()))\n")
    judge.write("class/sample-b.py", "print(2)\n")
    judge.write("class/notes.pdf", "%PDF")
    return judge.json(*COMMANDS[command])


def assert_keeps(old, new, place):
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{place}.{key} is gone"
            assert key not in SETTLED or isinstance(value, (dict, list)) or new[key] == value, key
            assert_keeps(value, new[key], f"{place}.{key}")
    elif isinstance(old, list):
        assert len(new) >= len(old), place
        for index, value in enumerate(old):
            assert_keeps(value, new[index], f"{place}[{index}]")
    else:
        assert type(new) is type(old), place


@pytest.mark.parametrize("released", sorted(FIXTURES.glob("releases/*/json/*.json")),
                         ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_fields_are_kept(judge, released):
    assert_keeps(json.loads(released.read_text()), document(judge, released.stem), released.stem)
