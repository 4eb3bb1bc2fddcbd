"""`judge new`, and the commands of docs/tutorial.md."""

import os
import re
import subprocess

import pytest

from harness import BUILD, ROOT

MARK = "=== block ==="


def test_the_tutorial_prints_what_it_shows(judge):
    blocks = re.findall(r"^```(sh|text)\n(.*?)^```$", (ROOT / "docs/tutorial.md").read_text(),
                        re.M | re.S)
    commands, shown = [], []
    for kind, body in blocks:
        if kind == "sh":
            commands.append(body)
            shown.append([])
        else:
            shown[-1] = body.splitlines()
    done = subprocess.run(
        ["sh", "-c", f"echo '{MARK}'\n".join(commands)], cwd=judge.cwd, capture_output=True,
        encoding="utf-8", env={**judge.env, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"})
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    outputs = done.stdout.split(MARK + "\n")
    assert len(outputs) == len(shown) > 5
    for output, lines in zip(outputs, shown):
        printed = iter(output.splitlines())
        for line in lines:
            assert any(candidate.startswith(line) for candidate in printed), (line, output)


@pytest.mark.parametrize("path, name", [("sum", "sum"), ("set/두-수/", "두-수"), ("1000", "1000")])
def test_a_new_problem_verifies(judge, path, name):
    judge("new", path, status=0)
    assert judge.json("show", "./" + path)["title"] == name
    result = judge.json("verify", "./" + path, status=0)
    assert [example["verdict"] for example in result["submissions"]] == ["AC", "WA"]


def test_an_existing_folder_is_left_alone(judge):
    mine = judge.write("sum/problem.yaml", "mine")
    assert "File exists" in judge("new", "sum", status=2).stderr
    assert mine.read_text() == "mine" and list(mine.parent.iterdir()) == [mine]


@pytest.mark.parametrize("name", ["", "a b", "a,b", 'a"b', "..", ".hidden", "/"])
def test_a_bad_id_is_refused(judge, name):
    assert "is no id" in judge("new", name, status=2).stderr
    assert not list(judge.cwd.iterdir())
