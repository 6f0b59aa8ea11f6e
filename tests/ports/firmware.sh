#!/bin/sh
# The minimal build gives the host's rows on a Cortex-M3, and on an ATmega2560 with its 16-bit int.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh

fenced text docs/embedding.md 2 >"$scratch/counters.txt"
for board in lm3s6965evb mega2560; do
    capture sh port/example/qemu.sh "$board" "$BUILD/example/$board.elf"
    expect_report "the example on $board" "$scratch/counters.txt"
done

for limits in 0 1; do
    out=$scratch/limits-$limits
    flags="-Os -Werror -DCGD_WITH_LIMITS=$limits"
    [ "$limits" -eq 1 ] || flags="$flags -DSMALL_BLOCK=2048"
    check "rows.c builds with limits at $limits" quietly make BUILD="$BUILD" example \
        FIRMWARE=tests/ports/rows.c FIRMWARE_OUT="$out" FIRMWARE_FLAGS="$flags"
    for board in lm3s6965evb mega2560; do
        capture sh port/example/qemu.sh "$board" "$out/$board.elf"
        expect_report "rows on $board with limits at $limits" tests/ports/rows.txt
    done
done

finish firmware
