# make test-ports   runs every port; with CORPUS=FOLDER, on its reports/ and profiles/ too
# make test-amalgamation   the one-file library under each compiler, and the vectors on it
# make test-switches       a small program under each switch, on alone and off alone
# make lint-ports   clang-tidy and a strict compile of the ports, each for its own target

PORT_TESTS := $(BUILD)/tests/ports
PORT_TEST_FLAGS := $(WARNINGS) -D_GNU_SOURCE -Isrc -Iport -Itests
QEMU_TOOLS := qemu-aarch64:qemu-user qemu-system-arm:qemu-system-arm qemu-system-riscv32:qemu-system-misc \
    qemu-system-avr:qemu-system-misc

.PHONY: test-amalgamation test-switches test-ports lint-ports

$(PORT_TESTS)/narrow-pipes: tests/ports/narrow_pipes.c
	@mkdir -p $(@D)
	@$(CC) $(PORT_TEST_FLAGS) -O2 $< -o $@

# The functions under test are renamed, so that the C library's stay apart.
$(PORT_TESTS)/runtime-%: tests/ports/runtime_test.c port/runtime/mem_%.c port/runtime/aeabi.c
	@mkdir -p $(@D)
	@$(CC) $(PORT_TEST_FLAGS) -O2 -ffreestanding -U_FORTIFY_SOURCE \
	    $(foreach name,memcpy memmove memset memcmp,-D$(name)=port_$(name)) $^ -o $@

test-amalgamation: all amalgamation
	@$(call need,$(CLANG_TOOLS) $(ARM_TOOLS) $(AVR_TOOLS))
	@BUILD='$(abspath $(BUILD))' sh tests/ports/amalgamation.sh

test-switches: amalgamation
	@BUILD='$(abspath $(BUILD))' sh tests/ports/switches.sh

test-ports: all static musl cross boards example $(addprefix $(PORT_TESTS)/,narrow-pipes runtime-small runtime-fast)
	@$(call need,$(QEMU_TOOLS) $(AVR_TOOLS) $(LLVM_TOOLS) strace:strace unshare:util-linux script:bsdutils xz:xz-utils)
	@BUILD='$(abspath $(BUILD))' CORPUS='$(PORT_CORPUS)' CGD_MEMORY=$(CGD_MEMORY) sh tests/tally.sh \
	    $(PORT_TESTS)/runtime-small $(PORT_TESTS)/runtime-fast 'sh tests/ports/stack_bound.sh' \
	    $(foreach port,$(LINUX_BUILDS) $(BOARDS),'sh tests/ports/vectors.sh $(port)') \
	    $(foreach port,posix $(LINUX_BUILDS),'sh tests/ports/linux.sh $(port)') \
	    $(foreach board,$(BOARDS),'sh tests/ports/semihosting.sh $(board)') \
	    'sh tests/ports/uart.sh' 'sh tests/ports/firmware.sh' \
	    'sh tests/ports/docs.sh' $(if $(PORT_CORPUS),'sh tests/ports/corpus.sh')

# $(call lint_port,FILES,FLAGS,CLANG'S TARGET,GCC)
lint_port = { $(call tidy,$1,$(WARNINGS) -Isrc -Iport $2 $3); } && \
    clang $3 $(STRICT) $2 $1 && $4 $(STRICT) $2 $1
LINTED_ON_BOARDS := $(wildcard port/board/*.c port/semihosting/*.c port/example/*.c) \
    port/recorder/cgd_recorder.c port/uart/protocol.c port/uart/lm3s6965.c port/runtime/aeabi.c port/runtime/mem_small.c
LINTED_ON_LINUX := $(wildcard port/linux/*.c) port/runtime/mem_fast.c

lint-ports:
	@$(call need,clang-tidy:clang-tidy $(CLANG_TOOLS) $(ARM_TOOLS) $(AVR_TOOLS))
	@$(call lint_port,$(LINTED_ON_BOARDS),-ffreestanding $(CORTEX_M0) $(call board_flags,lint),--target=arm-none-eabi,arm-none-eabi-gcc)
	@$(foreach cpu,x86_64 $(CROSS_CPUS),$(call lint_port,$(LINTED_ON_LINUX),-ffreestanding $(call linux_flags,$(cpu)),$(TARGET_$(cpu):-mno-relax=),gcc) &&) :
	@$(call tidy,$(wildcard tests/rigs/*.c),-std=gnu99 -ffreestanding --target=arm-none-eabi $(CORTEX_M3) -Iport/recorder -DRECORDED -DPLANTED)
	@avr-gcc -mmcu=atmega2560 $(STRICT) port/uart/atmega2560.c
	@$(call lint_port,$(wildcard tests/ports/*.c),$(PORT_TEST_FLAGS),,gcc)
