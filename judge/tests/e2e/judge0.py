"""A client of Judge0's API, and a listener for its callbacks."""

import base64
import contextlib
import http.client
import http.server
import json
import queue
import ssl
import subprocess
import threading

from classroom import zip_of
from server import PATIENCE, Client, Reply

C, CPP, JAVA, PYTHON, TEXT, EXECUTABLE, MULTI_FILE = 50, 54, 62, 71, 43, 44, 89
HELLO = {"source_code": "print('hello')", "language_id": PYTHON}
SERVE = ("--judge0", "127.0.0.1:0", "--languages", "c,python,script,binary")


def encoded(content):
    return base64.b64encode(content if isinstance(content, bytes) else content.encode()).decode()


def archive(files):
    return encoded(zip_of(files))


def store_args(request, store):
    return ["--db", request.getfixturevalue(store).new_database()] if store == "postgres" else []


class Judge0(Client):
    def __init__(self, daemon, token=None):
        super().__init__(daemon.judge0_url)
        self.headers = {"X-Auth-Token": token} if token else {}

    def request(self, method, path, body=None, headers=None, status=None):
        with self.open(method, path, body, {**self.headers, **(headers or {})}) as response:
            reply = Reply(response)
        assert status in (None, reply.status), f"{reply.status}: {reply.text[:2000]}"
        return reply

    def send(self, path, body):
        """Posts in chunks without reading the reply, and gives the connection for a `with`."""
        connection = http.client.HTTPConnection(*self.address, timeout=PATIENCE)
        connection.request("POST", path, [json.dumps(body).encode()], self.headers)
        return contextlib.closing(connection)

    def create(self, **fields):
        """Returns the token."""
        return self.post("/submissions", {**HELLO, **fields}, status=201).json["token"]

    def run(self, source, language=PYTHON, query="", **fields):
        """Returns every field of the finished submission."""
        body = {"source_code": source, "language_id": language, **fields}
        return self.post(f"/submissions?wait=true&fields=*{query}", body, status=201).json

    def refusal(self, **fields):
        return self.post("/submissions", {**HELLO, **fields}, status=422).json

    def status_id(self, token):
        return self.get(f"/submissions/{token}", status=200).json["status"]["id"]


def self_signed(path, name):
    """Writes a certificate for that name, such as IP:127.0.0.1, with its key beside it."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={path.stem}", "-addext",
                    f"subjectAltName={name}", "-out", path, "-keyout", path.with_suffix(".key")],
                   check=True, capture_output=True)
    return path


@contextlib.contextmanager
def listening(*replies, certificate=None):
    """A server on loopback that keeps what it is sent. Each reply is a status with its headers, or
    an event to wait for. Once they are used up, it replies 200. A GET gives an empty page.
    With a certificate, it speaks HTTPS."""
    received, left = queue.Queue(), list(replies)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<!doctype html><title>A page</title>")

        def do_PUT(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reply = left.pop(0) if left else (200, {})
            received.put((self.path, json.loads(body)))
            if isinstance(reply, threading.Event):
                reply.wait(PATIENCE)
                return
            self.send_response(reply[0])
            for name, value in {**reply[1], "Content-Length": "0"}.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *args):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.host = received, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
