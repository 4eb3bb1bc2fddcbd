"""The downloads of learning management systems, and the rows and attempts read from them."""

import csv
import os
from xml.etree import ElementTree

import pytest

from classroom import (ADD, MULTIPLY, make_problems, notes, reasons, signed, totals, verdicts,
                       write_all, zip_of)

ADD_PY = "print(sum(map(int, input().split())))\n"
METADATA = """\
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '7001'
    :email: ann@example.org
  :created_at: 2025-03-04 09:30:00.861687000 -08:00
  :results: &results
    tests: [{name: a, ":name": Nobody}]
  :history:
  - :submitters:
    - :name: Nobody
    :created_at: 2025-03-01 09:30:00.000000000 Z
submission_12:
  :results: *results
  :submitters:
  - {":name": Bo Kim, ":sid": , ":email": bo@example.org}
  - :name: Ann Lee
    :sid: 7002
  :created_at: 2025-03-05 01:00:00.000000000 Z
"""
# Ann's later attempt is right. Bo has nothing that can be graded.
DOWNLOADS = {
    "Blackboard": (["a_lee", "bkim"], "2025-03-04T09:30:00", {
        "HW_1_a_lee_attempt_2025-03-04-09-30-00.txt": "\ufeffName: Ann Lee (a_lee)\r\n",
        "HW_1_a_lee_attempt_2025-03-04-09-30-00_second.sh": ADD,
        "HW_1_a_lee_attempt_2025-03-03-23-00-00_add.sh": MULTIPLY,
        "HW_1_bkim_attempt_2025-03-03-11-00-00.txt": "Name: Bo Kim (bkim)\n"}),
    "Brightspace": (["Ann Lee", "Bo Kim"], "2025-03-04T13:30:00", {
        "101-77 - Ann Lee - Mar 4, 2025 130 PM/second.sh": ADD,
        "101-77 - Ann Lee - Mar 4, 2025 1230 PM - add.sh": MULTIPLY,
        "102-77 - Bo Kim - Mar 3, 2025 900 AM - add - copy.pdf": "%PDF", "index.html": "<p>"}),
    "Moodle VPL": (["Lee Ann", "Kim Bo"], "2025-03-04T09:30:00", {
        "Lee Ann 101 alee/2025-03-04-09-30-00/second.sh": ADD,
        "Lee Ann 101 alee/2025-03-04-09-30-00.ceg/execution.txt": "",
        "Lee Ann 101 alee/2025-03-03-23-00-00/add.sh": MULTIPLY,
        "Kim Bo 102 20260002/2025-03-03-11-00-00/notes.txt": "", "Report.txt": "Date"}),
    "Canvas": (["leeann", "kimbo"], None, {
        "leeann_101_5001_x-1.sh": ADD, "leeann_101_4001_x.sh": MULTIPLY,
        "leeann_101_4002_main.sh": MULTIPLY, "kimbo_LATE_102_link.html": "<a>"}),
    "Moodle": (["Ann Lee", "Bo Kim"], None, {
        "Ann Lee_101_assignsubmission_file/add.sh": ADD,
        "Bo Kim_102_assignsubmission_onlinetext/onlinetext.html": "<p>"}),
    "GitHub Classroom": (["ann-lee", "ann-kim"], None, {
        "two-numbers-submissions/two-numbers-ann-lee/src/x.sh": ADD,
        "two-numbers-submissions/two-numbers-ann-kim/README.md": "#"}),
}


@pytest.fixture
def add(judge):
    make_problems(judge.cwd)

    def grade(files, *options, problems="./add"):
        write_all(judge.cwd / "class", files)
        return judge.json("batch", problems, "class", *options, status=0, env={"TZ": "KST-9"})
    return grade


