#!/bin/sh
# The serial image, started once: every request after the first shows that it was ready again.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
line=$scratch/line
mkfifo "$line.in" "$line.out"
qemu-system-arm -M lm3s6965evb -nodefaults -nic none -display none -monitor none \
    -serial "pipe:$line" -kernel "$BUILD/lm3s6965evb/cgdelta-uart.elf" 2>/dev/null &
emulator=$!
trap 'kill "$emulator"; rm -rf "$scratch"' EXIT

# The limit only turns a board that hangs into a failure.
# shellcheck disable=SC2317 # called through capture
send() {
    timeout 120 sh "$top/port/uart/send.sh" "$line" "$@"
}

# like_host WHAT INPUT ARGUMENT...
like_host() {
    name=$1 input=$2
    shift 2
    check "$name: the input is there" test -r "$input"
    capture "$BUILD/cgdelta" "$@" <"$input"
    echo "$status" | cat "$scratch/out" - "$scratch/err" | sed '/^  "memory": /d' >"$scratch/expected"
    capture send "$@" <"$input"
    echo "$status" | cat "$scratch/out" - "$scratch/err" | sed '/^  "memory": /d' >"$scratch/actual"
    check "$name" diff "$scratch/expected" "$scratch/actual"
    if [ "$status" -eq 124 ]; then finish uart; fi
}

pair=$scratch/pair
cat "$old" "$new" >"$pair"
like_host 'a pair' "$pair"
like_host 'options' "$pair" --format=json --match 'a b|\w' --limit 0
like_host 'no input' /dev/null
like_host 'one side alone' "$old"
like_host 'a bad option, with the input unread' "$pair" --no-such-option

printf 'BZh\000\004\020\025\006\377' | cat - "$pair" >"$scratch/binary"
like_host 'input that is refused at its first bytes' "$scratch/binary"
like_host 'a pair after bad input' "$pair"

for cost in 1 2; do
    printf 'events: Ir\nfl=a.c\nfn=a\004b\020Dc\025d\006e\n1 %s\nsummary: %s\n' "$cost" "$cost"
done >"$scratch/reserved"
like_host "the protocol's own bytes in a name" "$scratch/reserved"
like_host "the protocol's own bytes in a report" "$scratch/reserved" --format=cachegrind

capture send base cand </dev/null
expect_error 'a file' 'this port cannot'

# Every vector that fits the board and reads standard input alone.
for vector in vectors/*/; do
    if [ ! -f "$vector/stdin" ] || grep -qsx -e folders -e roomy "$vector/needs"; then continue; fi
    set --
    while IFS= read -r argument; do
        if [ -e "$vector/${argument#--*=}" ]; then continue 2; fi
        set -- "$@" "$argument"
    done <"$vector/args"
    like_host "$vector" "$vector/stdin" "$@"
done

for report in ${CORPUS:+"$CORPUS"/reports/*.txt}; do
    like_host "$report" "$report"
done

finish uart
