# Seeds for `make fuzz`. The problem target loads only files that stay inside the folder it makes.
FUZZ_SEEDS_problem += $(wildcard testdata/fixtures/fuzz/problem/*)
FUZZ_SEEDS_compare += $(wildcard testdata/fixtures/fuzz/compare/*)
