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
  files: {judge-jvm.sh: build/jvm.sh}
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
  flags: -jvm-target 1.8 -nowarn
  # These are Java's options, for the same reasons.
  jvm: >
    {runtime_bin}/java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -Xmx{heap_mib}m -Xms{heap_mib}m -XX:NewRatio=7 -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {program}
compile: "{compiler} program {main} {flags} {sources}"
compile_env: [LC_ALL=C.UTF-8]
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
  reads: [readLine(, readln(, readlnOrNull(, "::readLine", "::readln", System.`in`, '"/dev/stdin"']
habits:
  - verdicts: RE
    messages: ["FileNotFoundException: $name (No such file", "NoSuchFileException: $name"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: CE
    messages: ["unresolved reference: readln"]
    say: "`readln()` needs Kotlin 1.6, and this compiler is older: write `readLine()!!`"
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
