name: C++
order: 20
aliases: [c++, cxx, cc, g++, gnu++, cppgmp]
extensions: [.cpp, .cc, .cxx, .c++, .C]
headers: [.h, .hh, .hpp, .hxx, .inc, .inl, .ipp, .tpp]
by_products: [.o]
tool_folders: [CMakeFiles]
uses:
  extensions: [.c, .cc, .cpp, .cxx]
  strings: ["{stem}.h", "{stem}.hh", "{stem}.hpp", "{stem}.hxx"]
  includes: ["#include"]
  entry: [main(]
project:
  entry: [main(]
  linked: true
  unit_tests: ["#include <gtest", '#include "gtest/gtest.h"', "#include <check.h>",
               "#include <criterion", "#include <CUnit", TEST_CASE(]
  output_folders: [build, bin, obj, Debug, Release, cmake-build-debug, cmake-build-release]
  makefiles: [Makefile, GNUmakefile]
  make_script: build/make.sh
highlight: text/x-c++src
signs:
  needs: ["{"]
  # It has all of C's, so that one more decides for C++.
  patterns: ["#include <", '#include "', "#define _", int main(, void main(), scanf(,
             printf(, "for (int", "int _(", "long _(", "double _(", "char *", sizeof, typedef,
             using namespace, "std::", cin >>, cout <<, vector<, template <, "auto _", "public:",
             nullptr, "#include <_>", "#include <bits/"]
toolchain:
  commands: [g++, clang++, c++]
  install: "To get it: apt install g++"
  expose: [bin, lib, lib64, libexec, include, "*-linux-gnu"]
syntax: {comments: [//], block_comment: ["/*", "*/"]}
words:
  keywords: >
    return break continue do switch case default goto sizeof new delete try catch throw operator
    template NULL nullptr true cin cout
  ignored: >
    void char short int long float double signed unsigned bool size_t int32_t int64_t uint32_t
    uint64_t auto const constexpr static extern inline register volatile typedef typename public
    private protected virtual override
  imports: include pragma using
  boilerplate: sync_with_stdio freopen
  definitions: class struct union enum define
  called: main
set:
  std: -std=gnu++17
  flags: -O2 -pipe -DONLINE_JUDGE -pthread
  static: -static
  linker: -fuse-ld=gold
  model: ""
  warnings: ""
  driver: ""
  header: ""
  strip: -s
  checks: ""
  fill: ""
  level: ""
  runtime: ""
  scope: ""
compile: >
  {tool} {std} {flags} {checks} {model} {warnings} -fmax-errors=20 {header} -I{includes} {sources}
  {driver} {runtime} {scope} {compile_args} -o out/program {static} {linker}
  -fno-use-linker-plugin {strip}
replaced_by_args: {std: [-std=, --std, -ansi], warnings: [-Werror, -pedantic-errors]}
# Drops what a program does not use of testlib.h before optimising, which halves the time.
with_headers: {scope: -fwhole-program}
compile_env: ["CPATH={include_path}", "JUDGE_CHECKS={checks}", "JUDGE_RUNTIME={runtime}"]
output: out
run: "{program}/program"
prepare:
  # A precompiled header is wrong after anything that would change its meaning. GCC notices a macro
  # that does, but not a pragma, so only macros may come before it.
  starts: ["#include <bits/stdc++.h>", '#include "bits/stdc++.h"']
  after: ["#define"]
  files: {bits/stdc++.h: "#include_next <bits/stdc++.h>\n", all.h: "#include <bits/stdc++.h>\n"}
  command: "{tool} {std} {flags} {checks} {model} -x c++-header all.h -o bits/stdc++.h.gch"
  set: {header: "-isystem {prepared}"}
  lazy: true
  doubts: [PCH, precompiled, internal compiler error, inlining failed, of memory]
versions:
  98: {set: {std: -std=gnu++98}}
  "03": {set: {std: -std=gnu++03}}
  11: {aliases: [c++0x], set: {std: -std=gnu++11}}
  14: {aliases: [c++1y], set: {std: -std=gnu++14}}
  17: {aliases: [c++1z], set: {std: -std=gnu++17}}
  20: {aliases: [c++2a], set: {std: -std=gnu++2a}}
  23: {aliases: [c++2b], set: {std: -std=gnu++2b}}
  26: {aliases: [c++2c], set: {std: -std=gnu++2c}}
fallbacks:
  - when: ["cannot find 'ld'", "cannot find ‘ld’", -fuse-ld=gold, "ld.gold:"]
    set: {linker: ""}
    supersedes: true
  - when: [cannot find -lc, cannot find -lm, cannot find -lstdc++]
    set: {static: ""}
    supersedes: true
  - when: [-ftrivial-auto-var-init]
    set: {fill: ""}
    supersedes: true
  - when: [the compiler printed more than]
    set: {warnings: -w}
    supersedes: true
  - when: [relocation truncated, relocation overflow]
    set: {model: -mcmodel=medium, linker: "", static: ""}
    supersedes: true
  - # A static const member that is never defined links only once it is optimized away.
    when: [undefined reference to]
    set: {level: "-O1 -fno-sanitize=null,alignment"}
  - # Names that the library has since taken, such as data and size, and what C++17 removed.
    when: [is ambiguous, C++17 does not allow, forbidden in C++17, invocable as const]
    set: {std: -std=gnu++14}
    note: as C++14
  - when: ["gets’ was not declared", "gets' was not declared", "undeclared identifier 'gets'"]
    set: {std: -std=gnu++11}
    note: as C++11
  - when: ["option ‘-std=gnu++2c", "option '-std=gnu++2c", "invalid value 'gnu++2c"]
    set: {std: -std=gnu++2b}
    note: as C++23, since the compiler lacks C++26
    supersedes: true
  - when: ["option ‘-std=gnu++2b", "option '-std=gnu++2b", "invalid value 'gnu++2b"]
    set: {std: -std=gnu++2a}
    note: as C++20, since the compiler lacks C++23
    supersedes: true
  - set: {std: -std=gnu++2b}
    note: as C++23
sanitize:
  runtime: sanitize/runtime.c
  install: "To get them: apt install g++, or dnf install libasan libubsan"
  set:
    # Older sanitizers crash at random in a position-independent program on newer kernels.
    checks: >
      -g1 -w -fno-omit-frame-pointer -fno-pie -no-pie -U_FORTIFY_SOURCE {fill}
      -D_GLIBCXX_ASSERTIONS
      -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=bounds,null
      -fno-sanitize=shift-base,nonnull-attribute,pointer-overflow,object-size,vptr {level}
    level: -Og
    fill: -ftrivial-auto-var-init=pattern
    runtime: judge-runtime.cpp
    static: ""
    strip: ""
  env: ["JUDGE_MEMORY_KIB={stack_kib}"]
memory:
  floor: 1536KiB
  exhausted:
    - {line: "terminate called after throwing an instance of 'std::bad_alloc'", signal: 6}
function:
  encoded: true
  defines: ["{function}("]
  entry: [main(]
  reads: [scanf, scanf_s, getchar, getchar_unlocked, gets, stdin, STDIN_FILENO, read(0, cin,
          '"/dev/stdin"']
  ignore: [cin.tie]
  source_has:
    in_class: [class Solution, struct Solution]
    names_library: [vector<, string _, string &_, queue<_>, queue<_<, queue<_ _, queue<_ *>,
                    stack<_>, stack<_<, stack<_ _, stack<_ *>]
    own_library: ["#include", template <, struct string, class string, typedef, "#define"]
    own_list_node: ["struct ListNode {", "class ListNode {", "struct ListNode :", "} ListNode;"]
    own_tree_node: ["struct TreeNode {", "class TreeNode {", "struct TreeNode :", "} TreeNode;"]
  types: {int: int, long: long long, double: double, bool: bool, char: char, string: "std::string",
          ListNode: ListNode*, TreeNode: TreeNode*}
  prepend: drivers/cpp-implied.tmpl
  append: drivers/cpp.tmpl
  files: {judge-io.cpp: drivers/io.c, judge-driver.h: drivers/c.h,
          judge-nodes.h: drivers/cpp-nodes.h}
  set: {driver: "judge-io.cpp -idirafter . -Wl,--wrap=main"}
  declaration: "{{#result}}{{^scalar}}vector<{{/scalar}}{{#matrix}}vector<{{/matrix}}\
    {{#string}}string{{/string}}{{^string}}{{type}}{{/string}}{{^scalar}}>{{/scalar}}{{#matrix}}>{{/matrix}}\
    {{/result}} {{function}}({{#parameters}}{{^first}}, {{/first}}\
    {{^scalar}}vector<{{/scalar}}{{#matrix}}vector<{{/matrix}}\
    {{#string}}string{{/string}}{{^string}}{{type}}{{/string}}{{^scalar}}>{{/scalar}}{{#matrix}}>{{/matrix}}\
    {{#changed}}{{^scalar}}&{{/scalar}}{{/changed}} {{name}}{{/parameters}})"
  starter: |
    #include <string>
    #include <vector>
    using namespace std;

    {{#uses_ListNode}}// struct ListNode { int val; ListNode *next; ListNode(int val, ListNode *next = nullptr); };
    {{/uses_ListNode}}{{#uses_TreeNode}}// struct TreeNode { int val; TreeNode *left, *right; TreeNode(int val); };
    {{/uses_TreeNode}}{{declaration}} {
        {{^void}}return {};{{/void}}
    }
habits:
  - verdicts: CE
    source: [void main(]
    messages: [must return]
    say: "`main` must return `int`: write `int main` in place of `void main`"
  - verdicts: CE
    messages: ["iostream.h: No such file", "iostream.h' file not found"]
    say: "`iostream.h` is from before standard C++: include `<iostream>`, and use `std::cout`"
  - verdicts: CE
    messages: ["conio.h: No such file", "conio.h' file not found"]
    say: "`conio.h` exists only on Windows: leave it out, with `getch()` and `clrscr()`"
  - verdicts: CE
    messages: ["indows.h: No such file", "indows.h' file not found"]
    say: "`windows.h` exists only on Windows: leave it out, with calls such as `Sleep`"
  - verdicts: CE
    messages: ["stdafx.h: No such file", "stdafx.h' file not found", "pch.h: No such file",
               "pch.h' file not found", "tchar.h: No such file", "tchar.h' file not found"]
    say: "`stdafx.h`, `pch.h` and `tchar.h` come with Visual Studio projects: leave them out"
  - verdicts: CE
    source: [scanf_s(, fscanf_s(, sscanf_s(, printf_s(, sprintf_s(, gets_s(, fopen_s(, strcpy_s(,
             strcat_s(, strtok_s(]
    messages: ["_s'", _s’]
    say: >-
      `scanf_s` and the other `_s` functions exist only in Visual Studio: use the standard ones,
      such as `scanf`
  - verdicts: CE
    source: [getch(, _getch(, getche(, clrscr(]
    messages: ["getch'", getch’, "getche'", getche’, "clrscr'", clrscr’]
    say: "`getch` and `clrscr` exist only on Windows: leave them out"
  - verdicts: CE
    source: [itoa(, strrev(, strlwr(, strupr(]
    messages: ["itoa'", itoa’, "strrev'", strrev’, "strlwr'", strlwr’, "strupr'", strupr’]
    say: "`itoa`, `strrev`, `strlwr` and `strupr` are not standard, and Linux lacks them"
  - verdicts: [RE, CE]
    source: ['system("pause"', 'system("PAUSE"', 'system("Pause"', 'system("cls"', 'system("CLS"']
    messages: ["exited with code $name: it tried to start a process",
               "system' was not", system’ was not, "identifier 'system'"]
    say: "`pause` and `cls` are commands of Windows: leave out the call of `system`"
  - # Contestants open a file only on their own machine, behind a condition.
    verdicts: [WA, RE, TLE]
    source: ['fopen(_, "r"', 'fopen(_, "rt"', 'fopen(_, "rb"', 'freopen(_, "r"', 'freopen(_, "rt"',
             ifstream _(_)]
    unless: [ONLINE_JUDGE, "#ifdef", "#if", if (fopen(]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  #include <iostream>
  int main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }
