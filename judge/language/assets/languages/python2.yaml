like: python
name: Python 2
order: 50
aliases: [py2, pypy2, python 2]
extensions: [.py2, .py]
shebangs: [python2, pypy2]
dialect:
  of: python
  marks: [print _, raw_input(]
  with: [raw_input, xrange, stdin]
  unless: [raw_input =, def raw_input, print if, print for, print else, print in]
  sure: [raw_input, xrange]
project: {declarations: null, nested: null}
toolchain:
  commands: [python2, python2.7]
  install: "To get it: install Python 2.7. A program meant as Python 3 needs print(...) and input()"
syntax: {erase: null}
launcher: null
function: {files: null}
hello: |
  print sum(map(int, raw_input().split()))
