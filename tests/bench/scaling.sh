#!/bin/sh
# Ten times the bytes, and ten times the functions, should each take at most twelve times as long.
. tests/bench/common.sh

cd "$scratch"

# compare_sizes WHAT [OPTION]...: the pairs small.* and big.*
compare_sizes() {
    what=$1
    shift
    measure "$quick_runs" "$cgdelta" "$@" small.base small.cand
    small=$time
    measure "$quick_runs" "$cgdelta" "$@" big.base big.cand
    row "$format" "$what" "$(megabytes_in small.*)" "$(milliseconds "$small")" \
        "$(megabytes_in big.*)" "$(milliseconds "$time")" "$(quotient %.1f "$time" "$small")"
}

table 'Scaling, from 10,000 functions unless stated' Format 'Ten times the' From Time To Time 'Ratio (at most 12)'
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

# joined COUNT: small profiles one after another, each with ids of its own.
joined() {
    awk -v count="$1" 'BEGIN {
        for (n = 1; n <= count; n++)
            printf "# callgrind format\npid: %d\nevents: Ir\nfn=(1) f%d\n1 7\ntotals: 7\n", n, n
    }'
}

# long_names LENGTH: 20 functions whose names are nearly all the letter a.
long_names() {
    awk -v size="$1" 'BEGIN {
        while (length(name) < size) name = name "a"
        print "events: Ir"
        for (n = 1; n <= 20; n++) printf "fn=%s%d\n1 7\n", name, n
    }'
}

format=callgrind
joined 4000 | tee small.base >small.cand
joined 40000 | tee big.base >big.cand
compare_sizes 'profiles in one operand, from 4,000'

long_names 800 | tee small.base >small.cand
long_names 8000 | tee big.base >big.cand
compare_sizes 'length of 20 names, with a rule that looks ahead' --mod-funcname 's/a.*z|a/b/g'
