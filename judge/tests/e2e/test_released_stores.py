"""The store of every release opens whole. make_store_fixtures.py makes a release's fixtures."""

import json
import shutil

import pytest

from cluster import postgres, query  # noqa: F401
from course import WRONG, make_course
from harness import FIXTURES
from server import eventually

RELEASES = sorted(path.parent for path in FIXTURES.glob("releases/*/store/judge.db"))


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
    assert RELEASES


@pytest.mark.parametrize("kind", ["sqlite", "postgres", "moved"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_a_released_store_opens_whole(daemons, postgres, tmp_path, release, kind):  # noqa: F811
    saved = json.loads((release / "contents.json").read_text())
    data, args = tmp_path / "data", []
    data.mkdir()
    shutil.copy(release / "judge.db", data)
    if kind != "sqlite":
        args = ["--db", postgres.new_database()]
    if kind == "postgres":
        query(args[1], (release / "postgres.sql").read_text())
    if kind == "moved":
        daemons(data=data, start=False).admin("migrate", *args)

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
