"""A folder or an archive becomes the same program for `judge run` and for `judge batch`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from classroom import make_problems, reasons, tar_of, verdicts, write_all, zip_of
from sandbox_hosts import SOURCES

PY = "print(sum(map(int, input().split())))\n"
WRONG_PY = "input()\nprint(-1)\n"
PY_ADD = "def add(a, b):\n    return a + b\n"
PY_CALL = "\nprint(add(*map(int, input().split())))\n"
C_ADD = "int add(int a, int b) { return a + b; }\n"
C_HEADER = "int add(int, int);\n"
JS_READ = "\nconst [a, b] = fs.readFileSync(0, 'utf8').split(' ').map(Number);\n"
CJS = "const fs = require('fs');" + JS_READ
ESM = "import fs from 'fs';" + JS_READ
CJS_ADD = "module.exports = (a, b) => a + b;\n"
ESM_ADD = "export const add = (a, b) => a + b;\n"
GO_ADD = "func Add(a, b int) int { return a + b }\n"
JAVA_ADD = "public static int add(int a, int b) { return a + b; }"
JUNIT = "import org.junit.Test;\npublic class AddChecks { @Test public void adds() {} }"


def c_main(start=C_HEADER):
    return (f"#include <stdio.h>\n{start}\nint main(void) {{ int a, b; "
            'scanf("%d%d", &a, &b); printf("%d\\n", add(a, b)); }\n')


def java_main(start, call):
    return (f"{start}\npublic class Main {{ public static void main(String[] args) {{ "
            "java.util.Scanner in = new java.util.Scanner(System.in); "
            f"System.out.println({call}(in.nextInt(), in.nextInt())); }} }}")


def go_main(imports, call):
    return (f'package main\nimport "fmt"\n{imports}\n'
            f"func main() {{ var a, b int; fmt.Scan(&a, &b); fmt.Println({call}(a, b)) }}\n")


def notebook(*cells, language="python"):
    return json.dumps({
        "nbformat": 4, "metadata": {"kernelspec": {"language": language}},
        "cells": [{"cell_type": "markdown", "source": "# Add it up ("},
                  *({"cell_type": "code", "source": cell.splitlines(True)} for cell in cells)]})


NEEDS_FLAG = c_main("#ifdef RIGHT\n#define add(a, b) a + b\n#else\n#define add(a, b) -1\n#endif")
PROJECTS = {
    "c include": {"src/main.c": c_main('#include "add.h"'), "src/add.c": C_ADD,
                  "include/add.h": C_HEADER, "tests/check.c": "int main(void) { return 1; }"},
    "c brackets and case": {"src/main.c": c_main("#include <Util/Add.h>"), "lib/impl.c": C_ADD,
                            "include/util/add.h": ("// 합\n" + C_HEADER).encode("utf-16")},
    "c included source": {"main.c": c_main('#include "impl.c"'), "impl.c": C_ADD},
    "c stray source": {"main.c": c_main(C_ADD), "notes.c": "to do"},
    "c older copy": {"main.c": c_main(), "impl.c": C_ADD, "old/main.c": c_main(),
                     "old/impl.c": C_ADD.replace("+", "-")},
    "c as text": {"main.c.txt": c_main('#include "add.h"'), "add.h.txt": C_ADD},
    "make flags": {"main.c": NEEDS_FLAG, "out": b"\x7fELF stale", "main.o": b"\x7fELF stale",
                   "Makefile": "out: main.o\r\n\tcc -o out main.o\r\nCFLAGS = -DRIGHT\r\n"},
    "make generates": {
        "src/main.c": c_main('#include "made.h"'), "add.txt": C_ADD, "src/test.c": "main() {}",
        "makefile": "all: checks bin/app\n\tfalse\nchecks:\n\tgcc -w -o $@ src/test.c\n"
                    "bin/app:\n\tmkdir bin; cp add.txt made.h\n"
                    "\tgcc -I. -fsanitize=address -o $@ src/main.c\n"},
    "make names the program": {
        "prog.c": c_main(C_ADD), "main.c": c_main("#define add(a, b) -1"),
        "Makefile": "CFLAGS = -Wall -Wextra -Wmissing-prototypes -Werror\nprog: prog.o\n"},
    "make fails": {"main.c": c_main(), "impl.c": C_ADD, "Makefile": "app:\n    gcc main.c\n"},
    "make builds only tests": {
        "main.c": NEEDS_FLAG.replace("#ifdef RIGHT", "#ifndef TEST"), "t.c": "int main() {}",
        "Makefile": "all:\n\tcc -s -o checks t.c\n\tcc -DTEST -o run_tests main.c\n"},
    "make strips": {"main.c": NEEDS_FLAG,
                    "Makefile": "all:\n\tcc -s -DRIGHT -o contest main.c\n\tstrip contest\n"},
    "make debugs": {
        "main.c": NEEDS_FLAG.replace("#ifdef RIGHT", "#if __OPTIMIZE__ && !defined DEBUG"),
        "Makefile": "all:\n\tcc -O0 -DDEBUG -o app main.c\n"},
    "make shares": {"main.c": c_main(), "impl.c": C_ADD, "Makefile": (
        "all:\n\tcc -shared -fPIC -o libsum.so impl.c\n\tcc main.c -L. -lsum\n")},
    "c stale executable": {"main.c": c_main(C_ADD), "add": Path("/bin/true").read_bytes()},
    "c backup": {"main.c": c_main(), "impl.c": C_ADD, "backup 2/impl.c": C_ADD.replace("+", "-")},
    "c self-test": {"main.c": c_main('#include "calc.h"'), "calc.h": C_HEADER,
                    "calc.c": C_ADD + "#ifdef TEST\nint main(void) {}\n#endif\n"},
    "c not a test": {"main.c": c_main(), "testbed.c": C_ADD},
    "python template": {"main.py": "print('Hi, PyCharm')", "summe.py": PY},
    "python old folder": {"main.py": PY, "Old/add.py": WRONG_PY},
    "python in bin": {"bin/add.py": PY, "install.py": "print(1)"},
    "python assigned": {"add.py": f"def main():\n    {PY}if __name__ == '__main__':\n"
                                  "    status = main()", "scratch.py": "print(1)"},
    "python with its tests": {
        "add.py": "import unittest\nfrom reader import get\nprint(sum(get()))",
        "reader.py": "def get(): return map(int, input().split())\n"
                     "if __name__ == '__main__': print(get())"},
    "python borrowed from": {"add.py": f"if __name__ == '__main__':\n    {PY}",
                             "next.py": "import add\n" + WRONG_PY},
    "python from above": {"src/calc/app/main.py": "from ..core import add" + PY_CALL,
                          "src/calc/core.py": PY_ADD},
    "python package": {"main.py": "from lib.calc import add" + PY_CALL, "lib/__init__.py": "",
                       "lib/calc.py": "from .core import add", "lib/core.py": PY_ADD,
                       "test_add.py": "import unittest, main\nunittest.main()"},
    "python relative": {"src/calc/__main__.py": "from .core import add" + PY_CALL,
                        "src/calc/core.py": PY_ADD, "setup.py": "import setuptools\nsetup()"},
    "python own package": {"calc/__main__.py": "from . import add" + PY_CALL,
                           "calc/__init__.py": PY_ADD},
    "python absolute": {"calc/cli.py": "from calc.core import add" + PY_CALL,
                        "calc/core.py": PY_ADD},
    "python relative at the top": {"go.py": "from .core import add" + PY_CALL, "core.py": PY_ADD},
    "python data": {"main.py": "open(__file__[:-7] + 'data/x.csv')\n" + PY, "data/x.csv": "1"},
    "python no entry": {"add.py": "import sys\nsys.setrecursionlimit(9999)\nmemo = dict()\n"
                                  + PY_ADD, "mine.py": PY},
    "python as text": {"add.py.txt": PY},
    "notebook": {"add.ipynb": notebook(
        "%matplotlib inline\n!pip install (x\nif True:\n    %cd ..", "%%bash\necho )",
        "%%time\ndef add(a, b):\n    return (a + b\n% 1000)", "%time " + PY_CALL.strip())},
    "notebook in javascript": {"a.ipynb": notebook(CJS, "console.log(a + b)", language="node")},
    "folder per problem": {"work/multiply/main.py": WRONG_PY, "work/multiply/calc.py": "oops(",
                           "work/add/run.py": "from calc import add" + PY_CALL,
                           "work/add/calc.py": PY_ADD},
    "archive inside": {"notes.pdf": "%PDF", ".git/add.py": WRONG_PY, "venv/add.py": WRONG_PY,
                       "work.tgz": tar_of({"hw/a.py": "from b import add" + PY_CALL,
                                           "hw/b.py": PY_ADD})},
    "commonjs": {"src/app.js": CJS + "console.log(require('../lib')(a, b));",
                 "lib/index.js": CJS_ADD, "node_modules/x/add.js": "console.log(0)"},
    "js one statement": {
        "add.js": "require('readline').createInterface({input: process.stdin})"
                  ".on('line', l => console.log(eval(l.replace(' ', '+'))))",
        "scratch.js": "console.log(1)"},
    "js one assignment": {
        "add.js": "const rl = require('readline').createInterface({input: process.stdin})"
                  ".on('line', l => console.log(eval(l.replace(' ', '+'))))",
        "scratch.js": "console.log(1)"},
    "es by type": {"index.js": ESM + "import {add} from './lib/calc.js'; console.log(add(a, b));",
                   "lib/calc.js": ESM_ADD, "package.json": '{"type": "module"}'},
    "es untyped": {"index.js": ESM + "import {add} from './calc.js'; console.log(add(a, b));",
                   "calc.js": ESM_ADD},
    "top-level await": {"a.js": "const fs = (await import('fs')).default;" + JS_READ
                                + "console.log(a + b);"},
    **{f"js {name}": {"add.js": CJS + code, "helper.js": CJS_ADD + "void String(1);"}
       for name, code in {
           "template": 'console.log(`${require("./helper")(a, b)}`)',
           "regex": 'const r=/["]/;const h=require("./helper");\nconsole.log(h(a, b))',
           "backtick": "''.replace(/`/g,'');\nconsole.log(require('./helper')(a, b))",
           "dirname": 'console.log(require(__dirname+"/./helper")(a, b))'}.items()},
    "java maven": {
        "pom.xml": "<project/>", "mvnw": "#!/bin/sh\nread x\n",
        "src/main/java/module-info.java": "module m { requires org.other; }",
        "src/main/java/app/Main.java": java_main("package app; import app.util.*;", "Sum.add"),
        "src/main/java/app/util/Sum.java":
            f"package app.util; public class Sum {{ {JAVA_ADD} "
            "public static void main(String[] a) {} }",
        "src/test/java/app/AddChecks.java": JUNIT, "target/classes/Add.class": b"\xca\xfe\xba\xbe"},
    "java unnamed class": {"src/Main.java": java_main("", "Sum.add"), "src/AddChecks.java": JUNIT,
                           "src/Helpers.java": f"class Sum {{ {JAVA_ADD} }}"},
    "several .go": {"main.go": go_main("", "Add"), "sum.go": "package main\n" + GO_ADD,
                    "sum_test.go": 'package main\nimport "github.com/x/assert"'},
    "module of .go": {"go.mod": "module example.com/hw\n\ngo 1.99.1\n",
                      "cmd/app/main.go": go_main('import "example.com/hw/calc"', "calc.Add"),
                      "calc/sum.go": "package calc\n" + GO_ADD},
    "modules of .rs": {
        "Cargo.toml": "", "src/util/mod.rs": "pub mod calc;", "target/debug/add": b"\x7fELF stale",
        "src/util/calc.rs": "pub fn add(s: &str) -> i32 {"
                            " s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum() }",
        "src/main.rs": "mod util; fn main() { let mut s = String::new(); "
                       'std::io::stdin().read_line(&mut s); '
                       'println!("{}", util::calc::add(&s)); }'},
    "library of .rs": {
        "Cargo.toml": '[package]\nname = "my-sum"\n',
        "src/lib.rs": "pub fn add(s: &str) -> i32 {"
                      " s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum() }",
        "src/main.rs": "use my_sum::add; fn main() { let mut s = String::new(); "
                       'std::io::stdin().read_line(&mut s); println!("{}", add(&s)); }'},
}


@pytest.fixture(autouse=True)
def problems(judge):
    make_problems(judge.cwd)


def batch(judge, files, *options):
    write_all(judge.cwd / "class", files)
    return judge.json("batch", "./add", "class", *options, status=0)


def graded(document):
    return {s["submitter"]: (s["path"], s["verdict"]) for s in document["submissions"]}


@pytest.mark.parametrize("name", PROJECTS)
def test_every_way_in_accepts(judge, name):
    files = PROJECTS[name]
    document = batch(judge, {f"ann/{path}": text for path, text in files.items()},
                     "--name-level", "1")
    assert verdicts(document) == {("ann", "add"): "AC"}, document
    judge.write("ann.zip", zip_of(files))
    for path in "class/ann", "ann.zip":
        result = judge.json("run", "./add", path)
        assert result["verdict"] == "AC", result


@pytest.mark.parametrize("name", ["c include", "make generates", "python relative", "es untyped"])
def test_projects_build_under_landlock(judge, name):
    subprocess.run(["cc", SOURCES / "without.c", "-lseccomp", "-o", "without"], cwd=judge.cwd,
                   check=True)
    write_all(judge.cwd / "work", PROJECTS[name])
    program, judge.program = judge.program, judge.cwd / "without"
    result = judge.json("namespaces", program, "run", "./add", "work",
                        env={"XDG_CACHE_HOME": str(judge.cwd / "cache")})
    assert (result["isolation"].split("+")[0], result["verdict"]) == ("landlock", "AC"), result


def test_says_what_was_guessed_and_what_settles_it(judge):
    write_all(judge.cwd / "work", {"first.py": WRONG_PY, "second.py": PY, "util.py": PY_ADD})
    os.utime(judge.cwd / "work/first.py", (1e9, 1e9))
    said = judge("run", "./add", "work", status=0).stderr
    assert "first.py is not the program; second.py was taken instead: it is newer" in said
    assert "name only that one after the problem" in said
    assert "util.py" not in said
    write_all(judge.cwd / "class", {"ann/a.py": PY, "ann/b.py": PY + "#", "bo/a.py": WRONG_PY})
    assert "for 1 submission it is a guess" in judge("batch", "./add", "class", status=0).stderr


@pytest.mark.parametrize("taken, other", [
    ("add.py", "add_final.py"), ("add_old.py", "solution.py"), ("main.py", "old/add.py")])
def test_says_that_a_choice_among_drafts_is_a_guess(judge, taken, other):
    write_all(judge.cwd / "work", {taken: PY, other: WRONG_PY})
    said = judge("run", "./add", "work", status=0).stderr
    assert f"{other} is not the program; {taken} was taken instead" in said


def test_main_need_not_read_where_there_is_no_input(judge):
    write_all(judge.cwd, {
        "greet/problem.yaml": "title: Greet\ntests: tests\n", "greet/tests/1.in": "",
        "greet/tests/1.ans": "Hi\n", "work/main.py": "print('Hi')", "work/next.py": PY})
    assert judge.json("run", "./greet", "work")["verdict"] == "AC"


def test_says_that_make_is_missing(judge):
    script = Path(__file__).parents[2] / "language/assets/build/make.sh"
    ran = subprocess.run(["/bin/sh", script, "Makefile", "main.c", judge.cwd / "cc"], text=True,
                         cwd=judge.cwd, env={"PATH": str(judge.cwd)}, capture_output=True)
    assert ran.returncode == 1 and "apt install make" in ran.stdout


def test_a_makefile_that_never_ends_is_given_up(judge):
    judge.write("add/problem.yaml", "title: Add\nlimits: {compile_time: 1s}\ntests: tests\n")
    write_all(judge.cwd / "work", {"main.c": c_main(C_ADD),
                                   "Makefile": "all:\n\twhile :; do :; done\n"})
    assert "Makefile gave no program" in judge.json("run", "./add", "work",
                                                    status=0)["compile_output"]


@pytest.mark.parametrize("name, note", [
    ("make fails", "Makefile gave no program, so the sources are compiled without it"),
    ("c stray source", "with which it does not compile: notes.c")])
def test_says_how_it_was_built(judge, name, note):
    write_all(judge.cwd / "work", PROJECTS[name])
    assert note in judge.json("run", "./add", "work", status=0)["compile_output"]


def test_a_makefile_reaches_nothing_outside(judge):
    outside = judge.cwd / "written"
    write_all(judge.cwd / "work", {"main.c": c_main(C_ADD), "Makefile": (
        f"app:\n\t-cat {judge.cwd}/add/problem.yaml\n\t-touch {outside}\n\tcc -o app main.c\n")})
    result = judge.json("run", "./add", "work", status=0)
    assert "cat:" in result["compile_output"] and "title" not in result["compile_output"]
    assert not outside.exists()


def test_a_shared_file_yields_to_the_students_own(judge):
    own = {"ann": PY, "bo": WRONG_PY}
    document = batch(judge, {**{f"{who}/mine.py": text for who, text in own.items()},
                             **{f"{who}/add.py": "import mine\ninput()" for who in own}})
    assert graded(document) == {"ann": ("ann/mine.py", "AC"), "bo": ("bo/mine.py", "WA")}


def test_a_whole_class_may_write_the_same_program(judge):
    document = batch(judge, {"ann/a.py": PY, "ann/b.py": "print(1)", "bo/a.py": PY})
    assert graded(document) == {"ann": ("ann/a.py", "AC"), "bo": ("bo/a.py", "AC")}


def test_a_shared_file_named_after_the_problem_beats_other_exercises(judge):
    document = batch(judge, {"ann/add.py": PY, "ann/next.py": WRONG_PY, "bo/add.py": PY})
    assert graded(document) == {"ann": ("ann/add.py", "AC"), "bo": ("bo/add.py", "AC")}
    assert "for 1 submission it is a guess" in judge("batch", "./add", "class", status=0).stderr


def test_a_shared_stub_named_after_the_problem_yields_to_a_solution(judge):
    stub = "a, b = input().split()\nprint('to do')"
    document = batch(judge, {"ann/add.py": stub, "ann/solution.py": PY,
                             "bo/add.py": stub, "bo/main.py": WRONG_PY})
    assert graded(document) == {"ann": ("ann/solution.py", "AC"), "bo": ("bo/main.py", "WA")}


def test_starter_files_are_built_with_the_students_own(judge):
    driver = "from calc import add" + PY_CALL
    write_all(judge.cwd / "given", {"main.py": driver, "calc.py": "def add(a, b): pass"})
    document = batch(judge, {
        "ann/main.py": driver, "ann/calc.py": PY_ADD + "if __name__ == '__main__': print(0)",
        "bo/calc.py": PY_ADD, "cy/main.py": driver, "cy/mine.py": PY, "di/other.py": "x = 1"},
        "--starter", "given")
    assert graded(document) == {"ann": ("ann/main.py", "AC"), "bo": ("main.py", "AC"),
                                "cy": ("cy/mine.py", "AC"), "di": ("di/other.py", "WA")}


def test_a_function_is_an_entry_point(judge):
    judge.write("add/problem.yaml", "title: Add\nsignature: int add(int a, int b)\ntests: tests\n")
    document = batch(judge, {"ann/add.py": PY_ADD, "ann/scratch.py": "print(1)", "bo.py.txt": PY})
    assert graded(document) == {"ann": ("ann/add.py", "AC"), "bo": ("bo.py.txt", "AC")}


@pytest.mark.parametrize("content, reason", [
    ("{", "a damaged notebook: line 1"), ('{"worksheets": []}', "not a notebook of format 4"),
    (notebook("x", language="Julia"), "a notebook in Julia cannot be graded"),
    (notebook("%ls"), "the notebook has no code")], ids=["damaged", "old", "julia", "empty"])
def test_a_notebook_that_cannot_be_graded_says_why(judge, content, reason):
    assert reason in reasons(batch(judge, {"ann.ipynb": content, "bo.py": PY}))["ann.ipynb"]
    assert reason in judge("run", "./add", "class/ann.ipynb", status=2).stderr


def nested(depth):
    return zip_of({"z.zip": nested(depth - 1)}) if depth else zip_of({"add.py": PY})


REFUSED = {
    "empty or damaged": lambda: zip_of({"add.py": PY})[:60],
    "nested more than 4 deep": lambda: nested(4),
    "at most 1000 files": lambda: zip_of({f"{n}.py": "" for n in range(1001)}),
    "limit of 20000 files": lambda: zip_of({f"{n}.txt": "" for n in range(20001)}),
    "limit of 256 MiB": lambda: zip_of(dict.fromkeys(
        (f"{n}.zip" for n in range(20)), zip_of({"zeros": bytes(20 << 20)}))),
    "at most 2000000 words": lambda: zip_of({f"{n}.py": "x;" * 250000 for n in range(5)}),
    "refer to each other at most 500000 times": lambda: zip_of(dict.fromkeys(
        (f"m{n}.py" for n in range(600)), "import " + ",".join(f"m{n}" for n in range(600)))),
    "its path leaves the archive": lambda: zip_of({"../add.py": PY}),
    "cannot tell the language": lambda: zip_of({"notes.pdf": "%PDF"}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refuses_an_archive(judge, message):
    judge.write("work.zip", REFUSED[message]())
    assert message in judge("run", "./add", "work.zip", status=2).stderr


def test_forgotten_parentheses_are_a_compile_error_without_python_2(judge):
    judge.write("config/judge/languages.yaml", "python2: {toolchain: {commands: [/missing]}}")
    judge.write("a.py", "import sys\nn = sys.stdin.readline()\nprint n\n")
    result = judge.json("run", "./add", "a.py", env={"XDG_CONFIG_HOME": str(judge.cwd / "config")})
    assert (result["language"], result["verdict"]) == ("python", "CE")
    assert "Missing parentheses" in result["compile_output"]
