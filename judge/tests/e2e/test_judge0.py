"""Judge0's API, as its clients use it."""

import base64
import contextlib
import datetime
import io
import os
import subprocess
import uuid
import zipfile
from urllib.parse import urlencode

import pytest

from cluster import postgres  # noqa: F401
from harness import FIXTURES
from judge0 import (C, CPP, EXECUTABLE, HELLO, JAVA, MULTI_FILE, PYTHON, SERVE, TEXT, Judge0,
                    archive, encoded, store_args)
from server import Reply, daemon_factory, eventually

extended = pytest.mark.extended
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
NO_END = {"exit_code": None, "exit_signal": None}
TOO_MANY = {**NO_END, "message": "stopped by the sandbox: it needed more than 4 threads"}


@pytest.fixture(scope="module")
def api(tmp_path_factory, shared_cache):
    with daemon_factory(tmp_path_factory, shared_cache) as make:
        yield Judge0(make(*SERVE, problems=tmp_path_factory.mktemp("no-problems")))


def test_a_submission_is_polled_by_its_token(api):
    reply = api.post("/submissions/", {"source_code": "print(input()[::-1])", "stdin": "각나",
                                       "language_id": "71", "unknown": [1]}, status=201).json
    token = reply["token"]
    assert reply == {"token": token} and uuid.UUID(token).version == 4
    eventually(lambda: api.status_id(token) > 2)
    done = api.get(f"//submissions/{token}/").json
    assert float(done.pop("time")) >= 0 and done.pop("memory") > 1000
    assert done == {"stdout": "나각\n", "stderr": None, "token": token, "compile_output": None,
                    "message": None, "status": {"id": 3, "description": "Accepted"}}
    assert api.get(f"/submissions/{token}?fields=stdin,status_id&base64_encoded=true").json == {
        "stdin": encoded("각나"), "status_id": 3}
    assert api.get(f"/submissions/{token}?fields=stdin,nope,id", status=400).json == {
        "error": "invalid fields: [nope, id]"}
    for unknown in uuid.uuid4(), 1, "%ff":
        api.get(f"/submissions/{unknown}", status=404)


def test_every_field_has_the_type_and_default_of_judge0(api):
    done = api.run("print(1)", cpu_time_limit="2.5", memory_limit=200000.0, stack_limit="")
    times = [datetime.datetime.strptime(done.pop(name), "%Y-%m-%dT%H:%M:%S.%fZ")
             for name in ("created_at", "finished_at")]
    assert times == sorted(times)
    assert done.pop("language")["name"].startswith("Python (3.")
    assert [type(done.pop(name)) for name in ("time", "wall_time", "token", "memory")] == [
        str, str, str, int]
    assert done == {
        "source_code": "print(1)", "language_id": 71, "stdout": "1\n", "exit_code": 0,
        "status_id": 3, "status": {"id": 3, "description": "Accepted"}, "number_of_runs": 1,
        "cpu_time_limit": "2.5", "cpu_extra_time": "1.0", "wall_time_limit": "10.0",
        "memory_limit": 200000, "stack_limit": 64000, "max_processes_and_or_threads": 60,
        "max_file_size": 1024,
        **dict.fromkeys(["redirect_stderr_to_stdout", "enable_network",
                         "enable_per_process_and_thread_time_limit",
                         "enable_per_process_and_thread_memory_limit"], False),
        **dict.fromkeys(["stdin", "expected_output", "stderr", "compile_output", "message",
                         "exit_signal", "compiler_options", "command_line_arguments",
                         "callback_url", "additional_files"])}


def test_null_is_the_default_and_limits_per_process_are_taken(api):
    fields = dict.fromkeys(set(api.run("pass")) - {"language", *HELLO})
    flags = [f"enable_per_process_and_thread_{limit}_limit" for limit in ("time", "memory")]
    done = api.run("while True: pass",
                   **{**fields, **dict.fromkeys(flags, True), "cpu_time_limit": 0.1})
    assert (done["status_id"], done["memory_limit"]) == (5, 128000)
    config = api.get("/config_info").json
    assert [(done[flag], config[flag], config[f"allow_{flag}"]) for flag in flags] == [
        (True, False, True)] * 2


