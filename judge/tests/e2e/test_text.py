"""Text that is not UTF-8, in sources, tests, rosters and the names in archives."""

import io
import os
import struct
import subprocess
import tarfile
import zipfile
import zlib

import pytest

from classroom import ADD, make_problems, tar_of, write_all, zip_of
from harness import write

ECHO = "#!/bin/sh\ncat\n"
COUNT_BYTES = "#!/bin/sh\nwc -c\n"


def printing(text):
    return f'#include <stdio.h>\nint main(void) {{ puts("{text}"); return 0; }}\n'


def stored_as(encoding, extra=lambda name, stored: b""):
    """A kind of zip member whose name is stored in a code page, with no flag that says so."""
    class Member(zipfile.ZipInfo):
        def __init__(self, name):
            super().__init__(name)
            self.create_system = 0
            self.extra = extra(name, name.encode(encoding))

        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits
    return Member


def unicode_path(name, stored):
    field = struct.pack("<BI", 1, zlib.crc32(stored)) + name.encode()
    return struct.pack("<HH", 0x7075, len(field)) + field


def run(judge, name, program, given, answer, *args, status):
    """Grades a program on one test, and gives all that was printed."""
    write_all(judge.cwd, {name: program, "t/1.in": given, "t/1.out": answer})
    done = judge("run", "--tests", "t", name, *args, status=status)
    return done.stdout + done.stderr


def batch(judge, *args):
    """Grades for `add`, and gives the submitters and what was printed on stderr."""
    make_problems(judge.cwd)
    done = judge("batch", "./add", *args, "--csv", "grades.csv", status=0)
    rows = (judge.cwd / "grades.csv").read_text(encoding="utf-8").splitlines()[1:]
    return {row.split(",")[0] for row in rows}, done.stderr


@pytest.mark.parametrize("source", ["utf-8", "utf-16", "cp949"])
@pytest.mark.parametrize("answer", ["utf-8", "utf-16", "cp949"])
def test_sources_and_answers_follow_one_rule(judge, source, answer):
    told = run(judge, "a.c", printing("홀수").encode(source), "", "홀수\r\n".encode(answer), status=0)
    assert "--encoding" not in told


@pytest.mark.parametrize("encoding, text", [
    ("cp1252", "Grüße €"), ("shift_jis", "表ソ"), ("cp1251", "Да"), ("big5", "功")])
def test_the_named_encoding_applies_and_is_asked_for(judge, encoding, text):
    program = printing(text).encode(encoding)
    assert "--encoding" in run(judge, "a.c", program, "", text, status=1)
    run(judge, "a.c", program, "", text, "--encoding", encoding, status=0)
    told = run(judge, "a.c", program, "", "no", "--encoding", encoding, status=1)
    assert "--encoding" not in told
    assert "--encoding" in run(judge, "a.c", printing(text), "", text.encode(encoding), status=1)
    run(judge, "a.c", printing(text), "", text.encode(encoding), "--encoding", encoding, status=0)


@pytest.mark.parametrize("args", [[], ["--encoding", "cp1251"]])
def test_python_declares_its_own(judge, args):
    program = '# -*- coding: latin-1 -*-\nprint("Größe")\n'.encode("latin-1")
    run(judge, "a.py", program, "", "Größe\n", *args, status=0)


@pytest.mark.parametrize("name, program", [
    ("a.c", "// café\n" + printing("1")),
    ("a.py", "print(1)  # café\n"),
    ("a.java", "// café\nclass A { public static void main(String[] a) { System.out.print(1); } }"),
])
def test_a_comment_that_does_not_convert_is_harmless(judge, name, program):
    run(judge, name, program.encode("latin-1"), "", "1\n", status=0)


