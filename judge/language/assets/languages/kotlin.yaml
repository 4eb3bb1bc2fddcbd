name: Kotlin
order: 110
aliases: [kt, kotlinc]
extensions: [.kt]
mains: [Main]
uses:
  extensions: [.kt]
  patterns: ["{stem}(", "{stem}.", "{stem}<", ": {stem}", "{stem}::", ".{stem}"]
  unless: ["class {stem}", "interface {stem}", "object {stem}"]
project:
  entry: [fun main(]
  unit_tests: [import org.junit, import kotlin.test, import io.kotest]
  linked: true
  output_folders: [target, build, out, bin]
highlight: text/x-kotlin
signs:
  needs: ["fun _("]
  patterns: ["fun _(", fun main(, "val _ =", "val (", "var _ =", readLine(), readln(), println(,
             .toInt(), .toLong(), ": Int", ": Long", ": String", IntArray, "Array<", "!!", "in _..",
             until, import java., import kotlin., "class Solution {"]
toolchain:
  commands: [kotlinc]
  install: "To get it: apt install kotlin"
  runs_on: java
  # Whatever starts the compiler, the JVM that it starts can say where the compiler's files are.
  locate:
    [/bin/sh, -c, '"$0" -J-XshowSettings:properties -J--dry-run 2>&1 |
                   sed -n "s|.* java.class.path = \(.*\)/lib/kotlin-preloader.jar|\1|p"', "{tool}"]
  locate_append: bin/kotlinc
  selectors: [$CONDA_PREFIX, $HOME/.tool-versions]
  version: "{compiler} version"
  expose: [lib, build.txt]
  files: {judge-jvm.sh: build/jvm.sh, judge-readln.kt: build/readln.kt}
syntax:
  comments: [//]
  nested_comments: ["/*", "*/"]
  raw_quotes: ['"""', '"""']
words:
  keywords: return break continue do when try catch finally throw is as until downTo super null true
  ignored: >
    val var const lateinit Unit Boolean Byte Char Short Int Long Float Double String public private
    protected internal open override inline data
  imports: import package
  boilerplate: >
    BufferedReader InputStreamReader StringTokenizer hasMoreTokens nextToken PrintWriter
    BufferedWriter OutputStreamWriter bufferedReader bufferedWriter
  definitions: fun class interface object
  called: main run invoke compare compareTo equals hashCode toString
  line_ends_statement: true
set:
  compiler: /bin/sh judge-jvm.sh kotlin {runtime_bin} {root}
  archive: ""
  class: ""
  readln: ""
  task: program {main}
  flags: -jvm-target 1.8 -nowarn
  # These are Java's options, for the same reasons.
  jvm: >
    {runtime_bin}/java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -Xmx{heap_mib}m -Xms{heap_mib}m -XX:NewRatio=7 -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {program}
compile: "{compiler} {task} {flags} {compile_args} {sources} {readln}"
compile_env: [LC_ALL=C.UTF-8, "JUDGE_ARCHIVE={archive}", "JUDGE_CLASS={class}"]
prepare:
  # A class-data archive of the compiler, which saves about a third of each compile.
  lazy: true
  command: "{compiler} archive {flags} Sample.kt"
  set: {archive: "{prepared}/compiler.jsa"}
  files:
    Sample.kt: |
      import java.util.*

      data class Edge(val to: Int, val cost: Long)

      fun main() {
          val (n, m) = readLine()!!.split(" ").map { it.toInt() }
          val queue = PriorityQueue<Edge>(compareBy { it.cost })
          val costs = LongArray(n) { if (it > 0) -1 else 0 }
          for (i in 0 until m) queue.add(Edge(i, costs[i]))
          while (queue.isNotEmpty()) when (val edge = queue.poll()) {
              null -> return
              else -> println("${edge.to} ${edge.cost + 1}")
          }
      }
fallbacks:
  - when: ["unresolved reference: readln"]
    set: {readln: -Xallow-kotlin-package judge-readln.kt}
    supersedes: true
output: out
run: "{jvm} @{program}/arguments"
env: [LC_ALL=C.UTF-8]
threads: 24
time: {factor: 2, extra: 1s}
crash_reports: ["Exception in thread "]
trace:
  places: ['^\sat [^(]*\((.*):([0-9]+)\)']
  causes: ['^(Exception in thread "[^"]*"|Caused by:) ((java\.[a-z]+|kotlin|scala)\.)?(.*)']
  libraries: [at java., at jdk., at kotlin., at scala.]
memory:
  floor: 36MiB
  factor: 2
  extra: 16MiB
  outside_heap: 56MiB
  exhausted:
    - {line: Terminating due to java.lang.OutOfMemoryError, exit: 3}
    - {line: Exception in thread, containing: "OutOfMemoryError: Cannot reserve", exit: 1}
function:
  # The driver is Java's, which finds its way by reflection. So `types` are Java's too.
  encoded: true
  defines: ["fun {function}("]
  entry: [fun main(]
  reads: [readLine(, readln(, readlnOrNull(, "::readLine", "::readln", System.`in`, '"/dev/stdin"']
  source_has:
    own_list_node: [class ListNode]
    own_tree_node: [class TreeNode]
    kotlin_deque: [removeFirstOrNull(, removeLastOrNull(] # Java's ArrayDeque has neither
  types: {int: int, long: long, double: double, bool: boolean, char: char, string: String,
          ListNode: ListNode, TreeNode: TreeNode}
  prepend: drivers/kotlin-imports.tmpl
  prepend_after: package
  append: drivers/kotlin-classes.tmpl
  files: {JudgeDriver.java: drivers/java.tmpl}
  set:
    task: function {function}
    run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{jvm}", --add-opens,
          java.base/java.io=ALL-UNNAMED, "@{program}/arguments"]
  declaration: "fun {{function}}({{#parameters}}{{^first}}, {{/first}}{{name}}: \
    {{#matrix}}Array<{{/matrix}}{{^scalar}}{{#string}}Array<{{/string}}{{#node}}Array<{{/node}}{{/scalar}}\
    {{#int}}Int{{/int}}{{#long}}Long{{/long}}{{#double}}Double{{/double}}{{#bool}}Boolean{{/bool}}\
    {{#char}}Char{{/char}}{{#string}}String{{/string}}{{#node}}{{type}}?{{/node}}\
    {{^scalar}}{{#string}}>{{/string}}{{#node}}>{{/node}}{{^string}}{{^node}}Array{{/node}}{{/string}}{{/scalar}}\
    {{#matrix}}>{{/matrix}}{{/parameters}}){{^void}}: {{#result}}\
    {{#matrix}}Array<{{/matrix}}{{^scalar}}{{#string}}Array<{{/string}}{{#node}}Array<{{/node}}{{/scalar}}\
    {{#int}}Int{{/int}}{{#long}}Long{{/long}}{{#double}}Double{{/double}}{{#bool}}Boolean{{/bool}}\
    {{#char}}Char{{/char}}{{#string}}String{{/string}}{{#node}}{{type}}?{{/node}}\
    {{^scalar}}{{#string}}>{{/string}}{{#node}}>{{/node}}{{^string}}{{^node}}Array{{/node}}{{/string}}{{/scalar}}\
    {{#matrix}}>{{/matrix}}{{/result}}{{/void}}"
  starter: |
    {{#uses_ListNode}}// class ListNode(var `val`: Int) { var next: ListNode? }
    {{/uses_ListNode}}{{#uses_TreeNode}}// class TreeNode(var `val`: Int) { var left: TreeNode?; var right: TreeNode? }
    {{/uses_TreeNode}}class Solution {
        {{declaration}} {
            TODO()
        }
    }
habits:
  - verdicts: RE
    messages: ["FileNotFoundException: $name (No such file", "NoSuchFileException: $name"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: CE
    messages: ["reference: sumOf", "reference: maxOrNull", "reference: minOrNull",
               "reference: digitToInt", "reference: lowercase", "reference: uppercase",
               "reference: appendLine", "reference: ArrayDeque"]
    say: it uses a part of Kotlin's library from 1.4 or 1.5, which an older compiler lacks
  - verdicts: WA
    source: [BufferedWriter(, PrintWriter(, bufferedWriter(]
    unless: [flush(, close(, .use]
    messages: [but the output is empty]
    say: a writer keeps its text in a buffer until you call its `close()` or `flush()`
hello: |
  fun main() {
      val (a, b) = readLine()!!.trim().split(" ").map { it.toLong() }
      println(a + b)
  }
