"""The sandbox as a whole: hostile sources, real runtimes, kills, and hosts that offer less."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from harness import BUILD, write
from sandbox_hosts import (as_user, clean_environment, compile_programs, install, lacking,
                           live_processes, open_folder, own_folder, wait_until)

ISOLATIONS = ["namespaces", "landlock"]
each_isolation = pytest.mark.parametrize("isolation", ISOLATIONS)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    with open_folder() as folder:
        yield install(folder, BUILD, compile_programs(tmp_path_factory.mktemp("programs")))


def problem(folder, *inputs, **limits):
    write(folder / "problem.yaml", f"title: T\ntests: tests\nlimits: {json.dumps(limits)}\n")
    for index, text in enumerate(inputs):
        write(folder / f"tests/{index}.in", f"{text}\n")
        write(folder / f"tests/{index}.ans", "ok\n")
    return folder


class Stay:
    """A judge in the middle of a run of three processes, found by a name drawn at random."""

    def __init__(self, judge, prefix, isolation):
        self.name = secrets.token_hex(7)
        self.temp = judge.cwd / "temp"
        self.temp.mkdir()
        folder = problem(judge.cwd / "p", f"stay_as {self.name} 2", time="30s", processes=True)
        self.judge = subprocess.Popen(
            [judge.program, "run", folder, prefix / "programs/tricks", "--json"],
            env={**judge.env, "JUDGE_ISOLATION": isolation, "TMPDIR": str(self.temp)},
            stdout=subprocess.PIPE, start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        wait_until(lambda: len(live_processes(self.name)) == 3)
        family = live_processes(self.name)
        [(self.leader, self.helper)] = [pair for pair in family.items() if pair[1] not in family]
        self.keeper = live_processes("judge-cell")[self.helper]
        assert live_processes("judge-cell")[self.keeper] == self.judge.pid

    def assert_all_gone(self):
        began = time.monotonic()
        wait_until(lambda: not live_processes(self.name))
        assert time.monotonic() - began < 15, "the programs ended by themselves"
        wait_until(lambda: not {self.helper, self.keeper} & live_processes("judge-cell").keys())
        assert not list(self.temp.iterdir())


@contextmanager
def staying(*arguments):
    stay = Stay(*arguments)
    with stay.judge:
        try:
            yield stay
        finally:
            stay.judge.kill()


@each_isolation
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_judge(judge, prefix, isolation, ending):
    with staying(judge, prefix, isolation) as stay:
        os.killpg(stay.judge.pid, ending)
        stay.assert_all_gone()


@each_isolation
@pytest.mark.parametrize("victim, ending", [
    ("leader", signal.SIGKILL), ("leader", signal.SIGTERM), ("helper", signal.SIGKILL)])
def test_a_kill_from_outside_is_the_judges_error(judge, prefix, isolation, victim, ending):
    with staying(judge, prefix, isolation) as stay:
        os.kill(getattr(stay, victim), ending)
        [test] = json.load(stay.judge.stdout)["tests"]
        assert (test["verdict"], stay.judge.wait()) == ("JE", 3)
        assert "killed" in test["message"]
        stay.assert_all_gone()


def test_scratch_space_of_a_killed_keeper_is_swept_up(judge):
    temp = judge.cwd / "temp"
    stale = write(temp / "judge-cell-0123/tmp/judge-work/litter", "").parents[2]
    os.utime(stale, (0, 0))
    other = write(temp / "other/file", "")
    os.utime(other.parent, (0, 0))
    judge("doctor", "--no-languages", status=0, env={"TMPDIR": str(temp)})
    assert list(temp.iterdir()) == [other.parent]


@each_isolation
@pytest.mark.parametrize("directive", [
    '#include "{}"', '__asm__(".incbin \\"{}\\"");'])
def test_a_compiler_reads_no_secret(judge, isolation, directive):
    folder = problem(judge.cwd / "p", "-")
    secret = write(folder / "tests/0.ans", "int hunter2;\n")
    source = judge.write("a.c", directive.format(secret) + "\nint main(void) { return 0; }\n")
    result = judge.json("run", folder, source, env={"JUDGE_ISOLATION": isolation})
    assert result["verdict"] == "CE"
    assert str(secret) in result["compile_output"] and "hunter2" not in result["compile_output"]


@each_isolation
def test_a_compiler_reads_no_secret_of_a_judge_under_usr(judge, prefix, isolation):
    if not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap, to put a folder at /usr/local for one command")
    paths = ["libexec/judge/solvers/secret", "share/judge/problems/secret",
             "share/judge/testdata/secret", "cases/empty/tests/000.ans"]
    checks = "".join(f'".incbin \\"/usr/local/{path}\\"\\n"' for path in ["shown", *paths])
    source = judge.write("a.c", f"__asm__({checks});\nint main(void) {{ return 0; }}\n")
    done = subprocess.run(
        ["bwrap", "--dev-bind", "/", "/", "--bind", prefix, "/usr/local", "--cap-add", "ALL",
         "/usr/local/bin/judge", "run", "/usr/local/cases/empty", source, "--json"],
        env={**judge.env, "JUDGE_ISOLATION": isolation}, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    complaints = json.loads(done.stdout)["compile_output"]
    assert all(path in complaints for path in paths) and "local/shown" not in complaints


COMPILER_FLOODS = {
    "diagnostics": '#define A(x) x x x x x x x x x x\nA(A(A(A(int = ;))))\n',
    "memory": '#define A(x) x x x x x x x x x x\nint a[] = {A(A(A(A(A(A(A(1,)))))))};\n',
    "files": '__asm__(".data\\n.fill 1500000000, 1, 1");\nint main(void) { return 0; }\n',
}


@pytest.mark.parametrize("flood", COMPILER_FLOODS)
def test_a_flooding_compiler_is_stopped(judge, flood):
    folder = problem(judge.cwd / "p", "-", compile_memory="128MiB")
    result = judge.json("run", folder, judge.write("a.c", COMPILER_FLOODS[flood]))
    assert result["verdict"] == "CE"
    assert 0 < len(result["compile_output"]) < 256 * 1024


HOARDERS = {
    "Main.java": "import java.util.*; public class Main { public static void main(String[] a) {"
                 " List<long[]> all = new ArrayList<>();"
                 " for (int i = 0; i < 128; i++) all.add(new long[1 << 20]); } }",
    "a.js": "const all = []; for (let i = 0; i < 128; i++) all.push(new Array(1 << 20).fill(0.5));",
    "a.py": "all = [0] * 10**13",
    "a.cpp": "#include <vector>\nint main() { std::vector<char> all(1L << 43); return all[9]; }",
}


@each_isolation
@pytest.mark.parametrize("name", HOARDERS)
def test_a_runtime_that_wants_too_much_is_mle(judge, isolation, name):
    folder = problem(judge.cwd / "p", "-", memory="64MiB", time="10s")
    result = judge.json("run", folder, judge.write(name, HOARDERS[name]),
                        env={"JUDGE_ISOLATION": isolation})
    assert (result["verdict"], result["isolation"].split("+")[0]) == ("MLE", isolation), result


def installed_judge(prefix, isolation, *arguments, user="user"):
    home = own_folder(prefix, user)
    return subprocess.run(
        [*lacking(prefix, isolation), prefix / "bin/judge", *arguments], cwd="/", umask=0o077,
        env={**clean_environment(), "HOME": str(home)}, capture_output=True, text=True,
        **as_user(user))


@pytest.mark.extended
@pytest.mark.parametrize("isolation, user", [("namespaces", "root"), ("landlock", "user")])
def test_doctor_passes_the_core_languages(prefix, isolation, user):
    done = installed_judge(prefix, isolation, "doctor", "--json", user=user)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["isolation"]) == (0, True, isolation), report
    statuses = {row["id"]: row["status"] for row in report["languages"]}
    assert statuses["c"] == "ok" and "failed" not in statuses.values()
    namespaces = report["features"]["namespaces"]
    assert namespaces["available"] == (isolation == "namespaces") == (not namespaces["advice"])


@pytest.mark.parametrize("kept", [
    "", ",+setuid,+setgid,+chown",
    ",+setuid,+setgid,+chown,+dac_override,+fowner,+kill,+setpcap,+setfcap"])
def test_root_of_a_container_is_confined_with_the_rights_it_has(prefix, kept):
    folder = problem(own_folder(prefix, "root"), "use_files", "reach_helper",
                     f"change_file {prefix}/shown", "fork_tree", processes=True)
    done = subprocess.run(
        ["setpriv", "--inh-caps=-all", f"--bounding-set=-all{kept}", *lacking(prefix, "landlock"),
         prefix / "bin/judge", "run", folder, prefix / "programs/tricks", "--json"],
        env={**clean_environment(), "HOME": str(own_folder(prefix, "root"))}, capture_output=True)
    assert done.stdout, done.stderr
    assert [test["verdict"] for test in json.loads(done.stdout)["tests"]] == ["AC"] * 3 + ["RE"]


def test_doctor_names_a_hard_limit_that_programs_inherit(judge):
    text = subprocess.check_output(
        ["sh", "-c", 'ulimit -s 8192; exec "$0" doctor --no-languages', judge.program],
        env=judge.env, text=True)
    assert "hard limit on the stack" in text


def test_a_host_without_confinement_is_refused_unless_asked(prefix):
    folder = problem(own_folder(prefix, "user"), "sleep 1", "heap 64", "spin 20000",
                     memory="32MiB", time="200ms")
    command = ["run", folder, prefix / "programs/tricks", "--json"]
    refused = installed_judge(prefix, "none", *command)
    assert refused.returncode == 3 and "cannot confine" in refused.stderr + refused.stdout
    doctor = installed_judge(prefix, "none", "doctor")
    assert doctor.returncode == 1 and "to get it" in doctor.stdout

    done = installed_judge(prefix, "none", *command, "--no-sandbox")
    result = json.loads(done.stdout)
    assert result["isolation"] == "none" and "unconfined" in done.stderr
    assert [test["verdict"] for test in result["tests"]] == ["AC", "MLE", "TLE"]


def test_namespaces_work_where_the_host_holds_the_seccomp_listener(prefix):
    cases = {"clean_start": "AC", "reach_helper": "AC", "sockets": "AC", "threads 4 1": "AC",
             "heap 64": "MLE", "threads 500 20000": "RE", "needs_a_process": "RE", "unshare": "RE",
             "abi_i386": "RE", "kill_itself 9": "RE"}
    folder = problem(own_folder(prefix, "user"), *cases, memory="32MiB")
    done = installed_judge(prefix, "listener", "run", folder, prefix / "programs/tricks", "--json")
    result = json.loads(done.stdout)
    assert result["isolation"] == "namespaces"
    assert [test["verdict"] for test in result["tests"]] == list(cases.values())


def test_python_starts_cold_where_the_host_holds_the_seccomp_listener(prefix):
    folder = problem(own_folder(prefix, "user"), "-")
    source = write(folder / "a.py", "flags = int(open('/proc/self/stat').read().split()[8])\n"
                                    "print('forked' if flags & 64 else 'ok')\n")
    assert installed_judge(prefix, "listener", "run", folder, source).returncode == 0
