"""Sources as people have them, in every language, through `judge run`."""

import shutil
import subprocess

import pytest

C_SUM = '#include <stdio.h>\nint main(){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);}\n'
CPP_MAIN = "int main(){int a,b;std::cin>>a>>b;std::cout<<a+b;}\n"
PY_SUM = "print(sum(map(int, input().split())))\n"
JS_SUM = 'console.log(fs.readFileSync("/dev/stdin", "utf8").split(" ").reduce((a, b) => +a + +b));'


def java(body, head="public class Main", members=""):
    return (f"{head} {{ {members}\npublic static void main(String[] args) throws Exception {{\n"
            "java.util.Scanner in = new java.util.Scanner(System.in);\n"
            f"int a = in.nextInt(), b = in.nextInt();\n{body}\nSystem.out.println(a + b); }} }}\n")


def go(body, top=""):
    return (f'package main\nimport "fmt"\n{top}\nfunc main() {{\nvar a, b int\n'
            f"fmt.Scan(&a, &b)\n{body}\nfmt.Println(a + b)\n}}\n")


def rust(body, top=""):
    return (f"{top}\nfn main() {{ let mut s = String::new();\n"
            "std::io::stdin().read_line(&mut s).unwrap();\n"
            "let n: usize = s.split_whitespace().map(|w| w.parse::<usize>().unwrap()).sum();\n"
            f'{body}\nprintln!("{{}}", n); }}\n')


@pytest.fixture
def grade(judge):
    """Grades a file, or a dict of files as a folder, on the sum of 3 and 4."""
    judge.write("tests/1.in", "3 4\n")
    judge.write("tests/1.out", "7\n")

    def run(name, content, *options, **settings):
        if isinstance(content, dict):
            for part, text in content.items():
                judge.write(f"{name}/{part}", text)
        else:
            judge.write(name, content)
        return judge.json("run", "--tests", "tests", "--time-limit", "10s", *options,
                          f"./{name}", **settings)
    return run


