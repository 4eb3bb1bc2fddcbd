"""`judge batch` and the server give the same grades, in every format."""

import contextlib
import csv
import io
import json
import re
import sqlite3
import unicodedata
from xml.etree import ElementTree

import pytest

from classroom import write_all

# Passes "ok", rejects "no", and itself fails on anything else.
CHECKER = '#!/bin/sh\nread word\ncase $word in ok) exit 42;; no) exit 43;; *) exit 1;; esac\n'
# Accepts any number, which is the score.
VALIDATOR = """\
import sys
cost = sys.stdin.read().strip()
if not cost.isdigit():
    sys.exit(43)
with open(sys.argv[3] + "/score.txt", "w") as file:
    file.write(cost)
sys.exit(42)
"""
PROBLEMS = {
    "pair/problem.yaml": "title: Pair\nlimits: {time: 20s}\n"
                         "checker: {path: check.sh, convention: icpc}\n"
                         "tests:\n- {name: one, input: 1, answer: ok}\n"
                         "- {name: two, input: 2, answer: ok}\n",
    "pair/check.sh": CHECKER,
    "tour/problem.yaml": "name: Tour\ntype: scoring\nvalidation: custom score\n"
                         "grading: {objective: min}\n",
    "tour/.timelimit": "20\n",
    "tour/output_validators/cost.py": VALIDATOR,
    "tour/data/secret/1.in": "1\n",
    "tour/data/secret/1.ans": "1\n",
}


def printing(*words):
    """Prints its Nth word on the input N."""
    return f'#!/bin/sh\nread n\nset -- {" ".join(words)}\nshift $((n - 1))\necho "$1"\n'


# What each person sends the server, in order. The batch gets the one marked "*", which must count.
ATTEMPTS = {
    "ann": {"pair": ["no no", "*ok no", "ok ?"], "tour": ["30", "*20", "none", "25"]},
    "bo": {"pair": ["*ok ok", "ok ok"], "tour": ["none", "*80"]},
    "cy": {"pair": ["*ok ?"], "tour": ["*none"]},
    "dee": {"pair": ["no no", "*no ?"], "tour": ["*40"]},
}
# Verdict and score on `pair`, the same on `tour`, the total.
GRADES = {
    "ann": ["WA", "50", "AC", "20", "150"],
    "bo": ["AC", "100", "AC", "80", "125"],
    "cy": ["JE", "", "WA", "", "0"],
    "dee": ["JE", "", "AC", "40", "50"],
}


def grades_in(text, name, score):
    columns = ["pair verdict", score.format("pair"), "tour verdict", score.format("tour"), "total"]
    return {row[name]: [row[column] for column in columns]
            for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}


def junit_outcomes(text):
    return [(node.tag, node.get("type"), node.get("message"), node.get("failures"),
             node.get("errors")) for node in ElementTree.fromstring(text).iter()]


def html_grades(text):
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', text, re.S)[1])
    return [data["submitters"], data["totals"], data["mean_total"],
            [[p[key] for key in ["id", "objective", "mean", "tests"]] for p in data["problems"]],
            [[e[key] for key in ["row", "problem", "verdict", "score", "points", "tests"]]
             for e in data["entries"]]]


def json_grades(document):
    return [[[s[key] for key in ["submitter", "problem", "verdict", "score", "points"]]
             for s in document["submissions"]],
            [[s[key] for key in ["submitter", "total", "solved", "rank"]]
             for s in document["submitters"]]]