@pytest.mark.parametrize("system", DOWNLOADS)
def test_the_latest_attempt_counts_and_everyone_has_a_row(judge, add, system):
    (ann, bo), time, files = DOWNLOADS[system]
    document = add(files)
    assert totals(document) == {ann: 100, bo: 0}
    assert set(notes(document)) == {bo}
    [submission] = document["submissions"]
    assert submission["submitted_at"] == (time and f"{time}+09:00")
    assert {submission["path"], *reasons(document)} == set(files)
    judge.write("all.zip", zip_of(files))
    done = judge("batch", "./add", "all.zip", status=0)
    assert done.stderr.startswith(f"judge: read as a {system} download")
    assert done.stderr.count("\n") == 1
    assert done.stdout.split("Mean")[1].split()[:2] == ["50", "50"]


def test_gradescope_names_teams_and_namesakes(add):
    document = add({"export/submission_metadata.yml": METADATA + "#" * (5 << 20),
                    "export/submission_11/add.sh": MULTIPLY, "export/submission_12/add.sh": ADD,
                    "export/submission_12/other.sh": MULTIPLY,
                    "export/submission_12/submission_metadata.yml": METADATA})
    assert [(s["submitter"], s["verdict"], s["submitted_at"]) for s in document["submissions"]] == [
        ("Ann Lee (7001)", "WA", "2025-03-05T02:30:00+09:00"),
        ("Ann Lee (7002)", "AC", "2025-03-05T10:00:00+09:00"),
        ("Bo Kim", "AC", "2025-03-05T10:00:00+09:00")]
    assert document["identical"] == []


@pytest.mark.parametrize("metadata, told", [
    ({}, "no submission_metadata.yml"), ({"submission_metadata.yml": "a: [\n"}, "yml: line 2"),
    ({"submission_metadata.yml": "[" * 1000}, "nests more than")])
def test_gradescope_without_its_names_is_still_graded(judge, add, metadata, told):
    document = add({"submission_11/add.sh": ADD, "submission_12/add.sh": ADD, **metadata})
    assert totals(document) == {"submission_11": 100, "submission_12": 100}
    assert told in judge("batch", "./add", "class", status=0).stderr


def test_files_of_two_attempts_are_never_mixed(add):
    main = "from helper import run\nrun()\n"
    document = add({"A_ann_attempt_2025-03-03-10-00-00_helper.py": f"def run(): {ADD_PY}",
                    "A_ann_attempt_2025-03-03-10-00-00_main.py": main,
                    "A_ann_attempt_2025-03-04-10-00-00_main.py": main})
    assert [(s["verdict"], s["companions"]) for s in document["submissions"]] == [("RE", [])]
    assert set(reasons(document).values()) == {"it is from an earlier attempt"}


def test_each_problem_has_its_own_latest_attempt(add):
    document = add({"Add two_ann_attempt_2025-03-03-10-00-00_x.sh": ADD,
                    "Multiply_ann_attempt_2025-03-04-10-00-00_x.sh": MULTIPLY,
                    "Add two_bo_attempt_2025-03-03-10-00-00_x.sh": ADD,
                    "Add two_bo_attempt_2025-03-04-10-00-00_report.pdf": "%PDF"},
                   problems="./add,./multiply")
    assert totals(document) == {"ann": 200, "bo": 100}
    assert notes(document) == {
        "bo": "the latest attempt has no program, so an earlier one is graded"}


def test_numbers_go_before_file_times_and_those_are_told(judge, add):
    for name in ["ann/attempt 10/x.sh", "mon/Bo_2_assignsubmission_file/add.sh"]:
        os.utime(judge.write(f"class/{name}", ADD if "ann" in name else MULTIPLY), (1e9, 1e9))
    document = add({"ann/attempt 9/add.sh": MULTIPLY, "tue/Bo_2_assignsubmission_file/x.sh": ADD})
    assert totals(document) == {"ann": 100, "Bo": 100}
    assert notes(document) == {"Bo": "of several attempts, the one with the newest files is graded"}


def test_a_receipt_is_no_program_whatever_the_language(add):
    document = add({"A_ann_poging_2025-03-03-10-00-00.txt": "Naam: Ann Lee (ann)\n",
                    "A_ann_poging_2025-03-03-10-00-00_x.txt": ADD_PY}, "--lang", "python")
    assert verdicts(document) == {("ann", "add"): "AC"}
    assert document["submitters"][0]["display_name"] == "Ann Lee"


