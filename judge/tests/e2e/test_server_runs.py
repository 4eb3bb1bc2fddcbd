"""POST /api/v1/runs without a problem."""

import base64
import io
import signal
import zipfile

import pytest

from cluster import postgres  # noqa: F401
from course import SECRET_INPUT, make_course
from harness import write
from server import PATIENCE, daemon_factory, eventually, program

RUNS = "/api/v1/runs"
WAITED = f"{RUNS}?wait={PATIENCE}"

# Does what its argument says.
TRICKS = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
char *volatile block;
int main(int argc, char **argv) {
    if (!strcmp(argv[1], "spin")) for (;;) block = 0;
    if (!strcmp(argv[1], "sleep")) sleep(60);
    if (!strcmp(argv[1], "fill")) memset(block = malloc(64 << 20), 1, 64 << 20);
    if (!strcmp(argv[1], "deep")) memset(block = __builtin_alloca(4 << 20), 1, 4 << 20);
    if (!strcmp(argv[1], "print")) printf("%200000s", "");
    if (!strcmp(argv[1], "log")) fprintf(stderr, "%200000s", "");
    if (!strcmp(argv[1], "write")) fprintf(fopen("f", "w"), "%200000s", "");
    if (!strcmp(argv[1], "fork")) return fork() < 0;
    return 0;
}
"""


def encoded(data):
    return base64.b64encode(data).decode()


def run(client, language, source, **fields):
    body = {"language": language, "source": source, **fields}
    return client.post(WAITED, body, status=200).json["result"]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory, shared_cache):
    with daemon_factory(tmp_path_factory, shared_cache) as make:
        yield make("--max-run-time", "20s", problems=make_course(tmp_path_factory.mktemp("p")))


def test_a_waited_run_gives_its_output_and_exit_code(daemon):
    source = "import sys\nprint(input(), sys.argv[1:])\nprint('log', file=sys.stderr)\nexit(3)"
    reply = daemon.post(WAITED, {"language": "python", "source": source, "input": "hi\n",
                                 "args": ["a b", "", "$HOME", "한"]}, status=200)
    job, result = reply.json, reply.json["result"]
    assert (result["output"], result["stderr"]) == ("hi ['a b', '', '$HOME', '한']\n", "log\n")
    assert (result["verdict"], result["exit_code"], result["exceeded"]) == ("RE", 3, None)
    assert job["problem"] is job["problem_version"] is result["problem"] is None
    assert "output_base64" not in result
    assert daemon.get(reply.headers["Location"]).json == job
    assert [name for name, _ in daemon.events(job["id"], "runs")][-1] == "done"
    assert daemon.get("/api/v1/submissions").json["submissions"] == []


def test_bytes_that_are_not_text_come_back_exactly(daemon):
    data = bytes(range(256)) * 1000
    source = "import os, sys\ndata = sys.stdin.buffer.read()\nos.write(1, data)\n" \
             "os.write(2, open('a/b.bin', 'rb').read())"
    result = run(daemon, "python", source, input_base64=encoded(data),
                 files_base64={"a/b.bin": encoded(data[::-1])})
    assert base64.b64decode(result["output_base64"]) == data
    assert base64.b64decode(result["stderr_base64"]) == data[::-1]
    assert not result["truncated"] and result["output"].startswith("\ufffd\x01")


@pytest.mark.parametrize("trick, limits, verdict, exceeded", [
    ("spin", {"time_ms": 50}, "TLE", "time"),
    ("sleep", {"wall_ms": 100}, "TLE", "wall"),
    ("fill", {"memory_kib": 16384}, "MLE", "memory"),
    ("deep", {}, "AC", None),
    ("deep", {"stack_kib": 1024}, "RE", None),
    ("print", {"output_kib": 100}, "OLE", "output"),
    ("log", {"output_kib": 100}, "OLE", "output"),
    ("write", {"file_kib": 100}, "OLE", "file"),
    ("write", {"file_kib": 100, "output_kib": 100}, "OLE", "file"),
    ("write", {"file_kib": 200, "output_kib": 1}, "AC", None),
    ("fork", {}, "RE", None),
    ("fork", {"processes": True}, "AC", None),
])
def test_limits(daemon, trick, limits, verdict, exceeded):
    result = run(daemon, "c", TRICKS, args=[trick], limits=limits)
    assert (result["verdict"], result["exceeded"]) == (verdict, exceeded), result["message"]
    if (trick, verdict) == ("deep", "RE"):
        assert result["signal"] == signal.SIGSEGV
    if exceeded:
        assert result["exit_code"] is result["signal"] is None


def test_an_interpreter_has_the_stack_limit_and_the_files(daemon):
    deepest = "a/" * 16 + "in"
    source = "import resource, helper\ntext = open(input()).read()\n" \
             "print(resource.getrlimit(resource.RLIMIT_STACK)[0], helper.X, text)"
    for kib in 1024, 2048:
        result = run(daemon, "python", source, limits={"stack_kib": kib}, input=deepest,
                     files={"helper.py": "X = 7", deepest: "text"})
        assert result["output"] == f"{kib * 1024} 7 text\n", result


def test_stderr_can_go_to_stdout_and_still_explains_a_failure(daemon):
    source = "import os\nos.write(1, b'1')\nos.write(2, b'2')\nos.write(1, b'3')\n1 / 0"
    result = run(daemon, "python", source, stderr_to_stdout=True)
    assert result["output"].startswith("123Traceback") and result["stderr"] == ""
    assert "main.py" in result["output"] and result["diagnosis"]["line"] == 5


def test_compile_args_are_words_and_a_part_of_the_cache_key(daemon):
    source = '#include <stdio.h>\n#include "lib/add.h"\nint main(void) { printf(F, add(1, 2)); }'
    files = {"lib/add.h": "int add(int, int);", "add.c": "int add(int a, int b) { return a + b; }",
             "unused.c": "not C", "main.c": "gives way to the source", "out": "and to this folder"}
    for text in "%d", "%d; $(echo no) {tool} `id`":
        result = run(daemon, "c", source, files=files, compile_args=[f'-DF="{text}"', "add.c"])
        assert result["output"] == text.replace("%d", "3"), result


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as project:
        for name, text in files.items():
            project.writestr(name, text)
    return archive.getvalue()


def test_a_run_with_files_leaves_no_verdict_for_a_project_of_the_same_files(daemon):
    main = "int other(void);\nint main(void) { return other(); }\n"
    other = {"other.c": '#include <stdio.h>\nint other(void) { return puts("3") < 0; }\n'}
    assert run(daemon, "c", main, files=other)["verdict"] == "CE"
    result = daemon.result("sum", "p.zip", zipped({"main.c": main, **other}), to="runs",
                           input="1 2")
    assert result["verdict"] == "AC", result


@pytest.mark.extended
def test_a_folder_gives_way_to_a_file_of_the_toolchain(daemon):
    result = run(daemon, "typescript", "console.log(1)", files={"judge-tsc.sh/a": ""})
    assert result["output"] == "1\n", result


@pytest.mark.extended
@pytest.mark.parametrize("language, source, args, verdict", [
    ("c", "int main(void) { for (int i = 0; i < 1; i++) {} return 0; }", ["-std=c89"], "CE"),
    ("c", "int main(void) { return !puts(\"\"); }", ["-lm"], "AC"),
    ("c", "int main(void) { return !puts(\"\"); }", ["-Werror"], "CE"),
    ("c", "int main(void) {}", ["--no-such-option"], "CE"),
    ("c", "int main(void) {}", ["-fsyntax-only"], "CE"),
    ("c", "int main(void) {}", ["-c"], "CE"),
    ("cpp", "consteval int f() { return 0; } int main() { return f(); }", ["-O1"], "AC"),
    ("cpp", "consteval int f() { return 0; } int main() { return f(); }", ["-std=c++17"], "CE"),
    ("cpp20", "int main() { return __cplusplus != 201103; }", ["-std=c++11"], "AC"),
    ("rust", "fn main() { let async = 0; std::process::exit(async) }", ["--edition=2015"], "AC"),
    ("rust", "fn main() { let async = 0; }", ["--edition", "2021"], "CE"),
    ("rust", "fn main() { assert!(cfg!(debug_assertions)) }", ["-C", "opt-level=0"], "AC"),
])
def test_what_compile_args_say_wins_over_a_fallback(daemon, language, source, args, verdict):
    result = run(daemon, language, source, compile_args=args)
    assert result["verdict"] == verdict, result


@pytest.mark.extended
def test_compile_args_pass_by_a_makefile(daemon):
    archive = zipped({"main.c": "int other(void);\nint main(void) { return other(); }",
                      "other.c": "int other(void) { return N; }",
                      "Makefile": "a: main.c other.c\n\tcc -DN=1 -o a main.c other.c\n"})
    body = {"filename": "p.zip", "source_base64": encoded(archive)}
    assert daemon.post(WAITED, body).json["result"]["exit_code"] == 1
    assert daemon.post(WAITED, {**body, "compile_args": ["-DN=2"]}).json["result"]["exit_code"] == 2


@pytest.mark.parametrize("fields, words", [
    ({"limits": {"time_ms": 20001}}, '"time_ms" must be a whole number from 1 to 20000'),
    ({"limits": {"memory_kib": 524289}}, '"memory_kib" must be a whole number from 1 to 524288'),
    ({"limits": {"time_s": 1}}, 'did you mean "time_ms"'),
    ({"limits": [1]}, '"limits" must be an object'),
    ({"args": "-v"}, '"args" must be a list of strings'),
    ({"args": ["a\0b"]}, '"args" must be a list of strings'),
    ({"args": ["x" * 40000]}, "the program may have 1000 arguments"),
    ({"compile_args": ["-O"]}, 'Python 3 takes no "compile_args"'),
    ({"files": {"../a": ""}}, "could leave the working folder"),
    ({"files": {"/etc/a": ""}}, "is absolute"),
    ({"files": {"a": "", "a/b": ""}}, "also as a folder's"),
    ({"files": {str(n): "" for n in range(201)}}, "a run may have 200 files"),
    ({"files": {"a/" * 17 + "b": ""}}, "more than 16 folders deep"),
    ({"files": {"a": 1}}, '"a" in "files" is not a string'),
    ({"files": {"a": ""}, "filename": "-a.py"}, "an option of the compiler"),
    ({"files": {"a": ""}, "files_base64": {"a": ""}}, "is in both"),
    ({"input": "", "input_base64": ""}, "give one of"),
    ({"input_base64": "?"}, "is not base64"),
    ({"test": "sample/1"}, '"test" needs a "problem"'),
    ({"style": "function"}, 'needs a "problem"'),
    ({"language": None}, 'give "language" or "filename"'),
    ({"problem": "sum", "filename": "a.py", "input": "", "limits": {}},
     '"limits" is only for a run without a problem'),
])
def test_refusals_name_their_cause(daemon, fields, words):
    reply = daemon.post(RUNS, {"language": "python", "source": "", **fields}, status=400)
    assert words in reply.json["error"]


def test_a_run_with_a_problem_can_be_waited_for_too(daemon):
    body = program("sum", "a.py", "print(3)", input="1 2")
    assert daemon.post(WAITED, body, status=200).json["result"]["expected"] == "3\n"


def test_a_wait_that_ends_first_gives_the_receipt_and_the_run_can_be_cancelled(daemons):
    daemon = daemons("--workers", "0")
    body, key = {"filename": "a.py", "source": ""}, {"Idempotency-Key": "k"}
    receipt = daemon.post(f"{RUNS}?wait=1", body, headers=key, status=202).json
    assert daemon.get("/api/v1/admin/queue").json["queue"][0]["problem"] is None
    assert "python" in daemon.admin("queue").stdout
    daemon.post(f"{RUNS}/{receipt['id']}/cancel", status=200)
    job = daemon.post(WAITED, body, headers=key, status=200).json
    assert (job["id"], job["cancellation"]) == (receipt["id"], "withdrawn")
    daemon.post(RUNS, {**body, "args": ["a"]}, headers=key, status=409)
    daemon.get("/healthz", status=200)


@pytest.mark.parametrize("in_course, who, student_may, admin_may", [
    (False, None, True, True), (True, None, False, True), (True, "users", True, True),
    (False, "admins", False, True), (False, "nobody", False, False)])
def test_who_may_run(daemons, tmp_path, in_course, who, student_may, admin_may):
    course = write(tmp_path / "course.yaml", "title: A\nassignments: [{id: a, problems: [sum]}]\n")
    daemon = daemons("--workers", "0", *["--course", course] * in_course,
                     *["--runs-without-problem", who] * bool(who),
                     problems=make_course(tmp_path / "problems"))
    for client, may in (daemon.user("park", "--admin"), admin_may), \
                       (daemon.user("kim"), student_may):
        client.post(RUNS, {"language": "c", "source": ""}, status=202 if may else 403)
        maxima = client.get("/api/v1/me").json["max_run_limits"]
        assert (maxima and maxima["time_ms"]) == (15000 if may else None)


@pytest.mark.extended
def test_a_run_is_its_owners_counts_against_their_quota_and_sees_no_problem(daemons, tmp_path):
    problems = make_course(tmp_path / "problems")
    daemon = daemons("--user-rate", "1", problems=problems)
    kim, lee = daemon.user("kim"), daemon.user("lee")
    body = {"language": "python", "source": "import sys; print(open(sys.argv[1]).read())",
            "args": [str(problems / "exam/problem.yaml")]}
    reply = kim.post(WAITED, body, status=200)
    assert reply.json["result"]["verdict"] == "RE" and SECRET_INPUT not in reply.text
    lee.get(reply.headers["Location"], status=404)
    kim.post(RUNS, body, status=429)


@pytest.mark.extended
def test_a_failure_is_diagnosed_with_the_same_files_and_arguments(daemons):
    source = '#include <stdio.h>\n#include "n.h"\nint a[2];\nint main(void) {\n' \
             '    int i;\n    fscanf(fopen("i", "r"), "%d", &i);\n    return a[i + N + M] + 1;\n}'
    body = {"language": "c", "source": source, "files": {"n.h": "#define N 1", "i": "1"},
            "compile_args": ["-DM=0"]}
    job = daemons(diagnose=True).post(f"{WAITED}&until=diagnosis", body, status=200).json
    assert job["result"]["diagnosis"]["line"] == 7


@pytest.mark.extended
def test_a_worker_on_another_machine_gets_it_all(daemons, postgres, tmp_path):  # noqa: F811
    url = postgres.new_database()
    front = daemons("--db", url, "--workers", "0")
    daemons("--worker", "--db", url, "--workers", "1", "--languages", "c",
            env={"XDG_CACHE_HOME": tmp_path})
    eventually(lambda: front.get("/api/v1/admin/workers").json["workers"])
    source = "#include <stdio.h>\nint main(int n, char **v) {" \
             ' putchar(getc(fopen(v[1], "r"))); putchar(C); }'
    result = run(front, "c", source, args=["한"], compile_args=["-DC=0"],
                 files_base64={"한": encoded(b"\xff")})
    assert base64.b64decode(result["output_base64"]) == b"\xff\0"
