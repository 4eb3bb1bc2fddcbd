name: R
order: 230
aliases: [rscript]
extensions: [.R, .r]
shebangs: [Rscript]
mains: [main]
uses:
  extensions: [.r]
  strings: ["{stem}.R", "{stem}.r"]
project:
  in_working_folder: true
  unit_tests: [test_that(]
highlight: text/x-rsrc
signs:
  needs: [readLines(, '<- scan(', '<- function(', '<- c(', 'file("stdin"', 'scan("stdin"']
  patterns: [readLines(, scan(, '"stdin"', "_ <-", "] <-", function(, cat(, as.integer(, as.numeric(,
             strsplit(, "[[1]]", "in 1:", c(, paste(, length(, "%%", "TRUE", "FALSE"]
toolchain:
  commands: [Rscript]
  install: "To get it: apt install r-base-core"
  expose: [bin, lib, lib64]
syntax: {comments: ["#"]}
words:
  keywords: return break next repeat switch function NULL NA TRUE FALSE
  imports: library require
  line_ends_statement: true
set:
  # R tells the call that failed, but not its line.
  profile:
    - |
      options(expressions = 500000)
      if (exists("globalCallingHandlers")) globalCallingHandlers(error = function(error) {
        path <- Sys.getenv("R_MAIN")
        lines <- gsub("\\s", "", readLines(path, warn = FALSE), useBytes = TRUE)
        for (call in c(conditionCall(error), rev(utils::tail(sys.calls(), 20)))) {
          text <- gsub("\\s", "", deparse(call, 500L, nlines = 1L))
          found <- grep(text, lines, fixed = TRUE, useBytes = TRUE)
          if (length(found) == 1) break
        }
        cat("Uncaught error: ", conditionMessage(error), "\n", sep = "", file = stderr())
        if (length(found) == 1) cat("  at ", path, ":", found, "\n", sep = "", file = stderr())
      })
  check:
    - >-
      invisible(tryCatch(parse(Sys.getenv("R_MAIN")),
      error = function(error) { message(conditionMessage(error)); quit(status = 1) }))
compile:
  - /bin/sh
  - -c
  - '"$0" --default-packages=NULL -e "$1" && printf %s "$2" >judge-profile'
  - "{tool}"
  - "{check}"
  - "{profile}"
compile_env: ["R_MAIN={main}"]
run: "{tool} --max-ppsize=500000 {program}/{main}"
env: ["R_PROFILE_USER={program}/judge-profile", "R_MAIN={program}/{main}", OPENBLAS_NUM_THREADS=1,
      OMP_NUM_THREADS=1]
processes: true # R is started by a shell script, and runs commands as it starts and ends
threads: 32
time: {factor: 3, extra: 2s}
crash_reports: [Execution halted]
trace:
  places: ['^  at (.*):([0-9]+)$']
  causes: ['^Uncaught error: (.*)']
memory:
  floor: 50MiB
  factor: 2
  extra: 128MiB
  exhausted:
    - {line: "Error", containing: cannot allocate, exit: 1}
    - {line: "Error", containing: memory exhausted, exit: 1}
function:
  reads: ['"stdin"', "'stdin'", '"/dev/stdin"', "'/dev/stdin'", stdin(]
habits:
  - verdicts: [WA, RE]
    source: [readline(, stdin(), scan()]
    unless: ['"stdin"', "'stdin'", '"/dev/stdin"', "'/dev/stdin'"]
    say: >-
      in a script, `readline()`, `scan()` and `stdin()` do not read the input: use
      `readLines('stdin')` or `scan('stdin')`
  - verdicts: WA
    source: [print(]
    messages: ["[1]"]
    say: "`print` puts `[1]` before a value: use `cat` or `writeLines`"
  - verdicts: RE
    messages: ["there is no package called ‘$name’"]
    say: the package $name is not installed for the judge's R
hello: |
  cat(sum(scan("stdin", quiet = TRUE)), "\n", sep = "")
