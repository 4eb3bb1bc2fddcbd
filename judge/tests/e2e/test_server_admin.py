"""Running the daemon: start, reload, stop, and its admin commands."""

import csv
import io
import json
import shutil
import signal

import pytest

from course import RIGHT, SECRET_ANSWER, WRONG, add_problem, make_course, pausing
from harness import write
from server import eventually, program


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


@pytest.mark.parametrize("args, message", [
    (["--listen", "nowhere"], "HOST:PORT"),
    (["--listen", "127.0.0.1:70000"], "HOST:PORT"),
    (["--listen", "127.0.0.1:0", "--problems", "missing"], "missing"),
    (["--listen", "127.0.0.1:0", "--languages", "cobol"], "cobol"),
    (["--listen", "127.0.0.1:0", "--public-url", "judge.example"], "https://"),
    (["--listen", "127.0.0.1:0", "--no-sandbox"], "no-sandbox"),
    (["--listen", "127.0.0.1:0", "--worker"], "--listen"),
    (["--worker", "--workers", "0"], "--workers"),
    (["users"], "there is no store"),
    (["migrate"], "--db"),
    (["rejudge"], "--problem"),
    (["revoke"], "--token"),
    (["token", ""], "name"),
], ids=str)
def test_bad_usage(daemons, args, message):
    assert message in daemons(start=False).admin(*args, status=2).stderr


def test_a_port_in_use(daemons):
    first = daemons("--workers", "0")
    address = first.url.removeprefix("http://")
    assert "in use" in daemons(start=False).admin("--listen", address, status=2).stderr


def test_reload_adds_changes_and_removes(daemons, course):
    daemon = daemons(problems=course)
    before = daemon.wait(daemon.submit("sum", "a.c", WRONG))
    path = course / "sum/problem.yaml"
    path.write_text(path.read_text().replace(SECRET_ANSWER, "7310001"))
    add_problem(course, "new")
    shutil.rmtree(course / "exam")
    daemon.reload()
    served = daemon.get("/api/v1/problems").json["problems"]
    assert [problem["id"] for problem in served] == ["new", "sum"]
    assert daemon.job(before["id"]) == before

    assert daemon.admin("rejudge", "--problem", "sum").stdout == "queued 1 submission again\n"
    after = daemon.wait(before["id"])
    assert (before["verdict"], after["verdict"], after["rejudged"]) == ("WA", "AC", 1)
    assert after["problem_version"] != before["problem_version"]
    daemon.admin("rejudge", str(before["id"]))
    assert daemon.wait(before["id"])["rejudged"] == 2
    daemon.admin("rejudge", "999", status=2)


def test_a_broken_problem_keeps_its_last_good_version(daemons, course):
    daemon = daemons(problems=course)
    version = daemon.get("/api/v1/problems/sum").json["version"]
    write(course / "sum/problem.yaml", "title: Sum\nlimit: 2s\n")
    write(course / "draft/problem.yaml", "title: [")
    (course / "sum/reference.c").unlink()
    for _ in range(2):
        daemon.reload()
        listed = daemon.get("/api/v1/admin/problems").json["problems"]
        states = {state["id"]: state for state in listed}
        assert states["sum"]["version"] == version and "problem.yaml:2:1" in states["sum"]["error"]
        assert states["draft"]["version"] is None and states["exam"]["error"] is None
    assert "problem.yaml:2:1" in daemon.log and daemon.metrics()["judged_problems_broken"] == 2
    assert daemon.result("sum-alias", "a.c", RIGHT, to="runs", input="2 2")["expected"] == "4\n"
    assert "problem.yaml" not in daemon.get("/api/v1/problems/draft", status=404).text

    course.rename(course.with_name("unmounted"))
    daemon.reload()
    assert daemon.result("sum", "a.c", RIGHT)["verdict"] == "AC"


def start_slow_submission(daemon, seconds):
    id = daemon.submit("sum", "a.c", pausing(seconds))
    stream = daemon.events(id)
    next(name for name, _ in stream if name == "test")
    return id, stream


