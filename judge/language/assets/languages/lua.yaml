name: Lua
order: 220
extensions: [.lua]
shebangs: [lua, lua5.4]
mains: [main]
uses:
  extensions: [.lua]
  strings: ["{stem}", "{stem}.lua"]
  dotted: true
  folder_files: [init.lua]
project:
  in_working_folder: true
  loads_by_name: [require, dofile, loadfile]
highlight: text/x-lua
signs:
  needs: [io.read(, io.write(, io.lines(, local function, "local _ =", "local _,"]
  patterns: [io.read(, io.write(, io.lines(, local _, local function, "function _(", then, end,
             elseif, "for _ =", tonumber(, ipairs(, pairs(, table., "~=", print(, ":gmatch(",
             ":match(", math., nil]
toolchain:
  commands: [lua5.4, lua]
  install: "To get it: apt install lua5.4"
  version: "{tool} -v"
  expose: [lib, share/lua]
syntax:
  comments: ["--"]
  block_comment: [["--[[", "]]"], ["--[=[", "]=]"], ["--[==[", "]==]"]]
  raw_quotes: [["[[", "]]"], ["[=[", "]=]"], ["[==[", "]==]"]]
words:
  keywords: return break goto elseif repeat until and or not nil true
  ignored: local do then end
  definitions: function
  line_ends_statement: true
compile:
  - "{tool}"
  - -e
  - |
    local chunk, message = loadfile(os.getenv("MAIN"))
    if not chunk then
        io.stderr:write(message, "\n")
        os.exit(1)
    end
compile_env: ["MAIN={main}"]
run: "{tool} {program}/{main}"
threads: 32
time: {factor: 3, extra: 2s}
crash_reports: ["stack traceback:"]
trace:
  places: ['^\s(.*):([0-9]+): in ']
  causes: ['^/[^:]*lua[0-9.]*: ([^:]*:[0-9]+: )?(.*)']
memory:
  floor: 2MiB
  factor: 2
  extra: 32MiB
  exhausted:
    - {line: "", containing: ": not enough memory", exit: 1}
function:
  reads: [io.read, io.lines, io.stdin]
habits:
  - verdicts: RE
    messages: ["module '$name' not found"]
    say: the module $name is neither in the submission nor installed for the judge's Lua
hello: |
  local a, b = io.read("*n", "*n")
  print(a + b)
