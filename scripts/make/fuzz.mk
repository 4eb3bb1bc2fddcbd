# `make fuzz` runs a libFuzzer target for each file in judge/tests/fuzz, for FUZZ_SECONDS each;
# `make fuzz-NAME` runs one. Corpora grow under build/fuzz/corpus, and an input that fails is saved
# under build/fuzz/findings. Seeds come from FUZZ_SEEDS_NAME.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 30
FUZZ := build/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_NAMES := $(basename $(notdir $(filter %.c,$(FUZZ_SOURCES))))
FUZZ_SEEDS_problem := $(wildcard problems/*/problem.yaml)

# The helper's decoder is in no library, and is tested by itself.
DECODER := judge/sandbox/cell/order.c
$(BUILD)/unit-tests: $(call objects,$(DECODER))

.PHONY: fuzz
fuzz: $(FUZZ_NAMES:%=fuzz-%)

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
	@n=0; for seed in $(FUZZ_SEEDS_$*); do cp $$seed $(FUZZ)/corpus/$*/seed-$$((n += 1)); done
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=$(FUZZ)/findings/$*- $(FUZZ)/corpus/$*

-include $(call files,$(FUZZ)/obj,-name '*.d')
