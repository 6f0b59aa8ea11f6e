# make test-rigs: the recipes of docs/firmware.md. It needs the tools of test-ports, which runs it.
#   QEMU_NEW   a folder with another QEMU to run them on as well; see install-qemu.sh

.PHONY: test-rigs

test-ports: test-rigs

test-rigs: all
	@$(call need,$(QEMU_TOOLS) $(ARM_TOOLS))
	@sh tests/tally.sh 'sh tests/rigs/recipes.sh $(abspath $(BUILD)/cgdelta)' \
	    $(if $(QEMU_NEW),'PATH="$(abspath $(QEMU_NEW)):$$PATH" sh tests/rigs/recipes.sh $(abspath $(BUILD)/cgdelta)')
