# The C half of scripts/bench/store.py.

$(BUILD)/store-bench: $(call objects,scripts/bench/store_bench.c) $(BUILD)/libjudge.a
	@echo "  LD  $@"
	@$(LINK) $^ $(LIBS) -o $@

bench: $(BUILD)/store-bench
