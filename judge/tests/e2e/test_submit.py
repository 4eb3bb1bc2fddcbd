"""`judge submit` and `judge status`. Each test names a server that it started."""

import contextlib
import http.server
import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from course import RIGHT, WRONG, make_course, pausing
from server import daemon_factory, eventually


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache, course):
    with daemon_factory(tmp_path_factory, shared_cache) as make:
        yield make(problems=course)


@contextlib.contextmanager
def scripted(*replies):
    """A server that gives these (status, headers, body) in turn; None drops the connection."""
    seen = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen.append((time.monotonic(), self.headers))
            if reply := replies[min(len(seen), len(replies)) - 1]:
                self.send_response_only(reply[0])
                for name, value in reply[1].items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply[2].encode())

        do_GET = do_POST

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{mock.server_port}", seen
        finally:
            mock.shutdown()


def without_figures(text):
    return re.sub(r"[\d.]+ +(ms|s|KiB|MiB)\b", "", text).split()


@pytest.mark.parametrize("source, status", [(RIGHT, 0), (WRONG, 1), ("int main( {", 1)],
                         ids=["AC", "WA", "CE"])
def test_it_prints_and_exits_like_judge_run(judge, server, course, source, status):
    judge.write("a.c", source)
    local = judge("run", course / "sum", "a.c", status=status)
    remote = judge("submit", "sum", "a.c", "--server", server.url, status=status)
    assert without_figures(remote.stdout) == without_figures(local.stdout)
    id = re.search(r"submission (\d+)", remote.stderr)[1]
    assert judge("status", id, "--server", server.url, status=status).stdout == remote.stdout


def test_json_is_the_result_with_its_id(judge, server):
    judge.write("풀이 [1].txt", WRONG)
    document = judge.json("submit", "sum", "풀이 [1].txt", "--lang", "c", status=1,
                          env={"JUDGE_SERVER": server.url.removeprefix("http://") + "/#/sum"})
    job = server.job(document["id"])
    assert job["result"].items() <= document.items() and job["filename"] == "풀이 [1].txt"
    assert judge.json("status", str(job["id"]), "--server", server.url, status=1) == document


def test_a_submission_that_waits(judge, daemons, course):
    daemon = daemons("--workers", "0", problems=course)
    judge.write("a.c", RIGHT)
    id = judge("submit", "sum", "a.c", "--no-wait", "--server", daemon.url, status=0).stdout.strip()
    shown = judge("status", id, "--server", daemon.url, status=0).stdout
    assert shown == f"submission {id} is queued: {daemon.job(id)['waiting_reason']}\n"
    daemons("--worker", data=daemon.data)
    assert "Accepted" in judge("status", id, "--wait", "--server", daemon.url, status=0).stdout


def test_tokens(judge, daemons, course):
    daemon = daemons(problems=course)
    token = daemon.user("kim").token
    submit = ["submit", "sum", judge.write("a.c", RIGHT), "--server", daemon.url]
    assert "JUDGE_TOKEN" in judge(*submit, status=2).stderr
    assert "revoked" in judge(*submit, "--token", "judge_0", status=2).stderr
    assert "character" in judge(*submit, "--token", "a\r\nX-Other: b", status=2).stderr
    judge(*submit, "--token", token, status=0)
    judge(*submit, env={"JUDGE_TOKEN": f" {token}\r"}, status=0)


@pytest.mark.parametrize("args, message", [
    (["submit", "sun", "a.c"], 'did you mean "sum"'),
    (["submit", "sum", "missing.c"], "missing.c"),
    (["submit", "sum", "empty"], "empty"),
    (["submit", "sum", "a.c", "--lang", "cobol"], "cobol"),
    (["status", "99999"], "no submission 99999"),
    (["status", "../me"], "not a submission's id"),
], ids=str)
def test_bad_input(judge, server, args, message):
    judge.write("a.c", RIGHT)
    (judge.cwd / "empty").mkdir()
    assert message in judge(*args, "--server", server.url, status=2).stderr


def test_no_server(judge):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        assert url in judge("status", "1", "--server", url, status=3).stderr


def test_a_retry_keeps_its_key_and_waits_as_asked(judge):
    judge.write("a.c", RIGHT)
    with scripted(None, (503, {"Retry-After": "1"}, '{"error": "full"}'), (502, {}, "<html>"),
                  (202, {}, '{"id": 7}')) as (url, seen):
        done = judge("submit", "sum", "a.c", "--no-wait", "--server", url, status=0)
        judge("submit", "sum", "a.c", "--no-wait", "--server", url, status=0)
    assert done.stdout == "7\n" and "full; trying again" in done.stderr
    keys = [headers["Idempotency-Key"] for _, headers in seen]
    assert keys[:4] == [keys[0]] * 4 and keys[4] != keys[0]
    assert seen[2][0] - seen[1][0] >= 1


@pytest.mark.parametrize("reply, status, message", [
    ((429, {"Retry-After": "3600"}, '{"error": "later"}'), 3, "later"),
    ((500, {}, json.dumps({"error": "\x1b[2J"})), 3, "\\x1b[2J"),
    ((301, {"Location": "/moved"}, ""), 2, "redirects"),
    ((200, {}, "<html>"), 2, "not as judged does"),
    ((200, {}, "{}"), 3, "not a submission"),
])
def test_what_is_not_tried_again(judge, reply, status, message):
    with scripted(reply) as (url, seen):
        assert message in judge("status", "1", "--server", url, status=status).stderr
    assert len(seen) == 1


def test_this_machine_is_not_reached_through_a_proxy(judge, server):
    with scripted((502, {}, "")) as (proxy, seen):
        judge("status", "99999", "--server", server.url, status=2,
              env={"http_proxy": proxy, "no_proxy": ""})
    assert seen == []


def test_it_outlives_a_restart_of_the_server(judge, daemons, course):
    daemon = daemons(problems=course)
    judge.write("a.c", pausing(2))
    with ThreadPoolExecutor(1) as pool:
        client = pool.submit(judge, "submit", "sum", "a.c", "--server", daemon.url, status=0)
        jobs = eventually(lambda: daemon.get("/api/v1/submissions").json["submissions"])
        next(name for name, _ in daemon.events(jobs[0]["id"]) if name == "test")
        daemon.kill()
        daemon.start()
        assert "Accepted" in client.result().stdout
    assert len(daemon.get("/api/v1/submissions").json["submissions"]) == 1
