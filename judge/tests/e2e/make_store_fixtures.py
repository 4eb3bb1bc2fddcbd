"""Fills a store of each kind with sample data, for test_released_stores.py. Run it once a release:

    python3 -m pytest judge/tests/e2e/make_store_fixtures.py
"""

import contextlib
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from cluster import postgres  # noqa: F401
from course import RIGHT, WRONG, make_course
from harness import FIXTURES
from private_postgres import program


def fill(daemon):
    clients = {name: daemon.user(name) for name in ["sample-a", "표본-b", "sample-revoked"]}
    teacher = clients["sample-teacher"] = daemon.user("sample-teacher", "--admin")
    daemon.admin("revoke", "sample-revoked")
    a, b = clients["sample-a"], clients["표본-b"]

    ids = [a.submit("sum", "a.c", WRONG, key="sample-key"), a.submit("sum", "a.c", RIGHT),
           b.submit("exam", "풀이.c", WRONG), b.submit("sum", "broken.c", "int main(")]
    run = a.submit("sum", "a.c", WRONG, to="runs", input="200 1\n")
    a.wait(run, to="runs")
    teacher.wait(ids[0])
    daemon.admin("rejudge", str(ids[0]))
    for id in ids:
        teacher.wait(id)

    paths = [f"/api/v1/runs/{run}"] + [f"/api/v1/submissions/{id}" for id in ids]
    return {
        "tokens": {name: client.token for name, client in clients.items()},
        "replies": {path: teacher.get(path, status=200).json for path in paths},
        "unfinished": a.submit("exam", "a.py", "print(sum(map(int, input().split())))\n"),
        "users": json.loads(daemon.admin("users", "--json").stdout),
        "grades": daemon.admin("export").stdout,
    }


def test_make(daemons, postgres, judge, tmp_path):  # noqa: F811
    version = judge("--version").stdout.split()[1]
    release = FIXTURES / "releases" / version / "store"
    release.mkdir(parents=True)  # what a release stored is never made again
    # A store records where its problems lay, and on which host they were graded.
    with tempfile.TemporaryDirectory(prefix="sample-") as folder:
        daemon = daemons("--languages", "c", problems=make_course(Path(folder)))
        contents = fill(daemon)
        daemon.stop()
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.db")) as db, db:
        db.execute("UPDATE results SET worker = 'sample-host:1'")
        db.execute("UPDATE workers SET name = 'sample-host:1'")

    daemon.admin("backup", tmp_path / "judge.db")
    shutil.copyfile(tmp_path / "judge.db", release / "judge.db")
    url = postgres.new_database()
    daemon.admin("migrate", "--db", url)
    dump = subprocess.check_output([program("pg_dump"), "--no-owner", url], encoding="utf-8")
    # Comments, and a command that older versions of psql lack.
    lines = [line for line in dump.splitlines() if not re.match(r"--|$|\\(un)?restrict", line)]
    (release / "postgres.sql").write_text("\n".join(lines) + "\n")
    (release / "contents.json").write_text(json.dumps(contents, indent=1, ensure_ascii=False))
