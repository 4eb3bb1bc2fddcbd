"""Ruby, PHP, Perl, Lua, R and Bash: projects, and files that are also scripts."""

import pytest

from classroom import write_all

extended = pytest.mark.extended

SUM = 'title: Sum\ntests: [{input: "3 4\\n", answer: 7}]\n'
PERL = "#!/usr/bin/perl\nprint `expr 3 + 4`;\n"
BASH = "#!/bin/bash\nread a b\necho $((a + b))\n"


def grade(judge, files, *args, problem=SUM):
    write_all(judge.cwd, {"p/problem.yaml": problem,
                          **{f"work/{name}": text for name, text in files.items()}})
    path = "work" if len(files) > 1 else f"work/{next(iter(files))}"
    result = judge.json("run", "./p", path, *args)
    return result["language"], result["verdict"]


def test_a_file_with_a_shebang_is_a_script_unless_its_language_is_named(judge):
    assert grade(judge, {"a.pl": PERL}) == ("script", "AC")
    assert "choose the language perl" in judge.json("run", "./p", "work/a.pl")["compile_output"]
    # Only a script may start processes.
    assert grade(judge, {"a.pl": PERL}, "--lang", "perl") == ("perl", "WA")
    assert grade(judge, {"b.pl": PERL.partition("\n")[2]}) == ("perl", "WA")


@pytest.mark.parametrize("line", ["#!perl", "#!/home/ann/bin/perl"])
def test_a_shebang_that_starts_nothing_still_tells_the_language(judge, line):
    assert grade(judge, {"a.pl": f"{line}\nprint 7;"}) == ("perl", "AC")


@pytest.mark.parametrize("allowed, source, language", [
    ("bash", BASH, "bash"), ("script", BASH, "script"), ("bash", PERL, "script")])
def test_bash_is_also_a_name_for_any_script(judge, allowed, source, language):
    problem = f"{SUM}languages: [{allowed}]\n"
    assert grade(judge, {"a": source}, "--lang", "bash", problem=problem) == (language, "AC")


@pytest.mark.parametrize("args", [(), ("--lang", "script")])
def test_a_folder_of_scripts_is_a_script(judge, args):
    files = {"main.sh": '#!/bin/bash\n"${0%/*}/add.pl"\n', "add.pl": PERL}
    assert grade(judge, files, *args) == ("script", "AC")


SOLVE = "solve() { read a b; echo $((a + b)); }\n"
PERL_SOLVE = 'sub solve { my ($a, $b) = split " ", <STDIN>; print $a + $b } 1;'


@pytest.mark.parametrize("args", [(), ("--lang", "bash")])
@pytest.mark.parametrize("files", [
    {"main.sh": '#!/bin/bash\n. "$(dirname "$0")/lib.sh"\nsolve\n', "lib.sh": SOLVE},
    {"run": '#!/bin/sh\nhere=${0%/*}\n. "$here/lib.sh"\nsolve\n', "lib.sh": SOLVE},
    {"work.pl": '#!/usr/bin/perl\nuse FindBin; require "$FindBin::Bin/io.pl"; solve();',
     "io.pl": PERL_SOLVE},
    {"work": '#!/usr/bin/perl\nopen F, __FILE__ =~ s/work$/a.txt/r; print <F>;', "a.txt": "7"},
    {"a.awk": "#!/usr/bin/awk -f\n{ print $1 + $2 }", "README": "Adds."},
])
def test_a_script_is_taken_with_the_files_that_it_reaches(judge, files, args):
    assert grade(judge, files, *args)[1] == "AC"


def test_passing_over_a_script_is_noted_as_a_guess(judge):
    assert grade(judge, {"run": "#!/bin/sh\necho 7\n", "check.pl": "<STDIN>;"})[0] == "perl"
    assert "run is not the program" in judge.json("run", "./p", "work")["compile_output"]


@extended
@pytest.mark.parametrize("languages", ["script", "bash"])
def test_a_daemon_for_scripts_takes_each_shebang(daemons, tmp_path, languages):
    write_all(tmp_path / "problems/sum", {
        "problem.yaml": SUM + "checker: {path: check.pl, convention: icpc}\n",
        "check.pl": "#!/usr/bin/perl\nexit(<STDIN> == 7 ? 42 : 43);\n"})
    daemon = daemons("--workers", "1", "--languages", languages, problems=tmp_path / "problems")
    for name, source, named, language in [
            ("a.pl", PERL, None, "script"), ("a.sh", BASH, None, "script"),
            ("a.pl", PERL, "script", "script"), ("a.sh", BASH, "bash", "bash")]:
        result = daemon.result("sum", name, source, **({"language": named} if named else {}))
        assert (result["language"], result["verdict"]) == (language, "AC")


def test_a_syntax_check_that_runs_code_sees_no_test(judge):
    source = """BEGIN {
        if ($^C) {
            print "stdin: [", <STDIN>, "]\\n";
            print "problem: [", (open(my $file, "<", "%s") ? "open" : ""), "]\\n";
            exit 1;
        }
    }""" % (judge.cwd / "p/problem.yaml")
    assert grade(judge, {"a.pl": source}) == ("perl", "CE")
    assert "stdin: []\nproblem: []\n" in judge.json("run", "./p", "work/a.pl")["compile_output"]


