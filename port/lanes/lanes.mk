# The lanes of each CPU's Linux builds, where they are not the portable ones.
LANES_x86_64 := -Iport/lanes/sse2
LANES_aarch64 := -Iport/lanes/neon

# A few ARMv7 CPUs have no NEON; for those, `make cross LANES_armv7=`. On an ARMv7 host, a C library
# may not link with this calling convention, so the portable lanes stay.
LANES_armv7 := $(if $(filter armv7,$(HOST_CPU)),,-Iport/lanes/neon -mfloat-abi=softfp -mfpu=neon)

# The files that see every byte or every function of the input.
HOT_SOURCES := src/read/valgrind/skim.c src/base/hash.c src/base/map.c src/store/calls.c port/runtime/mem_fast.c