@pytest.mark.parametrize("program, given, answer", [
    (ECHO, "가 나\n".encode("cp949"), "가 나\n".encode("cp949")),
    (ECHO, b"caf\xe9\n", b"caf\xe9\n"),
    (ECHO, b"\xff\xfe\x01", b"\xff\xfe\x01"),
    ("#!/bin/sh\nhead -c 1\n", b"\xb0\xa1", b"\xb0"),
    ("#!/bin/sh\nhead -c 2\n", b"\xb0\xa1\xff", b"\xb0\xa1"),
    (COUNT_BYTES, b"\xb0\xa1" * 3000 + b"\0", "6001"),
])
def test_bytes_reach_a_program_as_its_answer_expects(judge, program, given, answer):
    run(judge, "a.sh", program, given, answer, status=0)


def test_an_executable_may_print_in_the_encoding_of_the_answer(judge):
    subprocess.run(["gcc", "-xc", "-", "-o", judge.cwd / "built"], check=True,
                   input=printing("홀수").encode("cp949"))
    built = (judge.cwd / "built").read_bytes()
    run(judge, "a.out", built, "", "홀수".encode("cp949"), status=0)
    assert 'expected "짝수", got "홀수"' in run(judge, "a.out", built, "", "짝수".encode("cp949"),
                                            status=1)


def test_a_failed_test_that_was_converted_says_how_to_keep_its_bytes(judge):
    told = run(judge, "a.sh", COUNT_BYTES, "가".encode("cp949"), "2\n", status=1)
    assert "utf-8 keeps a test's bytes" in " ".join(told.split())


@pytest.mark.parametrize("args, size", [
    ([], 3), (["--encoding", "utf-8"], 2), (["--comparison", "exact"], 2),
    (["--comparison", "exact", "--encoding", "cp949"], 3)])
def test_when_an_input_is_converted(judge, args, size):
    run(judge, "a.sh", COUNT_BYTES, "가".encode("cp949"), f"{size}\n", *args, status=0)


def test_a_package_keeps_its_bytes(judge):
    write_all(judge.cwd, {"p/problem.yaml": "name: P\n", "p/.timelimit": "2", "a.sh": COUNT_BYTES,
                          "p/data/secret/1.in": "가".encode("cp949"), "p/data/secret/1.ans": "2\n"})
    judge("run", "./p", "a.sh", "--encoding", "cp949", status=0)


def test_the_key_covers_its_own_file_and_yields_to_the_option(judge):
    text = 'title: "表"\nencoding: shift_jis\ntests:\n  - {input: "", answer: "ソ"}\n'
    write_all(judge.cwd, {"p.yaml": text.encode("cp932"), "a.c": printing("ソ").encode("cp932")})
    assert judge("run", "p.yaml", "a.c", status=0).stderr == ""
    assert judge.json("show", "p.yaml")["title"] == "表"
    write_all(judge.cwd, {"p.yaml": text, "a.c": printing("ソ").encode("euc-jp")})
    judge("run", "p.yaml", "a.c", status=1)
    judge("run", "p.yaml", "a.c", "--encoding", "euc-jp", status=0)


def test_a_packed_problem_names_the_encoding_of_its_members(judge):
    files = {"p/problem.yaml": "encoding: cp850\ntests: Prüfung\n",
             "p/Prüfung/Größe.in": "1 2", "p/Prüfung/Größe.out": "3"}
    write_all(judge.cwd, {"p.zip": zip_of(files, stored_as("cp850")), "a.sh": ADD})
    done = judge("run", "p.zip", "a.sh", status=0)
    assert "Größe" in done.stdout and done.stderr == ""


def test_an_unknown_encoding_is_refused(judge):
    write_all(judge.cwd, {"p.yaml": "tests: t\nencoding: klingon\n"})
    told = run(judge, "a.sh", ECHO, "", "", "--encoding", "klingon", status=2)
    assert '--encoding: unknown encoding "klingon"' in told
    assert 'p.yaml:2:11: ' in judge("run", "p.yaml", "a.sh", status=2).stderr


NAMES = {"Björn", "José", "Müller"}


def test_names_in_a_zip(judge):
    files = {f"{name}/add.sh": ADD for name in NAMES}
    judge.write("c.zip", zip_of(files, stored_as("cp850")))
    assert batch(judge, "c.zip", "--encoding", "cp850") == (NAMES, "")
    names, told = batch(judge, "c.zip")
    assert len(names) == 3 and "--encoding" in told


