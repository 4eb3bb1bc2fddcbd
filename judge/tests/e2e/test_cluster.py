"""Several daemons on one PostgreSQL database."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import pytest

from cluster import (Load, assert_exactly_one_result_each, descendants, is_alive, rows,
                     status_field, worker_processes)
from cluster import postgres  # noqa: F401
from course import RIGHT, WRONG, make_course, pausing
from harness import FIXTURES, write
from server import eventually, program


@pytest.fixture
def server(postgres):  # noqa: F811
    return postgres


@pytest.fixture
def url(server):
    return server.new_database()


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "problems")


@pytest.fixture
def new_machine(daemons, url, tmp_path_factory):
    """Starts a worker that has the URL and an empty cache."""
    def start(*args, languages="c,python"):
        return daemons("--worker", "--db", url, "--workers", "1", "--languages", languages, *args,
                       env={"XDG_CACHE_HOME": tmp_path_factory.mktemp("cache")})
    return start


def jobs_of(front, worker):
    return [int(job) for job, in rows(
        front, "SELECT job FROM queue JOIN workers w ON w.id = worker"
               f" WHERE w.name LIKE '%:{worker.pid}'")]


def workers_seen(front):
    return json.loads(front.admin("workers", "--json").stdout)["workers"]


def freeze_with_a_job(front, worker):
    def caught():
        worker.signal(signal.SIGSTOP)
        time.sleep(0.2)  # for statements that it had already sent
        jobs = jobs_of(front, worker)
        if jobs and worker_processes(worker):
            return jobs
        worker.signal(signal.SIGCONT)
    return eventually(caught)


@pytest.mark.extended
def test_chaos(daemons, server, url, course):
    fronts = [daemons("--db", url, "--workers", "0", problems=course) for _ in range(2)]
    killed, frozen, steady = workers = [
        daemons("--worker", "--db", url, "--workers", "2", "--lease", "3s") for _ in range(3)]
    front = fronts[0]

    def more_results():
        before = int(rows(front, "SELECT count(*) FROM results")[0][0])
        eventually(lambda: int(rows(front, "SELECT count(*) FROM results")[0][0]) >= before + 5)

    with Load(fronts, clients=4, pause=0.3) as load:
        more_results()
        orphans = freeze_with_a_job(front, killed)
        processes = descendants(killed.pid)
        killed.kill()

        stolen = freeze_with_a_job(front, frozen)
        for id in orphans + stolen:
            front.wait(id)
        frozen.signal(signal.SIGCONT)
        more_results()

        for crash in False, True:
            server.stop(crash=crash)
            assert front.get("/healthz").status == 503
            refusal = front.post("/api/v1/submissions", program("sum", "a.c", RIGHT), status=503)
            assert refusal.headers["Retry-After"] and server.password not in refusal.text
            server.start()
            more_results()

    for each in fronts:
        assert_exactly_one_result_each(each, load.acknowledged)
    assert rows(front, f"SELECT job FROM results WHERE worker LIKE '%:{frozen.pid}'"
                       f" AND job IN ({', '.join(map(str, stolen))})") == []
    assert processes and not any(map(is_alive, processes))

    # Each survivor has reconnected: it works when it is the only one, and wakes a waiting client.
    eventually(lambda: [seen["connected"] for seen in workers_seen(front)] == [True, True])
    steady.stop()
    assert fronts[1].result("sum", "a.c", pausing(0.15))["verdict"] == "AC"
    frozen.stop()
    steady.start()
    assert fronts[0].result("sum", "a.c", pausing(0.15))["verdict"] == "AC"
    assert not any(server.password in daemon.log for daemon in fronts + workers)


def test_progress_comes_live_from_another_machine(daemons, url, course, new_machine):
    front = daemons("--db", url, "--workers", "0", problems=course)
    new_machine()
    id = front.submit("sum", "a.c", pausing(4))
    events = front.events(id)
    first = next(data for name, data in events if name == "test")
    assert (first["name"], front.job(id)["status"]) == ("sample/1", "running")
    assert [data["name"] for name, data in events if name == "test"] == ["secret/1", "secret/2"]


def test_a_submission_that_no_worker_can_take_says_why(daemons, url, course, new_machine):
    front = daemons("--db", url, "--workers", "0", problems=course)
    id = front.submit("sum", "a.py", "print(sum(map(int, input().split())))")
    assert front.job(id)["waiting_reason"] == "no worker is connected"

    new_machine(languages="c")
    assert front.result("sum", "a.c", RIGHT)["verdict"] == "AC"
    assert front.job(id)["waiting_reason"] == "no connected worker has the language python"
    assert "language python" in front.admin("queue").stdout

    new_machine(languages="python")
    assert front.wait(id)["result"]["verdict"] == "AC"
    assert [seen["languages"] for seen in workers_seen(front)] == [["c"], ["python"]]


def test_a_new_worker_needs_only_the_url(daemons, url, new_machine, tmp_path):
    """The problem lies all over its machine, and is gone before the worker comes."""
    home = tmp_path / "과제 100%"
    write(home / "data" / "tests" / "large.in", "20 22" + " " * (40 << 20))
    write(home / "data" / "tests" / "large.ans", "42\n")
    write(home / "programs" / "reference.c", RIGHT)
    write(home / "problems" / "sum" / "problem.yaml",
          f"tests: ../../linked/tests\nreference: {home}/programs/reference.c\nfeedback: full\n")
    write(home / "problems" / "sum" / os.fsdecode(b"\xb8\xde\xb8\xf0.txt"), "a name in CP949")
    (home / "problems" / "sum" / "loop").symlink_to(".")
    (home / "linked").symlink_to("data")
    front = daemons("--db", url, "--workers", "0", problems=home / "problems")
    shutil.rmtree(home)

    worker = new_machine()
    result = front.result("sum", "a.c", RIGHT)
    assert (result["verdict"], len(result["tests"])) == ("AC", 1)
    run = front.result("sum", "a.c", WRONG, to="runs", input="200 1\n")
    assert (run["verdict"], run["output"], run["expected"]) == ("WA", "200\n", "201\n")

    rows(front, "DELETE FROM file_chunks")  # from now on only its cache can serve it
    worker.stop()
    worker.start()
    assert front.result("sum", "a.c", RIGHT)["verdict"] == "AC"


def test_arguments_files_and_the_encoding_travel_with_a_problem(daemons, url, new_machine,
                                                                tmp_path):
    greet = ("import sys\nname = open('name.in').read().strip()\n"
             "print(open(sys.argv[1]).read(), name, file=open('greeting.out', 'w'))\n"
             "open('log', 'w').write('Grüße')\nexit(3)\n").encode("cp1252")
    write(tmp_path / "problems/greet/name.txt", "José\n".encode("cp1252"))
    write(tmp_path / "problems/greet/reference.py", greet)
    write(tmp_path / "problems/greet/problem.yaml", """
