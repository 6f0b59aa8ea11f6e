# The lanes of each CPU's Linux builds, where they are not the portable ones.
LANES_x86_64 := -Iport/lanes/sse2
LANES_aarch64 := -Iport/lanes/neon

# The files that see every byte or every function of the input.
HOT_SOURCES := src/read/valgrind/skim.c src/base/hash.c src/ledger/table.c port/runtime/mem_fast.c
