name: D
order: 170
aliases: [dlang, gdc, dmd, ldc]
extensions: [.d]
lookalikes:
  # What gcc -MD and Cargo write for make: a target, a colon, and the sources that it needs.
  - "^/?[^/*;(){}\n][^;(){}\n]*:( +\\\\\r?\n|[^;(){}\n]*\\.(c|cc|cpp|cxx|C|h|rs|s|S|f|f90)( |\r?\n|$))"
mains: [main, app]
uses:
  extensions: [.d]
  statements: [import]
  folder_files: [package.d]
  entry: [main(]
project:
  entry: [main(]
highlight: text/x-d
signs:
  needs: [import std]
  patterns: [import std., import std;, std.stdio, void main(, readln, readf, writeln, writefln, "to!",
             "map!", foreach (, "auto _", .split, "int _(", "for (int"]
toolchain:
  commands: [gdc, ldmd2, dmd]
  install: "To get it: apt install gdc"
  expose: [bin, lib, lib64, libexec, include, import, etc/ldc2.conf, "*-linux-gnu", /etc/ldc2.conf,
           /etc/dmd.conf]
syntax:
  comments: [//]
  block_comment: ["/*", "*/"]
  nested_comments: ["/+", "+/"]
  raw_quotes: ["`", "`"]
words:
  keywords: >
    return break continue do foreach foreach_reverse switch case default goto new cast try catch
    throw null true
  ignored: >
    void bool char string byte ubyte short int uint long ulong size_t float double real auto const
    immutable static ref private public pure nothrow
  imports: import module
  definitions: class struct union enum alias
  called: main opCmp opEquals toString
set:
  static: -static-libphobos
compile: >
  {tool} -O2 -frelease -fbounds-check=on -fversion=ONLINE_JUDGE -fmax-errors=20 -pipe {compile_args}
  {sources} -o out/program {static} -s
output: out
run: "{program}/program --DRT-gcopt=parallel:0"
fallbacks:
  - # LDC and DMD have other options than GDC.
    when: [-o no longer supported, unrecognized switch]
    set:
      compile: >
        {tool} -O -release -inline -boundscheck=on -version=ONLINE_JUDGE {compile_args} {sources}
        -od=objects -of=out/program
    supersedes: true
  - when: [cannot find -lgphobos]
    set: {static: ""}
    supersedes: true
crash_reports: [object.Exception@, core.exception., std.conv.ConvException@]
trace:
  places: ['^[A-Za-z_.0-9!]+@(.*)\(([0-9]+)\)']
  causes: ['^[A-Za-z_.0-9!]+@.*\([0-9]+\): (.*)']
  libraries: [/usr/, libphobos/]
memory:
  floor: 3MiB
  exhausted:
    - {line: core.exception.OutOfMemoryError, exit: 1}
function:
  reads: [readln, readf, stdin, scanf, getchar]
habits:
  - verdicts: RE
    messages: ["Cannot open file `$name'"]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  import core.stdc.stdio;
  void main() { long a, b; scanf("%lld %lld", &a, &b); printf("%lld\n", a + b); }
