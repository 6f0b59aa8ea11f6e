#!/bin/sh
# The recipes of docs/firmware.md, run as they stand on planted regressions.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

page=$root/docs/firmware.md
mkdir bin
ln -s "$cgdelta" bin/cgdelta
PATH=$scratch/bin:$PATH
fenced sh "$page" 1 >firmware.sh
fenced sh "$page" 2 >program.sh

# build OUTPUT FLAG...
build() {
    output=$1
    shift
    check "building $output" quietly arm-none-eabi-gcc -mthumb -O2 -g -ffreestanding -nostdlib \
        -I"$root/port/recorder" "$@" -lgcc -o "$output"
}

# build_kernel OUTPUT FLAG...
build_kernel() {
    build "$@" -mcpu=cortex-m3 \
        -Wl,--entry=reset,--section-start=.vectors=0,-Ttext=0x100,-Tdata=0x20000000
    arm-none-eabi-nm -nSl "$1" >"$1.nm"
}

boot() {
    qemu-system-arm -M mps2-an385 -display none -semihosting -icount shift=6,sleep=off "$@" 2>boot.err
}

# json FILTER EXPECTED: about the latest output.
json() {
    check_equal "$last: $1" "$2" "$(jq -c "$1" out)"
}

# agrees_with_steps LOG STEPS: a log of single steps has a line for each instruction of the other.
agrees_with_steps() {
    run 0 "$1" "$2" --format json
    steps=$(($(grep -c ^Trace "$2") - $(grep -c -e ^Stopped -e ^cpu_io_recompile "$2")))
    json '[.total.base.Ir, .total.cand.Ir, .rows]' "[$steps,$steps,[]]"
}

if qemu-arm --help | grep -q -e -one-insn-per-tb; then
    program_step=-one-insn-per-tb system_step=-accel\ tcg,one-insn-per-tb=on
else
    program_step=-singlestep system_step=-singlestep
fi

# ---- A kernel under QEMU ----

mkdir a b
sed '/^#ifdef PLANTED/,/^#endif/d' "$root/tests/rigs/kernel.c" >a/kernel.c
sed '/^#ifdef PLANTED/,/^#endif/{/^#/d;}' "$root/tests/rigs/kernel.c" >b/kernel.c
diff -ru a b >edit.diff
edited=$(grep -n 'check(sink, 200)' b/kernel.c | sed -n '2s/:.*//p')
build_kernel base.elf a/kernel.c
build_kernel cand.elf b/kernel.c

capture sh firmware.sh base.elf base.elf --ignore idle_task --format json
json "[$status, .rows]" '[0,[]]'
capture sh firmware.sh base.elf cand.elf --ignore idle_task
check_equal 'firmware.sh on the regression' 1 "$status"
# Figures vary with the compiler.
check_equal 'the page shows that report' "$(fenced text "$page" 1 | tr -cd a-z_)" \
    "$(sed 's|b/kernel|kernel|;6q' out | tr -cd a-z_)"

symbols='--symbols base.nm --symbols cand.nm'
# shellcheck disable=SC2086
run 0 base.log cand.log $symbols --diff edit.diff --format json
json '[.exact, .causes[0].name, .edits[0].first]' "[true,\"send\",$edited]"
run 0 base.log cand.log --callers . --show Calls --all --format json
json '[.rows[] | select(.name != "on_switch") | [.name, .cand.Calls]] | sort' \
    '[["on_tick",40],["radio_task",20],["send",30],["sensor_task",80],["smooth",200]]'

# shellcheck disable=SC2016
sed -n 's/^| Cortex.*`--define .\(.*\).` |$/\1/p' "$page" >defines
check_equal 'estimates on the page' 3 "$(grep -c '' defines)"
while read -r define; do
    run 1 base.log cand.log --define "$define" --show Cycles --ignore idle_task --limit 1%
done <defines

# shellcheck disable=SC2086
boot $system_step -d exec,nochain -D steps.log -kernel cand.elf
agrees_with_steps cand.log steps.log

# ---- The recorder ----

# record NAME FOLDER FLAG...
record() {
    name=$1 folder=$2
    shift 2
    build_kernel "$name" -DRECORDED -finstrument-functions "$folder/kernel.c" \
        "$root/port/recorder/cgd_recorder.c" "$@"
    boot -serial "file:$name.txt" -kernel "$name"
}

record before a
record after b
run 1 before.txt after.txt --symbols before.nm --symbols after.nm --diff edit.diff \
    --ignore idle_task --limit 1% --all --format json
json '[.causes[0].name, .edits[0].first]' "[\"send\",$edited]"
# The log has the instructions of `check`, at 1.6 ticks each. An empty function costs next to none.
recorded=$(jq '.rows[] | select(.name == "check") | .delta.Ticks' out)
json '.rows[] | select(.name == "nothing") | .cand.Ticks < 10 * 8' true
run 0 base.log cand.log --format json
json ".rows[] | select(.name == \"check\") | $recorded / .delta.Ir | . > 1.58 and . < 1.62" true

record small a -DCGD_RECORDER_CALLS=6
# The idle task gets the time that the hooks leave, so only a log of the same run has the true total.
boot -serial null -d in_asm,exec,nochain -D small.log -kernel small
run 0 small.log small.log --ignore '^cgd_recorder_(start|switch|print)|^__cyg' --format json
ran=$(jq .gated.cand.Ir out)
run 0 before.txt small.txt --symbols before.nm --symbols small.nm --format json
json "[.exact, (.total.cand.Ticks / $ran / 1.6 | . > 0.95 and . < 1.05)]" '[false,true]'
has 'recorder was full'
refused 2 "not this build's" before.txt after.txt --symbols before.nm

arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror \
    -ffreestanding -c "$root/port/recorder/cgd_recorder.c"
check 'the recorder is as small as the page says' \
    test "$(arm-none-eabi-size cgd_recorder.o | awk 'NR == 2 { print $1 }')" -le 1024

# ---- A Linux program ----

build base -mcpu=cortex-m0 -Wl,--entry=start "$root/tests/rigs/program.c"
build cand -mcpu=cortex-m0 -Wl,--entry=start "$root/tests/rigs/program.c" -DPLANTED
capture sh program.sh ./base ./base
check_equal 'program.sh on equal builds' 0 "$status"
capture sh program.sh ./base ./cand
check_equal 'program.sh on the regression' 1 "$status"
has 'in scale: now calls'
capture sh program.sh ./base ./missing
check_equal 'program.sh on a run that fails' 2 "$status"
has 'cut short' err
qemu-arm -d in_asm,exec,nochain -D program.log ./cand
qemu-arm "$program_step" -d exec,nochain -D steps.log ./cand
agrees_with_steps program.log steps.log

finish rigs
