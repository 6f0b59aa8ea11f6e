# `make test-corpus CORPUS=FOLDER`: real profiles and reports against their stated answers, and
# against Valgrind's own scripts. Needs valgrind, jq and xz. VALGRIND_NEW is a folder with the
# scripts of Valgrind 3.21 or later; without it, the checks that need them are skipped.

CORPUS ?= ../shared
UNPACKED := $(BUILD)/corpus
CORPUS_SUITES ?= bot_reports cases public profiles script_reports self_costs call_graph cg_diff \
    snapshots small_memory peak_memory planted causes refactorings captures views edits firmware

.PHONY: test-corpus

$(BUILD)/tests/rule_tool: tests/corpus/rule_tool.c $(BUILD)/libcgdelta.a
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $^ -o $@

test-corpus: all amalgamation $(addprefix $(BUILD)/tests/,rule_tool measure)
	@sh tests/corpus/unpack.sh '$(CORPUS)/profiles' $(UNPACKED)
	@sh tests/corpus/unpack.sh '$(CORPUS)/profiles/reports' $(UNPACKED)/reports
	@MAKEFLAGS= CC='$(CC)' VALGRIND_NEW='$(VALGRIND_NEW)' sh tests/tally.sh \
	    $(foreach suite,$(CORPUS_SUITES),'sh tests/corpus/$(suite).sh $(abspath $(BUILD) $(CORPUS))') \
	    'sh tests/corpus/perl_rules.sh $(BUILD)/tests/rule_tool'
