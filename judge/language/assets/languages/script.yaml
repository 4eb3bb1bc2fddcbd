name: Script
order: 910
aliases: [sh, bash, shell] # `bash` is Bash's id too, and means this row for another #! line
toolchain: {expose: ["/etc/java*"]}
project: {shell: true}
syntax: {comments: ["#"], spaced_comments: true}
words:
  keywords: return break continue elif case until exit echo printf read
  ignored: then fi do done esac local declare readonly
  definitions: function
  line_ends_statement: true
  bare_calls: true
file: submission.script
compile_env: ["CPATH={includes}"]
run: "{program}/{main}"
env: [ASAN_OPTIONS=detect_leaks=0, LSAN_OPTIONS=detect_leaks=0] # as for an executable
processes: true
threads: 32
memory: {floor: 1536KiB}
hello: |
  #!/bin/sh
  read -r a b
  echo $((a + b))