def test_every_report_has_the_note_the_time_and_the_late_mark(judge, add):
    add({"leeann_LATE_1_11_add.sh": ADD, "kimbo_2_text.html": "<p>",
         "A_cy_attempt_2025-03-03-10-00-00_add.sh": signed(ADD, "cy")})
    table = judge("batch", "./add", "class", "--csv", "csv", "--junit", "xml", "--html", "html",
                  status=0).stdout
    why = "no file was handed in, only text that was typed into Canvas"
    assert table.splitlines()[1:4] == ["cy         AC    100       100  2025-03-03 10:00:00",
                                       "kimbo      -                 0",
                                       "leeann     AC    100       100  late"]
    assert f"Notes\n  kimbo: {why}\n" in table
    rows = csv.DictReader((judge.cwd / "csv").read_text("utf-8-sig").splitlines())
    assert [(row["add submitted"], row["add late"], row["note"]) for row in rows] == [
        ("2025-03-03 10:00:00", "", ""), ("", "", why), ("", "late", "")]
    case = ElementTree.parse(judge.cwd / "xml").find("*[@name='notes']/*[@name='kimbo']/skipped")
    assert case.get("message") == why


@pytest.mark.parametrize("packed", [False, True])
def test_someone_with_nothing_gradable_has_a_row_that_says_why(judge, add, packed):
    files = {"ann/add.sh": ADD, "bo/report.pdf": "%PDF", "cy.rar": "Rar!", "di.zip": "PK",
             "ed/.py": ADD_PY, "flo/ricochet.sh": ADD, "README.md": "", "handout.pdf": "",
             "docs/guide.pdf": "", "grades.csv": ""}
    judge.write("all.zip", zip_of({**files, "gil/": "", "gil/.git/HEAD": "", "ann/bin/": ""}))
    for folder in ["gil/.git", "ann/bin"]:
        (judge.cwd / "class" / folder).mkdir(parents=True)
    document = judge.json("batch", "./add", "all.zip", status=0) if packed else add(files)
    assert totals(document) == {"ann": 100, "bo": 0, "cy": 0, "di": 0, "ed": 0, "flo": 0, "gil": 0}
    assert {name: note.split(": ", 1)[1] for name, note in notes(document).items()} == {
        "bo": "report.pdf: not a source in a known language, nor an executable",
        "cy": "cy.rar: only zip and tar archives are opened",
        "di": "di.zip: not a zip or tar archive, or an empty or damaged one",
        "ed": ".py: its name is nothing but an extension",
        "flo": "ricochet.sh: it is named after a problem that is not being graded",
        "gil": "gil: an empty folder"}
    assert set(reasons(document)) == set(files) - {"ann/add.sh"}


def test_a_document_among_flat_files_is_someones(add):
    document = add({"ann.sh": ADD, "bo.docx": "PK", "notes.txt": "", "marks.xlsx": "",
                    "hw1.pdf": "", "ann_report.pdf": "", "ann.c.pdf": "", "ANN.txt": ""})
    assert totals(document) == {"ann": 100, "bo": 0}


@pytest.mark.parametrize("folder, name", [("", "class"), ("ann/", "ann")])
def test_one_project_is_one_submitter(judge, add, folder, name):
    document = add({f"{folder}run.py": "import helper", f"{folder}helper.py": ADD_PY,
                    f"{folder}shots/a.png": ""})
    assert totals(document) == {name: 100}


def test_a_guess_is_told_with_what_settles_it(judge, add):
    add({"mon/ann.sh": ADD, "tue/bo.sh": ADD})
    assert judge("batch", "./add", "class").stderr == (
        "judge: read mon/ann.sh as a file from mon; if it is from ann, give --name-level 2\n")
    assert judge("batch", "./add", "class", "--name-level", "1").stderr == ""


def test_a_name_inside_an_upload_does_not_make_it_anothers(add):
    document = add({"kimbo_2_12_add.sh": ADD, "leeann_1_11_x.zip": zip_of({
        "kimbo_2_assignsubmission_file/add.sh": MULTIPLY, "kimbo_2_13_x.sh": MULTIPLY})})
    assert totals(document) == {"kimbo": 100, "leeann": 50}


