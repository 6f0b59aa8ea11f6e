# make install, uninstall    honour PREFIX and DESTDIR; docs/start.md describes them
# make dist-source, dist     the release files, in build/dist
# make test-packaging        all of that, git cgdelta, the action, and the recipes of docs/gate.md

PREFIX ?= /usr/local
DIST := $(BUILD)/dist
DIST_NAME := cgdelta-$(VERSION)

# Each is MODE:SOURCE:PLACE.
INSTALLED := \
    755:$(BUILD)/cgdelta:bin/cgdelta \
    755:$(BUILD)/git-cgdelta:bin/git-cgdelta \
    644:$(BUILD)/libcgdelta.a:lib/libcgdelta.a \
    644:src/cgdelta.h:include/cgdelta.h \
    644:port/recorder/cgd_recorder.c:share/cgdelta/cgd_recorder.c \
    644:port/recorder/cgd_recorder.h:share/cgdelta/cgd_recorder.h \
    644:port/packaging/cgdelta.1:share/man/man1/cgdelta.1 \
    644:port/packaging/git-cgdelta.1:share/man/man1/git-cgdelta.1 \
    644:port/packaging/cgdelta.bash:share/bash-completion/completions/cgdelta \
    644:port/packaging/cgdelta.zsh:share/zsh/site-functions/_cgdelta
INSTALLED_PC := lib/pkgconfig/cgdelta.pc

.PHONY: install uninstall dist-source dist test-packaging

# The .pc file is written in place, so that `sudo make install` leaves no file of its own in build/.
install: all
	@set -e; umask 022; root='$(DESTDIR)$(PREFIX)'; \
	for item in $(INSTALLED); do \
	    source=$${item#*:} place=$$root/$${item##*:}; \
	    mkdir -p "$${place%/*}"; \
	    install -m "$${item%%:*}" "$${source%:*}" "$$place"; \
	    echo "$$place"; \
	done; \
	mkdir -p "$$root/$(dir $(INSTALLED_PC))"; \
	{ printf 'prefix=%s\n' '$(PREFIX)' | sed 's/ /\\ /g'; \
	    sed 's/@VERSION@/$(VERSION)/' port/packaging/cgdelta.pc.in; } >"$$root/$(INSTALLED_PC)"; \
	echo "$$root/$(INSTALLED_PC)"

uninstall:
	@for item in $(INSTALLED) $(INSTALLED_PC); do rm -f '$(DESTDIR)$(PREFIX)'/"$${item##*:}" || exit; done

dist-source:
	@mkdir -p $(DIST)
	@sh port/packaging/archive.sh $(DIST_NAME) $(BUILD) $(DIST)/$(DIST_NAME)-source.tar.gz
	@echo $(DIST)/$(DIST_NAME)-source.tar.gz

# A host that is also a cross target ships the cross build, which is the same on every host.
DIST_CPUS = $(sort $(HOST_CPU) $(CROSS_CPUS))
dist_build = $(if $(filter $1,$(CROSS_CPUS)),$1,static)

dist: dist-source static cross amalgamation
	@cp $(AMALGAMATION) $(DIST)
	@$(foreach cpu,$(DIST_CPUS),cp $(BUILD)/$(call dist_build,$(cpu))/cgdelta $(DIST)/$(DIST_NAME)-linux-$(cpu) &&) :
	@cd $(DIST) && sha256sum $(DIST_CPUS:%=$(DIST_NAME)-linux-%) $(DIST_NAME)-source.tar.gz cgdelta.c cgdelta.h >SHA256SUMS
	@cat $(DIST)/SHA256SUMS

test-packaging:
	@$(MAKE) -s all dist >/dev/null
	@sh tests/tally.sh $(foreach script,$(wildcard tests/packaging/*_test.sh),'sh $(script) $(abspath $(BUILD)/cgdelta)')
