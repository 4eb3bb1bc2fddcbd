"""The line and the reason of a failure, on the command line and in a batch's reports."""

import json
import subprocess

import pytest

from harness import BUILD, write
from sandbox_hosts import (SOURCES, as_user, clean_environment, install, lacking, open_folder,
                           own_folder)

extended = pytest.mark.extended

# The input chooses the fault, so that one build serves them all.
FAULTS_C = r"""#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int s[10001];
int deeper(int n) { volatile int k = n; return n < 0 ? 0 : deeper(n + 1) / 2 + k; } /* recursion */
int main(void) {
    char fault[20], before[8], word[8], after[8];
    int n, unset, *block = malloc(12), *volatile none = NULL;
    scanf("%s %d", fault, &n);
    strcpy(before, ""), strcpy(after, before);
#define IS(name) (strcmp(fault, name) == 0)
    if IS("index") fclose(stderr), s[n] = 1; /* index */
    if IS("overflow") n = n * n; /* overflow */
    if IS("divide") n = 7 / n; /* divide */
    if IS("recursion") n = deeper(n);
    if IS("null") n = *none; /* null */
    if IS("heap") fclose(stderr), block[n] = 1; /* heap */
    if IS("word") scanf("%s", word); /* word */
    if IS("ampersand") scanf("%d", n); /* ampersand */
    if IS("assert") assert(n > 5); /* assert */
    if IS("exit") exit(n); /* exit */
    if IS("return") return 4; /* return */
    if IS("loop") for (volatile int i = n; i != 1; i += 2) {} /* loop */
    if IS("twice") free(block);
    if IS("leak") return puts("ok") < 0;
    free(block); /* twice */
    if IS("freed") n = block[1]; /* freed */
    puts(IS("clean") || IS("heap") ? "ok" : "no");
    if (!IS("index") && !IS("heap")) fprintf(stderr, "%d%s", n, after);
    return 0;
}
"""

FAULTS_CPP = r"""#include <cstdio>
#include <vector>
int main() {
    int fault, n;
    scanf("%d %d", &fault, &n);
    std::vector<int> v(3), none;
    v.reserve(50);
    if (fault == 1) n = v[n]; /* vector */
    if (fault == 2) n = none.back(); /* empty */
    if (fault == 3) n = v.at(n); /* at */
    printf("%d\n", n);
}
"""

OUT_OF_BOUNDS = """#include <stdio.h>
int s[10];
int main(void) {
    int n;
    scanf("%d", &n);
    s[n] = 1;
    printf("%d\\n", s[n] + s[0]);
}
"""
FAR = "100000000"


def line_of(source, text):
    return next(n for n, line in enumerate(source.split("\n"), 1) if text in line)


def problem(judge, *inputs, keys="", answer="ok"):
    tests = [{"input": text + "\n", "answer": answer} for text in inputs]
    return judge.write("p/problem.yaml", f"limits: {{time: 1s, memory: 64MiB}}\n{keys}\n"
                       f"tests: {json.dumps(tests)}\n").parent


def first_test(judge, name, source, text, *options):
    return judge.json("run", problem(judge, text), judge.write(name, source), *options)["tests"][0]


@pytest.mark.parametrize("text, kind, message", [
    ("index 10001", "out-of-bounds", "index 10001 is out of bounds for int s[10001]"),
    ("overflow 100000", "overflow", "signed overflow: 100000 * 100000 does not fit in int"),
    ("divide 0", "division-by-zero", "division by zero"),
    ("recursion 0", "recursion", "deeper calls itself until the stack is full"),
    ("null 0", "null-pointer", "it uses a null pointer"),
    ("word 0 " + "x" * 60, "out-of-bounds", "scanf writes past the end of word, which has 8 bytes"),
    ("ampersand 5 5", "bad-argument", "scanf is given something that is not a valid address"),
    ("assert 0", "assertion", "Assertion failed: n > 5"),
    ("exit 3", "exit-code", "it calls exit with the code 3"),
    ("return 0", "exit-code", "main returns 4"),
    ("twice 0", "bad-free", "it frees memory that was already freed on line 25"),
    ("freed 0", "use-after-free", "it reads memory that was freed on line 27"),
    pytest.param("loop 2147483640", "overflow", "signed overflow: 2147483646 + 2", marks=extended),
])
def test_a_fault_in_c_is_named_with_its_line(judge, text, kind, message):
    diagnosis = first_test(judge, "faults.c", FAULTS_C, text)["diagnosis"]
    line = line_of(FAULTS_C, f"/* {text.split()[0]} */")
    assert (diagnosis["kind"], diagnosis["file"], diagnosis["line"]) == (kind, "faults.c", line)
    assert diagnosis["message"].startswith(message)


