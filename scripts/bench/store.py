"""The store alone, with no HTTP and no grading: the queue's rate, and history as it grows."""

import os
import resource
import sys
import time
from pathlib import Path

from benchlib import BUILD, CORES, Bench, main

sys.path.append(str(Path(__file__).resolve().parents[1]))
from private_postgres import Cluster  # noqa: E402


def drive(bench: Bench, mode: str, location: str, *numbers: int) -> dict[str, float]:
    run = bench.run([BUILD / "store-bench", mode, location, *map(str, numbers)])
    return {name: float(value) for name, value in map(str.split, run.output.open())}


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def sync_ms(bench: Bench) -> float:
    with open(bench.write("synced", bytes(8192)), "r+b", buffering=0) as file:
        start = time.perf_counter()
        for _ in range(200):
            os.pwrite(file.fileno(), bytes(8192), 0)
            os.fdatasync(file.fileno())
        return (time.perf_counter() - start) / 200 * 1000


def postgres_queue(bench: Bench, daemons: int, total: int, reports: int = 0) -> None:
    with Cluster(durable=True) as cluster:
        url = cluster.new_database()
        cluster.stop()  # so that its processor time so far is counted now
        before = children_cpu_seconds()
        cluster.start()
        seconds = drive(bench, "queue", url, total, daemons, reports)["seconds"]
        clients = children_cpu_seconds() - before
        cluster.stop()
        server = children_cpu_seconds() - before - clients

    bench.report(f"PostgreSQL, 32 workers in {daemons} daemons", total / seconds, "/s")
    bench.report("  processor time of the database, per submission", server / total * 1000, "ms")
    bench.report("  of its clients", clients / total * 1000, "ms")
    bench.report(f"  share of the {CORES} cores in use", (server + clients) / seconds / CORES * 100,
                 "%")


def queue(bench: Bench) -> None:
    """16 submitters and 32 workers at once. Each submission is stored, claimed and finished."""
    bench.report("one sync of this disk", sync_ms(bench), "ms")
    postgres_queue(bench, 4, bench.size(10_000, 300))
    total = bench.size(2000, 100)
    seconds = drive(bench, "queue", str(bench.dir / "judge.db"), total, 1, 0)["seconds"]
    bench.report("SQLite, 32 workers in one daemon", total / seconds, "/s")


def queue_spread(bench: Bench) -> None:
    """The worst case: each worker is a daemon of its own, which hears of every submission."""
    postgres_queue(bench, 32, bench.size(3000, 100))


def queue_progress(bench: Bench) -> None:
    """Each job also writes what a second of grading does: 20 tests' progress, in 4 batches."""
    postgres_queue(bench, 4, bench.size(4000, 100), reports=4)


def history(bench: Bench) -> None:
    """The median time of each kind of read in a large store, against one of 1,000 submissions."""
    total = bench.size(100_000, 5_000)
    reads = {"newest": "newest page", "oldest": "oldest page", "user": "one user's page",
             "problem": "an untried problem's", "standings": "standings of 200",
             "first_standings": "first standings"}
    with Cluster() as cluster:
        stores = {"SQLite": [str(bench.dir / "small.db"), str(bench.dir / "large.db")],
                  "PostgreSQL": [cluster.new_database(), cluster.new_database()]}
        for backend, (small, large) in stores.items():
            few, many = drive(bench, "history", small, 1000), drive(bench, "history", large, total)
            for name, label in reads.items():
                bench.report(f"{backend}: {label}, at {total:,}", many[name] / few[name], "x",
                             at_most=None if name == "first_standings" else 2,
                             detail=f"{many[name] / 1000:.2f} ms")


if __name__ == "__main__":
    main(queue, queue_spread, queue_progress, history)
