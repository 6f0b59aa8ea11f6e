# `make test`: every C program in tests/unit and tests/property, every script in tests/cli (which
# gets the program's path), and the vectors: whole, a byte at a time and at random cuts.

TEST_FLAGS = -std=c99 -Wall -Wextra $(POSIX) $(INCLUDES) -Itests $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c tests/property/*_test.c))
TEST_SCRIPTS := $(wildcard tests/cli/*.sh)
TEST_HEADERS := $(wildcard tests/*.h tests/support/*.h)

.PHONY: test

$(TEST_PROGRAMS): $(BUILD)/%: %.c $(TEST_HEADERS) $(BUILD)/libcgdelta.a
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $< $(BUILD)/libcgdelta.a -o $@

$(BUILD)/tests/cgdelta-cut: tests/support/cut_reads.c $(POSIX_SOURCES) $(CLI_OBJECTS) $(BUILD)/libcgdelta.a
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) -DCGD_MEMORY=$(CGD_MEMORY) -Dcgd_port_read=whole_read -c port/posix/posix.c -o $@.o
	@$(CC) $(TEST_FLAGS) $(filter-out port/posix/%,$^) $@.o -o $@

test: all $(TEST_PROGRAMS) $(BUILD)/tests/cgdelta-cut
	@sh tests/tally.sh $(TEST_PROGRAMS) \
	    'sh tests/vectors.sh $(BUILD)/cgdelta' \
	    'SUITE=vectors-bytewise CUT=1 sh tests/vectors.sh $(BUILD)/tests/cgdelta-cut' \
	    'SUITE=vectors-cut CUT=7 sh tests/vectors.sh $(BUILD)/tests/cgdelta-cut' \
	    $(foreach script,$(TEST_SCRIPTS),'sh $(script) $(abspath $(BUILD)/cgdelta)')