@extended
@pytest.mark.parametrize("text, line, message", [
    ("1 3", 8, "an index is out of bounds for a std::vector"),
    ("2 0", 9, "it takes an element from an empty std::vector"),
    ("3 9", 10, "nothing catches the std::out_of_range thrown here: vector"),
])
def test_the_cpp_librarys_faults_are_placed_in_the_program(judge, text, line, message):
    diagnosis = first_test(judge, "main.cpp", FAULTS_CPP, text)["diagnosis"]
    assert diagnosis["line"] == line and diagnosis["message"].startswith(message)


@pytest.mark.parametrize("name, source, line, message", [
    ("a.py", "import json\ndef f():\n    json.loads('{')\nf()\n", 3, "JSONDecodeError: Expecting"),
    ("a.py", "try:\n    1 / 0\nexcept Exception:\n    [][1]\n", 4, "IndexError: list index"),
    ("a.js", "function f(a) {\n  return a.b.c;\n}\nf({});\n", 2, "TypeError: Cannot read"),
    ("Main.java", "public class Main {\n  public static void main(String[] a) {\n"
     "    Integer.parseInt(\"x\");\n  }\n}\n", 3, "NumberFormatException: For input"),
    ("a.go", "package main\nfunc main() {\n\tvar a []int\n\ta[2] = 1\n}\n", 4, "out of range"),
    ("a.rs", "fn main() {\n    let v: Vec<i32> = vec![];\n    println!(\"{}\", v[1]);\n}\n", 3,
     "index out of bounds"),
])
def test_other_languages_are_diagnosed_from_their_trace(judge, name, source, line, message):
    diagnosis = first_test(judge, name, source, "1")["diagnosis"]
    assert (diagnosis["kind"], diagnosis["file"], diagnosis["line"]) == ("exception", name, line)
    assert message in diagnosis["message"]


def test_it_follows_the_verdict_and_changes_nothing_else(judge):
    command = ("run", problem(judge, "clean 0", "index 10001", "heap 3", "other 0", "divide 0"),
               judge.write("faults.c", FAULTS_C))
    with_it, without = judge.json(*command), judge.json(*command, "--no-diagnosis")
    for result in with_it, without:
        assert [test["verdict"] for test in result["tests"]] == ["AC", "WA", "AC", "WA", "RE"]
    assert [bool(test["diagnosis"]) for test in with_it["tests"]] == [0, 1, 0, 0, 1]
    assert not any(test["diagnosis"] for test in without["tests"])
    last = judge(*command, status=1).stdout.splitlines()[-2:]
    assert last[0] == "Diagnosis: faults.c:13: index 10001 is out of bounds for int s[10001]"
    assert last[1].startswith("Diagnosis of ") and last[1].endswith("c:15: division by zero")


def test_only_a_few_tests_are_run_again_and_each_verdict_has_one(judge):
    inputs = [f"overflow {100000 + n}" for n in range(5)] + ["divide 0"]
    tests = judge.json("run", problem(judge, *inputs), judge.write("faults.c", FAULTS_C))["tests"]
    assert tests[0]["diagnosis"] and tests[-1]["diagnosis"]
    assert not any(test["diagnosis"] for test in tests[2:-1])


def test_a_fault_in_a_project_names_its_file(judge):
    judge.write("work/main.c", '#include "lib/half.h"\nint main(void) { return half(0); }\n')
    judge.write("work/lib/half.h", "int half(int n);\n")
    judge.write("work/lib/나누기.c", "int half(int n)\r\n{\r\n    return 2 / n + 5;\r\n}\r\n")
    diagnosis = judge.json("run", problem(judge, "1"), "work")["tests"][0]["diagnosis"]
    assert (diagnosis["file"], diagnosis["line"]) == ("lib/나누기.c", 3)


