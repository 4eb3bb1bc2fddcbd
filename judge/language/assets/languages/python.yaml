name: Python 3
order: 30
aliases: [python3, py, py3, cpython, python3numpy]
extensions: [.py, .py3]
shebangs: [python3, python]
mains: [__main__, main]
tool_folders: [site-packages, venv]
uses:
  extensions: [.py]
  statements: [import, from]
  folder_files: [__init__.py]
project:
  declarations: [def, async def, class, "@", import, from, sys.setrecursionlimit, sys.path]
  loads_by_name: [__file__, importlib, __import__, runpy, sys.path]
  unit_tests: [import unittest, from unittest, import pytest, from setuptools, import setuptools]
  output_folders: [build, dist, out, target]
  package_imports: ["from {stem}.", "import {stem}.", "from {stem} import"]
  relative_imports: [from .]
  nested:
    # Starts it as `python FILE` and `python -m PACKAGE.FILE` would, so either's imports work.
    run:
      - "{tool}"
      - -B
      - -c
      - |
        import sys
        sys.path[:1] = [sys.argv[1] + "/" + sys.argv[2].rpartition("/")[0], sys.argv[1]]
        __package__ = sys.argv[2].rpartition("/")[0].replace("/", ".")
        if "." in sys.argv[2].rpartition("/")[0]:  # a folder such as work.zip names no package
            __package__, __path__ = "__main__", sys.path[:1]
        __file__ = sys.argv[1] + "/" + sys.argv[2]
        sys.argv[:3] = [__file__]
        del sys
        exec(compile(open(__file__, "rb").read(), __file__, "exec"))
      - "{program}"
      - "{main}"
notebook:
  magics: ["%", "!", "?"]
  cell_magics: ["%%"]
  wrappers: ["%time", "%%time"]
  empty_statement: pass
highlight: text/x-python
signs:
  patterns: ["def _(", "from _ import", import sys, print(, input(, "in range(", "elif _", "else:",
             sys.stdin, .append(, "len(", "map(int", __name__, raw_input(, "print _"]
toolchain:
  commands: [python3]
  install: "To get it: apt install python3"
  locate: ["{tool}", -E, -S, -c, "import sys; print(sys.executable)"]
  selectors: [$PYENV_VERSION, $PYENV_ROOT/version, $HOME/.pyenv/version, $HOME/.tool-versions]
  expose: [lib, lib64, lib-python, lib_pypy, "bin/libpypy*"]
syntax: {comments: ["#"], long_quotes: ['"""', "'''"], erase: ["coding:", coding=]}
words:
  keywords: >
    return break continue elif try except finally raise with as lambda yield and or not is del assert
    None True
  ignored: pass async await
  imports: import from global nonlocal
  definitions: def class
  called: __init__ __lt__ __eq__ __hash__ __str__ __repr__ __len__ __getitem__ __iter__ __call__
  line_ends_statement: true
  indented: true
compile:
  - "{tool}"
  - -S
  - -c
  - |
    import sys
    try:
        compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
        import traceback  # only here, since it takes longer than all the rest
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
  - "{main}"
compile_env: [PYTHONUTF8=1]
run: "{tool} -B {program}/{main}"
# A fixed hash seed gives sets one order, and so a program one verdict.
env: [PYTHONUTF8=1, PYTHONHASHSEED=0, OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1]
launcher: {script: launchers/python.py, file: usercustomize.py, variable: PYTHONPATH}
time: {factor: 3, extra: 2s}
crash_reports: ["Traceback (most recent call last):"]
trace:
  places: ['^ *File "(.*)", line ([0-9]+)']
  causes: ['^([^ :()]+|[^ :()]+: .*)$']
  libraries: [/lib/python, /lib/pypy, /lib64/python]
  cause_last: true
memory:
  floor: 8MiB
  factor: 2
  extra: 32MiB
  exhausted:
    - {line: MemoryError, exit: 1}
    - {line: numpy., containing: MemoryError, exit: 1}
function:
  defines: ["def {function}(", "{function} ="]
  entry: [print, stdout, write(]
  reads: [input(, stdin, open(0, read(0, "open('/dev/stdin'", 'open("/dev/stdin"', fileinput]
  ignore: [input = sys.stdin.readline, input = sys.stdin.buffer.readline, input = stdin.readline,
           import stdin, "def input(): return sys.stdin.readline"]
  encoded: true
  files: {judge_driver.py: drivers/python.tmpl}
  set: {run: "{tool} -B {program}/judge_driver.py {program}/{main}"}
  declaration: "def {{function}}({{#parameters}}{{^first}}, {{/first}}{{name}}{{/parameters}})"
  starter: |
    {{#uses_ListNode}}# ListNode(val=0, next=None) is defined for you.
    {{/uses_ListNode}}{{#uses_TreeNode}}# TreeNode(val=0, left=None, right=None) is defined for you.
    {{/uses_TreeNode}}{{declaration}}:
        pass{{#void}}  # change {{#output}}{{name}}{{/output}} in place{{/void}}
habits:
  - verdicts: RE
    messages: ["No module named 'msvcrt'", "No module named 'winsound'"]
    say: "`msvcrt` and `winsound` exist only on Windows: leave them out"
  - verdicts: RE
    messages: ["No module named '$name'"]
    say: >-
      the module $name is neither in the submission nor installed for the judge's Python, which
      does not see a virtual environment or `pip install --user`
  - verdicts: RE
    messages: ["No such file or directory: '$name'"]
    say: it opens the file $name, which is not there; it must read $input
  - verdicts: RE
    messages: ["EOFError: EOF when reading a line"]
    say: >-
      it calls `input()` more often than the input has lines: split a line that holds several
      values, and do not wait for Enter at the end
  - verdicts: RE
    source: ['("pause"', "('pause'", '("cls"', "('cls'"]
    messages: [in _execute_child]
    say: "`pause` and `cls` are commands of Windows: leave them out"
hello: |
  print(sum(map(int, input().split())))