@pytest.mark.parametrize("body, headers", [
    (urlencode({"source_code": "x=2\nprint(x + 1)", "language_id": 71, "wait": "true"}), FORM),
    ("language_id=71&wait=true&source_code=x=3;print(x)&flag", FORM),
    ('\ufeff{"source_code": "print(3)", "language_id": 71, "wait": "true"}',
     {"Content-Type": "application/json; charset=utf-8"}),
    (' {"source_code": "print(3)", "language_id": 71, "wait": "true"}', FORM),
    ("".join(f'--cut\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
             for name, value in [("language_id", 71), ("stdin", ""), ("wait", "true"),
                                 ("source_code", "#" * 9000 + "\nprint(3)")]) + "--cut--\r\n",
     {"Content-Type": "multipart/form-data; boundary=cut"}),
], ids=["form", "bare form", "json with a mark", "json called a form", "multipart"])
def test_each_kind_of_body(api, body, headers):
    assert api.post("/submissions", body.encode(), headers=headers,
                    status=201).json["stdout"] == "3\n"


def test_a_broken_body_is_refused(api):
    for body, said in [(b'{"a": ', "line 1"), (b"[]", "object"),
                       (b'{"a": [' + b"0," * 9999 + b"0]}", "too many")]:
        assert said in api.post("/submissions", body, headers={"Content-Type": "application/json"},
                                status=400).json["error"]
    api.post("/submissions", b"x", headers={"Content-Type": "multipart/form-data"}, status=400)
    assert api.post("/submissions", status=422).json == {
        "source_code": ["can't be blank"], "language_id": ["can't be blank"]}
    api.request("PUT", "/submissions", status=405)
    api.get("/api/v1/problems", status=404)


def test_each_mistake_is_refused_by_its_field(api):
    before = api.get("/submissions").json["meta"]["total_count"]
    for field, value, reason in [
            ("language_id", 150000, "language with id 150000 doesn't exist"),
            ("language_id", "python", "is not a number"),
            ("language_id", 73, "(Rust) is not installed"),
            ("source_code", " \n", "can't be blank"),
            ("stdin", ["1"], "must be a string"),
            ("cpu_time_limit", 15.5, "must be less than or equal to 15"),
            ("cpu_time_limit", "nan", "is not a number"),
            ("wall_time_limit", 0.5, "must be greater than or equal to 1"),
            ("memory_limit", 1e30, "must be less than or equal to 512000"),
            ("number_of_runs", "2x", "is not a number"),
            ("enable_network", True, "enabling network is not allowed"),
            ("enable_network", "1", "enabling network is not allowed"),
            ("compiler_options", "-O2", "only allowed for compiled languages"),
            ("command_line_arguments", "é" * 513, "is too long (maximum is 512 characters)"),
            ("command_line_arguments", "it's", "quote"),
            ("command_line_arguments", "a\0b", "NUL"),
            ("additional_files", "*", "is not base64"),
            ("additional_files", encoded("no archive"), ""),
            ("callback_url", api.url, "--judge0-callback-host")]:
        errors = api.refusal(**{field: value})
        assert list(errors) == [field] and reason in errors[field][0], (field, value, errors)
    assert api.get("/submissions").json["meta"]["total_count"] == before


def test_bytes_that_are_not_text_need_base64(api):
    source = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
    wrapped = base64.encodebytes(bytes(range(256))).decode()
    done = api.run(encoded(source), query="&base64_encoded=true", stdin=wrapped,
                   expected_output=wrapped)
    assert (base64.b64decode(done["stdout"]), done["status_id"]) == (bytes(range(256)), 3)
    assert "base64_encoded=true" in api.get(f"/submissions/{done['token']}",
                                            status=400).json["error"]
    waited = api.run("import sys; sys.stdout.buffer.write(b'\\xff')")
    assert set(waited) == {"error", "token"} and api.get(
        f"/submissions/{waited['token']}?base64_encoded=true").json["stdout"] == "/w=="
    assert api.post("/submissions?base64_encoded=true", HELLO, status=422).json == {
        "source_code": ["is not base64"]}


