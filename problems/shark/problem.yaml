title:
  en: Baby Shark
  ko: 아기 상어
aliases: [16236]
limits:
  time: 2s
  memory: 512MiB
reference:
  solver: shark
input:
  - N: 2..20
  - sea: {grid: N x N, of: [0..6, 9], count: {9: 1}}
tests: ../../testdata/shark
statement:
  en: statement.en.md
  ko: statement.ko.md
feedback: full