def test_batch_and_server_agree(judge, daemons):
    daemon = daemons(problems=write_all(judge.cwd / "problems", PROBLEMS))
    teacher, ids, counted = daemon.user("teacher", "--admin"), [], {}
    for name, problems in ATTEMPTS.items():
        user = daemon.user(name)
        for problem, attempts in problems.items():
            for attempt in attempts:
                source = printing(*map(repr, attempt.lstrip("*").split()))
                ids.append(user.submit(problem, "a.sh", source))
                user.wait(ids[-1])
                if attempt.startswith("*"):
                    counted[name, problem] = ids[-1]
                    judge.write(f"class/{name}/{problem}.sh", source)
    batch = ["batch", "problems/pair,problems/tour", "class"]
    table = judge(*batch, "--csv", "csv", "--junit", "junit", "--html", "html", status=3).stdout

    def written(name):
        return (judge.cwd / name).read_text(encoding="utf-8")

    def exported(name):
        return daemon.admin("export", "--format", name).stdout

    export = daemon.admin("export")
    assert "the judge failed on 3 submissions" in export.stderr
    assert grades_in(export.stdout, "user", "{} score") == GRADES
    assert grades_in(written("csv"), "submitter", "{}") == GRADES
    assert teacher.get("/api/v1/admin/grades.csv").text.replace("\r", "") == exported("csv")

    assert table.split("\n\n")[0] == exported("table").split("\n\n")[0] == """\
Submitter  pair         tour          Total
ann        WA     50    AC     20       150
bo         AC    100    AC     80       125
cy         JE           WA                0
dee        JE           AC     40        50
Accepted         1/4          3/4
Mean              75        46.67    118.75"""
    assert "tour: the lowest accepted score adds 100" in table
    assert "dee/pair.sh: Judge error on two" in table
    assert f"submissions/{ids[2]}: Judge error on two" in exported("table")

    assert junit_outcomes(written("junit")) == junit_outcomes(exported("junit"))
    assert ElementTree.fromstring(written("junit")).get("errors") == "2"
    assert html_grades(written("html")) == html_grades(exported("html"))
    assert html_grades(written("html"))[1] == [150, 125, 0, 50]
    document = json.loads(exported("json"))
    assert json_grades(document) == json_grades(judge.json(*batch, status=3))
    assert [row["judge_errors"] for row in document["submitters"]] == [1, 0, 1, 1]

    standings = teacher.get("/api/v1/standings").json["standings"]
    assert [(row["rank"], row["user"], row["score"]) for row in standings] == [
        (1, "ann", 150), (2, "bo", 125), (3, "dee", 50), (4, "cy", 0)]
    assert counted == {(row["user"], problem): cell["best"]
                       for row in standings for problem, cell in row["problems"].items()}
    failed = standings[2]["problems"]["pair"]
    assert [failed[key] for key in ["verdict", "score", "points", "judge_errors"]] == [
        "JE", None, None, 1]
    only_tour = teacher.get("/api/v1/standings?problem=tour").json["standings"]
    assert [row["user"] for row in only_tour] == ["ann", "dee", "bo", "cy"]


def change_store(daemon, sql, *values):
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.db")) as db, db:
        db.execute(sql, values)


def test_the_objective_of_a_problem_from_schema_1_is_found(daemons, tmp_path):
    problems = write_all(tmp_path / "problems", PROBLEMS)
    daemon = daemons(problems=problems)
    for cost in ["30", "20"]:
        daemon.wait(daemon.submit("tour", "a.sh", printing(cost)))
    daemon.stop()
    as_migrated = "UPDATE problems SET minimize = NULL"

    change_store(daemon, as_migrated)
    assert daemon.admin("export").stdout.endswith(",20,AC,2\n")
    (tmp_path / "none").mkdir()
    for served in [problems, tmp_path / "none"]:
        change_store(daemon, as_migrated)
        later = daemons("--workers", "0", data=daemon.data, problems=served)
        assert later.get("/api/v1/standings").json["standings"][0]["problems"]["tour"]["best"] == 2
        later.stop()

    change_store(daemon, as_migrated + ", bundle = ?", "0" * 64)
    assert "tour: a higher score is taken to be better" in daemon.admin("export").stderr


def test_a_problem_stored_under_two_spellings_has_one_column(daemons, tmp_path):
    files = {name.replace("pair", "café"): text for name, text in PROBLEMS.items()}
    daemon = daemons(problems=write_all(tmp_path / "problems", files))
    daemon.wait(daemon.submit("café", "a.sh", printing("ok", "ok")))
    for table, column in [("problems", "id"), ("jobs", "problem"), ("problem_files", "problem")]:
        change_store(daemon, f"UPDATE {table} SET {column} = ? WHERE {column} = 'café'",
                     unicodedata.normalize("NFD", "café"))
    daemon.reload()
    daemon.wait(daemon.submit("café", "a.sh", printing("ok", "no")))
    for only in [[], ["--problem", "café"]]:
        assert daemon.admin("export", *only).stdout.splitlines()[1] == ",,100,1,100,AC,1"
    assert "queued 2 submissions" in daemon.admin("rejudge", "--problem", "café").stdout
    assert daemon.wait(1)["problem"] == "café"


@pytest.mark.parametrize("name", ["csv", "table", "json", "junit", "html"])
def test_a_store_without_results_is_exported(daemons, tmp_path, name):
    daemon = daemons("--workers", "0", problems=write_all(tmp_path / "problems", PROBLEMS))
    assert daemon.admin("export", "--format", name).stdout
    daemon.submit("pair", "a.sh", printing("ok", "ok"))
    daemon.admin("export", tmp_path / "report", "--format", name)
    told = "pending" if name == "csv" else "it has no result yet"
    assert told in (tmp_path / "report").read_text(encoding="utf-8")


def test_an_export_that_cannot_be_made_says_why(daemons, tmp_path):
    daemon = daemons(start=False)
    daemon.user("ann")
    assert "csv|table" in daemon.admin("export", "--format", "xls", status=2).stderr
    assert "no one has submitted" in daemon.admin("export", "--problem", "x", status=2).stderr
    assert "absent" in daemon.admin("export", tmp_path / "absent/grades.csv", status=3).stderr
