"""Each folder of testdata/fixtures/languages, graded for real by the language that it is named for.

A file's name starts with the verdict that it must earn on the sum of two integers. Every folder
has ac, ce, re, tle and mle, which run on each kind of host. Others, such as ac-deep, run once.
If a line has the words "fails here", the compiler's output or the diagnosis must name that line.
"""

import json
import re
import shutil
import subprocess

import pytest

from harness import BUILD, FIXTURES, write
from sandbox_hosts import (SOURCES, as_user, clean_environment, install, lacking, open_folder,
                           own_folder)

pytestmark = pytest.mark.extended

LANGUAGES = sorted(folder.name for folder in (FIXTURES / "languages").iterdir())
VERDICTS = ["ac", "ce", "re", "tle", "mle"]
ROOMY = "{time: 20s, memory: 64MiB}"
SHORT = "{time: 500ms, memory: 512MiB, allowances: false}"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    programs = tmp_path_factory.mktemp("programs")
    subprocess.run(["cc", "-w", SOURCES / "without.c", "-lseccomp", "-o", programs / "without"],
                   check=True)
    with open_folder() as folder:
        shutil.copytree(FIXTURES / "languages", folder / "languages")
        # A rejection is cached, so a second try needs other bytes.
        for source in (folder / "languages").glob("*/ce.*"):
            write(folder / "again" / source.parent.name / source.name, source.read_text() + "\n")
        for name, limits in [("roomy", ROOMY), ("short", SHORT)]:
            write(folder / name / "problem.yaml",
                  f"title: Sum\nlimits: {limits}\ntests: [{{input: \"3 4\\n\", answer: 7}}]\n")
        yield install(folder, BUILD, programs)


def verdict_of(source):
    return source.stem.split("-")[0].upper()


def grade(prefix, source, isolation, user, home):
    problem = prefix / ("short" if verdict_of(source) == "TLE" else "roomy")
    is_script = source.is_file() and source.read_bytes().startswith(b"#!")
    named = ["--lang", source.parent.name] if is_script else []
    done = subprocess.run(
        [*lacking(prefix, isolation), prefix / "bin/judge", "run", problem, source, "--json",
         *named],
        cwd="/", env={**clean_environment(), "HOME": home}, stdin=subprocess.DEVNULL,
        capture_output=True, text=True, timeout=900, **as_user(user))
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def check_place(source, result):
    lines = source.read_bytes().splitlines() if source.is_file() else []
    for number in (n for n, line in enumerate(lines, 1) if b"fails here" in line):
        if result["verdict"] == "CE":
            assert re.search(rf"{re.escape(source.name)}\D+{number}\b", result["compile_output"])
        else:
            diagnosis = result["tests"][0]["diagnosis"] or {}
            assert (diagnosis.get("file"), diagnosis.get("line")) == (source.name, number), result


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_verdict_on_each_kind_of_host(prefix, language):
    sources = {path.stem: path for path in sorted((prefix / "languages" / language).iterdir())}
    homes = {user: own_folder(prefix, user) for user in ("root", "user")}
    again = {**sources, "ce": prefix / "again" / language / sources["ce"].name}
    # Each user has a cache. Root compiles each source once, and the other one under Landlock.
    for isolation, user, chosen in [("namespaces", "root", sources.values()),
                                    ("landlock", "root", [again[name] for name in VERDICTS]),
                                    ("landlock", "user", [sources["ac"]]),
                                    ("namespaces", "user", [sources["ac"]])]:
        for source in chosen:
            result = grade(prefix, source, isolation, user, homes[user])
            found = (result["language"], result["verdict"], result["isolation"])
            assert found == (language, verdict_of(source), isolation), (source.name, user, result)
            check_place(source, result)
    doctor = subprocess.run([prefix / "bin/judge", "doctor", language], capture_output=True,
                            env={**clean_environment(), "HOME": homes["root"]}, text=True)
    assert doctor.returncode == 0, doctor.stdout
