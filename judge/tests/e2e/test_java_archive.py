"""The class-data archives that javac and Java programs start from."""

import shutil

import pytest

# Prints which archive the JVM was given, whether it maps one, and whether that can be changed.
PROBE = """public class Main { public static void main(String[] args) {
    String given = "none";
    for (String option : java.lang.management.ManagementFactory.getRuntimeMXBean()
                                                                .getInputArguments())
        if (option.startsWith("-XX:SharedArchiveFile=")) given = option.split("=", 2)[1];
    java.io.File archive = new java.io.File(given);
    System.out.println(archive.getName());
    System.out.println(System.getProperty("java.vm.info").contains("sharing"));
    try (java.io.OutputStream out = new java.io.FileOutputStream(given, true)) {
        System.out.println(archive.isAbsolute() ? "writable" : "safe");
    } catch (java.io.IOException refused) {
        archive.setLastModified(1000); // the sandbox only pretends to do this
        boolean changed = archive.lastModified() == 1000 || archive.setExecutable(true)
                          || archive.delete();
        System.out.println(changed ? "changed" : "safe");
    }
} }
"""


def probe(judge, expected, **settings):
    judge.write("tests/1.in", "\n")
    judge.write("tests/1.ans", expected)
    result = judge.json("run", "--tests", "tests", "--time-limit", "10s",
                        judge.write("Main.java", PROBE), **settings)
    assert result["verdict"] == "AC", result["tests"]
    assert not result["compile_output"]


def prepare_with(judge, script):
    judge.write(f"{judge.env['XDG_CONFIG_HOME']}/judge/languages.yaml",
                f"java: {{prepare: {{command: [/bin/sh, -c, '{script}']}}}}\n")


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_java_maps_an_archive_that_it_cannot_change(judge, isolation):
    probe(judge, "runtime.jsa true safe", env={"JUDGE_ISOLATION": isolation})


def test_java_says_nothing_of_an_archive_that_it_refuses(judge):
    prepare_with(judge, "seq 9999 | tee general.jsa >runtime.jsa")
    probe(judge, "runtime.jsa false safe")


def test_java_goes_without_an_archive_that_cannot_be_made(judge):
    prepare_with(judge, "exit 1")
    probe(judge, "none true safe")


def test_java_goes_without_an_archive_where_cold_starts_are_asked_for(judge):
    probe(judge, "none true safe", env={"JUDGE_LAUNCHERS": "off"})


@pytest.mark.extended
def test_doctor_makes_the_archives_only_when_asked_and_then_tries_them(judge):
    judge.write(f"{judge.env['XDG_CONFIG_HOME']}/judge/languages.yaml",
                "java: {prepare: {command: [/bin/touch, a], run: {jvm_start: --no-such-option}}}\n")
    (judge.cwd / "javac").symlink_to(shutil.which("javac"))
    for operands, status in ([], "ok"), (["java"], "failed"), ([], "failed"):
        rows = judge.json("doctor", *operands, env={"PATH": str(judge.cwd)})["languages"]
        assert [row["status"] for row in rows if row["id"] == "java"] == [status]


def output_of(judge, statement, tests=1, **settings):
    for number in range(tests):
        judge.write(f"tests/{number}.in", f"{number}\n")
        judge.write(f"tests/{number}.ans", "something else\n")
    source = judge.write("Main.java", "public class Main { public static void main(String[] a) {"
                                      f" {statement} }} }}")
    result = judge.json("run", "--tests", "tests", "--time-limit", "10s", source, **settings)
    assert [test["verdict"] for test in result["tests"]] == ["WA"] * tests, result
    return [test["actual"] for test in result["tests"]]


def test_java_gets_no_random_state_from_an_archive(judge):
    outputs = output_of(judge, """
        System.out.println(Math.random() + " " + new java.util.Random().nextLong() + " "
                           + new java.util.SplittableRandom().nextLong() + " "
                           + java.util.concurrent.ThreadLocalRandom.current().nextLong());""", 2)
    assert len(set(" ".join(outputs).split())) == 8


def test_java_runs_the_same_with_a_new_a_cached_and_a_damaged_archive(judge):
    cache = judge.cwd / "cache"
    judge.env["XDG_CACHE_HOME"] = str(cache)
    statement = 'System.out.println(new Object().hashCode() + System.getProperty("java.vm.info"));'
    first = output_of(judge, statement)
    assert "sharing" in first[0]
    assert output_of(judge, statement) == first
    [archive] = cache.rglob("runtime.jsa")
    with archive.open("r+b") as file:
        file.seek(1 << 16)  # past the header, which is all that the JVM checks
        file.write(bytes(4 << 20))
    assert output_of(judge, statement) == first


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_java_runs_though_the_cache_has_colons_in_its_path(judge, isolation):
    prepare_with(judge, "seq 9999 | tee general.jsa >runtime.jsa")
    probe(judge, "runtime.jsa false safe", env={
        "XDG_CACHE_HOME": str(judge.cwd / "12:30:00"), "TMPDIR": str(judge.cwd),
        "JUDGE_ISOLATION": isolation})
