"""A version in a language's name, such as c99, selects that standard wherever it is given."""

import pytest

from harness import write
from server import daemon_factory

# The only test's answer is what C99 prints.
STANDARD = '#include <stdio.h>\nint main(void) { printf("%ld\\n", __STDC_VERSION__); }\n'
PROBLEM = 'title: Standard\ntests: [{input: "", answer: 199901}]\n'
CPP_STANDARD = '#include <cstdio>\nint main() { std::printf("%ld\\n", __cplusplus / 100); }\n'


def printed(judge, name, source, language):
    judge.write("p/problem.yaml", PROBLEM)
    result = judge.json("run", "./p", judge.write(name, source), "--lang", language, "--input", "-")
    return result["language"], result["output"].strip(), result["compile_output"]


@pytest.mark.parametrize("language, standard", [
    ("cpp", "2017"), ("cpp20", "2020"), ("C++ 14", "2014"), ("c++0x", "2011"), ("g++12.2", "2017")])
def test_the_version_is_the_standard(judge, language, standard):
    assert printed(judge, "a.cpp", CPP_STANDARD, language) == ("cpp", standard, "")


@pytest.mark.extended
def test_a_rust_edition(judge):
    source = 'fn main() { let x: i32 = [7].into_iter().next().unwrap(); print!("{}", x); }'
    assert printed(judge, "a.rs", source, "rust2021") == ("rust", "7", "")
    output = printed(judge, "a.rs", source, "rust2018")[2]
    assert "does not compile as Rust 2018, and was built as Rust 2021" in output


@pytest.mark.extended
def test_the_usual_standard_is_tried_next(judge):
    source = "auto [concept] = (int[]){1};\n" + CPP_STANDARD
    _, standard, output = printed(judge, "a.cpp", source, "cpp20")
    assert standard == "2017"
    assert "this does not compile as C++20, and was built as C++17" in output


OLD_COMPILER = """#!/bin/sh
case "$*" in *-std=gnu++2c*) echo "g++: error: unrecognized option '-std=gnu++2c'"; exit 1 ;; esac
exec /usr/bin/g++ "$@"
"""


@pytest.mark.extended
def test_a_standard_that_the_compiler_lacks_is_named(judge):
    compiler = judge.write("opt/bin/g++", OLD_COMPILER)
    compiler.chmod(0o755)
    judge.env["PATH"] = str(compiler.parent)
    for source in (CPP_STANDARD, "int main() { return missing; }"):
        output = printed(judge, "a.cpp", source, "cpp26")[2]
        assert "as C++23, since the compiler lacks C++26" in output
        assert "unrecognized" not in output


@pytest.mark.extended
def test_a_problem_may_ask_for_a_version(judge):
    judge.write("p/problem.yaml", PROBLEM + "languages: [python, c99, c11]\n")
    judge.write("a.c", STANDARD)
    for options, verdict in [([], "AC"), (["--lang", "c"], "AC"), (["--lang", "c11"], "WA")]:
        assert judge.json("run", "./p", "a.c", "--no-diagnosis", *options)["verdict"] == verdict
    refusal = judge("run", "./p", "a.c", "--lang", "c17", status=2).stderr
    assert "does not take C17; it takes: python, c99, c11" in refusal


def test_a_batch_keeps_the_results_of_each_version_apart(judge):
    judge.write("p/problem.yaml", PROBLEM)
    judge.write("class/ann.c", STANDARD)
    for language, verdict in [("c", "WA"), ("c99", "AC"), ("c17", "WA"), ("c99", "AC")]:
        rows = judge.json("batch", "./p", "class", "--lang", language)["submissions"]
        assert [(row["language"], row["verdict"]) for row in rows] == [("c", verdict)]


@pytest.mark.extended
def test_the_queue_keeps_the_version(tmp_path, tmp_path_factory, shared_cache):
    write(tmp_path / "standard/problem.yaml", PROBLEM)
    with daemon_factory(tmp_path_factory, shared_cache) as make:
        daemon = make("--languages", "c", problems=tmp_path)
        for language, verdict in [("c99", "AC"), ("c", "WA")]:
            result = daemon.result("standard", "a.c", STANDARD, language=language)
            assert (result["language"], result["verdict"]) == ("c", verdict)
        alone = {"filename": "a.c", "source": STANDARD, "language": "c99", "input": ""}
        job = daemon.wait(daemon.post("/api/v1/runs", alone).json["id"], to="runs")
        assert job["result"]["output"] == "199901\n"
