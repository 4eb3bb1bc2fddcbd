like: kotlin
name: Scala
order: 120
aliases: [scalac]
extensions: [.scala]
by_products: [.tasty]
uses:
  extensions: [.scala]
  patterns: ["new {stem}", "{stem}(", "{stem}.", "{stem}[", ": {stem}", "extends {stem}",
             "with {stem}", ".{stem}"]
  unless: ["class {stem}", "trait {stem}", "object {stem}"]
project:
  entry: [def main(, extends App, with App, "@main"]
  unit_tests: [import org.scalatest, import munit, extends munit., import org.junit]
  output_folders: [target, out]
highlight: text/x-scala
signs:
  needs: [object _ extends, "object _ {", "object _:", "@main def"]
  patterns: [object _, extends App, "@main def", "def _(", def main(, "Array[", "val _ =", "var _ =",
             "_ <-", println(, StdIn, import scala., .toInt, .toLong, ": Int", ": Unit"]
toolchain:
  commands: [scalac]
  install: "To get it: apt install scala"
  locate: "{tool} -J-XshowSettings:properties -J--dry-run"
  locate_after: "scala.home = "
  locate_append: bin/scalac
  expose: [lib, maven2]
  files: {judge-readln.kt: null}
syntax: {lifetimes: true}
words:
  keywords: >
    return do match case yield new try catch finally throw extends with to until then super null true
  ignored: >
    val var lazy Unit Boolean Byte Char Short Int Long Float Double String private protected final
    sealed abstract override implicit
  definitions: def class trait object enum
  called: main apply run compare compareTo equals hashCode toString
set:
  compiler: /bin/sh judge-jvm.sh scala {runtime_bin} {root}
  flags: -encoding UTF-8 -nowarn
fallbacks: []
prepare:
  command: "{compiler} archive {flags} Sample.scala"
  files:
    Sample.scala: |
      case class Edge(to: Int, cost: Long)

      object Sample {
        def main(args: Array[String]): Unit = {
          val numbers = scala.io.StdIn.readLine().split(" ").map(_.toInt)
          val edges = for (i <- numbers.indices if i > 0) yield Edge(i, numbers(i))
          edges.sortBy(_.cost).foreach { case Edge(to, cost) => println(s"$to $cost") }
        }
      }
memory: {floor: 40MiB, outside_heap: 60MiB}
function:
  reads: [StdIn, stdin, System.in, readLine(, readInt(, Console.in]
  prepend: null
  append: null
  files: null
  declaration: null
  starter: null
habits:
  - verdicts: RE
    messages: ["FileNotFoundException: $name (No such file", "NoSuchFileException: $name"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: CE
    source: ["@main"]
    messages: [expected class or object definition]
    say: >-
      `@main` needs Scala 3, and this compiler is older: put `def main(args: Array[String])` in an
      object
hello: |
  object Main {
    def main(args: Array[String]): Unit =
      println(scala.io.StdIn.readLine().trim.split(" ").map(_.toLong).sum)
  }
