# `make fuzz` runs a libFuzzer target for each file in judge/tests/fuzz, for FUZZ_SECONDS each;
# `make fuzz-NAME` runs one. Corpora grow under build/fuzz/corpus, and an input that fails is saved
# under build/fuzz/findings. Seed inputs are in testdata/fixtures/fuzz/NAME.
#
# `make test-fuzz` gives each target FUZZ_RUNS inputs, made from those seeds alone by a fixed random
# sequence, so that a failure can be repeated.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 30
FUZZ_RUNS ?= 10000
FUZZ := build/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_NAMES := $(basename $(notdir $(filter %.c,$(FUZZ_SOURCES))))
FUZZ_SEEDS_problem := $(wildcard problems/*/problem.yaml)
FUZZ_SEEDS_polygon := testdata/fixtures/packages/halves/problem.xml

comma := ,
fuzz_seeds = $(sort $(wildcard testdata/fixtures/fuzz/$(1)/*) $(FUZZ_SEEDS_$(1)))
# Runs the target $* of a pattern rule, away from the user's settings and cache. The fuzzer learns
# from compared values, addresses among them, and the size of the environment moves the stack.
RUN_FUZZER = env -i PATH=/usr/bin:/bin HOME='$(abspath $(FUZZ))/home' $(FIXED_ADDRESSES) $< \
             -timeout=20 -verbosity=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/findings/$*- \
             $(addprefix -seed_inputs=,$(subst $() ,$(comma),$(call fuzz_seeds,$*)))

# The helper's decoder is in no library, and is tested by itself.
DECODER := judge/sandbox/cell/order.c
$(BUILD)/unit-tests: $(call objects,$(DECODER))

.PHONY: fuzz test-fuzz
fuzz: $(FUZZ_NAMES:%=fuzz-%)
test-fuzz: $(FUZZ_NAMES:%=test-fuzz-%)

$(FUZZ)/obj/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(FUZZ_CC) $(LANGUAGE) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(FUZZ)/libjudge.a: $(patsubst %.c,$(FUZZ)/obj/%.o,$(LIBRARY_SOURCES) $(DECODER)) \
                    $(BUILD)/obj/assets.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(FUZZ_NAMES:%=$(FUZZ)/bin/%): $(FUZZ)/bin/%: $(FUZZ)/obj/judge/tests/fuzz/%.o $(FUZZ)/libjudge.a
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

fuzz-%: $(FUZZ)/bin/% FORCE
	@mkdir -p $(FUZZ)/corpus/$* $(FUZZ)/findings
	$(RUN_FUZZER) -max_total_time=$(FUZZ_SECONDS) $(FUZZ)/corpus/$*

# These take microseconds an input, and the helper's messages have no seeds to start from.
test-fuzz-body test-fuzz-order: FUZZ_RUNS = 200000
# Each of these inputs is a search through many layouts.
test-fuzz-infer: FUZZ_RUNS = 300

test-fuzz-%: $(FUZZ)/bin/% FORCE
	@mkdir -p $(FUZZ)/findings
	@echo "  FUZZ $*"
	@$(RUN_FUZZER) -seed=1 -runs=$(FUZZ_RUNS) >$(FUZZ)/$*.log 2>&1 || \
	    { cat $(FUZZ)/$*.log; exit 1; }

-include $(call files,$(FUZZ)/obj,-name '*.d')
