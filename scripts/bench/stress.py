"""How well and how fast `judge stress` finds counterexamples, with the stored tests left out."""

import json
import statistics
from pathlib import Path
from typing import Any

from benchlib import JUDGE, ROOT, Bench, main

PROBLEMS = ROOT / "problems"
DEQUE = PROBLEMS / "hide-and-seek-3/submissions/wrong_answer/deque_mark_on_push.cpp"
NOT_MISTAKES = {"accepted", "compile_error"}
SMALL_BOARD = 5


def search(bench: Bench, source: Path, *options: str) -> dict[str, Any]:
    problem = source.parents[2]
    run = bench.run([JUDGE, "stress", problem, source, "--no-stored", "--json", *options], None)
    result: dict[str, Any] = json.loads(run.output.read_text())
    return result


def examples(problem: Path, faulty: bool) -> list[Path]:
    sources = sorted(problem.glob("submissions/*/*"))
    if faulty:
        return [source for source in sources if source.parent.name not in NOT_MISTAKES]
    return [source for source in sources if source.parent.name == "accepted"]


def longest_side(result: dict[str, Any]) -> int:
    return max((max(len(grid["rows"]), len(grid["rows"][0])) for grid in result["grids"]),
               default=0)


def describe(result: dict[str, Any]) -> str:
    if not result["found"]:
        return f"{result['verdict'] or 'not found'} in {result['runs']} inputs"
    shape = result["input"].split("\n")[0]
    if result["grids"]:
        rows = result["grids"][0]["rows"]
        shape = f"{len(rows)} by {len(rows[0])}"
    return (f"{result['verdict']:<4}{shape:<14}input {result['runs']:<6}"
            f"{result['search_ms']:>6} ms to find {result['total_ms']:>6} ms in all"
            f"{'' if result['minimal'] else ', not minimal'}")


def deque(bench: Bench) -> None:
    results = [search(bench, DEQUE, "--seed", str(seed)) for seed in range(1, bench.size(11, 3))]
    bench.report("seeds on which the deque mistake gives `4 6`",
                 sum(result["input"] == "4 6\n" for result in results), at_least=len(results))
    bench.report("the slowest of them, after compiling",
                 max(result["total_ms"] for result in results), "ms", at_most=1000)


def mistakes(bench: Bench) -> None:
    for problem in sorted(PROBLEMS.iterdir()):
        sources = examples(problem, faulty=True)
        if bench.quick:
            sources = [source for source in sources if source.parent.name == "wrong_answer"][:2]
        results = [search(bench, source) for source in sources]
        found = [result for result in results if result["found"]]
        bench.report(f"{problem.name}: mistakes found and minimal",
                     sum(result["minimal"] for result in found), at_least=min(8, len(sources)),
                     detail=f"of {len(sources)}")
        if found and found[0]["grids"]:
            bench.report(f"{problem.name}: boards of {SMALL_BOARD} by {SMALL_BOARD} or less",
                         sum(longest_side(result) <= SMALL_BOARD for result in found),
                         detail=f"of {len(found)}")
        for source, result in zip(sources, results):
            print(f"    {source.name:<34}{describe(result)}", flush=True)


def correct(bench: Bench) -> None:
    sources = [source for problem in sorted(PROBLEMS.iterdir())
               for source in examples(problem, faulty=False)[:bench.size(100, 1)]]
    results = [search(bench, source, "--for", f"{bench.size(3, 1)}s") for source in sources]
    ran = [result for result in results if result["runs"] > 0]
    bench.report("correct programs accused", sum(result["found"] for result in ran), at_most=0,
                 detail=f"of {len(ran)}, in {sum(result['runs'] for result in ran):,} inputs")


def rate(bench: Bench) -> None:
    for name in ("ricochet/submissions/accepted/whole_program.c",
                 "hide-and-seek-3/submissions/accepted/bfs.c"):
        results = [search(bench, PROBLEMS / name, "--small", "--for", "2s", "-j", "2")
                   for _ in range(bench.size(3, 1))]
        bench.report(f"small inputs a second, -j 2, C: {name.split('/')[0]}",
                     statistics.median(1000 * r["runs"] / r["search_ms"] for r in results),
                     at_least=1000)


if __name__ == "__main__":
    main(deque, mistakes, correct, rate)
