# make bench          every table below, as Markdown; each can be made alone
#   bench-targets     the speed targets, as ratios; a row that needs a missing script is left out
#   bench-peers       beside Valgrind's scripts and wc -l; VALGRIND_NEW is a folder of newer scripts
#   bench-sizes       memory size against the top rows that it finds; needs jq
#   bench-scaling     ten times the bytes, and ten times the functions
#   bench-full-table  a full table against a roomy one
#   bench-stream      peak RSS on a piped stream of STREAM_GB gigabytes
#   bench-captures    the readers of docs/firmware.md beside wc -l, and gzip beside gzip -dc
# PROFILES is a folder with the large pairs, plain or .xz. Without it, the first three generate theirs.
# SAMPLES is a file of `perf script` with call chains, plain or .xz; it too can be generated.

BENCH_TABLES := targets peers sizes scaling full-table stream captures
BENCH_TOOLS := $(addprefix $(BUILD)/tests/,measure generate)
STREAM_GB ?= 1

.PHONY: bench $(BENCH_TABLES:%=bench-%)

$(BUILD)/tests/measure $(BUILD)/tests/generate: $(BUILD)/tests/%: tests/bench/%.c $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) -std=c99 -Wall -Wextra -O2 $(POSIX) $< -lm -o $@

bench_table = PROFILES='$(PROFILES)' SAMPLES='$(SAMPLES)' VALGRIND_NEW='$(VALGRIND_NEW)' STREAM_GB='$(STREAM_GB)' \
    sh tests/bench/$(subst -,_,$1).sh $(abspath $(BUILD))

# One recipe, so that make -j never times two tables at once.
bench: all $(BENCH_TOOLS)
	@$(foreach table,$(BENCH_TABLES),$(call bench_table,$(table)) &&) true

$(BENCH_TABLES:%=bench-%): bench-%: all $(BENCH_TOOLS)
	@$(call bench_table,$*)
