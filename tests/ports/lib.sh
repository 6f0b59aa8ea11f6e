# shellcheck shell=sh
# Sourced by the tests of the ports, which `make test-ports` runs with BUILD as an absolute path.
# shellcheck source=tests/lib.sh
. tests/lib.sh
export LC_ALL=C
top=$PWD
# shellcheck disable=SC2034 # for the scripts that source this
old=$top/vectors/demo/old.callgrind new=$top/vectors/demo/new.callgrind

# use_port PORT: makes $scratch/PORT a program that runs the port, under an emulator if need be.
use_port() {
    case $1 in
    posix) runner='' image=cgdelta ;;
    static | musl) runner='' image=$1/cgdelta ;;
    aarch64 | riscv64) runner=qemu-$1 image=$1/cgdelta ;;
    armv7) runner=qemu-arm image=$1/cgdelta ;;
    powerpc) runner=qemu-ppc image=$1/cgdelta ;;
    *) runner="sh '$top/port/semihosting/qemu.sh' $1" image=$1/cgdelta.elf ;;
    esac
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$runner" "$BUILD/$image" >"$scratch/$1"
    chmod +x "$scratch/$1"
}

# make_profile FUNCTIONS COST
make_profile() {
    awk -v functions="$1" -v cost="$2" 'BEGIN {
        print "events: Ir\nfl=a.c"
        for (n = 1; n <= functions; n++) { print "fn=function_" n "\n1 " n * cost; sum += n * cost }
        print "summary: " sum
    }'
}