def test_sigterm_finishes_what_runs_and_keeps_what_waits(daemons, course):
    daemon = daemons("--workers", "1", problems=course)
    _, running = start_slow_submission(daemon, 6)
    queued = daemon.submit("sum", "a.c", RIGHT)
    waiting = daemon.events(queued)
    next(waiting)
    daemon.signal(signal.SIGTERM)
    eventually(lambda: daemon.get("/healthz").status == 503)
    daemon.post("/api/v1/submissions", program("sum", "a.c", RIGHT), status=503)
    assert list(running)[-1][1]["verdict"] == "AC"
    assert "done" not in [name for name, _ in waiting]
    assert daemon.process.wait(60) == 0
    assert "queued" in daemon.admin("queue").stdout
    assert daemon.start().wait(queued)["verdict"] == "AC"


def test_a_stop_waits_only_so_long(daemons, course):
    daemon = daemons("--drain", "100ms", problems=course)
    id, _ = start_slow_submission(daemon, 15)
    daemon.stop()
    queue = json.loads(daemon.admin("queue", "--json").stdout)["queue"]
    assert [(job["id"], job["status"]) for job in queue] == [(id, "queued")]


def test_a_submission_says_why_it_waits_until_a_worker_comes(daemons, course):
    daemon = daemons("--workers", "0", problems=course)
    daemons("--worker", "--languages", "python", data=daemon.data)
    id = daemon.submit("sum", "a.c", RIGHT)
    stream = daemon.events(id)
    reason = next(stream)[1]["waiting_reason"]
    assert reason and daemon.job(id)["waiting_reason"] == reason
    assert reason in daemon.admin("queue").stdout
    assert daemon.get("/api/v1/admin/queue").json["queue"][0]["waiting_reason"] == reason
    assert daemon.admin("workers").stdout.splitlines()[1].endswith("python")

    daemons("--worker", data=daemon.data)
    assert list(stream)[-1][1]["verdict"] == "AC"
    assert len(daemon.get("/api/v1/admin/workers").json["workers"]) == 2


def test_backup_and_restore(daemons, course, tmp_path):
    daemon = daemons(problems=course)
    kim = daemon.user("kim")
    job = kim.wait(kim.submit("sum", "a.c", RIGHT))
    (tmp_path / "restored").mkdir()
    daemon.admin("backup", tmp_path / "restored/judge.db")
    restored = daemons(data=tmp_path / "restored", problems=course)
    assert restored.as_user(kim.token).job(job["id"]) == job


def test_a_roster_is_issued_once_and_revoked(daemons, course, tmp_path):
    daemon = daemons("--workers", "0", problems=course)

    def issue(text, *args, **options):
        done = daemon.admin("roster", write(tmp_path / "명단.csv", text.encode("cp949")), *args,
                            **options)
        return list(csv.reader(io.StringIO(done.stdout)))[1:]

    roster = "자료구조 1분반\r\n\r\n번호,이름,학번\r\n1,김하나,20260001\r\n2,이두리,20260002\r\n"
    assert issue(roster, "--dry-run") == [["20260001", "김하나", ""], ["20260002", "이두리", ""]]
    assert issue(roster + "3,또하나,20260001\r\n", status=2) == []
    assert daemon.get("/api/v1/me").json["open"]

    rows = issue(roster)
    me = daemon.as_user(rows[1][2]).get("/api/v1/me").json
    assert (me["name"], me["display_name"], me["admin"]) == ("20260002", "이두리", False)
    assert [row[0] for row in issue(roster + "3,박세나,20260003\r\n")] == ["20260003"]
    assert daemon.admin("users").stdout.splitlines()[:2] == [
        "name      admin  tokens  display_name", "20260001  no     1       김하나"]
    assert daemon.admin("revoke", "--roster", tmp_path / "명단.csv").stdout == "revoked 3 tokens\n"
    daemon.as_user(rows[1][2]).get("/api/v1/me", status=401)
