"""The daemon: its cost at rest, its latency, and how it bears many clients and a long history."""

import base64
import contextlib
import http.client
import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchlib import CORES, JUDGE, JUDGED, ROOT, Bench, main

SUBMISSIONS = "/api/v1/submissions"
ADDER = """\
#include <stdio.h>
#include <time.h>
int main(void) {
    int a, b;
    while (clock() < SPIN_MS * 1000L) {}
    return scanf("%d %d", &a, &b) != 2 || printf("%d\\n", a + b) < 0;
}
"""


class Client:
    """One connection, kept open."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=600)

    def call(self, path: str, body: str | None = None) -> Any:
        self.connection.request("POST" if body else "GET", path, body and body.encode())
        response = self.connection.getresponse()
        if response.status >= 300:
            sys.exit(f"{path}: {response.status} {response.read()!r}")
        return json.load(response)

    def submit(self, body: str) -> int:
        return int(self.call(SUBMISSIONS, body)["id"])

    def grade(self, body: str) -> None:
        job = self.call(f"{SUBMISSIONS}/{self.submit(body)}?wait=300")
        if job["verdict"] != "AC":
            sys.exit(f"not accepted: {job}")


class Daemon:
    def __init__(self, pid: int, address: str) -> None:
        self.proc = Path(f"/proc/{pid}")
        self.address = address

    def resident_mib(self) -> float:
        return int((self.proc / "statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    def descriptors(self) -> int:
        return len(os.listdir(self.proc / "fd"))

    def cpu_ms(self) -> float:
        return sum(int(path.read_text().split()[0])
                   for path in self.proc.glob("task/*/schedstat")) / 1e6

    def rest(self) -> None:
        """Waits until its worker processes have left."""
        while any(path.read_text() for path in self.proc.glob("task/*/children")):
            time.sleep(0.2)
        time.sleep(0.5)


@contextlib.contextmanager
def serving(bench: Bench, *args: str | Path) -> Iterator[Daemon]:
    """With --judge0, the daemon's address is that of Judge0's API."""
    command: list[str | Path] = [JUDGED, "--listen", "127.0.0.1:0", "--drain", "1ms", *args]
    with subprocess.Popen(command, env=bench.env, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            _, _, address = process.stdout.readline().partition("http://")
            if not address:
                sys.exit("judged did not start")
            if "--judge0" in args:
                _, _, address = process.stdout.readline().partition("http://")
            yield Daemon(process.pid, address.strip())
        finally:
            process.terminate()


def sum_problem(bench: Bench) -> Path:
    return bench.write("sum/problem.yaml", "tests:\n  - {input: 1 2, answer: 3}\n").parent


def adder(spin_ms: int = 0) -> str:
    source = ADDER.replace("SPIN_MS", str(spin_ms))
    return json.dumps({"problem": "sum", "filename": "a.c", "source": source})


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def medians(turns: list[list[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*turns)]


def idle(bench: Bench) -> None:
    with serving(bench) as daemon:
        source = ROOT / "problems/hide-and-seek-3/submissions/accepted/bfs.c"
        with contextlib.closing((client := Client(daemon.address)).connection):
            client.grade(json.dumps({"problem": "hide-and-seek-3", "filename": source.name,
                                     "source": source.read_text()}))
        daemon.rest()
        seconds, before = bench.size(10, 2), daemon.cpu_ms()
        time.sleep(seconds)
        bench.report("resident memory at rest", daemon.resident_mib(), "MiB", at_most=30)
        bench.report(f"CPU time in {seconds} s at rest", daemon.cpu_ms() - before, "ms", at_most=0)


def verdict(bench: Bench) -> None:
    source = ROOT / "problems/hide-and-seek-3/submissions/accepted/bfs.c"
    bench.run(["cc", "-O2", source, "-o", "a.out"])
    body = json.dumps({"problem": "hide-and-seek-3", "filename": "a.out", "source_base64":
                       base64.b64encode((bench.dir / "a.out").read_bytes()).decode()})
    with serving(bench) as daemon:
        client = Client(daemon.address)
        client.grade(body)
        commands: list[list[str | Path]] = [
            [JUDGE, "run", "hide-and-seek-3", "a.out", "-j", "1"],
            [JUDGE, "run", "hide-and-seek-3", "a.out"],
            [JUDGE, "submit", "hide-and-seek-3", "a.out", "--server", daemon.address]]
        turns = [[*(bench.run(command).seconds * 1000 for command in commands),
                  milliseconds(lambda: client.grade(body))] for _ in range(bench.size(41, 7))]
        one_core, all_cores, submit, over_http = medians(turns)
        daemon.rest()
        cold = milliseconds(lambda: client.grade(body))
    bench.report("submit to verdict, more than judge run -j 1", over_http - one_core, "ms",
                 at_most=20, detail=f"{over_http:.0f} ms against {one_core:.0f} ms")
    bench.report("the same, more than judge run on all cores", over_http - all_cores, "ms",
                 at_most=20)
    bench.report("judge submit, more than judge run -j 1", submit - one_core, "ms")
    bench.report("the first after a rest, more than judge run -j 1", cold - one_core, "ms")


def status_reads(bench: Bench) -> None:
    with serving(bench, "--problems", sum_problem(bench)) as daemon:
        client = Client(daemon.address)
        client.grade(adder(900))
        ids = [client.submit(adder(900)) for _ in range(40 * CORES)]
        times = []
        for n in range(bench.size(3000, 300)):
            times.append(milliseconds(lambda: client.call(f"{SUBMISSIONS}/{ids[n % len(ids)]}")))
            time.sleep(0.002)
        if client.call(f"{SUBMISSIONS}/{ids[-1]}")["status"] != "queued":
            sys.exit("the workers ran out of work")
    bench.report("status read with all workers busy, p99", statistics.quantiles(times, n=100)[98],
                 "ms", at_most=20, detail=f"median {statistics.median(times):.2f} ms")


def crowd(bench: Bench) -> None:
    clients, rounds, each = 200, 5, bench.size(5, 1)
    with serving(bench, "--problems", sum_problem(bench)) as daemon:
        def visit(_: int) -> None:
            with contextlib.closing((client := Client(daemon.address)).connection):
                for _ in range(each):
                    client.grade(adder())

        memory, descriptors, total_ms = [], [], 0.0
        with ThreadPoolExecutor(clients) as pool:
            for _ in range(rounds):
                total_ms += milliseconds(lambda: list(pool.map(visit, range(clients))))
                time.sleep(0.2)
                memory.append(daemon.resident_mib())
                descriptors.append(daemon.descriptors())
    count = clients * rounds * each
    bench.report(f"{clients} clients, {count:,} graded submissions", count / total_ms * 1000, "/s")
    bench.report("memory at the end, against after the first fifth", memory[-1] / memory[0], "x",
                 at_most=1.25, detail=" ".join(f"{mib:.1f}" for mib in memory) + " MiB")
    bench.report("descriptors gained since then", descriptors[-1] - descriptors[0], at_most=0,
                 detail=" ".join(map(str, descriptors)))


def fill(daemon: Daemon, count: int, clients: int = 8) -> None:
    def submit_share(_: int) -> None:
        body = adder()
        with contextlib.closing((client := Client(daemon.address)).connection):
            for _ in range(count // clients):
                client.submit(body)

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(submit_share, range(clients)))


def history(bench: Bench) -> None:
    sizes = [1000, bench.size(100_000, 5000)]
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(serving(
            bench, "--problems", sum_problem(bench), "--data", bench.dir / str(size),
            "--workers", "0", "--max-queue", str(size))) for size in sizes]
        for daemon, size in zip(daemons, sizes):
            fill(daemon, size)
        clients = [Client(daemon.address) for daemon in daemons]
        for label, query in [("newest page", ""), ("oldest page of a problem",
                                                   "?problem=sum&user=&before=60")]:
            turns = [[milliseconds(lambda: client.call(SUBMISSIONS + query)) for client in clients]
                     for _ in range(300)]
            few, many = medians(turns)
            bench.report(f"{label}, {sizes[1]:,} against {sizes[0]:,}", many / few, "x",
                         at_most=1.2, detail=f"{many:.2f} ms against {few:.2f} ms")


def judge0_language(bench: Bench, address: str, label: str, language_id: int, filename: str,
                    source: Callable[[], str]) -> None:
    def wait_for_one(client: Client) -> None:
        done = client.call("/submissions?wait=true", json.dumps({
            "source_code": source(), "language_id": language_id, "stdin": "1 2",
            "expected_output": "3"}))
        if done["status"]["description"] != "Accepted":
            sys.exit(f"not accepted: {done}")

    def by_command() -> float:
        program = bench.write(filename, source())
        return bench.run([JUDGE, "run", program, "--input", "input"]).seconds * 1000

    def visit(_: int) -> None:
        with contextlib.closing((client := Client(address)).connection):
            for _ in range(each):
                wait_for_one(client)

    clients, each = 4 * CORES, bench.size(50, 3)
    with ThreadPoolExecutor(clients) as pool:
        _, total_ms = (milliseconds(lambda: list(pool.map(visit, range(clients))))
                       for _ in range(2))
    bench.report(f"{label}: waited submissions", clients * each / total_ms * 1000, "/s")
    with contextlib.closing((client := Client(address)).connection):
        ours, command = medians([[milliseconds(lambda: wait_for_one(client)), by_command()]
                                 for _ in range(bench.size(41, 5))])
    bench.report(f"{label}: latency against judge run", ours / command, "x",
                 detail=f"{ours:.1f} ms against {command:.1f} ms")


def judge0(bench: Bench) -> None:
    numbers = itertools.count()
    bench.write("input", "1 2")
    with serving(bench, "--judge0", "127.0.0.1:0") as daemon:
        for name, language_id, filename, source, comment in [
                ("C", 50, "main.c", ADDER.replace("SPIN_MS", "0"), "//"),
                ("Python", 71, "script.py", "print(sum(map(int, input().split())))\n", "#")]:
            judge0_language(bench, daemon.address, f"{name}, new sources", language_id, filename,
                            lambda: f"{source}{comment} {next(numbers)}\n")
            judge0_language(bench, daemon.address, f"{name}, one source", language_id, filename,
                            lambda: source)


if __name__ == "__main__":
    main(idle, verdict, status_reads, crowd, history, judge0)
