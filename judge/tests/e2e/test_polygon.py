"""Polygon packages, and the folders of other judges that are refused by name."""

import csv
import re
import shutil

import pytest

from harness import FIXTURES

HALVES = FIXTURES / "packages" / "halves"
SWAPPED = "n = int(input())\nprint(n - n // 2, n // 2)\n"
CHECKER = '<checker type="testlib">'
WRONG_TAG = 'tag="wrong-answer"'


def package(judge, changes=None, files=None):
    """A copy of the fixture, with text replaced in problem.xml and files written or removed."""
    folder = shutil.copytree(HALVES, judge.cwd / "p")
    xml = (folder / "problem.xml").read_text(encoding="utf-8")
    for old, new in (changes or {}).items():
        xml, count = re.subn(old, new, xml, flags=re.DOTALL)
        assert count, old
    for name, content in {"problem.xml": xml, **(files or {})}.items():
        if content is None:
            (folder / name).unlink()
        else:
            judge.write(f"p/{name}", content)
    return "./p"


def wrong_on(judge, *values):
    return judge.write("a.py", f"n = int(input())\nprint(n // 2, n - n // 2 + (n in {values}))\n")


def test_a_standard_package_verifies_from_a_zip(judge):
    archive = shutil.make_archive(judge.cwd / "halves-3", "zip", HALVES)
    report = judge.json("verify", archive, status=0)
    assert report["warnings"] == []
    assert [(s["name"], s["verdict"]) for s in report["submissions"]] == [
        ("main.py", "AC"), ("even.py", "WA")]


@pytest.mark.parametrize("values, score, large", [
    ((), 100, "AC"), ((4,), 100, "AC"), ((2001,), 30, "WA"), ((50,), 10, "WA")])
def test_points_policies_and_dependencies(judge, values, score, large):
    result = judge.json("run", HALVES, wrong_on(judge, *values))
    assert (result["verdict"], result["score"]) == ("WA" if values else "AC", score)
    assert {g["name"]: g["verdict"] for g in result["groups"]}["large"] == large


def test_show_gives_titles_and_the_statements_samples(judge):
    shown = judge.json("show", HALVES / "problem.xml")
    assert (shown["id"], shown["format"], shown["title"]) == ("halves", "polygon", "Two Parts")
    assert (shown["time_limit_ms"], shown["memory_limit_kib"]) == (2000, 262144)
    assert [(s["input"], s["answer"]) for s in shown["samples"]] == [("4\n", "2 2\n")]
    korean = judge("show", HALVES, "--lang", "ko").stdout
    assert "두 부분" in korean and "정수 $n$ 하나" in korean and "반으로" not in korean


@pytest.mark.parametrize("changes, files, message", [
    ({'run-count="1"': 'run-count="2"'}, {}, "problem.xml:10:5: a run-count of 2"),
    ({'bounds.py"/>': 'bounds.py"><assets><asset name="solution"/></assets></file>'}, {},
     "files/bounds.py is a grader's file"),
    ({}, {"problem.xml": ""}, "is empty or lacks the <judging>"),
    ({"<checker.*</checker>": ""}, {}, "there is no <checker>"),
    ({CHECKER: '<checker type="ejudge">'}, {}, 'the type "ejudge" is not supported'),
    ({}, {"files/check.py": None}, "files/check.py is not in the package"),
    ({"files/check.py": "../p/files/gen.py"}, {}, "is not in the package"),
    ({}, {"tests/01": None}, "test 1 has no file tests/01"),
    ({}, {"files/gen.py": None}, 'no generator for "gen 2 9"'),
    ({'tag="main"': 'tag="accepted"'}, {}, "test 1 has no answer"),
    ({WRONG_TAG: 'tag="main"'}, {}, "only one solution"),
    ({">5<": ">6<"}, {}, "<test-count> is 6, but <tests> lists 5"),
    ({">2000<": ">2 s<"}, {}, '<time-limit> is "2 s"'),
    ({">tests/%02d<": ">tests/%s<"}, {}, "expected a path such as tests/%02d"),
    ({'from-file="4"': 'from-file="../4"'}, {}, 'the from-file "../4"'),
    ({'input-file=""': 'input-file="/in"'}, {}, 'the input-file "/in"'),
    ({'points="10.0"': 'points="10,5"'}, {}, 'points is "10,5"'),
    ({"complete-group": "best-test"}, {}, 'the points-policy is "best-test"'),
    ({'dependency group="small"': 'dependency group="tiny"'}, {}, 'no test is in the group "tiny"'),
    ({'name="small" points-policy="each-test"/>':
      'name="small"><dependencies><dependency group="large"/></dependencies></group>'}, {},
     "depends on itself"),
])
def test_what_cannot_be_honoured_is_refused(judge, changes, files, message):
    assert message in judge("show", package(judge, changes, files), status=2).stderr


