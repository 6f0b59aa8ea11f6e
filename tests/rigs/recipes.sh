#!/bin/sh
# The QEMU recipes of docs/rigs.md, run as they stand on a planted regression.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

page=$root/docs/rigs.md
mkdir bin
ln -s "$cgdelta" bin/cgdelta
PATH=$scratch/bin:$PATH
fenced sh "$page" 1 >firmware.sh
fenced sh "$page" 2 >program.sh

# build OUTPUT FLAG...
build() {
    output=$1
    shift
    check "building $output" quietly arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -nostdlib \
        -Wl,--entry=start "$@" "$root/tests/rigs/workload.c" -lgcc -o "$output"
}

# finds_division RECIPE BASE CAND
finds_division() {
    capture sh "$1" "$2" "$2"
    check_equal "$1 on equal builds" 0 "$status"
    capture sh "$1" "$2" "$3"
    check_equal "$1 on the regression" 1 "$status"
    check "$1 blames the division" grep -q '^ *+[0-9,]*  *added .*div' out
}

# agrees_with_steps LOG QEMU...: a log of single steps gives the same, and has a line for each.
agrees_with_steps() {
    log=$1 qemu=$2
    shift 2
    step=-singlestep
    if "$qemu" --help | grep -q -e -one-insn-per-tb; then step=-one-insn-per-tb; fi
    "$qemu" "$step" -d exec,nochain -D steps.log "$@"
    run 0 "$log" steps.log --format json
    steps=$(($(grep -c ^Trace steps.log) - $(grep -c ^Stopped steps.log)))
    has "\"base\": {\"Ir\": $steps}, \"cand\": {\"Ir\": $steps}"
    has '"rows": []'
}

layout=-Wl,--section-start=.vectors=0,-Ttext=0x100
build base.elf "$layout"
build cand.elf "$layout" -DPLANTED
finds_division firmware.sh base.elf cand.elf
fenced text "$page" 1 >shown
# Figures vary with the compiler.
check "the page shows that report" test "$(tr -cd a-z_ <shown)" = "$(tr -cd a-z_ <out)"
agrees_with_steps cand.log qemu-system-arm -M microbit -display none -semihosting -kernel cand.elf

build base -DLINUX
build cand -DLINUX -DPLANTED
finds_division program.sh ./base ./cand
capture sh program.sh ./base ./missing
check_equal 'program.sh on a run that fails' 2 "$status"
has 'cut short' err
qemu-arm -d in_asm,exec,nochain -D program.log ./cand
agrees_with_steps program.log qemu-arm ./cand

finish rigs
