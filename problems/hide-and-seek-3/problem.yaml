title:
  en: Hide and Seek 3
  ko: 숨바꼭질 3
aliases: [13549]
limits:
  time: 2s
  memory: 512MiB
reference:
  solver: hide-and-seek-3
input:
  - {N: 0..100000, K: 0..100000}
tests: ../../testdata/hide-and-seek-3
statement:
  en: statement.en.md
  ko: statement.ko.md
feedback: full
