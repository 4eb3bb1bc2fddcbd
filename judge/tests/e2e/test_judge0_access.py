"""Who may use Judge0's API, and where its callbacks may go."""

import contextlib
import json
import socket
import subprocess
import threading
from urllib.parse import urlencode

import pytest

from cluster import postgres  # noqa: F401
from harness import write
from judge0 import HELLO, SERVE, Judge0, encoded, listening, self_signed, store_args
from server import PATIENCE, eventually, with_mount

extended = pytest.mark.extended
ORIGIN = "https://ide.example"


def test_only_listed_origins_and_local_names_reach_an_open_server(daemons):
    api = Judge0(daemons(*SERVE, "--workers", "0", "--judge0-origin", ORIGIN))
    form = urlencode(HELLO).encode()
    for headers in [{"Origin": "https://other.example"}, {"Origin": "null"},
                    {"Origin": ORIGIN + ".other.example"}, {"Origin": api.url},
                    {"Host": "rebound.example"}, {"X-Forwarded-For": "192.0.2.1"}]:
        for reply in (api.post("/submissions", form, headers=headers, status=403),
                      api.get("/submissions", headers=headers, status=403)):
            assert "Access-Control-Allow-Origin" not in reply.headers
    api.request("OPTIONS", "/submissions", headers={"Origin": "https://other.example"}, status=403)
    assert api.get("/submissions").json["submissions"] == []

    asked = api.request("OPTIONS", "/submissions/", status=204, headers={
        "Origin": ORIGIN, "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type,x-rapidapi-key"})
    assert asked.headers["Access-Control-Allow-Headers"] == "content-type,x-rapidapi-key"
    for reply in (asked, api.post("/submissions", HELLO, headers={"Origin": ORIGIN}, status=201),
                  api.post("/submissions", {}, headers={"Origin": ORIGIN}, status=422)):
        assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN


@extended
def test_a_browser_runs_code_only_from_a_listed_page(daemons, driver):
    def send(**options):
        return driver.execute_async_script(
            "fetch(arguments[0], arguments[1]).then(reply => reply.json())"
            ".then(done => done.stdout, () => 'failed').then(arguments[2])",
            api.url + "/submissions?wait=true",
            {"method": "POST", "body": json.dumps(HELLO), **options})

    asks_first = {"Content-Type": "application/json", "X-RapidAPI-Key": "any"}
    with listening() as listed, listening() as other:
        api = Judge0(daemons(*SERVE, "--judge0-origin", f"http://{listed.host}"))
        driver.get(f"http://{other.host}/")
        assert {send(), send(headers=asks_first),
                send(mode="no-cors", referrerPolicy="no-referrer")} == {"failed"}
        assert api.get("/submissions").json["submissions"] == []
        driver.get(f"http://{listed.host}/")
        assert send() == send(headers=asks_first) == "hello\n"


def test_a_user_reaches_only_their_own_submissions(daemons):
    daemon = daemons(*SERVE, "--judge0-queue", "3", "--user-rate", "2")
    ann, root = daemon.user("ann"), daemon.user("root", "--admin")
    mine, admins = Judge0(daemon, ann.token), Judge0(daemon, root.token)
    graded = ann.submit("shark", "a.py", "print(0)")
    ann.wait(graded)
    for stranger in Judge0(daemon), Judge0(daemon, "wrong"):
        stranger.post("/submissions", HELLO, status=401)
        stranger.get("/languages", status=401)
    Judge0(daemon).post(f"/authenticate?X-Auth-Token={ann.token}", status=200)

    tokens = [mine.run("pass")["token"] for _ in range(4)]
    mine.post("/submissions/batch", {"submissions": [HELLO] * 4}, status=503)
    assert mine.get("/config_info").json["max_queue_size"] == 3
    for second in {}, {"X-Auth-User": "wrong"}, {"X-Auth-User": ann.token}:
        mine.get("/submissions", headers=second, status=403)
        mine.request("DELETE", f"/submissions/{tokens[0]}", headers=second, status=403)
        mine.post("/authorize", headers=second, status=403)
    mine.post(f"/authorize?X-Auth-User={root.token}", status=200)
    Judge0(daemon).get("/submissions", headers={"X-Auth-User": root.token}, status=401)
    mine.headers["X-Auth-User"] = root.token
    mine.request("DELETE", f"/submissions/{tokens.pop()}", status=200)
    assert [row["token"] for row in mine.get("/submissions").json["submissions"]] == tokens[::-1]
    assert admins.get("/submissions").json["submissions"] == []
    assert admins.get("/statistics").json["submissions"]["total"] == 0
    assert admins.get(f"/submissions/batch?tokens={tokens[0]}").json == {"submissions": [None]}
    for method in "GET", "DELETE":
        admins.request(method, f"/submissions/{tokens[0]}", status=404)
        mine.request(method, f"/submissions/{graded}", status=404)
    daemon.as_user(tokens[0]).get(f"/api/v1/submissions/{graded}", status=401)
    daemon.admin("revoke", "ann")
    mine.get(f"/submissions/{tokens[0]}", status=401)
    assert not any(secret in daemon.log for secret in (ann.token, root.token, *tokens))


