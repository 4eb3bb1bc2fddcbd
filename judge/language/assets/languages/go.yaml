name: Go
order: 90
aliases: [golang]
extensions: [.go]
mains: [main]
project:
  entry: [func main(]
  linked: true
  unit_tests: [testing.T]
  manifests: [go.mod]
highlight: text/x-go
signs:
  needs: [package _, "func _("]
  patterns: [package main, "func _(", func main(, fmt., "_ :=", import (, 'import "fmt"', bufio.,
             os.Stdin, "len(", "var _ _", "[]int"]
toolchain:
  commands: [go]
  install: "To get it: apt install golang-go"
  locate: "{tool} env GOROOT"
  locate_append: bin/go
  selectors: [$GOROOT, $GOENV_VERSION, $HOME/.goenv/version, $HOME/.tool-versions]
  version: "{tool} version"
  expose: [bin, pkg, src, lib, VERSION, go.env]
syntax: {comments: [//], block_comment: ["/*", "*/"], long_quotes: ["`"]}
words:
  keywords: return break continue switch case default goto go defer select range map struct nil true
  ignored: var const bool byte rune string int int32 int64 uint uint32 uint64 float32 float64
  imports: import package
  definitions: func type
  called: main init Len Less Swap Push Pop String
  line_ends_statement: true
set: {driver: ""}
compile: "{driver} {tool} build -p 1 -ldflags=-s {compile_args} -o out/program {siblings}"
compile_env: ["GOROOT={root}", GOPROXY=off, GOFLAGS=,
              GOTOOLCHAIN=local, GO111MODULE=auto, CGO_ENABLED=0, GOMAXPROCS=2]
prepare:
  # Since Go 1.20 the library comes as source, and compiling it takes far longer than a submission.
  files:
    prepare.sh: |
      GOCACHE=$PWD/cache "$1" list -deps -export \
          -f '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}' \
          bufio bytes container/... errors fmt io io/ioutil log math/... os regexp runtime/debug \
          sort strconv strings sync text/scanner time unicode/... \
          $(cd "$GOROOT/src" && ls -d cmp iter maps slices 2>/dev/null) >found &&
          sed "s|=$PWD/|=@/|" found >packages
    build.sh: |
      go=$1 here=${0%/*}
      shift
      packages=$TMPDIR/packages object=$TMPDIR/main.a
      sed "s|=@/|=$here/|" "$here/packages" >"$packages" || exit
      if "$go" tool compile -p main -complete -importcfg "$packages" -o "$object" "$@" >log 2>&1
      then
          exec "$go" tool link -s -importcfg "$packages" -o out/program "$object"
      fi
      grep -q "could not import\|can't find import" log || { cat log; exit 1; }
      # Only the module's name counts, since go.mod may ask for a later Go than this one.
      if [ -f go.mod ]; then
          module=$(sed -n 's/^module[[:space:]]*//p' go.mod | tr -d '"\r')
          rm go.mod && "$go" mod init "${module%% *}" >log 2>&1 || { cat log; exit 1; }
      fi
      # A rarer package is built on top of the common ones.
      cp -R "$here/cache" "$TMPDIR/cache" &&
          GOCACHE=$TMPDIR/cache "$go" build -p 1 -ldflags=-s -o out/program "$@"
  command: /bin/sh prepare.sh {tool}
  set: {compile: "{driver} /bin/sh {prepared}/build.sh {tool} {siblings}"}
output: out
run: "{program}/program"
env: [GOMAXPROCS=1, "GOMEMLIMIT={heap_mib}MiB"]
threads: 16
crash_reports: ["goroutine 1 ["]
trace:
  places: ['^\s(.*\.go):([0-9]+)']
  causes: ['^(panic|fatal error): (runtime error: )?(.*)']
  libraries: [/usr/, /go/src/]
memory:
  floor: 1536KiB
  outside_heap: 16MiB
  exhausted:
    - {line: "fatal error:", containing: out of memory, exit: 2}
function:
  encoded: true
  # One that neither takes nor returns anything is a part of a whole program.
  defines: ["func {function}(_", "func {function}[", "func {function}() _", "func {function}() [",
            "func {function}() *", "func {function}() ("]
  entry: [func main(]
  reads: [Stdin, Scan(, Scanf(, Scanln(, NewFile(, Open(, OpenFile(, ReadFile(, os.Args, syscall.]
  ignore: ["="] # so that `_ = read(os.Stdin)` is not taken for an unused variable
  source_has:
    own_package: [package _]
    own_list_node: [type ListNode, ListNode struct]
    own_tree_node: [type TreeNode, TreeNode struct]
  types: {int: int, long: int64, double: float64, bool: bool, char: byte, string: string,
          ListNode: "*ListNode", TreeNode: "*TreeNode"}
  prepend: drivers/go-package.tmpl
  files: {judge-driver.txt: drivers/go.tmpl, judge-build.sh: drivers/go-build.sh}
  set:
    driver: /bin/sh judge-build.sh {main}
    run: [/bin/sh, -c, 'exec "$0" 3>&1 >/dev/null', "{program}/program"]
  declaration: "func {{function}}({{#parameters}}{{^first}}, {{/first}}{{name}} \
    {{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{type}}{{/parameters}})\
    {{^void}} {{#result}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{type}}{{/result}}{{/void}}"
  starter: |
    {{#uses_ListNode}}// type ListNode struct { Val int; Next *ListNode }
    {{/uses_ListNode}}{{#uses_TreeNode}}// type TreeNode struct { Val int; Left, Right *TreeNode }
    {{/uses_TreeNode}}{{declaration}} {
        {{^void}}return {{#result}}{{^scalar}}nil{{/scalar}}{{#scalar}}{{#node}}nil{{/node}}{{#string}}""{{/string}}{{#bool}}false{{/bool}}{{^node}}{{^string}}{{^bool}}0{{/bool}}{{/string}}{{/node}}{{/scalar}}{{/result}}{{/void}}
    }
habits:
  - verdicts: [WA, RE, TLE]
    source: [os.Open(_), ReadFile(_)]
    unless: [os.Stdin]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  package main
  import "fmt"
  func main() { var a, b int64; fmt.Scan(&a, &b); fmt.Println(a + b) }
