like: javascript
name: TypeScript
order: 130
aliases: [ts, tsc]
extensions: [.ts]
lookalikes: ['^\s*<[?!]'] # Qt's translations
uses:
  extensions: [.ts]
  folder_files: [index.ts]
project:
  declarations: [function, async function, class, abstract class, interface, type, enum, declare,
                 import, export]
highlight: text/typescript
signs:
  needs: [": number", ": string", ": bigint", ": boolean", ": any", "): void", "<number>"]
  patterns: [require(, console.log(, "function _(", "const _ =", "const [", "let _ =", "var _ =",
             ") =>", "===", constructor(, process.stdin, readFileSync(, "for (let", "for (const",
             ": number", ": string", ": bigint", ": boolean", ": any", "): void", "<number>"]
toolchain:
  commands: [tsc]
  install: "To get it: apt install node-typescript"
  runs_on: javascript
  locate: null
  version: "{runtime_tool} {tool} --version"
  # From version 7 the compiler is a native program, in a package of its own.
  expose: [bin, lib, package.json, node_modules, ../@typescript]
  files: {judge-tsc.sh: build/typescript.sh, judge-node.d.ts: build/node.d.ts}
words:
  ignored: >
    var let const static async await export number string boolean bigint void any unknown readonly
    public private protected
  definitions: function class interface enum
file: submission.ts
set:
  package_type: commonjs
  types: checked
  node: >
    {runtime_tool} --max-old-space-size={heap_mib} --max-semi-space-size=8 --stack-size={stack_kib}
    --v8-pool-size=1 --single-threaded-gc --enable-source-maps
compile: "/bin/sh judge-tsc.sh {runtime_tool} {tool} {package_type} {types} {main} {compile_args}"
output: out
run: "{node} {program}"
fallbacks:
  - when: [TS1378, TS1432, TS1343] # `await` at the top level; `import.meta`
    set: {package_type: module}
    supersedes: true
  - # The source may use a part of Node.js, or of the language, whose types the compiler lacks.
    when: [has no exported member, 'type ''typeof import("fs")', 'type ''typeof import("node:',
           'type ''typeof import("readline")', Cannot use namespace, "@types/node",
           change your target library, "'toSorted'", "'toReversed'", "'findLast"]
    set: {types: unchecked}
    note: without checking its types
function:
  # JavaScript's driver is put after what the compiler makes of the main file.
  defines: ["{function}(", "{function} =", "{function}:", "{function}<"]
  source_has: {asks_for_queue: null} # `typeof Queue` is mostly a type here
  types: {int: number, long: number, double: number, bool: boolean, char: string, string: string,
          ListNode: ListNode, TreeNode: TreeNode}
  append: null
  files:
    judge-driver.js: drivers/javascript.tmpl
    judge-classes.d.ts: drivers/typescript-classes.tmpl
  set:
    run: [/bin/sh, -c, 'exec "$@" 3>&1 >/dev/null', sh, "{node}",
          -r, "{program}/judge-queues.cjs", "{program}"]
  declaration: "function {{function}}({{#parameters}}{{^first}}, {{/first}}{{name}}: \
    {{#node}}{{#vector}}Array<{{/vector}}{{type}} | null{{#vector}}>{{/vector}}{{/node}}\
    {{^node}}{{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{/node}}{{/parameters}}): {{#result}}\
    {{#node}}{{#vector}}Array<{{/vector}}{{type}} | null{{#vector}}>{{/vector}}{{/node}}\
    {{^node}}{{type}}{{^scalar}}[]{{/scalar}}{{#matrix}}[]{{/matrix}}{{/node}}{{/result}}"
hello: |
  const words: string[] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
  console.log(Number(words[0]) + Number(words[1]));
