title:
  en: Ricochet Robot
  ko: 리코쳇 로봇
aliases: [169199]
limits:
  time: 2s
  memory: 512MiB
reference:
  solver: ricochet
input:
  - {rows: 3..100, cols: 3..100}
  - board: {grid: rows x cols, alphabet: .DRG, count: {R: 1, G: 1}}
tests: ../../testdata/ricochet
statement:
  en: statement.en.md
  ko: statement.ko.md
feedback: full
signature: int solution(string[] board)