def test_a_limit_that_cuts_a_character_leaves_text(api):
    for start in range(4):
        done = api.run(f"print('a' * {start} + '😀' * 999)", max_file_size=1)
        assert (done["status_id"], done["stdout"][-1]) == (8, "😀")


def test_expected_output_is_compared_but_for_blanks_at_the_ends(api):
    for expected, status in [("a b\r\n7", 3), ("a b\n7\n\n ", 3), ("A b\n7", 4), ("a  b\n7", 4),
                             (" a b\n7", 4), ("a b 7", 4), ("", 4), (None, 3)]:
        done = api.run("print('a b \\n7')", expected_output=expected)
        assert (done["status_id"], done["message"]) == (status, None), expected
    assert api.run("print(input())", stdin=42, expected_output=42)["status_id"] == 3
    assert api.run("pass", expected_output="")["status_id"] == 3


def test_a_batch_answers_for_each_of_its_submissions(api):
    made = api.post("/submissions/batch", {"submissions": [
        HELLO, {"language_id": 71}, 5, {**HELLO, "expected_output": "bye"}]}, status=201).json
    assert made[1] == {"source_code": ["can't be blank"]} and "language_id" in made[2]
    path = f"/submissions/batch?fields=status_id&tokens={made[3]['token']},x,{made[0]['token']}"
    eventually(lambda: api.get(path).json == {
        "submissions": [{"status_id": 4}, None, {"status_id": 3}]})
    api.post("/submissions/batch", {"submissions": [{}]}, status=422)
    for count, said in (0, "at least one"), (21, "less than or equal to 20"):
        assert said in api.post("/submissions/batch", {"submissions": [HELLO] * count},
                                status=400).json["error"]
        assert said in api.get("/submissions/batch?tokens=" + "a," * count,
                               status=400).json["error"]


def test_the_server_describes_itself(api):
    names = {row["id"]: row["name"] for row in api.get("/languages/").json}
    assert {43, 44, 48, 50, 71, 89} <= set(names) and not {54, 62} & set(names)
    assert names[50].startswith("C (GCC ") and names[43] == "Plain Text"
    assert {row["is_archived"] for row in api.get("/languages/all").json} == {False}
    assert api.get("/languages/71").json["source_file"] == "script.py"
    api.get("/languages/54", status=404)
    assert [row["id"] for row in api.get("/statuses").json] == list(range(1, 15))
    assert api.get("/about").json["version"] == api.get("/version").text == "1.13.1"
    config = api.get("/config_info").json
    assert (config["memory_limit"], config["max_max_file_size"], config["allow_enable_network"],
            config["enable_callbacks"]) == (128000, 4096, False, False)
    assert api.get("/workers").json[0]["available"] >= 1
    assert api.get("/system_info").json["Architecture"] == os.uname().machine
    for path in "/", "/license", "/isolate":
        assert "neither Judge0 nor isolate" in api.get(path, status=200).text
    for path in "/authenticate", "/authorize":
        api.post(path, status=200)


