#!/bin/sh
# In how many pairs a small block puts the true first row first, under its whole name.
# Usage: first_rows.sh CGDELTA FOLDER SIZE...
# FOLDER has packed profiles, and a README.md whose section "One edit" lists the candidates.
# Prints a line for each size: the size, that count, and the number of pairs.
set -eu
cgdelta=$1 folder=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

first_row() {
    "$cgdelta" --format json --top 1 "$@" "$scratch/base" "$scratch/cand" |
        jq -c '.rows[0] | [.name, .object]'
}

awk -F '`' '/^## / { is_listed = $0 == "## One edit" } is_listed && $1 == "| " { print $2 }' \
    "$folder/README.md" >"$scratch/pairs"
while read -r pair; do
    xz -dc "$folder/${pair%%-*}.base.callgrind.xz" >"$scratch/base"
    xz -dc "$folder/$pair.callgrind.xz" >"$scratch/cand"
    truth=$(first_row)
    for size in "$@"; do
        [ -z "$truth" ] || [ "$(first_row --memory "$size")" != "$truth" ] || echo "$size"
    done
done <"$scratch/pairs" >"$scratch/hits"
for size in "$@"; do
    echo "$size $(grep -cx "$size" "$scratch/hits") $(grep -c . "$scratch/pairs")"
done