@pytest.mark.parametrize("changes, message", [
    ({"</judging>": '<testset name="pretests"/></judging>'}, '"pretests" is not used'),
    ({WRONG_TAG: 'tag="lucky"'}, 'its tag "lucky" is unknown'),
    ({'language="korean"': 'language="elvish"'}, 'the language "elvish" is unknown'),
    ({"problem.tex": "problem.html"}, "one in HTML is not shown"),
])
def test_what_is_left_out_is_warned_of(judge, changes, message):
    assert message in judge("show", package(judge, changes), status=0).stderr


@pytest.mark.parametrize("changes, message", [
    ({}, 'JE in the complete-group "large"'), ({r' points="[0-9.]*"': ""}, "no test has points")])
def test_points_that_have_no_place_are_warned_of(judge, changes, message):
    path = package(judge, changes, {"files/check.py": "quitp(1)"})
    assert message in judge("show", path, status=0).stderr


OWN = "title: Own\ntests: [{input: '1', answer: '1'}]\n"


@pytest.mark.parametrize("name, text", [
    ("set/halves.yaml", OWN), ("later/halves.yaml", OWN),
    ("set/a.yaml", OWN + "aliases: [Halves]"), ("later/z.yaml", OWN + "aliases: [halves]")])
@pytest.mark.parametrize("place", ["set/halves", "halves"])
def test_a_package_takes_no_name_from_another_problem(judge, name, text, place):
    shutil.copytree(HALVES, judge.cwd / place)
    for other in "set/first.yaml", "later/last.yaml":
        judge.write(other, OWN)
    env = {"JUDGE_PROBLEMS": "set:later"}
    assert "Two Parts" in judge("show", "halves", env=env, status=0).stdout
    judge.write(name, text)
    shown = judge("show", "halves", env=env, status=0)
    assert "Own" in shown.stdout and f"{place} is not used" in shown.stderr
    assert [p["title"] for p in judge.json("list", "set", "later")["problems"]] == ["Own"] * 3
    assert judge.json("show", f"./{place}", env=env)["format"] == "polygon"


@pytest.mark.extended
def test_a_package_beside_a_course_takes_no_name_either(judge):
    shutil.copytree(HALVES, judge.cwd / "course/halves")
    judge.write("course/c.yaml", "assignments: [{id: week, problems: [halves]}]")
    judge.write("set/halves.yaml", OWN)
    judge.write("class/kim.py", "print(input())")
    done = judge("batch", "class", "--course", "course/c.yaml", "--assignment", "week",
                 "--csv", "grades.csv", env={"JUDGE_PROBLEMS": "set"}, status=0)
    assert "course/halves is not used" in done.stderr
    rows = csv.DictReader((judge.cwd / "grades.csv").open(encoding="utf-8-sig"))
    assert [float(row["total"]) for row in rows] == [100]


def test_problem_files_inside_a_package_still_load(judge):
    path = package(judge, files={"own.yaml": OWN})
    assert judge("list", "--ids", path).stdout.split() == ["p", "own"]
    judge.write("p/problem.yaml", OWN)
    assert judge.json("show", path)["title"] == "Own"