encoding: cp1252
comparison: prompts
io: {input: name.in, output: greeting.out}
reference: reference.py
tests:
  - &test {input_file: name.txt, args: [a b], files: {a b: Olá}, expect_files: {log: Grüße},
           exit_code: 3}
  - {<<: *test, answer: Olá José, sample: true}
""".encode("cp1252"))
    front = daemons("--db", url, "--workers", "0", problems=tmp_path / "problems")
    shutil.rmtree(tmp_path / "problems")
    new_machine()
    prompting = greet.replace(b"print(", b"print('Name?', ")
    assert front.result("greet", "a.py", prompting)["verdict"] == "AC"
    secret, sample = front.result("greet", "a.py", greet.replace(b"'log'", b"'LOG'"))["tests"]
    assert (secret["verdict"], sample["message"]) == ("WA", "did not write the file log")
    assert sample["command"] == "./program 'a b'" and "command" not in secret


@pytest.mark.extended
@pytest.mark.parametrize("packed", [False, True])
def test_a_polygon_package_travels_with_its_generators(daemons, url, new_machine, tmp_path, packed):
    halves = FIXTURES / "packages/halves"
    if packed:
        shutil.make_archive(tmp_path / "problems/halves", "zip", halves)
    else:
        shutil.copytree(halves, tmp_path / "problems/halves")
    front = daemons("--db", url, "--workers", "0", problems=tmp_path / "problems")
    shutil.rmtree(tmp_path / "problems")
    new_machine()
    result = front.result("halves", "a.py", (halves / "solutions/main.py").read_text())
    assert (result["verdict"], result["score"]) == ("AC", 100)


def test_a_bundled_problem_travels_with_its_solver(daemons, url, new_machine):
    front = daemons("--db", url, "--workers", "0")
    new_machine()
    search = front.result("hide-and-seek-3", "a.py", "print(0)", to="searches")
    assert (search["found"], search["verdict"], search["actual"]) == (True, "WA", "0\n")
    assert search["expected"] == "1\n"


def test_credentials_reach_no_worker_process_or_sandbox(daemons, server, url, course):
    daemon = daemons("--db", url, problems=course,
                     env={"PGPASSWORD": server.password, "JUDGE_DB": url})
    look_around = ("import glob, os\nprint(os.environ)\n"
                   "for path in glob.glob('/proc/*/environ') + glob.glob('/proc/*/cmdline'):\n"
                   "    try: print(open(path, 'rb').read())\n"
                   "    except OSError: pass\n")
    run = daemon.result("sum", "a.py", look_around, to="runs", input="1 2\n")
    assert "environ(" in run["output"] and server.password not in run["output"]

    daemon.submit("sum", "a.c", pausing(19))
    worker = eventually(lambda: worker_processes(daemon))[0]
    for name in "environ", "cmdline":
        assert server.password.encode() not in Path(f"/proc/{worker}/{name}").read_bytes()
    assert server.password not in daemon.log


def test_an_idle_cluster_asks_the_database_nothing(daemons, url, course, new_machine):
    front = daemons("--db", url, "--workers", "0", problems=course)
    worker = new_machine("--lease", "1s")
    assert front.result("sum", "a.c", RIGHT)["verdict"] == "AC"

    def activity():
        [[last_query]] = rows(front, "SELECT max(query_start) FROM pg_stat_activity WHERE"
                                     " datname = current_database()"
                                     " AND application_name = 'judged'")
        assert last_query, "the daemons' connections were not found"
        return status_field(worker.pid, "voluntary_ctxt_switches"), last_query

    def rests_for(seconds):
        before = activity()
        time.sleep(seconds)
        return activity() == before
    eventually(lambda: rests_for(3), timeout=45)


def test_a_store_moves_to_postgres_whole(daemons, url, course, new_machine):
    old = daemons("--languages", "c", problems=course)
    token = old.user("kim").token
    kim = old.as_user(token)
    done = kim.wait(kim.submit("sum", "a.c", WRONG, key="first"))
    waiting = kim.submit("sum", "a.py", "print(sum(map(int, input().split())))")
    assert "stop it first" in old.admin("migrate", "--db", url, status=2).stderr
    old.stop()
    old.admin("migrate", "--db", url)
    assert "already has" in old.admin("migrate", "--db", url, status=2).stderr

    new_machine()  # before any daemon has published a problem there
    kim = daemons("--db", url, "--workers", "0", problems=course).as_user(token)
    assert kim.job(done["id"]) == done
    assert kim.wait(waiting)["result"]["verdict"] == "AC"
    assert kim.submit("sum", "a.c", WRONG, key="first") == done["id"]
    assert kim.submit("sum", "a.c", RIGHT) == waiting + 1
