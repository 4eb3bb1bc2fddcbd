name: Bash
order: 240
extensions: [.sh, .bash]
shebangs: [bash]
# One that builds or starts another program is no solution.
lookalikes: ["(^|\n)(gcc|g\\+\\+|cc|clang(\\+\\+)?|make|cmake|javac|java|cargo|judge|\\./[^ \n]*)[ \r\n]"]
mains: [main]
uses:
  extensions: [.sh, .bash, .awk, .sed]
  patterns: ["{stem}.sh", "{stem}.bash", "{stem}.awk", "{stem}.sed"]
  strings: ["{stem}.sh", "{stem}.bash", "{stem}.awk", "{stem}.sed"]
project:
  shell: true
  in_working_folder: true
highlight: text/x-sh
signs:
  needs: ["$((", "; do read", "]; then", "]]; do", read -r, read -a, "; do echo", "| awk", "| sort -",
          "| tr _", "| bc", "echo $("]
  patterns: ["$(", "$((", "${", read _, read -, echo, "; do", done, "; then", fi, "[[", "((", "[@]",
             -eq, -lt, -gt, -le, "| awk", "| sort", "| tr", "| bc", declare -, printf _]
toolchain:
  commands: [bash]
  install: "To get it: apt install bash"
  expose: [lib]
syntax: {comments: ["#"], spaced_comments: true, raw_quotes: ["'", "'"]}
words:
  keywords: return break continue elif case until exit echo printf read
  ignored: then fi do done esac local declare readonly
  definitions: function
  line_ends_statement: true
  bare_calls: true
compile:
  - "{tool}"
  - -c
  - |
    # Bash itself takes no options from a #! line.
    sed -Ei '1s/^#!.*bash +(-[aefuvxCE]+(o pipefail)?) *$/set \1/' "$1" || exit
    # It reads as it runs, so the script may yet turn extglob on, define an alias, or end before
    # text that is no Bash. Where that could be so, only running it can tell.
    grep -aqwE 'exit|exec|alias' "$1" || "$0" -n "$1" 2>/dev/null || "$0" -O extglob -n "$1"
  - "{tool}"
  - "./{main}"
run: "{tool} {program}/{main}"
processes: true
threads: 64
time: {factor: 3, extra: 2s}
trace:
  places: ['^([^:]*): line ([0-9]+): ']
  causes: ['^[^:]*: line [0-9]+: (.*)']
memory:
  floor: 3MiB
  factor: 2
  extra: 32MiB
  exhausted:
    - {line: "", containing: "malloc: cannot allocate", exit: 2}
    - {line: "", containing: "realloc: cannot allocate", exit: 2}
function:
  reads: [read, mapfile, readarray, cat, awk, /dev/stdin]
habits:
  - verdicts: [WA, RE]
    messages: [": command not found"]
    say: it runs a command that is misspelt, or not installed where the judge runs
hello: |
  read -r a b
  echo $((a + b))