@extended
@pytest.mark.parametrize("body, fields, status, expected", [
    ("return 3;", {}, 11, {"exit_code": 3, "exit_signal": None}),
    ("*(volatile int *)0 = 1;", {}, 7, {"exit_code": None, "exit_signal": 11}),
    ("raise(SIGFPE);", {}, 9, {}),
    ("abort();", {}, 10, {}),
    ("raise(SIGTERM);", {}, 12, {"exit_signal": 15}),
    ("for (;;) {}", {"cpu_time_limit": 0.2}, 5, {"message": "Time limit exceeded"}),
    ("sleep(30);", {"wall_time_limit": 1}, 5, {"message": "Time limit exceeded"}),
    ("volatile char *p = malloc(1 << 26); for (int i = 0; i < 1 << 26; i++) p[i] = 1;",
     {"memory_limit": 16000}, 12, {**NO_END, "message": "Memory limit exceeded"}),
    ('for (int i = 0; i < 9999; i++) puts("x");', {"max_file_size": 8}, 8,
     {**NO_END, "message": "Output limit exceeded"}),
    ('signal(SIGXFSZ, SIG_IGN); printf("%9999s", "");', {"max_file_size": 8}, 8, NO_END),
    ('FILE *f = fopen("f", "w"); for (int i = 0; i < 99999; i++) fputs("x", f); fclose(f);',
     {"max_file_size": 8}, 8, NO_END),
    ("volatile char a[1 << 22]; for (int i = 1 << 22; i--;) a[i] = 1;", {"stack_limit": 1024}, 7,
     {}),
    ("volatile char a[1 << 24]; for (int i = 1 << 24; i--;) a[i] = 1;", {}, 3, {}),
    ('if (fork() == 0) return puts("child") < 0; wait(NULL);', {}, 3, {"stdout": "child\n"}),
    ("for (int i = 0; i < 20; i++) { int p = fork(); if (p < 0) return 1; if (!p) pause(); }",
     {"max_processes_and_or_threads": 4}, 12, TOO_MANY),
    ("for (int i = 0; i < 4; i++) if (!fork()) pause();", {"max_processes_and_or_threads": 4}, 12,
     TOO_MANY),
    ("for (int i = 0; i < 3; i++) if (!fork()) pause();", {"max_processes_and_or_threads": 4}, 3,
     {}),
    ("return fork() < 0;", {"max_processes_and_or_threads": 1}, 11, {}),
    ('fputs("e", stderr); puts("o");', {}, 3, {"stdout": "o\n", "stderr": "e"}),
    ('fputs("e", stderr); puts("o");', {"redirect_stderr_to_stdout": True}, 3,
     {"stdout": "eo\n", "stderr": None}),
    ("oops", {}, 6, {"compile_output": "main.c:", "time": None, "memory": None}),
])
def test_each_way_to_end_has_its_status(api, body, fields, status, expected):
    headers = "".join(f"#include <{name}.h>\n"
                      for name in ("signal", "stdio", "stdlib", "sys/wait", "unistd"))
    done = api.run(f"{headers}int main(void) {{ {body} }}", C, **fields)
    assert done["status_id"] == status, done
    for name, value in expected.items():
        partly = name in ("message", "compile_output")
        assert done[name].startswith(value) if partly else done[name] == value, done


@extended
def test_arguments_reach_no_shell(api):
    done = api.run("import sys; print(sys.argv[1:])",
                   command_line_arguments=r"""a 'b c' "d\"" '' $(id) * ; >x e\ f""")
    assert done["stdout"] == str(["a", "b c", 'd"', "", "$(id)", "*", ";", ">x", "e f"]) + "\n"
    source = "#include <stdio.h>\nint main(void) { puts(WORD); }"
    assert api.run(source, C, compiler_options="""-Wall '-DWORD="a; $(b)"'""")["stdout"] == \
        "a; $(b)\n"
    assert api.run(source, C, compiler_options='-DWORD=0 ; true')["status_id"] == 6


@extended
def test_runs_are_repeated_until_one_fails(api):
    def seconds(done):
        start, end = (datetime.datetime.fromisoformat(done[name][:-1])
                      for name in ("created_at", "finished_at"))
        return (end - start).total_seconds()

    done = api.run("import os, time; print(os.path.exists('f')); open('f', 'w'); time.sleep(0.3)",
                   number_of_runs=4, expected_output="False")
    assert done["status_id"] == 3 and seconds(done) >= 1.2
    spin = "import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end: pass"
    assert 0.15 < float(api.run(spin, number_of_runs=5)["time"]) < 0.8
    # One run in two is wrong, so twenty right ones in a row come once in a million.
    toss = "import os; print(os.urandom(1)[0] % 2)"
    assert {api.run(toss, number_of_runs=20, expected_output=0)["stdout"]
            for _ in range(8)} == {"1\n"}


@extended
def test_additional_files_are_there_to_compile_and_to_run(api):
    files = archive({"lib/util.py": "WORD = 'w'", "자료.txt": "data", ".env": "h", "script.py": "!"})
    done = api.run("from lib.util import WORD\n"
                   "print(WORD, open('자료.txt').read(), open('.env').read())",
                   additional_files=files)
    assert (done["stdout"], done["additional_files"]) == ("w data h\n", files), done
    done = api.run('#include "a.h"\nint main(void) { return two(); }', C, compiler_options="a.c",
                   additional_files=archive({"a.h": "int two(void);",
                                             "a.c": "int two(void) { return 2; }"}))
    assert done["exit_code"] == 2, done
    assert api.run("pass", additional_files=archive({}))["status_id"] == 3


