# `make bench` runs every program in scripts/bench/. ONLY=NAME picks a program, ONLY=NAME:ROW one of
# its rows, and several may be given. QUICK=1 runs small versions, which show only that they work.

BENCHMARKS := $(filter-out benchlib,$(basename $(notdir $(wildcard scripts/bench/*.py))))

.PHONY: bench

bench: all
	@status=0; for pick in $(or $(ONLY),$(BENCHMARKS)); do \
	    name=$${pick%%:*}; row=$${pick#"$$name"}; \
	    test -f "scripts/bench/$$name.py" || \
	        { echo "no benchmark $$name; there are: $(BENCHMARKS)" >&2; exit 2; }; \
	    JUDGE_BUILD=$(BUILD) $(PYTHON) -B "scripts/bench/$$name.py" $(if $(QUICK),--quick) \
	        $${row#:} || status=1; \
	done; exit $$status