def test_a_script_for_another_shell_is_run_by_that_shell(judge):
    source = '#!/bin/sh\ncase $(readlink /proc/$$/exe) in */$(readlink /bin/sh)) echo 7 ;; esac\n'
    assert grade(judge, {"a.sh": source}) == ("script", "AC")


@pytest.mark.parametrize("allowed, name, source, language", [
    ("script", "a.pl", PERL, "script"),
    ("script", "a.sh", BASH, "script"),
    ("script, perl", "a.pl", PERL, "script"),
    ("perl", "a.pl", "#!/usr/bin/perl\nprint 7;", "perl"),
    ("bash", "a.sh", BASH, "script"),
    ("bash", "a.sh", BASH.replace("bash", "sh"), "script"),
])
def test_a_problem_that_takes_scripts_takes_each_shebang(judge, allowed, name, source, language):
    problem = f"{SUM}languages: [{allowed}]\n"
    assert grade(judge, {name: source}, problem=problem) == (language, "AC")


def test_a_file_without_a_shebang_is_no_script(judge):
    write_all(judge.cwd, {"p/problem.yaml": SUM + "languages: [script]\n", "a.pl": "print 7;"})
    assert "does not take Perl" in judge("run", "./p", "a.pl", status=2).stderr


def test_a_problem_s_own_programs_may_be_scripts(judge):
    write_all(judge.cwd / "p", {
        "make.pl": '#!/usr/bin/perl\nsystem "echo", $ARGV[0], 4;\n',
        "add.sh": BASH,
        # Its main file is the one with the #! line, although another comes first by name.
        "check/a.sh": "same() { cmp -s - \"$1\"; }\n",
        "check/check.sh": '#!/bin/bash -e\n. "${0%/*}/a.sh"\nsame "$2" && exit 42\nexit 43\n'})
    problem = ("title: Sum\nreference: add.sh\nchecker: {path: check, convention: icpc}\n"
               "tests: [{generator: make.pl}]\n")
    assert grade(judge, {"a.sh": BASH}, problem=problem) == ("script", "AC")
    assert grade(judge, {"b.sh": "echo 0"}, problem=problem) == ("bash", "WA")


PROJECTS = {
    "bash": {"z.sh": '. ./a.sh\nread a b\n"$(dirname "$0")/add.sh" $a $b $ZERO\n',
             "a.sh": "ZERO=0\n", "add.sh": "#!/bin/sh\r\necho $(($1 + $2 + $3))\r\n"},
    "perl": {"z.pl": 'use lib "lib"; use My::Add; require "./a.pl"; print add(split " ", <>);',
             "lib/My/Add.pm": "sub add { $_[0] + $_[1] } 1;", "a.pl": "1;"},
    "ruby": {"z.rb": 'require "./lib/add"\nrequire_relative "a"\nputs add(gets.split) + ZERO\n',
             "lib/add.rb": "def add(words)\n  words.sum(&:to_i)\nend\n", "a.rb": "ZERO = 0\n"},
    "php": {"z.php": '<?php require "./a.php"; require __DIR__ . "/lib/b.php"; echo A + B;',
            "a.php": "<?php const A = 3;", "lib/b.php": '<?php define("B", fgets(STDIN)[2]);'},
    "lua": {"z.lua": 'local input = require "lib.input"\nprint(input() + input())\n',
            "lib/input.lua": 'return function() return io.read("*n") end\n'},
    "r": {"z.R": 'source("a.R")\ncat(add(scan("stdin")))\n', "a.R": "add <- sum\n"},
}


@pytest.mark.parametrize("language", [
    id if id in ("bash", "perl") else pytest.param(id, marks=extended) for id in PROJECTS])
def test_a_project_finds_its_files_from_the_working_folder(judge, language):
    assert grade(judge, PROJECTS[language]) == (language, "AC")


def test_a_test_s_file_takes_the_place_of_the_project_s(judge):
    problem = 'title: Sum\ntests: [{files: {a.sh: "N=7"}, answer: 7}]\n'
    files = {"main.sh": ". ./a.sh\necho $N\n", "a.sh": "N=0\n"}
    assert grade(judge, files, problem=problem) == ("bash", "AC")


@extended
@pytest.mark.parametrize("language, name, source", [
    ("ruby", "a.rb", "#!/usr/bin/ruby\n=begin\n(\n=end\nputs <<END\n7\nEND\n"),
    ("php", "a.php", "<?php\necho 7;\n?>\n"),
    ("perl", "a.pl", "#!/usr/bin/perl -w\nprint <<END;\n7\nEND\n"),
    ("lua", "a.lua", "print(7)\n"),
    ("r", "a.r", "cat(7)\n"),
    ("bash", "a.sh", BASH),
])
def test_a_file_may_be_saved_on_windows(judge, language, name, source):
    saved = ("\ufeff" + source.replace("\n", "\r\n")).encode()
    assert grade(judge, {name: saved}, "--lang", language) == (language, "AC")
