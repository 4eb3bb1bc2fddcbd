name: Script
order: 110
aliases: [sh, bash, shell]
toolchain: {expose: ["/etc/java*"]}
file: submission.script
compile_env: ["CPATH={includes}"]
run: "{program}/{main}"
processes: true
threads: 32
hello: |
  #!/bin/sh
  read -r a b
  echo $((a + b))
