name: OCaml
order: 160
aliases: [ml, ocamlopt]
extensions: [.ml]
by_products: [.cmi, .cmo, .cmx]
mains: [main]
uses:
  extensions: [.ml]
  patterns: ["open {stem}", "include {stem}", "{stem}.", "module _ = {stem}"]
project:
  output_folders: [_build]
highlight: text/x-ocaml
signs:
  needs: [let () =, let rec _, Scanf., Printf., read_int (), read_line ()]
  patterns: [let () =, let rec _, "let _ =", Scanf., Printf., read_int, read_line, print_int,
             print_endline, fun _, "->", in, ";;", done, Array., List.]
toolchain:
  commands: [ocamlopt]
  install: "To get it: apt install ocaml"
  expose: [bin, lib]
syntax:
  nested_comments: ["(*", "*)"]
  raw_quotes: ["{|", "|}"]
  primes: true
  ignore_case: true # the module Util is the file util.ml
words:
  keywords: >
    then do to downto match with when fun function try raise ref mod not true some none
  ignored: let rec and begin end done mutable int float bool string unit
  imports: open
  definitions: type module exception
  line_ends_statement: true
  bare_calls: true
set:
  ocamlopt: "{tool} -O3 -g -w -24 -I +str -I +unix str.cmxa unix.cmxa {compile_args} -o out/program"
compile: "{ocamlopt} {sources}"
output: out
run: "{program}/program"
env: ["OCAMLRUNPARAM=b,l={stack_kib}k"]
fallbacks:
  - # A module must come before its users.
    when: [Unbound module]
    set:
      compile:
        - /bin/sh
        - -c
        - |
          ocamldep=$1 files=$2
          shift 2
          folders=$(dirname $files | sort -u | sed 's/^/-I /')
          files=$("$ocamldep" $folders -sort $files) && exec "$@" $folders $files
        - sh
        - "{bin}/ocamldep"
        - " {sources}"
        - "{ocamlopt}"
    supersedes: true
crash_reports: ["Fatal error: exception "]
trace:
  places: ['^(Raised|Re-raised|Called) .* file "(.*)"[^"]*, line ([0-9]+)']
  causes: ['^Fatal error: exception (.*)']
  libraries: [Stdlib]
memory:
  floor: 3MiB
  exhausted:
    - {line: "Fatal error: exception Out_of_memory", exit: 2}
    - {line: "Fatal error: exception Out of memory", exit: 2}
    - {line: "Fatal error: out of memory", signal: 6}
function:
  reads: [scanf, read_int, read_line, read_float, stdin]
habits:
  - verdicts: RE
    messages: ['Sys_error("$name: No such file']
    say: it opens the file $name, which is not there; it must read $input
hello: |
  let () = Scanf.scanf " %d %d" (fun a b -> Printf.printf "%d\n" (a + b))
