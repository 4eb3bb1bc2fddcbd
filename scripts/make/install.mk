# Installing and packaging. The programs find their parts relative to themselves, so the folders
# under PREFIX are fixed and an installed tree can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*JUDGE_VERSION "\(.*\)"/\1/p' judge/base/system/host.h)
DIST := judge-$(VERSION)
DIST_FILES := Makefile README.md docs judge problems scripts solvers testdata .ci .clang-format \
              .clang-tidy .flake8 .gitattributes .gitignore

.PHONY: install uninstall dist deb

install: all
	@scripts/install-tree install '$(BUILD)' '$(DESTDIR)' '$(PREFIX)'

uninstall:
	@scripts/install-tree uninstall '$(BUILD)' '$(DESTDIR)' '$(PREFIX)'

dist:
	@mkdir -p build
	tar -czf build/$(DIST).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --mode=u+rw,go=rX --exclude=node_modules --exclude=__pycache__ \
	    --transform 's,^,$(DIST)/,S' $(DIST_FILES)

deb: all
	@scripts/packaging/build-deb '$(BUILD)' '$(VERSION)'
