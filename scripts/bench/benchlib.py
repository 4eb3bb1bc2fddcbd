"""What the benchmark programs share. A program is a few functions and a call to main():

    def startup(bench: Bench) -> None:
        ours, theirs = bench.race([JUDGE, "list"], ["true"])
        bench.report("start-up, against true", ours.seconds / theirs.seconds, "x", at_most=5)

    if __name__ == "__main__":
        main(startup)

A missed target is printed, and fails nothing. A command that fails does.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JUDGE_BUILD", ROOT / "build")).resolve()
JUDGE = BUILD / "judge"
JUDGED = BUILD / "judged"
CORES = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    seconds: float
    output: Path  # what it printed on stdout


class Bench:
    """One row's empty folder, and an environment with a cache and settings of its own."""

    def __init__(self, folder: Path, quick: bool) -> None:
        self.dir = folder
        self.quick = quick
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith("JUDGE_")},
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
        }

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, command: Command, status: int | None = 0,
            env: Mapping[str, str] | None = None) -> Run:
        """Times a command in the row's folder. Any exit status but the given one is an error."""
        descriptor, output = tempfile.mkstemp(dir=self.dir, prefix="stdout-")
        with open(descriptor, "wb") as stdout:
            start = time.perf_counter()
            done = subprocess.run(command, cwd=self.dir, env={**self.env, **(env or {})},
                                  stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE)
            seconds = time.perf_counter() - start
        if status not in (None, done.returncode):
            said = Path(output).read_bytes()[-2000:] + done.stderr[-2000:]
            sys.exit(f"{shlex.join(map(str, command))}: exit status {done.returncode}\n"
                     + said.decode(errors="replace"))
        return Run(seconds, Path(output))

    def race(self, *commands: Command, rounds: int = 5) -> list[Run]:
        """Each command's median run. They take turns, so that noise falls on all alike."""
        turns = [[self.run(command) for command in commands] for _ in range(self.size(rounds, 1))]
        return [Run(statistics.median(run.seconds for run in runs), runs[-1].output)
                for runs in zip(*turns)]

    def report(self, label: str, value: float, unit: str = "", *, at_most: float | None = None,
               at_least: float | None = None, detail: str = "") -> None:
        """Prints one figure, with its target if it has one."""
        target = ""
        if at_most is not None:
            target = f"<= {at_most:g} {'met' if value <= at_most else 'MISSED'}"
        elif at_least is not None:
            target = f">= {at_least:g} {'met' if value >= at_least else 'MISSED'}"
        figure = f"{value:,.{0 if value >= 100 or isinstance(value, int) else 2}f}"
        print(f"  {label:<52}{figure:>8} {unit:<4}{target:<15}{detail}".rstrip(), flush=True)

    def skip(self, label: str, reason: str) -> None:
        print(f"  {label:<52}not measured: {reason}", flush=True)


def main(*rows: Callable[[Bench], None]) -> None:
    """Runs the rows that the command line names, or all."""
    by_name = {row.__name__.replace("_", "-"): row for row in rows}
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(by_name))
    parser.add_argument("--quick", action="store_true", help="run small versions")
    args = parser.parse_args()
    for name in args.rows:
        if name not in by_name:
            parser.error(f"no row {name}; there are: {', '.join(by_name)}")
    for name in args.rows or by_name:
        size = ", quick" if args.quick else ""
        print(f"{Path(sys.argv[0]).stem}:{name} ({CORES} cores{size})", flush=True)
        with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
            by_name[name](Bench(Path(folder), args.quick))
