"""What `judge batch` makes of folders and archives as they arrive."""

import os
import subprocess
import tarfile
import unicodedata

import pytest

from classroom import (ADD, MULTIPLY, Cp949Name, make_problems, reasons, tar_of, verdicts,
                       write_all, zip_of)

ADD_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d%d", &a, &b); printf("%d", a+b); }'
ADD_PY = "print(sum(map(int, input().split())))\n"
CLASS = {("Ann", "add"): "AC", ("Ann", "multiply"): "AC", ("김철수", "add"): "WA"}
LAYOUTS = {
    "by submitter": ["Ann/add.sh", "Ann/MULTIPLY.sh", "김철수/1000.sh"],
    "by problem": ["hw/Add/Ann.sh", "hw/10998/Ann.sh", "hw/Add/김철수.sh"],
    "flat": ["Ann_add.sh", "multiply-Ann.sh", "1000번_김철수.sh"],
    "moodle": ["Ann_11_assignsubmission_file/add.sh", "Ann_11_assignsubmission_file/multiply.sh",
               "김철수_12_assignsubmission_file_add.sh"],
    "canvas": ["Ann_11_901_add.sh", "Ann_11_902_multiply-1.sh", "김철수_LATE_12_903_add.sh"],
}
PACKERS = {
    "zip": zip_of,
    "tar": tar_of,
    "cp949": lambda files: zip_of(files, Cp949Name),
    "macos": lambda files: zip_of({
        ".DS_Store": "", **{f"__MACOSX/._{name}": ADD for name in files},
        **{unicodedata.normalize("NFD", name): text for name, text in files.items()}}),
}


@pytest.fixture
def both(judge):
    return make_problems(judge.cwd)


@pytest.fixture
def add(judge, both):
    """Grades a folder of the given files on the one problem."""
    def grade(files, *options, status=0):
        write_all(judge.cwd / "class", files)
        return judge.json("batch", "./add", "class", *options, status=status)
    return grade


