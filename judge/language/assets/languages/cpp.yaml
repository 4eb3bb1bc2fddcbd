name: C++
order: 20
aliases: [c++, cxx, cc, g++, gnu++, cppgmp]
extensions: [.cpp, .cc, .cxx, .c++, .C]
headers: [.h, .hh, .hpp, .hxx]
by_products: [.o]
tool_folders: [CMakeFiles]
uses:
  extensions: [.c, .cc, .cpp, .cxx]
  strings: ["{stem}.h", "{stem}.hh", "{stem}.hpp", "{stem}.hxx"]
  entry: [main(]
toolchain:
  commands: [g++, clang++, c++]
  install: "To get it: apt install g++"
  expose: [bin, lib, lib64, libexec, include, "*-linux-gnu"]
syntax: {comments: [//], block_comment: ["/*", "*/"]}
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
  # A precompiled header is wrong after anything that would change its meaning. GCC notices a macro
  # that does, but not a pragma, so only macros may come before it.
  starts: ["#include <bits/stdc++.h>", '#include "bits/stdc++.h"']
  after: ["#define"]
  files: {bits/stdc++.h: "#include_next <bits/stdc++.h>\n", all.h: "#include <bits/stdc++.h>\n"}
  command: "{tool} {std} {flags} {model} -x c++-header all.h -o bits/stdc++.h.gch"
  set: {header: "-isystem {prepared}"}
  lazy: true
  doubts: [PCH, precompiled, internal compiler error, inlining failed, of memory]
fallbacks:
  - when: ["cannot find 'ld'", "cannot find ‘ld’", -fuse-ld=gold, "ld.gold:"]
    set: {linker: ""}
    supersedes: true
  - when: [cannot find -lc, cannot find -lm, cannot find -lstdc++]
    set: {static: ""}
    supersedes: true
  - when: [the compiler printed more than]
    set: {warnings: -w}
    supersedes: true
  - when: [relocation truncated, relocation overflow]
    set: {model: -mcmodel=medium, linker: "", static: ""}
    supersedes: true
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
  reads: [scanf, scanf_s, getchar, getchar_unlocked, gets, stdin, STDIN_FILENO, read(0, cin,
          '"/dev/stdin"']
  ignore: [cin.tie]
  types: {int: int, long: long long, double: double, bool: bool, string: "std::string"}
  append: drivers/cpp.tmpl
  files: {judge-io.cpp: drivers/io.c}
  set: {driver: "judge-io.cpp -Wl,--wrap=main"}
hello: |
  #include <iostream>
  int main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }
