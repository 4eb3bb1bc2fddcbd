"""`judge batch --roster`: everyone on the list has one row, and no file goes to the wrong one."""

import os

import pytest

from classroom import ADD, MULTIPLY, make_problems, notes, totals, write_all

ROSTER = """\
login,name,id
alee,Ann Lee,101
alee2,Ann Lee,102
jn,"Núñez, José",103
bo,Bo Kim,104
"""
NOTHING = "nothing was handed in"


@pytest.fixture
def grade(judge):
    make_problems(judge.cwd)

    def run(files, roster=ROSTER):
        write_all(judge.cwd / "class", files)
        judge.write("class/list.csv", roster)
        command = ["batch", "./add", "class", "--roster", "class/list.csv"]
        return judge.json(*command, status=0), judge(*command, status=0)
    return run


def test_who_sent_nothing_counts_and_a_stranger_is_graded(grade):
    document, done = grade({"jose_nunez.sh": ADD, "BO.pdf": "%PDF", "zed.sh": ADD})
    assert totals(document) == {"alee": 0, "alee2": 0, "bo": 0, "jn": 100, "zed": 100}
    assert notes(document) == {
        "alee": NOTHING, "alee2": NOTHING, "zed": "matches no one on the roster",
        "bo": "nothing can be graded: BO.pdf: not a source in a known language, nor an executable"}
    assert document["submitters"][3]["display_name"] == "Núñez, José"
    assert done.stderr == (
        "judge: zed matches no one on the roster, and has a row of its own (zed.sh)\n")
    assert done.stdout.split("Mean")[1].split()[:2] == ["40", "40"]


def test_namesakes_are_told_apart_by_the_downloads_id(grade):
    document, _ = grade({"leeann_102_1_add.sh": ADD, "leeann_101_2_add.sh": MULTIPLY})
    assert totals(document) == {"alee": 50, "alee2": 100, "bo": 0, "jn": 0}


def test_namesakes_are_never_guessed_between(grade):
    document, done = grade({"Ann Lee_7_assignsubmission_file/add.sh": ADD})
    assert totals(document) == {"alee": 0, "alee2": 0, "Ann Lee": 100, "bo": 0, "jn": 0}
    assert "Ann Lee may be alee or alee2" in done.stderr and "put 7 in a column" in done.stderr
    assert "may be theirs" in notes(document)["alee"]


@pytest.mark.parametrize("files, expected", [
    ({"Bo Kim_7_assignsubmission_file/add.sh": ADD, "Bo Kim_8_assignsubmission_file/add.sh": ADD},
     {"Bo Kim": 0, "Bo Kim (7)": 100, "Bo Kim (8)": 100}),
    ({"Bo Kim.sh": ADD, "Bò Kim.sh": MULTIPLY}, {"Bo Kim": 100, "Bò Kim": 50}),
    ({"Bo Kim.sh": ADD, "bo kim.sh": MULTIPLY},
     {"Bo Kim": 0, "Bo Kim (unmatched)": 100, "bo kim": 50})])
def test_two_people_never_share_a_row(grade, files, expected):
    assert totals(grade(files, "Bo Kim\n")[0]) == expected


def test_one_person_under_two_names_has_one_row(grade):
    document, _ = grade({"bo.pdf": "%PDF", "Kim, Bo.sh": ADD}, "login,name\nbo,Bo Kim\n")
    assert (totals(document), notes(document)) == ({"bo": 100}, {})


def test_loose_files_under_one_id_are_one_attempt(judge, grade):
    os.utime(judge.write("class/20260001_add.sh", ADD), (1e9, 1e9))
    document, _ = grade({"20260001_generator.sh": MULTIPLY}, "id\n20260001\n")
    assert (totals(document), notes(document)) == ({"20260001": 100}, {})


def test_a_groups_grade_goes_to_its_members(grade):
    document, _ = grade({"lab1_1_11_add.sh": ADD, "lab2_2_12_add.sh": MULTIPLY},
                        "login,group\nann,Lab 1\nbo,Lab 1\ncy,Lab 2\ndi,Lab 3\n")
    assert totals(document) == {"ann": 100, "bo": 100, "cy": 50, "di": 0}
    assert document["identical"] == []


def test_the_roster_settles_which_part_names_the_submitter(grade):
    document, done = grade({"mon/alee.sh": ADD, "mon/bo.sh": ADD, "tue/jn.sh": MULTIPLY})
    assert totals(document) == {"alee": 100, "alee2": 0, "bo": 100, "jn": 50}
    assert "in part 2 of each path" in done.stderr


@pytest.mark.parametrize("options, message", [
    (["--roster", "missing.csv"], "missing.csv"),
    (["--roster", "twice.csv"], 'twice.csv:3: "bo" is also on line 2'),
    (["--roster", "twice.csv", "--csv", "twice.csv"], "would overwrite the roster"),
    (["--column", "2"], "--column needs --roster"),
    (["--starter", "missing"], "--starter: missing")])
def test_bad_usage(judge, options, message):
    make_problems(judge.cwd)
    write_all(judge.cwd, {"class/bo.sh": ADD, "twice.csv": "id\nbo\nbo\n"})
    assert message in judge("batch", "./add", "class", *options, status=2).stderr


def test_a_stranger_with_no_program_is_pointed_out_and_has_no_row(grade):
    document, done = grade({"bo/add.sh": ADD, "misc/a.png": ""}, "login\nbo\n")
    assert totals(document) == {"bo": 100}
    assert "misc has no program" in done.stderr


@pytest.mark.parametrize("roster, name", [
    ('Student,ID,SIS Login ID,HW1 (5)\n,,,Manual Posting\n  Points Possible,,,10.00\n'
     '"Lee, Ann",1,alee,\n"Student, Test",9,4f3a9c,\n', "alee"),
    ("Name,SID,Email,Role\nAnn Lee,7,a@x.org,Student\nPat,,p@x.org,Instructor\nTim,,t@x.org,TA\n",
     "a@x.org"),
    ("Last Name,First Name,Username\nLee,Ann,alee\nPo_PreviewUser,Pat,po_previewuser\n", "alee"),
    ("identifier,github_username,github_id,name\nAnn Lee,octo,1,\n", "Ann Lee")])
def test_an_export_gives_rows_to_its_students_alone(grade, roster, name):
    assert totals(grade({"leeann_1_11_add.sh": ADD}, roster)[0]) == {name: 100}


@pytest.mark.parametrize("path", [
    "hw1-a-lee/add.sh", "lab-3-a-lee/add.sh", "Red Team-Ann Lee_1_assignsubmission_file/add.sh"])
def test_a_title_or_a_group_may_stand_before_the_name(grade, path):
    document, _ = grade({path: ADD}, "login,name,group\na-lee,Ann Lee,Red Team\nbo,Bo,Red Team\n")
    assert totals(document) == {"a-lee": 100, "bo": 0}
