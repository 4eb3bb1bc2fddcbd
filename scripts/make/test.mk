# `make demo`, `make test` and `make test-all` install what they need first. They then call make
# again, because the libraries' flags are read when make starts. A `+` lets that make share the jobs
# of this one.

JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))
AGAIN = $(MAKE) --no-print-directory $(JOBS)
DEMO := problems/hide-and-seek-3/submissions/wrong_answer/deque_mark_on_push.cpp

# Many end-to-end tests wait more than they compute, so there are two workers to a core. A worker
# takes a whole file, whose tests may share a daemon or a browser.
TEST_JOBS ?= $(shell echo $$((2 * $$(nproc))))
PYTEST = JUDGE_BUILD=build/sanitize $(PYTHON) -B -m pytest -q judge/tests/e2e \
         --numprocesses $(TEST_JOBS) --maxprocesses 8 --dist loadfile

# Runs a command without address randomization, where the system allows that. The sanitizers of
# GCC 12 and Clang 14 cannot start on a kernel that randomizes more than 28 bits of an address.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: demo test test-all test-build test-unit test-e2e test-extended test-threads

demo:
	@scripts/install-deps demo
	+@$(AGAIN) all
	@printf '\n== A right submission\n'
	build/judge run shark problems/shark/submissions/accepted/bfs.cpp
	@printf '\n== A wrong one, which passes almost every random input\n'
	build/judge run hide-and-seek-3 $(DEMO) --fail-fast || [ $$? = 1 ]
	@printf '\n== The smallest input on which it fails\n'
	build/judge stress hide-and-seek-3 $(DEMO) --no-stored || [ $$? = 1 ]

test:
	@scripts/install-deps test
	+@$(AGAIN) test-unit test-e2e

test-all: test
	@scripts/install-deps test test-all
	+@$(AGAIN) test-extended
	+@$(AGAIN) test-threads test-fuzz

test-build:
	+@$(AGAIN) all
	+@$(AGAIN) SANITIZE=1 all build/sanitize/unit-tests

# CK_RUN_SUITE=base/text picks one suite. The report is printed in one piece, because the end-to-end
# tests may be running beside it.
test-unit: test-build
	@report=$$(build/sanitize/unit-tests 2>&1); status=$$?; \
	    printf '\n%s\n' "$$report"; exit $$status

# TESTS="-k batch" passes arguments to pytest.
test-e2e: test-build
	$(PYTEST) -m 'not extended' $(TESTS)

test-extended: test-build
	$(PYTEST) -m extended $(TESTS)

# The unit suites under ThreadSanitizer, but for those that compute for long on a single thread.
test-threads:
	+@$(AGAIN) BUILD=build/thread INSTRUMENT='-O1 -fsanitize=thread' build/thread/unit-tests
	TSAN_OPTIONS=halt_on_error=1 CK_EXCLUDE_TAGS='compare input solvers stress/reducer' \
	    $(FIXED_ADDRESSES) build/thread/unit-tests
