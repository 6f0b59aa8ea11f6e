# make static, musl, cross, boards   the ports; docs/embedding.md describes them
# make sizes                         their footprint, against the budgets of docs/figures.md

CROSS_CPUS := aarch64 armv7 riscv64 powerpc
BOARDS := microbit lm3s6965evb rv32-virt
LIBRARY_BUILDS := minimal minimal-limits minimal-valgrind library

HOST_CPU := $(patsubst armv7%,armv7,$(patsubst arm,armv7,$(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))))
PORT_HEADERS := $(HEADERS) $(wildcard port/*/*.h port/linux/*/*.h port/runtime/*.inc)
CORE_SOURCES := $(LIB_SOURCES) $(CLI_SOURCES)

# Real inputs are used only when asked for, whatever default other targets give CORPUS.
PORT_CORPUS = $(if $(filter file,$(origin CORPUS)),,$(abspath $(CORPUS)))

# $(call need,PROGRAM:PACKAGE ...) is a command that fails unless each program is installed.
need = for tool in $1; do command -v "$${tool%:*}" >/dev/null || { \
    echo "$${tool%:*} is missing; install the package $${tool\#*:}, or run port/install-toolchains.sh" >&2; \
    exit 1; }; done

# The stack bound is read from the linked code. It needs frame and line records, frames measured
# from the stack pointer, and no jump through a register that is not a call.
MEASURABLE := -g1 -fomit-frame-pointer -fno-jump-tables
PORT_FLAGS := $(WARNINGS) $(FREESTANDING) -Isrc -Iport $(MEASURABLE) -fno-pie \
    -fno-asynchronous-unwind-tables -fno-unwind-tables -U_FORTIFY_SOURCE
PORT_LINK := -static -Wl,--gc-sections,--build-id=none,-z,noexecstack
PORTABLE := -Iport/lanes/portable

# port/lanes may give a CPU's Linux builds their lanes, and name the files that see every input byte.
-include port/lanes/lanes.mk
LANES_x86_64 ?= -Iport/lanes/sse2
HOT_SOURCES ?= src/read/valgrind/skim.c src/base/hash.c src/store/table.c port/runtime/mem_fast.c
lanes_of = $(or $(LANES_$1),$(PORTABLE))

# ---- Each build has a compiler with its flags, the tools it needs, its sources and link flags ----

CLANG_TOOLS := clang:clang ld.lld:lld
ARM_TOOLS := arm-none-eabi-gcc:gcc-arm-none-eabi
AVR_TOOLS := avr-gcc:gcc-avr
LLVM_TOOLS := llvm-objdump:llvm llvm-dwarfdump:llvm llvm-readelf:llvm llvm-size:llvm

HOST_FLAGS := $(call lanes_of,$(HOST_CPU)) $(if $(filter x86_64,$(HOST_CPU)),-mno-red-zone -fcf-protection=none)
LINUX_LINK := -nostdlib -Wl,-z,norelro,-z,noseparate-code
linux_flags = -Iport/linux/$1 -DCGD_MEMORY=$(CGD_MEMORY)
linux_sources = $(CORE_SOURCES) $(HOST_SOURCES) port/linux/files.c port/linux/process.c port/linux/$1/entry.S \
    port/runtime/mem_$(if $(filter x86_64 aarch64,$1),fast,small).c $(if $(filter armv7,$1),port/runtime/aeabi.c)

static_CC := $(CC) $(HOST_FLAGS) $(call linux_flags,$(HOST_CPU))
static_TOOLS := $(firstword $(CC)):gcc
static_SOURCES = $(call linux_sources,$(HOST_CPU))
static_LINK := $(LINUX_LINK) -T port/linux/seldom.ld

musl_CC := musl-gcc $(HOST_FLAGS) $(POSIX) -DCGD_MEMORY=$(CGD_MEMORY) -DCGD_PORT_NAME=\"musl\"
musl_TOOLS := musl-gcc:musl-tools
musl_SOURCES := $(CORE_SOURCES) $(POSIX_SOURCES)

TARGET_aarch64 := --target=aarch64-linux-gnu
TARGET_armv7 := --target=armv7a-linux-gnueabi -mfloat-abi=soft
TARGET_riscv64 := --target=riscv64-linux-gnu -mno-relax
TARGET_powerpc := --target=powerpc-linux-gnu

define cross_settings
$1_CC := clang $(TARGET_$1) $(call lanes_of,$1) $(call linux_flags,$1)
$1_TOOLS := $(CLANG_TOOLS)
$1_SOURCES = $$(call linux_sources,$1)
$1_LINK := $(LINUX_LINK) -fuse-ld=lld
endef
$(foreach cpu,$(CROSS_CPUS),$(eval $(call cross_settings,$(cpu))))

CORTEX_M0 := -mcpu=cortex-m0 -mthumb
CORTEX_M3 := -mcpu=cortex-m3 -mthumb
RV32 := --target=riscv32-unknown-elf -march=rv32imac -mno-relax
BOARD_SOURCES := $(CORE_SOURCES) port/board/reset.c port/board/run.c port/board/absent.c \
    port/runtime/mem_small.c port/semihosting/semihosting.c
board_flags = $(PORTABLE) -DCGD_BOARD_NAME=\"$1\"

microbit_CC := arm-none-eabi-gcc $(CORTEX_M0) $(call board_flags,microbit) \
    -DCGD_FULL=0 -DCGD_WITH_JSON=1 -DCGD_WITH_NAMES=1
microbit_TOOLS := $(ARM_TOOLS)
microbit_SOURCES := $(BOARD_SOURCES) port/board/cortex-m/entry.S port/runtime/aeabi.c

lm3s6965evb_CC := arm-none-eabi-gcc $(CORTEX_M3) $(call board_flags,lm3s6965evb)
lm3s6965evb_TOOLS := $(ARM_TOOLS)
lm3s6965evb_SOURCES := $(BOARD_SOURCES) port/board/cortex-m/entry.S
UART_SOURCES := $(filter-out port/semihosting/%,$(lm3s6965evb_SOURCES)) port/uart/protocol.c \
    port/uart/lm3s6965.c

rv32-virt_CC := clang $(RV32) -fdebug-compilation-dir=. $(call board_flags,rv32-virt)
rv32-virt_TOOLS := $(CLANG_TOOLS)
rv32-virt_SOURCES := $(BOARD_SOURCES) port/board/rv32/entry.S
rv32-virt_LINK := -fuse-ld=lld

# The amalgamation as an embedder links it: the public functions, and all that they reach.
minimal_CC := arm-none-eabi-gcc $(CORTEX_M3) -DCGD_MINIMAL=1
minimal-limits_CC := $(minimal_CC) -DCGD_WITH_LIMITS=1
minimal-valgrind_CC := $(minimal_CC) -DCGD_WITH_VALGRIND=1
library_CC := arm-none-eabi-gcc $(CORTEX_M3) -DCGD_FULL=0
$(foreach build,$(LIBRARY_BUILDS),$(eval $(build)_TOOLS := $(ARM_TOOLS)) \
    $(eval $(build)_SOURCES := $(BUILD)/amalgamation/located.c port/runtime/mem_small.c))

# ---- Rules ----

LINUX_BUILDS := static musl $(CROSS_CPUS)
LINUX_PROGRAMS := $(LINUX_BUILDS:%=$(BUILD)/%/cgdelta)
BOARD_IMAGES := $(BOARDS:%=$(BUILD)/%/cgdelta.elf) $(BUILD)/lm3s6965evb/cgdelta-uart.elf
STACK_TOOL := $(addprefix port/footprint/,stack.sh code.awk stack.awk callbacks.txt)

.PHONY: static musl cross boards sizes

static: $(BUILD)/static/cgdelta
$(BUILD)/static/cgdelta $(BUILD)/static/cgdelta.debug: port/linux/seldom.ld
musl: $(BUILD)/musl/cgdelta
cross: $(CROSS_CPUS:%=$(BUILD)/%/cgdelta)
boards: $(BOARD_IMAGES)

# On Linux, the code that sees every input byte is built for speed. All else is built for size.
OPTIMIZE := -Os

# Smaller still, where the compiler takes it; docs/figures.md gives each flag's gain.
SMALLEST := -Oz -malign-data=abi -fno-inline-functions-called-once
TAKES_SMALLEST := $(shell $(CC) -Werror $(SMALLEST) -fsyntax-only -x c /dev/null 2>/dev/null && echo yes)
$(BUILD)/static/obj/%.o: OPTIMIZE := $(if $(TAKES_SMALLEST),$(SMALLEST),-Os)
$(foreach build,$(LINUX_BUILDS),$(HOT_SOURCES:%=$(BUILD)/$(build)/obj/%.o)): OPTIMIZE := -O2

# No path of the checkout is recorded.
port_cc = $($1_CC) $(PORT_FLAGS) -fdebug-prefix-map='$(CURDIR)'=.
port_objects = $(patsubst %,$(BUILD)/$1/obj/%.o,$2)
port_link = $(call port_cc,$1) $(PORT_LINK) $($1_LINK) $(filter %.o,$^) -o $@

define compile_rules
$(BUILD)/$1/settings: FORCE
	@$$(call need,$$($1_TOOLS))
	@mkdir -p $$(@D)
	@echo '$$($1_CC)' | cmp -s - $$@ || echo '$$($1_CC)' >$$@

$(BUILD)/$1/obj/%.o: % $(PORT_HEADERS) port/ports.mk $(BUILD)/$1/settings
	@mkdir -p $$(@D)
	@$$(call port_cc,$1) $$(OPTIMIZE) -c $$< -o $$@
endef

# cgdelta.debug is the same code with its symbols, for debuggers and for the stack bound.
define linux_rules
$(BUILD)/$1/cgdelta $(BUILD)/$1/cgdelta.debug: $(call port_objects,$1,$($1_SOURCES))
	@echo "$(firstword $($1_CC)) ... -o $$@"
	@$$(call port_link,$1) $$(if $$(filter %.debug,$$@),,-s)
endef

# Linked twice: first to find the stack bound, then with just that much stack.
define board_rules
$(BUILD)/$1/$2: $(call port_objects,$1,$3) port/board/$1.ld port/board/sections.ld $(STACK_TOOL)
	@$$(call need,$(LLVM_TOOLS))
	@echo "$(firstword $($1_CC)) ... -o $$@"
	@$$(call board_link,$1,0)
	@bound=$$$$(sh port/footprint/stack.sh $$@ _start) && $$(call board_link,$1,$$$${bound%% *})
endef
board_link = $(call port_link,$1) -nostdlib -Wl,--defsym=board_stack_size=$2 -T port/board/$1.ld

PUBLIC_FUNCTIONS := $(shell sed -n 's/^[a-z].*[ *]\(cgd_[a-z_]*\)[^a-z_ ;,].*[;,]$$/\1/p' src/cgdelta.h)

define library_rules
$(BUILD)/$1/cgdelta.elf: $(call port_objects,$1,$($1_SOURCES))
	@$$(call port_link,$1) -nostdlib -Wl,--entry=cgd_init $(PUBLIC_FUNCTIONS:%=-u %)
endef

$(foreach build,$(LINUX_BUILDS) $(BOARDS) $(LIBRARY_BUILDS),$(eval $(call compile_rules,$(build))))
$(foreach build,$(LINUX_BUILDS),$(eval $(call linux_rules,$(build))))
$(foreach build,$(LIBRARY_BUILDS),$(eval $(call library_rules,$(build))))
$(foreach board,$(BOARDS),$(eval $(call board_rules,$(board),cgdelta.elf,$($(board)_SOURCES))))
$(eval $(call board_rules,lm3s6965evb,cgdelta-uart.elf,$(UART_SOURCES)))

sizes: $(LINUX_PROGRAMS) $(LINUX_PROGRAMS:%=%.debug) $(BOARD_IMAGES) \
    $(LIBRARY_BUILDS:%=$(BUILD)/%/cgdelta.elf) $(BUILD)/tests/measure
	@$(call need,$(LLVM_TOOLS))
	@CORPUS='$(PORT_CORPUS)' sh port/footprint/sizes.sh $(BUILD) $(PUBLIC_FUNCTIONS)
