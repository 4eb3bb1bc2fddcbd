name: Perl
order: 210
aliases: [pl]
extensions: [.pl]
shebangs: [perl]
# Prolog has the same extension.
lookalikes: ["(^|\n)(:- *[a-z]|[a-z][A-Za-z0-9_]*(\\([^;$\n]*\\))? *:-)"]
headers: [.pm]
mains: [main]
uses:
  extensions: [.pl]
  statements: [use, require]
  strings: ["{stem}.pl", "{stem}.pm"]
project:
  in_working_folder: true
  loads_by_name: [FindBin, __FILE__, $0, use lib]
  unit_tests: ["use Test::"]
highlight: text/x-perl
signs:
  needs: [<STDIN>, "= <>;", use strict, use warnings, "my (", "my @", chomp(, "(<>)", ", <>",
          my _ =, "sub _ {"]
  patterns: [<STDIN>, <>, use strict, use warnings, my _, "my (", "my @", "my %", chomp, "sub _ {",
             "@_", $_, split, print _, "=~", for my, foreach my, elsif, "} @", "= <"]
toolchain:
  commands: [perl]
  install: "To get it: apt install perl"
  locate: ["{tool}", -e, print $^X]
  selectors: [$PLENV_VERSION, $HOME/.plenv/version, $HOME/.tool-versions]
  version: ["{tool}", -e, 'printf "Perl %vd\n", $^V']
  expose: [lib]
syntax:
  comments: ["#"]
  spaced_comments: true
  block_comment: [["\n=pod", "\n=cut"], ["\n=head", "\n=cut"], ["\n=begin", "\n=cut"],
                  ["\n=comment", "\n=cut"]]
words:
  keywords: return last next redo elsif unless until foreach do and or not eq ne lt gt le ge cmp undef
  ignored: my our local
  imports: use no require package
  definitions: sub
  bare_calls: true
set:
  # Perl refuses -T, -t and -C on a #! line unless its command line has them too.
  perl:
    - /bin/sh
    - -fc
    - |
      read -r line <"$1"
      shift
      case $line in "#!"*perl*) ;; *) line= ;; esac
      for word in ${line#*perl}; do
          case $word in "#"*) break ;; -[IMmFx]*) continue ;; esac
          case $word in -*T*) set -- -T "$@" ;; -*t*) set -- -t "$@" ;; esac
          case $word in -*C*) set -- "-C${word#*C}" "$@" ;; esac
      done
      exec "$0" "$@"
    - "{tool}"
  quietly: [/bin/sh, -c, 'said=$("$@" 2>&1) || { printf "%s\n" "$said"; exit 1; }', sh]
compile: "{quietly} {tool} -I. -c ./{main}"
run: "{tool} -I{program} {program}/{main}"
# A fixed seed gives hashes one order, and so a program one verdict.
env: [PERL_HASH_SEED=0]
fallbacks:
  - when: ["is on the #! line", Too late for]
    supersedes: true
    set:
      compile: "{quietly} {perl} ./{main} -I. -c ./{main}"
      run: "{perl} {program}/{main} -I{program} {program}/{main}"
threads: 32
time: {factor: 3, extra: 2s}
trace:
  places: [' at ([^<]*) line ([0-9]+)[.,]']
  causes: ['^(\S.*) at [^<]* line [0-9]+[.,]']
memory:
  floor: 5MiB
  factor: 2
  extra: 32MiB
  exhausted:
    - {line: Out of memory, exit: 1}
function:
  reads: [STDIN, <>]
habits:
  - verdicts: [CE, RE]
    messages: ["Can't locate $name in @INC"]
    say: $name is neither in the submission nor installed for the judge's Perl
hello: |
  my ($a, $b) = split " ", <STDIN>;
  print $a + $b, "\n";
