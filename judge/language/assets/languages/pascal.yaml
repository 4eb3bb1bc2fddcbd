name: Pascal
order: 140
aliases: [pas, fpc, freepascal, free pascal, pas.fpc]
extensions: [.pas, .pp, .lpr, .dpr]
by_products: [.ppu, .dcu]
mains: [main]
uses:
  extensions: [.pas, .pp]
  patterns: ["uses {stem}", ", {stem},", ", {stem};", ", {stem} in"]
  entry: [program _]
project:
  output_folders: [__history]
highlight: text/x-pascal
signs:
  needs: [end.]
  patterns: [end., "program _;", begin, "end;", ":=", readln, writeln, ": integer", ": longint",
             ": int64", "for _ :=", "procedure _", "array["]
toolchain:
  commands: [fpc]
  install: "To get it: apt install fp-compiler"
  version: "{tool} -iW"
  expose: [bin, lib, lib64]
syntax:
  comments: [//]
  block_comment: [["{", "}"], ["(*", "*)"]]
  raw_quotes: ["'", "'"]
  ignore_case: true
words:
  keywords: >
    then do to downto repeat until case of with goto exit break continue div mod and or not xor shl
    shr array record set nil true read readln write writeln inc dec
  ignored: >
    begin end var const type boolean char string ansistring byte word shortint smallint integer
    longint longword cardinal int64 qword real single double extended
  imports: uses program unit
  definitions: procedure function
set:
  mode: ""
compile: >
  {tool} {mode} -O2 -Sgic -gl -XS -dONLINE_JUDGE -l- -v0ew -Se20 -Fu./* -FU. {compile_args}
  -oout/program ./{main}
output: out
run: "{program}/program"
versions:
  delphi: {name: Delphi, aliases: [delphi, dpr, pas.dpr], extensions: [.dpr], set: {mode: -Mdelphi}}
fallbacks:
  - set: {mode: -Mobjfpc -Sh}
    note: as Object Pascal
  - set: {mode: -Mdelphi}
    note: as Delphi
crash_reports: ["Runtime error ", "An unhandled exception occurred at"]
trace:
  places: ['line ([0-9]+) of (.*)']
  line_first: true
  causes: ['^(Runtime error [0-9]+) at ', '^(E[A-Za-z]+: .*)']
memory:
  floor: 640KiB
  exhausted:
    - {line: Runtime error 203, exit: 203}
    - {line: "EOutOfMemory:", exit: 217}
function:
  reads: [read(, readln, blockread(]
habits:
  - verdicts: [WA, RE, TLE]
    source: [uses crt, ", crt;", ", crt,"]
    say: the unit `crt` takes over input and output for a terminal; leave it out, with `clrscr` and `readkey`
  - verdicts: RE
    messages: ["Runtime error 2 at", "EInOutError: File not found"]
    say: it opens a file that is not there; it must read $input
  - verdicts: RE
    messages: [Runtime error 106 at]
    say: "runtime error 106 means that `read` found something other than a number"
  - verdicts: RE
    messages: [Runtime error 200 at]
    say: runtime error 200 is a division by zero
  - verdicts: RE
    messages: [Runtime error 201 at, Runtime error 216 at]
    say: runtime errors 201 and 216 mostly come from an index outside an array
hello: |
  var a, b: int64;
  begin readln(a, b); writeln(a + b) end.
