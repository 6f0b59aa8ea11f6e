#!/bin/sh
# rows.c links, and prints rows.txt, under each set of switches.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh

try() {
    rm -f "$scratch/rows"
    check "$* builds" "${CC:-cc}" -std=c99 "$@" -Isrc -Iport "$BUILD/amalgamation/cgdelta.c" \
        tests/ports/rows.c tests/ports/host_uart.c -o "$scratch/rows"
    capture "$scratch/rows"
    expect_report "$*" tests/ports/rows.txt
}

try -DCGD_FULL=1
try -DCGD_FULL=0
try -DCGD_MINIMAL=1
# Three events need more than 2 KiB with 64-bit pointers. firmware.sh holds 2 KiB on the boards.
try -DCGD_MINIMAL=1 -DSMALL_BLOCK=3072
switches=$(sed -n '/Worked out/q; s/^#ifndef \(CGD_WITH_.*\)/\1/p' src/config.h)
check 'config.h has switches' test -n "$switches"
for switch in $switches; do
    try "-D$switch=0"
    try -DCGD_MINIMAL=1 "-D$switch=1"
done

finish switches