def test_names_in_a_folder(judge):
    write_all(judge.cwd / "c", {os.fsdecode(f"{name}.sh".encode("cp1252")): ADD for name in NAMES})
    assert batch(judge, "c", "--encoding", "cp1252") == (NAMES, "")
    names, told = batch(judge, "c")
    assert "Jos%E9" in names and "--encoding" in told


@pytest.mark.parametrize("member", [zipfile.ZipInfo, stored_as("cp850", unicode_path)])
@pytest.mark.parametrize("args", [[], ["--encoding", "cp1251"]])
def test_a_zip_declares_its_own(judge, member, args):
    judge.write("c.zip", zip_of({f"{name}.sh": ADD for name in NAMES}, member))
    assert batch(judge, "c.zip", *args) == (NAMES, "")


@pytest.mark.parametrize("pattern", ["{}.sh", "{}/add.sh", "{}\\add.sh"])
def test_half_a_character_is_no_backslash(judge, pattern):
    names = {"山田能", "ソン", "田中"}
    judge.write("c.zip", zip_of({pattern.format(n): ADD for n in names}, stored_as("cp932")))
    assert batch(judge, "c.zip", "--encoding", "shift_jis") == (names, "")
    misread, told = batch(judge, "c.zip")
    assert len(misread) == 3 and "--encoding" in told


@pytest.mark.parametrize("name", ["", ".", "./."])
def test_a_member_without_a_name_is_listed(judge, name):
    make_problems(judge.cwd)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path in ["ann.sh", name]:
            member = tarfile.TarInfo(path)
            member.size = len(ADD)
            archive.addfile(member, io.BytesIO(ADD.encode()))
    judge.write("c.tar", packed.getvalue())
    assert "(member 2)" in judge("batch", "./add", "c.tar", status=0).stdout


def test_a_name_that_is_misread_as_hidden_is_listed(judge):
    make_problems(judge.cwd)
    judge.write("c.zip", zip_of({"ann.sh": ADD, "ソ.py": "print(0)"}, stored_as("cp932")))
    assert "â/.py" in judge("batch", "./add", "c.zip", "--encoding", "cp850", status=0).stdout


def test_a_project_in_an_archive(judge):
    files = {"Übung/main.c": '#include "größe.h"\n'.encode("cp850"),
             "Übung/größe.h": printing("Größe").encode("cp850")}
    packed = zip_of(files, stored_as("cp850"))
    assert "--encoding" in run(judge, "a.zip", packed, "", "Größe", status=1)
    assert "--encoding" not in run(judge, "a.zip", packed, "", "Größe", "--encoding", "cp850",
                                   status=0)
    judge.write("c/ann.zip", packed)
    assert "AC" in judge("batch", "--tests", "t", "c", "--encoding", "cp850").stdout


def test_a_notebook_is_not_read_by_default(judge):
    notebook = '{"cells": [{"cell_type": "code", "source": "print(\'Åsa\')"}]}'.encode("cp1252")
    assert "--encoding" in run(judge, "a.ipynb", notebook, "", "Åsa", status=2)
    run(judge, "a.ipynb", notebook, "", "Åsa", "--encoding", "cp1252", status=0)


def test_only_what_a_compiler_reads_is_said_to_be_converted(judge):
    files = {"main.c": '#include "a.h"\nchar *name = "data.txt";\n', "a.h": printing("1"),
             "data.txt": "합".encode("cp949")}
    assert "--encoding" not in run(judge, "a.zip", zip_of(files), "", "2", status=1)
    files["a.h"] = printing("합").encode("cp949")
    assert "a.h is not UTF-8" in run(judge, "a.zip", zip_of(files), "", "2", status=1)


