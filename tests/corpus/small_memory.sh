#!/bin/sh
# Less memory costs detail, never truth: small blocks against a run that has room for everything.
. tests/corpus/common.sh

# holds_in SIZE ARGUMENT...
holds_in() {
    compare --memory "$@"
    query '([(.total | sides), balanced] | join(" ")), (.notes | join(" ")),
           .memory.full, bounds' >lines
    check_equal "$compared: totals and books" "$totals true" "$(sed -n 1p lines)"
    sed 1,3d lines >rows
    check "$compared: rows within their bounds" awk -f "$here/within_bounds.awk" truth rows
    if [ "$(sed -n 3p lines)" != true ]; then
        cut -f 1,3- rows | sort >actual
        cut -f 1,3- truth | sort >expected
        check "$compared: not full, so nothing is lost" same_table expected actual
        return
    fi
    advised=$(sed -n '2s/.*--memory \([0-9]*[KM]\) would do.*/\1/p' lines)
    shift
    "$cgdelta" --format json --memory "$advised" "$@" --top 1 >advised.json
    check "$compared: the advised '$advised' does" grep -q '"full": false' advised.json
}

# pair BASE CAND KEY...
pair() {
    base=$1 cand=$2
    shift 2
    for key in "$@"; do
        compare --all --no-renames --by "$key" "$base" "$cand"
        totals=$(query 'select(.exact and (.memory.full | not)) | .total | sides')
        query bounds | sort -t "$tab" -k 4,4n >truth
        for size in 8K 12K 64K 2M; do
            holds_in "$size" --all --no-renames --by "$key" "$base" "$cand"
        done
    done
}

every_key() {
    pair "$1" "$2" function file-function file object
}

public=$corpus/public
for base in rust-small.base.callgrind rust-small-legacy-mangled.base.callgrind \
    cpp-small-instr.base.callgrind large.base.callgrind; do
    every_key "$profiles/$base" "$profiles/$(cand_of "$base")"
done
every_key "$profiles/odd-parts.callgrind" "$profiles/odd-threads-combined.callgrind"
every_key "$public/ftls-macos-a.callgrind" "$public/ftls-macos-b.callgrind"
every_key "$public/garden.callgrind" "$public/gprof2dot-xapian.callgrind"
pair "$public/mango-a.cachegrind" "$public/mango-b.cachegrind" function file-function file
pair "$profiles/large.base.cachegrind" "$profiles/large.cand.cachegrind" function file

# 2 MiB gives the large pair exact figures in every row, and the names of its top 20.
set -- --no-renames "$profiles/large.base.callgrind" "$profiles/large.cand.callgrind"
compare --all "$@"
query '(.rows[:20][] | brief), (.rows | map(sides) | sort[])' >expected
compare --all --memory 2M "$@"
expect .exact true
query '(.rows[:20][] | brief), (.rows | map(sides) | sort[])' >actual
check "$compared: every figure, and the top names" same_table expected actual

# 256 KiB names most of that top 20.
compare --top 20 "$@"
query '.rows[].name' | sort >expected
compare --top 20 --memory 256K "$@"
found=$(query '.rows[].name' | sort | comm -12 expected - | grep -c .)
check "$compared: $found of the top 20 are named" test "$found" -ge 15

# is_first SIZE LEAST: in that many of the pairs that differ by one edit, the true first row is.
is_first() {
    sh "$here/../bench/first_rows.sh" "$cgdelta" "$corpus/causes" "$1" >counts
    read -r _ hits pairs <counts
    check "--memory $1: the true row is first in $hits of $pairs pairs" test "$hits" -ge "$2"
}

is_first 16K 15
is_first 8K 12

finish_corpus small-memory
