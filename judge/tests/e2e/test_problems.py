"""`judge list` and `judge show`, folders of tests, and the problem files of earlier releases."""

import pytest

from harness import FIXTURES

RELEASED = FIXTURES / "releases" / "0.1.0" / "problems"
ONE_TEST = "tests: {input: 1, answer: 1}\n"
ADD = "print(sum(map(int, input().split())))\n"


def test_list_shows_the_bundled_problems(judge):
    rows = [line.split() for line in judge("list", status=0).stdout.splitlines()]
    assert rows[0] == ["ID", "ALIASES", "TIME", "MEMORY", "TESTS", "TITLE"]
    assert rows[3][:6] == ["shark", "16236", "2", "s", "512", "MiB"]
    assert judge("list", "--ids", status=0).stdout == "hide-and-seek-3\nricochet\nshark\n"


def test_list_reports_a_broken_problem_after_the_rest(judge):
    judge.write("course/bad/problem.yaml", "title: x\nlimts: {}\n")
    judge.write("course/합.yaml", ONE_TEST)
    env = {"JUDGE_PROBLEMS": "course"}
    done = judge("list", env=env, status=1)
    assert "합" in done.stdout and "shark" in done.stdout
    assert 'problem.yaml:2:1: unknown key "limts"; did you mean "limits"?' in done.stderr
    document = judge.json("list", "course", status=1)
    assert [problem["id"] for problem in document["problems"]] == ["합"]
    assert [problem["id"] for problem in document["broken"]] == ["bad"]
    judge("show", "16236", env=env, status=0)
    judge("show", "bad", env=env, status=2)
    judge("list", "absent", status=2)


@pytest.mark.parametrize("args, env, title", [
    ([], {"LC_ALL": "C"}, "Hide and Seek 3"),
    ([], {"LC_ALL": "", "LC_MESSAGES": "", "LANG": "ko_KR.UTF-8"}, "숨바꼭질 3"),
    (["--lang", "ko"], {"LC_ALL": "C"}, "숨바꼭질 3"),
    (["--lang", "fr"], {"LC_ALL": "C"}, "Hide and Seek 3"),
])
def test_show_picks_the_language(judge, args, env, title):
    done = judge("show", "13549", *args, env=env, status=0)
    assert done.stdout.startswith(title + "\n")
    assert "512 MiB" in done.stdout and "    5 17\n" in done.stdout
    assert ('no statement in "fr"' in done.stderr) == ("fr" in args)


def test_show_falls_back_where_only_the_title_is_translated(judge):
    judge.write("p.yaml", ONE_TEST + "title: {en: Sum, ko: 합}\nstatement: |\n  Add them.\n")
    shown = judge("show", "p.yaml", "--lang", "ko", status=0).stdout
    assert shown.startswith("합\n") and "Add them." in shown


def test_show_suggests_the_nearest_name(judge):
    assert 'did you mean "ricochet"?' in judge("show", "richochet", status=2).stderr


def test_show_keeps_secrets_and_escapes_text(judge):
    judge.write("p/problem.yaml", 'title: "a\\e[2Jb"\n')
    judge.write("p/statement.md", "# \x1b]0;x\x07\n\x1b[31m\n")
    for name, text in (("sample/1", "\x1b[1m" + "x" * 70000), ("secret/1", "password")):
        judge.write(f"p/tests/{name}.in", text)
        judge.write(f"p/tests/{name}.ans", text)
    shown = judge("show", "p", status=0).stdout + judge("list", "p", status=0).stdout
    assert "\x1b" not in shown and "password" not in shown and "(cut short)" in shown
    [sample] = judge.json("show", "p", status=0)["samples"]
    assert sample["truncated"] and len(sample["input"]) == 65536


def test_run_takes_tests_as_windows_saves_them(judge):
    judge.write("add.py", ADD)
    judge.write("t/Input10.TXT", "1 2\r\n".encode("utf-16"))
    judge.write("t/Output10.TXT", "3\r\n".encode("utf-16"))
    judge.write("t/input2.txt", "\ufeff3 4\r\n")
    judge.write("t/output2.txt", "\ufeff7\r\n")
    result = judge.json("run", "--tests", "t", "add.py", status=0)
    assert [test["name"] for test in result["tests"]] == ["2", "10"]


def test_run_names_an_unpaired_file_and_refuses_an_empty_folder(judge):
    judge.write("add.py", ADD)
    judge.write("t/2.in", "1 2\n")
    assert "holds no tests" in judge("run", "--tests", "t", "add.py", status=2).stderr
    judge.write("t/1.in", "1 2\n")
    judge.write("t/1.out", "3\n")
    assert "t/2.in has no answer" in judge("run", "--tests", "t", "add.py", status=0).stderr


def test_a_released_problem_means_what_it_did(judge):
    document = judge.json("show", RELEASED / "sum", status=0)
    released = {
        "id": "sum", "title": "Sum", "titles": {"en": "Sum", "ko": "합"},
        "aliases": ["1000", "plus"], "format": "judge", "time_limit_ms": 1500,
        "memory_limit_kib": 262144, "output_limit_kib": 1024, "test_count": 6,
        "interactive": False, "scored": True, "max_score": 100, "function_style": False,
        "feedback": "full", "languages": ["c", "cpp", "python"], "comparison": "tokens",
        "signature": None,
        "groups": [
            {"name": "small", "points": 30, "test_count": 2, "requires": []},
            {"name": "large", "points": 60, "test_count": 3, "requires": ["small"]},
            {"name": "everything", "points": 10, "test_count": 5, "requires": []},
        ],
        "statements": [
            {"language": "en", "title": "Sum", "markdown": "Print the sum of two integers.\n"},
            {"language": "ko", "title": "합", "markdown": "두 정수의 합을 출력한다.\n"},
        ],
        "samples": [{"name": "sample/1", "input": "1 2\n", "answer": "3\n", "truncated": False}],
    }
    assert len(document["samples"]) == len(released["samples"])
    document["samples"] = [{key: new[key] for key in old}
                           for old, new in zip(released["samples"], document["samples"])]
    assert {key: document[key] for key in released} == released
    partial = RELEASED / "sum" / "submissions" / "partially_accepted" / "one_byte.py"
    assert judge.json("run", RELEASED / "sum", partial, status=1)["score"] == 30


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("releases/*/problems/*")),
                         ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_every_released_problem_loads_and_verifies(judge, path):
    assert judge("show", path, status=0).stderr == ""
    report = judge.json("verify", path, status=0)
    assert report["ok"] and report["errors"] == []
    examples = {f"{file.parent.name}/{file.name}" for file in path.glob("submissions/*/*")}
    assert examples or path.is_file(), "only a problem of one file has no examples"
    outcomes = {example["name"]: example["ok"] for example in report["submissions"]}
    assert outcomes == dict.fromkeys(examples, True)
