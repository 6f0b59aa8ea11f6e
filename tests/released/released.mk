# `make test-released`: what worked with the last release still works, and gives the same answers.
# Needs git, and xz for the corpus. Results that were corrected since are in corrected.tsv.

RELEASED_COMMIT := 7509713
RELEASED := $(BUILD)/released

.PHONY: test-released

$(RELEASED)/tree/build/cgdelta:
	@git cat-file -e '$(RELEASED_COMMIT)^{commit}' 2>/dev/null || { \
	    echo 'test-released: the git history lacks commit $(RELEASED_COMMIT); use a full clone, or git fetch --unshallow' >&2; \
	    exit 1; }
	@mkdir -p $(RELEASED)/tree
	@git archive $(RELEASED_COMMIT) | tar -x -C $(RELEASED)/tree
	@$(MAKE) -s -C $(RELEASED)/tree BUILD=build CFLAGS=-O1 CPPFLAGS= LDFLAGS= build/cgdelta >/dev/null

$(RELEASED)/keeps_fields: tests/released/keeps_fields.c
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $< -o $@

# Today's command line on the released port.
$(RELEASED)/cgdelta-old-port: $(RELEASED)/tree/build/cgdelta $(CLI_OBJECTS) $(BUILD)/libcgdelta.a
	@$(CC) $(TEST_FLAGS) -DCGD_MEMORY=$(CGD_MEMORY) $(RELEASED)/tree/port/posix/posix.c $(filter-out $<,$^) -o $@

test-released: all $(addprefix $(RELEASED)/,tree/build/cgdelta keeps_fields cgdelta-old-port)
	@$(if $(wildcard $(CORPUS)/profiles),,echo '$(CORPUS) is missing, so real inputs are left out')
	@CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' sh tests/tally.sh \
	    $(foreach suite,programs vectors,'sh tests/released/$(suite).sh $(abspath $(BUILD))') \
	    $(if $(wildcard $(CORPUS)/profiles),'sh tests/released/corpus.sh $(abspath $(BUILD) $(CORPUS))')
