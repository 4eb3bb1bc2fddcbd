# `make demo` and `make test` install what they need first. They then call make again, because the
# libraries' flags are read when make starts.

JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))
AGAIN = $(MAKE) --no-print-directory $(JOBS)
DEMO := problems/hide-and-seek-3/submissions/wrong_answer/deque_mark_on_push.cpp

.PHONY: demo test test-build test-unit test-e2e

demo:
	@scripts/install-deps demo
	@$(AGAIN) all
	@printf '\n== A right submission\n'
	build/judge run shark problems/shark/submissions/accepted/bfs.cpp
	@printf '\n== A wrong one, which passes almost every random input\n'
	build/judge run hide-and-seek-3 $(DEMO) --fail-fast || [ $$? = 1 ]
	@printf '\n== The smallest input on which it fails\n'
	build/judge stress hide-and-seek-3 $(DEMO) --no-stored || [ $$? = 1 ]

test:
	@scripts/install-deps test
	@$(MAKE) --no-print-directory -j1 test-unit test-e2e

test-build:
	@$(AGAIN) all
	@$(AGAIN) SANITIZE=1 all build/sanitize/unit-tests

# CK_RUN_SUITE=base/text picks one suite.
test-unit: test-build
	build/sanitize/unit-tests

# TESTS="-k batch" passes arguments to pytest.
test-e2e: test-build
	JUDGE_BUILD=build/sanitize $(PYTHON) -B -m pytest -q judge/tests/e2e $(TESTS)