ACCEPTED = {
    "cp949-crlf.c": ("// 합\n" + C_SUM).replace("\n", "\r\n").encode("cp949"),
    "utf16.cpp": ("#include <iostream>\n" + CPP_MAIN).encode("utf-16"),
    "-[백준] 1번 {main}.c": "\ufeff#ifndef ONLINE_JUDGE\n#error\n#endif\n" + C_SUM,
    "golf.c": 'a,b;main(){scanf("%d%d",&a,&b);printf("%d",a+b);}',
    "bare-return.c": "int f(int a) { if (a) return; return 0; }\nvoid g(void) { return 1; }\n"
                     "int h(x);\n" + C_SUM,
    "own-getline.c": C_SUM + "int getline(char *s, int n) { return 0; }\n",
    "plain-inline.c": "inline int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\n"
                      "int (*volatile p)(int) = f;\n" + C_SUM,
    "large-data.c": "char x[3000000000], y[3000000000];\nchar *f(int i) { return i ? x : y; }\n"
                    + C_SUM,
    "old.cpp": "#include <iostream>\nusing namespace std;\nint data[9], size;\n"
               "int f() throw(int) { return data[size]; }\n" + CPP_MAIN,
    "gets.cpp": "#include <cstdio>\nint main(){char s[9];gets(s);printf(\"%d\",s[0]+s[2]-96);}",
    "new.cpp": "#include <bit>\n#include <iostream>\nauto x = std::byteswap(1);\n" + CPP_MAIN,
    "threads.cpp": "#include <iostream>\n#include <thread>\nint main(){int a,b;"
                   "std::thread([&]{std::cin>>a>>b;}).join();std::cout<<a+b;}",
    "deep.cpp": "#include <iostream>\nint f(int n){volatile char x[64];x[0]=0;"
                "return n?f(n-1)+x[0]:0;}\nint z=f(1000000);" + CPP_MAIN,
    "heapq.py": "import heapq\nassert heapq.heappush\n" + PY_SUM,
    "cookie.py": ("# -*- coding: cp949 -*-\nassert len('합') == 1\n" + PY_SUM).encode("cp949"),
    "deep.py": "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and f(n - 1)\n"
               "f(300000)\n" + PY_SUM,
    "no-extension": "#!/usr/bin/env python3\r\n" + PY_SUM,
    "script.sh": "#!/bin/sh\r\nread a b\r\nexpr $a + $b\r\n",
    "[1] 합.java": ("package boj.one; // 합\n" + java("", "public class 합")).encode("cp949"),
    "Deep.java": java("f(1000000);", members="static int f(int n){return n>0?f(n-1)+1:0;}"),
    "common.js": '\ufeffconst fs = require("fs");\nconst f = (n) => n && f(n - 1) + 1;\n'
                 "f(500000);\n" + JS_SUM,
    "module.js": 'import fs from "fs";\n' + JS_SUM,
    "1 번.rs": rust(""),
    "old.rs": rust("let async = n; let n = async;"),
    "a_test.go": go(""),
    "rare-import.go": go("_ = crc32.IEEE", 'import "hash/crc32"'),
    "c-folder": {"main.c": '#include "lib/add.h"\nint main(){return add();}',
                 "lib/add.h": "int add(void);",
                 "lib/add.c": C_SUM.replace("main", "add").replace(";}", ";return 0;}")},
    "python-folder": {"a.py": "def go():\n    " + PY_SUM, "__main__.py": "import a\na.go()"},
    "java-folder": {"A.java": "class A { static void f() {} }",
                    "Z.java": java("A.f();", "public class Z")},
    "js-folder": {"a.js": 'module.exports = require("fs");',
                  "main.js": 'const fs = require("./a");' + JS_SUM},
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepts(grade, name):
    result = grade(name, ACCEPTED[name])
    assert result["verdict"] == "AC", result


def test_pypy_by_name(grade):
    source = "import __pypy__\n" + ACCEPTED["deep.py"]
    result = grade("a.py", source, "--lang", "pypy3")
    assert (result["language"], result["verdict"]) == ("pypy", "AC"), result


MISTAKES = {
    "내 답.c": ("int main(){\nreturn x;}", "내 답.c:2:"),
    "[a].cpp": ("int main(){\nreturn x;}", "[a].cpp:2:"),
    "mine.py": ("pass\ndef (:", '"mine.py", line 2'),
    "mine.java": ("public class A {\npublic static void main(String[] a) { x } }", "mine.java:2:"),
    "mine.js": ("\nlet = = 1", "mine.js:2"),
    "mine.rs": ("fn main() {\nx }", "mine.rs:2:"),
    "mine.go": ("package main\nfunc main() { x }", "mine.go:2:"),
    "windows.exe": (b"MZ\x90\0" + bytes(100), "Windows program"),
    "mac": (b"\xcf\xfa\xed\xfe" + bytes(100), "macOS program"),
    "sparc": (b"\x7fELF\2\1\1" + bytes(9) + b"\2\0\x2b\0" + bytes(100), "another kind of proc"),
    "short": (b"\x7fELF\2\1\1", "cut short"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_compile_errors_name_the_file_and_line(grade, name):
    source, place = MISTAKES[name]
    for _ in ("built", "from the cache"):
        result = grade(name, source)
        assert result["verdict"] == "CE", result
        assert place in result["compile_output"]


def test_equal_sources_keep_their_own_names(grade):
    for name in ("first.c", "second.c"):
        assert f"{name}:1:" in grade(name, "int main(){return y;}")["compile_output"]


def repeated(statement):
    """C that holds the statement 10,000 times."""
    macros = "".join(f"#define M{n + 1} " + f"M{n} " * 10 + "\n" for n in range(4))
    return f"#define M0 {statement}\n{macros}void f(void) {{ char *p; M4 }}\n"


def test_a_flood_of_warnings_is_no_error(grade):
    assert grade("a.c", repeated("p = 1;") + C_SUM)["verdict"] == "AC"


def test_a_flood_of_errors_is_cut_short(grade):
    result = grade("a.c", repeated("p = ;") + C_SUM)
    assert result["verdict"] == "CE"
    assert 0 < len(result["compile_output"]) < 40000


@pytest.mark.parametrize("directive", ['#include "{}"', '__asm__(".incbin \\"{}\\"");'])
def test_the_compiler_cannot_read_the_hosts_files(grade, judge, directive):
    secret = judge.write("secret.h", "/* harmless */\n")
    result = grade("a.c", directive.format(secret) + "\n" + C_SUM)
    assert result["verdict"] == "CE"
    assert "harmless" not in result["compile_output"]


def test_an_executable_runs_as_it_is(grade, judge):
    subprocess.run(["gcc", "-w", judge.write("a.c", C_SUM), "-o", judge.cwd / "built"], check=True)
    result = grade("not-executable.cpp", (judge.cwd / "built").read_bytes())
    assert (result["language"], result["verdict"]) == ("binary", "AC")


def test_a_script_runs_in_the_sandbox(grade, judge):
    mark = judge.cwd / "mark"
    assert grade("a.sh", f"#!/bin/sh\necho >{mark}\necho 7\n")["verdict"] == "AC"
    assert not mark.exists()


MEMORY = [
    ("MLE", "at-once.cpp", "#include <vector>\nint main(){return std::vector<char>(1L<<46)[9];}"),
    ("RE", "negative.cpp", "#include <vector>\nint main(){return std::vector<int>(-1L)[9];}"),
    ("RE", "claim.cpp", '#include <cstdio>\nint main(){fputs("terminate called after throwing an '
                        "instance of 'std::bad_alloc'\\n\",stderr);return 1;}"),
    ("MLE", "at-once.py", "x = [0] * 10**13"),
    ("RE", "claim.py", "raise ValueError('MemoryError')"),
    ("RE", "recursion.py", "def f(): f()\nf()"),
    ("MLE", "AtOnce.java", java("long[] x = new long[1 << 30];")),
    ("MLE", "Thread.java", java(
        "Thread t = new Thread(() -> { for (;;) keep = new Object[] {keep, new int[999]}; });"
        "t.start(); t.join();", members="static Object keep;")),
    ("AC", "Garbage.java", java(
        "for (int i = 0; i < 600; i++) keep[i % 40] = new byte[1 << 20];",
        members="static byte[][] keep = new byte[40][];")),
    ("AC", "OneArray.java", java("byte[] x = new byte[60 << 20];")),
    ("RE", "Claim.java", java('if (a > 0) throw new Error("java.lang.OutOfMemoryError");')),
    ("MLE", "heap.js", "const keep = []; for (;;) keep.push(new Array(9999).fill(0.5));"),
    ("AC", "garbage.js", "const keep = []; for (let i = 0; i < 8000; i++) "
                         "keep[i % 400] = new Array(9999).fill(0.5);\nconsole.log(7);"),
    ("MLE", "at-once.go", go("x := make([]byte, a<<44)\na += int(x[b])")),
    ("AC", "garbage.go", go("for i := 0; i < 600; i++ {\nx := make([]byte, 1<<20)\n"
                            "for j := 0; j < len(x); j += 999 { x[j] = 1 }\nkeep[i%36] = x }",
                            "var keep [36][]byte")),
    ("MLE", "at-once.rs", rust("let x = vec![1u8; n << 44]; let n = x[n * n] as usize;"
                               'eprintln!("{:p}", &x[0]);')),
]


@pytest.mark.parametrize("verdict, name, source", MEMORY, ids=[row[1] for row in MEMORY])
def test_memory_verdicts_rest_on_evidence(grade, verdict, name, source):
    result = grade(name, source, "--memory-limit", "64MiB")
    assert result["verdict"] == verdict, result


SMALLEST = {"a.c": C_SUM, "a.py": PY_SUM, "A.java": java(""), "a.rs": rust(""), "a.go": go(""),
            "a.js": 'const fs = require("fs");' + JS_SUM}


@pytest.mark.parametrize("name", SMALLEST)
def test_a_tiny_memory_limit_leaves_room_for_the_runtime(grade, name):
    result = grade(name, SMALLEST[name], "--memory-limit", "1MiB")
    assert result["verdict"] == "AC", result


def test_java_can_use_all_of_a_small_memory_limit(grade):
    result = grade("A.java", java("byte[] x = new byte[32 << 20];"), "--memory-limit", "32MiB")
    assert result["verdict"] == "AC", result


def test_a_limit_that_the_runtime_alone_exceeds_is_explained(judge):
    judge.write("p/problem.yaml", "title: Sum\nlimits: {memory: 4MiB, allowances: false}\n"
                                  "tests: [{input: 3 4, answer: 7}]\n")
    test = judge.json("run", "./p", judge.write("a.py", PY_SUM))["tests"][0]
    assert test["verdict"] == "MLE"
    assert "even the smallest Python 3 program takes about 8 MiB" in test["message"]


BITS = "#include <bits/stdc++.h>\n"
HEADER_CASES = [
    ("AC", "// a comment\n" + BITS + BITS),
    ("AC", "#define NDEBUG\n" + BITS + "int z = (assert(false), 0);\n"),
    ("AC", "#define MINE 1\n" + BITS + '#pragma GCC optimize("O3")\nint z = MINE;\n'),
    ("CE", "#include <iostream>\nstd::map<int, int> not_included;\n"),
    ("CE", "#define allocator 1\n" + BITS),
]


@pytest.mark.extended
def test_the_precompiled_header_changes_nothing(grade, shared_cache):
    for n in range(2):
        assert grade("a.cpp", f"{BITS}int warm{n};\n{CPP_MAIN}")["verdict"] == "AC"
    assert list(shared_cache.rglob("stdc++.h.gch"))
    for verdict, start in HEADER_CASES:
        assert grade("a.cpp", start + CPP_MAIN)["verdict"] == verdict, start


def tool(judge, name, script):
    path = judge.write(name, "#!/bin/sh\n" + script)
    path.chmod(0o755)
    return path


def configure(judge, name, text):
    judge.write(f"{judge.env['XDG_CONFIG_HOME']}/judge/{name}", text)


@pytest.mark.parametrize("name, source, words", [
    ("a.cpp", CPP_MAIN, "apt install g++"),
    ("a.py", "print sum(map(int, raw_input().split()))", "Python 2 is not installed"),
    ("a.x", "#!/usr/bin/env no-such-interpreter\n", "no-such-interpreter is not installed"),
])
def test_a_missing_toolchain_is_named(grade, judge, name, source, words):
    result = grade(name, source, env={"PATH": str(judge.cwd / "empty")}, status=3)
    assert result["verdict"] == "JE"
    assert words in result["message"]


def test_doctor_lists_what_is_missing_apart(judge):
    nothing = {"PATH": str(judge.cwd / "empty")}
    absent = judge("doctor", env=nothing, status=0).stdout.split("Not installed:\n")[1]
    assert "  haskell      missing  To get it: apt install ghc\n" in absent
    named = judge.json("doctor", "hs", "script", env=nothing, status=1)["languages"]
    assert {row["id"]: row["status"] for row in named} == {"haskell": "missing", "script": "ok"}
    assert "unknown language" in judge("doctor", "cobol", status=2).stderr


def test_doctor_tries_a_secondary_language_only_when_asked(judge):
    (judge.cwd / "perl").symlink_to(shutil.which("perl"))
    for options, status in [([], "untested"), (["--all"], "ok"), (["perl"], "ok")]:
        rows = judge.json("doctor", *options, env={"PATH": str(judge.cwd)}, status=0)["languages"]
        assert [row["status"] for row in rows if row["id"] == "perl" and row["version"]] == [status]


def test_a_broken_shim_gives_way_to_the_next(grade, judge):
    shim = tool(judge, "shims/python3", "echo no such version >&2; exit 127")
    assert grade("a.py", PY_SUM, env={"PATH": f"{shim.parent}:/usr/bin"})["verdict"] == "AC"
    assert "no such version" in grade("a.py", PY_SUM, env={"PATH": str(shim.parent)})["message"]


def test_a_compiler_that_builds_nothing_is_not_the_submitters_fault(grade, judge):
    gcc = tool(judge, "opt/bin/gcc", '[ "$1" = --version ] || { echo cc1 is gone; exit 1; }')
    result = grade("a.c", C_SUM, env={"PATH": str(gcc.parent)})
    assert result["verdict"] == "JE"
    assert "cc1 is gone" in result["message"]


# Refuses as GCC 14 does a source that names a warning, unless that warning is turned off.
NEW_GCC = """
for warning in implicit-int return-mismatch declaration-missing-parameter-type; do
    case "$*" in *-Wno-$warning*) continue ;; esac
    grep -qs $warning ./*.c && echo "submission.c:1:1: error: no [-W$warning]" && failed=1
done
[ -z "$failed" ] && exec /usr/bin/gcc "$@"
"""


@pytest.mark.parametrize("warnings", [
    "return-mismatch", "declaration-missing-parameter-type",
    "implicit-int return-mismatch declaration-missing-parameter-type"])
def test_what_gcc_14_made_an_error_is_allowed(grade, judge, warnings):
    gcc = tool(judge, "opt/bin/gcc", NEW_GCC)
    result = grade("a.c", f"/* {warnings} */\n{C_SUM}", env={"PATH": str(gcc.parent)})
    assert result["verdict"] == "AC", result
    assert result["compile_output"].count("conversions allowed") == 1


def test_no_compiler_is_given_an_option_that_it_does_not_know(grade):
    output = grade("a.c", "f() { return; }\nint main() { return g(x); }")["compile_output"]
    assert "undeclared" in output
    assert "-Wno-" not in output


def test_node_does_not_look_for_its_openssl_settings(grade, judge):
    """The stand-in stops as Node does where Landlock closes that file to it."""
    settings = judge.write("opt/ssl/openssl.cnf", "")
    node = tool(judge, "opt/bin/node", f"""
        case $1 in -p) echo "$0"; exit ;; --version) echo v26; exit ;; esac
        true <"${{OPENSSL_CONF:-{settings}}}" && echo 7""")
    result = grade("a.js", "", env={"PATH": str(node.parent), "JUDGE_ISOLATION": "landlock"})
    assert result["verdict"] == "AC", result


def test_a_toolchain_in_a_home_shows_nothing_else_of_it(grade, judge):
    home = judge.cwd / "home"
    root = home / ".versions" / "node"
    (root / "bin").mkdir(parents=True)
    home.chmod(0o700)
    shutil.copy(shutil.which("node"), root / "bin")
    private = [str(judge.write(path, "x")) for path in (home / "diary", root / "etc" / "npmrc")]
    shim = tool(judge, "home/.shims/node", f'exec {root}/bin/node "$@"')
    source = (f'const fs = require("fs");\nif (process.execPath !== "{root}/bin/node") throw 1;\n'
              f"for (const path of {private}) {{\n"
              "try { fs.readFileSync(path); } catch { continue; }\nthrow path; }\n" + JS_SUM)
    result = grade("a.js", source, env={"HOME": str(home), "PATH": f"{shim.parent}:/usr/bin"})
    assert result["verdict"] == "AC", result


def test_a_new_language_with_its_driver_is_only_data(judge):
    configure(judge, "languages.yaml", """
pearl:
  extensions: [.pl]
  toolchain: {commands: [perl]}
  compile: "{tool} -c {main}"
  run: "{tool} {program}/{main}"
  function:
    defines: ["sub {function}"]
    append: perl.tmpl
""")
    configure(judge, "perl.tmpl", """
my @words = split " ", join "", <STDIN>;
{{#inputs}}my ${{variable}} = shift @words;{{/inputs}}
print {{function}}({{#parameters}}${{variable}}, {{/parameters}});
""")
    judge.write("p/problem.yaml", "title: Sum\nsignature: int add(int a, int b)\n")
    judge.write("p/tests/1.in", "3 4\n")
    judge.write("p/tests/1.out", "7\n")
    result = judge.json("run", "./p", judge.write("a.pl", "sub add { $_[0] + $_[1] }"))
    assert (result["language"], result["verdict"]) == ("pearl", "AC"), result
