#!/bin/sh
# Prints the footprint of every port, and fails if a budget is passed. `make sizes` calls it.
#   sizes.sh BUILD PUBLIC_FUNCTION...
#   CORPUS   a folder with reports/*.txt, on which peak memory is measured besides the demo pair
set -eu
here=$(dirname "$0")
build=$1
shift

# sum_of IMAGE PATTERN: the bytes in the sections whose names match.
sum_of() {
    llvm-size -A "$1" | awk -v pattern="$2" '$1 ~ pattern { sum += $2 } END { print sum + 0 }'
}

# peak_rss PROGRAM: the most KiB on any input.
peak_rss() {
    measured=$("$build/tests/measure" 1 "$1" vectors/demo/old.callgrind vectors/demo/new.callgrind) || exit
    most=${measured#* }
    for report in ${CORPUS:+"$CORPUS"/reports/*.txt}; do
        measured=$("$build/tests/measure" 1 "$1" "$report") || exit
        peak=${measured#* }
        most=$((peak > most ? peak : most))
    done
    echo "$most"
}

print_row() {
    printf '| %-28s | %7s | %10s | %6s | %7s | %12s |\n' "$@"
}

# measure NAME IMAGE FILE RSS ROOT...: prints a row, and leaves $code, $stack and $path.
measure() {
    name=$1 image=$2 file=$3 rss=$4
    shift 4
    code=$(sum_of "$image" '^[.](text|s?rodata|sdata2|init|fini|got)')
    path=$(sh "$here/stack.sh" "$image" "$@")
    stack=${path%% *}
    print_row "$name" "$code" "$(sum_of "$image" '^[.]s?(data|bss)([.]|$)')" "$stack" "$file" "$rss"
}

size_of() {
    wc -c <"$1" | tr -d ' '
}

over=0 verdicts=''

# hold WHAT FIGURE BUDGET [DETAIL]: adds a line to the verdicts.
hold() {
    if [ "$2" -le "$3" ]; then
        verdicts="$verdicts
ok    $1: $2 of $3"
    else
        over=1 verdicts="$verdicts
OVER  $1: $2 of $3${4:+, by $4}"
    fi
}

# pursue WHAT FIGURE BUDGET LEAST_SO_FAR: a budget that is not met yet. It must not get further off.
pursue() {
    if [ "$2" -gt "$3" ] && [ "$2" -le $(($4 + $4 / 100)) ]; then
        verdicts="$verdicts
MISS  $1: $2 of $3; it fails at 1% over $4"
    else
        hold "$1" "$2" "$3"
    fi
}

print_row Build Code 'Static RAM' Stack File 'Peak RSS KiB'
print_row --- --: --: --: --: --:

measure minimal "$build/minimal/cgdelta.elf" - - "$@"
hold 'minimal code, bytes' "$code" $((14 * 1024))
hold 'minimal stack, bytes' "$stack" 640 "${path#* }"
measure 'minimal, limits' "$build/minimal-limits/cgdelta.elf" - - "$@"
measure 'minimal, Valgrind' "$build/minimal-valgrind/cgdelta.elf" - - "$@"
hold 'minimal code with Valgrind, bytes' "$code" $((22 * 1024))
measure CGD_FULL=0 "$build/library/cgdelta.elf" - - "$@"
hold 'CGD_FULL=0 code, bytes' "$code" $((36 * 1024))
hold 'CGD_FULL=0 stack, bytes' "$stack" 1024 "${path#* }"

static_file=$(size_of "$build/static/cgdelta")
static_rss=$(peak_rss "$build/static/cgdelta")
measure static "$build/static/cgdelta.debug" "$static_file" "$static_rss" _start

musl_rss=$(peak_rss "$build/musl/cgdelta")
(
    export HAS_LIBC=1
    measure musl "$build/musl/cgdelta.debug" "$(size_of "$build/musl/cgdelta")" "$musl_rss" main
)
for cpu in aarch64 armv7 riscv64 powerpc; do
    measure "$cpu" "$build/$cpu/cgdelta.debug" "$(size_of "$build/$cpu/cgdelta")" - _start
done
for board in microbit lm3s6965evb rv32-virt; do
    measure "$board" "$build/$board/cgdelta.elf" - - _start
done
measure 'lm3s6965evb, serial line' "$build/lm3s6965evb/cgdelta-uart.elf" - - _start

if [ "$(uname -m)" = x86_64 ]; then
    pursue 'static file, bytes' "$static_file" $((224 * 1024)) 301704
    hold 'static peak RSS, KiB' "$static_rss" 256
else
    echo 'The budgets of the static build are for x86-64, and were not checked.'
fi
echo "$verdicts"
if [ -z "${CORPUS-}" ]; then echo 'CORPUS is unset, so peak RSS is of the demo pair alone.'; fi
exit "$over"
