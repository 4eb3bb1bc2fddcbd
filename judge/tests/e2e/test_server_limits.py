"""The daemon's limits, and its memory and descriptors under load."""

import contextlib
import http.client
import json
import os
import select
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from course import RIGHT, make_course
from server import PATIENCE, eventually, program

SUBMIT = "/api/v1/submissions"
GOOD = program("sum", "a.c", RIGHT)


@pytest.fixture
def idle(daemons, tmp_path):
    """Makes a daemon that grades nothing, so that what is submitted stays queued."""
    return lambda *args, **options: daemons("--workers", "0", *args,
                                            problems=make_course(tmp_path / "course"), **options)


def connect(client, text=""):
    connection = socket.create_connection(client.address, timeout=PATIENCE)
    connection.sendall(text.encode())
    return connection


def head(client, method, path, *headers):
    token = [f"Authorization: Bearer {client.token}"] if client.token else []
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *token, *headers, "", ""])


def read_reply(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, json.load(response)


def count(daemon, what):
    return len(os.listdir(f"/proc/{daemon.pid}/{what}"))


def test_a_large_body_is_refused_before_it_is_sent(idle):
    daemon = idle("--max-body", "64KiB")
    with connect(daemon, head(daemon, "POST", SUBMIT, "Content-Length: 99999999999")) as connection:
        status, reply = read_reply(connection)
    assert status == 413 and "64 KiB" in reply["error"]


def test_a_client_that_sends_it_anyway_still_learns_why(idle):
    daemon = idle("--max-body", "64KiB")
    daemon.post(SUBMIT, b" " * 20_000_000, status=413)
    daemon.post(SUBMIT, iter([b" " * 10000] * 100), status=413)
    daemon.post(SUBMIT, iter([json.dumps(GOOD).encode(), b" " * 60000]), status=202)


def test_no_body_is_read_without_a_token(idle):
    daemon = idle()
    daemon.user("kim")
    with connect(daemon, head(daemon, "POST", SUBMIT, "Content-Length: 1000000")) as connection:
        assert read_reply(connection)[0] == 401


@pytest.mark.parametrize("start", ["", "GET /healthz HTTP/1.1\r\nX-Slow: ",
                                   f"POST {SUBMIT} HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"])
def test_a_slow_client_is_cut_off(idle, start):
    daemon = idle("--client-timeout", "1s")
    with connect(daemon, start) as connection, contextlib.suppress(ConnectionError):
        for _ in range(600):
            if select.select([connection], [], [], 0.1)[0]:
                break
            connection.sendall(b"x" if start else b"")
        assert connection.recv(1, socket.MSG_DONTWAIT) == b""
    daemon.get("/healthz", status=200)


def test_a_wait_outlasts_the_client_timeout(idle):
    daemon = idle("--client-timeout", "1s")
    began = time.monotonic()
    job = daemon.get(f"{SUBMIT}/{daemon.submit('sum', 'a.c', RIGHT)}?wait=2", status=200).json
    assert job["status"] == "queued" and time.monotonic() - began >= 1.99


def test_connections_past_the_limit_wait_their_turn(idle):
    daemon = idle("--max-connections", "3")
    held = [connect(daemon) for _ in range(3)]
    with connect(daemon, head(daemon, "GET", "/healthz")) as late:
        assert not select.select([late], [], [], 0.3)[0]
        for connection in held:
            connection.close()
        assert read_reply(late)[0] == 200


def test_off_loopback_one_address_gets_only_its_share_of_connections(idle):
    daemon = idle("--listen", "0.0.0.0:0", "--address-connections", "2", start=False)
    daemon.user("kim")
    daemon.start().get("/api/v1/me", status=401)

    def served(connection):
        with contextlib.suppress(ConnectionError):
            connection.sendall(head(daemon, "GET", "/healthz").encode())
            return read_reply(connection)[0] == 200

    def only_two_are_served():
        with contextlib.ExitStack() as stack:
            outcomes = [served(stack.enter_context(connect(daemon))) for _ in range(3)]
        return outcomes == [True, True, None]

    eventually(only_two_are_served, timeout=20)


def test_waits_hold_no_thread_and_end_with_their_client(idle):
    daemon = idle()
    id = daemon.submit("sum", "a.c", RIGHT)
    threads = count(daemon, "task")
    held = [connect(daemon, head(daemon, "GET", f"{SUBMIT}/{id}{tail}"))
            for tail in ["?wait=300", "/events"] * 100]
    eventually(lambda: daemon.metrics()["judged_http_connections"] == 201)
    assert count(daemon, "task") == threads
    for connection in held:
        connection.close()
    eventually(lambda: daemon.metrics()["judged_http_connections"] == 1)


def test_a_full_queue_is_a_clear_refusal(idle):
    daemon = idle("--max-queue", "2")
    first = daemon.submit("sum", "a.c", RIGHT, key="first")
    daemon.submit("sum", "a.c", RIGHT)
    reply = daemon.post(SUBMIT, GOOD, status=503)
    assert "queue" in reply.json["error"] and int(reply.headers["Retry-After"]) > 0
    assert daemon.submit("sum", "a.c", RIGHT, key="first") == first


@pytest.mark.parametrize("option", ["--user-queue", "--user-rate"])
def test_one_users_flood_leaves_room_for_others(idle, option):
    daemon = idle(option, "3")
    kim, lee = daemon.user("kim"), daemon.user("lee")
    with ThreadPoolExecutor(10) as pool:
        statuses = list(pool.map(lambda _: kim.post(SUBMIT, GOOD).status, range(10)))
    assert sorted(statuses) == [202] * 3 + [429] * 7
    kim.post("/api/v1/runs", {**GOOD, "input": ""}, status=429)
    lee.post(SUBMIT, GOOD, status=202)


def test_one_user_cannot_take_every_connection(idle):
    daemon = idle("--user-requests", "3")
    kim, lee = daemon.user("kim"), daemon.user("lee")
    id = kim.submit("sum", "a.c", RIGHT)
    streams = [kim.events(id) for _ in range(3)]
    for stream in streams:
        next(stream)
    assert "Retry-After" in kim.get("/api/v1/me", status=429).headers
    lee.get("/api/v1/me", status=200)
    streams[0].close()
    eventually(lambda: kim.get("/api/v1/me").status == 200)


def test_one_user_cannot_take_all_the_room_for_uploads(idle):
    daemon = idle("--max-body", "1MiB")
    kim, lee = daemon.user("kim"), daemon.user("lee")
    upload = head(kim, "POST", SUBMIT, f"Content-Length: {2**20}", "Expect: 100-continue")
    with connect(kim, upload) as first, connect(kim, upload) as second:
        assert b" 100 " in first.recv(99) and b" 100 " in second.recv(99)
        kim.post(SUBMIT, GOOD, status=429)
        lee.post(SUBMIT, GOOD, status=202)


def test_a_flood_does_not_delay_others(daemons, idle):
    daemon = idle()
    kim, lee = daemon.user("kim"), daemon.user("lee")
    flood = [kim.submit("sum", "a.c", RIGHT) for _ in range(12)]
    late = lee.submit("sum", "a.c", RIGHT)
    daemons("--worker", "--workers", "1", data=daemon.data)
    assert lee.wait(late)["finished_at"] < kim.wait(flood[3])["finished_at"]


def test_a_store_that_cannot_grow_is_a_clear_refusal(idle):
    daemon = idle()
    kept = daemon.submit("sum", "a.c", RIGHT)
    subprocess.run(["prlimit", f"--pid={daemon.pid}", "--fsize=1000000:"], check=True)
    reply = daemon.post(SUBMIT, {**GOOD, "source": " " * 2_000_000}, status=507)
    assert "disk is full" in reply.json["error"]
    assert [job["id"] for job in daemon.get(SUBMIT).json["submissions"]] == [kept]
    subprocess.run(["prlimit", f"--pid={daemon.pid}", "--fsize=unlimited:"], check=True)
    daemon.post(SUBMIT, GOOD, status=202)


def test_an_idle_daemon_never_wakes(daemons):
    daemon = daemons()
    daemon.get("/healthz")

    def switches():
        return [line for status in sorted(Path(f"/proc/{daemon.pid}/task").glob("*/status"))
                for line in status.read_text().splitlines() if "ctxt_switches" in line]

    def sleeps_for_a_while():
        before = switches()
        time.sleep(2.5)
        return before and switches() == before

    eventually(sleeps_for_a_while, timeout=20)
    daemon.get("/healthz", status=200)


def test_many_clients_leave_nothing_behind(idle):
    """LeakSanitizer checks the memory when the daemon stops; scripts/bench/server.py weighs it."""
    daemon = idle()

    def client(_):
        with contextlib.closing(http.client.HTTPConnection(*daemon.address)) as connection:
            for _ in range(2):
                connection.request("POST", SUBMIT, json.dumps(GOOD))
                id = json.load(connection.getresponse())["id"]
                connection.request("GET", f"{SUBMIT}/{id}")
                yield json.load(connection.getresponse())["id"]

    def sockets():
        links = subprocess.run(["ls", "-l", f"/proc/{daemon.pid}/fd"], capture_output=True).stdout
        return links.count(b"socket:")

    before = sockets()
    assert before > 0
    with ThreadPoolExecutor(200) as pool:
        ids = [id for each in pool.map(lambda n: list(client(n)), range(200)) for id in each]
    assert len(set(ids)) == 400
    eventually(lambda: sockets() == before)
    daemon.stop()
