name: Haskell
order: 150
aliases: [hs, ghc, hask]
extensions: [.hs, .lhs]
by_products: [.hi]
mains: [main]
uses:
  extensions: [.hs, .lhs]
  statements: [import]
project:
  entry: [main =, "main ::"]
  unit_tests: [import Test.]
  never_built: [Setup.hs]
  output_folders: [dist-newstyle]
highlight: text/x-haskell
signs:
  needs: [main = do, "main :: IO", main = interact, ">>=", <$>]
  patterns: [main =, "main :: IO", import Data., import Control., import qualified, "<-", getLine,
             getContents, interact, putStrLn, <$>, ">>=", "= do", where, "_ ::", words]
toolchain:
  commands: [ghc]
  install: "To get it: apt install ghc"
  # Debian keeps the list of the installed libraries outside /usr.
  expose: [bin, lib, /var/lib/ghc/package.conf.d]
syntax: {comments: ["--"], nested_comments: ["{-", "-}"], primes: true}
words:
  keywords: >
    then do case of where otherwise True False Just Nothing map filter foldl foldr zip div mod read
    show return
  ignored: let Int Int64 Integer Double Bool Char String IO
  imports: import module
  definitions: data type newtype class
  called: main
  line_ends_statement: true
  bare_calls: true
set:
  ghc: >
    {tool} -O2 -v0 -DONLINE_JUDGE -rtsopts -no-rtsopts-suggestions -outputdir objects -optl-s
    {compile_args} -o out/program
compile: "{ghc} {sources}"
output: out
run: "{program}/program"
env: ["GHCRTS=-M{heap_mib}m -A4m"]
threads: 1
versions:
  literate: {name: literate Haskell, aliases: [lhs], extensions: [.lhs], set: {file: submission.lhs}}
fallbacks:
  - # The module with main has a name of its own.
    when: [there is no Main module]
    set:
      compile:
        - /bin/sh
        - -c
        - |
          module=$(sed -n 's/^[> ]*module  *\([^ (]*\).*/\1/p' "$1" | head -n 1 | tr -d '\r')
          shift
          exec "$@" -main-is "$module"
        - sh
        - ./{main}
        - "{ghc}"
        - "{sources}"
    supersedes: true
trace:
  places: [', called at (.*):([0-9]+):[0-9]+ in main:', '^program: (.*\.l?hs):\(?([0-9]+)[:,]']
  causes: ['^program: (.*)', '^program: .*\.l?hs:[-0-9:(),]+: (.*)']
memory:
  factor: 2 # the collector copies what is live
  extra: 16MiB
  floor: 3MiB
  outside_heap: 8MiB
  exhausted:
    - {line: "program: Heap exhausted", exit: 251}
    - {line: "program: out of memory", exit: 251}
    - {line: "program: Out of memory", exit: 251}
function:
  reads: [getLine, getContents, interact, readLn, getChar, stdin]
habits:
  - verdicts: RE
    messages: ["program: $name: openFile: does not exist"]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  main = interact (show . sum . map read . words)
