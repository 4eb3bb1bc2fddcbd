name: JavaScript
order: 70
aliases: [js, node, nodejs, node.js]
extensions: [.js, .cjs, .mjs]
shebangs: [node, nodejs]
mains: [main, index]
tool_folders: [node_modules]
uses:
  extensions: [.js, .cjs, .mjs, .json]
  strings: ["./{stem}", "./{stem}.js"]
  includes: [require(, from, import, import(]
  folder_files: [index.js]
project:
  declarations: [function, async function, class, import, export]
  linked: true
  loads_by_name: [__dirname, import.meta.url, import.meta.dirname]
  unit_tests: ["describe(_,", "it(_,", "test(_,"]
  manifests: [package.json]
  output_folders: [dist, coverage]
highlight: text/javascript
signs:
  patterns: [require(, console.log(, "function _(", "const _ =", "const [", "let _ =", "var _ =",
             ") =>", "===", constructor(, process.stdin, readFileSync(, "for (let", "for (const",
             module.exports]
toolchain:
  commands: [node, nodejs]
  install: "To get it: apt install nodejs"
  locate: "{tool} -p process.execPath"
  selectors: [$NODENV_VERSION, $HOME/.nodenv/version, $HOME/.tool-versions]
  expose: ["lib/*.so*"]
syntax: {comments: [//], block_comment: ["/*", "*/"], long_quotes: ["`"]}
words:
  keywords: >
    return break continue do switch case default new try catch finally throw of typeof instanceof
    extends null undefined true
  ignored: var let const static async await export
  imports: import
  definitions: function class
  called: constructor toString
  line_ends_statement: true
file: submission.cjs
set:
  node: >
    {tool} --max-old-space-size={heap_mib} --max-semi-space-size=8 --stack-size={stack_kib}
    --v8-pool-size=1 --single-threaded-gc
  # Several files keep their names, so a package.json has to say that they are modules.
  check_as_module:
    [/bin/sh, -c, 'echo ''{"type": "module"}'' >package.json && exec "$0" --check "$1"', "{tool}",
     "./{main}"]
compile: "{tool} --check ./{main}"
run: "{node} {program}/{main}"
# Node stops if it may not read its OpenSSL settings, which under Landlock are hidden but not absent.
compile_env: [OPENSSL_CONF=/dev/null]
env: [OPENSSL_CONF=/dev/null]
fallbacks:
  - when: [Cannot use import statement, "Unexpected token 'export'", await is only valid,
           Cannot use 'import.meta']
    set: {file: submission.mjs, compile: "{check_as_module}"}
    supersedes: true
  - # An `await` at the top level may draw any message.
    set: {file: submission.mjs, compile: "{check_as_module}"}
threads: 16
time: {factor: 3, extra: 2s}
crash_reports: [Node.js v]
trace:
  places: ['^ +at (.*):([0-9]+):[0-9]+[) {]*$']
  causes: ['^([A-Za-z]*Error\b.*)']
  libraries: ["node:"]
memory:
  floor: 38MiB
  factor: 2
  extra: 32MiB
  outside_heap: 72MiB
  exhausted:
    - {line: "FATAL ERROR:", containing: out of memory, signal: 6}
    - {line: "RangeError: Array buffer allocation failed", exit: 1}
function:
  encoded: true
  defines: ["{function}(", "{function} ="]
  entry: [console, stdout, writeSync, writeFileSync]
  reads: [stdin, readFileSync(, readSync(, readFile(, createInterface(]
  source_has:
    in_class: [class Solution]
    names_queue: [Queue, Deque, PriorityQueue, MinPriorityQueue, MaxPriorityQueue]
    asks_for_queue: [typeof Queue, typeof Deque, typeof PriorityQueue, typeof MinPriorityQueue,
                     typeof MaxPriorityQueue, globalThis.Queue, globalThis.Deque,
                     globalThis.PriorityQueue, globalThis.MinPriorityQueue,
                     globalThis.MaxPriorityQueue, global.Queue, global.Deque, global.PriorityQueue,
                     global.MinPriorityQueue, global.MaxPriorityQueue]
    own_list_node: [class ListNode, function ListNode, ListNode =, "ListNode }", "{ ListNode,"]
    own_tree_node: [class TreeNode, function TreeNode, TreeNode =, "TreeNode }", "{ TreeNode,"]
  append: drivers/javascript.tmpl
  files: {judge-queues.cjs: drivers/javascript-queues.tmpl}
  set:
    run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{node}",
          -r, "{program}/judge-queues.cjs", "{program}/{main}"]
  declaration: "function {{function}}({{#parameters}}{{^first}}, {{/first}}{{name}}{{/parameters}})"
  starter: |
    {{#uses_ListNode}}// class ListNode { constructor(val = 0, next = null) }
    {{/uses_ListNode}}{{#uses_TreeNode}}// class TreeNode { constructor(val = 0, left = null, right = null) }
    {{/uses_TreeNode}}{{declaration}} {
        {{^void}}return null;{{/void}}
    }
habits:
  - verdicts: RE
    messages: ["Cannot find module '$name'", "Cannot find package '$name'"]
    say: >-
      the module $name is neither in the submission nor part of Node.js; `node_modules` is not used
  - verdicts: RE
    messages: ["no such file or directory, open '$name'"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: RE
    messages: [prompt is not defined, alert is not defined, document is not defined]
    say: "`prompt`, `alert` and `document` exist only in a browser; it must read $input"
hello: |
  const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
  console.log(a + b);
