name: Ruby
order: 190
aliases: [rb]
extensions: [.rb]
shebangs: [ruby]
mains: [main]
uses:
  extensions: [.rb]
  strings: ["{stem}", "{stem}.rb"]
project:
  in_working_folder: true
  loads_by_name: [__dir__, __FILE__, $LOAD_PATH]
  unit_tests: ["Minitest::", "Test::Unit", RSpec.describe]
highlight: text/x-ruby
signs:
  needs: [gets., puts _, .to_i, "do |", ".times {", "map(&:", STDIN., $stdin., end end, ".each {",
          ".map {"]
  patterns: [gets, puts, .to_i, .chomp, "do |", "{ |", .each, .times, "(&:", def _, end, elsif,
             .split., require _, STDIN., $stdin., Array.new, nil, .sum, p _]
toolchain:
  commands: [ruby]
  install: "To get it: apt install ruby"
  locate: ["{tool}", --disable-gems, -rrbconfig, -e, puts RbConfig.ruby]
  selectors: [$RBENV_VERSION, $HOME/.rbenv/version, $HOME/.tool-versions]
  expose: [lib, share/rubygems]
syntax:
  comments: ["#"]
  spaced_comments: true
  block_comment: ["\n=begin", "\n=end"]
  erase: ["coding:", coding=]
words:
  keywords: >
    return break next redo elsif unless until case when begin rescue ensure raise yield loop and or
    not nil true self
  ignored: do then end
  imports: require require_relative include
  definitions: def class module
  called: initialize to_s each hash
  line_ends_statement: true
  bare_calls: true
compile: [/bin/sh, -c, 'exec "$0" --disable-gems -c "$1" >/dev/null', "{tool}", "./{main}"]
run: "{tool} -I{program} {program}/{main}"
# Ruby's own stack ends at about 10,000 calls. It gets a quarter of the limit and not all of it, since
# a build that probes its stack touches that much in each new thread.
env: ["RUBY_THREAD_VM_STACK_SIZE={heap_mib}000000"]
threads: 32
time: {factor: 3, extra: 2s}
trace:
  places: ['^\s*(from )?([^:]*):([0-9]+):in ']
  causes: ['^\S.*:[0-9]+:in [`''][^'']*'': (.*)']
  libraries: [/lib/ruby/, "<internal:"]
memory:
  floor: 13MiB
  factor: 2
  extra: 32MiB
  outside_heap: 64GiB # which leaves {heap_mib} its least, a quarter
  exhausted:
    - {line: "", containing: failed to allocate memory, exit: 1}
function:
  reads: [gets, readline, readlines, STDIN, $stdin, ARGF, "$<"]
habits:
  - verdicts: RE
    messages: ["cannot load such file -- $name (LoadError)"]
    say: $name is neither in the submission nor installed for the judge's Ruby
  - verdicts: RE
    messages: ["No such file or directory @ rb_sysopen - $name (Errno"]
    say: it opens the file $name, which is not there; it must read $input
hello: |
  puts gets.split.sum(&:to_i)
