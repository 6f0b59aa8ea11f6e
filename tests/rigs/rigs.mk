# make test-rigs: the QEMU recipes of docs/rigs.md. It needs the tools of test-ports, which runs it.

.PHONY: test-rigs

test-ports: test-rigs

test-rigs: all
	@$(call need,$(QEMU_TOOLS) $(ARM_TOOLS))
	@sh tests/rigs/recipes.sh $(abspath $(BUILD)/cgdelta)
