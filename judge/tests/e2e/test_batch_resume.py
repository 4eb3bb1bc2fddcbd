"""A batch grades only what is left, or what changed."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from classroom import ADD, MULTIPLY, make_problems, signed, verdicts, write_all


@pytest.fixture
def cache(judge, tmp_path_factory):
    make_problems(judge.cwd)
    folder = tmp_path_factory.mktemp("own-cache")
    judge.env["XDG_CACHE_HOME"] = str(folder)
    return folder / "judge"


def graded_now(judge, *options, status=0, **settings):
    document = judge.json("batch", "./add", "class", *options, status=status, **settings)
    return [s["submitter"] for s in document["submissions"] if not s["cached"]]


def saved(cache):
    return list(cache.glob("results/*/data/result.json"))


def test_only_what_changed_is_graded(judge, cache):
    everyone = ["ann", "bo"]
    write_all(judge.cwd / "class", {"ann.sh": ADD, "bo.sh": MULTIPLY})
    first = judge.json("batch", "./add", "class", status=0)
    again = judge.json("batch", "./add", "class", status=0)
    assert again["submissions"] == [{**s, "cached": True} for s in first["submissions"]]

    judge.write("class/bo.sh", signed(ADD, "bo"))
    assert graded_now(judge) == ["bo"]
    assert graded_now(judge, "--fresh") == everyone
    assert graded_now(judge, "--time-limit", "3s") == everyone
    assert graded_now(judge, "--memory-limit", "99MiB") == everyone
    assert graded_now(judge, "--comparison", "exact") == everyone
    judge.write("add/tests/4.ans", "12\n")
    assert graded_now(judge) == everyone
    assert graded_now(judge) == []
    assert set(verdicts(judge.json("batch", "./add", "class")).values()) == {"WA"}


def test_a_changed_checker_regrades(judge, cache):
    judge.write("class/ann.sh", MULTIPLY)
    with open(judge.cwd / "add/problem.yaml", "a") as problem:
        problem.write("checker: {path: check.sh, convention: icpc}\n")
    for code, verdict in [(42, "AC"), (43, "WA")]:
        judge.write("add/check.sh", f"#!/bin/sh\nexit {code}\n")
        assert verdicts(judge.json("batch", "./add", "class")) == {("ann", "add"): verdict}


def test_a_changed_toolchain_regrades_its_language(judge, cache):
    write_all(judge.cwd / "class", {"ann.sh": ADD, "bo.c": "int main(void) { return 0; }"})
    assert graded_now(judge) == ["ann", "bo"]
    write_all(judge.cwd / judge.env["XDG_CONFIG_HOME"],
              {"judge/languages.yaml": "c: {set: {std: -std=c99}}\n"})
    assert graded_now(judge) == ["bo"]


def test_a_judge_error_is_tried_again(judge, cache):
    write_all(judge.cwd / "class", {"ann.sh": ADD, "bo.sh": "#!/usr/bin/no-such-shell\n"})
    assert graded_now(judge, status=3) == ["ann", "bo"]
    assert graded_now(judge, status=3) == ["bo"]
    assert "no-such-shell" in judge("batch", "./add", "class", status=3).stdout


def test_a_judge_error_behind_a_wrong_answer_is_tried_again(judge, cache):
    judge.write("class/ann.sh", ADD)
    judge.write("add/check.sh", '#!/bin/sh\nread a b <"$1"\n[ "$a" = 5 ] || exit 43\n')
    with open(judge.cwd / "add/problem.yaml", "a") as problem:
        problem.write("checker: {path: check.sh, convention: icpc}\n")
    table = judge("batch", "./add", "class", status=3).stdout
    assert "ann        JE" in table and "ann.sh: Judge error on 4" in table
    assert saved(cache) == []


def test_a_damaged_cache_is_graded_again(judge, cache):
    judge.write("class/ann.sh", ADD)
    graded_now(judge)
    for damage in [lambda text: text[:20], lambda text: b"?" * len(text)]:
        [result] = saved(cache)
        result.write_bytes(damage(result.read_bytes()))
        assert graded_now(judge) == ["ann"]
        assert graded_now(judge) == []


def test_identical_sources_are_graded_once(judge, cache):
    write_all(judge.cwd / "class", {"ann.sh": ADD, "bo.sh": ADD, "cy.sh": MULTIPLY})
    assert graded_now(judge) == ["ann", "bo", "cy"]
    assert len(saved(cache)) == 2


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL], ids=lambda s: s.name)
def test_resumes_after_an_interruption(judge, cache, interruption):
    count = 12
    write_all(judge.cwd / "class",
              {f"s{n}.sh": signed(ADD + "sleep 0.05\n", n) for n in range(count)})
    earlier = judge.write("out/grades.csv", "earlier")
    command = ["batch", "./add", "class", "--csv", earlier]
    with subprocess.Popen([judge.program, *command, "-j", "1"], cwd=judge.cwd, env=judge.env,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as batch:
        while len(saved(cache)) < 2 and batch.poll() is None:
            time.sleep(0.005)
        os.killpg(batch.pid, interruption)  # as a terminal does
        told = batch.communicate(timeout=120)[1].decode()
    assert batch.returncode == -interruption, told
    assert ("grades what is left" in told) == (interruption == signal.SIGINT)
    assert {file.name: file.read_text() for file in earlier.parent.iterdir()} == {
        "grades.csv": "earlier"}

    done = len(saved(cache))
    document = judge.json(*command, status=0)
    assert 2 <= done < count
    assert [s["verdict"] for s in document["submissions"]] == ["AC"] * count
    assert sum(s["cached"] for s in document["submissions"]) == done


def test_two_judges_at_once(judge, cache):
    write_all(judge.cwd / "class",
              {f"s{n}.sh": signed([ADD, MULTIPLY][n % 2], n) for n in range(20)})
    with ThreadPoolExecutor() as pool:
        documents = pool.map(lambda more: judge.json("batch", "./add", "class", *more, status=0),
                             [[], ["--fresh"]])
    for document in documents:
        assert [s["verdict"] for s in document["submissions"]] == ["AC", "WA"] * 10


def test_the_cache_is_bounded(judge, cache):
    write_all(judge.cwd / "class", {f"s{n}.sh": signed(ADD, n) for n in range(30)})
    assert len(graded_now(judge, env={"JUDGE_CACHE_SIZE": "128KiB"})) == 30
    assert 0 < len(saved(cache)) < 12


def test_the_cache_and_the_class_are_out_of_reach(judge, cache):
    victim = judge.write("class/ann.sh", ADD)
    graded_now(judge)
    [result] = saved(cache)
    judge.write("class/bo.sh", f"{ADD}cat '{result}' '{victim}'; echo x >'{result}'; true\n")
    document = judge.json("batch", "./add", "class", status=0)
    assert [(s["verdict"], s["cached"]) for s in document["submissions"]] == [
        ("AC", True), ("AC", False)]
    assert graded_now(judge) == []
