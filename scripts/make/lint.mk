# `make lint` checks every file; `make lint FILES="a.c b.py"` only those. `make format` rewrites C.
# Example submissions and fixtures are data, faulty on purpose, and are not checked.

FILES ?= $(call files,judge solvers scripts .ci,-not -path '*/node_modules/*' -not -name '*.pyc')
interpreted_by = $(shell awk 'FNR == 1 { if (/^\x23!.*($(1))/) print FILENAME; nextfile }' \
                         /dev/null $(FILES))
C_FILES = $(foreach f,$(filter %.c %.h,$(FILES)),$(if $(findstring /assets/,$(f)),,$(f)))
SHELL_FILES = $(sort $(filter %.sh,$(FILES)) $(call interpreted_by,\/sh|bash))
PYTHON_FILES = $(sort $(filter %.py,$(FILES)) $(call interpreted_by,python))
TYPED_PYTHON_FILES = $(filter-out judge/tests/%,$(PYTHON_FILES))

.PHONY: lint lint-format lint-c lint-shell lint-python lint-js format

lint: lint-format lint-shell lint-python $(if $(filter %.js,$(FILES)),lint-js) lint-c

lint-format:
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

lint-c:
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -r -P "$$(nproc)" -I{} sh -c \
	    'out=$$(clang-tidy --quiet "$$0" -- "$$@" 2>&1) || { echo "$$out"; exit 1; }' \
	    {} $(LANGUAGE) '-DCOMMANDS=$(COMMANDS)'

lint-shell:
	@$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))

lint-python:
	@$(if $(PYTHON_FILES),$(PYTHON) -m flake8 $(PYTHON_FILES))
	@$(if $(TYPED_PYTHON_FILES),$(PYTHON) -m mypy --strict --scripts-are-modules \
	    --cache-dir build/mypy $(TYPED_PYTHON_FILES))

.ci/node_modules: .ci/package-lock.json
	npm --prefix .ci ci --ignore-scripts --no-audit --no-fund
	@touch $@

# The drivers in judge/language/assets are templates, not programs.
lint-js: .ci/node_modules
	@.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs judge/server judge/report
	@.ci/node_modules/.bin/tsc --project .ci

format:
	@$(if $(C_FILES),clang-format -i $(C_FILES))
