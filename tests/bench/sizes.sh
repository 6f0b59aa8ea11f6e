#!/bin/sh
# How much of the true top 20 each memory size finds.
. tests/bench/common.sh

if ! command -v jq >/dev/null; then
    printf '\nThe table of memory sizes needs jq.\n'
    exit
fi

top_20() {
    "$cgdelta" --format json --top 20 "$@" "$base" "$cand"
}

try_sizes() {
    top_20 >"$scratch/truth"
    for size in 8K 12K 64K 256K 512K 1M 2M 4M 8M; do
        top_20 --memory "$size" |
            jq -r --slurpfile truth "$scratch/truth" --arg pair "$pair" --arg size "$size" \
                -f tests/bench/top_rows.jq
    done
}

find_large_pairs
table "The top 20 rows by memory size, on $origin profiles" \
    Pair --memory Found Named Exact 'Every row exact'
for_large_pairs try_sizes
echo
echo 'A true row is named if the top 20 have its name, exact if they have its figures with no slack,'
echo 'and found if either.'

edits=${PROFILES:-}/../causes
if [ -n "${PROFILES:-}" ] && [ -f "$edits/README.md" ]; then
    table 'Pairs that differ by one edit' --memory 'The true first row is first, by name'
    sh tests/bench/first_rows.sh "$cgdelta" "$edits" 8K 12K 16K 32K 64K |
        while read -r size hits pairs; do
            row "$size" "$hits of $pairs"
        done
fi
