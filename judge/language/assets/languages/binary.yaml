name: Executable
order: 900
aliases: [exe, elf, bin]
by_products: [.exe]
file: submission.bin
run: "{program}/{main}"
# A program built with AddressSanitizer would look for leaks with ptrace, which is forbidden.
env: [ASAN_OPTIONS=detect_leaks=0, LSAN_OPTIONS=detect_leaks=0]
memory:
  exhausted:
    - {line: "terminate called after throwing an instance of 'std::bad_alloc'", signal: 6}
    - {line: memory allocation of, containing: failed, signal: 6}
    - {line: "fatal error:", containing: out of memory, exit: 2}