def test_an_untouched_starter_is_told(judge, add):
    judge.write("class/given/add.sh", MULTIPLY)
    document = add({"ann/add.sh": ADD, "bo/add.sh": MULTIPLY.replace("\n", "\r\n")},
                   "--starter", "class/given")
    assert totals(document) == {"ann": 100, "bo": 50}
    assert notes(document) == {"bo": "what is graded is the starter's, unchanged"}


def test_a_library_beside_the_submitters_is_not_one(add):
    document = add({"ann/add.sh": ADD, "bo/add.sh": ADD, "lib/x.sh": ADD, "src/main.sh": ADD})
    assert totals(document) == {"ann": 100, "bo": 100}
    assert reasons(document) == {
        path: f"{path[:3]} is not a submitter's folder; if it is, give --name-level 1"
        for path in ["lib/x.sh", "src/main.sh"]}


def test_the_table_shows_hints(judge, add):
    add({"ann.c": "#include <conio.h>\nint main(void) { return 0; }\n"})
    assert "conio.h" in judge("batch", "./add", "class").stdout.split("Hints\n  ann.c: ")[1]


def test_the_classs_own_files_have_no_row(add):
    own = ["assets/logo.png", "Slides/1.pdf", "small/1.in", "small/1.out", "scores.txt", "1.txt",
           "out.txt", "CMakeLists.txt", "ann (1).pdf", "ann_screenshot.png", "bo-writeup.docx"]
    document = add({"ann.sh": ADD, "bo.sh": ADD, "bo_bin.pdf": "", **dict.fromkeys(own, "")})
    assert totals(document) == {"ann": 100, "bo": 100, "bo_bin": 0}


def test_among_student_numbers_a_word_has_no_row_and_a_guess_is_told(judge, add):
    document = add({"7001.sh": ADD, "7002.pdf": "", "loops.pdf": "", "misc/a.png": ""})
    assert totals(document) == {"7001": 100, "7002": 0}
    assert "count as 0: 7002; --roster" in judge("batch", "./add", "class").stderr


def test_a_script_that_uses_src_is_one_project(add):
    document = add({"run.py": "import src.calc", "src/calc.py": "import src.text\n" + ADD_PY,
                    "src/text.py": ""})
    assert totals(document) == {"class": 100}


def test_a_row_with_nothing_graded_tells_the_time_the_late_mark_and_typed_text(add):
    assert notes(add({
        "leeann_1_11_add.sh": ADD, "kimbo_LATE_2_text.html": "<p>", "lidi_4_link.html": "<a>",
        "ngal_5_12_add.sh": ADD, "ngo_6_13_add.sh": ADD,
        "A_cy_attempt_2025-03-03-10-00-00.txt": "Name: Cy (cy)\n",
        "Ed_3_assignsubmission_file/a.rar": "Rar!",
        "Ed_3_assignsubmission_onlinetext/onlinetext.html": "<p>"})) == {
            "kimbo": "no file was handed in, only text that was typed into Canvas; marked as late",
            "lidi": "no file was handed in, only a link that was entered in Canvas",
            "cy": "no file was handed in, only Blackboard's receipt with any text that was typed "
                  "in; submitted 2025-03-03 10:00:00",
            "Ed": "nothing can be graded: a.rar: only zip and tar archives are opened; "
                  "text that was typed into Moodle is not graded"}


def test_a_date_that_is_not_understood_is_not_the_earliest(judge, add):
    os.utime(judge.write("class/1-7 - Ann - 31 mar 2025 930/add.sh", MULTIPLY), (1e9, 1e9))
    document = add({"1-7 - Ann - 1 abr 2025 930/add.sh": ADD})
    assert totals(document) == {"Ann": 100}
    assert "newest files" in notes(document)["Ann"]


def test_a_gradescope_submission_without_files_is_pointed_out(judge, add):
    add({"submission_metadata.yml": METADATA, "submission_12/add.sh": ADD})
    assert "lists 1 submission with no file here, such as that of Ann Lee" in judge(
        "batch", "./add", "class").stderr
