name: Rust
order: 80
aliases: [rs, rustc]
extensions: [.rs]
mains: [main]
uses:
  extensions: [.rs]
  patterns: ["mod {stem};"]
  includes: [include!(, include_str!(, include_bytes!(, "#[path ="]
  folder_files: [mod.rs]
project:
  entry: [fn main(]
  linked: true
  manifests: [Cargo.toml]
  output_folders: [target]
highlight: text/x-rustsrc
signs:
  needs: [fn _]
  patterns: ["fn _(", fn main(, let mut, "use std::", "std::io", "println!", "let _ =", "::new(",
             .unwrap(), "&mut", "vec!", usize, "::<", impl Solution, ": i32", "Vec<", "-> _"]
toolchain:
  commands: [rustc]
  install: "To get it: apt install rustc"
  locate: "{tool} --print sysroot"
  locate_append: bin/rustc
  selectors: [$RUSTUP_TOOLCHAIN, $RUSTUP_HOME/settings.toml, $HOME/.rustup/settings.toml,
              $HOME/.tool-versions]
  expose: [lib]
syntax: {comments: [//], nested_comments: ["/*", "*/"], lifetimes: true}
words:
  keywords: return break continue loop match impl as move Some None Ok Err true
  ignored: let mut const static pub ref bool char i32 i64 i128 isize u8 u32 u64 u128 usize f32 f64
  imports: use extern
  definitions: fn struct enum trait
  called: main cmp partial_cmp eq fmt next
set:
  edition: "2021"
  edition_option: --edition {edition}
  optimize: -O
  rustc: >
    {tool} {edition_option} {optimize} -C codegen-units=1 -C strip=symbols --cfg ONLINE_JUDGE
    --cap-lints allow {compile_args}
replaced_by_args:
  edition: [--edition]
  edition_option: [--edition]
  optimize: [-O, -Copt-level, opt-level]
compile: "{rustc} --crate-name submission ./{main} -o out/program"
compile_env: [RUSTUP_AUTO_INSTALL=0]
output: out
run: "{program}/program"
env: ["RUST_MIN_STACK={stack_kib}000"]
trace:
  places: ["^thread '.* panicked at (.*):([0-9]+):[0-9]+:?$"]
  causes: ["^thread '.* panicked at .*:$", "^thread '.* panicked at '(.*)', "]
  libraries: [/rustc/, library/core/, library/std/, library/alloc/]
versions:
  2015: {name: Rust 2015, set: {edition: "2015"}}
  2018: {name: Rust 2018, set: {edition: "2018"}}
  2021: {name: Rust 2021, set: {edition: "2021"}}
  2024: {name: Rust 2024, set: {edition: "2024"}}
fallbacks:
  - when: [edition 2024 is unstable, "(instead was `2024`)"]
    set: {edition: "2021"}
    note: as Rust 2021, since the compiler lacks Rust 2024
    supersedes: true
  - when: [Rust 2024, edition 2024]
    set: {edition: "2024"}
    note: as Rust 2024
  - # In a Cargo package, main.rs knows the lib.rs beside it by the package's name.
    when: [E0432, E0433]
    set:
      compile:
        - /bin/sh
        - -c
        - |
          library=${1%/*}/lib.rs main=$1
          shift
          if [ -f Cargo.toml ] && [ -f "$library" ]; then
              name=$(sed -n 's/^name *= *"\(.*\)".*/\1/p' Cargo.toml | head -n 1 | tr - _)
              "$@" --crate-name "$name" --crate-type lib "$library" -o libown.rlib || exit
              set -- "$@" --extern "$name=libown.rlib"
          fi
          exec "$@" --crate-name submission "$main" -o out/program
        - sh
        - ./{main}
        - "{rustc}"
  - when: [E0782, E0783, E0432, reserved keyword, found keyword, deprecated `try`]
    set: {edition: "2015"}
    note: as Rust 2015
memory:
  floor: 2MiB
  exhausted:
    - {line: memory allocation of, containing: failed, signal: 6}
function:
  encoded: true
  # One that neither takes nor returns anything is a part of a whole program.
  defines: ["fn {snake_function}(_", "fn {snake_function}() ->", "fn {snake_function}<",
            "fn {function}(_", "fn {function}() ->", "fn {function}<"]
  entry: [fn main(]
  reads: [stdin, Stdin, STDIN_FILENO, from_raw_fd, '"/dev/stdin"', "File::open", OpenOptions, "fs::read",
          read_to_string, "env::args", extern "C", asm!]
  ignore: ["="] # so that `_ = stdin().read_line(...)` is not taken for an unused variable
  source_has: {snake_case: ["fn {snake_function}"]}
  types: {int: i32, long: i64, double: f64, bool: bool, char: char, string: String,
          ListNode: Option<Box<ListNode>>, TreeNode: Option<Rc<RefCell<TreeNode>>>}
  append: drivers/rust.tmpl
  files: {judge-main.rs: drivers/rust-main.tmpl}
  set:
    compile: "{rustc} --crate-name program judge-main.rs -o out/program"
    run: [/bin/sh, -c, 'exec "$0" 3>&1 >/dev/null', "{program}/program"]
  declaration: "pub fn {{snake_function}}({{#parameters}}{{^first}}, {{/first}}{{snake_name}}: \
    {{#changed}}&mut {{/changed}}{{^scalar}}Vec<{{/scalar}}{{#matrix}}Vec<{{/matrix}}{{type}}\
    {{^scalar}}>{{/scalar}}{{#matrix}}>{{/matrix}}{{/parameters}})\
    {{^void}} -> {{#result}}{{^scalar}}Vec<{{/scalar}}{{#matrix}}Vec<{{/matrix}}{{type}}\
    {{^scalar}}>{{/scalar}}{{#matrix}}>{{/matrix}}{{/result}}{{/void}}"
  starter: |
    {{#uses_ListNode}}// struct ListNode { val: i32, next: Option<Box<ListNode>> }
    {{/uses_ListNode}}{{#uses_TreeNode}}// struct TreeNode { val: i32, left: Option<Rc<RefCell<TreeNode>>>, right: Option<Rc<RefCell<TreeNode>>> }
    {{/uses_TreeNode}}impl Solution {
        {{declaration}} {
            {{^void}}Default::default(){{/void}}
        }
    }
habits:
  - verdicts: RE
    source: ["File::open(_)", read_to_string(_)]
    messages: [No such file or directory]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  fn main() {
      let mut line = String::new();
      std::io::stdin().read_line(&mut line).unwrap();
      let sum: i64 = line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
      println!("{}", sum);
  }
