name: PHP
order: 200
extensions: [.php]
shebangs: [php]
mains: [main, index]
uses:
  extensions: [.php, .inc]
  strings: ["{stem}.php", "{stem}.inc"]
project:
  in_working_folder: true
  loads_by_name: [__DIR__, __FILE__, spl_autoload_register]
  unit_tests: [use PHPUnit]
highlight: text/x-php
signs:
  needs: ["<?php", fgets(STDIN, fscanf(STDIN]
  patterns: ["<?", "<?php", "?php _", STDIN, fgets(, fscanf(, explode(, echo, "function _(",
             foreach (, trim(, intval(, PHP_EOL, printf(, "for (_ =", count(, "] =", ") {"]
toolchain:
  commands: [php]
  install: "To get it: apt install php-cli php-bcmath php-gmp php-mbstring"
  locate: ["{tool}", -n, -r, "echo PHP_BINARY;"]
  selectors: [$PHPENV_VERSION, $HOME/.phpenv/version, $HOME/.tool-versions]
  expose: [lib]
syntax: {comments: [//, "#"], block_comment: ["/*", "*/"]}
words:
  keywords: >
    return break continue do switch case default match elseif foreach as new try catch finally throw
    extends implements instanceof and or echo print fn null true
  ignored: php int float string bool void public private protected static final const
  imports: use namespace require require_once include include_once global declare
  definitions: function class
  called: __construct __toString __invoke compare
set:
  # No php.ini is read: it is written for a web server, and may hold passwords. Only fatal errors
  # are reported, since a warning in a loop would pass the output limit.
  php: >
    {tool} -n -d memory_limit=-1 -d display_errors=stderr -d display_startup_errors=0 -d log_errors=0
    -d error_reporting=E_ERROR|E_PARSE|E_COMPILE_ERROR|E_USER_ERROR|E_RECOVERABLE_ERROR
  # One that is built in, or not installed, is passed over, with a warning in the log.
  extensions: >
    -d error_log=/dev/null
    -d extension=ctype -d extension=iconv -d extension=mbstring -d extension=bcmath -d extension=gmp
    -d extension=readline
  # The extension's readline() echoes its input where PHP is built with GNU Readline.
  prelude:
    - |
      <?php
      function readline($prompt = null) {
          $line = fgets(STDIN);
          return $line === false || $line[-1] !== "\n" ? $line : substr($line, 0, -1);
      }
compile:
  - /bin/sh
  - -c
  - |
    main=$1
    printf %s "$2" >judge-prelude
    shift 2
    "$@" -l "$main" >/dev/null || exit
    # A program may have a readline() of its own. PHP then refuses a second one after it.
    grep -rilzE 'function\s+&?readline' --include='*.php' --include='*.inc' . | while read -r file; do
        { cat "$file"; echo '
    ?><?php function readline() { }'; } | "$@" -d disable_functions=readline -l 2>&1 |
            grep -qiE 'redeclare (function )?readline' && : >judge-prelude
    done
    exit 0
  - sh
  - "./{main}"
  - "{prelude}"
  - "{php}"
run: >
  {php} {extensions} -d disable_functions=readline -d auto_prepend_file={program}/judge-prelude
  {program}/{main}
threads: 32
time: {factor: 3, extra: 2s}
crash_reports: ["Fatal error: Uncaught "]
trace:
  places: [' in ([^ ].*):([0-9]+)$', '^Fatal error: .* in (.*) on line ([0-9]+)$']
  causes: ['^Fatal error: (Uncaught )?(.*) in .*[: ][0-9]+$']
memory:
  floor: 17MiB
  factor: 2
  extra: 32MiB
  exhausted:
    - {line: Out of memory, exit: 1}
    - {line: "Fatal error: Out of memory", exit: 255}
    - {line: "Fatal error: Allowed memory size", exit: 255}
function:
  reads: [STDIN, readline(, '"php://stdin"', "'php://stdin'", '"/dev/stdin"', "'/dev/stdin'"]
habits:
  - verdicts: WA
    source: [echo, print, printf(]
    unless: ["<?"]
    say: PHP prints the file as it is until it comes to `<?php`
  - verdicts: RE
    messages: [Call to undefined function bc, Call to undefined function gmp_,
               Call to undefined function mb_]
    say: the judge's PHP lacks this extension; it is in php-bcmath, php-gmp or php-mbstring
hello: |
  <?php
  fscanf(STDIN, "%d %d", $a, $b);
  echo $a + $b, "\n";
