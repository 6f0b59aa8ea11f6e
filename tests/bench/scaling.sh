#!/bin/sh
# Ten times the bytes, and ten times the functions, should each take at most twelve times as long.
. tests/bench/common.sh

cd "$scratch"

# compare_sizes WHAT: the pairs small.* and big.*
compare_sizes() {
    measure "$quick_runs" "$cgdelta" small.base small.cand
    small=$time
    measure "$quick_runs" "$cgdelta" big.base big.cand
    row "$format" "$1" "$(megabytes_in small.*)" "$(milliseconds "$small")" \
        "$(megabytes_in big.*)" "$(milliseconds "$time")" "$(quotient %.1f "$time" "$small")"
}

table 'Scaling, from 10,000 functions' Format 'Ten times the' From Time To Time 'Ratio (at most 12)'
for format in cachegrind callgrind; do
    generate_pair small.base small.cand -f "$format" -n 10000 -l 20
    for side in base cand; do
        for _ in 1 2 3 4 5 6 7 8 9 10; do cat "small.$side"; done >"big.$side"
    done
    compare_sizes bytes

    generate_pair big.base big.cand -f "$format" -n 100000 -l 20
    compare_sizes functions

    "$generate" -f "$format" -n 10000 -l 20 -c -m >small.cand
    "$generate" -f "$format" -n 100000 -l 20 -c -m >big.cand
    compare_sizes 'functions, a tenth of them moved'
done