@pytest.mark.parametrize("files, warning", [
    ({"init.yml": "checker: floats", "correct.py": SWAPPED}, "belongs to a DMOJ problem"),
    ({"spj.cc": "", "problem.yaml": "title: Sum"}, "belongs to a HUSTOJ problem"),
    ({"problem.xml": "<problem><judging/></problem>", "correct.py": SWAPPED},
     "problem.xml are not used")])
def test_a_folder_that_loads_as_another_format_is_warned_of(judge, files, warning):
    for name, content in {"1.in": "4", "tests/1.in": "4", "tests/1.out": "2 2", **files}.items():
        judge.write(f"other/{name}", content)
    assert warning in judge("show", "other", status=0).stderr


OTHER_JUDGES = [
    ("a CMS task", {"task.yaml": "name: sum\nn_input: 1"}),
    ("a DMOJ problem", {"init.yml": "test_cases: [{in: 1.in, out: 1.out}]"}),
    ("a Hydro problem", {"problem.yaml": "title: Sum\nowner: 2"}),
    ("a Hydro problem", {"problem.yaml": "title: Sum", "testdata/config.yaml": "time: 1s",
                         "testdata/1.in": "4", "testdata/1.out": "2 2"}),
    ("a Hydro problem", {"config.yaml": "checker_type: testlib"}),
    ("a HUSTOJ problem", {"spj.cc": ""}),
]


def other_folder(judge, files):
    for name, content in {"data/1.in": "4\n", "data/1.out": "2 2\n", **files}.items():
        judge.write(f"other/{name}", content)


@pytest.mark.parametrize("what, files", OTHER_JUDGES)
def test_another_judges_folder_is_refused_by_name(judge, what, files):
    other_folder(judge, files)
    for path in "other", shutil.make_archive(judge.cwd / "o", "zip", judge.cwd, "other"):
        told = judge("show", path, status=2).stderr
        assert f"other: is {what}" in told and "--tests" not in told


@pytest.mark.parametrize("what, files", OTHER_JUDGES[:2] + OTHER_JUDGES[-1:])
def test_such_a_folder_among_problems_is_skipped_with_a_warning(judge, what, files):
    other_folder(judge, files)
    judge.write("own.yaml", OWN)
    judge.write("notes/todo.txt", "")
    listed = judge("list", "--ids", ".", status=0)
    assert listed.stdout == "own\n" and listed.stderr.count("warning") == 1
    assert f"other: is {what}" in listed.stderr
    assert judge("list", "other").stderr.count(f"other: is {what}") == 1
    judge.write("other.yaml", "title: Rewritten\ntests: other/data")
    assert judge("list", ".", status=0).stderr == ""


def test_such_a_folder_is_refused_by_its_id_and_stops_no_daemon(judge, daemons):
    judge.write("set/aplusb/init.yml", "archive: aplusb.zip")
    judge.write("set/shark/init.yml", "archive: shark.zip")
    judge.write("set/own.yaml", OWN)
    env = {"JUDGE_PROBLEMS": "set"}
    assert "aplusb: is a DMOJ problem" in judge("verify", "APlusB", env=env, status=2).stderr
    assert judge.json("show", "shark", env=env)["format"] == "judge"
    daemon = daemons(problems=judge.cwd / "set")
    assert "aplusb: is a DMOJ problem" in daemon.log
    assert daemon.metrics()["judged_problems_broken"] == 0
    assert "init.yml" not in daemon.get("/api/v1/problems/aplusb", status=404).text


@pytest.mark.parametrize("what, files", OTHER_JUDGES[:2] + [
    ("a Polygon package", {"problem.xml": "<problem><judging/></problem>"})])
def test_such_a_folder_still_gives_its_tests(judge, what, files):
    other_folder(judge, files)
    source = judge.write("a.py", SWAPPED)
    assert f"belongs to {what}" in judge("run", "--tests", "other/data", source, status=0).stderr
    judge.write("other/problem.yaml", "tests: data")
    assert "warning" not in judge("run", "other", source, status=0).stderr
    judge.write("other/problem.yaml", "tests: data\nowner: me")
    assert '"owner"' in judge("show", "other", status=2).stderr