@extended
def test_the_admin_says_who_may_run_and_how_much(daemons):
    daemon = daemons(*SERVE, "--workers", "0", "--runs-without-problem", "admins",
                     "--max-run-time", "2500ms", "--max-run-memory", "2GiB")
    ann, root = (Judge0(daemon, daemon.user(*who).token) for who in [["ann"], ["root", "--admin"]])
    assert "--runs-without-problem" in ann.post("/submissions", HELLO, status=403).json["error"]
    ann.post("/submissions/batch", {"submissions": [HELLO]}, status=403)
    token = root.create(memory_limit=2 << 20)
    assert root.get(f"/submissions/{token}?fields=cpu_time_limit,wall_time_limit").json == {
        "cpu_time_limit": "2.5", "wall_time_limit": "7.5"}
    assert root.refusal(cpu_time_limit=3) == {
        "cpu_time_limit": ["must be less than or equal to 2.5"]}
    assert root.get("/config_info").json["max_memory_limit"] == 2 << 20


@extended
def test_one_user_may_wait_for_many_chunked_submissions(daemons):
    daemon = daemons(*SERVE, "--workers", "0")
    api = Judge0(daemon, daemon.user("site").token)
    with contextlib.ExitStack() as stack:
        for _ in range(60):
            stack.enter_context(api.send("/submissions?wait=true", HELLO))
        eventually(lambda: api.get("/workers", status=200).json[0]["size"] == 60)


@extended
def test_a_session_is_no_token_and_any_origin_needs_one(daemons):
    daemon = daemons(*SERVE, "--workers", "0", "--judge0-origin", "*", start=False)
    token = daemon.admin("token", "ann").stdout.strip()
    api = Judge0(daemon.start())
    cookies = daemon.post("/api/v1/sign-in", {"token": token}).headers.get_all("Set-Cookie")
    session = {"Cookie": "; ".join(cookie.split(";")[0] for cookie in cookies), "Judge-User": "ann"}
    daemon.get("/api/v1/me", headers=session, status=200)
    api.post("/submissions", HELLO, headers=session, status=401)
    api.request("OPTIONS", "/submissions", headers={"Origin": ORIGIN}, status=204)
    reply = api.post("/submissions", HELLO, headers={"Origin": ORIGIN, "X-Auth-Token": token},
                     status=201)
    assert reply.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("args, said", [
    (["--judge0", "0.0.0.0:0"], "needs users"),
    (["--judge0", "0", "--judge0-origin", "*"], "needs users"),
    (["--judge0", "0", "--judge0-origin", ORIGIN + "/"], "final slash"),
    (["--judge0", "0", "--judge0-origin", "null"], "expected an origin"),
    (["--judge0", "0", "--judge0-callback-host", "http://localhost"], "expected a host"),
    (["--judge0", "nowhere"], "--judge0: cannot listen"),
    (["--judge0-origin", ORIGIN], "needs --judge0"),
])
def test_a_wrong_or_unsafe_setting_stops_the_start(daemons, args, said):
    daemon = daemons(start=False)
    assert said in daemon.admin("--listen", "127.0.0.1:0", *args, status=2).stderr


