# The longer checks, which need clang and its tools. docs/development.md describes them.

FUZZ_SECONDS ?= 900
FUZZ_TARGETS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzz/%,$(wildcard tests/fuzz/*.c))
SANITIZE := -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
COVERAGE_GOAL := 95

.PHONY: fuzz-programs fuzzers fuzz fuzz-short test-sanitized test-memory test-portable coverage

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
	@sh tests/fuzz/run.sh $(BUILD)/fuzzing/fuzz -seed=1 -runs=10000

test-sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CC=clang CFLAGS='$(SANITIZE)' test

test-memory:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/memory CC=clang CFLAGS='-g -O1 -fsanitize=memory' test

test-portable:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/portable LANES=portable test

coverage:
	@rm -rf $(BUILD)/coverage
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage' test >/dev/null
	@sh tests/coverage.sh $(BUILD)/coverage/obj $(COVERAGE_GOAL)