def test_a_saved_result_belongs_to_its_encoding(judge):
    write_all(judge.cwd, {"c/ann.sh": "#!/bin/sh\necho é\n".encode("cp1252"),
                          "t/1.in": "", "t/1.out": "é"})
    for encoding, verdict in [("cp1251", "WA"), ("cp1252", "AC"), ("cp850", "WA")]:
        assert verdict in judge("batch", "--tests", "t", "c", "--encoding", encoding).stdout
    done = judge("batch", "--tests", "t", "c")
    assert "--encoding" in done.stdout + done.stderr


TESTS = {"sample/1.in": "1 2\r\n", "sample/1.out": "3\r\n", "2.in": "3 4", "2.out": "7"}


@pytest.mark.parametrize("name, pack", [("t.zip", zip_of), ("T.TGZ", tar_of), ("download", zip_of)])
@pytest.mark.parametrize("wrapper", ["", "week 1/", "a/b/"])
def test_tests_come_as_an_archive(judge, name, pack, wrapper):
    files = {wrapper + path: text for path, text in TESTS.items()}
    write_all(judge.cwd, {name: pack({**files, "__MACOSX/._2.in": "x", ".DS_Store": "x"}),
                          "a.sh": ADD})
    tests = judge.json("run", "--tests", name, "a.sh", status=0)["tests"]
    assert [(test["name"], test["sample"]) for test in tests] == [("sample/1", True), ("2", False)]


@pytest.mark.parametrize("content, cause", [
    (zip_of(TESTS)[:-30], "t.zip: not a zip or tar archive"),
    (zip_of({"w/notes.md": ""}), "t.zip/w: holds no tests"),
    (zip_of({**TESTS, "../3.in": ""}), "t.zip: ../3.in: its path leaves the archive"),
], ids=["cut off", "no tests", "a member outside"])
def test_a_bad_archive_of_tests_is_refused_by_its_name(judge, content, cause):
    write_all(judge.cwd, {"t.zip": content, "a.sh": ADD})
    assert cause in judge("run", "--tests", "t.zip", "a.sh", status=2).stderr


def test_names_of_packed_tests_are_warned_of_every_time(judge):
    files = {"합.in": "1 2", "합.out": "3", "9.in": ""}
    write_all(judge.cwd, {"t.zip": zip_of(files, stored_as("cp949")), "a.sh": ADD})
    for _ in range(2):
        told = judge("run", "--tests", "t.zip", "a.sh", status=0).stderr
        assert '"합.in" is not UTF-8' in told and "t.zip/9.in has no answer" in told


def test_an_archive_of_tests_may_lie_among_the_submissions(judge):
    write_all(judge.cwd, {"c/tests.zip": zip_of(TESTS), "c/ann.sh": ADD})
    assert "part of the problem" in judge("batch", "--tests", "c/tests.zip", "c", status=0).stdout


def test_each_problem_of_a_server_has_its_own(daemons, tmp_path):
    texts = {"cp1252": "Grüße", "cp1251": "Да"}
    for encoding, text in texts.items():
        write_all(tmp_path / "course" / encoding, {
            "problem.yaml": f"encoding: {encoding}\n", "tests/1.in": text.encode(encoding),
            "tests/1.out": f"{text} {text}".encode(encoding)})
    daemon = daemons(problems=tmp_path / "course")
    for encoding, text in texts.items():
        program = f'#!/bin/sh\necho "$(cat) {text}"\n'.encode(encoding)
        id = daemon.submit(encoding, "a.sh", program)
        assert daemon.wait(id)["verdict"] == "AC"
        assert text in daemon.get(f"/api/v1/submissions/{id}/source").json["source"]


def test_a_roster(daemons, tmp_path):
    daemon = daemons(start=False)
    path = write(tmp_path / "r.csv", "username,name\r\ns1,Åsa O’Brien\r\n".encode("cp1252"))
    assert "--encoding" in daemon.admin("roster", path, "--dry-run").stderr
    done = daemon.admin("roster", path, "--encoding", "cp1252")
    assert "s1,Åsa O’Brien," in done.stdout and "--encoding" not in done.stderr
    write(path, "username,name\ns2,José\n".encode("cp1252"))
    done = daemon.admin("roster", path, status=2)
    assert done.stdout == "" and "--encoding" in done.stderr
