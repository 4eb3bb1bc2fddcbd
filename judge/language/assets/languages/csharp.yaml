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
  # A sign that Java can have must be one of Java's too, or it would make C# of a Java program.
  needs: [using System, Console., void Main(, "IList<", "public class Solution {", "List<int>",
          "List<string>", "Queue<int>", "Stack<int>", "HashSet<int>", "PriorityQueue<int,",
          "Dictionary<", "public bool _(", "public string _(", "foreach (_ _ in", .Length,
          Math.Max(, Math.Min(, "[,]", "{ get;", partial class]
  patterns: [using System, Console., Console.Write, Console.WriteLine(, Console.ReadLine(,
             void Main(, static void, "string[]", "string _", "bool _", "bool[", "int[]", "long[]",
             "new int[", "[,]", .Parse(, .Length, .Count, "foreach (", "foreach (var", "IList<",
             "Dictionary<", "for (int", "int _(", "long _(", "double _(", "public _ _(", public class,
             "public class Solution {", partial class, "{ get;", Math.Max(, Math.Min(, Math.Abs(,
             Math.Pow(, Math.Sqrt(, .Add(, .Enqueue(, .Dequeue(), .Push(, .Pop(), .ToString(),
             .ToArray(), "<int>", "<int,", "<string>", "<char>", Array.Sort(, Array.Fill(,
             Array.Reverse(, Array.Copy(, .MaxValue, const int, const long, .Max(), .Min(), .Sum(),
             .MinValue, uint _, (uint), ulong _, (ulong), is null, is not null, "??"]
toolchain:
  commands: [dotnet, mono]
  install: "To get it: apt install mono-mcs, or install the .NET SDK"
  version: "{compiler} version"
  expose: [host/fxr, shared/Microsoft.NETCore.App, sdk, packs/Microsoft.NETCore.App.Ref,
           "../lib*.so*", # conda's .NET has its libraries there
           bin/mcs, "bin/mono*", lib/mono, "lib/*.so*", etc/mono]
  files: {judge-csharp.sh: build/csharp.sh}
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
  compiler: /bin/sh judge-csharp.sh {tool}
  flags: -optimize+ -unsafe -warn:0 -define:ONLINE_JUDGE
  usings: implicit
  driver: ""
  # Neither runtime is to open sockets or shared memory, or to collect garbage on other threads.
  settings: >
    DOTNET_EnableDiagnostics=0 DOTNET_EnableWriteXorExecute=0 DOTNET_gcServer=0
    DOTNET_gcConcurrent=0 DOTNET_PROCESSOR_COUNT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0 MONO_DISABLE_SHARED_AREA=1
    MONO_DEBUG=no-gdb-backtrace
compile: "{compiler} program {usings} {flags} {compile_args} {sources} {driver}"
compile_env: ["{settings}"]
fallbacks:
  - when: [CS0104] # a name is ambiguous
    set: {usings: explicit}
output: out
run: "{tool} {program}/program.exe"
# With --debug, Mono's stack traces have line numbers.
env: ["{settings}", "DOTNET_GCHeapHardLimit={heap_hex}", DOTNET_GCgen0size=800000,
      "MONO_GC_PARAMS=major=marksweep,max-heap-size={heap_mib}m", MONO_ENV_OPTIONS=--debug]
threads: 16
time: {factor: 2, extra: 1s}
crash_reports: ["Unhandled Exception:", Unhandled exception.]
trace:
  places: ['^ +at .* in (.*):([0-9]+) *$', '^ +at .* in (.*):line ([0-9]+)$']
  causes: ['^(Unhandled exception\. | ---> )?(System\.)?([A-Za-z_.+]*Exception: .*)']
memory:
  floor: 24MiB
  factor: 2
  extra: 16MiB
  outside_heap: 32MiB
  exhausted:
    - {line: "[ERROR] FATAL UNHANDLED EXCEPTION:", containing: OutOfMemoryException, exit: 1}
    - {line: Unhandled exception., containing: OutOfMemoryException, signal: 6}
    - {line: Out of memory., signal: 6}
function:
  encoded: true
  defines: ["{function}(", "_ {pascal_function}(", "] {pascal_function}(", "> {pascal_function}(",
            "? {pascal_function}("]
  entry: [void Main(, int Main(, Task Main(, "> Main(", Console.ReadLine, Console.In]
  reads: [Console.Read(, Console.In, OpenStandardInput, ReadLine(]
  source_has: {own_list_node: [class ListNode], own_tree_node: [class TreeNode]}
  types: {int: int, long: long, double: double, bool: bool, char: char, string: string,
          ListNode: ListNode, TreeNode: TreeNode}
  prepend: drivers/csharp-usings.tmpl
  files: {JudgeDriver.cs: drivers/csharp.tmpl}
  set:
    driver: -main:JudgeDriver.Driver JudgeDriver.cs
    run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{tool}", "{program}/program.exe"]
  declaration: "public {{#result}}{{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{/result}} \
    {{function}}({{#parameters}}{{^first}}, {{/first}}\
    {{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}} {{name}}{{/parameters}})"
  starter: |
    {{#uses_ListNode}}// public class ListNode { public int val; public ListNode next; }
    {{/uses_ListNode}}{{#uses_TreeNode}}// public class TreeNode { public int val; public TreeNode left, right; }
    {{/uses_TreeNode}}public class Solution {
        {{declaration}} {
            {{^void}}return default;{{/void}}
        }
    }
habits:
  - verdicts: CE
    # A local function, a statement outside a class, a namespace with no braces, and so on.
    messages: ["symbol `(', expecting `,', `;', or `='", ",0): error CS1525: Unexpected symbol `var'",
               ",0): error CS1525: Unexpected symbol `Console'", "expecting `.' or `{'",
               "symbol `record'", "symbol `switch'", "`PriorityQueue", CS1644]
    say: it seems to use C# that is too new for Mono, and that the judge builds only with the .NET SDK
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