@extended
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_callbacks_go_to_listed_hosts_only(daemons, request, store):
    where = store_args(request, store)
    with listening() as other, listening((200, {}), (307, {"Location": f"http://{other.host}/"}),
                                         (500, {})) as listed:
        proxy = {name: f"http://{other.host}" for name in ("http_proxy", "ALL_PROXY")}
        daemon = daemons(*SERVE, *where, "--judge0-callback-host", listed.host,
                         env={**proxy, "no_proxy": "", "NO_PROXY": ""})
        api = Judge0(daemon)
        for url in [f"http://{other.host}/", f"http://localhost:{listed.server_port}/",
                    f"http://{listed.host}@{other.host}/", f"http://{other.host}#@{listed.host}/",
                    f"http://{listed.host}\\@{other.host}/", f"http://{other.host}?@{listed.host}/",
                    f"http://{listed.host}%2f@{other.host}/", f"gopher://{listed.host}/",
                    f"ftp://{listed.host}/", listed.host, f"http://{listed.host}/\r\nA: b"]:
            assert list(api.refusal(callback_url=url)) == ["callback_url"], url

        token = api.create(callback_url=f"http://{listed.host}/done?n=1")
        path, sent = listed.received.get(timeout=PATIENCE)
        assert path == "/done?n=1" and sent["stdout"] == encoded("hello\n")
        assert sent == api.get(f"/submissions/{token}?base64_encoded=true").json

        api.create(callback_url=f"http://{listed.host}/moved")
        eventually(lambda: "status 307" in daemon.log)
        api.create(callback_url=f"http://{listed.host}/again")
        assert [listed.received.get(timeout=PATIENCE)[0] for _ in range(3)] == [
            "/moved", "/again", "/again"]
        daemon.stop()
        assert listed.received.empty() and other.received.empty()


@extended
def test_an_https_callback_needs_a_trusted_certificate_for_its_host(daemons, tmp_path):
    right, unknown = (self_signed(tmp_path / name, "IP:127.0.0.1") for name in ("a.pem", "b.pem"))
    misnamed = self_signed(tmp_path / "c.pem", "DNS:other.example")
    trusted = write(tmp_path / "trusted.pem", right.read_text() + misnamed.read_text())
    bundle = subprocess.check_output(["curl-config", "--ca"], text=True).strip()
    daemon = daemons(*SERVE, "--judge0-callback-host", "127.0.0.1",
                     prefix=with_mount("--bind", trusted, bundle))
    api = Judge0(daemon)
    with contextlib.ExitStack() as stack:
        good, *bad = listeners = [stack.enter_context(listening(certificate=certificate))
                                  for certificate in (right, unknown, misnamed)]
        token, *refused = [api.create(callback_url=f"https://{each.host}/") for each in listeners]
        sent = good.received.get(timeout=PATIENCE)[1]
        assert (sent["token"], sent["stdout"]) == (token, encoded("hello\n"))
        eventually(lambda: all(f"gave up the callback of {each}: SSL" in daemon.log
                               for each in refused))
        assert all(each.received.empty() for each in bad)


@extended
def test_a_silent_callback_delays_nothing_and_is_sent_again_after_a_restart(daemons):
    release = threading.Event()
    with listening(release) as listed, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        daemon = daemons(*SERVE, "--workers", "1", "--judge0-callback-host", "127.0.0.1")
        api = Judge0(daemon)
        token = api.create(callback_url=f"http://{listed.host}/")
        assert listed.received.get(timeout=PATIENCE)[1]["token"] == token
        assert api.run("pass")["status_id"] == 3
        daemon.stop()
        release.set()
        api = Judge0(daemon.start())
        assert listed.received.get(timeout=PATIENCE)[1]["token"] == token
        token = api.create(callback_url=f"http://127.0.0.1:{closed.getsockname()[1]}/")
        eventually(lambda: f"gave up the callback of {token}" in daemon.log)
