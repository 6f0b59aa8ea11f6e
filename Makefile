# make             build/cgdelta, build/git-cgdelta and build/libcgdelta.a
# make demo        compare a sample pair
# make test        needs only a C compiler, make and sh
# docs/architecture.md lists the other targets.

CFLAGS ?= -O2
BUILD ?= build

# The memory cap, in bytes.
CGD_MEMORY ?= 1073741824

# The folder of port/lanes that scans many bytes at once. "portable" suits any CPU. "avx2" is sse2,
# and a second copy of the skimmer for the CPUs that can run it.
PREDEFINED := $(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>/dev/null)
if_defined = $(if $(filter $1,$(PREDEFINED)),$2,$3)
LANES ?= $(call if_defined,__x86_64__,avx2,$(call if_defined,__ARM_BIG_ENDIAN,portable,$(call if_defined,__ARM_NEON,neon,portable)))
LANES := $(LANES)

# The program starts sooner with no library to load. If this link fails, the usual one is made, as it
# is with `make STATIC=`. Sanitizers and coverage need that.
STATIC ?= $(if $(filter -fsanitize% --coverage -fprofile%,$(CFLAGS) $(LDFLAGS)),,-static-pie -Wl,--gc-sections)

VERSION := $(shell sed -n 's/^.define CGD_VERSION "\(.*\)"/\1/p' src/cgdelta.h)

CLI_SOURCES := $(sort $(wildcard src/cli/*.c))
LIB_SOURCES := $(filter-out $(CLI_SOURCES),$(sort $(wildcard src/*.c src/*/*.c src/*/*/*.c)))
HOST_SOURCES := $(sort $(wildcard port/host/*.c))
POSIX_SOURCES := port/posix/posix.c $(HOST_SOURCES)
HEADERS := $(wildcard src/*.h src/*/*.h src/*/*/*.h port/*.h port/host/*.h port/lanes/*.h port/lanes/*/*.h)

WARNINGS := -std=c99 -pedantic -Wall -Wextra -Wconversion
FREESTANDING := -ffreestanding -fno-stack-protector -ffunction-sections -fdata-sections
INCLUDES := -Isrc -Iport -Iport/lanes/$(LANES:avx2=sse2)
POSIX := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64

LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o)
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/obj/%.o)

ifeq ($(LANES),avx2)
INCLUDES += -DCGD_WIDE_LANES=1
LIB_OBJECTS += $(BUILD)/obj/port/lanes/avx2/detect.o $(BUILD)/obj/skim_wide.o
endif
WIDE_LANES := -Iport/lanes/avx2 -mavx2 -mbmi -mbmi2 -mpopcnt -Dcgd_skim=cgd_skim_wide

.PHONY: all demo clean FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/cgdelta $(BUILD)/git-cgdelta $(BUILD)/libcgdelta.a

$(BUILD)/git-cgdelta: port/packaging/git-cgdelta
	@mkdir -p $(@D)
	@cp $< $@ && chmod +x $@

# Rewritten only when a setting changes, so that the change rebuilds what depends on it.
$(BUILD)/settings: FORCE
	@mkdir -p $(@D)
	@echo '$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(STATIC) $(LANES) $(CGD_MEMORY)' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/obj/%.o: %.c $(HEADERS) $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) $(FREESTANDING) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/obj/skim_wide.o: src/read/valgrind/skim.c $(HEADERS) $(BUILD)/settings
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) $(FREESTANDING) $(WIDE_LANES) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

# The objects are linked into one first, so that the archive asks for nothing but the mem functions.
$(BUILD)/libcgdelta.a: $(LIB_OBJECTS)
	@$(CC) $(filter-out -fsanitize% --coverage -fprofile%,$(CFLAGS)) -r -nostdlib $^ -o $(BUILD)/obj/cgdelta.o
	@rm -f $@
	$(AR) rcs $@ $(BUILD)/obj/cgdelta.o

link_program = $(CC) $(WARNINGS) $(POSIX) $(INCLUDES) -DCGD_MEMORY=$(CGD_MEMORY) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(BUILD)/cgdelta: $(POSIX_SOURCES) $(CLI_OBJECTS) $(BUILD)/libcgdelta.a
	@echo "$(CC) ... -o $@"
	@$(link_program) $(STATIC) 2>$@.log && cat $@.log >&2 || $(link_program)
	@rm -f $@.log

demo: $(BUILD)/cgdelta
	$(BUILD)/cgdelta vectors/demo/old.callgrind vectors/demo/new.callgrind

clean:
	rm -rf $(BUILD)

include $(filter-out port/lanes/%,$(wildcard port/*.mk port/*/*.mk tests/*.mk tests/*/*.mk))