@extended
def test_an_unsafe_or_huge_archive_is_refused(api):
    def packed(name, content, mode=0o100644):
        with zipfile.ZipFile(out := io.BytesIO(), "w") as file:
            member = zipfile.ZipInfo(name)
            member.external_attr, member.compress_type = mode << 16, zipfile.ZIP_DEFLATED
            file.writestr(member, content)
        return encoded(out.getvalue())

    for files, said in [(packed("../a", "x"), "leaves"), (packed("a", "b", 0o120777), "link"),
                        (packed("a", bytes(11 << 20)), "10 MiB"),
                        (archive({"a": "", "a/b": ""}), "a folder's"),
                        (archive({f"{n}": "" for n in range(201)}), "200 files")]:
        assert said in api.refusal(additional_files=files)["additional_files"][0]
    large = {**HELLO, "additional_files": packed("a", bytes(9 << 20)), "language_id": 0}
    made = api.post("/submissions/batch", {"submissions": [large] * 8}, status=422).json
    assert ["additional_files" in errors for errors in made] == [False] * 7 + [True]


@extended
def test_text_executables_and_multi_file_programs(api, tmp_path):
    done = api.run("$HOME `x`\r\n", TEXT)
    assert done["stdout"] == done["source_code"] == "$HOME `x`\r\n"

    subprocess.run(["cc", "-xc", "-", "-o", tmp_path / "a"], input=b"int main() { return 5; }",
                   check=True)
    for content, status in [((tmp_path / "a").read_bytes(), 11), ("#!/bin/sh\ntrue", 3),
                            ("PK no program", 14)]:
        assert api.run(encoded(content), EXECUTABLE, "&base64_encoded=true")["status_id"] == status

    project = {"compile": "cc src/*.c -o app", "run": "./app; cat - note", "note": "!",
               "src/a.c": '#include <stdio.h>\nint main(void) { puts("built"); }'}
    done = api.run(None, MULTI_FILE, additional_files=archive(project), stdin="in")
    assert (done["stdout"], done["source_code"]) == ("built\nin!", None), done
    done = api.run("", MULTI_FILE, additional_files=archive({**project, "src/a.c": "oops"}))
    assert done["status_id"] == 6 and "src/a.c" in done["compile_output"]
    done = api.run("", MULTI_FILE, additional_files=archive({"run.sh": "python3 -c 'print(1)'"}))
    assert done["stdout"] == "1\n", done
    assert api.refusal(language_id=MULTI_FILE) == {
        "source_code": ["must be blank"], "additional_files": ["can't be blank"]}
    assert "run" in api.refusal(language_id=MULTI_FILE, source_code=None,
                                additional_files=archive({"a/run": ""}))["additional_files"][0]


@extended
def test_every_listed_language_runs_within_the_default_limits(daemons):
    api = Judge0(daemons("--judge0", "127.0.0.1:0"))
    by_file = {}
    for row in api.get("/languages").json:
        by_file[api.get(f"/languages/{row['id']}").json["source_file"]] = row["id"]
    sources = {path.suffix.lower(): path.read_text() for path in FIXTURES.glob("languages/*/ac.*")}
    sources.update({
        ".c": '#include <stdio.h>\nint main() { puts("7"); }', ".py": "print(7)",
        ".cpp": "#include <iostream>\nint main() { std::cout << 7; }", ".js": "console.log(7)",
        ".java": "class Main { public static void main(String[] a) { System.out.print(7); } }",
        ".go": 'package main\nimport "fmt"\nfunc main() { fmt.Print(7) }', ".txt": "7",
        ".rs": 'fn main() { print!("7"); }', ".out": "#!/bin/sh\necho 7"})
    assert {by_file["main.cpp"], by_file["Main.java"]} == {105, 91}
    by_file.update({"main.cpp": CPP, "Main.java": JAVA, "script.py": PYTHON})
    failed = {}
    for name in filter(None, by_file):
        done = api.run(sources[os.path.splitext(name)[1]], by_file[name], stdin="3 4\n",
                       wall_time_limit=20)
        if done["status_id"] != 3 or done["stdout"].strip() != "7":
            failed[name] = [done[key] for key in ("status", "message", "compile_output", "stderr")]
    assert failed == {}


