"""Nothing that judged acknowledged is lost or judged twice, whatever happens to it."""

import contextlib
import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest

from cluster import (Load, assert_exactly_one_result_each, descendants, is_alive, rows,
                     status_field, worker_processes)
from course import RIGHT, make_course, pausing
from harness import BUILD, RELEASE, write
from server import PATIENCE, eventually, program, with_mount


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "problems")


def reaches_last_test(daemon, id, attempt=1):
    """For a program that pauses there."""
    eventually(lambda: rows(daemon, "SELECT attempt FROM queue JOIN progress USING (job, fence)"
                                    f" WHERE job = {id} AND number = 1") == [[str(attempt)]])


@pytest.mark.extended
def test_fifty_kills_under_load(daemons, course):
    daemon = daemons("--workers", "3", "--languages", "c", problems=course)
    # This one is too slow to end between two kills, so it is cut short again and again.
    slow = daemon.submit("sum", "a.c", pausing(4))
    chance = random.Random(1)
    survivors = set()
    with Load([daemon], clients=3, pause=0.15) as load:
        for _ in range(50):
            time.sleep(chance.uniform(0, 0.3))
            survivors.update(descendants(daemon.pid))
            daemon.kill()
            daemon.start()

    assert len(load.acknowledged) >= 20
    assert_exactly_one_result_each(daemon, [(slow, "AC"), *load.acknowledged])
    assert survivors
    eventually(lambda: not any(map(is_alive, survivors)))
    assert rows(daemon, "PRAGMA integrity_check") == [["ok"]]


def test_a_worker_process_that_starts_as_an_orphan_ends_though_its_socket_is_open(tmp_path):
    """The test stands for the daemon, and the shell for whoever adopts its children."""
    table = write(tmp_path / "cores", "\0" * 4096)
    ours, theirs = socket.socketpair()
    with ours, theirs:
        done = subprocess.run(["sh", "-c", '"$0" --worker-process 3<&0 4<>"$1"; echo $?',
                               BUILD / "judged", table],
                              stdin=theirs, stdout=subprocess.PIPE, timeout=PATIENCE)
    assert done.stdout == b"0\n"


def test_a_submission_that_keeps_killing_its_worker_ends_as_je(daemons, course):
    daemon = daemons("--workers", "1", problems=course)
    poison = daemon.submit("sum", "a.c", pausing(19))
    innocent = daemon.submit("sum", "a.c", RIGHT)
    for attempt in 1, 2, 3:
        reaches_last_test(daemon, poison, attempt)
        [worker] = worker_processes(daemon)
        os.kill(worker, signal.SIGKILL)

    assert_exactly_one_result_each(daemon, [(poison, "JE"), (innocent, "AC")])
    assert "after 3 tries" in daemon.job(poison)["result"]["message"]
    assert "died of signal 9" in daemon.log


def test_a_submission_that_keeps_killing_the_daemon_ends_as_je(daemons, course):
    daemon = daemons("--workers", "1", problems=course)
    poison = daemon.submit("sum", "a.c", pausing(19))
    reaches_last_test(daemon, poison)
    daemon.kill()
    with contextlib.closing(sqlite3.connect(daemon.data / "judge.db")) as db, db:
        db.execute("UPDATE queue SET losses = 63")
    assert_exactly_one_result_each(daemon.start(), [(poison, "JE")])
    assert "after 64 tries" in daemon.job(poison)["result"]["message"]


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_one_blow_to_a_worker_process_costs_only_a_try(daemons, course, blow):
    daemon = daemons("--workers", "1", "--lease", "2s", problems=course)
    id = daemon.submit("sum", "a.c", pausing(3))
    reaches_last_test(daemon, id)
    [worker] = worker_processes(daemon)
    os.kill(worker, blow)
    assert_exactly_one_result_each(daemon, [(id, "AC")])
    assert "goes back to the queue" in daemon.log
    assert not is_alive(worker)