@pytest.mark.extended
def test_a_full_package_from_windows_needs_no_generator(judge):
    stored = {"files/gen.py": None, "files/several.py": None, "solutions/main.py": None}
    for number, n in enumerate([4, 5, 50, 1000, 2001], 1):
        stored[f"tests/0{number}"] = f"{n}\r\n"
        stored[f"tests/0{number}.a"] = f"{n // 2} {n - n // 2}\r\n"
    path = package(judge, {"files/check.py": r"Files\\Check.py"}, stored)
    strict = "import sys\nassert b'\\r' not in sys.stdin.buffer.peek()\n" + SWAPPED
    assert judge.json("run", path, judge.write("a.py", strict))["score"] == 100


@pytest.mark.extended
def test_input_and_output_files(judge):
    by_file = "import sys\nsys.stdin, sys.stdout = open('n.in'), open('n.out', 'w')\n" + SWAPPED
    path = package(judge, {'input-file="" output-file=""': 'input-file="n.in" output-file="n.out"'},
                   {"solutions/main.py": by_file})
    assert judge.json("run", path, judge.write("a.py", by_file))["verdict"] == "AC"
    assert judge.json("run", path, judge.write("a.py", "print(2, 2)"))["verdict"] == "WA"


@pytest.mark.extended
def test_an_interactors_log_is_checked_against_the_main_solutions(judge):
    interactor = ("import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\n"
                  "open(sys.argv[2], 'w').write(input())\n")
    path = package(judge, {"<assets>": '<assets><interactor><source path="i.py"/></interactor>'},
                   {"i.py": interactor})
    assert judge.json("run", path, judge.write("a.py", SWAPPED))["score"] == 100
    assert judge.json("run", path, wrong_on(judge, 2001))["score"] == 30
    assert "## Sample output\n\n    2 2" in judge("show", path).stdout
    judge.write("mine/1.in", "77\n")
    assert judge.json("run", path, wrong_on(judge), "--tests", "mine")["verdict"] == "AC"
    judge.write("p/solutions/main.py", "input(); print(1, flush=True); exit(5)")
    result = judge.json("run", path, wrong_on(judge))
    assert result["verdict"] == "JE" and "the reference main.py" in result["tests"][0]["message"]


@pytest.mark.extended
@pytest.mark.parametrize("percent, points, verdict, score", [
    ("true", 50, "AC", 50), ("true", 101, "JE", 0), ("false", 0.5, "JE", 0)])
def test_a_checkers_points(judge, percent, points, verdict, score):
    path = package(
        judge, {"<judging": f'<judging treat-points-from-checker-as-percent="{percent}"'},
        {"files/check.py": f"import sys\nprint('points {points}', file=sys.stderr)\nexit(7)"})
    result = judge.json("run", path, wrong_on(judge))
    assert (result["verdict"], result["score"]) == (verdict, score)


@pytest.mark.extended
@pytest.mark.parametrize("changes, score, most", [
    ({r'points="[0-9.]*"': 'points="0.0"', "complete-group": "each-test"}, 12.5, None),
    ({'(name="samples" points-policy=)"each-test"': r'\1"complete-group"',
      '(points="70.0" points-policy=)"complete-group"': r'\1"each-test"',
      '(from-file="5"[^>]*points=)"0.0"': r'\1"5"'}, 10, 105)])
def test_a_checkers_points_on_tests_that_have_none(judge, changes, score, most):
    checker = "import sys  # quitp\nprint('points 2.5', file=sys.stderr)\nexit(7)"
    path = package(judge, changes, {"files/check.py": checker})
    result = judge.json("run", path, wrong_on(judge))
    assert (result["verdict"], result["score"], result["max_score"]) == ("AC", score, most)


