name: C
order: 10
aliases: [gcc, gnu]
extensions: [.c]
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
highlight: text/x-csrc
signs:
  needs: ["{"]
  patterns: ["#include <", '#include "', "#define _", int main(, void main(), scanf(,
             printf(, "for (int", "int _(", "long _(", "double _(", "char *", sizeof, typedef]
toolchain:
  commands: [gcc, clang, cc]
  install: "To get it: apt install gcc libc6-dev"
  expose: [bin, lib, lib64, libexec, include, "*-linux-gnu"]
syntax: {comments: [//], block_comment: ["/*", "*/"]}
words:
  keywords: return break continue do switch case default goto sizeof NULL true
  ignored: >
    void char short int long float double signed unsigned bool size_t int32_t int64_t uint32_t
    uint64_t const static extern inline register volatile typedef
  imports: include pragma
  definitions: struct union enum define
  called: main
set:
  std: -std=gnu11
  flags: -O2 -pipe -DONLINE_JUDGE
  # A static program starts sooner and is smaller in memory, and gold links one twice as fast.
  static: -static
  linker: -fuse-ld=gold
  model: ""
  warnings: ""
  lenient: >
    -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion
    -Wno-incompatible-pointer-types -Wno-return-type
  driver: ""
  implied: ""
  header: ""
  strip: -s
  checks: ""
  fill: ""
  runtime: ""
compile: >
  {tool} {std} {flags} {checks} {model} {warnings} -fmax-errors=20 {header} -I{includes} {sources}
  {driver} {runtime} {compile_args} -o out/program {static} {linker} -fno-use-linker-plugin {strip}
  -pthread -lm
replaced_by_args: {std: [-std=, --std, -ansi], warnings: [-Werror, -pedantic-errors]}
compile_env: ["CPATH={include_path}", "JUDGE_CHECKS={checks}", "JUDGE_RUNTIME={runtime}"]
output: out
run: "{program}/program"
versions:
  89: {aliases: [ansi-c], set: {std: -std=gnu89}}
  90: {set: {std: -std=gnu89}}
  99: {set: {std: -std=gnu99}}
  11: {set: {std: -std=gnu11}}
  17: {aliases: [c18], set: {std: -std=gnu17}}
  23: {aliases: [c2x, gnu2x], set: {std: -std=gnu2x}}
fallbacks:
  - # A function that has `#ifndef INFINITY` goes without the implied headers, unless it needs them.
    when: [the implied headers change a macro]
    set: {implied: -DJUDGE_NO_IMPLIED_HEADERS}
    supersedes: true
  - when: [undeclared, unknown type name, assert, "warning: implicit declaration"]
    set: {implied: -DJUDGE_NEEDS_IMPLIED_HEADERS}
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
  - # GCC 14 and Clang 16 made errors of what older compilers warn about.
    when: [-Wimplicit-function-declaration, -Wimplicit-int, -Wint-conversion,
           -Wincompatible-pointer-types, -Wincompatible-function-pointer-types, -Wreturn-type]
    set: {warnings: "{lenient}"}
    note: &lenient with implicit declarations and conversions allowed
  - # Older compilers complain of the next two options, so each waits until a compiler names it.
    when: [-Wreturn-mismatch]
    set: {warnings: "{lenient} -Wno-return-mismatch"}
    note: *lenient
  - when: [-Wdeclaration-missing-parameter-type]
    set: {warnings: "{lenient} -Wno-return-mismatch -Wno-declaration-missing-parameter-type"}
    note: *lenient
  - when: [multiple definition of, undefined reference to]
    set: {flags: -O2 -pipe -DONLINE_JUDGE -fcommon -fgnu89-inline}
    note: with the C89 rules for globals and inline
  - # A function may have its own `bool` or `y1`, which the headers that it is given also have.
    set: {implied: -DJUDGE_NO_IMPLIED_HEADERS}
  - # Strict C leaves names such as getline, index and y1 to the program.
    when: [conflicting types for, redeclared as different kind]
    set: {std: -std=c11}
    note: as strict C11
  - set: {std: -std=gnu2x}
    note: as C23
sanitize:
  runtime: sanitize/runtime.c
  install: "To get them: apt install gcc, or dnf install libasan libubsan"
  set:
    # Older sanitizers crash at random in a position-independent program on newer kernels.
    checks: >
      -O0 -g1 -w -fno-omit-frame-pointer -fno-pie -no-pie -U_FORTIFY_SOURCE {fill}
      -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=bounds,null
      -fno-sanitize=shift-base,nonnull-attribute,pointer-overflow,object-size,vptr
    fill: -ftrivial-auto-var-init=pattern
    runtime: judge-runtime.c
    static: ""
    strip: ""
  env: ["JUDGE_MEMORY_KIB={stack_kib}"]
memory: {floor: 640KiB}
function:
  encoded: true
  defines: ["{function}("]
  entry: [main(]
  reads: [scanf, scanf_s, getchar, getchar_unlocked, gets, stdin, STDIN_FILENO, read(0, cin,
          '"/dev/stdin"']
  source_has:
    names_uthash: [UT_hash_handle]
    own_uthash: [struct UT_hash_handle, "} UT_hash_handle", '#include "uthash.h"']
    own_list_node: ["ListNode {"]
    own_tree_node: ["TreeNode {"]
  types: {int: int, long: long long, double: double, bool: _Bool, char: char, string: char *,
          ListNode: struct ListNode *, TreeNode: struct TreeNode *}
  append: drivers/c.tmpl
  files: {judge-io.c: drivers/io.c, judge-driver.h: drivers/c.h,
          judge-implied.h: drivers/c-implied.h}
  set: {driver: "judge-io.c -include judge-implied.h {implied} -idirafter . -Wl,--wrap=main"}
  declaration: "{{#result}}{{type}}{{^string}}{{^node}} {{/node}}{{/string}}{{^scalar}}*{{/scalar}}\
    {{#matrix}}*{{/matrix}}{{/result}}{{function}}(\
    {{#parameters}}{{^first}}, {{/first}}{{type}}{{^string}}{{^node}} {{/node}}{{/string}}\
    {{#scalar}}{{name}}{{/scalar}}{{#vector}}*{{name}}, size_t {{name}}_len{{/vector}}\
    {{#matrix}}**{{name}}, size_t {{name}}_rows, \
    size_t {{#columns}}{{name}}_cols{{/columns}}{{^columns}}*{{name}}_lens{{/columns}}{{/matrix}}\
    {{/parameters}}\
    {{#result}}{{^scalar}}{{^rows}}{{^first}}, {{/first}}\
    size_t *result_{{#vector}}len{{/vector}}{{#matrix}}rows{{/matrix}}{{/rows}}{{/scalar}}\
    {{#matrix}}{{^columns}}{{#rows}}{{^first}}, {{/first}}{{/rows}}{{^rows}}, {{/rows}}\
    size_t *result_cols{{/columns}}{{/matrix}}{{/result}})"
  starter: |
    #include <stdbool.h>
    #include <stdlib.h>

    {{#uses_ListNode}}// struct ListNode { int val; struct ListNode *next; };
    {{/uses_ListNode}}{{#uses_TreeNode}}// struct TreeNode { int val; struct TreeNode *left, *right; };
    {{/uses_TreeNode}}{{declaration}} {
        {{^void}}return {{#result}}{{#scalar}}{{^string}}0{{/string}}{{#string}}""{{/string}}{{/scalar}}{{^scalar}}NULL{{/scalar}}{{/result}};{{/void}}
    }
habits:
  - verdicts: RE
    source: [void main(]
    messages: [exited with code]
    say: >-
      `main` must return `int`: with `void main` the exit code is arbitrary, so write `int main`
      and `return 0;`
  - verdicts: CE
    messages: ["uthash.h: No such file", "uthash.h' file not found"]
    say: "this machine lacks `uthash.h`. To get it: apt install uthash-dev"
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
  - verdicts: RE
    source: ['system("pause"', 'system("PAUSE"', 'system("Pause"', 'system("cls"', 'system("CLS"']
    messages: ["exited with code $name: it tried to start a process"]
    say: "`pause` and `cls` are commands of Windows: leave out the call of `system`"
  - # Contestants open a file only on their own machine, behind a condition.
    verdicts: [WA, RE, TLE]
    source: ['fopen(_, "r"', 'fopen(_, "rt"', 'fopen(_, "rb"', 'freopen(_, "r"', 'freopen(_, "rt"']
    unless: [ONLINE_JUDGE, "#ifdef", "#if", if (fopen(]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  #include <stdio.h>
  int main(void) { long a, b; return scanf("%ld %ld", &a, &b) != 2 || printf("%ld\n", a + b) < 0; }
