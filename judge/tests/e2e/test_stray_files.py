"""Files that have the extension of a secondary language, among the files of another program."""

import subprocess

import pytest

from harness import FIXTURES

C_SUM = (FIXTURES / "languages/c/ac.c").read_text()
PERL_SUM = 'my ($a, $b) = split " ", <STDIN>;\nprint $a + $b;\n'
CHECKER = "import sys\nfor line in sys.stdin:\n    print('ok')\n"
PYTHON_SUM = "print(sum(map(int, input().split())))\n"
# Each is named after the problem or as a main file, and most read input.
STRAYS = {
    "sum.d": "sum.o: sum.c /usr/include/stdc-predef.h \\\n /usr/include/stdio.h\n",
    "sum.r": 'plot(read.csv("times.csv"))\n',
    "sum_plot.r": 'plot(scan(file("stdin")))\n',
    "sum.pl": "add(A, B, C) :- C is A + B.\n",
    "sum.sh": "read -r name\ngcc -o \"$name\" work.c\n",
    "main.sh": "#!/bin/bash\nread -r line\necho \"$line\"\n",
    "main.ts": "declare const input: string;\nconsole.log(process.stdin);\n",
    "main.rb": "puts gets\n",
    "main.f90": "program sum\nread *, i\nend\n",
    "table.inc": "1, 2, 3\n",
}


@pytest.fixture(autouse=True)
def problem(judge):
    judge.write("sum/problem.yaml", "title: Sum\ntests: [{input: 3 4, answer: 7}]\n")


def graded(judge, files, **settings):
    for name, text in files.items():
        judge.write(f"ann/{name}", text)
    result = judge.json("run", "./sum", "ann", "--no-diagnosis", **settings)
    return result["language"], result["verdict"]


@pytest.mark.parametrize("source, verdict", [
    (C_SUM, "AC"), (C_SUM.replace("+", "-"), "WA"), (C_SUM + "oops", "CE")], ids=["ac", "wa", "ce"])
def test_a_c_project_stays_in_c(judge, source, verdict):
    assert graded(judge, {"src/work.c": source, **STRAYS}) == ("c", verdict)


def test_a_file_that_reads_nothing_beats_no_source(judge):
    assert graded(judge, {"work.c": "int mian;", "sum.R": "plot(1)\n"}) == ("c", "CE")


def test_a_program_that_alone_reads_input_is_taken(judge):
    assert graded(judge, {"gen.py": "print(3, 4)\n", "work.pl": PERL_SUM}) == ("perl", "AC")


def test_an_executable_is_taken_where_its_source_cannot_be_built(judge):
    subprocess.run(["cc", "-w", judge.write("a.c", C_SUM), "-o", judge.cwd / "built"], check=True)
    files = {"main.hs": "main = interact id\n", "main": (judge.cwd / "built").read_bytes()}
    assert graded(judge, files, env={"PATH": str(judge.cwd / "empty")}) == ("binary", "AC")


def test_a_batch_takes_none_for_a_submission(judge):
    for name, text in {"work.c": C_SUM, **STRAYS}.items():
        judge.write(f"class/ann/{name}", text)
    for name in ["sum.d", "sum.pl", "sum.sh"]:
        judge.write(f"class/bo/{name}", STRAYS[name])
    judge.write("class/cy/sum.pl", PERL_SUM)
    rows = judge.json("batch", "./sum", "class")["submissions"]
    assert [(row["submitter"], row["language"], row["verdict"]) for row in rows] == [
        ("ann", "c", "AC"), ("cy", "perl", "AC")]


@pytest.mark.parametrize("files, language", [
    ({"sum.pl": PERL_SUM, "compare.py": CHECKER}, "perl"),
    ({"work.pl": PERL_SUM, "tests/run.py": CHECKER, "old/sum.py": CHECKER}, "perl"),
    ({"sum.pl": "print <STDIN>;", "main.py": PYTHON_SUM}, "python"),
    ({"work": "#!/bin/bash\nread a b; echo $((a + b))\n", "plot.R": "plot(1)\n"}, "script"),
])
def test_the_plainer_solution_is_taken(judge, files, language):
    assert graded(judge, files) == (language, "AC")


def test_reading_counts_for_nothing_where_there_is_no_input(judge):
    judge.write("sum/problem.yaml", "title: Sum\ntests: [{input: '', answer: 7}]\n")
    assert graded(judge, {"work.py": "print(7)\n", "check.pl": "<STDIN>;"}) == ("python", "AC")


def rows(judge, files):
    for name, text in files.items():
        judge.write(f"class/{name}", text)
    return [(row["submitter"], row["language"], row["verdict"])
            for row in judge.json("batch", "./sum", "class")["submissions"]]


def test_a_tool_that_the_class_was_given_yields_to_their_own_programs(judge):
    files = {"ann/check.py": CHECKER, "bo/check.py": CHECKER,
             "ann/work.pl": PERL_SUM, "bo/work.pl": PERL_SUM + "# Bo\n"}
    assert rows(judge, files) == [("ann", "perl", "AC"), ("bo", "perl", "AC")]


def test_a_teachers_script_beside_the_class_is_no_submitter(judge):
    files = {"cs101/ann/main.py": PYTHON_SUM, "cs101/bo/main.py": PYTHON_SUM,
             "plot.R": "plot(1)\n", "collect.sh": "unzip -q all.zip\n"}
    assert rows(judge, files) == [("ann", "python", "AC"), ("bo", "python", "AC")]


def test_a_program_beside_one_students_folder_is_a_submitter(judge):
    files = {"ann/main.py": PYTHON_SUM, "ann/util.py": "", "bo.pl": PERL_SUM}
    assert rows(judge, files) == [("ann", "python", "AC"), ("bo", "perl", "AC")]


def test_a_project_keeps_the_data_in_its_lib_folder(judge):
    load = "import os\nopen(os.path.dirname(__file__) + '/lib/table.txt')\n"
    assert graded(judge, {"main.py": load + PYTHON_SUM, "lib/table.txt": "1"}) == ("python", "AC")
