"""A PostgreSQL cluster for tests and benchmarks, reached only through a private socket.

As a program, it prints the URL of a new cluster and keeps it until the given process ends:

    private_postgres.py PID
"""

import glob
import itertools
import os
import pwd
import secrets
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Self

USER = "judge"


def program(name: str) -> str:
    installed = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"),
                       key=lambda path: float(Path(path).parts[-3]))
    found = installed[-1] if installed else shutil.which(name)
    if not found:
        raise FileNotFoundError(f"{name} is not installed: run scripts/install-deps")
    return found


def memory_folder() -> str | None:
    """Where thousands of small files are quick to make and remove, if there is room."""
    roomy = os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2 << 30
    return "/dev/shm" if roomy else None


class Cluster:
    """Use it in a `with`, on the main thread: the kernel ends the server with that thread."""

    def __init__(self, durable: bool = False) -> None:
        self.durable = durable  # syncing matters only to a benchmark or a power cut
        self.password = "pw" + secrets.token_hex(12)
        self.dir = Path(tempfile.mkdtemp(prefix="judge-postgres-",
                                         dir=None if durable else memory_folder()))
        self.server: subprocess.Popen[bytes] | None = None
        self.numbers = itertools.count(1)
        self.as_owner = ["setpriv", "--pdeathsig", "QUIT"]
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.dir, nobody.pw_uid, nobody.pw_gid)
            self.as_owner += [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}",
                              "--clear-groups"]

    def __enter__(self) -> Self:
        try:
            password_file = self.dir / "password"
            password_file.write_text(self.password)
            password_file.chmod(0o644)
            subprocess.run([*self.as_owner, program("initdb"), "-D", "data", "-U", USER,
                            "--auth=scram-sha-256", f"--pwfile={password_file}", "--no-sync",
                            "--encoding=UTF8", "--no-locale"],
                           cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(crash=True)
        shutil.rmtree(self.dir)

    def start(self) -> None:
        with open(self.dir / "log", "ab") as log:
            self.server = subprocess.Popen(
                [*self.as_owner, program("postgres"), "-D", "data", "-k", self.dir, "-p", "5432",
                 "-c", "listen_addresses=", "-c", "max_connections=200",
                 "-c", f"fsync={self.durable}"],
                cwd=self.dir, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while subprocess.run([program("pg_isready"), "-q", "-d", self.url()]).returncode:
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("PostgreSQL did not start:\n" + (self.dir / "log").read_text())
            time.sleep(0.05)

    def stop(self, crash: bool = False) -> None:
        """After a crash the next start recovers from the log, and unsynced commits may be gone."""
        if self.server:
            self.server.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.server.wait()
            self.server = None

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{USER}:{self.password}@/{database}?host={self.dir}&port=5432"

    def new_database(self) -> str:
        """Gives its URL."""
        name = f"store{next(self.numbers)}"
        query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)


def query(url: str, sql: str) -> list[list[str]]:
    done = subprocess.run([program("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", "-F", "\t", url],
                          input=sql, stdout=subprocess.PIPE, check=True, encoding="utf-8")
    return [line.split("\t") for line in done.stdout.splitlines()]


def main() -> None:
    owner = os.pidfd_open(int(sys.argv[1]))
    with Cluster() as cluster:
        print(cluster.url(), flush=True)
        select.select([owner], [], [])


if __name__ == "__main__":
    main()
