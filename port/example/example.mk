# make example   counters.c for a Cortex-M3 and for an ATmega2560, from the amalgamation

# Another program that has a `main` and prints with port/uart/uart.h can take its place.
FIRMWARE ?= port/example/counters.c
FIRMWARE_OUT ?= $(BUILD)/example
FIRMWARE_FLAGS ?= -Os

firmware_flags = -std=c99 -pedantic -Wall -Wextra -DCGD_MINIMAL=1 $(FIRMWARE_FLAGS) -Isrc -Iport \
    -ffreestanding -ffunction-sections -fdata-sections -Wl,--gc-sections

.PHONY: example

example: $(FIRMWARE_OUT)/lm3s6965evb.elf $(FIRMWARE_OUT)/mega2560.elf

$(FIRMWARE_OUT)/lm3s6965evb.elf: $(FIRMWARE) $(AMALGAMATION) port/example/start.c port/board/reset.c \
    port/board/cortex-m/entry.S port/uart/lm3s6965.c port/runtime/mem_small.c
	@$(call need,$(ARM_TOOLS))
	@mkdir -p $(@D)
	@arm-none-eabi-gcc $(CORTEX_M3) $(firmware_flags) $(filter-out %.h,$^) -nostdlib \
	    -Wl,--defsym=board_stack_size=2048 -T port/board/lm3s6965evb.ld -o $@

$(FIRMWARE_OUT)/mega2560.elf: $(FIRMWARE) $(AMALGAMATION) port/uart/atmega2560.c
	@$(call need,$(AVR_TOOLS))
	@mkdir -p $(@D)
	@avr-gcc -mmcu=atmega2560 $(firmware_flags) $(filter-out %.h,$^) -o $@
