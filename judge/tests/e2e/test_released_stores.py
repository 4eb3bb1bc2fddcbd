"""The store of every release opens whole. make_release_fixtures.py makes the fixtures."""

import contextlib
import json
import shutil
import sqlite3
from datetime import datetime, timezone

import pytest
import yaml

from assignments import API
from cluster import postgres, query, rows  # noqa: F401
from course import WRONG, make_course
from harness import FIXTURES
from judge0 import Judge0
from server import eventually

RELEASES = sorted(path.parent for path in FIXTURES.glob("releases/*/store/judge.db"))
COURSES = sorted(path.parent for path in FIXTURES.glob("releases/*/course-store/judge.db"))
PASSWORD = "a sample password"


def assert_holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        assert len(now) == len(then)
        for pair in zip(now, then):
            assert_holds(*pair)
    else:
        assert now == then


def test_there_are_releases():
    assert RELEASES and COURSES


def restore(daemons, postgres, release, data, kind):  # noqa: F811
    """Copies a release's store to `data` or a database, and returns the arguments that name it."""
    data.mkdir()
    shutil.copy(release / "judge.db", data)
    if kind == "sqlite":
        return []
    args = ["--db", postgres.new_database()]
    if kind == "postgres":
        query(args[1], (release / "postgres.sql").read_text())
    else:
        daemons(data=data, start=False).admin("migrate", *args)
    return args


@pytest.mark.parametrize("kind", ["sqlite", "postgres", "moved"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_a_released_store_opens_whole(daemons, postgres, tmp_path, release, kind):  # noqa: F811
    saved = json.loads((release / "contents.json").read_text())
    data = tmp_path / "data"
    args = restore(daemons, postgres, release, data, kind)

    # A worker alone has only the problems that the old release stored.
    worker = daemons("--worker", "--languages", "c,python", *args, data=data,
                     env={"XDG_CACHE_HOME": tmp_path / "cache"}, start=False)
    assert_holds(json.loads(worker.admin("users", "--json").stdout), saved["users"])
    assert worker.admin("export").stdout == saved["grades"]
    worker.start()
    eventually(lambda: json.loads(worker.admin("queue", "--json").stdout)["queue"] == [])
    front = daemons("--workers", "0", *args, data=data, problems=make_course(tmp_path / "problems"))
    clients = {name: front.as_user(token) for name, token in saved["tokens"].items()}

    for path, reply in saved["replies"].items():
        assert_holds(clients["sample-teacher"].get(path, status=200).json, reply)
    student = clients["sample-a"]
    assert student.wait(saved["unfinished"])["result"]["verdict"] == "AC"
    assert student.submit("sum", "a.c", WRONG, key="sample-key") == 1
    assert student.submit("sum", "a.c", WRONG) == saved["unfinished"] + 1
    clients["sample-revoked"].get("/api/v1/submissions", status=401)


def course_problems(release, folder):
    shutil.copytree(release / "problems", folder)
    shutil.copytree(FIXTURES / "packages" / "halves", folder / "halves")
    return make_course(folder)


def is_still_to_come(release, path, reply):
    """The contest took place as the fixture was made, and this machine's clock may be earlier."""
    assignments = yaml.safe_load((release / "course.yaml").read_text())["assignments"]
    closes = next(each["closes"] for each in assignments if each["id"] == "cup")
    concerns_contest = "/cup/" in path or reply.get("assignment") == "cup"
    return concerns_contest and datetime.now(timezone.utc) < datetime.fromisoformat(closes)


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["sqlite", "postgres", "moved"])
@pytest.mark.parametrize("release", COURSES, ids=lambda path: path.parent.name)
def test_a_released_course_opens_whole(daemons, postgres, tmp_path, release, kind):  # noqa: F811
    saved = json.loads((release / "contents.json").read_text())
    data = tmp_path / "data"
    args = restore(daemons, postgres, release, data, kind)
    serve = ["--workers", "0", "--course", release / "course.yaml", "--judge0", "127.0.0.1:0"]

    # A worker alone has only the bundles that the release stored.
    worker = daemons("--worker", "--languages", "c,cpp,python", *args, data=data,
                     env={"XDG_CACHE_HOME": tmp_path / "cache"})
    eventually(lambda: json.loads(worker.admin("queue", "--json").stdout)["queue"] == [])
    front = daemons(*serve, *args, data=data,
                    problems=course_problems(release.parent, tmp_path / "problems"))
    clients = {name: front.as_user(token) for name, token in saved["tokens"].items()}

    for name, replies in saved["replies"].items():
        for path, reply in replies.items():
            if not is_still_to_come(release, path, reply):
                assert_holds(clients[name].get(f"{API}/{path}", status=200).json, reply)
    front.post(f"{API}/sign-in", {"name": "sample-a", "password": PASSWORD}, status=200)
    teacher, unfinished = clients["sample-teacher"], saved["unfinished"]
    for id in unfinished["submissions"]:
        assert teacher.wait(id)["result"]["verdict"] == "AC"
    assert teacher.wait(unfinished["run"], to="runs")["result"]["exit_code"] == 7
    assert Judge0(front, teacher.token).status_id(unfinished["judge0"]) == 3


def edit_result(job, round, old, new):
    return (f"UPDATE results SET document = replace(document, '{old}', '{new}')"
            f" WHERE job = {job} AND round = {round};")


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_judge_errors_stored_by_schema_1_are_found(daemons, postgres, tmp_path, kind):  # noqa: F811
    """In a copy of the store, submission 3 gets a JE behind its WA, and 4 ends as JE. Submission 1
    had a JE before its rejudge, and 2 only quotes one."""
    release = FIXTURES / "releases/0.1.0/store"
    passed, failed = '"secret/1","verdict":"AC"', '"secret/1","verdict":"JE"'
    edits = "".join([
        edit_result(3, 1, passed, failed),
        "UPDATE jobs SET verdict = 'JE' WHERE id = 4;",
        edit_result(1, 1, passed, failed),
        edit_result(2, 1, '"message":""', '"message":' + json.dumps('"verdict":"JE","time_ms"'))])
    args = []
    if kind == "postgres":
        args = ["--db", postgres.new_database()]
        query(args[1], (release / "postgres.sql").read_text())
        query(args[1], edits)
    else:
        shutil.copy(release / "judge.db", tmp_path)
        with contextlib.closing(sqlite3.connect(tmp_path / "judge.db")) as db:
            db.executescript(edits)

    daemon = daemons(*args, data=tmp_path, start=False)
    assert daemon.admin("export").stdout.splitlines()[1:] == [
        "sample-a,,100,1,,pending,,100,AC,2", "sample-revoked,,0,0,,,,,,", "표본-b,,0,0,,JE,3,,JE,4"]
    assert rows(daemon, "SELECT job FROM results WHERE document LIKE '%JE%' ORDER BY job") == [
        ["1"], ["2"], ["3"]]
    assert rows(daemon, "SELECT id FROM jobs WHERE judge_failed = 1 ORDER BY id") == [["3"], ["4"]]
    assert rows(daemon, "SELECT minimize FROM problems") == [["0"], ["0"]]