@extended
@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_submissions_outlive_a_restart_and_are_listed_and_deleted(daemons, request, store):
    where = store_args(request, store)
    daemon = daemons(*SERVE, *where, "--max-queue", "3", "--workers", "0")
    api = Judge0(daemon)
    tokens = [api.create(expected_output=text) for text in ("hello", "")]
    assert api.post("/submissions/batch", {"submissions": [HELLO] * 2}, status=503).json == {
        "error": "queue is full"}
    tokens.append(api.create(additional_files=archive({"a": "b"})))
    assert "its status is 1 (In Queue)" in api.request(
        "DELETE", f"/submissions/{tokens[0]}", status=400).json["error"]
    assert api.get("/statistics").json["statuses"] == [
        {"status": {"id": 1, "name": "In Queue"}, "count": 3}]
    daemon.kill()
    daemon.args += ["--workers", "1"]
    api = Judge0(daemon.start())
    eventually(lambda: [api.status_id(token) for token in tokens] == [3, 4, 3])

    assert api.get("/submissions?per_page=2&page=2&fields=token").json == {
        "submissions": [{"token": tokens[0]}],
        "meta": {"current_page": 2, "next_page": None, "prev_page": 1, "total_pages": 2,
                 "total_count": 3}}
    api.get("/submissions?page=0", status=400)
    counts = api.get("/statistics").json
    assert [(row["status"]["id"], row["count"]) for row in counts["statuses"]] == [(3, 2), (4, 1)]
    assert counts["submissions"]["total"] == counts["languages"][0]["count"] == 3
    assert api.request("DELETE", f"/submissions/{tokens[2]}?fields=stdout", status=200).json == {
        "stdout": encoded("hello\n")}
    api.get(f"/submissions/{tokens[2]}", status=404)
    daemon.get("/api/v1/runs/3", status=404)
    assert api.get("/submissions").json["meta"]["total_count"] == 2


@extended
def test_waits_hold_no_thread_and_end_when_the_server_stops(daemons):
    daemon = daemons(*SERVE, "--workers", "0")
    api = Judge0(daemon)
    threads = len(os.listdir(f"/proc/{daemon.pid}/task"))
    with contextlib.ExitStack() as stack:
        waits = [stack.enter_context(api.send("/submissions?wait=true", HELLO)) for _ in range(50)]
        eventually(lambda: api.get("/workers").json[0]["size"] == 50)
        assert len(os.listdir(f"/proc/{daemon.pid}/task")) == threads
        daemon.post("/api/v1/runs/1/cancel")
        daemon.stop()
        replies = [Reply(wait.getresponse()) for wait in waits]
    cancelled, *unfinished = sorted(replies, key=lambda reply: reply.status)
    assert (cancelled.status, cancelled.json["status"]["id"]) == (201, 13)
    assert {reply.status for reply in unfinished} == {503}
    assert Judge0(daemon.start()).status_id(unfinished[0].json["token"]) == 1


@extended
def test_large_replies_share_a_bounded_room(daemons):
    api = Judge0(daemons(*SERVE, "--client-timeout", "600s"))  # or slowness would free the room
    large = api.create(stdin="x" * 15_000_000)
    eventually(lambda: api.status_id(large) == 3)
    path = f"/submissions/{large}?fields=stdin"
    with contextlib.ExitStack() as stack:
        unread = [stack.enter_context(api.open("GET", path)) for _ in range(9)]
        assert [reply.status for reply in unread] == [200] * 8 + [503]
        api.get(f"/submissions/batch?fields=stdin&tokens={large}", status=503)
        api.request("DELETE", path, status=503)
        assert api.run("print(1)")["stdout"] == "1\n"
    eventually(lambda: api.get(path).status == 200)

    # In JSON, each of these characters takes six bytes.
    token = api.post("/submissions?base64_encoded=true", {
        **HELLO, "source_code": encoded("pass"), "stdin": encoded(bytes(600_000))}).json["token"]
    assert "too large" in api.get("/submissions/batch?fields=stdin&tokens=" + f"{token}," * 20,
                                  status=400).json["error"]