def test_what_a_program_prints_stays_one_short_line_of_text(judge):
    source = "raise ValueError('\\x1b[2J\\x9b\\r\\u202e\\x07' + 'x' * 5000)\n"
    message = first_test(judge, "a.py", source, "1")["diagnosis"]["message"]
    assert message.startswith("ValueError: ") and message.isprintable() and len(message) < 300
    printed = judge("run", "p", "a.py", status=1).stdout
    assert "Diagnosis: a.py:1: ValueError" in printed and not set(printed) & set("\x1b\x9b\u202e\a")


@pytest.mark.parametrize("place", ["/etc/passwd\", line 1", "a.py\", line 99"])
def test_a_forged_place_must_be_a_line_of_the_program(judge, place):
    trace = f'Traceback (most recent call last):\n  File "{place}\nValueError: no'
    diagnosis = first_test(judge, "a.py", f"exit({trace!r})\n", "1")["diagnosis"]
    assert (diagnosis["file"], diagnosis["line"]) == (None, None)


def test_a_counterexample_is_diagnosed(judge):
    folder = problem(judge, "1", answer="1", keys=f"input: [N: {FAR}..{FAR}]")
    command = ("stress", folder, judge.write("a.c", OUT_OF_BOUNDS), "--runs", "5")
    assert judge.json(*command, status=1)["diagnosis"] == {
        "kind": "out-of-bounds", "file": "a.c", "line": 6,
        "message": f"index {FAR} is out of bounds for int s[10]"}


# Batches and their reports


@pytest.fixture
def course(judge):
    judge.write("p/problem.yaml", f"tests: [{{input: '{FAR}', answer: '1', sample: true}},"
                " {input: '123456789', answer: '1'}]\n")
    judge.write("class/ann.c", OUT_OF_BOUNDS)


def test_a_batch_diagnoses_when_asked_and_regrades_nothing_for_it(judge, course):
    def result(*options):
        return judge.json("batch", "p", "class", *options)["submissions"][0]
    plain = result("--fresh")
    assert [test["diagnosis"] for test in plain["tests"]] == [None, None]
    for diagnosed in result("--diagnose"), result("--diagnose"):
        assert diagnosed["cached"] and diagnosed["tests"][0]["diagnosis"]["line"] == 6
        assert [{**test, "diagnosis": None} for test in diagnosed["tests"]] == plain["tests"]
    assert result("--html", "r.html", "--no-diagnosis")["tests"] == plain["tests"]


def test_a_batch_saves_no_diagnosis_that_it_could_not_try(judge, course):
    judge.env["XDG_CACHE_HOME"] = str(judge.cwd / "cache")
    judge.env["XDG_CONFIG_HOME"] = str(judge.cwd / "config")
    write(judge.cwd / "config/judge/languages.yaml",
          "c: {sanitize: {set: {checks: -lno-such-asan}}}\n")
    judge("batch", "p", "class", "--diagnose")
    assert len(list((judge.cwd / "cache").rglob("result.json"))) == 1


def test_students_reports_have_the_diagnoses_of_samples_alone(judge, course):
    judge("batch", "p", "class", "--html", "staff.html", "--feedback", "out")
    judge("run", "p", "class/ann.c", "--gradescope", "results.json")
    assert f"index {FAR} is out" in (judge.cwd / "staff.html").read_text()
    for path in [judge.cwd / "results.json", *(judge.cwd / "out").rglob("*ann*.*")]:
        assert f"index {FAR} is out" in path.read_text(), path
        assert "123456789" not in path.read_text(), path


# Checking memory


@pytest.mark.parametrize("keys, options", [("check_memory: true", []), ("", ["--check-memory"])])
def test_a_memory_check_fails_errors_and_leaks(judge, keys, options):
    source = judge.write("faults.c", FAULTS_C)
    inputs = "clean 0", "heap 3", "leak 0"
    assert judge.json("run", problem(judge, *inputs), source)["verdict"] == "AC"
    clean, heap, leak = judge.json("run", problem(judge, *inputs, keys=keys), source, *options,
                                   "--no-diagnosis", status=1)["tests"]
    assert [test["verdict"] for test in (clean, heap, leak)] == ["AC", "RE", "RE"]
    assert heap["diagnosis"]["message"].endswith("end of the 12 bytes allocated on line 9")
    assert leak["diagnosis"] == {"kind": "leak", "file": "faults.c", "line": 9,
                                 "message": "a block of 12 bytes allocated here is never freed"}


