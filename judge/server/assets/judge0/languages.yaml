# Judge0's ids for our languages. Ids that it has for several versions or compilers of a language
# all get the one toolchain that is installed. A row is listed while a worker has its language.
#
#   name      Judge0's, which is shown with `tool` and the installed version: "C (GCC 12.2.0)"
#   file      the name under which Judge0 saves the source
#   form      what source_code holds, if it is no source: text, executable or multi-file
- {ids: [46], language: bash, name: Bash, file: script.sh}
- {ids: [48, 49, 50, 75, 103, 110], language: c, name: C, tool: GCC, file: main.c}
- {ids: [51], language: csharp, name: "C#", file: Main.cs}
- {ids: [52, 53, 54, 76, 105], language: cpp, name: C++, tool: GCC, file: main.cpp}
- {ids: [56], language: d, name: D, file: main.d}
- {ids: [59], language: fortran, name: Fortran, tool: GFortran, file: main.f90}
- {ids: [60, 107], language: go, name: Go, file: main.go}
- {ids: [61], language: haskell, name: Haskell, tool: GHC, file: main.hs}
- {ids: [62, 91], language: java, name: Java, tool: OpenJDK, file: Main.java}
- {ids: [63, 102], language: javascript, name: JavaScript, tool: Node.js, file: script.js}
- {ids: [78, 111], language: kotlin, name: Kotlin, file: Main.kt}
- {ids: [64], language: lua, name: Lua, file: script.lua}
- {ids: [65], language: ocaml, name: OCaml, file: main.ml}
- {ids: [67], language: pascal, name: Pascal, tool: FPC, file: main.pas}
- {ids: [85], language: perl, name: Perl, file: script.pl}
- {ids: [68, 98], language: php, name: PHP, file: script.php}
- {ids: [70], language: python2, name: Python, file: script.py}
- {ids: [71, 100, 113], language: python, name: Python, file: script.py}
- {ids: [80, 99], language: r, name: R, file: script.r}
- {ids: [72], language: ruby, name: Ruby, file: script.rb}
- {ids: [73, 108], language: rust, name: Rust, file: main.rs}
- {ids: [81, 112], language: scala, name: Scala, file: Main.scala}
- {ids: [74, 101], language: typescript, name: TypeScript, file: script.ts}
- {ids: [43], language: script, name: Plain Text, file: text.txt, form: text}
- {ids: [44], language: binary, name: Executable, file: a.out, form: executable}
- {ids: [89], language: script, name: Multi-file program, form: multi-file}
