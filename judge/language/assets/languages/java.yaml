name: Java
order: 60
aliases: [openjdk, jdk]
extensions: [.java]
mains: [Main]
by_products: [.class]
uses:
  extensions: [.java]
  patterns: ["new {stem}", "{stem}.", "{stem}<", "{stem}[", "extends {stem}", "implements {stem}",
             "{stem} _", "{stem}::", ".{stem};"]
  unless: ["class {stem}", "interface {stem}", "enum {stem}", "record {stem}"]
project:
  entry: [void main(]
  linked: true
  unit_tests: [import org.junit, import static org.junit, import junit, import org.testng]
  never_built: [module-info.java, package-info.java, gradlew, mvnw]
  output_folders: [target, build, out, bin]
highlight: text/x-java
signs:
  needs: ["{"]
  patterns: [import java., public class, public static, static void, System.out, System.in,
             "String[]", "int[]", "long[]", "new int[", "public _ _(", "String _", "boolean _",
             "throws _", Integer., "for (int", "int _(", "long _(", "double _(", "class Solution {"]
toolchain:
  commands: [javac]
  install: "To get it: apt install default-jdk-headless"
  locate: "{tool} -J-XshowSettings:properties -version"
  locate_after: "java.home = "
  locate_append: bin/javac
  selectors: [$JAVA_HOME, $JENV_VERSION, $HOME/.jenv/version, $HOME/.tool-versions]
  version: "{tool} {javac_jvm} -version"
  expose: [bin, lib, conf, release, "/etc/java*", /etc/crypto-policies]
syntax:
  comments: [//]
  block_comment: ["/*", "*/"]
  long_quotes: ['"""']
  classes: [class, interface, enum, record]
  main_method: [void main(]
  implicit_class: CompactMain
words:
  keywords: >
    return break continue do switch case default new try catch finally throw instanceof extends
    implements super null true
  ignored: >
    void boolean byte char short int long float double var Boolean Character Integer Long Double
    String public private protected static final abstract throws
  imports: import package
  boilerplate: >
    BufferedReader InputStreamReader StringTokenizer hasMoreTokens hasMoreElements nextToken
    printStackTrace PrintWriter BufferedWriter DataInputStream InputStream OutputStream
    InputMismatchException
  definitions: class interface enum
  called: main run call compare compareTo equals hashCode toString
file: "{public_class}.java"
set:
  driver: ""
  javac_start: ""
  jvm_start: ""
  archive: runtime.jsa
  javac_jvm: >
    -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g -J-Xms64m
  # The serial collector adds no CPU time on other threads. A small young generation leaves most
  # of the heap for one large array, and little garbage in memory. Exiting on an OutOfMemoryError
  # reports one in any thread.
  jvm: >
    {bin}/java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Xmx{heap_mib}m
    -Xms{heap_mib}m -XX:NewRatio=7 -Xss{stack_kib}k -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    {jvm_start} -cp {program}
compile: >
  {tool} {javac_jvm} {javac_start} -encoding UTF-8 -proc:none -Xmaxerrs 20 {compile_args} -d out
  {sources} {driver}
compile_env: [LC_ALL=C.UTF-8]
output: out
run: "{jvm} {class}"
env: [LC_ALL=C.UTF-8]
prepare:
  # Class-data archives: the JDK's own classes, parsed and verified, which the JVM maps at its start.
  # They are not lazy, because identity hash codes, and so the order of some sets, differ with them.
  command: /bin/sh prepare.sh {tool} {bin}/java {root}/lib/classlist
  set:
    javac_start: >
      -J-XX:SharedArchiveFile={prepared}/general.jsa -J-Xshare:auto -J-Xlog:disable
      -J-XX:+IgnoreUnrecognizedVMOptions -J-XX:+UnlockDiagnosticVMOptions
      -J-XX:ArchiveRelocationMode=0
  run:
    # The archive is mapped where it was made, so that its pages need no rewriting. Methods that
    # only the start calls often are left to the interpreter; hot ones reach both compilers.
    jvm_start: >
      -XX:SharedArchiveFile={prepared}/{archive} -Xshare:auto -XX:+IgnoreUnrecognizedVMOptions
      -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:Tier3InvocationThreshold=2000
      -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
  files:
    prepare.sh: |
      set -e
      javac=$1 java=$2 usual=$3 here=$PWD
      mv Sample.java "$TMPDIR" && mkdir "$TMPDIR/empty" && cd "$TMPDIR"
      quick="-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m"
      "$javac" $(printf -- '-J%s ' $quick) -J-XX:DumpLoadedClassList=compiler.list \
          -encoding UTF-8 -proc:none -d . Sample.java
      echo 1 2 3.5 word | "$java" $quick -XX:DumpLoadedClassList=sample.list -cp . Sample
      [ -f "$usual" ] || usual=/dev/null
      cd empty

      # Before JDK 24 only G1 can archive objects. An archive that the JVM refuses is worse than
      # none, as it does not go back to its own, so each is tried.
      dump() {
          archive=$here/$1 option=$2
          shift 2
          sed '/Sample/d; s/ id: .*//' "$@" >../classes.list
          "$java" -Xshare:dump -XX:+UseG1GC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -Xmx256m \
              -XX:+IgnoreUnrecognizedVMOptions $option -XX:SharedClassListFile=../classes.list \
              -Djava.class.path= "-XX:SharedArchiveFile=$archive" >/dev/null
          "$java" $quick -Xshare:on "-XX:SharedArchiveFile=$archive" -cp .. -version
      }
      # JDK 11 takes an archive with the compiler's classes only where there is no class path.
      dump general.jsa "" ../sample.list "$usual" ../compiler.list ||
          dump general.jsa "" ../sample.list "$usual"
      dump runtime.jsa -XX:+AOTClassLinking ../sample.list "$usual"
    Sample.java: |
      import java.io.*;
      import java.math.*;
      import java.util.*;
      import java.util.stream.*;

      // Uses what submissions commonly do. The classes that it and its compile load are archived.
      public class Sample {
          enum Side { LEFT, RIGHT }

          static <T extends Comparable<T>> String drain(Queue<T> queue, Side side) {
              StringBuilder text = new StringBuilder();
              while (!queue.isEmpty()) {
                  switch (side) {
                  case LEFT: text.insert(0, queue.poll()); break;
                  default: text.append(queue.poll()).append(' ');
                  }
              }
              return text.toString();
          }

          static void read() throws IOException {
              Scanner in = new Scanner(System.in);
              int a = in.nextInt();
              long b = in.hasNextLong() ? in.nextLong() : 0;
              double c = in.nextDouble();
              String word = in.next() + in.nextLine();
              System.out.println(a + " " + b);
              System.out.println("#" + a + " " + a);
              System.out.println(c + word + 'c');
              System.out.printf("%d %5s %.3f%n", b, word, c);
              BufferedReader lines = new BufferedReader(new StringReader("1 2\n3 4\n5"));
              Integer.parseInt(new StringTokenizer(lines.readLine()).nextToken());
              Arrays.stream(lines.readLine().split("\\s+")).mapToInt(Integer::parseInt).toArray();
              new StreamTokenizer(lines).nextToken();
          }

          public static void main(String[] args) throws IOException {
              read();
              int[][] pairs = {{3, 1}, {1, 2}, {2, 2}};
              Arrays.sort(pairs, (p, q) -> p[0] - q[0]);
              Arrays.sort(pairs, Comparator.<int[]>comparingInt(p -> p[1]).thenComparing(p -> p[0]));
              Arrays.sort(pairs[0]);
              List<Integer> list = IntStream.range(0, 9).boxed().collect(Collectors.toList());
              list.sort(Collections.reverseOrder());
              Map<Integer, Long> counts = new TreeMap<>();
              for (int item : new TreeSet<>(list)) counts.merge(item % 3, 1L, Long::sum);
              new Stack<Long>().addAll(new LinkedHashMap<>(counts).values());
              try (PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out))) {
                  out.println(drain(new PriorityQueue<>(list), Side.LEFT));
                  out.println(drain(new LinkedList<>(new ArrayDeque<>(list)), Side.RIGHT));
                  out.println(list.stream().filter(n -> n > 1).map(String::valueOf).sorted()
                                  .collect(Collectors.joining(" ")));
                  out.println(new BigDecimal(BigInteger.TEN.pow(30)).setScale(2) + "" + counts);
                  out.println(new BitSet().get(new Random().nextInt(9)));
              }
          }
      }
threads: 24
time: {factor: 2, extra: 1s}
crash_reports: ["Exception in thread "]
trace:
  places: ['^\sat [^(]*\((.*):([0-9]+)\)']
  causes: ['^(Exception in thread "[^"]*"|Caused by:) (java\.[a-z]+\.)?(.*)']
  libraries: [at java., at jdk.]
memory:
  floor: 36MiB
  factor: 2
  extra: 16MiB
  outside_heap: 56MiB
  exhausted:
    - {line: Terminating due to java.lang.OutOfMemoryError, exit: 3}
    - {line: Exception in thread, containing: "OutOfMemoryError: Cannot reserve", exit: 1}
function:
  encoded: true
  defines: ["{function}("]
  entry: [void main(]
  reads: [System.in, IO.readln(, FileDescriptor.in, '"/dev/stdin"']
  source_has:
    own_list_node: [class ListNode, record ListNode, interface ListNode, enum ListNode]
    own_tree_node: [class TreeNode, record TreeNode, interface TreeNode, enum TreeNode]
    # With these, the implied imports could make a name such as List or Queue ambiguous.
    other_packages: [package _, import module, java.awt.*, java.sql.*, java.util.logging.*,
                     javax._.*, javax._._.*, org.w3c.dom.events.*]
    names_pair: [Pair<, new Pair(]
    own_pair: [class Pair, record Pair, interface Pair, enum Pair]
  types: {int: int, long: long, double: double, bool: boolean, char: char, string: String,
          ListNode: ListNode, TreeNode: TreeNode}
  prepend: drivers/java-imports.tmpl
  files: {JudgeDriver.java: drivers/java.tmpl, JudgeClasses.java: drivers/java-classes.tmpl}
  set:
    driver: JudgeDriver.java JudgeClasses.java
    archive: general.jsa # the JVM refuses linked classes together with --add-opens
    run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{jvm}", --add-opens,
          java.base/java.io=ALL-UNNAMED, JudgeDriver]
  declaration: "public {{#result}}{{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{/result}} \
    {{function}}({{#parameters}}{{^first}}, {{/first}}\
    {{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}} {{name}}{{/parameters}})"
  starter: |
    {{#uses_ListNode}}// class ListNode { int val; ListNode next; ListNode(int val); }
    {{/uses_ListNode}}{{#uses_TreeNode}}// class TreeNode { int val; TreeNode left, right; TreeNode(int val); }
    {{/uses_TreeNode}}class Solution {
        {{declaration}} {
            {{^void}}return {{#result}}{{^scalar}}null{{/scalar}}{{#scalar}}{{#node}}null{{/node}}{{#string}}""{{/string}}{{#bool}}false{{/bool}}{{^node}}{{^string}}{{^bool}}0{{/bool}}{{/string}}{{/node}}{{/scalar}}{{/result}};{{/void}}
        }
    }
habits:
  - verdicts: CE
    source: [void main(), IO.println(, IO.print(, IO.readln(]
    messages: ["class, interface, enum, or record expected", "class, interface, or enum expected",
               preview feature, preview API, variable IO]
    say: >-
      before JDK 25 there is no class `IO`, and `main` must be in a class, as
      `public static void main(String[] args)`
  - verdicts: RE
    messages: [Main method not found in class, Main method is not static]
    say: before JDK 25, `main` must be `public static void main(String[] args)`
  - verdicts: RE
    messages: ["FileNotFoundException: $name (No such file", "NoSuchFileException: $name"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: RE
    messages: [java.util.Scanner.throwFor, "NoSuchElementException: No line found"]
    source: [new Scanner(System.in), new java.util.Scanner(System.in)]
    say: >-
      a `Scanner` did not find what it was asked for: make only one for `System.in`, and read
      just what the input has
  - verdicts: RE
    messages: [HeadlessException, libawt_xawt]
    say: there is no screen for a window or a dialog such as `JOptionPane`; it must read $input
  - verdicts: RE
    messages: ['Cannot run program "cmd', 'Cannot run program "cls', 'Cannot run program "pause']
    say: "`cmd`, `cls` and `pause` are commands of Windows: leave them out"
  - verdicts: WA
    source: [new BufferedWriter(, new PrintWriter(, new FileWriter(]
    unless: [flush(, close(, try (]
    messages: [but the output is empty]
    say: a writer keeps its text in a buffer until you call its `close()` or `flush()`
hello: |
  public class Main {
      public static void main(String[] args) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          System.out.println(in.nextLong() + in.nextLong());
      }
  }
