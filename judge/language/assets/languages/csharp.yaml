name: C#
order: 100
aliases: ["c#", cs, mono, mcs]
extensions: [.cs]
mains: [Program, Main]
uses:
  extensions: [.cs]
  patterns: ["new {stem}", "{stem}.", "{stem}<", "{stem}[", ": {stem}", "{stem} _"]
  unless: ["class {stem}", "interface {stem}", "struct {stem}", "enum {stem}", "record {stem}"]
project:
  entry: [void Main(, int Main(, Task Main(, "> Main("]
  linked: true
  unit_tests: [using NUnit, using Xunit, using Microsoft.VisualStudio.TestTools]
  never_built: [AssemblyInfo.cs]
  output_folders: [bin, obj]
highlight: text/x-csharp
signs:
  needs: [using System, Console., void Main(, "IList<", "public class Solution {"]
  patterns: [using System, Console., Console.Write, Console.WriteLine(, Console.ReadLine(,
             void Main(, static void, "string[]", "string _", "bool _", "int[]", "long[]",
             "new int[", .Parse(, .Length, .Count, "foreach (", "IList<", "Dictionary<", "var _ =",
             "for (int", "int _(", "long _(", "double _(", "public _ _(", public class]
toolchain:
  commands: [mcs]
  install: "To get it: apt install mono-mcs"
  expose: ["bin/mono*", lib/mono, "lib/*.so*", etc/mono]
syntax:
  comments: [//]
  block_comment: ["/*", "*/"]
  raw_quotes: [['"""', '"""'], ['@"', '"']]
words:
  keywords: >
    return break continue do foreach switch case default goto new try catch finally throw is as
    yield base null true
  ignored: >
    void bool byte char short int long uint ulong float double decimal string var public private
    protected internal static readonly const sealed abstract override virtual ref out
  imports: using
  boilerplate: StreamReader StreamWriter BufferedStream OpenStandardInput OpenStandardOutput
  definitions: class struct interface enum namespace record
  called: Main Compare CompareTo Equals GetHashCode ToString
set:
  driver: ""
  flags: -optimize+ -unsafe -warn:0 -define:ONLINE_JUDGE -r:System.Numerics
  # With --debug a stack trace has line numbers. The machine code stays the same.
  runtime_command: "{bin}/mono --debug {program}/program.exe"
compile: "{tool} {flags} -codepage:utf8 -debug -out:out/program.exe {sources} {driver}"
compile_env: [MONO_DISABLE_SHARED_AREA=1]
output: out
run: "{runtime_command}"
# The collector is not concurrent, so it adds no CPU time on other threads.
env: ["MONO_GC_PARAMS=major=marksweep,max-heap-size={heap_mib}m", MONO_DISABLE_SHARED_AREA=1,
      MONO_DEBUG=no-gdb-backtrace]
threads: 16
time: {factor: 2, extra: 1s}
crash_reports: ["Unhandled Exception:"]
trace:
  places: ['^ +at .* in (.*):([0-9]+) *$']
  causes: ['^System\.([A-Za-z.]*Exception\b.*)', '^([A-Za-z_.+]*Exception: .*)']
memory:
  floor: 16MiB
  factor: 2
  extra: 16MiB
  outside_heap: 20MiB
  exhausted:
    - {line: "[ERROR] FATAL UNHANDLED EXCEPTION:", containing: OutOfMemoryException, exit: 1}
function:
  reads: [Console.ReadLine, Console.Read(, Console.In, OpenStandardInput, ReadLine(]
habits:
  - verdicts: RE
    messages: ["FileNotFoundException: Could not find file"]
    say: it opens a file that is not there; it must read $input
hello: |
  class Program {
      static void Main() {
          var words = System.Console.ReadLine().Split(' ');
          System.Console.WriteLine(long.Parse(words[0]) + long.Parse(words[1]));
      }
  }