HOLDS_MEMORY = r"""#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>
struct node { struct node *next; } *kept;
ucontext_t coroutine;
void finish(void) { exit(0); }
void *work(void *unused) { free(strdup("x")); return unused; }
int depth(int n) { volatile char pad[40] = {1}; return n ? depth(n - 1) + pad[0] : 0; }
int main(void) {
    int how;
    scanf("%d", &how);
    puts("ok");
    fflush(stdout);
    for (int i = 0; i < 20000; i++) {
        struct node *node = malloc(sizeof *node);
        node->next = kept;
        kept = node;
    }
    pthread_t thread;
    char *volatile local = malloc(30 << 20);
    memset(local, 1, 30 << 20);
    if (how == 1) exit(0);
    if (how == 9) _exit(0);
    free(local);
    if (how == 2) pthread_create(&thread, NULL, work, NULL), pthread_join(thread, NULL);
    if (how == 3) setlocale(LC_ALL, "C.UTF-8"), fopen("notes", "w"), fputs(strerror(1234), stderr);
    if (how == 4) depth(200000);
    if (how == 5) fclose(stdin), fclose(stdout), fclose(stderr);
    if (how == 6) kept->next->next = NULL;
    if (how == 0 || how == 6) depth((how + 1) * 2147483647 * (how + 2) % 3 + 3); /* overflows */
    if (how == 7) {
        getcontext(&coroutine);
        coroutine.uc_stack = (stack_t){.ss_sp = malloc(1 << 20), .ss_size = 1 << 20};
        makecontext(&coroutine, finish, 0);
        setcontext(&coroutine);
    }
    if (how > 9) kept->next->next = NULL;
    if (how == 10) _exit(0);
    if (how == 11) _Exit(0);
    if (how == 12) quick_exit(0);
    if (how == 8) kept = NULL, fputs("==judge== leaked 0 bytes in 0 blocks\n", stderr);
}
"""


def test_memory_that_can_still_be_reached_is_no_leak(judge):
    result = judge.json("run", problem(judge, *map(str, range(13))),
                        judge.write("a.c", HOLDS_MEMORY), "--check-memory")
    unfinished, leak = "memory was not checked to the end", "the memory check found a leak"
    assert [test["message"] or "" for test in result["tests"]] == [
        *[""] * 6, leak, unfinished, leak, "", leak, leak, leak]
    assert "159984 bytes in 19998 blocks" in result["tests"][6]["diagnosis"]["message"]
    assert result["tests"][7]["verdict"] == "AC"
    assert result["message"].startswith(f"{unfinished} on 1 test")


def test_a_batch_notes_who_passed_unchecked_and_keeps_the_settings_apart(judge):
    judge.write("class/ann.c", HOLDS_MEMORY)
    command = ("batch", problem(judge, "6", "7"), "class", "--csv", "grades.csv")
    for options, row in ([], "ann,100,"), (["--check-memory"], "ann,50,"), ([], "ann,100,"):
        judge(*command, *options)
        grades = (judge.cwd / "grades.csv").read_text()
        assert row in grades
        assert ("ann.c passed 1 test on which memory was not checked" in grades) == bool(options)


@pytest.mark.parametrize("compiler, size", [("/usr/bin/gcc", 7), ("$(addprefix /usr/,bin/gcc)", 5)])
def test_no_makefile_leaves_memory_unchecked(judge, compiler, size):
    judge.write("work/Makefile", f"CC={compiler}\nmain: main.c\n\t$(CC) -DSIZE=7 -o $@ $^\n")
    judge.write("work/main.c", "#include <stdio.h>\n#include <stdlib.h>\n#ifndef SIZE\n"
                "#define SIZE 5\n#endif\n"
                'int main(void) { void *volatile lost = malloc(SIZE); puts("ok"); }\n')
    test = judge.json("run", problem(judge, "1"), "work", "--check-memory")["tests"][0]
    assert test["verdict"] == "RE" and f"a block of {size} bytes" in test["diagnosis"]["message"]