def files_of(layout):
    return dict(zip(LAYOUTS[layout], [ADD, MULTIPLY, MULTIPLY]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(judge, both, layout):
    write_all(judge.cwd / "class", files_of(layout))
    document = judge.json("batch", both, "class", status=0)
    assert verdicts(document) == CLASS
    assert sorted(s["path"] for s in document["submissions"]) == sorted(LAYOUTS[layout])
    assert document["skipped"] == []


@pytest.mark.parametrize("packer", PACKERS)
def test_archives_in_the_c_locale(judge, both, packer):
    judge.write("download", PACKERS[packer](files_of("moodle")))
    document = judge.json("batch", both, "download", status=0, env={"LC_ALL": "C"})
    assert verdicts(document) == CLASS
    assert document["skipped"] == []


def test_korean_names_on_disk(judge, both):
    write_all(judge.cwd / "class", {os.fsdecode("김철수/add.sh".encode("cp949")): ADD,
                                    unicodedata.normalize("NFD", "김철수/multiply.sh"): ADD})
    assert verdicts(judge.json("batch", both, "class", status=0)) == {
        ("김철수", "add"): "AC", ("김철수", "multiply"): "WA"}


def test_an_accent_is_one_letter_however_it_is_saved(judge, both):
    write_all(judge.cwd / "class", {"Jos\u00e9/add.sh": ADD, "Jose\u0301/multiply.sh": ADD})
    assert verdicts(judge.json("batch", both, "class", status=0)) == {
        ("Jos\u00e9", "add"): "AC", ("Jos\u00e9", "multiply"): "WA"}


def test_archives_inside_archives(judge, both):
    judge.write("all.zip", zip_of({
        "Ann_11_assignsubmission_file/work.zip": zip_of({
            "work/add.sh": ADD, "more.tgz": tar_of({"multiply.sh": MULTIPLY})}),
        "김철수_12_assignsubmission_file/add.ZIP": zip_of({"풀이.sh": MULTIPLY}, Cp949Name),
        "Bo_13_assignsubmission_onlinetext/onlinetext.html": "<p>sorry</p>"}))
    document = judge.json("batch", both, "all.zip", status=0)
    assert verdicts(document) == CLASS
    assert [(row["submitter"], row["total"]) for row in document["submitters"]] == [
        ("Ann", 200), ("Bo", 0), ("김철수", 50)]


def test_sources_and_executables_with_bare_tests(judge, both):
    write_all(judge.cwd / "class", {"ann.c": ADD_C, "bo.py": ADD_PY, "cy.c": "oops"})
    subprocess.run(["cc", "class/ann.c", "-o", "class/di.kim"], cwd=judge.cwd, check=True)
    document = judge.json("batch", "--tests", "add/tests", "class", status=0)
    assert [(s["submitter"], s["language"], s["verdict"], s["score"])
            for s in document["submissions"]] == [
        ("ann", "c", "AC", 100), ("bo", "python", "AC", 100), ("cy", "c", "CE", 0),
        ("di.kim", "binary", "AC", 100)]


def test_bundled_problems_by_alias_and_others_left_alone(judge):
    write_all(judge.cwd / "class", {"13549/ann.sh": ADD, "ricochet/ann.sh": ADD})
    document = judge.json("batch", "13549", "class", status=0)
    assert verdicts(document) == {("ann", "hide-and-seek-3"): "WA"}
    assert "not being graded" in reasons(document)["ricochet/ann.sh"]


def test_every_other_file_is_listed(judge, both):
    write_all(judge.cwd / "class", {
        "ann/add.sh": ADD, "ann/notes.pdf": "%PDF", "ann/extra.sh": ADD, "ann/lone.h": "",
        "ann/node_modules/x/add.js": "", "bo.rar": "Rar!", "cy.zip": zip_of({"add.sh": ADD})[:60],
        "di/add.c": b" " * (5 << 20), "ann/Thumbs.db": "", "ann/add.sh~": ""})
    os.mkfifo(judge.cwd / "class/ed.c")
    document = judge.json("batch", both, "class", status=0)
    assert verdicts(document) == {("ann", "add"): "AC"}
    assert reasons(document) == {
        "ann/notes.pdf": "not a source in a known language, nor an executable",
        "ann/extra.sh": "its path does not name one of the problems",
        "ann/lone.h": "a header that no graded program beside it includes",
        "ann/node_modules": "a folder of libraries or build files",
        "bo.rar": "only zip and tar archives are opened",
        "cy.zip": "not a zip or tar archive, or an empty or damaged one",
        "di/add.c": "larger than the limit of 4 MiB",
        "ed.c": "it is not a regular file"}


def test_says_which_of_two_was_taken(judge, add):
    old = judge.write("class/bo/first.sh", MULTIPLY)
    os.utime(old, (1e9, 1e9))
    document = add({"ann/add.sh": ADD, "ann/main.sh": MULTIPLY, "bo/second.sh": ADD,
                    "cy/x.py": ADD_PY, "cy/add.sh": MULTIPLY})
    assert set(verdicts(document).values()) == {"AC"}
    assert reasons(document) == {
        "ann/main.sh": "ann/add.sh was taken instead: its name is closer to the problem's",
        "bo/first.sh": "bo/second.sh was taken instead: it is newer",
        "cy/add.sh": "cy/x.py was taken instead: this one is a script or a compiler's by-product"}


def test_an_executable_yields_to_its_source_but_not_to_a_stray_one(judge, add):
    write_all(judge.cwd / "class", {"ann/add.c": ADD_C, "bo/generate.py": "print(1, 2)"})
    for name in ["ann/add", "bo/add"]:
        subprocess.run(["cc", "ann/add.c", "-o", name], cwd=judge.cwd / "class", check=True)
    assert [s["path"] for s in add({})["submissions"]] == ["ann/add.c", "bo/add"]


def test_a_program_of_several_files(add):
    document = add({
        "ann/main.c": '#include "sum.h"\nint main(void) { sum(); }',
        "ann/sum.h": "int sum(void);", "ann/sum.c": ADD_C.replace("main", "sum"),
        "bo/add.py": "def add(a, b): return a + b",
        "bo/run.py": "from add import add\nprint(add(*map(int, input().split())))"})
    assert [(s["path"], s["companions"], s["verdict"]) for s in document["submissions"]] == [
        ("ann/main.c", ["ann/sum.c", "ann/sum.h"], "AC"), ("bo/run.py", ["bo/add.py"], "AC")]
    assert document["skipped"] == []


def test_lang_names_the_language_of_text_files(add):
    document = add({"ann.txt": ADD_PY, "bo.sh": ADD, "notes.pdf": "%PDF"}, "--lang", "python")
    assert verdicts(document) == {("ann", "add"): "AC", ("bo", "add"): "AC"}


def test_name_level(judge, add):
    files = {f"{day}/{day}{n}.sh": ADD for day in ["mon", "tue"] for n in "xyz"}
    assert len(add(files)["submissions"]) == 2
    assert "--name-level" in judge("batch", "./add", "class").stderr
    assert len(add(files, "--name-level", "2")["submissions"]) == 6


def test_links_may_not_leave_the_folder(judge, add):
    judge.write("class/ann.sh", ADD)
    for name, target in {"bo.sh": "ann.sh", "cy.sh": judge.write("class-key/key.sh", ADD),
                         "di": "../class-key", "ed.sh": "ed.sh", "flo": "."}.items():
        (judge.cwd / "class" / name).symlink_to(target)
    document = add({})
    assert verdicts(document) == {("ann", "add"): "AC", ("bo", "add"): "AC"}
    assert reasons(document) == {
        "cy.sh": "it is a link that leaves the folder", "di": "it is a link that leaves the folder",
        "ed.sh": "it is a link that leads nowhere",
        "flo": "it is a link to something other than a file"}


def test_paths_may_not_leave_the_archive(judge, both):
    outside = judge.cwd / "outside.sh"
    judge.write("in/all.tgz", tar_of({
        "ann.sh": ADD, "../outside.sh": ADD, str(outside): ADD,
        "bo.sh": (tarfile.LNKTYPE, "ann.sh"), "cy.sh": (tarfile.SYMTYPE, "../add/tests/1.ans"),
        "di.sh": (tarfile.FIFOTYPE, "")}))
    document = judge.json("batch", "./add", "in/all.tgz", status=0)
    assert verdicts(document) == {("ann", "add"): "AC", ("bo", "add"): "AC"}
    assert reasons(document) == {
        "../outside.sh": "its path leaves the archive", str(outside): "its path leaves the archive",
        "cy.sh": "it is a link that leaves the archive", "di.sh": "it is not a regular file"}
    assert not outside.exists()


def test_a_bomb_costs_only_its_owner(add):
    deep = zip_of({"add.sh": ADD})
    for _ in range(4):
        deep = zip_of({"z.zip": deep})
    part = zip_of({"zeros.txt": bytes(60 << 20)})
    document = add({
        "ann.sh": ADD, "deep.zip": deep, "large.zip": zip_of({"add.c": bytes(65 << 20)}),
        "many.zip": zip_of({f"{n}.txt": "" for n in range(20001)}),
        "wide.zip": zip_of({f"{n}.zip": part for n in range(50)})})
    assert verdicts(document) == {("ann", "add"): "AC"}
    assert reasons(document) == {
        "deep.zip/z.zip/z.zip/z.zip/z.zip": "archives are nested more than 4 deep",
        "large.zip/add.c": "larger than the limit of 64 MiB",
        "many.zip": "holds more than the limit of 20000 files",
        "wide.zip": "unpacks to more than the limit of 256 MiB"}


def test_the_input_is_never_written_to(judge, add):
    folder = write_all(judge.cwd / "class", {"ann.py": ADD_PY, "bo.zip": zip_of({"x.c": ADD_C})})

    def state():
        return {path: path.stat().st_ctime_ns for path in [folder, *folder.rglob("*")]}

    before = state()
    assert len(add({})["submissions"]) == 2
    for input, report in [("class", "class/ann.py"), ("class", "class/bo.zip"),
                          ("class/bo.zip", "class/bo.zip")]:
        assert "would overwrite" in judge("batch", "./add", input, "--csv", report, status=2).stderr
    assert state() == before


def test_tests_and_reports_may_lie_beside_the_submissions(judge):
    write_all(judge.cwd, {"ann.sh": ADD, "tests/1.in": "1 2\n", "tests/1.ans": "3\n"})
    for _ in range(2):
        document = judge.json("batch", "--tests", "tests", ".", "--csv", "grades.csv", status=0)
        assert verdicts(document) == {("ann", "tests"): "AC"}
        assert set(reasons(document)) == {"tests"}


@pytest.mark.parametrize("args, message", [
    (["./add", "missing"], "missing: No such file"),
    (["./add", "add/problem.yaml"], "not a zip or tar archive"),
    (["./add", "notes"], "no submission to grade"),
    (["notes"], "give a problem"),
    (["./add,./add", "notes"], "given twice"),
    (["./add,./multiply", "--tests", "add/tests", "notes"], "one problem"),
    (["./add", "notes", "--html", "missing/r.html"], "--html: cannot write missing/r.html"),
    (["./add", "notes", "--html", "r", "--csv", "./r"], "two reports"),
])
def test_bad_usage(judge, both, args, message):
    judge.write("notes/readme.txt", "hello")
    assert message in judge("batch", *args, status=2).stderr
