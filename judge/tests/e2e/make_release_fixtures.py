"""Makes what test_released_stores.py and test_released_json.py read. Run it once a release, after
writing that release's `problems` folder, with a problem for each new key:

    python3 -m pytest judge/tests/e2e/make_release_fixtures.py
"""

import contextlib
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import pytest

from assignments import API, DAY, HOUR, course_text, edit_course, from_now
from cluster import postgres  # noqa: F401
from course import RIGHT, WRONG, make_course
from harness import BUILD, FIXTURES, PROBLEMS, write
from judge0 import Judge0, archive, encoded
from private_postgres import program
from server import eventually
from test_released_json import COMMANDS, document
from test_released_stores import PASSWORD, course_problems


@pytest.fixture
def release(judge):
    return FIXTURES / "releases" / judge("--version").stdout.split()[1]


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


def fill_course(daemon, course):
    """Uses what a course, a contest and an account store."""
    clients = {name: daemon.user(name) for name in ["sample-a", "표본-b"]}
    teacher = clients["sample-teacher"] = daemon.user("sample-teacher", "--admin")
    a, b = clients["sample-a"], clients["표본-b"]

    def staff(path, status=200, **body):
        return teacher.post(f"{API}/admin/{path}", body, status=status).json

    staff("roster", filename="class.csv",
          source_base64=encoded("ID,Name,Section\nsample-a,A,1\n표본-b,표본,2\n"))
    a.post(f"{API}/me/password", {"password": PASSWORD}, status=200)
    a.post(f"{API}/problems/sum/draft",
           {"filename": "a.c", "language": "c", "source": "// 초안\r\n", "state": "{}"}, status=200)
    ids = [a.submit("sum", "a.c", WRONG), b.submit("sum", "a.c", RIGHT, language="c99"),
           a.submit("exam", "a.c", RIGHT), b.submit("exam", "a.c", WRONG)]
    for id in ids:
        teacher.wait(id)
    staff(f"submissions/{ids[0]}/comments", 201, text="Nearly")
    staff("assignments/week/overrides", user="sample-a", problem="sum", points=90, reason="Close")
    staff("assignments/week/extensions", user="표본-b", length="2d")
    rejudge = staff("assignments/week/rejudge", 202)["rejudge"]
    question = a.post(f"{API}/assignments/cup/clarifications", {"text": "Is a > 0?"}, status=201)
    staff("assignments/cup/answers", 201, reply_to=question.json["id"], text="Yes")
    staff("assignments/cup/announcements", 201, text="Lunch")
    for id in ids:
        teacher.wait(id)

    course[1]["closes"] = from_now(1)
    edit_course(daemon, course_text(course))
    eventually(lambda: not teacher.get(f"{API}/admin/assignments/cup/reveal").json["obstacle"])
    staff("assignments/cup/reveal", steps=1)
    daemon.admin("link", "표본-b")

    own = ["me/password", "me/comments", "problems/sum/draft", "assignments/cup/clarifications",
           "assignments/cup/standings", *(f"submissions/{id}" for id in ids[::2])]
    staffs = ["gradebook?assignment=week", "roster", "acts", f"rejudges/{rejudge}",
              "assignments/cup/reveal"]
    paths = {"sample-a": own, "sample-teacher": [f"admin/{path}" for path in staffs]}
    return {"tokens": {name: client.token for name, client in clients.items()},
            "replies": {name: {path: clients[name].get(f"{API}/{path}", status=200).json
                               for path in paths[name]} for name in paths}}


def leave_unfinished(daemon, tokens):
    """Work that a later release must do from what this one stored, bundles included."""
    student, teacher = daemon.as_user(tokens["sample-a"]), daemon.as_user(tokens["sample-teacher"])
    reversing = (daemon.problems / "reverse/submissions/accepted/solution.py").read_text()
    return {
        "submissions": [
            student.submit("reverse", "a.py", reversing),
            student.submit("halves", "a.py", "n = int(input())\nprint(n // 2, n - n // 2)\n")],
        "run": teacher.post(f"{API}/runs", {
            "language": "python", "source": "import sys\nsys.exit(int(sys.argv[1]))", "args": ["7"],
            "limits": {"time_ms": 9000}}, status=202).json["id"],
        "judge0": Judge0(daemon, teacher.token).create(
            source_code="print(open('note').read() + input())", stdin="b", expected_output="ab",
            additional_files=archive({"note": "a"})),
    }


def save_store(daemon, postgres, folder, contents):  # noqa: F811
    folder.mkdir(parents=True)  # what a release stored is never made again
    # A store records on which host its jobs were graded.
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.db")) as db, db:
        db.execute("UPDATE results SET worker = 'sample-host:1'")
        db.execute("DELETE FROM workers WHERE rowid > (SELECT min(rowid) FROM workers)")
        db.execute("UPDATE workers SET name = 'sample-host:1'")

    daemon.admin("backup", daemon.folder / "backup.db")
    shutil.copyfile(daemon.folder / "backup.db", folder / "judge.db")
    url = postgres.new_database()
    daemon.admin("migrate", "--db", url)
    dump = subprocess.check_output([program("pg_dump"), "--no-owner", url], encoding="utf-8")
    # Comments, and a command that older versions of psql lack.
    lines = [line for line in dump.splitlines() if not re.match(r"--|$|\\(un)?restrict", line)]
    (folder / "postgres.sql").write_text("\n".join(lines) + "\n")
    (folder / "contents.json").write_text(json.dumps(contents, indent=1, ensure_ascii=False))


@pytest.fixture
def sample_folder():
    """A store records where its problems lay."""
    with tempfile.TemporaryDirectory(prefix="sample-") as folder:
        yield Path(folder)


def test_make_store(daemons, postgres, release, sample_folder):  # noqa: F811
    daemon = daemons("--languages", "c", problems=make_course(sample_folder))
    contents = fill(daemon)
    daemon.stop()
    save_store(daemon, postgres, release / "store", contents)


def test_make_course_store(daemons, postgres, release, sample_folder):  # noqa: F811
    course = [{"id": "week", "problems": ["sum"], "due": from_now(-HOUR),
               "closes": "2999-01-01T00:00:00Z", "late": {"per_day": "10%"}, "feedback": "full"},
              {"id": "cup", "problems": ["exam"], "ranking": "icpc", "opens": from_now(-DAY),
               "freeze": from_now(-HOUR), "closes": from_now(HOUR)},
              {"id": "practice", "problems": ["reverse", "halves"]}]
    path = write(sample_folder / "course.yaml", course_text(course))
    problems = course_problems(release, sample_folder / "problems")
    daemon = daemons("--course", path, "--languages", "c,python", problems=problems)
    daemon.course = path
    contents = fill_course(daemon, course)
    daemon.stop()

    front = daemons("--course", path, "--workers", "0", "--judge0", "127.0.0.1:0",
                    problems=problems, data=daemon.data)
    front.problems = problems
    contents["unfinished"] = leave_unfinished(front, contents["tokens"])
    front.stop()
    save_store(daemon, postgres, release / "course-store", contents)
    shutil.copyfile(path, release / "course-store" / "course.yaml")


@pytest.mark.parametrize("command", COMMANDS)
def test_make_json(judge, release, command):
    text = json.dumps(document(judge, command), indent=1, ensure_ascii=False)
    for here, anywhere in (judge.cwd, "/course"), (f"{BUILD}/", ""), (f"{PROBLEMS.parent}/", ""):
        text = text.replace(str(here), anywhere)
    (release / "json").mkdir(exist_ok=True)
    with open(release / "json" / f"{command}.json", "x") as file:
        print(text, file=file)
