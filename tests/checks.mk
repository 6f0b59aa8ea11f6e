# The longer checks, which need clang and its tools. docs/architecture.md describes them.

FUZZ_SECONDS ?= 900
FUZZ_TARGETS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzz/%,$(wildcard tests/fuzz/*.c))
SANITIZE := -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
COVERAGE_GOAL := 95

.PHONY: fuzz-programs fuzzers fuzz fuzz-short test-sanitized test-memory coverage

$(FUZZ_TARGETS): $(BUILD)/fuzz/%: tests/fuzz/%.c tests/fuzz/promises.h $(wildcard tests/support/*.h) $(LIB_OBJECTS) $(CLI_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) -fsanitize=fuzzer $< $(LIB_OBJECTS) $(if $(filter options,$*),$(CLI_OBJECTS)) -o $@

fuzz-programs: $(FUZZ_TARGETS)

fuzzers:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzzing CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' fuzz-programs

fuzz: fuzzers
	@sh tests/fuzz/run.sh $(BUILD)/fuzzing/fuzz -max_total_time=$(FUZZ_SECONDS)

fuzz-short: fuzzers
	@rm -rf $(BUILD)/fuzzing/fuzz/*.learnt
	@sh tests/fuzz/run.sh $(BUILD)/fuzzing/fuzz -seed=1 -runs=2500

# Between them, these three also run each of the host's lanes.
test-sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CC=clang CFLAGS='$(SANITIZE)' test

# Under MSan a process or a large block is slow to start, so the tests that start thousands are left out.
SLOW_UNDER_MSAN := $(foreach name,profiles renames reports captures,%/property/$(name)_test)

test-memory:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/memory CC=clang LANES=$(LANES:avx2=sse2) CFLAGS='-g -O1 -fsanitize=memory' \
	    TEST_SCRIPTS= TEST_PROGRAMS='$(patsubst $(BUILD)/%,$(BUILD)/memory/%,$(filter-out $(SLOW_UNDER_MSAN),$(TEST_PROGRAMS)))' test

coverage:
	@rm -rf $(BUILD)/coverage
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/coverage CC=gcc LANES=portable CFLAGS='-O0 --coverage' test >/dev/null
	@sh tests/coverage.sh $(BUILD)/coverage/obj $(COVERAGE_GOAL)

# The ports with their own targets are left to lint-ports.
C_FILES = $(shell find src port tests -name '*.[ch]')
TIDIED_TESTS = $(filter-out tests/ports/% tests/rigs/% %.h,$(filter tests/%,$(C_FILES)))
STRICT := $(WARNINGS) -Werror -Isrc -Iport -fsyntax-only

LINTS := lint-includes lint-format lint-shell lint-source lint-tests lint-strict
.PHONY: lint $(LINTS)

lint: $(LINTS)

lint-includes:
	@awk -f tests/lint/includes.awk tests/lint/includes.txt $(sort $(filter src/%,$(C_FILES)))
	@sh tests/lint/includes_test.sh >/dev/null || sh tests/lint/includes_test.sh

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	@shellcheck -x .ci/run port/packaging/git-cgdelta $(shell find .ci port tests -name '*.sh' -o -name '*.bash')

lint-source:
	@$(call tidy,$(LIB_SOURCES) $(CLI_SOURCES),$(WARNINGS) -ffreestanding $(INCLUDES))
	@$(call tidy,src/read/valgrind/skim.c,$(WARNINGS) -ffreestanding -Isrc $(PORTABLE))
	@$(if $(filter avx2,$(LANES)),$(call tidy,src/read/valgrind/skim.c port/lanes/avx2/detect.c,$(WARNINGS) -ffreestanding $(WIDE_LANES) $(INCLUDES)))
	@$(call tidy,$(POSIX_SOURCES),$(WARNINGS) $(POSIX) $(INCLUDES) -DCGD_MEMORY=$(CGD_MEMORY))

lint-tests:
	@$(call tidy,$(TIDIED_TESTS),-std=c99 $(POSIX) $(INCLUDES) -Itests)

# $(call tidy,FILES,FLAGS). The analyzer's default depth would take a third of CI's time.
# Given several files at once, it mistakes each va_list after the first file's.
ANALYZER_DEPTH := -Xclang -analyzer-config -Xclang max-nodes=10000
tidy = found=$$(printf '%s\n' $1 | xargs -I {} clang-tidy --quiet {} -- $2 $(ANALYZER_DEPTH) 2>&1) || \
    { printf '%s\n' "$$found" | grep -av ' generated.$$'; exit 1; }

# Some of gcc's warnings come only from its optimiser.
lint-strict:
	@for cc in gcc clang; do \
	    $$cc $(STRICT) -ffreestanding $(PORTABLE) -DCGD_FULL=0 $(LIB_SOURCES) $(CLI_SOURCES) || exit; \
	done
	@clang $(STRICT) -ffreestanding $(INCLUDES) $(LIB_SOURCES) $(CLI_SOURCES)
	@clang $(STRICT) $(POSIX) $(INCLUDES) -DCGD_MEMORY=$(CGD_MEMORY) $(POSIX_SOURCES)
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/strict CC=gcc CFLAGS='-O2 -Werror' all >/dev/null

# cgdelta's own cost, against the budgets of .cgdelta. With REV=main it also names the costly edits.
.PHONY: check-instructions
check-instructions: all
	@MAKEFLAGS= $(BUILD)/git-cgdelta $(or $(REV),HEAD)