def test_sigterm_finishes_what_is_running_and_keeps_the_rest(daemons, course):
    daemon = daemons("--workers", "1", problems=course)
    running = daemon.submit("sum", "a.c", pausing(3))
    waiting = daemon.submit("sum", "a.c", RIGHT)
    reaches_last_test(daemon, running)
    processes = descendants(daemon.pid)
    os.kill(*worker_processes(daemon), signal.SIGTERM)  # as a service manager may
    daemon.stop()

    assert rows(daemon, "SELECT id, verdict FROM jobs WHERE rounds > 0") == [[str(running), "AC"]]
    eventually(lambda: not any(map(is_alive, processes)))
    assert_exactly_one_result_each(daemon.start(), [(running, "AC"), (waiting, "AC")])


def test_a_drain_that_runs_out_costs_the_submission_nothing(daemons, course):
    daemon = daemons("--workers", "1", "--drain", "100ms", problems=course)
    reaches_last_test(daemon, daemon.submit("sum", "a.c", pausing(19)))
    daemon.stop()
    assert rows(daemon, "SELECT worker, crashes, losses FROM queue") == [["None", "0", "0"]]


def on_small_disk(folder, size):
    """A prefix that gives the daemon a disk of its own there."""
    folder.mkdir()
    return with_mount("-t", "tmpfs", "-o", f"size={size}", "disk", folder)


def fill_disk(daemon, folder):
    filler = Path(f"/proc/{daemon.pid}/root{folder}/filler")
    with open(filler, "wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
        while True:
            file.write(bytes(4096))
    return filler


def test_a_full_disk_is_a_clear_refusal_and_loses_nothing(daemons, course, tmp_path):
    disk = tmp_path / "disk"
    daemon = daemons(problems=course, data=disk, prefix=on_small_disk(disk, "8m"))
    running = daemon.submit("sum", "a.c", pausing(3))
    eventually(lambda: daemon.job(running)["status"] == "running")
    filler = fill_disk(daemon, disk)

    refusal = daemon.post("/api/v1/submissions", program("sum", "a.c", RIGHT), status=507)
    assert "disk is full" in refusal.json["error"] and int(refusal.headers["Retry-After"]) > 0
    eventually(lambda: f"job {running} waits for the store" in daemon.log)
    assert daemon.job(running)["status"] != "done"

    filler.unlink()
    assert daemon.wait(running)["result"]["verdict"] == "AC"
    assert daemon.submit("sum", "a.c", RIGHT) == running + 1


def test_a_full_cache_makes_a_submission_wait_and_not_fail(daemons, course, tmp_path):
    disk = tmp_path / "disk"
    daemon = daemons("--languages", "c", problems=course, env={"XDG_CACHE_HOME": disk},
                     prefix=on_small_disk(disk, "64m"))
    filler = fill_disk(daemon, disk)
    id = daemon.submit("sum", "a.c", RIGHT)
    eventually(lambda: daemon.log.count("cache is full") >= 3)
    filler.unlink()
    assert daemon.wait(id)["result"]["verdict"] == "AC"


def test_a_cache_cleared_under_a_worker_does_no_harm(daemons, tmp_path):
    write(tmp_path / "problems/sum/problem.yaml", "title: Sum\n")
    write(tmp_path / "problems/sum/tests/1.in", "1 2\n")
    write(tmp_path / "problems/sum/tests/1.ans", "3\n")
    daemon = daemons("--workers", "1", "--languages", "c", problems=tmp_path / "problems",
                     env={"XDG_CACHE_HOME": tmp_path / "cache"})
    assert daemon.result("sum", "a.c", RIGHT)["verdict"] == "AC"
    shutil.rmtree(tmp_path / "cache")
    assert daemon.result("sum", "a.c", RIGHT)["verdict"] == "AC"


def test_an_idle_daemon_is_one_small_process_that_never_wakes(daemons, course):
    daemon = daemons("--workers", "16", "--lease", "1s", problems=course, build=RELEASE)
    for id in [daemon.submit("sum", "a.c", pausing(0.15)) for _ in range(6)]:
        assert daemon.wait(id)["result"]["verdict"] == "AC"
    eventually(lambda: descendants(daemon.pid) == [])

    def sleeps_for(seconds):
        before = status_field(daemon.pid, "voluntary_ctxt_switches")
        time.sleep(seconds)
        return status_field(daemon.pid, "voluntary_ctxt_switches") == before
    eventually(lambda: sleeps_for(3), timeout=45)
    pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
    assert pages * os.sysconf("SC_PAGESIZE") < 30 << 20
