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

over=0

# hold WHAT FIGURE BUDGET [CEILING]: fails if the budget is passed. A budget that has not been
# reached yet has a ceiling, so that the figure at least cannot grow.
hold() {
    if [ "$2" -le "$3" ]; then
        echo "ok    $1: $2 of $3"
    elif [ "$2" -le "${4:-0}" ]; then
        echo "MISS  $1: $2 of $3; held below $4"
    else
        echo "OVER  $1: $2 of ${4:-$3}"
        over=1
        return 1
    fi
}

print_row Build Code 'Static RAM' Stack File 'Peak RSS KiB'
print_row --- --: --: --: --: --:

measure library "$build/library/cgdelta.elf" - - "$@"
library_code=$code library_stack=$stack library_path=${path#* }
measure 'library, renames' "$build/library-renames/cgdelta.elf" - - "$@"
measure 'library, renames and JSON' "$build/library-json/cgdelta.elf" - - "$@"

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

echo
hold 'library code, bytes' "$library_code" $((20 * 1024)) $((34 * 1024)) || :
hold 'library stack, bytes' "$library_stack" 1024 || echo "      $library_path"
if [ "$(uname -m)" = x86_64 ]; then
    hold 'static file, bytes' "$static_file" $((96 * 1024)) $((113 * 1024)) || :
    hold 'static peak RSS, KiB' "$static_rss" 256 || :
else
    echo 'The budgets of the static build are for x86-64, and were not checked.'
fi
if [ -z "${CORPUS-}" ]; then echo 'CORPUS is unset, so peak RSS is of the demo pair alone.'; fi
exit "$over"
