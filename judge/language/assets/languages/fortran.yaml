name: Fortran
order: 180
aliases: [gfortran, f90, f95, f03, f08]
extensions: [.f90, .f95, .f03, .f08, .f, .for, .ftn]
mains: [main]
uses:
  extensions: [.f90, .f95, .f03, .f08, .f, .for, .ftn, .inc]
  patterns: ["use {stem}"]
  includes: [include, "#include"]
project:
  entry: [program _]
  linked: true
  output_folders: [build]
highlight: text/x-fortran
signs:
  needs: [implicit none, end program, "read(*,", "read *,", "print *,", "write(*,"]
  patterns: [implicit none, end program, program _, "read(*,", "read *,", "print *", "write(*,",
             "integer ::", integer(, ":: _", end do, enddo, end if, "do _ =", end]
toolchain:
  commands: [gfortran]
  install: "To get it: apt install gfortran"
  expose: [bin, lib, lib64, libexec, include, "*-linux-gnu"]
syntax: {comments: ["!"], raw_quotes: [["'", "'"], ['"', '"']], ignore_case: true}
words:
  keywords: >
    do then select case where cycle exit return stop goto call allocate read write print mod and or
    not true
  ignored: >
    end enddo endif integer real double precision logical character parameter dimension allocatable
    intent recursive pure contains
  imports: use implicit program module include
  definitions: subroutine function
  line_ends_statement: true
set:
  form: ""
  preprocess: ""
  legacy: ""
  static: -static
  model: ""
  gfortran: >
    {tool} -O2 -g1 -pipe {form} -ffree-line-length-none {preprocess} {legacy} {model} -fmax-errors=20
  link: "{compile_args} {sources} -o out/program {static}"
compile: "{gfortran} {link}"
output: out
run: "{program}/program"
versions:
  preprocessed:
    name: Fortran with the preprocessor
    extensions: [.F90, .F95, .F03, .F08, .F]
    set: {preprocess: -cpp -DONLINE_JUDGE}
  77:
    name: Fortran 77
    aliases: [f77]
    extensions: [.f, .for, .ftn]
    set: {file: submission.f, legacy: -std=legacy}
fallbacks:
  - when: [cannot find -l]
    set: {static: ""}
    supersedes: true
  - when: [relocation truncated, relocation overflow]
    set: {model: -mcmodel=medium, static: ""}
    supersedes: true
  - # A module must be compiled before its users, so each round compiles those that it can.
    when: [Cannot open module file]
    set:
      compile:
        - /bin/sh
        - -c
        - |
          compiler=$1 modules=none
          shift
          until [ "$modules" = "$(echo ./*.mod)" ]; do
              modules=$(echo ./*.mod)
              for word; do
                  [ -f "$word" ] && $compiler -fsyntax-only "$word" >/dev/null 2>&1
              done
          done
          exec "$@"
        - sh
        - " {gfortran}"
        - "{gfortran}"
        - "{link}"
    supersedes: true
  - when: [mismatch in argument, mismatch between actual argument, deleted feature, Deleted feature]
    set: {legacy: -std=legacy}
    note: with what older standards allowed
  - set: {form: -ffixed-form}
    note: as fixed form
  - set: {form: -ffixed-form -ffixed-line-length-none}
    note: as fixed form with long lines
crash_reports: ["Fortran runtime error:", "Program received signal"]
trace:
  places: ['^\sat (.*):([0-9]+)$']
  causes: ['^Fortran runtime error: (.*)', '^Program received signal [A-Z]+: (.*)\.$',
           '^(ERROR STOP.*)']
  libraries: [libgfortran/, sysdeps/]
memory:
  floor: 1MiB
  exhausted:
    - {line: "In file '", containing: Error allocating, exit: 1}
function:
  reads: [read(, read *, read _]
habits:
  - verdicts: RE
    messages: ["Cannot open file '$name'"]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  program add
    integer(8) :: a, b
    read *, a, b
    print '(i0)', a + b
  end program
