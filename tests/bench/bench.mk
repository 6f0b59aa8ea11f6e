$(BUILD)/tests/measure: tests/bench/measure.c $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) -std=c99 -Wall -Wextra -O2 $(POSIX) $< -o $@
