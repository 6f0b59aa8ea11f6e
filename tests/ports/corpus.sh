#!/bin/sh
# Real inputs from $CORPUS: its reports on every port, and its 9 MB pair in the least memory.
set -u
# shellcheck source=tests/ports/lib.sh
. tests/ports/lib.sh
cd "$scratch" || exit
host=$BUILD/cgdelta

for port in static musl aarch64 armv7 riscv64 powerpc lm3s6965evb rv32-virt; do
    use_port "$port"
    for report in "$CORPUS"/reports/*.txt; do
        "$host" "$report" >expected
        capture "./$port" "$report"
        expect_report "$port, ${report##*/}" expected
    done
done

# like_host_on_microbit WHAT PATTERN ARGUMENT...: the lines of JSON that match are the host's.
like_host_on_microbit() {
    name=$1 pattern=$2
    shift 2
    "$host" --format=json --top=3 "$@" | grep -E "$pattern" >expected
    ./microbit --format=json --top=3 "$@" | grep -E "$pattern" >actual
    check "microbit, $name: there is an answer" test -s actual
    check "microbit, $name" diff expected actual
}

use_port microbit
for report in "$CORPUS"/reports/*.txt; do
    if ./microbit "$report" | grep -q 'some figures are bounds'; then
        # A cheap row may be gone, but no rename may lead in its place.
        like_host_on_microbit "${report##*/}" '^  "total"' "$report"
        "$host" --format=json --top=3 "$report" >expected
        check "microbit, ${report##*/}: its first row is among the host's three" grep -qF \
            "$(./microbit --format=json --top=1 "$report" | grep -o '^    {"name": "[^"]*"' || echo none)" expected
    else
        like_host_on_microbit "${report##*/}" '^  "total"|^    [{]"name"' "$report"
    fi
done

for side in base cand; do xz -dc "$CORPUS/profiles/large.$side.callgrind.xz" >"$side"; done
like_host_on_microbit 'the large pair' '^  "total"' base cand

"$host" --top=0 base cand >expected
for port in static musl aarch64 armv7 riscv64 powerpc; do
    capture "./$port" --top=0 base cand
    expect_report "$port, the large pair" expected
done

finish corpus
