# `make` builds into build/. SANITIZE=1 builds into build/sanitize/ with ASan and UBSan and treats
# warnings as errors. Sources are found by folder, so a new file needs no line here.

CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
JAVASCRIPT_DIR ?= /usr/share/javascript
LIBRARIES := yaml-0.1 libbsd libseccomp jansson libsodium libarchive libmicrohttpd libcurl \
             md4c-html md4c sqlite3 libpq libutf8proc inih expat

ifdef SANITIZE
BUILD := build/sanitize
WERROR := -Werror
INSTRUMENT := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
else
BUILD := build
endif

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -iquote judge -iquote solvers $(WARNINGS) \
            $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
COMPILE = $(CC) $(LANGUAGE) $(WERROR) -fstack-protector-strong $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(INSTRUMENT) $(LDFLAGS) -Wl,--as-needed,-z,relro,-z,now
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lcsv -lm -pthread

files = $(sort $(shell find $(1) -type f $(2) 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# What runs inside a cell is linked statically and never instrumented: its memory is measured.
plain_objects = $(patsubst %.c,$(BUILD)/plain/%.o,$(1))

SOURCES := $(call files,judge,-name '*.c' -not -path '*/assets/*')
ASSETS := $(call files,judge,-path 'judge/*/assets/*' -not -path 'judge/tests/*')
CELL_SOURCES := $(filter judge/sandbox/cell/%,$(SOURCES))
JUDGE_SOURCES := $(filter judge/cli/judge/%,$(SOURCES))
JUDGED_SOURCES := $(filter judge/cli/judged/%,$(SOURCES))
FUZZ_SOURCES := $(filter judge/tests/fuzz/%,$(SOURCES))
TEST_SOURCES := $(filter-out $(FUZZ_SOURCES),$(filter judge/tests/%,$(SOURCES)))
LIBRARY_SOURCES := $(filter-out judge/tests/% $(CELL_SOURCES) $(JUDGE_SOURCES) $(JUDGED_SOURCES),\
                                $(SOURCES))
SOLVERS := $(patsubst solvers/%/main.c,%,$(wildcard solvers/*/main.c))
SOLVER_SOURCES := $(filter-out %/main.c,$(wildcard solvers/*/*.c))
COMMANDS := $(patsubst cmd_%.c,COMMAND(%),$(filter cmd_%,$(notdir $(JUDGE_SOURCES))))

PROGRAMS := $(BUILD)/judge $(BUILD)/judged
HELPERS := $(BUILD)/libexec/judge-cell $(SOLVERS:%=$(BUILD)/libexec/solvers/%)

.PHONY: all clean libraries FORCE
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY: $(call plain_objects,$(wildcard solvers/*/*.c))

all: $(BUILD)/libjudge.a $(PROGRAMS) $(HELPERS) $(BUILD)/share/problems

libraries:
	@scripts/install-deps --check build

$(BUILD)/obj/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(INSTRUMENT) $(DEFINES) -c $< -o $@

$(BUILD)/plain/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -c $< -o $@

# Changes only when the set of files does, so that removing one rebuilds what listed it.
$(BUILD)/file-list: FORCE
	@mkdir -p $(@D)
	@echo $(SOURCES) $(ASSETS) | cmp -s - $@ || echo $(SOURCES) $(ASSETS) >$@

$(BUILD)/browser.list: FORCE
	@scripts/browser-libraries '$(JAVASCRIPT_DIR)' $(BUILD)/browser

$(BUILD)/obj/assets.o: $(ASSETS) scripts/embed-assets $(BUILD)/file-list $(BUILD)/browser.list \
                       | libraries
	@mkdir -p $(@D)
	@scripts/embed-assets $(ASSETS) $$(cat $(BUILD)/browser.list) >$(@:.o=.c)
	@$(COMPILE) -c $(@:.o=.c) -o $@

$(BUILD)/obj/judge/cli/judge/main.o: DEFINES = '-DCOMMANDS=$(COMMANDS)'
$(BUILD)/obj/judge/cli/judge/main.o: $(BUILD)/file-list

$(BUILD)/libjudge.a: $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/obj/assets.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/judge: $(call objects,$(JUDGE_SOURCES)) $(BUILD)/libjudge.a
	@echo "  LD  $@"
	@$(LINK) $^ $(LIBS) -o $@

$(BUILD)/judged: $(call objects,$(JUDGED_SOURCES)) $(BUILD)/libjudge.a
	@echo "  LD  $@"
	@$(LINK) $^ $(LIBS) -o $@

$(BUILD)/libexec/judge-cell: $(call plain_objects,$(CELL_SOURCES))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) -static $^ -o $@

$(BUILD)/libexec/solvers/%: $$(call plain_objects,$$(wildcard solvers/$$*/*.c solvers/common/*.c))
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) -static -s $^ -o $@

$(BUILD)/share/problems:
	@mkdir -p $(@D)
	@ln -sfnr problems $@

$(BUILD)/unit-tests: $(call objects,$(TEST_SOURCES) $(SOLVER_SOURCES)) $(BUILD)/libjudge.a | all
	@echo "  LD  $@"
	@$(LINK) $^ $(LIBS) $(shell pkg-config --libs check 2>/dev/null) -o $@

clean:
	rm -rf build

include $(sort $(wildcard scripts/make/*.mk))
-include $(call files,$(BUILD)/obj $(BUILD)/plain,-name '*.d')