FAULTS = {"WA": "print(0)", "TLE": "while True: pass", "RE": "exit(1)", "AC": "pass",
          "MLE": "a = bytes(1) * 2 ** 29 + b'x'"}


@pytest.mark.extended
@pytest.mark.parametrize("tag, good, bad", [
    ("accepted", "AC", "WA"), ("rejected", "RE", "AC"), ("wrong-answer", "WA", "RE"),
    ("presentation-error", "WA", "AC"), ("time-limit-exceeded", "TLE", "AC"),
    ("memory-limit-exceeded", "MLE", "RE"), ("time-limit-exceeded-or-accepted", "AC", "WA"),
    ("time-limit-exceeded-or-memory-limit-exceeded", "MLE", "AC"), ("failed", "RE", "WA")])
def test_each_tag(judge, tag, good, bad):
    tagged = "".join(f'<solution tag="{t}"><source path="{name}.py"/></solution>'
                     for t, name in [(tag, good), (tag, bad), ("do-not-run", "absent")])
    path = package(judge, {f"<solution {WRONG_TAG}>.*</solution>": tagged},
                   {f"{name}.py": f"{SWAPPED}if n == 2001:\n    {FAULTS[name]}\n"
                    for name in (good, bad)})
    report = judge.json("verify", path, status=1)
    assert [s["ok"] for s in report["submissions"]] == [True, True, False]


@pytest.mark.extended
def test_verify_runs_the_validator_by_group_and_the_packages_own_tests(judge):
    path = package(judge, {"gen 50 50": "gen 500 500", "wrong-answer\"/>": 'ok"/>'},
                   {"files/tests/validator-tests/01": "1\n"})
    assert [error.split(":")[0] for error in judge.json("verify", path, status=1)["errors"]] == [
        "3", "validator test 1", "checker test 1"]


@pytest.mark.extended
def test_a_generator_includes_and_reads_resources(judge):
    generator = ('#include "reader.h"\nint main(void) { return copy("value.txt"); }\n')
    path = package(
        judge, {'gen.py" type="python.3"': 'gen.c" type="c.gcc"', "</resources>":
                '<file path="files/reader.h"/><file path="files/value.txt"/></resources>'},
        {"files/gen.c": generator, "files/value.txt": "8", "files/reader.h":
         '#include <stdio.h>\n#define copy(name) putchar(getc(fopen(name, "r"))) < 0\n'})
    assert judge.json("run", path, wrong_on(judge, 8))["score"] == 0
    judge.write("p/files/value.txt", "9")
    assert judge.json("run", path, wrong_on(judge, 8))["score"] == 100


@pytest.mark.extended
def test_a_search_gives_the_generators_commands_a_seed(judge):
    result = judge.json("run", HALVES, judge.write("a.py", "print(input())"))
    missed = min({"3", "5", "6"} - {test["input"].strip() for test in result["tests"]})
    source = wrong_on(judge, int(missed))
    found = judge.json("stress", HALVES, source, "--runs", "400", "--seed", "1")
    assert (found["found"], found["input"]) == (True, missed + "\n")


@pytest.mark.extended
def test_a_batch_is_scored_by_groups(judge):
    judge.write("class/kim.py", SWAPPED)
    judge.write("class/lee.py", wrong_on(judge, 1000).read_text())
    judge("batch", HALVES, "class", "--csv", "grades.csv")
    rows = csv.DictReader((judge.cwd / "grades.csv").open(encoding="utf-8-sig"))
    assert [float(row["total"]) for row in rows] == [100, 30]


@pytest.mark.extended
def test_the_server_shows_the_statement_and_grades(daemons, tmp_path):
    shutil.copytree(HALVES, tmp_path / "problems/halves")
    daemon = daemons(problems=tmp_path / "problems")
    assert daemon.result("halves", "a.py", SWAPPED)["score"] == 100
    page = daemon.get("/api/v1/problems/halves", status=200).text
    assert "«<code>3 2</code>»" in page
    assert "<h2>Input</h2>" in page and "parts.svg" in page and "megabytes" not in page
