# Seeds for `make fuzz-input`.

FUZZ_SEEDS_input := $(wildcard testdata/fixtures/input-seeds/*)