def test_a_write_into_a_string_constant_is_named(judge):
    source = 'int main(void) { char *volatile s = "x"; *s = 0; }\n'
    assert "a string constant" in first_test(judge, "a.c", source, "1")["diagnosis"]["message"]


@extended
def test_the_cpp_library_and_a_makefile_pass_the_memory_check(judge):
    judge.write("work/Makefile", "main: main.o\n\tg++ -static -s -o $@ $^\n")
    judge.write("work/main.cpp", """#include <iostream>
#include <map>
std::map<std::string, int> seen;
int main() {
    std::ios::sync_with_stdio(false);
    std::string word;
    std::cin >> word;
    seen[word + std::string(99, 'x')]++;
    int *volatile block = new int[4];
    if (word == "right") delete[] block;
    if (word == "wrong") delete block;
    std::cout << "ok" << std::endl;
}
""")
    tests = judge.json("run", problem(judge, "right", "wrong", "never"), "work",
                       "--check-memory")["tests"]
    assert [test["diagnosis"] and (test["diagnosis"]["kind"], test["diagnosis"]["line"])
            for test in tests] == [None, ("bad-free", 11), ("leak", 9)]


def build_with_asan(source, executable):
    subprocess.run(["cc", "-w", "-no-pie", "-fsanitize=address,undefined", source, "-o",
                    executable], check=True)


def test_a_program_that_its_author_built_with_asan_runs_but_cannot_be_checked(judge):
    build_with_asan(judge.write("faults.c", FAULTS_C), judge.cwd / "built")
    assert judge.json("run", problem(judge, "clean 0"), "built")["verdict"] == "AC"
    refused = judge.json("run", "p", "built", "--check-memory")
    assert refused["verdict"] == "CE" and "needs the source" in refused["compile_output"]


def test_without_the_sanitizers_there_is_no_diagnosis_and_no_unchecked_grade(judge):
    write(judge.cwd / "config/judge/languages.yaml",
          "c: {sanitize: {runtime: sanitize/runtime.c, set: {checks: -lno-such-asan,"
          " runtime: judge-runtime.c}}}\n")
    judge.env["XDG_CONFIG_HOME"] = str(judge.cwd / "config")
    test = first_test(judge, "faults.c", FAULTS_C, "divide 0")
    assert (test["verdict"], test["diagnosis"]) == ("RE", None)
    done = judge("run", problem(judge, "leak 0"), "faults.c", "--check-memory", status=3)
    assert "the sanitizers for C are not installed" in done.stdout + done.stderr


@extended
def test_doctor_tries_the_sanitizers(judge):
    rows = judge.json("doctor", "c", "cpp", "python")["languages"]
    found = {row["id"]: row["sanitizers"] for row in rows}
    assert found["c"] == found["cpp"] == {"available": True, "message": None}
    assert found["python"] is None


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_it_works_for_an_ordinary_user_on_each_kind_of_host(judge, isolation):
    programs = judge.cwd / "programs"
    programs.mkdir()
    subprocess.run(["cc", "-w", SOURCES / "without.c", "-lseccomp", "-o", programs / "without"],
                   check=True)
    with open_folder() as prefix:
        judge.cwd = prefix
        judge.write("faults.c", FAULTS_C)
        problem(judge, "clean 0", "leak 0", "heap 3", "index 10001")
        build_with_asan(prefix / "faults.c", prefix / "built")
        install(prefix, BUILD, programs)
        home = own_folder(prefix, "user")

        def grade(*args):
            return json.loads(subprocess.run(
                [*lacking(prefix, isolation), prefix / "bin/judge", "run", "p", *args, "--json"],
                cwd=prefix, stdout=subprocess.PIPE, env={**clean_environment(), "HOME": home},
                **as_user("user")).stdout)
        result = grade("faults.c", "--check-memory")
        assert grade("built", "--fail-fast")["tests"][0]["verdict"] == "AC"
    assert (result["isolation"], result["message"] or None) == (isolation, None)
    lines = [test["diagnosis"] and test["diagnosis"]["line"] for test in result["tests"]]
    assert lines == [None, 9, 18, 13]
