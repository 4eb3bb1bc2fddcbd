# The built-in languages. docs/languages.md describes the keys, and how a languages.yaml of your own
# adds rows or changes these.

c:
  name: C
  aliases: [gcc, gnu, c2x, ansi-c]
  extensions: [.c]
  toolchain:
    commands: [gcc, clang, cc]
    install: "To get it: apt install gcc libc6-dev"
    expose: &gcc-parts [bin, lib, lib64, libexec, include, "*-linux-gnu"]
  syntax: &c-syntax {comments: [//], block_comment: ["/*", "*/"]}
  set:
    std: -std=gnu11
    flags: -O2 -pipe -DONLINE_JUDGE
    # A static program starts sooner and is smaller in memory, and gold links one twice as fast.
    static: -static
    linker: -fuse-ld=gold
    model: ""
    warnings: ""
    driver: ""
    header: ""
  compile: >
    {tool} {std} {flags} {model} {warnings} -fmax-errors=20 {header} -I{includes} {sources} {driver}
    -o out/program {static} {linker} -fno-use-linker-plugin -s -pthread -lm
  output: out
  run: "{program}/program"
  fallbacks:
    - &without-gold
      when: ["cannot find 'ld'", "cannot find ‘ld’", -fuse-ld=gold, "ld.gold:"]
      set: {linker: ""}
      supersedes: true
    - &without-static
      when: [cannot find -lc, cannot find -lm, cannot find -lstdc++]
      set: {static: ""}
      supersedes: true
    - &without-warnings
      when: [the compiler printed more than]
      set: {warnings: -w}
      supersedes: true
    - &with-large-data
      when: [relocation truncated, relocation overflow]
      set: {model: -mcmodel=medium, linker: "", static: ""}
      supersedes: true
    - # GCC 14 and Clang 16 made errors of what older compilers warn about.
      when: [-Wimplicit-function-declaration, -Wimplicit-int, -Wint-conversion,
             -Wincompatible-pointer-types, -Wreturn-mismatch]
      set:
        warnings: >
          -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion
          -Wno-incompatible-pointer-types -Wno-return-type
      note: with implicit declarations and conversions allowed
    - when: [multiple definition of, undefined reference to]
      set: {flags: -O2 -pipe -DONLINE_JUDGE -fcommon -fgnu89-inline}
      note: with the C89 rules for globals and inline
    - # Strict C leaves names such as getline, index and y1 to the program.
      when: [conflicting types for, redeclared as different kind]
      set: {std: -std=c11}
      note: as strict C11
    - set: {std: -std=gnu2x}
      note: as C23
  function:
    defines: ["{function}("]
    entry: [main(]
    reads: &c-reads [scanf, scanf_s, getchar, getchar_unlocked, gets, stdin, STDIN_FILENO, read(0,
                     cin, '"/dev/stdin"']
    types: {int: int, long: long long, double: double, bool: _Bool, string: char *}
    append: drivers/c.tmpl
    files: {judge-io.c: drivers/io.c}
    set: {driver: "judge-io.c -Wl,--wrap=main"}
  hello: |
    #include <stdio.h>
    int main(void) { long a, b; return scanf("%ld %ld", &a, &b) != 2 || printf("%ld\n", a + b) < 0; }

cpp:
  name: C++
  aliases: [c++, cxx, cc, g++, gnu++, cppgmp]
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  toolchain:
    commands: [g++, clang++, c++]
    install: "To get it: apt install g++"
    expose: *gcc-parts
  syntax: *c-syntax
  set:
    std: -std=gnu++17
    flags: -O2 -pipe -DONLINE_JUDGE -pthread
    static: -static
    linker: -fuse-ld=gold
    model: ""
    warnings: ""
    driver: ""
    header: ""
    scope: ""
  compile: >
    {tool} {std} {flags} {model} {warnings} -fmax-errors=20 {header} -I{includes} {sources} {driver}
    {scope} -o out/program {static} {linker} -fno-use-linker-plugin -s
  # Drops what a program does not use of testlib.h before optimising, which halves the time.
  with_headers: {scope: -fwhole-program}
  output: out
  run: "{program}/program"
  prepare:
    # GCC checks that no macro defined so far means anything to the header, but not that no pragma
    # does, so only macros may come first.
    starts: ["#include <bits/stdc++.h>", '#include "bits/stdc++.h"']
    after: ["#define"]
    files: {bits/stdc++.h: "#include_next <bits/stdc++.h>\n", all.h: "#include <bits/stdc++.h>\n"}
    command: "{tool} {std} {flags} {model} -x c++-header all.h -o bits/stdc++.h.gch"
    set: {header: "-isystem {prepared}"}
    lazy: true
    doubts: [PCH, precompiled, internal compiler error, inlining failed, of memory]
  fallbacks:
    - *without-gold
    - *without-static
    - *without-warnings
    - *with-large-data
    - # Names that the library has since taken, such as data and size, and what C++17 removed.
      when: [is ambiguous, C++17 does not allow, forbidden in C++17, invocable as const]
      set: {std: -std=gnu++14}
      note: as C++14
    - when: ["gets’ was not declared", "gets' was not declared", "undeclared identifier 'gets'"]
      set: {std: -std=gnu++11}
      note: as C++11
    - set: {std: -std=gnu++2b}
      note: as C++23
    - when: ["option ‘-std=gnu++2b", "option '-std=gnu++2b", "invalid value 'gnu++2b"]
      set: {std: -std=gnu++2a}
      note: as C++20
      supersedes: true
  memory:
    exhausted:
      - {line: "terminate called after throwing an instance of 'std::bad_alloc'", signal: 6}
  function:
    defines: ["{function}("]
    entry: [main(]
    reads: *c-reads
    ignore: [cin.tie]
    types: {int: int, long: long long, double: double, bool: bool, string: "std::string"}
    append: drivers/cpp.tmpl
    files: {judge-io.cpp: drivers/io.c}
    set: {driver: "judge-io.cpp -Wl,--wrap=main"}
  hello: |
    #include <iostream>
    int main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

python:
  name: Python 3
  aliases: [python3, py, py3, cpython, python3numpy]
  extensions: [.py, .py3]
  shebangs: [python3, python]
  mains: [__main__, main]
  toolchain:
    commands: [python3]
    install: "To get it: apt install python3"
    locate: ["{tool}", -E, -S, -c, "import sys; print(sys.executable)"]
    selectors: [$PYENV_VERSION, $PYENV_ROOT/version, $HOME/.pyenv/version, $HOME/.tool-versions]
    expose: [lib, lib64, lib-python, lib_pypy, "bin/libpypy*"]
  syntax: {comments: ["#"], long_quotes: ['"""', "'''"], erase: ["coding:", coding=]}
  compile:
    - "{tool}"
    - -S
    - -c
    - |
      import sys, traceback
      try:
          compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec", dont_inherit=True)
      except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
          sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
    - "{main}"
  compile_env: [PYTHONUTF8=1]
  run: "{tool} -B {program}/{main}"
  # A fixed hash seed gives sets one order, and so a program one verdict.
  env: [PYTHONUTF8=1, PYTHONHASHSEED=0, OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1]
  time: {factor: 3, extra: 2s}
  memory:
    factor: 2
    extra: 32MiB
    exhausted:
      - {line: MemoryError, exit: 1}
      - {line: numpy., containing: MemoryError, exit: 1}
  function:
    defines: ["def {function}(", "{function} ="]
    entry: [print, stdout, write(]
    reads: [input(, stdin, open(0, read(0, "open('/dev/stdin'", 'open("/dev/stdin"', fileinput]
    ignore: [input = sys.stdin.readline, input = sys.stdin.buffer.readline, input = stdin.readline,
             import stdin, "def input(): return sys.stdin.readline"]
    files: {judge_driver.py: drivers/python.tmpl}
    set: {run: "{tool} -B {program}/judge_driver.py {program}/{main}"}
  hello: |
    print(sum(map(int, input().split())))

pypy:
  like: python
  name: PyPy 3
  aliases: [pypy3]
  shebangs: [pypy3]
  toolchain:
    commands: [pypy3]
    install: "To get it: apt install pypy3"
  compile_env: [PYTHONUTF8=1, PYPY_GC_NURSERY=4MB]
  # PyPy is to collect after each tenth of the limit. PYPY_GC_MAX would count garbage as use.
  env: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYPY_GC_NURSERY=4MB, "PYPY_GC_MAX_DELTA={memory_mib}00KB"]
  memory:
    extra: 128MiB
    exhausted:
      - {line: MemoryError, exit: 1}
      - {line: "Fatal RPython error: MemoryError", signal: 6}

python2:
  like: python
  name: Python 2
  aliases: [py2, pypy2, python 2]
  extensions: [.py2, .py]
  shebangs: [python2, pypy2]
  dialect:
    of: python
    marks: [print _, raw_input(]
    with: [raw_input, xrange, stdin]
    unless: [raw_input =, def raw_input, print if, print for, print else, print in]
  toolchain:
    commands: [python2, python2.7]
    install: If this is meant as Python 3, it needs print(...) and input()
  syntax: {erase: null}
  function: {files: null}
  hello: |
    print sum(map(int, raw_input().split()))

java:
  name: Java
  aliases: [openjdk, jdk]
  extensions: [.java]
  mains: [Main]
  toolchain:
    commands: [javac]
    install: "To get it: apt install default-jdk-headless"
    locate: "{tool} -J-XshowSettings:properties -version"
    locate_after: "java.home = "
    locate_append: bin/javac
    selectors: [$JAVA_HOME, $JENV_VERSION, $HOME/.jenv/version, $HOME/.tool-versions]
    version: "{tool} {javac_jvm} -version"
    expose: [bin, lib, conf, release, "/etc/java*", /etc/crypto-policies]
  syntax:
    comments: [//]
    block_comment: ["/*", "*/"]
    long_quotes: ['"""']
    classes: [class, interface, enum, record]
    main_method: [void main(]
  file: "{public_class}.java"
  set:
    driver: ""
    javac_jvm: >
      -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g -J-Xms64m
    # The serial collector adds no CPU time on other threads. A small young generation leaves most
    # of the heap for one large array, and little garbage in memory. Exiting on an OutOfMemoryError
    # reports one in any thread.
    jvm: >
      {bin}/java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Xmx{heap_mib}m
      -Xms{heap_mib}m -XX:NewRatio=7 -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError
      -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
      -cp {program}
  compile: "{tool} {javac_jvm} -encoding UTF-8 -proc:none -Xmaxerrs 20 -d out {sources} {driver}"
  compile_env: [LC_ALL=C.UTF-8]
  output: out
  run: "{jvm} {class}"
  env: [LC_ALL=C.UTF-8]
  threads: 24
  time: {factor: 2, extra: 1s}
  memory:
    factor: 2
    extra: 16MiB
    outside_heap: 56MiB
    exhausted:
      - {line: Terminating due to java.lang.OutOfMemoryError, exit: 3}
      - {line: Exception in thread, containing: "OutOfMemoryError: Cannot reserve", exit: 1}
  function:
    defines: ["{function}("]
    entry: [void main(]
    reads: [System.in, FileDescriptor.in, '"/dev/stdin"']
    types: {int: int, long: long, double: double, bool: boolean, string: String}
    files: {JudgeDriver.java: drivers/java.tmpl}
    set:
      driver: JudgeDriver.java
      run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{jvm}", --add-opens,
            java.base/java.io=ALL-UNNAMED, JudgeDriver]
  hello: |
    public class Main {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextLong() + in.nextLong());
        }
    }

javascript:
  name: JavaScript
  aliases: [js, node, nodejs, node.js]
  extensions: [.js, .cjs, .mjs]
  shebangs: [node, nodejs]
  mains: [main, index]
  toolchain:
    commands: [node, nodejs]
    install: "To get it: apt install nodejs"
    locate: "{tool} -p process.execPath"
    selectors: [$NODENV_VERSION, $HOME/.nodenv/version, $HOME/.tool-versions]
    expose: ["lib/*.so*"]
  syntax: {comments: [//], block_comment: ["/*", "*/"], long_quotes: ["`"]}
  file: submission.cjs
  set:
    node: >
      {tool} --max-old-space-size={heap_mib} --max-semi-space-size=8 --stack-size={stack_kib}
      --v8-pool-size=1 --single-threaded-gc
  compile: "{tool} --check ./{main}"
  run: "{node} {program}/{main}"
  fallbacks:
    - when: [Cannot use import statement, "Unexpected token 'export'", await is only valid,
             Cannot use 'import.meta']
      set: {file: submission.mjs}
      supersedes: true
  threads: 16
  time: {factor: 3, extra: 2s}
  memory:
    factor: 2
    extra: 32MiB
    outside_heap: 72MiB
    exhausted:
      - {line: "FATAL ERROR:", containing: out of memory, signal: 6}
      - {line: "RangeError: Array buffer allocation failed", exit: 1}
  function:
    defines: ["{function}(", "{function} ="]
    entry: [console, stdout, writeSync, writeFileSync]
    reads: [stdin, readFileSync(, readSync(, readFile(, createInterface(]
    append: drivers/javascript.tmpl
    set:
      run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{node}", "{program}/{main}"]
  hello: |
    const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
    console.log(a + b);

rust:
  name: Rust
  aliases: [rs, rustc]
  extensions: [.rs]
  mains: [main]
  toolchain:
    commands: [rustc]
    install: "To get it: apt install rustc"
    locate: "{tool} --print sysroot"
    locate_append: bin/rustc
    selectors: [$RUSTUP_TOOLCHAIN, $RUSTUP_HOME/settings.toml, $HOME/.rustup/settings.toml,
                $HOME/.tool-versions]
    expose: [lib]
  syntax: *c-syntax
  set: {edition: "2021"}
  compile: >
    {tool} --edition {edition} --crate-name submission -O -C codegen-units=1 -C strip=symbols
    --cfg ONLINE_JUDGE --cap-lints allow ./{main} -o out/program
  compile_env: [RUSTUP_AUTO_INSTALL=0]
  output: out
  run: "{program}/program"
  env: ["RUST_MIN_STACK={stack_kib}000"]
  fallbacks:
    - when: [Rust 2024, edition 2024]
      set: {edition: "2024"}
      note: as Rust 2024
    - when: [E0782, E0783, E0432, reserved keyword, found keyword, deprecated `try`]
      set: {edition: "2015"}
      note: as Rust 2015
  memory:
    exhausted:
      - {line: memory allocation of, containing: failed, signal: 6}
  hello: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let sum: i64 = line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
        println!("{}", sum);
    }

go:
  name: Go
  aliases: [golang]
  extensions: [.go]
  mains: [main]
  toolchain:
    commands: [go]
    install: "To get it: apt install golang-go"
    locate: "{tool} env GOROOT"
    locate_append: bin/go
    selectors: [$GOROOT, $GOENV_VERSION, $HOME/.goenv/version, $HOME/.tool-versions]
    version: "{tool} version"
    expose: [bin, pkg, src, lib, VERSION, go.env]
  syntax: {comments: [//], block_comment: ["/*", "*/"], long_quotes: ["`"]}
  compile: "{tool} build -p 1 -ldflags=-s -o out/program {sources}"
  compile_env: ["GOROOT={root}", GOPROXY=off, GOFLAGS=,
                GOTOOLCHAIN=local, GO111MODULE=off, CGO_ENABLED=0, GOMAXPROCS=2]
  prepare:
    # Since Go 1.20 the library comes as source, and compiling it takes far longer than a submission.
    files:
      prepare.sh: |
        GOCACHE=$PWD/cache "$1" list -deps -export \
            -f '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}' \
            bufio bytes container/... errors fmt io io/ioutil log math/... os regexp runtime/debug \
            sort strconv strings sync text/scanner time unicode/... \
            $(cd "$GOROOT/src" && ls -d cmp iter maps slices 2>/dev/null) >found &&
            sed "s|=$PWD/|=@/|" found >packages
      build.sh: |
        go=$1 here=${0%/*}
        shift
        packages=$TMPDIR/packages object=$TMPDIR/main.a
        sed "s|=@/|=$here/|" "$here/packages" >"$packages" || exit
        if "$go" tool compile -p main -complete -importcfg "$packages" -o "$object" "$@" >log 2>&1
        then
            exec "$go" tool link -s -importcfg "$packages" -o out/program "$object"
        fi
        grep -q "could not import\|can't find import" log || { cat log; exit 1; }
        # A rarer package is built on top of the common ones.
        cp -R "$here/cache" "$TMPDIR/cache" &&
            GOCACHE=$TMPDIR/cache "$go" build -p 1 -ldflags=-s -o out/program "$@"
    command: /bin/sh prepare.sh {tool}
    set: {compile: "/bin/sh {prepared}/build.sh {tool} {sources}"}
  output: out
  run: "{program}/program"
  env: [GOMAXPROCS=1, "GOMEMLIMIT={heap_mib}MiB"]
  threads: 16
  memory:
    outside_heap: 16MiB
    exhausted:
      - {line: "fatal error:", containing: out of memory, exit: 2}
  hello: |
    package main
    import "fmt"
    func main() { var a, b int64; fmt.Scan(&a, &b); fmt.Println(a + b) }

binary:
  name: Executable
  aliases: [exe, elf, bin]
  file: submission.bin
  run: "{program}/{main}"
  memory:
    exhausted:
      - {line: "terminate called after throwing an instance of 'std::bad_alloc'", signal: 6}
      - {line: memory allocation of, containing: failed, signal: 6}
      - {line: "fatal error:", containing: out of memory, exit: 2}

script:
  name: Script
  aliases: [sh, bash, shell]
  toolchain: {expose: ["/etc/java*"]}
  file: submission.script
  compile_env: ["CPATH={includes}"]
  run: "{program}/{main}"
  processes: true
  threads: 32
  hello: |
    #!/bin/sh
    read -r a b
    echo $((a + b))
