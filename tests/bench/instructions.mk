# make check-instructions    fails if cgdelta runs 3% more instructions than tests/bench/baseline
# make record-instructions   rewrites that baseline
# Both need valgrind, and clang and qemu-user for aarch64. The static builds have their own mem
# functions, so the counts do not depend on which ones a C library picks for the CPU. They do depend
# on the compiler and the instruction set.

INSTRUCTIONS := $(BUILD)/instructions
BASELINE := tests/bench/baseline

.PHONY: check-instructions record-instructions

$(INSTRUCTIONS): $(BUILD)/static/cgdelta.debug $(BUILD)/aarch64/cgdelta.debug $(BUILD)/tests/generate FORCE
	@sh tests/bench/profile_self.sh $(abspath $(filter-out FORCE,$^) $@)

check-instructions: $(INSTRUCTIONS) $(BUILD)/cgdelta
	$(BUILD)/cgdelta --limit 3% --top 5 $(BASELINE) $(INSTRUCTIONS)

record-instructions: $(INSTRUCTIONS) $(BUILD)/cgdelta
	rm -rf $(BASELINE)
	$(BUILD)/cgdelta --snapshot $(BASELINE) $(INSTRUCTIONS)
