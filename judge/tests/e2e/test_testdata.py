"""The bundled tests are what their generator makes, and the solvers behave as programs."""

import subprocess
import sys

import pytest

from harness import BUILD, ROOT

SOLVERS = BUILD / "libexec" / "solvers"
BUNDLED = ["shark", "hide-and-seek-3", "ricochet"]


def generate(out, solvers):
    command = [sys.executable, ROOT / "scripts" / "generate-testdata"]
    return subprocess.run([*command, "--out", out, "--solvers", solvers],
                          capture_output=True, text=True)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def solve(problem, data):
    return subprocess.run([SOLVERS / problem], input=data, capture_output=True)


@pytest.fixture(scope="module")
def regenerated(tmp_path_factory):
    out = tmp_path_factory.mktemp("testdata")
    done = generate(out, SOLVERS)
    assert done.returncode == 0, done.stderr
    return out


@pytest.mark.parametrize("problem", BUNDLED)
def test_regenerating_changes_nothing(regenerated, problem):
    fresh, stored = contents(regenerated / problem), contents(ROOT / "testdata" / problem)
    assert sorted(fresh) == sorted(stored)
    assert [name for name in fresh if fresh[name] != stored[name]] == []


@pytest.mark.parametrize("problem", BUNDLED)
def test_there_are_thirty_secret_tests_and_no_repeats(problem):
    folder = ROOT / "testdata" / problem
    inputs = [path.read_bytes() for path in folder.glob("*/*.in")]
    assert len(list(folder.glob("secret/*.in"))) >= 30
    assert len(set(inputs)) == len(inputs)


def test_the_generator_asks_for_make_when_solvers_are_missing(tmp_path):
    done = generate(tmp_path, tmp_path / "unbuilt")
    assert done.returncode != 0
    assert "run `make` first" in done.stderr
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("problem", BUNDLED)
def test_a_solver_reads_a_file_saved_on_windows(problem):
    sample = ROOT / "testdata" / problem / "sample" / "1.in"
    done = solve(problem, b"\xef\xbb\xbf" + sample.read_bytes().replace(b"\n", b" \r\n"))
    assert (done.returncode, done.stdout) == (0, sample.with_suffix(".ans").read_bytes())


@pytest.mark.parametrize("problem", BUNDLED)
def test_a_solver_gives_no_answer_to_invalid_input(problem):
    done = solve(problem, b"five\n")
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"invalid input: line 1: ")
