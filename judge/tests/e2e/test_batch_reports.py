"""The table, the progress line, and the CSV and JUnit reports."""

import csv
import os
import pty
import re
import subprocess
from xml.etree import ElementTree

import pytest

from classroom import ADD, CRASH, MULTIPLY, make_problems, signed, write_all


@pytest.fixture
def batch(judge):
    write_all(judge.cwd / "class", {
        "ann/add.sh": ADD, "ann/multiply.sh": MULTIPLY, "ann/notes.txt": "hello",
        "김철수/add.sh": "\ufeff" + ADD.replace("\n", "\r\n") + "\r\n", "김철수/multiply.sh": ADD,
        "=1+1/add.sh": CRASH})
    command = ["batch", make_problems(judge.cwd), "class", "--fresh"]
    return lambda *options, status=0: judge(*command, *options, status=status)


def test_table(batch):
    done = batch()
    assert done.stderr == ""
    assert done.stdout == """\
Submitter  add          multiply      Total
=1+1       RE      0    -                 0
ann        AC    100 =  AC    100       200
김철수     AC    100 =  WA     50       150
Accepted         2/3          1/2
Mean           66.67           50    116.67

Identical sources (=)
  add: ann, 김철수

Not graded
  ann/notes.txt: not a source in a known language, nor an executable

5 submissions from 3 submitters
"""


def test_json_is_the_document_of_run_and_more(judge, batch):
    document = judge.json("batch", "./add", "class", status=0)
    alone = judge.json("run", "./add", "class/ann/add.sh", status=0)
    ann = document["submissions"][1]
    assert set(ann) - set(alone) == {"submitter", "path", "companions", "cached", "identical",
                                     "points", "submitted_at", "late"}
    assert set(alone) <= set(ann)
    assert [s["identical"] for s in document["submissions"]] == [None, 1, 1]
    assert document["identical"] == [{"id": 1, "problem": "add", "submitters": ["ann", "김철수"]}]


def test_csv(judge, batch):
    batch("--csv", "grades.csv")
    data = (judge.cwd / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == 4
    details = ["verdict", "tests passed", "identical set", "file"]
    assert list(csv.reader(data.decode("utf-8-sig").splitlines())) == [
        ["submitter", "add", "multiply", "total",
         *(f"{problem} {detail}" for problem in ["add", "multiply"] for detail in details),
         "name", "add submitted", "add late", "multiply submitted", "multiply late", "note"],
        ["'=1+1", "0", "", "0", "RE", "0", "", "'=1+1/add.sh", "", "", "", "", *[""] * 6],
        ["ann", "100", "100", "200", "AC", "4", "1", "ann/add.sh", "AC", "4", "",
         "ann/multiply.sh", *[""] * 6],
        ["김철수", "100", "50", "150", "AC", "4", "1", "김철수/add.sh", "WA", "2", "",
         "김철수/multiply.sh", *[""] * 6]]


def test_points_take_the_place_of_the_share(judge, batch):
    with open(judge.cwd / "multiply/problem.yaml", "a") as problem:
        problem.write("groups:\n- {name: easy, points: 7, tests: ['1', '2']}\n"
                      "- {name: hard, points: 13, tests: ['3', '4']}\n")
    totals = judge.json("batch", "./multiply", "class", status=0)["submitters"]
    assert [(row["submitter"], row["total"]) for row in totals[1:]] == [("ann", 20), ("김철수", 7)]


def test_junit(judge, batch):
    judge.write("class/<b&\"\x1b\uffff>/add.sh", "#!/bin/sh\nprintf '\\001]]></failure>\\377'\n")
    judge.write("class/zed/add.sh", "#!/usr/bin/no-such-shell\n")
    assert "\x1b" not in batch("--junit", "junit.xml", status=3).stdout
    root = ElementTree.parse(judge.cwd / "junit.xml").getroot()
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    assert [root.get(count) for count in counted] == ["8", "3", "1", "1"]
    for suite in [root, *root]:
        for count, tag in counted.items():
            assert int(suite.get(count)) == len(list(suite.iter(tag)))
    failure = root.find("*[@name='multiply']/*[@name='김철수']/failure")
    assert failure.get("type") == "WA"
    assert re.fullmatch(r'Wrong answer on 3: .*"12".*"7".*', failure.get("message"), re.I)
    assert "3 4" in failure.text


def test_a_report_replaces_its_file_whole(judge, batch):
    earlier = judge.write("out/real.csv", "earlier")
    earlier.chmod(0o600)
    (judge.cwd / "grades.csv").symlink_to(earlier)
    with open(earlier) as reader:
        batch("--csv", "grades.csv")
        assert reader.read() == "earlier"
    assert "ann" in earlier.read_text(encoding="utf-8")
    assert earlier.stat().st_mode & 0o777 == 0o600
    assert os.listdir(earlier.parent) == ["real.csv"]


def test_one_failed_report_does_not_cost_the_others(judge, batch):
    done = batch("--csv", "/dev/full", "--junit", "junit.xml", status=3)
    assert "No space left" in done.stderr and "Submitter" in done.stdout
    assert (judge.cwd / "junit.xml").exists()


def test_progress_on_a_terminal_tells_the_time_left(judge):
    make_problems(judge.cwd)
    write_all(judge.cwd / "class", {f"s{n}.sh": signed(ADD + "sleep 0.1\n", n) for n in range(4)})
    ours, theirs = pty.openpty()
    subprocess.run([judge.program, "batch", "./add", "class", "-j", "1", "--fresh"], cwd=judge.cwd,
                   env={**judge.env, "TERM": "xterm"}, stdout=subprocess.PIPE, stderr=theirs,
                   check=True)
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert re.search(r"Graded \d of 4, about \d+ (s|min) left", shown)
    assert shown.endswith("\r\x1b[K")
