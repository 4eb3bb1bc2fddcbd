"""The `daemons` fixture: starts judged on a free port and checks each reply against OpenAPI."""

import base64
import contextlib
import http.client
import json
import os
import select
import shlex
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import openapi
from harness import BUILD

PATIENCE = 120  # seconds; generous, for a loaded machine


def eventually(condition, timeout=PATIENCE):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.03)
    return value


def with_mount(*args):
    """A prefix for a daemon, which alone sees what `mount` does with these arguments."""
    unshare = ["unshare", "-m"] if os.geteuid() == 0 else ["unshare", "-Umc", "--keep-caps"]
    mount = shlex.join(["mount", *map(os.fspath, args)])
    return [*unshare, "sh", "-c", f'{mount} && exec setpriv --ambient-caps -all "$@"', "sh"]


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


def program(problem, filename, source, **fields):
    """The body of a submission, run or search."""
    if isinstance(source, bytes):
        fields["source_base64"] = base64.b64encode(source).decode()
    else:
        fields["source"] = source
    return {"problem": problem, "filename": filename, **fields}


class Client:
    """Talks to one daemon, as one user."""

    def __init__(self, url, token=None):
        self.url, self.token = url, token

    @property
    def address(self):
        parts = urlsplit(self.url)
        return parts.hostname.replace("0.0.0.0", "127.0.0.1"), parts.port

    def as_user(self, token):
        return Client(self.url, token)

    @contextlib.contextmanager
    def open(self, method, path, body=None, headers=None):
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if isinstance(body, dict):
            body = json.dumps(body).encode()
            sent["Content-Type"] = "application/json"
        connection = http.client.HTTPConnection(*self.address, timeout=PATIENCE + 10)
        with contextlib.closing(connection):
            connection.request(method, path, body, {**sent, **(headers or {})})
            with connection.getresponse() as response:
                yield response

    def request(self, method, path, body=None, headers=None, status=None):
        """Checks the status if one is given."""
        with self.open(method, path, body, headers) as response:
            reply = Reply(response)
        openapi.check_reply(method, path, reply)
        assert status in (None, reply.status), f"{reply.status}: {reply.text[:2000]}"
        return reply

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def submit(self, problem, filename, source, key=None, to="submissions", **fields):
        """Returns the id."""
        return self.post(f"/api/v1/{to}", program(problem, filename, source, **fields), status=202,
                         headers={"Idempotency-Key": key} if key else None).json["id"]

    def job(self, id, to="submissions"):
        return self.get(f"/api/v1/{to}/{id}", status=200).json

    def wait(self, id, to="submissions"):
        """Returns the job once it is done."""
        job = self.get(f"/api/v1/{to}/{id}?wait={PATIENCE}", status=200).json
        assert job["status"] == "done", job
        return job

    def result(self, problem, filename, source, to="submissions", **fields):
        return self.wait(self.submit(problem, filename, source, to=to, **fields), to)["result"]

    def events(self, id, to="submissions"):
        """Yields (name, data) as they come."""
        with self.open("GET", f"/api/v1/{to}/{id}/events") as response:
            assert response.status == 200, response.read()
            assert response.headers.get_content_type() == "text/event-stream"
            for line in response:
                field, _, value = line.decode().rstrip("\n").partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    openapi.check_event(name, json.loads(value))
                    yield name, json.loads(value)

    def metrics(self):
        lines = self.get("/metrics", status=200).text.splitlines()
        return {name: float(value) for name, value in
                (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}


class Daemon(Client):
    """One judged. With --worker among its arguments it has no URL."""

    def __init__(self, folder, args, data, env, prefix, build):
        super().__init__(None)
        self.folder, self.env, self.prefix = folder, env, [*map(os.fspath, prefix)]
        self.args = [*map(os.fspath, args)]
        self.data = Path(data or folder / "data")
        self.program = build / "judged"
        self.process = None

    @property
    def store_args(self):
        if "--db" in self.args:
            return ["--db", self.args[self.args.index("--db") + 1]]
        return [] if "JUDGE_DB" in self.env else ["--data", str(self.data)]

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def start(self):
        """Returns when it is ready. Started again, it has the same data and port."""
        address = urlsplit(self.url).netloc if self.url else "127.0.0.1:0"
        listen = [] if "--worker" in self.args else ["--listen", address]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                [*self.prefix, self.program, *listen, *self.store_args, *self.args],
                cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                stderr=log)
        with self.process.stdout as stdout:
            line = stdout.readline() if select.select([stdout], [], [], PATIENCE)[0] else b""
            if line and "--judge0" in self.args:
                self.judge0_url = stdout.readline().decode().split()[-1]
        assert line, f"judged did not start:\n{self.log[-4000:]}"
        if listen:
            self.url = line.decode().split()[-1]
        return self

    def signal(self, number):
        self.process.send_signal(number)

    def reload(self):
        before = self.log.count("reload")
        self.signal(signal.SIGHUP)
        eventually(lambda: self.log.count("reload") > before)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Drains, and checks that it ends well."""
        self.signal(signal.SIGTERM)
        assert self.process.wait(PATIENCE) == 0, self.log[-4000:]

    def admin(self, *args, status=0):
        """Runs a command of judged on the same store."""
        done = subprocess.run([self.program, *map(os.fspath, args), *self.store_args],
                              cwd=self.folder, env=self.env, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)
        assert done.returncode == status, f"exit {done.returncode}\n{done.stderr[-4000:]}"
        return done

    def user(self, name, *args):
        """Issues a token, and returns a client that has it."""
        return self.as_user(self.admin("token", name, *args).stdout.strip())

    def close(self):
        """Stops it without draining. A sanitizer's report fails the test."""
        if self.process is None:
            return
        if self.process.poll() is None:
            for number in signal.SIGCONT, signal.SIGTERM, signal.SIGINT:
                self.signal(number)
            try:
                self.process.wait(PATIENCE if not self.prefix else 10)
            except subprocess.TimeoutExpired:
                self.kill()
                assert self.prefix, f"judged did not stop:\n{self.log[-4000:]}"
        assert "Sanitizer" not in self.log and "runtime error:" not in self.log, self.log[-8000:]


@contextlib.contextmanager
def daemon_factory(tmp_path_factory, cache):
    """What `daemons` gives, for fixtures of a wider scope."""
    with contextlib.ExitStack() as stack:
        def make(*args, data=None, env=None, prefix=(), problems=None, build=BUILD, start=True,
                 diagnose=False):
            folder = tmp_path_factory.mktemp("judged")
            if problems:
                args += ("--problems", problems)
            if not diagnose:  # or a job would change after it is done, and have more processes
                args += ("--no-diagnosis",)
            full_env = {
                **{k: v for k, v in os.environ.items() if not k.startswith("JUDGE_")},
                "XDG_CACHE_HOME": str(cache),
                "XDG_CONFIG_HOME": str(folder / "config"),
                "XDG_DATA_HOME": str(folder / "share"),
                **{name: os.fspath(value) for name, value in (env or {}).items()},
            }
            daemon = Daemon(folder, args, data, full_env, prefix, build)
            stack.callback(daemon.close)
            return daemon.start() if start else daemon
        yield make


@pytest.fixture
def daemons(tmp_path_factory, shared_cache):
    """daemons(*args, data=, env=, prefix=, problems=, build=, start=, diagnose=) gives a Daemon."""
    with daemon_factory(tmp_path_factory, shared_cache) as make:
        yield make
