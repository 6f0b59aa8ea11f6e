# `make test-rust-v0`: the v0 demangler against c++filt, on real symbols. Needs rustc and binutils.

.PHONY: test-rust-v0

$(BUILD)/tests/v0_tool: tests/corpus/v0_tool.c $(BUILD)/libcgdelta.a
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $^ -o $@

test-rust-v0: $(BUILD)/tests/v0_tool
	@MAKEFLAGS= sh tests/corpus/rust_v0.sh $<
